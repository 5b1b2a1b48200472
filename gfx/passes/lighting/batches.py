"""Lights as rows of numbers, in groups that can each be drawn at once."""

import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.core.arrays import common_length
from gfx.core.pixels import Bitmap
from gfx.passes.lighting.lights import Light, Lights, Sun
from gfx.world.overlaps import Boxes

# In the order that lighting/light.vert reads them, four to a texel.
_ALWAYS = (
    *("radius", "intensity"),
    *("flicker", "flicker_speed", "seed", "height"),
    *("size", "shadow_strength", "layers", "direction"),
    "softness",
)
_OPTIONAL = ("cone", "length", "shadow_length")
ROW = np.dtype(
    [("color", "f4", 4), ("position", "f4", 2), *[(name, "f4") for name in _ALWAYS + _OPTIONAL]]
)

_always, _optional = itemgetter(*_ALWAYS), itemgetter(*_OPTIONAL)
_pack = struct.Struct(f"6f{len(_ALWAYS + _OPTIONAL)}f").pack


class Style(NamedTuple):
    """What the lights of one draw have in common. These are the shader's switches."""

    falloff: str | None
    cookie: Bitmap | None
    shadows: bool
    cone: bool
    line: bool
    finite: bool
    """Whether their shadows have a length."""
    sun: bool

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Style":
        get = values.get
        cone, line, finite = (get(name) is not None for name in _OPTIONAL)
        sun = "position" not in values
        cookie = get("cookie") and values["cookie"].interned
        return cls(get("falloff"), cookie, values["shadows"], cone, line, finite, sun)


class Batch:
    """Lights of one style. It never changes, so it is known by its identity."""

    def __init__(self, style: Style, rows: NDArray[np.void]) -> None:
        self.style = style
        self.rows = rows
        self.floats = rows.view(np.float32)
        self.flickers = bool(rows["flicker"].any())
        self.reach = rows["radius"] + rows["length"] / 2

    @cached_property
    def boxes(self) -> Boxes:
        """What each light can reach."""
        x, y = self.rows["position"].T
        return np.array([x - self.reach, y - self.reach, x + self.reach, y + self.reach])


def batch_of(source: Light | Lights | Sun) -> Batch:
    """The lights of one snapshot."""
    values = {"height": vars(source).get("elevation")} | vars(source)
    rows = np.zeros(common_length(source), ROW)
    for name in ROW.names or ():
        if values.get(name) is not None:
            rows[name] = values[name]
    return Batch(Style.of(values), rows)


def batches_of(sources: Sequence[object]) -> list[Batch]:
    """The separate `Light`s among some snapshots."""
    rows = defaultdict(list)
    for light in sources:
        if isinstance(light, Light) and light.enabled:
            style, row = _packed(vars(light))
            rows[style].append(row)
    return [Batch(style, np.frombuffer(b"".join(rows[style]), ROW)) for style in rows]


def _packed(values: Mapping[str, Any]) -> tuple[Style, bytes]:
    """A light's style, and its row."""
    cone, length, shadow_length = _optional(values)
    row = _pack(
        *values["color"],
        *values["position"],
        *_always(values),
        cone or 0,
        length or 0,
        shadow_length or 0,
    )
    return Style.of(values), row
