"""The cells of a sun."""

import math

import numpy as np
from numpy.typing import NDArray

from gfx.passes.lighting.batches import Batch
from gfx.passes.lighting.cells import CELL_WIDTH, Casters, Cells, Complex, Quads, Region
from gfx.world.overlaps import Indices, cells_of, touching

MOST_STRIPS = 256


class Strips(Cells):
    """A grid that is square to a sun's rays, with cells about as long as its shadows.

    In the sun's own axes, light travels along +x and the region is centred on 0.
    """

    def __init__(self, batch: Batch, casters: Casters, region: Region) -> None:
        (sun,), grain = batch.rows, region.grain
        self.owners, self.plain = np.zeros(1, np.intp), np.zeros(0, np.intp)
        self._middle = np.complex128(complex(*region.middle))
        self._axis = np.exp(1j * math.radians(sun["direction"]))
        cos, sin = abs(self._axis.real), abs(self._axis.imag)
        sides = np.subtract(region.high, region.low)
        self._half = np.array([[cos, sin], [sin, cos]]) @ sides / 2 + grain
        length = float(sun["shadow_length"]) or math.inf
        cell = max(length / 2, 2 * CELL_WIDTH * grain), CELL_WIDTH * grain
        self._shape = np.ceil(2 * self._half / cell).clip(1, MOST_STRIPS).astype(np.intp)

        ends = casters.ends[casters.layers & int(sun["layers"]) != 0] - self._middle
        a, b = ends.T / self._axis
        flare = math.tan(math.radians(sun["size"]))
        front, back = np.minimum(a.real, b.real), np.maximum(a.real, b.real)
        pad = flare * np.minimum(length, abs(self._half[0] - front)) + grain
        low, high = np.minimum(a.imag, b.imag) - pad, np.maximum(a.imag, b.imag) + pad
        shadows = np.array([front - grain, low, back + length + grain, high])
        kept = touching(shadows, -self._half, self._half)
        kept = kept[((b - a).imag > -flare * abs((b - a).real))[kept]]
        # No pixel is past the edges that lie before the region, so they can come in any order.
        # The nearest hide the most, and so end a pixel's search the soonest.
        depth = front[kept] + self._half[0]
        kept = kept[np.lexsort((abs(depth), depth > 0))]
        spans = np.concatenate([self._cell(shadows[:2, kept]), self._cell(shadows[2:, kept])])
        rank, column, row = cells_of(spans)
        self.file(int(self._shape.prod()), row * self._shape[0] + column, rank, ends[kept])

    def find(self, light: Indices, points: Complex) -> Indices:
        turned = (points - self._middle) / self._axis
        column, row = self._cell(np.array([turned.real, turned.imag]))
        return np.asarray(row * self._shape[0] + column)

    def quads(self) -> Quads:
        x, y = map(np.linspace, -self._half, self._half, self._shape + 1)
        grid = (x + 1j * y[:, None]) * self._axis
        corners = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[:-1, 1:], grid[1:, 1:]], axis=-1)
        return np.zeros(len(self.spans), np.intp), corners.reshape(-1, 4), self.spans

    def _cell(self, points: NDArray[np.float64]) -> Indices:
        cells = (points.T / self._half + 1) / 2 * self._shape
        return np.asarray(cells.clip(0, self._shape - 1).astype(np.intp).T)
