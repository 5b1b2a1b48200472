import numpy as np
import pytest
from references.particles import ONE, frames, is_even, living, scene_of

import gfx

DOT = ONE | {"position": (32, 24), "speed": 0, "color": "white", "size": 16, "softness": 0}
PRESETS = [
    "fire",
    "smoke",
    "sparks",
    "snow",
    "rain",
    "explosion",
    "rocket_trail",
    "fountain",
    "fireflies",
]
QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)


def drawn(renderer, time=0.0, background="transparent", camera=None, **options):
    scene = scene_of(gfx.Emitter(**DOT | options), background=background)
    return renderer.render(scene, time, camera).linear()


def extent(picture):
    rows, columns = np.nonzero(picture[..., 3] > 0.5)
    return columns.min(), columns.max() + 1, rows.min(), rows.max() + 1


@pytest.mark.parametrize("size", [0.3, 1, 4, 16, 46])
def test_a_disc_covers_its_area_wherever_it_lies(renderer, size):
    for offset in (0, 0.3, 0.5):
        alpha = drawn(renderer, position=(32 + offset, 24 + offset), size=size)[..., 3]
        assert alpha.sum() == pytest.approx(np.pi * size**2 / 4, rel=0.15 if size < 2 else 0.05)


def test_points_and_quads_draw_the_same_disc(renderer):
    giant = gfx.Emitter((-900, 0), size=200, **ONE)
    small = gfx.Emitter(**DOT | {"position": (30.3, 20.8), "softness": 0.6})
    as_quad = renderer.render(scene_of(small, giant, background="transparent"), 0).linear()
    np.testing.assert_allclose(
        as_quad, drawn(renderer, position=(30.3, 20.8), softness=0.6), atol=2e-3
    )


@pytest.mark.parametrize("size", [16, 60])
def test_a_particle_half_off_screen_is_still_drawn(renderer, size):
    whole = drawn(renderer, size=size, softness=1)
    np.testing.assert_allclose(
        drawn(renderer, position=(-3, -2), size=size, softness=1)[:22, :29],
        whole[26:, 35:],
        atol=2e-3,
    )
    assert whole[26, 35, 3] > 0.3


def test_sizes_follow_the_camera(renderer):
    camera = gfx.Camera((0, 0), zoom=2, rotation=90)
    assert extent(drawn(renderer, position=(4, 0), size=8, camera=camera)) == (24, 40, 8, 24)


@pytest.mark.parametrize(
    ("blend", "expected"),
    [("alpha", (0.5, 0.5, 0, 1)), ("add", (0.5, 1, 0, 1)), ("multiply", (0, 0.5, 0, 1))],
)
def test_blends(renderer, blend, expected):
    picture = drawn(renderer, background="lime", color=(1.0, 0.0, 0.0, 0.5), blend=blend)
    np.testing.assert_allclose(picture[24, 32], expected, atol=1e-3)
    np.testing.assert_array_equal(picture[0, 0], (0, 1, 0, 1))


@pytest.mark.parametrize("background", ["#4080c0", "#4080c080"])
def test_mixed_blends_in_one_draw_equal_a_pass_for_each(renderer, rounding, background):
    options = {"position": (32, 24), "speed": 20, "size": 9, "intensity": 2}
    blends = ["add", "multiply", "alpha"]
    emitters = [gfx.Emitter(blend=blend, seed=i, **options) for i, blend in enumerate(blends)]
    together = renderer.render(scene_of(*emitters, background=background), 1).linear()
    chain = gfx.Solid(background)
    for emitter in emitters:
        chain = gfx.Particles(chain, [emitter])
    apart = renderer.render(chain, 1).linear()
    # Dozens of particles lie on a pixel, and each is rounded as it is blended.
    np.testing.assert_allclose(together, apart, rtol=1e-3 + 16 * rounding, atol=1e-4)


def test_added_light_is_hdr_and_brings_alpha_but_a_stain_does_not(renderer):
    glow = drawn(renderer, bursts=[(0, 3)], blend="add", intensity=5, opacity=0.5)
    np.testing.assert_allclose(glow[24, 32], (7.5, 7.5, 7.5, 0.875), rtol=2e-3)
    assert not drawn(renderer, blend="multiply", color="red").any()


