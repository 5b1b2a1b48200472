"""What a pass returns: the recipe for an image, drawn only when something needs its pixels."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from gfx.core.color import Rgba
from gfx.gpu.resources import Texture
from gfx.gpu.shader import Variant, find_shader


class Space(Enum):
    """What a picture's numbers mean, and so where sRGB encoding applies."""

    COLOR = auto()
    """Linear light. It is encoded for output, and to be read as data: a normal map's file gets
    its own numbers back."""
    LINEAR = auto()
    """Floats that were never sRGB. They are encoded for output, and read as data as they are."""
    DATA = auto()
    """Noise, heights and normals. They are never converted."""


class Stage(NamedTuple):
    """One `vec4 effect(vec4 color, vec2 pixel)`, with the values of its uniforms."""

    variant: Variant
    values: Mapping[str, Any]


class Picture:
    """Stages that give the premultiplied colour of each pixel. More can be added at no draw."""

    __slots__ = (
        "color",
        "dither",
        "free",
        "glows",
        "numbers",
        "shared",
        "space",
        "stages",
        "texture",
        "whole",
    )

    def __init__(self, stages: tuple[Stage, ...], space: Space) -> None:
        self.stages = stages
        self.space = space
        self.dither = False
        """Whether to dither when this is rounded to 8 bits."""
        self.glows = False
        """Whether it may hold more light than its alpha can carry: a halo over clear pixels."""
        self.free = False
        """Whether the stages cost no more than reading a texture, so are never worth baking."""
        self.texture: Texture | None = None
        """The same pixels, once they have been drawn."""
        self.whole: Texture | None = None
        """What this was cut or padded from, if it was drawn with another margin."""
        self.color: Rgba | None = None
        """The colour of every pixel, if there is only one."""
        self.numbers: Picture | None = None
        """This as data with straight alpha, which an image has to hand without converting."""
        self.shared = False
        """Whether `texture` is wanted later, and so must not be drawn over."""

    @classmethod
    def of(cls, texture: Texture, space: Space = Space.COLOR) -> "Picture":
        """A picture that is already drawn, at the size of the frame."""
        picture = cls((), space)
        picture.become(texture)
        return picture

    def inherit(self, source: "Picture") -> None:
        """Takes on what a picture that this was made from asks of the output's encoding."""
        self.dither |= source.dither
        self.glows |= source.glows

    def become(self, texture: Texture) -> None:
        """Swaps dear stages for their result, which lets go of all that they read."""
        self.texture = texture
        if not self.free:
            values = {"image": texture, "half": texture.dtype == "f2"}
            self.stages = (Stage(find_shader("read.frag").variant(values), values),)
            self.free = True
