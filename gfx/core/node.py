"""Nodes, the things with parameters, and snapshots of them at one moment.

A node keeps each value as it was given: keyframes, a function, an array that the game goes on
editing. A snapshot is an instance of the same class that holds plain, checked values instead.
While nothing changes a node keeps giving the same snapshot, so "has this branch changed?" is `is`.
When it does change, `changed_since` names the parameters.
"""

from __future__ import annotations

import dataclasses
import weakref
from collections.abc import Callable, Iterable
from typing import (
    TYPE_CHECKING,
    Any,
    Self,
    TypeVar,
)

from gfx.core.animation import Keyframes
from gfx.core.declaring import Declared
from gfx.core.errors import BadCallError, BadValueError, UnknownAttributeError, brief
from gfx.core.journal import EDITS
from gfx.core.param import REQUIRED, Follower, Moment

N = TypeVar("N", bound="Node")

TIMED = "timed()"
"""`changed_since` names this too when a parameter has begun or ceased to follow the time."""


class ByValue:
    """A checked value that is compared with `==`, where other objects go by their identity."""


_COMPARED_BY_VALUE = (tuple, float, int, bool, str, ByValue)


class _Tracked:
    """What a node knows besides its parameters; slots keep it out of `vars(node)`."""

    __slots__ = (
        *("__dict__", "__weakref__"),
        *("_checked", "_edits", "_followers", "_moment", "_origin", "_snapshot", "_version"),
        *("_bypassed", "_name", "_states", "_watcher"),
    )
    _bypassed: bool
    _checked: dict[str, Any]
    _edits: dict[str, int]
    """For each parameter that has ever changed, the last version that had its old value."""
    _followers: dict[str, Follower]
    _moment: Moment | None
    """When the followers were last asked."""
    _name: str | None
    _origin: weakref.ref[Any]
    _snapshot: Any
    _states: weakref.WeakKeyDictionary[Any, dict[Any, Any]] | None
    """What each renderer keeps for it."""
    _version: int
    """Of a snapshot, or of a node's latest one. It is -1 for a copy."""
    _watcher: Callable[[Any], None] | None
    """Is called whenever the node may hold new nodes, before they are drawn. Presets use it."""


# Node.__setattr__ is for parameters. Going straight to the slots is also the fastest way.
_set = object.__setattr__
_set_values, _set_moment, _set_origin, _set_snapshot, _set_version = (
    vars(_Tracked)[slot].__set__
    for slot in ("__dict__", "_moment", "_origin", "_snapshot", "_version")
)


