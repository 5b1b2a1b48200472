"""The lights that reach the view, in batches that one shader can sum.

A batch stays on the GPU from frame to frame. When its lights move, only their places are uploaded.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, common_length
from gfx.core.paths import Indices
from gfx.core.snapshots import Snapshots
from gfx.gpu.canvas import Canvas
from gfx.gpu.images import image_texture
from gfx.gpu.resources import Texture
from gfx.passes.lighting.lights import Light, Lights
from gfx.passes.lighting.rows import (
    CELLS,
    KEY,
    NOTHING,
    PLACE_WIDTH,
    REACH,
    ROW_BYTES,
    Packed,
    Style,
    as_table,
    pack,
)
from gfx.world.light_source import GpuLights, LightSource
from gfx.world.overlaps import pair_up

# In one batch. Cells grow until they are no more than this.
MOST_CELLS = 2**16
# If more than this share of the lights is in view, all are sent, so that moves change no batch.
NEARLY_ALL = 0.8
UNCOUNTED = 8  # Frames for which they then go on being sent before they are counted again.


class Cells(NamedTuple):
    """How the ground is divided for lists of casters."""

    side: float
    """0 for no cells."""
    columns: int
    rows: int


class Batch:
    """Lights that are summed in one draw."""

    def __init__(self, canvas: Canvas, rows: Floats, style: Style, cells: Cells, copies: int = 1):
        """`copies` is how many lights each row stands for. The rows get their cells."""
        side, count = cells.side, 0
        if side and style.shadows:
            side, grids = _grids(rows[:, REACH], cells, copies)
            counts = grids[:, 0] * grids[:, 1]
            rows[:, CELLS], rows[:, CELLS + 1 :] = counts.cumsum() - counts, grids
            count = int(counts.sum()) * copies
        self.values: dict[str, Any] = style._asdict() | {
            "cookie": style.cookie and image_texture(canvas, style.cookie),
            "patterned": style.cookie is not None,
            "rows": canvas.table(rows[:, PLACE_WIDTH:], keep=False),
            "light_count": len(rows) * copies,
            "first_place": -1,
            "cell": side,
            "cell_count": count,
        }
        """The uniforms and switches of lighting/rows.glsl."""
        self.reach = float(rows[:, REACH].max(initial=0))
        self.tables: dict[str, Texture] = {}
        """Those that shaders fill for it."""
        self.listed: object = None
        """What its lists of casters were made from. None once its lights have moved."""


class LightTable:
    """Rows of lights, which may be edited in place. Then set `moved`, or `edited` as well."""

    def __init__(self, packed: Sequence[Packed]) -> None:
        self.styles = styles = [style for _, style in packed]
        counts = np.array([len(rows) for rows, _ in packed], np.intp) // ROW_BYTES
        self.starts = np.concatenate([[0], counts.cumsum()])
        """The first row of each `Packed`, and then the end."""
        self.bytes = bytearray().join([rows for rows, _ in packed])
        self._rows = rows = as_table(self.bytes)
        self.points, self._reaches = rows.view(np.complex64)[:, 0], rows[:, REACH]
        self._places = rows.view(f"V{4 * PLACE_WIDTH}")[:, 0]  # Whole places copy fastest.
        owner, turn = pair_up(counts)
        self._keys = (owner * 65537 + turn) % 2**24
        self.moved = self.edited = True
        self._shown, self._uncounted = np.ones(len(rows), bool), 0
        self._asked: object = None
        self._layout: object = None
        self._chosen: list[Indices] = []
        self._batches: list[Batch] = []

        # A batch has one cookie, and every switch that any of its lights needs.
        kinds = [style for style in dict.fromkeys(styles) if style is not NOTHING.style]
        cookies = dict.fromkeys(style.cookie for style in kinds)
        self._groups: list[tuple[Style, Any]] = []
        for cookie in cookies:
            _, *switches = zip(*[style for style in kinds if style.cookie is cookie], strict=True)
            has_it = len(cookies) == 1 or np.repeat([s.cookie is cookie for s in styles], counts)
            self._groups.append((Style(cookie, *map(any, switches)), has_it))

    @cached_property
    def offsets(self) -> list[int]:
        """`starts` in bytes."""
        return list((self.starts * ROW_BYTES).tolist())

    def batches(self, canvas: Canvas, box: Sequence[float], cells: Cells, most: int) -> list[Batch]:
        """Of the lights that reach a box, up to `most` in each. No cookie is without one."""
        if not self.moved and (box, cells, most) == self._asked:
            return self._batches
        if self._uncounted or len(self.points) == 1:
            self._uncounted -= self._uncounted > 0
        else:
            self._shown = self._reaching(box)
        layout = self._shown.tobytes(), cells, most
        if self.edited or layout != self._layout:
            self._divide(canvas, cells, most)
            self.moved = True
        for batch, chosen in zip(self._batches, self._chosen, strict=True) if self.moved else ():
            places = self._places[chosen].view(np.float32)
            batch.values["places"], batch.listed = canvas.table(places, keep=False), None
        self._asked, self._layout = (box, cells, most), layout
        self.moved = self.edited = False
        return self._batches

    def _reaching(self, box: Sequence[float]) -> NDArray[np.bool_]:
        low, high = complex(*box[:2]), complex(*box[2:])
        gaps = np.subtract(self.points, (low + high) / 2, dtype=complex)
        parts = gaps.view(float)
        np.abs(parts, out=parts)
        gaps -= (high - low) / 2
        shown: NDArray[np.bool_] = np.maximum(np.maximum(gaps.real, gaps.imag), 0) < self._reaches
        if np.count_nonzero(shown) > NEARLY_ALL * len(shown):
            shown[:], self._uncounted = True, UNCOUNTED
        return shown

    def _divide(self, canvas: Canvas, cells: Cells, most: int) -> None:
        self._batches, self._chosen = [], []
        for style, has_cookie in self._groups:
            (indices,) = (self._shown & has_cookie).nonzero()
            for first in range(0, max(len(indices), 1), most):
                self._chosen.append(chosen := indices[first : first + most])
                rows = self._rows.take(chosen, axis=0)
                rows[:, KEY] = self._keys[chosen]
                self._batches.append(Batch(canvas, rows, style, cells))


class LightList:
    """Follows the `lights` of a pass. Only the lights that change are packed again."""

    _table: LightTable

    def __init__(self) -> None:
        self._sources: Snapshots[Any] | None = None
        self._packed: list[Packed | None] = []  # None for a `Lights` that has moved since.

    def follow(self, sources: Snapshots[LightSource], y_up: bool) -> "LightList":
        if sources is not self._sources:
            older, self._sources = self._sources, sources
            if (changes := sources.changed_since(older)) is None:
                known = dict(zip(older.taken if older else (), self._packed, strict=True))
                self._packed = [known.get(source) for source in sources.taken]
            if changes is None or not self._edit(sources, changes, y_up):
                self._lay_out(sources, y_up)
        return self

    def batches(self, canvas: Canvas, box: Sequence[float], cells: Cells, most: int) -> list[Batch]:
        batches, sources = self._table.batches(canvas, box, cells, most), self._sources or ()
        for kind, indices in self._on_gpu.items():
            for held in kind.all_gpu_lights(canvas, [sources[index] for index in indices]):
                for first in range(0, held.length, most):
                    batches = [*batches, _gpu_batch(canvas, held, first, most, cells)]
        return batches

    def _edit(self, sources: Snapshots[Any], changes: dict[str, list[int]], y_up: bool) -> bool:
        """Writes changes into the table, and says whether they fitted there."""
        table, taken, fits = self._table, sources.taken, True
        moved = changes.pop("position", [])
        edited = set().union(*changes.values()) - self._not_packed
        for index in self._arrays.intersection(moved) - edited if self._arrays else ():
            start, end = table.starts[index : index + 2]
            self._packed[index], fits = None, fits and common_length(taken[index]) == end - start
            if fits:
                table.points[start:end], table.moved = (
                    taken[index].position.view("c8")[..., 0],
                    True,
                )
        offsets = table.offsets if edited else []
        for index in edited:
            rows, style = self._packed[index] = pack(taken[index], y_up)
            start, end = offsets[index], offsets[index + 1]
            fits = fits and style == table.styles[index] and len(rows) == end - start
            if fits:
                table.bytes[start:end], table.moved, table.edited = rows, True, True
        if fits and (moved := [*moved, *edited]):  # A snapshot may hold an old position.
            indices, rows_of = self._singles
            if 16 * len(moved) < len(sources):  # Otherwise it is quicker to write all.
                indices = [index for index in moved if isinstance(taken[index], Light)]
                rows_of = table.starts[indices]
            table.points[rows_of], table.moved = sources.points[indices], True
        return fits

    def _lay_out(self, sources: Snapshots[Any], y_up: bool) -> None:
        taken = sources.taken
        packed = [
            old or pack(source, y_up) for source, old in zip(taken, self._packed, strict=True)
        ]
        self._packed, self._table = [*packed], LightTable(packed)
        others = [index for index, source in enumerate(taken) if not isinstance(source, Light)]
        self._arrays = {index for index in others if isinstance(taken[index], Lights)}
        self._not_packed = {index for index in others if packed[index] is NOTHING}
        self._on_gpu: dict[type[LightSource], list[int]] = {}
        for index in sorted(self._not_packed):
            self._on_gpu.setdefault(type(taken[index]), []).append(index)
        indices: Any = np.delete(np.arange(len(taken)), others) if others else slice(None)
        self._singles = indices, self._table.starts[indices] if others else indices
        """Where each `Light` is in the list, and in the table."""
        self._table.points[self._singles[1]] = sources.points[indices]


def _gpu_batch(canvas: Canvas, held: GpuLights, first: int, most: int, cells: Cells) -> Batch:
    light = Packed.like(**held._asdict() | {"radius": held.reach, "length": None})
    rows, count = as_table(bytearray(light.rows)), min(held.length - first, most)
    batch = Batch(canvas, rows, light.style, cells, count)
    batch.values |= {"places": held.places, "colors": held.colors, "first_place": first}
    return batch


def _grids(reaches: Floats, cells: Cells, copies: int) -> tuple[float, Any]:
    """The side of a cell, and the columns and rows that cover each light wherever it is."""
    growth = 1.0
    while True:
        # One more for where it starts, and a little for a shader that rounds that differently.
        across = reaches[:, None] * np.float64(2 / (cells.side * growth)) + 1.05
        grids = np.ceil(np.minimum(across, (cells.columns / growth, cells.rows / growth)))
        if grids[:, 0] @ grids[:, 1] * copies <= MOST_CELLS:
            return cells.side * growth, grids
        growth *= 1.5
