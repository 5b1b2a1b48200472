"""Other kinds of curve as the cubic paths that `Splines` and emitters take, and points on paths.

Each maker of paths takes the (K, 2) points of one path, or (N, K, 2) for N of them.
"""

from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.errors import BadValueError, brief
from gfx.core.kinds import LARGEST
from gfx.core.paths import (
    GAUSS,
    Beziers,
    Doubles,
    PathsLike,
    evaluate,
    lengths_to,
    paths_argument,
    velocity_weights,
)

Knots: TypeAlias = NDArray[np.complex128]
"""Points or vectors as complex numbers, (K,) or (K, N): NumPy is fast along a row of N paths."""

RULER_STEPS = 64  # `point_along` tabulates a cubic's length at so many steps.

_MARKS = np.linspace(0, 1, RULER_STEPS + 1)
_RULER = velocity_weights(np.outer(_MARKS, GAUSS[:, 0])).reshape(-1, 3)


def polyline(points: ArrayLike, closed: bool = False) -> Doubles:
    """Straight lines from point to point."""
    knots = _knots("polyline", points, closed)
    third = (knots[1:] - knots[:-1]) * (1 / 3)
    return _path(knots, third, third)


def quadratics(points: ArrayLike) -> Doubles:
    """Quadratic beziers, from 2k+1 points: a start, then a handle and an end for each."""
    given = _knots("quadratics", points, closed=False)
    if len(given) % 2 == 0:
        raise BadValueError(f"quadratics: a path must have 2k+1 points, not {len(given)}")
    legs = (given[1:] - given[:-1]) * (2 / 3)
    return _path(given[::2], legs[::2], legs[1::2])


def smooth_path(points: ArrayLike, closed: bool = False) -> Doubles:
    """A smooth curve through the points: a centripetal Catmull-Rom spline, which neither loops
    nor makes a cusp between two of them.
    """
    knots = _knots("smooth_path", points, closed)
    chords = knots[1:] - knots[:-1]
    # A closed curve wraps round. An open one carries straight on past its ends.
    chords = chords.take(np.arange(-1, len(knots)), axis=0, mode="wrap" if closed else "clip")
    times = np.sqrt(np.abs(chords)) + 1e-12
    ratios = times[1:] / times[:-1]
    tangents = chords[:-1] * ratios + chords[1:] * (1 / ratios)
    tangents *= (1 / 3) / (times[:-1] + times[1:])
    return _path(knots, tangents[:-1] * times[1:-1], tangents[1:] * times[1:-1])


def point_along(points: PathsLike, share: ArrayLike) -> Doubles:
    """The point at a share of the paths' whole length: the tip of `Splines(end=share)`, with
    `in_order=True` if there are several. An array of shares gives an array of points.
    """
    paths, shares = paths_argument("point_along", "points", points), np.asarray(share)
    if not len(paths):
        raise BadValueError("point_along: points must hold at least one path")
    if shares.dtype.kind not in "biuf" or np.isnan(shares).any():
        raise BadValueError(f"point_along: share={brief(share)} must be a number from 0 to 1")
    paths = _interned(paths.points.tobytes(), paths.shape)
    ends = paths.lengths.cumsum()
    wanted = np.minimum(np.maximum(shares.ravel(), 0), 1) * ends[-1]
    index = ends.searchsorted(wanted)
    cubics, wanted = paths.cubics[index], wanted - ends[index] + paths.lengths[index]
    # The shader measures by the same rule, so the pen and the stroke's end agree.
    speeds = np.abs((_RULER @ (cubics[:, 1:] - cubics[:, :-1])).view(np.complex128))
    marks = speeds.reshape(-1, len(_MARKS), len(GAUSS)) @ GAUSS[:, 1] * _MARKS
    rows, step = np.arange(len(index)), (marks[:, 1:-1] < wanted[:, None]).sum(axis=1)
    before = marks[rows, step]
    span = np.maximum(marks[rows, step + 1] - before, 1e-30)
    # A straight line between two marks gives a guess, and what that misses by corrects it.
    part = (wanted - before) / span
    part += (wanted - lengths_to(cubics, (step + part) / RULER_STEPS)) / span
    t = (step + np.minimum(np.maximum(part, 0), 1)) / RULER_STEPS
    return evaluate(cubics, t[:, None]).reshape(*shares.shape, 2)


@lru_cache(maxsize=4)
def _interned(points: bytes, shape: bytes) -> Beziers:
    """One object for equal paths, which keeps their lengths: a pen is asked for many times."""
    return Beziers(np.frombuffer(points, np.float32).reshape(-1, 2), np.frombuffer(shape, np.intp))


def _knots(caller: str, points: ArrayLike, closed: bool) -> Knots:
    with suppress(TypeError, ValueError):
        given = np.ascontiguousarray(points, dtype=np.float64)
        shaped = given.ndim in (2, 3) and given.shape[-1] == 2 and given.shape[-2] >= 2
        if shaped and np.abs(given).max(initial=0) <= LARGEST:
            knots = given.view(np.complex128)[..., 0].T.copy()
            if closed and not np.array_equal(knots[0], knots[-1]):
                return np.concatenate([knots, knots[:1]])
            return knots
    raise BadValueError(
        f"{caller}: points={brief(points)} must be two or more finite points, "
        "of shape (K, 2) or (N, K, 2)"
    )


def _path(knots: Knots, leaving: Knots, arriving: Knots) -> Doubles:
    """The cubics between knots, given the legs by which each leaves one and arrives at the next."""
    path = np.empty((*knots.shape[1:], 3 * len(knots) - 2, 2))
    rows = path.view(np.complex128)[..., 0].T
    rows[::3], rows[1::3], rows[2::3] = knots, knots[:-1] + leaving, knots[1:] - arriving
    return path