def test_later_emitters_and_younger_particles_are_on_top(renderer):
    red, blue = (gfx.Emitter(**DOT | {"color": color}) for color in ("red", "blue"))
    assert tuple(renderer.render(scene_of(red, blue), 0).array()[24, 32]) == (0, 0, 255, 255)
    assert tuple(renderer.render(scene_of(blue, red), 1).array()[24, 32]) == (255, 0, 0, 255)
    picture = drawn(renderer, 9, bursts=[(0, 1), (9, 1)], color=["red", "blue"])
    np.testing.assert_allclose(picture[24, 32], (1, 0, 0, 1), atol=1e-3)


def test_curves_over_a_life(renderer):
    curves = {"size_curve": [1, 3], "opacity_curve": [(0.5, 1), (1, 0)], "color": ["red", "blue"]}
    found = living(renderer, gfx.Emitter(size=10, end_size=20, **curves), 1)
    t = found.age
    np.testing.assert_allclose(found.size, (10 + 10 * t) * (1 + 2 * t), rtol=1e-3)
    expected = np.c_[1 - t, 0 * t, t, t**0] * np.minimum(2 - 2 * t, 1)[:, None]
    np.testing.assert_allclose(found.color, expected, atol=2e-3)


def test_tints_are_even_and_offspring_share_their_parents(renderer):
    tinted = {"color": "white", "tint": ["black", "white"]}
    child = gfx.Emitter(**tinted)
    parent = gfx.Emitter(rate=0, bursts=[(0, 500)], on_death=child, death_count=2, **tinted)
    greys = living(renderer, parent, 0.5).color[:, 0]
    assert is_even(greys)
    living(renderer, parent, 1.5)
    np.testing.assert_array_equal(renderer.read_particles(child).color[:, 0], greys.repeat(2))


def test_a_change_of_look_shows_at_once(renderer):
    emitter = gfx.Emitter(**DOT)
    scene = scene_of(emitter)
    renderer.render(scene, 1)
    emitter.color, emitter.size = "red", 40
    assert tuple(renderer.render(scene, 1).array()[24, 48]) == (255, 0, 0, 255)


def test_stretch_draws_a_particle_out_behind_it(renderer):
    picture = drawn(renderer, position=(32, 34), size=8, speed=100, direction=90, stretch=0.2)
    assert extent(picture) == pytest.approx((28, 36, 10, 38), abs=1)


@pytest.mark.parametrize(
    "turned",
    [
        {"rotation": 90},
        {"spin": 180},
        {"align": True, "speed": 1e-3, "direction": 90},
        {"local": True, "heading": 90},
    ],
    ids=str,
)
def test_images_are_upright_and_turn_clockwise(renderer, turned):
    upright = drawn(renderer, image=QUARTERS, nearest=True)[16:32, 24:40]
    np.testing.assert_allclose(upright[4::8, 4::8, :3], QUARTERS / 255, atol=1e-3)
    picture = drawn(renderer, 0.5, image=QUARTERS, nearest=True, **turned)[16:32, 24:40]
    np.testing.assert_allclose(picture, np.rot90(upright, -1), atol=1e-3)


def test_an_image_keeps_its_proportions(renderer):
    assert extent(drawn(renderer, image=np.full((2, 8), 255, np.uint8))) == (24, 40, 22, 26)


def test_a_flipbook_plays_once_in_a_life_or_loops(renderer):
    def frame_at(time, **options):
        picture = drawn(renderer, time, image=QUARTERS, frames=(2, 2), **options)
        assert np.ptp(picture[16:32, 24:40], axis=(0, 1)).max() < 1e-2  # No neighbour bleeds in.
        return QUARTERS.reshape(4, 3).tolist().index((picture[24, 32, :3] * 255).round().tolist())

    assert [frame_at(time) for time in (0, 3, 6, 9.99)] == [0, 1, 2, 3]
    looped = [frame_at(time / 10, frame_rate=10) for time in range(6)]
    assert set(np.diff(looped) % 4) == {1}


