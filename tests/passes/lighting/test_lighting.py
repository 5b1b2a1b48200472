import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references import lighting as ref
from references.lighting import light_map, pixels

import gfx
from gfx.core.color import parse_color
from gfx.core.kinds import Number, Whole
from gfx.world.light_source import GpuLights, LightSource

FALLOFFS = {
    "linear": lambda x: 1 - x,
    "smooth": lambda x: (1 - x * x) ** 2,
    "inverse": lambda x: (1 - x**4) ** 2 / np.hypot(1, 10 * x),
    "inverse_square": lambda x: (1 - x**4) ** 2 / (1 + 100 * x * x),
}


def glow(center, radius, points=None, falloff="smooth"):
    points = pixels() if points is None else points
    return FALLOFFS[falloff](np.minimum(abs(points - center) / radius, 1))


def image(rgba):
    """A picture that holds these floats everywhere."""
    return gfx.Image(np.broadcast_to(np.float32(rgba), (72, 96, 4)).copy())


@pytest.mark.parametrize("falloff", FALLOFFS)
def test_falloffs_follow_their_formulas(renderer, falloff):
    lit = light_map(renderer, [gfx.Light((40.3, 30), 45, "#ff8040", 2, falloff)])
    expected = 2 * glow(40.3 + 30j, 45, falloff=falloff)[..., None] * parse_color("#ff8040")[:3]
    assert lit == pytest.approx(expected, abs=2e-3)


@given(st.floats(-20, 116), st.floats(-20, 92), st.sampled_from([0.8, 7.3, 30.9, 31.1, 500, 1e7]))
def test_a_light_of_any_size_is_whole_wherever_it_is(renderer, x, y, radius):
    lit = light_map(renderer, [gfx.Light((x, y), radius)])[..., 0]
    assert lit == pytest.approx(glow(complex(x, y), radius), abs=0.005 / min(radius, 5))


def test_the_picture_is_source_times_light_plus_emissive_and_haze(renderer):
    renderer.resize(ref.SIZE)
    source, emissive = np.array([0.1, 0.2, 0.4, 0.5]), np.array([0.3, 0, 0.1, 1])
    options = {"ambient": "#804020", "darkness": 0.75, "emissive": image(emissive), "haze": 0.2}
    lit = renderer.render(gfx.Lighting(image(source), [gfx.Light((40, 30), 45)], **options))
    light, base = glow(40 + 30j, 45)[..., None], 0.25 + 0.75 * np.array(parse_color("#804020")[:3])
    expected = source[:3] * (base + light) + emissive[:3] + 0.2 * light * 0.5
    assert lit.linear()[..., :3] == pytest.approx(expected, abs=1e-3)


def test_no_light_lands_where_there_is_no_surface(renderer):
    scene = gfx.Lighting(gfx.Solid("transparent"), [gfx.Light((30, 20)), gfx.Sun()], haze=1)
    assert not renderer.render(scene).linear().any()


def test_broad_day_with_no_lights_returns_the_source_exactly(renderer):
    source = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
    assert (
        renderer.render(gfx.Lighting(gfx.Image(source), darkness=0)).array()[..., :3] == source
    ).all()


