"""Paths of cubic beziers, and the kind of parameter that holds them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Floats, check_floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.param import Animated, Param

Indices: TypeAlias = NDArray[np.intp]
PathsLike: TypeAlias = ArrayLike | Iterable[ArrayLike]

_FORM = "an (N, 3k+1, 2) array of N paths of k cubics each, or a list of (3k+1, 2) paths"


@dataclass(frozen=True, eq=False)
class Beziers:
    """N paths laid end to end. Like an array that a pass sees, it is known by its identity."""

    points: Floats
    """(M, 2): the 3k+1 points of each path in turn."""
    counts: Indices
    """(N,): how many cubics each path has."""

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def shape(self) -> tuple[int, ...]:
        """Paths of one shape can be mixed."""
        return tuple(self.counts.tolist())

    @cached_property
    def owners(self) -> Indices:
        """(C,): the path that each cubic is part of."""
        return np.repeat(np.arange(len(self)), self.counts)

    @cached_property
    def firsts(self) -> Indices:
        """(N,): the first cubic of each path."""
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def cubics(self) -> Floats:
        """(C, 4, 2): the control points of every cubic."""
        starts = 3 * np.arange(len(self.owners)) + self.owners
        return frozen(self.points.take(starts[:, None] + np.arange(4), axis=0))


class Paths(Param[Animated[PathsLike], Beziers]):
    """N paths of 3k+1 points each: a start, then two handles and an end for each of k cubics."""

    def check(self, value: Any) -> Beziers:
        if isinstance(value, np.ndarray) and value.dtype == object:
            value = value.tolist()
        if isinstance(value, list | tuple):
            try:
                value = np.asarray(value)
            except ValueError:  # Paths of different lengths make no array.
                return self._check_ragged(value)
        array = check_floats(self, value, _FORM)
        if array.shape == (0,):
            array = array.reshape(0, 4, 2)
        if array.ndim not in (2, 3) or not _are_paths(array.shape[-2], array.shape[-1:]):
            raise BadValueError(f"must be {_FORM}, not of shape {array.shape}")
        length = array.shape[-2]
        return Beziers(array.reshape(-1, 2), np.full(array.size // (2 * length), length // 3))

    def mix(self, a: Beziers, b: Beziers, share: float) -> Beziers:
        return Beziers(frozen(a.points + (b.points - a.points) * share), a.counts)

    def remember(self, value: Any, checked: Any) -> Any:
        return super().remember(_joined(value), checked)

    def unchanged(self, value: Any, seen: Any) -> bool:
        return super().unchanged(_joined(value), seen)

    def _check_ragged(self, paths: Any) -> Beziers:
        with suppress(TypeError, ValueError):
            lengths = np.array(list(map(len, paths)))
            points = check_floats(self, np.concatenate(paths), _FORM)
            if _are_paths(lengths, points.shape[1:]):
                return Beziers(points, lengths // 3)
        for index, path in enumerate(paths):  # Only to name the culprit.
            try:
                array = check_floats(self, path, _FORM)
            except BadValueError as error:
                raise BadValueError(f"{error}, in path {index}") from None
            if not (array.ndim and _are_paths(len(array), array.shape[1:])):
                raise BadValueError(f"must be {_FORM}, but path {index} is of shape {array.shape}")
        raise BadValueError(f"must be {_FORM}")


OptionalPaths: TypeAlias = Annotated[Param[Animated[PathsLike] | None, Beziers | None], Paths]


def _joined(value: Any) -> Any:
    """A list of arrays as their lengths and one array, which is far quicker to compare."""
    if type(value) is list and set(map(type, value)) == {np.ndarray}:
        with suppress(TypeError, ValueError):
            return list(map(len, value)), np.concatenate(value)
    return value


def _are_paths(lengths: int | Indices, point: tuple[int, ...]) -> bool:
    """Whether so many points, each of that shape, make whole cubics."""
    return point == (2,) and bool(np.asarray((lengths >= 4) & (lengths % 3 == 1)).all())


def bernstein(t: ArrayLike) -> NDArray[np.float64]:
    """(..., 4): the weights of a cubic's control points at each `t`."""
    t = np.asarray(t, dtype=np.float64)
    s = 1 - t
    return np.stack([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t], axis=-1)


def evaluate(cubics: NDArray[Any], t: ArrayLike) -> NDArray[np.float64]:
    """(C, T, 2): the points of (C, 4, 2) cubics at T values of `t`, or at (C, T) of their own."""
    return np.asarray(bernstein(t) @ cubics)
