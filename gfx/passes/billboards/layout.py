"""From a batch to the table that billboards/figure.glsl reads."""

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
        self._figures: Figures | None = None

    def figures(self, canvas: Canvas, layers: tuple[tuple[Placed, float], ...]) -> Figures:
        """Each layer is a batch and its glow. The rows of one come after those of the last."""
        view = canvas.view
        key = layers, view.rotation, view.y_up
        if self._figures is None or key != self._key:
            self._key = self._figures = None  # Lets go of the images that only the last frame had.
            bitmaps = (bitmap for placed, _ in layers for art in placed.art for bitmap in art)
            self._atlas.hold(canvas, dict.fromkeys(filter(None, bitmaps)))
            rows = np.concatenate([self._rows(*layer, view) for layer in layers])
            rows[:, 7] = np.arange(len(rows)) % IDS + 1
            rows.flags.writeable = False
            self._figures = Figures(rows, canvas.table(rows), self._atlas.texture, layers)
            self._key = key
        return self._figures

    def _rows(self, placed: Placed, glow: float, view: View) -> Floats:
        regions = [self._regions(*art) for art in placed.art]
        given = np.frombuffer(placed.rows, FIGURE)
        rows = np.empty((len(given), 28), np.float32)
        rows[:, 8:16] = np.array(regions, np.float32).reshape(-1, 8)[given["art"]]
        rows[:, 2:4] = rows[:, 10:12] * abs(given["scale"])
        (left, top), down = given["position"].T, -1 if view.y_up else 1
        rows[:, 0] = left + rows[:, 2] / 2
        rows[:, 1] = np.where(np.isnan(given["foot"]), top + down * rows[:, 3], given["foot"])
        rows[:, 4] = down * (rows[:, 1] - top)
        rows[:, 5] = given["roof"]
        rows[:, 6] = given["shadow"] * given["tint"][:, 3]
        rows[:, 16:20], rows[:, 20:24] = given["tint"], given["flash"]
        rows[:, 24] = np.signbit(given["scale"]) @ np.array([1, 2], np.float32)
        rows[:, 25] = np.radians(down * given["rotation"])
        rows[:, 26], rows[:, 27] = glow * given["intensity"], given["lit"]
        # Stable, so that figures with one foot keep the order in which they were added.
        depths = rows[:, :2] @ view.matrix[:2, 1].round(9)
        return rows[depths.argsort(kind="stable")]

    def _regions(
        self, image: Bitmap, emissive: Bitmap | None, normal_map: Bitmap | None
    ) -> tuple[int, ...]:
        corners = self._atlas.corners
        return (
            *corners[image],
            *image.size,
            *(corners[emissive] if emissive else _ABSENT),
            *(corners[normal_map] if normal_map else _ABSENT),
        )
