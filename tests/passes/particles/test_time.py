import copy
import gc
import math
import subprocess
import sys
import tracemalloc
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from references.particles import ONE, STILL, assert_same, flight, frames, living, scene_of

import gfx

DAY = 86400.0
WALL = [gfx.Occluder([(-500, 30), (500, 40)], closed=False)]
RECIPES = {
    "ballistic": {"gravity": (3, 200), "drag": (0, 2), "lifetime": (0.2, 0.5)},
    "stepped": {"turbulence": 40, "radial_acceleration": (-90, 0), "lifetime": 0.5},
    "colliding": {"occluders": WALL, "gravity": (0, 900), "lifetime": 0.5},
    "on a path": {
        "position": lambda t: (50 * math.cos(9 * t), 50 * math.sin(9 * t)),
        "direction": lambda t: 500 * t,
        "inherit_velocity": 0.5,
        "lifetime": 0.5,
    },
    "animated births": {
        "rate": lambda t: 150 + 100 * math.sin(5 * t),
        "emitting": lambda t: t % 0.4 < 0.3,
        "speed": gfx.Keyframes({0: 10, 2: (50, 90)}),
        "lifetime": lambda t: 0.35 + 0.2 * math.cos(3 * t),
    },
    "animated forces": {
        "gravity": lambda t: (300 * math.sin(7 * t), 0),
        "attractors": [gfx.Attractor(lambda t: (40 * t, 0))],
        "lifetime": 0.3,
    },
    "moving wall": {
        "occluders": [gfx.Occluder.box(-99, 9, 200, 9, rotation=lambda t: 20 * t)],
        "lifetime": 0.3,
    },
    "repeating bursts": {"bursts": [(0.05, 7), (0.2, 9)], "period": 0.33, "lifetime": 0.5},
    "full": {"rate": 310, "capacity": 40, "lifetime": 0.37},
    "full of all ages": {"rate": 900, "capacity": 150, "lifetime": (0, 0.4), "bursts": [(1.2, 9)]},
    "running dry": {"rate": 100, "supply": 140, "bursts": [(0.3, 20)], "lifetime": 0.5},
}


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_throw_lands_in_the_same_place_at_any_frame_rate(renderer, fps):
    emitter = gfx.Emitter(rate=0, speed=100, spread=0, gravity=(0, 200))
    emitter.burst(1)
    found = living(renderer, emitter, *frames(0.5, fps))
    np.testing.assert_allclose(found.position, [(50, 25)], atol=1e-4)
    np.testing.assert_allclose(found.velocity, [(100, 100)], atol=1e-4)
    np.testing.assert_allclose(found.age, [0.5], atol=1e-6)


@pytest.mark.parametrize("name", RECIPES)
def test_going_straight_to_a_time_equals_stepping_there(renderer, name):
    straight = living(renderer, gfx.Emitter(**RECIPES[name]), 1.41)
    assert len(straight) > 10
    for times in (frames(1.41, 17), [0.3, 0.9, *frames(1.41, 144, start=1.25)]):
        assert_same(living(renderer, gfx.Emitter(**RECIPES[name]), *times), straight)


@settings(max_examples=15)
@given(
    st.lists(st.floats(0, 3), max_size=6),
    st.floats(1, 500),
    st.floats(0.05, 1),
    st.none() | st.integers(0, 5),
)
def test_no_order_of_frames_leaves_a_mark(renderer, times, rate, life, capacity):
    def emitter():
        return gfx.Emitter(
            rate=rate, lifetime=life, capacity=capacity and capacity * 1000, orbit=9, gravity=(0, 9)
        )

    assert_same(living(renderer, emitter(), *times, 2.5), living(renderer, emitter(), 2.5))


