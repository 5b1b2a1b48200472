"""Touching occluders, and what they are made of."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references import lighting as ref
from references.lighting import light_map, pixels, rectangle, visibility

import gfx
from gfx.core.color import parse_color
from gfx.passes.lighting import light_map as maps
from gfx.world.light_source import GpuLights, LightSource

Occluder = gfx.Occluder
BOX = rectangle(40, 26, 10, 20)
STEP = np.array([8 + 20j, 88 + 20j, 88 + 52j, 56 + 52j, 56 + 36j, 8 + 36j])
CELLS = [(x, y) for x in range(8, 88, 8) for y in range(20, 52, 8) if y < 36 or x >= 56]
TILINGS = {
    "boxes": [rectangle(x, y, 8, 8) for x, y in CELLS],
    "triangles": [rectangle(x, y, 8, 8)[half] for x, y in CELLS for half in ([0, 1, 2], [2, 3, 0])],
    "overlapping": [
        *(rectangle(x, 20, 26, 16) for x in (8, 21.3, 40, 62)),
        *(rectangle(56, y, 32, 19) for y in (25, 33, 33)),
        70 + 36j + 9 * np.exp(2j * np.pi * np.arange(20) / 20),
    ],
    "mixed": [rectangle(8, 20, 80, 16), *(rectangle(x, 36, 8, 16) for x in range(56, 88, 8))],
}


def far_from(polygons, distance=1):
    """The pixels that no side of some polygons runs through."""
    a, b = ref.sides(polygons).T
    places = (pixels()[..., None] - a) / (b - a)
    return (abs(places - places.real.clip(0, 1)) * abs(b - a)).min(axis=-1) > distance


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize(
    "matter", [{}, {"light_depth": 12}, {"tint": "#ff8000"}, {"height": 20}, {"self_shadow": True}]
)
def test_tiles_of_any_shape_look_like_one_outline(renderer, tiling, matter):
    lights = [gfx.Light((30.3, 60), 200, size=5), gfx.Light((93, 5.2), 200, "blue")]
    lights.append(gfx.Sun(25, "red", size=2))
    whole = light_map(renderer, lights, ref.occluders([STEP], **matter))
    tiled = light_map(renderer, lights, ref.occluders(TILINGS[tiling], **matter))
    # Where an edge is cut can only move its antialiasing.
    assert abs(tiled - whole)[far_from([STEP])].max() < 0.03


@given(st.floats(0, 360), st.sampled_from([0, 3000]))
def test_turned_tiles_are_one_solid_too(renderer, degrees, far):
    turn, middle = np.exp(1j * np.radians(degrees)), 48 + 36j + far
    tiles = [
        Occluder.box(
            0, 0, 8, 8, position=tuple(ref.xy(middle + turn * complex(x, y))), rotation=degrees
        )
        for x in range(-24, 25, 8)
        for y in (-4, 4)
    ]
    lamp, camera = tuple(ref.xy(middle + turn * (7 + 25j))), gfx.Camera((48 + far, 36))
    seen = visibility(renderer, lamp, tiles, 4, camera=camera)
    local = (pixels() + far - middle) / turn
    assert seen[(abs(local.real) < 27) & (abs(local.imag) < 7)].min() > 0.99
    assert seen[(abs(local.real) < 20) & (local.imag < -9)].max() < 0.002


def test_a_grid_has_no_seams_between_its_chunks(renderer):
    grid = np.zeros((64, 96), bool)
    grid[28:32, 4:90] = grid[32:35, 4:90:2] = True
    teeth = [rectangle(x, 32, 1, 3) for x in range(4, 90, 2)]
    seen = visibility(renderer, (48, -900), [Occluder.from_grid(grid, 1)])
    assert seen[28:32, 4:90].min() > 0.99
    assert seen[33][ref.inside(pixels()[33], teeth)].min() > 0.9
    assert seen[36:, 6:88].max() == 0


@pytest.mark.parametrize("weaker", [{"layers": 2}, {"height": 1}, {"tint": "white"}])
def test_a_solid_does_not_hide_the_edges_of_a_stronger_one(renderer, weaker):
    walls = [Occluder.box(40, 26, 10, 20), Occluder.box(35, 20, 30, 30, **weaker)]
    assert visibility(renderer, (10, 36), walls, layers=1)[36, 51:].max() == 0


@pytest.mark.parametrize("gap", [0, 1, 4, 7])
@pytest.mark.parametrize("thickness", [2, 20])
def test_a_torch_on_a_wall_lights_evenly_and_not_through_it(renderer, gap, thickness):
    tiles = [Occluder.box(x, 24 - thickness, 6, thickness) for x in range(-60, 160, 6)]
    seen = visibility(renderer, (48, 24 + gap), tiles, 8)
    assert seen[25:].min() > 0.98
    assert seen[: 23 - thickness].max() == 0


def test_a_torch_in_a_corner_lights_evenly_and_keeps_its_penumbrae(renderer):
    room = [Occluder.box(0, 0, 999, 10), Occluder.box(0, 0, 10, 999)]
    assert visibility(renderer, (12, 13), room, 8)[11:, 11:].min() > 0.98
    below = visibility(renderer, (48, 11), [*room, Occluder.box(48, 30, 99, 2)], 8)[70]
    assert ((below > 0.1) & (below < 0.9)).sum() > 20


@pytest.mark.parametrize("size", [0, 6])
def test_light_fades_into_a_wall_along_its_way(renderer, size):
    wall = rectangle(40, 6, 40, 60)
    seen = visibility(renderer, (10, 30), ref.occluders([wall], light_depth=14), size)
    start, end = ref.rays_to(pixels(), 10 + 30j, size)
    inside = ref.passage(start, end, wall)[1] * abs(end - start)
    expected = (1 - ref.eased(np.nan_to_num(inside) / 14)).mean(axis=-1)
    face = ref.inside(pixels(), [wall]) & far_from([wall])
    assert abs(seen - expected)[face].max() < 0.02
    assert seen[30, 56:].max() == 0


def test_glass_tints_each_ray_once_for_each_pane(renderer):
    panes = {
        "#ff4020": rectangle(30, 20, 4, 12),
        "#2060ff": rectangle(30, 32, 4, 12),
        "#c0c040": rectangle(50, 10, 5, 25),
    }
    wall = rectangle(30, 44, 4, 40)
    glass = [Occluder(ref.xy(pane), tint=tint) for tint, pane in panes.items()]
    lamp = gfx.Light((8, 33), 1e5, falloff="flat", size=7)
    lit = light_map(renderer, [lamp], [*glass, *ref.occluders([wall])])
    start, end = ref.rays_to(pixels(), 8 + 33j, 7, 400)
    rays = np.ones((*end.shape, 3))
    for tint, pane in {**panes, "black": wall}.items():
        rays[ref.blocked(start, end, ref.sides([pane]))] *= parse_color(tint)[:3]
    shapes = [*panes.values(), wall]
    outside = ~ref.inside(pixels(), shapes) & far_from(shapes, 2)
    assert abs(lit - rays.mean(axis=2))[outside].max() < 0.02


@pytest.mark.parametrize("options", [{"closed": False}, {"self_shadow": True}, {}])
def test_every_kind_of_glass_tints_once(renderer, options):
    points = [(40, 0), (40, 70)] if options.get("closed") is False else ref.xy(BOX)
    glass = [Occluder(points, tint=(0.5, 0.5, 0.5), **options)]
    assert visibility(renderer, (10, 36), glass, 2)[36, 70] == pytest.approx(0.214, abs=1e-3)


def test_a_low_wall_shades_the_ground_as_far_as_its_height_says(renderer):
    row = visibility(renderer, (10, 36.5), ref.occluders([BOX], height=16), height=48)[36]
    assert np.flatnonzero(row < 0.5).tolist() == list(range(50, 10 + 40 * 48 // 32))
    row = light_map(renderer, [gfx.Sun(0, elevation=45)], ref.occluders([BOX], height=16))[36, :, 0]
    assert np.flatnonzero(row < 0.5).tolist() == list(range(50, 66))
    assert visibility(renderer, (10, 36), ref.occluders([BOX], height=48))[36, 50:].max() == 0


@pytest.mark.parametrize("sun", [False, True])
def test_low_walls_have_penumbrae_at_their_sides_and_ends(renderer, sun):
    turned = 36 + 30j + rectangle(-3, -14, 6, 28) * np.exp(0.5j)
    walls = {12: turned, 18: rectangle(44, 34, 6, 16)}
    light, place, high, wide, tall = (
        gfx.Light((8, 30), 1e5, falloff="flat", size=6),
        8 + 30j,
        48,
        6,
        6,
    )
    if sun:
        light, place, wide = gfx.Sun(0, size=6, elevation=30), -1e6, 1e6 * np.tan(np.radians(6))
        high, tall = 1e6 * np.tan(np.radians(30)), wide / 0.75
    occluders = [Occluder(ref.xy(wall), height=height) for height, wall in walls.items()]
    seen = light_map(renderer, [light], occluders)[..., 0]
    start, end = ref.rays_to(pixels(), place, wide, 64)
    # A ray clears a wall if the point that it goes to is above this.
    needed = [height / ref.passage(start, end, wall)[0] for height, wall in walls.items()]
    expected = (0.5 + (high - np.nan_to_num(np.fmax(*needed))) / (2 * tall)).clip(0, 1).mean(-1)
    partly = (expected > 0) & (expected < 1) & ~ref.inside(pixels(), list(walls.values()))
    assert partly.sum() > 200
    assert abs(seen - expected)[partly].mean() < 0.02


def test_fading_shadows_unite_and_do_not_add_up(renderer):
    sun = [gfx.Sun(0, size=2, shadow_length=60)]
    near = light_map(renderer, sun, [Occluder.box(20, 0, 4, 72)])
    both = light_map(renderer, sun, [Occluder.box(20, 0, 4, 72), Occluder.box(8, 20, 4, 20)])
    assert both[:, 25:] == pytest.approx(near[:, 25:], abs=2e-3)


def blob(lobes, pixel):
    y, x = np.indices((20, 20)) - 9.5
    art = np.hypot(x, y) < 8 + lobes * np.cos(5 * np.arctan2(y, x))
    return art.repeat(pixel, 0).repeat(pixel, 1)


@pytest.mark.parametrize("direction", [10, 75, 140, 290])
@pytest.mark.parametrize("pixel", [1, 3])
def test_the_steps_of_pixel_art_do_not_shade_its_face(renderer, direction, pixel):
    ball = Occluder.from_alpha(blob(0, pixel), scale=3 / pixel, position=(6, 6))
    lit = light_map(renderer, [gfx.Sun(direction, size=1)], [ball])[..., 0]
    face = ref.inside(pixels(), [ref.world_edges(ball).view(np.complex64)[:, 0]])
    assert (lit[face] < 0.5).mean() < 0.005


def test_a_lit_face_never_shades_itself_but_casts_the_same_shadow(renderer):
    art, sun = blob(2, 3), [gfx.Sun(20, size=1)]
    plain, spared = (
        light_map(renderer, sun, [Occluder.from_alpha(art, tolerance=0, lit_face=on)])[:60, :60, 0]
        for on in (False, True)
    )
    assert plain[art].min() == 0
    assert spared[art].min() > 0.99
    assert spared[~art] == pytest.approx(plain[~art], abs=2e-3)


def test_lights_on_the_gpu_cast_the_shadows_that_others_do(renderer):
    places, walls = (
        np.float32([(20, 30, 50, 0), (70, 50, 0, 0), (75, 20, 40, 0)]),
        ref.occluders([BOX]),
    )

    class Sparks(LightSource):
        def gpu_lights(self, canvas):
            textures = map(canvas.upload, (places[None], np.ones((1, 3, 4), np.float32)))
            return [GpuLights(*textures, 3, reach=50, size=3)]

    expected = light_map(renderer, [gfx.Lights(places[:, :2], places[:, 2], size=3)], walls)
    assert light_map(renderer, [Sparks()], walls) == pytest.approx(expected, abs=2e-3)
    assert expected[30, 55, 0] < light_map(renderer, [Sparks()])[30, 55, 0] - 0.1


def thicket():
    rng = np.random.default_rng(6)
    return [
        complex(*at) + np.exp(2j * np.pi * np.arange(12) / 12) for at in rng.uniform(0, 96, (90, 2))
    ]


def test_a_thicket_of_posts_under_a_large_source_is_exact(renderer):
    posts = thicket()
    seen = visibility(renderer, (-40, 36), ref.occluders(posts), 30)[::3, ::3]
    expected = ref.seen(pixels()[::3, ::3], -40 + 36j, 30, ref.sides(posts), 150)
    assert abs(seen - expected)[far_from(posts, 2)[::3, ::3]].mean() < 0.006


@pytest.mark.parametrize("matter", [{}, {"tint": "#e0c080"}])
def test_no_shadow_is_dropped_when_a_cells_list_is_full(renderer, monkeypatch, matter):
    posts = ref.occluders(thicket(), **matter)
    roomy = visibility(renderer, (-40, 36), posts, 10)
    monkeypatch.setattr(maps, "MOST_PAGES", 1)
    assert visibility(renderer, (-40, 36), posts, 10) == pytest.approx(roomy, abs=2e-3)


def test_summing_by_tiles_and_blending_polygons_give_one_picture(renderer, monkeypatch):
    rng = np.random.default_rng(7)
    lights = [gfx.Lights(rng.uniform(0, 96, (300, 2)), 25, intensity=0.02, size=2), gfx.Sun(size=2)]
    walls, pictures = ref.occluders(ref.random_polygons(rng, 6)), []
    for software in (False, True):
        monkeypatch.setattr(renderer._device, "software", software)
        pictures.append(light_map(renderer, lights, walls, camera=gfx.Camera((50, 30), 1.3, 20)))
    assert pictures[0] == pytest.approx(pictures[1], abs=3e-3)
