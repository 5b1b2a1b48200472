"""The figures of a frame, packed as they are added so that a thousand cost little."""

import math
import struct
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from typing import Any, TypeAlias

import numpy as np

from gfx.core.changes import is_immutable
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
        *[("position", "f4", 2), ("foot", "f4"), ("art", "i4")],
        *[("roof", "f4"), ("shadow", "f4"), ("lit", "f4"), ("tint", "f4", 4), ("flash", "f4", 4)],
        *[("scale", "f4", 2), ("rotation", "f4"), ("intensity", "f4"), ("turn", "f4")],
    ]
)
"""A default foot is NaN, no roof and a default turn are -1, and a flip is a scale below 0."""
_ROW = struct.Struct("3fi64s")
_pack = _ROW.pack
MOST_STYLES = 4096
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
    scale: Pair = param((1.0, 1.0), doc="")
    flip_x: Flag = param(False, doc="")
    flip_y: Flag = param(False, doc="")
    rotation: Number = param(0.0, doc="")
    intensity: Number = param(1.0, range=(0, 1e4), doc="")
    turn: Flag = param(None, doc="")


ARGUMENTS = _Arguments.params
for _declared in ARGUMENTS.values():
    _declared.owner = "Billboards.add"
_LAYERS = ARGUMENTS["image"], ARGUMENTS["emissive"], ARGUMENTS["normal_map"]
_DEFAULTS: dict[str, Any] = {name: declared.default for name, declared in ARGUMENTS.items()}
_IMAGES = frozenset(layer.name for layer in _LAYERS)
_POSITIONAL = frozenset(list(ARGUMENTS)[:8])
_USUAL_LOOK: Mapping[str, Any] = {}
_styles: dict[tuple[Any, ...], bytes] = {}
"""The part of a `FIGURE` that most figures share with others, by the arguments that gave it."""


@dataclass(frozen=True, eq=False)
class Placed:
    """A batch at one moment."""

    rows: bytes
    """Of the type `FIGURE`."""
    art: list[Art]
    """Each row has an index into this."""
    dropped: int
    """How many images the game has let go of. When this grows, the atlas may shrink."""


