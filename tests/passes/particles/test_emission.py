import numpy as np
import pytest
from references.particles import ONE, STILL, frames, is_even, living, scene_of

import gfx

MANY = {"rate": 0, "bursts": [(0, 8000)], "speed": 0}


def born(renderer, **options):
    return living(renderer, gfx.Emitter(**MANY | options), 0)


def test_a_stream_is_even_in_time(renderer):
    found = living(renderer, gfx.Emitter(rate=250, lifetime=1), *frames(1.5, 7))
    np.testing.assert_allclose(found.age, (np.arange(250)[::-1] + 0.5) / 250, atol=1e-5)


def test_a_rate_below_the_frame_rate_still_adds_up(renderer):
    assert len(living(renderer, gfx.Emitter(rate=2.5, **STILL), *frames(4, 20))) == 10


def test_an_animated_rate_gives_its_integral(renderer):
    emitter = gfx.Emitter(rate=gfx.Keyframes({0: 400, 3: 0}), **STILL)
    assert len(living(renderer, emitter, 4)) == pytest.approx(600, abs=2)


@pytest.mark.parametrize("way", ["by hand", "mounted", "function"])
def test_births_are_spread_along_the_way(renderer, way):
    ship = [0, 0]
    given = {"by hand": (0, 0), "mounted": lambda t: ship, "function": lambda t: (6000 * t, 0)}
    emitter = gfx.Emitter(given[way], rate=600, inherit_velocity=0, **STILL)
    living(renderer, emitter, 0)
    ship[0] = 100
    if way == "by hand":
        emitter.position = ship
    found = living(renderer, emitter, 1 / 60)
    np.testing.assert_allclose(found.position[:, 0], np.arange(5, 100, 10), atol=1e-3)


def test_an_emitter_that_stops_passes_on_no_more_velocity(renderer):
    emitter = gfx.Emitter(rate=10, inherit_velocity=0.5, **STILL)
    living(renderer, emitter, 0)
    emitter.position = (0, 30)
    found = living(renderer, emitter, 0.1, 0.2)
    np.testing.assert_allclose(found.velocity, [(0, 150), (0, 0)], atol=1e-3)


def test_a_teleport_leaves_no_trail(renderer):
    emitter = gfx.Emitter(rate=600, inherit_velocity=1, **STILL)
    living(renderer, emitter, 0.1)
    emitter.teleport((100, 0))
    assert set(living(renderer, emitter, 0.2).position[:, 0]) == {0, 100}


def test_nor_does_a_jump_between_keyframes(renderer):
    hop = gfx.Keyframes({0: (0, 0), 0.107: (100, 0)}, ease="step")
    assert set(living(renderer, gfx.Emitter(hop, rate=600, **STILL), 0.2).position[:, 0]) == {
        0,
        100,
    }


def test_local_particles_move_and_turn_with_their_emitter(renderer):
    emitter = gfx.Emitter((5, 5), speed=10, local=True, **ONE)
    living(renderer, emitter, 1)
    emitter.position, emitter.heading = (100, 200), 90
    np.testing.assert_allclose(living(renderer, emitter, 2).position, [(100, 220)], atol=1e-3)
    emitter.burst(1, (90, 190))
    np.testing.assert_allclose(living(renderer, emitter, 2).position[1], (90, 190), atol=1e-3)


def test_bursts_overlap(renderer):
    emitter = gfx.Emitter(rate=0, lifetime=1)
    for time in (0, 0.1):
        emitter.burst(50)
        living(renderer, emitter, time)
    assert [len(living(renderer, emitter, time)) for time in (0.5, 1.05, 1.2)] == [100, 50, 0]


def test_each_burst_has_its_own_place_and_aim(renderer):
    emitter = gfx.Emitter((1, 1), rate=0, speed=10, spread=0)
    emitter.burst(1, (50, 60), direction=90)
    emitter.burst(1)
    emitter.position = (7, 7)
    emitter.burst(1)
    found = living(renderer, emitter, 5, 5.5)
    np.testing.assert_allclose(found.position, [(50, 65), (6, 1), (12, 7)], atol=1e-3)


def test_a_burst_off_screen_still_ages_and_dies(renderer):
    emitter = gfx.Emitter((-5000, 0), rate=0, lifetime=1)
    emitter.burst(20)
    np.testing.assert_allclose(living(renderer, emitter, 0, 0.75).age, [0.75] * 20, atol=1e-5)
    assert not living(renderer, emitter, 1.01)


