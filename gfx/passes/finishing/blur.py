"""A Gaussian blur whose cost hardly depends on its radius."""

import math

from gfx.core.kinds import LARGEST, NOT_NEGATIVE, Number
from gfx.core.param import param
from gfx.gpu.base import Effect
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture, Space
from gfx.passes.finishing.pyramid import Level, gaussian, halve, kept_level, precompile, resample

# Below this many texels a sampled Gaussian is no longer one, so a finer blur is this one, faded in.
FINEST = 0.5
# A level is halved if the Gaussian left to do there is this wide, or its grid would show. Texels of
# two pixels are too small to, and make do with the finest.
NARROWEST = 0.75


class Blur(Effect):
    """Blurs the picture: it is shrunk, blurred by a few texels and grown back."""

    shader = "finishing/level.frag"

    radius: Number = param(
        4.0,
        range=NOT_NEGATIVE,
        slider=(0, 64),
        unit="px",
        doc="The Gaussian's standard deviation, as in CSS and Pillow.",
    )

    def draw(self, canvas: Canvas) -> Picture:
        canvas.memo(precompile, canvas)
        sigma = self.radius * canvas.view.zoom
        share, source = min(sigma / FINEST, 1.0) ** 2, canvas.picture(self.source)
        lowest = -LARGEST if source.format.space is Space.DATA else 0.0
        source = canvas.shade("finishing/finite.frag", {"share": share, "lowest": lowest}, source)
        level = first = canvas.memo(kept_level, canvas, (1, 1), canvas.size, source.format)
        canvas.paint(first.texture, source)
        source = Picture.of(first.texture)
        if sigma:
            level = canvas.replay(_blurred, first, max(sigma, FINEST))
        values = {"level": level.texture, "to_level": level.to_uv, "share": share}
        return canvas.shade(self.shader, values, source)


def _blurred(canvas: Canvas, level: Level, sigma: float) -> Level:
    """The blurred level, at full or half size."""
    enough = FINEST
    while _remainder(sigma, level.scale[0] * 2) >= enough and level.texture.size != (1, 1):
        level, enough = halve(canvas, level), NARROWEST
    # Only a last texel, which no blur changes, can be left with more than this.
    rest = min(_remainder(sigma, level.scale[0]), 4 * NARROWEST)
    level = gaussian(canvas, gaussian(canvas, level, 0, rest), 1, rest)
    while (scale := level.scale[0] / 2) > 1:
        level = resample(canvas, level, (scale, scale))
    return level


def _remainder(sigma: float, scale: float) -> float:
    """The blur, in texels, that the ways down to a level and back up leave to be done there."""
    return math.sqrt(max(sigma**2 - (scale**2 - 1) / 2, 0)) / scale
