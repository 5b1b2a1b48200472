import numpy as np
import pytest
from references import lighting as ref
from references.lighting import pixels

import gfx

WHITE = gfx.Solid("white")
WALL = gfx.Occluder.box(30, -500, 4, 1000)


def shown(renderer, scene, time=0, camera=None):
    return renderer.render(scene, time, camera).linear()[..., 0]


def test_what_a_viewer_cannot_see_is_hidden_as_by_a_shadow(renderer):
    walls = ref.occluders(ref.random_polygons(np.random.default_rng(3), 8))
    expected = ref.visibility(renderer, (40, 30), walls, 3)
    assert 0.1 < expected.mean() < 0.9
    sight = gfx.FieldOfView(WHITE, (40, 30), walls, size=3)
    assert shown(renderer, sight) == pytest.approx(expected, abs=1e-5)


def test_games_can_ask_which_points_a_viewer_sees(renderer):
    rng = np.random.default_rng(4)
    polygons, points = ref.random_polygons(rng, 12), rng.uniform(-200, 300, (3000, 2)) @ (1, 1j)
    sight = gfx.FieldOfView(WHITE, (40, 30), ref.occluders(polygons, self_shadow=True))
    expected = ~ref.blocked(points, 40 + 30j, ref.sides(polygons))
    assert 0.1 < expected.mean() < 0.9
    assert ((renderer.sample(sight, ref.xy(points)) > 0.5) == expected).all()


def test_sight_has_a_range_and_a_cone(renderer):
    guard = gfx.FieldOfView(WHITE, (0, 0), radius=100, direction=90, cone=60)
    points = [(0, 70), (0, 101), (20, 60), (50, 50), (0, -10)]
    assert renderer.sample(guard, points).tolist() == [1, 0, 1, 0, 0]


def test_explored_places_are_remembered_in_the_world_until_forgotten(renderer):
    sight = gfx.FieldOfView(WHITE, (10, 20), [WALL], memory=0.25)
    assert shown(renderer, sight)[20, [10, 50]].tolist() == [1, 0]
    sight.viewer = (5000, 20)
    shown(renderer, sight, camera=gfx.Camera((5000, 20)))
    sight.viewer = (50, 20)
    turned = gfx.Camera((32, 24), rotation=180)
    assert shown(renderer, sight, camera=turned)[20, [53, 13]].tolist() == [0.25, 1]
    assert shown(renderer, sight, camera=gfx.Camera((-100, 24))).max() == 0
    sight.remembered = gfx.Solid((0.5, 0.5, 0.5))
    assert shown(renderer, sight)[20, 10] == pytest.approx(0.25 * 0.214, abs=1e-3)
    sight.forget()
    assert shown(renderer, sight)[20, [10, 50]].tolist() == [0, 1]


def test_memory_stays_bounded_however_far_the_viewer_goes(renderer):
    sight = gfx.FieldOfView(WHITE, (0, 0), memory=0.25)
    for x in (0, 1e5, -1e9):
        sight.viewer = (x, 0)
        renderer.render(sight, camera=gfx.Camera((x, 0)))
    assert renderer.stats.gpu_bytes < 20e6


@pytest.mark.parametrize(
    "light",
    [gfx.Light((20, 24), 16, "blue", 0.3), gfx.Lights([(20, 24)], 16, intensity=50)],
    ids=["dim", "bright"],
)
def test_every_light_clears_a_hole_in_the_fog(renderer, light):
    picture = shown(renderer, gfx.Fog(WHITE, [light]))
    distance = abs(pixels((64, 48)) - (20 + 24j))
    assert (picture[distance < 4] == 1).all()
    assert picture[distance > 19].max() < 0.25


def test_fog_stays_in_shadows(renderer):
    picture = shown(renderer, gfx.Fog(WHITE, [gfx.Light((20, 24), 200)], [WALL]))
    assert picture[:, :30].min() == 1
    assert picture[:, 36:].max() < 0.25


def test_even_fog_is_a_plain_sheet_and_none_changes_nothing(renderer):
    fog = gfx.Fog(WHITE, color="blue", opacity=0.75, variation=0)
    assert abs(renderer.render(fog).linear() - (0.25, 0.25, 1, 1)).max() < 1e-6
    fog.opacity, fog.variation = 0, 1
    assert (renderer.render(fog).linear() == 1).all()


@pytest.mark.parametrize("start", [0, 3e6])
def test_fog_lies_in_the_world_and_drifts_with_the_wind(renderer, start):
    fog = gfx.Fog(WHITE, scale=12, wind=(8, 0), speed=0)
    before = shown(renderer, fog, start)
    assert before.std() > 0.01
    assert shown(renderer, fog, start + 1)[:, 10:-2] == pytest.approx(before[:, 2:-10], abs=1e-3)
    assert shown(renderer, fog, start + 1, gfx.Camera((40, 24))) == pytest.approx(before, abs=1e-3)


def test_fog_is_seeded_and_churns_and_can_stand_still(renderer):
    fog = gfx.Fog(WHITE, scale=12, wind=(0, 0), speed=1)
    first = shown(renderer, fog)
    assert abs(shown(renderer, fog, 0.5) - first).mean() > 0.005
    fog.seed, fog.speed = 1, 0
    assert abs(shown(renderer, fog) - first).mean() > 0.005
    renderer.render(fog, 9)
    assert renderer.stats.passes == 0


def test_journeys_and_zooms_leave_explored_places_as_sharp_as_they_were(renderer):
    sight, home = (
        gfx.FieldOfView(WHITE, (10, 20), [WALL], radius=200, memory=0.5),
        gfx.Camera((32, 24)),
    )
    shown(renderer, sight)
    sight.viewer = (1e6, 0)
    before = shown(renderer, sight)
    for camera in gfx.Camera((1e6, 0)), gfx.Camera((-3e4, 5e5)), gfx.Camera((0, 0), 1e-3):
        shown(renderer, sight, camera=camera)
    assert before[20, [20, 44]].tolist() == [0.5, 0]
    assert (shown(renderer, sight, camera=home) == before).all()
