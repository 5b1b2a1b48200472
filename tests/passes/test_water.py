import numpy as np
import pytest

import gfx

STILL = {"ripple": 0, "refraction": 0, "color": "transparent"}
MIRROR = STILL | {"reflection": 1}


def scenery():
    pixels = np.random.default_rng(0).random((48, 64, 4), np.float32)
    pixels[..., 3] = 1
    return pixels


def pool(top=30):
    """A mask that is water below `top`, from column 10 to 50."""
    mask = np.zeros((48, 64, 4), np.uint8)
    mask[top:, 10:50] = 255
    return gfx.Image(mask)


def drawn(renderer, scene, time=1.0, **options):
    return renderer.render(scene, time, **options).linear()


def test_still_water_mirrors_the_picture_about_its_level(renderer):
    picture = drawn(renderer, gfx.Water(gfx.Image(scenery()), level=30, **MIRROR))
    assert picture == pytest.approx(np.vstack([scenery()[:30], scenery()[29:11:-1]]), abs=5e-3)


def test_the_waterline_is_in_the_world_whichever_way_y_runs():
    water = gfx.Water(gfx.Image(scenery()), level=997, **MIRROR)
    with gfx.Renderer((64, 48), y_up=True) as renderer:
        picture = drawn(renderer, water, camera=gfx.Camera((0, 1000), zoom=2))
    assert picture[30:] == pytest.approx(scenery()[29:11:-1], abs=5e-3)


@pytest.mark.parametrize("top", [25, 30, 41])
def test_the_top_of_a_mask_is_the_waterline_and_the_rest_stays_dry(renderer, top):
    expected = scenery()
    expected[top:, 10:50] = expected[top - 1 :: -1][: 48 - top, 10:50]
    picture = drawn(renderer, gfx.Water(gfx.Image(scenery()), pool(top), **MIRROR))
    assert picture[:44] == pytest.approx(expected[:44], abs=5e-3)


def test_colour_reflection_and_what_lies_beneath_mix_by_their_shares(renderer):
    options = STILL | {"color": (0.0, 1.0, 0.0, 0.5), "reflection": 0.25, "sky": "blue"}
    pixel = drawn(renderer, gfx.Water(gfx.Solid("red"), **options))[9, 9]
    assert pixel == pytest.approx([0.375, 0.375, 0.25, 1], abs=2e-3)


def test_figures_are_mirrored_about_their_own_feet_and_stand_in_front(renderer):
    figures, art = gfx.Billboards(gfx.Solid("black")), np.uint8(scenery()[:12, :8] * 255)
    figures.add(art, (12, 14))
    figures.add(art, (30, 22))
    dry = drawn(renderer, figures)
    expected = dry.copy()
    expected[30:38, 12:20], expected[34:46, 30:38] = dry[21:13:-1, 12:20], dry[33:21:-1, 30:38]
    assert drawn(renderer, gfx.Water(figures, pool(), **MIRROR)) == pytest.approx(
        expected, abs=5e-3
    )


def test_a_reflection_shows_the_lit_figure_and_goes_on_beyond_the_frame(renderer):
    figures = gfx.Billboards(gfx.Solid("black"))
    figures.add(np.full((30, 8, 4), 255, np.uint8), (12, -20))
    lit = gfx.Lighting(figures, [gfx.Light((16, 30), 40, "red", height=4)], ambient="blue")
    picture = drawn(renderer, gfx.Water(lit, **MIRROR))
    assert picture[5, 16, 0] > 0.1 and picture[14, 16] == pytest.approx(picture[5, 16], abs=5e-3)
    assert picture[35, 16] == pytest.approx([0, 0, 1, 1], abs=5e-3)


def test_refraction_moves_the_bed_by_about_its_amount_and_takes_nothing_from_the_bank(renderer):
    bed = np.ones((48, 64, 4), np.float32)
    bed[..., 0], bed[30:, 10:50, 1] = np.arange(64) / 64, 0
    options = STILL | {"refraction": 3, "reflection": 0}
    picture = drawn(renderer, gfx.Water(gfx.Image(bed), pool(), **options))
    shifts = abs(picture - bed)[31:, 14:46, 0] * 64
    assert 1 < shifts.max() < 6
    assert picture[31:, 11:49, 1].max() <= 0.26


