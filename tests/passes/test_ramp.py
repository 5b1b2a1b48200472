from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import gfx

VALUES = np.linspace(-0.25, 1.25, 64)


def ramped(renderer, *args, **kwargs):
    data = gfx.Image(np.tile(VALUES, (48, 1)))
    return renderer.render(gfx.Ramp(data, *args, **kwargs), 0).linear()[0]


def test_colours_are_spread_evenly_and_clamped(renderer):
    expected = [np.interp(VALUES, [0, 0.5, 1], peak) for peak in np.eye(3)]
    actual = ramped(renderer, ["red", "lime", "blue"])
    assert pytest.approx(np.array(expected), abs=1e-3) == actual[:, :3].T


def test_stops_and_the_input_range_place_the_colours(renderer):
    actual = ramped(renderer, [(0.25, "transparent"), (0.5, "white")], low=-1, high=1)
    assert actual[:, 3] == pytest.approx(np.interp(VALUES, [-0.5, 0], [0, 1]), abs=1e-3)


def test_an_8_bit_image_is_read_as_the_numbers_it_holds(renderer):
    heights = gfx.Image(np.full((48, 64), 51, np.uint8))
    for source in (heights, gfx.Composite(gfx.Solid(), heights)):
        assert renderer.render(gfx.Ramp(source), 0).linear()[0, 0, 0] == pytest.approx(
            0.2, abs=1e-3
        )


@pytest.mark.parametrize("colors", [[], [(0.6, "red"), (0.2, "blue")], [(2, "red")], ["red", "x"]])
def test_a_malformed_gradient_is_refused(colors):
    with pytest.raises(ValueError, match="Ramp: colors="):
        gfx.Ramp(gfx.Solid(), colors)


@pytest.mark.parametrize(
    ("mix", "colors", "middle"),
    [
        ("linear", ["black", "white"], [188, 188, 188, 255]),
        ("srgb", ["red", "blue"], [128, 0, 128, 255]),
        ("oklab", ["black", "white"], [99, 99, 99, 255]),  # A lightness of 0.5 is 0.125 linear.
        ("oklab", ["red", "blue"], [140, 83, 162, 255]),  # As CSS's color-mix gives.
        ("oklab", ["red", "transparent"], [255, 0, 0, 128]),
        ("srgb", ["transparent", "#4080c0"], [64, 128, 192, 128]),
    ],
)
def test_colours_are_mixed_in_the_chosen_space(renderer, mix, colors, middle):
    half = gfx.Image(np.full((48, 64), 0.5))
    actual = renderer.render(gfx.Ramp(half, colors, mix=mix), 0).array()[0, 0]
    assert actual.tolist() == pytest.approx(middle, abs=1)


@pytest.mark.parametrize(
    "image", [np.zeros((4, 4)), PIL.Image.new("L", (4, 4)), "art/hills.PNG", Path("hills.png")]
)
def test_an_image_in_place_of_a_pass_says_to_wrap_it(image):
    with pytest.raises(gfx.GfxError, match=r"Ramp: source=.*wrap it in Image"):
        gfx.Ramp(image)
    with pytest.raises(gfx.GfxError, match=r"Composite: over=.*wrap it in Image"):
        gfx.Composite(gfx.Solid(), image)
