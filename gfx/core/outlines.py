"""Shapes, which are lists of paths, and the kind of parameter that holds them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.errors import BadValueError
from gfx.core.param import Animated
from gfx.core.paths import (
    Beziers,
    Indices,
    Packed,
    PackedParam,
    PathsLike,
    check_paths,
    evaluate,
    joined,
)


class Shape(list[Any]):
    """A list of paths that belong together, such as letters and their holes.

    Where a list of shapes is wanted, this counts as one shape, and not as one for each path.
    """


@dataclass(frozen=True, eq=False)
class Outlines:
    """The paths of N shapes, laid end to end. It is known by its identity."""

    paths: Beziers
    sizes: Indices
    """(N,): how many paths each shape has. A shape may have none."""

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def shape(self) -> tuple[Any, ...]:
        """Outlines of one shape can be mixed."""
        return tuple(self.sizes.tolist()), self.paths.shape

    @cached_property
    def owners(self) -> Indices:
        """(P,): the shape that each path is part of."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def point_counts(self) -> Indices:
        """(N,): how many points each shape has."""
        return np.bincount(self.owners, 3 * self.paths.counts + 1, len(self)).astype(np.intp)

    @cached_property
    def extents(self) -> Floats:
        """(N, 4): the least x and y of each shape's curves, then the greatest."""
        points = evaluate(self.paths.cubics, np.linspace(0, 1, 17))
        owners = self.owners[self.paths.owners]
        return frozen(bounds_by(owners, points.min(axis=1), points.max(axis=1), len(self)))


class OutlineList(PackedParam[Animated[Iterable[PathsLike]], Outlines]):
    """N shapes. Each is a list of paths, or one path."""

    def check(self, value: Any) -> Outlines:
        if isinstance(value, np.ndarray) and value.dtype != object:
            if value.ndim == 4:
                paths = check_paths(self, value.reshape(-1, *value.shape[2:]))
                return Outlines(paths, np.full(len(value), value.shape[1]))
            paths = check_paths(self, value)
            return Outlines(paths, np.ones(len(paths), np.intp))
        if isinstance(value := self.pack(value), Packed):
            if packed := value.beziers():
                return Outlines(packed, np.array(value.groups))
            value = value.given
        if isinstance(value, str | dict) or not hasattr(value, "__len__"):
            raise BadValueError("must be a list of shapes, each a list of (3k+1, 2) paths")
        return self._check_each(_as_shapes(value))

    def pack(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            with suppress(TypeError):
                shapes = _as_shapes(value)
                if _depth(shapes) == 3:
                    return Packed(value, shapes, [1] * len(shapes))
                return Packed(value, joined(shapes), [*map(len, shapes)])
        return value

    def mix(self, a: Outlines, b: Outlines, share: float) -> Outlines:
        return Outlines(a.paths.toward(b.paths, share), a.sizes)

    def _check_each(self, shapes: Any) -> Outlines:
        """The slow way, which takes shapes of mixed forms and names the one that is wrong."""
        checked = [check_paths(self, [])]
        for index, shape in enumerate(shapes):
            try:
                checked.append(check_paths(self, shape))
            except BadValueError as error:
                raise BadValueError(f"is wrong at shape {index}, which {error}") from None
        points = frozen(np.concatenate([paths.points for paths in checked]))
        counts = np.concatenate([paths.counts for paths in checked])
        return Outlines(Beziers(points, counts), np.array([*map(len, checked[1:])], np.intp))


def bounds_by(groups: Indices, lows: Any, highs: Any, count: int) -> Any:
    """(count, 4): a box round the (M, 2) corners in each of some rising groups; zeros if none."""
    boxes = np.zeros((count, 4))
    firsts = np.flatnonzero(np.diff(groups, prepend=-1))
    boxes[groups[firsts], :2] = np.minimum.reduceat(lows, firsts)
    boxes[groups[firsts], 2:] = np.maximum.reduceat(highs, firsts)
    return boxes


def _as_shapes(value: Any) -> Any:
    return [value] if isinstance(value, Shape) or _depth(value) == 2 else value


def _depth(value: Any) -> int:
    """How many levels of lists or arrays lie above the first number; 0 if there is none."""
    depth = 0
    while isinstance(value, list | tuple | np.ndarray) and depth < 5:
        if getattr(value, "ndim", 1) == 0 or not len(value):
            return 0
        value, depth = value[0], depth + 1
    return depth
