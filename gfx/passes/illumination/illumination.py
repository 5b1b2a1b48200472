"""The pass that lights a scene from whatever glows in it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import Any

import numpy as np

from gfx.core.arrays import Floats
from gfx.core.camera import Size
from gfx.core.graph import Items
from gfx.core.kinds import NOT_NEGATIVE, Color, Flag, Number, Whole
from gfx.core.param import param, required
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import Canvas, Values
from gfx.gpu.framing import SAME, Framing
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.gpu.shader import SCREEN_VERTEX
from gfx.passes.illumination.cascades import Cascades
from gfx.world.occluder import ALL_LAYERS, Occluder
from gfx.world.store import edges_of

# The share of the sky's spread, to either side of its edge, over which its light fades.
SKY_FADE = 0.25
FAR_REACH = 2  # In frames: how far beyond the margin things still glow.
FAR_SIDE = 384  # In texels: the longer side of the view of all that.


class GlobalIllumination(Pass):
    """Lights its source from every glowing pixel, with soft shadows and bounced light.

    `rgb = source.rgb * mean incoming radiance + emissive.rgb`
    """

    source: Input = required(doc="The surfaces that the light falls on.")
    emissive: OptionalInput = param(None, doc="What glows. Its alpha absorbs light too.")
    blockers: OptionalInput = param(
        None, doc="What casts shadows. Alpha absorbs in each world unit; colour tints bounces."
    )
    bounces: Whole = param(
        0,
        range=(0, 16),
        slider=(0, 4),
        doc="How often light is reflected. Each costs as much again.",
    )
    occluders: Items[Occluder] = param((), doc="Outlines that block light as thin walls.")
    occluder_color: Color = param(
        "#bcbcbc",
        when=lambda lit: lit.bounces,
        doc="What occluders reflect where no blocker is drawn.",
    )
    layers: Whole = param(
        ALL_LAYERS,
        range=(0, ALL_LAYERS),
        slider=(0, 15),
        doc="Bits. Only occluders that share one block its light.",
    )
    intensity: Number = param(
        1.0, range=NOT_NEGATIVE, slider=(0, 16), doc="Multiplies the light that falls on surfaces."
    )
    ambient: Color = param("black", doc="Light that reaches everywhere.")
    sky: Color = param("black", group="Sky", doc="Light from beyond the margin.")
    sky_direction: Number = param(
        90.0,
        slider=(-180, 180),
        unit="deg",
        group="Sky",
        when=lambda lit: lit.sky_spread < 360,
        doc="The way that the sky's light travels.",
    )
    sky_spread: Number = param(
        360.0,
        range=(10, 360),
        unit="deg",
        group="Sky",
        doc="The angle that the sky fills: 360 is all round.",
    )
    rim: Number = param(
        0.0, range=NOT_NEGATIVE, slider=(0, 48), unit="px", doc="How far into walls light shows."
    )
    strength: Number = param(1.0, range=(0, 1), doc="From the source as it is to the lit scene.")
    margin: Whole = param(
        64,
        range=(0, 512),
        slider=(0, 256),
        unit="px",
        group="Quality",
        doc="How many screen pixels beyond the frame things glow and block in full detail.",
    )
    resolution: Number = param(
        0.5,
        range=(1 / 16, 1),
        group="Quality",
        doc="The light's size as a share of the frame's, to one over a whole number.",
    )
    _: KW_ONLY
    sky_intensity: Number = param(
        1.0,
        range=(0, 1e4),
        slider=(0, 100),
        group="Sky",
        doc="Multiplies the sky's light. A narrow sun needs far more than 1.",
    )
    far_light: Flag = param(
        True,
        group="Quality",
        doc="Whether things glow from beyond the margin, for which both layers are drawn again.",
    )

    def framings(self, size: Size) -> Mapping[Pass, Sequence[Framing]]:
        views = self._near(), *self._far(size)
        layers = filter(None, (self.emissive, self.blockers))
        return {layer: (SAME,) * (layer is self.source) + views for layer in layers}

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        return [{"strength": 1}, {"strength": 0}]

    def draw(self, canvas: Canvas) -> Picture:
        source = canvas.picture(self.source)
        if not self.strength:
            return source
        spacing, margin = round(1 / self.resolution), self._near().margin
        width, height = (side + 2 * margin for side in canvas.size)
        cells = -(-width // spacing), -(-height // spacing)
        # Only a scene that keeps changing holds on to the cascades, and to their recorded draws.
        working, kept = canvas.at(), canvas.recent(self.origin, dict[str, Any])
        working.begin({}, kept.get("memos", {}))
        kept["memos"], cascades = working.memos, working.memo(Cascades, working, cells)

        values: dict[str, Any] = vars(self) | {"spacing": spacing}
        if far := self._far(canvas.size):
            values["horizon"] = cascades.horizon
            self._draw_horizon(canvas, cascades.horizon, far[0], (width, height), values)
        values |= {"area": (width, height), "margin": (margin, margin)}
        values |= self._layers(canvas, -2 if far else -1)
        values["medium"] = self._medium(canvas, (cells[0] * spacing, cells[1] * spacing), values)
        canvas.write(cascades.sky, self._sky())
        for bounce in range(self.bounces + 1):
            values["light"] = cascades.gather(working, values | {"bounce": bounce})
        values["spilled"] = _blurred(canvas, values["light"], self.rim * canvas.view.zoom / spacing)
        return canvas.shade("illumination/resolve.frag", values, source.as_color())

    def _near(self) -> Framing:
        """Pictures that are fixed to the screen have nothing to show in a margin."""
        layers = filter(None, (self.emissive, self.blockers))
        in_world = self.occluders or not all(layer.screen_fixed for layer in layers)
        return Framing(self.margin if in_world else 0)

    def _far(self, size: Size) -> tuple[Framing, ...]:
        """A coarse view of what glows beyond the margin, if anything can."""
        if not (self.far_light and self.emissive) or self.emissive.screen_fixed:
            return ()
        margin = self.margin + FAR_REACH * max(size)
        return (Framing(margin, max((max(size) + 2 * margin) / FAR_SIDE, 1.0)),)

    def _layers(self, canvas: Canvas, framing: int) -> dict[str, Any]:
        layers = {"emissive": self.emissive, "blockers": self.blockers}
        return {name: layer and canvas.whole(layer, framing) for name, layer in layers.items()}

    def _draw_horizon(
        self, canvas: Canvas, target: Texture, far: Framing, area: Size, values: Values
    ) -> None:
        """The light that enters the margin's edge, at each place along it and from each way."""
        coarse = canvas.at(view=far.apply(canvas.view))
        values = {**values, **self._layers(canvas, -1), "area": coarse.size, "margin": (0, 0)}
        values["medium"] = self._medium(coarse, coarse.size, values | {"coarse": True})
        values["inner"] = area[0] / far.shrink, area[1] / far.shrink
        canvas.fill(target, "illumination/horizon.frag", values)

    def _medium(self, canvas: Canvas, size: Size, values: Values) -> Texture:
        medium = canvas.target(size, nearest=True)
        canvas.fill(medium, "illumination/medium.frag", values)
        values = {**values, **edges_of(canvas, self, self.occluders).exposed(canvas)}
        spans = 2 * sum(values["edge_runs"][1::2])
        shaders = "illumination/occluder.vert", "illumination/occluder.frag"
        canvas.draw(medium, *shaders, values, instances=spans, blend="max")
        return medium

    def _sky(self) -> Floats:
        heading, half = math.radians(self.sky_direction % 360), math.radians(self.sky_spread / 2)
        shape = -math.cos(heading), -math.sin(heading), half, SKY_FADE * min(half, math.pi - half)
        return np.array([[np.multiply(self.sky, self.sky_intensity), shape]], np.float32)


def _blurred(canvas: Canvas, image: Texture, reach: float) -> Texture:
    if not reach:
        canvas.precompile(SCREEN_VERTEX, "illumination/rim.frag", {})
        return image
    for axis in (reach, 0.0), (0.0, reach):
        values = {"image": image, "reach": axis}
        image = canvas.target(image.size)
        canvas.fill(image, "illumination/rim.frag", values)
    return image