class Batch:
    """The figures that have been added since `clear`."""

    def __init__(self) -> None:
        self._images = Images()
        self._placed = Placed(b"", [], 0)
        self._indices: dict[object, int] = {}  # For the ids of some images, their place in `_art`.
        # What `placed` last read. It is held, so that those ids stay theirs.
        self._read_keys: list[object] = []
        self._read_art: list[tuple[Any, Any, Any]] = []
        self._watched: list[tuple[Any, Any]] = []
        self._dictionaries: dict[int, tuple[Any, ...]] = {}
        self.clear()

    def clear(self) -> None:
        self._rows = bytearray()
        self._art: list[tuple[Any, Any, Any]] = []
        self._familiar, self._indices = self._indices, {}
        self._dictionaries_before, self._dictionaries = self._dictionaries, {}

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
        look: Mapping[str, Any] = _USUAL_LOOK,
    ) -> None:
        key = (
            id(image)
            if emissive is normal_map is None
            else (id(image), id(emissive), id(normal_map))
        )
        art = self._indices.get(key)
        if art is None:
            if key not in self._familiar:
                self._bitmaps(image, emissive, normal_map)  # So that a mistake is reported here.
            art = self._indices[key] = len(self._art)
            self._art.append((image, emissive, normal_map))  # Alive, their ids stay theirs.
        try:
            x, y = position
            valid = abs(x) + abs(y) <= LARGEST
        except (TypeError, ValueError):
            valid = False
        if not valid:  # A `Rect`, which `blit` takes too, or else a mistake to put into words.
            x, y = ARGUMENTS["position"].accept(getattr(position, "topleft", position))
        foot = math.nan if foot is None else ARGUMENTS["foot"].accept(foot)
        if roof is None and shadow is lit is True and not look:
            style = _PLAIN_STYLE
        else:
            try:
                style = _styles[(roof, shadow, lit, *look.items())]
            except (KeyError, TypeError):
                style = _new_style(roof, shadow, lit, look)
        self._rows += _pack(x, y, foot, art, style)

    def extend(self, sprites: Iterable[Any], **options: Any) -> None:
        functions = {name: value for name, value in options.items() if callable(value)}
        for sprite in sprites:
            if not options and type(sprite) is dict:
                self._add_dictionary(sprite)
            elif not options and hasattr(sprite, "groups") and getattr(sprite, "visible", True):
                self.add(sprite.image, sprite.rect.topleft)  # A pygame sprite, the quick way.
            elif given := _arguments_of(sprite):
                given |= options
                for name, function in functions.items():
                    given[name] = function(sprite)
                self._add_by_name(given)

    def placed(self) -> Placed:
        """The figures as they are now: the same object as before, unless something changed."""
        old, keys, unchanged = self._placed, list(self._indices), _LAYERS[0].unchanged
        art = old.art
        if keys != self._read_keys or not all(starmap(unchanged, self._watched)):
            read = list(starmap(self._bitmaps, self._art))
            self._watched = [
                (image, copy)
                for images in self._art
                for layer, image in zip(_LAYERS, images, strict=True)
                if image is not None and (copy := self._images.copy_of(layer, image))
            ]
            self._read_keys, self._read_art = keys, self._art.copy()
            art = art if read == art else read
        dropped = self._images.dropped
        if art is not old.art or dropped != old.dropped or self._rows != old.rows:
            self._placed = Placed(bytes(self._rows), art, dropped)
        self._dictionaries_before = {}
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
            figure["turn"] = None if figure["turn"] < 0 else bool(figure["turn"])
            figure["foot"] = None if math.isnan(figure["foot"]) else figure["foot"]
            figure["roof"] = None if figure["roof"] < 0 else figure["roof"]
            yield {name: value for name, value in figure.items() if value is not None}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (list(self),)

    def _add_by_name(self, given: dict[str, Any]) -> None:
        look = {name: given.pop(name) for name in given.keys() - _POSITIONAL}
        self.add(**given, look=look)

    def _add_dictionary(self, figure: dict[str, Any]) -> None:
        """One that is as it was in the last frame, as scenery is, need not be checked again."""
        known = self._dictionaries_before.get(id(figure), ())
        try:
            unchanged = len(known) > 1 and known[1] == figure
        except ValueError:  # It has been given another array.
            unchanged = False
        if unchanged:
            _, _, key, images, x, y, foot, style = self._dictionaries[id(figure)] = known
            if (art := self._indices.setdefault(key, len(self._art))) == len(self._art):
                self._art.append(images)
            self._rows += _pack(x, y, foot, art, style)
            return
        self._add_by_name(_arguments_of(figure) or {})
        entry: tuple[Any, ...] = (figure,)  # Most that are new now will be gone by the next frame.
        if known and all(name in _IMAGES or is_immutable(value) for name, value in figure.items()):
            x, y, foot, art, style = _ROW.unpack_from(self._rows, -_ROW.size)
            images = self._art[art]
            key = id(images[0]) if images[1] is images[2] is None else tuple(map(id, images))
            entry += figure.copy(), key, images, x, y, foot, style
        self._dictionaries[id(figure)] = entry

    def _bitmaps(self, image: Any, emissive: Any, normal_map: Any) -> Art:
        bitmap = self._images.bitmap(_LAYERS[0], image)
        if emissive is normal_map is None:
            return bitmap, None, None
        maps = []
        for layer, given in zip(_LAYERS[1:], (emissive, normal_map), strict=True):
            maps.append(read := None if given is None else self._images.bitmap(layer, given))
            if read and read.size != bitmap.size:
                raise layer.refuse(read, f"must be the size of the image, {bitmap.size}")
        return bitmap, maps[0], maps[1]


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


def _new_style(roof: Any, shadow: Any, lit: Any, look: Mapping[str, Any]) -> bytes:
    style = _packed_style(roof, shadow, lit, look)
    if len(_styles) >= MOST_STYLES:
        _styles.clear()
    with suppress(TypeError):  # A value that cannot be a key, such as a `pygame.Color`.
        _styles[(roof, shadow, lit, *look.items())] = style
    return style


def _packed_style(roof: Any, shadow: Any, lit: Any, look: Mapping[str, Any]) -> bytes:
    style = _DEFAULTS.copy()
    for name, value in {"roof": roof, "shadow": shadow, "lit": lit, **look}.items():
        if name not in style:
            hint = suggest(name, ARGUMENTS)
            raise BadCallError(f"Billboards.add has no parameter {name!r}. {hint}")
        if value is not style[name]:
            style[name] = ARGUMENTS[name].accept(value)
    (r, g, b, a), opacity = style["tint"] or (1, 1, 1, 1), style["opacity"]
    x, y = style["scale"]
    return struct.pack(
        "16f",
        *(-1 if roof is None else roof, shadow, lit),
        *(r * opacity, g * opacity, b * opacity, a * opacity),
        *(style["flash"] or (0, 0, 0, 0)),
        *(-x if style["flip_x"] else x, -y if style["flip_y"] else y),
        *(
            style["rotation"] % 360,
            style["intensity"],
            -1 if style["turn"] is None else style["turn"],
        ),
    )


_PLAIN_STYLE = _packed_style(None, True, True, {})
