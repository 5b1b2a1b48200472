"""Walks an SVG document, and names what cannot become a path.

svgelements reads the path data, basic shapes, lengths and transforms. Its own walk is not used: it
passes over text and broken links in silence, and draws masks and symbols that are only defined.
"""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PIL import ImageColor

from gfx.core.errors import GfxError, suggest
from gfx.core.paths import Doubles, cubics_of, evaluate
from gfx.vector.pen import MissingExtraError, Pen, library
from gfx.vector.region import Region

MAX_ELEMENTS = 200_000
ARC_STEP = math.pi / 4  # A cubic over this angle is within 5 millionths of the radius.

_HREFS = "href", "{http://www.w3.org/1999/xlink}href"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_SHAPES = {"path": "Path", "rect": "Rect", "circle": "Circle", "ellipse": "Ellipse"}
_SHAPES |= {"line": "SimpleLine", "polyline": "Polyline", "polygon": "Polygon"}
_SIZES = {"rect": ("width", "height"), "circle": ("r",), "ellipse": ("rx", "ry")}
_NOT_DRAWN = {
    *("defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "font", "view"),
    *("linearGradient", "radialGradient", "style", "script", "title", "desc", "metadata"),
    *("animate", "animateTransform", "animateMotion", "set", "font-face", "color-profile"),
}
_TEXTS = "text", "flowRoot"
_INHERITED = {"fill": "black", "stroke": "none", "fill-rule": "nonzero", "visibility": "visible"}
_INHERITED |= {"clip-rule": "nonzero"}
# Which side of the viewport a percentage is of: its width, its height, or their mean square.
_SIDES = dict.fromkeys(["x", "x1", "x2", "cx", "rx", "width"], 0) | {"r": 2}
_SIDES |= dict.fromkeys(["y", "y1", "y2", "cy", "ry", "height"], 1)

Style = dict[str, str]


class Drawn(NamedTuple):
    """One element's paths, in the file's CSS pixels."""

    paths: list[Doubles]
    style: Style


class _Context(NamedTuple):
    """What an element hands down to its children."""

    style: Style
    matrix: Any
    viewport: tuple[float, float]
    chosen: bool
    """Whether this is in the part that was asked for."""
    users: tuple[Element, ...] = ()
    """The `use` elements, clips and masks that led here."""
    clipping: bool = False
    """Whether this is in a clip, where only the inside of an outline counts."""


class Document:
    def __init__(self, root: Element) -> None:
        if _tag(root) != "svg":
            raise GfxError(f"it is not an SVG file: it starts with <{_tag(root)}>")
        self._svg, self._root = library("svg_paths", "svgelements"), root
        self._by_id = {name: each for each in root.iter() if (name := each.get("id"))}
        self._rules = _rules("".join(e.text or "" for e in root.iter() if _tag(e) == "style"))
        self._count, self._wanted = 0, root
        self.size = (100.0, 100.0)
        self.ignored: dict[str, None] = {}
        """The clips and masks that have no outline to cut by."""

    def drawn(self, name: str | None) -> list[Drawn]:
        """All that shows, or that of the element with this id or Inkscape label."""
        if name is not None:
            labels = {label: each for each in self._root.iter() if (label := each.get(_LABEL))}
            if name not in (known := labels | self._by_id):
                raise GfxError(f"no element has the id {name!r}. {suggest(name, [*known][:200])}")
            self._wanted = known[name]
        return self._walk(self._root, _Context(_INHERITED, self._svg.Matrix(), self.size, False))

    def _walk(self, element: Element, outer: _Context, size: Style | None = None) -> list[Drawn]:
        """`size` is given for the target of a `use`."""
        tag = "svg" if size is not None and _tag(element) == "symbol" else _tag(element)
        if tag in _NOT_DRAWN or tag.startswith("{"):  # Or an editor's own element.
            return []
        self._count += 1
        if self._count > MAX_ELEMENTS:
            raise GfxError(f"it draws more than the limit of {MAX_ELEMENTS:,} elements")
        style = self._style(element, outer.style)
        if outer.clipping:
            style |= {"fill": "black", "fill-rule": style["clip-rule"], "opacity": "1"}
        if style.get("display") == "none" or style.get("opacity") in ("0", "0.0"):
            return []
        with _naming(element):
            here = outer._replace(style=style, chosen=outer.chosen or element is self._wanted)
            if "transform" in style:
                here = here._replace(matrix=self._svg.Matrix(style["transform"]) * here.matrix)
            if tag == "use":
                shift = [self._length(style, key, here) or 0 for key in "xy"]
                here = here._replace(matrix=self._svg.Matrix.translate(*shift) * here.matrix)
            if tag == "svg":
                here = self._viewport(element, style | (size or {}), here)
            if tag in ("svg", "g", "a", "switch"):
                drawn = [each for child in _children(element) for each in self._walk(child, here)]
            else:
                drawn = self._leaf(element, here) if here.chosen else []
            return self._clipped(self._clipped(drawn, "clip-path", here), "mask", here)

    def _leaf(self, element: Element, here: _Context) -> list[Drawn]:
        tag, style = _tag(element), here.style
        if tag == "use":
            return self._used(element, here)
        if style["visibility"] != "visible" or style["fill"] == style["stroke"] == "none":
            return []
        if tag in _SHAPES:
            lengths = {key: self._length(style, key, here) for key in _SIDES}
            values = {key: length for key, length in lengths.items() if length is not None}
            if tag == "ellipse":  # A radius that is left out is the same as the other.
                values = dict.fromkeys(["rx", "ry"], values.get("rx", values.get("ry", 0))) | values
            if any(values.get(key, 0) <= 0 for key in _SIZES.get(tag, ())):
                return []
            values |= {key: style[key] for key in ("d", "points") if key in style}
            paths = _paths(getattr(self._svg, _SHAPES[tag])(values), here.matrix)
            return [Drawn(paths, style)] if paths else []
        if tag in _TEXTS and not "".join(element.itertext()).strip():
            return []
        advice = "convert it to paths in the editor" if tag in _TEXTS else "remove it"
        raise GfxError(f"{_describe(element)} is not supported: {advice}, or pick a part with id=")

    def _used(self, use: Element, here: _Context) -> list[Drawn]:
        link = next(filter(None, map(use.get, _HREFS)), "").strip()
        if not link.startswith("#"):
            raise GfxError(f"{_describe(use)} refers to {link!r}; only this file is ever read")
        if (target := self._by_id.get(link[1:])) is None:
            raise GfxError(f"{_describe(use)} refers to {link!r}, which is not in the file")
        if use in here.users:
            raise GfxError(f"{_describe(use)} refers to {link!r}, which holds it")
        size: Style = {key: here.style[key] for key in ("width", "height") if key in here.style}
        return self._walk(target, here._replace(users=(*here.users, use)), size)

    def _viewport(self, element: Element, style: Style, here: _Context) -> _Context:
        box = self._svg.Viewbox(style["viewBox"]) if style.get("viewBox", "").strip() else None
        if element is self._root:  # No page lies round it for a position or a percentage.
            style = {
                key: text for key, text in style.items() if key not in "xy" and "%" not in text
            }
        x, y, width, height = (self._length(style, k, here) for k in ("x", "y", "width", "height"))
        if element is self._root and box:
            width = width or (height * box.width / box.height if height else box.width)
            height = height or width * box.height / box.width
        size = width or here.viewport[0], height or here.viewport[1]
        if element is self._root:
            self.size = size
        if not box:
            return here._replace(
                matrix=self._svg.Matrix.translate(x or 0, y or 0) * here.matrix, viewport=size
            )
        view = box.x, box.y, box.width, box.height
        fit = box.viewbox_transform(x or 0, y or 0, *size, *view, style.get("preserveAspectRatio"))
        return here._replace(matrix=self._svg.Matrix(fit) * here.matrix, viewport=view[2:])

    def _length(self, style: Style, key: str, here: _Context) -> Any:
        if style.get(key, "auto") in ("auto", ""):
            return None
        sides = *here.viewport, math.hypot(*here.viewport) / math.sqrt(2)
        length = self._svg.Length(style[key])
        return float(length.value(ppi=96, relative_length=sides[_SIDES[key]], font_size=16))

    def _style(self, element: Element, outer: Style) -> Style:
        """Its attributes, under those of the style sheet, under those of its `style`."""
        tag, classes = _tag(element), element.get("class", "").split()
        selectors = "*", tag, *[f"{before}.{name}" for before in ("", tag) for name in classes]
        style = {key: value.strip() for key, value in element.items()}
        for selector in (*selectors, f"#{element.get('id')}"):
            style |= self._rules.get(selector, {})
        style |= _declarations(element.get("style", ""))
        own = {key: value for key, value in style.items() if value != "inherit"}
        return {key: outer[key] for key in _INHERITED} | own

    def _clipped(self, drawn: list[Drawn], key: str, here: _Context) -> list[Drawn]:
        """What is left by the clip or the mask that the style names under `key`."""
        link = re.search(r"#([^'\")]+)", here.style.get(key, ""))
        clip = self._by_id.get(link[1]) if link and drawn else None
        if clip is None or clip in here.users:
            return drawn
        try:
            region = self._region(clip, drawn, here)
            rules = [None if style["fill"] == "none" else style["fill-rule"] for _, style in drawn]
            cut = [
                each._replace(paths=region.cut(each.paths, rule))
                for each, rule in zip(drawn, rules, strict=True)
            ]
        except MissingExtraError:
            raise
        except GfxError:
            self.ignored[_describe(clip)] = None
            return drawn
        return [each for each in cut if each.paths]

    def _region(self, clip: Element, drawn: list[Drawn], here: _Context) -> Region:
        style, matrix = self._style(clip, _INHERITED), here.matrix
        if "objectBoundingBox" in (style.get("clipPathUnits"), style.get("maskContentUnits")):
            paths = [_transformed(path, ~matrix) for each in drawn for path in each.paths]
            points = np.concatenate([polygon(path) for path in paths])
            (x, y), (width, height) = points.min(axis=0), np.ptp(points, axis=0)
            matrix = self._svg.Matrix(width, 0, 0, height, x, y) * matrix
        matrix = self._svg.Matrix(style.get("transform", "")) * matrix
        is_mask = _tag(clip) == "mask"
        inside = _Context(style, matrix, here.viewport, True, (*here.users, clip), not is_mask)
        region, parts = Region(), [each for child in clip for each in self._walk(child, inside)]
        for paths, own in self._clipped(parts, "clip-path", inside):
            if own["fill"] == "none":
                raise GfxError("a stroke has no inside")
            hides = is_mask and style.get("mask-type") != "alpha" and _is_dark(own["fill"])
            region.paint(paths, own["fill-rule"], not hides)
        return region


def _paths(shape: Any, matrix: Any) -> list[Doubles]:
    """Arcs become cubics before the transform, under which a skewed arc would lose its axes."""
    pen, closed = Pen(), False
    for segment in shape.segments(transformed=False):
        kind = type(segment).__name__
        if kind == "Move" or closed:
            pen.moveTo(segment.end if kind == "Move" else segment.start)
        if closed := kind == "Close":
            pen.closePath()
        elif kind == "QuadraticBezier":
            pen.qCurveTo(segment.control, segment.end)
        elif kind == "CubicBezier":
            pen.curveTo(segment.control1, segment.control2, segment.end)
        elif kind == "Arc" and abs(segment.sweep) > 1e-5:
            for curve in segment.as_cubic_curves(math.ceil(abs(segment.sweep) / ARC_STEP - 1e-6)):
                pen.curveTo(curve.control1, curve.control2, curve.end)
        elif kind != "Move":
            pen.lineTo(segment.end)
    paths = pen.paths()
    if not all(np.isfinite(path).all() for path in paths):
        raise ValueError
    return [_transformed(path, matrix) for path in paths]


def _transformed(path: Doubles, m: Any) -> Doubles:
    return np.asarray(path @ [(m.a, m.b), (m.c, m.d)] + (float(m.e), float(m.f)))


def polygon(path: Doubles) -> Doubles:
    return evaluate(cubics_of(path), np.linspace(0, 1, 9)).reshape(-1, 2)


def _is_dark(paint: str) -> bool:
    with suppress(ValueError):  # A gradient counts as light.
        return ImageColor.getcolor(paint, "L") < 128  # type: ignore[operator]
    return False


@contextmanager
def _naming(element: Element) -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise GfxError(f"{_describe(element)} is malformed: check its numbers") from None


def _rules(sheet: str) -> dict[str, Style]:
    rules: dict[str, Style] = {}
    for rule in re.sub(r"/\*.*?(\*/|\Z)", "", sheet, flags=re.DOTALL).split("}"):
        selectors, _, body = rule.partition("{")
        for selector in selectors.split(","):
            rules.setdefault(selector.strip(), {}).update(_declarations(body))
    return rules


def _declarations(text: str) -> Style:
    pairs = (each.partition(":") for each in text.split(";"))
    return {key.strip(): value.partition("!")[0].strip() for key, colon, value in pairs if colon}


def _children(element: Element) -> list[Element]:
    """A `switch` draws its first child that needs no extension. Illustrator writes one."""
    if _tag(element) != "switch":
        return list(element)
    usable = [child for child in element if "requiredExtensions" not in child.attrib]
    return [child for child in usable if _tag(child) not in _NOT_DRAWN][:1]


def _tag(element: Element) -> str:
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def _describe(element: Element) -> str:
    name = element.get("id")
    return f'<{_tag(element)} id="{name}">' if name else f"<{_tag(element)}>"
