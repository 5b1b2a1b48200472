"""Values that change with time."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Literal

import numpy as np

from gfx.core.color import parse_color, to_srgb
from gfx.core.easing import EaseLike, check_ease, eased
from gfx.core.errors import BadValueError, brief


class Keyframes:
    """A value that moves between keys: `Keyframes({0: 10, 2: 50}, ease="smooth", loop=True)`.

    `keys` maps seconds to values, or lists `(seconds, value)` and `(seconds, value, ease)`. A key's
    own ease shapes the way from it to the next. Outside the keys the nearest one holds, unless
    `loop` is True (start over) or "pingpong" (run back and forth).
    """

    __slots__ = ("ease", "eases", "loop", "times", "values")

    def __init__(
        self,
        keys: Mapping[Any, Any] | Iterable[Sequence[Any]],
        ease: EaseLike = "linear",
        loop: bool | Literal["pingpong"] = False,
    ) -> None:
        try:
            rows = keys.items() if isinstance(keys, Mapping) else keys
            ordered = sorted((_key(*row) for row in rows), key=lambda key: key[0])
        except (TypeError, ValueError):
            ordered = []
        if not ordered or not all(math.isfinite(key[0]) for key in ordered):
            raise BadValueError(
                f"Keyframes: keys={brief(keys)} must be one or more of (seconds, value) "
                "and (seconds, value, ease)"
            )
        if loop not in (False, True, "pingpong"):
            raise BadValueError(f"Keyframes: loop={loop!r} must be False, True or 'pingpong'")
        self.times = tuple(key[0] for key in ordered)
        self.values = tuple(key[1] for key in ordered)
        self.eases = tuple(None if key[2] is None else check_ease(key[2]) for key in ordered)
        """Each key's own ease, or None where `ease` applies."""
        self.ease = check_ease(ease)
        self.loop = loop

    @property
    def keys(self) -> list[tuple[Any, ...]]:
        """The keys in order, as the constructor takes them."""
        rows = zip(self.times, self.values, self.eases, strict=True)
        return [row if row[2] else row[:2] for row in rows]

    def locate(self, time: float) -> tuple[int, int, float]:
        """The indices of the keys on either side of `time`, and the eased share of the second."""
        times = self.times
        length = times[-1] - times[0]
        if self.loop and length:
            offset = (time - times[0]) % (length * 2 if self.loop == "pingpong" else length)
            time = times[0] + min(offset, length * 2 - offset)
        after = bisect_right(times, time)
        if after in (0, len(times)):
            nearest = max(after - 1, 0)
            return nearest, nearest, 0.0
        share = (time - times[after - 1]) / (times[after] - times[after - 1])
        return after - 1, after, eased(self.eases[after - 1] or self.ease, share)

    def __call__(self, time: float) -> Any:
        before, after, share = self.locate(time)
        a, b = self.values[before], self.values[after]
        if not share:
            return a
        if isinstance(a, str) or isinstance(b, str):
            return to_srgb(mix(parse_color(a), parse_color(b), min(max(share, 0), 1)))
        return mix(a, b, share)

    def __repr__(self) -> str:
        return f"Keyframes({self.keys}, ease={self.ease!r}, loop={self.loop!r})"


def _key(time: Any, value: Any, ease: Any = None) -> tuple[float, Any, Any]:
    return float(time), value, ease


def mix(a: Any, b: Any, share: float) -> Any:
    """Linear interpolation of numbers, arrays, or sequences of them."""
    if isinstance(a, Real | np.ndarray):
        return a + (b - a) * share
    return tuple(mix(x, y, share) for x, y in zip(a, b, strict=True))
