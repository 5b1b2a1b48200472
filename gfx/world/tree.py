"""A tree of bounding boxes, as world/edges.glsl walks it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.paths import Indices

Boxes: TypeAlias = NDArray[np.floating[Any]]
"""(N, 4): the least x and y, then minus the greatest. So the union of boxes is their minimum."""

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

    def __init__(self, count: int) -> None:
        self.first_leaf = _capacity(count)
        self.texels = np.full((3 * self.first_leaf, 4), EMPTY, np.float32)
        self.order = np.arange(count)

    def arrange(self, boxes: Boxes, leaves: NDArray[Any]) -> None:
        """Puts leaves that lie together under one node. `leaves` has a row for each."""
        self.order = nearby_order(boxes[:, :2] - boxes[:, 2:])
        self.texels[2 * self.first_leaf :][: len(leaves), : leaves.shape[1]] = leaves[self.order]

    def fit(self, boxes: Boxes) -> None:
        """Gives the leaves their boxes, and every node the box of its children."""
        texels, level = self.texels, self.first_leaf
        texels[level : level + len(boxes)] = boxes.take(self.order, axis=0)
        while level > 1:
            pairs = np.minimum(texels[level : 2 * level : 2], texels[level + 1 : 2 * level : 2])
            level //= 4
            np.minimum(pairs[::2], pairs[1::2], out=texels[level : 2 * level])


def _capacity(count: int) -> int:
    """The least power of 4 that is at least `count`."""
    return 1 << (max(count - 1, 0).bit_length() + 1 & ~1)
