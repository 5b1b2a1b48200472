"""A line round a layer."""

import math
from dataclasses import KW_ONLY

from gfx.core.errors import BadValueError
from gfx.core.kinds import Color, Number
from gfx.core.param import param
from gfx.gpu.base import Effect
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture

MAX_PIXELS = 2000  # Half floats count exactly a little further than this.


class Outline(Effect):
    """Draws a line round the outside of a layer's alpha."""

    shader = "outline/outline.frag"

    color: Color = param("black", doc="Of the line.")
    width: Number = param(2.0, range=(0, MAX_PIXELS), slider=(0, 16), unit="px", doc="Of the line.")
    _: KW_ONLY
    intensity: Number = param(
        1.0, range=(0, 1e4), slider=(0, 16), doc="Multiplies the colour; above 1 it blooms."
    )
    threshold: Number = param(
        0.5, range=(1e-3, 1), doc="The least alpha that counts as part of the layer."
    )

    def draw(self, canvas: Canvas) -> Picture:
        source, pixels = canvas.picture(self.source), self.width * canvas.view.zoom
        reach = min(math.ceil(pixels + 0.5), max(canvas.size))
        if reach > MAX_PIXELS + 1:
            raise BadValueError(
                f"Outline: width={self.width:g} is {pixels:,.0f} pixels at this zoom; "
                f"the limit is {MAX_PIXELS:,}"
            )
        *rgb, alpha = self.color
        values = {
            "layer": canvas.texture(source),
            "rows": (rows := canvas.target(channels=2, dtype="f2")),
            "threshold": self.threshold * 0.998,  # A half float's rounding must not decide.
            "reach": reach,
            "pixels": pixels,
            "ink": (*[channel * self.intensity for channel in rgb], alpha),
        }
        canvas.fill(rows, "outline/rows.frag", values)
        return canvas.shade(self.shader, values, source.as_color())
