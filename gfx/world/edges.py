"""Occluders as the arrays that shadows, collisions and global illumination work from."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, frozen
from gfx.world.occluder import Occluder

_EDGE_BYTES = 16


class Edges(NamedTuple):
    """A row for each edge of some occluders."""

    ends: Floats
    """(E, 4), read-only: `ax, ay, bx, by` in the world. Polygons run clockwise on screen and their
    holes the other way, so the solid is on the right, and `(by - ay, ax - bx)` points out of it."""
    closed: NDArray[np.bool_]
    """Whether it bounds a solid. The edges of a polyline have two open sides."""
    layers: NDArray[np.int32]
    self_shadow: NDArray[np.bool_]


def world_edges(occluders: Sequence[Occluder]) -> Edges:
    """The edges of the enabled ones among some snapshots: `canvas.memo(world_edges, occluders)`."""
    enabled = [o for o in occluders if o.enabled]
    outlines = [o.points.edges(o.closed, False) for o in enabled]
    rows = [(*o.position, o.rotation, o.closed, o.layers, o.self_shadow) for o in enabled]
    table = np.fromiter(chain.from_iterable(rows), np.float64, 6 * len(rows)).reshape(-1, 6)
    counts = np.fromiter(map(len, outlines), np.intp, len(outlines)) // _EDGE_BYTES
    # As complex numbers, turning is a product.
    turn = np.exp(1j * np.radians(table[:, 2])).repeat(2 * counts)
    shift = (table[:, 0] + 1j * table[:, 1]).repeat(2 * counts)
    ends = np.frombuffer(b"".join(outlines), np.complex64) * turn + shift
    closed, layers, self_shadow = table[:, 3:].T.astype(np.int32).repeat(counts, axis=1)
    return Edges(frozen(ends.view(np.float64).reshape(-1, 4)), closed > 0, layers, self_shadow > 0)
