"""A whole picture's worth of settings."""

from collections.abc import Iterable
from typing import Any

from gfx.core.camera import Camera
from gfx.core.errors import BadValueError
from gfx.core.graph import Held, Link
from gfx.core.kinds import is_number
from gfx.core.node import Node
from gfx.core.param import Param, param, required
from gfx.core.size import Dimensions
from gfx.gpu.base import Input


class Placed(Link[Held]):
    """A node that has a position."""

    def check(self, value: Any) -> Any:
        if "position" not in super().check(value).params:
            raise BadValueError("must have a position")
        return value


class TimeSpan(Param[Iterable[float] | None, tuple[float, float] | None]):
    """A start and an end."""

    animated = False

    def check(self, value: Any) -> tuple[float, float]:
        match value:
            case [start, end] if is_number(start) and is_number(end) and 0 <= start < end < 1e9:
                return float(start), float(end)
        raise BadValueError("must be (start, end) in seconds, with 0 <= start < end")


class Scene(Node):
    """An output pass with the size and camera that it was laid out for.

    A renderer of another size shows the same scene scaled to cover it.
    """

    output: Input = required(doc="The last pass.")
    size: Dimensions = param((1280, 720), unit="px", doc="The picture's width and height.")
    camera: Link[Camera | None] = param(None, doc="Without one, world and screen coincide.")
    pointer: Placed[Node | None] = param(
        None, doc="In a window, the mouse moves the `position` of this light, emitter or pass."
    )
    scale_to_cover: bool = param(
        True, doc="If false, a renderer of another size shows more or less of the world instead."
    )
    loop_range: TimeSpan = param(None, unit="s", doc="The stretch that a window plays in a loop.")
