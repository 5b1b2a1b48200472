"""Many steady emitters are moved in arrays, which must give what they give one by one."""

import gc
import math
import weakref

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from references.particles import assert_same, frames, scene_of

import gfx
from gfx.passes.particles import lists
from gfx.passes.particles.crowd import Crowd


@pytest.fixture
def crowded(monkeypatch):
    """The time of each frame in which a crowd has moved."""
    times, plan = [], Crowd.plan
    monkeypatch.setattr(
        Crowd, "plan", lambda self, now, *a: times.append(now) or plan(self, now, *a)
    )
    return times


class Game:
    """Emitters of every kind that can join a crowd, with one in their middle that cannot."""

    def __init__(self, walled):
        self.ship, brief = [0.0, 0.0], {"lifetime": (0.1, 0.2)}
        self.crate = gfx.Occluder.box(20, 30, 40, 9)
        shared = brief | {"occluders": [self.crate] if walled else [], "inherit_velocity": 0.5}
        self.emitters = [
            gfx.Emitter((30, 20), **options | shared)
            for options in (
                {"rate": 30, "size": 4, "blend": "add"},
                {"rate": 0},
                {"rate": 7, "direction": (10, 50), "spread": 0, "color": "red"},
                {"rate": 3000, "turbulence": 30, "size": 1},
                {"layers": [gfx.Emitter((3, 4), form="puff", size=5, direction=90, **brief)]},
                {"trail": 0.1},
                {"shape": "box", "gravity": (0, 900), "prewarm": 0.3},
                {"start": 0.4},
                {"rate": 900, "heading": lambda t: 700 * t, "spread": 9},
                {"rate": 200},
                {"rate": 500},
                {"rate": 300},
            )
        ]
        self.emitters[-3].position = lambda t: self.ship
        self.emitters[-2].position = lambda t: (2000 * (t % 0.31), 9 * math.sin(9 * t))
        self.lamps = [self.emitters[2], self.emitters[-1]]
        self.lit = gfx.Lighting(gfx.Solid("gray"), self.lamps)
        self.scene = gfx.Particles(self.lit, self.emitters)

    def move(self, time):
        self.ship[:] = 30 + 20 * math.cos(3 * time), 20
        self.crate.position = 5 * math.sin(time), 0
        self.emitters[0].position = 9 * time % 60, 10
        self.emitters[2].heading = 100 * time

    def act(self, renderer, action, emitter):
        if action == "burst":
            emitter.burst(5, scale=2)
        elif action == "rate":
            emitter.rate += 11
        elif action == "gravity":
            emitter.gravity = 0, emitter.gravity[1] + 50
        elif action == "teleport":
            emitter.teleport((9, 9))
        elif action == "walls":
            emitter.occluders = [] if emitter.occluders else [self.crate]
        elif action == "swap":
            self.emitters.reverse()
        elif action == "sample":
            renderer.sample(self.lit, [(30, 20)])


ACTIONS = ["burst", "rate", "gravity", "teleport", "walls", "swap", "sample"]
GAPS = [1 / 60, 1 / 60, 1 / 60, 1 / 144, 1 / 23, 0.0]


def play(renderer, monkeypatch, smallest, walled, times, actions):
    monkeypatch.setattr(lists, "SMALLEST_CROWD", smallest)
    game, seen = Game(walled), []
    for frame, time in enumerate(times):
        game.move(time)
        if frame in actions:
            game.act(renderer, actions[frame][0], game.emitters[actions[frame][1]])
        picture = renderer.render(game.scene, time).linear()
        if frame % 9 == 8:
            layers = [layer for each in game.emitters for layer in each.layers]
            seen.append((picture, [*map(renderer.read_particles, game.emitters + layers)]))
    return seen


def compare(renderer, monkeypatch, *script):
    together, alone = (play(renderer, monkeypatch, n, *script) for n in (3, math.inf))
    for (picture, particles), (expected, others) in zip(together, alone, strict=True):
        for a, b in zip(particles, others, strict=True):
            assert_same(a, b)
        np.testing.assert_allclose(picture, expected, atol=0.01, rtol=0.01)


