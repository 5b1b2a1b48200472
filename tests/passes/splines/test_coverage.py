"""The shape of strokes, against brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references.splines import alpha, between, error, flatten, polygons, round_stroke

import gfx

SIZE = (64, 48)
CUSP = np.array([(0, 0), (10, 10), (0, 10), (10, 0)])
ARCH = np.array([(8, 40), (12, -4), (44, 2), (56, 36)])
CURVES = {
    "arch": ARCH,
    "inflection": [(6, 24), (30, -20), (34, 68), (58, 24)],
    "loop": [(10, 38), (90, -5), (-26, -5), (54, 38)],
    "cusp": CUSP + 20.3,
    "large cusp": CUSP * 3.7 + 7,
    "near cusp": [(10, 8), (51, 45), (9, 45), (50, 8)],
    "handles on the ends": [(8, 9), (8, 9), (55, 40), (55, 40)],
    "handles together": [(8, 9), (50, 40), (50, 40), (55, 8)],
    "doubles back": [(8, 20.3), (70, 20.3), (70, 20.3), (8, 20.3)],
    "overshoots twice": [(22, 14), (106, 56), (-42, -18), (42, 24)],
    "corners": gfx.polyline([(6, 40), (14, 8), (20, 40), (21, 38), (56, 30), (30, 8)]),
    "repeated points": gfx.polyline([(8, 8), (8, 8), (40, 12), (40, 12), (20, 40), (20, 40)]),
}
ZIGZAG = np.array([(8, 38), (18, 10), (26, 38), (34, 10), (56, 36)])


@pytest.mark.parametrize("width", [3, 11])
@pytest.mark.parametrize("name", CURVES)
def test_coverage_is_that_of_the_distance_to_the_curve(renderer, rounding, name, width):
    steps = 64 if len(CURVES[name]) == 4 else 1
    expected = round_stroke(flatten(CURVES[name], steps), width, SIZE)
    for opacity in (1, 0.5):
        actual = alpha(renderer, CURVES[name], width, opacity=opacity) / opacity
        assert error(actual, expected) < 0.02 + rounding
        assert actual.max() < 1.0001 + rounding
        assert actual[expected == 1].min() > 0.6


@given(st.lists(st.integers(6, 42), min_size=8, max_size=8), st.integers(4, 12))
def test_any_translucent_cubic_is_right_and_blends_once(renderer, numbers, width):
    cubic = np.reshape(numbers, (4, 2))
    actual = alpha(renderer, cubic, width, opacity=0.5) * 2
    assert error(actual, round_stroke(flatten(cubic, 48), width, SIZE)) < 0.02
    assert actual.max() < 1.0001


@pytest.mark.parametrize("join", ["round", "miter", "bevel"])
def test_a_half_transparent_zigzag_has_one_alpha_all_along(renderer, join):
    scene = gfx.Splines(gfx.Solid("transparent"), gfx.polyline(ZIGZAG), 8, "#ff000080", join=join)
    actual = renderer.render(scene, 0).array()[..., 3].astype(int)
    middle = round_stroke(ZIGZAG, 0.01 if join == "bevel" else 5, SIZE) > 0
    assert np.abs(actual[middle] - 128).max() <= 1
    assert actual.max() <= 129


def test_translucent_paths_blend_once_each_and_in_order(renderer):
    paths = [gfx.polyline(ZIGZAG), gfx.polyline(ZIGZAG[::-1] * (1, -1) + (0, 48)), ARCH]
    colors = ["#ff000080", "#00ff0040", "#0000ffc0"]
    one_by_one = gfx.Solid("gray")
    for path, color in zip(paths, colors, strict=True):
        one_by_one = gfx.Splines(one_by_one, path, 7, color)
    expected = renderer.render(one_by_one, 0).linear()
    together = renderer.render(gfx.Splines(gfx.Solid("gray"), paths, 7, colors), 0).linear()
    assert together == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_path_covers_the_same_in_a_thousand_pieces_or_a_hundred_thousand(renderer, opacity):
    expected = round_stroke(flatten(ARCH), 4, SIZE).sum()
    areas = [
        alpha(renderer, gfx.polyline(flatten(ARCH, pieces)), 4, opacity=opacity).sum() / opacity
        for pieces in (1000, 100_000)
    ]
    assert areas[1] == pytest.approx(areas[0], rel=0.01)
    assert areas == pytest.approx([expected] * 2, rel=0.01)


@pytest.mark.parametrize("width", [1, 0.3, 0.02])
def test_a_hairline_fades_and_stays_whole(renderer, width):
    columns = alpha(renderer, gfx.polyline([(-5, 10), (70, 31)]), width).sum(axis=0)
    assert columns == pytest.approx(width * np.hypot(75, 21) / 75, rel=0.02)


def test_a_line_on_the_pixel_grid_is_crisp(renderer):
    expected = np.zeros((48, 64))
    expected[18:22, 10:50] = 1
    actual = alpha(renderer, gfx.polyline([(10, 20), (50, 20)]), 4, cap="butt")
    assert actual == pytest.approx(expected, abs=1e-3)


def box(a, b, radius, stub=0):
    a, b = np.array(a, float), np.array(b, float)
    along = (b - a) / np.linalg.norm(b - a)
    a, b, side = a - along * stub, b + along * stub, along[::-1] * (-radius, radius)
    return [a + side, b + side, b - side, a - side]


@pytest.mark.parametrize(("cap", "stub"), [("butt", 0), ("square", 6)])
def test_flat_caps_are_rectangles(renderer, cap, stub):
    actual = alpha(renderer, gfx.polyline([(16, 14), (46, 33)]), 12, cap=cap)
    assert error(actual, polygons([box((16, 14), (46, 33), 6, stub)], SIZE)) < 0.005


@pytest.mark.parametrize(
    ("join", "limit", "pointed"), [("miter", 4, True), ("miter", 2, False), ("bevel", 4, False)]
)
@pytest.mark.parametrize("way", [1, -1])
def test_flat_joins_are_polygons(renderer, join, limit, pointed, way):
    a, corner, b = (20, 44), (32, 16), (44, 44)
    first, second = box(a, corner, 5), box(corner, b, 5)
    tip = [(32, 16 - 5 * np.hypot(12, 28) / 12)] * pointed
    expected = polygons([first, second, [corner, first[2], *tip, second[3]]], SIZE)
    path = gfx.polyline([a, corner, corner, b][::way])
    actual = alpha(renderer, path, 10, cap="butt", join=join, miter_limit=limit, opacity=0.5) * 2
    assert error(actual, expected) < 0.01
    assert actual[expected == 1].min() > 0.9


def test_a_closed_path_is_joined_where_it_starts(renderer):
    corners = [(10, 10), (50, 10), (50, 38), (10, 38)]
    expected = np.zeros((48, 64))
    expected[7:41, 7:53], expected[13:35, 13:47] = 0.5, 0
    style = {"width": 6, "cap": "butt", "join": "miter", "opacity": 0.5}
    by_flag = alpha(renderer, [gfx.polyline(corners)], closed=True, **style)
    by_points = alpha(renderer, gfx.polyline(corners, closed=True), **style)
    assert by_flag == pytest.approx(expected, abs=2e-3)
    assert by_points == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("cap", "area"), [("round", 25 * np.pi), ("square", 100), ("butt", 0)])
def test_a_path_of_one_point_is_its_two_caps(renderer, cap, area):
    actual = alpha(renderer, np.full((7, 2), 20.3), 10, cap=cap)
    assert actual.sum() == pytest.approx(area, abs=0.5)


@pytest.mark.parametrize(("start", "end"), [(0, 0.4), (0.35, 1), (0.2, 0.7), (0.5, 0.51)])
@pytest.mark.parametrize("name", ["inflection", "handles on the ends", "corners"])
def test_start_and_end_are_shares_of_the_length(renderer, name, start, end):
    expected = round_stroke(between(flatten(CURVES[name], 32), start, end), 8, SIZE)
    assert error(alpha(renderer, CURVES[name], 8, start=start, end=end), expected) < 0.02


@pytest.mark.parametrize("zoom", [0.1, 30, 1000])
def test_a_curve_is_as_true_at_any_zoom(renderer, zoom):
    cubic = ARCH * (10 if zoom < 1 else 1)
    centre = flatten(cubic, 10)[4]
    camera = gfx.Camera(centre, zoom, rotation=90)
    line = (flatten(cubic, 100 if zoom < 1 else 20_000) - centre) * zoom
    line = line[np.abs(line).max(axis=1) < 60][:: 20 if zoom == 30 else 1]
    expected = round_stroke(line[:, ::-1] * (1, -1) + (32, 24), 5, SIZE)
    assert error(alpha(renderer, cubic, 5 / zoom, camera=camera), expected) < 0.02


@pytest.mark.parametrize(
    "style",
    [
        {"width": 300},
        {"width": 90, "join": "miter", "miter_limit": 20},
        {"width": 4, "sway": 190, "sway_phase": 0.4, "sway_direction": 90},
    ],
)
def test_a_path_outside_the_view_still_reaches_in(renderer, style):
    path = gfx.polyline(
        [(20, 500), (32, 180), (130, 500)] if "join" in style else [(32, 500), (32, 180)]
    )
    renderer.resize((64, 540))
    expected = alpha(renderer, path, **style)[:48]
    renderer.resize(SIZE)
    assert expected.any()
    assert alpha(renderer, path, **style) == pytest.approx(expected, abs=1e-3)


def bright_line(width, intensity, **style):
    """A line that drops by one pixel in 16, so that its columns show every offset."""
    line = gfx.polyline([(-16, 19), (80, 25)])
    return gfx.Splines(gfx.Solid("black"), line, width, intensity=intensity, **style)


@pytest.mark.parametrize("intensity", [2, 9, 200])
@pytest.mark.parametrize("width", [0.4, 1, 2.2, 3, 6.5])
@pytest.mark.parametrize("blend", ["alpha", "add"])
def test_a_bright_stroke_has_smooth_edges_and_steady_light(renderer, width, intensity, blend):
    line = bright_line(width, intensity, blend=blend)
    light = renderer.render(line, 0).linear()[..., 0].sum(axis=0)
    assert light == pytest.approx(width * intensity, rel=0.01)
    shown = renderer.render(gfx.Tonemap(line, dither=False), 0).linear()[..., 0]
    assert np.ptp(shown.sum(axis=0)) < 0.3


def test_a_bright_stroke_over_nothing_has_no_dark_ring(renderer):
    line = bright_line(3, 9)
    opaque = renderer.render(gfx.Tonemap(line, dither=False), 0).linear()[..., 0]
    line.source = gfx.Solid("transparent")
    clear = renderer.render(gfx.Tonemap(line, dither=False), 0).linear()[..., 0]
    assert clear == pytest.approx(opaque, abs=0.2)


@pytest.mark.parametrize(
    "style", [{"cap": "butt"}, {"cap": "square"}, {"cap": "butt", "dash": (20, 99)}, {}]
)
def test_the_ends_of_a_bright_stroke_move_smoothly_and_keep_their_light(renderer, style):
    lengths, lights = [], []
    for x in np.linspace(40, 41, 8):
        bar = gfx.polyline([(x - 30, 24), (x, 24)])
        scene = gfx.Splines(gfx.Solid("black"), bar, 10, intensity=20, **style)
        lights.append(renderer.render(scene, 0).linear()[..., 0].sum())
        lengths.append(
            renderer.render(gfx.Tonemap(scene, dither=False), 0).linear()[24, :, 0].sum()
        )
    assert np.ptp(lengths) < 0.3
    assert lights == pytest.approx([20 * alpha(renderer, bar, 10, **style).sum()] * 8, rel=0.01)


@pytest.mark.parametrize("cap", ["butt", "round", "square"])
@pytest.mark.parametrize("join", ["miter", "round", "bevel"])
@pytest.mark.parametrize(
    ("dash", "offset"), [((1000, 18), 0), ((136, 18), 0), ((50, 50), 0), ((50, 50), 10)]
)
def test_dashes_that_meet_at_the_start_of_a_closed_path_are_joined(
    renderer, cap, join, dash, offset
):
    ring = gfx.polyline([(10.4, 10.4), (50.4, 10.4), (50.4, 38.4), (10.4, 38.4)], closed=True)
    style = {"width": 10, "cap": cap, "join": join}
    expected = alpha(renderer, ring, **style)[:20, :20]
    actual = alpha(renderer, ring, dash=dash, dash_offset=offset, **style)[:20, :20]
    assert actual == pytest.approx(expected, abs=2e-3)
