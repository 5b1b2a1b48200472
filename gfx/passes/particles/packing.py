"""An emitter's parameters as the shaders take them: parts of a row, and curves."""

from __future__ import annotations

import math
import struct
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.passes.particles.geometry import Sites
from gfx.passes.particles.kinds import Pair, Stops

if TYPE_CHECKING:
    from gfx.passes.particles.emitter import Emitter

_SHARES = np.linspace(0, 1, 257)  # Where curves are sampled, as in particles/look.glsl.
ABSENT = (-1.0, -1.0)

# With no size, colour or image, particles are sparks: streaks that start far brighter than white.
SPARK_SIZE, SPARK_STRETCH = (1.0, 3.0), 0.07
SPARK = frozen([
    (0.0, 10.0, 6.5, 2.5, 1.0), (0.25, 9.0, 3.6, 0.6, 1.0), (0.65, 4.5, 0.8, 0.06, 0.8),
    (1.0, 0.0, 0.0, 0.0, 0.0),
])  # fmt: skip
WHITE = frozen([(0.0, 1.0, 1.0, 1.0, 1.0)])

BIRTH = frozenset({
    "lifetime", "speed", "spread", "outward", "inherit_velocity", "shape", "extent", "radius",
    "inner_radius", "mask_scale", "distance", "end_distance",
})  # fmt: skip
FORCES = frozenset({
    "gravity", "drag", "acceleration", "radial_acceleration", "tangential_acceleration", "orbit",
    "turbulence", "turbulence_scale", "turbulence_speed", "bounce", "friction", "on_hit",
})  # fmt: skip
LOOK = frozenset({
    "size", "end_size", "rotation", "spin", "intensity", "opacity", "blend", "softness", "stretch",
    "align", "image", "frames", "frame_rate", "color", "tint", "size_curve", "opacity_curve",
    "color_variance", "end_color_variance",
})  # fmt: skip
_INPUTS = BIRTH | FORCES | LOOK | {"path", "mask"}

# As in particles/spawn.frag and particles/particle.frag.
_SHAPES = {"point": 0, "box": 0, "line": 1, "circle": 2, "ring": 2, "spline": 3, "image": 4}
_BLENDS = {"alpha": 0, "add": 4, "multiply": 8}


class Packed:
    """An emitter's numbers, packed once for as long as it only moves or changes its rate."""

    def __init__(self, emitter: Emitter, before: Packed | None) -> None:
        self._emitter = emitter
        self.birth = birth_row(emitter)
        self.forces = forces_row(emitter)
        size, stretch, color = _defaulted(emitter)
        self.look = _look_row(emitter, size, stretch)
        self.blend = emitter.blend
        variance = emitter.color_variance, emitter.end_color_variance
        self.varied = variance != (None, None)
        colors = (
            color.tobytes(),
            emitter.tint.tobytes(),
        )
        self.curves = _curves(*colors, emitter.size_curve, emitter.opacity_curve, variance)
        largest = max(size[1], (emitter.end_size or ABSENT)[1])
        self.largest = largest * max(y for _, y in emitter.size_curve)
        """The diameter that no particle passes, if they are round."""
        if stretch or emitter.image:
            self.largest = math.inf
        self.image = emitter.image and emitter.image.interned
        source = {"spline": emitter.path, "image": emitter.mask}.get(emitter.shape)
        self.sites: Sites | None = before.sites if before else None
        if not (self.sites and self.sites.source is source):
            self.sites = Sites(source) if source else None
        # Gravity and drag have a closed form, and so has an orbit with drag alone.
        pushes = (
            *emitter.acceleration,
            *emitter.radial_acceleration,
            *emitter.tangential_acceleration,
        )
        self.closed_form = not (
            any(pushes) or emitter.turbulence or (any(emitter.orbit) and any(emitter.gravity))
        )

    def fits(self, emitter: Emitter) -> bool:
        return _INPUTS.isdisjoint(emitter.changed_since(self._emitter))


def birth_row(emitter: Emitter) -> bytes:
    shape = emitter.shape
    sizes = {"point": (0, 0), "image": (emitter.mask_scale, 0)}.get(shape, emitter.extent)
    if shape in ("circle", "ring"):
        sizes = emitter.inner_radius, emitter.radius
    return struct.pack(
        "16f",
        *emitter.lifetime, *emitter.speed,
        *emitter.distance, *(emitter.end_distance or ABSENT),
        _SHAPES[shape], *sizes, 0,
        math.radians(emitter.spread), emitter.outward, emitter.inherit_velocity, 0,
    )  # fmt: skip


def forces_row(emitter: Emitter) -> bytes:
    return struct.pack(
        "20f",
        *emitter.gravity, *emitter.drag,
        *emitter.acceleration, *map(math.radians, emitter.orbit),
        *emitter.radial_acceleration, *emitter.tangential_acceleration,
        emitter.turbulence or 0, 1 / emitter.turbulence_scale, emitter.turbulence_speed, 0,
        *emitter.bounce, emitter.friction, emitter.on_hit == "die",
    )  # fmt: skip


def _defaulted(emitter: Emitter) -> tuple[Pair, float, Floats]:
    """Its size, its stretch and its colour's stops."""
    size, stretch, color, image = emitter.size, emitter.stretch, emitter.color, emitter.image
    if size is None and image:
        size = image.size[0] / emitter.frames[0], image.size[0] / emitter.frames[0]
    elif size is None:
        size, stretch = SPARK_SIZE, stretch or SPARK_STRETCH
    if color is None:
        color = WHITE if image else SPARK
    return size, stretch, color


def _look_row(emitter: Emitter, size: Pair, stretch: float) -> bytes:
    columns, rows = emitter.frames
    loops = -1 if emitter.frame_rate is None else emitter.frame_rate / (columns * rows)
    style = _BLENDS[emitter.blend] + (0 if emitter.image else emitter.softness)
    return struct.pack(
        "16f",
        *size, *(emitter.end_size or ABSENT),
        *map(math.radians, (*emitter.rotation, *emitter.spin)),
        *emitter.intensity, *emitter.opacity,
        style, loops if emitter.image else -2, stretch, emitter.align,
    )  # fmt: skip


@lru_cache(maxsize=256)
def _curves(
    color: bytes,
    tint: bytes,
    size: Stops,
    opacity: Stops,
    variance: tuple[tuple[float, ...] | None, ...],
) -> Floats:
    """(4, N, 4): colour over life, tints, size over life, and colour variance over life."""
    first = variance[0] or (0, 0, 0, 0)
    spread = _sampled(((0, *first), (1, *(variance[1] or first))))
    return frozen([_sampled(color) * _sampled(opacity), _sampled(tint), _sampled(size), spread])


@lru_cache(maxsize=256)
def _sampled(stops: bytes | tuple[tuple[float, ...], ...]) -> Floats:
    """A gradient's or a curve's stops as (N, 4). It is cached too, as most stay when one moves."""
    rows = np.frombuffer(stops, "5f4") if isinstance(stops, bytes) else np.array(stops)
    channels = [np.interp(_SHARES, rows[:, 0], channel) for channel in rows.T[1:]]
    return frozen(np.broadcast_to(np.transpose(channels), (len(_SHARES), 4)))
