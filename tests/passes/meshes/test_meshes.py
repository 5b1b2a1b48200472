import itertools

import numpy as np
import pytest
from references import noise as reference

import gfx
from gfx import Mesh, Meshes, Perlin
from gfx.passes.meshes.surface import geosphere, surface_of

CLEAR, MIDDLE, FAR = gfx.Solid("transparent"), (32, 24), 1e7
NOISE = Perlin(16, 2, seed=3)
OFFSETS = reference.pixel_centers((64, 48)) - MIDDLE
CUBE = np.array(list(itertools.product((-10, 10), repeat=3)))
SIDES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)
FACES = SIDES[:, [(0, 1, 2), (0, 2, 3)]].reshape(-1, 3)
SHEET = {"vertices": CUBE[::2] * (2, 2, 0), "triangles": [(0, 1, 2), (1, 3, 2)]}


def ball(radius=20, position=MIDDLE, colors="white", noise=NOISE, **options):
    return Mesh(noise, position, radius, colors, **options)


@pytest.fixture
def draw(renderer):
    def draw(*meshes, source=CLEAR, camera=None, **options):
        unlit = {"ambient": "white", "intensity": 0, "distance": FAR}
        return renderer.render(Meshes(source, meshes, **unlit | options), 0, camera).linear()

    return draw


def front(radius):
    """Which pixels are well within a ball, and the points of it that they show."""
    within = np.hypot(*OFFSETS.T) < 0.8 * radius
    depths = -np.sqrt(radius**2 - (OFFSETS[within] ** 2).sum(axis=1))
    return within, np.column_stack([OFFSETS[within], depths])


@pytest.mark.parametrize("detail", [1, 2, 7])
def test_a_geosphere_is_closed_and_even(detail):
    sphere = geosphere(detail)
    corners = sphere.points[sphere.triangles]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    assert len(corners) == 20 * detail**2 and sides.max() < 1.5 * sides.min()
    assert np.linalg.norm(sphere.points, axis=1) == pytest.approx(1)
    assert surface_of(sphere.points.round(6), sphere.triangles).closed


@pytest.mark.parametrize(
    ("turn", "to_own"),
    [
        ({}, lambda x, y, z: (x, y, z)),
        ({"yaw": 90}, lambda x, y, z: (z, y, -x)),
        ({"pitch": 90}, lambda x, y, z: (x, z, -y)),
        ({"rotation": 90}, lambda x, y, z: (y, -x, z)),
        (
            {"yaw": 90, "rotation": 90, "scale": 2, "radius": 10},
            lambda x, y, z: (z / 2, -x / 2, -y / 2),
        ),
    ],
)
def test_colour_is_the_solid_noise_at_the_surface(draw, turn, to_own):
    picture = draw(ball(colors=["black", "white"], **turn), samples=1).reshape(-1, 4)
    within, points = front(20)
    expected = reference.values(NOISE, np.column_stack(to_own(*points.T)))
    assert picture[within, 0] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("distance", "z"), [(FAR, 0), (45, 0), (100, 80), (100, -10)])
def test_perspective_gives_a_ball_its_size(draw, distance, z):
    seen = 18 * distance / np.sqrt((distance + z) ** 2 - 18**2)
    alpha = draw(ball(18, z=z), distance=distance, samples=4)[..., 3]
    assert alpha.sum() == pytest.approx(np.pi * seen**2, rel=0.01)
    assert ((alpha > 0) & (alpha < 1)).sum() > 4 * seen


def test_the_outline_is_displaced_by_the_noise(draw):
    sheet = np.mgrid[-20:21, -20:21].reshape(2, -1).T
    first = (np.arange(40)[:, None] * 41 + np.arange(40)).reshape(-1, 1)
    triangles = (first + np.array([0, 41, 1, 1, 41, 42])).reshape(-1, 3)
    vertices = np.column_stack([sheet[:, 0], np.zeros(len(sheet)), sheet[:, 1]])
    land = ball(vertices=vertices, triangles=triangles, displacement=30)
    seen = draw(land, samples=4)[:, 12:52, 3].sum(axis=0)
    values = reference.values(NOISE, vertices).reshape(41, 41)
    assert seen == pytest.approx(30 * np.ptp((values[1:] + values[:-1]) / 2, axis=1), abs=0.3)


def test_meshes_follow_the_camera(draw):
    far = np.array([3e8, -1e8])
    plain = draw(ball(12, (42, 24), ["black", "white"], rotation=-90), distance=80)
    camera = gfx.Camera(far, zoom=2, rotation=90)
    moved = draw(
        ball(12, np.add(far, (0, 5)), ["black", "white"], scale=0.5), camera=camera, distance=40
    )
    assert np.abs(moved - plain).mean() < 1e-4


def test_light_follows_the_cosine_law(draw):
    picture = draw(ball(), ambient="black", intensity=2, light=(-3, 0, -4), samples=1)
    within, points = front(20)
    cosine = points @ (-0.6, 0, -0.8) / 20
    day = cosine > 0.1
    assert picture.reshape(-1, 4)[within, 0][day] == pytest.approx(2 * cosine[day], abs=0.01)


@pytest.mark.parametrize("winding", [1, -1])
def test_relief_is_shaded_on_either_side_of_a_sheet(draw, winding):
    noise, triangles = Perlin(40), np.array(SHEET["triangles"])[:, ::winding]
    sheet = ball(noise=noise, vertices=SHEET["vertices"], triangles=triangles, bump=20 * winding)
    picture = draw(sheet, ambient="black", intensity=1, light=(3, 0, -4)).reshape(-1, 4)
    within = np.abs(OFFSETS).max(axis=1) < 19
    points = np.column_stack([OFFSETS[within], np.zeros(within.sum())])
    here = reference.values(noise, points)
    slopes = [(reference.values(noise, points + step) - here) * 2e4 for step in np.eye(3)[:2] / 1e3]
    normals = -np.column_stack([*slopes, np.ones(len(points))])
    cosine = normals @ (0.6, 0, -0.8) / np.linalg.norm(normals, axis=1)
    assert picture[within, 0] == pytest.approx(cosine, abs=0.01)


