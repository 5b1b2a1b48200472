import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx

CLEAR = gfx.Solid("transparent")
ART = np.random.default_rng(1).integers(0, 256, (8, 12, 3), np.uint8)


def drawn(renderer, image=ART, camera=None, **options):
    return renderer.render(gfx.Sprites(CLEAR, image, **options), 0, camera).array()


def dome(side=24):
    """A normal map with green up."""
    y, x = (np.mgrid[:side, :side] + 0.5 - side / 2) / side
    return np.round(np.dstack([x, -y, np.sqrt(1 - x * x - y * y)]) * 127.5 + 127.5).astype(np.uint8)


def dome_normals(renderer, normal_map, **options):
    white = np.full((24, 24), 255, np.uint8)
    sprites = gfx.Sprites(CLEAR, white, position=(32, 24), normal_map=normal_map, **options)
    return renderer.render(sprites.normals, 0).array().astype(int)


@pytest.mark.parametrize("filter", ["linear", "nearest"])
def test_a_sprite_is_centred_on_its_position_and_keeps_its_pixels(renderer, filter):
    pixels = drawn(renderer, position=[(10, 10), (40, 30)], filter=filter)
    assert (pixels[6:14, 4:16, :3] == ART).all()
    assert (pixels[26:34, 34:46, :3] == ART).all()
    assert pixels[..., 3].sum() == 2 * 8 * 12 * 255


@given(st.integers(-4, 4), st.booleans(), st.booleans())
def test_quarter_turns_and_flips_match_numpy(renderer, turns, flip_x, flip_y):
    square = ART[:, :8]
    pixels = drawn(
        renderer, square, position=(10, 10), rotation=90 * turns, flip_x=flip_x, flip_y=flip_y
    )
    expected = np.rot90(square[:: -1 if flip_y else 1, :: -1 if flip_x else 1], -turns)
    assert np.abs(pixels[6:14, 6:14, :3].astype(int) - expected).max() <= 1


@pytest.mark.parametrize("position", [(10, 10), (10.5, 10.5), (10.2, 9.9)])
def test_nearest_pixel_art_never_loses_or_doubles_a_texel(renderer, position):
    art = ART[:5, :7]
    pixels = drawn(renderer, art, position=position, filter="nearest")
    assert (pixels[pixels[..., 3] > 0][:, :3] == art.reshape(-1, 3)).all()


@pytest.mark.parametrize("scale", [0.3, 1, 3.7])
def test_frames_of_an_atlas_do_not_bleed_into_each_other(renderer, scale):
    colors = ART[:2, :3]
    atlas = colors.repeat(8, 0).repeat(8, 1)
    for frame, color in enumerate(colors.reshape(-1, 3)):
        pixels = drawn(
            renderer, atlas, position=(30.3, 20.6), grid=(3, 2), frame=frame, scale=scale
        )
        assert (pixels[pixels[..., 3] > 0] == [*color, 255]).all()


def test_regions_give_frames_of_their_own_sizes(renderer):
    regions = [(0, 0, 2, 2), (3, 1, 6, 4)]
    pixels = drawn(renderer, position=(5, 5), anchor=(0, 0), regions=regions, frame=1.9)
    assert (pixels[5:9, 5:11, :3] == ART[1:5, 3:9]).all()
    assert (pixels[..., 3] > 0).sum() == 24


def test_tiles_meet_without_seams_at_any_zoom(renderer):
    grid = np.mgrid[-4:12, -4:12].reshape(2, -1).T * 8
    camera = gfx.Camera((31.37, 22.81), zoom=1.37)
    assert drawn(renderer, ART[:, :8], camera, position=grid)[..., 3].min() == 255


def test_a_turned_sprite_has_smooth_edges_and_keeps_its_area(renderer):
    alpha = drawn(renderer, position=(32, 24), rotation=30, size=(20, 10))[..., 3] / 255
    assert alpha.sum() == pytest.approx(200, rel=0.01)
    assert ((alpha > 0.1) & (alpha < 0.9)).sum() > 30


@pytest.mark.parametrize("scale", [0.4, 3.3])
def test_scaled_sprites_have_no_dark_fringe(renderer, scale):
    art = np.zeros((12, 12, 4), np.uint8)
    art[3:9, 3:9] = 255, 200, 0, 255
    pixels = drawn(renderer, art, position=(32, 24), scale=scale, rotation=20)
    assert np.abs(pixels[pixels[..., 3] > 2][:, :3].astype(int) - (255, 200, 0)).max() <= 1


def test_tint_opacity_and_order(renderer):
    white = np.ones((4, 4, 4), np.float32)
    sprites = gfx.Sprites(
        CLEAR, white, position=(8, 8), color=["red", "blue"], opacity=[1, 0.25], intensity=2
    )
    assert renderer.render(sprites, 0).linear()[8, 8] == pytest.approx([1.5, 0, 0.5, 1])
    sprites.blend = "add"
    assert renderer.render(sprites, 0).linear()[8, 8] == pytest.approx([2, 0, 0.5, 1])


def test_moving_sprites_in_place_shows_and_takes_one_draw(renderer):
    position = np.full((500, 2), 10.0)
    sprites = gfx.Sprites(CLEAR, ART, position=position)
    renderer.render(sprites, 0)
    position += 20
    assert (renderer.render(sprites, 0).array()[26:34, 24:36, :3] == ART).all()
    assert renderer.stats.draw_calls == 2  # And the output.


def test_no_sprites_leave_the_source_alone(renderer):
    assert not drawn(renderer, position=[]).any()


