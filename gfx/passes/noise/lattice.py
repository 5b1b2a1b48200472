"""From the world to a noise's lattice, in doubles, and on to numbers that a shader can hold."""

import math
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import View

Doubles: TypeAlias = NDArray[np.float64]
Pair: TypeAlias = tuple[float, float]

_WORD, _CELL = 2**32, 2**30
# Pixels are counted from the nearest multiple of this, so that a float holds their centres.
_SPAN = 2**23
# The vectors of noise/plane.frag, which explains them. They are worked out an axis at a time.
_VECTORS = "first_cell", "start", "step_x", "step_y", "leftover_x", "leftover_y"


class Lattice:
    """Cells `scale` wide, in which world point `p` lies at `p @ matrix + origin`.

    Points count their depth from `z`, and with None the lattice is 2D. `period` is in cells, and 0
    along an axis that does not repeat. A skewed lattice has simplices for cells.
    """

    def __init__(
        self, scale: float, z: float | None, period: tuple[int, int, int], skewed: bool = False
    ) -> None:
        self.scale = scale
        self.period = period
        self.solid = z is not None
        axes = 3 if self.solid else 2
        skew = (math.sqrt(axes + 1) - 1) / axes if skewed else 0.0
        own, other = (1 + skew) / scale, skew / scale
        self.matrix = (own, other, other), (other, own, other), (other, other, own)
        self.origin = [(z or 0.0) * each for each in self.matrix[2]]

    def split(self, points: Doubles, cells: NDArray[np.int32], offsets: NDArray[Any]) -> None:
        """Writes the cell of each 2D or 3D world point, and where in that cell it is."""
        coordinates = np.ascontiguousarray(points.T)
        for axis in range(3 if self.solid else 2):  # NumPy is far quicker along a long axis.
            weights = [row[axis] for row in self.matrix]
            place = sum([w * x for w, x in zip(weights, coordinates, strict=False) if w])
            cell = np.floor(place := place + self.origin[axis])
            offsets[:, axis] = place - cell
            if self.period[axis] or abs(cell).max() >= 2**62:
                cell %= self.period[axis] or _WORD
            cells[:, axis] = cell.astype(np.int64)  # This keeps the low bits.

    def at_origin(self) -> tuple[tuple[int, ...], tuple[float, ...]]:
        """`split` for the world's origin alone."""
        pairs = zip(self.origin, self.period, strict=True)
        cells = tuple([_signed(math.floor(x) % (period or _WORD)) for x, period in pairs])
        return cells, tuple([x % 1 for x in self.origin])

    def across(self, view: View) -> dict[str, Any]:
        """The uniforms of noise/plane.frag. So few numbers are quicker without NumPy."""
        first, places = _anchors(view)
        axes = [
            _axis(first, places, *each)
            for each in zip(*self.matrix[:2], self.origin, self.period, strict=True)
        ]
        values: dict[str, Any] = dict(zip(_VECTORS, zip(*axes, strict=True), strict=True))
        values["first_pixel"], values["pixel_cells"] = first, 1 / (self.scale * view.zoom)
        return values


@lru_cache(maxsize=8)
def _anchors(view: View) -> tuple[tuple[int, int], tuple[Pair, ...]]:
    """The number of a view's first pixel, and four vectors of the world.

    They are that pixel's centre, pixel 0's, and the steps from a pixel across and down.
    """
    (a, b, c, d), (x, y) = view.turn, view.center
    # The view's corner, in pixels from the world's origin.
    left, top = x * a + y * c - view.size[0] / 2, x * b + y * d - view.size[1] / 2
    first_x, first_y = [(math.floor(x) + _SPAN // 2) % _SPAN - _SPAN // 2 for x in (left, top)]
    a, b, c, d = view.turn_back
    pixels = (left + 0.5, top + 0.5), (left - first_x + 0.5, top - first_y + 0.5), (1, 0), (0, 1)
    return (first_x, first_y), tuple([(x * a + y * c, x * b + y * d) for x, y in pixels])


@lru_cache(maxsize=64)
def _axis(
    first: tuple[int, int], places: tuple[Pair, ...], a: float, b: float, origin: float, period: int
) -> tuple[float, ...]:
    at_corner, at_anchor, dx, dy = [a * x + b * y for x, y in places]
    (step_x, leftover_x), (step_y, leftover_y) = divmod(dx * _CELL, 1), divmod(dy * _CELL, 1)
    # Neighbouring views share the anchor, so they agree to the last bit.
    start = round((at_anchor + origin) % 1 * _CELL)
    start = (start + first[0] * int(step_x) + first[1] * int(step_y)) % _CELL
    cell = round(at_corner + origin - start / _CELL) % (period or _WORD)
    steps = _signed(int(step_x)), _signed(int(step_y))
    return _signed(cell), start, *steps, leftover_x / _CELL, leftover_y / _CELL


def _signed(number: int) -> int:
    """Its low 32 bits, as a shader's int."""
    return (number + _WORD // 2) % _WORD - _WORD // 2
