"""The size of a picture."""

from collections.abc import Iterable
from typing import Any

from gfx.core.camera import Size
from gfx.core.errors import BadValueError
from gfx.core.param import Param

MAX_SIDE = 16384
MAX_PIXELS = 8192 * 8192


def check_size(value: Any, least: int = 1) -> Size:
    """Two whole numbers within the stated limits."""
    try:
        width, height = value
        whole = all(least <= side <= MAX_SIDE and side % 1 == 0 for side in (width, height))
        if whole and int(width) * int(height) <= MAX_PIXELS:
            return int(width), int(height)
    except (TypeError, ValueError):
        pass
    raise BadValueError(
        f"must be (width, height): whole numbers from {least} to {MAX_SIDE}, "
        f"and {MAX_PIXELS:,} pixels at most"
    )


def power_of_two(count: int) -> int:
    """The least one that is at least `count`. The pool can reuse memory of such sizes."""
    return 1 << (count - 1).bit_length()


class Dimensions(Param[Iterable[int], Size]):
    """The width and height of a picture."""

    animated = False

    def check(self, value: Any) -> Size:
        return check_size(value)
