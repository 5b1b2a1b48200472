"""Filled bezier outlines."""

from gfx.passes.shapes.fill import Fill
from gfx.passes.shapes.shapes import Shapes

__all__ = ["Fill", "Shapes"]
