"""What a pass returns: the recipe for an image, drawn only when something needs its pixels.

Inside gfx a picture is premultiplied, and its colour is linear. Files, screens and passes that read
data have it encoded: with straight alpha, and its colour in sRGB. All conversions are here.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from gfx.gpu.formats import COLOR, DATA, Format
from gfx.gpu.formats import Space as Space
from gfx.gpu.resources import Texture
from gfx.gpu.shader import ShaderLike, Values, Variant, find_shader

_NO_EXTRAS: Mapping[str, Any] = {}
# The extras that describe the scene and not its colours, and so hold for each pass that follows.
_INHERITED = ("heights", "terrain", "normals", "emissive", "unlit", "figures", "light", "ambient")


class Stage(NamedTuple):
    """One `vec4 effect(vec4 color, vec2 pixel)`, with the values of its uniforms."""

    variant: Variant
    values: Values


def stage(shader: ShaderLike, values: Values) -> Stage:
    return Stage(find_shader(shader).variant(values), values)


class Picture:
    """Stages that give the colour of each pixel. More can be added at no draw.

    `cheap` stages cost no more than reading a texture, so are never worth baking. `extras` are
    further outputs, for the passes that read this one directly. The core knows these: "encoded"
    and "data" are this picture in those forms; "color" is that of every pixel; and "storage" is
    the channels and type of a smaller texture that holds all of some opaque data.
    """

    __slots__ = ("cheap", "extras", "format", "shared", "stages", "texture")

    def __init__(
        self,
        stages: tuple[Stage, ...],
        format: Format = COLOR,
        cheap: bool = False,
        extras: Mapping[str, Any] = _NO_EXTRAS,
    ) -> None:
        self.stages = stages
        self.format = format
        self.cheap = cheap
        self.extras = extras
        self.texture: Texture | None = None
        """The same pixels, once they have been drawn."""
        self.shared = False
        """Whether `texture` is wanted later, and so must not be drawn over."""

    @classmethod
    def of(
        cls, texture: Texture, space: Space | None = None, extras: Mapping[str, Any] = _NO_EXTRAS
    ) -> Picture:
        """A picture that is already drawn, at the frame's size and by default in its own format."""
        picture = cls((), texture.format.to(space) if space else texture.format, extras=extras)
        picture.become(texture)
        return picture

    def become(self, texture: Texture) -> None:
        """Replaces expensive stages with their result, which frees all that they read."""
        self.texture = texture
        if not self.cheap:
            self.stages = (stage("read.frag", {"image": texture, "half": texture.dtype == "f2"}),)
            self.cheap = True

    def then(self, last: Stage, format: Format) -> Picture:
        self.shared = True
        return Picture((*self.stages, last), format)

    def with_extras(self, **extras: Any) -> Picture:
        """The same pixels with other extras."""
        twin = Picture(self.stages, self.format, self.cheap, extras)
        self.shared, twin.shared, twin.texture = True, True, self.texture
        return twin

    def inheriting(self, source: Picture) -> Picture:
        """This with what `source` knows of the scene. Its own extras, even None, come first."""
        known = {name: source.extras[name] for name in _INHERITED if name in source.extras}
        if not known or source is self:
            return self
        heir = Picture(self.stages, self.format, self.cheap, known | dict(self.extras))
        heir.texture, heir.shared = self.texture, self.shared
        return heir

    def decoded(self, format: Format = COLOR) -> Picture:
        """These encoded numbers as a picture, which remembers them so as to give them back."""
        picture = self.then(stage("decode.frag", {"srgb": format.space is Space.COLOR}), format)
        picture.cheap, picture.extras = self.cheap, {"encoded": self}
        return picture

    def encoded(self) -> Picture:
        """As it is shown."""
        space, _, glows, dither, _ = self.format
        values = {"srgb": space is not Space.DATA, "glows": glows, "dither": dither, "shown": True}
        return self.extras.get("encoded") or self.then(stage("encode.frag", values), DATA)

    def as_data(self) -> Picture:
        """As heights or normals: the numbers that its file held, with straight alpha."""
        if "storage" in self.extras:
            return self
        known = self.extras.get("data") or self.extras.get("encoded")
        values = {"srgb": self.format.space is Space.COLOR, "glows": self.format.glows}
        return known or self.then(stage("encode.frag", values), DATA)

    def as_color(self) -> Picture:
        """As light, to mix with other light. Data becomes the colour that it is shown as."""
        if self.format.space is not Space.DATA:
            return self
        return self.as_data().decoded(self.format.but(space=Space.COLOR))
