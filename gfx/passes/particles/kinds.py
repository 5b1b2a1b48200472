"""The kinds of parameter that only emitters have."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, TypeAlias

from numpy.typing import ArrayLike

from gfx.core.arrays import ColorsLike, Floats, Gradient, Points
from gfx.core.color import ColorLike
from gfx.core.errors import BadValueError
from gfx.core.kinds import LARGEST, PointLike, bounds, check_number, is_number
from gfx.core.param import Animated, Param

MAX_PARTICLES = 1 << 24
"""Shaders count particles in floats, which are exact up to here."""

RangeLike: TypeAlias = Animated[float | Iterable[float]]
Pair: TypeAlias = tuple[float, float]
Stops: TypeAlias = tuple[Pair, ...]
CurveLike: TypeAlias = Animated[float | Iterable[float] | Iterable[Pair]]

DIRECTIONS = ("direction", "gravity", "orbit", "tangential_acceleration", "rotation", "spin")
"""The parameters whose meaning on the screen depends on the way that y runs."""


class Range(Param[RangeLike, Pair]):
    """One number for every particle, or `(low, high)` for each to draw its own from, evenly."""

    def check(self, value: Any) -> Pair:
        with suppress(TypeError, ValueError):
            low, high = (value, value) if is_number(value) else value
            if (low := check_number(self, low)) <= (high := check_number(self, high)):
                return low, high
        raise BadValueError(
            f"must be a finite number{bounds(self)}, or two as (low, high) with the lower first"
        )


OptionalRange: TypeAlias = Annotated[Param[RangeLike | None, Pair | None], Range]


OptionalGradient: TypeAlias = Annotated[
    Param[Animated[ColorsLike | Iterable[tuple[float, ColorLike]]] | None, Floats | None], Gradient
]


class Variance(Param[Animated[Iterable[float]], tuple[float, ...]]):
    """A number for each of red, green, blue and alpha."""

    def check(self, value: Any) -> tuple[float, ...]:
        with suppress(TypeError, ValueError):
            r, g, b, a = (check_number(self, channel) for channel in value)
            return r, g, b, a
        raise BadValueError(f"must be 4 finite numbers{bounds(self)}")


OptionalVariance: TypeAlias = Annotated[
    Param[Animated[Iterable[float]] | None, tuple[float, ...] | None], Variance
]


class Curve(Param[CurveLike, Stops]):
    """A number over a life: evenly spaced values, or `(share of the life, value)` stops."""

    def check(self, value: Any) -> Stops:
        with suppress(TypeError, ValueError):
            entries = [value] if is_number(value) else list(value)
            if all(map(is_number, entries)):
                entries = [(i / max(len(entries) - 1, 1), y) for i, y in enumerate(entries)]
            stops = tuple((float(x), check_number(self, y)) for x, y in entries)
            shares = [x for x, _ in stops]
            if stops and shares == sorted(shares) and all(0 <= x <= 1 for x in shares):
                return stops
        raise BadValueError(
            f"must be finite numbers{bounds(self)}, or (share, number) stops that rise from 0 to 1"
        )


OptionalCurve: TypeAlias = Annotated[Param[CurveLike | None, Stops | None], Curve]
OptionalPoints: TypeAlias = Annotated[
    Param[Animated[ArrayLike | Iterable[PointLike]] | None, Floats | None], Points
]


class Names(Param[Iterable[str], tuple[str, ...]]):
    """Some of `DIRECTIONS`."""

    animated = False

    def check(self, value: Any) -> tuple[str, ...]:
        with suppress(TypeError):
            if not isinstance(value, str) and set(value).issubset(DIRECTIONS):
                return tuple(value)
        raise BadValueError(f"must be a list of some of {', '.join(map(repr, DIRECTIONS))}")


class Bursts(Param[Iterable[tuple[float, int]], tuple[tuple[float, int], ...]]):
    """`(seconds, count)` pairs."""

    animated = False

    def check(self, value: Any) -> tuple[tuple[float, int], ...]:
        with suppress(TypeError, ValueError):
            pairs = [(time, count) for time, count in value]
            if all(is_number(t) and 0 <= t <= LARGEST and is_count(n) for t, n in pairs):
                return tuple(sorted((float(time), int(count)) for time, count in pairs))
        raise BadValueError(
            f"must be a list of (seconds, count): seconds from 0, and counts to {MAX_PARTICLES:,}"
        )


def is_count(value: Any) -> bool:
    return bool(is_number(value) and 0 <= value <= MAX_PARTICLES and value % 1 == 0)
