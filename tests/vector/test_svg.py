import gzip

import numpy as np
import pytest
from references.shapes import filled
from references.splines import flatten

import gfx

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SQUARE = '<rect width="10" height="10"/>'


@pytest.fixture
def read(tmp_path):
    def read(body, root='width="64" height="48"', before="", **options):
        file = tmp_path / "art.svg"
        file.write_text(f"{before}<svg {NAMESPACES} {root}>{body}</svg>", "utf-8")
        return gfx.svg_paths(file, **options)

    return read


def bounds(paths):
    points = np.concatenate([flatten(path) for path in paths])
    return np.concatenate([points.min(axis=0), points.max(axis=0)]).round(9).tolist()


def area(paths):
    return filled(paths, (64, 48), samples=16).sum()


@pytest.mark.parametrize(
    ("body", "box", "covered"),
    [
        ('<rect x="2" y="3" width="20" height="10"/>', (2, 3, 22, 13), 200),
        ('<rect width="20" height="10" rx="4"/>', (0, 0, 20, 10), 200 - 16 * (4 - np.pi)),
        ('<circle cx="20" cy="20" r="10"/>', (10, 10, 30, 30), 100 * np.pi),
        ('<ellipse cx="20" cy="20" rx="10" ry="5"/>', (10, 15, 30, 25), 50 * np.pi),
        ('<ellipse cx="20" cy="20" ry="5"/>', (15, 15, 25, 25), 25 * np.pi),
        ('<rect width="20" height="10" rx="99"/>', (0, 0, 20, 10), 50 * np.pi),
        ('<polygon points="0,0 20,0 0,10"/>', (0, 0, 20, 10), 100),
        ('<polyline points="0,0 20,0 20,10"/>', (0, 0, 20, 10), 100),
        ('<line x1="1" y1="2" x2="9" y2="5" stroke="red"/>', (1, 2, 9, 5), 0),
        ('<path d="M10 20a10 10 0 0120 0z"/>', (10, 10, 30, 20), 50 * np.pi),
        ('<path d="M10 20A1 1 0 0 0 30 20"/>', (10, 20, 30, 30), 50 * np.pi),
        ('<path d="M0 0Q15 30 30 0"/>', (0, 0, 30, 15), 300),
        ('<path d="m20 20h9v9h-9zh-9v-9h9z"/>', (11, 11, 29, 29), 162),
        (
            f'<g transform="translate(30 5)"><g transform="rotate(90) scale(2 1)">{SQUARE}</g></g>',
            (20, 5, 30, 25),
            200,
        ),
        (
            '<circle r="5" transform="translate(20 20) skewX(45)"/>',
            (12.929, 15, 27.071, 25),
            25 * np.pi,
        ),
        ('<circle r="5" transform="matrix(-2 0 0 1 20 20)"/>', (10, 15, 30, 25), 50 * np.pi),
        ('<rect width="50%" height="25%"/>', (0, 0, 32, 12), 384),
        (
            f'<defs><g id="a">{SQUARE}</g></defs>'
            '<use xlink:href="#a" x="5" y="6" transform="scale(2)"/>',
            (10, 12, 30, 32),
            400,
        ),
        (
            '<use href="#s" x="4" width="40" height="20"/>'
            f'<symbol id="s" viewBox="0 0 10 10">{SQUARE}</symbol>',
            (14, 0, 34, 20),
            400,
        ),
        (
            f'<svg x="5" y="6" width="20" height="20" viewBox="0 0 10 10">{SQUARE}</svg>',
            (5, 6, 25, 26),
            400,
        ),
        (f'<svg x="5" y="6">{SQUARE}</svg>', (5, 6, 15, 16), 100),
        (
            '<svg width="5" height="5" viewBox="0 0 10 10"/><rect width="50%" height="25%"/>',
            (0, 0, 32, 12),
            384,
        ),
    ],
)
def test_shapes_arcs_transforms_and_use_land_where_they_should(read, body, box, covered):
    paths = read(body)
    assert bounds(paths) == pytest.approx(box, abs=2e-3)
    assert area(paths) == pytest.approx(covered, rel=3e-3)


