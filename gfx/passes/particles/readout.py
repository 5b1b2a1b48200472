"""Particles for others than the pass that draws them: as lights, and as arrays."""

import struct
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import BLOCK_TICKS, BLOCK_WRAP, TICKS_PER_SECOND
from gfx.passes.particles.group import Group
from gfx.passes.particles.storage import ROW_FLOATS, Storage
from gfx.world.light_source import Falloff, GpuLights

LIGHT = ("places", "colors")


@dataclass(frozen=True)
class Living:
    """An emitter's live particles, oldest first. Offspring are in the order of their parents."""

    position: NDArray[np.float32]
    """(N, 2), in the world."""
    velocity: NDArray[np.float32]
    """(N, 2), in the world's axes. For a local emitter it leaves the emitter's own motion out."""
    age: NDArray[np.float32]
    lifetime: NDArray[np.float32]
    size: NDArray[np.float32]
    color: NDArray[np.float32]
    """(N, 4), linear and premultiplied."""

    def __len__(self) -> int:
        return len(self.age)


def read(canvas: Canvas, group: Group | None) -> Living:
    places = headings = births = colors = np.zeros((0, 4), np.float32)
    age = np.zeros(0)
    if group and group.spans:
        names = "places", "headings", "births", "colors"
        storage, first, length = group.spans[0]
        slots = slice(first, first + length, group.stride)
        arrays = [canvas.device.read(storage.arrays[name]).reshape(-1, 4)[slots] for name in names]
        places, headings, births, colors = [array[arrays[0][:, 2] >= 0] for array in arrays]
        block = BLOCK_TICKS / TICKS_PER_SECOND
        now, into = divmod(group.time, block)
        blocks = (now - births[:, 0].astype(np.float64) + 1) % BLOCK_WRAP - 1
        age = np.maximum(blocks * block + into - births[:, 1], 0)
    position, size = places[:, :2], places[:, 2]
    return Living(position, headings[:, :2], age.astype(np.float32), births[:, 2], size, colors)


def lights(canvas: Canvas, groups: list[Group]) -> list[GpuLights]:
    """The particles of some groups as lights, in one set for each falloff."""
    by_falloff: defaultdict[Falloff, list[Group]] = defaultdict(list)
    for group in groups:
        by_falloff[group.emitter.light_falloff].append(group)
    return [_gather(canvas, alike, falloff) for falloff, alike in by_falloff.items()]


def _gather(canvas: Canvas, groups: list[Group], falloff: Falloff) -> GpuLights:
    draws: defaultdict[Storage, list[bytes]] = defaultdict(list)
    end = 0
    for group in groups:
        (source, first, length), emitter = group.spans[0], group.emitter
        count, shine = length // group.stride, (emitter.light_radius, emitter.light_intensity)
        row = struct.pack("6f", end, count, first, group.stride, *shine)
        draws[source].append(row.ljust(4 * ROW_FLOATS, b"\0"))
        end += count
    storage = Storage(canvas, end, LIGHT)
    for source, rows in draws.items():
        storage.write(canvas, LIGHT, "particles/lights.frag", source.arrays, rows)
    return GpuLights(storage.arrays["places"], storage.arrays["colors"], end, falloff)
