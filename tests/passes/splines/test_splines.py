"""What is painted on strokes, how they move, what they cost and what they refuse."""

import numpy as np
import pytest
from references.splines import alpha, between, drawn, error, flatten, round_stroke, shares

import gfx
from gfx.passes.splines import layout, stroke

LINE = gfx.polyline([(0, 24), (64, 24)])
# The same line, with its parameter far from its length.
UNEVEN = [(0, 24), (1, 24), (2, 24), (10, 24), (60, 24), (63, 24), (64, 24)]
LINES = gfx.polyline([[(0, y), (64, y)] for y in (8, 24, 40)])
SHARES = (np.arange(64) + 0.5) / 64
STALK = gfx.polyline([(32, 46), (32, 25), (32, 4)])


def test_lists_give_each_path_its_own(renderer):
    pixels = drawn(
        renderer,
        LINES,
        width=[2, 4, 6],
        color=["red", "lime", "blue"],
        intensity=[1, 8, 100],
        opacity=[1, 0.5, 1],
        end=[1, 1, 0.5],
    )
    assert pixels[:, 16].sum(axis=0) == pytest.approx([2, 16, 600, 10], rel=1e-3)
    assert pixels[:, 48].sum(axis=0) == pytest.approx([2, 16, 0, 4], rel=1e-3)


def test_added_paths_sum_their_light_but_not_their_own_crossings(renderer):
    cross = gfx.polyline([(4, 4), (44, 44), (44, 4), (4, 44)])
    pixels = drawn(renderer, [cross, cross], 6, ["red", "yellow"], blend="add", intensity=2)
    assert pixels[24, 24] == pytest.approx([4, 2, 0, 1])
    assert pixels.max() == pytest.approx(4)


@pytest.mark.parametrize("profile", [(1, 0.1), (0.1, 1, 0.2), (1, 0.2, 0.2, 1, 0.5)])
def test_width_follows_its_profile_by_length(renderer, profile):
    widths = alpha(renderer, UNEVEN, 20, width_along=profile, cap="butt").sum(axis=0)
    expected = 20 * np.interp(SHARES, np.linspace(0, 1, len(profile)), profile)
    assert widths == pytest.approx(expected, abs=0.5)


def test_each_path_can_have_its_own_profile(renderer):
    pixels = alpha(renderer, LINES, 1, width_along=[(2, 10), (10, 2), (6, 6)], cap="butt")
    widths = pixels.reshape(3, 16, 64).sum(axis=1)
    assert widths == pytest.approx(np.array([2 + 8 * SHARES, 10 - 8 * SHARES, [6] * 64]), abs=0.05)


def test_colour_follows_its_gradient_by_length_and_multiplies_the_paths(renderer):
    row = drawn(renderer, UNEVEN, 6, "magenta", color_along=["yellow", "transparent", "cyan"])[24]
    first, last = np.interp(SHARES, [0, 0.5], [1, 0]), np.interp(SHARES, [0.5, 1], [0, 1])
    assert row == pytest.approx(np.column_stack([first, 0 * last, last, first + last]), abs=0.01)


def test_an_opaque_gradient_crosses_over_itself(renderer):
    cross = gfx.polyline([(4, 4), (44, 44), (44, 4), (4, 44)])
    red, _, blue, _ = drawn(renderer, cross, 6, color_along=["red", "blue"])[24, 24]
    assert blue > 0.75 > 0.25 > red


@pytest.mark.parametrize(
    ("options", "on"),
    [
        ({"dash": 8}, "#" * 8 + "." * 8),
        ({"dash": (6, 2, 1, 3)}, "######..#..."),
        ({"dash": (3, 2, 1)}, "###..#...##."),
        ({"dash": (6, 4), "dash_offset": 2 + 1e9}, "####....##"),
        ({"dash": (2, 10), "cap": "square"}, "####......##"),
        ({"dash": (5, 0)}, "#"),
    ],
)
def test_dashes_are_laid_by_length(renderer, options, on):
    row = alpha(renderer, UNEVEN, 4, **{"cap": "butt"} | options)[24]
    assert row == pytest.approx(np.resize([float(mark == "#") for mark in on], 64), abs=0.05)


