import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from references.finishing import apply, cube_text, noise, tetrahedral

import gfx
from gfx.core.color import linear_to_srgb, srgb_to_linear

CUBE = np.random.default_rng(3).random((4, 4, 4, 3))
SMALL = cube_text(CUBE[:2, :2, :2], 'TITLE "Day #2"')


@pytest.fixture
def save(tmp_path):
    def save(text):
        (tmp_path / "look.cube").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "look.cube"

    return save


def look_up(cube, colors):
    return np.apply_along_axis(lambda c: tetrahedral(cube, c), 2, colors)


def test_a_cube_maps_srgb_colours_by_tetrahedra(renderer, save):
    pixels = noise((16, 16), peak=1.2)
    pixels[0, :, :3] = np.linspace(0, 1, 16)[:, None]
    graded = srgb_to_linear(look_up(CUBE, linear_to_srgb(pixels[..., :3])))
    result = apply(renderer, gfx.Lut, pixels * 0.5, file=save(cube_text(CUBE)), strength=0.5)
    np.testing.assert_allclose(result[..., :3], (graded + pixels[..., :3]) / 4, atol=3e-4)


def test_the_domain_scales_the_input(renderer, save):
    pixels, file = noise((16, 16), 4), save(cube_text(CUBE, "DOMAIN_MIN -1 0 0\nDOMAIN_MAX 3 2 4"))
    expected = look_up(CUBE, (pixels[..., :3] + (1, 0, 0)) / (4, 2, 4))
    result = apply(renderer, gfx.Lut, pixels, file=file, space="linear")
    np.testing.assert_allclose(result[..., :3], expected, atol=1e-4)


@pytest.mark.parametrize("with_cube", [False, True])
def test_a_1d_table_works_alone_or_as_a_shaper_before_a_cube(renderer, save, with_cube):
    curve = "LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 2\n0 0 1\n0.8 0.2 0.5\n1 1 0\n"
    pixels, file = noise((16, 16), 2), save(cube_text(CUBE, curve) if with_cube else curve)
    channels = zip(pixels.T, [(0, 0.8, 1), (0, 0.2, 1), (1, 0.5, 0)], strict=False)
    expected = np.array([np.interp(c, (0, 1, 2), points) for c, points in channels]).T
    result = apply(renderer, gfx.Lut, pixels, file=file, space="linear")[..., :3]
    np.testing.assert_allclose(
        result, look_up(CUBE, expected) if with_cube else expected, atol=1e-4
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", "\r"),
        SMALL.replace(" ", " \t ").replace("\n", "  # é\n\n "),
        SMALL.lower().replace(" 0.", " +.").rstrip(),
    ],
)
def test_files_saved_in_other_ways_give_the_same_table(save, text):
    plain, other = (gfx.Lut(gfx.Solid(), save(t)).at(0).file.rows for t in (SMALL, text))
    np.testing.assert_array_equal(plain, other)


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (1, "LUT_3D_SIZE 100000", "from 2 to 256"),
        (1, "LUT_3D_SIZE two", "wanted 1 finite number"),
        (1, "LUT_3D_SIZ 2", "Did you mean 'LUT_3D_SIZE'"),
        (2, "LUT_3D_SIZE 2", "already given on line 1"),
        (2, "DOMAIN_MAX 1 0 1", "must rise"),
        (5, "0.1 0.2", "wanted 3 finite numbers"),
        (5, "0,1 0,2 0,3", "wanted 3 finite numbers"),
        (5, "0.1 nan 0.3", "wanted 3 finite numbers"),
        (10, "# cut short", "calls for 8 rows, but it has 7"),
        (11, "0 0 0", "calls for 8 rows, but it has 9"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(save, line, text, message):
    lines = SMALL.split("\n")
    lines[line - 1] = text
    with pytest.raises(ValueError, match=rf"Lut: file=.*look\.cube.* line {line}: .*{message}"):
        gfx.Lut(gfx.Solid(), str(save("\n".join(lines))))


@pytest.mark.parametrize("file", ["missing.cube", ".", 3, None])
def test_what_is_not_a_file_is_refused(file):
    with pytest.raises(gfx.GfxError, match=r"Lut: file=.* \.cube file"):
        gfx.Lut(gfx.Solid(), file)


WORDS = ["LUT_1D_SIZE", "LUT_3D_SIZE", "DOMAIN_MIN", "LUT_3D_INPUT_RANGE", "2", "-1", "1e99", "inf"]
LINES = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=4).map(" ".join)


@settings(max_examples=300)
@given(st.dictionaries(st.integers(0, 10), LINES, max_size=3), st.sampled_from([0, 1, 4, 11, 11]))
def test_any_damage_loads_or_is_refused_with_a_line(save, changes, length):
    lines = [changes.get(index, line) for index, line in enumerate(SMALL.split("\n"))]
    try:
        cube = gfx.Lut(gfx.Solid(), save("\n".join(lines[:length]))).at(0).file
    except gfx.GfxError as error:
        assert re.search(r" line \d+: ", str(error))
    else:
        assert np.isfinite(cube.rows).all() and len(cube.rows) == cube.sizes[0] + cube.sizes[1] ** 3


def test_titles_and_comments_may_be_in_a_windows_encoding(tmp_path):
    text = cube_text(CUBE, '# \xa9 2026\nTITLE "\xc9t\xe9\u2026"')
    (tmp_path / "a.cube").write_bytes(text.encode("cp1252"))
    rows = gfx.Lut(gfx.Solid(), tmp_path / "a.cube").at(0).file.rows
    np.testing.assert_allclose(rows[:, :3], CUBE.transpose(2, 1, 0, 3).reshape(-1, 3), atol=1e-5)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (SMALL.replace("SIZE ", "SIZE \u200b").encode(), "line 1.*zero width space"),
        (SMALL.encode("utf-16"), "line 1.*save the file as UTF-8"),
    ],
    ids=["invisible", "utf-16"],
)
def test_what_cannot_be_seen_is_named(tmp_path, contents, message):
    (tmp_path / "a.cube").write_bytes(contents)
    with pytest.raises(gfx.GfxError, match=message):
        gfx.Lut(gfx.Solid(), tmp_path / "a.cube")
