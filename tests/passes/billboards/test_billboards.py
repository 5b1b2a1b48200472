import copy
import gc

import numpy as np
import PIL.Image
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx
from gfx.gpu.pool import IDLE_FRAMES

GROUND = (10, 60, 30)


def art(seed, width=8, height=12):
    """Pixel art: each texel is solid or clear."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255 * (pixels[..., 3] > 70)
    return pixels


def block(color, width=8, height=12):
    return np.tile(np.array([*color, 255], np.uint8), (height, width, 1))


def surface(pixels):
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")


def blitted(*figures):
    """The reference: pygame's own blits of (pixels, position), in the order given."""
    screen = pygame.Surface((64, 48))
    screen.fill(GROUND)
    screen.blits([(surface(pixels), position) for pixels, position in figures])
    return pygame.surfarray.array3d(screen).swapaxes(0, 1)


def shown(renderer, scene, **options):
    return renderer.render(scene, 0, **options).array()[..., :3]


class Extra(gfx.Pass):
    """Shows one of the side outputs of its source."""

    source: gfx.authoring.Input = gfx.required(doc="")
    index: int = gfx.param(0, doc="")

    def draw(self, canvas):
        name = ("heights", "normals", "emissive", "unlit")[self.index]
        target = canvas.target(dtype="f4")
        canvas.paint(target, gfx.Picture.of(canvas.picture(self.source).extras[name]))
        return gfx.Picture.of(target)


def extra(renderer, scene, name):
    index = ("heights", "normals", "emissive", "unlit").index(name)
    return renderer.render(Extra(scene, index), 0).linear()


@pytest.fixture
def figures():
    return gfx.Billboards(gfx.Solid(GROUND))


sizes = st.tuples(st.integers(1, 40), st.integers(1, 40))
places = st.tuples(st.integers(-20, 70), st.integers(-20, 55))


@given(st.lists(st.tuples(sizes, places), max_size=25))
def test_figures_equal_blits_sorted_by_their_feet(renderer, crowd):
    figures = gfx.Billboards(gfx.Solid(GROUND))
    crowd = [(art(seed, *size), place) for seed, (size, place) in enumerate(crowd)]
    for pixels, place in crowd:
        figures.add(pixels, place)
    crowd.sort(key=lambda figure: figure[1][1] + len(figure[0]))
    assert (shown(renderer, figures) == blitted(*crowd)).all()


def test_a_foot_changes_the_order(renderer, figures):
    figures.add(art(1), (20, 20), foot=25)
    figures.add(art(2), (22, 16))
    assert (shown(renderer, figures) == blitted((art(1), (20, 20)), (art(2), (22, 16)))).all()


def test_zoom_and_a_far_camera_keep_pixel_art_exact(renderer, figures):
    figures.add(art(1), (50_003, -20_002))
    picture = shown(renderer, figures, camera=gfx.Camera((50_008, -19_996), zoom=3))
    assert (picture == blitted((art(1).repeat(3, 0).repeat(3, 1), (17, 6)))).all()


def test_figures_stay_upright_when_y_runs_up(figures):
    figures.add(art(1), (20, 28))
    figures.add(art(2), (22, 32))
    with gfx.Renderer((64, 48), y_up=True) as renderer:
        assert (shown(renderer, figures) == blitted((art(2), (22, 16)), (art(1), (20, 20)))).all()


def test_a_turned_camera_moves_the_feet_and_leaves_the_figures_upright(renderer, figures):
    figures.add(art(1), (28, 10))
    figures.add(art(2), (30, 14))
    picture = shown(renderer, figures, camera=gfx.Camera((32, 24), rotation=180))
    assert (picture == blitted((art(2), (26, 10)), (art(1), (28, 14)))).all()


def sheet_frame(pixels):
    sheet = pygame.Surface((40, 40), pygame.SRCALPHA)
    sheet.blit(surface(pixels), (32, 28))
    return sheet.subsurface((32, 28, 8, 12))


def keyed(pixels):
    plain = pygame.Surface((8, 12), depth=24)
    plain.fill("magenta")
    plain.blit(surface(pixels), (0, 0))
    plain.set_colorkey("magenta")
    return plain


