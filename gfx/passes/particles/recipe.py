"""An emitter's parameters as the shaders take them: sections of a row, and curves."""

import copy
import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, get_args

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.pixels import Bitmap
from gfx.passes.particles.commands import Style
from gfx.passes.particles.kinds import Stops
from gfx.passes.particles.parameters import Form, Member, Shape
from gfx.passes.particles.rows import section

_SHARES = np.linspace(0, 1, 257)  # Where curves are sampled, as in particles/look.glsl.
ABSENT = (-1.0, -1.0)
IN_FRONT = 1e30
"""The foot of particles that no figure hides."""

# With no size, colour or image, particles are sparks: streaks that start far brighter than white.
SPARK_SIZE, SPARK_STRETCH = (1.0, 3.0), 0.07
SPARK = frozen([
    (0.0, 10.0, 6.5, 2.5, 1.0), (0.25, 9.0, 3.6, 0.6, 1.0), (0.65, 4.5, 0.8, 0.06, 0.8),
    (1.0, 0.0, 0.0, 0.0, 0.0),
])  # fmt: skip
WHITE = frozen([(0.0, 1.0, 1.0, 1.0, 1.0)])
FORM_SIZE = (32.0, 32.0)

# The parameters that each part of a recipe is made from.
BIRTH = frozenset({
    "lifetime", "speed", "spread", "outward", "inherit_velocity", "shape", "extent", "radius",
    "inner_radius", "mask_scale", "distance", "end_distance", "path_start", "path_end", "scale",
})  # fmt: skip
FORCES = frozenset({
    "gravity", "drag", "acceleration", "radial_acceleration", "tangential_acceleration", "orbit",
    "turbulence", "turbulence_scale", "turbulence_speed", "bounce", "friction", "on_hit", "scale",
})  # fmt: skip
LOOK = frozenset({
    "size", "end_size", "rotation", "spin", "intensity", "opacity", "blend", "softness", "stretch",
    "align", "image", "frames", "frame_rate", "nearest", "color", "tint", "size_curve",
    "opacity_curve", "color_variance", "end_color_variance", "form", "erosion", "cover", "foot",
    "blend_space", "scale", "trail", "min_size",
})  # fmt: skip


def values_of(
    member: Member, y_up: bool, time: float = 0.0, timed: Set[str] = frozenset()
) -> dict[str, Any]:
    """A member's parameters, with what it takes from those above it, in the world's own axes.

    The functions of time among `timed` are asked about `time`.
    """
    emitters = [member.emitter, *member.above]
    if timed:
        emitters = [each.moved_to(time, timed & set(each.timed())) for each in emitters]
    values: dict[str, Any] = vars(emitters[0]) | {
        "scale": math.prod([each.scale for each in emitters]),
        "foot": next((each.foot for each in emitters if each.foot is not None), None),
        "offset": (0.0, 0.0) if member.emitter is member.leader else emitters[0].position,
        "y_sign": -1 if y_up else 1,
        "mirror": 1,
    }
    for name in emitters[0].upright if y_up else ():
        a, b = values[name]
        if name == "direction":
            values["mirror"] = -1
        else:
            values[name] = (a, -b) if name == "gravity" else (-a, -b)
    return values


def birth_row(values: Mapping[str, Any]) -> bytes:
    shape, (low, high) = values["shape"], values["direction"]
    sizes = {
        "point": (0, 0),
        "circle": (values["inner_radius"], values["radius"]),
        "ring": (values["inner_radius"], values["radius"]),
        "spline": (values["path_start"], max(values["path_start"], values["path_end"])),
        "image": (values["mask_scale"], values["mask_scale"] * values["y_sign"]),
    }
    derived = {
        "shape": get_args(Shape).index(shape),
        "shape_size": sizes.get(shape, values["extent"]),
        "end_distance": values["end_distance"] or ABSENT,
        "directions": high - low,
        "birth_scale": values["scale"],
    }
    return section("birth").pack({**values, **derived})


def forces_row(values: Mapping[str, Any]) -> bytes:
    derived = {"turbulence": values["turbulence"] or 0, "dies_on_hit": values["on_hit"] == "die"}
    return section("forces").pack({**values, **derived})


def has_closed_form(values: Mapping[str, Any]) -> bool:
    """Gravity and drag have one, and so has an orbit with drag alone."""
    pushes = "acceleration", "radial_acceleration", "tangential_acceleration"
    pushed = values["turbulence"] or any(any(values[name]) for name in pushes)
    return not (pushed or (any(values["orbit"]) and any(values["gravity"])))


