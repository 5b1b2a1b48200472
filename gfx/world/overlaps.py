"""Which of many boxes lie near which others, without trying every pair."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.errors import GfxError
from gfx.core.paths import Indices, expand

Boxes: TypeAlias = NDArray[np.floating[Any]]
"""(4, N): the least x and y, then the greatest."""

MAX_PAIRS = 2**24
_MAX_CELLS_ACROSS = 1024


def pair_up(counts: Indices) -> tuple[Indices, Indices]:
    """For counts (2, 3): whose turn it is, (0, 0, 1, 1, 1), and which turn, (0, 1, 0, 1, 2)."""
    if (total := counts.sum()) > MAX_PAIRS:
        raise GfxError(
            f"There are {total:,} lights, edges or pairs of overlapping outlines, and the limit is "
            f"{MAX_PAIRS:,}. Use fewer, or simpler outlines."
        )
    return expand(counts)


def cells_of(spans: Indices) -> tuple[Indices, Indices, Indices]:
    """Each cell of some (4, N) boxes of cells, ends included: its box, its column and its row."""
    left, top, right, bottom = spans
    box, turn = pair_up((right - left + 1) * (bottom - top + 1))
    row, column = np.divmod(turn, (right - left + 1)[box])
    return box, left[box] + column, top[box] + row


def touching(boxes: Boxes, low: Any, high: Any) -> Indices:
    """The boxes that touch the one from `low` to `high`."""
    left, top, right, bottom = boxes
    return np.flatnonzero(
        (left <= high[0]) & (top <= high[1]) & (right >= low[0]) & (bottom >= low[1])
    )


def overlaps(areas: Boxes, things: Boxes) -> tuple[Indices, Indices]:
    """Once each, every area and thing that overlap, and some that nearly do, by a uniform grid."""
    low, high = areas[:2].min(axis=1, initial=np.inf), areas[2:].max(axis=1, initial=-np.inf)
    near = touching(things, low, high)
    if not len(near):
        return near, near
    low, high = np.tile(low, 2)[:, None], np.tile(high, 2)[:, None]
    things = things.take(near, axis=1).clip(low, high)
    cell = max(
        float((areas[2:] - areas[:2]).mean()) / 4,
        float(np.sqrt(np.square(things[2:] - things[:2], dtype=float).mean())),
        float((high - low).max()) / (_MAX_CELLS_ACROSS - 1),
        1e-6,
    )
    area_spans, thing_spans = (((b - low) / cell).astype(np.intp) for b in (areas, things))
    thing, column, row = cells_of(thing_spans)
    keys = row * _MAX_CELLS_ACROSS + column
    order = keys.argsort()
    # An area's cells in one row are one run of the sorted keys.
    left, top, right, bottom = area_spans
    area, turn = pair_up(bottom - top + 1)
    line = (top[area] + turn) * _MAX_CELLS_ACROSS
    first, end = keys[order].searchsorted([line + left[area], line + right[area] + 1])
    run, turn = pair_up(end - first)
    area, entry = area[run], order[first[run] + turn]
    # Of the cells that two boxes share, only the top-left one reports them.
    leftmost, topmost = column == thing_spans[0][thing], row == thing_spans[1][thing]
    once = (leftmost[entry] | (column[entry] == left[area])) & (
        topmost[entry] | (row[entry] == top[area])
    )
    return area[once], near[thing[entry[once]]]
