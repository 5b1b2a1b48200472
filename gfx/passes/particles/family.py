"""An emitter or a layer together with its offspring, which all go by one list of births."""

import math

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.capacity import Census
from gfx.passes.particles.clock import ROUNDING, TICK, check_steps, tick_of, tick_span
from gfx.passes.particles.commands import PLAIN
from gfx.passes.particles.compute import Work
from gfx.passes.particles.group import Group
from gfx.passes.particles.parameters import Member
from gfx.passes.particles.recipe import FORCES
from gfx.passes.particles.schedule import Births, Schedule
from gfx.passes.particles.slots import Slots
from gfx.passes.particles.storage import check_room
from gfx.passes.particles.track import Track

_ACTING = FORCES | {"occluders", "attractors", "upright"}


class Family:
    """A frame calls `retire`, and then `enter` for each run of births."""

    def __init__(self, canvas: Canvas, members: list[Member], zero: float, seed: int) -> None:
        self.groups: list[Group] = []
        for index, member in enumerate(members):
            seed = seed if member.emitter.seed is None else member.emitter.seed
            parent = None if member.parent is None else self.groups[member.parent]
            self.groups.append(Group(canvas, member, parent, seed + index * 0x632BE5AB))
        self.schedule, self._slots, self.is_empty = Schedule(zero), Slots(), True
        self._configure(self.schedule)
        self._calm = -math.inf
        """After this time, it holds no particle from a burst or from before a change."""

    @property
    def is_steady(self) -> bool:
        """Whether the time alone says which births it holds, for as long as nothing changes."""
        schedule, (group, *offspring) = self.schedule, self.groups
        is_calm = schedule.time > self._calm
        return is_calm and not offspring and schedule.is_steady and group.is_plain

    def resume(self, time: float, oldest: float) -> None:
        """Takes over a steady stream at `time`, with the births from number `oldest` on."""
        stream, self._slots = self.schedule.stream, Slots()
        self.schedule.skip_to(time)
        held = int(stream.count(time) - oldest)
        if held:
            self._slots.add(
                stream.time_of(oldest), 1 / stream.rate, held, self.hold, PLAIN, -math.inf
            )
        self.is_empty = not held

    def change(self, canvas: Canvas, members: list[Member], work: Work) -> None:
        """Takes in new snapshots. What they change acts from the last frame on."""
        groups = self.groups
        changes = [new.changed_since(old.member) for old, new in zip(groups, members, strict=True)]
        pushed = [g for g, names in zip(groups, changes, strict=True) if names & _ACTING]
        if not self.is_empty and not all(group.stepped for group in pushed):
            # Their stored motion is still that of their birth. The old forces bring it up to date.
            for group in groups:
                step = group.step(group.time, tick_of(group.time), settle=True)
                work.settling[group.time, group.depth].append(step)
                group.stepped = True
        for group, member, names in zip(groups, members, changes, strict=True):
            group.change(canvas, member, names)
        hold = self.hold
        self._configure(self.schedule)
        self._calm = max(self._calm, self.schedule.time + max(hold, self.hold))

    def enter_earlier_laps(
        self, zero: float, lap: float, track: Track, now: float, work: Work
    ) -> None:
        """Enters what a looping emitter still shows of the laps before, which were all the same."""
        laps = math.ceil(self.hold / lap)
        check_steps(laps, self.hold)
        self._configure(schedule := Schedule(zero))
        births = schedule.run(zero + lap - 2 * ROUNDING * TICK, now + lap)
        for back in range(laps, 0, -1):
            for series, first, count in births:  # A copy, since a group knows a series by identity.
                self.enter((series._replace(), first, count), track, now, work, -lap * back)

    def retire(self, now: float) -> None:
        """Cuts the groups' spans down to the particles that still need their slots."""
        if now >= self._slots.due:
            kept = self._slots.retire(now)
            self.is_empty = not kept
            for group in self.groups:
                (storage, first, _, _), slots = group.spans[0], group.slots
                group.spans = spans = []
                for start, count, style in kept:
                    spans.append((storage, first + start * slots, count * slots, style))

    def enter(self, births: Births, track: Track, now: float, work: Work, shift: float = 0) -> None:
        """Gives births their slots and has them spawned: a tick at a time, if the ticks differ."""
        series, first, count = births
        _, _, start, interval, _, burst = series
        end, style, hold = first + count, burst.style if burst else PLAIN, self.hold
        if burst:
            self._calm = max(self._calm, now + hold)
        while first < end and self._has_sites:
            time, stop = start + first * interval, end
            tick, next_tick = tick_span(time)
            if end - first > 1 and interval and (track.timed or self._timed_birth):
                stop = min(max(math.ceil((next_tick - start) / interval), first + 1), end)
            if self._timed_birth:
                hold = self.schedule.lifetime(time)[1] + self._linger
            if held := self._slots.add(time + shift, interval, stop - first, hold, style, now):
                motion = track.during(tick)
                if burst or self.groups[0].local:
                    motion = track.place(motion, time, burst)
                for group in self.groups:
                    if self.is_empty:
                        group.begin(min(start + (stop - held) * interval + shift, now))
                    if burst:
                        check_room(self._slots.held * group.slots)
                        group.has_feet |= style.foot is not None
                        group.largest_burst = max(group.largest_burst, style.scale)
                    row = group.birth_row(series, tick, motion, shift)
                    work.births.append((group, held * group.slots, stop - held, style, row))
                self.is_empty = False
            first = stop

    def _configure(self, schedule: Schedule) -> None:
        groups, (emitter, leader, *_) = self.groups, self.groups[0].member
        self.hold = max([group.member.hold for group in groups])
        """For how long a birth needs its slots."""
        self._linger = self.hold - emitter.lifetime[1]
        self._timed_birth = any(group.timed_birth for group in groups)
        self._has_sites = not any(group.sites and group.sites.is_empty for group in groups)
        schedule.configure(emitter, leader, self._linger)
        if emitter.capacity is None:
            schedule.census = None
        elif not schedule.census:
            living = self._slots.cohorts()
            schedule.census = Census((end - self._linger, step, n) for end, step, n in living)