@pytest.mark.parametrize("count", [0, 1, 16, 17, 300])
def test_separated_lights_each_look_as_they_do_alone(renderer, count):
    places = [(8.0 * (i % 20) + 4, 8.0 * (i // 20) + 4) for i in range(count)]
    alone = light_map(renderer, [gfx.Light((4, 4), 4)], size=(8, 8), ambient="gray")
    for lights in ([gfx.Light(place, 4) for place in places], [gfx.Lights(places, 4)]):
        lit = light_map(renderer, lights, size=(160, 128), ambient="gray")
        patches = lit.reshape(16, 8, 20, 8, 3).swapaxes(1, 2).reshape(-1, 8, 8, 3)
        assert abs(patches[:count] - alone).max(initial=0) < 1e-4
        assert patches[count:] == pytest.approx(parse_color("gray")[0])
        assert renderer.stats.draw_calls <= 5


def test_a_thousand_dim_lights_sum_to_their_total(renderer, monkeypatch):
    monkeypatch.setattr(renderer._device, "color_format", "f2")
    lights = [gfx.Lights(np.full((1000, 2), 4.5), 5, intensity=0.0009)]
    assert light_map(renderer, lights, size=(8, 8))[4, 4] == pytest.approx(0.9, rel=0.002)


def test_a_negative_light_takes_light_away_down_to_black(renderer):
    lit = light_map(renderer, [gfx.Light((40, 30), 40, intensity=-1.5)], darkness=0)
    assert lit[..., 0] == pytest.approx(np.maximum(1 - 1.5 * glow(40 + 30j, 40), 0), abs=1e-3)


@pytest.mark.parametrize("zoom", [0.5, 1, 4])
def test_a_world_point_is_as_bright_at_any_zoom(renderer, zoom):
    lights, walls = [gfx.Light((-30, 3), 50, size=6)], [gfx.Occluder.box(-20, -20, 5, 21)]
    lit = light_map(renderer, lights, walls, (33, 33), gfx.Camera((0, 0), zoom, 30))
    edges = ref.sides([np.array([-20 - 20j, -15 - 20j, -15 + 1j, -20 + 1j])])
    expected = glow(-30 + 3j, 50, 0) * ref.seen(np.array(0j), -30 + 3j, 6, edges, 1000)
    assert lit[16, 16, 0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("radius", [25, 60])
def test_a_spot_lights_its_cone_with_a_soft_rim(renderer, radius):
    spot = gfx.Light((40, 30), radius, direction=60, cone=80, softness=0.5)
    lit, full = light_map(renderer, [spot])[..., 0], glow(40 + 30j, radius)
    off = abs(np.angle((pixels() - (40 + 30j)) / np.exp(1j * np.radians(60)), deg=True))
    far = (abs(pixels() - (40 + 30j)) > 5) & (full > 0.01)
    assert lit[far & (off < 20)] == pytest.approx(full[far & (off < 20)], abs=1e-3)
    assert not lit[off > 40.1].any()
    assert (lit / (full + 1e-9))[far & (abs(off - 31) < 2)] == pytest.approx(0.5, abs=0.2)
    spot.cone = 360
    assert light_map(renderer, [spot])[..., 0] == pytest.approx(full, abs=1e-3)


def test_a_line_light_fades_with_the_distance_from_its_line(renderer):
    lit = light_map(renderer, [gfx.Light((48, 36), 20, length=40, direction=30)])[..., 0]
    local = (pixels() - (48 + 36j)) / np.exp(1j * np.radians(30))
    assert lit == pytest.approx(glow(local.real.clip(-20, 20), 20, local), abs=1e-3)


def test_a_cookie_turns_with_its_light_and_equal_cookies_share_a_draw(renderer):
    quarters = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]])
    cookie = quarters.repeat(8, 0).repeat(8, 1)
    lights = [
        gfx.Light((48, 36), 36, intensity=0.25, falloff="flat", cookie=cookie) for _ in range(4)
    ]
    for direction, expected in ((0, quarters), (90, np.rot90(quarters, -1))):
        for light in lights:
            light.direction = direction
        assert light_map(renderer, lights)[24:49:24, 36:61:24] == pytest.approx(expected / 255)
        assert renderer.stats.draw_calls <= 5  # One for the cookie, three to light, and the output.


def test_flicker_is_seeded_smooth_and_within_its_depth(renderer):
    places = [(0, 0), (100, 0), (200, 0), (300, 0), (400, 0)]
    torches = gfx.Lights(places, 10, flicker=0.4, seed=[7, 7, 8, 0, 0])
    scene = gfx.Lighting(gfx.Solid(), [torches], ambient="black")
    times = 1024 * 300 + np.arange(-60, 60) / 120  # Days on, and across a wrap of the clock.
    levels = np.array([renderer.sample(scene, places, time)[:, 0] for time in times])
    assert 0.6 <= levels.min() < levels.max() <= 1
    assert (levels.std(axis=0) > 0.02).all()
    assert abs(np.diff(levels, axis=0)).max() < 0.06
    assert (levels[:, 0] == levels[:, 1]).all()
    assert len({tuple(column) for column in levels.T}) == 4


def test_a_lights_flicker_does_not_depend_on_the_others(renderer):
    others = [gfx.Light((0, 0), 5, flicker=0.5), gfx.Lights([(0, 0)] * 3, 5, flicker=0.5)]
    scene = gfx.Lighting(gfx.Solid(), [*others, gfx.Light((50, 50), 5, flicker=0.9)])
    before = renderer.sample(scene, [(50, 50)], 2)
    others[0].enabled, others[1].position, others[1].falloff = False, [(0, 0)], "linear"
    assert (renderer.sample(scene, [(50, 50)], 2) == before).all()


def test_three_thousand_dim_lights_in_several_batches_sum_to_their_total(renderer):
    lights = [
        gfx.Lights(np.full((1500, 2), 4.5), 5, intensity=3e-4, cookie=cookie)
        for cookie in (None, np.ones((2, 2)))
    ]
    assert light_map(renderer, lights, size=(8, 8))[4, 4] == pytest.approx(0.9, rel=0.002)


def test_only_flickering_lights_keep_a_scene_running(renderer):
    light = gfx.Light((30, 20))
    scene = gfx.Lighting(gfx.Solid("white"), [light], [gfx.Occluder.box(0, 0, 5, 5)])
    for flicker, passes in ((0, 0), (0.5, 1)):
        light.flicker = flicker
        renderer.render(scene, 1)
        light.position = (30, 20)
        renderer.render(scene, 2)
        assert renderer.stats.passes == passes


def test_every_edit_of_a_light_or_its_list_shows(renderer):
    first, second, place = gfx.Light((9, 9), 20), gfx.Light((50, 30), 20), [20, 35]
    lights = [first]
    scene = gfx.Lighting(gfx.Solid("white"), lights)
    edits = [
        lambda: setattr(first, "position", (12, 30)),
        lambda: setattr(first, "color", "red"),
        lambda: lights.append(second),
        lambda: setattr(second, "position", place),
        place.reverse,
        lambda: setattr(second, "position", (5, 5)),
        lambda: setattr(second, "falloff", "linear"),
        lambda: setattr(first, "enabled", False),
        lambda: setattr(second, "radius", lambda time: 10 + time),
        lambda: None,
        lights.pop,
    ]
    before = renderer.render(scene, 0).array()
    for time, edit in enumerate(edits):
        edit()
        now = renderer.render(scene, time).array()
        assert (now != before).any()
        assert (now == renderer.render(copy.deepcopy(scene), time).array()).all()
        before = now


@given(st.integers(0, 10_000))
def test_lights_show_as_they_and_the_camera_come_and_go(renderer, seed):
    rng = np.random.default_rng(seed)
    singles = [gfx.Light((30, 20), 30) for _ in range(20)]
    array = gfx.Lights([(9, 9)] * 3, 25)
    lights, camera = [*singles[:7], array, *singles[7:]], gfx.Camera((32, 24))
    scene = gfx.Lighting(gfx.Solid("white"), lights, WALLS[:1], ambient="black")

    def place(*count):
        return (rng.uniform(0, 50, (*count, 2)) + 400 * rng.integers(2, size=(*count, 1))).tolist()

    edits = [
        lambda: setattr(singles[rng.integers(20)], "position", place()),
        lambda: [setattr(light, "position", place()) for light in singles],
        lambda: setattr(array, "position", place(rng.choice([1, 3, 3]))),
        lambda: setattr(array, "position", place()),
        lambda: setattr(singles[0], "radius", rng.uniform(0, 90)),
        lambda: setattr(camera, "center", place()),
        lights.reverse,
    ]
    for edit in rng.choice(edits, 12):
        renderer.render(scene, 0, camera)
        edit()
    picture = renderer.render(scene, 0, camera).linear()
    assert picture == pytest.approx(renderer.render(copy.deepcopy(scene), 0, camera).linear())


def test_casters_are_listed_again_only_when_something_moves(renderer):
    torch, wall = gfx.Light((30, 20), flicker=0.5), gfx.Occluder.box(0, 0, 5, 5)
    scene = gfx.Lighting(gfx.Solid("white"), [torch], [wall])

    def draws(time):
        renderer.render(scene, time)
        return renderer.stats.draw_calls

    still = [draws(time) for time in range(3)][-1]
    torch.position = (31, 20)
    assert (draws(3), draws(4)) == (still + 2, still)


def test_changing_numbers_compiles_nothing(renderer):
    light = gfx.Light((-900, 0), 10, color="red", cone=90, length=0)
    light_map(renderer, [light], walls := [gfx.Occluder.box(40, 30, 9, 9)])
    programs = len(renderer._device._programs)
    light.position, light.radius, light.size, light.flicker = (20, 30), 90, 5, 0.5
    assert light_map(renderer, [light], walls).any()
    assert len(renderer._device._programs) == programs


def test_sampling_gives_the_light_that_is_drawn(renderer):
    walls = ref.occluders(ref.random_polygons(np.random.default_rng(2), 6))
    lights = [
        gfx.Lights([(20, 20), (70, 50), (900, 0)], 70, ["red", "cyan", "red"], size=6),
        gfx.Sun(size=9),
    ]
    drawn = light_map(renderer, lights, walls, ambient="gray").reshape(-1, 3)
    scene = gfx.Lighting(gfx.Solid(), lights, walls, ambient="gray")
    errors = abs(renderer.sample(scene, ref.xy(pixels().ravel())) - drawn).max(axis=1)
    assert np.quantile(errors, 0.9) < 1e-3  # The rest are pixels that an edge runs through.
    assert renderer.sample(scene, []).shape == (0, 3)


def test_a_source_can_hand_over_lights_that_live_on_the_gpu(renderer):
    class Sparks(LightSource):
        def gpu_lights(self, canvas):
            places = np.float32(
                [[(20, 20, 15, 0), (70, 40, 0, 0)], [(60, 30, 40, 0), (9, 9, 9, 0)]]
            )
            upload = canvas.device.upload
            return [GpuLights(upload(places), upload(np.ones((2, 2, 4), np.float32)), 3)]

    expected = glow(20 + 20j, 15) + glow(60 + 30j, 40)
    assert light_map(renderer, [Sparks()])[..., 0] == pytest.approx(expected, abs=1e-3)
    scene = gfx.Lighting(gfx.Solid(), [Sparks()], ambient="black")
    assert renderer.sample(scene, [(30.5, 25.5)])[0] == pytest.approx(expected[25, 30], abs=1e-3)


def test_a_smaller_light_map_looks_the_same(renderer):
    lit = light_map(renderer, [gfx.Lights([(30, 30), (70, 40)], [25, 70])], resolution=0.5)[
        1:-1, 1:-1, 0
    ]
    assert lit == pytest.approx((glow(30 + 30j, 25) + glow(70 + 40j, 70))[1:-1, 1:-1], abs=0.01)


def test_bands_step_the_light(renderer):
    levels = np.unique(light_map(renderer, [gfx.Light((40, 30), 40)], bands=4).round(4))
    assert levels == pytest.approx((np.arange(5) / 4) ** 2)


def test_snapped_light_is_even_across_squares_of_the_world(renderer):
    lit = light_map(renderer, [gfx.Light((40, 30), 60)], camera=gfx.Camera((49, 37)), pixel_size=3)
    assert lit[2:71, 2:95, 0] == pytest.approx(
        glow(40 + 30j, 60, pixels()[4:72:3, 4:96:3]).repeat(3, 0).repeat(3, 1), abs=1e-3
    )


WALLS = [gfx.Occluder.box(12, 4, 4, 9), gfx.Occluder([(-1e15, 3), (1e15, 1e15)], closed=False)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "node",
    [
        gfx.Light((8.5, 8.5), cone=90, length=5, shadow_length=20, flicker=0.5),
        gfx.Sun(size=1),
        gfx.Fog(gfx.Solid("white"), [gfx.Light((8, 8))], WALLS),
        gfx.FieldOfView(gfx.Solid("white"), (8, 8), WALLS, 50, memory=0.5),
    ],
    ids=lambda node: type(node).__name__,
)
def test_the_ends_of_every_range_give_finite_light(renderer, node):
    for name, declared in node.params.items():
        if isinstance(declared, Number | Whole) and getattr(node, name) is not None:
            for value in np.clip([declared.low, declared.high], -1e15, 1e15).tolist():
                scene = copy.copy(node)
                setattr(scene, name, value)
                if isinstance(scene, LightSource):
                    scene = gfx.Lighting(gfx.Solid("white"), [scene], WALLS)
                for size in ((1, 1), (33, 17)):
                    renderer.resize(size)
                    assert np.isfinite(renderer.render(scene, 1).linear()).all(), (name, value)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gfx.Light(radius=-1), "Light: radius=-1"),
        (lambda: gfx.Light(falloff="smoth"), "Did you mean 'smooth'"),
        (lambda: setattr(gfx.Light(), "position", (0, np.nan)), "Light: position="),
        (lambda: setattr(gfx.Light(), "raduis", 1), "Did you mean 'radius'"),
        (lambda: gfx.Lights(np.zeros((3, 2)), [1, 2]), "position has 3, radius has 2"),
        (lambda: gfx.Lights([(0, np.inf)]), "finite"),
        (lambda: gfx.Lighting(gfx.Solid(), gfx.Light()), "must be a list"),
        (lambda: gfx.Lighting(gfx.Solid(), [gfx.Occluder.box(0, 0, 1, 1)]), "must hold only"),
    ],
)
def test_bad_values_are_clear_errors(make, message):
    with pytest.raises(gfx.GfxError, match=message):
        make()


@given(st.lists(st.tuples(st.sampled_from("mdcaprl"), st.integers(0, 3)), max_size=16))
def test_lights_that_are_moved_edited_and_swapped_are_never_stale(renderer, edits):
    lights = [gfx.Light([9 * index, 20], 30) for index in range(4)]
    scene = gfx.Lighting(gfx.Solid("white"), lights)
    for step, (edit, index) in enumerate([("r", 0), *edits, ("r", 0)]):
        light = lights[index % len(lights)]
        if edit == "m":
            light.position = [3 * step, 10]
        elif edit == "d":
            light.position[0] += 5
        elif edit == "c":
            light.intensity = step / 9
        elif edit == "a":
            lights.append(gfx.Light([step, 40], 20))
        elif edit == "p" and len(lights) > 1:
            lights.remove(light)
        elif edit == "l":
            scene.at(0)
        elif edit == "r":
            fresh = gfx.Lighting(gfx.Solid("white"), [copy.deepcopy(each) for each in lights])
            difference = gfx.Composite(scene, fresh, "difference")
            assert renderer.render(difference, 0).linear()[..., :3].max() < 1e-3