def test_dashes_on_a_curve_have_round_caps(renderer):
    arch = [(8, 40), (12, -4), (44, 2), (56, 36)]
    line = flatten(arch, 48)
    length = shares(line)[1]
    dashes = [
        between(line, s / length, min((s + 9) / length, 1)) for s in range(0, int(length), 21)
    ]
    expected = sum(round_stroke(dash, 5, (64, 48)) for dash in dashes)
    assert error(alpha(renderer, arch, 5, dash=(9, 12)), expected) < 0.02


@pytest.mark.parametrize(("dash", "corner"), [(30.3, 0), (29.7, 0), (34, 1)])
def test_a_corner_is_wholly_in_a_dash_or_out_of_it(renderer, dash, corner):
    bend = gfx.polyline([(10, 12), (40, 12), (40, 44)])
    pixels = alpha(renderer, bend, 12, dash=(dash, 99), cap="butt", join="miter")
    assert pixels[6:12, 40:46] == pytest.approx(corner, abs=1e-3)


@pytest.mark.parametrize(("cap", "area"), [("round", 25 * np.pi), ("square", 100)])
@pytest.mark.parametrize("offset", [0, -2, -118])
def test_a_dot_lies_whole_across_the_seam_of_a_closed_path(renderer, cap, area, offset):
    ring = gfx.polyline([(30, 10), (50, 10), (50, 30), (10, 30), (10, 10)], closed=True)
    pixels = alpha(renderer, ring, 10, cap=cap, dash=(0, 500), dash_offset=offset)
    assert pixels.sum() == pytest.approx(area, rel=0.01)


def test_dashes_finer_than_pixels_fade_to_their_mean(renderer, rounding):
    assert alpha(renderer, LINE, 4, dash=(0.1, 0.3), cap="butt")[24] == pytest.approx(
        0.25, abs=1e-4 + 0.25 * rounding
    )


def coordinates(size=64):
    """An image whose red is its x and whose green is its y."""
    x, y = np.meshgrid(*[(np.arange(size) + 0.5) / size] * 2)
    return np.dstack([x, y, 0 * x, 1 + 0 * x])


def test_a_texture_on_a_taper_does_not_zigzag(renderer):
    renderer.resize((200, 110))
    path = [(0, 55), (10, 55), (90, 55), (200, 55)]
    pixels = drawn(renderer, path, 1, width_along=(100, 10), texture=coordinates(), cap="butt")
    x, y = np.meshgrid(np.arange(200) + 0.5, np.arange(110) + 0.5)
    u, v = x / 200, 0.5 + (y - 55) / (100 - 90 * x / 200)
    inside = (np.abs(v - 0.5) < 0.3) & (np.abs(u - 0.5) < 0.35)
    assert pixels[inside][:, :2] == pytest.approx(np.dstack([u, v])[inside], abs=0.004)


def test_a_texture_repeats_by_length(renderer):
    row = drawn(renderer, UNEVEN, 16, texture=coordinates(16), texture_length=16)[24, :, 0]
    assert row == pytest.approx(SHARES * 4 % 1, abs=0.03)


def middles(pixels):
    """The x of a stalk in each row."""
    return pixels @ (np.arange(64) + 0.5) / np.maximum(pixels.sum(axis=1), 1e-9)


@pytest.mark.parametrize("time", [0.5, 1.3, 1e7 + 0.5])
def test_sway_is_a_wave_that_grows_from_a_fixed_root(renderer, time):
    actual = middles(alpha(renderer, STALK, 3, sway=8, sway_phase=0.1, time=time))[7:44]
    share = (46 - (np.arange(7, 44) + 0.5)) / 42
    wave = np.sin(2 * np.pi * (0.25 * time + 0.1 - 0.4 * share - 32 / 700))
    assert actual == pytest.approx(32 + 8 * share**2 * wave, abs=0.25)


def test_sway_and_a_panning_camera_lay_nothing_out_again(renderer, monkeypatch):
    layouts = []
    monkeypatch.setattr(stroke, "lay_out", lambda *a: layouts.append(a) or layout.lay_out(*a))
    scene = gfx.Splines(gfx.Solid(), STALK, sway=5, end=lambda time: 0.5 + time / 10)
    frames = [renderer.render(scene, t, gfx.Camera((33 + t / 4, 25))).array() for t in range(4)]
    assert len(layouts) == 1
    assert len({frame.tobytes() for frame in frames}) == 4


