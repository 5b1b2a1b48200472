"""Lights as rows of numbers, in batches that one shader can sum."""

import math
import struct
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import numpy as np

from gfx.core.arrays import Floats, common_length
from gfx.core.pixels import Bitmap
from gfx.core.snapshots import Snapshots
from gfx.gpu.canvas import Canvas
from gfx.gpu.images import image_texture
from gfx.passes.lighting.lights import SUN_DIRECTION, Light, Lights, Sun
from gfx.world.light_source import Falloff, GpuLights, LightSource
from gfx.world.overlaps import pair_up
from gfx.world.solids import ENDLESS

# A row is as `Packed.of` writes it and lighting/rows.glsl reads it. These are some of its columns.
LENGTH, KEY, CELLS, WIDTH = 18, 20, 21, 24
KINDS = {name: kind for kind, name in enumerate((*get_args(Falloff), "sun"))}
SUN_RADIUS = 1e18
# In one batch. Cells grow until they are no more than this.
MOST_CELLS = 2**16

_DEFAULTS = {name: declared.accept(declared.default) for name, declared in Light.params.items()}
_pack = struct.Struct(f"{KEY}f{4 * (WIDTH - KEY)}x").pack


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

    @property
    def sides(self) -> tuple[float, float]:
        left, top, right, bottom = self.celled
        return right - left, bottom - top


class Style(NamedTuple):
    """What some lights need of the shaders. All but the cookie are switches."""

    cookie: Bitmap | None
    flickers: bool
    falloffs: bool
    sun: bool
    shadows: bool
    cone: bool
    line: bool
    finite: bool


class Packed(NamedTuple):
    """The rows of one or more lights."""

    rows: bytes
    style: Style

    @classmethod
    def of(cls, light: Mapping[str, Any], count: int | None = None) -> "Packed":
        """From all the parameters of a `Light`. With a `count`, each may be an array."""
        position, color, flicker = light["position"], light["color"], light["flicker"]
        cone, length, fade = light["cone"], light["length"], light["shadow_length"]
        kind, on, shadows = KINDS[light["falloff"]], light["enabled"], light["shadows"]
        if count is not None:
            position, color = position.T, color.T
        columns = (
            *(*position, light["radius"] * on, light["intensity"]),
            *(*color[:3], kind),
            *(flicker, light["flicker_speed"], light["seed"], light["height"]),
            *(
                light["size"],
                light["shadow_strength"] * shadows,
                light["layers"],
                light["direction"],
            ),
            light["softness"],
            360 if cone is None else cone,
            0 if length is None else length,
            ENDLESS if fade is None else fade,
        )
        if count is None:
            rows = _pack(*columns)
        else:
            table, flicker = np.zeros((count, WIDTH), np.float32), flicker.any()
            for index, column in enumerate(columns):
                table[:, index] = column
            rows = table.tobytes()
        cookie = light["cookie"] and light["cookie"].interned
        given = cone is not None, length is not None, fade is not None
        flags = bool(on and flicker), kind > 0, kind == KINDS["sun"], shadows, *given
        return cls(rows, Style(cookie, *flags))

    @classmethod
    def like(cls, **light: Any) -> "Packed":
        """One light. What is not given is as `Light` has it."""
        return cls.of(_DEFAULTS | light)

    @property
    def table(self) -> Floats:
        return np.frombuffer(self.rows, np.float32).reshape(-1, WIDTH)


_NOTHING = Packed(b"", Style(None, *[False] * 7))


class LightList:
    """Follows the `lights` of a pass. Only the lights that change are packed again."""

    def __init__(self) -> None:
        self._sources: Snapshots[Any] | None = None
        self._packed: list[Packed | None] = []  # None if the light has moved since.
        self._region: Region | None = None

    def batches(
        self, canvas: Canvas, sources: Snapshots[LightSource], region: Region
    ) -> list[dict[str, Any]]:
        """The uniforms and switches of lighting/rows.glsl, for each batch."""
        if sources is not self._sources:
            self._follow(sources, canvas.view.y_up)
        if region != self._region:
            self._batches = [
                batch
                for style, chosen in self._groups
                for batch in batches_of(canvas, self._rows[chosen], style, region)
            ]
            self._region = region
        if not self._others:
            return self._batches
        sets = (
            held
            for kind, indices in self._others.items()
            for held in kind.all_gpu_lights(canvas, [sources[index] for index in indices])
        )
        return self._batches + [batch for held in sets for batch in _on_gpu(canvas, held, region)]

    def _follow(self, sources: Snapshots[Any], y_up: bool) -> None:
        older, self._sources, self._region = self._sources, sources, None
        changes = sources.changed_since(older)
        if changes is None:
            known = dict(zip(older.taken if older else (), self._packed, strict=True))
            self._packed = [known.get(source) for source in sources.taken]
            for index in sources.moved:
                self._packed[index] = None
            return self._lay_out(y_up)
        if moved := changes.pop("position", None):
            if self._sets and (sets := self._sets.intersection(moved)):
                changes["position"], moved = [*sets], [i for i in moved if i not in sets]
            every = len(moved) == len(sources) == len(self._rows)
            where = slice(None) if every else self._starts[moved]
            self._rows[where, :2] = sources.positions[slice(None) if every else moved]
            for index in moved:
                self._packed[index] = None
        fits = True
        for index in set().union(*changes.values()):
            self._packed[index] = packed = _packed(sources[index], y_up)
            rows = self._rows[self._starts[index] : self._starts[index + 1]]
            fits = fits and packed.style == self._styles[index] and len(packed.rows) == rows.nbytes
            if fits:
                rows[:, :KEY] = packed.table[:, :KEY]
        return None if fits else self._lay_out(y_up)

    def _lay_out(self, y_up: bool) -> None:
        sources: Any = self._sources
        packed = [old or _packed(sources[index], y_up) for index, old in enumerate(self._packed)]
        self._packed, self._styles = [*packed], [style for _, style in packed]
        counts = np.array([len(rows) for rows, _ in packed], np.intp) // (4 * WIDTH)
        self._starts = np.concatenate([[0], counts.cumsum()])
        joined = bytearray().join([rows for rows, _ in packed])
        self._rows = np.frombuffer(joined, np.float32).reshape(-1, WIDTH)
        owner, turn = pair_up(counts)
        self._rows[:, KEY] = (owner * 65537 + turn) % 2**24

        self._sets = {i for i, node in enumerate(sources.members) if not isinstance(node, Light)}
        self._others: dict[type[LightSource], list[int]] = {}
        for index in sorted(self._sets):
            if packed[index] is _NOTHING:
                self._others.setdefault(type(sources[index]), []).append(index)
        # A batch has one cookie, and every switch that any of its lights needs.
        styles = [style for style in dict.fromkeys(self._styles) if style is not _NOTHING.style]
        self._groups: list[tuple[Style, Any]] = []
        cookies = dict.fromkeys(style.cookie for style in styles)
        for cookie in cookies:
            _, *switches = zip(*[style for style in styles if style.cookie is cookie], strict=True)
            chosen: Any = slice(None)
            if len(cookies) > 1:
                chosen = np.repeat([style.cookie is cookie for style in self._styles], counts)
            self._groups.append((Style(cookie, *map(any, switches)), chosen))


