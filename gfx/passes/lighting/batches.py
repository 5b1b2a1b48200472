"""Lights as rows of numbers, in batches that one shader can sum."""

import math
import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, get_args

import numpy as np

from gfx.core.arrays import Floats, common_length
from gfx.core.graph import Snapshots
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.gpu.images import image_texture
from gfx.passes.lighting.lights import SUN_DIRECTION, Light, Lights, Sun
from gfx.world.light_source import Falloff, GpuLights, LightSource
from gfx.world.solids import ENDLESS

# In the order that lighting/rows.glsl reads them.
COLUMNS = (
    *("x", "y", "radius", "intensity"),
    *("red", "green", "blue", "kind"),
    *("flicker", "flicker_speed", "seed", "height"),
    *("size", "shadow_strength", "layers", "direction"),
    *("softness", "cone", "length", "shadow_length"),
    *("key", "first_cell", "columns", "rows"),
)
LENGTH, CELLS = COLUMNS.index("length"), COLUMNS.index("first_cell")
KINDS = {name: kind for kind, name in enumerate((*get_args(Falloff), "sun"))}
SUN_RADIUS = 1e18
# In one batch. Cells grow until they are no more than this.
MOST_CELLS = 2**16

_DEFAULTS = {name: declared.accept(declared.default) for name, declared in Light.params.items()}
_columns, _pack = itemgetter(*COLUMNS[:CELLS]), struct.Struct(f"{CELLS}f12x").pack


class Region(NamedTuple):
    """The ground whose light is wanted. Boxes are the least x and y, then the greatest."""

    lit: tuple[float, ...]
    """Lights that cannot reach this box are left out."""
    celled: tuple[float, ...]
    """The box in which lights have cells."""
    cell: float
    """The side of a cell, or 0 for none."""
    most_lights: int
    """In one batch."""


class Settings(NamedTuple):
    """Some lights' numbers by column, and what shaders need to know of them."""

    columns: dict[str, Any]
    switches: frozenset[str]
    cookie: Bitmap | None

    @classmethod
    def of(cls, given: Mapping[str, Any], key: Any = 0) -> "Settings":
        """From parameters of `Light`. Each may be an array."""
        light = _DEFAULTS | {**given}
        position, color = light["position"], light["color"]
        light["x"], light["y"] = position.T if isinstance(position, np.ndarray) else position
        rgba = color.T if isinstance(color, np.ndarray) else color
        light["red"], light["green"], light["blue"], _ = rgba
        light["kind"], light["key"] = KINDS[light["falloff"]], key
        light["radius"] = light["radius"] * light["enabled"]
        light["shadow_strength"] = light["shadow_strength"] * light["shadows"]
        flicker = light["flicker"]
        switches = {
            "flickers": light["enabled"] and (flicker if type(flicker) is float else flicker.any()),
            "falloffs": light["kind"],
            "sun": light["falloff"] == "sun",
            "shadows": light["shadows"],
        }
        optional = (
            ("cone", "cone", 360),
            ("line", "length", 0),
            ("finite", "shadow_length", ENDLESS),
        )
        for switch, name, absent in optional:
            switches[switch] = light[name] is not None
            light[name] = light[name] if switches[switch] else absent
        cookie = light["cookie"] and light["cookie"].interned
        return cls(light, frozenset(name for name, on in switches.items() if on), cookie)

    def rows(self, count: int | None = None) -> Floats:
        """(count, 24), or (1, 24) of a single light."""
        if count is None:
            return np.frombuffer(_pack(*_columns(self.columns)), np.float32)[None]
        rows = np.zeros((count, len(COLUMNS)), np.float32)
        for index, column in enumerate(_columns(self.columns)):
            rows[:, index] = column
        return rows


