"""From a mask of cells to its outlines."""

import numpy as np
from numpy.typing import NDArray

Loop = NDArray[np.float64]
Loops = tuple[Loop, NDArray[np.intp]]
"""The points of some loops, end to end, and how many each has."""

LARGEST_STEP = 8  # Texels. Larger squares are taken for tiles, whose corners are meant.


def trace(solid: NDArray[np.bool_]) -> Loops:
    """The corners of every border between solid and empty cells, with the solid on the right."""
    padded = np.pad(solid, 1)
    above, below = padded[:-1, 1:-1], padded[1:, 1:-1]
    left, right = padded[1:-1, :-1].T, padded[1:-1, 1:].T
    # Straight runs of border as (from, to) corners. They head east, south, west and north.
    runs = [
        _runs(below & ~above),
        _runs(left & ~right)[:, :, ::-1],
        _runs(above & ~below)[:, ::-1],
        _runs(right & ~left)[:, ::-1, ::-1],
    ]
    heading = np.repeat(np.arange(4), [len(run) for run in runs])
    corners = np.concatenate(runs)
    leaves, arrives = (corners @ (4, 4 * padded.shape[1])).T
    # Where two cells touch at a corner there are two ways on. Turning right keeps them apart.
    keys = leaves + heading
    by_key = keys.argsort()
    right_turn, left_turn = (arrives + (heading + turn) % 4 for turn in (1, 3))
    wanted = np.where(np.isin(right_turn, keys), right_turn, left_turn)
    following = by_key[keys[by_key].searchsorted(wanted)].tolist()
    order, ends = [], [0]
    for first in range(len(following)):
        if following[first] is not None:
            run = first
            while (after := following[run]) is not None:
                order.append(run)
                following[run], run = None, after
            ends.append(len(order))
    return corners[order, 0].astype(np.float64), np.diff(ends)


def step_of(points: Loop, lengths: NDArray[np.intp]) -> int:
    """The size of a pixel, if these are the outlines of enlarged pixel art. Otherwise 1."""
    sides = np.delete(abs(np.diff(points, axis=0)).sum(axis=1), lengths.cumsum()[:-1] - 1)
    step = int(np.gcd.reduce(sides.astype(np.intp)))
    return step if step <= LARGEST_STEP and (sides == step).sum() >= max(8, len(sides) / 4) else 1


def simplify(loop: Loop, tolerance: float, step: int = 1) -> Loop:
    """Fewer points that stay within `tolerance` of a loop, by Ramer, Douglas and Peucker.

    Notches that are no more than `tolerance` steps deep are then filled. Each would shade the next.
    """
    first = int(np.hypot(*(loop - loop.mean(axis=0)).T).argmax())
    ring = np.roll(loop, -first, axis=0) @ (1, 1j)
    ring = np.concatenate([ring, ring])

    def errors(start: int, end: int) -> NDArray[np.float64]:
        offsets, chord = ring[start:end] - ring[start], ring[end] - ring[start]
        return np.asarray(abs(offsets - chord * (offsets / (chord or 1)).real.clip(0, 1)))

    corners, spans = [len(loop)], [(0, len(loop))]
    while spans:
        start, end = spans.pop()
        if (strays := errors(start, end)).max() > tolerance:
            corners.append(worst := start + int(strays.argmax()))
            spans += [(start, worst), (worst, end)]
    kept = [0]
    for end in sorted(corners):
        while len(kept) > 1:
            start, middle = kept[-2:]
            turn = ((ring[middle] - ring[start]).conjugate() * (ring[end] - ring[middle])).imag
            if turn > 0 or errors(start, end).max() > tolerance * step:
                break
            kept.pop()
        kept.append(end)
    return loop[(np.array(kept[:-1]) + first) % len(loop)] if len(kept) > 3 else loop


def _runs(border: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The runs of True along each row, as (N, 2, 2): the (column, row) where each starts, ends."""
    rows, columns = np.nonzero(np.diff(border, prepend=False, append=False))
    return np.column_stack([columns, rows]).reshape(-1, 2, 2)
