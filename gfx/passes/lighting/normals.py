"""From heights to normals."""

from gfx.core.kinds import Number
from gfx.core.param import param, required
from gfx.gpu.base import Generator, Input
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import DATA
from gfx.gpu.picture import Picture


class Normals(Generator):
    """The normal map of a height field, for `Lighting(normals=...)`."""

    shader = "lighting/normals.frag"

    height: Input = required(doc="Noise, or any picture whose red channel is a height.")
    strength: Number = param(
        12.0,
        range=(-1e6, 1e6),
        slider=(-64, 64),
        unit="px",
        doc="How high a value of 1 stands. Below 0, bumps are dents.",
    )

    def draw(self, canvas: Canvas) -> Picture:
        values = vars(self) | {"height": canvas.data(self.height)}
        # Half floats will do for what is made from a direction.
        normals = canvas.shade(self.shader, values, space=DATA.but(precise=False))
        return normals.with_extras(storage=(4, "nu2"))