class Node(_Tracked, Declared):
    """Something with declared parameters: a pass, a light, an emitter, a camera.

    Every node also takes `name=`: what the panel, presets and `find` call it. It is not a
    parameter, so snapshots do not carry it. A class may still declare a parameter called `name`.
    """

    if TYPE_CHECKING:  # Type checkers see a dataclass, and so catch misspelt names themselves.
        _: dataclasses.KW_ONLY
        name: str | None = None

    else:

        def __init__(self, /, *args, **kwargs):
            rename(self, None if "name" in self.params else kwargs.pop("name", None))
            self._fill(self._arguments(args, kwargs))
            if type(self).validate is not Node.validate:
                self.validate_now()

        def __setattr__(self, name, value):
            declared = self.params.get(name)
            if declared is None:
                return self._set_other(name, value)
            checked, follower = declared.bind(value)
            if follower:
                if isinstance(value, Node):
                    declared.refuse_cycle(self, value)
                self._followers[name] = follower
                EDITS.add(self)
            elif self._followers.pop(name, None) or not _equal(checked, self._checked[name]):
                self._checked[name] = checked
                self.touch(name)
            given = self.__dict__
            if callable(value) is not callable(given[name]):
                self.touch(name)
                self.touch(TIMED)
            given[name] = value
            if follower and self._watcher:
                self._watcher(self)

        def __getattr__(self, name):
            if name == "name":
                return name_of(self)
            raise self._unknown(name)

    def validate(self) -> None:
        """Override to check parameters against each other. It is called on each new snapshot."""

    def validate_now(self) -> None:
        """Runs `validate` ahead of any frame, unless that would call a function of the user's."""
        names = [name for name in self._followers if self.params[name].validated]
        if not any(_may_move(self.__dict__[name]) for name in names):
            moment = Moment(0.0)
            followed = {name: self._followers[name](moment) for name in names}
            given = {name: self.__dict__[name] for name in self._followers}
            _copy_of(self, self._checked | given | followed).validate()

    def at(self, time: float) -> Self:
        """A snapshot: this node with every parameter as a plain, checked value at `time`."""
        return snapshot(self, Moment(time))

    @property
    def origin(self) -> Self:
        """The node that this is a snapshot of; a node is its own origin."""
        return self._origin()  # type: ignore[return-value]

    @property
    def last_snapshot(self) -> Self | None:
        """The node as it was last drawn, unless it has changed since. This calls no function."""
        return self._snapshot  # type: ignore[no-any-return]

    def timed(self) -> list[str]:
        """The parameters that are keyframes or functions of time."""
        node = self.origin
        return [name for name in node._followers if callable(node.__dict__[name])]

    def value_at(self, name: str, time: float) -> Any:
        """One of the `timed` parameters at any time. Unlike `at`, this disturbs no snapshot."""
        node = self.origin
        given = node.__dict__[name]
        if isinstance(given, Keyframes):
            return node._followers[name](Moment(time))
        return self.params[name].accept(given(time))

    def moved_to(self, time: float, names: Iterable[str]) -> Self:
        """A copy of this snapshot, with some of its `timed` parameters as they are at `time`."""
        return with_values(self, **{name: self.value_at(name, time) for name in names})

    def changed_since(self, older: Node | None) -> list[str]:
        """The parameters in which this snapshot may differ from an older one of the same node."""
        node, since = self._origin(), older._version if older else -1
        if node and older and older._origin is self._origin and 0 <= since <= self._version:
            return [name for name, version in node._edits.items() if version >= since]
        return list(self.params)

    def touch(self, name: str = "") -> None:
        """Marks the node as changed, by default by something other than its parameters."""
        self._edits[name] = self._version
        if self._snapshot is not None:
            _set_snapshot(self, None)
        EDITS.add(self)

    def __repr__(self) -> str:
        shown = (
            f"{name}={f'{type(value).__name__}(...)' if isinstance(value, Node) else brief(value)}"
            for name, declared in self.params.items()
            if (value := getattr(self, name)) is not declared.default and not _is_empty(value)
        )
        named = [f"name={name_of(self)!r}"] if name_of(self) else []
        return f"{type(self).__name__}({', '.join([*shown, *named])})"

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Any, ...]]:
        values = {name: getattr(self, name) for name in self.params}
        return _rebuild, (type(self), values, name_of(self), is_bypassed(self))

    def _arguments(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        owner, params = type(self).__name__, self.params
        if len(args) > len(params):
            raise BadCallError(f"{owner} takes at most {len(params)} arguments, not {len(args)}")
        given = dict(zip(params, args, strict=False))
        for name in kwargs:
            if name not in params:
                raise BadCallError(str(self._unknown(name)))
            if name in given:
                raise BadCallError(f"{owner} was given {name!r} twice")
        given |= kwargs
        for name, declared in params.items():
            if name not in given:
                if declared.default is REQUIRED:
                    raise BadCallError(f"{owner} needs {name!r}: {declared.doc}")
                given[name] = declared.initial()
        return given

    def _fill(self, given: dict[str, Any]) -> None:
        checked, followers = {}, {}
        for name, declared in self.params.items():
            value = given[name]
            known = value is declared.default and declared.bound_default
            checked[name], follower = known or declared.bind(value)
            if follower:
                followers[name] = follower
        _set_values(self, given)
        _set(self, "_checked", checked)
        _set(self, "_followers", followers)
        _set(self, "_edits", {})
        _set(self, "_bypassed", False)
        _set(self, "_watcher", None)
        _set(self, "_states", None)
        _set_origin(self, weakref.ref(self))
        _set_moment(self, None)
        _set_snapshot(self, None)
        _set_version(self, 0)

    def _set_other(self, name: str, value: Any) -> None:
        if name == "name":
            rename(self, value)
        elif name.startswith("_") or isinstance(getattr(type(self), name, None), property):
            _set(self, name, value)
        else:
            raise self._unknown(name)

    def _unknown(self, name: str) -> UnknownAttributeError:
        return UnknownAttributeError(type(self).__name__, name, tuple(self.params))


def name_of(node: Node) -> str | None:
    """`node.name`, also for a class that has a parameter called `name`."""
    origin = node._origin()
    return origin._name if origin else None


def rename(node: Node, name: str | None) -> None:
    if not (name is None or (isinstance(name, str) and name.strip())):
        raise BadValueError(f"{type(node).__name__}: name={brief(name)} must be some text, or None")
    _set(node, "_name", name)


def is_bypassed(node: Node) -> bool:
    origin = node._origin()
    return origin is not None and origin._bypassed


def snapshot(node: N, moment: Moment) -> N:
    """A node with plain, checked values: the same as last time, unless something has changed."""
    if node._followers and node._moment is not moment:
        poll(node, moment)
    taken: N | None = node._snapshot
    if taken is None:
        taken = _copy_of(node, node._checked.copy(), node._version + 1)
        taken.validate()
        _set_version(node, taken._version)
        _set_snapshot(node, taken)
    return taken


def poll(node: Node, moment: Moment, only: dict[str, Follower] | None = None) -> None:
    """Reads the parameters that can change with no assignment: functions, lists and other nodes.

    With `only`, the caller knows that the others have not changed.
    """
    if node._watcher:
        node._watcher(node)
    checked = node._checked
    for name, follow in (only or node._followers).items():
        value, before = follow(moment), checked[name]
        if value is not before and not _equal(value, before):
            checked[name], node._edits[name] = value, node._version
            if node._snapshot is not None:
                _set_snapshot(node, None)
    _set_moment(node, moment)


def with_values(taken: N, /, **values: Any) -> N:
    """A copy of a snapshot, with other checked values."""
    return _copy_of(taken, taken.__dict__ | values)


def _copy_of(node: N, values: dict[str, Any], version: int = -1) -> N:
    copy = object.__new__(type(node))
    _set_values(copy, values)
    _set_origin(copy, node._origin)
    _set_version(copy, version)
    return copy


def _may_move(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return any(isinstance(item, Node) and _may_move(item) for item in given)
    if isinstance(given, Node):
        return any(_may_move(given.__dict__[name]) for name in given._followers)
    return callable(given)


def _rebuild(cls: type[N], values: dict[str, Any], name: str | None, bypassed: bool) -> N:
    node = cls(**values)
    rename(node, name)
    node._bypassed = bypassed
    return node


def _is_empty(value: Any) -> bool:
    return isinstance(value, list) and not value


def _equal(a: Any, b: Any) -> bool:
    try:
        return type(a) is type(b) and isinstance(a, _COMPARED_BY_VALUE) and a == b
    except ValueError:  # Tuples of different arrays.
        return False
