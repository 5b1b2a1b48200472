"""What stands on the ground: the heights of pixels, and the figures that cast silhouettes."""

from typing import Any

import numpy as np

from gfx.core.arrays import Floats
from gfx.core.camera import View
from gfx.gpu.base import Pass
from gfx.gpu.canvas import Canvas, Values
from gfx.world.figures import Figures
from gfx.world.tree import Tree


def standing(
    canvas: Canvas, source: Pass, heights: Pass | None, surface: Values | None = None
) -> dict[str, Any]:
    """`heights` and `figure_normals`, from a `Billboards` under `source` and a map of heights."""
    extras = canvas.picture(source).extras
    found = {"heights": extras.get("heights"), "figure_normals": extras.get("normals")}
    if heights is None:
        return found
    if (extras := canvas.picture(heights).extras).get("heights"):  # It is a `Billboards` itself.
        return {"heights": extras["heights"], "figure_normals": extras.get("normals")}
    maps = [canvas.target(), canvas.target(dtype="f1")]
    values = {**found, **(surface or {}), "given": canvas.data(heights)}
    canvas.fill(maps, "lighting/stand.frag", values)
    return dict(zip(found, maps, strict=True), terrain=True)


def down_of(view: View) -> tuple[float, float]:
    """The way down the screen, as a unit vector in the world."""
    x, y = view.inverse[1].tolist()
    return round(x * view.zoom, 9), round(y * view.zoom, 9)


def silhouettes(canvas: Canvas, figures: Figures | None) -> dict[str, Any]:
    """The uniforms of lighting/figures.glsl, and a tree of the figures for world/edges.glsl."""
    if figures is None:
        return {}
    tree = canvas.memo(_tree, canvas, figures.rows, down_of(canvas.view))
    return {"figure_table": figures.table, "atlas": figures.atlas, **tree}


def _tree(canvas: Canvas, rows: Floats, down: tuple[float, float]) -> dict[str, Any]:
    casting = np.flatnonzero(rows[:, 6])
    if not len(casting):
        return {}
    x, y, width, height, top, roof = rows[:, :6].take(casting, axis=0).T
    turned = rows[casting, 25] != 0
    diagonal = np.hypot(width, height)
    reach, tall = np.where(turned, diagonal, width) / 2, top + turned * (diagonal - height) / 2
    box = roof >= 0
    feet = np.column_stack([x, y])
    backs = feet - np.outer(box * (top - roof), down)
    boxes = np.hstack([np.minimum(feet, backs), -np.maximum(feet, backs)]) - reach[:, None]
    tall = np.where(box, roof, tall)
    tree = Tree(len(casting))
    tree.arrange(boxes, np.column_stack([casting, tall]))
    tree.fit(boxes)
    return {
        "silhouettes": True,
        "figure_tree": canvas.table(tree.texels),
        "first_figure_leaf": tree.first_leaf,
        "tallest_figure": float(tall.max()),
        "boxes": bool(box.any()),
    }
