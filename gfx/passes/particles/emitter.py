"""The source of particles, and what a game can tell it to do."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from gfx.core.color import ColorLike, parse_color
from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import PathLike
from gfx.core.graph import Items, Link
from gfx.core.kinds import LARGEST, PointLike, Whole, is_number
from gfx.core.param import param
from gfx.gpu.canvas import Canvas
from gfx.passes.particles import readout
from gfx.passes.particles.commands import PLAIN, Burst, Style
from gfx.passes.particles.group import Latest
from gfx.passes.particles.kinds import DIRECTIONS, MAX_PARTICLES, is_count
from gfx.passes.particles.lists import AllLists, EmitterList
from gfx.passes.particles.parameters import Member
from gfx.passes.particles.presets import Presets, upright
from gfx.passes.particles.simulation import Simulation
from gfx.passes.particles.sites import SOURCES
from gfx.passes.particles.storage import TRAIL_SLOTS
from gfx.world.light_source import GpuLights

_set = Presets.__setattr__


class Emitter(Presets):
    """A source of particles, for `Particles` to draw and for `Lighting` and `Fog` to be lit by.

    A number that takes `(low, high)` is drawn anew for each particle. Changes to how particles
    are born leave the living alone; changes to forces and looks reach them all.
    """

    on_death: "Link[Emitter | None]" = param(
        None,
        group="Offspring",
        doc="Is born where one of these dies. Its position and timing are not used.",
    )
    death_count: Whole = param(
        20,
        range=(1, 1 << 16),
        slider=(1, 200),
        group="Offspring",
        when=lambda e: e.on_death,
        doc="How many of `on_death` each death gives.",
    )
    _: dataclasses.KW_ONLY
    layers: "Items[Emitter]" = param(
        (), doc="Emitters under this one that move, scale, flow and burst with it."
    )

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            _set(self, name, value)
            if name in DIRECTIONS and name in self.upright:  # The user's own is in the host's axes.
                self.upright = tuple(each for each in self.upright if each != name)

    def burst(
        self,
        count: int,
        position: PointLike | None = None,
        direction: float | None = None,
        *,
        color: ColorLike | None = None,
        scale: float = 1.0,
        foot: float | None = None,
    ) -> None:
        """Fires `count` particles at the next frame, perhaps from a place and aim of their own.

        They and their layers and offspring take the hue of `color` and keep their brightness.
        `scale` multiplies the emitter's own, and `foot` replaces it.
        """
        if not is_count(count):
            raise BadValueError(
                f"Emitter.burst: count={brief(count)} must be a whole number "
                f"from 0 to {MAX_PARTICLES:,}"
            )
        for name, value in (("direction", direction), ("foot", foot)):
            if value is not None and not (is_number(value) and abs(value) <= LARGEST):
                raise BadValueError(f"Emitter.burst: {name}={brief(value)} must be finite")
        try:
            rgba = None if color is None else parse_color(color)
        except BadValueError as error:
            raise BadValueError(f"Emitter.burst: color={brief(color)} {error}") from None
        style = Style(rgba, self.params["scale"].accept(scale), foot)
        point, commands = self.params["position"].accept, self.commands
        where = None if position is None else point(position)
        home = None if callable(self.position) else point(self.position)
        style = PLAIN if style == PLAIN else style
        commands.bursts.append(
            Burst(commands.burst_count, int(count), where, direction, home, style)
        )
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
    def load(cls, path: PathLike, *, y_up: bool | None = None, **options: Any) -> Self:
        """An effect from a Particle Designer .pex or .plist file. `options` override its values.

        `y_up` says which way y ran where the file was made, for a file that does not say so itself.
        """
        from gfx.passes.particles.designer import read_effect  # Its parsers are slow to import.

        try:
            effect = read_effect(path, y_up)
            cls(**effect)
        except GfxError as error:
            raise GfxError(f"Cannot load {path}: {error}") from None
        return cls(**upright(effect, options))

    def validate(self) -> None:
        if self.shape != "point":
            self._check_shape()
        if self.layers and any(layer.layers for layer in self.layers):
            raise BadValueError("Emitter: one of its `layers` must not have layers of its own")
        if self.on_death or self.rate * self.lifetime[1] * TRAIL_SLOTS > MAX_PARTICLES:
            self._check_crowd()

    def join(self, canvas: Canvas) -> None:
        if self.start is None:
            canvas.state(self, Simulation).join(canvas)

    def gpu_lights(self, canvas: Canvas) -> Sequence[GpuLights]:
        return self.all_gpu_lights(canvas, [self])

    @classmethod
    def all_gpu_lights(cls, canvas: Canvas, sources: Sequence[Self]) -> Sequence[GpuLights]:
        # Only a list that lasts forms crowds, so these are all groups.
        groups: Any = EmitterList().begin(canvas, sources).advance(canvas)
        return readout.lights(canvas, groups)

    def read(self, canvas: Canvas) -> readout.Living:
        """What `Renderer.read_particles` returns."""
        for each in canvas.shared(AllLists).crowded:
            each.show()
        latest = canvas.state(self, Latest).group
        return readout.read(canvas, latest() if latest else None)

    def families(self) -> list[list[Member]]:
        families = []
        for each in (*self.layers, self):
            family = [Member(each, self, () if each is self else (self,))]
            for index, member in enumerate(family):  # It grows, generation by generation.
                family += _offspring(member, index)
            families.append(family)
        return families

    def _check_shape(self) -> None:
        shape = self.shape
        if shape in ("circle", "ring") and self.inner_radius > self.radius:
            raise BadValueError(
                f"Emitter: inner_radius={self.inner_radius:g} must be at most "
                f"radius={self.radius:g}"
            )
        if SOURCES.get(shape) == "path" and not self.path:
            raise BadValueError(f'Emitter: shape="{shape}" needs a `path` of at least one bezier')
        if shape == "image" and (not self.mask or self.mask.is_clear):
            raise BadValueError('Emitter: shape="image" needs a `mask` that is not all transparent')
        if shape == "points" and self.points is None:
            raise BadValueError('Emitter: shape="points" needs `points`')

    def _check_crowd(self) -> None:
        family = self.families()[-1]
        births = self.rate * max(member.hold for member in family)
        ends = None if self.duration is None else self.rate * self.duration
        births = min(n for n in (births, ends, self.supply, self.capacity) if n is not None)
        for member in family:
            slots = births * member.brood * (TRAIL_SLOTS if member.emitter.trail else 1)
            if slots > MAX_PARTICLES:
                raise BadValueError(
                    f"Emitter: rate={self.rate:g} and lifetime={self.lifetime[1]:g} need room for "
                    f"{slots:,.0f} particles with trails and offspring, and the limit is "
                    f"{MAX_PARTICLES:,}. Lower one, or set a capacity."
                )


def _offspring(parent: Member, index: int) -> Iterator[Member]:
    """What each of its deaths gives: the bursts of `on_death`'s layers, and then `on_death`."""
    emitter = parent.emitter
    if isinstance(emitter, Emitter) and (child := emitter.on_death):
        above, delay = (emitter, *parent.above), parent.delay + emitter.lifetime[1]
        for layer in child.layers:
            if count := sum(n for _, n in layer.bursts):
                yield Member(layer, child, (child, *above), index, parent.brood * count, delay)
        yield Member(child, child, above, index, parent.brood * emitter.death_count, delay)
