"""A map's layers with their groups taken into account, and the tiles that lie on them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import PIL.Image

from gfx.core.errors import BadValueError
from gfx.io.tiled.shapes import Run, kind_of, stretched
from gfx.io.tiled.tiles import Tile


class Copies(NamedTuple):
    """All the places where one tile lies in a layer."""

    tile: Tile
    corners: Run
    """The top-left corner of each copy."""
    stretch: complex


class Layer(NamedTuple):
    parsed: Any
    tile: Callable[[int], Tile]
    cell: complex
    """The size of the map's grid."""
    names: tuple[str, ...] = ()
    """Those of its groups, then its own."""
    offset: complex = 0j
    opacity: float = 1.0
    visible: bool = True
    properties: Mapping[str, Any] = {}

    def flattened(self) -> Iterator["Layer"]:
        """The layers in this group or map, at any depth."""
        for parsed in self.parsed.layers or ():
            layer = self._replace(
                parsed=parsed,
                names=(*self.names, parsed.name),
                offset=self.offset + complex(*parsed.offset),
                opacity=self.opacity * parsed.opacity,
                visible=self.visible and parsed.visible,
                properties={**self.properties, **(parsed.properties or {})},
            )
            yield from layer.flattened() if kind_of(parsed) == "LayerGroup" else [layer]

    def is_named(self, name: str) -> bool:
        return f"/{name}/" in f"/{'/'.join(self.names)}/"

    def objects(self) -> list[tuple[Any, Tile | None]]:
        """Each object, with its tile if it shows one."""
        things = getattr(self.parsed, "tiled_objects", ())
        return [(x, self.tile(x.gid) if kind_of(x) == "Tile" else None) for x in things]

    def copies(self) -> Iterator[Copies]:
        gids, cells = self._cells()
        order = gids.argsort(kind="stable")
        different, firsts = np.unique(gids[order], return_index=True)
        for gid, group in zip(different.tolist(), np.split(cells[order], firsts[1:]), strict=False):
            tile, stretch = self.tile(gid), 1 + 1j
            if tile.set.tile_render_size == "grid":
                x, y = self.cell.real / tile.size.real, self.cell.imag / tile.size.imag
                keeps_shape = tile.set.fill_mode == "preserve-aspect-fit"
                stretch = min(x, y) * stretch if keeps_shape else complex(x, y)
                corner = (self.cell - stretched(tile.size, stretch)) / 2
            else:  # A tile of another size than the grid's stands on its cell's bottom-left corner.
                corner = 1j * (self.cell - tile.size).imag
            corner += stretched(tile.offset, stretch) + self.offset
            yield Copies(tile, stretched(group, self.cell) + corner, stretch)

    def paint(self, picture: PIL.Image.Image) -> None:
        """Draws the tiles row by row."""
        stamps = []
        for tile, corners, stretch in self.copies():
            size = stretched(tile.size, stretch)
            pixels = round(size.real), round(size.imag)
            art = tile.art.resize(pixels, PIL.Image.Resampling.NEAREST)
            art.putalpha(art.getchannel("A").point(lambda alpha: round(alpha * self.opacity)))
            stamps += [(at.imag + size.imag, at.real, at.imag, art) for at in corners.tolist()]
        for _, x, y, art in sorted(stamps, key=lambda stamp: stamp[:2]):
            if -art.width < x < picture.width and -art.height < y < picture.height:
                picture.alpha_composite(art, (round(x), round(y)))

    def _cells(self) -> tuple[Any, Run]:
        """The id of each tile, and its column and row."""
        chunks = getattr(self.parsed, "chunks", None) or ()
        pieces = [(chunk.data, chunk.size, complex(*chunk.coordinates)) for chunk in chunks]
        if getattr(self.parsed, "data", None):
            pieces.append((self.parsed.data, self.parsed.size, 0j))
        gids, cells = [np.empty(0, np.int64)], [np.empty(0, complex)]
        for rows, (width, height), corner in pieces:
            if (count := sum(map(len, rows))) != width * height:
                raise BadValueError(f"it has {count} tiles, but its size is {width}x{height}")
            try:
                grid = np.array(rows).astype(np.int64, casting="safe").reshape(height, width)
            except (TypeError, ValueError):
                raise BadValueError("its tiles must be whole numbers") from None
            row, column = grid.nonzero()
            gids.append(grid[row, column])
            cells.append(column + 1j * row + corner)
        return np.concatenate(gids), np.concatenate(cells)
