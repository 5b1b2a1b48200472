"""What a viewer can see."""

from dataclasses import KW_ONLY
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gfx.core.graph import Items
from gfx.core.kinds import LARGEST, NOT_NEGATIVE, Color, Number, OptionalNumber, Point, Whole
from gfx.core.param import param, required
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.passes.lighting.batches import LightTable
from gfx.passes.lighting.explored import Explored
from gfx.passes.lighting.light_map import draw_light_map, light_at
from gfx.passes.lighting.lights import like
from gfx.passes.lighting.rows import Packed
from gfx.passes.lighting.standing import standing
from gfx.world.occluder import Occluder

_SHARED_WITH_LIGHT = ("size", "direction", "cone", "softness", "layers", "height")
_shared_with_light = attrgetter(*_SHARED_WITH_LIGHT)


class FieldOfView(Pass):
    """Hides what a viewer cannot see, and can keep what it has seen dimly in sight.

    `renderer.sample(field_of_view, points)` gives how well it sees world points, from 0 to 1.
    """

    source: Input = required(doc="The picture to hide parts of.")
    viewer: Point = required(unit="px", doc="Where the viewer is.")
    occluders: Items[Occluder] = param((), doc="What blocks sight.")
    radius: OptionalNumber = param(
        None,
        range=NOT_NEGATIVE,
        slider=(0, 1000),
        unit="px",
        doc="How far it sees. Sight fades over the last fifth.",
    )
    size: Number = like("size")
    direction: Number = param(
        0.0,
        slider=(-180, 180),
        unit="deg",
        when=lambda view: view.cone is not None,
        doc="Where its cone points.",
    )
    cone: OptionalNumber = param(None, range=(0, 360), unit="deg", doc="The whole angle it sees.")
    softness: Number = like("softness", 0.15, group="")
    layers: Whole = like("layers", group="", when=None)
    color: Color = param("black", doc='What shows in place of the unseen. Can be "transparent".')
    memory: OptionalNumber = param(
        None, range=(0, 1), group="Memory", doc="How bright explored places stay."
    )
    remembered: OptionalInput = param(
        None,
        group="Memory",
        when=lambda view: view.memory is not None,
        doc="What to show of them in place of `source`, such as the map without its monsters.",
    )
    memory_cell: Number = param(
        4.0,
        range=(1e-3, 1e6),
        slider=(1, 32),
        unit="px",
        group="Memory",
        when=lambda view: view.memory is not None,
        doc="The finest detail remembered.",
    )

    _: KW_ONLY
    height: Number = param(
        48.0,
        range=NOT_NEGATIVE,
        slider=(0, 256),
        unit="px",
        doc="How high its eye is. It sees over lower occluders.",
    )
    heights: OptionalInput = param(None, doc="As in `Lighting`. By default, those of its source.")

    _forgotten = 0

    @property
    def remembers(self) -> bool:
        return self.memory is not None

    def forget(self) -> None:
        """Makes every place unexplored again, as for a new level."""
        self._forgotten += 1
        self.touch()

    def draw(self, canvas: Canvas) -> Picture:
        surface = {
            "heights": standing(canvas, self.source, self.heights)["heights"],
            "shapes_only": True,
        }
        (sight,) = draw_light_map(canvas, self, self._eye(canvas), self.occluders, None, surface)
        values = vars(self) | {"sight": sight}
        if self.memory is not None:
            explored = canvas.state(self, Explored)
            if explored.begun != self.origin._forgotten:
                explored.begun = self.origin._forgotten
                explored.forget()
            values |= explored.add(canvas, sight, self.memory_cell)
        return canvas.shade("lighting/field_of_view.frag", values, canvas.picture(self.source))

    def sample(self, canvas: Canvas, points: NDArray[np.float64]) -> NDArray[Any]:
        return light_at(canvas, self, self._eye(canvas), self.occluders, points)[:, 3]

    def _eye(self, canvas: Canvas) -> LightTable:
        table = canvas.memo(_even_light, self.radius, *_shared_with_light(self))
        if table.points[0] != (point := np.complex64(complex(*self.viewer))):
            table.points[0], table.moved = point, True
        return table


def _even_light(radius: float | None, *shared: Any) -> LightTable:
    """What a viewer sees is what an even light in its place would light."""
    light = dict(zip(_SHARED_WITH_LIGHT, shared, strict=True))
    light |= {"radius": LARGEST if radius is None else radius, "falloff": "flat"}
    return LightTable([Packed.like(**light)])