@pytest.mark.parametrize(
    ("root", "box"),
    [
        ('width="25.4mm" height="1in" viewBox="0 0 10 10"', (0, 0, 96, 96)),
        ('width="72pt" height="2.54cm" viewBox="0,0,20,20"', (0, 0, 48, 48)),
        ('x="7px" y="0px" viewBox="-5 -6 100 50"', (5, 6, 15, 16)),
        ('width="100%" height="100%" viewBox="0 0 100 50"', (0, 0, 10, 10)),
        ('width="200" viewBox="0 0 100 50"', (0, 0, 20, 20)),
        ('width="40" height="20" viewBox="0 0 10 10"', (10, 0, 30, 20)),
        ('width="40" height="20" viewBox="0 0 10 10" preserveAspectRatio="none"', (0, 0, 40, 20)),
        ("", (0, 0, 10, 10)),
    ],
)
def test_units_are_css_pixels(read, root, box):
    assert bounds(read(SQUARE, root)) == pytest.approx(box, abs=1e-3)


@pytest.mark.filterwarnings("error")
def test_what_editors_add_is_passed_over(read):
    entities = '\ufeff<?xml version="1.0"?>\r\n<!DOCTYPE svg [<!ENTITY ns "http://ns.example/">]>'
    body = f"""
        <i:namedview/><metadata><i:work/></metadata><title>Logo</title><text> </text>
        <switch><foreignObject requiredExtensions="&ns;"/>
        <g clip-path="url(#c)">{SQUARE}</g></switch>
        <g style="display:none"><text>Notes</text><circle r="9"/></g>
        <g class="off"><text>Notes</text></g><circle class="off" r="9"/>
        <circle r="9" visibility="hidden"/><circle r="9" fill="none"/><circle r="9" opacity="0"/>
        <mask id="m"><circle r="40"/></mask><marker><circle r="40"/></marker><path d=""/>
        <rect x="30"/><circle cx="30"/><ellipse rx="30" ry="0"/><path/><polygon/>
        <defs><clipPath id="c"><rect width="64" height="48"/></clipPath>
        <style>.off{{display:none}}</style></defs>
    """
    assert bounds(read(body, 'xmlns:i="&ns;"', entities)) == [0, 0, 10, 10]


def test_the_nonzero_rule_fills_paths_as_the_file_does(read):
    rings = '<path fill-rule="evenodd" d="M0 0H30V30H0ZM5 5H25V25H5ZM10 10H20V20H10Z"/>'
    assert area(read(rings)) == pytest.approx(600)
    assert area(read(f'{SQUARE}<path d="M5 0V10H20V0Z"/>')) == pytest.approx(200)


def test_parts_are_picked_split_and_turned_upright(read):
    body = f'<text>Hi</text><g transform="translate(5)"><g id="two">{SQUARE * 2}</g>{SQUARE}</g>'
    shapes = read(body, id="two", split=True, y_up=True)
    assert [bounds(shape) for shape in shapes] == [[5, 38, 15, 48]] * 2
    with pytest.raises(gfx.GfxError, match="Did you mean 'two'"):
        read(body, id="twoo")


BIG = '<rect x="-20" y="-20" width="60" height="60" fill="red" {}/>'
CLIP, MASK = 'clip-path="url(#c)"', 'mask="url(#c)"'


