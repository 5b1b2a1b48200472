"""When an emitter's particles are born.

A steady stream's birth number n comes at `(n + 0.5) / rate`, and its random numbers are hashes of
n, so any stretch of time can be worked out without the time before it.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from gfx.passes.particles.capacity import GRAINS, Census
from gfx.passes.particles.clock import (
    BLOCK_TICKS,
    ROUNDING,
    TICK,
    TICKS_PER_SECOND,
    block_of,
    check_steps,
    tick_of,
)
from gfx.passes.particles.commands import Burst
from gfx.passes.particles.kinds import Pair
from gfx.passes.particles.parameters import Parameters

FLOW = frozenset({"rate", "emitting"})
# Who finds room in a full emitter depends on all who came before. A jump of up to so many
# lifetimes and seconds counts them all, and a longer one only the last few lifetimes.
COUNTED_LIVES, COUNTED_SECONDS, LAST_LIVES = 500, 600.0, 8
# After a longer gap between frames, in seconds, a lifetime that is a function is searched.
LONG_GAP = 2.0
# Where the names of series begin, for calls of `burst` and for timed `bursts`.
COMMANDED, TIMED = -1, -(1 << 30)


class Series(NamedTuple):
    """Births of which the i-th is at `time + i * interval`: a burst, or a stretch of a stream.

    It is the same however the frames cut it up, so that the GPU's rounding is too.
    """

    name: int
    number: int
    """With the name, `number + i` seeds a particle."""
    time: float
    interval: float
    grain: int
    """See `capacity`. It is 0 for an emitter that has none."""
    burst: Burst | None = None


Births: TypeAlias = tuple[Series, int, int]
"""Some of a series: the first, and how many."""


class Stream(NamedTuple):
    """Births at a steady rate, with `made` of them by the time `since`. All may be arrays."""

    made: Any
    since: Any
    rate: Any

    def count(self, time: Any) -> Any:
        return (self.made + self.rate * (time - self.since) + (0.5 + ROUNDING)) // 1

    def time_of(self, number: Any) -> Any:
        return self.since + (number + 0.5 - self.made) / self.rate


class Schedule:
    """Counts the births of an emitter, or of a layer, from the time `zero`."""

    def __init__(self, zero: float) -> None:
        self.time = -math.inf
        """Births are counted up to here."""
        self._quiet_until = -math.inf
        """No birth is due before this, unless a burst is called for."""
        self.census: Census | None = None
        self._zero = zero
        self._issued = 0
        self._waiting: list[tuple[Series, int]] = []
        self.stream = Stream(0.0, zero, 0.0)
        # Its present series, until when that holds, and the number of its next birth.
        self._series, self._closing, self._number = Series(0, 0, zero, 0, 0), -math.inf, 0

    def configure(self, emitter: Parameters, leader: Parameters, linger: float) -> None:
        """`linger` is how long trails and offspring can outlast a particle."""
        self._emitter, self._leader, self._linger = emitter, leader, linger
        self._timed, self._led = set(emitter.timed()), FLOW.intersection(leader.timed())
        self._timed_flow = bool(self._led or self._timed & FLOW)
        self._bursts, self._period = leader.bursts, leader.period
        self._supply = math.inf if emitter.supply is None else emitter.supply
        lasts = math.inf if leader.duration is None else leader.duration
        if emitter is not leader:
            self._bursts = tuple(
                (at + delay, n) for at, some in leader.bursts if some for delay, n in emitter.bursts
            )
            flow = leader.rate + sum(n for _, n in leader.bursts) / (leader.period or math.inf)
            if leader.supply is not None:
                lasts = min(lasts, (leader.supply - 0.5) / flow if flow else math.inf)
        self._end = self._zero + lasts
        self._quiet_until = self._closing = -math.inf

    @property
    def is_waiting(self) -> bool:
        """Whether a layer has yet to answer a burst."""
        return bool(self._waiting)

    @property
    def is_steady(self) -> bool:
        """Whether its `stream` gives all the births to come."""
        varies = self._bursts or self._waiting or self._timed_flow or self.census
        return not varies and self._supply == self._end == math.inf and self.time > self._zero

    def is_spent(self) -> bool:
        """Whether it has come to an end: no birth is due, however long it runs."""
        if self.time >= self._end or self._issued >= self._supply:
            return True
        once = self._bursts and not (self._leader.rate or self._period or self._timed_flow)
        return bool(once) and self.time >= self._zero + max(self._bursts)[0]

    def lifetime(self, time: float) -> Pair:
        """That of the particles born in the tick of `time`."""
        if "lifetime" not in self._timed:
            return self._emitter.lifetime
        life: Pair = self._emitter.value_at("lifetime", (tick_of(time) + 0.5) * TICK)
        return life

    def run(
        self, stop: float, now: float, called: Sequence[tuple[float, Burst]] = ()
    ) -> list[Births]:
        """The births since the last call, up to `stop`. Those long dead at `now` are left out."""
        self._births: list[Births] = []
        if stop < self._quiet_until and not called:
            self.time = stop
            return self._births
        if now - self.time > self._emitter.lifetime[1]:
            self.skip_to(min(self._horizon(now), stop))
        if stop - self.time > LONG_GAP:
            self._check_gap(stop)
        if called or self._bursts or self._waiting:
            bursts = self._timed_bursts(stop) + self._called_bursts(called, stop)
            for series, count in sorted(bursts, key=lambda burst: burst[0].time):
                self._flow_to(min(series.time, stop))
                self._admit(series, 0, count)
        self._flow_to(stop)
        if self._bursts or self._waiting:
            self._quiet_until = -math.inf
        return self._births

    # Jumps

    def _horizon(self, now: float) -> float:
        """A time so early that no birth before it bears on `now`."""
        rate, life = self._emitter.rate, self._emitter.lifetime[1]
        if "lifetime" in self._timed:
            if now - self.time < LONG_GAP:
                return self.time
            ago = TICK
            while ago < now - self._zero:
                then = self.lifetime(now - ago)[1]
                life = max(life, 1.25 * then) if 2 * (then + self._linger) > ago else life
                ago *= 1.25
        time = now - life - self._linger
        if self.census:
            gap = time - max(self.time, self._zero)
            if gap < min(COUNTED_LIVES * self._emitter.lifetime[1], COUNTED_SECONDS):
                return self.time
            time -= LAST_LIVES * life
        if self._timed_flow:
            if self._supply < math.inf:
                return self.time
            return float(block_of(time)[1])
        # With one lifetime a full emitter repeats itself: it fills, and waits for the first death.
        if self.census and (round_trip := math.ceil(rate * life - ROUNDING)) > 0:
            time -= (time - self._zero) % (round_trip / rate)
        return time

    def _check_gap(self, stop: float) -> None:
        seconds = min(stop, self._end) - max(self.time, self._zero)
        rate, steps = self._emitter.rate, seconds * TICKS_PER_SECOND
        if not self._timed_flow:
            flowing = min(seconds, (self._supply - self._issued) / rate) if rate else 0
            steps = flowing * TICKS_PER_SECOND / BLOCK_TICKS
        check_steps(steps + len(self._bursts) * seconds / (self._period or math.inf), seconds)

    def skip_to(self, time: float) -> None:
        """Passes over births that are long gone; they only count against the supply."""
        if time <= self.time:
            return
        if not self._timed_flow:
            first, last = max(self.time, self._zero), max(min(time, self._end), self._zero)
            self._set_rate(self._flow(time)[0], first)
            self._issued += max(self._count(last) - self._count(first), 0)
        self._issued += sum(count * len(self._repeats(at, time)) for at, count in self._bursts)
        self.time, self._closing = time, -math.inf

    # Bursts

    def _repeats(self, at: float, until: float) -> range:
        """Which repeats of the burst at `at` fall after the last call, up to `until`."""

        def done_by(time: float) -> int:
            elapsed = min(time, self._end) - self._zero - at + ROUNDING * TICK
            return 0 if elapsed < 0 else 1 + math.floor(elapsed / (self._period or math.inf))

        return range(done_by(self.time), done_by(until))

    def _timed_bursts(self, stop: float) -> list[tuple[Series, int]]:
        bursts = []
        for index, (at, count) in enumerate(self._bursts):
            for repeat in self._repeats(at, stop):
                time = self._zero + at + repeat * (self._period or 0)
                name = TIMED - repeat * len(self._bursts) - index
                if self._flow(time)[1]:
                    bursts.append((Series(name, 0, time, 0, self._grain(count)), count))
        return bursts

    def _called_bursts(
        self, called: Sequence[tuple[float, Burst]], stop: float
    ) -> list[tuple[Series, int]]:
        """A layer answers each with its own `bursts`, which may have to wait."""
        for time, burst in called:
            is_layer = self._emitter is not self._leader and burst.count
            own = self._emitter.bursts if is_layer else [(0.0, burst.count)]
            for index, (delay, count) in enumerate(own):
                name = COMMANDED - burst.number * len(own) - index
                series = Series(name, 0, time + delay, 0, self._grain(count), burst)
                self._waiting.append((series, count))
        due = [each for each in self._waiting if each[0].time <= stop]
        self._waiting = [each for each in self._waiting if each[0].time > stop]
        return due

    # The stream

    def _flow(self, time: float) -> tuple[float, bool]:
        """Its rate, and whether it is emitting. A layer flows while its leader does."""
        emitter, leader = self._emitter, self._leader
        if self._timed_flow:
            emitter = emitter.moved_to(time, self._timed & FLOW)
            leader = emitter if leader is self._emitter else leader.moved_to(time, self._led)
        emitting = emitter.emitting and leader.emitting
        rate = emitter.rate if emitting and leader.rate else 0.0
        if leader.loop and emitter.capacity is not None and emitter.lifetime[1]:
            # Every lap must be the same, so none may depend on the room that the last one left.
            rate = min(
                rate, math.floor(emitter.capacity * leader.loop / emitter.lifetime[1]) / leader.loop
            )
        return rate, emitting

    def _flow_to(self, time: float) -> None:
        start = self.time if self.time > self._zero else self._zero
        stop = time if time < self._end else self._end
        if time > self.time:
            self.time = time
        while start < stop and self._issued < self._supply:
            if start >= self._closing:
                self._open(start)
            start = stop if stop < self._closing else self._closing
            first, series, self._number = self._number, self._series, self._count(start)
            if self._number > first:
                self._admit(series, first - series.number, self._number - first)
            due = series.time + (self._number - series.number - 2 * ROUNDING) * series.interval
            self._quiet_until = due if self.stream.rate and due < self._closing else self._closing

    def _open(self, time: float) -> None:
        """Turns to the series that `time` lies in: that of its block, or of its tick."""
        stride = 1 if self._timed_flow else BLOCK_TICKS
        tick = tick_of(time) // stride * stride
        opening, closing = tick / TICKS_PER_SECOND, (tick + stride) / TICKS_PER_SECOND
        rate = self._flow(opening + TICK / 2)[0]
        self._set_rate(rate, time)
        if self._timed_flow and tick % BLOCK_TICKS == 0 and time <= opening:
            # Each block counts afresh, so that a jump need not add up all the time before it.
            self.stream = Stream(rate * (time - self._zero), time, rate)
        self._closing = max(closing, math.nextafter(time, math.inf))
        self._number = self._count(time)
        if rate:
            name, lead = tick // BLOCK_TICKS if self._timed_flow else 0, self._count(opening)
            grain = self._grain(rate * self._emitter.lifetime[1])
            self._series = Series(name, lead, self.stream.time_of(lead), 1 / rate, grain)
        elif not self._timed_flow:
            self._closing = math.inf

    def _set_rate(self, rate: float, time: float) -> None:
        made, since, before = self.stream
        if rate != before:
            self.stream = Stream(made + before * (time - since), time, rate)

    def _count(self, time: float) -> int:
        return int(self.stream.count(time))

    # Supply and room

    def _grain(self, crowd: float) -> int:
        capacity = self._emitter.capacity
        return 0 if capacity is None else max(math.ceil(min(crowd, capacity) / GRAINS), 1)

    def _admit(self, series: Series, first: int, count: int) -> None:
        if series.burst is None:
            if self._issued + count > self._supply:
                count = int(max(self._supply - self._issued, 0))
            self._issued += count
        if self.census and series.grain:
            births, capacity = range(first, first + count), self._emitter.capacity or 0
            _, number, time, interval, grain, _ = series
            runs = self.census.admit(births, time, interval, grain, number, capacity, self.lifetime)
            self._births += [(series, run.start, len(run)) for run in runs]
        elif count:
            self._births.append((series, first, count))
