"""Gradients whose colours are mixed in another space than linear light."""

from typing import Literal, TypeAlias

import numpy as np

from gfx.core.arrays import Floats, frozen, gradient_table
from gfx.core.color import linear_to_srgb, srgb_to_linear

Mix: TypeAlias = Literal["linear", "srgb", "oklab"]

# Björn Ottosson's OKLab is a linear map of the cube roots of these cone responses. Mixing commutes
# with a linear map, so the roots are all that a gradient needs.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_FROM_CONES = np.linalg.inv(_TO_CONES)


def gradient_in(stops: Floats, mix: Mix, at_least: int = 1024) -> Floats:
    """`gradient_table`, with colours mixed in a space. As in CSS, they are premultiplied there."""
    if mix == "linear":
        return gradient_table(stops, at_least)
    positions, rgb, alpha = np.split(stops.astype(np.float64), [1, 4], axis=1)
    rgb = rgb / np.maximum(alpha, 1e-12)
    encoded = linear_to_srgb(rgb) if mix == "srgb" else np.cbrt(rgb @ _TO_CONES)
    table = gradient_table(frozen(np.hstack([positions, encoded * alpha, alpha])), at_least)
    encoded, alpha = np.split(table.astype(np.float64), [3], axis=-1)
    encoded = encoded / np.maximum(alpha, 1e-12)
    rgb = srgb_to_linear(encoded) if mix == "srgb" else encoded**3 @ _FROM_CONES
    return frozen(np.concatenate([rgb.clip(0, 1) * alpha, alpha], axis=-1))
