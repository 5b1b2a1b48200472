"""Pictures from outside."""

import math
from typing import Annotated, Any, Literal, TypeAlias, get_args

import numpy as np

from gfx.core.camera import Size, View
from gfx.core.foreign import Foreign, foreign, is_foreign
from gfx.core.kinds import (
    POSITIVE,
    Choice,
    Flag,
    Number,
    OptionalPoint,
    Point,
    PointLike,
    is_number,
)
from gfx.core.param import Animated, Param, param, required
from gfx.core.pixels import Bitmap, Pixels
from gfx.gpu.base import Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.hosts import capture, extent
from gfx.gpu.images import image_texture, is_linear, upload
from gfx.gpu.picture import Picture, Space
from gfx.gpu.resources import Texture

Filter = Literal["linear", "nearest"]
Axes = Literal["none", "x", "y", "both"]

# In texels. It settles which way a pixel goes whose centre is on the line between two texels.
TIE_BREAK = 1 / 512


class Repeat(Choice[Axes | bool]):
    """Which axes repeat. True is both, and False is none."""

    @property
    def options(self) -> tuple[str, ...]:
        return get_args(Axes)

    def check(self, value: Any) -> str:
        return super().check(("both" if value else "none") if isinstance(value, bool) else value)


class Pair(Point):
    """A number for x and one for y, or one for both."""

    def check(self, value: Any) -> tuple[float, float]:
        return super().check((value, value) if is_number(value) else value)


class PixelsOrTexture(Pixels):
    """What `Pixels` takes, or a host's GL texture or framebuffer, or `gfx.SCREEN`."""

    forms = f"{Pixels.forms}; or a GL texture or framebuffer; or gfx.SCREEN"

    def check(self, value: Any) -> Any:
        return foreign(value) or super().check(value)

    def unchanged(self, value: Any, seen: Any) -> bool:
        # Nothing tells when a host draws, so its picture counts as new in every frame.
        return not is_foreign(value) and super().unchanged(value, seen)


Factors: TypeAlias = Annotated[Param[Animated[float | PointLike], tuple[float, float]], Pair]
Source: TypeAlias = Annotated[Param[Any, Bitmap | Foreign], PixelsOrTexture]


class Image(Pass):
    """An image that fills the view and ignores the camera or, with a position, is in the world."""

    image: Source = required(
        doc="A path, PIL image, array, pygame Surface, GL texture or framebuffer, or gfx.SCREEN."
    )
    position: OptionalPoint = param(None, unit="px", doc="Where its anchor lies in the world.")
    scale: Number = param(
        1.0, range=POSITIVE, slider=(0.25, 8), doc="World units per texel, if it is in the world."
    )
    anchor: Point = param(
        (0.0, 0.0), slider=(0, 1), doc="The point at `position`, as shares of its width and height."
    )
    repeat: Repeat = param("none", doc="Tiles the world along these axes, from `position` or 0.")
    parallax: Factors = param(
        (1.0, 1.0),
        slider=(0, 2),
        doc="How fast it scrolls with the camera: 1 is with the world, 0 not at all.",
    )
    filter: Choice[Filter] = param("linear", doc='"nearest" keeps pixel art sharp.')
    flip_y: Flag = param(False, doc="Turns it upside down.")

    @property
    def screen_fixed(self) -> bool:
        return self.position is None and self.repeat == "none"

    def draw(self, canvas: Canvas) -> Picture:
        picture = self._picture(canvas, self.image)
        if isinstance(self.image, Bitmap) and self.image.stored:
            picture.numbers = self._picture(canvas, self.image.stored).numbers
        return picture

    def _picture(self, canvas: Canvas, image: Bitmap | Foreign) -> Picture:
        size = image.size if isinstance(image, Bitmap) else extent(canvas.device, image)
        flipped = self.flip_y != isinstance(image, Foreign)
        if self.screen_fixed and size == canvas.size:
            numbers = _numbers(canvas, image, size, mipmaps=False)
            if flipped:
                return _decoded(canvas, "image.frag", {"image": numbers, "read": "flipped"})
            # Only a software driver gains more by knowing this than it takes to find out.
            opaque = canvas.device.software and isinstance(image, Bitmap) and image.opaque
            picture = _decoded(canvas, "read.frag", {"image": numbers, "opaque": opaque})
            if is_linear(numbers):  # It is its own pixels, so a pass that wants them makes no copy.
                picture.texture, picture.shared = numbers, True
            return picture
        values = self._placement(canvas.view, size, flipped)
        mipmaps = self.filter == "linear" and values["level"] > 0
        values["image"] = numbers = _numbers(canvas, image, size, mipmaps)
        if self.filter == "nearest":
            return _decoded(canvas, "image.frag", values | {"read": "nearest"})
        linear = is_linear(numbers)
        texture = image_texture(canvas, numbers, mipmaps=mipmaps, repeat=True, data=linear)
        space = Space.LINEAR if linear else Space.COLOR
        picture = canvas.shade("image.frag", values | {"image": texture}, space=space)
        if not linear:
            values["read"] = "numbers"
            picture.numbers = canvas.shade("image.frag", values, space=Space.DATA)
        return picture

    def _placement(self, view: View, size: Size, flipped: bool) -> dict[str, Any]:
        """The uniforms that take pixels to texels, worked out in doubles for far-off cameras."""
        texels = np.array(size, float)
        repeats = np.array([self.repeat in (axis, "both") for axis in "xy"], float)
        if self.screen_fixed:
            to_texels, middle = np.diag(texels / view.size), texels / 2
        else:
            eye = view.home + np.subtract(view.center, view.home) * self.parallax
            middle = (eye - (self.position or (0, 0))) / self.scale + texels * self.anchor
            to_texels, flipped = view.inverse[:2] / self.scale, flipped != view.y_up
        if flipped:
            to_texels, middle[1] = to_texels * (1, -1), texels[1] - middle[1]
        density = np.hypot(*to_texels)
        middle = np.where(repeats, middle % texels, middle)
        return {
            "to_texels": to_texels,
            "middle": middle + TIE_BREAK * np.minimum(density, 1) * (self.filter == "nearest"),
            "repeats": repeats,
            "endless": np.maximum(repeats, self.screen_fixed),
            "density": density,
            "level": max(round(math.log2(min(density.max(), texels.max())), 6), 0),
        }


def _numbers(canvas: Canvas, image: Bitmap | Foreign, size: Size, mipmaps: bool) -> Texture:
    if isinstance(image, Foreign):
        return capture(canvas, image, size, mipmaps)
    return canvas.memo(upload, canvas.device, image, mipmaps and not image.linear)


def _decoded(canvas: Canvas, shader: str, values: dict[str, Any]) -> Picture:
    """An image that is read unfiltered, and so can be decoded on the way at next to no cost."""
    if is_linear(values["image"]):
        picture = canvas.shade(shader, values, space=Space.LINEAR)
    else:
        numbers = canvas.shade(shader, values, space=Space.DATA)
        picture = canvas.shade("decode.frag", {}, numbers, Space.COLOR)
        picture.numbers = numbers
    picture.free = True
    return picture
