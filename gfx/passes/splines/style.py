"""How paths are stroked, and the uniforms and tables that follow from that."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.gradients import Mix, gradient_in
from gfx.core.paths import GAUSS
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import Blend
from gfx.gpu.images import image_texture

Cap: TypeAlias = Literal["round", "butt", "square"]
Join: TypeAlias = Literal["round", "miter", "bevel"]

MAX_DASHES = 8  # As in coverage.glsl.

# What can differ from path to path: the columns that it multiplies in the three texels that
# stroke.vert reads for each, and its number of dimensions when it is one value for all.
_FACTORS = {
    "color": (slice(0, 4), 1),
    "intensity": (slice(0, 3), 0),
    "opacity": (slice(0, 4), 0),
    "width": (slice(4, 5), 0),
    "start": (slice(5, 6), 0),
    "end": (slice(6, 7), 0),
    "sway": (slice(7, 8), 0),
    "spans": (slice(8, 10), 1),
    "sway_phase": (slice(10, 11), 0),
}
_COLUMNS = 12
_NODES = tuple(GAUSS.ravel().tolist())


def _constant(value: Any) -> Any:
    array = frozen(value)
    return field(default_factory=lambda: array)


@dataclass(eq=False)
class Style:
    """The checked parameters of `Splines`, but for `source`, `points` and `dash_offset`."""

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


class Look:
    """A style as the shaders take it, and its extremes over all the paths."""

    def __init__(self, canvas: Canvas, style: Style) -> None:
        # A path has its own row times a shared one, so animating one number uploads nothing.
        factors = [(getattr(style, name), single) for name, (_, single) in _FACTORS.items()]
        own, low, high = canvas.memo(_rows, *[f if f.ndim > n else None for f, n in factors])
        shared = canvas.memo(_product, *[None if f.ndim > n else f for f, n in factors])[0]
        widths = style.width if style.width.ndim else None
        faintest, thinnest, _, end = (shared * low)[3:7].tolist()
        *rgb, _, widest, start, _, sway = (shared * high)[:8].tolist()
        greatest, self.kinks, self.pieces = canvas.memo(_roughness, style.width_along, widths)
        along = _along(canvas, style)
        clear = style.color_along is not None and canvas.memo(_has_alpha, style.color_along)
        covering = style.blend == "alpha" and style.texture is None and not clear
        angle = math.radians(style.sway_direction)

        self.style = style
        self.blend: Blend = "glow" if style.blend == "add" else "alpha"
        self.thinnest: float = thinnest
        self.widest: float = widest * greatest
        self.shared_width = float(shared[4])
        self.sway: float = sway
        self.longest_span = canvas.memo(_longest, style.spans)
        self.bright: bool = max(rgb) > 1
        self.opaque: bool = covering and faintest >= 1
        self.painted = bool(along)
        """Whether anything changes along a path."""
        self.measured = bool(along or style.in_order or sway or start > 0 or end < 1)
        """Whether anything depends on lengths along a path."""
        self.values: dict[str, Any] = along | {
            "styles": canvas.table(own),
            "last_style": len(own) - 1,
            "style": tuple(shared.tolist()),
            "cap": get_args(Cap).index(style.cap),
            "join": get_args(Join).index(style.join),
            "miter_limit": style.miter_limit,
            "nodes": _NODES,
            "node_count": len(GAUSS) * self.measured,
            "covering": covering,
            "wind": (math.cos(angle), math.sin(angle)),
            "sway_waves": style.sway_waves,
            "gust_waves": 1 / style.gust_length,
        }


def _rows(*factors: Floats | None) -> tuple[Floats, Floats, Floats]:
    """The product of some factors, and the least and greatest in each of its columns."""
    rows = _product(*factors)
    columns = np.ascontiguousarray(rows.T)
    return rows, columns.min(axis=1), columns.max(axis=1)


def _product(*factors: Floats | None) -> Floats:
    rows = np.ones((1, _COLUMNS), np.float32)
    for (name, (columns, single)), factor in zip(_FACTORS.items(), factors, strict=True):
        if factor is not None:
            if factor.ndim > single:
                factor = factor.reshape(len(factor), -1)
                rows = rows if len(rows) == len(factor) else rows.repeat(len(factor), axis=0)
            rows[:, columns] *= factor % 1 if name == "sway_phase" else factor
    return rows


def _has_alpha(stops: Floats) -> bool:
    return bool(stops[:, 4].min() < 1)


def _longest(spans: Floats) -> float:
    return float(np.diff(spans).max())


def _roughness(profiles: Floats | None, widths: Floats | None) -> tuple[float, Floats | None, int]:
    """The greatest factor of `width_along`, then the `kinks` and `pieces` of `lay_out`."""
    if profiles is None:
        return 1, None, 0
    pieces = profiles.shape[-1] - 1
    kinks = pieces * np.abs(np.diff(profiles, 2)).max(axis=-1, initial=0)
    kinks = np.atleast_1d(kinks if widths is None else np.minimum(kinks, 1e6) * widths)
    return float(profiles.max()), kinks.clip(max=1e9) if kinks.any() else None, pieces


def _along(canvas: Canvas, style: Style) -> dict[str, Any]:
    """The values of what changes along a path. Each is a switch of the shaders."""
    values: dict[str, Any] = {}
    if (profiles := style.width_along) is not None:
        shape = (1, *profiles.shape)[-2:]
        values |= {"width_along": True, "profiles": canvas.table(profiles), "profile_shape": shape}
    if style.color_along is not None:
        values["color_along"] = canvas.memo(gradient_in, style.color_along, style.mix)
    if style.dash is not None:
        values |= _dashes(style.dash.ravel().tolist())
    if style.texture is not None:
        values["image"] = image_texture(canvas, style.texture, repeat=True)
        values["image_length"] = style.texture_length or 0.0
    return values


def _dashes(pattern: list[float]) -> dict[str, Any]:
    """The uniforms of coverage.glsl."""
    lengths = pattern * (1 + len(pattern) % 2)
    period, count = sum(lengths), len(lengths) // 2
    dashes, start = [0.0] * (2 * MAX_DASHES), 0.0
    for index in range(0, len(lengths), 2):
        on, off = lengths[index : index + 2]
        dashes[index : index + 2] = (start + on / 2) / period, on / 2 / period
        start += on + off
    return {"dash": True, "dashes": tuple(dashes), "dash_count": count, "dash_period": period}
