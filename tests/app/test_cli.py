import os
import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

from gfx.app.cli import main
from gfx.io.loading import demos

SCRIPT = """\
import gfx
sky = gfx.Solid(lambda time: (1 / (4 - time), 0.0, 0.0))
scene = gfx.Scene(gfx.Composite(sky, gfx.Solid("blue"), opacity=0), size=(8, 6))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scene.py").write_text(SCRIPT)


def render(options):
    return main(["render", "scene.py", *options.split()])


def pixels(path):
    return np.asarray(PIL.Image.open(path))


def python(*arguments, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "DISPLAY"} | variables
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_render_takes_a_time_a_size_a_preset_and_then_settings(tmp_path):
    assert render("-o a.png --time 3") == 0
    assert pixels("a.png").shape == (6, 8, 4) and pixels("a.png")[0, 0].tolist() == [255, 0, 0, 255]
    (tmp_path / "p.toml").write_text('[composite]\nopacity = 1\nmode = "add"\n[sky]\ncolor = "red"')
    assert render("-o a.png --size 3X5 --set sky.color=lime --preset p.toml") == 0
    assert pixels("a.png").shape == (5, 3, 4)
    assert pixels("a.png")[0, 0].tolist() == [0, 255, 255, 255]


def test_range_of_frames_keeps_its_numbers(tmp_path):
    assert render("-o f##.png --time 1 --duration 3 --fps 2 --frames 2:5:2") == 0
    written = {path.name: pixels(path)[0, 0, 0] for path in tmp_path.glob("*.png")}
    assert written == pytest.approx({"f02.png": 127.5, "f04.png": 255}, abs=0.5)


def test_a_still_takes_any_name_and_the_options_for_quality():
    blur = "--time 1 --fps 0.25 --motion-blur 2 --shutter 1 --supersample 2"
    assert render(f"-o 50%dark.png {blur}") == 0
    # Red is 1/3 and then 1. Their mean in linear light is 0.545.
    assert pixels("50%dark.png").shape == (6, 8, 4) and pixels("50%dark.png")[0, 0, 0] == 195


def test_a_sheet_says_how_it_is_laid_out(capsys):
    assert render("-o a.png --duration 1 --fps 6 --columns 3") == 0
    assert capsys.readouterr().out == "a.png: 6 frames of 8x6 at 6 a second, 3 in a row\n"
    assert pixels("a.png").shape == (12, 24, 4)


def test_a_still_is_never_transparent_against_its_format(capsys):
    assert render("-o a.jpg --transparent") == 1
    assert "never transparent" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o a.png --set skye.color=red", "Did you mean 'sky'"),
        ("-o a.png --size 99999x1", "16384"),
        ("-o a.png --time nan", "finite"),
        ("-o a.png --time 4", "scene.py:2: ZeroDivisionError"),
        ("-o a.png --preset absent.toml", "absent.toml"),
        ("-o absent/a.png", "Cannot write"),
        ("-o a.mp4", "--duration"),
        ("-o a.gif", "--duration"),
        ("-o a.apng", "--duration"),
        ("-o a.mov", "--duration"),
        ("-o a.png --sheet", "--duration"),
        ("-o a.avi", ".mov"),
        ("-o a.jpg --quality 101", "from 1 to 100"),
    ],
)
def test_mistake_is_one_message_and_a_failure(options, message, capsys, tmp_path):
    assert render(options) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.glob("a.*"))


def test_list_describes_every_demo(capsys):
    assert main(["demo", "--list"]) == 0
    lines = [line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines()]
    assert [name for name, summary in lines if summary.endswith(".")] == list(demos())


def test_info_names_the_driver(renderer, capsys):
    assert main(["info"]) == 0
    assert renderer.ctx.info["GL_RENDERER"] in capsys.readouterr().out
    assert main(["--version"]) == 0 and capsys.readouterr().out.startswith("gfx ")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or a driver")
def test_without_a_display_or_a_driver_it_says_what_to_do():
    result = python("-m", "gfx", "demo", "scene.py")
    assert result.returncode == 0 and "written to scene.png" in result.stdout
    assert pixels("scene.png").shape == (6, 8, 4)
    result = python("-m", "gfx", "info", __EGL_VENDOR_LIBRARY_FILENAMES="absent.json")
    assert result.returncode == 1 and "apt install" in result.stderr
    assert "Traceback" not in result.stderr


def test_rendering_imports_no_window_gui_host_or_writer():
    code = "import sys, gfx.app.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    unwanted = "pyglet pygame arcade moderngl_window imgui_bundle tomlkit tqdm pytest"
    modules = set(python("-c", code, "render", "scene.py", "-o", "a.png").stdout.split())
    assert "gfx" in modules and not modules & set(unwanted.split())
