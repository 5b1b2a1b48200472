"""The one type that serves shadows, sight and particle collisions."""

import math
from collections.abc import Collection, Iterable
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from gfx.core.errors import BadValueError
from gfx.core.kinds import (
    NOT_NEGATIVE,
    Flag,
    Number,
    OptionalColor,
    OptionalNumber,
    Point,
    PointLike,
    Whole,
)
from gfx.core.movable import Movable
from gfx.core.node import Node
from gfx.core.param import Animated, param, required
from gfx.core.paths import PathsLike, flatten, paths_argument
from gfx.world.masks import Silhouette, Tiles
from gfx.world.outline import Outlines, Shape, Traced

ALL_LAYERS = 2**24 - 1
"""Layers are bits, and a shader's float holds this many exactly."""

# How far, in world units, the sides of a circle may lie inside it.
CIRCLE_TOLERANCE = 0.1
MAX_CIRCLE_SIDES = 1024


class Occluder(Movable):
    """A shape that blocks light, sight and particles.

    The constructors below pass any further keywords on: `Occluder.box(0, 0, 8, 8, layers=2)`.
    """

    points: Outlines = required(
        unit="px", doc="An outline in either winding, or a list of them. One in another is a hole."
    )
    closed: Flag = param(True, doc="Whether the outline is a solid polygon or a thin polyline.")
    position: Point = param((0.0, 0.0), unit="px", doc="Where the outline's (0, 0) lies.")
    rotation: Number = param(0.0, slider=(-180, 180), unit="deg", doc="Turns it about `position`.")
    enabled: Flag = param(True, doc="Whether it blocks anything.")
    layers: Whole = param(
        1, range=(0, ALL_LAYERS), slider=(0, 15), doc="Bits. It blocks the lights that share one."
    )
    self_shadow: Flag = param(False, doc="Whether a polygon's own face lies in its shadow.")
    _: KW_ONLY
    lit_face: Flag = param(False, doc="Whether no part of its face ever shades another part.")
    light_depth: OptionalNumber = param(
        None,
        range=NOT_NEGATIVE,
        slider=(0, 64),
        unit="px",
        doc="How far into it light fades to nothing. None lights the whole face.",
    )
    tint: OptionalColor = param(None, doc="Makes it pass light, multiplied by this colour.")
    height: OptionalNumber = param(
        None,
        range=NOT_NEGATIVE,
        slider=(0, 256),
        unit="px",
        doc="Light from higher up passes over it. None is endless.",
    )

    def validate(self) -> None:
        if self.closed and self.points.shortest < 3:
            raise BadValueError(
                "Occluder: points has an outline of 2 points; a closed one needs at least 3. "
                "For a thin wall, pass closed=False."
            )

    def shapes(self, y_up: bool) -> list[Shape]:
        """Of a snapshot: its edges in its own space, in one or more touching pieces."""
        if not self.enabled:
            return []
        if self.closed and not self.lit_face:
            return [shape for shape in self.points.pieces(y_up) if shape]
        return [shape] if (shape := self.points.edges(self.closed, y_up)) else []

    @classmethod
    def box(
        cls,
        x: float | Iterable[Any],
        y: float | None = None,
        w: float | None = None,
        h: float | None = None,
        **options: Any,
    ) -> Self:
        """A rectangle from its top-left corner and size, or from a pygame or arcade `Rect`.

        Its `position` is its centre.
        """
        rect: Any = x
        if hasattr(rect, "bottom"):
            x, y, w, h = rect.left, min(rect.top, rect.bottom), rect.width, rect.height
        elif isinstance(rect, Collection) and len(rect) == 4:
            x, y, w, h = rect
        box = _checked("box", x=x, y=y, w=w, h=h)
        dx, dy = box["w"] / 2, box["h"] / 2
        options.setdefault("position", (box["x"] + dx, box["y"] + dy))
        return cls(((-dx, -dy), (dx, -dy), (dx, dy), (-dx, dy)), **options)

    @classmethod
    def circle(
        cls, center: Animated[PointLike], radius: float, sides: int | None = None, **options: Any
    ) -> Self:
        """A regular polygon, by default within a tenth of a unit of the circle."""
        radius = _checked("circle", radius=radius, sides=sides or 3)["radius"]
        needed = math.pi * math.sqrt(radius / (2 * CIRCLE_TOLERANCE))
        sides = sides or min(4 * math.ceil(max(needed, 12) / 4), MAX_CIRCLE_SIDES)
        angles = np.linspace(0, math.tau, int(sides), endpoint=False)
        ring = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        # Tuples need no watching for edits.
        return cls(tuple(map(tuple, ring.tolist())), position=center, **options)

    @classmethod
    def from_paths(cls, paths: PathsLike, tolerance: float = 0.25, **options: Any) -> Self:
        """The outlines of bezier paths, such as text, to within `tolerance` units."""
        tolerance = _checked("from_paths", tolerance=tolerance)["tolerance"]
        points, counts = flatten(paths_argument("Occluder.from_paths", "paths", paths), tolerance)
        runs = [run.tolist() for run in np.split(points, counts.cumsum()[:-1])]
        if options.get("closed", True):  # A straight line encloses nothing.
            runs = [run for run in runs if len(run) - (run[:1] == run[-1:]) >= 3]
        if not any(runs):
            raise BadValueError(
                "Occluder.from_paths: paths enclose nothing. Is closed=False meant?"
            )
        return cls(tuple(tuple(map(tuple, run)) for run in runs), **options)

    @classmethod
    def from_grid(cls, grid: Animated[ArrayLike], tile: ArrayLike, **options: Any) -> Self:
        """The merged outlines of the non-zero cells of `grid[row][column]`, following its edits.

        `tile` is a cell's side, or its width and height. Row 0 is at the top of the screen, and
        `position` is the corner with the least x and y.
        """
        return cls(Traced(Tiles(grid, tile)), **options)

    @classmethod
    def from_alpha(
        cls,
        image: Any,
        threshold: float = 0.5,
        tolerance: float = 1.0,
        scale: float = 1.0,
        anchor: PointLike = (0, 0),
        **options: Any,
    ) -> Self:
        """The outlines of where an image's alpha is above `threshold`, following its edits.

        An image of one channel is taken as its own alpha.

        They stray up to `tolerance` texels, for fewer edges; 0 follows every texel. The stair steps
        of pixel art are filled. `anchor` is the point that lies at `position`, as for `Image`.
        """
        return cls(Traced(Silhouette(image, threshold, tolerance, scale, anchor)), **options)


class _Arguments(Node):
    """What the constructors take, declared so that it is checked as parameters are."""

    x: Number = param(0.0, doc="")
    y: Number = param(0.0, doc="")
    w: Number = param(0.0, range=NOT_NEGATIVE, doc="")
    h: Number = param(0.0, range=NOT_NEGATIVE, doc="")
    radius: Number = param(0.0, range=NOT_NEGATIVE, doc="")
    tolerance: Number = param(1.0, range=(1e-4, None), doc="")
    sides: Whole = param(3, range=(3, MAX_CIRCLE_SIDES), doc="")


def _checked(method: str, **given: Any) -> dict[str, Any]:
    try:
        return {name: _Arguments.params[name].accept(value) for name, value in given.items()}
    except BadValueError as error:
        raise BadValueError(str(error).replace("_Arguments", f"Occluder.{method}", 1)) from None
