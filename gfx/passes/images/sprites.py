"""Many copies of an image, or of the frames of an atlas, in one draw."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gfx.core.arrays import Colors, Floats, Numbers, Points, check_floats, common_length, frozen
from gfx.core.camera import Size
from gfx.core.errors import BadValueError
from gfx.core.graph import Link
from gfx.core.kinds import NOT_NEGATIVE, Choice, Number, Point, is_number
from gfx.core.param import Animated, Param, param, required
from gfx.core.pixels import Bitmap, OptionalPixels, Pixels
from gfx.core.size import Dimensions
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import Blend
from gfx.gpu.formats import DATA
from gfx.gpu.images import convert, image_texture
from gfx.gpu.picture import Picture, Space
from gfx.gpu.resources import Texture
from gfx.passes.images.image import Filter

FLAT = (0.5, 0.5, 1.0, 1.0)
_PER_SPRITE = "position size scale rotation frame flip_x flip_y color opacity"


class Rectangles(Param[ArrayLike | Iterable[Iterable[float]] | None, Floats | None]):
    """Rows of x, y, width and height."""

    animated = False

    def check(self, value: Any) -> Floats:
        form = "a list of (x, y, width, height), each with some width and height"
        array = check_floats(self, value, form)
        if array.shape[1:] != (4,) or not array.size or not array[:, 2:].all():
            raise BadValueError(f"must be {form}")
        return array


class Sizes(Points):
    """A width and height for each of N things, one pair for all, or one number for squares."""

    def check(self, value: Any) -> Floats:
        return super().check((value, value) if is_number(value) else value)


OptionalSizes: TypeAlias = Annotated[Param[Animated[ArrayLike] | None, Floats | None], Sizes]


class Sprites(Pass):
    """Draws N sprites in order. Each array has a row for every sprite, or one value for all."""

    source: Input = required(doc="The picture to draw over.")
    image: Pixels = required(doc="One sprite, or an atlas of frames.")
    position: Points = param((0.0, 0.0), unit="px", doc="Where each one's anchor lies.")
    size: OptionalSizes = param(
        None, range=NOT_NEGATIVE, unit="px", doc="Width and height; by default the frame's own."
    )
    scale: Numbers = param(1.0, range=NOT_NEGATIVE, slider=(0, 8), doc="Multiplies the size.")
    rotation: Numbers = param(0.0, slider=(-180, 180), unit="deg", doc="About the anchor.")
    frame: Numbers = param(
        0,
        range=NOT_NEGATIVE,
        slider=(0, 64),
        group="Atlas",
        doc="Which frame of the atlas, rounded down.",
    )
    flip_x: Numbers = param(
        False, range=(0, 1), group="Orientation", doc="Mirrors the picture left to right."
    )
    flip_y: Numbers = param(
        False, range=(0, 1), group="Orientation", doc="Mirrors the picture top to bottom."
    )
    color: Colors = param("white", doc="A tint that multiplies the image.")
    opacity: Numbers = param(1.0, range=(0, 1), doc="Multiplies the alpha.")
    intensity: Number = param(1.0, range=(0, 1e4), slider=(0, 8), doc="Brightness; over 1 blooms.")
    anchor: Point = param(
        (0.5, 0.5),
        slider=(0, 1),
        group="Orientation",
        doc="The point at `position`, as shares of width and height.",
    )
    grid: Dimensions = param(
        (1, 1),
        group="Atlas",
        when=lambda s: s.regions is None,
        doc="The atlas's columns and rows. Frames count along rows.",
    )
    regions: Rectangles = param(
        None,
        range=NOT_NEGATIVE,
        unit="px",
        group="Atlas",
        doc="Each frame's (x, y, w, h), in place of a grid.",
    )
    filter: Choice[Filter] = param("linear", doc='"nearest" keeps pixel art sharp.')
    blend: Choice[Literal["alpha", "add", "multiply"]] = param(
        "alpha", doc="How they are mixed in."
    )
    normal_map: OptionalPixels = param(
        None, group="Normals", doc="Normals, laid out as `image` is."
    )
    green: Choice[Literal["up", "down"]] = param(
        "up",
        group="Normals",
        when=lambda s: s.normal_map is not None,
        doc="Which way the normal map's green points: up for OpenGL, down for DirectX.",
    )

    @property
    def normals(self) -> SpriteNormals:
        """These sprites' normals, for `Lighting(normals=...)`."""
        return SpriteNormals(self)

    def validate(self) -> None:
        common_length(self)
        size = self.image.size
        if self.normal_map and self.normal_map.size != size:
            raise self._refuse("normal_map", f"must be the size of the image, {size}")
        if self.regions is None:
            if size[0] % self.grid[0] or size[1] % self.grid[1]:
                raise self._refuse("grid", f"must divide the image's size, {size}, evenly")
        elif (self.regions[:, :2] + self.regions[:, 2:] > size).any():
            raise self._refuse("regions", f"must lie within the image, which is {size}")
        frames = self.grid[0] * self.grid[1] if self.regions is None else len(self.regions)
        if (last := float(self.frame.max(initial=0))) >= frames:
            raise self.params["frame"].refuse(last, f"must be under {frames}, the number of frames")

    def _refuse(self, name: str, reason: str) -> BadValueError:
        return self.params[name].refuse(getattr(self, name), reason)

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        return [{}, {"position": []}]

    def draw(self, canvas: Canvas) -> Picture:
        below = canvas.picture(self.source)
        # Glows and shadows are not surfaces.
        surfaces = below.extras.get("sprites", ()) + (self,) * (self.blend == "alpha")
        if not common_length(self):
            return below.with_extras(sprites=surfaces)
        target = canvas.over(below)
        self.stamp(canvas, target, "glow" if self.blend == "add" else self.blend)
        return Picture.of(target, extras={"sprites": surfaces})

    def stamp(
        self, canvas: Canvas, target: Texture, blend: Blend, shown: Texture | None = None
    ) -> None:
        """Draws every sprite's colours or, given the picture that they are `shown` in, normals."""
        regions = self.regions
        if regions is None:
            regions = canvas.memo(_cells, self.image.size, self.grid)
        nearest, count = self.filter == "nearest", common_length(self)
        values = vars(self) | {"regions": canvas.table(regions), "normals": shown}
        values |= {
            "atlas": self.regions is not None or len(regions) > 1,
            "in_step": count > 1 and self.rotation.ndim == 0,
        }
        for name in ("image", "normal_map") if shown and self.normal_map else ("image",):
            pixels, data = getattr(self, name), name == "normal_map"
            if values["atlas"] and not nearest:
                values[name] = canvas.memo(_padded, canvas, pixels, regions, data)
            else:
                sampling = {"nearest": nearest, "mipmaps": not nearest}
                values[name] = image_texture(canvas, pixels, data=data, **sampling)
        values["normal_map"] = shown and values["normal_map"]
        arrays = {name: getattr(self, name) for name in _PER_SPRITE.split()}
        shaders = "sprites/sprite.vert", "sprites/sprite.frag"
        canvas.draw(target, *shaders, values, arrays, instances=count, blend=blend)


