"""The snapshots of a list of nodes, at a cost only for the nodes that change."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from gfx.core.journal import EDITS, MOVES, Journal, Mark
from gfx.core.kinds import LARGEST
from gfx.core.movable import Movable
from gfx.core.node import ByValue, N, Node, poll, snapshot
from gfx.core.param import Follower, Moment, Param
from gfx.core.resting import Resting

Points: TypeAlias = NDArray[np.complex128]
"""Each is x + iy, which NumPy indexes and compares far faster than a row of two."""

_ORIGIN = {"position": (0.0, 0.0)}
_position_in = itemgetter("position")


class Snapshots(Sequence[N], ByValue):
    """The snapshots of a list of nodes. All who hold that list get the same object.

    A `Movable` that has only moved keeps its old snapshot in `taken`, beside its new row of
    `positions`. Indexing gives it as it is now.
    """

    step: tuple[object, Iterable[int], list[int]] = None, (), []
    """The token of the `Snapshots` before these, and the indices that were taken anew or moved."""

    def __init__(self, members: list[N], taken: list[N], points: Points) -> None:
        self.members = members
        """The nodes. This is the same object for as long as the list holds the same ones."""
        self.taken, self.points, self.token = taken, points, object()

    @property
    def positions(self) -> NDArray[np.float64]:
        """(N, 2). The row of a node that is not `Movable` is 0."""
        return self.points.view(np.float64).reshape(-1, 2)

    def __len__(self) -> int:
        return len(self.taken)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return _placed(self.taken[index], self.points.item(index))

    def __iter__(self) -> Iterator[N]:
        return map(_placed, self.taken, self.points.tolist())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Snapshots):
            if self.step[0] is other.token:  # A step is taken only for a change.
                return False
            return self.points.tobytes() == other.points.tobytes() and self.taken == other.taken
        return isinstance(other, tuple) and tuple(self) == other

    def __hash__(self) -> int:
        return hash((len(self), *self.taken[:1], *self.taken[-1:]))  # A long list is a cheap key.

    def changed_since(self, older: "Snapshots[N] | None") -> dict[str, list[int]] | None:
        """For each parameter, the indices at which it has changed; None if the members have."""
        if older is None or (older.members is not self.members and older.members != self.members):
            return None
        token, renewed, moved = self.step
        if token is not older.token:
            renewed = () if older.taken is self.taken else range(len(self))
            moved = np.flatnonzero(self.points != older.points).tolist()
        changes: dict[str, list[int]] = {}
        for index in renewed:
            if (taken := self.taken[index]) is not older.taken[index]:
                for name in Node.changed_since(taken, older.taken[index]):
                    changes.setdefault(name, []).append(index)
        if moved:
            others = changes.get("position")
            changes["position"] = sorted({*moved, *others}) if others else moved
        return changes


def _placed(taken: N, point: complex) -> N:
    position = point.real, point.imag
    if isinstance(taken, Movable) and taken.__dict__["position"] != position:
        return taken.placed(position)
    return taken


class _ListTracker:
    """Follows one list. Only the nodes that were edited, or that follow something, cost time."""

    def __init__(self, given: Iterable[Node]) -> None:
        self._given = given
        self._moment: Moment | None = None
        self._snapshots: Snapshots[Any] = Snapshots([], [], np.empty(0, complex))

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
        """Games add and remove members in every frame, so this must be quick as well."""
        marks, everyone = (EDITS.mark(), MOVES.mark()), range(len(members))
        sources, taken, polled, moving = list(map(_source_of, members)), [], set(), []
        for index, node, source in zip(everyone, members, sources, strict=True):
            is_placed = source is node.__dict__  # Then one follower is not needed.
            if len(node._followers) > is_placed:
                polled.add(index)
                taken.append(snapshot(node, moment))
                continue
            taken.append(node._snapshot or snapshot(node, moment))
            if type(source["position"]) is not tuple:
                moving.append(index)
        self._snapshots = Snapshots(members, taken, _read(members, sources, everyone))
        self._sources, self._marks, self._resting = sources, marks, Resting()
        self._any_movable = any(source is not _ORIGIN for source in sources)
        self._indices = dict(zip(map(id, members), everyone, strict=True))
        self._polled = polled
        """Those whose followers are asked in every frame."""
        self._restless: dict[int, dict[str, Follower]] = {}
        """The only followers that need asking, of those whose others rest."""
        self._unsettled = polled.copy()
        """Those of them that have changed lately, and will rest if they can once they do not."""
        self._moving = moving
        """Those whose positions are read again, though none is assigned."""

    def _update(self, moment: Moment) -> None:
        old, marks = self._snapshots, (EDITS.mark(), MOVES.mark())
        members, unsettled = old.members, self._unsettled
        for index, name in self._resting.wake():
            is_move = name == "position" and isinstance(members[index], Movable)
            (self._moving.append if is_move else unsettled.add)(index)
        for index in self._noted(EDITS, self._marks[0]):
            unsettled.add(index)
            self._sources[index] = _source_of(members[index])
        self._polled |= unsettled
        for index in unsettled:
            self._restless.pop(index, None)
        new = self._renewed(moment)
        points, moved = self._move(self._noted(MOVES, self._marks[1]))
        if new or moved:
            taken = old.taken.copy() if new else old.taken
            for index, now in new.items():
                taken[index] = now
            self._snapshots = Snapshots(members, taken, points)
            self._snapshots.step = old.token, sorted(new), moved
        for index in unsettled.difference(new):
            node, followers = members[index], members[index]._followers
            if names := [name for name in followers if not self._resting.add(index, node, name)]:
                names.append("position")  # `Resting` does not see that being assigned.
                self._restless[index] = {n: followers[n] for n in names if n in followers}
            else:
                self._polled.remove(index)
        self._marks, self._unsettled = marks, set(new)

    def _renewed(self, moment: Moment) -> dict[int, Node]:
        """The new snapshots of the polled members, but for those that have only moved."""
        members, takens, new = self._snapshots.members, self._snapshots.taken, {}
        restless, last = self._restless, self._moment
        for index in self._polled:
            node, taken = members[index], takens[index]
            if isinstance(node, Movable):
                only = restless.get(index)
                if node._moment is not moment:
                    if node._moment is not last:  # Others have read it, and maybe other values.
                        only = None
                    poll(node, moment, only)
                if (only and len(only) == 1) or not _is_edited(node, taken._version):
                    continue
            if (now := snapshot(node, moment)) is not taken:
                new[index] = now
        return new

    def _noted(self, journal: Journal, mark: Mark) -> Sequence[int]:
        """The members that a journal has named since a mark, or all if that is as quick."""
        ids, count, indices = journal.since(mark), len(self._sources), self._indices
        many = count if count > 16 else 400  # Looking at any member costs as much as 400 ids.
        if ids is None or len(ids) >= many or (ids and len(indices) < count):  # Listed twice.
            return range(count)
        return ids and [indices[known] for known in indices.keys() & ids]

    def _move(self, assigned: Sequence[int]) -> tuple[Points, list[int]]:
        """The points as they are now, and the indices at which they have changed."""
        members, old, sources = self._snapshots.members, self._snapshots.points, self._sources
        due = assigned
        if not isinstance(due, range):
            due = sorted({*assigned, *self._moving, *self._polled})
        if not (due and self._any_movable):
            return old, []
        points = _read(members, sources, due)
        if len(due) == len(members):
            moved = (points != old).nonzero()[0].tolist()
        else:
            indices, read, points = np.array(due), points, old.copy()
            points[indices], moved = read, indices[read != old[indices]].tolist()
        idle = set(due).difference(moved, self._polled) if len(moved) < len(due) else ()
        self._moving = moved + [
            index
            for index in idle
            if sources[index] is not _ORIGIN
            and not self._resting.add(index, members[index], "position")
        ]
        return points, moved


def _read(members: list[Node], sources: list[dict[str, Any]], due: Sequence[int]) -> Points:
    """The positions of the members at some indices, in order."""
    chosen = sources if len(due) == len(sources) else map(sources.__getitem__, due)
    given = list(map(_position_in, chosen))
    with suppress(struct.error, TypeError):
        packed = struct.pack(f"{2 * len(given)}d", *chain.from_iterable(given))
        if {*map(len, given)} <= {2} and abs(np.frombuffer(packed)).max(initial=0) <= LARGEST:
            return np.frombuffer(packed, complex)
    # An edit in place has spoilt one, and its own check names it.
    for order, index in enumerate(due):
        if sources[index] is not _ORIGIN:
            given[order] = members[index].params["position"].accept(given[order])
    return np.array([complex(*point) for point in given])


def _source_of(node: Node) -> dict[str, Any]:
    """The dictionary in which a node's present position can be read, once it has been polled."""
    if not isinstance(node, Movable):
        return _ORIGIN
    return node._checked if callable(node.__dict__["position"]) else node.__dict__


def _is_edited(node: Node, since: int) -> bool:
    """Whether more than its position has changed since a snapshot of that version."""
    for name, version in node._edits.items():  # noqa: SIM110 - A generator takes twice as long.
        if version >= since and name != "position":
            return True
    return False


_trackers: WeakValueDictionary[object, _ListTracker] = WeakValueDictionary()


def tracker_of(given: Iterable[Node], types: object) -> _ListTracker:
    """All who hold one list share its tracker."""
    key = id(given), types
    return _trackers.get(key) or _trackers.setdefault(key, _ListTracker(given))
