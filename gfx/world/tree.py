"""A tree of bounding boxes, as world/edges.glsl walks it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats
from gfx.core.paths import Indices

Bounds: TypeAlias = NDArray[np.floating[Any]]
"""Boxes as rows: the least x and y, then minus the greatest. So their union is their minimum."""

EMPTY = 1e30
"""All four numbers of a box that holds nothing."""


def nearby_order(points: NDArray[np.floating[Any]]) -> Indices:
    """An order of (N, 2) points in which every aligned run of 4, 16, 64... lies close together."""
    size = _capacity(len(points))
    axes = np.full((2, size), np.inf)
    axes[:, : len(points)] = points.T
    order, run = np.arange(size), size
    while run > 4:
        ranks = axes[0].take(order).reshape(-1, run).argsort()
        order = order.take(ranks + np.arange(0, size, run)[:, None]).ravel()
        axes, run = axes[::-1], run // 4
    return order[: len(points)]


class Tree:
    """Node n is texel n, and has the children 4n to 4n + 3. The leaves' own rows come after."""

    def __init__(self, count: int, room: Floats | None = None) -> None:
        """`room` is an array of texels to lie at the start of."""
        self.first_leaf = level = _capacity(count)
        self.texels = texels = np.empty((3 * level, 4), "f4") if room is None else room[: 3 * level]
        texels[:] = EMPTY
        self._order, self._boxes = np.arange(count), texels[level : level + count]
        # Each step unites pairs of boxes. A level takes two, by way of some spare rows.
        self._steps = []
        while level > 1:
            children, pairs = texels[level : 2 * level], np.empty((level // 2, 4), np.float32)
            level //= 4
            self._steps.append((children[::2], children[1::2], pairs))
            self._steps.append((pairs[::2], pairs[1::2], texels[level : 2 * level]))

    @staticmethod
    def length(count: int) -> int:
        """The texels of a tree with so many leaves."""
        return 3 * _capacity(count)

    def arrange(self, boxes: Bounds, leaves: NDArray[Any]) -> None:
        """Puts leaves that lie together under one node. `leaves` has a row for each."""
        self._order = nearby_order(boxes[:, :2] - boxes[:, 2:])
        self.texels[2 * self.first_leaf :][: len(leaves), : leaves.shape[1]] = leaves[self._order]

    def fit(self, boxes: Bounds) -> None:
        """Gives the leaves their boxes, and every node the box of its children."""
        self._boxes[:] = boxes.take(self._order, axis=0)
        self._unite()

    def remove(self, gone: NDArray[np.bool_]) -> Bounds:
        """Empties some leaves, and returns the box that they lay in."""
        box: Bounds = self._boxes[gone[self._order]].min(axis=0, initial=EMPTY)
        self._boxes[gone[self._order]] = EMPTY
        self._unite()
        return box

    def _unite(self) -> None:
        for first, second, union in self._steps:
            np.minimum(first, second, out=union)


def _capacity(count: int) -> int:
    """The least power of 4 that is at least `count`."""
    return 1 << (max(count - 1, 0).bit_length() + 1 & ~1)
