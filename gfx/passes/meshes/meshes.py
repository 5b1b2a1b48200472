"""Solid texturing: meshes under a perspective camera."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from pyrr import matrix44

from gfx.core.camera import View
from gfx.core.graph import Items
from gfx.core.kinds import NOT_NEGATIVE, Color, Number, Vector, Whole
from gfx.core.node import with_values
from gfx.core.param import param, required
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import Canvas, Values
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.passes.meshes.mesh import Mesh
from gfx.passes.meshes.surface import Surface
from gfx.passes.noise.lattice import Doubles

_NEAREST = 0.01  # As a share of the camera's distance: anything nearer is cut off.
_TILE = 16  # Pixels.
_WINDOW_STEP = 64  # Pixels. The layer's size is rounded up to this, so that it can be reused.


class Placed(NamedTuple):
    """A mesh with bounds on the pixels that it covers, and on its distance from the camera."""

    mesh: Mesh
    surface: Surface
    size: float
    low: Sequence[float]
    high: Sequence[float]
    near: float
    far: float

    @property
    def tiles(self) -> tuple[slice, ...]:
        """The part of a grid over the frame that it may cover."""
        spans = zip(self.low, self.high, strict=True)
        return tuple([slice(int(low // _TILE), int(high // _TILE) + 1) for low, high in spans])


class Meshes(Pass):
    """Draws meshes that are displaced and coloured by 3D noise, lit by one distant light.

    The camera hangs over the middle of the view, so that what lies at z = 0 matches the 2D world.
    """

    source: Input = required(doc="The picture to draw over.")
    meshes: Items[Mesh] = param((), doc="List see-through ones last, from far to near.")
    light: Vector = param(
        (-1.0, -1.0, -1.0), slider=(-1, 1), doc="The way to the light; z runs away from the camera."
    )
    color: Color = param("white", doc="Of the light.")
    intensity: Number = param(1.0, range=NOT_NEGATIVE, slider=(0, 8), doc="Of the light.")
    ambient: Color = param("#404040", doc="The light that comes from all round.")
    distance: Number = param(
        1500.0,
        range=(1, 1e9),
        slider=(300, 5000),
        unit="px",
        doc="From the camera to the world: the less, the stronger the perspective.",
    )
    samples: Whole = param(2, range=(1, 4), doc="Antialiasing: samples along each side of a pixel.")

    def validate(self) -> None:
        if math.hypot(*self.light) == 0:
            raise self.params["light"].refuse(self.light, "must point somewhere")

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        in_view = [with_values(mesh, position=canvas.view.center, z=0.0) for mesh in self.meshes]
        return [{"meshes": in_view}, {"meshes": []}]

    def draw(self, canvas: Canvas) -> Picture:
        below = canvas.picture(self.source)
        shown = [placed for mesh in self.meshes if (placed := self._place(mesh, canvas))]
        if not shown:
            return below
        below = below.as_color()
        corner = np.floor(np.min([placed.low for placed in shown], axis=0))
        span = np.max([placed.high for placed in shown], axis=0) - corner
        span = np.minimum(np.ceil(span / _WINDOW_STEP) * _WINDOW_STEP, canvas.size)
        width, height = (span * self.samples).astype(int).tolist()
        layer = canvas.target((width, height))
        depth = canvas.target(layer.size, dtype="depth", clear=(0, 0, 0, 0))
        window = {"corner": corner, "samples": self.samples, "layer": layer}
        canvas.fill(layer, "meshes/enlarge.frag", window | {"image": canvas.texture(below)})

        def resolved() -> Picture:
            return canvas.shade("meshes/resolve.frag", window, below)

        camera = self._camera(canvas.view, corner, span, shown)
        behind, length = canvas.texture(below), math.hypot(*self.light)
        shared = window | {
            "eye": (0.0, 0.0, -self.distance),
            "toward_light": tuple([x / length for x in self.light]),
            "sunlight": tuple([x * self.intensity for x in self.color]),
            "ambient": self.ambient,
        }
        stale = np.zeros(np.array(canvas.size) // _TILE + 1, bool)  # Drawn on since `behind` was.
        for placed in shown:
            if placed.mesh.refraction is not None and stale[placed.tiles].any():
                behind, stale[:] = canvas.texture(resolved()), False
            self._draw_one(canvas, [layer, depth], placed, camera, shared | {"behind": behind})
            stale[placed.tiles] = True
        return resolved()

    def _draw_one(
        self,
        canvas: Canvas,
        targets: list[Texture],
        placed: Placed,
        camera: Doubles,
        shared: Values,
    ) -> None:
        mesh, surface, view = placed.mesh, placed.surface, canvas.view
        model = mesh.matrix(view.center)
        values = {
            **mesh.uniforms(canvas, placed.near / self.distance / view.zoom),
            **shared,
            "size": placed.size,
            "model": model,
            "to_clip": model @ camera,
        }
        streams = {
            name: canvas.stream(getattr(surface, name), 3, per_vertex=True)
            for name in ("points", "normals", "outward")
        }
        canvas.draw(
            targets,
            "meshes/mesh.vert",
            "meshes/mesh.frag",
            values,
            streams,
            vertices=surface.triangles.size,
            primitive="triangles",
            # A mesh that refracts brings what is behind it along.
            blend="alpha" if mesh.refraction is None else "replace",
            indices=surface.triangles,
            cull=surface.closed,
        )

    def _place(self, mesh: Mesh, canvas: Canvas) -> Placed | None:
        """Bounds a mesh by the box round its sphere. None if that is out of view."""
        surface, size = mesh.surface(canvas)
        reach = (surface.reach * size + abs(mesh.displacement) * mesh.noise.extent) * mesh.scale
        near = max(self.distance + mesh.z - reach, self.distance * _NEAREST)
        far = self.distance + mesh.z + reach
        if far <= near:
            return None
        view, low, high = canvas.view, [], []
        extent = reach * view.zoom
        for pixel, side in zip(view.to_pixel(mesh.position).tolist(), view.size, strict=True):
            ends = pixel - side / 2 - extent, pixel - side / 2 + extent
            seen = [end * self.distance / depth + side / 2 for end in ends for depth in (near, far)]
            low.append(max(min(seen), 0))
            high.append(min(max(seen), side))
        in_view = low[0] < high[0] and low[1] < high[1]
        return Placed(mesh, surface, size, low, high, near, far) if in_view else None

    def _camera(self, view: View, corner: Doubles, span: Doubles, shown: list[Placed]) -> Doubles:
        """From the world about the view's centre to the clip space of a window of the frame."""
        near, far = min(p.near for p in shown) * 0.99, max(p.far for p in shown) * 1.01
        look = _look(self.distance, *[-x * view.zoom for x in view.turn_back[2:]])
        edges = np.array([corner, corner + span]) - np.divide(view.size, 2)
        (left, top), (right, bottom) = edges / view.zoom * near / self.distance
        # The eye's y runs up, and the first row of a target is its top.
        lens = matrix44.create_perspective_projection_from_bounds(
            left, right, -top, -bottom, near, far, dtype="f8"
        )
        return np.asarray(look @ lens)


@lru_cache(maxsize=16)
def _look(distance: float, up_x: float, up_y: float) -> Any:
    return matrix44.create_look_at([0, 0, -distance], [0, 0, 0], [up_x, up_y, 0], dtype="f8")
