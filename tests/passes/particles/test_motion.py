import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references.particles import ONE, flight, frames, is_even, living, scene_of

import gfx

FLOOR = gfx.Occluder.box(-1000, 100, 2000, 50)
SPRAY = {"rate": 0, "bursts": [(0, 400)], "lifetime": 10}


@given(st.floats(0, 30), st.floats(0, 2), st.booleans())
def test_gravity_and_drag_follow_their_closed_form(renderer, drag, time, stepped):
    drag = round(drag, 3)
    emitter = gfx.Emitter(
        speed=100, gravity=(-30, 200), drag=drag, acceleration=1e-9 * stepped, **ONE
    )
    found = living(renderer, emitter, time)
    position, velocity = flight((100, 0), (-30, 200), drag, [time])
    np.testing.assert_allclose(found.position, position, atol=5e-3)
    np.testing.assert_allclose(found.velocity, velocity, atol=5e-3)


def test_a_change_of_gravity_acts_from_then_on(renderer):
    emitter = gfx.Emitter(speed=0, gravity=(0, 10), **ONE)
    living(renderer, emitter, 1)
    emitter.gravity = (4, 0)
    np.testing.assert_allclose(living(renderer, emitter, 1.2, 3).position, [(8, 25)], atol=1e-3)


def test_gravity_as_a_function_of_time(renderer):
    emitter = gfx.Emitter(speed=0, gravity=lambda t: (60 * t, 0), **ONE)
    np.testing.assert_allclose(living(renderer, emitter, 1).position, [(10, 0)], atol=0.01)


def test_acceleration_is_along_the_path_and_brakes_to_rest(renderer):
    faster = living(renderer, gfx.Emitter(speed=10, direction=90, acceleration=20, **ONE), 2)
    np.testing.assert_allclose(faster.position, [(0, 60)], atol=1e-2)
    slower = living(renderer, gfx.Emitter(speed=10, acceleration=-20, **ONE), 2)
    np.testing.assert_allclose(
        [slower.position, slower.velocity], [[(2.5, 0)], [(0, 0)]], atol=1e-2
    )


def test_accelerations_are_drawn_for_each_particle(renderer):
    emitter = gfx.Emitter(speed=1, radial_acceleration=(20, 60), **SPRAY)
    assert is_even(np.hypot(*living(renderer, emitter, 1).position.T), 11, 31)


def test_a_radial_pull_holds_a_circular_orbit(renderer):
    # At a radius of 50 and a speed of 100, a circle takes a pull of 200.
    ring = {"shape": "ring", "radius": 50, "inner_radius": 50, "outward": True, "direction": 90}
    emitter = gfx.Emitter((7, 7), speed=100, spread=0, radial_acceleration=-200, **ring, **SPRAY)
    np.testing.assert_allclose(
        np.hypot(*(living(renderer, emitter, 5).position - 7).T), 50, atol=0.05
    )


def test_tangential_acceleration_is_clockwise(renderer):
    emitter = gfx.Emitter(speed=0, distance=1000, tangential_acceleration=10, **ONE)
    np.testing.assert_allclose(living(renderer, emitter, 1).position, [(1000, 5)], atol=0.02)


def test_an_orbit_spirals_from_one_distance_to_another(renderer):
    emitter = gfx.Emitter(distance=100, end_distance=20, orbit=18, **ONE)
    found = living(renderer, emitter, 5)
    np.testing.assert_allclose(found.position, [(0, 60)], atol=1e-2)
    np.testing.assert_allclose(found.velocity, [(-60 * np.radians(18), -8)], atol=1e-2)


def test_attractors_add_and_fade(renderer):
    pulls = [
        gfx.Attractor((1e6, 0), 10),
        gfx.Attractor((0, 1e6), -40, 2e6),
        gfx.Attractor((90, 90), 99, 20),
    ]
    found = living(renderer, gfx.Emitter(speed=0, attractors=pulls, **ONE), 1)
    np.testing.assert_allclose(found.position, [(5, -10)], atol=1e-2)


def test_an_attractor_swallows_even_the_fast(renderer):
    hole = gfx.Attractor((110, 0), strength=0, kill_radius=2)
    emitter = gfx.Emitter(speed=3000, attractors=[hole], **ONE)
    assert [len(living(renderer, emitter, time)) for time in (0.03, 0.045, 1)] == [1, 0, 0]


def test_turbulence_has_its_stated_speed_and_gathers_nothing(renderer):
    options = {"shape": "box", "extent": (1000, 1000), "speed": 0, "rate": 0, "lifetime": 5}
    emitter = gfx.Emitter(bursts=[(0, 6000)], turbulence=30, turbulence_scale=60, **options)
    first, found = living(renderer, emitter, 0), living(renderer, emitter, 1)
    assert np.sqrt((found.velocity**2).sum(axis=1).mean()) == pytest.approx(30, rel=0.1)
    assert np.hypot(*(found.position - first.position).T).mean() > 10
    counts = np.histogram2d(*found.position.T, bins=40, range=[(-400, 400)] * 2)[0]
    assert counts.var() / counts.mean() < 1.15  # As for points scattered at random.


