"""Keeps an emitter within its `capacity`, by counting its living on the CPU.

That needs each particle's lifetime. So births come in grains, whose particles share one of 32 bands
of the range of lifetimes. particles/spawn.frag picks the same band.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator

from gfx.passes.particles.clock import ROUNDING
from gfx.passes.particles.kinds import Pair

GRAINS = 64
"""To a full emitter. The work goes by grains, however many particles each has."""
BANDS = 32


class Census:
    """When the living will die."""

    def __init__(self, living: Iterable[tuple[float, float, int]]) -> None:
        # Of each grain: its first death, its last, and how many it has.
        self._deaths = sorted((first, first + (n - 1) * step, n) for first, step, n in living)
        self._alive = sum([count for _, _, count in self._deaths])
        self._dying = -math.inf, 0

    def admit(
        self,
        births: range,
        start: float,
        interval: float,
        grain: int,
        number: int,
        capacity: int,
        lifetime: Callable[[float], Pair],
    ) -> Iterator[range]:
        """The runs of `births` that find room. Birth i is at `start + i * interval`."""
        deaths, first, i = self._deaths, births.start, births.start
        while i < births.stop:
            time = start + i * interval
            # A stream takes up a grain's room no faster than it dies, so all is free at once.
            while deaths and deaths[0][0] <= time + ROUNDING * interval:
                _, last, count = heapq.heappop(deaths)
                self._alive, self._dying = self._alive - count, (last, count)
            dying = self._dying[1] if not interval and time < self._dying[0] else 0
            count = min(capacity - self._alive - dying, grain - i % grain, births.stop - i)
            if count > 0:
                low, high = lifetime(time)
                band = ((number + i // grain) * 0x9E3779B1 & 0xFFFFFFFF) >> 27
                death = time + low + (high - low) * (band + 1) / BANDS
                heapq.heappush(deaths, (death, death + (count - 1) * interval, count))
                self._alive += count
                i += count
                continue
            if i > first:
                yield range(first, i)
            if not (interval and deaths):
                return
            first = i = max(math.ceil((deaths[0][0] - start) / interval - ROUNDING), i + 1)
        if i > first:
            yield range(first, i)
