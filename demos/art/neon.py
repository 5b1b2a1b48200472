"""The glass tubes of the neon sign, and what hangs on the wall round it."""

from pathlib import Path

import numpy as np

import gfx

Bricks, Tiles = (
    gfx.effect(Path(__file__).with_name(f"{name}.frag")) for name in ("bricks", "tiles")
)


def tubes(part):
    return gfx.svg_paths(Path(__file__).with_name("sign.svg"), id=part)


def along(paths, spacing):
    """Points at even steps along some paths, for lights to stand at."""
    points = np.concatenate([path[::3] for path in paths])
    cells = np.unique(points // spacing, axis=0, return_inverse=True)[1].ravel()
    return [points[cells == cell].mean(axis=0) for cell in range(cells.max() + 1)]


def ivy():
    """The keywords of `gfx.Splines` for leaves that trail from the top corners."""
    random, leaves = np.random.default_rng(4), []
    for x in (*random.normal(10, 55, 16), *random.normal(1270, 60, 18)):
        length = random.uniform(0.3, 1) * 420 * np.exp(-min(abs(x), abs(x - 1280)) / 110)
        for y in np.arange(-10, length, 11):
            root = np.array([x + 7 * np.sin(y / 40 + x), y])
            turn = random.normal(0, 0.8)
            tip = root + random.uniform(16, 26) * np.array([np.sin(turn), np.cos(turn)])
            leaves.append(gfx.polyline([root, tip]))
    shade = random.uniform(0.5, 1, (len(leaves), 1))
    return {"points": leaves, "color": shade * (0.4, 0.85, 0.55), "width_along": (0.2, 1, 0.7, 0)}
