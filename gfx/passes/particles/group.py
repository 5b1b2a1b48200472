"""The particles of one emitter in one renderer, and the rows that tell the shaders about them."""

import math
from collections.abc import Sequence, Set
from typing import TypeAlias

from gfx.gpu.canvas import Canvas
from gfx.passes.particles import recipe
from gfx.passes.particles.clock import (
    BLOCK_TICKS,
    BLOCK_WRAP,
    ROUNDING,
    TICK,
    TICKS_PER_SECOND,
    tick_of,
)
from gfx.passes.particles.parameters import Attractor, Member
from gfx.passes.particles.recipe import BIRTH, FORCES, LOOK, values_of
from gfx.passes.particles.rows import section
from gfx.passes.particles.schedule import Series
from gfx.passes.particles.sites import SOURCES, Sites
from gfx.passes.particles.storage import TRAIL_SLOTS, Span, Storage
from gfx.passes.particles.track import POSED, STILL, Motion

WORLD = (0.0, 0.0, 1.0, 0.0)
NEVER = 1 << 29
"""More ticks ago than any particle was born."""

_pack_batch = section("batch").packer("pose pose_change pose_time")
_pack_series = section("series").packer("name block first_birth interval grain brood stride")
_pack_moment = section("moment").packer(
    "frame acting_frame new_points newest_point point_interval trail litter parent_stride "
    "inherited lap"
)

Step: TypeAlias = tuple["Group", int, int, bytes, frozenset[str], Sequence[Attractor]]
"""A move to some time: how many ticks ago the stored motion is of, how many steps to take from
there, the end of the row, the shader's switches, and what pulls."""


class Latest:
    """The group that last showed an emitter: by itself, as a layer, or as offspring."""

    group: "Group | None" = None


