"""Bloom, colour and screen-space effects."""

from gfx.passes.finishing.blur import Blur
from gfx.passes.finishing.color import Dither, Grade, Lut, Tonemap
from gfx.passes.finishing.distortion import Displace, Pixelate, Shockwave
from gfx.passes.finishing.glow import Bloom, LightShafts
from gfx.passes.finishing.screen import CRT, ChromaticAberration, Grain, Vignette
from gfx.passes.finishing.trails import Trails

__all__ = [
    "CRT",
    "Bloom",
    "Blur",
    "ChromaticAberration",
    "Displace",
    "Dither",
    "Grade",
    "Grain",
    "LightShafts",
    "Lut",
    "Pixelate",
    "Shockwave",
    "Tonemap",
    "Trails",
    "Vignette",
]