def test_a_still_path_is_kept_and_an_edit_in_place_shows(renderer):
    points = LINE.copy()
    scene = gfx.Splines(gfx.Solid(), points, 4)
    renderer.render(scene, 0)
    renderer.render(scene, 1)
    assert renderer.stats.passes == 0
    points[:, 1] = 10
    assert renderer.render(scene, 2).array()[[10, 24], 30, 0].tolist() == [255, 0]


def test_thousands_of_paths_take_one_draw_or_two_and_none_off_screen(renderer):
    def draws(points, **options):
        alpha(renderer, points, 0.5, **options)
        return renderer.stats.draw_calls

    tangles = np.random.default_rng(0).uniform(0, 64, (2000, 7, 2))
    nothing = draws([])
    assert draws(tangles + 500) == nothing
    assert draws(tangles) == draws(LINES, opacity=0.5) == nothing + 1
    assert draws(tangles[:, :1].repeat(4, axis=1), opacity=0.5) == nothing + 1
    assert draws(tangles, opacity=0.5) == nothing + 2


def test_no_number_compiles_a_shader(renderer):
    scene = gfx.Splines(gfx.Solid(), [(10, 38), (90, -5), (-26, -5), (54, 38)])
    renderer.render(scene, 0)
    programs = len(renderer._device._programs)
    for name in ("sway", "end", "opacity", "start", "width"):
        setattr(scene, name, 0.5)
        renderer.render(scene, 0)
    assert len(renderer._device._programs) == programs


@pytest.mark.parametrize(
    "nothing",
    [{"width": 0}, {"opacity": 0}, {"end": 0}, {"start": 0.6, "end": 0.4}, {"points": []}],
)
def test_nothing_to_draw_leaves_the_source_as_it_was(renderer, nothing):
    source = gfx.Solid("#33669980")
    expected = renderer.render(source, 0).linear()
    scene = gfx.Splines(source, **{"points": LINES, "width": 9} | nothing)
    assert np.array_equal(renderer.render(scene, 0).linear(), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(1, 1), (33, 77)])
