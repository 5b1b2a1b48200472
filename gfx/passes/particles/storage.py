"""Particles on the GPU: a structure of arrays, each of them a texture."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from gfx.core.errors import GfxError
from gfx.gpu.canvas import Canvas, Values
from gfx.gpu.device import TABLE_WIDTH
from gfx.passes.particles.commands import Style
from gfx.passes.particles.kinds import MAX_PARTICLES
from gfx.passes.particles.rows import Rows, section

SPAN = "particles/span.vert"
SPAWN, UPDATE, LIGHTS = (f"particles/{name}.frag" for name in ("spawn", "update", "lights"))
_ROW_TEXELS = {
    SPAWN: section("birth").end, UPDATE: section("moment").end, LIGHTS: section("light").end,
}  # fmt: skip
STATE = ("motions", "births", "origins")
"""What is carried from frame to frame. particles/common.glsl says what each holds."""
POSE = ("places", "colors", "headings")
"""What is drawn. Forms, erosion and feet need one more, "details"."""
TRAIL_SLOTS = 16
"""A particle with a trail, and the points of that trail. As in particles/common.glsl."""


class NoRoomError(GfxError):
    """More particles than one storage can hold."""


def check_room(length: int) -> None:
    if length > MAX_PARTICLES:
        raise NoRoomError(
            f"Particles: the emitters need {length:,} particles at once, and the limit is "
            f"{MAX_PARTICLES:,}. Lower a rate or a lifetime, or set a capacity."
        )


class Storage:
    """Slots for particles of any emitters, in reading order. Each is written once."""

    def __init__(self, canvas: Canvas, length: int, names: Sequence[str]) -> None:
        check_room(length)
        # Heights are rounded up to three bits, so that the pool has one to hand frame after frame.
        height = -(-length // TABLE_WIDTH)
        step = 1 << max(height.bit_length() - 3, 0)
        size = TABLE_WIDTH, -(-height // step) * step
        self.length = length
        self.room = size[0] * size[1]
        self.arrays = {name: canvas.target(size, 4, "f4", nearest=True) for name in names}

    def write(
        self, canvas: Canvas, names: Sequence[str], shader: str, values: Values, rows: list[Rows]
    ) -> None:
        """Runs a shader over some spans of slots, in one draw. Each row describes a span."""
        numbers, texels = np.frombuffer(b"".join(rows), np.float32), _ROW_TEXELS[shader]
        values = {**values, "rows": canvas.table(numbers, keep=False), "row_texels": texels}
        targets = [self.arrays[name] for name in names]
        canvas.draw(targets, SPAN, shader, values, instances=len(numbers) // 4 // texels)


Span: TypeAlias = tuple[Storage, int, int, Style]
"""Slots that follow one another: the first, and how many."""