@pytest.mark.parametrize(
    "change",
    [
        {"rate": 5000},
        {"rate": 0},
        {"capacity": 3},
        {"capacity": 10**6},
        {"emitting": False},
        {"speed": 1, "lifetime": 0.01},
    ],
    ids=str,
)
def test_changes_in_flight_leave_the_living_alone(renderer, change):
    emitter, twin = (gfx.Emitter(rate=50, lifetime=5, capacity=100, seed=3) for _ in range(2))
    living(renderer, emitter, 1.003)
    for name, value in change.items():
        setattr(emitter, name, value)
    found, expected = living(renderer, emitter, 1.1, 1.2), living(renderer, twin, 1.2)
    np.testing.assert_array_equal(found.position[:50], expected.position[:50])


def test_a_full_emitter_drops_births_and_keeps_the_living(renderer):
    emitter = gfx.Emitter(rate=1000, lifetime=1, capacity=100)
    found = living(renderer, emitter, *frames(0.5, 30))
    assert len(found) == 100
    assert found.age.min() > 0.4
    emitter.burst(10)
    assert {len(living(renderer, emitter, time)) for time in frames(2.2, 45, start=0.6)} == {100}


@pytest.mark.parametrize(("rate", "capacity"), [(700, 300), (3000, 50), (1e6, 5000)])
def test_a_full_emitter_has_nearly_its_capacity_alive_and_never_more(renderer, rate, capacity):
    emitter = gfx.Emitter((-900, 0), rate=rate, lifetime=(0, 2), capacity=capacity)
    counts = [len(living(renderer, emitter, time)) for time in (*frames(4, 7, start=2), 9000)]
    assert 0.9 * capacity <= min(counts) <= max(counts) <= capacity


def test_the_cost_follows_the_living_not_the_capacity():
    renderer = gfx.Renderer((64, 48))  # The shared one may hold what other tests have left.

    def held(scene, start):
        for frame in range(12):
            renderer.render(scene, start + frame / 60)
        return renderer.stats.gpu_bytes

    small = held(scene_of(gfx.Emitter(rate=10)), 1)
    roomy = gfx.Emitter((-500, 0), rate=10, capacity=10**6, bursts=[(0, 50_000)])
    assert held(scene_of(roomy), 0) > 10 * small > 5 * held(scene_of(roomy), 2)


def test_one_long_life_does_not_hold_the_slots_of_later_short_ones(renderer):
    emitter = gfx.Emitter(rate=0, lifetime=1000)
    emitter.burst(1)
    living(renderer, emitter, 0)
    emitter.rate, emitter.lifetime = 10_000, 0.1
    living(renderer, emitter, *frames(1, 20))
    early = renderer.stats.gpu_bytes
    found = living(renderer, emitter, *frames(3, 20, start=1))
    assert (len(found), found.age[0]) == (1001, pytest.approx(3))
    assert renderer.stats.gpu_bytes <= early


def test_start_prewarm_and_duration(renderer):
    emitter = gfx.Emitter(rate=10, start=2, prewarm=0.5, duration=1, **STILL)
    assert [len(living(renderer, emitter, t)) for t in (1.4, 2, 2.3, 9)] == [0, 5, 8, 10]


def test_turning_emission_off_and_on(renderer):
    emitter, counts = gfx.Emitter(rate=10, **STILL), []
    for time, emitter.emitting in enumerate([True, False, True], start=1):
        counts.append(len(living(renderer, emitter, time)))
    assert counts == [10, 10, 20]


def test_a_finite_supply_finishes_and_frees_its_memory(renderer):
    emitter = gfx.Emitter(
        rate=50_000, supply=20_000, lifetime=1, on_death=gfx.Emitter(), death_count=1
    )
    assert len(living(renderer, emitter, 0.9)) == 20_000
    busy = renderer.stats.gpu_bytes
    living(renderer, emitter, 2.3)
    assert not emitter.finished
    living(renderer, emitter, *frames(2.7, 60, start=2.45))
    assert emitter.finished
    assert renderer.stats.gpu_bytes < busy - 2 * 20_000 * 96
    assert living(renderer, emitter, 0.1)
    assert not emitter.finished


