"""A game that PyInstaller has frozen draws what it drew before."""

import os
import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

GAME = """
import sys

import pygame

import gfx

screen = pygame.display.set_mode((320, 200))
screen.fill("gray")
torch = gfx.Light((100, 80), 200, "orange")
lit = gfx.Lighting(gfx.Image(screen), [torch], occluders=[gfx.Occluder.box(150, 60, 20, 40)])
scene = gfx.Bloom(gfx.Particles(lit, [gfx.Emitter.sparks(position=(100, 80))]))
with gfx.Renderer(screen.get_size()) as renderer:
    renderer.render(scene, 1).copy_to(screen)
    with gfx.Panel(scene) as panel:
        assert panel.render(renderer, 1).array().any()
    assert renderer.render(gfx.load("aurora"), 1).array().any()
pygame.image.save(screen, sys.argv[1])
gfx.record(scene, "clip.gif", 0.1, size=(32, 20))
"""


@pytest.mark.packaging
def test_a_frozen_game_draws_the_same_picture(tmp_path):
    def run(*command):
        environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    (tmp_path / "game.py").write_text(GAME)
    run(sys.executable, "game.py", "plain.png")
    run(sys.executable, "-m", "PyInstaller", "game.py")
    run(tmp_path / "dist/game/game", "frozen.png")
    plain, frozen = (np.array(PIL.Image.open(tmp_path / f"{n}.png")) for n in ("plain", "frozen"))
    assert plain.std() > 10 and (frozen == plain).all()
    assert not list((tmp_path / "dist").rglob("ffmpeg*"))
