import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx
from gfx.core.color import parse_color, parse_colors, to_srgb

# sRGB 128, by the formula of IEC 61966-2-1.
MID = 0.21586050011389926


@pytest.mark.parametrize(
    "spelling",
    [
        "#ff8000",
        " #FF8000 ",
        "rgb(255, 128, 0)",
        (255, 128, 0),
        [255, 128, 0, 255],
        (1.0, 128 / 255, 0.0),
        (1, 128 / 255, 0),
        np.array([255, 128, 0], np.uint8),
    ],
)
def test_every_spelling_gives_the_same_linear_colour(spelling):
    assert parse_color(spelling) == pytest.approx((1, MID, 0, 1))


def test_colour_is_premultiplied():
    assert parse_color((255, 128, 0, 51)) == pytest.approx((0.2, 0.2 * MID, 0, 0.2))
    assert parse_color("transparent") == (0, 0, 0, 0)


def test_ones_and_zeros_are_ambiguous_and_the_error_shows_both_spellings():
    with pytest.raises(
        ValueError, match=r"Solid: color=\(1, 0, 0\).*\(255, 0, 0\).*\(1.0, 0.0, 0.0\)"
    ):
        gfx.Solid((1, 0, 0))
    assert parse_color((0, 0, 0)) == (0, 0, 0, 1)
    assert parse_color((1, 0, 0, 255))[0] == pytest.approx(1 / 255 / 12.92)


@pytest.mark.parametrize(
    "bad", ["reed", "", 5, None, (1.0, 2.0, 0.0), (256, 0, 0), (-1, 9, 9), (9, 9), (np.nan, 0, 0)]
)
def test_what_is_not_a_colour_is_refused(bad):
    with pytest.raises(gfx.GfxError, match="must be a colour"):
        gfx.Solid(bad)


@given(st.tuples(*[st.floats(0, 1)] * 3, st.floats(0.01, 1)))
def test_to_srgb_undoes_parsing(color):
    assert to_srgb(parse_color(color)) == pytest.approx(color, abs=1e-6)


@given(st.lists(st.integers(2, 255) | st.floats(0, 1), min_size=3, max_size=4))
def test_one_colour_is_read_as_a_row_of_an_array_is(channels):
    try:
        row = parse_colors(np.array([channels]))[0]
    except gfx.GfxError as error:
        with pytest.raises(gfx.GfxError, match=re.escape(str(error))):
            parse_color(channels)
    else:
        assert parse_color(channels) == pytest.approx(row, abs=1e-12)
