"""The grid of time that every emitter shares, which is what makes frame rates not matter.

Functions of time are sampled, and forces applied, once a tick. A shader is told a time as a block
of ticks and the seconds into it, so its floats are as exact after a month as after a second.
"""

import math
from typing import Any

from gfx.core.errors import GfxError

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND
BLOCK_TICKS = 64
BLOCK_WRAP = 1 << 24
"""Shaders count blocks up to here and start again. The same are in particles/common.glsl."""

ROUNDING = 1e-6
"""Of a tick or a birth. What falls this near to a frame's time has happened by that frame."""
MAX_STEPS = 1 << 20
"""The most that one frame takes to catch up with an emitter."""


def tick_of(time: float) -> int:
    return math.floor(time * TICKS_PER_SECOND + ROUNDING)


def tick_span(time: Any) -> tuple[Any, Any]:
    """The tick of a time and when that ends, or of each in an array."""
    tick = (time * TICKS_PER_SECOND + ROUNDING) // 1
    return tick, (tick + 1 - ROUNDING) / TICKS_PER_SECOND


def block_of(time: Any) -> tuple[Any, Any]:
    """The block of a time and when that begins, or of each in an array."""
    block = tick_span(time)[0] // BLOCK_TICKS
    return block, block * BLOCK_TICKS / TICKS_PER_SECOND


def check_steps(steps: float, seconds: float) -> None:
    if steps > MAX_STEPS:
        raise GfxError(
            f"Emitter: catching up on {seconds:,.0f} seconds takes {steps:,.0f} steps, and the "
            f"limit is {MAX_STEPS:,}. Shorten its lifetime or prewarm, or give it a later start."
        )