def as_floats(pixels):
    unit = pixels / 255
    light = np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
    return light * unit[..., 3:]


FORMS = [surface, sheet_frame, keyed, PIL.Image.fromarray, gfx.Bitmap, as_floats]


@pytest.mark.parametrize("form", [*FORMS, lambda pixels: pixels.astype(np.uint16) * 257])
def test_every_form_of_image(renderer, figures, form):
    figures.add(form(art(1)), pygame.Rect(5, 6, 8, 12))
    assert (shown(renderer, figures) == blitted((art(1), (5, 6)))).all()


@pytest.mark.parametrize("form", [np.array, surface, sheet_frame, keyed, PIL.Image.fromarray])
def test_an_edit_in_place_shows_in_the_next_frame(renderer, figures, form):
    image = form(block((9, 9, 9)))
    figures.add(image, (0, 0))
    shown(renderer, figures)
    edits = {np.ndarray: "__setitem__", pygame.Surface: "set_at", PIL.Image.Image: "putpixel"}
    getattr(image, edits[type(image)])((3, 3), (200, 0, 0, 255))
    assert shown(renderer, figures)[3, 3].tolist() == [200, 0, 0]


def test_the_same_figures_again_run_no_pass(renderer, figures):
    image = surface(art(1))
    for _ in range(3):
        figures.clear()
        figures.add(image, (3, 4))
        shown(renderer, figures)
    assert renderer.stats.passes == 0


def test_flips_scale_and_rotation(renderer, figures):
    figures.add(art(1), (0, 0), flip_x=True)
    figures.add(art(1), (10, 0), flip_y=True, scale=(2, 3))
    figures.add(art(1), (40, 30), rotation=90)
    large = art(1)[::-1].repeat(3, 0).repeat(2, 1)
    expected = (art(1)[:, ::-1], (0, 0)), (large, (10, 0)), (np.rot90(art(1), -1), (38, 32))
    assert (shown(renderer, figures) == blitted(*expected)).all()


def test_tint_opacity_and_flash_are_for_one_figure(renderer):
    figures, white = gfx.Billboards(gfx.Solid("black")), block((255, 255, 255))
    looks = [{}, {"tint": pygame.Color("red")}, {"opacity": 0.25}, {"tint": "blue", "flash": 0.5}]
    for index, look in enumerate(looks):
        figures.add(white, (10 * index, 0), **look)
    row = renderer.render(figures).linear()[5, 4:40:10, :3]
    assert row == pytest.approx(
        np.array([(1, 1, 1), (1, 0, 0), (0.25,) * 3, (0.5, 0.5, 1)]), abs=2e-3
    )
    assert extra(renderer, figures, "unlit")[5, 4:40:10, 3] == pytest.approx(
        [0, 0, 0, 0.5], abs=0.01
    )


def test_a_linear_filter_mixes_light_with_no_dark_fringe(renderer):
    figures = gfx.Billboards(gfx.Solid("transparent"), filter="linear")
    figures.add(block((255, 255, 255), 2, 2), (10.25, 10))
    row = renderer.render(figures).linear()[10, 9:14]
    assert row == pytest.approx(np.outer([0, 0.75, 1, 0.25, 0], [1] * 4), abs=0.01)


@pytest.mark.parametrize("shrink", [3, 4, 10])
def test_a_linear_filter_averages_art_that_is_drawn_small(renderer, shrink):
    figures = gfx.Billboards(gfx.Solid("transparent"), filter="linear")
    figures.add(image := art(1, 8 * shrink, 6 * shrink), (5, 7), scale=1 / shrink)
    light = as_floats(image)
    light[..., 3] = image[..., 3] / 255
    expected = np.zeros((48, 64, 4))
    expected[7:13, 5:13] = light.reshape(6, shrink, 8, shrink, 4).mean(axis=(1, 3))
    assert renderer.render(figures).linear() == pytest.approx(expected, abs=4e-3)


