"""One texture that holds every figure's images, packed in shelves."""

import math
from collections.abc import Collection
from weakref import WeakKeyDictionary

from gfx.core.errors import BadValueError
from gfx.core.pixels import Bitmap
from gfx.core.size import power_of_two
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.resources import Texture

# Images lie on this grid, with at least this much clear space between them. Blurred shadows read
# mipmaps up to `LEVELS`, whose texels are that wide.
LEVELS = 3
GUTTER = 1 << LEVELS
SMALLEST, LARGEST = 256, 8192
ROOM = 1.25  # An atlas is made so much larger than its images need, for those that come later.


class Atlas:
    """It holds no image alive. The room of dropped ones comes back when it is next packed."""

    texture: Texture

    def __init__(self) -> None:
        self.corners: WeakKeyDictionary[Bitmap, tuple[int, int]] = WeakKeyDictionary()
        self._shelves = Shelves(0, 0)
        self._count = 0

    def hold(self, canvas: Canvas, bitmaps: Collection[Bitmap]) -> None:
        """Makes sure that these have `corners`. Any image may move when others come or go."""
        new = [bitmap for bitmap in bitmaps if bitmap not in self.corners]
        room, some_dropped = math.prod(self._shelves.size), len(self.corners) < self._count
        too_big = some_dropped and room > max(8 * _area([*self.corners, *new]), SMALLEST**2)
        corners = None if too_big or not room else self._shelves.place(new)
        if corners is None:
            corners = self._start_again(canvas, [*self.corners, *new], bitmaps)
        for bitmap, corner in corners.items():
            canvas.write(self.texture, bitmap.array, corner)
        if corners:
            self.texture.gl.build_mipmaps(0, LEVELS)
        self.corners.update(corners)
        self._count = len(self.corners)

    def _start_again(
        self, canvas: Canvas, alive: Collection[Bitmap], needed: Collection[Bitmap]
    ) -> dict[Bitmap, tuple[int, int]]:
        """Places all that the game still has or, if that is too much, what this frame needs."""
        for bitmaps, least in (alive, SMALLEST), (needed, LARGEST):
            widest = max([_cell(bitmap)[0] + GUTTER for bitmap in bitmaps], default=0)
            width = power_of_two(max(least, widest, int(_area(bitmaps) ** 0.5)))
            shelves = Shelves(min(width, LARGEST), LARGEST)
            if (corners := shelves.place(bitmaps)) is not None:
                height = min(math.ceil(ROOM * shelves.bottom / SMALLEST) * SMALLEST, LARGEST)
                shelves.size = shelves.size[0], height
                self.texture = canvas.target(shelves.size, dtype="f1", clear=CLEAR, mipmaps=True)
                self.texture.gl.build_mipmaps(0, LEVELS)
                self._shelves = shelves
                self.corners.clear()
                return corners
        raise BadValueError(
            f"Billboards: the {len(needed)} different images of one frame do not fit in an atlas "
            f"of {LARGEST}x{LARGEST} texels. Draw the largest with `Image`, or use two Billboards."
        )


class Shelves:
    """Rows of rectangles. Each goes on the first row of about its height with room."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self._open: dict[int, tuple[int, int]] = {}  # By height: where the next one goes.
        self.bottom = GUTTER

    def place(self, bitmaps: Collection[Bitmap]) -> dict[Bitmap, tuple[int, int]] | None:
        """The top-left corner of each, or None if they do not all fit."""
        corners = {}
        for bitmap in sorted(bitmaps, key=lambda bitmap: -bitmap.size[1]):
            width, height = _cell(bitmap)
            roomy = (shelf for shelf, (x, _) in self._open.items() if x + width <= self.size[0])
            shelf = min((shelf for shelf in roomy if shelf >= height), default=0)
            if not 0 < shelf <= 2 * height:
                shelf, self._open[height] = height, (GUTTER, self.bottom)
                self.bottom += height
            x, y = corners[bitmap] = self._open[shelf]
            self._open[shelf] = x + width, y
            if x + width > self.size[0] or self.bottom > self.size[1]:
                self.bottom = self.size[1] + 1
                return None
        return corners


def _cell(bitmap: Bitmap) -> tuple[int, int]:
    width, height = (-(-side // GUTTER) * GUTTER + GUTTER for side in bitmap.size)
    return width, height


def _area(bitmaps: Collection[Bitmap]) -> int:
    return sum(math.prod(_cell(bitmap)) for bitmap in bitmaps)
