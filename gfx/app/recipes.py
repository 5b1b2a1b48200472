"""What the panel can make, and the first value of a parameter that has none."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from gfx.app.literals import tidy
from gfx.core.camera import Camera
from gfx.core.errors import GfxError
from gfx.core.graph import Link
from gfx.core.kinds import Whole
from gfx.core.node import Node
from gfx.core.param import REQUIRED, Param
from gfx.core.pixels import Pixels
from gfx.custom.effect import effect
from gfx.custom.passes import CustomEffect
from gfx.io.constructors import EFFECT_SUFFIXES, methods_of, node_types
from gfx.io.values import PLACES
from gfx.passes.finishing.cube import CubeFile
from gfx.passes.images import Image
from gfx.passes.noise import Perlin
from gfx.passes.particles import Emitter

Point = tuple[float, float]

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff")
# It serves both as a polygon and as one bezier.
NEW_SHAPE = ((-60, 40), (-40, -40), (40, -40), (60, 40))


class Recipe(NamedTuple):
    """One entry of the menu. `make` takes the place, the pass to read and a file."""

    label: str
    cls: type[Node]
    doc: str
    make: Callable[[Point, Node | None, Path | None], Node]
    suffixes: tuple[str, ...] = ()
    """Those of the file to ask for first, if it needs one."""


def recipes() -> list[Recipe]:
    """Every kind of node and its presets: the class methods that need no arguments."""
    found = []
    for name, cls in sorted(node_types().items()):
        if cls is not Camera:
            found.append(Recipe(name, cls, summary(cls.__doc__), partial(make, cls), _needs(cls)))
            found += [
                Recipe(word, cls, summary(method.__doc__), partial(_preset, word, method))
                for word, method in methods_of(cls).items()
                if _needs_no_arguments(method)
            ]
    return [
        *found,
        Recipe("Effect from a file", CustomEffect, "Your own GLSL.", _effect, EFFECT_SUFFIXES),
        Recipe(
            "Emitter from a file", Emitter, "From Particle Designer.", _load, (".pex", ".plist")
        ),
    ]


@lru_cache(maxsize=256)
def summary(docstring: str | None) -> str:
    return " ".join((docstring or "").strip().partition("\n\n")[0].replace("`", "").split())


def file_suffixes(declared: Param[Any, Any]) -> tuple[str, ...]:
    """Of the files that a parameter takes, if any."""
    if isinstance(declared, Pixels):
        return IMAGE_SUFFIXES
    return (".cube",) if isinstance(declared, CubeFile) else ()


def first_value(cls: type[Node], declared: Param[Any, Any], middle: Point) -> Any:
    """A value that has a visible effect, as a starting point."""
    low, high = max(declared.slider[0], declared.low, 0), declared.slider[1]
    number = tidy(low + (high - low) / 4) if high < 1e9 else low + 1
    x, y = (0, 0) if "position" in cls.params and declared.name != "position" else middle
    shape = tuple((x + dx, y + dy) for dx, dy in NEW_SHAPE)
    numbers = [round(number) if isinstance(declared, Whole) else number, (number,) * 2]
    places = [(x, y), shape, (shape,), ((shape,),)]
    guesses = [*places, *numbers] if declared.name in PLACES else [*numbers, *places]
    for guess in (*guesses, "white", (number,) * 4):
        if takes(declared, guess):
            return guess
    raise GfxError(f"{declared.name} needs a value: click its name, and type one")


def takes(declared: Param[Any, Any], value: Any) -> bool:
    with suppress(GfxError):
        declared.accept(value)
        return True
    return False


def applies(declared: Param[Any, Any], snapshot: Any) -> bool:
    with suppress(Exception):  # A rule that fails must not hide anything.
        return snapshot is None or declared.when is None or bool(declared.when(snapshot))
    return True


def _first_class(declared: Link[Any]) -> type[Node]:
    classes: list[type[Node]] = [Perlin, *node_types().values()]
    return next(cls for cls in classes if issubclass(cls, declared.types))


def _needs(cls: type[Node]) -> tuple[str, ...]:
    """The suffixes of the file that a new node, or its new input, cannot do without."""
    required = (p for p in cls.params.values() if p.default is REQUIRED)
    found = (_needs(_first_class(p)) if isinstance(p, Link) else file_suffixes(p) for p in required)
    return next(filter(None, found), ())


def _needs_no_arguments(method: Callable[..., Node]) -> bool:
    with suppress(TypeError):
        return inspect.signature(method).bind() is not None
    return False


def make(
    cls: type[Node], middle: Point, source: Node | None, file: Path | None, /, **values: Any
) -> Node:
    """A new node that shows in the `middle` of the view."""
    for name, declared in cls.params.items():
        if name == "source" and source is not None:
            values[name] = source
        elif declared.default is not REQUIRED or name in values:
            continue
        elif isinstance(declared, Link):
            values[name] = make(_first_class(declared), middle, source, file)
        else:
            values[name] = file if file_suffixes(declared) else first_value(cls, declared, middle)
    return _placed(cls(**values), middle)


def _preset(name: str, method: Callable[[], Node], middle: Point, *_: Any) -> Node:
    node = method()
    node.name = node.name or name
    return _placed(node, middle)


def _effect(middle: Point, source: Node | None, file: Any) -> Node:
    return make(effect(file), middle, source, None)


def _load(middle: Point, _: Node | None, file: Any) -> Node:
    return Emitter.load(file, position=middle)


def _placed(node: Node, middle: Point) -> Node:
    """An image's `position` is a corner, so it stays at the origin."""
    declared = node.params.get("position")
    if declared and vars(node)["position"] is declared.default and not isinstance(node, Image):
        node.position = middle  # type: ignore[attr-defined]
    return node
