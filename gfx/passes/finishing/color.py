"""Effects on each pixel's colour. Any run of them is one draw."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gfx.core.kinds import Choice, Flag, Number
from gfx.core.param import param, required
from gfx.gpu.base import Effect
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.passes.finishing.cube import CubeFile

STOPS = (-20, 20)

# Linear sRGB to the cone responses of the Bradford transform.
_TO_CONES = np.array([[0.4227, 0.4913, 0.0274], [0.0557, 0.9615, 0.0232], [0.0214, 0.0876, 0.9805]])
_FROM_CONES = np.linalg.inv(_TO_CONES)
# In stops for each cone: about the way from daylight to 4500 K, and as far across that line.
_WARMER = np.array([0.10, 0.0, -0.62])
_PINKER = np.array([0.06, -0.05, 0.20])
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class ColorEffect(Effect):
    """An effect whose shader takes colour apart from alpha, and so is told of any halo."""

    def shade(self, canvas: Canvas, dithers: bool = False, **values: Any) -> Picture:
        source = canvas.picture(self.source)
        format = source.format.but(dither=True) if dithers else None
        values["glows"] = source.format.glows
        return canvas.shade(self.shader, vars(self) | values, source, format)


class Tonemap(ColorEffect):
    """Rolls light that is brighter than white off smoothly, instead of clipping it."""

    shader = "finishing/tonemap.frag"

    curve: Choice[Literal["vivid", "agx", "aces", "neutral", "reinhard"]] = param(
        "vivid", doc='"vivid" leaves painted colours alone and burns bright lights to white.'
    )
    exposure: Number = param(
        0.0, range=STOPS, slider=(-4, 4), unit="stops", doc="Brightens before the curve."
    )
    dither: Flag = param(True, doc="Whether to dither the output, so that gradients don't band.")

    def draw(self, canvas: Canvas) -> Picture:
        return self.shade(canvas, self.dither, gain=2**self.exposure)


class Grade(ColorEffect):
    """Adjusts exposure, white balance, contrast and saturation, in linear light."""

    shader = "finishing/grade.frag"

    exposure: Number = param(
        0.0, range=STOPS, slider=(-4, 4), unit="stops", doc="Each stop doubles the light."
    )
    contrast: Number = param(
        1.0, range=(0, 4), slider=(0.5, 2), doc="The power that steepens tones about middle grey."
    )
    saturation: Number = param(1.0, range=(0, 10), slider=(0, 2), doc="0 is grey.")
    temperature: Number = param(
        0.0, range=(-4, 4), slider=(-1, 1), doc="White balance: cooler below 0, warmer above."
    )
    magenta: Number = param(
        0.0, range=(-4, 4), slider=(-1, 1), doc="White balance: greener below 0, pinker above."
    )

    def draw(self, canvas: Canvas) -> Picture:
        balance = canvas.memo(_balance, self.exposure, self.temperature, self.magenta)
        return self.shade(canvas, balance=balance)


def _balance(exposure: float, temperature: float, magenta: float) -> NDArray[np.float64]:
    """A von Kries adaptation that leaves white as bright as it was, times the exposure."""
    gains = np.exp2(temperature * _WARMER + magenta * _PINKER)
    # Written as a change from the identity, so that no change is exact.
    matrix = np.eye(3) + _FROM_CONES @ np.diag(gains - 1) @ _TO_CONES
    return np.asarray(matrix * (2**exposure / (1 + _LUMINANCE @ (matrix.sum(axis=1) - 1))))


class Lut(ColorEffect):
    """Grades by a lookup table from a .cube file. It goes after `Tonemap`."""

    shader = "finishing/lut.frag"

    file: CubeFile = required(doc="A .cube file: a 3D table, a 1D one, or both.")
    strength: Number = param(1.0, range=(0, 1), doc="How much of the grade is used.")
    space: Choice[Literal["srgb", "linear"]] = param("srgb", doc="What the table takes and gives.")

    def draw(self, canvas: Canvas) -> Picture:
        file = self.file
        return self.shade(
            canvas,
            **vars(file),
            table=canvas.table(file.rows),
            curve=file.sizes[0] > 0,
            cube=file.sizes[1] > 0,
        )


class Dither(ColorEffect):
    """Hides the bands in smooth 8-bit gradients, for scenes that have no `Tonemap` to do it."""

    shader = "finishing/dither.frag"

    def draw(self, canvas: Canvas) -> Picture:
        return self.shade(canvas, dithers=True)
