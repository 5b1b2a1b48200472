"""Particles for others than the pass that draws them: as lights, and as arrays."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import BLOCK_TICKS, BLOCK_WRAP, TICKS_PER_SECOND
from gfx.passes.particles.group import Group
from gfx.passes.particles.recipe import style_row
from gfx.passes.particles.rows import Rows, pack_span, section
from gfx.passes.particles.storage import LIGHTS, Storage
from gfx.world.light_source import Falloff, GpuLights

LIGHT = ("places", "colors")
_pack_light = section("light").packer("light_radius light_intensity light_stride")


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
        storage, first, end = group.extent
        slots = slice(first, end, group.stride)
        arrays = [canvas.read(storage.arrays[name]).reshape(-1, 4)[slots] for name in names]
        places, headings, births, colors = [array[arrays[0][:, 2] >= 0] for array in arrays]
        block = BLOCK_TICKS / TICKS_PER_SECOND
        now, into = divmod(group.time, block)
        blocks = (now - births[:, 0].astype(np.float64) + 1) % BLOCK_WRAP - 1
        age = np.maximum(blocks * block + into - births[:, 1], 0)
    position, size = places[:, :2], places[:, 2]
    return Living(position, headings[:, :2], age.astype(np.float32), births[:, 2], size, colors)


def lights(canvas: Canvas, groups: list[Group]) -> list[GpuLights]:
    """The particles of some groups as lights, in as few sets as their settings allow."""
    sets: defaultdict[tuple[Falloff, bool], list[Group]] = defaultdict(list)
    for group in groups:
        if (emitter := group.emitter).light_intensity and emitter.light_radius:
            sets[emitter.light_falloff, emitter.light_shadows].append(group)
    return [_gather(canvas, alike, *settings) for settings, alike in sets.items()]


def _gather(canvas: Canvas, groups: list[Group], falloff: Falloff, shadows: bool) -> GpuLights:
    draws: defaultdict[Storage, list[Rows]] = defaultdict(list)
    end, reach = 0, 0.0
    for group in groups:
        radius = group.emitter.light_radius * group.look.scale
        own = _pack_light(radius, group.emitter.light_intensity, group.stride)
        for source, first, length, style in group.spans:
            span = pack_span(end, length // group.stride, first, 0, 0, 0, 0, 0)
            draws[source].append(span + style_row(style) + own)
            end, reach = end + length // group.stride, max(reach, radius * style.scale)
    storage = Storage(canvas, end, LIGHT)
    for source, rows in draws.items():
        storage.write(canvas, LIGHT, LIGHTS, source.arrays, rows)
    places, colors = storage.arrays.values()
    return GpuLights(places, colors, end, falloff, reach=reach, shadows=shadows)
