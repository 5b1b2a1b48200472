"""Tile grids and images, whose outlines are traced again whenever they are edited."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Floats, Numbers, frozen
from gfx.core.errors import BadValueError
from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Number, Point
from gfx.core.node import Node
from gfx.core.param import Animated, Param, param, required
from gfx.core.pixels import SWIZZLES, Pixels
from gfx.world.outline import Outline, Shape, cut, packed, ring
from gfx.world.tracing import Loops, simplify, step_of, trace

CHUNK = 32  # Tiles across the pieces that a grid is traced in.


class Grid(Param[Animated[ArrayLike], NDArray[np.bool_]]):
    """Rows of tiles, of which those that are not 0 are solid."""

    def check(self, value: Any) -> NDArray[np.bool_]:
        try:
            cells = np.asarray(value)
        except ValueError:
            cells = np.empty(0)
        if cells.ndim != 2 or cells.dtype.kind not in "biuf":
            raise BadValueError("must be rows of numbers or booleans, all of one length")
        return np.asarray(cells != 0)

    def mix(self, a: Any, b: Any, share: float) -> Any:
        return a


class TracedOutline(Outline):
    """Traced when first needed. Where y runs up it is turned over, so that row 0 stays on top."""

    shortest = 3

    def __init__(self, loops: Callable[[bool], Loops]) -> None:
        self._loops = cache(loops)

    @cached_property
    def points(self) -> Floats:  # type: ignore[override]
        """With nothing solid, there is one loop that has no edges."""
        points, _ = self._loops(False)
        return frozen(points if len(points) else np.zeros((3, 2)))

    @cached_property
    def shape(self) -> tuple[int, ...]:  # type: ignore[override]
        return tuple(self._loops(False)[1].tolist()) or (3,)

    def edges(self, closed: bool, y_up: bool) -> Shape:
        return packed(ring(*self._loops(y_up)))


class GridOutline(TracedOutline):
    def __init__(self, grid: NDArray[np.bool_], tile: Floats, chunks: "Chunks") -> None:
        def loops(y_up: bool) -> Loops:
            points, lengths = trace(grid[::-1] if y_up else grid)
            return points * tile, lengths

        super().__init__(loops)
        self._grid, self._tile, self._chunks = grid, tile, chunks

    def pieces(self, y_up: bool) -> Iterable[Shape]:
        return self._chunks.trace(self._grid[::-1] if y_up else self._grid, self._tile)


class Chunks:
    """A grid's outlines in square pieces. Only those with an edited tile are traced again."""

    def __init__(self) -> None:
        self._grid, self._tile = np.zeros((0, 0), bool), frozen(0)
        self._shapes: dict[int, Shape] = {}

    def trace(self, grid: NDArray[np.bool_], tile: Floats) -> list[Shape]:
        if grid.shape != self._grid.shape or not np.array_equal(tile, self._tile):
            self._grid, self._tile, self._shapes = np.zeros_like(grid), tile, {}
        width = grid.shape[1]
        rows, columns = np.divmod(np.flatnonzero(grid != self._grid), width or 1)
        for corner in np.unique((rows - rows % CHUNK) * width + columns - columns % CHUNK).tolist():
            top, left = divmod(corner, width)
            edges = ring(*trace(grid[top : top + CHUNK, left : left + CHUNK]))
            edges += (left, top, left, top)
            # Each tile along a seam may or may not touch the next piece, so each has its own edge.
            inner = (edges[:, :2] > 0) & (edges[:, :2] < grid.shape[::-1])
            seams = (edges[:, :2] == edges[:, 2:]) & (edges[:, :2] % CHUNK == 0) & inner
            edges, _ = cut(edges, np.where(seams.any(axis=1), 1, CHUNK))
            self._shapes[corner] = packed(edges * np.resize(tile, 4))
        self._grid = grid
        return list(self._shapes.values())


class Mask(Node):
    """The arguments of one of `Occluder`'s constructors, followed as any parameters are.

    A snapshot has an `outline`.
    """

    def __init_subclass__(cls, constructor: str) -> None:
        super().__init_subclass__()
        for declared in cls.params.values():
            declared.owner = f"Occluder.{constructor}"


class Tiles(Mask, constructor="from_grid"):
    grid: Grid = required(doc="")
    tile: Numbers = param(1.0, range=POSITIVE, doc="")

    def validate(self) -> None:
        if self.tile.shape not in ((), (2,)):
            raise self.params["tile"].refuse(self.tile.tolist(), "must be one number or two")

    @cached_property
    def outline(self) -> Outline:
        return GridOutline(self.grid, self.tile, _chunks.setdefault(self.origin, Chunks()))


_chunks: WeakKeyDictionary[Tiles, Chunks] = WeakKeyDictionary()


class Silhouette(Mask, constructor="from_alpha"):
    image: Pixels = required(doc="")
    threshold: Number = param(0.5, range=(0, 1), doc="")
    tolerance: Number = param(1.0, range=NOT_NEGATIVE, doc="")
    scale: Number = param(1.0, range=POSITIVE, doc="")
    anchor: Point = param((0, 0), doc="")

    @cached_property
    def outline(self) -> Outline:
        samples, alpha = self.image.array, self.image.alpha
        if self.image.swizzle == SWIZZLES[1]:
            alpha = samples[..., 0] / (1 if self.image.linear else np.iinfo(samples.dtype).max)
        solid, pivot = alpha > self.threshold, np.multiply(self.anchor, self.image.size)
        tolerance, scale = self.tolerance, self.scale

        def loops(y_up: bool) -> Loops:
            points, lengths = trace(solid[::-1] if y_up else solid)
            if len(points) and tolerance:
                step, runs = step_of(points, lengths), np.split(points, lengths.cumsum()[:-1])
                runs = [simplify(run, tolerance, step) for run in runs]
                points, lengths = np.concatenate(runs), np.array([len(run) for run in runs])
            return (points - pivot) * scale, lengths

        return TracedOutline(loops)
