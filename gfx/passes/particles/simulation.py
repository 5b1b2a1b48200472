"""Brings emitters to the time of a frame: `advance`, and what a renderer keeps for it."""

from __future__ import annotations

import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING, Any

from gfx.core.node import Node
from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import TICKS_PER_SECOND, tick_of
from gfx.passes.particles.compute import spawn, update
from gfx.passes.particles.group import Group
from gfx.passes.particles.schedule import FLOW, Births, Schedule, Series, check_steps
from gfx.passes.particles.tracking import POSED, STILL, Motion, Tracker, burst_motion, local_motion

if TYPE_CHECKING:
    from gfx.passes.particles.emitter import Burst, Commands, Emitter

# The most ticks that one draw steps through, so that no driver takes it for a hang.
TICKS_PER_DRAW = 64
COLLIDING_TICKS_PER_DRAW = 8
DEFAULT_SEEDS = 1 << 31

# A change to any of these has no meaning for the living, so the emitter is played again.
_structure = operator.attrgetter("seed", "start", "prewarm", "local")
# Moving and turning are all that happens to most emitters, and only their trackers need to know.
_MOVES = frozenset({"position", "heading", ""})
_RENDERER = Node()


class Numbering:
    """Numbers the emitters of a frame that have no seed, in the order that they are met.

    So they differ from each other, and the same scene built again gets the same numbers.
    """

    def __init__(self) -> None:
        self.frame = -1
        self.taken: set[int] = set()
        self._free = itertools.count()

    def turn_to(self, frame: int) -> None:
        if frame != self.frame:
            self.frame, self.taken, self._free = frame, set(), itertools.count()

    def draw(self) -> int:
        return next(number for number in self._free if number not in self.taken)


class Roster:
    """What a pass simulated in its last frame, to tell who has joined and who has left."""

    def __init__(self) -> None:
        self.time = math.inf
        self.members: Set[Simulation] = frozenset()


class Latest:
    """The group that last showed an emitter, by itself or as the offspring of another."""

    group: Group | None = None


