"""What the vertex shader needs to know of some paths: which cubics to draw, in how many segments.

This is all the work that moving points cost in Python. OpenGL 3.3 cannot draw a count that the GPU
has found, so the counts are found here, and stroke.vert decides where the segments lie. Arrays have
a column for each cubic, because NumPy is fast along long rows.
"""

from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.paths import GAUSS, MAX_SEGMENTS_OF_A_CUBIC, Beziers, Indices, velocity_weights

Flags: TypeAlias = NDArray[np.bool_]
Region: TypeAlias = tuple[float, ...]
"""The least x and y, then the greatest."""

MAX_SEGMENTS = 16_000_000
HAIRPIN_BULGE = 0.4  # As in spacing.glsl.
SLOWEST = 0.8  # A segment's least speed, as a share of that at a Gauss node in it.
WIDTH_ERROR = 0.25  # In pixels: by how much a segment may cut a peak of `width_along`.
ONWARD = 0.3
"""A simple path cannot overlap itself. This is the cosine of the most by which it may point away
from its end."""
SMOOTH = 0.9999
"""The cosine of the sharpest corner in one."""

# From a cubic's three legs to its velocities at the Gauss nodes, then its acceleration at its
# start, its middle and its end.
_DERIVATIVES = frozen([*velocity_weights(GAUSS[:, 0]), (-6, 6, 0), (-3, 0, 3), (0, -6, 6)])
_WEIGHTS, _MEAN = frozen(GAUSS[:, 1]), frozen([0.25, 0.5, 0.25])
_NO_SEGMENTS = np.zeros((0, 4), np.int32)


class Detail(NamedTuple):
    """What decides a layout, besides the paths. It is rounded, so that it seldom changes."""

    region: Region
    """Where a cubic could show."""
    zoom: float
    bulge: float
    """In pixels: how far a segment may stray from its chord. Its arc is far closer to the curve."""
    sway: float
    """The acceleration that sway adds to a path of one cubic, in world units."""
    width: float
    """What multiplies each path's own width."""
    measured: bool
    """Whether anything depends on lengths along the paths."""
    reach: float | None
    """The greatest distance of a stroke's edge from its path, if overlaps are to be found."""


class Layout(NamedTuple):
    cubics: Floats
    """(C, 16), as four texels: two of control points; the shares of the path's length at the two
    ends, that length, and 1 if the path is closed; the cubics before and after, round the path,
    and the segments to a world unit that its changes of width need."""
    segments: NDArray[np.int32]
    """(S, 4): the cubic, its path, its first segment and its number of them."""
    overlapping: NDArray[np.int32]
    """The same for only those paths whose strokes may overlap themselves."""
    joined: bool
    """Whether any two cubics meet."""


class Links:
    """How cubics make up paths. It stays the same while their points move."""

    def __init__(self, owners: Indices) -> None:
        """`owners` are the paths of the cubics, in rising order."""
        self.cubics, self.owners = np.arange(len(owners)), owners
        self.firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        self.counts = np.diff(self.firsts, append=len(owners))
        self.lasts = self.firsts + self.counts - 1
        self.chained = len(self.firsts) < len(owners)
        self.before, self.after = self.cubics - 1, self.cubics + 1
        self.before[self.firsts], self.after[self.lasts] = self.lasts, self.firsts
        self.ranks = self.spread(np.arange(len(self.firsts), dtype=np.float64))

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a column for each path to one for each cubic."""
        return values.repeat(self.counts, axis=-1) if self.chained else values

    def over_path(self, reduction: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """For each cubic, a reduction of the values of all the cubics of its path."""
        return self.spread(reduction.reduceat(values, self.firsts)) if self.chained else values


def link(shape: bytes) -> tuple[Links, Indices]:
    """For paths of a `Beziers.shape`: their links, and where each cubic's 8 numbers lie."""
    counts = np.frombuffer(shape, np.intp)
    links = Links(np.arange(len(counts)).repeat(counts))
    return links, 2 * (3 * links.cubics + links.owners) + np.arange(8)[:, None]


