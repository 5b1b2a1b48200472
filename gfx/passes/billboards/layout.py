"""From a batch to the table that billboards/figure.glsl reads."""

import math
from itertools import starmap

import numpy as np

from gfx.core.arrays import Floats
from gfx.core.camera import View
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.passes.billboards.atlas import Atlas
from gfx.passes.billboards.batch import FIGURE, Placed
from gfx.world.figures import Figures

IDS = 2048  # The whole numbers that a half float holds exactly.
_ABSENT = (-1, -1)


class Layout:
    """What one renderer keeps for a `Billboards`. A camera that only pans changes none of it."""

    def __init__(self) -> None:
        self._atlas = Atlas()
        self._key: object = None
        self._art: object = None
        self._regions: list[Floats] = []
        self._figures: Figures | None = None

    def figures(self, canvas: Canvas, layers: tuple[tuple[Placed, float], ...]) -> Figures:
        """Each layer is a batch and its glow. The rows of one come after those of the last."""
        view = canvas.view
        key = layers, view.rotation, view.y_up
        if self._figures is None or key != self._key:
            self._key = self._figures = None  # Lets go of the images that only the last frame had.
            self._hold(canvas, [placed for placed, _ in layers])
            pairs = zip(layers, self._regions, strict=True)
            parts = [_rows(*layer, regions, view) for layer, regions in pairs]
            rows = np.ascontiguousarray(np.concatenate(parts) if parts[1:] else parts[0])
            rows[:, 7] = np.arange(len(rows)) % IDS + 1
            rows.flags.writeable = False
            self._figures = Figures(rows, canvas.table(rows), self._atlas.texture, layers)
            self._key = key
        return self._figures

    def _hold(self, canvas: Canvas, batches: list[Placed]) -> None:
        art = [(placed.art, placed.images_held) for placed in batches]
        if art != self._art:
            self._art = None
            bitmaps = (bitmap for placed in batches for three in placed.art for bitmap in three)
            self._atlas.hold(canvas, dict.fromkeys(filter(None, bitmaps)))
            regions = (list(starmap(self._region, placed.art)) for placed in batches)
            self._regions = [np.array(rows, np.float32).reshape(-1, 8) for rows in regions]
            self._art = art

    def _region(
        self, image: Bitmap, emissive: Bitmap | None, normal_map: Bitmap | None
    ) -> tuple[int, ...]:
        corners = self._atlas.corners
        return (
            *corners[image],
            *image.size,
            *(corners[emissive] if emissive else _ABSENT),
            *(corners[normal_map] if normal_map else _ABSENT),
        )


def _rows(placed: Placed, glow: float, regions: Floats, view: View) -> Floats:
    given, down = np.frombuffer(placed.rows, FIGURE), -1 if view.y_up else 1
    # Column by column, each of which lies together in memory.
    columns = np.empty((28, len(given)), np.float32)
    columns[8:16] = regions.take(given["art"], axis=0).T
    (left, top), (across, up) = given["position"].T, given["scale"].T
    width, height = columns[10] * abs(across), columns[11] * abs(up)
    foot = np.where(np.isnan(given["foot"]), top + down * height, given["foot"])
    columns[:6] = left + width / 2, foot, width, height, down * (foot - top), given["roof"]
    columns[16:20], columns[20:24] = given["tint"].T, given["flash"].T
    columns[6] = given["shadow"] * columns[19]
    columns[24] = (across < 0) + 2 * (up < 0)
    columns[25:] = math.radians(down) * given["rotation"], glow * given["intensity"], given["lit"]
    x, y = view.matrix[:2, 1].round(9) if view.rotation else (0, down)
    # Stable, so that figures with one foot keep the order in which they were added.
    return columns.T[(x * columns[0] + y * foot).argsort(kind="stable")]
