"""The wood and leaves of a plant of size 1 that grows along +x, at any stage of its growth.

Points are complex numbers. Growth spreads from the root at an even pace, so the share of the way
to the farthest twig is also the time at which the wood gets there.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.paths import bernstein, first_part
from gfx.passes.splines.lsystem import Branches

Array: TypeAlias = NDArray[Any]

UNFOLDING = 0.18
"""The share of growth that a leaf takes to open. The wood is done that much before the end."""
PIPE_EXPONENT = 0.52
"""A branch's width goes with this power of the length of wood that it carries: Leonardo's rule."""
BOUGH = 1 / 24
"""The most of all the wood that one clump of leaves grows on."""


class Limbs(NamedTuple):
    """Branches or leaves, as far as they have grown."""

    points: Array
    """(N, 4)."""
    widths: Array
    """Of branches, (N, 2) at their ends, in trunks. Of leaves, (N,) in open leaves."""
    spans: Array
    """(N, 2): the shares of the way from the root at which they start and end."""


class Wood:
    def __init__(self, branches: Branches) -> None:
        points = branches.points.view(np.complex128)[..., 0] * 1j
        lengths = np.abs(points[:, 3] - points[:, 0])
        parents = branches.parent.tolist()
        # The extra slot stands for the ground, which is every trunk's parent, -1.
        reach, carried = [*lengths.tolist(), 0.0], [*lengths.tolist(), 0.0]
        heaviest = [0.0] * len(reach)
        for index, parent in enumerate(parents):
            reach[index] += reach[parent]
        for index, parent in reversed(list(enumerate(parents))):
            carried[parent] += carried[index]
            heaviest[parent] = max(heaviest[parent], carried[index])
        boughs = list(range(len(parents)))
        for index, parent in enumerate(parents):
            if parent >= 0 and carried[parent] <= BOUGH * carried[-1]:
                boughs[index] = boughs[parent]
        self.boughs = np.array(boughs)
        self.points = points / (np.abs(points[:, 3]).max() or 1)
        self.spans = np.column_stack([np.take(reach, parents), reach[:-1]]) / max(reach)
        # A branch ends as wide as its widest child starts, so a fork has no knob.
        self.widths = (np.column_stack([carried, heaviest])[:-1] / heaviest[-1]) ** PIPE_EXPONENT
        typical = np.median(lengths[lengths > 0])  # Steps can shrink to nothing.
        self.leafiness = lengths / (np.array(carried[:-1]) + typical) ** 2

    def at(self, growth: float) -> Limbs:
        front = min(growth / (1 - UNFOLDING), 1.0)
        born = self.spans[:, 0] < front
        start, end = self.spans[born].T
        spans = np.column_stack([start, np.minimum(end, front)])
        t = (spans[:, 1] - start) / np.maximum(end - start, 1e-12)
        points = np.ascontiguousarray(first_part(self.points[born].T, t).T)
        # Wood thickens from when the front passes, so each shoot comes to a point.
        age = (front - spans + 1e-12) / (1 - spans + 1e-12)
        return Limbs(points, self.widths[born] * age**0.7, spans)


class Foliage:
    """Leaves on the thin twigs, in a clump to each bough: far clumps first, and shade first."""

    def __init__(self, wood: Wood, count: int, seed: int) -> None:
        randoms = np.random.default_rng([seed, 2]).random((7, count))
        shares = np.cumsum(wood.leafiness)
        twigs = np.searchsorted(shares, randoms[0] * shares[-1])
        t = np.sqrt(randoms[1])
        stalks = (bernstein(t) * wood.points[twigs]).sum(axis=1)
        # Light falls from above, on each clump and on the whole, and far clumps get less.
        clumps = np.unique(wood.boughs[twigs], return_inverse=True)[1]
        nearness = np.random.default_rng([seed, 3]).random(count)[clumps]
        light = 0.3 * _z_scores(stalks.real, clumps) + stalks.real + 0.7 * nearness
        light += 0.45 * randoms[2]
        order = np.lexsort([light, nearness])
        twigs, t, randoms = twigs[order], t[order], randoms[:, order]
        start, end = wood.spans[twigs].T
        self.stalks = stalks[order]
        self.light = light[order].argsort().argsort() / max(count - 1, 1) + 0.35 * (
            randoms[6] - 0.5
        )
        self.heights = start + (end - start) * t
        self.headings = np.angle(wood.points[twigs, 3] - wood.points[twigs, 0])
        self.splays = (randoms[3] * 2 - 1) * np.radians(100)
        self.sizes = 0.7 + 0.6 * randoms[4]
        # A twig's end is the latest that the wood can get to a leaf's stalk.
        self.births = (1 - UNFOLDING) * (end + (1 - end) * (0.35 + 0.6 * randoms[5]))

    def at(self, growth: float, size: float) -> Limbs:
        """A leaf starts rolled up along its twig, then lengthens, swings out and widens."""
        x = ((growth - self.births) / UNFOLDING).clip(0, 1)
        opened = x * x * (3 - 2 * x)
        turns = self.headings[:, None] + (self.splays * opened)[:, None] * (0, 0.8, 0.9, 1)
        lengths = size * self.sizes * np.sqrt(opened)
        points = self.stalks[:, None] + np.outer(lengths, np.arange(4) / 3) * np.exp(1j * turns)
        return Limbs(points, self.sizes * opened, np.column_stack([self.heights] * 2))


def _z_scores(values: Array, groups: Array) -> Array:
    """By how many standard deviations each value is above the mean of its group."""

    def mean(of: Array) -> Array:
        return (np.bincount(groups, of) / np.bincount(groups))[groups]

    above = values - mean(values)
    return np.asarray(above / np.sqrt(mean(above**2) + 1e-12))