@pytest.mark.parametrize("cell", [(32, 32), (21, 13), (5, 40)])
@pytest.mark.parametrize("size", [1.7, 4, 11, 19, 45])
def test_a_flipbook_frame_never_shows_its_neighbours(renderer, cell, size):
    cells = np.zeros((3, 3, 3), np.uint8)
    cells[..., 0], cells[1, 1] = 255, (0, 255, 0)
    sheet = cells.repeat(cell[1], axis=0).repeat(cell[0], axis=1)
    options = {"image": sheet, "frames": (3, 3), "size": size, "rotation": 17}
    picture = drawn(renderer, 5, position=(32.3, 24.4), **options)
    assert picture[..., 0].max() < 1e-3
    assert picture[..., 1].max() > 0.99 or size < 2


def test_the_trail_of_a_fast_orbit_is_a_circle(renderer):
    options = {"distance": 20, "orbit": 330, "trail": 1, "size": 3}
    for time in (2.05, 2.3, 2.6, 2.9):
        alpha = drawn(renderer, time, **options)[..., 3]
        radii = np.hypot(*(np.mgrid[:48, :64] - np.reshape((23.5, 31.5), (2, 1, 1))))
        assert np.average(radii, weights=alpha) == pytest.approx(20.05, abs=0.12)


@pytest.mark.parametrize("size", [0.5, 2, 3, 9])
@pytest.mark.parametrize("intensity", [1, 2, 9, 60])
def test_a_moving_particle_gives_a_steady_amount_of_light(renderer, size, intensity):
    options = {"size": size, "intensity": intensity, "blend": "add"}
    places = [(32 + x, 24 + y) for x, y in [(0, 0), (0.5, 0.5), (0.5, 0), (0.25, 0.25)]]
    light = [drawn(renderer, position=place, **options)[..., 0].sum() for place in places]
    assert np.ptp(light) < 0.06 * np.mean(light)


def test_a_bright_particle_has_a_smooth_edge_after_tone_mapping(renderer):
    streak = gfx.Emitter(**DOT | {"position": (300, 35), "speed": 600, "direction": 2.3})
    streak.size, streak.stretch, streak.intensity = 4, 0.9, 9
    shown = renderer.render(gfx.Tonemap(scene_of(streak), dither=False), 0).linear()[..., 0]
    widths = shown.sum(axis=0) / shown.max()
    assert widths.min() > 3
    assert np.ptp(widths) < 0.3


@pytest.mark.parametrize("softness", [0, 0.5])
@pytest.mark.parametrize(("color", "intensity"), [("white", 4), ("#ff8030", 3), ("#60a0ff", 30)])
def test_a_bright_particle_leaves_no_dark_rim_on_another(renderer, color, intensity, softness):
    look = DOT | {"color": color, "intensity": intensity, "softness": softness}
    below, above = gfx.Emitter(**look | {"size": 90}), gfx.Emitter(**look)
    alone, both = (
        renderer.render(scene_of(*each), 0).linear()[12:36, 20:44, :3] @ (0.21, 0.72, 0.07)
        for each in ([below], [below, above])
    )
    np.testing.assert_allclose(both, alone, rtol=0.04)


def test_no_scale_shrinks_a_particle_below_its_min_size(renderer):
    sizes = [
        living(renderer, gfx.Emitter(**ONE, size=size, scale=scale, min_size=2), 0).size[0]
        for size, scale in [(12, 0.25), (4, 0.25), (1, 0.25), (1, 3)]
    ]
    assert sizes == [3, 2, 1, 3]


@pytest.mark.parametrize("name", ["rain", "fountain"])
def test_water_shows_by_day_at_a_quarter_of_its_size(renderer, name):
    options = {"rate": 60} if name == "rain" else {"position": (32, 47), "rate": 100}
    scene = scene_of(getattr(gfx.Emitter, name)(scale=0.25, **options), background="#78b0f0")
    assert abs(renderer.render(scene, 2).array()[..., 0] - 120.0).max() > 50


def test_cover_goes_from_adding_to_covering(renderer):
    for time, left in [(0, 1), (5, 0.5), (9.999, 0)]:
        picture = drawn(renderer, time, "blue", color="red", cover=(0, 1))
        np.testing.assert_allclose(picture[24, 32], (1, 0, left, 1), atol=5e-3)


