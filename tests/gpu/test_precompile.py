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


CURVE = [[(5, 5), (20, 40), (40, 0), (60, 40)]]
DOT = np.full((4, 4, 4), 255, np.uint8)
ABSENT = {
    "sprites": (lambda s: gfx.Sprites(s, DOT, [], size=9), "position", [(9, 9), (30, 9)], []),
    "growing": (lambda s: gfx.Splines(s, CURVE, width_along=(1, 0), end=0), "end", 0.5, 0),
    "no points": (lambda s: gfx.Splines(s, [], color_along=["red", "blue"]), "points", CURVE, []),
    "closing": (lambda s: gfx.Splines(s, CURVE), "points", [[*CURVE[0][:3], (5, 5)]], []),
    "shapes": (lambda s: gfx.Shapes(s, [CURVE], fills=[gfx.Fill()], opacity=0), "opacity", 1, 0),
    "shown shapes": (lambda s: gfx.Shapes(s, [CURVE]), "opacity", 0, 1),
    "tree": (lambda s: gfx.Tree(s, (30, 40), 30, 0), "growth", 0.7, 0),
    "radiance": (lambda s: gfx.GlobalIllumination(s, s, strength=0), "strength", 1, 0),
}


@pytest.mark.parametrize("case", ABSENT)
@pytest.mark.parametrize("source", [lambda: gfx.Solid("gray"), gfx.Perlin], ids=["solid", "noise"])
def test_a_pass_that_comes_to_draw_or_ceases_to_compiles_nothing(monkeypatch, case, source):
    make, name, *values = ABSENT[case]
    scene = gfx.Tonemap(node := make(source()))
    with gfx.Renderer(SIZE) as renderer:
        renderer.precompile(scene)
        monkeypatch.setattr("gfx.gpu.device.Program", lambda *_: pytest.fail("it compiled"))
        pictures = []
        for value in values:
            setattr(node, name, value)
            pictures.append(renderer.render(scene, 0).array())
    assert not np.array_equal(*pictures)


def test_a_mesh_that_comes_into_view_compiles_nothing(monkeypatch):
    scene = gfx.Meshes(gfx.Solid(), [mesh := gfx.Mesh(gfx.Worley(), (900, 0), 20, detail=2)])
    with gfx.Renderer(SIZE) as renderer:
        renderer.precompile(scene)
        monkeypatch.setattr("gfx.gpu.device.Program", lambda *_: pytest.fail("it compiled"))
        mesh.position = 30, 20
        assert renderer.render(scene, 0).array()[..., :3].any()
