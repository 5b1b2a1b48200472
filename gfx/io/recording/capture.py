"""From a scene to frames in memory: supersampled, blurred, and read back without a stall."""

from collections.abc import Iterable, Iterator
from itertools import chain, cycle, pairwise
from typing import Any

import numpy as np

from gfx.core.kinds import Whole
from gfx.core.param import param, required
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.frame import Frame
from gfx.gpu.picture import Picture
from gfx.gpu.renderer import Renderer
from gfx.gpu.resources import Texture
from gfx.gpu.scene import Scene
from gfx.io.recording.clip import Rgba8


class _Mean:
    texture: Texture | None = None


class Exposure(Pass):
    """The mean of its source over squares of pixels, and over the frames since `earlier` was 0.

    The result is smaller than the frame, and lies in its top left corner.
    """

    source: Input = required(doc="The picture to average.")
    factor: Whole = param(1, doc="The side of a square.")
    earlier: Whole = param(0, doc="How many earlier frames the mean holds.")

    def draw(self, canvas: Canvas) -> Picture:
        source, mean = canvas.picture(self.source), canvas.state(self, _Mean)
        size = canvas.size[0] // self.factor, canvas.size[1] // self.factor
        target = canvas.target(size, dtype="f4")
        values = vars(self) | {"before": mean.texture, "share": 1 / (self.earlier + 1)}
        canvas.fill(target, "recording/average.frag", values)
        mean.texture = target
        return canvas.shade("recording/corner.frag", {"image": target}, space=source.format)


def expose(
    renderer: Renderer, scene: Pass | Scene, moments: Iterable[list[float]], supersample: int
) -> Iterator[Frame]:
    """For each list of times, the mean of the scene at those times."""
    exposure = Exposure(scene.output if isinstance(scene, Scene) else scene, factor=supersample)
    averaged: Pass | Scene = exposure
    if isinstance(scene, Scene):
        averaged = Scene(exposure, scene.size, scene.camera, scale_to_cover=scene.scale_to_cover)
    for times in moments:
        for exposure.earlier, time in enumerate(times):
            frame = renderer.render(averaged if len(times) * supersample > 1 else scene, time)
        yield frame


def read_back(renderer: Renderer, frames: Iterable[Frame]) -> Iterator[Rgba8]:
    """The top left corner of each frame, as large as the renderer's `size`.

    The GPU copies a frame into a pixel buffer, which is read only after the next frame has been
    sent. So the GPU has work while Python waits, and Python while the GPU draws.
    """
    width, height = renderer.size
    with renderer.current():  # They are freed with the renderer's own context.
        buffers = [renderer.ctx.buffer(reserve=4 * width * height, dynamic=True) for _ in range(2)]

    def start(buffer: Any) -> Any:
        with renderer.current():
            output = renderer.last_output
            assert output
            texture = output.drawn("RGBA")  # Already the bytes that are wanted, top row first.
            output.canvas.device.bind([texture]).read_into(
                buffer, (0, 0, width, height), texture.channels, dtype=texture.dtype
            )
        return buffer

    def fetch(buffer: Any) -> Rgba8:
        pixels = np.empty((height, width, 4), np.uint8)
        with renderer.current():
            buffer.read_into(pixels)
        return pixels

    started = (start(buffer) for _, buffer in zip(frames, cycle(buffers)))
    return (fetch(buffer) for buffer, _ in pairwise(chain(started, [None])))
