"""What can stand in the `lights` of `Lighting` and `Fog`."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from gfx.core.node import Node
from gfx.gpu.canvas import Canvas
from gfx.gpu.resources import Texture
from gfx.world.occluder import ALL_LAYERS

Falloff: TypeAlias = Literal["smooth", "linear", "inverse", "inverse_square", "flat"]


class GpuLights(NamedTuple):
    """Point lights that live on the GPU.

    Light `i` is texel `(i % width, i // width)` of both textures, which are of one size.
    """

    places: Texture
    """x, y and radius in world units, as 32-bit floats. A radius of 0 costs no pixels."""
    colors: Texture
    """Linear RGB, times the intensity."""
    length: int
    """How many texels are lights."""
    falloff: Falloff = "smooth"
    height: float = 48.0
    """Above the surface, in world units."""
    reach: float = math.inf
    """No radius is greater. Shadows cost less when this is near the truth."""
    size: float = 0.0
    """The radius of each source."""
    shadows: bool = True
    layers: int = ALL_LAYERS


class LightSource(Node):
    """Anything that gives light. To add a kind, derive from this and write `gpu_lights`."""

    described_as = "Light, Lights, Sun or Emitter"

    def gpu_lights(self, canvas: Canvas) -> Sequence[GpuLights]:
        """This source's lights in the frame being drawn. `self` is a snapshot.

        It may draw, and read `canvas.time`. Each pass that lists the source calls it, so it may
        run more than once in a frame.
        """
        return ()

    def join(self, canvas: Canvas) -> None:
        """Is called in the frame in which this node joins a list that was already being drawn."""

    @classmethod
    def all_gpu_lights(cls, canvas: Canvas, sources: Sequence[Self]) -> Sequence[GpuLights]:
        """Those of all the sources of this class that a pass lists. Override it to share draws."""
        return [held for source in sources for held in source.gpu_lights(canvas)]
