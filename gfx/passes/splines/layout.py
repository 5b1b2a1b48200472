"""What the vertex shader needs to know of some paths: which cubics to draw, in how many segments.

This is all the work that moving points cost in Python: a few array operations for each cubic.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.paths import GAUSS, MAX_SEGMENTS_OF_A_CUBIC, Beziers, Indices

Plane: TypeAlias = NDArray[np.complex64]
"""Points or vectors as complex numbers, which NumPy handles faster than rows of two."""
Region: TypeAlias = tuple[float, float, float, float]

MAX_SEGMENTS = 16_000_000
HAIRPIN_BULGE = 0.4
"""In pixels: how far a segment may stray from its chord at a turn too sharp for an arc to fit."""
ONWARD = 0.3
"""A simple path cannot overlap itself. This is the cosine of the most by which it may point away
from its end."""
SMOOTH = 0.9999
"""The cosine of the sharpest corner in one."""

# The weights of a cubic's three legs in its derivative.
_AT_GAUSS, _AT_EIGHTHS = (
    frozen(3 * np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2]))
    for t in (GAUSS[:, 0], np.linspace(0, 1, 9))
)
_CUBIC = np.dtype(
    [
        ("points", "c8", 4),
        ("before", "c8"),  # The direction in which the path arrives, or 0 where it starts,
        ("after", "c8"),  # and in which it goes on.
        ("start", "f4"),  # The shares of the path's length at the two ends.
        ("end", "f4"),
        ("length", "f4"),  # Of the path.
        ("closed", "f4"),
        ("spread", "f4", 8),  # The share of its segments in its first eighth, first two, and so on.
    ]
)
"""The six texels by which stroke.vert knows a cubic."""
_NO_SEGMENTS = np.zeros((0, 4), np.int32)
_RUNNING_SUM = frozen(np.tri(8))


class Detail(NamedTuple):
    """What decides a layout, besides the paths. It is rounded, so that it seldom changes."""

    region: Region
    """The least x and y, then the greatest, at which a cubic could show."""
    zoom: float
    bulge: float
    """In pixels: how far a segment may stray from its chord. Its arc is far closer to the curve."""
    measured: bool
    """Whether anything depends on lengths along the paths."""
    sway: float
    """An eighth of the acceleration that sway adds to a path of one cubic, in world units."""
    steps: float
    """How many segments a path needs to follow its changes of width."""
    reach: float | None
    """The greatest distance of a stroke's edge from its path, if overlaps are to be found."""


class Layout(NamedTuple):
    cubics: Floats
    """Rows of `_CUBIC`."""
    segments: NDArray[np.int32]
    """(S, 4): the cubic, its path, its first segment and its number of them."""
    overlapping: NDArray[np.int32]
    """The same for only those paths whose strokes may overlap themselves."""
    joined: bool
    """Whether any two cubics meet."""


def boxes(paths: Beziers) -> Floats:
    """(4, C): the least x and y of each cubic's control points, then the greatest."""
    points = np.ascontiguousarray(paths.cubics.transpose(1, 2, 0))
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def lay_out(paths: Beziers, box: Floats, detail: Detail) -> Layout:
    left, top, right, bottom = detail.region
    visible = (box[0] <= right) & (box[1] <= bottom) & (box[2] >= left) & (box[3] >= top)
    # Repeated points have no direction to make a join with. A path of nothing else is a dot.
    solid = (box[0] < box[2]) | (box[1] < box[3])
    solid[paths.firsts] |= ~np.logical_or.reduceat(solid, paths.firsts)
    used = np.flatnonzero(solid & np.logical_or.reduceat(visible, paths.firsts)[paths.owners])
    table = np.zeros(len(used), _CUBIC)
    if not len(used):
        return Layout(table.view(np.float32), _NO_SEGMENTS, _NO_SEGMENTS, False)

    table["points"] = paths.cubics.reshape(-1, 8).view(np.complex64).take(used, axis=0)
    points = np.ascontiguousarray(table["points"].T)
    legs = points[1:] - points[:-1]
    # From here on, only the paths that are left.
    owners = paths.owners[used]
    counts = np.bincount(owners)
    counts = counts[counts > 0]
    firsts = counts.cumsum() - counts
    chords = points[3, firsts + counts - 1] - points[0, firsts]
    joined = len(firsts) < len(used) or not chords.all()
    if joined:
        table["before"], table["after"] = _joints(legs, firsts, counts, chords == 0)
    if detail.measured:
        table["start"], table["end"], table["length"] = _extents(legs, firsts, counts)
        table["closed"] = (chords == 0).repeat(counts)

    velocities = _velocities(legs, _AT_EIGHTHS)
    shares = table["end"] - table["start"]
    needed = _RUNNING_SUM @ _densities(velocities, shares, table["length"], detail)
    table["spread"] = (needed / needed[-1]).T
    steps = np.ceil(np.minimum(needed[-1], MAX_SEGMENTS_OF_A_CUBIC)).astype(np.intp) * visible[used]
    segments, overlapping = _segments(owners, steps), _NO_SEGMENTS
    if detail.reach is not None and detail.sway:
        overlapping = segments
    elif detail.reach is not None:
        simple = _is_simple(velocities, table["before"], chords.repeat(counts), detail.reach)
        overlapping = _segments(
            owners, steps * ~np.logical_and.reduceat(simple, firsts).repeat(counts)
        )
    return Layout(table.view(np.float32), segments, overlapping, joined)


