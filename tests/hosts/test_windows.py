"""The real libraries in real windows, each in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from gfx.demos.hosts.cellar import SIZE, Cellar
from gfx.io.loading import DEMOS
from hosts.games import GAMES

TESTS = Path(__file__).parent.parent


def run(environment, *arguments):
    command = [sys.executable, "-m", *arguments]
    result = subprocess.run(
        command, cwd=TESTS, env=environment, capture_output=True, text=True, timeout=200
    )
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("host", GAMES)
def test_gfx_is_a_good_guest_of(display, host):
    run(display, "hosts.in_gl_window", host)


@pytest.mark.skipif(sys.platform != "linux", reason="the mocks are built on EGL")
@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_a_game_keeps_its_context_as_other_renderers_come_and_go_on(platform):
    run(os.environ, "hosts.other_systems", platform)


def test_a_plain_pygame_window_can_open_before_or_after_the_renderer(display):
    run(display | {"SDL_RENDER_DRIVER": "opengl"}, "hosts.in_pygame_window")


@pytest.mark.parametrize("name", sorted(path.stem for path in DEMOS.glob("hosts/in_*.py")))
def test_the_example_is_playable_and_lit_where_its_host_has_the_fires(display, tmp_path, name):
    run(display, "hosts.play", name, tmp_path / "last.png")
    with PIL.Image.open(tmp_path / "last.png") as image:
        red = np.asarray(image)[..., 0]
    if name in ("in_pyglet", "in_arcade"):
        red = red[::-1]
    x, y = Cellar().braziers[1]
    by_the_fire, far_corner = red[y + 20 : y + 50, x : x + 30], red[:30, SIZE[0] - 30 :]
    assert by_the_fire.mean() > 130 and far_corner.mean() < 50
