"""Emitters of shape "view" among walls. The view is 64x48 round the origin."""

import numpy as np
import pytest
from references.particles import assert_same, frames, is_even, scene_of

import gfx

GROUND = gfx.Occluder.box(-9000, 20, 18000, 500)
ROOF = gfx.Occluder.box(0, -10, 900, 2)
DRIZZLE = {"shape": "view", "rate": 4000, "speed": 60, "direction": 90, "spread": 0, "lifetime": 1}


def played(renderer, emitter, times, pan=(0, 0), read=None):
    scene = scene_of(emitter)
    for time in times:
        renderer.render(scene, time, gfx.Camera(np.multiply(pan, time)))
    return renderer.read_particles(read or emitter)


@pytest.mark.parametrize("pan", [(0, 0), (10, 0), (-10, 0), (0, -4), (0, 4)])
def test_it_is_dry_under_a_roof_and_in_the_ground(renderer, pan):
    rain = gfx.Emitter(**DRIZZLE, occluders=[GROUND, ROOF], on_hit="die")
    x, y = played(renderer, rain, frames(2, 20), pan).position.T
    assert len(x) > 500 and y.max() <= 20 and y[x > 0.1].max() <= -10


@pytest.mark.parametrize("walls", [GROUND, gfx.Occluder.box(900, 0, 1, 1)], ids=["ground", "sky"])
def test_it_is_as_thick_at_the_top_as_at_the_bottom(renderer, walls):
    rain = gfx.Emitter(**DRIZZLE | {"speed": (40, 80)}, occluders=[walls], on_hit="die")
    y = played(renderer, rain, [2]).position[:, 1]
    assert len(y) > 1000 and is_even(y[(y > -24) & (y < 18)], -24, 18)


def test_it_splashes_only_where_it_can_fall(renderer):
    splash = gfx.Emitter(speed=0, lifetime=1)
    options = {"on_hit": "die", "on_death": splash, "death_count": 1, "lifetime": 9, "rate": 900}
    rain = gfx.Emitter(**DRIZZLE | options, occluders=[GROUND, ROOF])
    x, y = played(renderer, rain, frames(2, 20), read=splash).position.T
    assert len(x) > 100
    np.testing.assert_allclose(y[abs(x) > 0.1], np.where(x > 0, -10, 20)[abs(x) > 0.1], atol=0.1)


def test_a_cave_has_dust_but_no_rain(renderer):
    walls = [GROUND, gfx.Occluder.box(-900, -900, 1800, 890)]
    assert not played(renderer, gfx.Emitter(**DRIZZLE, occluders=walls), [1])
    dust = gfx.Emitter(**DRIZZLE | {"spread": 360}, occluders=walls)
    assert len(played(renderer, dust, [1])) == pytest.approx(4000, abs=2)


def test_snow_stays_where_it_lands(renderer):
    snow = gfx.Emitter.snow(occluders=[GROUND, ROOF], prewarm=2)
    found = played(renderer, snow, frames(2, 10), pan=(-40, 0))
    x, y = found.position[~found.velocity.any(axis=1)].T
    on_the_roof = (x > -0.1) & (y > -10.1) & (y < -7.9)
    assert len(x) > 20 and on_the_roof.any() and (on_the_roof | (abs(y - 20) < 0.1)).all()


def test_the_frame_rate_leaves_no_mark(renderer):
    runs = [
        played(renderer, gfx.Emitter.snow(occluders=[GROUND, ROOF], prewarm=0, seed=1), times)
        for times in ([2], frames(2, 47))
    ]
    assert len(runs[0])
    assert_same(*runs)
