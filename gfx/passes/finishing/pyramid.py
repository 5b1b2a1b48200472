"""Copies of a picture at ever half the size, which make wide blurs cheap.

Each level is exactly half the one before, rounded up, and all share their top-left corner. Levels
that were stretched to fit the frame would make a halo drift and flicker at odd sizes.
"""

import math
from typing import NamedTuple

from gfx.core.camera import Size
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import COLOR, Format
from gfx.gpu.resources import Texture
from gfx.gpu.shader import SCREEN_VERTEX

Pair = tuple[float, float]

# Taps this far from the middle, in texels, weigh four of them 1:3:3:1.
_HALVING = 0.75
# A Gaussian is cut off no nearer than this, in standard deviations.
_REACH = 3.0


class Level(NamedTuple):
    """A texture, and how many pixels of the frame each of its texels spans."""

    texture: Texture
    scale: Pair

    @classmethod
    def empty(cls, canvas: Canvas, scale: Pair, format: Format = COLOR) -> "Level":
        width, height = canvas.size
        size = math.ceil(width / scale[0]), math.ceil(height / scale[1])
        return cls(canvas.target(size, format=format), scale)

    @property
    def to_uv(self) -> Pair:
        """What turns a pixel of the frame into this texture's coordinates."""
        width, height = self.texture.size
        return 1 / (width * self.scale[0]), 1 / (height * self.scale[1])


def kept_level(canvas: Canvas, scale: Pair, size: Size, format: Format) -> Level:
    """For `canvas.memo`: while a first level stays, the draws that read it can be replayed."""
    return Level.empty(canvas, scale, format)


def halve(canvas: Canvas, level: Level) -> Level:
    """The next level down. It adds a variance of 3/4 of the finer level's texel squared."""
    return resample(canvas, level, (level.scale[0] * 2, level.scale[1] * 2), _HALVING)


def resample(
    canvas: Canvas,
    level: Level,
    scale: Pair,
    offset: float | None = None,
    onto: Level | None = None,
    weights: Pair = (1.0, 0.0),
) -> Level:
    """A level at another scale, from one tap or four `offset` texels out.

    With `onto`, the two are mixed there by `weights`, and the result's alpha means nothing.
    """
    result = onto or Level.empty(canvas, scale, level.texture.format)
    extent = canvas.size[0] / level.scale[0], canvas.size[1] / level.scale[1]
    values = {
        "image": level.texture,
        "ratio": (scale[0] / level.scale[0], scale[1] / level.scale[1]),
        "offset": offset,
        "extent_and_weights": (*extent, *weights),
        "onto": onto,
    }
    canvas.fill(result.texture, "finishing/resample.frag", values, "alpha" if onto else "replace")
    return result


def gaussian(canvas: Canvas, level: Level, axis: int, sigma: float, shrink: float = 1.0) -> Level:
    """Blurs along x (0) or y (1) by `sigma` texels, and divides that axis by `shrink`."""
    x, y = level.scale
    result = Level.empty(canvas, (x, y * shrink) if axis else (x * shrink, y), level.texture.format)
    values = {
        "image": level.texture,
        "axis": (1 - axis, axis),
        "ratio": shrink,
        "sharpness": 0.5 / sigma**2,
        "decay": math.exp(-1 / sigma**2),
        "taps": math.ceil(_REACH * sigma + 0.5),
    }
    canvas.fill(result.texture, "finishing/gaussian.frag", values)
    return result


def precompile(canvas: Canvas) -> None:
    """The steps that some radii skip, so that no later value compiles a shader."""
    canvas.precompile(SCREEN_VERTEX, "finishing/gaussian.frag", {})
    for offset in (None, _HALVING):
        canvas.precompile(SCREEN_VERTEX, "finishing/resample.frag", {"offset": offset})
