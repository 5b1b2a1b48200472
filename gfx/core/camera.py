"""Where the world lands in the picture."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.kinds import Number, Point
from gfx.core.node import Node
from gfx.core.param import param, required

Size: TypeAlias = tuple[int, int]


class Camera(Node):
    """Looks at a point of the world. With no camera, world and screen coincide."""

    center: Point = required(unit="px", doc="The world point at the middle of the picture.")
    zoom: Number = param(1.0, range=(1e-6, 1e6), slider=(0.25, 8), doc="Pixels per world unit.")
    rotation: Number = param(
        0.0,
        slider=(-180, 180),
        unit="deg",
        doc="Turns the camera clockwise, so the world turns back.",
    )


@dataclass(frozen=True)
class View:
    """A camera and a picture size, as the transform between world points and pixels."""

    size: Size
    center: tuple[float, float]
    zoom: float = 1.0
    rotation: float = 0.0
    y_up: bool = False
    """Whether the world is mirrored, so that its y runs up the screen."""
    home: tuple[float, float] = (0.0, 0.0)
    """Where `center` would be with no camera."""

    @cached_property
    def turn(self) -> tuple[float, ...]:
        """Turns and scales a world offset into pixels: the first two rows of `matrix`."""
        angle, flip = math.radians(self.rotation), -1 if self.y_up else 1
        cos, sin = self.zoom * math.cos(angle), self.zoom * math.sin(angle)
        return cos, -sin * flip, sin, cos * flip

    @cached_property
    def turn_back(self) -> tuple[float, ...]:
        a, b, c, d = [entry / self.zoom / self.zoom for entry in self.turn]
        return a, c, b, d

    @cached_property
    def matrix(self) -> NDArray[np.float64]:
        """(3, 2): `(x, y, 1) @ matrix` is the pixel of a world point."""
        return _affine(self.turn, self.center, (self.size[0] / 2, self.size[1] / 2))

    @cached_property
    def inverse(self) -> NDArray[np.float64]:
        """(3, 2): `(x, y, 1) @ inverse` is the world point of a pixel."""
        return _affine(self.turn_back, (self.size[0] / 2, self.size[1] / 2), self.center)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The least x and y, then the greatest, of the world in view."""
        (x, y), (width, height), (a, b, c, d) = self.center, self.size, map(abs, self.turn_back)
        across, down = (a * width + c * height) / 2, (b * width + d * height) / 2
        return x - across, y - down, x + across, y + down

    def to_pixel(self, world: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.asarray(world) @ self.matrix[:2] + self.matrix[2])

    def to_world(self, pixel: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.asarray(pixel) @ self.inverse[:2] + self.inverse[2])


def _affine(
    turn: tuple[float, ...], start: tuple[float, float], end: tuple[float, float]
) -> NDArray[np.float64]:
    """(3, 2): applies `turn`, and takes `start` to `end`. Doubles place a far camera exactly."""
    (a, b, c, d), (x, y) = turn, start
    return np.array([(a, b), (c, d), (end[0] - (x * a + y * c), end[1] - (x * b + y * d))])


_shared_view = lru_cache(maxsize=16)(View)


def view_of(
    camera: Camera | None, size: Size, stage: Size | None = None, y_up: bool = False
) -> View:
    """What a camera's snapshot shows at `size`, of a scene that was laid out for size `stage`."""
    width, height = stage or size
    cover = max(size[0] / width, size[1] / height)
    home = width / 2, height / 2
    if camera is None:
        return _shared_view(size, home, cover, 0.0, y_up, home)
    return _shared_view(size, camera.center, camera.zoom * cover, camera.rotation, y_up, home)
