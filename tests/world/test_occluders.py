import copy
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from references.lighting import world_edges as ends

import gfx

SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]


def area(edges):
    ax, ay, bx, by = edges.astype(float).T
    return (ax * by - ay * bx).sum() / 2


def winding(edges, x, y):
    a, b = (edges[:, i] + 1j * edges[:, i + 1] - (x + 1j * y)[..., None] for i in (0, 2))
    return np.rint(np.angle(b / a).sum(axis=-1) / (2 * np.pi))


@pytest.mark.parametrize("points", [SQUARE, SQUARE[::-1], [*SQUARE, (0, 10), (0, 0)]])
def test_any_winding_and_repeated_points_give_the_same_solid(points):
    edges = ends(gfx.Occluder(points))
    assert (len(edges), area(edges)) == (4, 100)


@pytest.mark.parametrize(
    ("other", "total"),
    [(np.divide(SQUARE, 2) + 2, 75), (np.add(SQUARE, (10, 0)), 200), (np.add(SQUARE, 3), 200)],
    ids=["nested", "abutting", "overlapping"],
)
def test_only_a_nested_outline_is_a_hole(other, total):
    assert area(ends(gfx.Occluder([SQUARE, other]))) == total
    assert area(ends(gfx.Occluder([other[::-1], SQUARE]))) == total


def test_outlines_side_by_side_are_not_tried_against_each_other(monkeypatch):
    monkeypatch.setattr("gfx.world.overlaps.MAX_PAIRS", 20_000)
    row = np.add(SQUARE, np.arange(1000)[:, None, None] * (20, 0))
    assert area(ends(gfx.Occluder(row))) == 100_000


def test_a_polyline_is_not_closed():
    assert ends(gfx.Occluder(SQUARE[:3], closed=False)).tolist() == [[0, 0, 10, 0], [10, 0, 10, 10]]


def test_a_box_turns_clockwise_about_its_centre_and_can_be_switched_off():
    box = gfx.Occluder.box(10, 20, 40, 10)
    assert ends(box)[0].tolist() == [10, 20, 50, 20]
    box.rotation = 90
    assert ends(box)[0].tolist() == [35, 5, 35, 45]
    box.enabled = False
    assert ends(box).shape == (0, 4)


def test_a_box_can_be_given_as_a_rect():
    expected = ends(gfx.Occluder.box(10, 20, 40, 10)).tolist()
    y_up = SimpleNamespace(left=10, bottom=20, top=30, width=40, height=10)
    assert ends(gfx.Occluder.box((10, 20, 40, 10))).tolist() == expected
    assert ends(gfx.Occluder.box(y_up)).tolist() == expected


def test_outlines_follow_edits_and_keyframes():
    points = np.array(SQUARE, float)
    occluder = gfx.Occluder(points)
    points *= 2
    assert area(ends(occluder)) == 400
    occluder.points = gfx.Keyframes({0: SQUARE, 2: points})
    assert area(ends(occluder, time=1)) == 225


@pytest.mark.parametrize("radius", [2, 30, 900])
def test_a_circle_is_within_a_tenth_of_a_unit(radius):
    middles = ends(gfx.Occluder.circle((5, 7), radius)).reshape(-1, 2, 2).mean(axis=1)
    assert np.hypot(*(middles - (5, 7)).T) == pytest.approx(radius, abs=0.1)


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9), fill=None))
def test_a_grid_is_solid_exactly_at_its_cells(grid):
    y, x = np.indices(grid.shape) + 0.5
    assert (winding(ends(gfx.Occluder.from_grid(grid, (4, 3))), x * 4, y * 3) == grid).all()


