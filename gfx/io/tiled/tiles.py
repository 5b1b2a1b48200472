"""One tile of a tile set, flipped as a map uses it."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from gfx.core.errors import BadValueError
from gfx.core.imagefiles import check_extent
from gfx.io.tiled.shapes import Run, clockwise, is_solid, outline_of, placed, stretched, traced

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
ID_BITS = (1 << 28) - 1
# In pixels. A point that was drawn by hand so near the tile's border was meant to be on it.
SNAP = 0.75
_UNSET = (None, "unspecified")


def role_of(class_: str | None) -> str | None:
    """Whether an object's class makes it a light, a sun or an emitter, in any letter case."""
    role = (class_ or "").partition(".")[0].strip().lower()
    return role if role in ("light", "sun", "emitter") else None


class Tile:
    """Its points are in pixels from its own top-left corner."""

    def __init__(self, sets: Any, gid: int, read: Callable[[Path], PIL.Image.Image]) -> None:
        number = gid & ID_BITS
        first = max((first for first in sets if first <= number), default=None)
        self.set = sets.get(first)
        self.id, self._flips, self._read = number - (first or 0), gid, read
        self.about: Any = self.set and (self.set.tiles or {}).get(self.id)
        on_sheet = self.set and self.set.image and self.id < (self.set.tile_count or ID_BITS)
        if not (on_sheet or (self.about and self.about.image)):
            raise BadValueError(f"tile {number} is in none of the map's tile sets")
        self._size = (self.set.tile_width, self.set.tile_height) if on_sheet else self._own_size()
        if min(self._size) < 1:
            raise BadValueError(f"tile {number} has no width or no height")
        check_extent(*self._size)
        self.size = complex(*self._size[:: -1 if gid & TRANSPOSE else 1])
        self.offset = complex(*self.set.tile_offset or ())
        self.properties = (self.about and self.about.properties) or {}
        self.class_ = (self.about and self.about.class_) or ""
        self.objects = self.about.objects.tiled_objects if self.about and self.about.objects else []

    def flipped(self, points: Any) -> Any:
        """From the tile as its set shows it to the tile as it lies in the map."""
        x, y = (points.imag, points.real) if self._flips & TRANSPOSE else (points.real, points.imag)
        x = self.size.real - x if self._flips & FLIP_X else x
        return x + 1j * (self.size.imag - y if self._flips & FLIP_Y else y)

    def on_object(self, points: Any, thing: Any) -> Any:
        """From the tile's own axes to the layer's, when an object shows it."""
        size = complex(*thing.size) or self.size
        alignment = self.set.alignment if self.set.alignment not in _UNSET else "bottomleft"
        x = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        y = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        stretch = complex(size.real / self.size.real, size.imag / self.size.imag)
        anchor = stretched(size, complex(x, y))
        return placed(stretched(points + self.offset, stretch) - anchor, thing)

    @cached_property
    def parts(self) -> list[tuple[list[Run], bool]]:
        """Each collision shape, and whether it is closed. With none, the outlines of its art."""
        parts = []
        for shape in self.objects:
            if not role_of(shape.class_) and len(outline := outline_of(shape)) > 1:
                run = self._snapped(self.flipped(placed(outline, shape)))
                closed = is_solid(shape, run)
                parts.append(([clockwise(run) if closed else run], closed))
        return parts or [(traced(np.asarray(self.art)[..., 3] > 127), True)]

    @cached_property
    def art(self) -> PIL.Image.Image:
        tiles, (width, height) = self.set, self._size
        if tiles.image:
            sheet = self._read(tiles.image)
            pitch = width + tiles.spacing, height + tiles.spacing
            columns = (sheet.width - tiles.margin + tiles.spacing) // pitch[0]
            row, column = divmod(self.id, tiles.columns or max(columns, 1))
            x, y = tiles.margin + column * pitch[0], tiles.margin + row * pitch[1]
        else:
            sheet, x, y = self._read(self.about.image), self.about.x, self.about.y
        x, y = min(x, sheet.width), min(y, sheet.height)  # Beyond the sheet, it is clear.
        pixels = np.array(sheet.crop((x, y, x + width, y + height)))
        if tiles.transparent_color:
            pixels[(pixels[..., :3] == tiles.transparent_color[:3]).all(axis=-1)] = 0
        pixels = pixels.swapaxes(0, 1) if self._flips & TRANSPOSE else pixels
        down, across = (-1 if self._flips & flip else 1 for flip in (FLIP_Y, FLIP_X))
        return PIL.Image.fromarray(pixels[::down, ::across])

    def _own_size(self) -> tuple[int, int]:
        size = self.about.width, self.about.height
        return size if all(size) else self._read(self.about.image).size

    def _snapped(self, run: Run) -> Run:
        x, y = (
            np.where(abs(v) < SNAP, 0, np.where(abs(v - side) < SNAP, side, v))
            for v, side in [(run.real, self.size.real), (run.imag, self.size.imag)]
        )
        return np.asarray(x + 1j * y)
