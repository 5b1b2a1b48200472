"""The particles of one emitter in one renderer, and the rows that tell the shaders about them."""

import math
from collections.abc import Iterator, Sequence, Set
from typing import TypeAlias
from weakref import ref

from gfx.gpu.canvas import Canvas
from gfx.passes.particles import recipe
from gfx.passes.particles.clock import BLOCK_WRAP, ROUNDING, TICK, block_of, tick_of
from gfx.passes.particles.commands import PLAIN, Style
from gfx.passes.particles.parameters import Attractor, Member, Parameters
from gfx.passes.particles.recipe import BIRTH, FORCES, LOOK, Look, style_row, values_of
from gfx.passes.particles.rows import Rows, pack_span, section
from gfx.passes.particles.schedule import Series
from gfx.passes.particles.sites import SOURCES, Sites
from gfx.passes.particles.storage import TRAIL_SLOTS, Span, Storage
from gfx.passes.particles.track import POSED, STILL, Motion

WORLD = (0.0, 0.0, 1.0, 0.0)
NEVER = 1 << 29
"""More ticks ago than any particle was born."""

_pack_batch = section("batch").packer("pose pose_change pose_time")
_pack_series = section("series").packer("name number block first_birth interval grain brood stride")
_pack_moment = section("moment").packer(
    "frame acting_frame new_points newest_point point_interval trail litter parent_stride "
    "inherited lap"
)

_PLAIN_ROW = style_row(PLAIN)

Step: TypeAlias = tuple["Population", int, int, bytes, frozenset[str], Sequence[Attractor]]
"""A move to some time: how many ticks ago the stored motion is of, how many steps to take from
there, the end of the row, the shader's switches, and what pulls."""


class Population:
    """Particles that are moved and drawn side by side: a `Group`, or a `Crowd` of groups."""

    spans: list[Span]
    """Where the particles are. After an update they lie side by side."""
    time = -math.inf
    """Of the last update."""
    look: Look
    stepped = False
    """Whether the stored motion follows the ticks. With a closed form it stays as at birth."""
    by_tick = False
    """Whether its forces differ from tick to tick."""
    collider: Parameters | None
    """The snapshot whose `occluders` it meets."""
    sites: Sites | None = None
    parent: "Group | None" = None
    depth = 0
    stride = 1
    """Slots to a particle."""
    has_feet = False
    largest_burst = 1.0
    """The greatest `scale` that a burst of its has had."""

    @property
    def extent(self) -> tuple[Storage, int, int]:
        """Where it is after an update: its first slot, and the one after its last."""
        (storage, first, _, _), (_, last, length, _) = self.spans[0], self.spans[-1]
        return storage, first, last + length

    def step(self, time: float, tick: int) -> Step:
        """Plans its move to `time`, which lies in `tick`."""
        raise NotImplementedError

    def spawn_rows(
        self, storage: Storage, first: int, length: int, skipped: int, style: Style, row: bytes
    ) -> Rows:
        """For a batch of `Work.births`, which has been given the slots from `first` on."""
        own = _PLAIN_ROW if style is PLAIN else style_row(style)
        return pack_span(first, length, skipped, 0, 0, 0, 0, 0) + own + row

    def carry(
        self, step: Step, storage: Storage, first: int, look: int, pulls: int
    ) -> Iterator[tuple[Storage, frozenset[str], Rows]]:
        """Moves its spans to the slots from `first` on: the old storage, switches and rows."""
        raise NotImplementedError


class Latest:
    """The group that last showed an emitter: by itself, as a layer, or as offspring.

    It is held weakly, so that it goes as soon as its simulation has no more use for it.
    """

    group: "ref[Group] | None" = None


