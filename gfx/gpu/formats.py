"""What the numbers of a picture or a texture mean."""

from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple


class Space(Enum):
    COLOR = auto()
    """Linear light. It is encoded for output, and to be read as data: a normal map's file gets
    its own numbers back."""
    LINEAR = auto()
    """Floats that were never sRGB. They are encoded for output, and read as data as they are."""
    DATA = auto()
    """Noise, heights and normals. They are shown and read as they are."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and formats are cache keys.


class Format(NamedTuple):
    space: Space = Space.COLOR
    precise: bool = False
    """Whether it needs full floats, where a GPU would use half floats."""
    glows: bool = False
    """Whether it may hold more light than its alpha can carry: a halo over clear pixels."""
    dither: bool = False
    """Whether to dither when it is rounded to 8 bits."""
    in_world: bool = False
    """Whether it is an image that turns with the camera, so that any normals in it must too."""

    @cache  # noqa: B019 - There are only a few formats.
    def but(self, **changes: Any) -> "Format":
        return self._replace(**changes)

    @cache  # noqa: B019
    def to(self, space: Space) -> "Format":
        """The same with its numbers taken to be of another space."""
        return self._replace(space=space, precise=space is not Space.COLOR, in_world=False)

    @cache  # noqa: B019
    def after(self, source: "Format") -> "Format":
        """With what a picture that it was made from asks of the output."""
        return self._replace(glows=self.glows or source.glows, dither=self.dither or source.dither)


COLOR = Format()
DATA = COLOR.to(Space.DATA)
