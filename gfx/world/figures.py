"""What a `Billboards` tells the passes above it about the things that stand on the ground."""

from typing import Any, NamedTuple

from gfx.core.arrays import Floats
from gfx.gpu.resources import Texture


class Figures(NamedTuple):
    """Every figure of a `Billboards` and of those under it. billboards/figure.glsl reads them."""

    rows: Floats
    """(N, 28), back to front. It is the same object for as long as nothing moves."""
    table: Texture
    """The rows, for `gfx_fetch`."""
    atlas: Texture
    """Their images, as sRGB with straight alpha. Mipmap levels 0 to 3 keep the images apart."""
    layers: tuple[Any, ...]
    """What the rows were made from, for another `Billboards` to add to."""
