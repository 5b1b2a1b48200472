"""Other kinds of curve as the cubic paths that `Splines` and emitters take.

Each function takes the (K, 2) points of one path, or (N, K, 2) for N of them.
"""

from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.errors import BadValueError, brief
from gfx.core.kinds import LARGEST

Doubles: TypeAlias = NDArray[np.float64]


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
