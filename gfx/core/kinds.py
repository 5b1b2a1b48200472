"""The kinds of single value that a parameter can hold. Each is used as an annotation."""

import math
import re
from collections.abc import Iterable
from numbers import Real
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

import numpy as np

from gfx.core.animation import Keyframes
from gfx.core.color import ColorLike, Rgba, parse_color
from gfx.core.errors import BadValueError, suggest
from gfx.core.param import Animated, Follower, Param

PointLike: TypeAlias = Iterable[float]
Options = TypeVar("Options")

# Shaders work in 32-bit floats, and square distances.
LARGEST = 1e15
POSITIVE = (1e-6, None)
"""The range of a length or scale that something is divided by."""
NOT_NEGATIVE = (0, None)


def bounds(declared: Param[Any, Any]) -> str:
    """The valid range in words, to follow a noun."""
    low, high = declared.low, declared.high
    if math.isinf(high):
        return "" if math.isinf(low) else f" of at least {low:.10g}"
    return f" of at most {high:.10g}" if math.isinf(low) else f" from {low:.10g} to {high:.10g}"


def is_number(value: Any) -> bool:
    kind = type(value)
    return kind is float or kind is int or (kind is not bool and isinstance(value, Real))


def check_number(declared: Param[Any, Any], value: Any) -> float:
    """A finite float within the declared range."""
    if is_number(value) and declared.low <= value <= declared.high and abs(value) <= LARGEST:
        return float(value)
    raise BadValueError(f"must be a finite number{bounds(declared)}")


class Number(Param[Animated[float], float]):
    """A float."""

    check = check_number


class Whole(Param[Animated[int], int]):
    """An integer."""

    def check(self, value: Any) -> int:
        in_range = is_number(value) and self.low <= value <= self.high and abs(value) < 2**63
        if in_range and value % 1 == 0:
            return int(value)
        raise BadValueError(f"must be a whole number{bounds(self)}")

    def mix(self, a: int, b: int, share: float) -> int:
        return round(a + (b - a) * share)


class Flag(Param[Animated[bool], bool]):
    """True or False."""

    def check(self, value: Any) -> bool:
        if isinstance(value, int | np.bool_) and value in (0, 1):
            return bool(value)
        raise BadValueError("must be True or False")

    def mix(self, a: bool, b: bool, share: float) -> bool:
        return a


class Point(Param[Animated[PointLike], tuple[float, float]]):
    """Two floats, x and y."""

    def check(self, value: Any) -> tuple[float, float]:
        try:
            x, y = value
            if -LARGEST <= x <= LARGEST and -LARGEST <= y <= LARGEST:
                return float(x), float(y)
        except (TypeError, ValueError):
            pass
        raise BadValueError("must be two finite numbers, (x, y)")

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        # Points change more often than anything else, and are quicker to check than to remember.
        if isinstance(given, tuple):
            return self.accept(given), None
        if type(given) is not list:
            if callable(given) and not isinstance(given, Keyframes):
                self.check_function(given)
                return None, lambda moment: self.accept(given(moment.time))
            if callable(given) or not hasattr(given, "__len__"):
                return super().bind(given)
        self.accept(given)
        return None, lambda moment: self.accept(given)


class Pair(Point):
    """A number for x and one for y, or one for both."""

    def check(self, value: Any) -> tuple[float, float]:
        return super().check((value, value) if is_number(value) else value)


class Vector(Param[Animated[Iterable[float]], tuple[float, ...]]):
    """As many floats as its default has."""

    def check(self, value: Any) -> tuple[float, ...]:
        count = len(self.default)  # type: ignore[arg-type]
        try:
            if len(numbers := tuple(check_number(self, x) for x in value)) == count:
                return numbers
        except (TypeError, BadValueError):
            pass
        raise BadValueError(f"must be {count} finite numbers{bounds(self)}")


class Color(Param[Animated[ColorLike], Rgba]):
    """An sRGB colour. Passes and shaders see it as linear, premultiplied RGBA."""

    overshoots = False

    def check(self, value: Any) -> Rgba:
        return parse_color(value)


class Choice(Param[Options, Options]):
    """One of some names, in any letter case: `Choice[Literal["round", "square"]]`."""

    animated = False

    @property
    def options(self) -> tuple[str, ...]:
        return get_args(self.args[0])

    def check(self, value: Any) -> str:
        options = self.options
        for option in options:
            if isinstance(value, str) and (value == option or slug(value) == slug(option)):
                return option
        listed = ", ".join(map(repr, options))
        hint = suggest(value, options)
        raise BadValueError(f"must be one of {listed}. {hint if hint[-1] == '?' else ''}".strip())


def slug(name: str) -> str:
    """A name without its letter case and punctuation: "F2-F1" is "f2_f1"."""
    return re.sub(r"[- ]+", "_", name.strip().lower())


OptionalNumber: TypeAlias = Annotated[Param[Animated[float] | None, float | None], Number]
OptionalWhole: TypeAlias = Annotated[Param[Animated[int] | None, int | None], Whole]
OptionalColor: TypeAlias = Annotated[Param[Animated[ColorLike] | None, Rgba | None], Color]
OptionalPoint: TypeAlias = Annotated[
    Param[Animated[PointLike] | None, tuple[float, float] | None], Point
]
