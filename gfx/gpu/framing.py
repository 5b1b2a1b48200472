"""Other views of a frame's scene, for a pass that reads more or less of it than the frame shows."""

import math
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from gfx.core.camera import Size, View, view_of


class Framing(NamedTuple):
    """How a pass wants an input drawn, compared with its own view."""

    margin: int = 0
    """More pixels on every side."""
    shrink: float = 1.0
    """How many of those pixels one of the input's spans."""
    stage: Size | None = None
    """In place of all that, a scene of its own with no camera, so many world units large."""

    def apply(self, view: View) -> View:
        if self.stage:
            width, height = (max(round(side * view.zoom), 1) for side in self.stage)
            return view_of(None, (width, height), self.stage)
        width, height = (math.ceil((side + 2 * self.margin) / self.shrink) for side in view.size)
        return replace(view, size=(width, height), zoom=view.zoom / self.shrink)


SAME = Framing()
Framings: TypeAlias = tuple[Framing, ...]
"""What leads from the frame's view to another. Unlike that view, it stays as the camera moves."""
