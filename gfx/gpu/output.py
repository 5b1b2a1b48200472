"""The last picture of a scene, in 8 bits."""

from functools import cached_property

from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture

PLAIN = "plain"
"""The form that is an RGBA8 texture, to be shown. The others are orders of bytes, to be read."""


class Output:
    """A picture with its encoding as one more fused stage, drawn once in each form that is wanted.

    A program wants the same form frame after frame, so the one last asked for is drawn at once.
    """

    def __init__(self, canvas: Canvas, picture: Picture, form: str) -> None:
        self.canvas = canvas
        self.picture = picture
        self.form = form
        self._drawn: dict[str, Texture] = {}
        canvas.begin({}, {})
        self.drawn(form)

    def drawn(self, form: str = PLAIN) -> Texture:
        self.form = form
        if form not in self._drawn:
            canvas, picture = self.canvas, self.picture.encoded()
            canvas.device.scope.guard_more(scene=True)
            if form == PLAIN:
                texture = canvas.target(dtype="f1")
            else:
                values = {"bgr": form[0] == "B", "opaque": form[3] == "1"}
                picture = canvas.shade("deliver.frag", values, picture)
                texture = canvas.target(channels=2, dtype="nu2")
            canvas.paint(texture, picture)
            self._drawn[form] = texture
        return self._drawn[form]

    @cached_property
    def flipped(self) -> Texture:
        """With its bottom row first, as OpenGL has it."""
        texture = self.canvas.target(dtype="f1")
        values = {"image": self.drawn(), "placed": (0, 0, *texture.size), "whole": True}
        self.canvas.fill(texture, "present.frag", values)
        return texture
