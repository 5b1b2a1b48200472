import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references.shapes import filled
from references.splines import error

import gfx
from gfx.passes.shapes import grid, shapes

SIZE = (64, 48)
CLEAR = gfx.Solid("transparent")


def box(left, top, right, bottom):
    return gfx.polyline([(left, top), (right, top), (right, bottom), (left, bottom)], closed=True)


def polygon(center, radius, turns):
    angles = 2 * np.pi * np.asarray(turns)
    return center + radius * np.column_stack([np.sin(angles), -np.cos(angles)])


def disc(center, radius):
    return gfx.smooth_path(polygon(center, radius, np.arange(6) / 6), closed=True)


def drawn(renderer, outlines, *args, camera=None, **options):
    return renderer.render(gfx.Shapes(CLEAR, outlines, *args, **options), 0, camera).linear()


def alpha(*args, **options):
    return drawn(*args, **options)[..., 3]


STAR = gfx.polyline(polygon((32, 25), 22, np.arange(5) * 0.4), closed=True)
RING = [disc((30.3, 24), 20), disc((32, 25.4), 9)[::-1]]
CASES = {
    "star": [STAR],
    "ring": RING,
    "discs that run one way": [disc((24, 24), 16), disc((38, 22), 15)],
    "open loop": [[(10, 38), (90, -5), (-26, -5), (54, 38)]],
    "figure of eight": [[(6, 24), (90, -40), (-26, 88), (58, 24)]],
    "past the frame": [disc((60, 0), 40)],
    "sliver": [gfx.polyline([(2, 3), (60, 40.2), (60, 41.7)])],
    "small text": gfx.text_paths("Sage&8\nquartz@", size=13, position=(2.3, 17.6)),
    "tiny ring": [disc((9.3, 9.1), 2.5), disc((9.3, 9.1), 1.5)[::-1]],
}


@pytest.mark.parametrize("rule", ["nonzero", "evenodd"])
@pytest.mark.parametrize("name", CASES)
def test_coverage_is_that_of_many_samples(renderer, name, rule):
    actual = alpha(renderer, [CASES[name]], rule=rule)
    assert error(actual, filled(CASES[name], SIZE, rule)) < 0.02
    assert 0 <= actual.min() <= actual.max() <= 1


@given(st.integers(0, 10_000), st.sampled_from(["nonzero", "evenodd"]))
def test_any_tangle_is_filled_by_its_rule(renderer, seed, rule):
    paths = np.random.default_rng(seed).uniform(-10, 70, (2, 10, 2))
    assert error(alpha(renderer, [paths], rule=rule), filled(paths, SIZE, rule, 24)) < 0.02


@pytest.mark.parametrize(
    ("zoom", "turn"), [(0.2, 0), (0.7, 45), (1, 90), (3, -20), (40, 0), (2e3, 70)]
)
def test_an_edge_is_as_true_under_any_camera(renderer, zoom, turn):
    camera = gfx.Camera(RING[0][3], zoom, turn)
    actual = alpha(renderer, [RING], camera=camera)
    expected = filled([renderer.view.to_pixel(path) for path in RING], SIZE, steps=2000)
    assert abs(actual - expected).max() < 0.06
    assert error(actual, expected) < 0.02


def test_position_rotation_and_scale_place_copies_of_one_shape(renderer):
    letter = gfx.text_paths("R", size=20)
    position, turns, scales = (
        [(3, 20), (30, 10), (58, 40), (9, 40)],
        [0, 30, 200, 0],
        [1, 2, 0.4, 0],
    )
    actual = alpha(renderer, letter, position=position, rotation=turns, scale=scales)
    paths = [
        path @ (scale * np.array([(np.cos(a), np.sin(a)), (-np.sin(a), np.cos(a))])) + at
        for at, a, scale in zip(position, np.radians(turns), scales, strict=True)
        for path in letter
    ]
    assert abs(actual - filled(paths, SIZE)).max() < 0.06


