"""The snapshots of a list of nodes, at a cost only for the nodes that change."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from gfx.core.journal import JOURNAL
from gfx.core.kinds import Point
from gfx.core.node import ByValue, N, Node, poll, snapshot, with_values
from gfx.core.param import Moment, Param

Positions: TypeAlias = dict[int, tuple[float, float]]
_POSITION = {"position"}


class Snapshots(Sequence[N], ByValue):
    """The snapshots of a list of nodes. All who hold that list get the same object.

    Thousands of lights may move in a frame. One that has only moved keeps its old snapshot, beside
    its new position, and gets a new one only if it is asked for.
    """

    step: tuple[object, Iterable[int], list[int]] = None, (), []
    """The token of the `Snapshots` before these, and the indices that were taken anew or moved."""

    def __init__(self, members: list[N], taken: list[N], moved: Positions) -> None:
        self.members = members
        """The nodes. This is the same object for as long as the list holds the same ones."""
        self.taken, self.moved, self.token = taken, moved, object()

    def __len__(self) -> int:
        return len(self.taken)

    def __getitem__(self, index: Any) -> Any:
        if not self.moved:
            return self.taken[index]
        if isinstance(index, slice):
            return list(self)[index]
        taken, position = self.taken[index], self.moved.get(index % len(self.taken))
        return with_values(taken, position=position) if position else taken

    def __iter__(self) -> Iterator[N]:
        return map(self.__getitem__, range(len(self))) if self.moved else iter(self.taken)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Snapshots):
            return self.taken == other.taken and self.moved == other.moved
        return isinstance(other, tuple) and tuple(self) == other

    def __hash__(self) -> int:
        return hash((len(self), *self.taken[:1], *self.taken[-1:]))  # A long list is a cheap key.

    def positions(self, indices: Iterable[int]) -> list[tuple[float, float]]:
        moved, taken = self.moved, self.taken
        return [moved.get(index) or taken[index].__dict__["position"] for index in indices]

    def changed_since(self, older: "Snapshots[N] | None") -> dict[str, list[int]] | None:
        """For each parameter, the indices at which it has changed; None if the members have."""
        if older is None or (older.members is not self.members and older.members != self.members):
            return None
        token, renewed, moved = self.step
        if token is not older.token:
            renewed = () if older is self else range(len(self))
            either = self.moved.keys() | older.moved.keys()
            moved = [i for i in either if self.moved.get(i) != older.moved.get(i)]
        changes: dict[str, list[int]] = {}
        for index in renewed:
            if (taken := self.taken[index]) is not older.taken[index]:
                for name in taken.changed_since(older.taken[index]):
                    changes.setdefault(name, []).append(index)
        if moved:
            changes["position"] = sorted({*moved, *changes.get("position", ())})
        return changes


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
        self._snapshots: Snapshots[Any] = Snapshots([], [], {})

    def follow(self, declared: Param[Any, Any], moment: Moment) -> Snapshots[Any]:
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
        self._snapshots = Snapshots(members, [snapshot(node, moment) for node in members], {})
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
        new, moved = _changes(old, due, moment)
        if idle := self._following - new.keys() - moved.keys():
            self._following -= {index for index in idle if self._resting.add(members[index])}
        if new or moved:
            self._snapshots = now = Snapshots(members, old.taken.copy(), old.moved | moved)
            now.step = old.token, sorted(new), [*moved]
            for index, taken in new.items():
                now.taken[index] = taken
                now.moved.pop(index, None)
        self._mark = mark


def _changes(
    old: Snapshots[Any], due: Iterable[int], moment: Moment
) -> tuple[dict[int, Node], Positions]:
    """The new snapshots of the nodes at some indices or, where it is enough, their positions."""
    members, takens, positions, new, moved = old.members, old.taken, old.moved, {}, {}
    for index in due:
        node, taken = members[index], takens[index]
        if node._moves_in_crowds:
            if node._followers and node._moment is not moment:
                poll(node, moment)
            if node._edits.keys() <= _POSITION or _POSITION.issuperset(node.changed_since(taken)):
                position = node._checked["position"]
                if position != (positions.get(index) or taken.position):
                    moved[index] = position
                continue
        if (now := snapshot(node, moment)) is not taken:
            new[index] = now
    return new, moved


_trackers: WeakValueDictionary[object, _ListTracker] = WeakValueDictionary()


def tracker_of(given: Iterable[Node], types: object) -> _ListTracker:
    """All who hold one list share its tracker."""
    key = id(given), types
    return _trackers.get(key) or _trackers.setdefault(key, _ListTracker(given))