class Simulation:
    """One emitter and its offspring in one renderer."""

    def __init__(self) -> None:
        self.groups: list[Group] = []
        self.emitter: Emitter | None = None
        self.time = math.inf
        """Of the last frame. An earlier one has it played again, and so infinity asks for that."""
        self.number = -1
        self.first_frame = -1
        self.epoch: float | None = None
        """When it was restarted or joined a running scene, which stands in for its `start`."""
        self._structure: tuple[Any, ...] = ()
        self._bursts = self._teleports = self._restarts = 0

    def join(self, emitter: Emitter, now: float) -> None:
        """Starts an effect now, if it is one that would be long over had it started at time 0."""
        ends = emitter.supply is not None or emitter.duration is not None
        if emitter.start is None and self.epoch is None and (ends or emitter.is_only_bursts):
            self.epoch, self.time = now, math.inf

    def leave(self, now: float) -> None:
        """Lets go of textures that hold the others' particles too, unless it is still in use."""
        if self.time != now:
            self.time = math.inf
            for group in self.groups:
                group.spans = []

    def abandon(self) -> None:
        """After an error halfway: it is played again, without the bursts that may be the cause."""
        self.time = math.inf
        if self.emitter:
            self._commands.bursts.clear()

    def plan(
        self, canvas: Canvas, emitter: Emitter, now: float
    ) -> list[tuple[Group, Births, Motion]]:
        """Drops the dead from its groups' spans, and returns the births that are due."""
        due: Sequence[tuple[float, Burst]] = ()
        if emitter is not self.emitter or now < self.time:
            due = self._accept(canvas, emitter, now)
        elif not self._tracker.resting:
            self._tracker.follow(emitter, self.time, now)
        self.time, schedule = now, self._schedule
        births = schedule.run(now, due)
        kept = schedule.cohorts.compact(now)
        self._commands.finished = not (kept or births) and schedule.is_spent()
        planned = []
        for group in self.groups:
            group.keep(kept)
            if births and not kept:
                series, skip, _ = births[0]
                group.begin(min(series.time + skip * series.interval, now))
            for some in births:
                planned.append((group, some, self._motion(group, some[0])))
        return planned

    def stops(self) -> list[float]:
        """The times before the frame's that the particles have to be moved to on the way."""
        stops, stride, first = [], 0, self.groups[0].time
        for group in self.groups:
            if group.old_forces:
                stops = [first]
            elif group.settled is None:
                continue
            most = COLLIDING_TICKS_PER_DRAW if group.emitter.occluders else TICKS_PER_DRAW
            stride = 1 if group.by_tick else min(stride or most, most)
        if stride and (last := tick_of(self.time)) - (tick := tick_of(first)) > stride:
            ticks = range(tick // stride * stride + stride, last, stride)
            check_steps(len(ticks), self.time - first)
            stops += [tick / TICKS_PER_SECOND for tick in ticks]
        return stops

    def _motion(self, group: Group, series: Series) -> Motion:
        if group.parent:
            return series.time, (0, 0, group.emitter.heading, group.emitter.direction[0]), STILL
        motion = self._tracker.during(series.tick)
        if series.command:
            return burst_motion(motion, series.time, series.command, group.emitter)
        return local_motion(motion) if group.local else motion

    def _accept(self, canvas: Canvas, emitter: Emitter, now: float) -> list[tuple[float, Burst]]:
        """Takes in a new snapshot, and returns the bursts that have been called for."""
        if self.emitter is None:
            self._commands: Commands = emitter.commands
        commands = self._commands
        if commands.restarts != self._restarts:
            self._restarts, self.epoch, self.time = commands.restarts, now, math.inf
        moved = _MOVES.issuperset(emitter.changed_since(self.emitter))
        if now < self.time or not moved or self.groups[0].timed != frozenset(emitter.timed()):
            self._change(canvas, emitter, now)
        self.emitter = self.groups[0].emitter = emitter
        jumped = commands.teleports != self._teleports
        self._tracker.follow(emitter, now if jumped else self.time, now)
        seen, self._bursts, self._teleports = self._bursts, commands.burst_count, commands.teleports
        if not commands.bursts:
            return []
        due = commands.due(seen, self._schedule.time, now)
        commands.forget(now - emitter.lifetime[1] - self._linger)
        return due

    def _change(self, canvas: Canvas, emitter: Emitter, now: float) -> None:
        lineage = emitter.lineage()
        structure: tuple[Any, ...] = _structure(emitter), emitter.trail is None
        for parent, child in itertools.pairwise(lineage):
            structure += parent.death_count, child.seed, child.trail is None
        if structure != self._structure or now < self.time:
            self._structure = structure
            self._replay(canvas, lineage, now)
        self._linger, by_tick = 0.0, False
        for group, each in zip(self.groups, lineage, strict=True):
            canvas.state(each, Latest).group = group
            group.change(each)
            self._linger += (each.trail or 0) + (each.lifetime[1] if group.parent else 0)
            by_tick |= bool(group.timed_birth)
        timed = self.groups[0].timed
        self._tracker.timed = timed & POSED
        by_tick |= bool(self._tracker.timed or timed & FLOW)
        self._schedule.configure(emitter, timed, by_tick, self._linger)

    def _replay(self, canvas: Canvas, lineage: list[Emitter], now: float) -> None:
        emitter = lineage[0]
        if self.emitter:
            self._commands.rewind(now)
        start = (emitter.start or 0.0) if self.epoch is None else self.epoch
        self._schedule, self._tracker = Schedule(start - emitter.prewarm), Tracker(emitter, now)
        self.time, self._bursts, self.groups = now, 0, []
        if emitter.seed is None:
            self.number = canvas.state(_RENDERER, Numbering).draw()
        seed = DEFAULT_SEEDS + self.number + hash(self.epoch or 0)
        for depth, each in enumerate(lineage):
            seed = seed if each.seed is None else each.seed
            parent = self.groups[-1] if self.groups else None
            self.groups.append(Group(each, parent, seed + depth * 0x632BE5AB))


def advance(
    canvas: Canvas, emitters: Sequence[Emitter], roster: Roster | None = None
) -> list[Group]:
    """Simulates some snapshots up to the canvas's time, unless that has been done.

    Returns the groups that have particles, generation by generation.
    """
    now, frame = canvas.time, canvas.device.pool.frame
    numbering = canvas.state(_RENDERER, Numbering)
    numbering.turn_to(frame)
    simulations = {canvas.state(emitter, Simulation): emitter for emitter in emitters}
    due, running = {}, roster is not None and roster.time < now
    if roster:
        for simulation in roster.members - simulations.keys():
            simulation.leave(now)
        roster.time, roster.members = now, simulations.keys()
    for simulation, emitter in simulations.items():
        if simulation.time <= now:
            numbering.taken.add(simulation.number)
        if simulation.first_frame < 0:
            simulation.first_frame = frame
        if running and simulation.first_frame == frame:
            simulation.join(emitter, now)
        if simulation.time != now or simulation.emitter is not emitter:
            due[simulation] = emitter
    try:
        _move(canvas, due, now)
    except BaseException:
        for simulation in due:
            simulation.abandon()
        raise
    return [group for groups in _generations(simulations) for group in groups if group.spans]


def _move(canvas: Canvas, due: dict[Simulation, Emitter], now: float) -> None:
    births, moving = [], []
    agenda: defaultdict[float, list[Simulation]] = defaultdict(list)
    for simulation, emitter in due.items():
        born = simulation.plan(canvas, emitter, now)
        if born or simulation.groups[0].spans:
            births += born
            moving.append(simulation)
            for time in simulation.stops():
                agenda[time].append(simulation)
    if births:
        spawn(canvas, births)
    for time, simulations in [*sorted(agenda.items()), (now, moving)]:
        for generation in _generations(simulations):
            update(canvas, generation, time)


def _generations(simulations: Iterable[Simulation]) -> list[list[Group]]:
    lineages, generations = [simulation.groups for simulation in simulations], []
    while lineages:
        generations.append([groups[0] for groups in lineages])
        lineages = [groups[1:] for groups in lineages if len(groups) > 1]
    return generations
