"""Tile grids and images, whose outlines are traced again whenever they are edited."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.arrays import Numbers, frozen
from gfx.core.errors import BadValueError
from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Number, Point
from gfx.core.node import Node
from gfx.core.param import Animated, Param, param, required
from gfx.core.pixels import SWIZZLES, Pixels
from gfx.world.outline import Outline
from gfx.world.tracing import Loops, simplify, trace


class Grid(Param[Animated[ArrayLike], NDArray[np.bool_]]):
    """Rows of tiles, of which those that are not 0 are solid."""

    def check(self, value: Any) -> NDArray[np.bool_]:
        try:
            cells = np.asarray(value)
        except ValueError:
            cells = np.empty(0)
        if cells.ndim != 2 or cells.dtype.kind not in "biuf":
            raise BadValueError("must be rows of numbers or booleans, all of one length")
        return np.asarray(cells != 0)

    def mix(self, a: Any, b: Any, share: float) -> Any:
        return a


class Mask(Node):
    """The arguments of one of `Occluder`'s constructors, followed as any parameters are."""

    def __init_subclass__(cls, constructor: str) -> None:
        super().__init_subclass__()
        for declared in cls.params.values():
            declared.owner = f"Occluder.{constructor}"

    def loops(self) -> Loops:
        raise NotImplementedError

    @cached_property
    def outline(self) -> Outline:
        """Of a snapshot. With nothing solid, it is one loop that has no edges."""
        points, lengths = self.loops()
        if not len(points):
            return Outline(frozen(np.zeros((3, 2))), (3,))
        return Outline(frozen(points), tuple(lengths.tolist()), wound=True)


class Tiles(Mask, constructor="from_grid"):
    grid: Grid = required(doc="")
    tile: Numbers = param(1.0, range=POSITIVE, doc="")

    def validate(self) -> None:
        if self.tile.shape not in ((), (2,)):
            raise self.params["tile"].refuse(self.tile.tolist(), "must be one number or two")

    def loops(self) -> Loops:
        points, lengths = trace(self.grid)
        return points * self.tile, lengths


class Silhouette(Mask, constructor="from_alpha"):
    image: Pixels = required(doc="")
    threshold: Number = param(0.5, range=(0, 1), doc="")
    tolerance: Number = param(1.0, range=NOT_NEGATIVE, doc="")
    scale: Number = param(1.0, range=POSITIVE, doc="")
    anchor: Point = param((0, 0), doc="")

    def loops(self) -> Loops:
        pivot = np.multiply(self.anchor, self.image.size)
        samples, alpha = self.image.array, self.image.alpha
        if self.image.swizzle == SWIZZLES[1]:
            alpha = samples[..., 0] / (1 if self.image.linear else np.iinfo(samples.dtype).max)
        points, lengths = trace(alpha > self.threshold)
        if len(points) and self.tolerance:
            loops = np.split(points, lengths.cumsum()[:-1])
            loops = [simplify(loop, self.tolerance) for loop in loops]
            points, lengths = np.concatenate(loops), np.array([len(loop) for loop in loops])
        return (points - pivot) * self.scale, lengths
