"""Pictures from outside."""

import math
from dataclasses import KW_ONLY
from typing import Annotated, Any, Literal, TypeAlias, get_args

import numpy as np

from gfx.core.camera import Size, View, view_of
from gfx.core.errors import BadValueError
from gfx.core.foreign import Foreign, foreign, is_foreign
from gfx.core.kinds import (
    POSITIVE,
    Choice,
    Flag,
    Number,
    OptionalPoint,
    Pair,
    Point,
    PointLike,
)
from gfx.core.param import Animated, Follower, Moment, Param, param, required
from gfx.core.pixels import Bitmap, Pixels, SurfaceView
from gfx.core.surfaces import is_surface
from gfx.gpu.base import Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import COLOR, DATA, Format
from gfx.gpu.hosts import capture, extent, is_multisampled
from gfx.gpu.images import image_texture, is_linear, upload
from gfx.gpu.picture import Picture, Space, stage
from gfx.gpu.resources import Texture

Filter = Literal["linear", "nearest"]
Axes = Literal["none", "x", "y", "both"]

# In texels. It settles which way a pixel goes whose centre is on the line between two texels.
TIE_BREAK = 1 / 512
# A Surface that has changed in so many frames in a row is no longer compared or copied, which would
# cost more than its upload. Once in RECHECK frames, that is put to the test again.
IN_MOTION, RECHECK = 3, 60


class Repeat(Choice[Axes | bool]):
    """Which axes repeat. True is both, and False is none."""

    @property
    def options(self) -> tuple[str, ...]:
        return get_args(Axes)

    def check(self, value: Any) -> str:
        return super().check(("both" if value else "none") if isinstance(value, bool) else value)


class PixelsOrTexture(Pixels):
    """What `Pixels` takes, or a host's GL texture or framebuffer, or `gfx.SCREEN`."""

    forms = f"{Pixels.forms}; or a GL texture or framebuffer; or gfx.SCREEN"

    def check(self, value: Any) -> Any:
        return foreign(value) or super().check(value)

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        if not is_surface(given):
            return super().bind(given)
        compared, last, changes = self._follow(given), None, 0

        def follow(moment: Moment) -> Any:
            nonlocal last, changes
            if changes % RECHECK < IN_MOTION:
                before, last = last, compared(moment)
                changes = 0 if last is before else changes + 1
                return last
            changes += 1
            try:
                return SurfaceView(given)
            except BadValueError as error:
                raise self.refuse(given, str(error)) from None

        return None, follow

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
    _: KW_ONLY
    alpha: Choice[Literal["auto", "straight", "premultiplied"]] = param(
        "auto", doc='"auto" is premultiplied for floats and framebuffers, and otherwise straight.'
    )

    @property
    def screen_fixed(self) -> bool:
        return self.position is None and self.repeat == "none"

    def draw(self, canvas: Canvas) -> Picture:
        picture = self._picture(canvas, self.image)
        if isinstance(self.image, Bitmap) and self.image.stored:
            data = self._picture(canvas, self.image.stored).as_data()
            return picture.with_extras(**{**picture.extras, "data": data})
        return picture

    def _picture(self, canvas: Canvas, image: Bitmap | Foreign) -> Picture:
        size = image.size if isinstance(image, Bitmap) else extent(canvas, image)
        flipped = self.flip_y != (isinstance(image, Foreign) and is_multisampled(canvas, image))
        if self.screen_fixed and size == canvas.size:
            texture = _numbers(canvas, image, size, mipmaps=False)
            if flipped:
                read = stage("image.frag", {"image": texture, "read": "flipped"})
            else:
                opaque = isinstance(image, Bitmap) and image.swizzle[3] == "1"
                read = stage("read.frag", {"image": texture, "opaque": opaque})
            picture = self._decoded(self._in_usual_alpha(Picture((read,)), image, texture), texture)
            own = picture.extras.get("encoded", picture)
            if own.stages == (read,) and not flipped:  # So a pass that wants them makes no copy.
                own.texture, own.shared = texture, True
            return picture
        values = self._placement(canvas.view, size, flipped)
        mipmaps = self.filter == "linear" and values["level"] > 0
        texture = _numbers(canvas, image, size, mipmaps)
        if len((stored := self._in_usual_alpha(Picture.of(texture), image, texture)).stages) > 1:
            texture = _copy(canvas, stored, texture, mipmaps)
        values["image"] = texture
        if self.filter == "nearest":
            nearest = stage("image.frag", values | {"read": "nearest"})
            return self._decoded(Picture((nearest,)), texture)
        linear = is_linear(texture)
        light = image_texture(canvas, texture, mipmaps=mipmaps, repeat=True, data=linear)
        numbers = Picture((stage("image.frag", values | {"read": "numbers"}),), DATA)
        filtered = stage("image.frag", values | {"image": light})
        return Picture(
            (filtered,), self._format(texture), extras={} if linear else {"data": numbers}
        )

    def _in_usual_alpha(self, read: Picture, image: Bitmap | Foreign, texture: Texture) -> Picture:
        """Floats premultiplied, and whole numbers straight."""
        if is_linear(texture):
            return read.decoded(DATA) if self.alpha == "straight" else read
        is_framebuffer = isinstance(image, Foreign) and bool(image.name) and not image.is_texture
        if self.alpha == "premultiplied" or (self.alpha == "auto" and is_framebuffer):
            return read.then(stage("unpremultiply.frag", {}), DATA)
        return read

    def _decoded(self, read: Picture, texture: Texture) -> Picture:
        """An image that is read unfiltered, and so can be decoded on the way at next to no cost."""
        if is_linear(texture):
            return Picture(read.stages, self._format(texture), cheap=True)
        return Picture(read.stages, DATA, cheap=True).decoded(self._format(texture))

    def _format(self, texture: Texture) -> Format:
        space = Space.LINEAR if is_linear(texture) else Space.COLOR
        precise = texture.dtype in ("f4", "nu2")  # Height maps come in these.
        return COLOR.but(space=space, precise=precise, in_world=not self.screen_fixed)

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
    return canvas.memo(upload, canvas, image, mipmaps and not image.linear)


def _copy(canvas: Canvas, picture: Picture, like: Texture, mipmaps: bool) -> Texture:
    texture = canvas.target(like.size, dtype=like.dtype, mipmaps=mipmaps)
    canvas.at(view=view_of(None, like.size)).paint(texture, picture)
    if mipmaps:
        texture.gl.build_mipmaps()
    return texture
