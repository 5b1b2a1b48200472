import numpy as np
import pygame
import pytest

import gfx

SIZE = (64, 48)


def game():
    sparks = gfx.Emitter((30, 20), rate=0, seed=1, on_death=gfx.Emitter(), lifetime=0.1)
    smoke = gfx.Emitter.smoke((20, 30), start=0.3, seed=2)
    lit = gfx.Lighting(
        gfx.Perlin(), lights=[gfx.Light((9, 9)), sparks], occluders=[gfx.Occluder.box(30, 9, 5, 5)]
    )
    return gfx.Bloom(gfx.Trails(gfx.Particles(lit, emitters=[sparks, smoke]))), sparks


def test_no_later_frame_compiles_a_shader(monkeypatch):
    scene, sparks = game()
    with gfx.Renderer(SIZE) as renderer:
        renderer.precompile(scene, plain := gfx.Solid("red"))
        monkeypatch.setattr("gfx.gpu.device.Program", lambda *_: pytest.fail("it compiled"))
        for frame in range(12):
            if frame == 3:
                sparks.burst(20)
            if frame == 9:
                renderer.resize((90, 50))
            shown = renderer.render(scene, frame / 20, gfx.Camera((30, 20), zoom=1 + frame))
            shown.array(), shown.texture
            shown.copy_to(pygame.Surface(shown.size))
        assert (renderer.render(plain).array() == (255, 0, 0, 255)).all()


def test_it_changes_no_picture(renderer):
    def frames(precompile):
        scene, sparks = game()
        renderer.forget()
        for time in (5.0, 5.05, 5.1):
            sparks.burst(20)
            if precompile:
                renderer.precompile(scene)
            yield renderer.render(scene, time).array()

    assert np.array_equal(list(frames(True)), list(frames(False)))


def test_it_refuses_what_is_no_scene(renderer):
    with pytest.raises(gfx.GfxError, match="must be a pass or a Scene"):
        renderer.precompile([gfx.Solid("red")])


@pytest.mark.parametrize("software", [False, True])
def test_no_count_of_lights_in_view_compiles_a_shader(renderer, monkeypatch, software):
    monkeypatch.setattr(renderer._device, "software", software)
    lights = gfx.Lights([(9, 9)], radius=20)
    scene = gfx.Lighting(gfx.Solid(), [lights], [gfx.Occluder.box(30, 9, 5, 5)])
    renderer.precompile(scene)
    monkeypatch.setattr("gfx.gpu.device.Program", lambda *_: pytest.fail("it compiled"))
    for count in (0, 1, 2, 300):
        lights.position = np.full((count, 2), 9)
        renderer.render(scene, 0).array()
