"""The edges of a list of occluders on the GPU, for shadows, sight, collisions and bounced light."""

from collections.abc import Collection, Mapping
from typing import Any, TypeAlias
from weakref import WeakSet

import numpy as np

from gfx.core.errors import GfxError
from gfx.core.node import Node
from gfx.core.snapshots import Snapshots
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import TABLE_WIDTH
from gfx.gpu.resources import Texture
from gfx.world.occluder import Occluder
from gfx.world.outline import Shape
from gfx.world.solids import Solids, substance
from gfx.world.tree import EMPTY

Latest: TypeAlias = dict[Occluder, Occluder]
"""A snapshot for each node."""

FORGOTTEN_AFTER = 600  # Frames.
_NOWHERE, _EVERYWHERE = np.full(4, EMPTY), np.full(4, -EMPTY)


def edges_of(canvas: Canvas, user: Node, occluders: Any) -> "EdgeStore":
    """The store of a snapshot's `occluders`. All who list the same ones share it."""
    claim, members = canvas.state(user, _Claim), occluders.members
    store = claim.store
    if store is None or store.members is not members:
        stores: WeakSet[EdgeStore] = canvas.shared(_Stores)
        store = next((other for other in stores if other.members == members), None)
        if store is None and claim.store and claim.store.members is claim.members:
            store = claim.store  # The list was edited, and nobody else has taken its store.
        elif store is None:
            # An occluder's function may refer to its pass, which then never lets go by itself.
            for other in stores:
                if other.frame < canvas.frame - FORGOTTEN_AFTER:
                    other.clear()
            stores.add(store := EdgeStore())
    try:
        store.follow(canvas, occluders)
    except GfxError:
        store.clear()
        raise
    claim.store, claim.members = store, store.members
    return store


class _Stores(WeakSet["EdgeStore"]):
    pass


class _Claim:
    store: "EdgeStore | None" = None
    members: object = None


