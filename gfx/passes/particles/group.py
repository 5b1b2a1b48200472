"""One emitter's particles in one renderer, and the rows that tell the shaders about them."""

from __future__ import annotations

import math
import struct
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gfx.core.node import N
from gfx.passes.particles.clock import (
    BLOCK_TICKS,
    BLOCK_WRAP,
    ROUNDING,
    TICK,
    TICKS_PER_SECOND,
    tick_of,
)
from gfx.passes.particles.packing import BIRTH, FORCES, Packed, birth_row, forces_row
from gfx.passes.particles.parameters import Attractor
from gfx.passes.particles.schedule import Series
from gfx.passes.particles.storage import Span
from gfx.passes.particles.tracking import POSED
from gfx.world.occluder import Occluder

if TYPE_CHECKING:
    from gfx.passes.particles.emitter import Emitter

TRAIL_SLOTS = 16
"""A particle with a trail, and the points of that trail. As in particles/row.glsl."""
WORLD = (0.0, 0.0, 1.0, 0.0)
_SPAWN_PADDING = bytes(4 * 20)


class Variant(NamedTuple):
    """What groups must agree on to be moved by one draw."""

    occluders: Sequence[Occluder]
    pulled: bool
    turbulent: bool
    varied: bool


class Group:
    """The particles of an emitter, or those that come of their deaths.

    Offspring have their slots from the moment that their parent is born, in the same order, and
    wait in them. So the parents' cohorts serve every generation, and the GPU reports no death.
    """

    def __init__(self, emitter: Emitter, parent: Group | None, seed: int) -> None:
        self.parent = parent
        self.seed = seed
        self.stride = 1 if emitter.trail is None else TRAIL_SLOTS
        """Slots to a particle."""
        self.slots: int = self.stride
        """Slots to each birth of the first generation."""
        if parent:
            self.slots *= parent.slots // parent.stride * parent.emitter.death_count
        self.local = emitter.local and not parent
        self.spans: list[Span] = []
        """Where the particles are: after an update, one span or none."""
        self.time = -math.inf
        """Of the last update."""
        self.settled: int | None = None
        """The tick that the stored motion is of. With None it is still that of each birth."""
        self.old_forces: bytes | None = None
        """What has acted since the births, if the next update is to settle that."""
        self.packed = Packed(emitter, None)
        self._surroundings: tuple[object, ...] = ()
        self._timed_surroundings = False
        self.change(emitter)

    def change(self, emitter: Emitter) -> None:
        self.emitter, forces = emitter, self.packed.forces
        if not self.packed.fits(emitter):
            self.packed = Packed(emitter, self.packed)
        self.timed = timed = frozenset(emitter.timed())
        self.timed_birth, self._timed_forces = timed & BIRTH, timed & FORCES
        surroundings = emitter.occluders, emitter.attractors
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            self._timed_surroundings = any(
                a.timed() for a in (*emitter.occluders, *emitter.attractors)
            )
        if self.local and any(surroundings):
            self._timed_forces |= timed & POSED
        self.by_tick = bool(self._timed_forces or self._timed_surroundings)
        """Whether its forces differ from tick to tick."""
        self._steps = self.by_tick or any(surroundings) or not self.packed.closed_form
        if self.settled is None and self.spans and (self._steps or forces != self.packed.forces):
            self.old_forces = self.old_forces or forces
        image = self.packed.image
        self.kind: Hashable = self.stride, image and (image, emitter.frames, emitter.nearest)
        """What groups must agree on to be shown by one draw."""
        self.described = False
        self._series: Series | None = None

    def keep(self, ranges: list[tuple[int, int]]) -> None:
        """Cuts its one span down to some ranges of births, each a start and a length."""
        if self.spans:
            (storage, first, _), slots, self.spans = self.spans[0], self.slots, []
            for start, length in ranges:
                self.spans.append((storage, first + start * slots, length * slots))

    def begin(self, time: float) -> None:
        """Readies an empty group for births from `time` on."""
        self.time = time
        self.settled = tick_of(time) if self._steps else None
        self.old_forces = None

    def spawn_row(self, series: Series) -> tuple[float, bytes]:
        """The end of a row for particles/spawn.frag, and the time that its times count from."""
        if series is not self._series:
            name, number, tick, time, interval, _ = self._series = series
            emitter, birth, block = self.emitter, self.packed.birth, tick // BLOCK_TICKS
            if self.timed_birth:
                birth = birth_row(emitter.moved_to((tick + 0.5) * TICK, self.timed_birth))
            opening = block * BLOCK_TICKS / TICKS_PER_SECOND
            key = self.seed * 0x9E3779B1 + name * 0x85EBCA6B
            low, high = emitter.direction
            numbers = struct.pack(
                "12f",
                key >> 16 & 0xFFFF, key & 0xFFFF, number >> 16 & 0xFFFF, number & 0xFFFF,
                -1 if self.parent else block % BLOCK_WRAP, time - opening, interval, 0,
                self.slots // self.stride, self.stride, high - low, 0,
            )  # fmt: skip
            self._spawn_row = opening, numbers + birth + _SPAWN_PADDING
        return self._spawn_row

    def describe(self, time: float, tick: int) -> None:
        """Sets `row`, `variant` and `attractors` for an update. Most groups need this only once."""
        emitter = acting = self.emitter
        parent, forces = self.parent, self.packed.forces
        occluders: Sequence[Occluder] = emitter.occluders
        self.attractors: Sequence[Attractor] = emitter.attractors
        if self.old_forces:
            forces, occluders, self.attractors = self.old_forces, (), ()
        elif self.by_tick:
            middle = (tick - 0.5) * TICK
            acting = emitter.moved_to(middle, self._timed_forces)
            forces = forces_row(acting)
            if self._timed_surroundings:
                occluders, self.attractors = _at(occluders, middle), _at(self.attractors, middle)
        frames = _frame(emitter) + _frame(acting) if self.local else WORLD + WORLD
        trail = lineage = (0.0, 0.0, 0.0, 0.0)
        if seconds := emitter.trail:
            lag = seconds / (TRAIL_SLOTS - 3)
            laid, before = (math.floor(t / lag + ROUNDING) for t in (time, self.time))
            trail = min(laid - before, TRAIL_SLOTS), max(time - laid * lag, 0), lag, seconds
        if parent:
            _, first, _ = parent.spans[0]
            litter = self.slots // (parent.slots // parent.stride)
            lineage = first, litter, parent.stride, emitter.inherit_velocity
        self.row = struct.pack("16f", *frames, *trail, *lineage) + forces + self.packed.look
        turbulent = emitter.turbulence is not None
        self.variant = Variant(occluders, bool(self.attractors), turbulent, self.packed.varied)
        self.described = not (self.old_forces or self.by_tick or self.local or seconds or parent)


def _at(nodes: Sequence[N], time: float) -> tuple[N, ...]:
    return tuple(node.moved_to(time, names) if (names := node.timed()) else node for node in nodes)


def _frame(emitter: Emitter) -> tuple[float, float, float, float]:
    angle = math.radians(emitter.heading)
    return (*emitter.position, math.cos(angle), math.sin(angle))
