"""Where an emitter is between two frames."""

import cmath
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from gfx.core.snapshots import Snapshots
from gfx.passes.particles.clock import ROUNDING, TICK, TICKS_PER_SECOND
from gfx.passes.particles.commands import Burst
from gfx.passes.particles.parameters import Parameters

Pose: TypeAlias = tuple[float, float, float, float]
"""x, y, the heading, and the low end of the direction; or how fast those change."""

Motion: TypeAlias = tuple[float, Pose, Pose]
"""A time, the pose then, and how fast it changes."""

STILL: Pose = (0.0, 0.0, 0.0, 0.0)
POSED = frozenset({"position", "heading", "direction"})
# A function that goes further than this in a tick, in world units, is checked for a jump.
LONG_STRIDE = 16.0


class Track:
    """An emitter's way to this frame, whether it is moved by hand, by a function, or by both.

    `lambda t: ship.pos` gives the present whatever time it is asked about. So the functions are
    asked about the last frame again, and what they now get wrong of it was moved by hand. That
    much is spread evenly between the two frames.
    """

    __slots__ = ("_emitter", "_motion", "is_still", "timed")

    def __init__(self, before: Parameters, last: float, emitter: Parameters, now: float) -> None:
        self._emitter, self.timed = emitter, POSED.intersection(emitter.timed())
        pose, by_hand = (*emitter.position, emitter.heading, emitter.direction[0]), STILL
        if now - last > ROUNDING * TICK:
            was = *before.position, before.heading, before.direction[0]
            if (then := self._ask(last) if self.timed else pose) != was:
                by_hand = _rate(was, then, now - last)
        self._motion = now, pose, by_hand
        self.is_still = by_hand is STILL and not self.timed
        """Whether it holds for later frames too, until the emitter changes."""

    def during(self, tick: float) -> Motion:
        """A line that holds for this tick."""
        if not self.timed:
            return self._motion
        now, _, by_hand = self._motion
        start = tick / TICKS_PER_SECOND
        first, last = self._ask(start), self._ask((tick + 1) / TICKS_PER_SECOND)
        if (stride := math.hypot(last[0] - first[0], last[1] - first[1])) > LONG_STRIDE:
            halfway = math.dist(first[:2], self._ask(start + TICK / 2)[:2])
            if not 0.1 < halfway / stride < 0.9:
                last = first
        rate = _rate(first, last, TICK)
        if by_hand is STILL:
            return start, first, rate
        return start, _ahead(first, by_hand, start - now), _ahead(rate, by_hand, 1)

    def place(self, motion: Motion, time: float, burst: Burst | None) -> Motion:
        """The same for a burst, or in the emitter's own coordinates if it is local."""
        since, pose, rate = motion
        if not burst:
            return since, (0, 0, 0, pose[3]), (0, 0, 0, rate[3])
        x, y, heading, aim = _ahead(pose, rate, time - since)
        if burst.direction is not None:
            aim = burst.direction - heading
        if self._emitter.local:
            offset = complex(*(burst.position or (x, y))) - complex(x, y)
            offset *= cmath.rect(1, -math.radians(heading))
            return time, (offset.real, offset.imag, 0, aim), STILL
        x, y = burst.position or burst.home or (x, y)
        return time, (x, y, heading, aim), STILL if burst.position else rate

    def _ask(self, time: float) -> Pose:
        emitter, timed = self._emitter, self.timed
        x, y = emitter.value_at("position", time) if "position" in timed else emitter.position
        heading = emitter.value_at("heading", time) if "heading" in timed else emitter.heading
        aim = emitter.value_at("direction", time) if "direction" in timed else emitter.direction
        return x, y, heading, aim[0]


class Tracks:
    """`Track` for some emitters of a list at once. A pose is a row of x, y and the heading."""

    def __init__(self, emitters: Snapshots[Parameters], indices: Sequence[int]) -> None:
        self._indices, self._poses = np.array(indices), np.zeros((len(indices), 3))
        self._emitters = [emitters.taken[index] for index in indices]
        timed = [each.timed() for each in self._emitters]
        self._functions = [
            (name, columns, np.array(has))
            for name, columns in (("position", slice(2)), ("heading", 2))
            if any(has := [name in names for names in timed])
        ]
        self.timed = np.any([has for *_, has in self._functions], 0) if self._functions else None
        """Which follow a function, if any does."""
        self.follow(emitters, turned=True)

    def follow(self, emitters: Snapshots[Parameters], turned: bool) -> None:
        """Turns to the next frame."""
        self._before, self._poses = self._poses, self._poses.copy()
        self._poses[:, :2] = emitters.positions.take(self._indices, axis=0)
        if turned:
            self._poses[:, 2] = [emitters.taken[index].heading for index in self._indices.tolist()]

    def during(self, some: np.ndarray, ticks: Any, last: float, now: float) -> tuple[Any, ...]:
        """The `Motion` of some of them, each in its own tick if it is timed."""
        then = self._ask(some, np.full(len(some), last))
        by_hand = _rates(self._before.take(some, axis=0), then, now - last or math.inf)
        if self.timed is None:
            return now, then, by_hand
        start = np.where(self.timed[some], ticks / TICKS_PER_SECOND, now)
        first, after = self._ask(some, start), self._ask(some, (ticks + 1) / TICKS_PER_SECOND)
        strides = np.hypot(*(after - first).T[:2])
        if (far := (strides > LONG_STRIDE).nonzero()[0]).size:
            halfway = np.hypot(*(self._ask(some[far], start[far] + TICK / 2) - first[far]).T[:2])
            jumped = far[abs(halfway / strides[far] - 0.5) >= 0.4]
            after[jumped] = first[jumped]
        return start, first + by_hand * (start - now)[:, None], _rates(first, after, TICK) + by_hand

    def _ask(self, some: np.ndarray, times: np.ndarray) -> np.ndarray:
        poses, emitters = self._poses.take(some, axis=0), self._emitters
        for name, columns, has in self._functions:
            chosen = has[some]
            asked = zip(some[chosen].tolist(), times[chosen].tolist(), strict=True)
            if values := [emitters[index].value_at(name, time) for index, time in asked]:
                poses[chosen, columns] = values
        return poses


def _rates(a: np.ndarray, b: np.ndarray, seconds: float) -> np.ndarray:
    change = b - a
    change[:, 2] = (change[:, 2] + 180) % 360 - 180
    return change / seconds  # type: ignore[no-any-return]


def _ahead(pose: Pose, rate: Pose, seconds: float) -> Pose:
    x, y, heading, aim = [a + b * seconds for a, b in zip(pose, rate, strict=True)]
    return x, y, heading, aim


def _rate(a: Pose, b: Pose, seconds: float) -> Pose:
    """Angles take the short way round."""
    turn, swing = (b[2] - a[2] + 180) % 360 - 180, (b[3] - a[3] + 180) % 360 - 180
    return (b[0] - a[0]) / seconds, (b[1] - a[1]) / seconds, turn / seconds, swing / seconds
