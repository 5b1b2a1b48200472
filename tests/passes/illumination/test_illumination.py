import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from references.illumination import march, random_scene

import gfx

SIDE = 128
Y, X = np.mgrid[:SIDE, :SIDE] + 0.5
ROUND = np.hypot(X - 64, Y - 64)
SQUARE = np.maximum(abs(X - 64), abs(Y - 64))
DIAMOND = (abs(X - 64) + abs(Y - 64)) / np.sqrt(2)
WHITE = gfx.Solid("white")
CLEAR = gfx.Solid("transparent")


def layer(mask, color=(1, 1, 1, 1)):
    return (np.asarray(mask)[..., None] * color).astype(np.float32)


def wall(mask, color=(0, 0, 0)):
    return layer(mask, (*color, 1))


def lamp(position, width=12):
    """A glowing square that lies in the world."""
    return gfx.Image(layer(np.ones((width, width))), position=position)


@pytest.fixture
def incoming(renderer):
    """The light that falls on a white floor, without the glow itself."""

    def render(emissive=None, blockers=None, size=(SIDE, SIDE), camera=None, **options):
        renderer.resize(size)
        glow, blockers = (
            gfx.Image(given) if isinstance(given, np.ndarray) else given
            for given in (emissive, blockers)
        )
        scene = gfx.GlobalIllumination(WHITE, emissive=glow, blockers=blockers, **options)
        lit = renderer.render(scene, camera=camera).linear()
        return (lit - renderer.render(glow or CLEAR, camera=camera).linear())[..., :3]

    return render


@pytest.fixture(params=["f4", "f2"])
def either_format(request, renderer, monkeypatch):
    monkeypatch.setattr(renderer._device, "color_format", request.param)


@pytest.mark.parametrize("seed", range(3))
def test_random_scenes_match_a_ray_marcher(incoming, seed):
    emissive, blockers = random_scene(seed)
    clear = np.argwhere((emissive[..., 3] < 1) & (blockers[..., 3] < 1))
    rows, columns = np.random.default_rng(0).choice(clear, 120).T
    expected = march(emissive, blockers, np.column_stack([columns, rows]) + 0.5)
    error = abs(incoming(emissive, blockers)[rows, columns] - expected)
    assert error.mean() < 0.08 * expected.mean()


def test_half_floats_give_the_same_light(incoming, renderer, monkeypatch):
    scene = random_scene(3)
    expected = incoming(*scene, bounces=1)
    monkeypatch.setattr(renderer._device, "color_format", "f2")
    assert abs(incoming(*scene, bounces=1) - expected).mean() < 0.01 * expected.mean()


def test_octants_give_the_same_light_in_any_batches(incoming, monkeypatch):
    scene = [part[:61, :90] for part in random_scene(4)]
    expected = incoming(*scene, size=(90, 61), sky="gray")
    monkeypatch.setattr("gfx.passes.illumination.cascades.BATCH_BYTES", 0)
    np.testing.assert_allclose(incoming(*scene, size=(90, 61), sky="gray"), expected, atol=1e-5)


@pytest.mark.parametrize("resolution", [1, 1 / 2, 1 / 3, 1 / 4, 1 / 8])
@pytest.mark.parametrize("shape", [ROUND, SQUARE, DIAMOND], ids=["round", "square", "diamond"])
def test_a_room_with_walls_of_two_pixels_is_sealed_at_every_resolution(incoming, shape, resolution):
    shape = np.roll(shape, (1, 2), axis=(0, 1))
    glow = layer((shape < 6) | ((shape > 27) & (shape < 30) & (X > 70)))
    walls = wall((shape >= 30) & (shape < 32), color=(1, 1, 1))
    light = incoming(glow, walls, resolution=resolution, bounces=1, rim=8)
    assert light[shape < 30].mean() > 0.1
    assert light[shape >= 32].max() < 1e-4


@pytest.mark.parametrize("closed", [True, False])
def test_occluders_seal_a_room(incoming, closed):
    corners = [(64, 20.3), (110.5, 64), (70, 105), (21, 70), (64, 20.3)]
    light = incoming(layer(ROUND < 6), occluders=[gfx.Occluder(corners, closed)], margin=0)
    assert light[ROUND < 25].min() > 0.05
    assert light[ROUND > 50].max() < 1e-4


def test_only_occluders_on_its_layers_block(incoming):
    scene = {"emissive": layer(ROUND < 6), "margin": 0, "layers": 5}
    boxes = [gfx.Occluder.box(40, 40, 48, 48, layers=bits) for bits in (2, 4)]
    np.testing.assert_array_equal(incoming(occluders=boxes[:1], **scene), incoming(**scene))
    assert incoming(occluders=boxes, **scene)[SQUARE > 26].max() < 1e-4