def test_heights_rise_from_the_foot_and_stop_at_the_roof(renderer, figures):
    figures.add(block(GROUND), (0, 10), foot=20)
    figures.add(block(GROUND), (20, 10), roof=5)
    heights, rows = extra(renderer, figures, "heights"), np.arange(10, 22) + 0.5
    assert heights[10:22, 4, 0] == pytest.approx(np.maximum(20 - rows, 0), abs=0.03)
    assert heights[10:22, 24, 0] == pytest.approx(np.minimum(22 - rows, 5), abs=0.03)
    assert heights[15, [4, 14, 24], 1].tolist() == [1, 0, 2]
    normals = 2 * extra(renderer, figures, "normals")[[12, 20], 24, :3] - 1
    assert normals == pytest.approx(np.array([(0, 0, 1), (0, -1, 0)]), abs=0.01)


def test_trim_stands_a_figure_on_its_lowest_solid_pixel(renderer, figures):
    figures.add(np.pad(block(GROUND), ((0, 5), (0, 0), (0, 0))), (0, 0), scale=2)
    assert extra(renderer, figures, "heights")[23, 4, 0] == pytest.approx(10.5, abs=0.03)
    figures.trim = True
    assert extra(renderer, figures, "heights")[23, 4, 0] == pytest.approx(0.5, abs=0.03)


def test_a_normal_map_stands_up_and_flips_with_its_figure(renderer, figures):
    right_and_up = block((189, 210, 202))  # (0.48, 0.64, 0.6)
    figures.add(block(GROUND), (0, 0), normal_map=right_and_up)
    figures.add(block(GROUND), (10, 0), normal_map=right_and_up, flip_x=True)
    normals = 2 * extra(renderer, figures, "normals")[5, [4, 14], :3] - 1
    assert normals == pytest.approx(np.array([(0.48, -0.6, 0.64), (-0.48, -0.6, 0.64)]), abs=0.02)


def test_a_figure_in_front_hides_a_glow_and_an_unlit_one(renderer, figures):
    figures.glow = 2
    figures.add(block(GROUND), (0, 0), emissive=block((255, 0, 0)), intensity=1.5, lit=False)
    figures.add(block(GROUND), (4, 2))
    assert extra(renderer, figures, "emissive")[5, [2, 6], 0].tolist() == [3, 0]
    assert extra(renderer, figures, "unlit")[5, [2, 6], 3].tolist() == [1, 0]


def test_side_outputs_survive_other_passes_and_another_billboards(renderer, figures):
    figures.add(block(GROUND), (0, 0))
    between = gfx.Grade(gfx.Particles(figures, [gfx.Emitter((40, 30))]), exposure=1)
    upper = gfx.Billboards(between, [{"image": block(GROUND), "position": (20, 0)}])
    assert extra(renderer, upper, "heights")[5, [4, 24], 1].tolist() == [1, 2]


def test_side_outputs_survive_being_laid_over_a_backdrop_but_not_being_a_mask(renderer, figures):
    figures.add(block(GROUND), (0, 0))
    assert extra(renderer, gfx.Composite(gfx.Solid(), figures), "heights")[5, 4, 1] == 1
    with pytest.raises(KeyError):
        extra(renderer, gfx.Composite(gfx.Solid(), figures, "erase"), "heights")


@pytest.mark.parametrize("turn", [None, False, True])
def test_the_pieces_of_a_fence_cast_the_shadow_of_one_wall_unless_they_turn(renderer, turn):
    ground, lamp = gfx.Solid("white"), gfx.Light((6, 44), 200, height=30)
    fence = gfx.Billboards(ground)
    for x in (16, 24, 32):
        fence.add(block(GROUND, 8, 10), (x, 20), turn=turn)
    wall = gfx.Occluder([(16, 30), (40, 30)], closed=False, height=10)
    points = np.random.default_rng(0).uniform((10, 15), (64, 29), (400, 2))
    scenes = gfx.Lighting(fence, [lamp]), gfx.Lighting(ground, [lamp], [wall])
    renderer.render(scenes[0])
    ours, walls = (renderer.sample(scene, points)[:, 0] for scene in scenes)
    assert (walls < 0.1).mean() > 0.15 and ((abs(ours - walls) > 0.5).mean() < 0.01) != bool(turn)