def test_trails_and_offspring_do_not_depend_on_the_frame_rate(renderer):
    def picture(*times):
        child = gfx.Emitter(lifetime=0.4, speed=30, trail=0.2, turbulence=10, size=2)
        options = {"rate": 9, "speed": 40, "lifetime": (0.2, 0.5), "gravity": (0, 60)}
        scene = scene_of(gfx.Emitter((32, 20), **options, trail=0.3, on_death=child, death_count=4))
        return [renderer.render(scene, time).linear() for time in times][-1]

    straight = picture(1.23)
    assert straight[..., 0].sum() > 20
    np.testing.assert_allclose(picture(*frames(1.23, 37)), straight, atol=1e-3)


def test_going_back_replays_from_the_parameters_as_they_now_stand(renderer):
    emitter = gfx.Emitter(speed=10)
    living(renderer, emitter, 1, 2)
    emitter.speed, emitter.rate = 70, 33
    assert_same(living(renderer, emitter, 2.1, 1.5), living(renderer, copy.copy(emitter), 1.5))


@pytest.mark.parametrize("name", ["stepped", "on a path", "animated births", "full"])
def test_an_hour_ahead_costs_about_a_lifetime(renderer, name):
    asked = []
    emitter = gfx.Emitter(**RECIPES[name], spread=lambda t: asked.append(t) or 90)
    later = living(renderer, emitter, 0, 3600)
    assert renderer.stats.draw_calls < 12
    assert len(asked) < 100
    emitter = copy.copy(emitter)
    assert_same(living(renderer, emitter, 3598, *frames(3600, 11, start=3599)), later)


@pytest.mark.parametrize("time", [3 * DAY, 400 * DAY, 2**30 / 60 + 0.5, -DAY])
def test_days_later_particles_are_as_exact_as_at_first(renderer, time):
    emitter = gfx.Emitter(start=-2 * DAY, speed=100, spread=0, gravity=(0, 200), turbulence=0)
    emitter.acceleration = 1e-9  # So that it is moved tick by tick.
    found = living(renderer, emitter, *frames(time, 60, start=time - 0.05))
    assert len(found) == 100
    np.testing.assert_allclose(np.diff(found.age), -0.01, atol=1e-5)
    np.testing.assert_allclose(
        found.position, flight((100, 0), (0, 200), 0, found.age)[0], atol=2e-3
    )


def test_the_dead_of_a_jump_give_up_their_room_as_they_go(renderer):
    emitter = gfx.Emitter((-500, 0), rate=10_000)
    living(renderer, emitter, *frames(1.2, 60, start=1))
    steady = renderer.stats.gpu_bytes
    found = living(renderer, emitter, 1.5, 1.7, 1.9)
    assert renderer.stats.gpu_bytes < steady + 10_000 * 48
    assert_same(found, living(renderer, copy.copy(emitter), 1.9))


def test_a_long_game_keeps_no_history(renderer):
    emitter = gfx.Emitter(lifetime=0.2)
    scene = scene_of(emitter)

    def play(start):
        for frame in range(start, start + 50):
            emitter.position, emitter.rate = (frame % 50, 0), 50 + frame % 7
            emitter.burst(3)
            renderer.render(scene, frame / 10)
        here = tracemalloc.Filter(True, "*/passes/particles/*")
        held = tracemalloc.take_snapshot().filter_traces([here]).traces
        return sum(trace.size for trace in held), renderer.stats.gpu_bytes

    tracemalloc.start()
    try:
        early, late = play(0), play(50)
    finally:
        tracemalloc.stop()
    assert late[0] < early[0] + 3000
    assert late[1] <= early[1]


def test_default_emitters_differ_and_equal_seeds_agree(renderer):
    a, b, c, d, e = (
        gfx.Emitter(),
        gfx.Emitter(),
        gfx.Emitter(),
        *(gfx.Emitter(seed=1) for _ in "de"),
    )
    renderer.render(gfx.Particles(scene_of(a, b, d), emitters=[e, c]), 1)
    assert len({renderer.read_particles(each).position.tobytes() for each in (a, b, c, d)}) == 4
    assert_same(renderer.read_particles(d), renderer.read_particles(e))


