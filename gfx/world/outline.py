"""The kind of parameter that holds polygons or polylines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Floats, check_floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.kinds import PointLike
from gfx.core.node import snapshot
from gfx.core.param import Animated, Follower, Moment, Param
from gfx.core.paths import Indices
from gfx.world.overlaps import overlaps, pair_up

Shape: TypeAlias = bytes
"""Edges as rows of float32 `ax, ay, bx, by`. Bytes join and compare far faster than arrays do."""

MOST_PARTS = 64


class Outline:
    """Runs of points, end to end in one array. It never changes, so it keeps what it works out."""

    def __init__(self, points: Floats, lengths: tuple[int, ...]) -> None:
        self.points = points
        self.shape = lengths
        self.shortest = min(lengths)

    def edges(self, closed: bool, y_up: bool) -> Shape:
        """Polygons have the solid on the right of each edge."""
        return self._closed_edges if closed else self._open_edges

    def pieces(self, y_up: bool) -> Iterable[Shape]:
        """The polygons in pieces that touch, so that an edit changes few of them."""
        return (self.edges(True, y_up),)

    @cached_property
    def _open_edges(self) -> Shape:
        return packed(np.delete(ring(self.points, self.shape), np.cumsum(self.shape) - 1, axis=0))

    @cached_property
    def _closed_edges(self) -> Shape:
        edges = ring(self.points, self.shape)
        loop = np.repeat(np.arange(len(self.shape)), self.shape)
        ax, ay, bx, by = (edges - np.tile(edges[0, :2], 2)).T
        backwards = np.bincount(loop, ax * by - ay * bx) < 0
        if len(self.shape) > 1:
            backwards ^= _holes(edges, loop, backwards)
        turned = backwards[loop]
        return packed(np.concatenate([edges[~turned], edges[turned][::-1, [2, 3, 0, 1]]]))


class Traced(Sequence[Any]):
    """Points that follow the `outline` of another node. They read as a list of lists of points."""

    def __init__(self, mask: Any) -> None:
        self._mask = mask

    def follow(self, moment: Moment) -> Outline:
        return snapshot(self._mask, moment).outline  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return len(self.follow(Moment(0)).shape)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __iter__(self) -> Iterator[Any]:
        outline = self.follow(Moment(0))
        return (run.tolist() for run in np.split(outline.points, np.cumsum(outline.shape)[:-1]))

    def __repr__(self) -> str:
        return f"<traced from {type(self._mask).__name__.lower()}>"


class Outlines(Param[Animated[ArrayLike | Iterable[PointLike] | Iterable[ArrayLike]], Outline]):
    """An (N, 2) array of points, or a list of such arrays of any lengths."""

    def check(self, value: Any) -> Outline:
        form = "a list of (x, y) points, or a list of such lists"
        try:
            runs = list(value) if np.ndim(value[0][0]) else [value]
            lengths = tuple(map(len, runs))
            joined = runs[0] if len(runs) == 1 else np.concatenate(runs)
        except (TypeError, ValueError, LookupError):
            raise BadValueError(f"must be {form}") from None
        points = check_floats(self, joined, form)
        if points.shape[1:] != (2,):
            raise BadValueError(f"must be {form}")
        if min(lengths) < 2:
            raise BadValueError("must have at least 2 points in each outline, or 3 if closed")
        return Outline(points, lengths)

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        return (None, given.follow) if isinstance(given, Traced) else super().bind(given)

    def mix(self, a: Outline, b: Outline, share: float) -> Outline:
        return Outline(frozen(a.points + (b.points - a.points) * share), a.shape)


def ring(points: NDArray[Any], lengths: ArrayLike) -> NDArray[np.float64]:
    """The edges of some loops of points."""
    following = np.arange(1, len(points) + 1)
    following[np.cumsum(lengths) - 1] -= lengths
    return np.hstack([points, points[following]], dtype=np.float64)


def packed(edges: NDArray[Any]) -> Shape:
    edges = edges.astype(np.float32)
    return edges.compress((edges[:, :2] != edges[:, 2:]).any(axis=1), axis=0).tobytes()


def cut(edges: NDArray[Any], longest: ArrayLike) -> tuple[NDArray[Any], Indices]:
    """Edges in equal parts, no longer than `longest` if few will do, and the edge of each part."""
    runs = np.subtract(edges[:, 2:], edges[:, :2], dtype=np.float64)
    parts = np.ceil(np.hypot(*runs.T) / longest).clip(1, MOST_PARTS).astype(np.intp)
    source, turn = pair_up(parts)
    pieces, inner = edges.take(source, axis=0), np.flatnonzero(turn)
    whole = source[inner]
    pieces[inner, :2] += runs[whole] * turn[inner, None] / parts[whole, None]
    pieces[inner - 1, 2:] = pieces[inner, :2]
    return pieces, source


def _holes(
    edges: NDArray[np.float64], loop: Indices, backwards: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Which loops lie inside an odd number of others, by counting crossings to their left."""
    ax, ay, bx, by = edges.T
    starts = np.flatnonzero(np.diff(loop, prepend=-1))
    # Each loop is tested just inside its tallest edge, where it touches no neighbour.
    tallest = np.lexsort((-abs(by - ay), loop))[starts]
    rise = (by - ay)[tallest]
    x = (ax + bx)[tallest] / 2 - 1e-6 * np.where(backwards, -rise, rise)
    y = (ay + by)[tallest] / 2
    corners = edges[:, :2]
    boxes = np.hstack([np.minimum.reduceat(corners, starts), np.maximum.reduceat(corners, starts)])

    def nested(inner: Indices, outer: Indices) -> NDArray[np.bool_]:
        """By their boxes. Loops that merely overlap are both solid."""
        gaps = (boxes[inner] - boxes[outer]) * (1, 1, -1, -1)
        return np.asarray((gaps >= 0).all(axis=1) & (gaps > 0).any(axis=1))

    outer, inner = overlaps(boxes.T, np.array([x, y, x, y]))
    kept = nested(inner, outer)
    enclosed, enclosing = np.unique(inner[kept]), np.isin(loop, outer[kept])
    by_height = enclosed[y[enclosed].argsort()]
    first, last = np.searchsorted(y[by_height], [np.minimum(ay, by), np.maximum(ay, by)])
    edge, turn = pair_up((last - first) * enclosing)
    inner, outer = by_height[first[edge] + turn], loop[edge]
    crossing = ax[edge] + (y[inner] - ay[edge]) * (bx - ax)[edge] / (by - ay)[edge]
    crossed = inner[nested(inner, outer) & (crossing < x[inner])]
    return np.asarray(np.bincount(crossed, minlength=len(x)) % 2 == 1)