@pytest.mark.parametrize("form", ["puff", "flare", "ring", "shard"])
def test_a_form_stays_within_its_size_and_erodes_to_nothing(renderer, form):
    options = {"form": form, "size": 40, "softness": 0.3, "erosion": (0, 1), "seed": 1}
    alphas = [drawn(renderer, time, **options)[..., 3] for time in (0, 3, 6, 9.999)]
    areas = [alpha.sum() for alpha in alphas]
    assert areas[0] > 15
    assert areas[0] > areas[2] > areas[3] == pytest.approx(0, abs=0.1)
    y, x = np.nonzero(alphas[0] > 0.01)
    assert 12 < np.hypot(x - 31.5, y - 23.5).max() < 21
    assert (alphas[0][24, 32] == 0) == (form == "ring")


def test_forms_and_discs_share_a_draw_and_look_as_they_do_alone(renderer):
    forms = [gfx.Emitter(**DOT | {"position": (-99, 0), "form": f}) for f in ("puff", "ring")]
    scene = scene_of(gfx.Emitter(**DOT), *forms, background="transparent")
    together = [renderer.render(scene, time).linear() for time in (0, 0.1)][-1]
    assert renderer.stats.draw_calls <= 4
    np.testing.assert_allclose(together, drawn(renderer), atol=2e-3)


def test_with_nearest_a_tiny_disc_is_one_whole_pixel(renderer):
    alpha = drawn(renderer, position=(32.9, 24.1), size=0.3, nearest=True)[..., 3]
    assert alpha[24, 32] == pytest.approx(1, abs=1e-3) == alpha.sum()


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize(("down", "shows"), [(30, False), (42, True), (None, True)])
def test_a_figure_in_front_of_its_foot_hides_a_particle(y_up, down, shows):
    def y(pixel):
        return 48 - pixel if y_up else pixel

    figures = gfx.Billboards(gfx.Solid("black"))
    figures.add(np.full((30, 8, 3), (0, 0, 255), np.uint8), (24, y(10)))
    emitter = gfx.Emitter(**DOT | {"color": "red"}, foot=down and y(down))
    with gfx.Renderer((64, 48), y_up=y_up) as renderer:
        row = renderer.render(gfx.Particles(figures, [emitter]), 0).array()[24, :, 0]
    assert (row[29], row[35]) == (255 * shows, 255)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_head_the_same_way_on_the_screen_when_y_runs_up(renderer, name):
    def velocity(renderer, **options):
        emitter = getattr(gfx.Emitter, name)((0, 0), turbulence=None, seed=1, **options)
        return living(renderer, emitter, 0.4).velocity

    with gfx.Renderer((64, 48), y_up=True) as up:
        if name != "fireflies" and name != "explosion":
            np.testing.assert_allclose(velocity(up), velocity(renderer) * (1, -1), atol=0.01)
        own = {"direction": 70, "gravity": (0, 99)}
        np.testing.assert_allclose(velocity(up, **own), velocity(renderer, **own), atol=0.01)


def test_a_direction_that_is_assigned_is_the_users_own():
    fire = gfx.Emitter.fire()
    fire.gravity = (0, 50)
    assert fire.upright == ("direction",)


def test_fire_is_not_pink_against_a_daylight_sky(renderer):
    scene = scene_of(gfx.Emitter.fire((32, 42), scale=0.3), background="#88bbee")
    pixels = renderer.render(scene, 1).array().astype(int)
    flame = pixels[pixels[..., 0] > 230]
    assert len(flame) > 100
    assert np.median(flame[:, 0] - flame[:, 2]) > 110


def test_a_trail_follows_the_path_through_a_bounce_and_fades(renderer):
    wall = [gfx.Occluder.box(0, 40, 64, 8)]
    options = {"size": 4, "speed": 30 * 2**0.5, "direction": 45, "bounce": 1, "friction": 0}
    alpha = drawn(renderer, 1.9, position=(2, 10), trail=1.9, occluders=wall, **options)[..., 3]
    along = [alpha[y, x] for x, y in [(12, 20), (22, 30), (42, 29), (52, 19)]]
    assert 0 < along[0] < along[1] < along[2] < along[3]
    assert alpha[20, 32] == alpha[44].max() == 0