@pytest.mark.parametrize("walled", [False, True])
@pytest.mark.parametrize("start", [0.5, 3 * 86400 + 0.5])
def test_a_crowd_gives_the_particles_of_its_emitters(renderer, monkeypatch, crowded, walled, start):
    times = frames(start + 0.75, 60, start)
    compare(renderer, monkeypatch, walled, times, {})
    assert set(crowded) == set(times[1:])


@settings(max_examples=4, phases=[Phase.generate])
@given(
    st.booleans(),
    st.lists(st.sampled_from([*GAPS * 4, 0.3, 1.5, -0.2]), min_size=36, max_size=36),
    st.dictionaries(
        st.integers(1, 30), st.tuples(st.sampled_from(ACTIONS), st.integers(0, 11)), max_size=4
    ),
)
def test_whatever_happens_to_them(renderer, walled, gaps, actions):
    with pytest.MonkeyPatch.context() as monkeypatch:
        compare(renderer, monkeypatch, walled, (0.8 + np.cumsum(gaps)).tolist(), actions)


def test_an_emitter_that_has_calmed_down_joins_again(renderer, crowded):
    scene = scene_of(*(gfx.Emitter(lifetime=0.1) for _ in range(lists.SMALLEST_CROWD)))
    for frame in range(1, 40):
        if frame == 10:
            scene.emitters[5].burst(3)
        renderer.render(scene, frame / 60)
    assert {9 / 60, 39 / 60} <= set(crowded)
    assert 10 / 60 not in crowded


def test_a_function_that_fails_in_a_crowd_stops_only_its_emitter(renderer, crowded):
    others = [gfx.Emitter(speed=0, lifetime=9) for _ in range(lists.SMALLEST_CROWD)]
    scene = scene_of(gfx.Emitter(lambda t: (0, 1 / (not 0.32 < t < 0.38))), *others)
    for time in (0.1, 0.2, 0.3):
        others[0].position = 100 * time, 0
        renderer.render(scene, time)
    with pytest.raises(ZeroDivisionError):
        renderer.render(scene, 0.4)
    del scene.emitters[0]
    renderer.render(scene, 0.5)
    x = renderer.read_particles(others[0]).position[:, 0]
    assert crowded == [0.2, 0.3]
    np.testing.assert_allclose(x, (np.arange(50) + 0.5).clip(10, 30), atol=1e-4)


def test_a_crowd_does_not_keep_a_scene_alive(renderer, crowded):
    scene = scene_of(*(gfx.Emitter() for _ in range(lists.SMALLEST_CROWD)))
    for time in (1, 1.1):
        renderer.render(scene, time)
    emitter, scene = weakref.ref(scene.emitters[0]), gfx.Solid()
    for time in range(20):
        renderer.render(scene, time)
    gc.collect()
    assert crowded
    assert not emitter()


def test_an_emitter_that_leaves_a_crowd_leaves_no_particles(renderer, crowded):
    scene = scene_of(*(gfx.Emitter() for _ in range(lists.SMALLEST_CROWD)))
    for time in (1, 1.1, 1.2):
        renderer.render(scene, time)
    gone = scene.emitters.pop()
    renderer.render(scene, 1.3)
    assert crowded
    assert not len(renderer.read_particles(gone))


@pytest.mark.parametrize(
    ("name", "function"),
    [("position", lambda t: (9 * math.sin(40 * t), 0)), ("heading", lambda t: 3000 * t)],
)
def test_a_crowd_follows_a_function_that_it_is_given_later(renderer, monkeypatch, name, function):
    def play(smallest):
        monkeypatch.setattr(lists, "SMALLEST_CROWD", smallest)
        scene = scene_of(*(gfx.Emitter(rate=300, seed=1) for _ in range(3)))
        for time in (1, 1.1, 1.2, 1.3, 1.4):
            if time == 1.3:
                setattr(scene.emitters[0], name, function)
            renderer.render(scene, time)
        return renderer.read_particles(scene.emitters[0])

    assert_same(play(3), play(math.inf))