# Drawn in whole pixels, a smaller disc is itself more than 5% from round.
@pytest.mark.parametrize(("radius", "shift"), [(4, 0), (5, 0), (6, 0.5), (6, 1.3), (12, 0)])
def test_a_lone_disc_has_no_spokes_or_rings(incoming, radius, shift):
    away = np.hypot(X - 64 - shift, Y - 64 - shift)
    light = incoming(layer(radius >= away))[..., 0]
    # A disc of unit radiance fills this share of all directions.
    share = light / (np.arcsin(radius / np.maximum(away, radius)) / np.pi)
    rings = [share[abs(away - distance) < 0.5] for distance in range(20, 60)]
    assert max(abs(ring / ring.mean() - 1).max() for ring in rings) < 0.05
    assert abs(np.diff([ring.mean() for ring in rings])).max() < 0.01
    assert rings[-1].mean() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("heading", [(1, 0), (1, 1)])
@pytest.mark.parametrize("shape", [ROUND, SQUARE], ids=["round", "square"])
def test_a_small_emitter_moves_without_flicker(incoming, shape, heading):
    places = [np.roll(shape, np.multiply(heading, step), axis=(1, 0)) for step in range(6)]
    totals = np.array([incoming(layer(place < 2)).sum() for place in places])
    assert abs(np.diff(totals) / totals[1:]).max() < 0.03


def test_the_light_multiplies_the_source_and_the_glow_is_added(renderer):
    rng = np.random.default_rng(0)
    source, glow = rng.random((2, 48, 64, 4), np.float32) * 0.5
    scene = gfx.GlobalIllumination(WHITE, emissive=gfx.Image(glow))
    light = renderer.render(scene).linear()[..., :3] - glow[..., :3]
    scene.source, scene.intensity, scene.ambient = gfx.Image(source), 2, "white"
    lit = renderer.render(scene).linear()
    expected = source[..., :3] * (1 + 2 * light) + glow[..., :3]
    np.testing.assert_allclose(lit[..., :3], expected, atol=2e-3)
    np.testing.assert_allclose(
        1 - lit[..., 3], (1 - source[..., 3]) * (1 - glow[..., 3]), atol=1e-3
    )
    scene.strength = 0
    np.testing.assert_array_equal(renderer.render(scene).linear(), source)


def test_a_dark_emissive_pixel_casts_a_shadow(incoming):
    glow = layer(X < 8) + wall(abs(X - 64) < 1)
    assert incoming(glow)[:, 66:].max() < 1e-4


@pytest.mark.usefixtures("either_format")
@pytest.mark.parametrize("alpha", [0.002, 0.02])
def test_fog_dims_light_by_its_alpha_in_each_unit(incoming, alpha):
    glow = layer(ROUND < 6)
    ratio = incoming(glow, layer(ROUND >= 6, (0, 0, 0, alpha))) / incoming(glow)
    far = abs(ROUND - 50) < 1
    depth, expected = -np.log(ratio[far]).mean(), -45 * np.log(1 - alpha)
    assert depth == pytest.approx(expected, rel=0.04, abs=0.005)  # Half floats round by 0.5%.


def test_a_glow_with_no_alpha_shines_by_its_thickness(incoming):
    light = incoming(layer(ROUND < 8, (1, 1, 1, 0)))[abs(ROUND - 40) < 1]
    assert light.mean() == pytest.approx((ROUND < 8).sum() / (2 * np.pi * 40), rel=0.03)


def test_the_sky_lights_open_ground_evenly_and_not_a_closed_room(incoming):
    np.testing.assert_allclose(incoming(sky="white", size=(37, 21)), 1, atol=1e-4)
    light = incoming(blockers=wall(abs(SQUARE - 20) < 1), sky="white")
    assert light[SQUARE < 19].max() < 1e-4


@pytest.mark.parametrize(("direction", "behind"), [(0, (64, 84)), (90, (84, 64)), (225, (50, 50))])
def test_a_narrow_sky_casts_its_shadows_one_way(incoming, direction, behind):
    light = incoming(blockers=wall(ROUND < 10), sky="white", sky_direction=direction, sky_spread=30)
    assert light[behind].max() < 0.002
    assert light[SIDE - behind[0], SIDE - behind[1]].mean() == pytest.approx(30 / 360, rel=0.05)


@pytest.mark.parametrize("direction", [0, 45, 110, 200])
@pytest.mark.parametrize("spread", [10, 40, 340])
def test_a_sun_lights_open_ground_evenly_from_four_cells_inside_the_frame(
    incoming, direction, spread
):
    sun = {"sky_direction": direction, "sky_spread": spread, "sky_intensity": 360 / spread}
    light = incoming(sky="white", size=(180, 144), **sun)
    np.testing.assert_allclose(light[8:-8, 8:-8], 1, atol=0.1)


