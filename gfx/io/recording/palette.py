"""One palette for a whole clip, and a dither that depends only on a pixel's colour and place.

The palette comes from splitting the colours along their principal axes (Orchard and Bouman),
refined by k-means. Pillow's median cut would lose a few sparks among many other colours.
The dither is Thomas Knoll's pattern dither.
"""

import heapq
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Packed: TypeAlias = NDArray[np.uint32]
"""Colours with red in the lowest byte. The highest byte is ignored."""
Colors: TypeAlias = NDArray[np.float32]
"""(N, 3), from 0 to 255."""

RGB = 0xFFFFFF
CELL = 0xFCFCFC  # Colours that agree in these bits are in the same cell.
COMMON_COLORS = 2**15  # So many get a pattern of their own. Rarer ones share their cell's.
FLAT_SHARE = 0.01  # A colour with this share of all pixels is kept exactly, so needs no dither.
REFINEMENTS = 6
PATTERN = 8  # Palette entries that are mixed to make one colour.
ERROR_GAIN = 0.5  # Under 1, so that a colour beyond the palette's reach draws in no far ones.

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.uint8)
# Distances are measured in luma and two chromas, with weights that were tuned on the demos.
_TO_SEEN = np.array([[0.3, 0.59, 0.11], [0.52, -0.52, 0], [0.22, 0.22, -0.44]], np.float32).T


class Histogram:
    """How often each of the 2^24 colours occurs."""

    def __init__(self) -> None:
        self.counts = np.zeros(RGB + 1, np.uint32)

    def add(self, pixels: Packed) -> None:
        np.add.at(self.counts, (pixels & RGB).ravel(), np.uint32(1))


class Palette:
    """At most `size` colours for the pixels of a histogram, whose memory it takes over."""

    def __init__(self, histogram: Histogram, size: int) -> None:
        present = np.flatnonzero(histogram.counts).astype(np.uint32)
        counts = histogram.counts[present]
        if len(present) <= size:
            self.colors = _unpacked(present).astype(np.uint8)
            rows = np.arange(len(present))
            patterns = rows[:, None].repeat(PATTERN, 1)
        else:
            colors = _choose(present, counts, size)
            self.colors = colors.astype(np.uint8)
            least = np.sort(counts)[-COMMON_COLORS:][0]
            is_common = (counts > least) | (len(present) <= COMMON_COLORS)
            keys = np.where(is_common, present, present & CELL | RGB + 1)
            rows, means, _ = _merge(keys, present, counts)
            patterns = _patterns(means, colors)
        self._patterns = patterns.astype(np.uint8).ravel()
        self._starts = histogram.counts
        self._starts[present] = rows * PATTERN

    def indices(self, pixels: Packed, steps: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """The entry for each pixel. `steps` is the Bayer matrix, tiled over the pixels."""
        starts = self._starts.take(pixels & RGB)
        return self._patterns.take(starts + steps // (BAYER.size // PATTERN))


def _unpacked(colors: Packed) -> Colors:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)


def _merge(
    keys: NDArray[np.integer], present: Packed, counts: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], Colors, NDArray[np.float64]]:
    """Groups the colours that have the same key: each one's group, and their means and counts."""
    _, groups = np.unique(keys, return_inverse=True)
    return groups, *_means(groups, _unpacked(present), counts)


def _means(
    groups: NDArray[np.intp], colors: Colors, weights: NDArray[np.generic]
) -> tuple[Colors, NDArray[np.float64]]:
    totals = np.bincount(groups, weights).astype(np.float64)
    sums = np.column_stack([np.bincount(groups, channel * weights) for channel in colors.T])
    return (sums / np.maximum(totals, 1e-9)[:, None]).astype(np.float32), totals


def _choose(present: Packed, counts: NDArray[np.uint32], size: int) -> Colors:
    most = np.argsort(counts)[-(size // 8) :]
    flat = _unpacked(present[most[counts[most] >= FLAT_SHARE * counts.sum()]])
    keys = present if len(present) <= COMMON_COLORS else present & CELL
    _, colors, totals = _merge(keys, present, counts)
    weights = np.sqrt(totals)  # The root lets a few sparks count beside a wide, dark sky.
    groups = _split(colors @ _TO_SEEN, weights, size - len(flat))
    chosen = np.vstack([flat, _means(groups, colors, weights)[0]])
    for _ in range(REFINEMENTS):
        means, totals = _means(_nearest(colors, chosen), colors, weights)
        moved = np.flatnonzero(totals[len(flat) :]) + len(flat)
        chosen[moved] = means[moved]
    return np.rint(chosen)


def _split(points: Colors, weights: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """Each point's group, after halving the group with the most error until there are `count`."""
    groups = np.zeros(len(points), np.intp)
    queue: list[tuple[float, int, NDArray[np.intp], NDArray[np.bool_]]] = []

    def plan(group: int, members: NDArray[np.intp]) -> None:
        groups[members] = group
        offsets = points[members] - np.average(points[members], 0, weights[members])
        errors, axes = np.linalg.eigh(offsets.T * weights[members] @ offsets)
        above = offsets @ axes[:, -1] > 0
        if above.any() and not above.all():
            heapq.heappush(queue, (-errors[-1], group, members, above))

    plan(0, np.arange(len(points)))
    for new in range(1, count):
        if queue:
            _, old, members, above = heapq.heappop(queue)
            plan(old, members[~above])
            plan(new, members[above])
    return groups


def _nearest(colors: Colors, palette: Colors) -> NDArray[np.intp]:
    # |c - p|^2 is |c|^2 - 2 c.p + |p|^2, and the first term is the same for every p.
    entries = (palette - 128) @ _TO_SEEN
    across, squares = -2 * _TO_SEEN @ entries.T, (entries**2).sum(1)
    parts = np.array_split(colors - 128, len(colors) // 512 + 1)  # Each fits in the cache.
    return np.concatenate([(part @ across + squares).argmin(1) for part in parts])


def _patterns(colors: Colors, palette: Colors) -> NDArray[np.intp]:
    """(N, PATTERN): for each colour, entries whose mean is close to it, from dark to light."""
    error, picks = np.zeros_like(colors), []
    for _ in range(PATTERN):
        picks.append(_nearest(colors + ERROR_GAIN * error, palette))
        error += colors - palette[picks[-1]]
    patterns = np.column_stack(picks)
    return np.take_along_axis(patterns, (palette @ _TO_SEEN[:, 0])[patterns].argsort(1), 1)
