"""A solid thing carved from noise."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from gfx.core.arrays import Gradient, gradient_table
from gfx.core.errors import BadValueError
from gfx.core.graph import Link
from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Color, Number, OptionalNumber, Point, Whole
from gfx.core.node import Node
from gfx.core.param import param, required
from gfx.gpu.canvas import Canvas
from gfx.passes.meshes.surface import (
    MAX_VERTICES,
    OptionalIndices,
    OptionalTriples,
    Surface,
    geosphere,
    surface_of,
)
from gfx.passes.noise.field import Noise
from gfx.passes.noise.lattice import Doubles

TURN = (-180, 180)


class Mesh(Node):
    """A geosphere, or any triangles, displaced and coloured by 3D noise. `Meshes` draws it.

    Its own x runs right, y down and z away. The noise is fixed to it, and sampled at its surface
    before that is displaced, so it needs no UVs and has no seams.
    """

    noise: Link[Noise] = required(doc="A Perlin, Simplex or Worley.")
    position: Point = param((0.0, 0.0), unit="px", doc="Where its origin is.")
    radius: Number = param(
        100.0,
        range=POSITIVE,
        slider=(8, 512),
        unit="px",
        when=lambda m: m.vertices is None,
        doc="Of the geosphere.",
    )
    colors: Gradient = param(("black", "white"), doc="For the noise's values; alpha counts.")
    low: Number = param(0.0, slider=(-1, 2), doc="The value that gets the first colour.")
    high: Number = param(1.0, slider=(-1, 2), doc="The value that gets the last colour.")
    displacement: Number = param(
        0.0, slider=(-100, 100), unit="px", doc="The surface moves out by this times (noise - 0.5)."
    )
    bump: Number = param(
        0.0, slider=(-100, 100), unit="px", doc="More of the same, in the shading only."
    )
    yaw: Number = param(
        0.0, slider=TURN, unit="deg", group="Pose", doc="Turns its front to the right."
    )
    pitch: Number = param(
        0.0, slider=TURN, unit="deg", group="Pose", doc="Then tips its top toward the camera."
    )
    rotation: Number = param(
        0.0, slider=TURN, unit="deg", group="Pose", doc="Then turns it clockwise."
    )
    scale: Number = param(
        1.0, range=POSITIVE, slider=(0.1, 4), group="Pose", doc="Enlarges it, noise and all."
    )
    z: Number = param(
        0.0, slider=(-500, 2000), unit="px", group="Pose", doc="How far behind the world it is."
    )
    gloss: Number = param(
        0.0, range=(0, 1), group="Material", doc="How bright and tight its highlight is."
    )
    glow: Number = param(
        0.0,
        range=NOT_NEGATIVE,
        slider=(0, 8),
        group="Material",
        doc="Light that its colours give off themselves.",
    )
    rim: Color = param(
        "black", group="Material", doc="Light that it scatters at its outline, as air or skin does."
    )
    refraction: OptionalNumber = param(
        None,
        slider=(0, 64),
        unit="px",
        group="Material",
        doc="How far what shows through is bent where it is steep.",
    )
    detail: Whole = param(
        32,
        range=(1, 256),
        slider=(1, 96),
        group="Geometry",
        when=lambda m: m.vertices is None,
        doc="The geosphere has 20 x detail^2 triangles.",
    )
    vertices: OptionalTriples = param(
        None, unit="px", group="Geometry", doc="(N, 3), in place of the geosphere."
    )
    triangles: OptionalIndices = param(
        None, range=(0, MAX_VERTICES - 1), group="Geometry", doc="(M, 3) indices into `vertices`."
    )

    def validate(self) -> None:
        if (self.vertices is None) != (self.triangles is None):
            raise BadValueError("Mesh: give vertices and triangles, or neither for a geosphere")
        if self.vertices is not None and self.triangles is not None:
            count, highest = len(self.vertices), self.triangles.max(initial=-1)
            if highest >= count:
                raise BadValueError(
                    f"Mesh: triangles holds {highest:.0f}, but must index {count} vertices"
                )

    def surface(self, canvas: Canvas) -> tuple[Surface, float]:
        """Its triangles, and what they are multiplied by."""
        if self.vertices is None:
            return geosphere(self.detail), self.radius
        return canvas.memo(surface_of, self.vertices, self.triangles), 1.0

    def matrix(self, center: tuple[float, float]) -> Doubles:
        """From its own space to the world, about `center`."""
        turn = _turn(self.yaw, 0, 2) @ _turn(self.pitch, 1, 2) @ _turn(self.rotation, 0, 1)
        matrix: Doubles = self.scale * turn
        matrix[3] = self.position[0] - center[0], self.position[1] - center[1], self.z, 1
        return matrix

    def uniforms(self, canvas: Canvas, pixel: float) -> dict[str, Any]:
        """Its noise and material. `pixel` is the least width of a pixel on it, in the world."""
        lattice, values = self.noise.prepare(canvas, 0.0, pixel / self.scale)
        cell, offset = lattice.at_origin()
        return (
            values
            | vars(self)
            | {
                "origin_cell": cell,
                "origin_offset": offset,
                "cell_width": lattice.scale,
                "least_pixel": pixel / self.scale,
                "span": max(self.high - self.low, 1e-9, key=abs),
                "table": canvas.memo(gradient_table, self.colors),
            }
        )


@lru_cache(maxsize=256)
def _turn(degrees: float, axis: int, toward: int) -> Doubles:
    """(4, 4): turns one axis toward another."""
    matrix, angle = np.eye(4), math.radians(degrees)
    matrix[axis, axis] = matrix[toward, toward] = math.cos(angle)
    matrix[axis, toward], matrix[toward, axis] = math.sin(angle), -math.sin(angle)
    return matrix
