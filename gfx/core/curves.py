"""Other kinds of curve as the cubic paths that `Splines` and emitters take, and points on paths.

Each maker of paths takes the (K, 2) points of one path, or (N, K, 2) for N of them.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from gfx.core.errors import BadValueError, brief
from gfx.core.kinds import LARGEST
from gfx.core.paths import Doubles, PathsLike, evaluate, lengths_to, paths_argument

RULER_STEPS = 64  # `point_along` tabulates a cubic's length at so many steps.


def polyline(points: ArrayLike, closed: bool = False) -> Doubles:
    """Straight lines from point to point."""
    knots = _knots("polyline", points, closed)
    third = np.diff(knots, axis=-2) / 3
    return _path(knots, third, third)


def quadratics(points: ArrayLike) -> Doubles:
    """Quadratic beziers, from 2k+1 points: a start, then a handle and an end for each."""
    given = _knots("quadratics", points, closed=False)
    if given.shape[-2] % 2 == 0:
        raise BadValueError(f"quadratics: a path must have 2k+1 points, not {given.shape[-2]}")
    legs = np.diff(given, axis=-2) * (2 / 3)
    return _path(given[..., ::2, :], legs[..., ::2, :], legs[..., 1::2, :])


def smooth_path(points: ArrayLike, closed: bool = False) -> Doubles:
    """A smooth curve through the points: a centripetal Catmull-Rom spline, which neither loops
    nor makes a cusp between two of them.
    """
    knots = _knots("smooth_path", points, closed)
    chords = np.diff(knots, axis=-2)
    spans = np.sqrt(np.linalg.norm(chords, axis=-1, keepdims=True)).clip(min=1e-12)
    # A closed curve wraps round. An open one carries straight on past its ends.
    padded = np.arange(-1, chords.shape[-2] + 1)
    velocities, times = (
        array.take(padded, axis=-2, mode="wrap" if closed else "clip")
        for array in (chords / spans, spans)
    )
    before, after = times[..., :-1, :], times[..., 1:, :]
    tangents = (velocities[..., :-1, :] * after + velocities[..., 1:, :] * before) / (
        before + after
    )
    return _path(knots, tangents[..., :-1, :] * spans / 3, tangents[..., 1:, :] * spans / 3)


def point_along(points: PathsLike, share: ArrayLike) -> Doubles:
    """The point at a share of the paths' whole length: the tip of `Splines(end=share)`, with
    `in_order=True` if there are several. An array of shares gives an array of points.
    """
    paths, shares = paths_argument("point_along", "points", points), np.asarray(share)
    if not len(paths):
        raise BadValueError("point_along: points must hold at least one path")
    if shares.dtype.kind not in "biuf" or np.isnan(shares).any():
        raise BadValueError(f"point_along: share={brief(share)} must be a number from 0 to 1")
    ends = paths.lengths.cumsum()
    wanted = shares.ravel().clip(0, 1) * ends[-1]
    index = np.searchsorted(ends, wanted)
    cubics, wanted = paths.cubics[index], wanted - ends[index] + paths.lengths[index]
    # The shader measures by the same rule, so the pen and the stroke's end agree.
    steps = np.linspace(0, 1, RULER_STEPS + 1)
    t, span = np.zeros(len(index)), 1.0
    for _ in range(3):  # Each round narrows t to one step of the round before.
        tried = (t[:, None] + span * steps[1:-1]).ravel()
        lengths = lengths_to(cubics.repeat(RULER_STEPS - 1, axis=0), tried)
        span /= RULER_STEPS
        t += span * (lengths.reshape(len(t), RULER_STEPS - 1) < wanted[:, None]).sum(axis=1)
    t += span * (wanted / np.maximum(paths.lengths[index], 1e-30)).clip(0, 1)
    return evaluate(cubics, t[:, None]).reshape(*shares.shape, 2)


def _knots(caller: str, points: ArrayLike, closed: bool) -> Doubles:
    with suppress(TypeError, ValueError):
        knots = np.asarray(points, dtype=np.float64)
        shaped = knots.ndim in (2, 3) and knots.shape[-1] == 2 and knots.shape[-2] >= 2
        if shaped and (np.abs(knots) <= LARGEST).all():
            if closed and not np.array_equal(knots[..., 0, :], knots[..., -1, :]):
                return np.concatenate([knots, knots[..., :1, :]], axis=-2)
            return knots
    raise BadValueError(
        f"{caller}: points={brief(points)} must be two or more finite points, "
        "of shape (K, 2) or (N, K, 2)"
    )


def _path(knots: Doubles, leaving: Doubles, arriving: Doubles) -> Doubles:
    """The cubics between knots, given the legs by which each leaves one and arrives at the next."""
    path = np.empty((*knots.shape[:-2], 3 * knots.shape[-2] - 2, 2))
    path[..., ::3, :] = knots
    path[..., 1::3, :] = knots[..., :-1, :] + leaving
    path[..., 2::3, :] = knots[..., 1:, :] - arriving
    return path