def test_a_newcomer_differs_from_those_that_stayed(renderer):
    scene = scene_of(gfx.Emitter(), gfx.Emitter())
    renderer.render(scene, 1)
    scene.emitters[:] = scene.emitters[1], gfx.Emitter()
    scene.emitters[1].start = 0
    renderer.render(scene, 1.1)
    old, new = (renderer.read_particles(emitter).position for emitter in scene.emitters)
    assert not np.allclose(old, new)


def test_another_process_gives_the_same_particles(renderer):
    code = (
        "import gfx; r = gfx.Renderer((4, 4)); a, b = gfx.Emitter(), gfx.Emitter();"
        "r.render(gfx.Particles(gfx.Solid(), [a, b]), 1);"
        "print(r.read_particles(b).position.tobytes().hex())"
    )
    theirs = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    b = gfx.Emitter()
    renderer.render(scene_of(gfx.Emitter(), b), 1)
    assert renderer.read_particles(b).position.tobytes().hex() == theirs.stdout.strip()


def test_each_renderer_fires_a_burst_once_on_its_own_clock(renderer):
    emitter = gfx.Emitter(rate=0, **STILL)
    with gfx.Renderer((4, 4)) as other:
        living(renderer, emitter, 100)
        living(other, emitter, 0)
        emitter.burst(5)
        np.testing.assert_allclose(living(renderer, emitter, 101, 102).age, [1] * 5, atol=1e-5)
        np.testing.assert_allclose(living(other, emitter, 1, 4).age, [3] * 5, atol=1e-5)


def test_going_back_keeps_earlier_bursts_and_forgets_later_ones(renderer):
    emitter = gfx.Emitter(rate=0, **STILL)
    for time, count in [(1, 3), (2, 40)]:
        emitter.burst(count)
        living(renderer, emitter, time)
    np.testing.assert_allclose(living(renderer, emitter, 1.5).age, [0.5] * 3, atol=1e-5)
    assert len(living(renderer, emitter, 3)) == 3


def test_a_burst_shows_in_a_frame_at_the_same_time(renderer):
    emitter = gfx.Emitter((32, 24), rate=0)
    scene = scene_of(emitter)
    assert not renderer.render(scene, 1).array()[..., :3].any()
    emitter.burst(1)
    assert renderer.render(scene, 1).array()[24, 32, 0] == 255
    renderer.render(scene, 1)
    assert renderer.stats.passes == 0


def test_an_effect_added_to_a_running_scene_starts_then(renderer):
    scene, once, endless = scene_of(), gfx.Emitter(**ONE), gfx.Emitter()
    renderer.render(scene, 100)
    scene.emitters += [once, endless]
    renderer.render(scene, 100.25)
    renderer.render(scene, 100.75)
    np.testing.assert_allclose(renderer.read_particles(once).age, [0.5], atol=1e-5)
    assert len(renderer.read_particles(endless)) == 50


@pytest.mark.parametrize("game", ["paused", "fixed step", "rebuilt", "minimised", "lit"])
def test_what_joins_a_list_starts_then_in_any_game_loop(renderer, game):
    emitters, late = [], gfx.Emitter(rate=100, bursts=[(0, 7)], **STILL)
    ground = gfx.Lighting(gfx.Solid(), lights=emitters if game == "lit" else [])
    scene = gfx.Particles(ground, emitters)
    for frame, time in enumerate([20, 20, 20, 20.2] if game == "paused" else [19, 20, 20, 20.2]):
        if frame == (2 if game in ("paused", "fixed step") else 1):
            emitters.append(late)
        if game == "rebuilt":
            scene = None
            scene = gfx.Particles(ground, emitters)
        renderer.resize((0, 0) if game == "minimised" and frame in (1, 2) else (64, 48))
        renderer.render(scene, time)
    ages = renderer.read_particles(late).age
    assert (len(ages), ages.max()) == (27, pytest.approx(0.2, abs=1e-5))


