"""The source of particles, and what a game can tell it to do."""

import dataclasses
from collections import deque
from collections.abc import Sequence
from typing import Any, Self
from weakref import WeakKeyDictionary

from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import PathLike
from gfx.core.graph import Link
from gfx.core.kinds import LARGEST, PointLike, Whole, is_number
from gfx.core.param import param
from gfx.gpu.canvas import Canvas
from gfx.passes.particles import readout
from gfx.passes.particles.group import TRAIL_SLOTS
from gfx.passes.particles.kinds import MAX_PARTICLES, Pair, is_count
from gfx.passes.particles.presets import Presets
from gfx.passes.particles.simulation import Latest, advance
from gfx.world.light_source import GpuLights

_COMMANDS: "WeakKeyDictionary[Emitter, Commands]" = WeakKeyDictionary()


@dataclasses.dataclass(slots=True)
class Burst:
    """One call of `Emitter.burst`."""

    number: int
    count: int
    position: Pair | None
    """Where it was told to be; otherwise it is wherever the emitter is, and shares its velocity."""
    direction: float | None
    home: Pair | None
    """Where the emitter was at the call, if it is moved by hand."""
    time: float | None = None
    """Of the first frame that saw it. From then on it is part of the emitter's timeline."""


class Commands:
    """What a game has told an emitter to do, kept until each renderer has had its turn.

    Counts only rise, so each renderer tells what is new by comparing them with its own.
    """

    def __init__(self) -> None:
        self.bursts: deque[Burst] = deque()
        self.burst_count = 0
        self.teleports = 0
        self.restarts = 0
        self.finished = False

    def due(self, seen: int, last: float, now: float) -> list[tuple[float, Burst]]:
        """The bursts from number `seen` on, and when a frame that follows `last` fires them."""
        due = []
        for burst in reversed(self.bursts):
            if burst.number < seen:
                break
            if burst.time is None:
                burst.time = now
            due.append((burst.time if last <= burst.time <= now else now, burst))
        return due[::-1]

    def forget(self, before: float) -> None:
        while self.bursts and (time := self.bursts[0].time) is not None and time < before:
            self.bursts.popleft()

    def rewind(self, time: float) -> None:
        """Forgets the bursts that have not happened yet at `time`."""
        self.bursts = deque(b for b in self.bursts if b.time is None or b.time <= time)


class Emitter(Presets):
    """A source of particles, for `Particles` to draw and for `Lighting` and `Fog` to be lit by.

    A number that takes `(low, high)` is drawn anew for each particle. Changes to how particles
    are born leave the living alone; changes to forces and looks reach them all.
    """

    on_death: "Link[Emitter | None]" = param(
        None, doc="Is born where one of these dies. Its position and timing are not used."
    )
    death_count: Whole = param(
        20, range=(1, 1 << 16), slider=(1, 200), doc="How many of `on_death` each death gives."
    )

    def burst(
        self, count: int, position: PointLike | None = None, direction: float | None = None
    ) -> None:
        """Fires `count` particles at the next frame, perhaps from a place and aim of their own."""
        if not is_count(count):
            raise BadValueError(
                f"Emitter.burst: count={brief(count)} must be a whole number "
                f"from 0 to {MAX_PARTICLES:,}"
            )
        if direction is not None and not (is_number(direction) and abs(direction) <= LARGEST):
            raise BadValueError(f"Emitter.burst: direction={brief(direction)} must be finite")
        point, commands = self.params["position"].accept, self.commands
        where = None if position is None else point(position)
        home = None if callable(self.position) else point(self.position)
        commands.bursts.append(Burst(commands.burst_count, int(count), where, direction, home))
        commands.burst_count += 1
        commands.finished = False
        self.touch()

    def teleport(self, position: PointLike | None = None) -> None:
        """Leaves no births along the way from the last frame to the next, and perhaps moves it."""
        if position is not None:
            self.position = position
        self.commands.teleports += 1
        self.touch()

    def restart(self) -> None:
        """Clears its particles and starts it again at the next frame."""
        commands = self.commands
        commands.restarts += 1
        commands.bursts.clear()
        commands.finished = False
        self.touch()

    @property
    def finished(self) -> bool:
        """Whether by the last frame it had come to an end and its longest life had run out.

        A `supply` or a `duration` ends it, and so does the last of its `bursts` if it has no rate.
        """
        return self.commands.finished

    @classmethod
    def load(cls, path: PathLike, **options: Any) -> Self:
        """An effect from a Particle Designer .pex or .plist file. `options` override its values."""
        from gfx.passes.particles.designer import read_effect  # Its parsers are slow to import.

        try:
            emitter = cls(**read_effect(path))
        except GfxError as error:
            raise GfxError(f"Cannot load {path}: {error}") from None
        return dataclasses.replace(emitter, **options) if options else emitter

    def validate(self) -> None:
        if self.shape != "point":
            self._check_shape()
        if self.on_death or self.rate * self.lifetime[1] * TRAIL_SLOTS > MAX_PARTICLES:
            self._check_crowd()

    def gpu_lights(self, canvas: Canvas) -> Sequence[GpuLights]:
        return self.all_gpu_lights(canvas, [self])

    @classmethod
    def all_gpu_lights(cls, canvas: Canvas, sources: Sequence[Self]) -> Sequence[GpuLights]:
        return readout.lights(canvas, advance(canvas, sources))

    def read(self, canvas: Canvas) -> readout.Living:
        """What `Renderer.read_particles` returns."""
        return readout.read(canvas, canvas.state(self, Latest).group)

    @property
    def commands(self) -> Commands:
        return _COMMANDS.get(self.origin) or _COMMANDS.setdefault(self.origin, Commands())

    @property
    def is_only_bursts(self) -> bool:
        return bool(self.bursts and not self.rate and not self.period)

    def lineage(self) -> "list[Emitter]":
        """This emitter, what comes of its deaths, what comes of theirs, and so on."""
        return [self, *self.on_death.lineage()] if self.on_death else [self]

    def _check_shape(self) -> None:
        shape = self.shape
        if shape in ("circle", "ring") and self.inner_radius > self.radius:
            raise BadValueError(
                f"Emitter: inner_radius={self.inner_radius:g} must be at most "
                f"radius={self.radius:g}"
            )
        if shape == "spline" and not self.path:
            raise BadValueError('Emitter: shape="spline" needs a `path` of at least one bezier')
        if shape == "image" and not (self.mask and self.mask.alpha.any()):
            raise BadValueError('Emitter: shape="image" needs a `mask` that is not all transparent')

    def _check_crowd(self) -> None:
        lineage = self.lineage()
        births = self.rate * sum(each.lifetime[1] + (each.trail or 0) for each in lineage)
        ends = None if self.duration is None else self.rate * self.duration
        births = min(n for n in (births, ends, self.supply, self.capacity) if n is not None)
        for each in lineage:
            slots = births * (TRAIL_SLOTS if each.trail else 1)
            if slots > MAX_PARTICLES:
                raise BadValueError(
                    f"Emitter: rate={self.rate:g} and lifetime={self.lifetime[1]:g} need room for "
                    f"{slots:,.0f} particles with trails and offspring, and the limit is "
                    f"{MAX_PARTICLES:,}. Lower one, or set a capacity."
                )
            births *= each.death_count
