"""Areas that cut an SVG file's outlines. Skia's path operations do the geometry."""

from itertools import groupby
from typing import Any

import numpy as np

from gfx.core.errors import GfxError
from gfx.core.paths import Doubles, Indices, bernstein, cubics_of, evaluate, first_part
from gfx.vector.pen import Pen, library

SAMPLES = 64  # An unfilled cubic is tested at so many steps for where it crosses an edge.
SLACK = 1e-3  # In pixels: what reaches no further past a rectangle is in it.


class Region:
    """An area, which is empty at first."""

    def __init__(self) -> None:
        self._skia = library("svg_paths", "pathops")
        self._area = self._skia.Path()

    def paint(self, paths: list[Doubles], rule: str, shown: bool) -> None:
        """Adds the inside of some paths, or takes it away."""
        self._area = self._combine(self._path(paths, rule), "UNION" if shown else "DIFFERENCE")

    def cut(self, paths: list[Doubles], rule: str | None) -> list[Doubles]:
        """What is in the area of a filled shape, or of lines if there is no `rule`."""
        bounds, points = np.reshape(self._area.bounds, (2, 2)), np.concatenate(paths)
        is_box = self._area.area > 0.99999 * np.prod(bounds[1] - bounds[0])
        if is_box and ((bounds[0] - SLACK <= points) & (points <= bounds[1] + SLACK)).all():
            return paths
        if rule is None:
            return [piece for path in paths for piece in self._pieces(path)]
        shape, pen = self._path(paths, rule), Pen()
        if not self._combine(shape, "REVERSE_DIFFERENCE"):
            return paths
        steps = pen.moveTo, pen.lineTo, pen.qCurveTo, None, pen.curveTo, pen.closePath
        for verb, handles in self._combine(shape, "INTERSECTION"):
            steps[verb](*handles)  # type: ignore[misc]
        return pen.paths()

    def _combine(self, other: Any, operation: str) -> Any:
        try:
            return self._skia.op(self._area, other, self._skia.PathOp[operation])
        except self._skia.PathOpsError:
            raise GfxError("its outlines are too tangled") from None

    def _path(self, paths: list[Doubles], rule: str) -> Any:
        made = self._skia.Path()
        made.fillType = self._skia.FillType["EVEN_ODD" if rule == "evenodd" else "WINDING"]
        for path in paths:
            made.moveTo(*path[0])
            cubics = cubics_of(path)
            straight = abs(np.diff(cubics, 2, axis=1)).max(axis=(1, 2)) < 1e-6
            for cubic, is_line in zip(cubics.reshape(-1, 8).tolist(), straight, strict=True):
                made.lineTo(*cubic[6:]) if is_line else made.cubicTo(*cubic[2:])
            made.close()
        return made

    def _holds(self, points: Doubles) -> Indices:
        return np.fromiter(
            map(self._area.contains, zip(*points.reshape(-1, 2).T, strict=True)), np.intp
        )

    def _pieces(self, path: Doubles) -> list[Doubles]:
        """A line, split where it crosses the edge, without the parts outside."""
        cubics, t = cubics_of(path), np.linspace(0, 1, SAMPLES + 1)
        inside = self._holds(evaluate(cubics, t)).reshape(len(cubics), -1)
        if inside.all():
            return [path]
        parts: list[tuple[int, Doubles]] = []
        for cubic, row in zip(cubics, inside, strict=True):
            steps = np.flatnonzero(np.diff(row))
            crossings = t[steps]
            for halving in range(1, 16 if len(steps) else 0):
                tried = crossings + 0.5**halving / SAMPLES
                same = self._holds(bernstein(tried) @ cubic) == row[steps]
                crossings = np.where(same, tried, crossings)
            starts, ends = np.append(0, crossings), np.append(crossings, 1)
            heads = first_part(cubic[:, None], ends[:, None])
            own = first_part(heads[::-1], 1 - (starts / ends.clip(min=1e-12))[:, None])[::-1]
            parts += zip(row[np.append(0, steps + 1)], own.swapaxes(0, 1), strict=True)
        runs = [[c for _, c in run] for kept, run in groupby(parts, lambda part: part[0]) if kept]
        return [np.concatenate([run[0][:1], *[cubic[1:] for cubic in run]]) for run in runs]
