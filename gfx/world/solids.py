"""Some occluders as the texels that world/edges.glsl reads."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from gfx.core.errors import GfxError
from gfx.gpu.device import TABLE_WIDTH
from gfx.world.occluder import Occluder
from gfx.world.outline import Shape, cut
from gfx.world.overlaps import pair_up
from gfx.world.tree import EMPTY, Boxes, Tree

# A leaf has about so many edges. A run of up to twice as many, such as a circle, stays whole.
EDGES_PER_LEAF = 16
# In world units. Short edges have tight boxes, and few other solids touch each one.
LONGEST_EDGE = 64
MAX_TEXELS = 2**23  # What a caster in lighting/casters.glsl can point to.
EDGE_TEXELS, SOLID_TEXELS = 2, 5
ENDLESS = 1e30

substance = attrgetter(
    "closed", "layers", "self_shadow", "lit_face", "light_depth", "tint", "height"
)
"""All of an occluder but its shape and pose."""


class Solids:
    """A tree of leaves, then the solids, then their edges. A solid is one shape of an occluder.

    Edges stay in their occluder's own space, so a move changes only the tree and the poses.
    """

    def __init__(self, solids: Sequence[tuple[Occluder, Shape]], start: int) -> None:
        """`start` is where the first texel will lie in the store."""
        self.start, self.count = start, len(solids)
        self.members: dict[Occluder, dict[Shape, int]] = {}
        """For each node, the number of each of its solids."""
        for index, (occluder, shape) in enumerate(solids):
            self.members.setdefault(occluder.origin, {})[shape] = index
        numbers = {node: number for number, node in enumerate(self.members)}
        self._owners = np.array([numbers[occluder.origin] for occluder, _ in solids], np.intp)

        whole = np.frombuffer(b"".join(shape for _, shape in solids), np.float32).reshape(-1, 4)
        ends, source = cut(whole, LONGEST_EDGE)
        sizes = np.array([len(shape) // 16 for _, shape in solids], np.intp)
        solid = np.arange(self.count).repeat(sizes)[source]
        firsts = _leaf_starts(ends, solid)
        self._solid_of_leaf = solid[firsts]
        self.tree = Tree(len(firsts))
        self.first_solid = start + (len(self.tree.texels) + 1 & ~1)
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
        texels[: len(self.tree.texels)] = EMPTY
        self.tree.texels = texels[: len(self.tree.texels)]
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
        table[:, 16:18], table[:, 18] = centers[:, None].view(np.float64), np.hypot(*halves.T)
        table[:, 19] = self.first_edge + EDGE_TEXELS * starts
        self.widest = 2.01 * float(table[table[:, 11] % 2 == 1, 18].max(initial=0))
        self.partial = any(_is_partial(occluder) for occluder, _ in solids)
        """Whether some shadows are neither whole nor absent."""
        self.placings = 0

    @property
    def head(self) -> NDArray[np.float32]:
        """The rows that hold the tree and the solids."""
        return self.rows[: -(-(self.first_edge - self.start) // TABLE_WIDTH)]

    def place(self, *poses: Iterable[Occluder]) -> None:
        """Sets the poses from a snapshot of each member: those now, and perhaps those before."""
        numbers = chain.from_iterable([(*o.position, o.rotation) for some in poses for o in some])
        given = np.fromiter(numbers, float).reshape(len(poses), -1, 3).take(self._owners, axis=1)
        # As complex numbers, turning is a product.
        pairs = np.empty((len(poses), self.count, 2), np.complex128)
        pairs[..., :1] = given[..., :2].view(np.complex128)
        pairs[..., 1] = np.exp(given[..., 2] * (1j * np.pi / 180))
        self._table[:, :4], self._table[:, 4:8] = pairs[0].view(float), pairs[-1].view(float)

        of_leaves = pairs.take(self._solid_of_leaf, axis=1)
        centers = (of_leaves[..., 0] + self._centers * of_leaves[..., 1])[..., None].view(float)
        turns = abs(of_leaves.view(float)[..., 2:])
        halves = turns * self._halves[:, :1] + turns[..., ::-1] * self._halves[:, 1:]
        both = np.concatenate([centers - halves, -centers - halves], axis=2)
        boxes = np.minimum(both[0], both[-1])
        if self.placings % 64 == 0:  # Leaves that move drift apart from their neighbours.
            self.tree.arrange(boxes, self._leaves)
        self.tree.fit(boxes)
        self.placings += 1

    def remove(self, numbers: list[int]) -> Boxes:
        """Empties the leaves of some solids, and returns the box that they lay in."""
        gone = np.zeros(self.count, bool)
        gone[numbers] = True
        nodes = self.tree.first_leaf + np.flatnonzero(gone[self._solid_of_leaf[self.tree.order]])
        box: Boxes = self.tree.texels[nodes].min(axis=0, initial=EMPTY)
        self.tree.texels[nodes], self._table[gone, 8] = EMPTY, 0  # On no layer.
        return box


def _leaf_starts(ends: NDArray[np.float32], solid: NDArray[np.intp]) -> NDArray[np.intp]:
    """A leaf is a few edges that follow on from each other."""
    apart = np.diff(solid, prepend=-1) > 0
    apart[1:] |= (ends[1:, 0] != ends[:-1, 2]) | (ends[1:, 1] != ends[:-1, 3])
    starts = np.flatnonzero(apart)
    lengths = np.diff(starts, append=len(ends))
    run, turn = pair_up(np.where(lengths > 2 * EDGES_PER_LEAF, -(-lengths // EDGES_PER_LEAF), 1))
    return starts[run] + EDGES_PER_LEAF * turn


def _centers_and_halves(boxes: Boxes) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    low, high = boxes[:, :2], -boxes[:, 2:]
    return ((low + high) / 2).view(np.complex128)[:, 0], (high - low) / 2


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