@pytest.mark.parametrize("kind", [gfx.Lighting, gfx.Fog])
def test_an_emitter_that_is_only_a_light_starts_each_time_that_it_joins(renderer, kind):
    flash, scene = gfx.Emitter(**ONE), kind(gfx.Solid(), lights=[])
    for start in (100, 103):
        for time, scene.lights in [(start - 1, []), (start, [flash]), (start + 0.5, [flash])]:
            renderer.render(scene, time)
        np.testing.assert_allclose(renderer.read_particles(flash).age, [0.5], atol=1e-5)


def test_an_emitter_that_is_drawn_goes_on_when_it_becomes_a_light(renderer):
    flash = gfx.Emitter(**ONE)
    scene = gfx.Particles(gfx.Lighting(gfx.Solid()), [flash])
    for time, scene.source.lights in [(1, []), (2, [flash]), (3, [])]:
        renderer.render(scene, time)
    np.testing.assert_allclose(renderer.read_particles(flash).age, [3], atol=1e-5)


def test_an_effect_that_is_put_back_starts_again(renderer):
    blast = gfx.Emitter(**ONE)
    scene = scene_of(blast)
    for time, scene.emitters in [(1, [blast]), (2, []), (3, [blast]), (3.5, [blast])]:
        renderer.render(scene, time)
    np.testing.assert_allclose(renderer.read_particles(blast).age, [0.5], atol=1e-5)


def test_bursts_keep_their_time_while_the_window_is_minimised(renderer):
    emitter = gfx.Emitter(rate=0, lifetime=2.5)
    scene = scene_of(emitter)
    renderer.render(scene, 0)
    renderer.resize((0, 0))
    for time in range(1, 30):
        emitter.burst(1)
        renderer.render(scene, time)
    assert len(emitter.commands.bursts) < 4
    renderer.resize((8, 8))
    renderer.render(scene, 30)
    np.testing.assert_allclose(renderer.read_particles(emitter).age, [2, 1], atol=1e-5)


def walked(renderer, scene, emitter):
    """Moves an emitter by hand, which leaves a past that cannot be played again."""
    for frame in range(31):
        emitter.position = (frame, 0)
        renderer.render(scene, frame / 30)


def test_one_emitters_error_does_not_touch_the_others(renderer):
    walker, broken = gfx.Emitter(**STILL), gfx.Emitter(gravity=lambda t: (0, 1 / (not 1 < t < 1.1)))
    scene = scene_of(broken, walker)
    walked(renderer, scene, walker)
    with pytest.raises(ZeroDivisionError):
        renderer.render(scene, 1.2)
    scene.emitters.remove(broken)
    renderer.render(scene, 1.3)
    found = renderer.read_particles(walker)
    assert (len(found), found.position[0, 0]) == (130, pytest.approx(0.15, abs=1e-3))


@pytest.mark.parametrize("time", [0.5, 1, 7])
def test_sampling_a_light_leaves_its_particles_alone(renderer, time):
    walker = gfx.Emitter(**STILL)
    lit = gfx.Lighting(gfx.Solid("white"), [walker], ambient="black")
    walked(renderer, lit, walker)
    walker.burst(5)
    assert renderer.sample(lit, [(25, 0)], time=time).max() > 0
    renderer.render(lit, 1.1)
    found = renderer.read_particles(walker)
    assert (len(found), found.position[0, 0]) == (115, pytest.approx(0.15, abs=1e-3))


def test_a_force_that_is_changed_during_a_pause_moves_nothing(renderer):
    emitter = gfx.Emitter(gravity=(0, 50))
    before = living(renderer, emitter, 1.21)
    emitter.gravity = (0, 51)
    np.testing.assert_allclose(living(renderer, emitter, 1.21).position, before.position, atol=0.01)


