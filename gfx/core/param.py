"""The declaration of a parameter, and how a value given for it is followed over time."""

from __future__ import annotations

import dataclasses
import inspect
import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

import numpy as np

from gfx.core.animation import Keyframes, mix
from gfx.core.changes import is_immutable, remember, unchanged
from gfx.core.errors import BadValueError, brief

Given = TypeVar("Given")
Checked = TypeVar("Checked")
Animated: TypeAlias = Given | Callable[[float], Given]


class Moment:
    """One time. Each node and list is looked at once in it, however many others share that."""

    __slots__ = ("time",)

    def __init__(self, time: float) -> None:
        self.time = time


Follower: TypeAlias = Callable[[Moment], Any]
"""Gives a parameter's checked value: the very same object for as long as it has not changed."""

REQUIRED = dataclasses.MISSING


def param(
    default: Any,
    *,
    doc: str,
    range: tuple[float | None, float | None] = (None, None),
    slider: tuple[float, float] | None = None,
    unit: str = "",
    group: str = "",
    when: Callable[[Any], object] | None = None,
) -> Any:
    """Declares a parameter. Its annotation gives its kind; a default of None makes it optional.

    `range` is what is valid, ends included; `slider` is what is usual, and defaults to `range`.
    The panel folds the parameters of one `group` under that heading. It hides a parameter while
    `when(snapshot)` is false, as in `when=lambda emitter: emitter.shape == "ring"`.
    """
    options = {"doc": doc, "range": range, "slider": slider, "unit": unit}
    return dataclasses.field(default=default, metadata=options | {"group": group, "when": when})


def required(*, doc: str, unit: str = "") -> Any:
    """Declares a parameter that has no default."""
    return param(REQUIRED, doc=doc, unit=unit)


class Param(Generic[Given, Checked]):
    """One parameter of a node. Each subclass is a kind of value, and implements `check`."""

    animated: ClassVar[bool] = True
    """Whether it also takes `Keyframes` and functions of time."""
    overshoots: ClassVar[bool] = True
    """Whether an ease such as "back_out" may carry it past its keys, as far as its range allows."""
    validated: ClassVar[bool] = True
    """Whether `Node.validate` may depend on it."""

    def __init__(self, owner: str, field: dataclasses.Field[Any], args: tuple[Any, ...]) -> None:
        self.owner = owner
        self.name = field.name
        self.default = field.default
        self.args = args  # What the annotation holds in brackets.
        self.doc: str = field.metadata.get("doc", "")
        self.unit: str = field.metadata.get("unit", "")
        self.group: str = field.metadata.get("group", "")
        self.when: Callable[[Any], object] | None = field.metadata.get("when")
        low, high = field.metadata.get("range", (None, None))
        self.low: float = -math.inf if low is None else low
        self.high: float = math.inf if high is None else high
        self.slider: tuple[float, float] = field.metadata.get("slider") or (self.low, self.high)

    if TYPE_CHECKING:
        # Tells type checkers what a constructor takes and what `draw` reads. At run time the
        # values are plain attributes.
        def __get__(self, node: object, owner: object = None) -> Checked: ...
        def __set__(self, node: object, value: Given) -> None: ...

    def check(self, value: Any) -> Any:
        """The value in its one immutable form, or a BadValueError that says what it "must be"."""
        raise NotImplementedError

    def initial(self) -> Any:
        """The value of a node that was given none."""
        return self.default

    def mix(self, a: Any, b: Any, share: float) -> Any:
        """The checked value between two keyframes."""
        return mix(a, b, share)

    def remember(self, value: Any, checked: Any) -> Any:
        """What `unchanged` needs, to notice an edit of `value` in place."""
        return remember(value)

    def unchanged(self, value: Any, seen: Any) -> bool:
        return unchanged(value, seen)

    def accept(self, value: Any) -> Any:
        """`check`, with an error that names the node, the parameter and the value."""
        if value is None and self.default is None:
            return None
        try:
            return self.check(value)
        except BadValueError as error:
            raise self.refuse(value, str(error)) from None

    def refuse(self, value: Any, reason: str) -> BadValueError:
        return BadValueError(f"{self.owner}: {self.name}={brief(value)} {reason}")

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        """The checked value if it can never change, or else a function that follows it."""
        if type(given) is float or is_immutable(given):  # Games assign floats by the hundred.
            return self.accept(given), None
        if self.animated and isinstance(given, Keyframes):
            return None, self._follow_keys(given)
        return None, self._follow(given)

    @cached_property
    def bound_default(self) -> tuple[Any, None] | None:
        """What `bind` makes of the default, if all nodes can share that."""
        checked, follower = self.bind(self.default)
        return None if follower or self.initial() is not self.default else (checked, None)

    def _follow(self, given: Any) -> Follower:
        timed = self.animated and callable(given)
        if timed:
            self.check_function(given)
        value = None if timed else self.accept(given)
        seen = object() if timed else self.remember(given, value)

        def follow(moment: Moment) -> Any:
            nonlocal value, seen
            now = given(moment.time) if timed else given
            if type(now) is float:  # Much the most usual, and it needs no copy.
                if now != seen:
                    value, seen = self.accept(now), now
            elif not self.unchanged(now, seen):
                checked = self.accept(now)
                value, seen = checked, self.remember(now, checked)
            return value

        return follow

    def check_function(self, function: Callable[..., Any]) -> None:
        try:
            inspect.signature(function).bind(0.0)
        except TypeError:
            raise self.refuse(function, "must take the time, as in `lambda t: ...`") from None
        except ValueError:
            pass  # Some built-in functions have no signature to check.

    def _follow_keys(self, keys: Keyframes) -> Follower:
        values = [self.accept(value) for value in keys.values]
        if any(value is None for value in values) or len(set(map(_shape, values))) > 1:
            raise self.refuse(keys, "must have keys that are all of one shape")

        def follow(moment: Moment) -> Any:
            before, after, share = keys.locate(moment.time)
            if 0 <= share <= 1:
                return self.mix(values[before], values[after], share) if share else values[before]
            if not self.overshoots:
                return values[before if share < 0 else after]
            return self._clamp(self.mix(values[before], values[after], share))

        return follow

    def _clamp(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return np.asarray(value.clip(self.low, self.high))
        if type(value) is tuple:
            return tuple(map(self._clamp, value))
        if type(value) in (int, float):
            return type(value)(min(max(value, self.low), self.high))
        return value


def _shape(value: Any) -> Any:
    return tuple(map(_shape, value)) if isinstance(value, tuple) else getattr(value, "shape", ())
