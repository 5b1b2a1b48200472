"""The figures of a frame, packed as they are added so that a thousand cost little."""

import math
import struct
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from gfx.core.color import Rgba, parse_color, to_srgb
from gfx.core.errors import BadCallError, BadValueError, brief, suggest
from gfx.core.kinds import LARGEST, NOT_NEGATIVE, Color, Flag, Number, Pair, Point, is_number
from gfx.core.node import Node
from gfx.core.param import param, required
from gfx.core.pixels import Bitmap, Pixels
from gfx.passes.billboards.images import Images

Art: TypeAlias = tuple[Bitmap, Bitmap | None, Bitmap | None]
"""An image, its emissive image and its normal map."""

FIGURE = np.dtype(
    [
        *[("position", "f4", 2), ("foot", "f4"), ("roof", "f4"), ("shadow", "f4"), ("lit", "f4")],
        *[("art", "i4"), ("tint", "f4", 4), ("flash", "f4", 4), ("scale", "f4", 2)],
        *[("rotation", "f4"), ("intensity", "f4")],
    ]
)
"""A default foot is NaN, no roof is -1, and a flip is a scale below 0."""
_pack_place = struct.Struct("4f2fi").pack
_pack_look = struct.Struct("12f").pack
_cached_color = lru_cache(maxsize=4096, typed=True)(lambda *channels: parse_color(channels))


class Tint(Color):
    """A colour that is quick to read again, since each figure may bring one in each frame."""

    def check(self, value: Any) -> Rgba:
        try:
            return parse_color(value) if isinstance(value, str) else _cached_color(*value)
        except TypeError:
            return parse_color(value)


class Flash(Tint):
    """A colour, or a number from 0 to 1 for so much white."""

    def check(self, value: Any) -> Rgba:
        if (is_number(value) or isinstance(value, bool)) and 0 <= value <= 1:
            return (float(value),) * 4
        return super().check(value)


class _Arguments(Node):
    """What `Billboards.add` takes, declared so that it is checked as parameters are."""

    image: Pixels = required(doc="")
    position: Point = required(doc="")
    foot: Number = param(None, doc="")
    roof: Number = param(None, range=NOT_NEGATIVE, doc="")
    shadow: Flag = param(True, doc="")
    lit: Flag = param(True, doc="")
    emissive: Pixels = param(None, doc="")
    normal_map: Pixels = param(None, doc="")
    tint: Tint = param(None, doc="")
    flash: Flash = param(None, doc="")
    opacity: Number = param(1.0, range=(0, 1), doc="")
    scale: Pair = param(1.0, doc="")
    flip_x: Flag = param(False, doc="")
    flip_y: Flag = param(False, doc="")
    rotation: Number = param(0.0, doc="")
    intensity: Number = param(1.0, range=(0, 1e4), doc="")


ARGUMENTS = _Arguments.params
for _declared in ARGUMENTS.values():
    _declared.owner = "Billboards.add"
_LAYERS = ARGUMENTS["image"], ARGUMENTS["emissive"], ARGUMENTS["normal_map"]
_PLAIN: dict[str, Any] = {
    **{"tint": None, "flash": None, "opacity": 1.0, "scale": (1.0, 1.0)},
    **{"flip_x": False, "flip_y": False, "rotation": 0.0, "intensity": 1.0},
}


@dataclass(frozen=True, eq=False)
class Placed:
    """A batch at one moment."""

    rows: bytes
    """Of the type `FIGURE`."""
    art: list[Art]
    """Each row has an index into this."""
    images_held: int
    """When the game drops an image this changes, so the atlas gets a chance to shrink."""


