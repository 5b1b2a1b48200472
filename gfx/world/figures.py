"""What a `Billboards` tells the passes above it about the things that stand on the ground."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gfx.gpu.resources import Texture

ROW = np.dtype(
    [
        *[(name, "f4") for name in ("x", "y", "width", "height", "top", "roof", "shadow", "id")],
        *[("regions", "f4", 8), ("tint", "f4", 4), ("flash", "f4", 4)],
        *[("turn", "c8"), ("flags", "f4"), ("intensity", "f4")],
    ]
)
"""A figure, as billboards/figure.glsl describes it. `x` and `y` are its foot."""


class Figures(NamedTuple):
    """Every figure of a `Billboards` and of those under it. billboards/figure.glsl reads them."""

    rows: NDArray[np.void]
    """Of the type `ROW`, back to front. It is the same object for as long as nothing moves."""
    table: Texture
    """The rows, for `gfx_fetch`."""
    atlas: Texture
    """Their images, as sRGB with straight alpha. Mipmap levels 0 to 3 keep the images apart."""
    glows: bool
    """Whether any has an emissive image."""
    has_unlit: bool
    layers: tuple[Any, ...]
    """What the rows were made from, for another `Billboards` to add to."""
