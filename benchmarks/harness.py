"""The three measures, and the timing of one side of a row in this process."""

import itertools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from time import perf_counter, process_time
from typing import Any

import moderngl

from gfx.gpu.native import Gl

Size = tuple[int, int]

HD = (1280, 720)
FULL_HD = (1920, 1080)
STEP = 1 / 60
WARM_UP_SECONDS = 0.4
BATCH_SECONDS = 0.15
BATCHES = 5

SOFTWARE_DRIVERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
DRAW_CALLS = [
    (moderngl.VertexArray, "render"),
    (moderngl.VertexArray, "transform"),
    (moderngl.Framebuffer, "clear"),
    (moderngl.Texture, "build_mipmaps"),
    (Gl, "BlitFramebuffer"),
]


class Measure(StrEnum):
    GPU = "GPU"
    """Wall time until a graphics card has finished the frame. Nothing is read back."""
    CPU = "CPU"
    """Processor time of the same frame, with nothing drawn."""
    LLVMPIPE = "llvmpipe"
    """Wall time on Mesa's software driver, until the pixels are in memory."""


@dataclass(frozen=True)
class Side:
    """A workload that is set up and ready to be timed."""

    frame: Callable[[int], object]
    """Draws the frame of this number, and ends it as the measure asks."""
    driver: str | None = None
    """GL_RENDERER, if it uses OpenGL."""
    gpu_bytes: Callable[[], int | None] = lambda: None
    cpu_clock: Callable[[], float] = process_time


Workload = Callable[[Measure], Side]


def open_screen(size: Size) -> moderngl.Context:
    """A context with no display. An RGBA8 framebuffer is bound, and stands in for a window."""
    backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    ctx = moderngl.create_context(330, standalone=True, **backend)
    ctx.framebuffer(ctx.texture(size, 4)).use()
    return ctx


def is_software(driver: str) -> bool:
    return any(name in driver.lower() for name in SOFTWARE_DRIVERS)


def stub_draws() -> None:
    """A software driver rasterises in these calls, where a GPU's driver only queues the work."""
    for owner, name in DRAW_CALLS:
        setattr(owner, name, lambda *_, **__: None)


def with_ending(
    draw: Callable[[int], object],
    measure: Measure,
    finish: Callable[[], object],
    read: Callable[[], object],
) -> Callable[[int], object]:
    """`draw`, followed by the wait or the read-back that the measure includes."""
    end = {Measure.GPU: finish, Measure.CPU: lambda: None, Measure.LLVMPIPE: read}[measure]

    def frame(number: int) -> object:
        draw(number)
        return end()

    return frame


def time_side(side: Side, measure: Measure) -> float:
    """Milliseconds for a frame: the mean of the fastest batch.

    A mean counts work that comes only every few frames. The fastest batch is the one that other
    programs disturbed least.
    """
    numbers = itertools.count()
    clock = side.cpu_clock if measure is Measure.CPU else perf_counter

    def batch(seconds: float) -> float:
        start, frames, spent = clock(), 0, 0.0
        while spent < seconds:
            side.frame(next(numbers))
            frames, spent = frames + 1, clock() - start
        return spent / frames

    side.frame(next(numbers))  # Shaders compile here.
    batch(WARM_UP_SECONDS)
    return 1000 * min(batch(BATCH_SECONDS) for _ in range(BATCHES))
