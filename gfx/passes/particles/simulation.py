"""What a renderer keeps for an emitter, and how that is carried from frame to frame."""

import math
from collections.abc import Hashable

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import ROUNDING, tick_of
from gfx.passes.particles.commands import PLAIN, Burst, Commands
from gfx.passes.particles.compute import Work
from gfx.passes.particles.crowd import Crowd
from gfx.passes.particles.family import Family
from gfx.passes.particles.group import Group
from gfx.passes.particles.parameters import Member, Parameters
from gfx.passes.particles.track import Track

DEFAULT_SEEDS = 1 << 31
MOVES = frozenset({"position", "heading", "occluders"})
"""Most frames only move an emitter or its walls, and that needs no new rows."""
_MOVES_AND_COMMANDS = MOVES | {""}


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
        self._commands: Commands | None = None
        self._still_track: Track | None = None
        self._bursts = self._teleports = self._restarts = 0
        # A looping emitter is always in its first lap, which began `_shift` seconds early.
        self._start = self._lap = self._shift = 0.0

    def clear(self) -> None:
        """Lets go of its particles, whose textures hold those of other emitters too."""
        for group in self.groups:
            group.spans = []
        if self.crowd:
            self.crowd.is_whole = False
        self.emitter, self.groups, self.families, self.crowd = None, [], [], None
        self._still_track = None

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
        self.emitter, self.time, self.crowd = emitter, time, None
        self._follow(emitter)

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
        commands = self._commands = self._commands or emitter.commands
        if commands.restarts != self._restarts:
            self._restarts, self.joined, before = commands.restarts, now, None
        elif now < last:
            before = None
            if canvas.shown:
                commands.rewind(now)
        is_new_lap = self._lap and self._shift != self._shift_at(now)
        if not before or is_new_lap or not self._only_moved(before, emitter):
            before = self._configure(canvas, before, emitter, now, work)
        called = self._take_bursts(canvas, commands, last if before else -math.inf, now)
        if not before or self._lap or commands.teleports != self._teleports:
            before, last, self._still_track = emitter, math.inf, None  # It jumps to where it is.
        self.emitter, self.time, self.frame = emitter, now, canvas.frame
        self._teleports = commands.teleports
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
            for births in schedule.run(now, now, called):
                track = track or Track(before, last, emitter, now)
                family.enter(births, track, now, work)
            if not family.is_empty:
                work.move(family.groups, now, tick)
                alive = True
        self._still_track = track if track and track.is_still else None
        if canvas.shown:
            commands.finished = not (alive or self._lap) and self._is_spent()

    def _only_moved(self, before: Parameters, emitter: Parameters) -> bool:
        """Takes in a snapshot if it needs no new rows."""
        if emitter is before:
            return True
        names = emitter.changed_since(before)
        has_walls = "occluders" not in names or (emitter.occluders and before.occluders)
        if has_walls and _MOVES_AND_COMMANDS.issuperset(names):
            self._follow(emitter)
            return True
        return False

    def _follow(self, emitter: Parameters) -> None:
        self._still_track = None
        for family in self.families:
            family.groups[0].follow(emitter)

    def _is_spent(self) -> bool:
        *layers, own = (family.schedule for family in self.families)
        return own.is_spent() and not any(layer.is_waiting for layer in layers)

    def _shift_at(self, now: float) -> float:
        return self._lap and math.floor((now - self._start) / self._lap + ROUNDING) * self._lap

    def _configure(
        self, canvas: Canvas, before: Parameters | None, emitter: Parameters, now: float, work: Work
    ) -> Parameters | None:
        """Takes in any snapshot. Returns `before`, or None if it has to be played again."""
        if before and emitter.start != before.start:
            self.joined = None
        self._start = (emitter.start or 0.0) if self.joined is None else self.joined
        self._lap, self._still_track = emitter.loop or 0.0, None
        self._shift = self._shift_at(now)

        # A change to any of this has no meaning for the living.
        families = emitter.families()
        zero = self._start if self._lap else self._start - emitter.prewarm
        forms = [list(map(_form, family)) for family in families]
        structure = zero, self._lap, self._shift, emitter.local, forms
        if before and structure == self._structure:
            for family, members in zip(self.families, families, strict=True):
                family.change(canvas, members, work)
        else:
            self._replay(canvas, families, zero)
            self._structure, self._bursts, before = structure, 0, None
        self._wraps = any(group.wraps for group in self.groups)
        return before

    def _take_bursts(
        self, canvas: Canvas, commands: Commands, last: float, now: float
    ) -> list[tuple[float, Burst]]:
        """Those that it has not fired yet, with their times."""
        called = []
        if commands.burst_count != self._bursts:
            if canvas.shown:
                commands.stamp(now, max(family.hold for family in self.families))
            # A burst that another renderer has timed by a clock of its own happens now.
            called = [
                (time if last <= time <= now else now, burst)
                for time, burst in commands.since(self._bursts)
                if time <= now or canvas.shown
            ]
            self._bursts = commands.burst_count
        if canvas.rehearsal:
            called.append((now, Burst(0, 1, None, None, None, PLAIN)))
        return called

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
