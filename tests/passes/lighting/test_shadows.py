import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references import lighting as ref
from references.lighting import light_map, pixels, visibility

import gfx
from gfx.passes.lighting import light_map as maps
from gfx.world import overlaps

Occluder = gfx.Occluder
BOX = np.array([40 + 26j, 50 + 26j, 50 + 46j, 40 + 46j])


def random_scene(seed, count=9, **shapes):
    rng = np.random.default_rng(seed)
    polygons = ref.random_polygons(rng, count, **shapes)
    while ref.inside(np.array(light := complex(*rng.uniform(10, 62, 2))), polygons):
        pass
    return light, polygons


def penumbra_error(actual, expected, polygons):
    partial = ~ref.inside(pixels(), polygons) & (expected > 0) & (expected < 1)
    assert partial.sum() > 100
    return abs(actual - expected)[partial].mean()


@pytest.mark.parametrize(("seed", "size"), [(0, 2), (11, 5), (1, 4), (2, 8), (3, 16), (4, 30)])
def test_penumbrae_match_ray_casting(renderer, seed, size):
    light, polygons = random_scene(seed)
    actual = visibility(renderer, ref.xy(light), ref.occluders(polygons), size)
    expected = ref.seen(pixels(), light, size, ref.sides(polygons))
    assert penumbra_error(actual, expected, polygons) < 0.012


def test_many_small_occluders_unite_under_a_large_source(renderer):
    light, polygons = random_scene(5, 30, radius=(1, 3), corners=(3, 5))
    actual = visibility(renderer, ref.xy(light), ref.occluders(polygons), 14)
    expected = ref.seen(pixels(), light, 14, ref.sides(polygons))
    assert penumbra_error(actual, expected, polygons) < 0.02


@given(st.integers(0, 10_000))
def test_hard_shadows_differ_only_within_a_pixel_of_an_edge(renderer, seed):
    light, polygons = random_scene(seed, 5)
    edges, points = ref.sides(polygons), pixels()
    actual = visibility(renderer, ref.xy(light), ref.occluders(polygons, self_shadow=True))
    wrong = points[abs(actual - ~ref.blocked(points, light, edges)) > 1e-3]
    corners = edges[:, 0] - light
    borders = [*edges, *np.column_stack([corners, 1e3 * corners / abs(corners)]) + light]
    places = [(wrong - a) / (b - a) for a, b in borders]
    gaps = [
        abs(p - p.real.clip(0, 1)) * abs(b - a) for p, (a, b) in zip(places, borders, strict=True)
    ]
    assert (np.min(gaps, axis=0) < 0.75).all()


def test_hard_shadows_are_antialiased(renderer):
    column = visibility(renderer, (5, 36), ref.occluders([BOX]))[:36, 60:90]
    assert ((column > 0.02) & (column < 0.98)).any(axis=0).mean() > 0.8


def test_a_wide_penumbra_has_no_steps(renderer, rounding):
    wall = Occluder.box(20, 200, 4, 999)
    across = visibility(renderer, (0, 200), [wall], 40, view=(96, 400))[:, 90]
    edges = ref.sides([np.array([20 + 200j, 24 + 200j, 24 + 1199j, 20 + 1199j])])
    expected = ref.seen(pixels((96, 400))[:, 90], 200j, 40, edges, rays=1000)
    assert across == pytest.approx(expected, abs=1e-3 + rounding / 4)  # The light map's own.


@pytest.mark.parametrize(
    "make", [lambda: Occluder.circle((40, 36), 4), lambda: Occluder.box(36, 20, 8, 30)]
)
def test_the_same_occluder_twice_casts_one_shadow(renderer, make):
    once = visibility(renderer, (10, 36), [make()], 12)
    assert abs(visibility(renderer, (10, 36), [make(), make()], 12) - once)[:, 46:].max() < 0.035


def test_a_face_is_lit_unless_it_shadows_itself(renderer):
    for self_shadow in (False, True):
        seen = visibility(renderer, (10, 36), ref.occluders([BOX], self_shadow=self_shadow), 3)
        assert (seen[26:46, 40:50] == (not self_shadow)).all()
        assert (seen[30:42, 50:] == 0).all()
        assert (seen[:, :40] == 1).all()


