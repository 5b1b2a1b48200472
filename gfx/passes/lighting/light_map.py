"""Sums lights, with their shadows, over the frame or at points."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.kinds import LARGEST
from gfx.core.node import Node
from gfx.core.size import power_of_two
from gfx.core.snapshots import Snapshots
from gfx.gpu.canvas import CLEAR, Canvas, Values
from gfx.gpu.device import TABLE_WIDTH
from gfx.gpu.resources import Texture
from gfx.passes.lighting.batches import LightList, Packed, Region, batches_of
from gfx.passes.lighting.standing import down_of
from gfx.world.light_source import LightSource
from gfx.world.occluder import Occluder
from gfx.world.store import edges_of
from gfx.world.tree import nearby_order

Sources: TypeAlias = Sequence[LightSource] | Packed

CLOCK_PERIOD = 1024  # Seconds, as in lighting/light.glsl.
LIGHT_TEXELS = 8  # The same.
# In texels of the light map. A tile has a list of lights, and a light's cell a list of casters.
TILE, CELL = 16, 32
# A batch's cells share about so many texels for their casters, within these bounds for each.
CASTER_TEXELS, FEWEST_PAGES, MOST_PAGES = 2**16, 4, 32
# In one draw. llvmpipe ends a shader's loops after 65,535 turns in all.
MOST_LIGHTS, MOST_LIGHTS_IN_SOFTWARE = 2**14, 2**8
MOST_SUMS_IN_HALVES = 4  # As in lighting/light.frag.
MOST_PLAIN_WORDS = 8  # The same.
POINT_RADIUS = 31  # In texels. Every driver draws points of twice this.
TALLEST = 65504  # The greatest height of a pixel: what a half float holds.
PROBE_GRAIN = 1e-3  # In world units: how sharp shadows are at a probe.
PROBE_TILES_ACROSS = 64


def draw_light_map(
    canvas: Canvas,
    node: Node,
    lights: Sources,
    occluders: Sequence[Occluder],
    resolution: float | None = None,
    surface: Values | None = None,
) -> list[Texture]:
    """The sum of the lights, then of their highlights if `surface` has a `specular`.

    Alpha sums their shapes, whatever their colours. `node` is the pass that asks.
    """
    (width, height), share = canvas.size, resolution or 1
    size = math.ceil(width * share), math.ceil(height * share)
    texel = width / size[0], height / size[1]
    values = {"texel_size": texel, "grain": min(texel) / canvas.view.zoom, **(surface or {})}
    cell = CELL * values["grain"]
    # What stands in the frame has its foot further down the screen.
    down = down_of(canvas.view) if values.get("heights") else (0, 0)
    lit, celled = (_widened(canvas.view.bounds, down, way, 4 * cell) for way in (TALLEST, 4 * cell))
    shadows = occluders or "figure_tree" in values
    return _sum(
        canvas, node, lights, occluders, size, values, (lit, celled, cell if shadows else 0)
    )


def _widened(box: Sequence[float], way: Any, distance: float, step: float) -> tuple[float, ...]:
    """A box drawn out one way, in steps, so that a camera that pans seldom changes it."""
    low = ((box[i] + min(way[i] * distance, 0)) // step * step for i in (0, 1))
    high = (-((-box[i + 2] - max(way[i] * distance, 0)) // step) * step for i in (0, 1))
    return *low, *high


def light_at(
    canvas: Canvas,
    node: Node,
    lights: Sources,
    occluders: Sequence[Occluder],
    points: NDArray[np.float64],
    figures: Values | None = None,
) -> NDArray[np.float32]:
    """(N, 4): the sum of the lights at points on the ground, or with a height above it."""
    sums = np.zeros((len(points), 4), np.float32)
    if not len(points):
        return sums
    # Points that lie together share a tile of the map, and so its list of lights.
    points, order = points.clip(-LARGEST, LARGEST), nearby_order(points[:, :2])
    tiles = -(-len(points) // TILE**2)
    columns = min(tiles, PROBE_TILES_ACROSS)
    rows = -(-tiles // columns)
    listed = np.zeros((rows * columns * TILE**2, 4), np.float32)
    listed[:, : points.shape[1]] = points[order.take(np.arange(len(listed)), mode="clip")]
    laid = listed.reshape(rows, columns, TILE, TILE, 4).swapaxes(1, 2)
    texture = canvas.upload(laid.reshape(rows * TILE, -1, 4), nearest=True)
    box = *(points.min(axis=0)[:2] - 1).tolist(), *(points.max(axis=0)[:2] + 1).tolist()
    values = {"points": texture, "grain": PROBE_GRAIN, "texel_size": (1, 1), **(figures or {})}
    (light_map,) = _sum(canvas, node, lights, occluders, texture.size, values, (box, box, 0))
    read = canvas.read(light_map).reshape(rows, TILE, columns, TILE, 4).swapaxes(1, 2)
    sums[order] = read.reshape(-1, 4)[: len(points)]
    return sums


def _sum(
    canvas: Canvas,
    node: Node,
    lights: Sources,
    occluders: Sequence[Occluder],
    size: Size,
    values: dict[str, Any],
    ground: tuple[tuple[float, ...], tuple[float, ...], float],
) -> list[Texture]:
    flat = not (values.get("points") or values.get("heights"))
    polygons = canvas.software and flat
    in_software = canvas.software and not flat
    region = Region(*ground, MOST_LIGHTS_IN_SOFTWARE if in_software else MOST_LIGHTS)
    if isinstance(lights, Packed):
        batches = [*batches_of(canvas, lights.table, lights.style, region)]
    else:
        # Probes are not part of a frame, so they have no memos from the last one.
        followed = canvas.state(node, LightList) if "points" in values else canvas.memo(LightList)
        batches = followed.batches(canvas, cast("Snapshots[LightSource]", lights), region)

    # Half floats hold a few finished sums, but would lose dim lights in a sum of many.
    # Their rounding would also move the edges of bands.
    precise = canvas.software or values.get("points") or values.get("bands")
    half = len(batches) <= MOST_SUMS_IN_HALVES and not precise
    covered = batches and not polygons
    maps = [
        canvas.target(size, dtype="f2" if half else "f4", clear=None if covered else CLEAR)
        for _ in range(1 + (values.get("specular") is not None))
    ]
    tiles = -(-size[0] // TILE), -(-size[1] // TILE)
    values |= {"tiles": tiles, "half": half, "region": region.celled, "edge_trees": (0, 0, 0, 0)}
    values |= {"cell": 0, "pages": FEWEST_PAGES}
    if occluders:
        values |= edges_of(canvas, node, occluders).exposed(canvas)
    if not flat:
        values["bounds"] = canvas.target(tiles, dtype="f4", nearest=True)
        canvas.fill(values["bounds"], "lighting/bounds.frag", values | {"bounds": None})
    for index, batch in enumerate(batches):
        batch = values | batch
        batch["clock"] = canvas.time % CLOCK_PERIOD if batch["flickers"] else 0.0
        batch["shadows"] &= "exposed" in batch or "figure_tree" in batch
        if batch["shadows"] and region.cell:
            _list_casters(canvas, batch)
        if batch["shadows"] or not polygons:
            texels = LIGHT_TEXELS * batch["light_count"]
            batch["prepared"] = _table(canvas, "lighting/prepare.frag", batch, texels, 4, "f4")
        if polygons:
            _draw_polygons(canvas, maps, batch)
        else:
            _list_lights(canvas, batch, tiles[0] * tiles[1])
            canvas.fill(maps, "lighting/light.frag", batch, "add" if index else "replace")
    return maps


def _draw_polygons(canvas: Canvas, maps: list[Texture], batch: dict[str, Any]) -> None:
    draw = partial(canvas.draw, maps, "lighting/light.vert", "lighting/light.frag", blend="add")
    if batch["shadows"]:
        for group in ("none", "few", "some", "many"):
            values = batch | {"sides": 4, "group": group}
            draw(values, vertices=6 * batch["cell_count"], primitive="triangles")
    elif batch["reach"] < POINT_RADIUS * batch["grain"]:
        draw(batch | {"sides": 1}, vertices=batch["light_count"], primitive="points")
    else:
        draw(batch | {"sides": 8}, vertices=18 * batch["light_count"], primitive="triangles")


def _list_casters(canvas: Canvas, batch: dict[str, Any]) -> None:
    cells = batch["cell_count"]
    batch["pages"] = pages = min(max(CASTER_TEXELS // max(cells, 1), FEWEST_PAGES), MOST_PAGES)
    batch["counts"] = _table(canvas, "lighting/cells.frag", batch, cells, 2, "u4")
    batch["casters"] = _table(canvas, "lighting/cells.frag", batch, cells * pages, 4, "u4")


def _list_lights(canvas: Canvas, batch: dict[str, Any], tiles: int) -> None:
    """A table that is not worth its draw stays empty, so that no count picks another shader."""
    count, words = batch["light_count"], -(-batch["light_count"] // 32)
    masked, groups = words * (count > 1), -(-words // 32) * (words > MOST_PLAIN_WORDS)
    batch["masks"] = _table(canvas, "lighting/tiles.frag", batch, tiles * masked, 1, "u4")
    batch["summary"] = _table(canvas, "lighting/tiles.frag", batch, tiles * groups, 1, "u4")


def _table(
    canvas: Canvas, shader: str, values: Values, texels: int, channels: int, dtype: str
) -> Texture:
    """A table that a shader fills. Its height is rounded up, so that the pool can use it again."""
    rows = -(-max(texels, 1) // TABLE_WIDTH)
    table = canvas.target((TABLE_WIDTH, power_of_two(rows)), channels, dtype, nearest=True)
    values = {**values, "texels": texels}
    canvas.draw(table, "lighting/table.vert", shader, values, instances=min(texels, 1))
    return table
