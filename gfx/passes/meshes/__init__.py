"""Solids that are carved from noise."""

from gfx.passes.meshes.mesh import Mesh
from gfx.passes.meshes.meshes import Meshes

__all__ = ["Mesh", "Meshes"]