def test_a_polyline_blocks_from_both_sides_and_is_not_closed(renderer):
    cup = [Occluder([(30, 20), (60, 20), (60, 50), (30, 50)], closed=False)]
    assert visibility(renderer, (5, 35), cup)[35, [45, 70]].tolist() == [1, 0]
    assert visibility(renderer, (90, 35), cup)[35, [45, 70]].tolist() == [0, 1]


@pytest.mark.parametrize("size", [0, 5])
@pytest.mark.parametrize("position", [(48, 40), (40, 32), (44.5, 36.5), (32.01, 24.01)])
def test_a_room_of_abutting_tiles_leaks_nothing(renderer, size, position):
    ring = np.pad(np.zeros((3, 4), bool), 1, constant_values=True)
    tiles = [Occluder.box(24 + 8 * x, 16 + 8 * y, 8, 8) for y, x in np.argwhere(ring)]
    for walls in (tiles, [Occluder.from_grid(ring, 8, position=(24, 16))]):
        seen = visibility(renderer, position, walls, size)
        assert seen[24:48, 32:64].min() == 1 or size > position[0] - 32
        seen[16:56, 24:72] = 0
        assert seen.max() == 0


@pytest.mark.parametrize(("position", "size"), [((82, -11), 3), ((42, 88), 50), ((30, 30), 0)])
def test_the_width_of_cells_does_not_show(renderer, monkeypatch, position, size):
    pictures = []
    for width in (2, 2000):
        monkeypatch.setattr(maps, "CELL", width)
        pictures.append(visibility(renderer, position, ref.occluders(random_scene(4)[1]), size))
    assert pictures[0] == pytest.approx(pictures[1], abs=2e-3)


@pytest.mark.parametrize("zoom", [1.3, 0.7, 3.1])
def test_lights_that_start_on_the_border_of_a_cell_are_whole(renderer, zoom):
    cell, camera = maps.CELL / zoom, gfx.Camera((160 / zoom, 160 / zoom), zoom)
    radii = cell * np.linspace(0.8, 1.9, 40)
    lights = [gfx.Lights((cell * (np.arange(40) % 5 + 1) + radii)[:, None] * (1, 1), radii)]
    shadowed = light_map(renderer, lights, [Occluder.box(-900, 0, 1, 1)], (320, 320), camera)
    assert abs(shadowed - light_map(renderer, lights, [], (320, 320), camera)).max() < 0.01


def test_cells_leave_no_cracks_and_do_not_overlap(renderer):
    rng = np.random.default_rng(1)
    boxes = [Occluder.box(*corner, 9, 9) for corner in rng.uniform(0, 300, (40, 2))]
    faint = {"shadow_strength": 1e-5, "size": 3}
    lights = [
        gfx.Lights(rng.uniform(0, 300, (6, 2)), 1e5, falloff="flat", **faint),
        gfx.Sun(**faint),
    ]
    camera = gfx.Camera((150.3, 149.1), 1.1, 17)
    assert light_map(renderer, lights, boxes, (320, 320), camera) == pytest.approx(7, abs=1e-3)


@pytest.mark.parametrize("light", [gfx.Light((-60, 20), 300, size=6), gfx.Sun(10, size=2)])
def test_a_light_and_occluder_outside_the_view_give_the_crop_of_a_wider_one(renderer, light):
    scene = [light], [Occluder.box(-30, 18, 8, 12)]
    narrow = light_map(renderer, *scene)
    wide = light_map(renderer, *scene, (296, 272), gfx.Camera((48, 36)))
    assert narrow.min() < 0.01
    assert narrow == pytest.approx(wide[100:172, 100:196], abs=0.5 / 255)


def test_turning_a_scene_about_its_light_keeps_the_penumbra(renderer):
    widths = []
    for degrees in range(0, 90, 5):
        wall = Occluder([(20, 0), (24, 0), (24, 40), (20, 40)], position=(64, 64), rotation=degrees)
        seen = visibility(renderer, (64, 64), [wall], 4, view=(128, 128))
        turned = (pixels((128, 128)) - (64 + 64j)) / np.exp(1j * np.radians(degrees))
        band = (abs(turned.real - 50) < 8) & (abs(turned.imag) < 20)
        widths.append((seen * (1 - seen))[band].sum())
    assert max(widths) < 1.05 * min(widths)


