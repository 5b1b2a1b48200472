"""From a batch to the table that billboards/figure.glsl reads."""

import math
from itertools import starmap
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gfx.core.arrays import Floats
from gfx.core.camera import View
from gfx.core.paths import Indices
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.passes.billboards.atlas import Atlas
from gfx.passes.billboards.batch import FIGURE, Placed
from gfx.world.figures import Figures

IDS = 2048  # The whole numbers that a half float holds exactly.
_ABSENT = (-1, -1)


class Layer(NamedTuple):
    """What one `Billboards` adds to the table."""

    placed: Placed
    glow: float
    trim: bool


class Layout:
    """What one renderer keeps for a `Billboards`. A camera that only pans changes none of it."""

    def __init__(self) -> None:
        self._atlas = Atlas()
        self._borders: WeakKeyDictionary[Bitmap, tuple[int, int]] = WeakKeyDictionary()
        self._key: object = None
        self._art: object = None
        self._regions: list[Floats] = []
        self._figures: Figures | None = None

    def figures(self, canvas: Canvas, layers: tuple[Layer, ...]) -> Figures:
        """The rows of each layer come after those of the one before."""
        view = canvas.view
        key = layers, view.rotation, view.y_up
        if self._figures is None or key != self._key:
            self._key = self._figures = None  # Lets go of the images that only the last frame had.
            self._hold(canvas, [layer.placed for layer in layers])
            pairs = zip(layers, self._regions, strict=True)
            parts = [_rows(layer, regions, view) for layer, regions in pairs]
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
            self._regions = [np.array(rows, np.float32).reshape(-1, 10) for rows in regions]
            self._art = art

    def _region(
        self, image: Bitmap, emissive: Bitmap | None, normal_map: Bitmap | None
    ) -> tuple[int, ...]:
        corners = self._atlas.corners
        if image not in self._borders:
            self._borders[image] = _borders(image)
        return (
            *corners[image],
            *image.size,
            *(corners[emissive] if emissive else _ABSENT),
            *(corners[normal_map] if normal_map else _ABSENT),
            *self._borders[image],
        )


def _borders(image: Bitmap) -> tuple[int, int]:
    """How many clear rows it has at the bottom, and whether it is solid at its left or right."""
    solid: Any = image.array[..., 3] > 127
    return int(solid.any(axis=1)[::-1].argmax()), int(solid[:, [0, -1]].any())


def _joined(candidates: Indices, left: Floats, foot: Floats, width: Floats) -> Indices:
    """Those that stand edge to edge with another of their width, as the tiles of a fence do."""
    order = candidates[np.lexsort((left[candidates], foot[candidates]))]
    a, b = order[:-1], order[1:]
    meet = (foot[a] == foot[b]) & (width[a] == width[b]) & (left[a] + width[a] == left[b])
    return np.concatenate([a[meet], b[meet]])


def _rows(layer: Layer, regions: Floats, view: View) -> Floats:
    given, down = np.frombuffer(layer.placed.rows, FIGURE), -1 if view.y_up else 1
    # Column by column, each of which lies together in memory.
    columns = np.empty((28, len(given)), np.float32)
    about = regions.take(given["art"], axis=0).T
    columns[8:16], (margin, reaches_side) = about[:8], about[8:]
    (left, top), (across, up) = given["position"].T, given["scale"].T
    width, height = columns[10] * abs(across), columns[11] * abs(up)
    bottom = top + down * (height - margin * up.clip(0) if layer.trim else height)
    foot = np.where(np.isnan(given["foot"]), bottom, given["foot"])
    columns[:6] = left + width / 2, foot, width, height, down * (foot - top), given["roof"]
    columns[16:20], columns[20:24] = given["tint"].T, given["flash"].T
    columns[6] = given["shadow"] * columns[19]
    fixed = given["turn"] == 0
    fixed[_joined(np.flatnonzero(reaches_side * (given["turn"] < 0)), left, foot, width)] = True
    columns[24] = (across < 0) + 2 * (up < 0) + 4 * fixed
    columns[25] = math.radians(down) * given["rotation"]
    columns[26], columns[27] = layer.glow * given["intensity"], given["lit"]
    x, y = view.matrix[:2, 1].round(9) if view.rotation else (0, down)
    # Stable, so that figures with one foot keep the order in which they were added.
    return np.asarray(columns.T[(x * columns[0] + y * foot).argsort(kind="stable")])
