"""From data to colour."""

from dataclasses import KW_ONLY

from gfx.core.arrays import Gradient
from gfx.core.gradients import Mix, gradient_in
from gfx.core.kinds import Choice, Number
from gfx.core.param import param
from gfx.gpu.base import Effect
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture, Space


class Ramp(Effect):
    """Colours noise or heights from a gradient."""

    colors: Gradient = param(
        ("black", "white"), doc="Evenly spaced colours, or (position, colour) stops."
    )
    low: Number = param(0.0, slider=(-1, 2), doc="The value that gets the first colour.")
    high: Number = param(1.0, slider=(-1, 2), doc="The value that gets the last colour.")
    _: KW_ONLY
    mix: Choice[Mix] = param("linear", doc="The colour space in which colours are mixed.")

    def draw(self, canvas: Canvas) -> Picture:
        values = vars(self) | {"table": canvas.memo(gradient_in, self.colors, self.mix)}
        return canvas.shade(self.shader, values, canvas.data(self.source), Space.COLOR)
