"""Some occluders as the texels that world/edges.glsl reads."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from gfx.core.errors import GfxError
from gfx.gpu.device import TABLE_WIDTH
from gfx.world.occluder import Occluder
from gfx.world.outline import Shape, cut
from gfx.world.overlaps import pair_up
from gfx.world.poses import NO_POSES, Poses
from gfx.world.tree import Bounds, Tree

# A leaf has about so many edges. A run of up to twice as many, such as a circle, stays whole.
EDGES_PER_LEAF = 16
# In world units. Short edges have tight boxes, and few other solids touch each one.
LONGEST_EDGE = 64
MAX_TEXELS = 2**23  # What a caster in lighting/casters.glsl can point to.
EDGE_TEXELS, SOLID_TEXELS = 2, 5
ENDLESS = 1e30
_LOW_AND_HIGH = np.array([1, -1], complex)  # What a point adds to the two corners of `Bounds`.

substance = attrgetter(
    "closed", "layers", "self_shadow", "lit_face", "light_depth", "tint", "height"
)
"""All of an occluder but its shape and pose."""


class Solids:
    """A tree of leaves, then the solids, then their edges. A solid is one shape of an occluder.

    Edges stay in their occluder's own space, so a move changes only the tree and the poses.
    """

    def __init__(
        self, solids: Sequence[tuple[Occluder, Shape]], indices: Mapping[Occluder, int], start: int
    ) -> None:
        """`indices` says where each node is in `Poses`, and `start` where the texels will lie."""
        self.start, self.count = start, len(solids)
        self.members: dict[Occluder, dict[Shape, int]] = {}
        """For each node, the number of each of its solids."""
        for index, (occluder, shape) in enumerate(solids):
            self.members.setdefault(occluder.origin, {})[shape] = index
        self._owners = np.array([indices[occluder.origin] for occluder, _ in solids], np.intp)

        whole = np.frombuffer(b"".join(shape for _, shape in solids), np.float32).reshape(-1, 4)
        ends, source = cut(whole, LONGEST_EDGE)
        sizes = np.array([len(shape) // 16 for _, shape in solids], np.intp)
        solid = np.arange(self.count).repeat(sizes)[source]
        firsts = _leaf_starts(ends, solid)
        self._solid_of_leaf, self._leaf_owners = solid[firsts], self._owners[solid[firsts], None]
        self.first_solid = start + (Tree.length(len(firsts)) + 1 & ~1)
        self.first_edge = self.first_solid + (SOLID_TEXELS * self.count + 1 & ~1)
        self.edge_count = len(ends)

        rows = -(-(self.first_edge - start + EDGE_TEXELS * len(ends)) // TABLE_WIDTH)
        if start + rows * TABLE_WIDTH > MAX_TEXELS:
            raise GfxError(
                f"Occluders with {len(ends):,} edges are too many: about two million fit. "
                "Use simpler outlines, or list only the part of the world that is near."
            )
        self.rows = np.zeros((rows, TABLE_WIDTH, 4), np.float32)
        texels = self.rows.reshape(-1, 4)
        self.tree = Tree(len(firsts), texels)
        edges = texels[self.first_edge - start :][: EDGE_TEXELS * len(ends)]
        edges[::2], edges[1::2, 0] = ends, self.first_solid + SOLID_TEXELS * solid
        self._leaves = np.column_stack(
            [
                self.first_edge + EDGE_TEXELS * firsts,
                np.diff(firsts, append=len(ends)),
                edges[2 * firsts + 1, 0],
            ]
        )

        a, b = ends[:, :2].astype(np.float64), ends[:, 2:]
        boxes = np.hstack([np.minimum(a, b), -np.maximum(a, b)])
        self._centers, self._halves = _centers_and_halves(np.minimum.reduceat(boxes, firsts))
        starts = np.flatnonzero(np.diff(solid, prepend=-1))
        centers, halves = _centers_and_halves(np.minimum.reduceat(boxes, starts))
        table = texels[self.first_solid - start :][: SOLID_TEXELS * self.count]
        self._table = table = table.reshape(self.count, 4 * SOLID_TEXELS)
        table[:, 8:15] = np.reshape([_matter(occluder) for occluder, _ in solids], (-1, 7))
        table[:, 15] = np.diff(starts, append=len(ends))
        table[:, 16:18], table[:, 18] = centers.view(np.float64), np.hypot(*halves.T)
        table[:, 19] = self.first_edge + EDGE_TEXELS * starts
        self.widest = 2.01 * float(table[table[:, 11] % 2 == 1, 18].max(initial=0))
        self.partial = any(_is_partial(occluder) for occluder, _ in solids)
        """Whether some shadows are neither whole nor absent."""
        self.head = self.rows[: -(-(self.first_edge - start) // TABLE_WIDTH)]
        """The rows that hold the tree and the solids."""
        self._pose_columns = table.view(np.complex64)[:, :4].T
        self._placings = 0
        self._poses, self._turned, self._bounds = NO_POSES, self._centers, boxes

    def place(self, now: Poses, before: Poses) -> None:
        """Sets both poses of each solid. A leaf's box then holds it in both."""
        if not self.count:
            return
        columns, earlier = self._pose_columns, self._bounds_at(before)
        columns[0], columns[1] = now.points[self._owners], now.turns[self._owners]
        columns[2], columns[3] = before.points[self._owners], before.turns[self._owners]
        bounds = np.minimum(earlier, self._bounds_at(now))
        if self._placings % 64 == 0:  # Leaves that move drift apart from their neighbours.
            self.tree.arrange(bounds, self._leaves)
        self.tree.fit(bounds)
        self._placings += 1

    def remove(self, numbers: list[int]) -> Bounds:
        """Empties the leaves of some solids, and returns the box that they lay in."""
        gone = np.zeros(self.count, bool)
        gone[numbers] = True
        self._table[gone, 8] = 0  # On no layer.
        return self.tree.remove(gone[self._solid_of_leaf])

    def _bounds_at(self, poses: Poses) -> Bounds:
        """Of the leaves. Most frames start from the last one's poses, and turn nothing."""
        if poses.turns is not self._poses.turns:
            turns = poses.turns[self._leaf_owners]
            sizes = abs(turns.view(float))
            halves = sizes * self._halves[:, :1] + sizes[:, ::-1] * self._halves[:, 1:]
            self._turned = self._centers * turns * _LOW_AND_HIGH - halves.view(complex)
        if poses is not self._poses:
            corners = poses.points[self._leaf_owners] * _LOW_AND_HIGH + self._turned
            self._poses, self._bounds = poses, corners.view(float)
        return self._bounds


