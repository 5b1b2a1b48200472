"""Which births still need their slots on the GPU. It is known without asking the GPU."""

import math
from collections import deque
from typing import TypeAlias

from gfx.passes.particles.commands import PLAIN, Style

Cohort: TypeAlias = tuple[float, float, int]
"""Births at even intervals: when the first gives up its slots, the interval, and how many."""
Range: TypeAlias = tuple[int, int, Style]
"""Births that lie side by side: the first, how many, and their style."""


SLACK = 1e-9
"""Seconds. What expires at a frame's very time is gone in that frame, however it is rounded."""


class _Queue:
    """Cohorts of one style that expire in the order of their birth, and so stay one range."""

    __slots__ = ("cohorts", "held", "style")

    def __init__(self, style: Style) -> None:
        self.cohorts: deque[Cohort] = deque()
        self.held = 0
        self.style = style


class Slots:
    """Births in the order of their slots. Its work goes by frames, never by particles."""

    __slots__ = ("_latest", "_queues", "due")

    def __init__(self) -> None:
        self._queues = [_Queue(PLAIN)]
        self._latest = -math.inf
        self.due = math.inf
        """Nothing expires before this."""

    @property
    def held(self) -> int:
        return sum([queue.held for queue in self._queues])

    def cohorts(self) -> list[Cohort]:
        return [cohort for queue in self._queues for cohort in queue.cohorts]

    def retire(self, time: float) -> list[Range]:
        """Lets go of what has expired, and says where the rest lay until now."""
        kept, end, self.due = [], 0, math.inf
        for queue in self._queues:
            cohorts = queue.cohorts
            end += queue.held
            while cohorts and cohorts[0][0] <= time:
                expiry, interval, count = cohorts.popleft()
                if count > 1 and (left := count - _expired(expiry, interval, time)) > 0:
                    count -= left
                    cohorts.appendleft((expiry + count * interval, interval, left))
                queue.held -= count
            if queue.held:
                kept.append((end - queue.held, queue.held, queue.style))
                self.due = min(self.due, cohorts[0][0])
        if len(self._queues) > len(kept) + 1:
            self._queues = [queue for queue in self._queues if queue.held] or [_Queue(PLAIN)]
        return kept

    def add(
        self, time: float, interval: float, count: int, hold: float, style: Style, now: float
    ) -> int:
        """Enters births from `time` on, and returns how many of the last are held at `now`."""
        expiry, queue = time + hold - SLACK, self._queues[-1]
        if expiry <= now:
            if (gone := _expired(expiry, interval, now)) >= count:
                return 0
            expiry, count = expiry + gone * interval, count - gone
        # After a lifetime has been cut short, the newborn should not wait behind the old.
        if style != queue.style or expiry + hold < self._latest:
            self._queues.append(queue := _Queue(style))
            self._latest = expiry
        elif expiry > self._latest:
            self._latest = expiry
        queue.cohorts.append((expiry, interval, count))
        queue.held += count
        if expiry < self.due:
            self.due = expiry
        return count


def _expired(expiry: float, interval: float, time: float) -> int:
    """How many births have expired by `time`, if there is no end to them."""
    return math.floor((time - expiry) / interval) + 1 if interval else 1 << 62
