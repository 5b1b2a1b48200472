"""The outlines in an SVG file, as paths."""

import gzip
import io
import warnings
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from gfx.core.errors import GfxError
from gfx.core.files import PathLike, as_path
from gfx.core.outlines import Shape
from gfx.core.paths import Doubles, Indices
from gfx.vector.pen import MissingExtraError
from gfx.vector.svg_document import Document, Drawn, polygon

MAX_BYTES = 256 << 20


def svg_paths(
    file: PathLike, *, id: str | None = None, y_up: bool = False, split: bool = False
) -> list[Any]:
    """The outlines in an SVG file, as a list of paths; with `split`, a list for each element.

    Units are the file's CSS pixels, from its top left corner, or with `y_up` its bottom left. `id`
    picks one element, group or layer. Closed paths run so that the nonzero rule fills them as the
    file does. No other file or address is ever read.
    """
    path = as_path(file, "svg_paths: file")
    try:
        document = Document(_read(path))
        shapes = _oriented(document.drawn(id))
    except MissingExtraError:
        raise
    except GfxError as error:
        raise GfxError(f"svg_paths: {path}: {error}") from None
    except RecursionError:
        raise GfxError(f"svg_paths: {path}: its elements are nested too deeply") from None
    if document.ignored:
        cuts = ", ".join([*document.ignored][:5])
        warnings.warn(f"svg_paths: {path}: the outlines are not cut by {cuts}", stacklevel=2)
    if y_up:
        shapes = [Shape(p * (1, -1) + (0, document.size[1]) for p in shape) for shape in shapes]
    return shapes if split else Shape(path for shape in shapes for path in shape)


def _read(path: Path) -> ElementTree.Element:
    try:
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):  # An .svgz file.
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise GfxError(f"it holds more than the limit of {MAX_BYTES >> 20} MiB")
        return ElementTree.fromstring(content.lstrip(b" \t\r\n"))
    except (OSError, EOFError, zlib.error) as error:
        raise GfxError(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise GfxError(f"it is not an SVG file: {error}") from None


def _oriented(elements: list[Drawn]) -> list[Shape]:
    """Turns paths round so that holes stay holes, and elements that overlap do not cancel."""
    shapes, way = [], 0.0
    for paths, style in elements:
        if style["fill"] != "none":
            polygons = [polygon(path) for path in paths]
            areas = np.array([*map(_area, polygons)])
            own = np.sign(areas[abs(areas).argmax()])
            way = way or own
            turned = np.full(len(paths), own * way < 0)
            if style["fill-rule"] == "evenodd":
                turned = areas * way * (-1) ** _depths(polygons, abs(areas)) < 0
            paths = [p[::-1].copy() if turn else p for p, turn in zip(paths, turned, strict=True)]
        shapes.append(Shape(paths))
    return shapes


def _area(corners: Doubles) -> float:
    x, y = (corners - corners[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def _depths(polygons: list[Doubles], areas: Doubles) -> Indices:
    """Inside how many of the others each polygon lies."""
    xs, ys = np.array([each[3] for each in polygons]).T  # Not corners, where paths touch.
    order, depths = xs.argsort(), np.zeros(len(polygons), np.intp)
    rising = xs[order]
    for starts, area in zip(polygons, areas, strict=True):
        (left, top), (right, bottom) = starts.min(axis=0), starts.max(axis=0)
        near, ends = order[slice(*rising.searchsorted([left, right]))], np.roll(starts, -1, axis=0)
        for index in near[(top < ys[near]) & (ys[near] < bottom) & (areas[near] < area)]:
            x, y = xs[index], ys[index]
            crossing = (starts[:, 1] <= y) != (ends[:, 1] <= y)
            (ax, ay), (bx, by) = starts[crossing].T, ends[crossing].T
            depths[index] += (ax + (bx - ax) * (y - ay) / (by - ay) > x).sum() % 2
    return depths
