"""Paths from fonts and from SVG files. The libraries of the `vector` extra read them."""

from gfx.vector.svg import svg_paths
from gfx.vector.text import text_paths

__all__ = ["svg_paths", "text_paths"]