def test_an_idle_emitter_is_not_finished(renderer):
    emitter = gfx.Emitter(rate=0)
    living(renderer, emitter, 5)
    assert not emitter.finished


def test_ranges_are_even_and_independent(renderer):
    found = born(renderer, speed=(20, 50), lifetime=(1, 3), size=(2, 9), direction=90, spread=40)
    speed, angle = np.hypot(*found.velocity.T), np.degrees(np.arctan2(*found.velocity.T[::-1]))
    assert is_even(speed, 20, 50)
    assert is_even(angle, 70, 110)
    assert is_even(found.lifetime, 1, 3)
    assert is_even(found.size, 2, 9)
    assert np.abs(np.corrcoef([speed, angle, found.lifetime, found.size]) - np.eye(4)).max() < 0.05


def test_a_line_and_a_turned_box(renderer):
    x, y = born(renderer, position=(10, 0), shape="line", extent=(40, 20)).position.T
    assert is_even(x, -10, 30)
    np.testing.assert_allclose(y, (x - 10) / 2, atol=1e-4)
    x, y = born(renderer, shape="box", extent=(40, 20), heading=90).position.T
    assert is_even(x, -10, 10)
    assert is_even(y, -20, 20)
    assert abs(np.corrcoef(x, y)[0, 1]) < 0.05


@pytest.mark.parametrize(("shape", "inner"), [("circle", 0), ("ring", 20)])
def test_circles_and_rings_are_even_by_area(renderer, shape, inner):
    found = born(
        renderer, shape=shape, radius=30, inner_radius=inner, outward=True, spread=0, speed=1
    )
    x, y = found.position.T
    assert is_even(x * x + y * y, inner**2, 900)
    assert is_even(np.arctan2(y, x), -np.pi, np.pi)
    np.testing.assert_allclose(found.velocity, found.position / np.hypot(x, y)[:, None], atol=1e-3)


def test_splines_are_even_by_length(renderer):
    # The handles crowd the first path's parameter toward its start; the second is a third as long.
    paths = [[(0, 0), (0, 0), (1, 0), (90, 0)], [(90, 5), (99, 5), (110, 5), (120, 5)]]
    x, y = born(renderer, shape="spline", path=paths).position.T
    assert is_even(x, 0, 120)
    np.testing.assert_allclose(y, 5 * (x > 90), atol=1e-4)


def test_births_keep_to_the_part_of_a_path_drawn_so_far(renderer):
    paths = [gfx.polyline([(0, 0), (30, 0)]), gfx.polyline([(30, 9), (100, 9)])]
    x, _ = born(renderer, shape="spline", path=paths, path_start=0.1, path_end=0.6).position.T
    assert is_even(x, 10, 60)
    pen = gfx.Keyframes({0: 0, 1: 1})
    emitter = gfx.Emitter(shape="spline", path=paths, path_start=pen, path_end=pen, **STILL)
    found = living(renderer, emitter, 1)
    np.testing.assert_allclose(found.position[:, 0], 100 * (1 - found.age), atol=1)


@pytest.mark.parametrize(("rule", "hole"), [("nonzero", 0.25), ("evenodd", 0)])
def test_a_fill_is_even_inside_its_paths(renderer, rule, hole):
    squares = [gfx.polyline([(-r, -r), (r, -r), (r, r), (-r, r)]) for r in (20, 10)]
    found = born(renderer, shape="fill", path=squares, rule=rule).position
    assert (abs(found).max(axis=1) < 9.98).mean() == pytest.approx(hole, abs=0.015)
    assert is_even(found[found[:, 1] > 10, 0], -20, 20)
    assert is_even(found[found[:, 0] > 10, 1], -20, 20)


def test_births_from_an_array_of_points(renderer):
    points = [(1, 2), (30, 4), (-5, 60)]
    found = born(renderer, position=(100, 0), shape="points", points=points).position - (100, 0)
    places, counts = np.unique(found, axis=0, return_counts=True)
    assert (places.tolist(), counts.min() > 2500) == (sorted(map(list, points)), True)
    assert not born(renderer, shape="points", points=[])