class Group:
    """The particles of an emitter, or those that come of their deaths.

    Offspring have their slots from the moment that their parent is born, in the same order, and
    wait in them. So one list of births serves every generation, and the GPU reports no death.
    """

    __slots__ = (
        "_attractors", "_birth", "_birth_row", "_forces", "_lap", "_motion", "_needs_steps",
        "_opening", "_row", "_seed", "_series", "_series_row", "_switches", "_timed_axes",
        "_timed_forces", "_values", "_y_up", "by_tick", "collider", "depth", "emitter", "has_feet",
        "largest_burst", "local", "look", "member", "parent", "sites", "slots", "spans", "stepped",
        "stride", "time", "timed_birth", "wraps",
    )  # fmt: skip

    def __init__(self, canvas: Canvas, member: Member, parent: "Group | None", seed: int) -> None:
        self.parent, self._seed, self._y_up = parent, seed, canvas.view.y_up
        self.depth: int = parent.depth + 1 if parent else 0
        self.stride = 1 if member.emitter.trail is None else TRAIL_SLOTS
        """Slots to a particle."""
        self.slots = member.brood * self.stride
        """Slots to each birth of the first generation."""
        self.spans: list[Span] = []
        """Where the particles are. After an update they lie side by side."""
        self.time = -math.inf
        """Of the last update."""
        self.stepped = False
        """Whether the stored motion follows the ticks. With a closed form it stays as at birth."""
        self.sites: Sites | None = None
        self.has_feet = False
        self.largest_burst = 1.0
        """The greatest `scale` that a burst of its has had."""
        self.change(canvas, member, {"upright"})

    def change(self, canvas: Canvas, member: Member, names: Set[str]) -> None:
        """Takes in a snapshot in which the parameters `names` are new."""
        emitter, leader = member.emitter, member.leader
        self.member, self.emitter = member, emitter
        if canvas.shown:
            canvas.state(emitter, Latest).group = self
        self._values = values = values_of(member, self._y_up)
        self._series: Series | None = None
        self._motion: Motion | None = None
        self._row = self._birth_row = b""
        names = BIRTH | FORCES | LOOK if "upright" in names else names
        if not names.isdisjoint(BIRTH | POSED):
            self._birth = recipe.birth_row(values)
        if not names.isdisjoint(FORCES):
            self._forces = recipe.forces_row(values)
        if not names.isdisjoint(LOOK):
            self.look = recipe.Look(values)
        source = values.get(SOURCES.get(emitter.shape, ""))
        if not (self.sites and self.sites.serves(emitter.shape, source, emitter.rule)):
            self.sites = None if source is None else Sites(emitter.shape, source, emitter.rule)

        self.collider = next((each for each in (emitter, leader) if each.occluders), None)
        """The snapshot whose `occluders` it meets."""
        self._attractors = emitter.attractors or leader.attractors
        self.local = leader.local and not self.parent
        timed = {*emitter.timed(), *("scale" for each in member.above if "scale" in each.timed())}
        self.timed_birth = timed & (BIRTH if emitter is leader else BIRTH | POSED)
        self._timed_forces = timed & FORCES
        surrounded = bool(self.collider or self._attractors)
        self._timed_axes = POSED.intersection(leader.timed() if self.local and surrounded else ())
        pulled = any(each.timed() for each in self._attractors)
        self.by_tick = bool(self._timed_forces or self._timed_axes or pulled)
        """Whether its forces differ from tick to tick."""
        self._needs_steps = self.by_tick or surrounded or not recipe.has_closed_form(values)
        self.stepped |= self._needs_steps
        self._lap = (emitter, *member.above)[-1].loop or 0.0
        self.wraps = emitter.shape == "view" and not (self.parent or emitter.trail or self.local)
        self.has_feet |= self.look.foot is not None
        switches = {
            "turbulent": emitter.turbulence is not None,
            "looped": emitter.turbulence is not None and self._lap,
            "varied": self.look.varied,
            "local": self.local,
            "trailed": emitter.trail,
            "wrapped": self.wraps,
            "collides": self.collider,
        }
        self._switches = frozenset(name for name, on in switches.items() if on)

    @property
    def extent(self) -> tuple[Storage, int, int]:
        """Where it is after an update: its first slot, and the one after its last."""
        (storage, first, _, _), (_, last, length, _) = self.spans[0], self.spans[-1]
        return storage, first, last + length

    def begin(self, time: float) -> None:
        """Readies an empty group for births from `time` on."""
        self.time, self.stepped = time - TICK, self._needs_steps

    def birth_row(self, series: Series, tick: int, motion: Motion, shift: float) -> bytes:
        """The end of a row for particles/spawn.frag. The births are `shift` seconds later."""
        if series is self._series and motion is self._motion and not self.timed_birth:
            return self._birth_row
        if series is not self._series:
            name, number, time, interval, grain, _ = self._series = series
            block = tick_of(time + shift) // BLOCK_TICKS
            key = self._seed * 0x9E3779B1 + name * 0x85EBCA6B
            self._opening = block * BLOCK_TICKS / TICKS_PER_SECOND - shift
            self._series_row = _pack_series(
                key >> 16 & 0xFFFF, key & 0xFFFF, number >> 16 & 0xFFFF, number & 0xFFFF,
                -1 if self.parent else block % BLOCK_WRAP, time - self._opening, interval,
                0 if self.parent else grain, self.member.brood, self.stride,
            )  # fmt: skip
        values, birth = self._values, self._birth
        if self.timed_birth:
            values = values_of(self.member, self._y_up, (tick + 0.5) * TICK, self.timed_birth)
            birth = recipe.birth_row(values)
        since, (x, y, heading, aim), change = motion
        if self.parent:
            x, y, heading, aim = 0, 0, self.member.leader.heading, values["direction"][0]
            change = STILL
        elif series.burst and series.burst.direction is not None:
            low, high = values["direction"]
            aim = values["mirror"] * aim - (high - low) / 2
        elif self.emitter is not self.member.leader:
            aim, change = values["direction"][0], (*change[:3], 0)
        batch = _pack_batch(x, y, heading % 360, aim % 360, *change, since - self._opening)
        self._motion, self._birth_row = motion, batch + self._series_row + birth
        return self._birth_row

    def step(self, time: float, tick: int, settle: bool = False) -> Step:
        """Its move to `time`. With `settle`, the stored motion catches up in one step."""
        ago, steps, last, self.time = NEVER, int(settle), self.time, time
        if self.stepped:
            ago = steps = tick - tick_of(last)
        switches = self._switches - {"collides"} if settle else self._switches
        if self._row:
            return self, ago, steps, self._row, switches, self._attractors

        emitter, leader, forces = self.emitter, self.member.leader, self._forces
        middle = (tick - 0.5) * TICK % self._lap if self._lap else (tick - 0.5) * TICK
        if self._timed_forces:
            values = values_of(self.member, self._y_up, middle, self._timed_forces)
            forces = recipe.forces_row(values)
        axes = WORLD + WORLD
        if self.local:
            acting = leader.moved_to(middle, self._timed_axes)
            axes = _axes(leader.position, leader.heading) + _axes(acting.position, acting.heading)
        trail, parent = (0.0, 0.0, 0.0, 0.0), self.parent or self
        if seconds := emitter.trail:
            lag = seconds / (TRAIL_SLOTS - 3)
            laid, before = (math.floor(t / lag + ROUNDING) for t in (time, last))
            trail = min(laid - before, TRAIL_SLOTS), max(time - laid * lag, 0), lag, seconds
        lineage = self.slots // parent.member.brood, parent.stride, emitter.inherit_velocity
        row = self.look.row + forces + _pack_moment(*axes, *trail, *lineage, self._lap)
        self._row = b"" if self.by_tick or self.local or seconds else row  # Most can use it again.
        attractors = [each.moved_to(middle, each.timed()) for each in self._attractors]
        return self, ago, steps, row, switches, attractors


def _axes(position: tuple[float, float], heading: float) -> tuple[float, float, float, float]:
    angle = math.radians(heading)
    return (*position, math.cos(angle), math.sin(angle))