def test_a_turned_shape_is_right_where_y_runs_up():
    with gfx.Renderer(SIZE, y_up=True) as renderer:
        actual = alpha(renderer, [STAR], camera=gfx.Camera((30, 20), rotation=25), rule="evenodd")
        assert error(actual, filled([renderer.view.to_pixel(STAR)], SIZE, "evenodd")) < 0.01
        red = drawn(renderer, [box(0, 0, 64, 48)], fills=[gfx.Fill(["red", "blue"])])[..., 0]
        assert red[0, 0] > 0.9 > 0.1 > red[-1, 0]


def test_a_box_on_the_pixel_grid_is_crisp(renderer):
    expected = np.zeros((48, 64))
    expected[7:30, 5:41] = 1
    assert alpha(renderer, [box(5, 7, 41, 30)]) == pytest.approx(expected, abs=1e-4)


def test_shapes_blend_once_each_and_in_order(renderer):
    two = [[STAR, disc((32, 25), 9)], box(30, 0, 64, 48)]
    pixels = drawn(renderer, two, ["red", "blue"], opacity=0.5)
    assert pixels[25, [27, 34]] == pytest.approx(np.array([(0.5, 0, 0, 0.5), (0.25, 0, 0.5, 0.75)]))
    added = drawn(renderer, two, ["red", "yellow"], intensity=[2, 3], blend="add")
    assert added[25, 34] == pytest.approx([5, 3, 0, 1], rel=2e-3)


def test_every_form_of_shapes_gives_the_same(renderer):
    a, b = box(4, 4, 30, 30), box(20.5, 20.5, 50, 40)
    expected = alpha(renderer, [[a], [b]], opacity=0.5)
    forms = [[a, b], np.array([a, b]), np.array([[a], [b]]), [a.tolist(), [b]], [[], [a], [b], []]]
    for form in forms:
        assert alpha(renderer, form, opacity=0.5) == pytest.approx(expected)
    assert np.array_equal(alpha(renderer, a.tolist()), alpha(renderer, [[a]]))
    letter = gfx.text_paths("o", size=60, position=(9, 40))
    assert np.array_equal(alpha(renderer, letter), alpha(renderer, [letter]))


def test_each_shape_can_have_its_own_gradient(renderer):
    fills = [
        gfx.Fill(["red", "blue"]),
        gfx.Fill(["white", "transparent"], "radial"),
        gfx.Fill(["black", "white"], start=(0, 0), end=(64, 0), relative=False, mix="srgb"),
        gfx.Fill("lime"),
    ]
    boxes = [box(0, 0, 16, 32), box(16, 0, 64, 32), box(16, 32, 64, 48), box(0, 32, 16, 48)]
    pixels = drawn(renderer, boxes, fills=fills)
    x, y = np.meshgrid(np.arange(64) + 0.5, np.arange(48) + 0.5)
    assert pixels[:32, 8, 2] == pytest.approx(y[:32, 0] / 32, abs=2e-3)
    rings = (1 - np.hypot((x - 40) / 24, (y - 16) / 16)).clip(0)
    assert pixels[:32, 16:, 3] == pytest.approx(rings[:32, 16:], abs=2e-3)
    greys = ((x[0, 16:] / 64 + 0.055) / 1.055) ** 2.4
    assert pixels[40, 16:, 0] == pytest.approx(greys, abs=2e-3)
    assert pixels[40, 8] == pytest.approx([0, 1, 0, 1], abs=1e-3)


@pytest.mark.parametrize("intensity", [2, 4, 9, 200])
@pytest.mark.parametrize("width", [1, 3, 6.5])
def test_a_bright_shape_has_smooth_edges_and_steady_light(renderer, width, intensity):
    bar = gfx.polyline([(-16, 19), (80, 25), (80, 25 + width), (-16, 19 + width)])
    scene = gfx.Shapes(gfx.Solid("black"), [bar], intensity=intensity)
    light = renderer.render(scene, 0).linear()[..., 0].sum(axis=0)
    assert light == pytest.approx(width * intensity, rel=0.01)
    shown = renderer.render(gfx.Tonemap(scene, dither=False), 0).linear()[..., 0]
    assert np.ptp(shown.sum(axis=0)) < 0.3