@pytest.mark.parametrize("height", [8, 16])
@pytest.mark.parametrize("y_up", [False, True])
def test_tiles_that_run_up_the_screen_cast_the_shadow_of_one_wall(height, y_up):
    def place(x, y):
        return x, 48 - y if y_up else y

    ground, lamp = gfx.Solid("white"), gfx.Light(place(8, 30), 200, height=24)
    tiles = gfx.Billboards(ground)
    for foot in (16, 24, 32, 40):
        tiles.add(block((255, 255, 255), 8, height), place(24, foot - height))
    # With no overlap, the nearest tile is the wall's face and takes up no ground.
    corners = [place(x, y) for x, y in [(24, 40), (32, 40), (32, 24 - height), (24, 24 - height)]]
    wall = gfx.Lighting(ground, [lamp], [gfx.Occluder(corners, height=8)])
    with gfx.Renderer((64, 48), y_up=y_up) as renderer:
        ours, walls = (renderer.render(s).linear() for s in (gfx.Lighting(tiles, [lamp]), wall))
    beside = np.r_[:24, 33:64]
    assert (walls[:, beside, 0] < 0.1).mean() > 0.05
    assert abs(ours - walls)[:, beside].max() < 0.1
    assert ours[20:31, 24:32, 0].min() > 0.8  # No tile shades the top of the next.


def test_no_light_leaks_between_the_pieces_of_a_fence(renderer):
    fence = gfx.Billboards(gfx.Solid("white"))
    for x in range(0, 64, 8):
        fence.add(block(GROUND, 8, 10), (x, 30))
    lit = gfx.Lighting(fence, [gfx.Sun(-80, size=2, elevation=10)], ambient="black")
    assert renderer.render(lit).linear()[10:28, 16:48, :3].max() < 0.03


def test_a_box_that_is_all_wall_leaves_the_ground_in_front_of_it_lit(renderer):
    wall = gfx.Billboards(gfx.Solid("white"))
    wall.add(block(GROUND, 8, 10), (20, 10), roof=10)
    lit = gfx.Lighting(wall, [gfx.Sun(-80)], ambient="black")
    assert renderer.render(lit).linear()[21:, :, :3].min() == pytest.approx(1, abs=1e-3)


def test_scenery_in_a_list_is_checked_once_and_every_edit_of_it_shows(renderer, monkeypatch):
    place, image = [3, 4], art(1)
    scenery = [{"image": image, "position": (20, 9)}, {"image": art(2), "position": place}]
    figures = gfx.Billboards(gfx.Solid(GROUND), lambda time: scenery)
    edits = [
        lambda: scenery[0].update(position=(30, 9)),
        place.reverse,
        lambda: image.fill(255),
        lambda: scenery[0].update(image=art(3)),
        scenery.reverse,
        scenery.pop,
    ]
    for edit in edits:
        for _ in range(3):
            shown(renderer, figures)
        edit()
        expected = blitted(*[(figure["image"], figure["position"]) for figure in scenery])
        assert (shown(renderer, figures) == expected).all()
    scenery[0]["position"] = (1, 1)
    shown(renderer, figures)
    monkeypatch.setattr("gfx.passes.billboards.batch.Batch.add", pytest.fail)
    assert (shown(renderer, figures) == blitted((art(2), (1, 1)))).all()


def test_figures_that_are_all_lit_and_do_not_glow_take_no_memory_for_it(renderer, figures):
    renderer.resize((256, 256))
    used = []
    for look in {}, {"lit": False}, {"emissive": art(2)}:
        figures.add(art(1), (0, 0), **look)
        for _ in range(IDLE_FRAMES + 2):
            shown(renderer, figures)
        used.append(renderer.stats.gpu_bytes)
    assert (np.diff(used) > (60_000, 500_000)).all()


def group_of(*figures):
    group = pygame.sprite.Group()
    for pixels, place in figures:
        sprite = pygame.sprite.Sprite(group)
        sprite.image, sprite.rect = surface(pixels), pygame.Rect(place, (8, 12))
    return group


