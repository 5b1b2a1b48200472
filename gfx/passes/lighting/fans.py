"""The cells of lights that have a position."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats
from gfx.passes.lighting.batches import Batch
from gfx.passes.lighting.cells import CELL_WIDTH, Casters, Cells, Complex, Quads, Region
from gfx.world.overlaps import Indices, overlaps, pair_up, touching

FEWEST_SECTORS, MOST_SECTORS = 8, 512


class _Pairs(NamedTuple):
    """Lights and the edges that may shade them, nearest first."""

    light: Indices
    ends: Complex
    """(N, 2), from the light."""
    distance: Floats


class Fans(Cells):
    """Sectors round lights. Each is plainly lit as far as its nearest edge."""

    def __init__(self, batch: Batch, casters: Casters, region: Region) -> None:
        shown = touching(batch.boxes, region.low, region.high)
        rows, grain = batch.rows.take(shown), region.grain
        farthest = np.maximum(rows["position"] - region.low, region.high - rows["position"])
        reach = np.minimum(batch.reach[shown], np.hypot(*farthest.T) + grain)
        size = rows["size"] + rows["length"] / 2
        light, ends, distance = _pairs(rows, reach, size, casters, region)

        shaded = np.bincount(light, minlength=len(shown)) > 0
        wanted = math.tau * reach / (grain * CELL_WIDTH)
        sectors = wanted.clip(FEWEST_SECTORS, MOST_SECTORS).astype(np.intp) * shaded
        first = np.cumsum(sectors) - sectors
        self.owners, self.plain = shown[shaded], shown[~shaded]
        self._positions = batch.rows["position"].view(np.complex64)[:, 0]
        self._sectors, self._first = sectors[shaded], first[shaded]
        self._rim = reach[shaded] / np.cos(math.pi / self._sectors)

        # A beam from a pixel to the source is no wider than this where it passes the edge.
        around, size = sectors[light], size[light]
        width = size * (1 - (distance - size) / (reach[light] + size + grain)).clip(0, 1) + grain
        start, end = np.floor(_arcs(ends, width) * (around / math.tau)).astype(np.intp)
        counts = np.where(distance > width, np.minimum(end - start + 1, around), around)
        rank, turn = pair_up(counts)
        cell = first[light][rank] + (start[rank] + turn) % around[rank]
        ranks = self.file(sectors.sum(), cell, rank, ends)

        clearance = np.where(distance > size + grain, distance - grain, 0)
        listed = self.spans[:, 1] > 0
        self._clear = np.full(len(listed), np.inf)
        self._clear[listed] = clearance[ranks[self.spans[listed, 0]]]

    def find(self, light: Indices, points: Complex) -> Indices:
        fan = self.owners.searchsorted(light)
        turns, sectors = np.angle(points - self._positions[light]) / math.tau, self._sectors[fan]
        return np.asarray(self._first[fan] + np.floor(turns * sectors).astype(np.intp) % sectors)

    def quads(self) -> Quads:
        fan, turn = pair_up(self._sectors)
        first, sectors, rim = self._first[fan], self._sectors[fan], self._rim[fan]
        before, after = first + (turn - 1) % sectors, first + (turn + 1) % sectors
        # Neighbours share whole sides, corner for corner, so that no pixel falls between them.
        clear = np.minimum(np.minimum(self._clear, self._clear[before]), rim)
        spoke = np.exp(1j * math.tau * turn / sectors)
        near, far = spoke * clear, spoke * rim
        inner = np.column_stack([0 * near, 0 * near, near, near[after]])
        cut = np.flatnonzero(np.minimum(clear, clear[after]) < rim)
        outer = np.column_stack([near, near[after], far, far[after]]).take(cut, axis=0)
        spans = np.concatenate([0 * self.spans, self.spans.take(cut, axis=0)])
        return self.owners[np.append(fan, fan[cut])], np.concatenate([inner, outer]), spans


def _pairs(
    rows: NDArray[np.void], reach: Floats, size: Floats, casters: Casters, region: Region
) -> _Pairs:
    extent = np.maximum(reach, size) + region.grain
    # Only what lies between a source and the region can shade it.
    at, wide, source = rows["position"], extent[:, None], size[:, None]
    low = np.maximum(at - wide, np.minimum(at - source, region.low) - region.grain)
    high = np.minimum(at + wide, np.maximum(at + source, region.high) + region.grain)
    light, edge = overlaps(np.concatenate([low.T, high.T]), casters.boxes)
    ends = casters.ends.take(edge, axis=0) - at.view(np.complex64).take(light, axis=0)
    # The light in each edge's own axes: how far along it, and how far into the solid.
    run = ends[:, 1] - ends[:, 0]
    length = abs(run)
    place = -ends[:, 0] * run.conj() / np.maximum(length, 1e-12)
    distance = abs(place - place.real.clip(0, length))
    layers = np.where(rows["shadow_strength"] > 0, rows["layers"], 0).astype(np.int32)
    matters = (place.imag > -size[light]) & (distance < extent[light]) & (length > 0)
    kept = np.flatnonzero(matters & (layers[light] & casters.layers[edge] != 0))
    kept = kept[distance[kept].argsort()]
    return _Pairs(light[kept], ends.take(kept, axis=0), distance[kept])


def _arcs(ends: Complex, width: Floats) -> NDArray[np.float64]:
    """The least and the greatest angle, from the origin, of what is within `width` of edges."""
    a, b = ends.T
    pad_a, pad_b = np.arcsin(width / np.maximum(abs(ends.T), width))
    sweep = np.angle(b * a.conj())
    turns = [np.minimum(-pad_a, sweep - pad_b), np.maximum(pad_a, sweep + pad_b)]
    return np.asarray(np.angle(a) + np.array(turns))
