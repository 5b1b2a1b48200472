"""`[feedback]` samplers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx

COUNTER = """
uniform sampler2D previous;  // [feedback]
uniform float amount = 1.0;
vec4 effect(vec4 color, vec2 pixel) {
    return vec4(gfx_texel(previous, pixel).r + amount, gfx_time, gfx_size.x, 1.0);
}"""
# The wave equation on a ring of texels, with the heights relaxed in between.
WAVES = """// [data]
uniform sampler2D speed;   // [feedback]
uniform sampler2D height;  // [feedback] [repeat 3]

float around(vec2 pixel) {
    return gfx_texel(height, mod(pixel + vec2(1.0, 0.0), gfx_size)).r
         + gfx_texel(height, mod(pixel - vec2(1.0, 0.0), gfx_size)).r;
}
vec4 next_speed(vec4 color, vec2 pixel) {
    float pull = around(pixel) - 2.0 * gfx_texel(height, pixel).r;
    return gfx_texel(speed, pixel) + 0.1 * pull + color.r * float(gfx_time == 0.0);
}
vec4 next_height(vec4 color, vec2 pixel) {
    return 0.8 * gfx_texel(height, pixel) + 0.1 * around(pixel) + gfx_texel(speed, pixel) / 3.0;
}
vec4 effect(vec4 color, vec2 pixel) {
    return vec4(gfx_sample(height, pixel).rrr, 1.0);
}"""


@pytest.fixture
def make(tmp_path):
    def make(text):
        (tmp_path / "loop.frag").write_text(text)
        return gfx.effect(tmp_path / "loop.frag")

    return make


def corner(renderer, scene, time):
    return renderer.render(scene, time).linear()[0, 0, :3].tolist()


@given(st.lists(st.floats(0, 1), max_size=8), st.sampled_from([60, 7.5, 240]))
def test_steps_follow_scene_time_whatever_frames_are_drawn(renderer, make, times, rate):
    scene = make(COUNTER)(amount=lambda t: t, rate=rate)
    renderer.render(gfx.Solid(), 9)
    for time in sorted(times):
        renderer.render(scene, 0)
        renderer.render(scene, time)
    steps = np.arange(2 * rate + 1) / rate
    assert corner(renderer, scene, 2) == pytest.approx([steps.sum(), 2, 64], rel=1e-5)


def test_it_keeps_full_floats_and_the_same_time_takes_no_step(renderer, make):
    scene = make(COUNTER)(amount=1 + 2**-16)
    renderer.render(gfx.Solid(), 9)
    assert corner(renderer, scene, 0.5)[0] == 31 * (1 + 2**-16)
    renderer.refresh()
    assert corner(renderer, scene, 0.51)[0] == 31 * (1 + 2**-16)
    assert corner(renderer, scene, 0)[0] == 1 + 2**-16


def test_it_starts_afresh_as_it_joins_a_game_or_after_a_resize_or_a_long_jump(renderer, make):
    scene = make(COUNTER)()
    renderer.render(gfx.Solid(), 30)
    assert [corner(renderer, scene, time)[0] for time in (30.02, 30.05)] == [1, 3]
    renderer.resize((8, 8))
    assert [corner(renderer, scene, time)[0] for time in (31, 32, 1e9)] == [1, 61, 1]


def test_a_fixed_size_outlives_a_resize(renderer, make):
    scene = make(COUNTER)(gfx.Perlin(), size=(16, 12))
    renderer.render(scene, 0)
    renderer.resize((30, 30))
    assert corner(renderer, scene, 1) == [61, 1, 16]


def test_buffers_read_each_other_in_order(renderer, make):
    speed, height = np.random.default_rng(0).random(64).astype(np.float32), np.zeros(64)
    scene = make(WAVES)(gfx.Image(np.tile(speed, (48, 1))))
    for _ in range(21):
        speed = speed + 0.1 * (np.roll(height, 1) + np.roll(height, -1) - 2 * height)
        for _ in range(3):
            height = 0.8 * height + 0.1 * (np.roll(height, 1) + np.roll(height, -1)) + speed / 3
    renderer.render(scene, 0)
    np.testing.assert_allclose(renderer.render(scene, 20 / 60).linear()[7, :, 0], height, rtol=1e-4)


def test_a_saved_scene_and_a_range_of_frames_are_those_of_the_whole(renderer, make, tmp_path):
    scene = make(COUNTER)(amount=0.01, rate=30, size=(4, 4))
    gfx.save(scene, tmp_path / "a.toml")
    with gfx.Renderer((8, 8)) as other:
        for frame in range(11):
            played = corner(renderer, scene, frame / 10)
        assert corner(other, gfx.load(tmp_path / "a.toml"), 1) == played
    assert scene.remembers


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("uniform sampler2D other;  // [feedback]", "needs a function next_previous"),
        ("uniform sampler2D other;  // [feedback] [repeat 0]", "from 1 to"),
        ("uniform sampler2D other;  // [feedback] [data]", "means nothing here"),
        ("uniform float other;  // [feedback]", "means nothing here"),
        ("float next_previous() { return 0.0; }", "must take and give"),
    ],
)
def test_a_mistake_is_named(make, line, message):
    with pytest.raises(gfx.ShaderError, match=message):
        make(line + COUNTER)