class SpriteNormals(Pass):
    """The normal maps of sprites, turned and flipped with them, as data for `Lighting`.

    It takes in any `Sprites` that these are drawn straight over. One with no normal map is flat.
    """

    sprites: Link[Sprites] = required(doc="The topmost sprites.")
    under: OptionalInput = param(None, doc="The normals of what lies behind; by default flat.")

    def draw(self, canvas: Canvas) -> Picture:
        target = canvas.target(clear=FLAT)
        if self.under:
            canvas.paint(target, canvas.normals(self.under).decoded(DATA), "alpha")
        for sprites in canvas.picture(self.sprites).extras["sprites"]:
            sprites.stamp(canvas, target, "alpha", canvas.texture(self.sprites))
        return Picture.of(target, Space.DATA)


def _padded(canvas: Canvas, atlas: Bitmap, regions: Floats, data: bool) -> Texture:
    """An atlas whose sides halve evenly, so that each texel of a mipmap is a known square of it."""
    atlas = (atlas.stored if data else None) or atlas
    step = 1 << max(int(regions[:, 2:].min(axis=1).max()).bit_length() - 2, 0)
    padding = [(0, -side % step) for side in atlas.size[::-1]]
    numbers = canvas.upload(np.pad(atlas.array, [*padding, (0, 0)]), swizzle=atlas.swizzle)
    return convert(canvas, numbers, mipmaps=True, nearest=False, repeat=False, data=data)


def _cells(size: Size, grid: Size) -> Floats:
    width, height = size[0] // grid[0], size[1] // grid[1]
    row, column = np.divmod(np.arange(grid[0] * grid[1]), grid[0])
    return frozen(np.stack(np.broadcast_arrays(column * width, row * height, width, height), 1))
