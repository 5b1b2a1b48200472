"""Paths of cubic beziers, and the kind of parameter that holds them."""

import math
import operator
import struct
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import Annotated, Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.animation import Keyframes
from gfx.core.arrays import Floats, check_floats, frozen
from gfx.core.changes import remember, unchanged
from gfx.core.errors import BadValueError, brief
from gfx.core.kinds import LARGEST
from gfx.core.param import REQUIRED, Animated, Checked, Follower, Given, Moment, Param, param

Indices: TypeAlias = NDArray[np.intp]
Doubles: TypeAlias = NDArray[np.float64]
PathsLike: TypeAlias = ArrayLike | Iterable[ArrayLike]

MAX_SEGMENTS_OF_A_CUBIC = 4096
_places, _weights = np.polynomial.legendre.leggauss(8)
GAUSS = frozen(np.column_stack([_places + 1, _weights]) / 2)
"""The places, from 0 to 1, and the weights of the rule by which lengths are measured."""

_SEQUENCES = frozenset({list, tuple})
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

    @cached_property
    def shape(self) -> bytes:
        """The counts, in a form that is quick to compare. Paths of one shape can be mixed."""
        return np.asarray(self.counts, np.intp).tobytes()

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

    @cached_property
    def lengths(self) -> Doubles:
        """(C,): the length of each cubic."""
        return lengths_to(self.cubics, 1.0)

    @cached_property
    def shares(self) -> Doubles:
        """(N + 1,): the shares of all the paths' length at which each starts, and then 1."""
        ends = np.cumsum([0, *self.lengths])[[*self.firsts, -1]]
        return ends / ends[-1] if ends[-1] else np.linspace(0, 1, len(ends))

    @cached_property
    def closed(self) -> "Beziers":
        """Each path with a straight line from its end to its start."""
        ends = np.cumsum(3 * self.counts + 1)
        first, last = self.points[ends - 3 * self.counts - 1], self.points[ends - 1]
        step = (first - last) / 3
        lines = np.stack([last + step, first - step, first], axis=1).reshape(-1, 2)
        points = np.insert(self.points, ends.repeat(3), lines, axis=0)
        return Beziers(frozen(points), self.counts + 1)

    def toward(self, other: "Beziers", share: float) -> "Beziers":
        """These paths a share of the way to others of the same shape."""
        return Beziers(frozen(self.points + (other.points - self.points) * share), self.counts)