@pytest.mark.parametrize(
    "extreme",
    [
        {"width": 1e15, "opacity": 0.5},
        {"width": 1e-30},
        {"width": 1e15, "width_along": (0, 1e15, 0), "opacity": 0.5},
        {"intensity": 1e15, "width": 99},
        {"sway": 1e15, "sway_waves": 100, "gust_length": 1e-6},
        {"dash": 1e-30},
        {"points": np.multiply([(-1, -1), (1, -1), (-1, 1), (1, 1)], 1e15), "opacity": 0.5},
        {"points": np.multiply(STALK, 1e-30), "end": 0.5},
    ],
)
def test_output_is_finite_at_the_ends_of_ranges(renderer, size, extreme):
    renderer.resize(size)
    for zoom in (1e-6, 1, 1e6):
        camera = gfx.Camera((32, 25), zoom)
        assert np.isfinite(drawn(renderer, **{"points": STALK} | extreme, camera=camera)).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"points": np.zeros((2, 5, 2))}, r"points=.*3k\+1.*\(2, 5, 2\)"),
        ({"points": LINES * (1, np.nan)}, "points=.*finite"),
        ({"width": (10, 2)}, "width has 2 entries.*each of the 3.*width_along"),
        ({"color": ["red", "blue"]}, "color has 2 entries.*color_along"),
        ({"width_along": np.ones((2, 4))}, "width_along has 2 entries"),
        ({"width_along": []}, "width_along=.*K numbers"),
        ({"width": -1}, "width=-1.*at least 0"),
        ({"end": 1.5}, "end=1.5.*0 to 1"),
        ({"dash": (0, 0)}, "dash=.*not all 0"),
        ({"dash": [1] * 9}, "dash=.*1 to 8 dashes"),
        ({"join": "mitre"}, "join='mitre'.*Did you mean 'miter'"),
        ({"points": np.zeros((1_000_001, 4, 2), "f4")}, "1,000,001 paths.*limit is 1,000,000"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(gfx.GfxError, match=f"Splines: .*{message}"):
        gfx.Splines(gfx.Solid(), **{"points": LINES} | options)


def test_too_many_segments_are_refused(renderer):
    huge = np.tile([(0, 0), (1e12, 0), (0, 1e12), (9, 9)], (4000, 1, 1))
    with pytest.raises(gfx.GfxError, match="segments; the limit is 16,000,000"):
        drawn(renderer, huge)


@pytest.mark.parametrize(("start", "end"), [(0, 0.1), (0, 0.5), (0.2, 0.9), (0, 1)])
def test_in_order_one_pen_draws_the_paths_in_turn(renderer, start, end):
    paths = [LINES[0] * (0.5, 1), LINES[1], LINES[2] * (0.5, 1)]
    pixels = alpha(renderer, paths, 2, cap="butt", start=start, end=end, in_order=True)
    written = np.concatenate([pixels[8, :32], pixels[24], pixels[40, :32]])
    expected = np.diff(np.arange(129).clip(128 * start, 128 * end))
    assert written == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("ranks", [6, 20, 1000])
def test_strokes_share_their_buffers_and_never_see_each_other(renderer, monkeypatch, ranks):
    monkeypatch.setattr(stroke._Depth, "ranks", ranks)
    monkeypatch.setattr(stroke._Prepass, "ranks", ranks)
    tangles = np.random.default_rng(1).uniform(0, 56, (4, 3, 7, 2))
    first = alpha(renderer, tangles[0], 7, opacity=0.5)
    for paths in tangles:
        alpha(renderer, paths, 9, opacity=0.9)
        assert np.array_equal(alpha(renderer, tangles[0], 7, opacity=0.5), first)


def test_only_paths_whose_width_changes_take_more_segments(renderer, monkeypatch):
    layouts, lay_out = [], layout.lay_out
    monkeypatch.setattr(stroke, "lay_out", lambda *a: layouts.append(lay_out(*a)) or layouts[-1])
    alpha(renderer, LINES, [12, 12, 0.1], width_along=[(1, 1, 1), (0, 1, 0), (0, 1, 0)])
    even, wide, thin = np.bincount(layouts[0].segments[:, 1])
    assert (even, thin) == (1, 2)
    assert wide > 16


@pytest.mark.parametrize("hidden", [1, 9])
def test_paths_out_of_view_leave_the_rest_their_own_style(renderer, hidden):
    bend = gfx.polyline([(8, 8), (40, 12), (20, 40)])
    style = {"join": "miter", "width_along": (1, 0.2, 1), "opacity": 0.5}
    expected = alpha(renderer, [bend, bend + 5], [6, 4], **style)
    paths, widths = [*[bend + 900] * hidden, bend, bend + 5], [*[3] * hidden, 6, 4]
    assert alpha(renderer, paths, widths, **style) == pytest.approx(expected, abs=1e-3)


def test_a_tiny_leaf_keeps_its_width(renderer):
    leaf = gfx.polyline([(20, 20.5), (21.8, 20.5)])
    area = alpha(renderer, leaf, 1, width_along=(0, 1, 0)).sum()
    assert area == pytest.approx(0.9, rel=0.2)


def test_an_opaque_gradient_blends_once_where_its_segments_meet(renderer):
    line = gfx.polyline(np.linspace((0.5, 24.5), (64.5, 24.5), 17))
    row = alpha(renderer, line, 0.5, color_along=["red", "blue"])[24, 2:]
    assert row == pytest.approx(0.5, abs=0.01)


def test_passes_that_share_a_function_of_points_call_it_once_and_draw_as_apart(renderer):
    times = []

    def points(time):
        times.append(time)
        return [[(5, 5), (20, 40 + time), (40, 0), (60, 40), (70, 60), (10, 50), (30, 9 * time)]]

    def scene(first, second):
        glow = gfx.Splines(gfx.Solid(), first, 9, opacity=0.4, width_along=(1, 0.2, 1))
        return gfx.Splines(glow, second, 2, "red", dash=(5, 3))

    shared = scene(points, points)
    pictures = [renderer.render(shared, time).array() for time in (1, 2)]
    assert times == [1, 2]
    assert np.array_equal(pictures[1], renderer.render(scene(points(2), points(2))).array())
