"""The plainest picture."""

from gfx.core.kinds import Color
from gfx.core.param import param
from gfx.gpu.base import Generator
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture, stage


class Solid(Generator):
    """One colour."""

    color: Color = param("black", doc='Any colour, or "transparent".')

    def draw(self, canvas: Canvas) -> Picture:
        values = {"color": self.color}
        return Picture((stage(self.shader, values),), cheap=True, extras=values)
