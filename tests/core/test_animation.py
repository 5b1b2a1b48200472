import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx
from gfx.core.easing import EASINGS


def test_keys_are_interpolated_and_held_beyond_the_ends():
    keys = gfx.Keyframes({3: 30, 1: 10, 4: 0})
    times = [-5, 1, 1.5, 3, 3.5, 9]
    assert [keys(t) for t in times] == pytest.approx(np.interp(times, [1, 3, 4], [10, 30, 0]))


@pytest.mark.parametrize(
    ("ease", "expected"),
    [("step", 0), ("in", 1 / 64), ("out", 37 / 64), ("in_out", 1 / 16), ("smooth", 5 / 32)],
)
def test_easing_a_quarter_of_the_way(ease, expected):
    assert gfx.Keyframes([(0, 0), (4, 1)], ease=ease)(1) == pytest.approx(expected)


def test_loops_start_over_and_pingpong_turns_back():
    keys = {1: 0, 3: 8}
    assert [gfx.Keyframes(keys, loop=True)(t) for t in (3.5, 0.5, 1e6 + 2)] == [2, 6, 4]
    assert [gfx.Keyframes(keys, loop="pingpong")(t) for t in (3, 3.5, 5.5)] == [8, 6, 2]


def test_colours_blend_in_linear_light():
    fade = gfx.Keyframes({0: "black", 1: "white"})
    assert gfx.Solid(fade).at(0.5).color == pytest.approx((0.5, 0.5, 0.5, 1))
    assert fade(0.5)[0] == pytest.approx(0.7354, abs=1e-4)


def test_points_are_interpolated():
    assert gfx.Camera(gfx.Keyframes({0: (0, 10), 2: [4, 30]})).at(0.5).center == (1, 15)


def test_a_bad_key_is_refused_where_it_is_given():
    with pytest.raises(ValueError, match="Camera: zoom=-1"):
        gfx.Camera((0, 0), zoom=gfx.Keyframes({0: 1, 1: -1}))
    with pytest.raises(ValueError, match="one shape"):
        gfx.Ramp(gfx.Solid(), gfx.Keyframes({0: ["red", "blue"], 1: ["red"]}))


@pytest.mark.parametrize(
    "arguments", [([],), ([1, 2],), ({np.inf: 1},), ({0: 1}, "smoth"), ({0: 1}, "linear", "yes")]
)
def test_malformed_keyframes_are_refused(arguments):
    with pytest.raises(gfx.GfxError, match="Keyframes"):
        gfx.Keyframes(*arguments)


@given(
    st.dictionaries(st.floats(-100, 100), st.floats(0, 1), min_size=1, max_size=5),
    st.sampled_from([name for name in EASINGS if not name.startswith(("back", "elastic"))]),
    st.sampled_from([False, True, "pingpong"]),
    st.floats(-1e6, 1e6),
)
def test_values_stay_between_the_keys(keys, ease, loop, time):
    value = gfx.Keyframes(keys, ease, loop)(time)
    assert min(keys.values()) - 1e-12 <= value <= max(keys.values()) + 1e-12


def test_a_key_eases_the_way_to_the_next():
    keys = gfx.Keyframes([(1, 8, "step"), (0, 0, "in"), (2, 0), (3, 8)], ease="out")
    assert [keys(t) for t in (0.5, 1.5, 2.5)] == [1, 8, 7]
    assert gfx.Keyframes(keys.keys, keys.ease).eases == ("in", "step", None, None)


@pytest.mark.parametrize(
    ("ease", "time", "expected"),
    [
        ("back_in", 0.5, -0.0876975),
        ("back", 0.5, 1.0876975),
        ("back_in_out", 0.25, -0.0996818),
        ("bounce_out", 0.5, 0.765625),
        ("bounce_out", 2.625 / 2.75, 0.984375),
        ("bounce_in", 0.25, 0.0273438),
        ("elastic_out", 0.15, 1 + 2**-1.5),
        ("elastic_in_out", 0.25, 0.0239389 / 2),
        ((0.25, 0.1, 0.25, 1), 0.5, 0.8024034),  # CSS's `ease`.
        ((1 / 3, 0, 2 / 3, 1), 0.25, 5 / 32),
    ],
)
def test_eases_have_their_usual_values(ease, time, expected):
    assert gfx.Keyframes({0: 0, 1: 1}, ease)(time) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("ease", [*sorted(EASINGS.keys() - {"step"}), (0, 3, 1, -2)])
def test_every_ease_runs_from_key_to_key(ease):
    keys = gfx.Keyframes({0: 0, 1: 1}, ease)
    assert [keys(t) for t in (0, 1e-9, 1 - 1e-9)] == pytest.approx([0, 0, 1], abs=1e-3)


def test_an_overshoot_stops_at_the_range_and_colours_stop_at_the_key():
    def keys(a, b):
        return gfx.Keyframes({0: a, 1: b}, "back_out")

    line = gfx.polyline([(0, 0), (9, 9)])
    options = {"width": keys(0, 10), "opacity": keys(0, 1), "miter_limit": keys(9, 1)}
    now = gfx.Splines(gfx.Solid(), line, color=keys("red", "blue"), **options).at(0.5)
    assert (now.width, now.opacity, now.miter_limit) == (pytest.approx(10.877, abs=1e-3), 1, 1)
    assert now.color.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("ease", ["bonce", (2, 0, 1, 1), (0, 1), (0, np.nan, 1, 1), 3])
def test_a_bad_ease_of_a_key_is_named(ease):
    with pytest.raises(gfx.GfxError, match="Keyframes: ease="):
        gfx.Keyframes([(0, 0, ease), (1, 1)])


def test_eases_are_saved_and_loaded(tmp_path):
    keys = gfx.Keyframes([(0, 0.1, "back_out"), (1, 0.5, (0.1, 0, 1, 1)), (2, 0)], (0, 1, 0, 1))
    gfx.save(gfx.Vignette(gfx.Solid(), keys), tmp_path / "eased.toml")
    assert repr(gfx.load(tmp_path / "eased.toml").output.strength) == repr(keys)
