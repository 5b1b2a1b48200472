"""Splines, masks and occluders as the tables that the shaders look things up in."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.paths import Beziers, evaluate
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import Device
from gfx.world.edges import world_edges
from gfx.world.occluder import Occluder

CHORDS_PER_CUBIC = 64
MAX_CELLS_ACROSS = 256
# In cells: an edge is listed this far to either side, for particles that only come near it.
MARGIN = 0.2


class Sites:
    """Where on a path or in a mask a particle may be born. The table is made when first needed.

    A row is a place and the share of all births that go to the rows before it.
    """

    def __init__(self, source: Beziers | Bitmap) -> None:
        self.source = source
        self._values: dict[str, Any] = {}

    def values(self, canvas: Canvas) -> dict[str, Any]:
        """The uniforms of particles/spawn.frag."""
        if not self._values:
            source = self.source
            rows = _along(source) if isinstance(source, Beziers) else _texels(source)
            self._values = {"sites": canvas.device.table(rows), "count": len(rows)}
        return self._values


def _along(paths: Beziers) -> Floats:
    """Points along the paths, weighted by the length of the chord to the next."""
    points = evaluate(paths.cubics, np.linspace(0, 1, CHORDS_PER_CUBIC + 1))
    lengths = np.linalg.norm(np.diff(points, axis=1, append=points[:, -1:]), axis=2)
    return _sites(points.reshape(-1, 2), lengths.ravel())


def _texels(image: Bitmap) -> Floats:
    """The top-left corners of the texels that show, from the centre, weighted by their alpha."""
    rows, columns = np.nonzero(image.alpha > 0)
    corners = np.column_stack([columns, rows]) - np.divide(image.size, 2)
    return _sites(corners, image.alpha[rows, columns].clip(max=1))


def _sites(places: np.ndarray, weights: np.ndarray) -> Floats:
    before = np.cumsum(weights, dtype=np.float64) - weights
    total = weights.sum(dtype=np.float64)
    shares = before / total if total else np.arange(len(places))
    return frozen(np.column_stack([places, shares, np.zeros(len(places))]))


def wall_values(device: Device, occluders: Sequence[Occluder]) -> dict[str, Any]:
    """The uniforms of particles/walls.glsl: a grid, so a particle tests only the edges near it."""
    edges = world_edges(occluders)
    ends = edges.ends.astype(np.float64).reshape(-1, 2, 2)
    # Every wall stops what comes at its outer side. A polyline has two.
    ends = np.concatenate([ends, ends[~edges.closed, ::-1]])
    solid = np.pad(edges.closed, (0, len(ends) - len(edges.closed)))
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    ends, solid, lengths = ends[lengths > 0], solid[lengths > 0], lengths[lengths > 0]
    if not len(ends):
        return {"walls": device.table(np.zeros(4, np.float32)), "grid": (0, 0, 1), "cells": (0, 0)}

    low, high = ends.min(axis=(0, 1)), ends.max(axis=(0, 1))
    cell = max((high - low).max() / MAX_CELLS_ACROSS, lengths.mean() / 2, 1.0)
    corner = low - cell
    columns, rows = ((high - corner) // cell).astype(int) + 2
    places, listed = _cover((ends - corner) / cell, lengths / cell, columns)
    starts = np.bincount(places + 1, minlength=columns * rows + 1).cumsum()
    along = (ends[:, 1] - ends[:, 0]) / lengths[:, None]
    walls = np.column_stack([ends[:, 0], along, lengths, solid, np.zeros((len(ends), 2))])
    # One table: where each cell's walls start, four cells to a texel, and then the walls.
    starts = np.pad(starts, (0, -len(starts) % 4))
    table = np.concatenate([len(starts) // 4 + 2 * starts, walls[listed].ravel()], dtype=np.float32)
    return {
        "walls": device.table(table),
        "grid": (*corner.tolist(), 1 / cell),
        "cells": (int(columns), int(rows)),
    }


def _cover(ends: np.ndarray, lengths: np.ndarray, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Each cell that an edge comes near, in reading order, and that edge. All is in cells."""
    # Points half a cell apart, with a box round each that is under a cell wide.
    counts = np.ceil(2 * lengths).astype(int)
    edge = np.repeat(np.arange(len(ends)), counts)
    nth = np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
    share = (nth + 0.5) / counts[edge]
    points = ends[edge, 0] + share[:, None] * (ends[edge, 1] - ends[edge, 0])
    box = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * (0.25 + MARGIN)
    x, y = (np.add.outer(points[:, i], box[:, i]).astype(np.int64) for i in (0, 1))
    # Sorting finds the distinct pairs in a third of the time that np.unique takes.
    pairs = np.sort((y * columns + x) * len(ends) + edge[:, None], axis=None)
    places, listed = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(ends))
    return places, listed