def test_a_bounce_keeps_its_shares_of_the_speed(renderer):
    options = {"speed": 100 * 2**0.5, "direction": 45, "bounce": 0.5, "friction": 0.25}
    found = living(renderer, gfx.Emitter((0, 0.7), occluders=[FLOOR], **options, **ONE), 1.993)
    np.testing.assert_allclose(found.velocity, [(75, -50)], atol=1e-2)
    np.testing.assert_allclose(found.position, [(174.3, 50)], atol=0.05)


def test_a_perfect_bounce_comes_back_to_its_height(renderer):
    emitter = gfx.Emitter(speed=0, gravity=(0, 700), bounce=1, occluders=[FLOOR], **ONE)
    assert living(renderer, emitter, 6 * (200 / 700) ** 0.5).position[0, 1] == pytest.approx(
        0, abs=1
    )


def test_particles_come_to_rest_on_a_floor_and_slide_without_friction(renderer):
    options = {"gravity": (0, 900), "bounce": 0, "friction": 0, "occluders": [FLOOR]}
    found = living(renderer, gfx.Emitter(speed=50, **options, **ONE), 3)
    np.testing.assert_allclose(found.position, [(150, 100)], atol=0.05)
    np.testing.assert_allclose(found.velocity, [(50, 0)], atol=0.05)


@pytest.mark.parametrize("origin", [0, 50_000])
@pytest.mark.parametrize("bounce", [0, 1])
def test_nothing_gets_out_of_a_thin_star(renderer, origin, bounce):
    turns = np.arange(15) * np.pi / 7
    star = np.where(np.arange(15) % 2, 12, 90) * np.exp(1j * turns)
    wall = gfx.Occluder(np.c_[star.real, star.imag], closed=False, position=(origin, origin))
    options = {"speed": (10, 40_000), "gravity": (300, 900), "turbulence": 50, "friction": 0}
    emitter = gfx.Emitter((origin, origin), occluders=[wall], bounce=bounce, **options, **SPRAY)
    found = (living(renderer, emitter, 0.6).position.astype(float) - origin) @ (1, 1j)
    windings = np.angle((star[1:] - found[:, None]) / (star[:-1] - found[:, None])).sum(axis=1)
    np.testing.assert_allclose(windings, [2 * np.pi] * 400, atol=1e-3)