def _segments(owners: Indices, steps: Indices) -> NDArray[np.int32]:
    ends = np.cumsum(steps)
    if ends[-1] > MAX_SEGMENTS:
        raise BadValueError(
            f"Splines: the points in view take {ends[-1]:,} segments; the limit is {MAX_SEGMENTS:,}"
        )
    rows = np.array([np.arange(len(steps)), owners, ends - steps, steps], np.int32)
    return rows.T.repeat(steps, axis=0)


def _is_simple(
    velocities: Plane, arriving: Plane, chords: Plane, reach: float
) -> NDArray[np.bool_]:
    """Whether each cubic starts smoothly, runs onward and bends wider than its stroke."""
    speeds, change = np.abs(velocities), np.abs(velocities[1:] - velocities[:-1])
    onward = (velocities * chords.conj()).real > speeds * (ONWARD * np.abs(chords))
    # The radius of a bend is at least the speed squared over the acceleration.
    wide = np.minimum(speeds[1:], speeds[:-1]) ** 2 > change * (8 * reach)
    smooth = (velocities[0] * arriving.conj()).real >= speeds[0] * np.abs(arriving) * SMOOTH
    return onward.all(axis=0) & wide.all(axis=0) & smooth  # type: ignore[no-any-return]


def _joints(
    legs: Plane, firsts: Indices, counts: Indices, loops: NDArray[np.bool_]
) -> tuple[Plane, Plane]:
    """The direction of the cubic before each as it ends, and the one after as it starts."""

    def first_of(a: Plane, b: Plane, c: Plane) -> Plane:
        return np.where(a != 0, a, np.where(b != 0, b, c))

    leaving, arriving = first_of(*legs), first_of(*legs[::-1])
    lasts = firsts + counts - 1
    before, after = np.roll(arriving, 1), np.roll(leaving, -1)
    before[firsts], after[lasts] = arriving[lasts] * loops, leaving[firsts] * loops
    return before, after


def _extents(legs: Plane, firsts: Indices, counts: Indices) -> tuple[NDArray[np.float64], ...]:
    """The shares of its path at which each cubic starts and ends, and the path's length."""
    lengths = (GAUSS[:, 1] @ np.abs(_velocities(legs, _AT_GAUSS))).astype(np.float64)
    totals = np.add.reduceat(lengths, firsts).repeat(counts)
    # Shares, not lengths, are summed across paths, so that a huge one costs the rest no digits.
    ends = np.cumsum(np.divide(lengths, totals, out=np.ones_like(lengths), where=totals > 0))
    ends -= np.arange(len(firsts)).repeat(counts)
    starts = np.roll(ends, 1)
    starts[firsts], ends[firsts + counts - 1] = 0, 1
    return starts, ends, totals


def _densities(velocities: Plane, shares: Floats, lengths: Floats, detail: Detail) -> Floats:
    """(8, C): how many segments each eighth of each cubic needs."""
    speeds, change = np.abs(velocities), np.abs(velocities[1:] - velocities[:-1])
    # A parabola strays from its chord by an eighth of its acceleration, as in Wang's formula.
    for_a_pixel = np.sqrt((change + detail.sway * shares**2) * (detail.zoom / 64))
    # An arc fits while the velocity changes by less than itself.
    uneven = change / (np.minimum(speeds[1:], speeds[:-1]) + 1e-20)
    # A small hairpin turns sharply all along, so it gets more segments than its bulge needs.
    finest = np.maximum(for_a_pixel * HAIRPIN_BULGE**-0.5, np.minimum(6 * for_a_pixel, 1.5))
    needed = np.maximum(for_a_pixel * detail.bulge**-0.5, np.minimum(uneven, finest))
    if detail.steps:  # Evenly by length, and none under two pixels.
        rate = detail.steps / np.maximum(lengths, 2 * detail.steps / detail.zoom)
        needed = np.maximum(needed, (speeds[1:] + speeds[:-1]) * (rate / 16))
    return np.maximum(needed, 0.01)  # type: ignore[no-any-return]


def _velocities(legs: Plane, weights: Floats) -> Plane:
    return (weights @ legs.view(np.float32)).view(np.complex64)
