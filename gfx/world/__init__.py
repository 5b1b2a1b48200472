"""What several passes share of a level: the outlines that block things, and sources of light."""

from gfx.world.occluder import Occluder

__all__ = ["Occluder"]