def test_a_trail_outlives_its_particle_and_then_goes(renderer):
    options = {"position": (10, 24), "speed": 40, "lifetime": 1, "trail": 0.8, "size": 4}
    assert drawn(renderer, 1.2, **options)[24, 45, 3] > 0.2
    assert not drawn(renderer, 1.2, **options)[:, 51:].any()
    assert not drawn(renderer, 1.85, **options).any()


def test_particles_light_the_ground_as_lights_would(renderer):
    shine = {"color": "#ff8040", "intensity": 3, "light_intensity": 0.5, "light_radius": 20}
    emitter = gfx.Emitter((32, 24), rate=8, speed=20, lifetime=(0.3, 1), trail=0.1, **shine)
    ground = gfx.Solid("white")
    lit = renderer.render(gfx.Lighting(ground, lights=[emitter]), 2).linear()
    places = renderer.read_particles(emitter).position
    lamps = gfx.Lights(places, radius=20, color="#ff8040", intensity=1.5, falloff="smooth")
    assert len(places) > 2
    np.testing.assert_allclose(
        lit, renderer.render(gfx.Lighting(ground, lights=[lamps]), 2).linear(), atol=0.02
    )


def test_an_emitter_that_is_lit_by_and_drawn_is_simulated_once(renderer, monkeypatch):
    emitter = gfx.Emitter((32, 24))
    scene = gfx.Particles(gfx.Lighting(gfx.Solid("gray"), lights=[emitter]), [emitter, emitter])
    renderer.render(scene, 1)
    shaders, draw = [], gfx.Canvas.draw
    monkeypatch.setattr(gfx.Canvas, "draw", lambda *a, **k: shaders.append(a[3]) or draw(*a, **k))
    monkeypatch.setattr(renderer._device, "read", None)
    renderer.render(scene, 1.1)
    for name in ("spawn", "update", "particle"):
        assert shaders.count(f"particles/{name}.frag") == 1


def test_many_emitters_share_their_draws(renderer):
    blends = ["alpha", "add", "multiply"]
    scene = scene_of(*(gfx.Emitter(blend=blends[i % 3], speed=i, rate=60) for i in range(200)))
    for time in (1, 1.1):
        renderer.render(scene, time)
    assert renderer.stats.draw_calls <= 5
    assert np.hypot(*renderer.read_particles(scene.emitters[150]).velocity.T) == pytest.approx(
        [150] * 60
    )


def test_no_number_compiles_a_shader(renderer):
    emitter = gfx.Emitter(turbulence=0)
    living(renderer, emitter, 1)
    programs = len(renderer._device._programs)
    for time, name in enumerate(["size", "stretch", "turbulence", "orbit", "drag", "acceleration"]):
        setattr(emitter, name, 90)
        living(renderer, emitter, 1.1 + time / 10)
    assert len(renderer._device._programs) == programs


@pytest.mark.parametrize("first", [[], [gfx.Emitter(trail=0.1, prewarm=1)]], ids=["none", "one"])
def test_after_precompile_no_preset_or_burst_compiles_a_shader(monkeypatch, first):
    walls, figures = [gfx.Occluder.box(9, 40, 50, 5)], gfx.Billboards(gfx.Perlin())
    figures.add(QUARTERS, (9, 9))
    particles = gfx.Particles(gfx.Lighting(figures, [gfx.Light()], walls), [*first])
    scene, times = gfx.Vignette(particles), (frame / 20 for frame in range(999))
    with gfx.Renderer((64, 48)) as renderer:
        renderer.precompile(scene)
        monkeypatch.setattr("gfx.gpu.device.Program", lambda *a: pytest.fail(str(a[2][-1])))
        for options in ({}, {"occluders": walls}, {"nearest": True, "blend": "add"}):
            for name in PRESETS:
                emitter = getattr(gfx.Emitter, name)(scale=0.2, prewarm=0, **options)
                for particles.emitters in ([], [emitter], [*first, emitter]):
                    renderer.render(scene, next(times)).array()
                    emitter.burst(3, foot=30 if name == "sparks" else None)


