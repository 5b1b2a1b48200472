"""Sums lights, with their shadows, over the frame or at points."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.errors import BadValueError
from gfx.core.kinds import LARGEST
from gfx.gpu.canvas import CLEAR, Canvas, Values
from gfx.gpu.images import image_texture
from gfx.gpu.resources import Texture
from gfx.passes.lighting.batches import Batch, batch_of, batches_of
from gfx.passes.lighting.cells import Attributes, Casters, Cells, Region, by_shading
from gfx.passes.lighting.fans import Fans
from gfx.passes.lighting.lights import Light, Lights, Sun
from gfx.passes.lighting.strips import Strips
from gfx.world.light_source import LightSource
from gfx.world.occluder import Occluder
from gfx.world.overlaps import overlaps, pair_up, touching

Sources: TypeAlias = Sequence[LightSource | Batch]

CLOCK_PERIOD = 1024  # Seconds, as in lighting/light.vert.
# In pixels. A smaller light is drawn as one point, and every driver draws points of twice this.
POINT_RADIUS = 31
PROBES_PER_ROW = 1024
# In world units: how sharp shadows are at a probe, and the pixel that its cells are sized for.
PROBE_GRAIN, PROBE_CELL_GRAIN = 1e-3, 1.0

_SHADERS = "lighting/light.vert", "lighting/light.frag"


class _Group(NamedTuple):
    """Lights that one shader draws. Those that live on the GPU have no batch."""

    length: int
    values: dict[str, Any]
    batch: Batch | None = None
    cells: Cells | None = None


def draw_light_map(
    canvas: Canvas,
    lights: Sources,
    occluders: Sequence[Occluder],
    resolution: float | None = None,
    surface: Values | None = None,
) -> list[Texture]:
    """The sum of the lights, then of their highlights if `surface` has a `specular`.

    Alpha sums their shapes, whatever their colours.
    """
    surface = surface or {}
    width, height = (math.ceil(side * (resolution or 1)) for side in canvas.size)
    # Half floats would lose dim lights in a sum of many.
    maps = [
        canvas.target((width, height), dtype="f4", clear=CLEAR)
        for _ in range(1 + (surface.get("specular") is not None))
    ]
    bounds = canvas.view.bounds
    grain = min(canvas.size[0] / width, canvas.size[1] / height) / canvas.view.zoom
    region = Region(bounds[:2], bounds[2:], grain)
    for length, values, batch, cells in _groups(canvas, lights, occluders, region):
        values |= surface
        small, large = canvas.memo(_by_size, length, batch, cells, region)
        sides = 8 if batch else 4
        _draw(canvas, maps, values | {"sides": sides}, {"light": large}, sides)
        if batch and not batch.style.sun:
            _draw_points(canvas, maps, values | {"shape": "point"}, {"light": small})
        if cells:
            lit, shaded = cells.patches
            values["shape"] = "patch"
            _draw(canvas, maps, values, lit)
            _draw(canvas, maps, values | {"edges": canvas.table(cells.edges)}, shaded)
    return maps


def light_at(
    canvas: Canvas, lights: Sources, occluders: Sequence[Occluder], points: NDArray[np.float64]
) -> NDArray[np.float32]:
    """(N, 3): the sum of the lights at world points, from the shaders that draw them."""
    if points.shape[1] != 2:
        raise BadValueError("sample: light is sampled at (N, 2) points, not (N, 3)")
    if not len(points):
        return np.zeros((0, 3), np.float32)
    size = PROBES_PER_ROW, -(-len(points) // PROBES_PER_ROW)
    maps = [canvas.target(size, dtype="f4", clear=CLEAR)]
    xy = points.clip(-LARGEST, LARGEST).astype(np.float32, order="C")
    low, high = (tuple(corner.tolist()) for corner in (xy.min(axis=0), xy.max(axis=0)))
    region = Region(low, high, PROBE_CELL_GRAIN)
    for length, values, batch, cells in _groups(canvas, lights, occluders, region):
        if batch and not batch.style.sun:
            light, slot = overlaps(batch.boxes, np.tile(xy.T, (2, 1)))
        else:
            light, slot = pair_up(np.full(length, len(xy)))
        span = np.zeros((len(light), 2), np.int32)
        if cells:
            owned = np.isin(light, cells.owners)
            found = cells.find(light[owned], xy.view(np.complex64)[slot[owned], 0])
            span[owned] = cells.spans[found]
        lit, shaded = by_shading(
            light=light.astype(np.int32), slot=slot.astype(np.int32), point=xy[slot], span=span
        )
        values |= {"shape": "probe", "grain": PROBE_GRAIN}
        _draw_points(canvas, maps, values, lit)
        if cells:
            _draw_points(canvas, maps, values | {"edges": canvas.table(cells.edges)}, shaded)
    return canvas.device.read(maps[0]).reshape(-1, 4)[: len(points), :3]


def _groups(
    canvas: Canvas, lights: Sources, occluders: Sequence[Occluder], region: Region
) -> Iterator[_Group]:
    common = {"grain": region.grain, "origin": region.middle}
    batches, kinds = [*canvas.memo(batches_of, lights)], defaultdict(list)
    for source in lights:
        if isinstance(source, Batch):
            batches.append(source)
        elif isinstance(source, Light):
            continue
        elif not isinstance(source, Lights | Sun):
            kinds[type(source)].append(source)
        elif source.enabled:
            batches.append(canvas.memo(batch_of, source))
    for kind, sources in kinds.items():
        for held in kind.all_gpu_lights(canvas, sources):
            yield _Group(held.length, held._asdict() | common)
    for salt, batch in enumerate(batches):
        style, cells = batch.style, None
        if style.shadows and occluders:
            casters = canvas.memo(Casters, occluders)
            cells = canvas.memo(Strips if style.sun else Fans, batch, casters, region)
        values = style._asdict() | {
            "rows": canvas.table(batch.floats),
            "cookie": style.cookie and image_texture(canvas, style.cookie),
            "clock": canvas.time % CLOCK_PERIOD if batch.flickers else 0.0,
            "salt": salt,
        }
        yield _Group(len(batch.rows), values | common, batch, cells)


def _by_size(
    length: int, batch: Batch | None, cells: Cells | None, region: Region
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Of the lights in view that are drawn whole, those that fit a point, and the rest."""
    if not batch or batch.style.sun:
        return np.zeros(0, np.int32), np.arange(0 if cells else length, dtype=np.int32)
    whole = cells.plain if cells else touching(batch.boxes, region.low, region.high)
    small = batch.reach[whole] < POINT_RADIUS * region.grain
    return whole[small].astype(np.int32), whole[~small].astype(np.int32)


def _draw(
    canvas: Canvas, maps: list[Texture], values: Values, instances: Attributes, corners: int = 4
) -> None:
    count = len(instances["light"])
    canvas.draw(maps, *_SHADERS, values, instances, vertices=corners, instances=count, blend="add")


def _draw_points(canvas: Canvas, maps: list[Texture], values: Values, points: Attributes) -> None:
    count = len(points["light"])
    streams = {
        name: canvas.memo(canvas.device.stream, rows, math.prod(rows.shape[1:]), True)
        for name, rows in points.items()
    }
    canvas.draw(maps, *_SHADERS, values, streams, vertices=count, primitive="points", blend="add")
