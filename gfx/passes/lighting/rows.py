"""Lights as the rows of numbers that lighting/rows.glsl reads."""

import struct
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

import numpy as np

from gfx.core.arrays import Floats, common_length
from gfx.core.pixels import Bitmap
from gfx.passes.lighting.lights import SUN_DIRECTION, Light, Lights, Sun
from gfx.world.light_source import Falloff, LightSource
from gfx.world.solids import ENDLESS

# Columns. The first four are the light's place, and a batch fills in those from `KEY` on.
REACH, PLACE_WIDTH, KEY, CELLS, WIDTH = 2, 4, 20, 21, 24
ROW_BYTES = 4 * WIDTH
KINDS = {name: kind for kind, name in enumerate((*get_args(Falloff), "sun"))}
SUN_RADIUS = 1e18

_DEFAULTS = {name: declared.accept(declared.default) for name, declared in Light.params.items()}
_SUN = KINDS["sun"]
_new = tuple.__new__  # Twice as fast as a named tuple's own constructor.
_pack = struct.Struct(f"{KEY}f{4 * (WIDTH - KEY)}x").pack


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
        radius, intensity, length = light["radius"], light["intensity"], light["length"]
        cone, fade, kind = light["cone"], light["shadow_length"], KINDS[light["falloff"]]
        on, shadows, line = light["enabled"], light["shadows"], 0 if length is None else length
        angle = 360 if cone is None else cone
        if count is not None:
            position, color = position.T, color.T
        columns = (
            position[0], position[1], (radius + line / 2) * (radius > 0) * on, 0,
            color[0] * intensity, color[1] * intensity, color[2] * intensity, kind,
            flicker, light["flicker_speed"], light["seed"], light["height"],
            light["size"], light["shadow_strength"] * shadows, light["layers"], light["direction"],
            light["softness"], angle, line, ENDLESS if fade is None else fade,
        )  # fmt: skip
        if count is None:
            rows = _pack(*columns)
        else:
            table, flicker = np.zeros((count, WIDTH), np.float32), flicker.any()
            for index, column in enumerate(columns):
                table[:, index] = column
            rows = table.tobytes()
        cookie = light["cookie"] and light["cookie"].interned
        style = (
            cookie, bool(on and flicker), kind > 0, kind == _SUN, shadows,
            cone is not None, length is not None, fade is not None,
        )  # fmt: skip
        return _new(cls, (rows, _new(Style, style)))

    @classmethod
    def like(cls, **light: Any) -> "Packed":
        """One light. What is not given is as `Light` has it."""
        return cls.of(_DEFAULTS | light)


NOTHING = Packed(b"", Style(None, *[False] * 7))


def as_table(rows: bytearray) -> Floats:
    """It shares their memory."""
    return np.frombuffer(rows, np.float32).reshape(-1, WIDTH)


def pack(source: LightSource, y_up: bool) -> Packed:
    """`NOTHING` for a source whose lights live on the GPU."""
    if isinstance(source, Light):
        return Packed.of(vars(source))
    if isinstance(source, Lights):
        return Packed.of(vars(source), common_length(source))
    if not isinstance(source, Sun):
        return NOTHING
    direction = source.direction
    if direction is None:
        direction = -SUN_DIRECTION if y_up else SUN_DIRECTION
    sun = {"falloff": "sun", "radius": SUN_RADIUS, "height": source.elevation}
    return Packed.like(**vars(source) | sun | {"direction": direction})
