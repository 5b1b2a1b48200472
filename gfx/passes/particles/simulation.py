"""Brings emitters to the time of a frame: `advance`, and what a renderer keeps for it."""

import itertools
import math
from collections.abc import Sequence
from operator import attrgetter

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import ROUNDING, tick_of
from gfx.passes.particles.commands import PLAIN, Burst
from gfx.passes.particles.compute import Work
from gfx.passes.particles.family import Family
from gfx.passes.particles.group import Group
from gfx.passes.particles.parameters import Member, Parameters
from gfx.passes.particles.storage import NoRoomError
from gfx.passes.particles.track import Track

DEFAULT_SEEDS = 1 << 31
# Most frames only move an emitter or its walls, and that needs no new rows.
_MOVES = frozenset({"position", "heading", "occluders"})


class Numbering:
    """Numbers the emitters of a frame that have no seed, in the order that they are met.

    So they differ from each other, and the same scene built again gets the same numbers.
    """

    def __init__(self) -> None:
        self._frame = -1

    def number(self, frame: int, simulations: Sequence["Simulation"], now: float) -> None:
        if frame != self._frame:
            self._frame, self._free = frame, itertools.count()
            self._taken: set[int] = set()
        self._taken.update([s.number for s in simulations if s.emitter and s.time <= now])
        for simulation in [s for s in simulations if not s.emitter or s.time > now]:
            simulation.number = next(n for n in self._free if n not in self._taken)


class Simulation:
    """One emitter, with its layers and offspring, in one renderer.

    A frame carries on from the one before. Where it cannot, the emitter is played again.
    """

    def __init__(self) -> None:
        self.emitter: Parameters | None = None
        """As of the last frame. Without one there is nothing to carry on from."""
        self.time = -math.inf
        self.frame = -1
        """The last in which it moved."""
        self.number = 0
        self.joined: float | None = None
        """When it joined a list that was being drawn, or was restarted."""
        self.groups: list[Group] = []
        self.wraps = False
        self._families: list[Family] = []
        self._structure: object = None
        self._still_track: Track | None = None
        self._bursts = self._teleports = self._restarts = 0
        # A looping emitter is always in its first lap, which began `_shift` seconds early.
        self._lap = self._shift = 0.0

    def clear(self) -> None:
        """Lets go of its particles, whose textures hold those of other emitters too."""
        for group in self.groups:
            group.spans = []
        self.emitter, self.groups, self._families = None, [], []

    def fork(self) -> "Simulation":
        """One with the same start and seed, to look at another time with."""
        other = Simulation()
        other.number, other.joined, other._restarts = self.number, self.joined, self._restarts
        return other

    def plan(self, canvas: Canvas, emitter: Parameters, now: float, tick: int, work: Work) -> None:
        """Adds to `work` what takes it to `now`, which lies in `tick`."""
        before, last = self.emitter, self.time
        called: Sequence[tuple[float, Burst]] = ()
        if not before or now < last or self._lap or not self._only_moved(before, emitter):
            before, called = self._accept(canvas, emitter, now, work)
        self.emitter, self.time = emitter, now
        if not before or self._lap:
            before, last = emitter, math.inf  # It jumps to where it is.
        if self._lap:
            now = round(now - self._shift, 9)
            tick, called = tick_of(now), [(time - self._shift, burst) for time, burst in called]

        track, alive = self._still_track, False
        for family in self._families:
            family.retire(now)
            schedule = family.schedule
            if self._lap and schedule.time == -math.inf:
                track = Track(before, last, emitter, now)
                family.enter_earlier_laps(self._start, self._lap, track, now, work)
            if called or now >= schedule.quiet_until:
                for births in schedule.run(now, now, called):
                    track = track or Track(before, last, emitter, now)
                    family.enter(births, track, now, work)
            else:
                schedule.time = now
            alive |= family.move(now, tick, work)
        self._still_track = track if track and track.is_still else None
        if canvas.shown:
            self._commands.finished = not (alive or self._lap) and self._is_spent()

    def _only_moved(self, before: Parameters, emitter: Parameters) -> bool:
        if emitter is before:
            return True
        names = emitter.changed_since(before)
        if not _MOVES.issuperset(names) or emitter.local:
            return False
        if "position" in names or "heading" in names:
            self._still_track = None
        if "occluders" in names:
            if not (emitter.occluders and before.occluders):
                return False
            for group in self.groups:
                if group.collider and group.collider.occluders is before.occluders:
                    group.collider = emitter
        return True

    def _is_spent(self) -> bool:
        *layers, own = (family.schedule for family in self._families)
        return own.is_spent() and not any(layer.is_waiting for layer in layers)

    def _accept(
        self, canvas: Canvas, emitter: Parameters, now: float, work: Work
    ) -> tuple[Parameters | None, list[tuple[float, Burst]]]:
        """Takes in a snapshot. Returns the one that it moves on from, and the bursts called for."""
        before = self.emitter if now >= self.time else None
        commands = self._commands = emitter.commands
        self._still_track = None
        if commands.restarts != self._restarts:
            self._restarts, self.joined, before = commands.restarts, now, None
        elif now < self.time and canvas.shown:
            commands.rewind(now)
        if before and emitter.start != before.start:
            self.joined = None
        start = self._start = (emitter.start or 0.0) if self.joined is None else self.joined
        lap = self._lap = emitter.loop or 0.0
        self._shift = lap and math.floor((now - start) / lap + ROUNDING) * lap

        # A change to any of this has no meaning for the living.
        families = emitter.families()
        zero = start if lap else start - emitter.prewarm
        structure = zero, lap, self._shift, emitter.local, [list(map(_form, f)) for f in families]
        if before and structure == self._structure:
            for family, members in zip(self._families, families, strict=True):
                family.change(canvas, members, work)
        else:
            self._replay(canvas, families, zero)
            self._structure, self._bursts, before = structure, 0, None
        self.wraps = any(group.wraps for group in self.groups)

        if canvas.shown:
            commands.stamp(now, max([family.hold for family in self._families]))
        # A burst that another renderer has timed by a clock of its own happens now.
        called = [
            (time if time <= now and (not before or time >= self.time) else now, burst)
            for time, burst in commands.since(self._bursts)
            if time <= now or canvas.shown
        ]
        if canvas.rehearsal and canvas.last_time is not None:  # Once without, and once with.
            called.append((now, Burst(0, 1, None, None, None, PLAIN)))
        teleported = commands.teleports != self._teleports
        self._bursts, self._teleports = commands.burst_count, commands.teleports
        return None if teleported else before, called

    def _replay(self, canvas: Canvas, families: list[list[Member]], zero: float) -> None:
        self.clear()
        seed = families[-1][0].emitter.seed
        if seed is None:
            seed = DEFAULT_SEEDS + self.number + hash(self.joined or 0)
        for index, members in enumerate(families, start=1 - len(families)):
            self._families.append(Family(canvas, members, zero, seed + index * 0x2545F491))
            self.groups += self._families[-1].groups


