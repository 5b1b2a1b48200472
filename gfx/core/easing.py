"""Eases: how the share of the time between two keys becomes the share of the way."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from gfx.core.errors import BadValueError, brief, suggest

Ease: TypeAlias = str | tuple[float, ...]
"""A name in `EASINGS`, or the x1, y1, x2 and y2 of a CSS cubic bezier."""
EaseLike: TypeAlias = str | Sequence[float]
Curve: TypeAlias = Callable[[float], float]

BACK = 1.70158  # Makes "back" overshoot by a tenth.


def _back(x: float, pull: float = BACK) -> float:
    return x * x * ((pull + 1) * x - pull)


def _elastic(x: float, period: float = 0.3) -> float:
    return x and 2 ** (10 * (x - 1)) * math.cos(math.tau * (x - 1) / period)


def _bounce(x: float) -> float:
    """The height of a dropped ball, backward in time. Each hop is half as long as the last."""
    hops = (0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)  # Middle, and half the length.
    return max(half**2 - (2.75 * (1 - x) - middle) ** 2 for middle, half in hops)


def _family(prefix: str, start: Curve, half: Curve | None = None) -> dict[str, Curve]:
    """An ease in, the same backward, and one after the other, each at half size."""
    half = half or start
    return {
        f"{prefix}in": start,
        f"{prefix}out": lambda x: 1 - start(1 - x),
        f"{prefix}in_out": lambda x: half(2 * x) / 2 if x < 0.5 else 1 - half(2 - 2 * x) / 2,
    }


# Back, bounce and elastic have the shapes of Robert Penner's easing functions.
EASINGS: dict[str, Curve] = {
    "linear": lambda x: x,
    "step": lambda x: 0.0,
    "smooth": lambda x: x * x * (3 - 2 * x),
    "sine": lambda x: (1 - math.cos(math.pi * x)) / 2,
    **_family("", lambda x: x**3),
    **_family("back_", _back, partial(_back, pull=BACK * 1.525)),
    **_family("bounce_", _bounce),
    **_family("elastic_", _elastic, partial(_elastic, period=0.45)),
}
_SHORT_NAMES = {name: f"{name}_out" for name in ("back", "bounce", "elastic")}


def check_ease(ease: Any) -> Ease:
    if isinstance(ease, str):
        if (name := _SHORT_NAMES.get(ease, ease)) in EASINGS:
            return name
        raise BadValueError(f"Keyframes: ease={ease!r} is unknown. {suggest(ease, EASINGS)}")
    with suppress(TypeError, ValueError):
        x1, y1, x2, y2 = handles = tuple(map(float, ease))
        if 0 <= x1 <= 1 and 0 <= x2 <= 1 and abs(y1) <= 100 and abs(y2) <= 100:
            return handles
    raise BadValueError(
        f"Keyframes: ease={brief(ease)} must be a name, or a cubic bezier's (x1, y1, x2, y2) "
        "with each x from 0 to 1 and each y from -100 to 100"
    )


def eased(ease: Ease, share: float) -> float:
    if isinstance(ease, str):
        return EASINGS[ease](share)
    x1, y1, x2, y2 = ease
    t = 0.0
    for step in range(1, 31):  # Bisection, since x never falls as t rises.
        if _bezier(x1, x2, later := t + 0.5**step) <= share:
            t = later
    return _bezier(y1, y2, t)


def _bezier(first: float, second: float, t: float) -> float:
    return 3 * t * (1 - t) * (first + (second - first) * t) + t * t * t