@pytest.mark.parametrize("size", [0, 4])
@pytest.mark.parametrize("position", [(45, 36), (40, 36), (40, 26), (45.5, 26)])
def test_a_light_inside_or_on_an_occluder_is_sensible(renderer, size, position):
    seen = visibility(renderer, position, ref.occluders([BOX]), size)
    assert ((seen >= 0) & (seen <= 1)).all()
    assert seen[40, 45] > 0.4
    assert seen[60, 70] < 0.6
    if position == (45, 36):
        assert seen.sum() == pytest.approx(200)


def test_strength_layers_and_switches_lift_a_shadow(renderer):
    def behind(box=(), **light):
        walls = ref.occluders([BOX], **dict(box))
        return visibility(renderer, (10, 36), walls, **light)[36, 70]

    assert behind() == 0
    assert behind(shadow_strength=0.75) == 0.25
    assert behind(shadows=False) == behind({"enabled": False}) == 1
    assert (
        behind({"layers": 2}),
        behind({"layers": 2}, layers=1),
        behind({"layers": 6}, layers=3),
    ) == (0, 1, 0)


@pytest.mark.parametrize(
    "light", [gfx.Light((10, 36), 1e5, falloff="flat", size=2), gfx.Sun(0, size=1)]
)
def test_a_finite_shadow_fades_out_at_its_length(renderer, light):
    light.shadow_length = 30
    row = light_map(renderer, [light], ref.occluders([BOX]))[36, 50:, 0]
    t = (((np.arange(46) + 0.5) / 30 - 0.25) / 0.75).clip(0, 1)
    assert row == pytest.approx(t * t * (3 - 2 * t), abs=0.01)


@pytest.mark.parametrize(("direction", "size"), [(30, 3), (200, 10)])
def test_a_suns_shadows_match_ray_casting(renderer, direction, size):
    _, polygons = random_scene(direction)
    sun = gfx.Sun(direction, size=size)
    actual = light_map(renderer, [sun], ref.occluders(polygons))[..., 0]
    far = -1e6 * np.exp(1j * np.radians(direction))
    expected = ref.seen(pixels(), far, 1e6 * np.tan(np.radians(size)), ref.sides(polygons))
    assert penumbra_error(actual, expected, polygons) < 0.02


def test_a_line_lights_shadow_is_that_of_its_whole_length(renderer):
    polygons = [BOX, np.array([0, 96, 96 + 5j, 5j])]
    actual = visibility(renderer, (45, 8), ref.occluders(polygons), length=40)
    along = 45 + 8j + np.linspace(-20, 20, 200)
    expected = 1 - ref.blocked(pixels()[..., None], along, ref.sides(polygons)).mean(axis=-1)
    assert penumbra_error(actual, expected, polygons) < 0.01


def test_a_thousand_shadowed_lights_in_a_large_dungeon_take_a_few_draws(renderer):
    cell = np.pad(np.zeros((7, 7), bool), ((1, 0), (1, 0)), constant_values=True)
    walls = [Occluder.from_grid(np.tile(cell, (32, 32)), 4)]
    middles = (np.indices((32, 32)).reshape(2, -1).T[:1000] * 8 + 4.5) * 4
    lights = [gfx.Lights(middles, 90, size=2)]
    lit = light_map(renderer, lights, walls, camera=gfx.Camera((48 + 320, 36 + 320)))
    assert renderer.stats.draw_calls <= 9
    alone = light_map(renderer, [gfx.Light((18, 18), 90)])
    assert lit[36:64, 36:64] == pytest.approx(alone[4:32, 4:32], abs=1e-4)


@given(st.integers(0, 10_000))
def test_every_overlap_is_found_once(seed):
    rng = np.random.default_rng(seed)
    corners = [rng.uniform(0, 100, (2, count)) for count in rng.integers(0, 40, 2)]
    a, b = (np.vstack([low, low + rng.exponential(10, low.shape)]) for low in corners)
    found = list(zip(*overlaps.overlaps(a, b), strict=True))
    meet = ((a[:2, :, None] <= b[2:, None]) & (b[:2, None] <= a[2:, :, None])).all(axis=0)
    assert len(set(found)) == len(found)
    assert set(map(tuple, np.argwhere(meet))) <= set(found)