class Packed:
    """A list of paths as their lengths and one run of numbers: quick to compare and to check."""

    def __init__(self, given: Any, paths: Any, groups: list[int] | None = None) -> None:
        """`groups` are the sizes of the lists that `paths` were gathered from."""
        self.given, self.paths, self.groups = given, list(paths), groups

    @cached_property
    def contents(self) -> tuple[Indices, NDArray[Any]] | None:
        """The paths' lengths and their (M, 2) points; None unless they all are pairs of numbers."""
        with suppress(TypeError, ValueError, struct.error):
            lengths = np.fromiter(map(len, self.paths), np.intp, len(self.paths))
            kinds = set(map(type, self.paths))
            if np.ndarray in kinds:
                points = np.concatenate(self.paths)
                fits = points.shape[1:] == (2,) and points.dtype.kind in "biuf"
                return (lengths, points) if fits else None
            if kinds <= _SEQUENCES and set(map(len, pairs := joined(self.paths))) == {2}:
                # This is three times as fast as NumPy's own reading of a list.
                numbers = struct.Struct(f"{2 * len(pairs)}d").pack(*joined(pairs))
                return lengths, np.frombuffer(numbers).reshape(-1, 2)
        return None

    def beziers(self) -> Beziers | None:
        """None unless these are whole paths of finite numbers."""
        if self.contents:
            lengths, points = self.contents
            low, high = float(points.min(initial=0)), float(points.max(initial=0))
            if _are_paths(lengths, (2,)) and -LARGEST <= low <= high <= LARGEST:
                return Beziers(frozen(points), lengths // 3)
        return None

    def matches(self, older: "Packed") -> bool:
        if self.groups != older.groups or not older.contents:
            return False
        lengths, points = older.contents
        with suppress(TypeError, ValueError, IndexError):  # Unless they are the very same arrays.
            same = type(self.paths[0]) is np.ndarray and self.paths == older.paths
            if same and bytearray().join(self.paths) == points.data:
                return True
        now = self.contents
        return now is not None and all(map(np.array_equal, now, (lengths, points)))

    def __repr__(self) -> str:
        return brief(self.given)


def joined(lists: Iterable[Any]) -> list[Any]:
    """The items of some sequences as one list. It is twice as fast as `chain`."""
    return reduce(operator.iconcat, lists, [])


class PackedParam(Param[Given, Checked]):
    """A kind whose lists are packed once a frame, and then compared and checked in that form."""

    def pack(self, value: Any) -> Any:
        """Lists as `Packed`, where they can be; anything else as it is."""
        raise NotImplementedError

    def remember(self, value: Any, checked: Any) -> Any:
        if isinstance(value, Packed):
            return value if value.contents else remember(value.given)
        return remember(value)

    def unchanged(self, value: Any, seen: Any) -> bool:
        if isinstance(seen, Packed):
            return isinstance(value, Packed) and value.matches(seen)
        return unchanged(value.given if isinstance(value, Packed) else value, seen)

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        if callable(given) and not isinstance(given, Keyframes):
            self.check_function(given)
            key = self, id(given)
            return None, _shared.get(key) or _shared.setdefault(key, self._follow_function(given))
        if not isinstance(given, list):
            return super().bind(given)
        follow = self._follow(lambda time: self.pack(given))
        follow(Moment(0.0))  # A mistake is refused where it is made.
        return None, follow

    def _follow_function(self, function: Any) -> Follower:
        """A function is called once in a frame, and all passes that have it get the same paths."""
        return lru_cache(maxsize=1)(self._follow(lambda time: self.pack(function(time))))


_shared: WeakValueDictionary[object, Follower] = WeakValueDictionary()


class Paths(PackedParam[Animated[PathsLike], Beziers]):
    """N paths of 3k+1 points each: a start, then two handles and an end for each of k cubics."""

    def check(self, value: Any) -> Beziers:
        return check_paths(self, value)

    def pack(self, value: Any) -> Any:
        return Packed(value, value) if isinstance(value, list | tuple) and value else value

    def mix(self, a: Beziers, b: Beziers, share: float) -> Beziers:
        return a.toward(b, share)


OptionalPaths: TypeAlias = Annotated[Param[Animated[PathsLike] | None, Beziers | None], Paths]


def check_paths(declared: Param[Any, Any], value: Any) -> Beziers:
    """One path, an array of them, or a list of them."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, list | tuple):
        value = Packed(value, value)
    if isinstance(value, Packed):
        if paths := value.beziers():
            return paths
        try:
            value = np.asarray(value.given)
        except ValueError:  # Paths of different lengths make no array.
            return _check_each(declared, value.given)
    array = check_floats(declared, value, _FORM)
    if array.shape == (0,):
        array = array.reshape(0, 4, 2)
    if array.ndim not in (2, 3) or not _are_paths(array.shape[-2], array.shape[-1:]):
        raise BadValueError(f"must be {_FORM}, not of shape {array.shape}")
    length = array.shape[-2]
    return Beziers(array.reshape(-1, 2), np.full(array.size // (2 * length), length // 3))


def _check_each(declared: Param[Any, Any], paths: Any) -> Beziers:
    """The slow way, which names the path that is wrong."""
    arrays = []
    for index, path in enumerate(paths):
        try:
            arrays.append(array := check_floats(declared, path, _FORM))
        except BadValueError as error:
            raise BadValueError(f"{error}, in path {index}") from None
        if not (array.ndim and _are_paths(len(array), array.shape[1:])):
            raise BadValueError(f"must be {_FORM}, but path {index} is of shape {array.shape}")
    return Beziers(frozen(np.concatenate(arrays)), np.array(list(map(len, arrays))) // 3)


def paths_argument(caller: str, name: str, value: Any) -> Beziers:
    """The checked paths that a function was given."""
    declared = Paths(caller, param(REQUIRED, doc=""), ())
    declared.name = name
    paths: Beziers = declared.accept(value)
    return paths


def _are_paths(lengths: int | Indices, point: tuple[int, ...]) -> bool:
    """Whether so many points, each of that shape, make whole cubics."""
    whole = (lengths >= 4) & (lengths % 3 == 1)
    return point == (2,) and bool(whole if isinstance(whole, bool) else whole.all())


def bernstein(t: ArrayLike) -> NDArray[np.float64]:
    """(..., 4): the weights of a cubic's control points at each `t`."""
    t = np.asarray(t, dtype=np.float64).T
    s = 1 - t
    return np.array([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t]).T


def evaluate(cubics: NDArray[Any], t: ArrayLike) -> NDArray[np.float64]:
    """(C, T, 2): the points of (C, 4, 2) cubics at T values of `t`, or at (C, T) of their own."""
    return np.asarray(bernstein(t) @ cubics)


def cubics_of(path: Doubles) -> Doubles:
    """(k, 4, 2): the cubics of one (3k+1, 2) path."""
    return np.stack([path[:-1:3], path[1::3], path[2::3], path[3::3]], axis=1)


def first_part(points: NDArray[Any], t: NDArray[Any]) -> NDArray[Any]:
    """The (4, ...) control points of cubics up to `t`, by de Casteljau's construction."""
    rows = [points]
    for _ in range(3):
        rows.append(rows[-1][:-1] * (1 - t) + rows[-1][1:] * t)
    return np.array(np.broadcast_arrays(*[row[0] for row in rows]))


def velocity_weights(t: ArrayLike) -> Doubles:
    """(..., 3): the weights of a cubic's legs in its derivative at each `t`."""
    t = np.asarray(t, dtype=np.float64).T
    s = 1 - t
    return 3 * np.array([s * s, 2 * s * t, t * t]).T


def lengths_to(cubics: NDArray[Any], t: ArrayLike) -> Doubles:
    """The lengths of (C, 4, 2) cubics up to one `t`, or up to (C,) of their own."""
    legs = cubics[:, 1:] - cubics[:, :-1]
    velocities = velocity_weights(np.multiply.outer(t, GAUSS[:, 0])) @ legs
    return np.asarray(np.hypot(velocities[..., 0], velocities[..., 1]) @ GAUSS[:, 1] * t)


def segments_needed(cubics: NDArray[Any], tolerance: float) -> Indices:
    """How many equal steps of t keep each cubic within `tolerance` of its chords."""
    a, b, c, d = np.ascontiguousarray(cubics.reshape(-1, 8).view(np.complex64).T)
    # Wang's formula. A straight line needs no steps, wherever its handles lie along it.
    bend = np.maximum(abs(a - 2 * b + c), abs(b - 2 * c + d))
    chord = (d - a).conj()
    aside = np.maximum(abs(((b - a) * chord).imag), abs(((c - a) * chord).imag))
    steps = np.ceil(np.sqrt(bend * (0.75 / tolerance))) * (aside >= abs(chord) * (tolerance / 8))
    return np.asarray(steps.clip(1, MAX_SEGMENTS_OF_A_CUBIC), np.intp)


def flatten(paths: Beziers, tolerance: float) -> tuple[Doubles, Indices]:
    """The points of polylines within `tolerance` of the paths, and how many each path has."""
    steps = segments_needed(paths.cubics, tolerance)
    counts = steps.copy()
    counts[paths.firsts + paths.counts - 1] += 1  # A path's last cubic gives its end too.
    cubics, step = expand(counts)
    points = bernstein(step / steps[cubics])[:, None] @ paths.cubics[cubics]
    return points[:, 0], np.bincount(paths.owners, counts).astype(np.intp)


def expand(counts: Indices) -> tuple[Indices, Indices]:
    """For groups of these sizes laid end to end: each member's group, and its place in it."""
    groups = np.repeat(np.arange(len(counts)), counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts)[groups]


def round_up(x: float) -> float:
    """To the next half power of two. A level of detail that is so rounded seldom changes."""
    return x and 2 ** (math.ceil(2 * math.log2(x)) / 2)