class EdgeStore:
    """Still solids are uploaded once. One that changes is moved to a second, small set."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.members: list[Occluder] | None = None
        self.frame = 0
        self._followed: Snapshots[Occluder] | None = None
        self._latest: Latest = {}
        self._before: Latest = {}  # As they were before this frame changed them.
        self._timed: Latest = {}
        self._still = self._moving = Solids([], 0)
        self._wasted = np.inf  # Work spent on solids in the moving set that stood still.
        self._table: Texture | None = None
        self._values: dict[str, Any] = {}
        self._placed: object = None
        self._exposed: Texture | None = None
        self._exposed_at: Latest = {}
        self._exposed_box = self._vacated = _EVERYWHERE
        self._poses: tuple[Latest, Latest] = {}, {}  # Of the moving set: now, and before.

    @property
    def timed(self) -> bool:
        """Whether any occluder follows keyframes or a function of time."""
        return bool(self._timed)

    def follow(self, canvas: Canvas, occluders: Snapshots[Occluder]) -> None:
        if canvas.frame != self.frame:
            self.frame = canvas.frame
            if self._before:
                self._before, self._placed = {}, None
        if occluders is self._followed:
            return
        changes, members = occluders.changed_since(self._followed), occluders.members
        self._followed, self.members, latest, gone = occluders, members, self._latest, set()
        if changes is None:
            listed = dict(zip(members, occluders, strict=True))
            edited = {node: now for node, now in listed.items() if latest.get(node) is not now}
            gone = latest.keys() - listed.keys()
        else:
            edited = {members[i]: occluders[i] for indices in changes.values() for i in indices}
        self._before = {node: latest[node] for node in edited if node in latest} | self._before
        posed = changes is not None and changes.keys() <= {"position", "rotation"}
        was_timed = self._timed.keys() & edited.keys()
        for node in was_timed | (self._timed.keys() & gone):
            del self._timed[node]
        for node, now in edited.items():
            may_be = not posed or callable(node.position) or callable(node.rotation)
            if (
                (may_be or node in was_timed)
                and node.timed()
                and not _is_mounted(latest.get(node, now), now, canvas.last_time)
            ):
                self._timed[node] = now
        self._apply(canvas, edited, gone, posed)

    def values(
        self, canvas: Canvas, span: tuple[float, float] | None = None, moved: bool = True
    ) -> dict[str, Any]:
        """The uniforms of world/edges.glsl. They hold until the next call.

        Solids move from their poses in the last frame, unless `moved` is False. With `span`,
        those that follow time move from its start to its end.
        """
        wanted = (span if self._timed else None), moved or not self._before
        if wanted != self._placed:
            before, after, latest = self._before if moved else {}, self._timed, self._latest
            if span:
                first, after = (
                    {node: now.moved_to(time, now.timed()) for node, now in after.items()}
                    for time in span
                )
                before = before | first
            self._apply(
                canvas, {node: now for node, now in after.items() if latest[node] is not now}
            )
            after = {node: latest[node] for node in self._moving.members}
            self._poses = after, {node: before.get(node, now) for node, now in after.items()}
            self._moving.place(*(poses.values() for poses in self._poses))
            self._write(canvas, self._moving)
            self._placed = wanted
        return self._values

    def exposed(self, canvas: Canvas) -> dict[str, Any]:
        """`values`, and the texture `exposed`: the edges in the world, with touching solids united.

        It has two spans for each edge, at the edge's own texels. An empty span has equal ends.
        """
        values, still, moving = self.values(canvas), self._still, self._moving
        (now, before), last = self._poses, self._exposed_at
        if self._exposed is None:
            self._exposed = canvas.target(values["edges"].size, dtype="f4", nearest=True)
            self._vacated = _EVERYWHERE
        if now != last or self._vacated is not _NOWHERE:
            # The moving tree covers the poses before as well, but no older ones.
            if before != last and any(_pose(o) != _pose(last.get(n, o)) for n, o in before.items()):
                self._vacated = np.minimum(self._vacated, self._exposed_box)
            more = {
                "vacated": self._vacated * (1, 1, -1, -1),
                "solids": (still.count, still.first_solid, moving.first_solid),
                "widest": max(still.widest, moving.widest),
            }
            shaders, count = ("world/expose.vert", "world/expose.frag"), still.count + moving.count
            canvas.draw(self._exposed, *shaders, values | more, instances=count)
            self._exposed_at, self._exposed_box = now, moving.tree.texels[1].copy()
            self._vacated = _NOWHERE
        return values | {"exposed": self._exposed}

    def _apply(
        self, canvas: Canvas, edited: Latest, gone: Collection[Occluder] = (), posed: bool = False
    ) -> None:
        """Takes in new snapshots. `posed` says that they differ only in position and rotation.

        Those that only move a moving solid are left to `values`.
        """
        if not (edited or gone or self._table is None):
            return
        latest, still, moving, self._placed = self._latest, self._still, self._moving, None
        older = {node: latest.pop(node) for node in gone}
        for node in [node for node in edited if node in still.members] if posed else edited:
            old, now = latest.get(node), edited[node]
            if old is None or node in still.members or _form(old) != _form(now):
                older[node] = old or now
        latest |= edited
        self._wasted += moving.edge_count / 4 if older else len(moving.members) - len(edited)
        if self._wasted > 1000 + still.edge_count + moving.edge_count:
            self._rebuild(canvas)
        elif older:
            self._regroup(canvas, older)

    def _rebuild(self, canvas: Canvas) -> None:
        """Makes every solid still, but for those that are moving now."""
        groups: tuple[list[tuple[Occluder, Shape]], ...] = [], []
        for node, now in self._latest.items():
            moves = node in self._timed or _pose(self._before.get(node, now)) != _pose(now)
            groups[moves].extend((now, shape) for shape in now.shapes(canvas.view.y_up))
        self._still, self._table, self._wasted = Solids(groups[0], 0), None, 0
        self._still.place([self._latest[node] for node in self._still.members])
        self._set_moving(canvas, groups[1])

    def _regroup(self, canvas: Canvas, older: Mapping[Occluder, Occluder]) -> None:
        """Moves the changed solids of some nodes to the moving set."""
        still, moving, removed, dropped = self._still, self._moving, [], []
        shapes: dict[Occluder, Collection[Shape]] = dict(moving.members)
        for node, old in older.items():
            now, kept = self._latest.get(node), still.members.pop(node, {})
            wanted = set(now.shapes(canvas.view.y_up) if now else ())
            same = now and (_pose(old), substance(old)) == (_pose(now), substance(now))
            removed += [kept.pop(shape) for shape in (kept.keys() - wanted if same else list(kept))]
            dropped += [
                i for shape, i in moving.members.get(node, {}).items() if shape not in wanted
            ]
            shapes[node] = sorted(wanted - kept.keys())
            if kept:
                still.members[node] = kept
        left = moving.remove(dropped) if self._poses[0] == self._exposed_at else self._exposed_box
        self._vacated = np.minimum(self._vacated, left)
        if removed:
            self._vacated = np.minimum(self._vacated, still.remove(removed))
            self._write(canvas, still)
        self._set_moving(canvas, [(self._latest[n], s) for n, some in shapes.items() for s in some])

    def _set_moving(self, canvas: Canvas, solids: list[tuple[Occluder, Shape]]) -> None:
        still = self._still
        self._moving = moving = Solids(solids, len(still.rows) * TABLE_WIDTH)
        rows = len(still.rows) + len(moving.rows)
        if self._table is None or rows > self._table.size[1]:
            size = TABLE_WIDTH, rows + len(moving.rows) + 8
            self._table, self._exposed = canvas.target(size, dtype="f4", nearest=True), None
            canvas.write(self._table, still.rows)
        canvas.write(self._table, moving.rows, (0, len(still.rows)))
        self._values = {
            "edges": self._table,
            "edge_trees": (0, still.tree.first_leaf, moving.start, moving.tree.first_leaf),
            "edge_runs": (still.first_edge, still.edge_count, moving.first_edge, moving.edge_count),
            "partial": still.partial or moving.partial,
        }

    def _write(self, canvas: Canvas, solids: Solids) -> None:
        assert self._table
        canvas.write(self._table, solids.head, (0, solids.start // TABLE_WIDTH))


def _is_mounted(before: Occluder, now: Occluder, last_time: float | None) -> bool:
    """Whether its functions give the present for any time, as `lambda t: crate.pos` does."""
    if last_time is None or _pose(before) == _pose(now):
        return False
    return _pose(now.moved_to(last_time, now.timed())) == _pose(now)


def _pose(occluder: Occluder) -> object:
    return occluder.position, occluder.rotation


def _form(occluder: Occluder) -> object:
    return occluder.points, occluder.enabled, substance(occluder)
