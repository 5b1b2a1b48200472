"""Draws strokes: in one draw, or in two if translucent ones overlap themselves."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import Floats, frozen
from gfx.core.camera import View
from gfx.core.gradients import Mix, gradient_in
from gfx.core.paths import GAUSS, Beziers, round_up
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.device import Blend
from gfx.gpu.images import image_texture
from gfx.gpu.resources import Texture
from gfx.passes.splines.layout import Detail, boxes, lay_out
from gfx.passes.splines.style import Style, style_of

Cap: TypeAlias = Literal["round", "butt", "square"]
Join: TypeAlias = Literal["round", "miter", "bevel"]

MAX_PATHS = 1_000_000  # A 24-bit depth buffer tells this many apart, with 8 levels to each.
MAX_DASHES = 8  # As in coverage.glsl.
MAX_LAYERS = 8  # Where an opaque gradient crosses itself, a later eighth lies over an earlier.
WIDTH_ERROR = 0.25  # In pixels: by how much a segment may cut a peak of `width_along`.

_SHADERS = "splines/stroke.vert", "splines/stroke.frag"
_NO_PREPASS, _WRITE_PREPASS, _READ_PREPASS = range(3)  # As in segment.glsl.


def _constant(value: Any) -> Any:
    array = frozen(value)
    return field(default_factory=lambda: array)


@dataclass(eq=False)
class Strokes:
    """Paths and how to stroke them. The fields are the checked parameters of `Splines`."""

    points: Beziers
    width: Floats
    color: Floats = _constant([1, 1, 1, 1])
    cap: Cap = "round"
    join: Join = "round"
    intensity: Floats = _constant(1)
    opacity: Floats = _constant(1)
    blend: Literal["alpha", "add"] = "alpha"
    width_along: Floats | None = None
    color_along: Floats | None = None
    start: Floats = _constant(0)
    end: Floats = _constant(1)
    closed: bool = False
    miter_limit: float = 4.0
    dash: Floats | None = None
    dash_offset: float = 0.0
    texture: Bitmap | None = None
    texture_length: float | None = None
    sway: Floats = _constant(0)
    sway_speed: float = 0.25
    sway_direction: float = 0.0
    sway_waves: float = 0.4
    sway_phase: Floats = _constant(0)
    gust_length: float = 700.0
    in_order: bool = False
    mix: Mix = "linear"
    spans: Floats = _constant([0, 1])
    """With shape (N, 2), the paths are the limbs of one plant: each runs between those shares of
    the way from its root, for `sway` and `color_along`."""


def stroke(canvas: Canvas, target: Texture, strokes: Strokes) -> None:
    if not len(strokes.points):
        return
    style = style_of(canvas, vars(strokes))
    painted = _paint(canvas, strokes)
    measured = bool(painted or strokes.in_order or style.sway or style.trimmed)
    bright = style.brightest > 1
    covering = _covers(strokes)
    paths = strokes.points.closed if strokes.closed else strokes.points
    detail = _detail(canvas, strokes, style, measured, covering and style.faintest >= 1)
    layout = canvas.memo(lay_out, paths, canvas.memo(boxes, paths), detail)
    joined = layout.joined or len(paths.owners) > len(paths)  # Even while they are out of view.
    corners = joined or strokes.cap != "round" or strokes.texture is not None
    if not (painted or strokes.in_order):
        # A slider can switch from the plain shaders to the full ones, and must not cause a stall.
        canvas.memo(_precompile, canvas, corners)

    values = {
        "plain": not (measured or bright or len(layout.overlapping)),
        "corners": corners,
        "cubics": canvas.table(layout.cubics),
        "styles": canvas.table(style.own),
        "last_style": len(style.own) - 1,
        "style": style.shared,
        "cap": get_args(Cap).index(strokes.cap),
        "join": get_args(Join).index(strokes.join),
        "miter_limit": strokes.miter_limit,
        "nodes": GAUSS,
        "node_count": len(GAUSS) * measured,
        "covering": covering,
        "layers": 1 if strokes.color_along is None else min(MAX_PATHS // len(paths), MAX_LAYERS),
        "path_shares": canvas.table(canvas.memo(_shares, paths)) if strokes.in_order else None,
        "prepass": _NO_PREPASS,
        **_wind(strokes, canvas.time if style.sway and strokes.sway_speed else 0.0),
        **painted,
    }

    def draw(targets: list[Texture], segments: NDArray[np.int32], blend: Blend) -> None:
        attributes = {"segment": segments}
        canvas.draw(targets, *_SHADERS, values, attributes, instances=len(segments), blend=blend)

    if len(layout.overlapping):
        best_coverage = canvas.target(dtype="f4", clear=CLEAR, nearest=True)
        values["prepass"] = _WRITE_PREPASS
        draw([best_coverage], layout.overlapping, "max")
        values |= {"prepass": _READ_PREPASS, "best_coverage": best_coverage}
    if len(layout.segments):
        depth = canvas.target(channels=1, dtype="depth", clear=CLEAR)
        draw([target, depth], layout.segments, "glow" if strokes.blend == "add" else "alpha")
    if bright:  # Light reaches beyond the strokes' alpha.
        target.format = target.format.but(glows=True)


def _shares(paths: Beziers) -> Floats:
    """A texel for each path: the shares of all their length at which it starts and ends."""
    return frozen(np.column_stack([paths.shares[:-1], paths.shares[1:]] * 2))


def _covers(strokes: Strokes) -> bool:
    """Whether a path of an opaque colour hides what is under it."""
    stops = strokes.color_along
    solid = stops is None or bool(stops[:, 4].min() >= 1)
    return solid and strokes.texture is None and strokes.blend == "alpha"


def _precompile(canvas: Canvas, corners: bool) -> None:
    for plain in (False, True):
        canvas.precompile(*_SHADERS, {"corners": corners, "plain": plain})


def _detail(canvas: Canvas, strokes: Strokes, style: Style, measured: bool, opaque: bool) -> Detail:
    zoom = round_up(canvas.view.zoom)
    greatest, bend, stops = canvas.memo(_roughness, strokes.width_along)
    reach = greatest * style.widest / 2 + (2 if style.brightest > 1 else 1) / zoom
    spike = max(strokes.miter_limit if strokes.join == "miter" else 0, math.sqrt(2))
    wave = 1 + math.tau * strokes.sway_waves
    return Detail(
        region=_region(canvas.view, spike * reach + style.sway * wave),
        zoom=zoom,
        bulge=min(max(round(style.thinnest * zoom), 1), 3) / 2,  # It shows more in a thin line.
        measured=measured,
        sway=round_up(style.sway * (wave * canvas.memo(_longest, strokes.spans)) ** 2 / 8),
        steps=round_up(max(stops, bend * style.widest * zoom / (8 * WIDTH_ERROR))) if bend else 0,
        reach=None if opaque else round_up(reach),
    )


def _longest(spans: Floats) -> float:
    return float(np.diff(spans).max())


def _region(view: View, margin: float) -> tuple[float, float, float, float]:
    """The view and a margin, out to a grid, so that a moving camera seldom needs a new layout."""
    left, top, right, bottom = view.bounds
    cell = round_up(max(view.size) / view.zoom + 2 * margin) / 8
    edges = left - margin, top - margin, right + margin + cell, bottom + margin + cell
    left, top, right, bottom = [edge // cell * cell for edge in edges]
    return left, top, right, bottom


def _roughness(profiles: Floats | None) -> tuple[float, float, int]:
    """The greatest factor of `width_along`, its sharpest change of slope, and its spans."""
    if profiles is None:
        return 1, 0, 0
    spans = profiles.shape[-1] - 1
    return float(profiles.max()), spans * float(np.abs(np.diff(profiles, 2)).max(initial=0)), spans


def _wind(strokes: Strokes, time: float) -> dict[str, Any]:
    angle = math.radians(strokes.sway_direction)
    return {
        "wind": (math.cos(angle), math.sin(angle)),
        "wind_phase": time * strokes.sway_speed % 1,
        "sway_waves": strokes.sway_waves,
        "gust_waves": 1 / strokes.gust_length,
    }


def _paint(canvas: Canvas, strokes: Strokes) -> dict[str, Any]:
    """The values of what changes along a path. Each is a switch of the shaders."""
    values: dict[str, Any] = {}
    if (profiles := strokes.width_along) is not None:
        shape = np.atleast_2d(profiles).shape
        values |= {"width_along": True, "profiles": canvas.table(profiles), "profile_shape": shape}
    if strokes.color_along is not None:
        values["color_along"] = canvas.memo(gradient_in, strokes.color_along, strokes.mix)
    if strokes.dash is not None:
        values |= canvas.memo(_dashes, strokes.dash, strokes.dash_offset)
    if strokes.texture is not None:
        values["image"] = image_texture(canvas, strokes.texture, repeat=True)
        values["image_length"] = strokes.texture_length or 0.0
    return values


def _dashes(pattern: Floats, offset: float) -> dict[str, Any]:
    """The uniforms of coverage.glsl."""
    lengths = np.tile(pattern.astype(np.float64), 1 + pattern.size % 2)
    ends, halves = np.cumsum(lengths), lengths[::2] / 2
    period = float(ends[-1])
    dashes = np.zeros((MAX_DASHES, 2))
    dashes[: len(halves)] = np.column_stack([ends[::2] - halves - offset % period, halves]) / period
    return {"dash": True, "dashes": dashes, "dash_count": len(halves), "dash_period": period}
