"""Paths, masks and points as the table that births are drawn from."""

from typing import Any

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.paths import Beziers, evaluate
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas

CHORDS_PER_CUBIC = 64
SCANLINES = 2048
SOURCES = {"spline": "path", "fill": "path", "image": "mask", "points": "points"}
"""The parameter that each of these shapes is made from."""


class Sites:
    """Where a particle may be born. The table is made when it is first needed.

    A site is a place, the share of all births that go to the sites before it, and a width.
    """

    def __init__(self, shape: str, source: Any, rule: str) -> None:
        self._key = shape, id(source), rule
        self._source = source
        self.is_empty = shape == "points" and not source.size
        self._values: dict[str, Any] = {}

    def serves(self, shape: str, source: Any, rule: str) -> bool:
        return self._key == (shape, id(source), rule)

    def values(self, canvas: Canvas) -> dict[str, Any]:
        """The uniforms of particles/spawn.frag."""
        if not self._values:
            (shape, _, rule), source, height = self._key, self._source, 0.0
            if shape == "spline":
                rows = _along(source)
            elif shape == "fill":
                rows, height = _inside(source, rule)
            elif shape == "image":
                rows, height = _texels(source), 1.0
            else:
                rows = _sites(source.reshape(-1, 2), np.ones(source.size // 2), 0)
            self._values = {
                "sites": canvas.table(rows, keep=False),
                "count": len(rows),
                "site_height": height,
            }
        return self._values


def _flattened(paths: Beziers) -> np.ndarray:
    return evaluate(paths.cubics, np.linspace(0, 1, CHORDS_PER_CUBIC + 1))


def _along(paths: Beziers) -> Floats:
    """Points along the paths, weighted by the length of the chord to the next."""
    points = _flattened(paths)
    lengths = np.linalg.norm(np.diff(points, axis=1, append=points[:, -1:]), axis=2)
    return _sites(points.reshape(-1, 2), lengths.ravel(), 0)


def _inside(paths: Beziers, rule: str) -> tuple[Floats, float]:
    """The pieces of evenly spaced scanlines that lie inside the paths, and their spacing."""
    curves = _flattened(paths.closed)
    starts, ends = curves[:, :-1].reshape(-1, 2), curves[:, 1:].reshape(-1, 2)
    top = starts[:, 1].min()
    height = float(starts[:, 1].max() - top) / SCANLINES or 1.0
    a, b = ((points[:, 1] - top) / height - 0.5 for points in (starts, ends))
    first, counts = np.ceil(np.minimum(a, b)), abs(np.ceil(a) - np.ceil(b)).astype(int)
    edge = np.repeat(np.arange(len(a)), counts)
    line = first[edge] + np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
    x = starts[edge, 0] + (ends - starts)[edge, 0] * (line - a[edge]) / (b - a)[edge]
    order = np.lexsort([x, line])
    x, line, winding = x[order], line[order], np.sign(b - a)[edge[order]].cumsum()
    inside = np.flatnonzero(winding % 2 if rule == "evenodd" else winding)
    if not len(inside):  # The paths have no area, so they are their own inside.
        return _along(paths), 0.0
    widths = x[inside + 1] - x[inside]
    return _sites(np.column_stack([x[inside], top + line[inside] * height]), widths, widths), height


def _texels(image: Bitmap) -> Floats:
    """The top-left corners of the texels that show, from the centre, weighted by their alpha."""
    rows, columns = np.nonzero(image.alpha > 0)
    corners = np.column_stack([columns, rows]) - np.divide(image.size, 2)
    return _sites(corners, image.alpha[rows, columns].clip(max=1), 1)


def _sites(places: np.ndarray, weights: np.ndarray, widths: np.ndarray | int) -> Floats:
    before = np.cumsum(weights, dtype=np.float64) - weights
    total = weights.sum(dtype=np.float64)
    shares = before / total if total else np.arange(len(places))
    return frozen(np.column_stack([places, shares, np.broadcast_to(widths, len(places))]))
