"""The gradients that fill shapes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from gfx.core.arrays import Floats, Gradient, frozen
from gfx.core.errors import BadValueError
from gfx.core.gradients import Mix, gradient_in
from gfx.core.kinds import Choice, Flag, OptionalPoint
from gfx.core.node import Node
from gfx.core.param import param

MAX_GRADIENTS = 4096
TEXELS = 1021  # Of a gradient. Up to 7 evenly spaced stops land on texels.


class Fill(Node):
    """A linear or radial gradient for `Shapes`. It multiplies a shape's colour."""

    colors: Gradient = param(
        ("white", "black"), doc="One colour, evenly spaced colours, or (position, colour) stops."
    )
    kind: Choice[Literal["linear", "radial"]] = param("linear", doc="Bands, or rings.")
    start: OptionalPoint = param(
        None, doc="Where the first colour is. None is the top, or the middle for rings."
    )
    end: OptionalPoint = param(None, doc="Where the last colour is. None is the bottom.")
    relative: Flag = param(
        True, doc="`start` and `end` are shares of each shape's box, not points of the shape."
    )
    mix: Choice[Mix] = param("linear", doc="The colour space in which colours are mixed.")

    def validate(self) -> None:
        if not self.relative and None in (self.start, self.end):
            raise BadValueError("Fill: relative=False needs both `start` and `end`")


class FillRows(NamedTuple):
    """A row for each fill, as shape.vert reads them, and the different gradients among them."""

    ends: Floats
    kinds: Floats
    """The index of the gradient, 1 if it is radial, and 1 if it is relative."""
    gradients: tuple[tuple[bytes, Mix], ...]


def fill_rows(fills: Sequence[Fill], y_up: bool) -> FillRows:
    gradients: dict[tuple[bytes, Mix], int] = {}
    ends, kinds = [], []
    for fill in fills:
        radial = fill.kind == "radial"
        start = fill.start or (0.5, 0.5 if radial else float(y_up))
        ends.append((*start, *(fill.end or (0.5, float(not y_up)))))
        index = gradients.setdefault((fill.colors.tobytes(), fill.mix), len(gradients))
        kinds.append((index, radial, fill.relative))
    if len(gradients) > MAX_GRADIENTS:
        raise BadValueError(
            f"Shapes: fills has {len(gradients):,} different gradients; "
            f"the limit is {MAX_GRADIENTS:,}"
        )
    return FillRows(frozen(ends), frozen(kinds), tuple(gradients))


def gradient_rows(gradients: Sequence[tuple[bytes, Mix]]) -> Floats:
    """(G, TEXELS, 4): an image with a row for each gradient."""
    rows = np.empty((len(gradients), TEXELS, 4), np.float32)
    places = np.linspace(0, 1, TEXELS)
    for row, (stops, mix) in zip(rows, gradients, strict=True):
        table = gradient_in(np.frombuffer(stops, np.float32).reshape(-1, 5), mix, TEXELS - 1)[0]
        known = np.linspace(0, 1, len(table))
        row.T[:] = [np.interp(places, known, channel) for channel in table.T]
    return rows