@pytest.mark.parametrize(
    "pose",
    [
        {"flip_x": True},
        {"flip_y": True},
        {"rotation": 90},
        {"rotation": 37},
        {"rotation": -140, "flip_x": True},
    ],
)
def test_a_dome_keeps_its_normals_when_flipped_or_turned(renderer, pose):
    posed = dome_normals(renderer, dome(), **pose)
    assert np.abs(posed[17:31, 25:39, :3] - dome()[5:19, 5:19]).max() <= 2
    assert np.abs(posed[0, 0] - (127.5, 127.5, 255, 255)).max() <= 0.5


def test_both_green_conventions_load(renderer):
    direct_x = dome()
    direct_x[..., 1] = 255 - direct_x[..., 1]
    down = dome_normals(renderer, direct_x, green="down", rotation=25)
    assert np.abs(down - dome_normals(renderer, dome(), rotation=25)).max() <= 1


def test_normals_stack_as_the_sprites_do(renderer):
    white = np.full((24, 24), 255, np.uint8)
    floor = gfx.Sprites(CLEAR, white, position=(32, 24), normal_map=dome())
    crate = gfx.Sprites(floor, white[:4, :4], position=(24, 16))
    slope = gfx.Image(np.full((1, 1, 3), (200, 100, 220), np.uint8))
    normals = renderer.render(gfx.SpriteNormals(crate, under=slope), 0).array()[..., :3]
    assert (normals[24:36, 20:44] == dome()[12:]).all()
    assert np.abs(normals[16, 24] - (127.5, 127.5, 255)).max() <= 0.5
    assert (normals[0, 0] == (200, 100, 220)).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"position": np.zeros((3, 2)), "rotation": [1, 2]}, "position has 3, rotation has 2"),
        ({"position": [(0, np.nan)]}, "finite"),
        ({"grid": (3, 2), "frame": [0, 6]}, "frame=6.0 must be under 6"),
        ({"grid": (5, 2)}, "must divide"),
        ({"regions": [(8, 0, 8, 8)]}, "within the image"),
        ({"regions": [(0, 0, 0, 8)]}, "some width"),
        ({"normal_map": dome()}, "size of the image"),
    ],
)
def test_bad_sprites_are_refused(options, message):
    with pytest.raises(gfx.GfxError, match=message):
        gfx.Sprites(CLEAR, ART, **options)


@given(st.floats(0, 90), st.sampled_from([0, 45]), st.sampled_from([1, 0.5]))
def test_abutting_sprites_show_no_seams_under_any_camera(renderer, turn, rotation, opacity):
    cells = np.mgrid[-5:6, -5:6].reshape(2, -1).T @ (12, 12j) * np.exp(1j * np.radians(rotation))
    position = np.column_stack([cells.real, cells.imag])
    black = np.zeros((12, 12, 3), np.uint8)
    floor = gfx.Sprites(gfx.Solid("white"), black, position, rotation=rotation, opacity=opacity)
    shown = renderer.render(floor, 0, gfx.Camera((0.3, 0.1), rotation=turn)).linear()[..., 0]
    assert abs(shown - (1 - opacity)).max() < (0.001 if opacity == 1 else 0.01)


@given(st.integers(1, 23), st.integers(3, 40), st.floats(0.5, 60), st.floats(0, 90))
def test_a_frame_shows_none_of_its_neighbours(renderer, corner, side, size, rotation):
    atlas = np.full((67, 71, 3), (255, 0, 0), np.uint8)
    atlas[corner : corner + side, corner : corner + side] = 0, 255, 0
    regions = [(corner, corner, side, side)] + [(0, 0, 3, 3)] * (side % 2)
    sprite = gfx.Sprites(gfx.Solid(), atlas, (32.3, 24.2), size, rotation=rotation, regions=regions)
    assert renderer.render(sprite, 0).array()[..., 0].max() <= 1


def test_the_dark_side_of_a_ball_on_a_dark_ground_has_no_bright_rim(renderer):
    y, x = (np.mgrid[:48, :48] - 23.5) / 22
    alpha = np.clip((1 - np.hypot(x, y)) * 22 + 0.5, 0, 1) * 255
    normals = np.dstack([x, -y, np.sqrt(np.clip(1 - x * x - y * y, 0, 1))]).clip(-1, 1)
    art, normal_map = np.dstack([np.full((48, 48), 255), alpha]), (normals * 127.5 + 127.5).round()
    ball = gfx.Sprites(gfx.Solid(), art.astype("u1"), (24, 24), normal_map=normal_map.astype("u1"))
    lamp = gfx.Light((-150, -150), 1500, height=120)
    lit = gfx.Lighting(ball, [lamp], normals=ball.normals, ambient="black")
    dark = renderer.render(lit, 0).array()[36:48, 36:48, 0]
    assert dark.max() <= int(dark[alpha[36:, 36:] == 255].max()) + 4


@pytest.mark.parametrize("green", ["up", "down"])
@pytest.mark.parametrize("y_up", [False, True])
def test_an_image_of_normals_turns_with_the_camera_as_a_sprite_does(green, y_up):
    slope, white = np.full((8, 8, 3), (200, 170, 220), np.uint8), gfx.Solid("white")
    sprite = gfx.Sprites(white, slope, (0, 0), 200, normal_map=slope, green=green)
    image = gfx.Blur(gfx.Image(slope, repeat=True), 0)
    with gfx.Renderer((16, 16), y_up=y_up) as renderer:
        a, b = (
            renderer.render(
                gfx.Lighting(white, [gfx.Light((50, 30))], normals=normals, green=way),
                camera=gfx.Camera((0, 0), rotation=70),
            ).linear()
            for normals, way in [(sprite.normals, "up"), (image, green)]
        )
    np.testing.assert_allclose(a, b, atol=0.01)
