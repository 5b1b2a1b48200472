"""What can differ from path to path, as the three texels that stroke.vert reads for each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from gfx.core.arrays import Floats
from gfx.gpu.canvas import Canvas

# The columns that each of these multiplies, and the shape of one value for all paths.
_FACTORS = {
    "color": (slice(0, 4), (4,)),
    "intensity": (slice(0, 3), ()),
    "opacity": (slice(0, 4), ()),
    "width": (slice(4, 5), ()),
    "start": (slice(5, 6), ()),
    "end": (slice(6, 7), ()),
    "sway": (slice(7, 8), ()),
    "spans": (slice(8, 10), (2,)),
    "sway_phase": (slice(10, 11), ()),
}
_COLUMNS = 12


class Style(NamedTuple):
    """A path's style is its row of `own` times `shared`, so animating one number uploads nothing.

    The rest are extremes over all paths.
    """

    own: Floats
    """A row for each path, or one of ones."""
    shared: Floats
    faintest: float
    brightest: float
    thinnest: float
    widest: float
    sway: float
    trimmed: bool
    """Whether any starts late or ends early."""


def style_of(canvas: Canvas, values: Mapping[str, Any]) -> Style:
    arrays = [
        None if values[name].shape == shape else values[name]
        for name, (_, shape) in _FACTORS.items()
    ]
    own, low, high = canvas.memo(_rows, *arrays)
    return canvas.memo(_style, own, low, high, *[values[name] for name in _FACTORS])


def _style(own: Floats, low: Floats, high: Floats, *factors: Floats) -> Style:
    shapes = [shape for _, shape in _FACTORS.values()]
    shared = _product(*[f if f.shape == s else None for f, s in zip(factors, shapes, strict=True)])
    faintest, thinnest, _, end = (shared[0] * low)[3:7].tolist()
    *rgb, _, widest, start, _, sway = (shared[0] * high)[:8].tolist()
    return Style(own, shared, faintest, max(rgb), thinnest, widest, sway, start > 0 or end < 1)


def _rows(*factors: Floats | None) -> tuple[Floats, Floats, Floats]:
    """The product of some factors, and the least and greatest in each of its columns."""
    rows = _product(*factors)
    columns = np.ascontiguousarray(rows.T)
    return rows, columns.min(axis=1), columns.max(axis=1)


def _product(*factors: Floats | None) -> Floats:
    rows = np.ones((1, _COLUMNS), np.float32)
    for (name, (columns, shape)), factor in zip(_FACTORS.items(), factors, strict=True):
        if factor is not None:
            factor = factor.reshape(-1, *shape or (1,))
            rows = rows if len(rows) == len(factor) else rows.repeat(len(factor), axis=0)
            rows[:, columns] *= factor % 1 if name == "sway_phase" else factor
    return rows