@pytest.mark.parametrize(
    ("clip", "use", "box", "covered"),
    [
        (f"<clipPath id='c'>{SQUARE}</clipPath>", CLIP, (0, 0, 10, 10), 100),
        (
            "<clipPath id='c'><circle cx='30' cy='40' r='5' fill='none'/></clipPath>",
            CLIP,
            (25, 35, 35, 40),
            12.5 * np.pi,
        ),
        (
            f"<clipPath id='c' transform='translate(2)'>{SQUARE}<use href='#s' x='5'/></clipPath>",
            f'{CLIP} transform="scale(2)"',
            (4, 0, 34, 20),
            600,
        ),
        (
            "<clipPath id='c'><path clip-rule='evenodd' d='M0 0H9V9H0ZM3 3H6V6H3Z'/></clipPath>",
            CLIP,
            (0, 0, 9, 9),
            72,
        ),
        (
            "<clipPath id='c' clipPathUnits='objectBoundingBox'>"
            "<rect x='.5' y='.5' width='.25' height='1'/></clipPath>",
            f'{CLIP} transform="translate(1)"',
            (11, 10, 26, 40),
            450,
        ),
        (f"<mask id='c' style='mask-type:alpha'>{SQUARE}</mask>", MASK, (0, 0, 10, 10), 100),
        (
            "<mask id='c'><use href='#s' fill='#fff'/><circle r='4'/></mask>",
            MASK,
            (0, 0, 10, 10),
            100 - 4 * np.pi,
        ),
    ],
)
def test_clips_and_masks_cut_filled_shapes(read, clip, use, box, covered):
    paths = read(f'<defs><g id="s">{SQUARE}</g>{clip}</defs>{BIG.format(use)}')
    assert bounds(paths) == pytest.approx(box, abs=1e-3)
    assert area(paths) == pytest.approx(covered, rel=0.005)


def test_a_frame_cuts_lines_drops_what_is_outside_and_leaves_the_rest_as_it_is(read):
    inner = '<circle cx="5" cy="5" r="5" fill="red"/>'
    line = '<path d="M-5 2H5V20H8Q8 4 20 4" stroke="red"/><circle cx="30" r="2" fill="red"/>'
    body = f'<g {CLIP}>{inner}{line}</g><defs><clipPath id="c">{SQUARE}</clipPath></defs>'
    (disc,), (first, second) = read(body, 'viewBox="0 0 10 10" fill="none"', split=True)
    assert np.array_equal(disc, read(inner)[0])
    assert first[::3] == pytest.approx(np.array([(0, 2), (5, 2), (5, 10)]), abs=1e-3)
    # The parabola is (8 + 12 t^2, 4 + 16 (1 - t)^2), and t runs from 1 - (3/8)^0.5 to (1/6)^0.5.
    assert second[::3] == pytest.approx(np.array([(9.803, 10), (10, 9.603)]), abs=1e-3)


def test_a_mask_that_has_no_outline_is_named(read):
    with pytest.warns(UserWarning, match='not cut by <mask id="c">'):
        paths = read(f'<mask id="c"><image href="a.png"/></mask><g {MASK}>{SQUARE}</g>')
    assert bounds(paths) == [0, 0, 10, 10]


def test_a_compressed_file_is_read(tmp_path):
    (tmp_path / "a.svgz").write_bytes(gzip.compress(f"<svg>{SQUARE}</svg>".encode()))
    assert bounds(gfx.svg_paths(tmp_path / "a.svgz")) == [0, 0, 10, 10]


def test_no_other_file_is_read(read, tmp_path):
    (other := tmp_path / "other.xml").write_text(f'<g id="a">{SQUARE}</g>')
    with pytest.raises(gfx.GfxError, match="only this file is ever read"):
        read('<use href="other.xml#a"/>')
    with pytest.raises(gfx.GfxError, match="undefined entity"):
        read("&other;", before=f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{other.as_uri()}">]>')


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<text id="t">Hi</text>', '<text id="t"> is not supported: convert it to paths'),
        ('<image href="photo.png"/>', "<image> is not supported"),
        ('<use href="#nothing"/>', "'#nothing', which is not in the file"),
        ('<g id="a"><use href="#a"/></g>', "which holds it"),
        ('<path id="p" d="M0 0L5"/>', '<path id="p"> is malformed'),
        ('<path d="L5 5 9 1"/>', "<path> is malformed"),
        ('<path d="M0 0L1e999 5"/>', "malformed"),
        ("<g>", "not an SVG file: mismatched tag: line 1"),
        ("<g>" * 2000 + "</g>" * 2000, "nested too deeply"),
        (
            '<g id="0"/>'
            + "".join(f'<g id="{i + 1}">' + f'<use href="#{i}"/>' * 9 + "</g>" for i in range(9)),
            "limit of 200,000 elements",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_drawn_is_named(read, body, message):
    with pytest.raises(gfx.GfxError, match=f"svg_paths: .*art.svg: .*{message}"):
        read(body)
