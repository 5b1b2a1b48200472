"""Filled bezier outlines, in one draw."""

import math
from dataclasses import KW_ONLY
from typing import Any, Literal

import numpy as np

from gfx.core.arrays import Colors, Floats, Numbers, Points, common_length, frozen
from gfx.core.camera import View
from gfx.core.errors import BadValueError
from gfx.core.graph import Items
from gfx.core.kinds import NOT_NEGATIVE, Choice
from gfx.core.outlines import OutlineList, Outlines
from gfx.core.param import param, required
from gfx.core.paths import round_up
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import Blend
from gfx.gpu.picture import Picture
from gfx.passes.shapes.fill import Fill, fill_rows, gradient_rows
from gfx.passes.shapes.grid import build_grids

TOLERANCE = 0.04  # In pixels: how far a chord may be from its curve, before the area is restored.
SAME_POINT = 1e-3  # In pixels. Moving 32-bit points changes their differences by less.
SCALE_RANGE = 4  # Grids serve shapes up to so many times smaller than the largest.
DEEP_ZOOM, LARGE = 16, 8192  # Past this zoom, or this size in pixels, only the view is refined.

_SHADERS = "shapes/shape.vert", "shapes/shape.frag"
_PER_SHAPE = "position", "rotation", "scale", "color", "intensity", "opacity"
_UNMOVED = frozen([0, 0])


