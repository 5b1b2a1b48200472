"""Layering."""

from dataclasses import KW_ONLY
from typing import Literal

from gfx.core.kinds import Choice, Number
from gfx.core.param import param, required
from gfx.gpu.base import Effect, Input
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture, Space

Mode = Literal[
    "alpha", "add", "multiply", "screen", "lighten", "darken", "mask", "erase", "normal",
    "overlay", "hard-light", "soft-light", "color-dodge", "color-burn", "difference", "exclusion",
    "hue", "saturation", "color", "luminosity",
]  # fmt: skip


class Composite(Effect):
    """Lays one picture over another."""

    over: Input = required(doc="The picture on top.")
    mode: Choice[Mode] = param(
        "alpha", doc='How they mix. "mask" and "erase" cut the source by the alpha of `over`.'
    )
    opacity: Number = param(1.0, range=(0, 1), doc="How much of `over` is used.")
    _: KW_ONLY
    mix: Choice[Literal["linear", "srgb"]] = param(
        "linear", doc='"srgb" blends as browsers and paint programs do.'
    )

    def draw(self, canvas: Canvas) -> Picture:
        below, above = canvas.picture(self.source), canvas.picture(self.over)
        format = below.format
        if format.space is not above.format.space and self.mode not in ("mask", "erase"):
            below = below.as_color()  # Data on top is an amount of light, as for a multiply.
            format = below.format.but(space=Space.COLOR)
        if self.mode in ("add", "screen"):
            format = format.but(glows=True)
        values = vars(self) | {"mix": "linear"} if format.space is Space.DATA else vars(self)
        if (color := above.extras.get("color")) is not None:  # A fade or a flash needs no texture.
            values = values | {"over": None, "solid": color}
        mixed = canvas.shade(self.shader, values, below, format)
        # Figures, or a lit world, over a backdrop are still the scene for the passes that follow.
        is_backdrop = self.mode in ("alpha", "normal") and "heights" not in below.extras
        return mixed.inheriting(above) if is_backdrop else mixed