def _form(member: Member) -> object:
    return member.emitter.seed, member.emitter.trail is None, member.parent, member.brood


def simulations_of(canvas: Canvas, emitters: Sequence[Parameters]) -> list[Simulation]:
    return [canvas.state(emitter, Simulation) for emitter in emitters]


def advance(
    canvas: Canvas, emitters: Sequence[Parameters], simulations: Sequence[Simulation]
) -> list[Group]:
    """Simulates some snapshots up to the canvas's time, unless that has been done.

    Returns the groups that have particles, generation by generation. If an emitter fails, the
    others move on before its error is raised.
    """
    now, frame, work, errors = canvas.time, canvas.frame, Work(canvas), []
    if canvas.shown:
        canvas.shared(Numbering).number(frame, simulations, now)
    else:
        simulations = [s if s.emitter and s.time == now else s.fork() for s in simulations]
    tick, members = tick_of(now), dict(zip(simulations, emitters, strict=True))
    try:
        for simulation, emitter in members.items():
            if simulation.time == now and simulation.emitter:
                in_view = simulation.frame == frame or not simulation.wraps
                if not canvas.shown or (simulation.emitter is emitter and in_view):
                    continue
            simulation.frame = frame
            try:
                simulation.plan(canvas, emitter, now, tick, work)
            except Exception as error:
                errors.append(error)
                work.cancel(simulation.groups)
                simulation.clear()
                if isinstance(error, NoRoomError):  # Or every later frame would fail too.
                    emitter.commands.bursts.clear()
        work.run()
    except BaseException:
        for simulation in members:
            simulation.clear()
        raise
    if errors:
        raise errors[0]
    groups = [group for simulation in members for group in simulation.groups if group.spans]
    return sorted(groups, key=attrgetter("depth"))
