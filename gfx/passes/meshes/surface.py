"""Triangles as a mesh pass draws them: a geosphere, or a user's arrays."""

import itertools
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Floats, check_floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.param import Animated, Param

MAX_VERTICES = 2**24  # Indices are checked as float32, which counts exactly up to here.


class Triples(Param[Animated[ArrayLike], Floats]):
    """Three numbers for each of N things, shape (N, 3)."""

    def check(self, value: Any) -> Floats:
        form = "an (N, 3) array"
        array = check_floats(self, value, form)
        if array.shape != (0,) and array.shape[1:] != (3,):
            raise BadValueError(f"must be {form}, not of shape {array.shape}")
        return array.reshape(-1, 3)


class Indices(Triples):
    """Three whole numbers for each of N triangles."""

    def check(self, value: Any) -> Floats:
        array = super().check(value)
        if (array % 1).any():
            raise BadValueError("must hold whole numbers")
        return array


OptionalIndices: TypeAlias = Annotated[Param[Animated[ArrayLike] | None, Floats | None], Indices]
OptionalTriples: TypeAlias = Annotated[Param[Animated[ArrayLike] | None, Floats | None], Triples]


class Surface(NamedTuple):
    """Vertices, and triangles that run clockwise on screen when their normals face the camera."""

    points: Floats
    normals: Floats
    """For shading: they differ across an edge whose vertices are given twice."""
    outward: Floats
    """For displacement: the same wherever vertices coincide, so that no crack opens."""
    triangles: NDArray[np.uint32]
    reach: float
    """How far the farthest vertex is from the origin."""
    closed: bool
    """If so its normals point out, and the backs of its triangles cannot be seen."""


@lru_cache(maxsize=32)
def geosphere(detail: int) -> Surface:
    """A unit sphere: an icosahedron with each edge cut in `detail`."""
    golden = (1 + 5**0.5) / 2
    ends = itertools.product((-1, 1), (-golden, golden))
    tips = np.array([np.roll((0, a, b), turn) for a, b in ends for turn in range(3)])
    trios = tips[[trio for trio in itertools.permutations(range(12), 3) if trio[0] == min(trio)]]
    sides = np.linalg.norm(trios - np.roll(trios, 1, axis=1), axis=2)
    faces = trios[np.isclose(sides, 2).all(axis=1) & (np.linalg.det(trios) < 0)]

    # One face, as a triangular grid of vertices.
    level = np.indices((detail + 1, detail + 1)).sum(axis=0)
    i, j = np.nonzero(level <= detail)
    number = np.zeros_like(level)
    number[i, j] = range(len(i))
    a, b, c, d = number[:-1, :-1], number[1:, :-1], number[:-1, 1:], number[1:, 1:]
    upright = np.stack([a, b, c], axis=-1)[level[:-1, :-1] < detail]
    inverted = np.stack([b, d, c], axis=-1)[level[1:, 1:] <= detail]

    points = frozen(_unit(np.column_stack([detail - i - j, i, j]) @ faces).reshape(-1, 3))
    triangles = np.add.outer(np.arange(len(faces)) * len(i), np.vstack([upright, inverted]))
    return Surface(points, points, points, triangles.reshape(-1, 3).astype(np.uint32), 1.0, True)


def surface_of(vertices: Floats, triangles: Floats) -> Surface:
    """A mesh with smooth normals. An open one is displaced along cross(b - a, c - a)."""
    points, indices = vertices.astype(np.float64), triangles[:, ::-1].astype(np.intp)
    places = np.unique(points + 0.0, axis=0, return_inverse=True)[1].ravel()  # -0 becomes 0.
    closed = _is_closed(places[indices])
    if closed and np.linalg.det(points[indices]).sum() > 0:
        indices = indices[:, ::-1]
    a, b, c = points[indices.T]
    areas = np.repeat(np.cross(c - a, b - a), 3, axis=0)

    def averaged(groups: NDArray[np.intp]) -> Floats:
        sums = [np.bincount(groups[indices].ravel(), axis, len(points)) for axis in areas.T]
        return frozen(_unit(np.column_stack(sums))[groups])

    reach = float(np.linalg.norm(points, axis=1).max(initial=0))
    normals, outward = averaged(np.arange(len(points))), averaged(places)
    return Surface(vertices, normals, outward, indices.astype(np.uint32), reach, closed)


def _is_closed(triangles: NDArray[np.intp]) -> bool:
    """Whether every edge is run along as often one way as the other."""
    start, end = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    there, back = start * MAX_VERTICES + end, end * MAX_VERTICES + start
    return np.array_equal(np.sort(there), np.sort(back))


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))