def test_shapes_that_only_move_keep_their_grids(renderer, monkeypatch):
    built = []
    monkeypatch.setattr(shapes, "build_grids", lambda *a: built.append(a) or grid.build_grids(*a))
    outlines = [[STAR.copy()], [path.copy() for path in RING]]
    fills = [gfx.Fill(["red", "blue"], start=(0, 0), end=(50, 9), relative=False), gfx.Fill()]
    scene = gfx.Shapes(CLEAR, outlines, fills=fills, position=lambda t: (t, 0))
    for time in range(4):
        outlines[0][0] += (1.37, -0.41)
        moved = renderer.render(scene, time, gfx.Camera((30 + time, 24))).linear()
    assert len(built) == 1
    fresh = gfx.Shapes(CLEAR, outlines, fills=fills, position=(3, 0))
    assert renderer.render(fresh, 3, gfx.Camera((33, 24))).linear() == pytest.approx(
        moved, abs=2e-3
    )
    outlines[1][1] += 4
    scene.shapes, scene.position = outlines[1:], (0, 0)
    scene.fills = []
    assert error(renderer.render(scene, 0).linear()[..., 3], filled(outlines[1], SIZE)) < 0.01


def test_a_hole_that_moves_in_its_shape_shows(renderer):
    ring = [path.copy() for path in RING]
    scene = gfx.Shapes(CLEAR, [ring])
    renderer.render(scene, 0)
    ring[1] += 3
    assert error(renderer.render(scene, 0).linear()[..., 3], filled(ring, SIZE)) < 0.01


def test_keyframes_morph_shapes(renderer):
    scene = gfx.Shapes(CLEAR, gfx.Keyframes({0: [[box(0, 0, 9, 9)]], 2: [[box(0, 0, 31, 11)]]}))
    assert renderer.render(scene, 1).linear()[..., 3].sum() == pytest.approx(200)


def test_cells_stay_short_however_many_paths_a_shape_has():
    page = gfx.text_paths(("pack my box with five dozen jugs " * 4 + "\n") * 12, size=14)
    framed = gfx.Shapes(CLEAR, [[*page, box(-9, -20, 900, 220)]]).at(0)
    cells = grid.build_grids(framed.shapes, 0.05, 0.5, b"").cells[:-1]
    assert (cells[:, 1] - cells[:, 0]).max() < 60


def test_thousands_of_shapes_take_one_draw(renderer):
    alpha(renderer, [STAR])
    one = renderer.stats.draw_calls
    alpha(renderer, np.random.default_rng(0).uniform(0, 9, (2000, 7, 2)))
    assert renderer.stats.draw_calls == one


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "outlines",
    [[], [[]], [np.ones((4, 2))], [gfx.polyline([(0, 5), (9, 5)])], [STAR * 1e-30], [STAR * 1e13]],
)
def test_empty_flat_tiny_and_huge_shapes_are_harmless(renderer, outlines):
    for zoom in (1e-6, 1, 1e6):
        pixels = drawn(renderer, outlines, camera=gfx.Camera((32, 25), zoom))
        assert np.isfinite(pixels).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shapes": [[STAR], [STAR[:5]]]}, r"shape 1.*3k\+1"),
        ({"shapes": [STAR * np.nan]}, "shape 0.*finite"),
        ({"shapes": "logo.svg"}, "list of shapes"),
        ({"color": ["red"] * 3}, "shapes has 2 entries, but the arrays have 3"),
        ({"shapes": gfx.text_paths("ab"), "color": ["red", "blue"]}, "split=True"),
        ({"fills": [gfx.Fill()] * 3}, "fills has 3 entries"),
        ({"rule": "even-odd"}, "Did you mean 'evenodd'"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(gfx.GfxError, match=f"Shapes: .*{message}"):
        gfx.Shapes(CLEAR, **{"shapes": [STAR, STAR]} | options)
