"""From a batch to the table that billboards/figure.glsl reads."""

import math
from itertools import starmap
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats
from gfx.core.camera import View
from gfx.core.paths import Indices
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.passes.billboards.atlas import Atlas
from gfx.passes.billboards.batch import FIGURE, Placed
from gfx.world.figures import ROW, Figures

IDS = 2048  # The whole numbers that a half float holds exactly.
SOLID_TILE = 0.9  # The share of its pixels that a tile of a wall covers.
UNLIT = 8  # The highest of a figure's flags.
_ABSENT = (-1, -1)
_ART = np.dtype([("regions", "f4", 8), ("margin", "f4"), ("reaches_side", "?"), ("is_tile", "?")])


class Layer(NamedTuple):
    """What one `Billboards` adds to the table."""

    placed: Placed
    glow: float
    trim: bool


class Layout:
    """What one renderer keeps for a `Billboards`. A camera that only pans changes none of it."""

    def __init__(self) -> None:
        self._atlas = Atlas()
        self._borders: WeakKeyDictionary[Bitmap, tuple[int, bool, bool]] = WeakKeyDictionary()
        self._key: object = None
        self._art: object = None
        self._regions: list[NDArray[np.void]] = []
        self._glows = False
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
            rows = np.concatenate(parts) if parts[1:] else parts[0]
            rows["id"] = np.arange(len(rows)) % IDS + 1
            rows.flags.writeable = False
            unlit = bool(np.count_nonzero(rows["flash"][:, 3] + (rows["flags"] >= UNLIT)))
            table = canvas.table(rows.view(np.float32), keep=False)
            self._figures = Figures(rows, table, self._atlas.texture, self._glows, unlit, layers)
            self._key = key
        return self._figures

    def _hold(self, canvas: Canvas, batches: list[Placed]) -> None:
        art = [(placed.art, placed.dropped) for placed in batches]
        if art != self._art:
            self._art = None
            bitmaps = (bitmap for placed in batches for three in placed.art for bitmap in three)
            self._atlas.hold(canvas, dict.fromkeys(filter(None, bitmaps)))
            regions = (list(starmap(self._region, placed.art)) for placed in batches)
            self._regions = [np.array(rows, _ART) for rows in regions]
            self._glows = any(emissive for placed in batches for _, emissive, _ in placed.art)
            self._art = art

    def _region(
        self, image: Bitmap, emissive: Bitmap | None, normal_map: Bitmap | None
    ) -> tuple[Any, ...]:
        corners = self._atlas.corners
        if image not in self._borders:
            self._borders[image] = _borders(image)
        maps = (corners[layer] if layer else _ABSENT for layer in (emissive, normal_map))
        return sum(maps, corners[image] + image.size), *self._borders[image]


def _borders(image: Bitmap) -> tuple[int, bool, bool]:
    """Its clear rows at the bottom, and whether it is solid at its left or right, or all over."""
    solid: Any = image.array[..., 3] > 127
    return solid.any(axis=1)[::-1].argmax(), solid[:, [0, -1]].any(), solid.mean() >= SOLID_TILE


def _rows(layer: Layer, regions: NDArray[np.void], view: View) -> NDArray[np.void]:
    given, down = np.frombuffer(layer.placed.rows, FIGURE), -1 if view.y_up else 1
    rows, art = np.empty(len(given), ROW), regions.take(given["art"])
    (left, top), (across, up) = given["position"].T, given["scale"].T
    width, height = art["regions"][:, 2] * abs(across), art["regions"][:, 3] * abs(up)
    bottom = top + down * (height - art["margin"] * up.clip(0) if layer.trim else height)
    at_bottom = np.isnan(given["foot"])
    foot = np.where(at_bottom, bottom, given["foot"])
    rows["x"], rows["y"], rows["width"], rows["height"] = left + width / 2, foot, width, height
    rows["top"], rows["roof"], rows["regions"] = down * (foot - top), given["roof"], art["regions"]
    rows["tint"], rows["flash"] = given["tint"], given["flash"]
    rows["shadow"] = given["shadow"] * given["tint"][:, 3]
    angles = math.radians(down) * given["rotation"]
    rows["turn"].real, rows["turn"].imag = np.cos(angles), np.sin(angles)
    rows["intensity"] = layer.glow * given["intensity"]

    fixed = given["turn"] == 0
    (joinable,) = (art["reaches_side"] & (given["turn"] < 0)).nonzero()
    if len(joinable) > 1:
        fixed[_side_by_side(joinable, left, foot, width)] = True
        plain = art["is_tile"] & at_bottom & (given["roof"] < 0) & (given["rotation"] == 0)
        if len(tiles := joinable[plain[joinable]]) > 1 and not view.rotation:
            _build_walls(rows, tiles, down)
    rows["flags"] = (across < 0) + 2 * (up < 0) + 4 * fixed + UNLIT * (1 - given["lit"])
    x, y = view.matrix[:2, 1].round(9) if view.rotation else (0, down)
    # Stable, so that figures with one foot keep the order in which they were added.
    order: Indices = (x * rows["x"] + y * foot).argsort(kind="stable")
    return rows.take(order)


def _side_by_side(candidates: Indices, left: Floats, foot: Floats, width: Floats) -> Indices:
    """Those that stand edge to edge with another of their width, as the tiles of a fence do."""
    order = candidates[np.lexsort((left[candidates], foot[candidates]))]
    a, b = order[:-1], order[1:]
    meet = (foot[a] == foot[b]) & (width[a] == width[b]) & (left[a] + width[a] == left[b])
    return np.concatenate([a[meet], b[meet]])


def _build_walls(rows: NDArray[np.void], tiles: Indices, down: int) -> None:
    """Makes boxes of equal tiles that follow each other up the screen, as a wall does."""
    x, y, width, height = rows["x"], rows["y"], rows["width"], rows["height"]
    order = tiles[np.lexsort((down * y[tiles], x[tiles]))]
    back, front = order[:-1], order[1:]
    step = down * (y[front] - y[back])
    alike = (x[back] == x[front]) & (width[back] == width[front]) & (height[back] == height[front])
    meet = alike & (step >= width[back] / 2) & (step <= height[back])
    back, front, step = back[meet], front[meet], step[meet]
    # Tiles that overlap each show a face. Otherwise the nearest is the face, and the rest the top.
    lift = np.where(step == height[back], step, 0)
    rows["roof"][front] = rows["roof"][back] = height[back] - step + lift
    y[back] += down * lift
    rows["top"][back] += lift
