"""The geometry of objects and tiles. A point is a complex number, x + yj, with y down."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.world.tracing import simplify, trace

Run: TypeAlias = NDArray[np.complex128]
"""The points of a polygon or a polyline."""

ELLIPSE_SIDES = 24
# Points are rounded to this share of a pixel, so that those of neighbouring tiles are equal.
STEP = 1 / 256


def kind_of(thing: Any) -> str:
    """Which of pytiled-parser's classes a layer or an object is."""
    return type(thing).__name__


def placed(points: Any, thing: Any) -> Any:
    """From an object's own axes to those of its layer."""
    return points * np.exp(1j * np.radians(thing.rotation)) + complex(*thing.coordinates)


def stretched(points: Any, factors: complex) -> Any:
    return points.real * factors.real + 1j * points.imag * factors.imag


def outline_of(thing: Any) -> Run:
    """In the object's own axes. A point and a text have only their middle."""
    width, height = thing.size
    kind = kind_of(thing)
    if kind in ("Polygon", "Polyline"):
        return np.array([complex(*point) for point in thing.points])
    if kind == "Ellipse" and width and height:
        angles = np.linspace(0, 2 * np.pi, ELLIPSE_SIDES, endpoint=False)
        return np.asarray((1 + np.cos(angles)) * width / 2 + (1 + np.sin(angles)) * height / 2 * 1j)
    if kind == "Rectangle" and (width or height):
        return np.array(list(dict.fromkeys([0j, width, complex(width, height), height * 1j])))
    return np.array([complex(width, height) / 2])


def is_solid(thing: Any, outline: Run) -> bool:
    return len(outline) > 2 and kind_of(thing) != "Polyline"


def clockwise(loop: Run) -> Run:
    """On the screen, which puts the solid on the right of each edge."""
    return loop if (loop.conj() * np.roll(loop, -1)).imag.sum() >= 0 else loop[::-1]


def traced(solid: NDArray[np.bool_]) -> list[Run]:
    """The outlines of a tile's art. Stair steps become slopes, and the tile's borders stay."""
    points, lengths = trace(solid)
    size = solid.shape[::-1]
    tolerance = max(1, min(size) / 64)
    runs = []
    for loop in np.split(points, lengths.cumsum()[:-1]) if len(points) else ():
        run, fewer = loop @ (1, 1j), simplify(loop, tolerance) @ (1, 1j)
        runs.append(run[np.isin(run, fewer) | ((loop == 0) | (loop == size)).any(axis=1)])
    return runs


def merged(copies: Iterable[tuple[Run, Run]]) -> list[Run]:
    """The outlines of loops, each laid at many places, without the borders that they share."""
    starts, ends = [np.empty(0, complex)], [np.empty(0, complex)]
    for loop, places in copies:
        points = (loop / STEP).round() + (places[:, None] / STEP).round()
        starts.append(points.ravel())
        ends.append(np.roll(points, -1, axis=1).ravel())
    a, b = np.concatenate(starts), np.concatenate(ends)
    for _ in range(2):  # The upright edges, and after a quarter turn the level ones.
        a, b = (-1j * points for points in _cancel_upright(a, b))
    return [_without_notches(-STEP * loop) for loop in _chained(a, b)]


def _without_notches(loop: Run) -> Run:
    """Where two sloping tiles meet, a step of one pixel is left, which would cast a streak."""
    if len(loop) <= 4:
        return loop
    before, after = loop - np.roll(loop, 1), np.roll(loop, -1) - loop
    return np.asarray(loop[before * (-1j) != np.where(abs(after) == 1, after, 0)])


def _cancel_upright(a: Run, b: Run) -> tuple[Run, Run]:
    """Sums the edges along each upright line. Where two run opposite ways, nothing is left."""
    upright = a.real == b.real
    stops, which = np.unique(np.concatenate([a[upright], b[upright]]), return_inverse=True)
    changes = np.bincount(which, np.repeat([1, -1], upright.sum())).astype(int)
    stops, counts = stops[changes != 0], changes[changes != 0].cumsum()
    first = np.repeat(np.arange(len(stops)), abs(counts))
    backward = counts[first] < 0
    starts, ends = stops[first + backward], stops[first + ~backward]
    return np.concatenate([a[~upright], starts]), np.concatenate([b[~upright], ends])


def _chained(a: Run, b: Run) -> list[Run]:
    """Edges as loops. As many leave each point as arrive there, so sorting pairs them up."""
    following = np.empty(len(a), int)
    following[b.argsort(kind="stable")] = a.argsort(kind="stable")
    unvisited, loops = dict(enumerate(following.tolist())), []
    while unvisited:
        first, edge = unvisited.popitem()
        loop = [first]
        while edge != first:
            loop.append(edge)
            edge = unvisited.pop(edge)
        if len(loop) > 2:
            loops.append(a[loop])
    return loops
