"""The shapes of a lantern, and of the blocks that stand round it."""

import numpy as np

import gfx

CENTER = np.array([470.0, 380.0])
GOLDEN_ANGLE = 137.508


def polar(radius, degrees):
    angle = np.radians(degrees)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)


def arcs(radius, count, share, turn=0.0):
    """A circle round the lantern in `count` parts, each `share` of its slot long."""
    angles = turn + 360 / count * np.add.outer(np.arange(count), np.linspace(0, share, 13))
    # Every four points are one cubic. So short a piece needs its handles only a little further out.
    step = np.radians(90 / count * share)
    radii = radius * np.resize([1, 1 + step**2 / 9, 1 + step**2 / 9], 13)
    return CENTER + polar(radii, angles)


def engraving():
    """Fine circles on the floor."""
    return np.concatenate([arcs(radius, 3, 1) for radius in range(150, 950, 50)])


def block(side=64):
    """The image of a triangle, whose middle is darker than its edges."""
    offsets = np.moveaxis(np.mgrid[:side, :side], 0, -1) - (side - 1) / 2
    inside = 0.24 * side - (offsets @ polar(1, np.arange(0, 360, 120)).T).max(axis=-1)
    grey = 250 - 60 * np.clip(inside - 3, 0, 1)
    return gfx.Bitmap(np.dstack([grey, 255 * np.clip(inside + 0.5, 0, 1)]).astype(np.uint8))


def spiral():
    """Where the blocks stand, and how large they are."""
    n = np.arange(34)
    radius = 250 + 18.5 * n
    return CENTER + polar(radius, GOLDEN_ANGLE * n + 40), 0.25 + radius / 1000