LOOPS = {
    "stream": {"rate": 47, "lifetime": (0.5, 2.5)},
    "stirred": {"turbulence": 40, "turbulence_speed": 2, "lifetime": 0.9},
    "bursts": {
        "rate": 0,
        "bursts": [(0, 5), (0.9, 30)],
        "on_death": gfx.Emitter(),
        "lifetime": 0.5,
    },
    "keyframes": {"position": gfx.Keyframes({0: (0, 0), 0.6: (50, 0), 1.2: (0, 0)})},
    "full": {"rate": 500, "capacity": 40},
}


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_repeats_exactly_and_has_no_seam(renderer, name):
    emitter = gfx.Emitter(loop=1.2, **LOOPS[name])
    first = living(renderer, emitter, 0.25)
    assert len(first) > 4
    for times in (frames(1.45, 24, start=0.3), [120.25]):
        assert_same(living(renderer, emitter, *times), first)
    end, start = living(renderer, emitter, 1.2 - 1e-5), living(renderer, emitter, 1.2 + 1e-5)
    old = start.position[start.age > 1e-4]
    assert len(old) == pytest.approx(len(end), abs=1)
    assert np.linalg.norm(old[:, None] - end.position, axis=2).min(axis=1).max() < 0.05


def test_restart_clears_and_begins_again(renderer):
    emitter = gfx.Emitter(supply=30, lifetime=5)
    assert len(living(renderer, emitter, 2)) == 30
    emitter.restart()
    assert len(living(renderer, emitter, 3, 3.1)) == 10


def test_a_function_that_fails_leaves_the_emitter_sound(renderer):
    broken = []
    options = {"gravity": lambda t: (0, 9 / (not broken or t > 1.4)), "seed": 1}
    emitter = gfx.Emitter(**options)
    living(renderer, emitter, 1)
    broken.append(True)
    with pytest.raises(ZeroDivisionError):
        living(renderer, emitter, 1.5)
    broken.clear()
    assert_same(living(renderer, emitter, 1.6), living(renderer, gfx.Emitter(**options), 1.6))


@pytest.mark.parametrize(
    "options",
    [{"turbulence": 5}, {"period": 0.1}, {"rate": lambda t: 0}, {"rate": 1e-3}],
    ids=lambda options: next(iter(options)),
)
def test_a_past_too_long_to_catch_up_on_is_refused(renderer, options):
    emitter = gfx.Emitter(**ONE | {"lifetime": 1e9} | options)
    with pytest.raises(gfx.GfxError, match="catching up on 2,000,000 seconds"):
        living(renderer, emitter, 2e6)
    assert len(living(renderer, emitter, 0.05)) == 1


def test_a_lasting_burst_in_free_flight_needs_no_catching_up(renderer):
    emitter = gfx.Emitter(**ONE | {"lifetime": 1e9, "speed": 1e-3})
    np.testing.assert_allclose(living(renderer, emitter, 5e6).position, [(5e3, 0)], rtol=1e-5)


@pytest.mark.parametrize(("name", "value"), [("position", (3, 4)), ("heading", 30)])
def test_a_local_emitter_can_be_taken_off_its_function(renderer, name, value):
    def play(given):
        pull = [gfx.Attractor((30, 20))]
        emitter = gfx.Emitter(local=True, attractors=pull, seed=1, **{name: given})
        scene = scene_of(emitter)
        renderer.render(scene, 0.2)
        setattr(emitter, name, value)
        renderer.render(scene, 0.4)
        return renderer.read_particles(emitter)

    assert_same(play(lambda t: value), play(value))


@pytest.mark.parametrize("kind", ["layers", "offspring", "function"])
def test_nothing_is_kept_of_an_emitter_that_has_left(renderer, kind):
    ship, layer = [], gfx.Emitter(bursts=[(0, 3)])
    if kind == "function":  # The layer now keeps its own emitter alive.
        layer.size = lambda t, ship=ship: len(ship)
    options = {"layers": [layer]}
    if kind == "offspring":
        options = {"on_death": gfx.Emitter(**options)}
    ship.append(gfx.Emitter(**options))
    scene = scene_of(*ship)
    for time in (0.1, 0.2):
        renderer.render(scene, time)
    scene.emitters.clear()
    for time in (0.3, 0.4):
        renderer.render(scene, time)
    kept = weakref.ref(layer)
    del ship, layer, options
    gc.collect()
    assert not kept()
