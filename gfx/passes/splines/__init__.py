"""Strokes along bezier paths, and plants made of them."""

from gfx.passes.splines.lsystem import LSystem
from gfx.passes.splines.splines import Splines
from gfx.passes.splines.tree import Tree

__all__ = ["LSystem", "Splines", "Tree"]
