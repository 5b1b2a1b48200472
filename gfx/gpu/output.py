"""The last picture of a scene, in 8 bits."""

from functools import cached_property

from gfx.gpu.canvas import Canvas
from gfx.gpu.images import undecoded
from gfx.gpu.picture import Picture, Space
from gfx.gpu.resources import Texture

PLAIN = "RGBA"
"""The usual form. The others are the swizzles of pygame's Surfaces."""


class Output:
    """A picture with its encoding as one more fused stage, drawn once in each form that is wanted.

    A program wants the same form frame after frame, so the one last asked for is drawn up front.
    """

    def __init__(self, canvas: Canvas, picture: Picture, form: str) -> None:
        self.canvas = canvas
        self.picture = picture
        canvas.begin({}, {})
        if numbers := undecoded(picture):
            self.encoded = numbers
        else:
            srgb = picture.space is not Space.DATA
            values = {"srgb": srgb, "dither": picture.dither, "glows": picture.glows}
            self.encoded = canvas.shade("encode.frag", values, picture)
        self._drawn: dict[str, Texture] = {}
        self.drawn(form)

    def drawn(self, form: str) -> Texture:
        if form not in self._drawn:
            self._drawn[form] = self._draw(form)
        return self._drawn[form]

    @cached_property
    def upturned(self) -> Texture:
        """RGBA8 with its bottom row first, as OpenGL has it."""
        texture = self.canvas.target(dtype="f1")
        values = {"image": self.drawn(PLAIN), "placed": (0, 0, *texture.size), "whole": True}
        self.canvas.fill(texture, "present.frag", values)
        return texture

    def _draw(self, form: str) -> Texture:
        canvas, picture = self.canvas, self.encoded
        if form != PLAIN:
            values = {"bgr": form[0] == "B", "opaque": form[3] == "1"}
            picture = canvas.shade("deliver.frag", values, picture)
        texture = canvas.target(dtype="f1")
        canvas.paint(texture, picture)
        return texture
