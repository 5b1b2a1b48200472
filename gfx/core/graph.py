"""Parameters that hold other nodes, and the order that they put a graph in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias, TypeVar, get_args
from weakref import WeakValueDictionary

from gfx.core.errors import BadValueError, brief
from gfx.core.kinds import Point
from gfx.core.node import JOURNAL, N, Node, snapshot
from gfx.core.param import Follower, Moment, Param

Held = TypeVar("Held")
Graph: TypeAlias = dict[Any, list[Any]]


class _Holder:
    """What `Link` and `Items` share: the node types in their annotation's brackets."""

    args: tuple[Any, ...]

    @cached_property
    def types(self) -> tuple[type[Node], ...]:
        return tuple(t for t in get_args(self.args[0]) or self.args if t is not type(None))

    @property
    def wanted(self) -> str:
        return " or ".join(vars(t).get("described_as", t.__name__) for t in self.types)


class Link(_Holder, Param[Held, Held]):
    """One other node: `Link[Pass]`, or `Link[Pass | None]`."""

    animated = False
    edits = 0
    """How often any link has been set. While that stays, so does the shape of every graph."""

    def check(self, value: Any) -> Any:
        if isinstance(value, self.types):
            return value
        raise BadValueError(f"must be a {self.wanted}")

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        Link.edits += 1
        if self.accept(given) is None:
            return None, None
        return None, lambda moment: snapshot(self.drawn(given), moment)

    def drawn(self, node: Node) -> Node:
        """A bypassed pass gives way to its source, unless this link needs that very kind."""
        return (
            other if node._bypassed and isinstance(other := drawn_for(node), self.types) else node
        )

    def refuse_cycle(self, owner: Node, node: Node) -> None:
        graph = walk(node, with_bypassed=True)
        if owner in graph:
            loop = [owner]
            while loop[-1] is not node:
                loop.append(next(user for user in graph if loop[-1] in graph[user]))
            names = " -> ".join(type(n).__name__ for n in [*loop, owner])
            raise self.refuse(node, f"would make a cycle: {names}")


class Items(_Holder, Param[Sequence[Held], list[Held]]):
    """A list of other nodes, `Items[Light | Lights]`, which may be edited in place.

    A snapshot holds them as `Snapshots`.
    """

    animated = False

    def initial(self) -> list[Held]:
        return list(self.default)  # type: ignore[arg-type]

    def check(self, value: Any) -> Any:
        if isinstance(value, self.types):
            raise BadValueError("must be a list: put it in [brackets]")
        if isinstance(value, Iterator | Mapping | str) or not isinstance(value, Iterable):
            raise BadValueError(f"must be a list of {self.wanted}")
        types = self.types
        for item in value:
            if not isinstance(item, types):
                raise BadValueError(f"must hold only {self.wanted}, not {brief(item)}")
        return value

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        self.accept(given)
        key = id(given), self.types
        tracker = _trackers.get(key) or _trackers.setdefault(key, _ListTracker(given))
        return None, partial(tracker.follow, self)


class Snapshots(tuple[N, ...]):
    """The snapshots of a list of nodes. All who hold that list get the same object."""

    members: list[N]
    """The nodes. This is the same object for as long as the list holds the same ones."""
    step: tuple[object, Iterable[int]] = None, ()
    """The token of the `Snapshots` before these, and the indices at which they differ."""
    token: object

    def changed_since(self, older: "Snapshots[N] | None") -> dict[str, list[int]] | None:
        """For each parameter, the indices at which it has changed; None if the members have."""
        if older is None or (older.members is not self.members and older.members != self.members):
            return None
        changes: dict[str, list[int]] = {}
        if older is not self:
            for index in self.step[1] if self.step[0] is older.token else range(len(self)):
                if self[index] is not older[index]:
                    for name in self[index].changed_since(older[index]):
                        changes.setdefault(name, []).append(index)
        return changes

    def __hash__(self) -> int:
        return hash((len(self), self[:1], self[-1:]))  # A long list is a cheap key too.


