"""pygame's Surfaces and small types, which need no window."""

import numpy as np
import pygame
import pytest

import gfx

SIZE = (13, 7)
CORNERS = {(0, 0): "red", (12, 0): "green", (0, 6): "blue", (12, 6): "yellow"}
RED_FIRST = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)


def paletted():
    surface = pygame.Surface(SIZE, depth=8)
    surface.set_palette([pygame.Color(name) for name in ("black", *CORNERS.values())])
    return surface


FORMATS = {
    "32-bit": lambda: pygame.Surface(SIZE, depth=32),
    "with alpha": lambda: pygame.Surface(SIZE, pygame.SRCALPHA, 32),
    "red first": lambda: pygame.Surface(SIZE, pygame.SRCALPHA, 32, RED_FIRST),
    "alpha first": lambda: pygame.image.frombytes(bytes(13 * 7 * 4), SIZE, "ARGB"),
    "24-bit, padded rows": lambda: pygame.Surface(SIZE, depth=24),
    "16-bit": lambda: pygame.Surface(SIZE, depth=16),
    "8-bit": paletted,
    "subsurface": lambda: pygame.Surface((20, 10), depth=32).subsurface((7, 3), SIZE),
    "24-bit subsurface": lambda: pygame.Surface((20, 10), depth=24).subsurface((2, 1), SIZE),
}


def pixels_of(surface):
    columns, rows = map(range, surface.get_size())
    return np.array([[tuple(surface.get_at((x, y))) for x in columns] for y in rows])


@pytest.fixture
def small(renderer):
    renderer.resize(SIZE)
    return renderer


@pytest.mark.parametrize("make", FORMATS.values(), ids=FORMATS)
def test_corners_go_in_and_come_back_in_place(small, make):
    surface, target = make(), make()
    surface.fill("black")
    for corner, color in CORNERS.items():
        surface.set_at(corner, color)
    frame = small.render(gfx.Image(surface), 0)
    rounding = surface.get_bitsize() == 16  # SDL widens 6 bits one way to blit, another to read.
    assert np.abs(frame.array() - pixels_of(surface)).max() <= rounding
    target.fill("red")
    target.set_clip(1, 1, 2, 2)
    frame.copy_to(target)
    assert (pixels_of(target) == pixels_of(surface)).all()
    assert target.get_clip() == (1, 1, 2, 2)
    assert not (surface.get_locked() or target.get_locked())


@pytest.mark.parametrize("name", ["32-bit", "24-bit, padded rows", "8-bit"])
def test_a_colour_key_is_clear(small, name):
    surface = FORMATS[name]()
    surface.fill("red")
    surface.set_at((2, 3), "blue")
    surface.set_colorkey("red")
    pixels = small.render(gfx.Image(surface), 0).array()
    assert pixels[3, 2].tolist() == [0, 0, 255, 255]
    assert pixels[..., 3].sum() == 255


def test_every_level_comes_back_exactly_in_one_draw(renderer):
    surface = pygame.Surface(renderer.size, depth=32)
    scene = gfx.Composite(gfx.Image(surface), over=gfx.Solid("white"), opacity=0)
    for shift in range(3):
        levels = (np.arange(64 * 48 * 3).reshape(64, 48, 3) + shift) % 256
        pygame.surfarray.blit_array(surface, levels)
        renderer.render(scene, 0).copy_to(surface)
        assert (pygame.surfarray.array3d(surface) == levels).all()
    assert renderer._device.draw_calls == 1


def test_a_surface_with_no_alpha_gets_the_picture_over_black(small):
    frame = small.render(gfx.Solid((200, 100, 0, 128)), 0)
    for name in ("32-bit", "24-bit, padded rows"):
        frame.copy_to(opaque := FORMATS[name]())
        assert opaque.get_at((0, 0)) == (100, 50, 0, 255)
    for name in ("with alpha", "alpha first"):
        frame.copy_to(clear := FORMATS[name]())
        assert clear.get_at((0, 0)) == (200, 100, 0, 128)


def test_copying_to_a_subsurface_leaves_its_parent_alone(small):
    parent = pygame.Surface((20, 10), depth=32)
    small.render(gfx.Solid("white"), 0).copy_to(parent.subsurface((3, 2), SIZE))
    assert pixels_of(parent)[..., 0].sum() == 13 * 7 * 255


def test_a_surface_is_uploaded_only_when_it_has_changed(small):
    surface = FORMATS["32-bit"]()
    for scene in (gfx.Image(surface), gfx.Image(lambda time: surface)):
        surface.fill("black")
        small.render(scene, 0)
        small.render(scene, 1)
        assert small.stats.passes == 0
        surface.set_at((5, 5), "white")
        assert small.render(scene, 2).array()[5, 5].min() == 255


def test_the_wrong_size_or_type_is_refused(small):
    frame = small.render(gfx.Solid(), 0)
    with pytest.raises(gfx.GfxError, match=r"is 4x4 but the frame is 13x7.*resize"):
        frame.copy_to(pygame.Surface((4, 4)))
    with pytest.raises(gfx.GfxError, match="must be a pygame Surface"):
        frame.copy_to(np.zeros((7, 13, 4)))


def test_vectors_colours_and_rects_are_taken_and_followed(renderer):
    place, tint = pygame.Vector2(4, 4), pygame.Color("red")
    atlas = np.full((8, 8), 255, np.uint8)
    sprites = gfx.Sprites(
        gfx.Solid(), atlas, position=[place], color=tint, regions=[pygame.Rect(0, 0, 2, 2)]
    )
    renderer.resize(pygame.Vector2(16, 12))
    camera = gfx.Camera(pygame.Vector2(8, 6))
    assert renderer.render(sprites, 0, camera).array()[4, 4].tolist() == [255, 0, 0, 255]
    place += (6, 3)
    tint.g = 99
    assert renderer.render(sprites, 0, camera).array()[7, 10].tolist() == [255, 99, 0, 255]


@pytest.mark.parametrize("make", FORMATS.values(), ids=FORMATS)
def test_a_surface_in_motion_is_not_copied_and_comes_to_rest_again(small, make, monkeypatch):
    surface, copies, copy = make(), [], gfx.core.pixels.ArrayCopy
    monkeypatch.setattr("gfx.core.pixels.ArrayCopy", lambda array: copies.append(1) or copy(array))
    monkeypatch.setattr("gfx.passes.images.image.RECHECK", 30)
    scene = gfx.Image(surface)
    for color in ["red", "blue"] * 10:
        surface.fill(color)
        frame = small.render(scene, 0)
        assert not surface.get_locked()
        surface.fill("black")
        assert (frame.array() == pygame.Color(color)).all()
    assert len(copies) <= 4
    for _ in range(15):
        assert (small.render(scene, 0).array() == pygame.Color("black")).all()
    assert small.stats.passes == 0