def test_lights_glint_in_their_own_colour_and_only_where_they_reach(renderer):
    lit = gfx.Lighting(gfx.Solid("black"), [gfx.Light((16, 24), 16, "red", 4)])
    picture = drawn(renderer, gfx.Water(lit, color="transparent", scale=8))
    assert 0.005 < (picture[:, :32, 0] > 0.05).mean() < 0.2
    assert picture[:, 34:, :3].max() == 0 and picture[..., 1:3].max() == 0


def test_it_is_a_function_of_time_and_seed_and_rests_at_no_speed(renderer):
    water = gfx.Water(gfx.Image(scenery()), level=20, rain=1)
    first = drawn(renderer, water)
    assert (drawn(renderer, water, 2) != first).any() and (drawn(renderer, water) == first).all()
    water.rain = 0
    assert (drawn(renderer, water) != first).any()
    water.speed = 0
    drawn(renderer, water)
    drawn(renderer, water, 5)
    assert renderer.stats.passes == 0


@pytest.mark.parametrize("row", [23, 24, 29])
def test_a_bank_of_one_pixel_parts_two_pools(renderer, row):
    mask = np.full((48, 64, 4), 255, np.uint8)
    mask[[3, row]] = 0
    picture = drawn(renderer, gfx.Water(gfx.Image(scenery()), gfx.Image(mask), **MIRROR))
    assert picture[row + 1 : row + 17] == pytest.approx(scenery()[row : row - 16 : -1], abs=5e-3)


def test_only_the_wall_of_a_box_is_mirrored(renderer):
    figures = gfx.Billboards(gfx.Solid("black"))
    figures.add(np.uint8(scenery()[:20, :8] * 255), (12, 10), roof=5)
    expected = drawn(renderer, figures)
    expected[30:35] = expected[29:24:-1]
    assert drawn(renderer, gfx.Water(figures, pool(), **MIRROR)) == pytest.approx(
        expected, abs=5e-3
    )


@pytest.mark.parametrize("back", [0, 3])
def test_raised_ground_and_a_figure_on_it_are_mirrored_about_the_water(renderer, back):
    """A quay 6 high rises from row 26, and the figure stands `back` from its edge."""
    heights = np.clip(26 - np.indices((48, 64))[0] - 0.5, 0, 6).astype(np.float32)
    figures = gfx.Billboards(gfx.Image(scenery()))
    figures.add(np.uint8(scenery()[:10, :8] * 255), (20, 10 - back))
    lit = gfx.Lighting(figures, ambient="white", heights=gfx.Image(heights))
    dry = drawn(renderer, lit)
    expected = np.zeros_like(dry)
    expected[32 - back : 42 - back, 20:28] = dry[10 - back : 20 - back, 20:28][::-1]
    expected[:26], expected[26:32] = dry[:26], dry[25:19:-1]
    picture = drawn(renderer, gfx.Water(lit, sky="black", **MIRROR))
    # The face may be taken for a row taller than it is.
    assert np.delete(picture - expected, 32, 0)[..., :3] == pytest.approx(0, abs=5e-3)


def test_with_no_reflection_no_mirror_is_drawn_and_turning_it_up_compiles_nothing(renderer):
    figures = gfx.Billboards(gfx.Solid("black"))
    figures.add(np.full((8, 8, 4), 255, np.uint8), (12, 14))
    water = gfx.Water(figures, pool(), reflection=0)
    drawn(renderer, water, 0), drawn(renderer, water, 1)
    before, programs = renderer.stats, len(renderer._device._programs)
    water.reflection = 1
    drawn(renderer, water, 2)
    assert renderer.stats.draw_calls == before.draw_calls + 1 == 2
    assert len(renderer._device._programs) == programs
