"""The real libraries in real windows, each in a process of its own."""

import os
import re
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
README, IMAGES = TESTS.parent / "README.md", TESTS.parent / "docs/images"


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


def test_billboards_draw_a_sprite_list_as_arcade_does(display):
    run(display, "hosts.arcade_figures")


def test_the_readme_shows_the_village_without_and_with_its_marked_lines(
    display, tmp_path, gfx_golden
):
    from gfx.demos.art import village

    before = PIL.Image.fromarray(village.GROUND)
    for figure in sorted(village.figures(3), key=lambda f: f["position"][1] + len(f["image"])):
        before.alpha_composite(PIL.Image.fromarray(figure["image"]), figure["position"])
    gfx_golden(np.asarray(before).repeat(2, 0).repeat(2, 1), IMAGES / "village-before.png")
    run(display, "hosts.first_frames", "village_in_pygame", tmp_path / "after.png")
    gfx_golden(tmp_path / "after.png", IMAGES / "village-after.png")

    texts = (path.read_text("utf-8") for path in (README, DEMOS / "hosts/village_in_pygame.py"))
    shown, played = (
        re.findall(r"^ *(.*)  # gfx$", text.replace("art.", ""), re.M) for text in texts
    )
    assert shown == played and len(shown) == 10


def test_the_cavern_in_arcade_is_lit_by_its_map_and_its_sky_is_not(display, tmp_path):
    from gfx.demos.art import cavern

    run(display, "hosts.first_frames", "cavern_in_arcade", tmp_path / "last.png")
    with PIL.Image.open(tmp_path / "last.png") as image:
        picture = np.asarray(image)[::2, ::2].astype(int)
    x, y = cavern.TORCHES[0]
    assert picture[y - 10 : y, x + 10 : x + 20, 0].mean() > 90 > picture[340:, 500:, 0].mean()
    assert abs(picture[:20, 200:300] - cavern.SKY[:20, 200:300, :3]).max() <= 2
