"""Filled shapes by brute force: winding numbers along many scanlines of each pixel."""

import numpy as np
from references.splines import flatten


def filled(paths, size, rule="nonzero", samples=48, steps=64):
    """The share of samples x samples points in each pixel that lie inside closed paths."""
    width, height = size[0] * samples, size[1] * samples
    crossings = np.zeros((height, width + 1), np.int16)
    y = (np.arange(height) + 0.5) / samples
    for path in paths:
        a = flatten(path, steps)
        b = np.roll(a, -1, axis=0)
        edge, row = np.nonzero((a[:, 1:] <= y) != (b[:, 1:] <= y))
        (ax, ay), (bx, by) = a[edge].T, b[edge].T
        x = ax + (bx - ax) * (y[row] - ay) / (by - ay)
        column = np.round(x * samples).clip(0, width).astype(int)
        np.add.at(crossings, (row, column), np.where(by > ay, 1, -1))
    winding = crossings.cumsum(axis=1, dtype=np.int16)[:, :-1]
    inside = winding != 0 if rule == "nonzero" else winding % 2
    return inside.reshape(size[1], samples, size[0], samples).mean(axis=(1, 3))
