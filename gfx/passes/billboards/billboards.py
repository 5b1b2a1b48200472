"""The pass that draws figures, and the heights, normals and glow that lighting needs of them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from gfx.core.animation import Keyframes
from gfx.core.errors import BadCallError, BadValueError
from gfx.core.kinds import Choice, Flag, Number, PointLike
from gfx.core.param import Animated, Follower, Moment, Param, param, required
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.passes.billboards.batch import Batch, Placed
from gfx.passes.billboards.layout import Layer, Layout

# What is drawn beside the colour, in the order of figure.frag's outputs.
_SIDE_TARGETS: dict[str, dict[str, Any]] = {
    "heights": {"channels": 2, "swizzle": "RG0G"},
    "normals": {"dtype": "f1"},
    "unlit": {"dtype": "f1", "channels": 1, "swizzle": "RRRR"},
    "emissive": {},
}


class Standing(Param[Animated[Iterable[Any]], Placed]):
    """A pygame group, an arcade `SpriteList`, or a list of sprites or of `add`'s arguments."""

    def initial(self) -> Batch:
        return Batch()

    def check(self, value: Any) -> Any:
        if isinstance(value, Iterator | Mapping | str) or not isinstance(value, Iterable):
            raise BadValueError("must be a group or list of sprites, or of `add`'s arguments")
        return value

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        if isinstance(given, Batch):
            return None, lambda moment: given.placed()
        batch, timed = Batch(), callable(given) and not isinstance(given, Keyframes)

        def follow(moment: Moment) -> Placed:
            batch.clear()
            batch.extend(self.accept(given(moment.time) if timed else given))
            return batch.placed()

        if timed:
            self.check_function(given)
        else:
            follow(Moment(0.0))
        return None, follow


class Billboards(Pass):
    """Upright pictures on the ground, drawn back to front: the figures of a 3/4 view.

    A `Lighting` above it takes their heights, normals, glow and shadows by itself. Give them with
    `add`, `extend` and `clear`, or as `figures`.
    """

    source: Input = required(doc="The ground.")
    figures: Standing = param(
        (), doc="A group or list of sprites, or of `add`'s arguments, that is read in every frame."
    )
    glow: Number = param(
        1.0, range=(0, 1e4), slider=(0, 8), doc="Multiplies every emissive image; over 1 blooms."
    )
    trim: Flag = param(
        False, doc="Puts a figure's default foot at its lowest solid pixel, not its bottom edge."
    )
    rim: Number = param(
        1.0, range=(0, 1), doc="How round the outline of a figure with no normal map is."
    )
    filter: Choice[Literal["nearest", "linear"]] = param(
        "nearest", doc='"linear" suits smooth art that is scaled or turned.'
    )
    green: Choice[Literal["up", "down"]] = param(
        "up", doc="Which way the normal maps' green points: up for OpenGL, down for DirectX."
    )

    def add(
        self,
        image: Any,
        position: PointLike,
        foot: float | None = None,
        roof: float | None = None,
        shadow: bool = True,
        lit: bool = True,
        emissive: Any = None,
        normal_map: Any = None,
        **look: Any,
    ) -> None:
        """Adds a figure, which stays until `clear`. `position` is the image's top-left corner.

        `foot` is the y at which it stands, by default its bottom edge. With `roof` it is a box: a
        wall that high, and the rest of the image is its top. `look` is any of `tint`, `flash`,
        `opacity`, `scale`, `flip_x`, `flip_y`, `rotation`, `intensity` and `turn`.
        """
        batch: Any = self.__dict__["figures"]  # It is called for each figure in each frame.
        if type(batch) is not Batch:
            batch = self._batch()
        batch.add(image, position, foot, roof, shadow, lit, emissive, normal_map, look)

    def extend(self, sprites: Iterable[Any], **options: Any) -> None:
        """Adds a pygame group, an arcade `SpriteList`, or any list that `figures` takes.

        `options` are those of `add`. Each is one value for all, or a function of the sprite.
        """
        self._batch().extend(self.params["figures"].accept(sprites), **options)

    def clear(self) -> None:
        """Removes every figure. Their images stay in the atlas while the game holds them."""
        self._batch().clear()

    def _batch(self) -> Batch:
        batch: Any = self.figures
        if type(batch) is Batch:
            return batch
        raise BadCallError("This Billboards follows the `figures` that it was given: edit those")

    def draw(self, canvas: Canvas) -> Picture:
        below = canvas.picture(self.source).extras
        earlier = below.get("figures")
        layers = (*(earlier.layers if earlier else ()), Layer(self.figures, self.glow, self.trim))
        figures = canvas.state(self, Layout).figures(canvas, layers)
        first = len(earlier.rows) if earlier else 0
        color = canvas.over(self.source)
        targets, extras = [color], {}
        # The last two are left out if no figure needs them. A clear texel then stands in.
        wanted = 4 if figures.glows else 3 if figures.has_unlit else 2
        for name, kind in _SIDE_TARGETS.items():
            if len(targets) > wanted:
                extras[name] = canvas.memo(_clear_texel, canvas)
                continue
            extras[name] = canvas.target(clear=CLEAR, **kind)
            targets.append(extras[name])
            if below.get(name) and below[name].size == color.size:
                canvas.paint(extras[name], Picture.of(below[name]))
        values = vars(self) | {"figures": figures.table, "atlas": figures.atlas, "first": first}
        shaders = "billboards/figure.vert", "billboards/figure.frag"
        canvas.draw(targets, *shaders, values, instances=len(figures.rows) - first, blend="alpha")
        return Picture.of(color, extras={**extras, "figures": figures})


def _clear_texel(canvas: Canvas) -> Texture:
    return canvas.target((1, 1), dtype="f1", clear=CLEAR)