class Cubics:
    """The control points of some paths, as (4, 2, C)."""

    def __init__(self, paths: Beziers, links: Links, places: Indices) -> None:
        self.links = links
        self.points = points = paths.points.take(places, mode="clip").reshape(4, 2, -1)
        self._bounds = *points.min(axis=(0, 2)).tolist(), *points.max(axis=(0, 2)).tolist()
        # Repeated points have no direction to make a join with. A path of nothing else is a dot.
        self._repeated: Flags | None = None
        if links.chained and not (solid := (points[1:] != points[0]).any(axis=(0, 1))).all():
            solid[links.firsts] |= ~np.logical_or.reduceat(solid, links.firsts)
            self._repeated = None if solid.all() else ~solid

    def near(self, region: Region) -> tuple["Shape", Flags | None]:
        """The cubics to lay out, and which of those reach into the region."""
        (left, top, right, bottom), (x0, y0, x1, y1) = region, self._bounds
        links, repeated = self.links, self._repeated
        if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom and repeated is None:
            return self._whole, None
        low, high = self._boxes
        visible = (low[0] <= right) & (low[1] <= bottom) & (high[0] >= left) & (high[1] >= top)
        if repeated is None and 2 * np.count_nonzero(visible) > len(visible):
            return self._whole, visible  # Too few are hidden to be worth new links.
        reaching = links.over_path(np.logical_or, visible)
        used = np.flatnonzero(reaching if repeated is None else reaching & ~repeated)
        return Shape(Links(links.owners[used]), self.points.take(used, 2)), visible[used]

    @cached_property
    def _whole(self) -> "Shape":
        return Shape(self.links, self.points)

    @cached_property
    def _boxes(self) -> tuple[Floats, Floats]:
        return self.points.min(axis=0), self.points.max(axis=0)


class Shape:
    """What follows from some cubics alone. Strokes of any style on the same paths share it."""

    def __init__(self, links: Links, points: Floats) -> None:
        count = len(links.cubics)
        self.links, self.points, self._legs = links, points, points[1:] - points[:-1]
        derivatives = _DERIVATIVES @ self._legs.reshape(3, 2 * count)
        sizes = _sizes(derivatives.reshape(len(derivatives), 2, count))
        self.speeds, self.accelerations = sizes[:-3], sizes[-3:]
        self._chords = points[3].take(links.lasts, 1) - points[0].take(links.firsts, 1)
        self.closed = ~np.logical_or(*self._chords)

    @cached_property
    def extents(self) -> tuple[Any, Any, Any]:
        return _extents(_WEIGHTS @ self.speeds, self.links)

    def tangled(self, reach: float) -> Flags:
        """Whether each path's stroke may overlap itself, if it reaches so far to either side."""
        return self._tightest <= reach

    @cached_property
    def _tightest(self) -> Floats:
        """For each path, no more than the radius of any bend; 0 if it does not run onward."""
        # The radius of a bend is at least the speed squared over the acceleration.
        radii = self.speeds.min(axis=0) ** 2 / (self.accelerations.max(axis=0) + 1e-6)
        radii *= _runs_onward(self._legs, self._chords, self.links)
        return np.minimum.reduceat(radii, self.links.firsts) if self.links.chained else radii


