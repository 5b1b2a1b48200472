"""A plant that grows, from trunk to twigs to leaves."""

import cmath
import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gfx.core.arrays import Colors, Floats, Gradient, frozen
from gfx.core.color import parse_colors, to_srgb
from gfx.core.errors import BadValueError
from gfx.core.graph import Link
from gfx.core.kinds import NOT_NEGATIVE, Number, OptionalNumber, Point, Whole
from gfx.core.param import param, required
from gfx.core.paths import Beziers
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture
from gfx.passes.splines.anatomy import Foliage, Limbs, Wood
from gfx.passes.splines.lsystem import LSystem, grow
from gfx.passes.splines.stroke import stroke
from gfx.passes.splines.style import Style

Strokes: TypeAlias = tuple[Beziers, Style]

LEAF_OUTLINE = frozen([0.04, 0.42, 0.5, 0.32, 0.0])
"""Widths from stalk to tip, in leaf lengths."""


class Tree(Pass):
    """Draws the plant of an `LSystem`, which `growth` grows from its root."""

    source: Input = required(doc="The picture to draw over.")
    position: Point = required(unit="px", doc="Where the root is.")
    size: Number = param(
        400.0, range=NOT_NEGATIVE, slider=(0, 1000), unit="px", doc="From root to farthest twig."
    )
    growth: Number = param(1.0, range=(0, 1), doc="From nothing, through bare twigs, to full leaf.")
    system: Link[LSystem | None] = param(None, doc="Its shape; None is `LSystem()`.")
    width: Number = param(
        24.0, range=NOT_NEGATIVE, slider=(0, 100), unit="px", doc="Of the trunk at the root."
    )
    color: Gradient = param(
        ("#3b2a20", "#6b5238"), doc="Of the wood, or colours from root to twig."
    )
    direction: OptionalNumber = param(
        None, slider=(-180, 180), unit="deg", doc="In which it grows; None is up the screen."
    )
    leaves: Whole = param(
        2500, range=(0, 100_000), slider=(0, 10_000), group="Leaves", doc="How many there are."
    )
    leaf_size: Number = param(
        13.0,
        range=(0, 1000),
        slider=(0, 48),
        unit="px",
        group="Leaves",
        when=lambda t: t.leaves,
        doc="A leaf's mean length.",
    )
    leaf_color: Colors = param(
        ("#2c5e34", "#4f8f3c", "#9cc653"),
        group="Leaves",
        when=lambda t: t.leaves,
        doc="One colour, or several from shade to sunlight.",
    )
    leaf_intensity: Number = param(
        1.0,
        range=NOT_NEGATIVE,
        slider=(0, 8),
        group="Leaves",
        when=lambda t: t.leaves,
        doc="Multiplies the leaves' colour.",
    )
    sway: Number = param(
        0.0, range=(0, 10_000), slider=(0, 64), unit="px", doc="How far the twigs swing."
    )
    sway_speed: Number = param(
        0.25, slider=(0, 2), unit="Hz", when=lambda t: t.sway, doc="Swings a second."
    )

    def validate(self) -> None:
        if not self.leaf_color.size:
            raise BadValueError("Tree: leaf_color=[] must hold at least one colour")

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        return [{"growth": 1, "size": 100}, {"growth": 0}]

    def draw(self, canvas: Canvas) -> Picture:
        target = canvas.over(self.source)
        system = self.system or canvas.memo(_default_system)
        if wood := canvas.memo(_wood, system):
            foliage = canvas.memo(Foliage, wood, self.leaves, system.seed)
            up = 90.0 if canvas.view.y_up else -90.0
            direction = up if self.direction is None else self.direction
            # Named one by one, so that a moving source does not rebuild the arrays.
            pose = _Pose(self.position, direction, self.size, self.sway, self.sway_speed)
            branches = wood, self.growth, self.width, self.color
            leaves = foliage, self.growth, self.leaf_size, self.leaf_color, self.leaf_intensity
            stroke(canvas, target, *canvas.memo(_branches, pose, *branches))
            stroke(canvas, target, *canvas.memo(_leaves, pose, *leaves))
        return Picture.of(target)


class _Pose(NamedTuple):
    position: tuple[float, float]
    direction: float
    size: float
    sway: float
    sway_speed: float

    def strokes(self, limbs: Limbs, **style: Any) -> Strokes:
        turn = cmath.rect(self.size, math.radians(self.direction))
        points = frozen((limbs.points * turn + complex(*self.position)).view(np.float64))
        return Beziers(points.reshape(-1, 2), np.ones(len(points), np.intp)), Style(
            sway=frozen(self.sway),
            sway_speed=self.sway_speed,
            sway_direction=self.direction + 90,
            spans=frozen(limbs.spans),
            **style,
        )


def _default_system() -> LSystem:
    return LSystem().at(0)


def _wood(system: LSystem) -> Wood | None:
    branches = grow(system)
    return Wood(branches) if len(branches) else None


def _branches(pose: _Pose, wood: Wood, growth: float, width: float, color: Floats) -> Strokes:
    limbs = wood.at(growth if pose.size else 0)
    widths = frozen(limbs.widths)
    return pose.strokes(limbs, width=frozen(width), width_along=widths, color_along=color)


def _leaves(
    pose: _Pose, foliage: Foliage, growth: float, size: float, color: Floats, intensity: float
) -> Strokes:
    limbs = foliage.at(growth if pose.size else 0, size / (pose.size or 1))
    palette = np.array([to_srgb(rgba) for rgba in color.reshape(-1, 4).tolist()])
    known = np.linspace(0, 1, len(palette))
    colors = np.column_stack([np.interp(foliage.light, known, channel) for channel in palette.T])
    return pose.strokes(
        limbs,
        width=frozen(limbs.widths * size),
        width_along=LEAF_OUTLINE,
        color=frozen(parse_colors(colors)),
        intensity=frozen(intensity),
    )
