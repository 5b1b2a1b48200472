"""Effects that spread the light of bright pixels."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias

from gfx.core.kinds import NOT_NEGATIVE, Choice, Color, Number, Point
from gfx.core.param import param
from gfx.gpu.base import Effect, OptionalInput
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import COLOR
from gfx.gpu.picture import Picture
from gfx.passes.finishing.pyramid import Level, gaussian, halve, kept_level, precompile, resample

# Light is shared among this many octaves of width. Equal shares fall off as 1 / r², like the glare
# in an eye; they are eased to nothing at both ends.
OCTAVES = 7.0
# The widest level's texel, as a share of the radius.
WIDEST = 0.8
# Pixels to a texel of the first level, as in gather.frag.
_STRIDES = {"low": 8, "medium": 4, "high": 2}
# A ray is SHAFT_TAPS ** SHAFT_ROUNDS samples long, and the last counts this much beside the first.
SHAFT_TAPS, SHAFT_ROUNDS, SHAFT_FADE = 5, 3, 0.04

STRENGTH = (0, 1000)
Quality: TypeAlias = Choice[Literal["low", "medium", "high"]]
_QUALITY = "Whether it works at an eighth, a quarter or half of the size."
_THRESHOLD: dict[str, Any] = {
    "range": NOT_NEGATIVE,
    "slider": (0, 2),
    "doc": "Light above this glows. White is 1.",
}
_SOFTNESS: dict[str, Any] = {
    "range": (0, 1),
    "doc": "How far below the threshold the glow starts, as a share of it.",
}


class Bloom(Effect):
    """Spreads the light of bright pixels into a halo.

    The halo is the sum of a pyramid's levels, as in Jorge Jimenez's bloom for Call of Duty.
    """

    shader = "finishing/glow.frag"

    strength: Number = param(
        0.5, range=STRENGTH, slider=(0, 2), doc="The halo's light, as a share of what glows."
    )
    radius: Number = param(
        128.0, range=NOT_NEGATIVE, slider=(4, 512), unit="px", doc="How far the halo reaches."
    )
    threshold: Number = param(0.6, **_THRESHOLD)
    softness: Number = param(0.5, **_SOFTNESS)
    tint: Color = param("white", doc="Multiplies the halo.")
    stretch: Number = param(
        1.0,
        range=(1 / 64, 64),
        slider=(0.25, 8),
        doc="The halo's width over its height, as through an anamorphic lens.",
    )
    mode: Choice[Literal["add", "conserve"]] = param(
        "add", doc='"conserve" takes from each pixel the light that it spreads, at most all of it.'
    )
    emissive: OptionalInput = param(None, doc="What glows, if not the source itself.")
    quality: Quality = param("high", doc=_QUALITY)

    def draw(self, canvas: Canvas) -> Picture:
        canvas.memo(precompile, canvas)
        shape = self.radius * canvas.view.zoom, self.stretch, self.quality == "high"
        return _glow(self, canvas, lambda bright: canvas.replay(_spread, bright, *shape))


def _spread(canvas: Canvas, first: Level, radius: float, stretch: float, fine: bool) -> Level:
    """Goes down the pyramid, and sums its levels on the way back."""
    aspect = max(stretch, 1 / stretch)
    # A stretched halo keeps its area. Its pyramid shrinks the long axis alone at first.
    widest = radius * WIDEST * math.sqrt(aspect)
    squeezes = math.ceil(math.log2(aspect))
    steps: list[tuple[Level, float]] = []
    level, used = first, 0.0
    while not steps or (max(level.scale) < widest and level.texture.size != (1, 1)):
        # Unless the first level is fine, its texels are large enough to show.
        share = _share_within(max(level.scale), widest) - used if steps or fine else 0.0
        steps.append((level, share))
        used += share
        if len(steps) <= squeezes:
            shrink = aspect ** (1 / squeezes)
            level = gaussian(canvas, level, stretch < 1, shrink / 2, shrink)
        else:
            level = halve(canvas, level)
    weight = 1 - used
    for finer, share in reversed(steps):
        level = resample(canvas, level, finer.scale, 0.5, finer, (weight, share))
        weight = 1.0
    return level


class LightShafts(Effect):
    """Streaks bright pixels away from a light, so that whatever stands before them casts rays."""

    shader = "finishing/glow.frag"

    position: Point = param((0.0, 0.0), unit="px", doc="Where the rays come from.")
    strength: Number = param(0.5, range=STRENGTH, slider=(0, 4), doc="How bright the rays are.")
    reach: Number = param(
        6.0,
        range=(1, 100),
        slider=(1, 16),
        doc="Rays end this many times as far from `position` as they began.",
    )
    threshold: Number = param(0.6, **_THRESHOLD)
    softness: Number = param(0.5, **_SOFTNESS)
    tint: Color = param("white", doc="Multiplies the rays.")
    emissive: OptionalInput = param(None, doc="What shines, if not the source itself.")
    quality: Quality = param("high", doc=_QUALITY)

    def draw(self, canvas: Canvas) -> Picture:
        return _glow(self, canvas, partial(self._streak, canvas))

    def _streak(self, canvas: Canvas, level: Level) -> Level:
        light = canvas.view.to_pixel(self.position) / level.scale
        for taps_so_far in (SHAFT_TAPS**n for n in range(1, SHAFT_ROUNDS + 1)):
            values = {
                "image": level.texture,
                "light": light,
                "shrink": self.reach ** (-1 / taps_so_far),
                "decay": SHAFT_FADE ** (1 / taps_so_far),
            }
            level = Level.empty(canvas, level.scale)
            canvas.fill(level.texture, "finishing/shafts.frag", values)
        return level


def _glow(node: Bloom | LightShafts, canvas: Canvas, spread: Callable[[Level], Level]) -> Picture:
    """Gathers what is bright, has it spread, and adds the result as a stage."""
    stride = _STRIDES[node.quality]
    values = vars(node) | {"knee": node.threshold * node.softness}
    # With no strength the same draws are made on one texel, so that none compiles later.
    scale = (stride, stride) if node.strength else canvas.size
    bright = canvas.memo(kept_level, canvas, scale, canvas.size, COLOR)
    shining = _shining(canvas.picture(node.emissive or node.source))
    canvas.fill(bright.texture, "finishing/gather.frag", values | shining)
    halo = spread(bright)
    values |= {"halo": halo.texture, "to_halo": halo.to_uv}
    source = canvas.picture(node.source)
    format = source.format.but(glows=True) if node.strength else None
    return canvas.shade(node.shader, values, source, format)


def _shining(picture: Picture) -> dict[str, Any]:
    """What gather.frag reads. It decodes a game's bytes itself, which saves a copy in floats."""
    numbers = picture.extras.get("encoded")
    if numbers and numbers.texture and numbers.texture.dtype == "f1":
        return {"image": numbers.texture, "encoded": True}
    return {"image": picture}


def _share_within(texel: float, widest: float) -> float:
    """How much of the light goes to levels whose texels are no wider than this."""
    x = max(1 - math.log2(max(widest / texel, 1)) / OCTAVES, 0)
    return x * x * (3 - 2 * x)
