"""A small working example of every public node, for the tests that go through them all."""

import inspect
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

import gfx
from gfx.core.arrays import Numbers
from gfx.core.kinds import LARGEST, Choice, Flag, Number, Whole
from gfx.core.node import Node

_NOT_DRAWN = (gfx.Pass, gfx.Effect, gfx.Generator, gfx.Scene, gfx.Camera)
_FOLDER = tempfile.TemporaryDirectory()


def public_nodes():
    classes = (value for _, value in sorted(vars(gfx).items()) if inspect.isclass(value))
    return [cls for cls in classes if issubclass(cls, Node) and cls not in _NOT_DRAWN]


def art(seed=0):
    return np.random.default_rng(seed).integers(0, 256, (12, 16, 4), np.uint8)


@cache
def cube():
    path = Path(_FOLDER.name) / "swap.cube"
    rows = (f"{g} {b} {r}\n" for b in (0, 1) for g in (0, 1) for r in (0, 1))
    path.write_text("LUT_3D_SIZE 2\n" + "".join(rows))
    return path


def _walls():
    return [gfx.Occluder.box(34, 18, 8, 10)]


def _lights():
    return [gfx.Light((20, 24), 50, size=3)]


def _keywords(name):
    """What each node needs if it is to do something in a 64x48 frame."""
    picture = gfx.Image(art(1))
    needs = {
        "Attractor": lambda: {"position": (40, 24)},
        "Billboards": lambda: {"figures": [{"image": art(2), "position": (20, 14), "foot": 24}]},
        "Composite": lambda: {"over": picture},
        "Displace": lambda: {"map": picture},
        "Emitter": lambda: {"position": (20, 24), "seed": 1, "occluders": _walls()},
        "FieldOfView": lambda: {"viewer": (20, 24), "occluders": _walls()},
        "Fog": lambda: {"lights": _lights()},
        "GlobalIllumination": lambda: {"emissive": picture, "occluders": _walls()},
        "Image": lambda: {"image": art()},
        "Light": lambda: {"position": (20, 24), "radius": 50},
        "Lighting": lambda: {"lights": _lights(), "occluders": _walls(), "normals": picture},
        "Lights": lambda: {"position": [(20, 24), (50, 9)], "radius": 40},
        "Lut": lambda: {"file": cube()},
        "Mesh": lambda: {"noise": gfx.Perlin(9), "position": (32, 24), "radius": 20, "detail": 4},
        "Meshes": lambda: {"meshes": [example(gfx.Mesh)]},
        "Normals": lambda: {"height": picture},
        "Occluder": lambda: {"points": [(34, 18), (42, 18), (38, 30)]},
        "Particles": lambda: {"emitters": [example(gfx.Emitter)]},
        "Shapes": lambda: {"shapes": [[[(4, 40), (20, -9), (40, 60), (60, 8)]]]},
        "Splines": lambda: {"points": [[(4, 40), (20, -9), (40, 60), (60, 8)]]},
        "SpriteNormals": lambda: {"sprites": example(gfx.Sprites, normal_map=art(2))},
        "Sprites": lambda: {"image": art(), "position": [(20, 20), (28, 24)]},
        "Transition": lambda: {"to": picture},
        "Tree": lambda: {"position": (32, 46), "size": 40, "width": 3, "leaves": 20},
        "Water": lambda: {"source": example(gfx.Billboards), "rain": 0.5},
    }
    return needs.get(name, dict)()


def example(cls, **overrides):
    keywords = _keywords(cls.__name__) | overrides
    if "source" in cls.params:
        keywords.setdefault("source", gfx.Image(art()))
    return cls(**keywords)


def shown(node):
    """A pass in which a node plays its part."""
    if isinstance(node, gfx.Pass):
        return node
    if isinstance(node, gfx.Attractor):
        return shown(example(gfx.Emitter, attractors=[node]))
    if isinstance(node, gfx.Emitter):
        return gfx.Particles(example(gfx.Lighting, lights=[node]), emitters=[node])
    hosts = {
        "Fill": (gfx.Shapes, "fills", [node]),
        "Mesh": (gfx.Meshes, "meshes", [node]),
        "Occluder": (gfx.Lighting, "occluders", [node]),
        "LSystem": (gfx.Tree, "system", node),
    }
    host, name, value = hosts.get(type(node).__name__, (gfx.Lighting, "lights", [node]))
    return example(host, **{name: value})


def settings(declared, ends):
    """Values of one parameter that are worth trying: its choices, or the `ends` of its numbers."""
    if isinstance(declared, Choice):
        return list(declared.options)
    if declared.name == "kind" and declared.owner == "Transition":
        return ["fade", "wipe", "iris", "dissolve"]
    if isinstance(declared, Flag):
        return [False, True]
    if isinstance(declared, Number | Whole | Numbers) or type(declared).__name__ == "Range":
        kind = int if isinstance(declared, Whole) else float
        return [kind(np.clip(end, -LARGEST, LARGEST)) for end in ends(declared)]
    return []


def switches(declared):
    """The values of one parameter that may turn on another variant of a shader."""
    kind = type(declared).__name__
    if declared.default is not None:
        return [value for value in settings(declared, lambda p: ()) if value != declared.default]
    if kind in ("Number", "Numbers", "Whole", "Range"):
        return [int(np.clip(2, declared.low, declared.high))]
    if kind in ("Link", "PassLink"):
        return [gfx.Image(art(3)) if gfx.Pass in declared.types else example(declared.types[0])]
    values = {
        "Dashes": (5, 3),
        "Gradient": ("red", "blue"),
        "Paths": [(0, 0), (9, 0), (9, 9), (0, 9)],
        "Pixels": art(4),
        "Point": (9, 9),
        "Profiles": (1, 2, 0),
        "Sizes": (9, 7),
        "Variance": (0.2,) * 4,
    }
    return [values[kind]] if kind in values else []