@pytest.mark.parametrize("acceleration", [0, 1e-9])
def test_weather_covers_the_view_wherever_the_camera_goes(renderer, acceleration):
    flakes = gfx.Emitter(
        **MANY | {"speed": 30}, shape="view", acceleration=acceleration, lifetime=9
    )
    scene, places = scene_of(flakes), []
    for time, x in [(0, 0), (1, 5000), (1, 5003)]:
        renderer.render(scene, time, gfx.Camera((x, 0)))
        places.append(renderer.read_particles(flakes).position)
        seen = (found := places[-1] - (x, 0))[(abs(found) < (32, 24)).all(axis=1)]
        assert is_even(seen[:, 0], -32, 32)
        assert is_even(seen[:, 1], -24, 24)
    assert (abs(places[2] - places[1]).max(axis=1) < 0.01).mean() > 0.9  # They stay in the world.


SCALED = {
    "shape": "circle", "distance": 9, "gravity": (20, 90), "drag": 1, "acceleration": 30,
    "radial_acceleration": -20, "tangential_acceleration": 40, "turbulence": 30, "size": (3, 9),
}  # fmt: skip


def test_scale_multiplies_every_length_speed_and_force(renderer):
    plain, small = (living(renderer, gfx.Emitter(**SCALED, scale=k), 1) for k in (1, 0.25))
    for name in ("position", "velocity", "size"):
        np.testing.assert_allclose(4 * getattr(small, name), getattr(plain, name), atol=0.01)


def test_a_burst_has_its_own_scale_and_colour_and_hands_them_on(renderer):
    child = gfx.Emitter(color="white", size=2, speed=0, lifetime=9)
    options = {"speed": 10, "spread": 0, "size": 4, "color": "lime", "intensity": 2}
    emitter = gfx.Emitter(rate=0, **options, scale=2, on_death=child, death_count=1)
    for style in ({}, {"scale": 3, "color": "red"}, {}):
        emitter.burst(1, **style)
    found = living(renderer, emitter, 0, 0.5)
    np.testing.assert_allclose(found.position[:, 0], [10, 30, 10], atol=1e-3)
    np.testing.assert_allclose(found.color[:, :2], [(0, 2), (2, 0), (0, 2)], atol=1e-3)
    living(renderer, emitter, 1.5)
    found = renderer.read_particles(child)
    assert (found.size.tolist(), found.color[:, 1].tolist()) == ([4, 12, 4], [1, 0, 1])


def test_layers_move_flow_and_burst_with_their_emitter(renderer):
    layer = gfx.Emitter((0, 5), rate=10, bursts=[(0.25, 3)], **STILL)
    emitter = gfx.Emitter((100, 0), rate=0, heading=90, scale=2, lifetime=0.1, layers=[layer])
    living(renderer, emitter, 1)
    emitter.burst(50, (30, 0))
    living(renderer, emitter, 2, 2.2)
    assert not renderer.read_particles(layer)
    living(renderer, emitter, 2.5)
    np.testing.assert_allclose(renderer.read_particles(layer).position, [(20, 0)] * 3, atol=1e-3)
    emitter.rate = 1
    living(renderer, emitter, 3.5)
    emitter.emitting = False
    living(renderer, emitter, 5)
    np.testing.assert_allclose(
        renderer.read_particles(layer).position[3:], [(90, 0)] * 10, atol=1e-3
    )


def test_an_effect_is_finished_when_all_its_layers_are(renderer):
    blast = gfx.Emitter.explosion()
    assert not living(renderer, blast, 1.2)
    assert not blast.finished
    living(renderer, blast, 2.3)
    assert blast.finished


def test_a_death_can_set_off_a_layered_effect(renderer):
    blast = gfx.Emitter.explosion()
    living(renderer, gfx.Emitter(**ONE | {"lifetime": 1}, speed=50, on_death=blast), 1.05)
    ring = next(layer for layer in blast.layers if layer.form == "ring")
    np.testing.assert_allclose(renderer.read_particles(ring).position, [(50, 0)], atol=1e-3)
    assert len(renderer.read_particles(blast)) == 20


def test_an_image_gives_births_in_proportion_to_its_alpha(renderer):
    mask = np.zeros((2, 4, 4), np.uint8)
    mask[0, 0, 3], mask[1, 2, 3] = 255, 85
    x, y = born(renderer, shape="image", mask=mask, mask_scale=10).position.T
    assert (y < 0).mean() == pytest.approx(0.75, abs=0.02)
    assert is_even(x[y < 0], -20, -10)
    assert is_even(x[y > 0], 0, 10)
    assert is_even(y[y > 0], 0, 10)