def lay_out(cubics: Cubics, detail: Detail, kinks: Floats | None, pieces: int) -> Layout:
    """Widths change in so many straight `pieces` along a path. `kinks` are the sharpest changes of
    slope between those, for each path or for all.
    """
    shape, visible = cubics.near(detail.region)
    links, speeds, accelerations = shape.links, shape.speeds, shape.accelerations
    table = np.zeros((16, len(links.cubics)), np.float32)
    if not table.size:
        return Layout(table.T, _NO_SEGMENTS, _NO_SEGMENTS, False)
    table[:8], table[12], table[13] = shape.points.reshape(8, -1), links.before, links.after
    if detail.measured:
        table[8], table[9], table[10] = shape.extents
        table[11] = links.spread(shape.closed)

    acceleration = swayed = _MEAN @ accelerations
    if detail.sway:
        swayed = acceleration + detail.sway * (table[9] - table[8]) ** 2
    density = _density(speeds, acceleration, swayed, detail)
    if kinks is not None:  # Evenly by length. None is under two pixels, if there are over two.
        wanted = np.maximum(kinks * (detail.width * detail.zoom / (8 * WIDTH_ERROR)), pieces)
        wanted = (wanted * (kinks > 0)).take(links.owners, mode="clip")
        most = np.maximum(table[10] * (detail.zoom / 2), 2)
        table[14] = rate = np.minimum(wanted, most) / (table[10] + 1e-9)
        np.maximum(density, speeds * rate, out=density)
    # This rounds up, but not from a whole number with a small error in it.
    steps = np.minimum(_WEIGHTS @ density + 0.999, MAX_SEGMENTS_OF_A_CUBIC).astype(np.intp)
    if visible is not None:
        steps *= visible

    segments, overlapping = _segments(links, steps), _NO_SEGMENTS
    # A path of one segment, such as a dot, has nothing to overlap.
    if detail.reach is not None and (links.chained or steps.max() > 1):
        if detail.sway or (tangled := shape.tangled(detail.reach)).all():
            overlapping = segments
        elif tangled.any():
            overlapping = _segments(links, steps * links.spread(tangled))
    return Layout(table.T, segments, overlapping, links.chained or bool(shape.closed.any()))


def _density(speeds: Floats, acceleration: Floats, swayed: Floats, detail: Detail) -> Floats:
    """Segments to a unit of each cubic's parameter, at the Gauss nodes. See spacing.glsl."""
    for_a_pixel = np.sqrt(swayed * (detail.zoom / 8))
    finest = np.maximum(for_a_pixel * HAIRPIN_BULGE**-0.5, np.minimum(6 * for_a_pixel, 12))
    density: Floats = speeds + 1e-20
    np.divide(acceleration / SLOWEST, density, out=density)
    np.minimum(density, finest, out=density)
    np.maximum(density, for_a_pixel * detail.bulge**-0.5 + 0.01, out=density)
    return density


def _segments(links: Links, steps: Indices) -> NDArray[np.int32]:
    ends = steps.cumsum()
    if ends[-1] > MAX_SEGMENTS:
        raise BadValueError(
            f"Splines: the points in view take {ends[-1]:,} segments; the limit is {MAX_SEGMENTS:,}"
        )
    rows = np.empty((len(steps), 4), np.int32)
    rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3] = links.cubics, links.owners, ends - steps, steps
    return rows.repeat(steps, axis=0)


def _runs_onward(legs: Floats, chords: Floats, links: Links) -> Flags:
    """Whether each cubic starts smoothly, and points toward its path's end all along."""
    sizes = _sizes(legs.copy())
    toward = links.spread(chords / (ONWARD * np.hypot(*chords) + 1e-20))
    onward: Flags = np.logical_and.reduce(_dot(legs, toward) > sizes)
    if links.chained:
        smooth = _dot(legs[0, :, 1:], legs[2, :, :-1]) >= sizes[0, 1:] * sizes[2, :-1] * SMOOTH
        smooth[links.lasts[:-1]] = True
        onward[1:] &= smooth
    return onward


def _extents(lengths: Floats, links: Links) -> tuple[Any, Any, Any]:
    """The shares of its path at which each cubic starts and ends, and the path's length."""
    if not links.chained:
        return 0, 1, lengths
    wide = np.add(lengths, 1e-300, dtype=np.float64)
    totals = links.over_path(np.add, wide)
    # Shares, not lengths, are summed across paths, so that a huge one costs the rest no digits.
    ends = (wide / totals).cumsum() - links.ranks
    starts = ends.take(links.before)
    starts[links.firsts], ends[links.lasts] = 0, 1
    return starts, ends, totals


def _dot(a: Floats, b: Floats) -> Floats:
    """Of vectors of shape (..., 2, C)."""
    products = a * b
    return products[..., 0, :] + products[..., 1, :]


def _sizes(vectors: Floats) -> Floats:
    """Of vectors of shape (K, 2, C), which it overwrites."""
    vectors *= vectors
    squares: Floats = vectors[:, 0] + vectors[:, 1]
    np.sqrt(squares, out=squares)
    return squares
