"""What a renderer keeps for an emitter, and how that is carried from frame to frame."""

import math
from collections.abc import Hashable, Sequence

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import ROUNDING, tick_of
from gfx.passes.particles.commands import PLAIN, Burst
from gfx.passes.particles.compute import Work
from gfx.passes.particles.crowd import Crowd
from gfx.passes.particles.family import Family
from gfx.passes.particles.group import Group
from gfx.passes.particles.parameters import Member, Parameters
from gfx.passes.particles.track import Track

DEFAULT_SEEDS = 1 << 31
MOVES = frozenset({"position", "heading", "occluders"})
"""Most frames only move an emitter or its walls, and that needs no new rows."""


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
        self.families: list[Family] = []
        self.crowd: Crowd | None = None
        """While it is in one, that moves its particles, and its own state is out of date."""
        self._wraps = False
        self._structure: object = None
        self._still_track: Track | None = None
        self._bursts = self._teleports = self._restarts = 0
        # A looping emitter is always in its first lap, which began `_shift` seconds early.
        self._lap = self._shift = 0.0

    def clear(self) -> None:
        """Lets go of its particles, whose textures hold those of other emitters too."""
        for group in self.groups:
            group.spans = []
        if self.crowd:
            self.crowd.is_whole = False
        self.emitter, self.groups, self.families, self.crowd = None, [], [], None

    def join(self, canvas: Canvas) -> None:
        """Starts now, unless another list is running it."""
        if not (
            self.crowd or (self.emitter and (self.time == canvas.last_time or not canvas.shown))
        ):
            self.clear()
            self.joined = canvas.time

    def kind(self) -> Hashable:
        """What it must have in common with the others of a crowd, or None if it can join none."""
        if not (self.emitter and all(family.is_steady for family in self.families)):
            return None
        material, *others = {group.look.material for group in self.groups}
        return None if others else (material, id(self.emitter.occluders or None))

    def resume(self, emitter: Parameters, time: float) -> None:
        """Leaves its crowd, which has brought it to this snapshot and time."""
        self.emitter, self.time, self.crowd, self._still_track = emitter, time, None, None
        for family in self.families:
            family.groups[0].follow(emitter)

    def fork(self) -> "Simulation":
        """One with the same start and seed, to look at another time with."""
        other = Simulation()
        other.number, other.joined, other._restarts = self.number, self.joined, self._restarts
        return other

    def plan(self, canvas: Canvas, emitter: Parameters, now: float, tick: int, work: Work) -> None:
        """Adds to `work` what takes it to `now`, which lies in `tick`."""
        before, last = self.emitter, self.time
        if self.crowd:
            return
        if before and now == last:
            is_same = before is emitter and not self._wraps  # Weather follows the camera.
            if is_same or self.frame == canvas.frame or not canvas.shown:
                return
        self.frame = canvas.frame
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
        for family in self.families:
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
            if not family.is_empty:
                work.move(family.groups, now, tick)
                alive = True
        self._still_track = track if track and track.is_still else None
        if canvas.shown:
            self._commands.finished = not (alive or self._lap) and self._is_spent()

    def _only_moved(self, before: Parameters, emitter: Parameters) -> bool:
        if emitter is before:
            return True
        names = emitter.changed_since(before)
        if not MOVES.issuperset(names):
            return False
        if "occluders" in names and not (emitter.occluders and before.occluders):
            return False
        if "position" in names or "heading" in names:
            self._still_track = None
        for family in self.families:
            family.groups[0].follow(emitter)
        return True

    def _is_spent(self) -> bool:
        *layers, own = (family.schedule for family in self.families)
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
            for family, members in zip(self.families, families, strict=True):
                family.change(canvas, members, work)
        else:
            self._replay(canvas, families, zero)
            self._structure, self._bursts, before = structure, 0, None
        self._wraps = any(group.wraps for group in self.groups)

        if canvas.shown:
            commands.stamp(now, max([family.hold for family in self.families]))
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
            self.families.append(Family(canvas, members, zero, seed + index * 0x2545F491))
            self.groups += self.families[-1].groups


def _form(member: Member) -> object:
    return member.emitter.seed, member.emitter.trail is None, member.parent, member.brood
