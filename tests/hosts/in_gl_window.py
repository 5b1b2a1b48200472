"""What must hold in every OpenGL host. `test_windows.py` runs this with a host's name."""

import gc
import sys

import numpy as np
import pytest

import gfx
from hosts import plain_gl
from hosts.games import ART, GAMES, SIZE

RGB = ART[..., :3]


def busy(source):
    """A scene that uploads, clears, blends, tests depth, fuses, and draws instances and points."""
    sprites = gfx.Sprites(source, ART[:5, :7], position=[(20, 20), (60, 30)], rotation=20, scale=3)
    lights, wall = [gfx.Light((30, 30), radius=90, size=3)], gfx.Occluder.box(44.3, 20.1, 8, 20)
    lit = gfx.Lighting(sprites, lights=lights, occluders=[wall], normals=sprites.normals)
    sparks = gfx.Emitter((70, 30), rate=40, prewarm=1, seed=1)
    return gfx.Bloom(gfx.Particles(lit, emitters=[sparks]), radius=16)


def check_a_headless_renderer_made_first_still_works(game, renderer):
    game.draw()
    assert (headless.render(gfx.Image(ART), 0).array() == ART).all()
    assert (plain_gl.screen(SIZE) == RGB).all()


def check_a_headless_renderer_can_come_and_go(game, renderer):
    with gfx.Renderer(SIZE) as other:
        assert other.ctx.info["GL_RENDERER"]
        assert (other.render(gfx.Image(ART[::-1]), 0).array() == ART[::-1]).all()
        with pytest.raises(gfx.GfxError, match="another OpenGL context"):
            other.render(gfx.Image(game.texture), 0)
    game.draw()
    assert (plain_gl.screen(SIZE) == RGB).all()


def check_the_next_frame_is_as_if_gfx_had_not_run(game, renderer):
    game.draw()
    before = plain_gl.state()
    frame = renderer.render(busy(gfx.Image(gfx.SCREEN)), 0)
    frame.draw()
    frame.array(), frame.linear(), frame.texture
    assert plain_gl.state() == before
    assert (plain_gl.screen(SIZE) == expected).all()
    game.draw()
    assert (plain_gl.screen(SIZE) == RGB).all()


def check_the_screen_comes_back_exactly_and_afresh(game, renderer):
    scene = gfx.Image(gfx.SCREEN)
    game.draw()
    assert (renderer.render(scene, 0).array() == ART).all()
    renderer.render(gfx.Solid("#102030"), 0).draw()
    assert (renderer.render(scene, 0).array() == (16, 32, 48, 255)).all()


def check_the_hosts_textures_and_framebuffers_are_upright(game, renderer):
    frame = renderer.render(gfx.Image(game.texture), 0)
    assert (frame.array() == ART).all()
    frame.draw(game.framebuffer)
    assert (renderer.render(gfx.Image(game.framebuffer), 0).array() == ART).all()


def check_a_small_frame_fills_a_hidpi_window(game, renderer):
    dot = gfx.Sprites(gfx.Solid("blue"), np.full((2, 2), 255, np.uint8), position=(12, 8))
    for ratio in (1, 2):
        renderer.resize((48, 32), pixel_ratio=ratio)
        frame = renderer.render(dot, 0)
        assert frame.size == (48 * ratio, 32 * ratio)
        frame.draw()
        pixels = plain_gl.screen(SIZE)
        assert pixels[..., 2].min() == 255
        assert (np.argwhere(pixels[..., 0]).mean(axis=0) + 0.5 == (16, 24)).all()
    renderer.resize(SIZE, pixel_ratio=1)


def check_closing_or_dropping_frees_gfx_and_only_gfx(game, renderer):
    game.draw()
    before, textures = plain_gl.state(), plain_gl.count_textures()
    for close in (True, False):
        other = gfx.Renderer.attach(SIZE)
        other.render(gfx.Image(game.texture), 0).draw(game.framebuffer)
        if close:
            other.close()
        del other
        gc.collect()
        assert (plain_gl.state(), plain_gl.count_textures()) == (before, textures)
    check_the_hosts_textures_and_framebuffers_are_upright(game, renderer)


def check_a_resized_window_is_filled_and_read_whole(game, renderer):
    for size in [(333, 177), SIZE]:
        game.resize(size)
        renderer.resize(size)
        frame = renderer.render(gfx.Image(ART), 0)
        pixels = frame.array()
        assert frame.draw() == (0, 0, *size)
        assert (plain_gl.screen(size) == pixels[..., :3]).all()
        assert (renderer.render(gfx.Image(gfx.SCREEN), 0).array() == pixels).all()


def check_a_frame_that_is_drawn_again_follows_the_window(game, renderer):
    frame = renderer.render(gfx.Image(gfx.SCREEN), 0)
    frame.draw()
    for size in [(333, 177), SIZE]:
        game.resize(size)
        assert frame.draw() == (0, 0, *size)


def check_scrambled_state_changes_nothing_and_comes_back(game, renderer):
    game.draw()
    plain_gl.scramble()
    before = plain_gl.state()
    with gfx.Renderer.attach(SIZE) as fresh:
        frame = fresh.render(busy(gfx.Image(gfx.SCREEN)), 0)
        assert (frame.array()[..., :3] == expected).all()
        frame.draw()
        assert plain_gl.state() == before
        with pytest.raises(gfx.ShaderError):
            fresh.render(Broken(busy(gfx.Image(ART))), 0)
        assert plain_gl.state() == before
    assert plain_gl.state() == before
    assert (plain_gl.screen(SIZE) == expected).all()


class Broken(gfx.Effect):
    shader = "ramp.frag"  # It has no values for these uniforms.


if __name__ == "__main__":
    headless = gfx.Renderer(SIZE)
    expected = headless.render(busy(gfx.Image(ART)), 0).array()[..., :3]
    game = GAMES[sys.argv[1]]()
    renderer = gfx.Renderer.attach(SIZE)
    for name, check in list(globals().items()):
        if name.startswith("check_"):
            check(game, renderer)
