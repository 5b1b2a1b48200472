"""Strokes along bezier paths."""

from dataclasses import KW_ONLY, fields
from operator import attrgetter
from typing import Annotated, Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from gfx.core.arrays import (
    Colors,
    ColorsLike,
    Floats,
    Gradient,
    Numbers,
    array_parameters,
    check_floats,
)
from gfx.core.errors import BadValueError
from gfx.core.gradients import Mix
from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Choice, Flag, Number, OptionalNumber
from gfx.core.param import Animated, Param, param, required
from gfx.core.paths import Paths
from gfx.core.pixels import OptionalPixels
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.passes.splines.stroke import MAX_PATHS, stroke
from gfx.passes.splines.style import MAX_DASHES, Cap, Join, Style


class Profiles(Param[Animated[ArrayLike] | None, Floats | None]):
    """Numbers evenly spaced along a path: K for all paths, or (N, K) for each its own."""

    def check(self, value: Any) -> Floats:
        form = "a list of K numbers, or an (N, K) array of them"
        array = check_floats(self, value, form)
        if array.ndim not in (1, 2) or not array.shape[-1]:
            raise BadValueError(f"must be {form}, not of shape {array.shape}")
        return array


class Dashes(Param[Animated[ArrayLike] | None, Floats | None]):
    """The lengths of dashes and gaps in turn. An odd number of them is gone through twice."""

    overshoots = False

    def check(self, value: Any) -> Floats:
        form = f"the lengths of 1 to {MAX_DASHES} dashes and their gaps, not all 0"
        array = check_floats(self, value, form)
        dashes = array.size if array.size % 2 else array.size // 2
        if array.ndim > 1 or dashes > MAX_DASHES or not array.any():
            raise BadValueError(f"must be {form}")
        return array


OptionalGradient: TypeAlias = Annotated[Param[Animated[ColorsLike] | Any, Floats | None], Gradient]


