"""Fields of noise."""

from gfx.passes.noise.gradient import Perlin, Simplex
from gfx.passes.noise.worley import Worley

__all__ = ["Perlin", "Simplex", "Worley"]
