"""The edges of a list of occluders on the GPU, for shadows, sight, collisions and bounced light."""

from collections.abc import Collection, Mapping
from typing import Any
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
from gfx.world.poses import NO_POSES, Poses, turns_of
from gfx.world.solids import Solids, substance
from gfx.world.tree import EMPTY

EXPOSE = "world/expose.vert", "world/expose.frag"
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
        self._frame = 0
        self._last_time: float | None = None
        self._followed: Any = None
        self._indices: dict[Occluder, int] = {}  # Where each node is in the list.
        self._forms: dict[Occluder, Occluder] = {}  # The snapshot that its solids were made from.
        self._now = self._before = NO_POSES  # In this frame and the last.
        self._timed: set[Occluder] = set()
        # The nodes that have changed since `timed` was last asked for.
        self._moved: set[Occluder] = set()
        self._edited: set[Occluder] = set()

        self._still = self._moving = Solids([], {}, 0)
        self._wasted = np.inf  # Work spent on solids in the moving set that stood still.
        self._table: Texture | None = None
        self._values: dict[str, Any] = {}
        self._placed: object = None  # What the table of moving solids shows.
        self._span: tuple[float, float] | None = None

        self._exposed: Texture | None = None
        self._exposed_at = NO_POSES
        self._is_exposed = False  # Whether the moving tree still has those poses.
        self._exposed_box = self._vacated = _EVERYWHERE

    @property
    def timed(self) -> bool:
        """Whether any occluder follows keyframes or a function of time."""
        if self._moved or self._edited:
            timed, edited = self._timed, self._edited
            edited.update([n for n in self._moved if callable(n.position) or callable(n.rotation)])
            edited |= timed & self._moved
            timed -= edited
            timed.update(node for node in edited if node.timed() and not self._is_mounted(node))
            self._moved, self._edited = set(), set()
        return bool(self._timed)

    def follow(self, canvas: Canvas, occluders: Snapshots[Occluder]) -> None:
        if canvas.frame != self._frame:
            self._frame, self._last_time, self._before = canvas.frame, canvas.last_time, self._now
        followed = self._followed
        if occluders is followed or (
            occluders.members is not self.members and occluders == followed
        ):
            return
        changes, members = occluders.changed_since(followed), occluders.members
        self._followed, self.members = occluders, members
        if changes is None:
            self._follow_another_list(canvas, occluders)
            return
        indices, turns, taken = changes.pop("position", []), self._now.turns, occluders.taken
        if turned := changes.pop("rotation", None):
            indices, turns = indices + turned, turns.copy()
            turns[turned] = turns_of([taken[index] for index in turned])
        self._now, moved = Poses(occluders.points, turns), {members[index] for index in indices}
        edited = {members[i]: taken[i] for indices in changes.values() for i in indices}
        self._moved |= moved
        self._edited.update(edited)
        self._wasted += max(len(self._moving.members) - len(moved) - len(self._timed), 0)
        self._apply(canvas, edited, moved)

    def values(
        self, canvas: Canvas, span: tuple[float, float] | None = None, moved: bool = True
    ) -> dict[str, Any]:
        """The uniforms of world/edges.glsl. They hold until the next call.

        Solids move from their poses in the last frame, unless `moved` is False. With `span`,
        those that follow time move from its start to its end.
        """
        now, before = self._now, self._before if moved else self._now
        span = span if span and self.timed else None
        if (wanted := (span, now, before)) == self._placed:
            return self._values
        if span or self._span:
            indices = [self._indices[node] for node in self._timed]
            timed = {index: self._followed[index] for index in indices}
            if span:
                first, timed = (
                    {index: taken.moved_to(time, taken.timed()) for index, taken in timed.items()}
                    for time in span
                )
                before, now = before.replaced(first), now.replaced(timed)
            self._apply(canvas, {taken.origin: taken for taken in timed.values()}, self._timed)
        self._moving.place(now, before)
        self._write(canvas, self._moving)
        self._placed, self._span, self._values["edge_version"] = wanted, span, object()
        self._is_exposed &= now is self._exposed_at
        return self._values

    def exposed(self, canvas: Canvas) -> dict[str, Any]:
        """`values`, and the texture `exposed`: the edges in the world, with touching solids united.

        It has two spans for each edge, at the edge's own texels. An empty span has equal ends.
        """
        values, still, moving = self.values(canvas), self._still, self._moving
        if self._exposed is None:
            self._exposed = canvas.target(values["edges"].size, dtype="f4", nearest=True)
            self._vacated, self._is_exposed = _EVERYWHERE, False
        if not self._is_exposed:
            # The moving tree covers the poses before as well, but no older ones.
            before, last, vacated = self._before, self._exposed_at, self._vacated
            if before is not last and len(before.differences(last)):
                vacated = np.minimum(vacated, self._exposed_box)
            left, top, right, bottom = vacated.tolist()
            more = {
                "vacated": (left, top, -right, -bottom),
                "solids": (still.count, still.first_solid, moving.first_solid),
                "widest": max(still.widest, moving.widest),
            }
            canvas.draw(self._exposed, *EXPOSE, values | more, instances=still.count + moving.count)
            self._exposed_at, self._exposed_box = self._now, moving.tree.texels[1].copy()
            self._vacated, self._is_exposed = _NOWHERE, True
        return values | {"exposed": self._exposed}

    def _is_mounted(self, node: Occluder) -> bool:
        """Whether its functions give the present for any time, as `lambda t: crate.pos` does."""
        index, before = self._indices[node], self._before
        pose = self._now.points[index], self._now.turns[index]
        if self._last_time is None or pose == (before.points[index], before.turns[index]):
            return False
        now = self._followed[index]
        then = now.moved_to(self._last_time, now.timed())
        return bool((then.position, then.rotation) == (now.position, now.rotation))

    def _follow_another_list(self, canvas: Canvas, occluders: Snapshots[Occluder]) -> None:
        members, forms = occluders.members, self._forms
        sources = np.array([self._indices.get(node, -1) for node in members], np.intp)
        now = Poses(occluders.points, turns_of(occluders.taken))
        last, self._before, self._exposed_at = (
            poses.reordered(sources, now) for poses in (self._now, self._before, self._exposed_at)
        )
        self._now, self._indices = now, {node: index for index, node in enumerate(members)}
        listed = zip(members, occluders.taken, strict=True)
        edited = {node: taken for node, taken in listed if forms.get(node) is not taken}
        moved = {members[index] for index in now.differences(last).tolist()}
        gone = forms.keys() - self._indices.keys()
        self._timed -= gone
        self._moved, self._edited = self._moved - gone | moved, self._edited - gone | edited.keys()
        self._apply(canvas, edited, moved, gone)

    def _apply(
        self,
        canvas: Canvas,
        edited: Mapping[Occluder, Occluder],
        moved: set[Occluder],
        gone: set[Occluder] | None = None,
    ) -> None:
        """Takes in new snapshots, and takes the nodes that have moved out of the still set.

        `gone` is given if the list has changed.
        """
        forms, still, moving = self._forms, self._still, self._moving
        older = {node: forms[node] for node in still.members.keys() & moved}
        older.update({node: forms.pop(node) for node in gone or ()})
        for node, now in edited.items():
            if (old := forms.get(node)) is None or _form(old) != _form(now):
                older[node] = old or now
            forms[node] = now
        self._wasted += moving.edge_count / 4 if older else 0
        if self._wasted > 1000 + still.edge_count + moving.edge_count:
            self._rebuild(canvas)
        elif older or gone is not None:
            self._regroup(canvas, older, moved)

    def _rebuild(self, canvas: Canvas) -> None:
        """Makes every solid still, but for those that are moving now."""
        indices = self._now.differences(self._before).tolist()
        moving = self._timed.union(map(self._followed.members.__getitem__, indices))
        groups: tuple[list[tuple[Occluder, Shape]], ...] = [], []
        for node, form in self._forms.items():
            groups[node in moving].extend((form, shape) for shape in form.shapes(canvas.view.y_up))
        self._still, self._table, self._wasted = Solids(groups[0], self._indices, 0), None, 0
        self._still.place(self._now, self._now)
        self._set_moving(canvas, groups[1])

    def _regroup(
        self, canvas: Canvas, older: Mapping[Occluder, Occluder], moved: Collection[Occluder]
    ) -> None:
        """Moves the changed solids of some nodes to the moving set."""
        still, moving, removed, dropped = self._still, self._moving, [], []
        shapes: dict[Occluder, Collection[Shape]] = dict(moving.members)
        for node, old in older.items():
            now, kept = self._forms.get(node), still.members.pop(node, {})
            wanted = set(now.shapes(canvas.view.y_up) if now else ())
            same = now and node not in moved and substance(old) == substance(now)
            removed += [kept.pop(shape) for shape in (kept.keys() - wanted if same else list(kept))]
            dropped += [
                i for shape, i in moving.members.get(node, {}).items() if shape not in wanted
            ]
            shapes[node] = sorted(wanted - kept.keys())
            if kept:
                still.members[node] = kept
        left = moving.remove(dropped) if self._is_exposed else self._exposed_box
        self._vacated = np.minimum(self._vacated, left)
        if removed:
            self._vacated = np.minimum(self._vacated, still.remove(removed))
            self._write(canvas, still)
        self._set_moving(canvas, [(self._forms[n], s) for n, some in shapes.items() for s in some])

    def _set_moving(self, canvas: Canvas, solids: list[tuple[Occluder, Shape]]) -> None:
        still = self._still
        self._moving = moving = Solids(solids, self._indices, len(still.rows) * TABLE_WIDTH)
        self._placed, self._is_exposed = None, False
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


def _form(occluder: Occluder) -> object:
    return occluder.points, occluder.enabled, substance(occluder)