class LightList:
    """Follows the `lights` of a pass. Only the lights that change are packed again."""

    def __init__(self) -> None:
        self._sources: Snapshots[LightSource] | None = None
        self._region: Region | None = None

    def batches(
        self, canvas: Canvas, sources: Snapshots[LightSource], region: Region
    ) -> list[dict[str, Any]]:
        """The uniforms and switches of lighting/rows.glsl, for each batch."""
        if sources is not self._sources:
            self._follow(sources, canvas.view.y_up)
        if region != self._region:
            self._region, self._batches = region, [*self._held_here(canvas, region)]
        if not self._others:
            return self._batches
        sets = (
            held
            for kind, indices in self._others.items()
            for held in kind.all_gpu_lights(canvas, [sources[index] for index in indices])
        )
        return self._batches + [batch for held in sets for batch in _on_gpu(canvas, held, region)]

    def _follow(self, sources: Snapshots[Any], y_up: bool) -> None:
        changes, self._sources, self._region = sources.changed_since(self._sources), None, None
        if changes is None:
            self._rows = np.zeros((len(sources), len(COLUMNS)), np.float32)
            self._arrays: dict[int, Floats] = {}
            self._styles: dict[int, tuple[frozenset[str], Bitmap | None]] = {}
            self._others: dict[type[LightSource], list[int]] = defaultdict(list)
            for index, source in enumerate(sources):
                if not isinstance(source, Light | Lights | Sun):
                    self._others[type(source)].append(index)
            changes = {"": list(range(len(sources)))}
        elif not (self._arrays or self._others) and (moved := changes.pop("position", None)):
            points = chain.from_iterable([sources[index].position for index in moved])
            where = slice(None) if len(moved) == len(sources) else moved
            self._rows[where, :2] = np.fromiter(points, np.float32, 2 * len(moved)).reshape(-1, 2)
        restyled = "" in changes
        for index in set().union(*changes.values()):
            source, key = sources[index], index * 65537 % 2**24
            if isinstance(source, Lights):
                count = common_length(source)
                settings = Settings.of(vars(source), (key + np.arange(count)) % 2**24)
                self._arrays[index] = settings.rows(count)
            elif isinstance(source, Light | Sun):
                given = vars(source) if isinstance(source, Light) else _as_light(source, y_up)
                settings = Settings.of(given, key)
                self._rows[index] = settings.rows()
            else:
                continue
            restyled |= self._styles.get(index) != settings[1:]
            self._styles[index] = settings[1:]
        if restyled:
            self._group()
        self._sources = sources

    def _group(self) -> None:
        """A batch has one cookie, and every switch that any of its lights needs."""
        groups = defaultdict(list)
        for index, (_, cookie) in sorted(self._styles.items()):
            groups[cookie].append(index)
        self._groups = [
            (
                cookie,
                frozenset[str]().union(*{self._styles[index][0] for index in indices}),
                np.array(indices) if len(groups) > 1 else slice(None),
                [index for index in indices if index in self._arrays],
            )
            for cookie, indices in groups.items()
        ]

    def _held_here(self, canvas: Canvas, region: Region) -> Iterator[dict[str, Any]]:
        for cookie, switches, singles, arrays in self._groups:
            rows = self._rows[singles]
            if arrays:
                rows = np.concatenate([rows, *(self._arrays[index] for index in arrays)])
            image = cookie and image_texture(canvas, cookie)
            for batch in batches_of(canvas, rows, switches, region):
                yield batch | {"cookie": image}


def batches_of(
    canvas: Canvas, rows: Floats, switches: frozenset[str], region: Region
) -> Iterator[dict[str, Any]]:
    """The lights that reach a region, each with its cells. There is always a batch."""
    x, y, radius = rows[:, :3].T
    reach = radius + rows[:, LENGTH] / 2 if "line" in switches else radius
    left, top, right, bottom = region.lit
    outside = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
    shown = np.flatnonzero((outside < reach) & (radius > 0))
    for first in range(0, max(len(shown), 1), region.most_lights):
        chosen = shown[first : first + region.most_lights]
        some, cell, count = rows.take(chosen, axis=0), region.cell, 0
        if cell and "shadows" in switches:
            near = reach[chosen, None]
            low = np.maximum(some[:, :2] - near, region.celled[:2])
            sides = (np.minimum(some[:, :2] + near, region.celled[2:]) - low).clip(0)
            cell, grids = _grids(sides, cell, 1)
            counts = grids[:, 0] * grids[:, 1]
            some[:, CELLS], some[:, CELLS + 1 :] = counts.cumsum() - counts, grids
            count = int(counts.sum())
        yield _batch(canvas, some, switches, len(some), cell, count)


def _on_gpu(canvas: Canvas, held: GpuLights, region: Region) -> Iterator[dict[str, Any]]:
    settings = Settings.of(held._asdict() | {"length": None})
    for first in range(0, held.length, region.most_lights):
        count = min(held.length - first, region.most_lights)
        row, cell, cells = settings.rows().copy(), region.cell, 0
        if cell and held.shadows:
            sides = np.subtract(region.celled[2:], region.celled[:2]).clip(max=2 * held.reach)
            cell, row[:, CELLS + 1 :] = _grids(sides[None], cell, count)
            cells = count * int(math.prod(row[0, CELLS + 1 :]))
        more = {"places": held.places, "colors": held.colors, "first_place": first}
        yield _batch(canvas, row, settings.switches, count, cell, cells) | more


def _grids(sides: Floats, cell: float, copies: int) -> tuple[float, Floats]:
    """The side of a cell, and the columns and rows of cells that cover boxes of these sides."""
    while (grids := np.ceil(sides / cell))[:, 0] @ grids[:, 1] * copies > MOST_CELLS:
        cell *= 1.5
    return cell, grids


def _batch(
    canvas: Canvas, rows: Floats, switches: Sequence[str] | frozenset[str], *counts: float
) -> dict[str, Any]:
    numbers = dict(zip(("light_count", "cell", "cell_count"), counts, strict=True))
    return {"rows": canvas.table(rows)} | dict.fromkeys(switches, True) | numbers


def _as_light(sun: Sun, y_up: bool) -> dict[str, Any]:
    upright = -SUN_DIRECTION if y_up else SUN_DIRECTION
    return vars(sun) | {
        "falloff": "sun",
        "radius": SUN_RADIUS,
        "height": sun.elevation,
        "direction": upright if sun.direction is None else sun.direction,
    }