def test_nearer_meshes_hide_farther_ones_in_any_order(draw):
    near, far = ball(10, colors="red", z=-40), ball(colors="blue")
    picture = draw(near, far)
    assert np.array_equal(picture, draw(far, near))
    assert picture[24, [32, 47], :3] == pytest.approx(np.array([(1, 0, 0), (0, 0, 1)]))


@pytest.mark.parametrize("winding", [1, -1])
def test_a_closed_see_through_mesh_blends_once(draw, winding):
    cube = ball(colors=(1.0, 1.0, 1.0, 0.5), vertices=CUBE, triangles=FACES[:, ::winding])
    picture = draw(cube, ambient="black", intensity=1, light=(0, 0, -1))
    assert picture[14:34, 22:42, 3] == pytest.approx(0.5)
    assert picture[..., 3].sum() == pytest.approx(200)
    assert picture[24, 32, 0] > 0.45


def test_hard_edges_do_not_crack_when_displaced(draw):
    options = {"noise": Perlin(50), "displacement": 40, "yaw": 30, "pitch": 20}
    split = ball(vertices=CUBE[FACES.ravel()], triangles=np.arange(36).reshape(-1, 3), **options)
    whole = ball(vertices=CUBE, triangles=FACES, **options)
    assert np.array_equal(draw(split)[..., 3], draw(whole)[..., 3])


def test_refraction_bends_what_is_behind(draw):
    ramp = np.broadcast_to(np.arange(64, dtype="f4")[:, None] / 64, (48, 64, 3))
    source = gfx.Image(ramp.copy())
    picture = draw(ball(colors="transparent", refraction=8), source=source).reshape(-1, 4)
    within, points = front(20)
    assert picture[within, 0] * 64 == pytest.approx(31.5 + points[:, 0] * (1 - 8 / 20), abs=0.05)


def test_refraction_sees_earlier_meshes(draw):
    core = ball(6, colors="red")
    magnified = draw(core, ball(colors="transparent", refraction=10))
    assert magnified[..., 0].sum() == pytest.approx(np.pi * 12**2, rel=0.03)


def test_glow_gloss_and_rim_add_light(draw):
    dark = {"ambient": "black", "light": (0, 0, -1)}
    assert draw(ball(glow=3), **dark)[24, 32] == pytest.approx([3, 3, 3, 1])
    shiny = draw(ball(colors="transparent", gloss=0.3, rim="blue"), intensity=1, **dark)
    assert shiny[24, 32] == pytest.approx([0.3] * 4, abs=0.02)
    assert shiny[24, 51, 2] > 0.1 > 10 * shiny[24, 51, 0]


def test_the_source_is_untouched_where_no_mesh_is(renderer, draw):
    renderer.resize((333, 777))
    source = gfx.Ramp(NOISE, ["red", "#0000ff80"])
    changed = draw(ball(9, (325, 400)), source=source) != renderer.render(source).linear()
    rows, columns = np.nonzero(changed.any(axis=2))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (391, 408, 316, 332)


def test_meshes_out_of_view_are_not_drawn(renderer, draw):
    hidden = [ball(position=(500, 0)), ball(z=-300), ball(vertices=[], triangles=[])]
    assert not draw(*hidden, distance=100).any()
    assert renderer.stats.draw_calls == 1


def test_edits_to_the_noise_and_arrays_show(renderer):
    noise, vertices = Perlin(16), CUBE.copy()
    scene = Meshes(
        CLEAR, [ball(20, MIDDLE, ["black", "white"], noise, vertices=vertices, triangles=FACES)]
    )
    before = renderer.render(scene, 0).array()
    renderer.render(scene, 1)
    assert renderer.stats.passes == 0
    noise.seed = 1
    assert not np.array_equal(renderer.render(scene, 1).array(), before)
    vertices *= 2
    assert renderer.render(scene, 1).array()[..., 3].sum() > 3 * before[..., 3].sum()


def test_the_ends_of_the_ranges_are_finite(renderer):
    renderer.resize((1, 1))
    mesh = ball(5, (0, 0), detail=2, gloss=0.5, rim="white", refraction=1)
    scene = Meshes(CLEAR, [mesh])
    for node in (mesh, scene):
        for name, declared in node.params.items():
            if isinstance(usual := getattr(node, name), float):
                for value in (max(declared.low, -1e15), min(declared.high, 1e15)):
                    setattr(node, name, value)
                    assert np.isfinite(renderer.render(scene).linear()).all(), (name, value)
                setattr(node, name, usual)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vertices": CUBE}, "vertices and triangles"),
        ({"vertices": CUBE[:, :2], "triangles": FACES}, r"\(N, 3\) array, not of shape \(8, 2\)"),
        ({"vertices": CUBE * np.nan, "triangles": FACES}, "finite"),
        ({"vertices": CUBE, "triangles": FACES + 1}, "holds 8, but must index 8 vertices"),
        ({"vertices": CUBE, "triangles": FACES - 1}, "from 0 to"),
        ({"vertices": CUBE, "triangles": FACES / 2}, "whole numbers"),
        ({"noise": CLEAR}, "must be a Noise"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(gfx.GfxError, match=f"Mesh: .*{message}"):
        ball(**options)