def test_the_outlines_of_tiles_are_merged():
    room = np.pad(np.zeros((5, 7)), 2, constant_values=1)
    assert len(ends(gfx.Occluder.from_grid(room, 16))) == 8


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_grid_is_traced_again_only_when_it_is_edited(kind):
    grid = kind([[1, 1], [1, 1]])
    walls = gfx.Occluder.from_grid(grid, 10)
    assert walls.at(0) is walls.at(1)
    grid[0][1] = 0
    assert area(ends(walls)) == 300
    assert area(ends(gfx.Occluder(list(walls.points)), copy.deepcopy(walls))) == 600


def test_a_silhouette_follows_its_image():
    frames = np.ones((2, 4, 4, 4), np.float32)
    still, animated = map(gfx.Occluder.from_alpha, (frames[1], lambda time: frames[int(time)]))
    frames[1, 2:] = 0
    assert [area(ends(still)), area(ends(animated)), area(ends(animated, time=1))] == [8, 16, 8]


def test_alpha_is_traced_with_few_edges():
    y, x = np.indices((64, 64)) + 0.5
    distance = np.hypot(x - 32, y - 32)
    image = np.zeros((64, 64, 4), np.uint8)
    image[(distance > 12) & (distance < 28)] = 255
    edges = ends(gfx.Occluder.from_alpha(image))
    clear = (abs(distance - 12) > 1.5) & (abs(distance - 28) > 1.5)
    assert len(edges) < 60
    assert (winding(edges, x + 0.01, y) == (image[..., 3] > 0))[clear].all()
    assert (ends(gfx.Occluder.from_alpha(image[..., 3])) == edges).all()
    exact = ends(gfx.Occluder.from_alpha(image, tolerance=0, scale=2, anchor=(0.5, 0.5)))
    assert (area(exact), exact.min()) == (4 * np.count_nonzero(image[..., 3]), -56)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gfx.Occluder([]), "list of"),
        (lambda: gfx.Occluder([(0, 0)], closed=False), "at least 2"),
        (lambda: gfx.Occluder(SQUARE[:2]), "at least 3"),
        (lambda: gfx.Occluder([*SQUARE, (0, np.nan)]), "finite"),
        (lambda: gfx.Occluder([(0, 0, 0)] * 3), "list of"),
        (lambda: gfx.Occluder.box(0, 0, -1, 5), "Occluder.box: w=-1"),
        (lambda: gfx.Occluder.circle((0, 0), np.inf), "Occluder.circle: radius=inf"),
        (lambda: gfx.Occluder.from_grid([[1, 0], [1]], 8), "one length"),
        (lambda: gfx.Occluder.from_grid([[1]], 0), "tile=0"),
        (lambda: gfx.Occluder.from_alpha("missing.png"), "from_alpha: image="),
    ],
)
def test_a_bad_outline_is_a_clear_error(make, message):
    with pytest.raises(gfx.GfxError, match=message):
        make()


def test_paths_block_light_where_shapes_would_fill_them(renderer):
    letter = gfx.text_paths("O", size=56, position=(12, 44))
    filled = renderer.render(gfx.Shapes(gfx.Solid("transparent"), letter), 0).linear()[..., 3]
    wall = gfx.Occluder.from_paths([*letter, gfx.polyline([(0, 0), (9, 0)])], self_shadow=True)
    lamp = gfx.Light((32, 24), 200)
    lit = gfx.Lighting(gfx.Solid("white"), [lamp], occluders=[wall], ambient="black")
    light = renderer.render(lit, 0).linear()[..., 0]
    hole = np.flatnonzero(filled[24] > 0.5)
    left, right = hole[hole < 32].max(), hole[hole > 32].min()
    assert np.flatnonzero(light[24] > 0.3 * light.max()).tolist() == list(range(left + 1, right))
    with pytest.raises(gfx.GfxError, match="from_paths: paths enclose nothing"):
        gfx.Occluder.from_paths(gfx.polyline([(0, 0), (9, 0)]))
    assert len(gfx.Occluder.from_paths(gfx.polyline([(0, 0), (9, 0)]), closed=False).points) == 1
