"""Things that stand up: heights, silhouettes, unlit layers, and a world whose y runs up."""

import numpy as np
import pytest
from references import lighting as ref
from references.lighting import light_map, pixels

import gfx

WHITE = gfx.Solid("white")
FLAT = {"radius": 1e5, "falloff": "flat"}


def pillar(roof=0):
    """The heights of a wall from x = 40 to 56 and 30 high, with its foot at y = 60."""
    heights = np.zeros((72, 96), np.float32)
    heights[30 - roof : 60, 40:56] = np.minimum(60 - pixels().imag[30 - roof : 60, 40:56], 30)
    return gfx.Image(heights)


def card(width=12, height=24):
    return np.full((height, width, 4), 255, np.uint8)


def lit(renderer, figures, lights, occluders=(), camera=None, **options):
    renderer.resize(ref.SIZE)
    ground = gfx.Billboards(WHITE)
    for image, position, more in figures:
        ground.add(image, position, **more)
    scene = gfx.Lighting(ground, lights, occluders, "black", **options)
    return renderer.render(scene, 0, camera).linear()[..., 0]


def test_a_pixel_takes_the_light_and_shadow_of_the_ground_it_stands_on(renderer):
    lamp, walls = [gfx.Light((48, 100), 90)], [gfx.Occluder.box(48, 75, 30, 2)]
    ground = light_map(renderer, lamp, walls)[..., 0]
    standing = light_map(renderer, lamp, walls, heights=pillar())[..., 0]
    assert ground[59:61, 42].min() > 0.5 > ground[59:61, 52].max()
    assert abs(standing[30:58, 40:56] - ground[59:61, 40:56].mean(axis=0)).max() < 0.01
    assert standing[:, :40] == pytest.approx(ground[:, :40], abs=1e-3)


def test_a_lamp_below_the_frame_lights_what_stands_there(renderer):
    tower = gfx.Image(np.float32(600 - pixels().imag))
    seen = light_map(renderer, [gfx.Light((48, 620), 60)], heights=tower)
    assert seen[5:-5, 48, 0] == pytest.approx((1 - 1 / 9) ** 2, abs=0.01)


def test_an_upright_face_is_only_rimmed_from_behind(renderer):
    seen = light_map(renderer, [gfx.Light((70, 10), **FLAT)], heights=pillar())[..., 0]
    assert seen[34:58, 43:53].max() < 0.01
    assert seen[34:50, 55].min() > 0.8 > 0.2 > seen[34:50, 40].max()


@pytest.mark.parametrize(("height", "expected"), [(20, 0), (50, 1)])
def test_a_roof_is_lit_only_from_above(renderer, height, expected):
    lamp = [gfx.Light((48, 100), height=height, **FLAT)]
    assert (light_map(renderer, lamp, heights=pillar(roof=16))[15:25, 41:55] == expected).all()
    house = lit(renderer, [(card(16, 46), (40, 14), {"roof": 30})], lamp)
    assert (house[15:29, 41:55] == expected).all()
    assert (house[31:59, 41:55] == 1).all()


def test_the_shadow_of_a_low_wall_climbs_what_stands_behind_it(renderer):
    lamp, wall = gfx.Light((48, 120), height=40, **FLAT), gfx.Occluder.box(0, 90, 99, 2, height=25)
    column = light_map(renderer, [lamp], [wall], heights=pillar())[30:57, 48, 0]
    assert (column > 0.5).tolist() == (60 - pixels().imag[30:57, 48] > 10).tolist()
    scene = gfx.Lighting(WHITE, [lamp], [wall], "black")
    assert renderer.sample(scene, [(48, 60, 9), (48, 60, 11)])[:, 0].tolist() == [0, 1]


def test_fog_and_sight_agree_with_lighting(renderer):
    renderer.resize(ref.SIZE)
    wall, below = (
        [gfx.Occluder.box(-500, 50, 999, 2)],
        gfx.Lighting(WHITE, darkness=0, heights=pillar()),
    )
    fog = {"lights": [gfx.Light((48, 70), **FLAT)], "occluders": wall, "resolution": 1}
    for scene in (
        gfx.FieldOfView(below, (48, 70), wall),
        gfx.FieldOfView(WHITE, (48, 70), wall, heights=pillar()),
        gfx.Fog(gfx.Grade(below), **fog),
        gfx.Fog(WHITE, **fog, heights=pillar()),
    ):
        picture = renderer.render(scene).linear()[..., 0]
        assert picture[30:60, 40:56].min() > 0.99
        assert picture[:49, :39].max() < 0.25


def test_a_viewer_sees_over_low_walls_and_through_glass(renderer):
    walls = [
        gfx.Occluder.box(20, -5, 2, 10, height=10),
        gfx.Occluder.box(-22, -5, 2, 10, tint="blue"),
    ]
    sight = gfx.FieldOfView(WHITE, (0, 0), walls)
    assert renderer.sample(sight, [(24, 0), (40, 0), (-40, 0)]).tolist() == [0, 1, 1]


def test_what_is_unlit_shows_as_it_is(renderer):
    source = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
    mask = np.zeros((48, 64, 4), np.uint8)
    mask[:20, :, 3] = 255
    options = {"lights": [gfx.Light((30, 20), intensity=3)], "haze": 0.1, "bands": 3}
    plain = renderer.render(gfx.Lighting(gfx.Image(source), **options)).array()
    masked = renderer.render(
        gfx.Lighting(gfx.Image(source), **options, unlit=gfx.Image(mask))
    ).array()
    assert (masked[:20, :, :3] == source[:20]).all()
    assert (masked[20:] == plain[20:]).all()


