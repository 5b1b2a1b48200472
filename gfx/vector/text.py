"""Text as paths. HarfBuzz shapes it and reads the outlines."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from PIL import ImageFont

from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.files import PathLike, as_path
from gfx.core.kinds import POSITIVE, Choice, Flag, Number, OptionalNumber, Point, PointLike
from gfx.core.node import Node
from gfx.core.outlines import Shape
from gfx.core.param import param
from gfx.core.paths import Doubles
from gfx.vector.pen import Pen, library

Align = Literal["left", "center", "right"]

TAB_SIZE = 4
_SHIFTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class _Layout(Node):
    """The arguments of `text_paths`, declared so that they are checked like any parameter."""

    size: Number = param(32.0, range=POSITIVE, doc="")
    position: Point = param((0.0, 0.0), doc="")
    align: Choice[Align] = param("left", doc="")
    line_height: OptionalNumber = param(None, doc="")
    spacing: Number = param(0.0, doc="")
    y_up: Flag = param(False, doc="")


def text_paths(
    text: str,
    font: PathLike | None = None,
    size: float = 32.0,
    position: PointLike = (0, 0),
    *,
    align: Align = "left",
    line_height: float | None = None,
    spacing: float = 0.0,
    variations: Mapping[str, float] | None = None,
    y_up: bool = False,
    split: bool = False,
) -> list[Any]:
    """The outlines of some text, as a list of closed paths; with `split`, a list for each glyph.

    `font` is a TrueType or OpenType file, by default the Aileron that Pillow bundles. `size` is
    the em in world units. `position` is on the first baseline: at its start, or as `align` says.
    `line_height` is in ems, by default the font's own. `spacing` adds world units between letters.
    `variations` sets the axes of a variable font, as in `{"wght": 700}`.
    """
    if not isinstance(text, str):
        raise BadValueError(f"text_paths: text={brief(text)} must be a string")
    try:
        layout = _Layout(size, position, align, line_height, spacing, y_up).at(0)
    except BadValueError as error:
        raise BadValueError(str(error).replace("_Layout", "text_paths", 1)) from None
    face = _open(font, variations or {})
    scale = layout.size / face.em
    step = face.line_height if layout.line_height is None else layout.line_height * face.em
    to_world = np.array([scale, scale if layout.y_up else -scale])
    glyphs = []
    for row, line in enumerate(text.expandtabs(TAB_SIZE).splitlines()):
        placed, width = face.shape(line, layout.spacing / scale)
        start = np.array([-width * _SHIFTS[layout.align], -row * step])
        for paths, place in placed:
            origin = (start + place) * to_world + layout.position
            glyphs.append(Shape(path * to_world + origin for path in paths))
    return glyphs if split else Shape(path for glyph in glyphs for path in glyph)


class _Face:
    """A font, in its own units, with y up."""

    def __init__(self, name: str, content: bytes, variations: Mapping[str, float]) -> None:
        self._harfbuzz = library("text_paths", "uharfbuzz")
        self._name, face = name, self._harfbuzz.Face(content)
        if content.startswith((b"wOFF", b"wOF2")):
            raise GfxError(f"text_paths: {name} is a web font; convert it to .ttf or .otf")
        if not (face.glyph_count and {"glyf", "CFF ", "CFF2"} & {*face.table_tags}):
            raise GfxError(f"text_paths: {name} is not a TrueType or OpenType font with outlines")
        axes = [axis.tag for axis in face.axis_infos]
        for axis in variations.keys() - axes:
            raise BadValueError(f"text_paths: {name} has no axis {axis!r}. {suggest(axis, axes)}")
        self._font = self._harfbuzz.Font(face)
        self._font.set_variations(dict(variations))
        self._outlines: dict[int, list[Doubles]] = {}
        extents = self._font.get_font_extents("ltr")
        self.em: int = face.upem
        self.line_height: int = extents.ascender - extents.descender + extents.line_gap

    def shape(self, line: str, spacing: float) -> tuple[list[tuple[list[Doubles], Any]], float]:
        """The paths and place of each glyph that has ink, and the line's width."""
        buffer = self._harfbuzz.Buffer()
        buffer.add_codepoints([*map(ord, line)])
        buffer.guess_segment_properties()
        # Letters that are spaced apart should not be tied together.
        self._harfbuzz.shape(self._font, buffer, {"liga": False, "clig": False} if spacing else {})
        placed, x, cluster = [], 0.0, None
        for glyph, move in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if not glyph.codepoint:
                raise self._missing(line[glyph.cluster :])
            x += spacing * (cluster not in (None, glyph.cluster) and move.x_advance != 0)
            if paths := self._outline(glyph.codepoint):
                placed.append((paths, (x + move.x_offset, move.y_offset)))
            x, cluster = x + move.x_advance, glyph.cluster
        if not placed and any(unicodedata.category(letter)[0] in "LNPS" for letter in line):
            cause = "it is damaged, or holds pictures"
            raise GfxError(f"text_paths: {self._name} has no outlines for {brief(line)}: {cause}")
        return placed, x

    def _outline(self, glyph: int) -> list[Doubles]:
        if glyph not in self._outlines:
            pen = Pen()
            self._font.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = pen.paths()
        return self._outlines[glyph]

    def _missing(self, rest: str) -> BadValueError:
        letter = next((c for c in rest if not self._font.get_nominal_glyph(ord(c))), rest[0])
        name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
        return BadValueError(
            f"text_paths: {self._name} has no glyph for {letter!r} ({name}); give a font that has"
        )


def _open(font: PathLike | None, variations: Mapping[str, float]) -> _Face:
    try:
        axes = tuple((axis, float(value)) for axis, value in variations.items())
    except (AttributeError, TypeError, ValueError):
        wanted = 'must give a number for each axis, as in {"wght": 700}'
        raise BadValueError(f"text_paths: variations={variations!r} {wanted}") from None
    if font is None:
        return _face(None, (), axes)
    path = as_path(font, "text_paths: font")
    try:
        status = path.stat()
        return _face(path.absolute(), (status.st_mtime_ns, status.st_size), axes)
    except OSError as error:
        raise GfxError(f"text_paths: cannot read the font file {path}: {error.strerror}") from None


@lru_cache(maxsize=8)
def _face(path: Path | None, version: object, axes: tuple[tuple[str, float], ...]) -> _Face:
    """A file is read again only when its `version` changes: a score may be set in every frame."""
    if path is None:
        return _Face("the default font", _bundled_font(), dict(axes))
    return _Face(str(path), path.read_bytes(), dict(axes))


def _bundled_font() -> bytes:
    content: bytes | None = getattr(ImageFont.load_default(), "font_bytes", None)
    if content is None:
        raise GfxError("text_paths: this Pillow has no FreeType, and so no font; give a font file")
    return content
