"""Sums lights, with their shadows, over the frame or at points."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.kinds import LARGEST
from gfx.core.node import Node
from gfx.core.pixels import Bitmap
from gfx.core.size import power_of_two
from gfx.core.snapshots import Snapshots
from gfx.gpu.canvas import CLEAR, Canvas, Values
from gfx.gpu.device import TABLE_WIDTH
from gfx.gpu.images import image_texture
from gfx.gpu.resources import Texture
from gfx.passes.lighting.batches import Batch, Cells, LightList, LightTable
from gfx.passes.lighting.rows import Packed
from gfx.passes.lighting.standing import down_of
from gfx.world.light_source import LightSource
from gfx.world.occluder import Occluder
from gfx.world.store import EXPOSE, edges_of
from gfx.world.tree import nearby_order

Box: TypeAlias = tuple[float, ...]
"""The least x and y, then the greatest."""
Sources: TypeAlias = Sequence[LightSource] | LightTable

CLOCK_PERIOD = 1024  # Seconds, as in lighting/light.glsl.
LIGHT_TEXELS = 8  # The same.
# In texels of the light map. A tile has a list of lights, and a light's cell a list of casters.
TILE, CELL = 16, 32
# A batch's cells share about so many texels for their casters, within these bounds for each.
CASTER_TEXELS, FEWEST_PAGES, MOST_PAGES = 2**16, 6, 32
# In one draw. llvmpipe ends a shader's loops after 65,535 turns in all.
MOST_LIGHTS, MOST_LIGHTS_IN_SOFTWARE = 2**14, 2**8
MOST_SUMS_IN_HALVES = 4  # As in lighting/light.frag.
MOST_PLAIN_WORDS = 8  # The same.
POINT_RADIUS = 31  # In texels. Every driver draws points of twice this.
TALLEST = 65504  # The greatest height of a pixel: what a half float holds.
NO_CELLS = Cells(0, 0, 0)
PROBE_GRAIN = 1e-3  # In world units: how sharp shadows are at a probe.
PROBE_TILES_ACROSS = 64

# With these switches, the shaders draw any kind of light and occluder.
_ANY_KIND = dict.fromkeys(("falloffs", "sun", "cone", "line", "patterned"), True)
_ANY_SHADOW = _ANY_KIND | dict.fromkeys(("finite", "walls", "partial"), True)
_ANY_FIGURE = _ANY_SHADOW | dict.fromkeys(("silhouettes", "boxes"), True)
_NO_SHADOWS = dict.fromkeys(_ANY_FIGURE.keys() - _ANY_KIND.keys(), False)
_NO_CASTERS = {"edge_trees": (0, 0, 0, 0), "first_figure_leaf": 0, "tallest_figure": 0}


def draw_light_map(
    canvas: Canvas,
    node: Node,
    lights: Sources,
    occluders: Sequence[Occluder],
    resolution: float | None = None,
    surface: Values | None = None,
) -> list[Texture]:
    """The sum of the lights, then of their highlights if `surface` has a `specular`.

    Alpha sums their shapes, whatever their colours. With `shapes_only` in `surface`, that is all.
    `node` is the pass that asks.
    """
    size, view = canvas.size, canvas.view
    if resolution:
        size = math.ceil(size[0] * resolution), math.ceil(size[1] * resolution)
    texel = canvas.size[0] / size[0], canvas.size[1] / size[1]
    grain = min(texel) / view.zoom
    values = {"texel_size": texel, "grain": grain, **_NO_CASTERS, **(surface or {})}
    # What stands in the frame has its foot further down the screen.
    down = down_of(view) if values.get("heights") else (0, 0)
    lit, values["region"], cells = _ground(view.bounds, down, CELL * grain)
    if canvas.rehearsal and not canvas.software:  # There a general shader is far slower.
        _rehearse(canvas, size, values, lit, cells)
    return _sum(canvas, node, lights, occluders, size, values, lit, cells)


@lru_cache(maxsize=8)
def _ground(bounds: Box, down: tuple[float, float], cell: float) -> tuple[Box, Box, Cells]:
    """The box that lights must reach, and the one that has cells."""
    step = 4 * cell
    celled = left, top, right, bottom = _widened(bounds, down, step, step)
    lit = _widened(bounds, down, TALLEST, step) if any(down) else celled
    return lit, celled, Cells(cell, round((right - left) / cell), round((bottom - top) / cell))


def _widened(box: Box, way: tuple[float, float], distance: float, step: float) -> Box:
    """A box drawn out one way, in steps, so that a camera that pans seldom changes it."""
    (left, top, right, bottom), x, y = box, way[0] * distance, way[1] * distance
    return (
        (left + min(x, 0)) // step * step,
        (top + min(y, 0)) // step * step,
        -((-right - max(x, 0)) // step) * step,
        -((-bottom - max(y, 0)) // step) * step,
    )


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
    values = {"points": texture, "grain": PROBE_GRAIN, "texel_size": (1, 1), "region": box}
    values |= {**_NO_CASTERS, **(figures or {})}
    (light_map,) = _sum(canvas, node, lights, occluders, texture.size, values, box, NO_CELLS)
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
    lit: Box,
    cells: Cells,
) -> list[Texture]:
    if occluders:
        values |= edges_of(canvas, node, occluders).exposed(canvas)
        values["walls"] = True
    elif "silhouettes" not in values:
        cells = NO_CELLS
    if isinstance(lights, LightTable):
        table: LightTable | LightList = lights
    else:
        # Probes are not part of a frame, so they have no memos from the last one.
        followed = canvas.state(node, LightList) if "points" in values else canvas.memo(LightList)
        table = followed.follow(cast("Snapshots[LightSource]", lights), canvas.view.y_up)
    most = MOST_LIGHTS_IN_SOFTWARE if canvas.software and _is_uneven(values) else MOST_LIGHTS
    return _draw(canvas, table.batches(canvas, lit, cells, most), size, values)


def _rehearse(canvas: Canvas, size: Size, values: Values, lit: Box, cells: Cells) -> None:
    """Compiles the shaders that stand in when a later frame brings a new kind of thing."""
    canvas.precompile(*EXPOSE, {})
    for dtype in np.uint8, np.float32:  # Cookies.
        image_texture(canvas, Bitmap(np.zeros((1, 1, 4), dtype)))
    for shadows in False, True:
        light = Packed.like(position=canvas.view.center, radius=cells.side, shadows=shadows)
        (batch,) = LightTable([light]).batches(canvas, lit, cells, 1)
        batch.values |= _general(values, shadows)
        _draw(canvas, [batch], size, dict(values))


def _general(values: Values, shadows: bool) -> dict[str, bool]:
    return _ANY_KIND if not shadows else _ANY_FIGURE if "figure_table" in values else _ANY_SHADOW


def _is_uneven(values: Values) -> bool:
    """Whether a texel's place on the ground must be looked up."""
    return bool(values.get("points") or values.get("heights"))


