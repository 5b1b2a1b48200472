"""Cuts shapes into straight edges, and lists for each cell of a grid those that its pixels need.

A pixel's winding number is a sum over the edges to its right. A closed path adds nothing outside
its own box, so an edge is listed from its path's left side to its own right end.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.outlines import Outlines, bounds_by
from gfx.core.paths import Doubles, Indices, expand, segments_needed

MAX_ENTRIES = 16_000_000  # Floats count exactly this far.
CELLS_ACROSS = 2.2, 2.5  # How many columns and rows a typical edge is listed in.
CELLS_PER_EDGE = 4
ENTRIES_PER_EDGE = 12


class Grids(NamedTuple):
    boxes: Floats
    """(N, 4): the least x and y that each shape's grid covers, then the greatest."""
    layouts: Floats
    """(N, 4): its columns, its rows, its first cell, and one more cell that lists all its edges."""
    cells: Floats
    """(M, 4): a cell's first edge, and one past its last."""
    edges: Floats
    """(E, 4): the start and the end."""


def build_grids(outlines: Outlines, tolerance: float, margin: float, windows: bytes) -> Grids:
    """Edges stay within `tolerance` of the curves, and cells list those within `margin` of them.

    `windows`, unless empty, holds a box for each shape, outside which nothing will be shown.
    """
    count = len(outlines)
    window = np.frombuffer(windows).reshape(-1, 4) if windows else None
    starts, ends, paths = _polygons(outlines, tolerance, window)
    owners, lows, highs = outlines.owners[paths], np.minimum(starts, ends), np.maximum(starts, ends)
    lows, highs = lows - np.float64(margin), highs + np.float64(margin)
    path_boxes = bounds_by(paths, lows, highs, len(outlines.paths))
    boxes = bounds_by(outlines.owners, path_boxes[:, :2], path_boxes[:, 2:], count)
    lows[:, 0] = path_boxes[paths, 0]
    used = starts[:, 1] != ends[:, 1]
    if window is not None:
        boxes = boxes.clip(np.tile(window[:, :2], 2), np.tile(window[:, 2:], 2))
        lows, highs = np.maximum(lows, boxes[owners, :2]), np.minimum(highs, boxes[owners, 2:])
        used &= (lows < highs).all(axis=1)
    edges, owners = np.hstack([starts, ends]).compress(used, axis=0), owners[used]

    # From here on, places are shares of a shape's box.
    boxes = frozen(boxes)
    corners, sizes = boxes[owners, :2], (boxes[:, 2:] - boxes[:, :2]).clip(min=1e-30)[owners]
    lows, highs = ((side.compress(used, axis=0) - corners) / sizes for side in (lows, highs))
    totals = np.bincount(owners, minlength=count)
    grid, first, spans = _fit_grids(owners, totals, lows, highs)
    listed = spans[:, 0] * spans[:, 1]
    _check_count(int(listed.sum()) + len(edges))

    cell_counts = grid[:, 0] * grid[:, 1]
    first_cells = cell_counts.cumsum() - cell_counts
    columns = grid[owners, 0]
    edge, place = expand(listed)
    row, column = np.divmod(place, spans[:, 0][edge])
    cells = (first_cells[owners] + first[:, 1] * columns + first[:, 0])[edge]
    cells += row * columns[edge] + column
    counts = np.concatenate([np.bincount(cells, minlength=cell_counts.sum()), totals])
    lasts = counts.cumsum()
    return Grids(
        boxes,
        frozen(np.column_stack([grid, first_cells, cell_counts.sum() + np.arange(count)])),
        frozen(np.column_stack([lasts - counts, lasts] * 2)),
        np.concatenate([edges.take(edge[cells.argsort(kind="stable")], axis=0), edges]),
    )


def _polygons(
    outlines: Outlines, tolerance: float, window: Doubles | None
) -> tuple[Floats, Floats, Indices]:
    """The start, the end and the path of each edge of the closed paths."""
    paths = outlines.paths.closed
    cubics, steps = paths.cubics, segments_needed(paths.cubics, tolerance)
    if window is not None:  # Where a cubic cannot show, its chord gives the same winding numbers.
        near = window[outlines.owners[paths.owners]]
        hidden = (cubics.min(axis=1) > near[:, 2:]) | (cubics.max(axis=1) < near[:, :2])
        steps[hidden.any(axis=1)] = 1
    _check_count(int(steps.sum()))
    a, b, c, d = cubics.reshape(-1, 8).view(np.complex64).T.astype(np.complex128)
    cubic, step = expand(steps)
    t = step / steps[cubic]
    second, third = (3 * (a - 2 * b + c))[cubic], (d - a + 3 * (b - c))[cubic]
    points = ((third * t + second) * t + (3 * (b - a))[cubic]) * t + a[cubic]
    # Chords cut corners. Moving the inner points outward gives the polygon the curve's own area.
    points -= (second + 3 * third * t) * ((step > 0) / (6 * steps * (steps - 1)).clip(min=1)[cubic])
    starts = points.astype(np.complex64).view(np.float32).reshape(-1, 2)
    ends, counts = np.roll(starts, -1, axis=0), np.add.reduceat(steps, paths.firsts)
    ends[counts.cumsum() - 1] = starts[counts.cumsum() - counts]
    return starts, ends, paths.owners[cubic]


def _fit_grids(
    owners: Indices, totals: Indices, lows: Doubles, highs: Doubles
) -> tuple[NDArray[Any], ...]:
    """Each shape's columns and rows; the first cell that lists each edge; how many each way do."""
    sums = np.column_stack([np.bincount(owners, side, len(totals)) for side in (highs - lows).T])
    wanted = (totals[:, None] / sums.clip(min=1e-12) * CELLS_ACROSS).clip(min=1)
    excess = wanted.prod(axis=1) / (CELLS_PER_EDGE * totals).clip(min=1)
    wanted /= np.sqrt(excess.clip(min=1))[:, None]
    grid = wanted.clip(1, CELLS_PER_EDGE * totals[:, None] + 1).astype(np.intp)
    while True:
        own = grid[owners]
        first, last = (np.minimum((side * own).astype(np.intp), own - 1) for side in (lows, highs))
        spans = last - first + 1
        # A few large paths among many small ones would be listed in nearly every cell.
        entries = np.bincount(owners, spans[:, 0] * spans[:, 1], len(totals))
        crowded = (entries > ENTRIES_PER_EDGE * totals) & (grid[:, 0] > 1)
        if not crowded.any():
            return grid, first, spans
        grid[crowded, 0] //= 2


def _check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise BadValueError(
            f"Shapes: at this zoom the shapes take {entries:,} edges; the limit is {MAX_ENTRIES:,}"
        )
