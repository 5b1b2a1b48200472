"""What every kind of noise has: octaves, a warp, a period, motion, and values at points."""

import math
from dataclasses import KW_ONLY
from functools import lru_cache
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from gfx.core.errors import BadValueError
from gfx.core.kinds import (
    LARGEST,
    POSITIVE,
    Choice,
    Number,
    OptionalNumber,
    OptionalWhole,
    Whole,
)
from gfx.core.param import param
from gfx.core.size import power_of_two
from gfx.gpu.base import Generator
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import DATA
from gfx.gpu.picture import Picture, stage
from gfx.passes.noise.lattice import Doubles, Lattice

Fractal = Literal["fbm", "ridged", "billow"]

MAX_PERIOD = 2**30  # In cells of the finest octave, which an int must count.
_STEPS = 256  # Frequencies are whole 256ths, as in noise/field.glsl.
_ROW, _BATCH = 256, 64 * 1024  # Points are sampled as the texels of a picture.


def octave_count() -> Any:
    return param(1, range=(1, 16), slider=(1, 8), doc="How many ever finer layers are summed.")


class Noise(Generator):
    """A field of random data that is fixed in the world: the base of Perlin, Simplex and Worley."""

    shader = "noise/plane.frag"
    kind: ClassVar[str]
    extent: ClassVar[float] = 0.5
    """The most by which a value can differ from 0.5."""

    scale: Number = param(
        64.0, range=POSITIVE, slider=(4, 512), unit="px", doc="The width of a cell."
    )
    _: KW_ONLY
    seed: Whole = param(0, slider=(0, 100), doc="Picks the pattern.")
    period: OptionalWhole = param(
        None,
        range=(1, MAX_PERIOD),
        slider=(1, 32),
        unit="cells",
        doc="Makes the pattern repeat along every axis.",
    )
    z: OptionalNumber = param(
        None, slider=(0, 512), unit="px", doc="Makes this a slice of 3D noise, at this depth."
    )
    octaves: Whole = octave_count()
    fractal: Choice[Fractal] = param(
        "fbm", doc='"billow" folds each octave into |2v - 1|, and "ridged" turns that over.'
    )
    gain: Number = param(
        0.5,
        range=(0, 1),
        when=lambda n: n.octaves > 1,
        doc="The strength of each octave against the last.",
    )
    lacunarity: OptionalNumber = param(
        None,
        range=(1, 8),
        slider=(1, 4),
        when=lambda n: n.octaves > 1,
        doc="How much finer each octave is, if not twice.",
    )
    warp: OptionalNumber = param(
        None,
        slider=(0, 200),
        unit="px",
        group="Warp",
        doc="How far a second noise pushes the pattern about.",
    )
    warp_frequency: Number = param(
        1.0,
        range=(1 / 64, 64),
        slider=(0.125, 4),
        group="Warp",
        when=lambda n: n.warp is not None,
        doc="The warp's cells per cell, to a 256th.",
    )
    warp_octaves: Whole = param(
        2,
        range=(1, 8),
        group="Warp",
        when=lambda n: n.warp is not None,
        doc="How much detail the warp has.",
    )
    speed: OptionalNumber = param(
        None,
        slider=(0, 2),
        unit="1/s",
        group="Motion",
        doc="Makes the pattern change, about this often.",
    )
    loop: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(1, 30),
        unit="s",
        group="Motion",
        when=lambda n: n.speed is not None,
        doc="Makes the motion repeat, by rounding `speed` to whole changes in this time.",
    )

    def validate(self) -> None:
        if self.period:
            self._check_repeat("period", self.period)

    def draw(self, canvas: Canvas) -> Picture:
        lattice, values = self.prepare(canvas, self.z, 1 / canvas.view.zoom)
        values |= lattice.across(canvas.view)
        return Picture((stage(self.shader, values),), DATA, extras={"storage": (1, "f4")})

    def sample(self, canvas: Canvas, points: Doubles) -> NDArray[np.float32]:
        if points.size and np.abs(points).max() > LARGEST:
            raise BadValueError(f"sample: points must be within {LARGEST:g} of the origin")
        lattice, values = self.prepare(canvas, 0.0 if points.shape[1] == 3 else self.z, 0.0)
        found = np.empty(len(points), np.float32)
        for start in range(0, len(points), _BATCH):
            batch = slice(start, start + _BATCH)
            count = len(points[batch])
            # Rounded up, so that the textures can be used again.
            cells, offsets = np.zeros((2, _ROW * power_of_two(-(-count // _ROW)), 4), np.int32)
            lattice.split(
                points[batch], cells[:count], (offsets := offsets.view(np.float32))[:count]
            )
            inputs = {
                "cells": canvas.upload(cells.reshape(-1, _ROW, 4), nearest=True),
                "offsets": canvas.upload(offsets.reshape(-1, _ROW, 4), nearest=True),
            }
            target = canvas.target(inputs["cells"].size, channels=1, dtype="f4")
            canvas.fill(target, "noise/points.frag", values | inputs)
            found[batch] = canvas.read(target).ravel()[:count]
        return found

    def prepare(
        self, canvas: Canvas, z: float | None, pixel: float
    ) -> tuple[Lattice, dict[str, Any]]:
        """The lattice, counted from depth `z` or else 2D, and the uniforms of noise/field.glsl.

        Octaves whose cells are narrower than `pixel` world units are left out.
        """
        changes = self._changes(canvas)
        lattice = self._lattice(z, changes or 0.0)
        return lattice, vars(self) | {
            "kind": self.kind,
            "solid": lattice.solid,
            "repeats": any(lattice.period),
            "moving": changes is not None,
            "phase": (changes or 0.0) % 1,
            "seed": _scrambled(self.seed),
            "octaves": _visible_octaves(self.scale, pixel, self.lacunarity, self.octaves),
            "period": lattice.period,
            "to_lattice": sum(lattice.matrix, ()),
            "lacunarity": self.lacunarity and round(self.lacunarity * _STEPS),
            "warp_frequency": round(self.warp_frequency * _STEPS),
            "first_weight": 1 / sum([self.gain**octave for octave in range(self.octaves)]),
            "mean": self._folded_mean(lattice.solid),
        }

    def _lattice(self, z: float | None, changes: float) -> Lattice:
        period = self.period or 0
        return Lattice(self.scale, z, (period, period, period))

    def _moments(self, solid: bool) -> tuple[float, float]:
        """The mean of one octave, and twice its mean distance from that."""
        raise NotImplementedError

    def _folded_mean(self, solid: bool) -> float:
        mean, spread = self._moments(solid)
        if self.fractal == "fbm":
            return mean
        billow = math.hypot(2 * mean - 1, spread)
        return billow if self.fractal == "billow" else max(1 - billow, 0.0)

    def _changes(self, canvas: Canvas) -> float | None:
        """How many times the pattern has changed so far, or None if it has no motion."""
        if self.speed == 0:
            return 0.0
        if self.loop is not None:
            changes = math.copysign(self._changes_per_loop(self.loop), self.speed or 1)
            return canvas.time % self.loop / self.loop * changes
        return None if self.speed is None else self.speed * canvas.time

    def _changes_per_loop(self, loop: float) -> int:
        return max(round(abs(self.speed or 0) * loop), 1)

    def _check_repeat(self, name: str, cells: int) -> None:
        """Every octave must fit the repeat a whole number of times."""
        layers = [
            ("octaves", frequency) for frequency in _frequencies(self.lacunarity, self.octaves)
        ]
        if self.warp is not None:
            first = round(self.warp_frequency * _STEPS) / _STEPS
            layers += [("warp's octaves", first * 2**k) for k in range(self.warp_octaves)]
        for owner, frequency in layers:
            if (count := cells * frequency) % 1 or count > MAX_PERIOD:
                raise self.params[name].refuse(
                    getattr(self, name),
                    f"must span a whole number of cells, {MAX_PERIOD:,} at most, in each of the "
                    f"{owner}, but one that is {frequency:g} times as fine has {count:,.10g}",
                )


def _frequencies(lacunarity: float | None, octaves: int) -> list[float]:
    return [(round((lacunarity or 2) * _STEPS) / _STEPS) ** octave for octave in range(octaves)]


@lru_cache(maxsize=64)
def _visible_octaves(scale: float, pixel: float, lacunarity: float | None, octaves: int) -> int:
    return max(sum(scale > pixel * each for each in _frequencies(lacunarity, octaves)), 1)


def _scrambled(seed: int) -> int:
    """32 bits that depend on all 64 of a seed (Fibonacci hashing)."""
    return seed * 0x9E3779B97F4A7C15 % 2**64 >> 32
