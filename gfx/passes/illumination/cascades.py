"""Holographic Radiance Cascades (Freeman, Sannikov and Margel, arXiv 2505.02041).

Each level has half as many columns of probes as the one below, and twice as many directions. Going
up, short rays are joined into longer ones; coming down, narrow cones of light are merged into wider
ones. shaders/illumination/octant.glsl gives the layout.
"""

from typing import Any

from gfx.core.camera import Size
from gfx.gpu.canvas import CLEAR, Canvas, Values
from gfx.gpu.resources import Texture

OCTANTS = 8
# Octants share their draws, in batches as large as these two allow.
BATCH_BYTES = 200 * 2**20
BATCH_ROWS = 8192


class Cascades:
    """Room for the rays and cones of a grid of cells."""

    def __init__(self, canvas: Canvas, cells: Size) -> None:
        self.canvas, self.cells = canvas, cells
        width, height = cells
        levels = range(max(cells).bit_length())
        bands = [(width + (width >> n), height + (height >> n)) for n in levels] + [cells] * 2
        octant_bytes = canvas.target((1, 1)).texel_bytes * sum(w * h for w, h in bands)
        room = min(BATCH_BYTES // octant_bytes, BATCH_ROWS // (2 * height))
        self.batch = next((batch for batch in (8, 4, 2) if batch <= room), 1)
        targets = [canvas.target((w, h * self.batch), nearest=True) for w, h in bands]
        self.rays, self.cones = targets[:-2], targets[-2:]

    def gather(self, values: Values) -> Texture:
        """The mean radiance that reaches each cell. `values` describe the medium and the sky."""
        light = self.canvas.target(self.cells, dtype="f4", clear=CLEAR)
        for first in range(0, OCTANTS, self.batch):
            self._add_batch(light, {**values, "cells": self.cells, "first_octant": first})
        for axis in (1, 0), (0, 1):
            rough = {**values, "image": light, "axis": axis}
            light = self.canvas.target(self.cells)
            self.canvas.fill(light, "illumination/smooth.frag", rough)
        return light

    def _add_batch(self, light: Texture, values: Values) -> None:
        def run(target: Texture, shader: str, level: int, **more: Any) -> None:
            self.canvas.draw(
                target,
                "illumination/octant.vert",
                f"illumination/{shader}.frag",
                {**values, "level": level, "summed": target is light, **more},
                instances=self.batch,
                blend="add" if target is light else "replace",
            )

        run(self.rays[0], "trace", 0)
        for level in range(1, len(self.rays)):
            run(self.rays[level], "extend", level, shorter=self.rays[level - 1])
        narrower = None
        for level in reversed(range(len(self.rays))):
            target = self.cones[level % 2] if level else light
            run(target, "merge", level, cones=True, rays=self.rays[level], narrower=narrower)
            narrower = target