def test_bounces_carry_a_walls_colour_round_a_corner(incoming):
    glow = layer(np.hypot(X - 30, Y - 40) < 8)
    walls = wall((abs(Y - 64) < 2) & (X < 80)) + wall(X > 120, color=(0.8, 0.2, 0))
    assert incoming(glow, walls)[80, 60].max() < 1e-4
    red, green, blue = incoming(glow, walls, bounces=1)[80, 60]
    assert red > 0.002
    assert (green / red, blue) == pytest.approx((0.25, 0), abs=1e-3)


def test_bounces_in_a_closed_room_sum_as_a_geometric_series(incoming):
    # The walls glow with 1 and reflect half: 1 + 1/2 + 1/4 + ...
    walls = wall(SQUARE > 56, color=(0.5, 0.5, 0.5))
    light = incoming(layer(SQUARE > 56, (1, 1, 1, 0)), walls, bounces=8)
    assert light[64, 64].mean() == pytest.approx(3, rel=0.05)


def test_occluders_reflect_their_colour(incoming):
    options = {
        "occluders": [gfx.Occluder.box(20, 20, 88, 88)],
        "occluder_color": "red",
        "margin": 0,
    }
    direct, bounced = (incoming(layer(ROUND < 6), bounces=n, **options)[40, 40] for n in (0, 1))
    assert bounced[0] > 1.3 * direct[0]
    np.testing.assert_allclose(bounced[1:], direct[1:], rtol=1e-5)


def test_a_rim_lights_the_near_face_of_a_wall_only(incoming):
    scene = layer(X < 8), wall(abs(X - 80) < 20)
    plain, rimmed = incoming(*scene)[64, :, 0], incoming(*scene, rim=12)[64, :, 0]
    assert plain[60:].max() == 0
    assert rimmed[60] == pytest.approx(plain[58], rel=0.2)
    assert (np.diff(rimmed[60:70]) < 0).all()
    assert rimmed[75:].max() < 1e-4
    np.testing.assert_array_equal(rimmed[:60], plain[:60])


def test_what_lies_in_the_margin_glows_and_blocks_as_in_a_wider_picture(incoming):
    scene = {"emissive": lamp((-26, 20)), "occluders": [gfx.Occluder.box(-10, 28, 4, 30)]}
    light = incoming(size=(64, 48), margin=40, **scene)
    wider = incoming(size=(144, 128), camera=gfx.Camera((32, 24)), margin=0, **scene)
    assert light[10, 10].min() > 0.02
    np.testing.assert_allclose(light, wider[40:-40, 40:-40], atol=1e-5)
    assert incoming(size=(64, 48), **scene)[10, 10].min() > 0.02


@pytest.mark.parametrize("place", [(-70, 20), (40, -60), (120, 90), (30, 110)])
def test_what_glows_beyond_the_margin_lights_the_frame_from_its_own_side(incoming, place):
    scene = {"emissive": lamp(place), "occluders": [gfx.Occluder.box(28, 20, 8, 8)]}
    coarse, exact = (incoming(size=(64, 48), margin=margin, **scene) for margin in (16, 100))
    assert abs(coarse - exact).mean() < 0.25 * exact.mean()


def test_a_lamp_fades_as_it_scrolls_away_and_no_wall_lets_it_through(incoming):
    light = [incoming(lamp((-x, 24)), size=(64, 48), margin=8).mean() for x in range(16, 160, 4)]
    assert abs(np.diff(light)).max() < 0.2 * light[0] and light[10] > 0.1 * light[0] > light[-1]
    room = [gfx.Occluder.box(10, 10, 40, 30)]
    assert (
        incoming(lamp((-50, 24)), size=(64, 48), margin=8, occluders=room)[14:36, 14:46].max()
        < 1e-4
    )


def test_without_far_light_nothing_glows_beyond_the_margin(incoming):
    assert incoming(lamp((-30, 24)), size=(64, 48), margin=8, far_light=False).max() == 0


def test_sharing_a_pass_with_it_does_not_change_that_pass(renderer):
    art = gfx.Blur(gfx.Image(np.full((48, 64, 3), 150, np.uint8)), 4)
    assert renderer.render(gfx.GlobalIllumination(art, art), 0).array()[..., 3].min() == 255


def test_an_image_that_fills_the_view_keeps_its_place_in_a_margin(incoming):
    emissive, blockers = random_scene(1)
    expected = incoming(emissive, blockers)
    light = incoming(gfx.Composite(CLEAR, gfx.Image(emissive)), blockers, margin=16)
    assert abs(light - expected).mean() < 0.03 * expected.mean()


