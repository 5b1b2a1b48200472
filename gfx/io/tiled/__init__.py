"""Maps from the Tiled editor, as occluders, lights and emitters."""

from gfx.io.tiled.level import Level, nodes_for, read_tiled

__all__ = ["Level", "nodes_for", "read_tiled"]