def _draw(
    canvas: Canvas, batches: list[Batch], size: Size, common: dict[str, Any]
) -> list[Texture]:
    uneven = _is_uneven(common)
    polygons = canvas.software and not uneven
    # Half floats hold a few finished sums, but would lose dim lights in a sum of many.
    # Their rounding would also move the edges of bands.
    common["half"] = not (canvas.software or common.get("points") or common.get("bands"))
    dtype = "f2" if common["half"] and len(batches) <= MOST_SUMS_IN_HALVES else "f4"
    clear = CLEAR if polygons or not batches else None
    channels, swizzle = (1, "RRRR") if common.get("shapes_only") else (4, "RGBA")
    maps = [canvas.target(size, channels, dtype, clear, swizzle=swizzle)]
    if common.get("specular") is not None:
        maps.append(canvas.target(size, 4, dtype, clear))
    common["tiles"] = tiles = -(-size[0] // TILE), -(-size[1] // TILE)
    if uneven:
        bounds = canvas.target(tiles, dtype="f4", nearest=True)
        # Tiles list their lights only if there are several.
        if canvas.rehearsal or any(batch.values["light_count"] > 1 for batch in batches):
            canvas.fill(bounds, "lighting/bounds.frag", common | {"cell": 0, "cell_count": 0})
        common["bounds"] = bounds
    for index, batch in enumerate(batches):
        values = common | batch.values
        values["clock"] = canvas.time % CLOCK_PERIOD if values["flickers"] else 0.0
        values["shadows"] &= "walls" in values or "silhouettes" in values
        if not values["shadows"]:  # So that no shader depends on what could have cast them.
            values |= _NO_SHADOWS
        if not canvas.rehearsal:
            values["gfx_fallback"] = _general(values, values["shadows"])
        if values["shadows"] and values["cell"]:
            _list_casters(canvas, batch, values)
        if values["shadows"] or not polygons:
            texels = LIGHT_TEXELS * values["light_count"]
            _fill(canvas, batch, values, "prepared", "lighting/prepare.frag", texels, 4, "f4")
        if polygons:
            _draw_polygons(canvas, maps, batch, values)
        else:
            _list_lights(canvas, batch, values, tiles[0] * tiles[1])
            canvas.fill(maps, "lighting/light.frag", values, "add" if index else "replace")
    return maps


def _draw_polygons(canvas: Canvas, maps: list[Texture], batch: Batch, values: Values) -> None:
    draw = partial(canvas.draw, maps, "lighting/light.vert", "lighting/light.frag", blend="add")
    if values["shadows"]:
        for group in "none", "few", "some", "many":
            more = {"sides": 4, "group": group}
            draw({**values, **more}, vertices=6 * values["cell_count"], primitive="triangles")
    elif batch.reach < POINT_RADIUS * values["grain"]:
        draw({**values, "sides": 1}, vertices=values["light_count"], primitive="points")
    else:
        draw({**values, "sides": 8}, vertices=18 * values["light_count"], primitive="triangles")


def _list_casters(canvas: Canvas, batch: Batch, values: dict[str, Any]) -> None:
    """The lists hold for as long as lights, casters and region stay as they are."""
    inputs = values.get("edge_version"), values.get("figure_tree"), values["region"]
    if inputs == batch.listed:
        values["counts"], values["casters"] = batch.tables["counts"], batch.tables["casters"]
        return
    cells, batch.listed = values["cell_count"], inputs
    values["pages"] = min(max(CASTER_TEXELS // max(cells, 1), FEWEST_PAGES), MOST_PAGES)
    _fill(canvas, batch, values, "counts", "lighting/cells.frag", cells, 4, "u4")
    _fill(canvas, batch, values, "casters", "lighting/cells.frag", cells * values["pages"], 4, "u4")


def _list_lights(canvas: Canvas, batch: Batch, values: dict[str, Any], tiles: int) -> None:
    """A table that is not worth its draw stays empty, so that no count picks another shader."""
    count, words = values["light_count"], -(-values["light_count"] // 32)
    masked, groups = words * (count > 1), -(-words // 32) * (words > MOST_PLAIN_WORDS)
    _fill(canvas, batch, values, "masks", "lighting/tiles.frag", tiles * masked, 1, "u4")
    _fill(canvas, batch, values, "summary", "lighting/tiles.frag", tiles * groups, 1, "u4")


def _fill(
    canvas: Canvas,
    batch: Batch,
    values: dict[str, Any],
    name: str,
    shader: str,
    texels: int,
    channels: int,
    dtype: str,
) -> None:
    """Has a shader fill one of a batch's tables, and adds that to `values`."""
    table, rows = batch.tables.get(name), -(-texels // TABLE_WIDTH)
    if is_new := table is None or table.size[1] < rows:
        size = TABLE_WIDTH, power_of_two(max(rows, 1))  # So that the pool can use it again.
        table = batch.tables[name] = canvas.target(size, channels, dtype, nearest=True)
    if table and (texels or is_new):
        values["texels"] = texels
        canvas.draw(table, "lighting/table.vert", shader, values, instances=min(texels, 1))
    values[name] = table
