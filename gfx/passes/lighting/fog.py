"""Fog that lights clear."""

from dataclasses import KW_ONLY

from gfx.core.graph import Items
from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Color, Number, Point, Whole
from gfx.core.param import param, required
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.passes.lighting.light_map import draw_light_map
from gfx.passes.lighting.standing import standing
from gfx.world.light_source import LightSource
from gfx.world.occluder import Occluder
from gfx.world.roster import joined_and_left

PERIOD = 256  # Cells after which the noise repeats, as in lighting/fog_veil.frag.


class Fog(Pass):
    """Dark, drifting fog, in which every light clears a hole."""

    source: Input = required(doc="The picture under the fog.")
    lights: Items[LightSource] = param((), doc="What clears it.")
    occluders: Items[Occluder] = param((), doc="Fog stays in their shadows.")
    color: Color = param("#232838", doc="Its colour.")
    opacity: Number = param(0.98, range=(0, 1), doc="How much its thickest parts hide.")
    variation: Number = param(0.45, range=(0, 1), doc="How uneven it is. 0 is a plain sheet.")
    glow: Number = param(
        0.0, range=(0, 100), slider=(0, 1), doc="How much of the lights' colour it scatters."
    )
    scale: Number = param(
        220.0, range=POSITIVE, slider=(16, 800), unit="px", doc="The size of its billows."
    )
    wind: Point = param((14.0, 3.0), slider=(-100, 100), unit="px/s", doc="How it drifts.")
    speed: Number = param(
        0.1, range=NOT_NEGATIVE, slider=(0, 1), unit="Hz", doc="How fast its billows change shape."
    )
    seed: Whole = param(0, slider=(0, 100), doc="Picks the billows.")
    resolution: Number = param(0.5, range=(0.01, 1), doc="Its size as a share of the frame's.")
    _: KW_ONLY
    heights: OptionalInput = param(None, doc="As in `Lighting`. By default, those of its source.")

    def begin_frame(self, canvas: Canvas) -> None:
        for light in joined_and_left(canvas, self, "lights")[0]:
            light.join(canvas)

    def draw(self, canvas: Canvas) -> Picture:
        surface = {"heights": standing(canvas, self.source, self.heights)["heights"]}
        (light_map,) = draw_light_map(
            canvas, self, self.lights, self.occluders, self.resolution, surface
        )
        time = canvas.time if self.speed or any(self.wind) else 0.0
        x, y = (
            (c - w * time) / self.scale for c, w in zip(canvas.view.center, self.wind, strict=True)
        )
        # Off the lattice, where the noise would be at its faintest.
        drift = x % PERIOD, y % PERIOD, (0.37 + self.speed * time) % PERIOD
        values = vars(self) | {"light_map": light_map, "drift": drift, "seed": self.seed % 2**32}
        veil = canvas.target(light_map.size)
        canvas.fill(veil, "lighting/fog_veil.frag", values)
        return canvas.shade("lighting/fog.frag", {"veil": veil}, canvas.picture(self.source))
