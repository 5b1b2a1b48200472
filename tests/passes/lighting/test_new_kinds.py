"""After `precompile`, a new kind of light, occluder or figure is drawn by a general shader."""

import numpy as np
import pytest

import gfx

SIZE = (96, 72)
POST = np.full((14, 6, 4), 255, np.uint8)
COOKIE = np.uint8([[0, 255], [255, 90]])


def test_no_new_kind_compiles_a_shader_or_looks_different(renderer, monkeypatch):
    lights, walls, figures = [], [], gfx.Billboards(gfx.Solid("gray"))
    scene = gfx.Lighting(figures, lights, walls)
    # A general shader must do without what it could draw, so the first steps are compared.
    compared = [
        lambda: lights.append(gfx.Light((20, 30), 60, size=2)),
        lambda: figures.add(POST, (30, 30), emissive=POST, intensity=0.2),
        lambda: (figures.clear(), walls.append(gfx.Occluder.circle((40, 20), 4))),
    ]
    others = [
        lambda: lights.append(gfx.Light((9, 60), 30, cone=70, length=20, falloff="linear")),
        lambda: lights.append(gfx.Light((60, 50), 25, cookie=COOKIE, shadows=False)),
        lambda: lights.append(gfx.Sun(intensity=0.2, shadow_length=20)),
        lambda: walls.append(gfx.Occluder.box(50, 30, 4, 9, tint="red", height=20)),
        lambda: figures.add(POST, (70, 40), roof=8, lit=False),
        lights.clear,
    ]
    renderer.resize(SIZE)
    with gfx.Renderer(SIZE) as ready:
        ready._device.software = False
        ready.precompile(scene)
        before = None
        for step in compared + others:
            step()
            with monkeypatch.context() as patch:
                patch.setattr("gfx.gpu.device.Program", lambda *_: pytest.fail("it compiled"))
                picture = ready.render(scene, 0).array().astype(int)
            assert (picture != before).any()
            if step in compared:
                assert abs(renderer.render(scene, 0).array() - picture).max() <= 1
            before = picture