def test_offspring_are_born_where_and_when_their_parent_dies(renderer):
    grandchild = gfx.Emitter(**STILL)
    child = gfx.Emitter(speed=0, inherit_velocity=0.5, on_death=grandchild, death_count=2)
    options = {"bursts": [(0, 6)], "speed": (50, 90), "lifetime": (1, 1.4), "spread": 360}
    parent = gfx.Emitter(**ONE | options, on_death=child, death_count=3)
    shells = living(renderer, parent, 0.5)
    assert not renderer.read_particles(child)
    life, velocity = shells.lifetime.repeat(3), shells.velocity.repeat(3, axis=0)
    assert not living(renderer, parent, 1.5)
    found = renderer.read_particles(child)
    np.testing.assert_allclose(found.age, 1.5 - life, atol=1e-5)
    np.testing.assert_allclose(
        found.position, velocity * (life + found.age / 2)[:, None], atol=1e-3
    )
    living(renderer, parent, 5)
    expected = (velocity * (life + 0.5)[:, None]).repeat(2, axis=0)
    np.testing.assert_allclose(renderer.read_particles(grandchild).position, expected, atol=1e-3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rate": -1}, "rate=-1"),
        ({"lifetime": (2, 1)}, r"lifetime=\(2, 1\) .* \(low, high\)"),
        ({"speed": float("nan")}, "speed=nan"),
        ({"size": (1, 2, 3)}, "size="),
        ({"size": "12"}, "size="),
        ({"blend": "ad"}, "Did you mean 'add'"),
        ({"size_curve": [(1, 0), (0, 1)]}, "size_curve=.* rise"),
        ({"bursts": [(0, 1.5)]}, "bursts="),
        ({"color_variance": (1, 1)}, "4 finite numbers"),
        ({"shape": "spline"}, "needs a `path`"),
        ({"shape": "image", "mask": np.zeros((2, 2, 4))}, "transparent"),
        ({"shape": "points"}, "needs `points`"),
        ({"upright": "gravity"}, "upright=.* must be a list"),
        ({"layers": [gfx.Emitter.fire()]}, "layers of its own"),
        ({"shape": "ring", "inner_radius": 99}, "at most radius"),
        ({"rate": 1e9}, "limit is 16,777,216"),
        ({"on_death": gfx.Emitter(trail=1), "death_count": 60_000}, "limit is"),
    ],
)
def test_bad_values_are_named(options, words):
    with pytest.raises(ValueError, match=f"Emitter: .*{words}"):
        gfx.Emitter(**options).at(0)


def test_bad_orders_are_refused_at_the_call():
    emitter = gfx.Emitter()
    for arguments in [(-1,), (2.5,), (10**9,), (1, (0,)), (1, None, "up")]:
        with pytest.raises(gfx.GfxError, match="Emitter"):
            emitter.burst(*arguments)
    for options in [{"color": "nope"}, {"scale": -1}, {"foot": "low"}]:
        with pytest.raises(gfx.GfxError, match="Emitter"):
            emitter.burst(1, **options)
    with pytest.raises(gfx.GfxError, match="cycle"):
        emitter.on_death = gfx.Emitter(on_death=emitter)


def test_too_many_at_once_is_an_error_that_the_emitter_survives(renderer):
    emitter = gfx.Emitter()
    emitter.burst(10**7)
    emitter.burst(10**7)
    with pytest.raises(gfx.GfxError, match="limit is 16,777,216"):
        living(renderer, emitter, 1)
    assert len(living(renderer, emitter, 1)) == 100


def test_an_emitter_that_is_taken_out_holds_no_memory_and_can_come_back(renderer):
    small, large = gfx.Emitter(), gfx.Emitter((-500, 0), **MANY | {"bursts": [(0, 30_000)]})
    scene = scene_of(small, large)
    renderer.render(scene, 0.1)
    busy = renderer.stats.gpu_bytes
    scene.emitters.clear()
    for time in frames(0.5, 40, start=0.2):
        renderer.render(scene, time)
    assert renderer.stats.gpu_bytes < busy - 30_000 * 96
    assert len(living(renderer, small, 0.6)) == 60