@lru_cache(maxsize=1024)
def style_row(style: Style) -> bytes:
    foot = IN_FRONT if style.foot is None else style.foot
    values = {"burst_color": style.color or (0, 0, 0, -1), "burst_scale": style.scale}
    return section("burst").pack(values | {"burst_foot": foot})


class Material(NamedTuple):
    """What particles must agree on to be shown by one draw."""

    trail: bool
    image: Bitmap | None
    frames: tuple[int, int]
    nearest: bool
    srgb: bool


class Look:
    """All that decides how an emitter's particles are drawn."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        size, stretch, color, image = (values[n] for n in ("size", "stretch", "color", "image"))
        columns, rows = values["frames"] if image else (1, 1)
        form = "disc" if image else values["form"]
        if size is None and image:
            size = (image.size[0] / columns,) * 2
        elif size is None and form != "disc":
            size = FORM_SIZE
        elif size is None:
            size, stretch = SPARK_SIZE, stretch or SPARK_STRETCH
        if color is None:
            color = WHITE if image or form != "disc" else SPARK

        blend = None if values["cover"] else values["blend"]
        self.adds = blend == "add"
        self.shaped = bool(form != "disc" or values["erosion"])
        self.scale: float = values["scale"]
        self.foot: float | None = values["foot"]
        self.varied = bool(values["color_variance"] or values["end_color_variance"])
        # Multiplying gives nearly the same in either space.
        srgb = values["blend_space"] == "srgb" and blend != "multiply"
        trail, nearest = values["trail"] is not None, values["nearest"]
        self.material = Material(trail, image and image.interned, (columns, rows), nearest, srgb)
        end_size = values["end_size"] or ABSENT
        self.largest: float = math.inf
        """The diameter that no particle passes, if they are plain discs."""
        if not (stretch or image or self.shaped):
            growth = max(y for _, y in values["size_curve"])
            self.largest = max(
                max(size[1], end_size[1]) * growth * values["scale"], values["min_size"]
            )

        loops = -1 if values["frame_rate"] is None else values["frame_rate"] / (columns * rows)
        derived = {
            "size": size,
            "end_size": end_size,
            "stretch": stretch,
            "loops": loops if image else -2,
            "form": get_args(Form).index(form),
            "multiplies": blend == "multiply",
            "foot": IN_FRONT if self.foot is None else self.foot,
        }
        self.row = section("look").pack({**values, **derived})
        cover = values["cover"] or ((0, not self.adds),)
        shapes = values["size_curve"], cover, values["erosion"] or ((0, 0),)
        first = values["color_variance"] or (0, 0, 0, 0)
        variance = (0, *first), (1, *(values["end_color_variance"] or first))
        colors = color.tobytes(), values["tint"].tobytes(), values["opacity_curve"]
        self.curves = _curves(*colors, shapes, variance)

    @staticmethod
    def merged(looks: Sequence["Look"]) -> tuple["Look", np.ndarray]:
        """One that stands for several of one material, and the place of each in its curves."""
        merged = copy.copy(looks[0])
        places: dict[Curves, int] = {}
        indices = np.array([places.setdefault(look.curves, len(places)) for look in looks])
        merged.curves = Curves.joined(*places)
        merged.shaped = any(look.shaped for look in looks)
        merged.largest = max(look.largest for look in looks)
        merged.adds = all(look.adds for look in looks)
        return merged, indices


@dataclass(frozen=True, eq=False)
class Curves:
    """(looks, 4, N, 4): colour; tints; size, cover and erosion; and variance, over a life."""

    samples: Floats

    def joined(self, *others: "Curves") -> "Curves":
        return (
            Curves(np.concatenate([each.samples for each in (self, *others)])) if others else self
        )


@lru_cache(maxsize=256)
def _curves(
    color: bytes,
    tint: bytes,
    opacity: Stops,
    shapes: tuple[Stops, ...],
    variance: tuple[tuple[float, ...], ...],
) -> Curves:
    shape = np.column_stack([_sampled(stops)[:, 0] for stops in (*shapes, opacity)])
    colors = _sampled(color) * _sampled(opacity)
    return Curves(frozen([[colors, _sampled(tint), shape, _sampled(variance)]]))


@lru_cache(maxsize=256)
def _sampled(stops: bytes | tuple[tuple[float, ...], ...]) -> Floats:
    """A gradient's or a curve's stops as (N, 4). It is cached too, as most stay when one moves."""
    rows = np.frombuffer(stops, "5f4") if isinstance(stops, bytes) else np.array(stops, float)
    channels = [np.interp(_SHARES, rows[:, 0], channel) for channel in rows.T[1:]]
    return frozen(np.broadcast_to(np.transpose(channels), (len(_SHARES), 4)))