def batches_of(
    canvas: Canvas, rows: Floats, style: Style, region: Region
) -> Iterator[dict[str, Any]]:
    """The lights that reach a region, each with its cells. There is always a batch."""
    x, y, radius = rows[:, :3].T
    reach = radius + rows[:, LENGTH] / 2 if style.line else radius
    left, top, right, bottom = region.lit
    outside = np.maximum(np.maximum(left - x, x - right), np.maximum(top - y, y - bottom))
    shown = np.flatnonzero((outside < reach) & (radius > 0))
    for first in range(0, max(len(shown), 1), region.most_lights):
        chosen = shown[first : first + region.most_lights]
        some, cell, count = rows.take(chosen, axis=0), region.cell, 0
        if cell and style.shadows:
            middle, near = some[:, :2] - np.array(region.celled[:2]), reach[chosen, None]
            spans = np.array([middle - near, middle + near]).clip(0, region.sides)
            cell, grids = _grids(spans, cell, 1)
            counts = grids[:, 0] * grids[:, 1]
            some[:, CELLS], some[:, CELLS + 1 :] = counts.cumsum() - counts, grids
            count = int(counts.sum())
        widest = float(reach[chosen].max(initial=0)) if canvas.software else 0
        yield _batch(canvas, some, style, len(some), cell, count) | {"reach": widest}


def _on_gpu(canvas: Canvas, held: GpuLights, region: Region) -> Iterator[dict[str, Any]]:
    light = Packed.like(**held._asdict() | {"length": None})
    for first in range(0, held.length, region.most_lights):
        count = min(held.length - first, region.most_lights)
        row, cell, cells = light.table.copy(), region.cell, 0
        if cell and held.shadows:
            spans = np.array([[(0, 0)], [np.minimum(region.sides, 2 * held.reach)]])
            cell, row[:, CELLS + 1 :] = _grids(spans, cell, count, spare=1)
            cells = count * int(math.prod(row[0, CELLS + 1 :]))
        more = {"places": held.places, "colors": held.colors, "first_place": first}
        more["reach"] = held.reach
        yield _batch(canvas, row, light.style, count, cell, cells) | more


def _grids(spans: Floats, cell: float, copies: int, spare: int = 0) -> tuple[float, Floats]:
    """The side of a cell, and the columns and rows that cover boxes, given their two corners."""
    while True:
        # A shader that rounds differently may start one cell sooner.
        grids = np.ceil(spans[1] / cell) - np.trunc(spans[0] / cell - 0.05) + spare
        if grids[:, 0] @ grids[:, 1] * copies <= MOST_CELLS:
            return cell, grids
        cell *= 1.5


def _batch(
    canvas: Canvas, rows: Floats, style: Style, lights: int, cell: float, cells: int
) -> dict[str, Any]:
    return style._asdict() | {
        "cookie": style.cookie and image_texture(canvas, style.cookie),
        "rows": canvas.table(rows),
        "light_count": lights,
        "cell": cell,
        "cell_count": cells,
    }


def _packed(source: LightSource, y_up: bool) -> Packed:
    if isinstance(source, Light):
        return Packed.of(vars(source))
    if isinstance(source, Lights):
        return Packed.of(vars(source), common_length(source))
    if not isinstance(source, Sun):
        return _NOTHING
    direction = source.direction
    if direction is None:
        direction = -SUN_DIRECTION if y_up else SUN_DIRECTION
    sun = {
        "falloff": "sun",
        "radius": SUN_RADIUS,
        "height": source.elevation,
        "direction": direction,
    }
    return Packed.like(**vars(source) | sun)