def test_by_default_particles_are_streaks_that_are_bright_enough_to_bloom(renderer):
    spark = gfx.Emitter((10, 24.5), **ONE | {"speed": 200})
    red = renderer.render(scene_of(spark), 0.2).linear()[..., 0]
    rows, columns = np.nonzero(red)
    assert red.max() > 4
    assert np.ptp(rows) <= 4 < 12 <= np.ptp(columns)


def test_by_default_an_image_has_its_own_size_and_colours(renderer):
    emitter = gfx.Emitter((9, 7), **ONE, speed=0, image=QUARTERS, nearest=True)
    expected = np.zeros((48, 64, 3), np.uint8)
    expected[6:8, 8:10] = QUARTERS
    np.testing.assert_array_equal(renderer.render(scene_of(emitter), 1).array()[..., :3], expected)


def test_with_no_particles_the_source_comes_back(renderer):
    noise = gfx.Perlin(scale=9)
    expected = renderer.render(noise).array()
    np.testing.assert_array_equal(
        renderer.render(gfx.Particles(noise, [gfx.Emitter(rate=0)])).array(), expected
    )


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_ends_of_every_range_give_finite_pixels(renderer, end):
    renderer.resize((1, 1) if end == "low" else (33, 77))
    for name, declared in gfx.Emitter.params.items():
        if np.isfinite(value := getattr(declared, end)) and "variance" not in name:
            try:
                emitter = gfx.Emitter(**{"rate": 20, "turbulence": 5, "supply": 20, name: value})
            except gfx.GfxError:
                continue
            emitter.prewarm = min(emitter.prewarm, 1e6)
            assert np.isfinite(renderer.render(scene_of(emitter), 0.3).linear()).all(), name


@pytest.mark.parametrize("name", PRESETS)
def test_presets_show_and_take_overrides(renderer, name):
    emitter = getattr(gfx.Emitter, name)((0, 0), seed=2)
    scene, camera = scene_of(emitter), gfx.Camera((0, 0), zoom=0.2)
    pictures = [renderer.render(scene, time, camera).array() for time in frames(0.4, 5, start=0.2)]
    assert emitter.seed == 2
    assert pictures[0][..., :3].max() > 30
    assert (pictures[0] != pictures[1]).any()


@pytest.mark.parametrize("shadows", [True, False])
def test_a_wall_shades_the_light_of_particles_unless_told_not_to(renderer, shadows):
    spark = gfx.Emitter(**DOT, light_shadows=shadows, light_radius=20, scale=2)
    wall = [gfx.Occluder.box(40, 0, 4, 48)]
    lit = gfx.Lighting(gfx.Solid("white"), [spark], wall, ambient="black")
    row = renderer.render(lit, 0).linear()[24, :, 0]
    assert row[8] > 0.01
    assert row[55] == pytest.approx(0 if shadows else row[8], abs=1e-3)


@pytest.mark.parametrize("lifetime", [0, 0.05])
def test_a_trail_of_no_length_makes_no_bright_specks(renderer, lifetime):
    scene = scene_of(gfx.Emitter((32, 24), lifetime=lifetime, trail=0.2, size=32, color="white"))
    for time in frames(1, 33, start=0.1):
        assert (abs(renderer.render(scene, time).linear() - 0.5) <= 0.502).all()


@pytest.mark.parametrize("blend", ["alpha", "add"])
def test_bright_particles_over_nothing_look_as_they_do_over_black(renderer, blend):
    def over(background):
        emitter = gfx.Emitter((32, 24), intensity=4, color="#ff6020", size=14, seed=1, blend=blend)
        return renderer.render(gfx.Particles(gfx.Solid(background), [emitter]), 0.2).array()

    clear, black = over("transparent"), over("black")[..., :3]
    shining = (black[..., 0] == 255) & (clear[..., 3] > 0)
    viewed = clear[..., :3] * (clear[..., 3:] / 255)
    assert shining.sum() > 50
    assert viewed[shining] == pytest.approx(black[shining], abs=2)