class Batch:
    """The figures that have been added since `clear`."""

    def __init__(self) -> None:
        self._images = Images()
        self._placed = Placed(b"", [], 0)
        self.clear()

    def clear(self) -> None:
        self._rows = bytearray()
        self._art: list[tuple[Any, Any, Any]] = []
        self._indices: dict[tuple[int, int, int], int] = {}

    def add(
        self,
        image: Any,
        position: Any,
        foot: float | None = None,
        roof: float | None = None,
        shadow: bool = True,
        lit: bool = True,
        emissive: Any = None,
        normal_map: Any = None,
        **look: Any,
    ) -> None:
        art = self._indices.get((id(image), id(emissive), id(normal_map)))
        if art is None:
            art = self._add_art(image, emissive, normal_map)
        try:
            x, y = position
            valid = -LARGEST <= x <= LARGEST and -LARGEST <= y <= LARGEST
            valid = valid and (foot is None or -LARGEST <= foot <= LARGEST)
            valid = valid and (roof is None or 0 <= roof <= LARGEST)
            valid = valid and shadow in (True, False) and lit in (True, False)
        except (TypeError, ValueError):
            valid = False
        if not valid:  # A `Rect`, which `blit` takes too, or else a mistake to put into words.
            x, y = ARGUMENTS["position"].accept(getattr(position, "topleft", position))
            for name, value in {"foot": foot, "roof": roof, "shadow": shadow, "lit": lit}.items():
                ARGUMENTS[name].accept(value)
        foot, roof = math.nan if foot is None else foot, -1 if roof is None else roof
        place = _pack_place(x, y, foot, roof, shadow, lit, art)
        self._rows += place + (_look(look) if look else _PLAIN_LOOK)

    def extend(self, sprites: Iterable[Any], **options: Any) -> None:
        functions = {name: value for name, value in options.items() if callable(value)}
        for sprite in sprites:
            if functions:
                options |= {name: function(sprite) for name, function in functions.items()}
            if hasattr(sprite, "rect") and hasattr(sprite, "image") and not options:
                if getattr(sprite, "visible", True):
                    self.add(sprite.image, sprite.rect.topleft)
            elif arguments := _arguments_of(sprite):
                self.add(**arguments | options)

    def placed(self) -> Placed:
        """The figures as they are now: the same object as before, unless something changed."""
        art = [self._bitmaps(images, check_edits=True) for images in self._art]
        old, held = self._placed, len(self._images)
        if self._rows != old.rows or art != old.art or held != old.images_held:
            self._placed = Placed(bytes(self._rows), art, held)
        return self._placed

    def __len__(self) -> int:
        return len(self._rows) // FIGURE.itemsize

    def __repr__(self) -> str:
        return f"<{len(self)} added figures>"

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each figure as the arguments of `add`, which is how a file holds it."""
        placed = self.placed()
        for row in np.frombuffer(placed.rows, FIGURE):
            figure = {name: row[name].tolist() for name in FIGURE.names or ()}
            for layer, bitmap in zip(_LAYERS, placed.art[figure.pop("art")], strict=True):
                figure[layer.name] = bitmap and bitmap.array
            figure |= {name: to_srgb(figure[name]) for name in ("tint", "flash")}
            figure |= {name: bool(figure[name]) for name in ("shadow", "lit")}
            figure["foot"] = None if math.isnan(figure["foot"]) else figure["foot"]
            figure["roof"] = None if figure["roof"] < 0 else figure["roof"]
            yield {name: value for name, value in figure.items() if value is not None}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (list(self),)

    def _add_art(self, *images: Any) -> int:
        image, *maps = self._bitmaps(images, check_edits=False)
        for layer, bitmap in zip(_LAYERS[1:], maps, strict=True):
            if bitmap and bitmap.size != image.size:
                raise layer.refuse(bitmap, f"must be the size of the image, {image.size}")
        index = self._indices[id(images[0]), id(images[1]), id(images[2])] = len(self._art)
        self._art.append(images)  # This keeps them alive, so that their ids stay theirs.
        return index

    def _bitmaps(self, images: tuple[Any, ...], check_edits: bool) -> Art:
        read, (image, emissive, normal_map) = self._images.bitmap, images
        return (
            read(_LAYERS[0], image, check_edits),
            None if emissive is None else read(_LAYERS[1], emissive, check_edits),
            None if normal_map is None else read(_LAYERS[2], normal_map, check_edits),
        )


def _rebuild(figures: list[dict[str, Any]]) -> Batch:
    batch = Batch()
    batch.extend(figures)
    return batch


def _arguments_of(sprite: Any) -> dict[str, Any] | None:
    """The arguments of `add` that draw a sprite as its own library would; None if it is hidden."""
    if type(sprite) is dict or isinstance(sprite, Mapping):
        if "image" in sprite and "position" in sprite:
            return dict(sprite)
    elif not getattr(sprite, "visible", True):
        return None
    elif hasattr(sprite, "center_x"):
        (x, y), (width, height) = sprite.position, sprite.size
        arguments = {"image": sprite.texture, "position": (x - abs(width) / 2, y + abs(height) / 2)}
        if (size := sprite.texture.size) != (width, height):
            arguments["scale"] = width / size[0], height / size[1]
        if sprite.color != (255, 255, 255, 255):
            arguments["tint"] = sprite.color
        if angle := getattr(sprite, "angle", 0):
            arguments["rotation"] = -angle  # Arcade's run clockwise, though its y runs up.
        return arguments
    elif hasattr(sprite, "rect") and hasattr(sprite, "image"):
        return {"image": sprite.image, "position": sprite.rect.topleft}
    raise BadValueError(
        f"Billboards: {brief(sprite)} is not a figure. Give pygame sprites, arcade sprites, "
        "or dictionaries of the arguments of `add`, with at least `image` and `position`."
    )


def _look(given: Mapping[str, Any]) -> bytes:
    """The last twelve numbers of a `FIGURE`."""
    look = _PLAIN.copy()
    for name, value in given.items():
        if name not in look:
            hint = suggest(name, ARGUMENTS)
            raise BadCallError(f"Billboards.add has no parameter {name!r}. {hint}")
        look[name] = ARGUMENTS[name].accept(value)
    tint, flash, opacity, (x, y), flip_x, flip_y, rotation, intensity = look.values()
    r, g, b, a = tint or (1, 1, 1, 1)
    return _pack_look(
        *(r * opacity, g * opacity, b * opacity, a * opacity),
        *(flash or (0, 0, 0, 0)),
        *(-x if flip_x else x, -y if flip_y else y, rotation % 360, intensity),
    )


_PLAIN_LOOK = _look({})