@pytest.mark.parametrize(("zoom", "rotation"), [(0.5, 0), (2, 0), (1, 90)])
def test_a_world_point_is_as_bright_through_any_camera(incoming, zoom, rotation):
    scene = lamp((20, 0), 16), gfx.Solid((0.0, 0.0, 0.0, 0.03))
    expected, light = (
        incoming(*scene, size=(96, 96), camera=camera, margin=32)[47:49, 47:49].mean()
        for camera in (gfx.Camera((0, 0)), gfx.Camera((0, 0), zoom, rotation))
    )
    assert light == pytest.approx(expected, rel=0.08)


def test_lighting_adds_its_lights_to_the_same_scene(renderer):
    floor, box = gfx.Solid("gray"), gfx.Occluder.box(28, 16, 8, 16)
    glow = gfx.GlobalIllumination(floor, emissive=lamp((4, 18)), occluders=[box], margin=0)
    lit = gfx.Lighting(floor, lights=[gfx.Light((56, 24), 60)], occluders=[box], ambient="black")
    parts = [renderer.render(scene).linear()[..., :3] for scene in (glow, lit)]
    lit.emissive = glow
    assert min(part.mean() for part in parts) > 0.01
    np.testing.assert_allclose(renderer.render(lit).linear()[..., :3], sum(parts), atol=2e-3)


def test_a_change_of_any_number_compiles_nothing(renderer):
    scene = gfx.GlobalIllumination(WHITE, emissive=lamp((9, 9)), margin=8)
    renderer.render(scene)
    programs = len(renderer._device._programs)
    scene.bounces, scene.rim, scene.resolution, scene.sky_spread, scene.margin = 2, 5, 0.25, 40, 3
    renderer.render(scene)
    assert len(renderer._device._programs) == programs
    renderer.render(scene, time=5)
    assert renderer.stats.passes == 0


def test_a_moving_scene_is_lit_as_its_stills_are_and_frees_its_cascades_at_rest(renderer):
    glow, wall = lamp(lambda t: (9 + 5 * min(t, 3), 9)), gfx.Occluder.box(30, 20, 6, 9)
    scene = gfx.GlobalIllumination(WHITE, glow, None, 1, [wall], margin=8)
    scene.sky = lambda t: "blue" if t < 2 else "red"
    moving = [renderer.render(scene, time).linear() for time in range(4)]
    busy = renderer.stats.gpu_bytes
    for _ in range(12):
        np.testing.assert_array_equal(renderer.render(scene, 3).linear(), moving[3])
    assert renderer.stats.gpu_bytes < 0.5 * busy
    for time, picture in enumerate(moving):
        renderer.forget()
        np.testing.assert_array_equal(renderer.render(scene, time).linear(), picture)


@pytest.mark.usefixtures("either_format")
@pytest.mark.parametrize("value", [np.nan, np.inf, -5, 1e6])
def test_one_wild_texel_leaves_its_neighbours_finite(renderer, value):
    pixels = np.zeros((48, 64, 4), np.float32)
    pixels[20, 20] = value
    wild = gfx.Image(pixels)
    lit = renderer.render(gfx.GlobalIllumination(WHITE, wild, wild, bounces=1, rim=4)).linear()
    assert np.isfinite(lit).all()
    assert lit.min() >= 0


@settings(max_examples=12)
@given(
    size=st.sampled_from([(1, 1), (2, 37), (65, 3), (33, 77)]),
    resolution=st.sampled_from([1 / 16, 0.3, 1]),
    zoom=st.sampled_from([1e-6, 1, 1e6]),
    rim=st.sampled_from([0, 1e15]),
    margin=st.integers(0, 5),
)
def test_light_is_finite_at_the_ends_of_every_range(renderer, size, resolution, zoom, rim, margin):
    renderer.resize(size)
    fog = gfx.Solid((1.0, 0.5, 0.2, 0.3))
    scene = gfx.GlobalIllumination(
        WHITE, fog, fog, 1, resolution=resolution, rim=rim, margin=margin
    )
    scene.intensity = 1e15
    assert np.isfinite(renderer.render(scene, camera=gfx.Camera((0, 0), zoom)).linear()).all()


@pytest.mark.parametrize(("name", "value"), [("bounces", -1), ("resolution", 0), ("margin", 5000)])
def test_a_bad_value_names_the_pass_and_the_parameter(name, value):
    with pytest.raises(gfx.GfxError, match=f"GlobalIllumination: {name}={value} must be"):
        gfx.GlobalIllumination(WHITE, **{name: value})