def test_figures_glow_and_stay_unlit_with_no_more_arguments(renderer):
    figures = [(card(), (10, 10), {"lit": False}), (card(), (40, 10), {"emissive": card()})]
    picture = lit(renderer, [*figures, (card(), (70, 10), {})], [])
    assert picture[20, [15, 45, 75, 90]].tolist() == [1, 1, 0, 0]


def flag():
    """A pole with a flag to its right."""
    image = np.zeros((24, 16, 4), np.uint8)
    image[:, 6:10] = image[:8, 6:] = 255
    return image


def through_flag(points, light, height, foot):
    """Whether the rays from the ground to a light hit a flag that is turned to face it."""
    normal = (light - foot) / abs(light - foot)
    start = (points - foot) / normal
    share = -start.real / (abs(light - foot) - start.real)
    across, up = start.imag * (1 - share) * np.sign((1j * normal).real), height * share
    return (up > 0) & (up < 24) & (across > -2) & (across < np.where(up > 16, 8, 2))


@pytest.mark.parametrize("place", [10.3 + 70j, 75 - 10j, "sun"])
def test_a_shadow_is_the_figures_own_shape_in_perspective(renderer, place):
    if place == "sun":
        light, place, height = (
            gfx.Sun(20, elevation=30),
            -1e7 * np.exp(np.radians(20) * 1j),
            1e7 / 3**0.5,
        )
    else:
        light, height = gfx.Light(ref.xy(place), height=60, **FLAT), 60
    shaded = lit(renderer, [(flag(), (32, 16), {})], [light]) < 0.5
    expected, ground = through_flag(pixels(), place, height, 40 + 40j), np.ones((72, 96), bool)
    ground[16:40, 32:48] = flag()[..., 3] == 0
    assert expected[ground].sum() > 150
    assert (shaded != expected)[ground].sum() < 0.08 * expected.sum()


def test_a_silhouette_is_sharp_at_the_foot_and_softer_further_out(renderer):
    seen = lit(renderer, [(card(12, 60), (42, -55), {})], [gfx.Sun(90, size=4, elevation=20)])
    widths = ((seen > 0.05) & (seen < 0.95)).sum(axis=1)
    assert widths[7] <= 2 < 10 <= widths[66]
    assert (1 - seen[[7, 66]]).sum(axis=1) == pytest.approx(12, abs=1)


def test_a_shadow_comes_from_off_screen_and_climbs_another_figure(renderer):
    figures = [(card(30, 40), (33, 80), {}), (card(12, 40), (42, 20), {})]
    column = lit(renderer, figures, [gfx.Sun(-90, elevation=20)])[20:60, 48]
    assert (column < 0.5).tolist() == (
        np.arange(39.5, 0, -1) < 40 - 60 * np.tan(np.radians(20))
    ).tolist()


def test_a_box_shadows_as_its_footprint_does(renderer):
    lamp = [gfx.Light((10, 70), size=3, height=40, **FLAT)]
    house = lit(renderer, [(card(16, 30), (40, 20), {"roof": 18})], lamp)
    expected = light_map(renderer, lamp, [gfx.Occluder.box(40, 38, 16, 12, height=18)])[..., 0]
    house[19:51, 39:57] = expected[19:51, 39:57]
    assert expected.min() == 0
    assert house == pytest.approx(expected, abs=3e-3)


@pytest.mark.parametrize("lantern", [(48, 50), (52, 47), (48, 38)])
def test_a_lantern_lights_its_carrier_and_casts_no_shadow_of_it(renderer, lantern):
    seen = lit(renderer, [(card(), (42, 26), {})], [gfx.Light(lantern, height=14, **FLAT)])
    assert seen.min() > 0.99


def test_silhouettes_obey_the_switches_and_sampling_sees_them(renderer):
    renderer.resize(ref.SIZE)
    figures, sun = gfx.Billboards(WHITE), gfx.Sun(0, elevation=30, shadow_strength=0.75)
    scene = gfx.Lighting(figures, [sun], ambient="black")
    for shadow, expected in ((True, 0.25), (False, 1)):
        figures.clear()
        figures.add(card(), (20, 20), shadow=shadow)
        assert renderer.render(scene).linear()[44, 50, 0] == expected
        assert renderer.sample(scene, [(50, 44), (26, 44)])[:, 0].tolist() == [expected, 1]


def test_the_same_screen_shows_whichever_way_y_runs(renderer):
    grid, art = [[1, 1, 1], [1, 0, 0]], flag()

    def scene(y):
        figures = gfx.Billboards(WHITE)
        figures.add(art, (70, y(20, 0)))
        figures.add(card(10, 20), (50, y(45, 0)), roof=12)
        walls = [
            gfx.Occluder.from_grid(grid, 5, position=(5, y(10, 10))),
            gfx.Occluder.from_alpha(art, tolerance=0, position=(30, y(5, 24))),
        ]
        return gfx.Lighting(figures, [gfx.Sun(size=1), gfx.Light((20, y(60, 0)), 90, "red")], walls)

    renderer.resize(ref.SIZE)
    expected = renderer.render(scene(lambda top, height: top)).linear()
    with gfx.Renderer(ref.SIZE, y_up=True) as upward:
        actual = upward.render(scene(lambda top, height: 72 - top - height)).linear()
    assert actual == pytest.approx(expected, abs=5e-3)
