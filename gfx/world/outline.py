"""The kind of parameter that holds polygons or polylines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Floats, check_floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.kinds import PointLike
from gfx.core.node import snapshot
from gfx.core.param import Animated, Follower, Moment, Param
from gfx.world.overlaps import Indices, overlaps, pair_up


class Outline:
    """Runs of points, end to end in one array. It never changes, so it keeps what it works out."""

    def __init__(self, points: Floats, lengths: tuple[int, ...], wound: bool = False) -> None:
        """`wound` says that the runs already have the solid on their right."""
        self._wound = wound
        self.points = points
        self.shape = lengths
        self.shortest = min(lengths)

    @cached_property
    def open_edges(self) -> bytes:
        """Rows of float32 `ax, ay, bx, by`. Bytes join far faster than small arrays do."""
        return _packed(np.delete(self._ring(), np.cumsum(self.shape) - 1, axis=0))

    @cached_property
    def closed_edges(self) -> bytes:
        """The same for polygons, each turned so that the solid is on the right of its edges."""
        edges = self._ring()
        if self._wound:
            return _packed(edges)
        loop = np.repeat(np.arange(len(self.shape)), self.shape)
        ax, ay, bx, by = (edges - np.tile(edges[0, :2], 2)).T
        backwards = np.bincount(loop, ax * by - ay * bx) < 0
        if len(self.shape) > 1:
            backwards ^= _holes(edges, loop, backwards)
        return _packed(np.where(backwards[loop, None], edges[:, [2, 3, 0, 1]], edges))

    def _ring(self) -> NDArray[np.float64]:
        following = np.arange(1, len(self.points) + 1)
        following[np.cumsum(self.shape) - 1] -= self.shape
        return np.hstack([self.points, self.points[following]], dtype=np.float64)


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


def _packed(edges: NDArray[np.float64]) -> bytes:
    return frozen(edges[(edges[:, :2] != edges[:, 2:]).any(axis=1)]).tobytes()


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