class Group(Population):
    """The particles of an emitter, or those that come of their deaths.

    Offspring have their slots from the moment that their parent is born, in the same order, and
    wait in them. So one list of births serves every generation, and the GPU reports no death.
    """

    def __init__(self, canvas: Canvas, member: Member, parent: "Group | None", seed: int) -> None:
        self.parent, self._seed, self._y_up = parent, seed, canvas.view.y_up
        self.depth = parent.depth + 1 if parent else 0
        self.stride = 1 if member.emitter.trail is None else TRAIL_SLOTS
        self.slots = member.brood * self.stride
        """Slots to each birth of the first generation."""
        self.spans = []
        self.change(canvas, member, {"upright"})

    def change(self, canvas: Canvas, member: Member, names: Set[str]) -> None:
        """Takes in a snapshot in which the parameters `names` are new."""
        emitter, leader = member.emitter, member.leader
        self.member, self.emitter, self._leader = member, emitter, leader
        if canvas.shown:
            canvas.state(emitter, Latest).group = ref(self)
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
            self.look = Look(values)
        source = values.get(SOURCES.get(emitter.shape, ""))
        if not (self.sites and self.sites.serves(emitter.shape, source, emitter.rule)):
            self.sites = None if source is None else Sites(emitter.shape, source, emitter.rule)

        self.collider = next((each for each in (emitter, leader) if each.occluders), None)
        self._attractors = [*(emitter.attractors or leader.attractors)]
        self.local = leader.local and not self.parent
        timed = {*emitter.timed(), *("scale" for each in member.above if "scale" in each.timed())}
        self.timed_birth = timed & (BIRTH if emitter is leader else BIRTH | POSED)
        self._timed_forces = timed & FORCES
        surrounded = bool(self.collider or self._attractors)
        self._timed_axes = POSED.intersection(leader.timed() if self.local and surrounded else ())
        pulled = any(each.timed() for each in self._attractors)
        self.by_tick = bool(self._timed_forces or self._timed_axes or pulled)
        self._needs_steps = self.by_tick or surrounded or not recipe.has_closed_form(values)
        self.stepped |= self._needs_steps
        self._lap = (emitter, *member.above)[-1].loop or 0.0
        self.wraps = emitter.shape == "view" and not (self.parent or emitter.trail or self.local)
        self.has_feet |= self.look.foot is not None
        fan = emitter.spread + emitter.direction[1] - emitter.direction[0]
        switches = {
            "turbulent": emitter.turbulence is not None,
            "looped": emitter.turbulence is not None and self._lap,
            "varied": self.look.varied,
            "local": self.local,
            "trailed": emitter.trail,
            "wraps": self.wraps,
            "collides": self.collider,
            "sheltered": self.wraps and self.collider and fan < 180,  # Dust comes from no one side.
            "settles": self.collider and emitter.friction == 1 and emitter.speed[0] > 0,
        }
        self.switches = frozenset(name for name, on in switches.items() if on)

    def follow(self, leader: Parameters) -> None:
        """Takes in a snapshot of its leader in which only the pose or the walls have moved."""
        if self.collider is self._leader:
            self.collider = leader
        self._leader = leader

    @property
    def is_plain(self) -> bool:
        """Whether the same rows serve every frame, but for its leader's position and heading."""
        timed = self.timed_birth or self.by_tick or "direction" in self._leader.timed()
        special = self.local or self.wraps or self._lap or self.sites or self._attractors
        has_own_walls = self.collider and self.collider is not self._leader
        return not (timed or special or has_own_walls or self.emitter.trail)

    def plain_rows(self) -> tuple[bytes, bytes]:
        """Those rows, for a stream's births and for a step. `Crowd` fills in what varies."""
        head = pack_span(0, 0, 0, 0, NEVER, 0, 0, 0) + _PLAIN_ROW
        motion = 0, (0, 0, 0, self._leader.direction[0]), STILL
        birth = self.birth_row(Series(0, 0, 0, 0, 0), 0, motion, 0)
        return head + birth, head + self._step_row(0, 0, 0)

    def begin(self, time: float) -> None:
        """Readies an empty group for births from `time` on."""
        self.time, self.stepped = time - TICK, self._needs_steps

    def birth_row(self, series: Series, tick: float, motion: Motion, shift: float) -> bytes:
        """The end of a row for particles/spawn.frag. The births are `shift` seconds later."""
        if series is self._series and motion is self._motion and not self.timed_birth:
            return self._birth_row
        if series is not self._series:
            name, number, time, interval, grain, _ = self._series = series
            block, opening = block_of(time + shift)
            key = self._seed * 0x9E3779B1 + name * 0x85EBCA6B
            self._opening = opening - shift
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
        switches = self.switches - {"collides"} if settle else self.switches
        if self._row:
            return self, ago, steps, self._row, switches, self._attractors
        middle = (tick - 0.5) * TICK % self._lap if self._lap else (tick - 0.5) * TICK
        attractors = [each.moved_to(middle, each.timed()) for each in self._attractors]
        return self, ago, steps, self._step_row(last, time, middle), switches, attractors

    def carry(
        self, step: Step, storage: Storage, first: int, look: int, pulls: int
    ) -> Iterator[tuple[Storage, frozenset[str], Rows]]:
        _, ago, steps, row, switches, _ = step
        parent, litter = (self.parent.extent[1], self.parent.slots) if self.parent else (0, 0)
        spans, self.spans, end = self.spans, [], first
        for source, start, length, style in spans:
            numbers = pack_span(end, length, start, look, ago, steps, pulls, parent)
            own = _PLAIN_ROW if style is PLAIN else style_row(style)
            yield source, switches, numbers + own + row
            first = self.spans.pop()[1] if self.spans and self.spans[-1][3] is style else end
            end, parent = end + length, parent + length // self.slots * litter
            self.spans.append((storage, first, end - first, style))

    def _step_row(self, last: float, time: float, middle: float) -> bytes:
        """The end of a row for particles/update.frag. `middle` is that of the step's last tick."""
        emitter, leader, forces = self.emitter, self._leader, self._forces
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
        return row


def _axes(position: tuple[float, float], heading: float) -> tuple[float, float, float, float]:
    angle = math.radians(heading)
    return (*position, math.cos(angle), math.sin(angle))
