"""Colours as people write them, turned into linear, premultiplied RGBA."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from gfx.core.errors import BadValueError

ColorLike: TypeAlias = str | Iterable[float]
Rgba: TypeAlias = tuple[float, float, float, float]

_FORMS = "must be a colour: a name or '#rrggbb', 3 or 4 whole numbers 0-255, or 3 or 4 floats 0-1"
_OUT_OF_RANGE = f"{_FORMS}; brightness above 1 comes from `intensity`"


def srgb_to_linear(encoded: ArrayLike) -> NDArray[np.float64]:
    """The sRGB transfer function of IEC 61966-2-1, inverted."""
    return np.asarray(_decoded(np.asarray(encoded, dtype=np.float64)))


def _decoded(x: Any) -> Any:
    """Of a float or an array. For one colour, NumPy would take ten times as long."""
    return (x <= 0.04045) * x / 12.92 + (x > 0.04045) * ((abs(x) + 0.055) / 1.055) ** 2.4


def linear_to_srgb(linear: ArrayLike) -> NDArray[np.float64]:
    """The sRGB transfer function of IEC 61966-2-1."""
    x = np.asarray(linear, dtype=np.float64)
    return np.where(x <= 0.0031308, x * 12.92, 1.055 * np.maximum(x, 0) ** (1 / 2.4) - 0.055)


def parse_color(color: Any) -> Rgba:
    """Any spelling of a colour as linear, premultiplied RGBA."""
    if isinstance(color, str):
        return _parse_name(color)
    try:
        return _parse_channels(*islice(color, 5))
    except TypeError:
        raise BadValueError(_FORMS) from None


@lru_cache(maxsize=1024, typed=True)
def _parse_channels(*channels: Any) -> Rgba:
    kinds = {*map(type, channels)}
    if len(channels) not in (3, 4) or not all(issubclass(kind, Real) for kind in kinds):
        raise BadValueError(_FORMS)
    full = 255 if all(issubclass(kind, Integral) for kind in kinds) else 1
    if full == 255 and max(channels) == 1 and np.uint8 not in kinds:
        whole = tuple(int(c) * 255 for c in channels)
        fractions = tuple(float(c) for c in channels)
        raise BadValueError(f"is ambiguous: write {whole} or {fractions}")
    r, g, b, a, *_ = [float(c) / full if 0 <= c <= full else -1 for c in (*channels, full)]
    if min(r, g, b, a) < 0:
        raise BadValueError(_OUT_OF_RANGE)
    return _decoded(r) * a, _decoded(g) * a, _decoded(b) * a, a


def parse_colors(channels: NDArray[Any]) -> NDArray[np.float64]:
    """An (..., 3 or 4) array of sRGB colours as linear, premultiplied RGBA."""
    if channels.dtype.kind not in "iuf" or channels.shape[-1:] not in ((3,), (4,)):
        raise BadValueError(_FORMS)
    unit = channels / (1.0 if channels.dtype.kind == "f" else 255.0)
    if not ((unit >= 0) & (unit <= 1)).all():
        raise BadValueError(_OUT_OF_RANGE)
    alpha = unit[..., 3:] if unit.shape[-1] == 4 else np.ones_like(unit[..., :1])
    return np.concatenate([srgb_to_linear(unit[..., :3]) * alpha, alpha], axis=-1)


def to_srgb(color: Iterable[float]) -> Rgba:
    """The inverse of `parse_color`: straight sRGB floats."""
    *rgb, alpha = color
    r, g, b = linear_to_srgb(np.divide(rgb, alpha or 1.0)).clip(0, 1).tolist()
    return r, g, b, alpha


@lru_cache(maxsize=1024)
def _parse_name(name: str) -> Rgba:
    name = name.strip()
    if name.lower() == "transparent":
        return 0.0, 0.0, 0.0, 0.0
    try:
        channels = ImageColor.getrgb(name)
    except ValueError:
        raise BadValueError(_FORMS) from None
    return parse_color([c / 255 for c in channels])
