"""What a light reaches, cut into cells that each list the edges that may shade them.

A pixel then tests only its own cell's few edges, exactly, in lighting/shadow.glsl. Points and
offsets are complex numbers here, x + iy.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats
from gfx.world.edges import world_edges
from gfx.world.occluder import Occluder
from gfx.world.overlaps import Indices

Complex: TypeAlias = NDArray[np.complexfloating[Any, Any]]
Attributes: TypeAlias = dict[str, NDArray[Any]]
Quads: TypeAlias = tuple[Indices, Complex, NDArray[np.int32]]
"""The light of each, its (N, 4) corners from that light, and its span of edges."""

# In pixels, at their widest. Narrower cells list fewer edges, but cost more triangles.
CELL_WIDTH = 20


class Region(NamedTuple):
    """The box of the world whose light is wanted, and the width of a pixel there."""

    low: tuple[float, float]
    high: tuple[float, float]
    grain: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.low[0] + self.high[0]) / 2, (self.low[1] + self.high[1]) / 2


class Casters:
    """One-sided edges. Each stops the rays that leave a solid through it, so faces stay lit."""

    def __init__(self, occluders: Sequence[Occluder]) -> None:
        edges = world_edges(occluders)
        ends = edges.ends.view(np.complex64)
        real = ends[:, 0] != ends[:, 1]
        both = real & (edges.self_shadow | ~edges.closed)
        self.ends = np.concatenate([ends.compress(real, axis=0), ends[both, ::-1]])
        self.layers = np.concatenate([edges.layers[real], edges.layers[both]])
        a, b = np.ascontiguousarray(self.ends.view(np.float32).T).reshape(2, 2, -1)
        self.boxes = np.concatenate([np.minimum(a, b), np.maximum(a, b)])


class Cells:
    """Lists of edges, end to end in one table, and the quads that they belong to."""

    owners: Indices
    """The lights that have cells."""
    plain: Indices
    """The lights that reach the region but have none, as nothing shades them."""
    edges: Floats
    spans: NDArray[np.int32]
    """For each cell, its first row of `edges` and how many it has."""

    def find(self, light: Indices, points: Complex) -> Indices:
        """The cell that each point is in, of a light among `owners`."""
        raise NotImplementedError

    def quads(self) -> Quads:
        raise NotImplementedError

    @cached_property
    def patches(self) -> tuple[Attributes, Attributes]:
        """The quads that are plainly lit, and those that have edges to test."""
        light, corners, spans = self.quads()
        floats = corners.astype(np.complex64).view(np.float32)
        inner, outer = floats[:, :4], floats[:, 4:]
        return by_shading(light=light.astype(np.int32), inner=inner, outer=outer, span=spans)

    def file(self, cells: int, cell: Indices, rank: Indices, ends: Complex) -> Indices:
        """Lists `ends[rank]` under `cell`, lowest rank first. Returns the ranks in that order."""
        ranks = np.sort(cell.astype(np.int64) << 32 | rank) & 0xFFFFFFFF
        counts = np.bincount(cell, minlength=cells)
        self.spans = np.column_stack([np.cumsum(counts) - counts, counts]).astype(np.int32)
        self.edges = ends.astype(np.complex64).take(ranks, axis=0).view(np.float32)
        return ranks


def by_shading(**attributes: NDArray[Any]) -> tuple[Attributes, Attributes]:
    """The instances whose `span` of edges is empty, and the rest."""
    shaded = attributes["span"][:, 1] > 0
    lit, rest = (
        {name: rows.compress(chosen, axis=0) for name, rows in attributes.items()}
        for chosen in (~shaded, shaded)
    )
    return lit, rest
