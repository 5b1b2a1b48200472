"""What stands on the ground: the heights of pixels, and the figures that cast silhouettes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    x, y = view.turn_back[2:]
    return round(x * view.zoom, 9), round(y * view.zoom, 9)


def silhouettes(canvas: Canvas, figures: Figures | None) -> dict[str, Any]:
    """The uniforms of lighting/figures.glsl, and a tree of the figures for world/edges.glsl."""
    if figures is None:
        return {}
    tree = canvas.memo(_tree, canvas, figures.rows, down_of(canvas.view))
    return {"figure_table": figures.table, "atlas": figures.atlas, **tree}


def _tree(canvas: Canvas, rows: NDArray[np.void], down: tuple[float, float]) -> dict[str, Any]:
    (casting,) = rows["shadow"].nonzero()
    if not len(casting):
        return {}
    rows = rows if len(casting) == len(rows) else rows.take(casting)
    width, height, top, roof = rows["width"], rows["height"], rows["top"], rows["roof"]
    turned, box, diagonal = rows["turn"] != 1, roof >= 0, np.hypot(width, height)
    reach = np.where(turned, diagonal, width) / 2
    tall = np.where(box, roof, top + turned * (diagonal - height) / 2)
    boxes, depth = np.empty((4, len(rows))), box * (top - roof)
    for axis, foot in enumerate((rows["x"], rows["y"])):
        back = foot - depth * down[axis]
        boxes[axis], boxes[axis + 2] = np.minimum(foot, back), -np.maximum(foot, back)
    boxes = (boxes - reach).T
    tree = canvas.memo(Tree, len(casting))
    tree.arrange(boxes, np.column_stack([casting, tall]))
    tree.fit(boxes)
    return {
        "silhouettes": True,
        "figure_tree": canvas.table(tree.texels, keep=False),
        "first_figure_leaf": tree.first_leaf,
        "tallest_figure": float(tall.max()),
        "boxes": bool(box.any()),
    }
