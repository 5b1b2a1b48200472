"""The last picture of a scene, in 8 bits."""

from functools import cached_property

from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture

PLAIN = "RGBA"
"""The usual order of a pixel's bytes. pygame's Surfaces have others."""


class Output:
    """A picture with its encoding as one more fused stage, drawn once in each order that is wanted.

    A program wants the same order frame after frame, so the one last asked for is drawn at once.
    """

    def __init__(self, canvas: Canvas, picture: Picture, order: str) -> None:
        self.canvas = canvas
        self.picture = picture
        self.order = order
        self._drawn: dict[str, Texture] = {}
        canvas.begin({}, {})
        self.drawn(order)

    def drawn(self, order: str = PLAIN) -> Texture:
        self.order = order
        if order not in self._drawn:
            canvas, picture = self.canvas, self.picture.encoded()
            if order != PLAIN:
                values = {"bgr": order[0] == "B", "opaque": order[3] == "1"}
                picture = canvas.shade("deliver.frag", values, picture)
            canvas.device.scope.guard_more(scene=True)
            canvas.paint(texture := canvas.target(dtype="f1"), picture)
            self._drawn[order] = texture
        return self._drawn[order]

    @cached_property
    def flipped(self) -> Texture:
        """With its bottom row first, as OpenGL has it."""
        texture = self.canvas.target(dtype="f1")
        values = {"image": self.drawn(), "placed": (0, 0, *texture.size), "whole": True}
        self.canvas.fill(texture, "present.frag", values)
        return texture