class Shapes(Pass):
    """Fills shapes, in order, over its source. Each array has a row for every shape, or one value
    for all. One shape with N positions is drawn N times.
    """

    source: Input = required(doc="The picture to draw over.")
    shapes: OutlineList = required(unit="px", doc="Each is a list of paths: outlines and holes.")
    color: Colors = param("white", doc="Of all shapes, or of each.")
    rule: Choice[Literal["nonzero", "evenodd"]] = param(
        "nonzero", doc="Fills what paths wind round at all, or an odd number of times."
    )
    _: KW_ONLY
    fills: Items[Fill] = param((), doc="Gradients that multiply `color`: one for all, or one each.")
    intensity: Numbers = param(
        1.0, range=NOT_NEGATIVE, slider=(0, 16), doc="Multiplies the colour; above 1 it blooms."
    )
    opacity: Numbers = param(1.0, range=(0, 1), doc="Of all shapes, or of each.")
    blend: Choice[Literal["alpha", "add"]] = param("alpha", doc="To cover, or to add light.")
    position: Points = param((0.0, 0.0), unit="px", doc="Where a shape's own (0, 0) lies.")
    rotation: Numbers = param(0.0, slider=(-180, 180), unit="deg", doc="About that point.")
    scale: Numbers = param(1.0, range=(0, 1e6), slider=(0, 8), doc="About that point.")

    def validate(self) -> None:
        count = self._count()
        placed = self.position.ndim == 2 or self.rotation.ndim or self.scale.ndim
        if len(self.shapes) != count and not (len(self.shapes) == 1 and placed):
            hint = "; `split=True` gives text or an SVG as many shapes" * (len(self.shapes) == 1)
            raise BadValueError(
                f"Shapes: shapes has {len(self.shapes)} entries, but the arrays have {count}{hint}"
            )
        if len(self.fills) not in (0, 1, count):
            raise BadValueError(
                f"Shapes: fills has {len(self.fills)} entries, but must have one for all shapes "
                f"or one for each of the {count}"
            )

    def stand_ins(self, canvas: Canvas) -> list[dict[str, Any]]:
        lens = [[[(0, 0), (1, -1), (2, -1), (3, 0)]]]
        return [{"shapes": lens, "fills": tuple(self.fills[:1])}, {"opacity": 0}]

    def draw(self, canvas: Canvas) -> Picture:
        view, count = canvas.view, self._count()
        smallest, largest = canvas.memo(_extremes, self.scale)
        if not (count and len(self.shapes.paths) and largest and self.opacity.any()):
            return canvas.picture(self.source)
        zoom = round_up(view.zoom * largest)
        outlines, offset = canvas.state(self, _Motion).follow(self.shapes, SAME_POINT / zoom)
        turned = bool(view.rotation % 90) or canvas.memo(_any_turned, self.rotation)
        bright = canvas.memo(_brightest, self.color, self.intensity) > 1
        # Half the box over which shape.frag averages, in pixels and then in the shapes' units.
        reach = (1.5 if bright else 0.5) * (math.sqrt(2) if turned else 1)
        margin = reach * round_up(1 / (view.zoom * max(smallest, largest / SCALE_RANGE)))
        windows = b""
        if zoom > DEEP_ZOOM or zoom * canvas.memo(_size, outlines) > LARGE:
            windows = self._windows(view, outlines, offset)
        grids = canvas.memo(build_grids, outlines, TOLERANCE / zoom, margin, windows)

        values = {
            "plain": not (turned or bright),
            "evenodd": self.rule == "evenodd",
            "reach": reach,
            "margin": margin,
            "cells": canvas.table(grids.cells),
            "edges": canvas.table(grids.edges),
        }
        attributes: dict[str, Any] = {name: getattr(self, name) for name in _PER_SHAPE}
        attributes |= {"box": grids.boxes, "layout_of_grid": grids.layouts, "offset": offset}
        if self.fills:
            rows = canvas.memo(fill_rows, self.fills, view.y_up)
            values["gradients"] = canvas.memo(gradient_rows, rows.gradients)
            attributes |= {"extent": outlines.extents, "ends": rows.ends, "kind": rows.kinds}
        # A slider can switch between the plain shaders and the full ones, and must not stall.
        canvas.memo(_precompile, canvas, bool(self.fills))
        target = canvas.over(self.source)
        blend: Blend = "glow" if self.blend == "add" else "alpha"
        canvas.draw(target, *_SHADERS, values, attributes, instances=count, blend=blend)
        if bright:  # Light reaches beyond the shapes' alpha.
            target.format = target.format.but(glows=True)
        return Picture.of(target)

    def _count(self) -> int:
        """How many are drawn."""
        if self.color.ndim == 2 or self.position.ndim == 2:
            return common_length(self)
        numbers = self.rotation, self.scale, self.intensity, self.opacity
        return common_length(self) if any(each.ndim for each in numbers) else len(self.shapes)

    def _windows(self, view: View, outlines: Outlines, offset: Floats) -> bytes:
        """What is in view of each shape, out to a coarse grid, so that it seldom changes."""
        scale = np.maximum(self.scale, 1e-12, dtype=np.float64)
        away = (view.center - self.position.astype(np.float64)).view(np.complex128)[..., 0]
        local = np.atleast_1d(away * np.exp(-1j * np.radians(self.rotation)) / scale)
        middle = local.view(np.float64).reshape(-1, 2) - offset
        radius = (math.hypot(*view.size) / 2 + 8) / (view.zoom * scale)
        cell = 2 ** np.ceil(np.log2(radius))[..., None]
        lows = (middle // cell - 1) * cell
        highs = lows + 3 * cell
        if len(outlines) == 1:
            lows, highs = lows.min(axis=0), highs.max(axis=0)
        return bytes(np.broadcast_to(np.hstack([lows, highs]), (len(outlines), 4)).tobytes())


class _Motion:
    """Tells shapes that were only moved from new ones, so that their grids can be kept."""

    def __init__(self) -> None:
        self._latest: tuple[Outlines, float] | None = None
        self._kept: Outlines | None = None
        self._offsets = _UNMOVED

    def follow(self, outlines: Outlines, tolerance: float) -> tuple[Outlines, Floats]:
        """Earlier outlines, and how far each must move to become one of these."""
        if self._latest != (outlines, tolerance):
            self._latest = outlines, tolerance
            offsets = None if self._kept is None else _offsets(self._kept, outlines, tolerance)
            if offsets is None:
                self._kept, offsets = outlines, _UNMOVED
            self._offsets = offsets
        assert self._kept is not None
        return self._kept, self._offsets


def _offsets(old: Outlines, new: Outlines, tolerance: float) -> Floats | None:
    if not (
        np.array_equal(old.sizes, new.sizes) and np.array_equal(old.paths.counts, new.paths.counts)
    ):
        return None
    moves, counts = new.paths.points - old.paths.points, old.point_counts
    offsets = moves.take(counts.cumsum() - counts, axis=0, mode="clip")
    moves -= offsets.repeat(counts, axis=0)
    return offsets if -tolerance <= moves.min() and moves.max() <= tolerance else None


def _precompile(canvas: Canvas, gradients: bool) -> None:
    for plain in (False, True):
        canvas.precompile(*_SHADERS, {"gradients": gradients, "plain": plain})


def _extremes(values: Floats) -> tuple[float, float]:
    return float(values.min(initial=math.inf)), float(values.max(initial=0))


def _any_turned(rotation: Floats) -> bool:
    return bool((rotation % 90).any())


def _brightest(color: Floats, intensity: Floats) -> float:
    return float((color[..., :3].max(axis=-1) * intensity).max())


def _size(outlines: Outlines) -> float:
    return float(np.ptp(outlines.paths.points))
