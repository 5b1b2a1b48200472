"""What the readers of fonts and of SVG files share."""

from importlib import import_module
from typing import Any

import numpy as np

from gfx.core.errors import GfxError
from gfx.core.paths import Doubles

Point = tuple[float, float]


class MissingExtraError(GfxError):
    """The `vector` extra is not installed."""


def library(caller: str, name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise MissingExtraError(f'{caller} needs {name}: pip install "gfx2d[vector]"') from None


class Pen:
    """Turns lines and curves into paths of cubics. Its methods are those of fontTools' pens."""

    def __init__(self) -> None:
        self._paths: list[list[complex]] = []

    def paths(self) -> list[Doubles]:
        drawn = [np.array(path) for path in self._paths if len(path) > 1]
        return [path.view(np.float64).reshape(-1, 2) for path in drawn]

    def moveTo(self, point: Point) -> None:
        self._paths.append([complex(*point)])

    def lineTo(self, point: Point) -> None:
        start, end = self._paths[-1][-1], complex(*point)
        self._paths[-1] += start + (end - start) / 3, end + (start - end) / 3, end

    def qCurveTo(self, handle: Point, point: Point) -> None:
        start, pull, end = self._paths[-1][-1], complex(*handle), complex(*point)
        self._paths[-1] += pull + (start - pull) / 3, pull + (end - pull) / 3, end

    def curveTo(self, first: Point, second: Point, point: Point) -> None:
        self._paths[-1] += complex(*first), complex(*second), complex(*point)

    def closePath(self) -> None:
        """Makes the path end exactly where it starts, which is how gfx knows a closed one."""
        path = self._paths[-1]
        start = path[0]
        # Relative coordinates add up their rounding, and a tiny last line would spoil the join.
        if abs(path[-1] - start) > 1e-9 * max(map(abs, path)):
            self.lineTo((start.real, start.imag))
        path[-1] = start