def test_a_group_is_followed_or_added_in_one_call(renderer, figures):
    group = group_of((art(1), (20, 20)), (art(2), (22, 16)))
    followed = gfx.Billboards(figures.source, group)
    group.sprites()[1].rect.x += 1
    assert (shown(renderer, followed) == blitted((art(2), (23, 16)), (art(1), (20, 20)))).all()
    figures.extend(group, foot=lambda sprite: -sprite.rect.y, shadow=False)
    assert (shown(renderer, figures) == blitted((art(1), (20, 20)), (art(2), (23, 16)))).all()
    with pytest.raises(gfx.GfxError, match="follows the `figures`"):
        followed.add(art(1), (0, 0))


def test_a_function_of_time_gives_the_figures(renderer):
    figures = gfx.Billboards(gfx.Solid(GROUND), lambda t: [{"image": art(1), "position": (t, 2)}])
    assert (renderer.render(figures, 7).array()[..., :3] == blitted((art(1), (7, 2)))).all()


def test_added_figures_are_saved_and_copied(renderer, figures, tmp_path):
    figures.add(surface(art(1)), (5, 6), 17, 4, tint="orange", flip_x=True, emissive=art(2))
    figures.add(art(3), (9, 9), lit=False, flash="#ff000080", opacity=0.5)
    gfx.save(figures, tmp_path / "scene.toml")
    expected = shown(renderer, figures)
    for twin in gfx.load(tmp_path / "scene.toml").output, copy.deepcopy(figures):
        assert (shown(renderer, twin) == expected).all()


def test_the_atlas_grows_and_gives_its_memory_back(renderer, figures):
    def settled():
        gc.collect()
        for _ in range(IDLE_FRAMES + 3):
            picture = shown(renderer, figures)
        return picture, renderer.stats.gpu_bytes

    kept = art(0)
    figures.add(kept, (3, 3))
    expected, before = settled()
    crowd = [art(seed, 120, 120) for seed in range(60)]
    for image in crowd:
        figures.add(image, (100, 100))
    picture, crowded = settled()
    assert (picture == expected).all() and crowded > before + 60 * 120 * 120 * 4
    figures.clear()
    figures.add(kept, (3, 3))
    settled()
    del crowd, image
    picture, after = settled()
    assert (picture == expected).all() and after == before


def test_a_new_image_in_every_frame_does_not_pile_up(renderer, figures):
    used = []
    for seed in range(120):
        figures.clear()
        figures.add(surface(art(seed, 60, 40)), (0, 0))
        assert (shown(renderer, figures) == blitted((art(seed, 60, 40), (0, 0)))).all()
        used.append(renderer.stats.gpu_bytes)
    assert max(used[60:]) <= max(used[:60])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"image": None}, "image=None must be"),
        ({"image": "nowhere.png"}, "nowhere.png"),
        ({"position": (1, float("nan"))}, "position=.* must be two finite numbers"),
        ({"position": 3}, "position=3"),
        ({"foot": "low"}, "foot='low'"),
        ({"roof": -1}, "roof=-1 must be a finite number of at least 0"),
        ({"shadow": "no"}, "shadow='no'"),
        ({"emissive": art(1, 3, 3)}, r"emissive=.* must be the size of the image, \(8, 12\)"),
        ({"tint": (1, 0, 0)}, "ambiguous"),
        ({"opacity": 2}, "opacity=2"),
        ({"tnit": "red"}, "Did you mean 'tint'"),
    ],
)
def test_a_mistake_is_named_where_it_is_made_and_adds_nothing(
    renderer, figures, arguments, message
):
    with pytest.raises(gfx.GfxError, match=message):
        figures.add(**{"image": art(1), "position": (0, 0)} | arguments)
    assert (shown(renderer, figures) == GROUND).all()


def test_what_is_no_figure_and_what_is_too_large_are_refused(renderer, figures):
    with pytest.raises(gfx.GfxError, match="is not a figure"):
        figures.extend([3])
    figures.add(np.zeros((1, 9000), np.uint8), (0, 0))
    with pytest.raises(gfx.GfxError, match="do not fit in an atlas of 8192x8192"):
        shown(renderer, figures)
