"""What a game has told an emitter to do, kept until each renderer has had its turn."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from gfx.core.color import Rgba
from gfx.core.node import Node
from gfx.passes.particles.kinds import Pair


class Style(NamedTuple):
    """How a burst's particles differ from their emitter's others, for all their life."""

    color: Rgba | None = None
    scale: float = 1.0
    foot: float | None = None


PLAIN = Style()


@dataclass(slots=True)
class Burst:
    """One call of `Emitter.burst`."""

    number: int
    count: int
    position: Pair | None
    """Where it was told to be; otherwise it is wherever the emitter is, and shares its velocity."""
    direction: float | None
    home: Pair | None
    """Where the emitter was at the call, if it is moved by hand."""
    style: Style
    time: float | None = None
    """Of the first frame after the call. From then on it is part of the emitter's timeline."""


class Commands:
    """Counts only rise, so each renderer tells what is new by comparing them with its own."""

    def __init__(self) -> None:
        self.bursts: deque[Burst] = deque()
        self.burst_count = 0
        self.teleports = 0
        self.restarts = 0
        self.finished = False

    @staticmethod
    def of(emitter: Node) -> "Commands":
        return _ALL.get(emitter) or _ALL.setdefault(emitter, Commands())

    def stamp(self, now: float, hold: float) -> None:
        """Gives the new bursts their time, and forgets those that are over `hold` seconds old."""
        for burst in reversed(self.bursts):
            if burst.time is not None:
                break
            burst.time = now
        while self.bursts and (self.bursts[0].time or 0.0) < now - hold:
            self.bursts.popleft()

    def since(self, number: int) -> list[tuple[float, Burst]]:
        """The bursts from that number on that have a time, with it."""
        found = []
        for burst in reversed(self.bursts):
            if burst.number < number:
                break
            if burst.time is not None:
                found.append((burst.time, burst))
        return found[::-1]

    def rewind(self, time: float) -> None:
        """Forgets the bursts that have not happened yet at `time`."""
        self.bursts = deque(b for b in self.bursts if b.time is None or b.time <= time)


_ALL: WeakKeyDictionary[Node, Commands] = WeakKeyDictionary()
