"""Deferred lighting."""

from dataclasses import KW_ONLY
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gfx.core.graph import Items
from gfx.core.kinds import POSITIVE, Choice, Color, Number, OptionalNumber, OptionalWhole
from gfx.core.param import param, required
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture, Space
from gfx.passes.lighting.light_map import draw_light_map, light_at
from gfx.passes.lighting.standing import silhouettes, standing
from gfx.world.figures import Figures
from gfx.world.light_source import LightSource
from gfx.world.occluder import Occluder
from gfx.world.roster import joined_and_left


class _Shown:
    """Sampling draws no inputs, so it takes the figures of the last frame."""

    figures: Figures | None = None


class Lighting(Pass):
    """Lights a picture: `source * (mix(1, ambient, darkness) + lights) + emissive`.

    `renderer.sample(lighting, points)` gives the sum in brackets at world points, as (N, 3).
    A point is on the ground, unless it has its height as a third number.
    """

    source: Input = required(doc="The surfaces, as they look in full white light.")
    lights: Items[LightSource] = param((), doc="Lights, suns, and emitters that give light.")
    occluders: Items[Occluder] = param((), doc="What casts shadows.")
    ambient: Color = param("#30364a", doc="The light where no light reaches.")
    darkness: Number = param(1.0, range=(0, 1), doc="0 is broad day, and 1 leaves only `ambient`.")
    normals: OptionalInput = param(
        None, group="Surface", doc="A normal map. Where its alpha is 0 it is flat."
    )
    emissive: OptionalInput = param(None, doc="What shines by itself, and is added unlit.")
    haze: Number = param(
        0.0, range=(0, 100), slider=(0, 0.5), doc="How much of the lights' own colour is added."
    )
    specular: OptionalNumber = param(
        None, range=(0, 100), slider=(0, 1), group="Surface", doc="How bright highlights are."
    )
    shininess: Number = param(
        32.0,
        range=(1, 4096),
        slider=(1, 256),
        group="Surface",
        when=lambda lit: lit.specular is not None,
        doc="How tight they are.",
    )
    green: Choice[Literal["up", "down"]] = param(
        "up",
        group="Surface",
        when=lambda lit: lit.normals is not None,
        doc="Where the normal map's green points: up for OpenGL, down for DirectX.",
    )
    resolution: OptionalNumber = param(
        None,
        range=(0.01, 1),
        group="Style",
        doc="The light map's size as a share of the frame's, for speed.",
    )
    bands: OptionalWhole = param(
        None,
        range=(1, 256),
        slider=(1, 16),
        group="Style",
        doc="Steps the lights into so many levels up to 1.",
    )
    pixel_size: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(1, 16),
        unit="px",
        group="Style",
        doc="Makes the light even across each square of this size in the world.",
    )
    _: KW_ONLY
    heights: OptionalInput = param(
        None, doc="Data: how far above the ground each pixel is, in world units."
    )
    unlit: OptionalInput = param(None, doc="Where it has alpha, the source shows as it is.")

    def begin_frame(self, canvas: Canvas) -> None:
        for light in joined_and_left(canvas, self, "lights")[0]:
            light.join(canvas)

    def draw(self, canvas: Canvas) -> Picture:
        source = canvas.picture(self.source)
        canvas.state(self, _Shown).figures = figures = source.extras.get("figures")
        surface = {
            **self._normals(canvas),
            "green_up": 1 if self.green == "up" else -1,
            "specular": self.specular,
            "shininess": self.shininess,
            "bands": self.bands,
        }
        surface |= standing(canvas, self.source, self.heights, surface)
        surface |= silhouettes(canvas, figures)
        maps = draw_light_map(canvas, self, self.lights, self.occluders, self.resolution, surface)
        values = vars(self) | dict(zip(("light_map", "gloss_map"), maps, strict=False))
        values |= {
            "base": self._base(),
            "figure_glow": source.extras.get("emissive"),
            "figure_unlit": source.extras.get("unlit"),
        }
        lit = canvas.shade("lighting/lighting.frag", values, source)
        lit.extras = {"heights": surface["heights"], "light": maps[0], "ambient": values["base"]}
        lit.extras |= dict.fromkeys(("normals", "emissive", "unlit"))  # These are used up.
        if "terrain" in surface:  # The blue of the heights is then the ground's.
            lit.extras |= {"terrain": True}
        return lit

    def sample(self, canvas: Canvas, points: NDArray[np.float64]) -> NDArray[Any]:
        figures = silhouettes(canvas, canvas.state(self, _Shown).figures)
        light = light_at(canvas, self, self.lights, self.occluders, points, figures)
        return np.maximum(light[:, :3] + np.array(self._base(), np.float32), 0)

    def _normals(self, canvas: Canvas) -> dict[str, Any]:
        if not self.normals:
            return {}
        picture = canvas.picture(self.normals)
        # Data that is drawn already, as the normals of sprites are, needs no copy.
        as_it_is = bool(picture.texture) and picture.format.space is Space.DATA
        as_it_is &= not picture.format.in_world
        normals = picture if as_it_is else canvas.normals(picture, self.green)
        return {"normals": canvas.texture(normals), "premultiplied": as_it_is}

    def _base(self) -> tuple[float, ...]:
        return tuple(1 + (channel - 1) * self.darkness for channel in self.ambient[:3])
