"""Adding, changing and removing one key of a `Keyframes`. Each gives a new object."""

from contextlib import suppress
from typing import Any

from gfx.app.literals import frozen, tidy
from gfx.core.animation import Keyframes
from gfx.core.param import Param

STEP = 0.01
"""Keys snap to this, in seconds."""


def snapped(time: float) -> float:
    return round(round(time / STEP) * STEP, 6)


def value_at(declared: Param[Any, Any], value: Any, time: float) -> Any:
    """In the form in which a parameter is given. Keys that do not blend give the earlier one."""
    if not isinstance(value, Keyframes):
        return value(time) if callable(value) else value
    with suppress(TypeError, ValueError):
        declared.accept(between := _tidied(frozen(value(time))))
        return between
    return value.values[value.locate(time)[0]]


def added(declared: Param[Any, Any], value: Any, time: float) -> Keyframes:
    """With a key at `time` that holds the value of that moment."""
    key = snapped(time), value_at(declared, value, time)
    if not isinstance(value, Keyframes):
        return Keyframes([key])
    if key[0] in value.times:
        return value
    return Keyframes([*value.keys, key], value.ease, value.loop)


def changed(frames: Keyframes, index: int, **new: Any) -> Keyframes:
    """With another `time`, `value` or `ease` for one key. It cannot pass its neighbours."""
    keys, times = list(frames.keys), frames.times
    time, ease = new.get("time", times[index]), new.get("ease", frames.eases[index])
    if "time" in new:
        first = times[index - 1] + STEP if index else 0
        last = times[index + 1] - STEP if index + 1 < len(times) else time
        time = snapped(max(min(time, last), first))
    keys[index] = (time, new.get("value", frames.values[index]), *[ease] * (ease is not None))
    return Keyframes(keys, frames.ease, frames.loop)


def removed(frames: Keyframes, index: int) -> Any:
    """Without its last key, it is a plain value again."""
    keys = [key for number, key in enumerate(frames.keys) if number != index]
    return Keyframes(keys, frames.ease, frames.loop) if keys else frames.values[0]


def _tidied(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_tidied, value))
    return tidy(value) if isinstance(value, float) else value
