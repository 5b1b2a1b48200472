"""A whole picture's worth of settings."""

from typing import Any

from gfx.core.camera import Camera
from gfx.core.errors import BadValueError
from gfx.core.graph import Held, Link
from gfx.core.node import Node
from gfx.core.param import param, required
from gfx.core.size import Dimensions
from gfx.gpu.base import Input


class Placed(Link[Held]):
    """A node that has a position."""

    def check(self, value: Any) -> Any:
        if "position" not in super().check(value).params:
            raise BadValueError("must have a position")
        return value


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