def test_nothing_gets_into_a_tile_map(renderer):
    grid = np.random.default_rng(1).random((64, 64)) < 0.3
    grid[32, 32] = False
    walls = [gfx.Occluder.from_grid(grid, 8)]
    emitter = gfx.Emitter((260, 260), speed=(50, 3000), bounce=1, occluders=walls, **SPRAY)
    cells = (living(renderer, emitter, 0.5).position // 8).astype(int)
    cells = cells[((cells >= 0) & (cells < 64)).all(axis=1)]
    assert len(np.unique(cells, axis=0)) > 10
    assert not grid[cells[:, 1], cells[:, 0]].any()


def test_particles_leave_a_solid_but_do_not_enter_from_its_face(renderer):
    inside = gfx.Emitter((0, 120), speed=100, direction=-90, occluders=[FLOOR], **ONE)
    assert living(renderer, inside, 1).position[0, 1] == pytest.approx(20, abs=0.01)
    on_face = gfx.Emitter((0, 100), occluders=[FLOOR], **SPRAY)
    assert living(renderer, on_face, 0.2).position[:, 1].max() <= 100


def test_a_death_at_a_wall_has_its_offspring_there(renderer):
    splash = gfx.Emitter(speed=0, lifetime=5)
    options = {"occluders": [FLOOR], "on_hit": "die", "on_death": splash, "death_count": 2}
    drop = gfx.Emitter(speed=130, direction=90, **options, **ONE)
    assert not living(renderer, drop, *frames(1, 25))
    found = renderer.read_particles(splash)
    np.testing.assert_allclose(found.position, [(0, 100)] * 2, atol=0.02)
    np.testing.assert_allclose(found.age, [1 - 100 / 130] * 2, atol=1e-3)


def test_walls_can_be_added_and_switched_off_in_flight(renderer):
    emitter, wall = (
        gfx.Emitter(speed=100, direction=90, bounce=0, **ONE),
        gfx.Occluder.box(-9, 100, 18, 9),
    )
    living(renderer, emitter, 0.5)
    emitter.occluders.append(wall)
    assert living(renderer, emitter, 2).position[0, 1] == pytest.approx(100, abs=0.02)
    wall.enabled, emitter.gravity = False, (0, 40)
    assert living(renderer, emitter, 3).position[0, 1] == pytest.approx(120, abs=0.02)


def test_local_particles_meet_walls_in_the_world(renderer):
    emitter = gfx.Emitter(
        (30, 50), heading=90, local=True, speed=100, bounce=0, occluders=[FLOOR], **ONE
    )
    np.testing.assert_allclose(living(renderer, emitter, 2).position, [(30, 100)], atol=0.05)


def moved(renderer, emitter, wall, way, path, fps, end):
    """An emitter's particles after a game in which a wall follows `path`."""
    scene, here = scene_of(emitter), [path(0)]
    wall.position = {"by hand": here[0], "mounted": lambda t: here[0], "function": path}[way]
    for time in frames(end, fps):
        here[0] = path(time)
        if way == "by hand":
            wall.position = here[0]
        renderer.render(scene, time)
    return renderer.read_particles(emitter)


WAYS = pytest.mark.parametrize("way", ["by hand", "mounted", "function"])


@WAYS
@pytest.mark.parametrize("fps", [25, 144])
def test_a_platform_carries_what_lies_on_it(renderer, way, fps):
    lift = gfx.Occluder([(-300, 0), (300, 0)], closed=False)
    options = {"gravity": (0, 900), "bounce": 0, "friction": 1, "occluders": [lift]}
    grain = gfx.Emitter((0, -1), speed=0, **options, **ONE)
    found = moved(renderer, grain, lift, way, lambda t: (60 * t, -40 * t), fps, 1)
    np.testing.assert_allclose(found.position, [(59, -40)], atol=1.5)


@WAYS
def test_a_fast_thin_wall_sweeps_a_floor_clean(renderer, way):
    broom = gfx.Occluder([(0, 50), (0, 120)], closed=False)
    options = {"shape": "line", "gravity": (0, 900), "bounce": 0, "occluders": [FLOOR, broom]}
    dust = gfx.Emitter((160, 99), speed=0, **options, **SPRAY)
    x, y = moved(renderer, dust, broom, way, lambda t: (1500 * t, 0), 60, 0.3).position.T
    assert x.min() >= 450
    assert y.max() <= 100


@WAYS
def test_a_paddle_adds_its_speed_to_a_bounce(renderer, way):
    paddle = gfx.Occluder.box(0, -50, 9, 100)
    ball = gfx.Emitter((100, 0), speed=-100, bounce=0.5, occluders=[paddle], **ONE)
    found = moved(renderer, ball, paddle, way, lambda t: (60 * t, 0), 30, 1)
    np.testing.assert_allclose(found.velocity, [(60 + 0.5 * 160, 0)], atol=0.1)


@pytest.mark.parametrize(("count", "fps"), [(1, 25), (12, 60)], ids=["alone", "in a crowd"])
def test_a_wall_that_went_by_earlier_does_not_hit_the_newborn(renderer, count, fps):
    walls = [crate := gfx.Occluder.box(0, 0, 20, 200, position=(0, 0))]
    drips = {"rate": 1.01, "lifetime": 0.1, "speed": 0, "occluders": walls}
    scene = scene_of(*(gfx.Emitter((100, 0), **drips) for _ in range(count)))
    for time in frames(1.55, fps):
        crate.position = 200 * (time > 0.9), 0
        renderer.render(scene, time)
    np.testing.assert_allclose(renderer.read_particles(scene.emitters[0]).position, [(100, 0)])


def test_nothing_gets_out_of_a_turning_drum(renderer):
    corners = [(-50, -50), (50, -50), (50, 50), (-50, 50), (-50, -50)]
    drum = gfx.Occluder(corners, closed=False, rotation=lambda t: 270 * t)
    sand = gfx.Emitter(gravity=(0, 900), bounce=0.2, friction=0.3, occluders=[drum], **SPRAY)
    assert abs(living(renderer, sand, 1).position).max() <= 50


def test_a_wall_on_a_function_takes_no_memory_for_each_tick():
    def held(position):
        door = gfx.Occluder.box(0, 0, 9, 9, position=position)
        with gfx.Renderer((64, 48)) as renderer:
            living(renderer, gfx.Emitter(lifetime=3, occluders=[FLOOR, door]), 3)
            return renderer.stats.gpu_bytes

    assert held(lambda t: (t, 0)) < 1.5 * held((3, 0))


@pytest.mark.parametrize("grid", [False, True])
def test_particles_slide_over_the_joints_of_a_floor_of_tiles(renderer, grid):
    tiles = [gfx.Occluder.box(16 * i, 100, 16, 16) for i in range(-1, 9)]
    if grid:
        tiles = [gfx.Occluder.from_grid(np.ones((2, 200), bool), 1, position=(-9, 100))]
    options = {"gravity": (0, 900), "bounce": 0, "friction": 0, "occluders": tiles}
    found = living(renderer, gfx.Emitter((0, 99), speed=50, **options, **ONE), 2)
    np.testing.assert_allclose(found.position, [(100, 100)], atol=0.05)


@pytest.mark.parametrize("options", [{"acceleration": 1e-9}, {"occluders": [FLOOR]}], ids=len)
def test_slow_particles_move_far_from_the_origin(renderer, options):
    found = living(renderer, gfx.Emitter((2e6, -1e6), speed=1, **options, **ONE), 4)
    np.testing.assert_allclose(found.position, [(2e6 + 4, -1e6)], atol=0.2, rtol=0)
