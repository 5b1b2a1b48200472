"""The places that a viewer has seen, as textures laid on the world."""

import math
from itertools import product
from typing import Any, NamedTuple

from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.resources import Texture

PAGE = 256  # Texels across.
# A view that is wider than so many pages uses pages with larger texels.
MOST_PAGES_ACROSS = 12

Box = tuple[float, ...]
"""The least x and y, then the greatest."""


class Sheet(NamedTuple):
    """A texture that covers a box of the world."""

    texture: Texture
    box: Box

    def stamp(self, canvas: Canvas, image: Texture, corner: Any, sides: Any) -> None:
        """Adds an image, given its first corner in the world and the two sides from there."""
        left, top, right, bottom = self.box
        ((ax, ay), (bx, by)), width, height = sides, right - left, bottom - top
        values = {
            "image": image,
            "corner": ((corner[0] - left) / width, (corner[1] - top) / height),
            "sides": (ax / width, ay / height, bx / width, by / height),
        }
        canvas.draw(self.texture, "lighting/stamp.vert", "lighting/stamp.frag", values, blend="max")

    def take(self, canvas: Canvas, other: "Sheet") -> None:
        left, top, right, bottom = other.box
        self.stamp(canvas, other.texture, (left, top), ((right - left, 0), (0, bottom - top)))


class Explored:
    """Two sheets lie round the view: what pages hold, and what is new. That goes to pages later.

    Only places that were in view have pages, so a far journey costs nothing and coarsens nothing.
    """

    begun: object = None

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._pages: dict[tuple[float, int, int], Sheet] = {}
        self._sheet: Sheet | None = None
        self._known: Sheet | None = None
        self._side = 0.0  # Of the sheet's pages, in the world.
        self._gained: set[tuple[int, ...]] = set()

    def add(self, canvas: Canvas, sight: Texture, cell: float) -> dict[str, Any]:
        """Takes in a frame's sight. Returns the uniforms that show all that has been seen."""
        view, sheet = canvas.view, self._sheet
        left, top, right, bottom = view.bounds
        side = PAGE * cell
        while max(right - left, bottom - top) > MOST_PAGES_ACROSS * side:
            side *= 2
        if not (sheet and side == self._side and _holds(sheet.box, view.bounds)):
            sheet = self._move(canvas, side)
        (x, y), (across, down), (ax, ay, bx, by) = view.center, view.size, view.turn_back
        sides = (ax, ay), (bx, by) = (ax * across, ay * across), (bx * down, by * down)
        sheet.stamp(canvas, sight, (x - (ax + bx) / 2, y - (ay + by) / 2), sides)
        self._gained.update(product(*_pages_in(view.bounds, side)))
        left, top, right, bottom = sheet.box
        width, height = right - left, bottom - top
        chart = (x - left) / width, (y - top) / height, 1 / width, 1 / height
        return {
            "explored": sheet.texture,
            "known": self._known and self._known.texture,
            "chart": chart,
        }

    def _move(self, canvas: Canvas, side: float) -> Sheet:
        for column, row in self._gained if self._sheet else ():
            if (key := (self._side, column, row)) not in self._pages:
                self._pages[key] = _blank(canvas, self._side, [column], [row])
            self._pages[key].take(canvas, self._sheet)  # type: ignore[arg-type]
        left, top, right, bottom = canvas.view.bounds
        spare = side / 2
        wide = left - spare, top - spare, right + spare, bottom + spare
        sheet, known = (_blank(canvas, side, *_pages_in(wide, side)) for _ in range(2))
        self._sheet, self._known = sheet, known
        self._side, self._gained = side, set()
        for page in self._pages.values():
            if _holds(sheet.box, page.box[2:] + page.box[:2]):  # They overlap.
                known.take(canvas, page)
        return sheet


def _holds(outer: Box, inner: Box) -> bool:
    left, top, right, bottom = outer
    return left <= inner[0] and top <= inner[1] and inner[2] <= right and inner[3] <= bottom


def _pages_in(box: Box, side: float) -> list[range]:
    """Their columns and their rows."""
    return [range(math.floor(box[i] / side), math.floor(box[i + 2] / side) + 1) for i in (0, 1)]


def _blank(canvas: Canvas, side: float, columns: Any, rows: Any) -> Sheet:
    texture = canvas.target((PAGE * len(columns), PAGE * len(rows)), 1, "f1", clear=CLEAR)
    corners = columns[0], rows[0], columns[-1] + 1, rows[-1] + 1
    return Sheet(texture, tuple(side * corner for corner in corners))
