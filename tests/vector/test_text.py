import sys

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageDraw, ImageFont
from references.splines import flatten

import gfx

BOXES = {".notdef": 500, "A": 600, "V": 400, "A_A": 900, "Aacute": 300}
FEATURES = "feature kern { pos A V -100; } kern; feature liga { sub A A by A_A; } liga;"


def build_font(path):
    """Each glyph is a box as wide as its advance and 700 high, in an em of 1,000."""
    truetype = path.suffix != ".otf"
    builder, glyphs = FontBuilder(1000, isTTF=truetype), {}
    widths = BOXES | {"space": 250}
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap({65: "A", 86: "V", 32: "space", 0xC1: "Aacute"})
    for name, width in widths.items():
        pen = TTGlyphPen(None) if truetype else T2CharStringPen(width, None)
        if name in BOXES:
            pen.moveTo((0, 0))
            for corner in (0, 700), (width, 700), (width, 0):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.glyph() if truetype else pen.getCharString()
    builder.setupGlyf(glyphs) if truetype else builder.setupCFF("Boxes", {}, glyphs, {})
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in widths.items()})
    builder.setupHorizontalHeader(ascent=900, descent=-300, lineGap=100)
    builder.setupPost()
    builder.addOpenTypeFeatures(FEATURES)
    builder.font.flavor = "woff" if path.suffix == ".woff" else None
    builder.save(path)
    return path


@pytest.fixture(params=["boxes.ttf", "boxes.otf"])
def font(request, tmp_path):
    return build_font(tmp_path / request.param)


def boxes(paths):
    return np.array([[*path.min(axis=0), *path.max(axis=0)] for path in paths])


def test_glyphs_are_kerned_along_the_baseline(font):
    paths = gfx.text_paths("AV A", font, 10, (5, 20))
    assert boxes(paths) == pytest.approx(
        np.array([(5, 13, 11, 20), (10, 13, 14, 20), (16.5, 13, 22.5, 20)])
    )
    assert all(np.array_equal(path[0], path[-1]) and len(path) == 13 for path in paths)


@pytest.mark.parametrize(
    ("align", "lefts"), [("left", [0, 0]), ("center", [-3, -2]), ("right", [-6, -4])]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_lines_are_spaced_and_aligned(font, align, lefts, newline):
    found = boxes(gfx.text_paths(f"A{newline}{newline}V", font, 10, align=align))
    assert found[:, 0] == pytest.approx(lefts)
    assert found[:, 3] == pytest.approx([0, 26])


def test_text_stays_upright_where_y_runs_up(font):
    found = boxes(gfx.text_paths("A\nA", font, 10, y_up=True, line_height=2))
    assert found[:, 1::2] == pytest.approx(np.array([(0, 7), (-20, -13)]))


def test_ligatures_form_unless_letters_are_spaced(font):
    assert boxes(gfx.text_paths("AA", font, 10))[:, 2] == pytest.approx([9])
    spaced = gfx.text_paths("AA", font, 10, spacing=2, align="right", split=True)
    assert [boxes(glyph)[0, 0] for glyph in spaced] == pytest.approx([-14, -6])


def test_an_accent_is_the_same_composed_or_not(font):
    composed, apart = (gfx.text_paths(text, font) for text in ("\xc1", "\ufeffA\u0301"))
    assert np.array_equal(composed, apart)
    assert gfx.text_paths("", font) == gfx.text_paths(" \t\n", font) == []


def test_the_default_font_covers_what_freetype_covers():
    font = ImageFont.load_default(400)
    image = Image.new("L", (500, 500))
    ImageDraw.Draw(image).text((20, 400), "&", 255, font, anchor="ls")
    polygons = [flatten(path).T for path in gfx.text_paths("&", size=400, position=(20, 400))]
    area = abs(sum(x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in polygons)) / 2
    assert area == pytest.approx(np.sum(image) / 255, rel=0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": "A\u20acV"}, r"boxes.ttf has no glyph for '€' \(U\+20AC EURO SIGN\)"),
        ({"text": 12}, "text=12 must be a string"),
        ({"size": 0}, "size=0 must be"),
        ({"align": "centre"}, "Did you mean 'center'"),
        ({"position": 3}, "position=3"),
        ({"font": "Arial"}, "cannot read the font file Arial"),
        ({"font": __file__}, "is not a TrueType or OpenType font"),
        ({"variations": {"wght": 700}}, "has no axis 'wght'"),
    ],
)
def test_mistakes_are_named(tmp_path, options, message):
    with pytest.raises(gfx.GfxError, match=f"text_paths: .*{message}"):
        gfx.text_paths(**{"text": "A", "font": build_font(tmp_path / "boxes.ttf")} | options)


def test_a_web_font_and_a_missing_extra_are_named(tmp_path, monkeypatch):
    with pytest.raises(gfx.GfxError, match="web font"):
        gfx.text_paths("A", build_font(tmp_path / "boxes.woff"))
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    with pytest.raises(gfx.GfxError, match=r"gfx2d\[vector\]"):
        gfx.text_paths("A", build_font(tmp_path / "other.ttf"))