class _Resting:
    """Points that can be edited in place, such as lists, and have stood still for a frame.

    They are all compared with their copies in one step, so a large level costs almost nothing.
    """

    def __init__(self) -> None:
        self._points: list[Any] = []
        self._copies: list[list[Any]] = []

    def add(self, node: Node) -> bool:
        """Takes over watching a node, if such points are all that it follows."""
        points = [node.__dict__[name] for name in node._followers]
        for name, point in zip(node._followers, points, strict=True):
            is_point = isinstance(node.params[name], Point) and hasattr(point, "__len__")
            if not is_point or callable(point) or (point == list(point)) is not True:
                return False
        self._points += points
        self._copies += map(list, points)
        return True

    def is_stale(self, nodes: int) -> bool:
        """Whether a point has moved, or most are ones that their nodes have since replaced."""
        return self._points != self._copies or len(self._points) > 8 * nodes


class _ListTracker:
    """Follows one list. Only the nodes that were edited, or that follow something, cost time."""

    def __init__(self, given: Iterable[Node]) -> None:
        self._given = given
        self._moment: Moment | None = None
        self._mark = JOURNAL.mark()
        self._indices: dict[int, list[int]] = {}
        self._following: set[int] = set()
        self._resting = _Resting()
        self._keep((), [])

    def follow(self, declared: Items[Any], moment: Moment) -> Snapshots[Any]:
        if moment is not self._moment:
            given = self._given if type(self._given) is list else list(self._given)
            if given != self._snapshots.members:
                self._start(list(declared.accept(given)), moment)
            elif given:
                self._update(moment)
            self._moment = moment
        return self._snapshots

    def _start(self, members: list[Node], moment: Moment) -> None:
        mark = JOURNAL.mark()
        self._keep([snapshot(node, moment) for node in members], members)
        self._mark, self._indices, self._resting = mark, {}, _Resting()
        for index, node in enumerate(members):
            self._indices.setdefault(id(node), []).append(index)
        self._following = {index for index, node in enumerate(members) if node._followers}

    def _update(self, moment: Moment) -> None:
        old, mark, edited = self._snapshots, JOURNAL.mark(), JOURNAL.since(self._mark)
        members, due = old.members, self._following
        if edited is None or len(edited) >= len(members) or self._resting.is_stale(len(members)):
            due, self._resting = set(range(len(members))), _Resting()
        elif edited:
            due = due.union(*filter(None, map(self._indices.get, edited)))
        if due is not self._following:
            self._following = {index for index in due if members[index]._followers}
        new = {i: taken for i in due if (taken := snapshot(members[i], moment)) is not old[i]}
        if idle := self._following - new.keys():
            self._following -= {index for index in idle if self._resting.add(members[index])}
        if new:
            items = list(old)
            for index, taken in new.items():
                items[index] = taken
            self._keep(items, members).step = old.token, sorted(new)
        self._mark = mark

    def _keep(self, items: Iterable[Node], members: list[Node]) -> Snapshots[Any]:
        self._snapshots: Snapshots[Any] = Snapshots(items)
        self._snapshots.members, self._snapshots.token = members, object()
        return self._snapshots


_trackers: WeakValueDictionary[object, _ListTracker] = WeakValueDictionary()


def bypass(node: Node, bypassed: bool) -> None:
    """While a pass is bypassed, those who read it get its `source`."""
    if not isinstance(bypassed, bool):
        raise BadValueError(
            f"{type(node).__name__}: bypass={brief(bypassed)} must be true or false"
        )
    node._bypassed = bypassed
    Link.edits += 1


def drawn_for(node: N) -> N:
    """The node itself or, if it is bypassed, the pass that is drawn in its place."""
    while node._bypassed and isinstance(source := node.__dict__.get("source"), Node):
        node = source  # type: ignore[assignment]
    return node


def walk(root: Node, with_bypassed: bool = False) -> Graph:
    """Each node that `root` links to, directly or not, with its own links. Inputs come first."""
    graph: Graph = {}
    stack = [root]
    while stack:
        node = stack[-1]
        given = vars(node)
        links = [
            node.params[name].drawn(link) if link._bypassed and not with_bypassed else link  # type: ignore[attr-defined]
            for name in node._followers
            if isinstance(link := given[name], Node)
        ]
        if waiting := [link for link in links if link not in graph]:
            stack += reversed(waiting)
        else:
            graph[stack.pop()] = links
    return graph