def _leaf_starts(ends: NDArray[np.float32], solid: NDArray[np.intp]) -> NDArray[np.intp]:
    """A leaf is a few edges that follow on from each other."""
    apart = np.diff(solid, prepend=-1) > 0
    apart[1:] |= (ends[1:, 0] != ends[:-1, 2]) | (ends[1:, 1] != ends[:-1, 3])
    starts = np.flatnonzero(apart)
    lengths = np.diff(starts, append=len(ends))
    run, turn = pair_up(np.where(lengths > 2 * EDGES_PER_LEAF, -(-lengths // EDGES_PER_LEAF), 1))
    return starts[run] + EDGES_PER_LEAF * turn


def _centers_and_halves(boxes: Bounds) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    low, high = boxes[:, :2], -boxes[:, 2:]
    return ((low + high) / 2).view(np.complex128), (high - low) / 2


def _matter(o: Occluder) -> tuple[float, ...]:
    depth = 0.0 if o.self_shadow or not o.closed else o.light_depth
    *tint, alpha = o.tint or (0, 0, 0, 1)
    return (
        o.layers,
        ENDLESS if o.height is None else o.height,
        ENDLESS if depth is None else depth,
        o.closed + 2 * (o.lit_face and o.closed) + 4 * (o.tint is not None),
        *(channel + 1 - alpha for channel in tint),
    )


def _is_partial(o: Occluder) -> bool:
    return bool(o.lit_face or o.light_depth or o.tint or o.height is not None)