class Splines(Pass):
    """Strokes paths of cubic beziers, in order, over its source.

    A list given for `width`, `color` and the like has one entry for each path. What changes along
    a path is named `width_along` and `color_along`, and multiplies those.
    """

    source: Input = required(doc="The picture to draw over.")
    points: Paths = required(unit="px", doc="(N, 3k+1, 2), or a list of paths of any lengths.")
    width: Numbers = param(
        2.0, range=NOT_NEGATIVE, slider=(0, 64), unit="px", doc="Of all paths, or of each."
    )
    color: Colors = param("white", doc="Of all paths, or of each.")
    cap: Choice[Cap] = param(
        "round", group="Ends and corners", doc="The shape of the ends of paths and dashes."
    )
    join: Choice[Join] = param("round", group="Ends and corners", doc="The shape of corners.")
    intensity: Numbers = param(
        1.0, range=NOT_NEGATIVE, slider=(0, 16), doc="Multiplies the colour; above 1 it blooms."
    )
    opacity: Numbers = param(1.0, range=(0, 1), doc="Of all paths, or of each.")
    blend: Choice[Literal["alpha", "add"]] = param("alpha", doc="To cover, or to add light.")
    width_along: Profiles = param(
        None,
        range=NOT_NEGATIVE,
        group="Along a path",
        doc="Factors of the width from start to end: (1, 0) tapers.",
    )
    color_along: OptionalGradient = param(
        None,
        group="Along a path",
        doc="Colours or (position, colour) stops from start to end; they multiply `color`.",
    )
    start: Numbers = param(
        0.0,
        range=(0, 1),
        group="Along a path",
        doc="The share of its length at which a path starts.",
    )
    end: Numbers = param(
        1.0, range=(0, 1), group="Along a path", doc="The share at which it ends: raise it to grow."
    )
    closed: Flag = param(
        False,
        group="Ends and corners",
        doc="Joins each path's end to its start with a straight line.",
    )
    miter_limit: Number = param(
        4.0,
        range=(1, 1000),
        slider=(1, 16),
        group="Ends and corners",
        when=lambda s: s.join == "miter",
        doc="A miter longer than so many widths is bevelled.",
    )
    dash: Dashes = param(
        None,
        range=NOT_NEGATIVE,
        unit="px",
        group="Dashes and texture",
        doc="The lengths of dashes and gaps in turn.",
    )
    dash_offset: Number = param(
        0.0,
        slider=(-64, 64),
        unit="px",
        group="Dashes and texture",
        when=lambda s: s.dash is not None,
        doc="How far into the pattern a path starts.",
    )
    texture: OptionalPixels = param(
        None,
        group="Dashes and texture",
        doc="An image whose x runs along a path and whose y runs across.",
    )
    texture_length: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(8, 512),
        unit="px",
        group="Dashes and texture",
        when=lambda s: s.texture is not None,
        doc="Of one repeat; None fits the path.",
    )
    sway: Numbers = param(
        0.0,
        range=NOT_NEGATIVE,
        slider=(0, 64),
        unit="px",
        group="Sway",
        doc="How far a path's end swings.",
    )
    sway_speed: Number = param(
        0.25,
        slider=(0, 2),
        unit="Hz",
        group="Sway",
        when=lambda s: s.sway.any(),
        doc="Swings a second.",
    )
    sway_direction: Number = param(
        0.0,
        slider=(-180, 180),
        unit="deg",
        group="Sway",
        when=lambda s: s.sway.any(),
        doc="Of the swing.",
    )
    sway_waves: Number = param(
        0.4,
        range=(0, 100),
        slider=(0, 3),
        group="Sway",
        when=lambda s: s.sway.any(),
        doc="How many waves fit along a path.",
    )
    sway_phase: Numbers = param(
        0.0,
        slider=(0, 1),
        group="Sway",
        when=lambda s: s.sway.any(),
        doc="Puts paths out of step, in swings.",
    )
    gust_length: Number = param(
        700.0,
        range=POSITIVE,
        slider=(100, 4000),
        unit="px",
        group="Sway",
        when=lambda s: s.sway.any(),
        doc="Between gusts, down the wind.",
    )
    _: KW_ONLY
    in_order: Flag = param(
        False, group="Along a path", doc="`start` and `end` run across all the paths, one by one."
    )
    mix: Choice[Mix] = param(
        "linear",
        when=lambda s: s.color_along is not None,
        group="Along a path",
        doc="Where `color_along` is mixed.",
    )

    def validate(self) -> None:
        count = len(self.points)
        if count > MAX_PATHS:
            raise BadValueError(f"Splines: points has {count:,} paths; the limit is {MAX_PATHS:,}")
        for name, dimensions in (array_parameters(self) | {"width_along": 2}).items():
            array = getattr(self, name)
            if array is not None and array.ndim == dimensions and len(array) != count:
                along = f"{name}_along"
                hint = f"; values along a path go in {along}" if along in self.params else ""
                raise BadValueError(
                    f"Splines: {name} has {len(array)} entries, but must be one for all paths "
                    f"or one for each of the {count}{hint}"
                )

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        profile = None if self.width_along is None else (1, 0)
        return [{"points": [[(0, 0), (1, 0), (2, 0), (3, 0)]], "width_along": profile}, {"end": 0}]

    def draw(self, canvas: Canvas) -> Picture:
        if not (len(self.points) and canvas.memo(_any_visible, *_VISIBILITY(self))):
            return canvas.picture(self.source)
        target = canvas.over(self.source)
        stroke(canvas, target, self.points, canvas.memo(Style, *_STYLE(self)), self.dash_offset)
        return Picture.of(target)


_STYLE = attrgetter(*[field.name for field in fields(Style) if field.name in Splines.params])
_VISIBILITY = attrgetter("width", "opacity", "start", "end")


def _any_visible(width: Floats, opacity: Floats, start: Floats, end: Floats) -> bool:
    return bool(((width > 0) & (opacity > 0) & (start < end)).any())
