"""Holographic Radiance Cascades (Freeman, Sannikov and Margel, arXiv 2505.02041).

Each level has half as many columns of probes as the one below, and twice as many directions. Going
up, short rays are joined into longer ones; coming down, narrow cones of light are merged into wider
ones. shaders/illumination/octant.glsl gives the layout.
"""

from gfx.core.camera import Size
from gfx.gpu.canvas import Canvas, Values
from gfx.gpu.device import Blend
from gfx.gpu.resources import Texture

OCTANTS = 8
# Octants share their draws, in batches as large as these two allow.
BATCH_BYTES = 64 * 2**20
BATCH_ROWS = 8192
HORIZON_SIZE = 256, 256  # Directions, and places round the margin's edge.


class Cascades:
    """Room for the rays and cones of a grid of cells. No result is left in it."""

    def __init__(self, canvas: Canvas, cells: Size) -> None:
        self.cells = width, height = cells
        levels = range(max(cells).bit_length())
        bands = [(width + (width >> n), height + (height >> n)) for n in levels] + [cells]
        octant_bytes = canvas.target((1, 1)).texel_bytes * sum(w * h for w, h in bands)
        room = min(BATCH_BYTES // octant_bytes, BATCH_ROWS // (2 * height))
        self.batch = next((batch for batch in (8, 4, 2) if batch <= room), 1)
        self.horizon = canvas.target(HORIZON_SIZE, repeat=True)
        self.sky = canvas.target((2, 1), dtype="f4")
        """As octant.vert reads it. Being a texture, it can change under recorded draws."""
        self._sum = canvas.target(cells, dtype="f4")
        targets = [canvas.target((w, h * self.batch), nearest=True) for w, h in bands]
        # The cones of a level replace the rays of the level above, which have been used by then.
        self._rays, self._cones = targets[:-1], [self._sum, *targets[2:]]

    def gather(self, canvas: Canvas, values: Values) -> Texture:
        """The mean radiance that reaches each cell. `values` describe the medium."""
        canvas.clear(self._sum)
        for first in range(0, OCTANTS, self.batch):
            self._draw(canvas, self._rays[0], "trace", first, 0, values)
            canvas.replay(self._add_batch, first, values.get("horizon"))
        light = self._sum
        for axis in (1, 0), (0, 1):
            rough = {**values, "image": light, "axis": axis}
            light = canvas.target(self.cells)
            canvas.fill(light, "illumination/smooth.frag", rough)
        return light

    def _add_batch(self, canvas: Canvas, first: int, horizon: Texture | None) -> None:
        rays = self._rays
        for level in range(1, len(rays)):
            self._draw(canvas, rays[level], "extend", first, level, {"shorter": rays[level - 1]})
        values: Values = {"cones": True, "sky": self.sky, "horizon": horizon}
        for level in reversed(range(len(rays))):
            values = {**values, "rays": rays[level], "summed": level == 0}
            self._draw(canvas, self._cones[level], "merge", first, level, values)
            values = {**values, "narrower": self._cones[level]}

    def _draw(
        self, canvas: Canvas, target: Texture, shader: str, first: int, level: int, values: Values
    ) -> None:
        values = {**values, "cells": self.cells, "first_octant": first, "level": level}
        shaders = "illumination/octant.vert", f"illumination/{shader}.frag"
        blend: Blend = "add" if target is self._sum else "replace"
        canvas.draw(target, *shaders, values, instances=self.batch, blend=blend)
