"""Golden images: the comparison and the pytest plugin."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx
from gfx.testing import assert_matches, write_golden


def picture(color, size=(40, 30)):
    return np.full((size[1], size[0], 4), color, np.uint8)


@pytest.fixture
def grey(tmp_path):
    write_golden(picture((90, 90, 90, 255)), tmp_path / "grey.png")
    return tmp_path / "grey.png"


def test_scattered_differences_of_three_levels_pass(grey):
    noise = np.random.default_rng(0).integers(-3, 4, (30, 40, 3))
    assert_matches((90 + noise).astype(np.uint8), grey)
    with pytest.raises(AssertionError):
        assert_matches((90 + noise).astype(np.uint8), grey, tolerance=2)


def test_a_games_screen_can_be_checked(grey):
    import pygame

    screen = pygame.Surface((40, 30))
    screen.fill((90, 90, 90))
    assert_matches(screen, grey, tolerance=0)
    screen.set_at((7, 3), "white")
    with pytest.raises(AssertionError, match=r"at \(7, 3\)"):
        assert_matches(screen, grey)


@pytest.mark.parametrize("options", [{"tolerance": "4"}, {"outliers": 0.01}, {"outliers": -1}])
def test_senseless_allowance_is_refused(grey, options):
    with pytest.raises(gfx.GfxError, match=next(iter(options))):
        assert_matches(grey, grey, **options)


def test_missing_spark_fails_and_leaves_three_pictures(tmp_path):
    dark = picture((10, 10, 10, 255), (1280, 720))
    spark = dark.copy()
    spark[100:103, 200:203, :3] = 40
    write_golden(spark, tmp_path / "spark.png")
    with pytest.raises(AssertionError, match=r"9 pixels .* 30 off, at \(200, 100\)") as failure:
        assert_matches(dark, tmp_path / "spark.png")
    files = {path.stem: path for path in (tmp_path / "golden-failures").iterdir()}
    assert all(str(path) in str(failure.value) for path in files.values())
    assert (np.asarray(PIL.Image.open(files["spark-expected"])) == spark).all()
    assert (np.asarray(PIL.Image.open(files["spark-actual"])) == dark).all()
    assert np.asarray(PIL.Image.open(files["spark-diff"])).any(axis=2).sum() == 9
    assert_matches(dark, tmp_path / "spark.png", outliers=9)
    assert not any(path.exists() for path in files.values())


def disc(center, radius, size=(160, 120)):
    y, x = np.mgrid[: size[1], : size[0]]
    return np.where(np.hypot(x - center[0], y - center[1]) < radius, 230, 20).astype(np.uint8)


def test_a_moved_edge_pixel_is_forgiven_but_not_a_moved_picture(tmp_path):
    write_golden(disc((80, 60), 30), golden := tmp_path / "disc.png")
    assert_matches(disc((80.3, 60.2), 30), golden)
    checks = np.indices((120, 160)).sum(axis=0) // 4 % 2 * np.uint8(255)
    write_golden(checks.astype(np.uint8), tmp_path / "checks.png")
    for actual, path, options in [
        (disc((80.3, 60.2), 30), golden, {"tolerance": 0}),
        (disc((82, 60), 30), golden, {}),
        (np.roll(checks, 1, axis=1).astype(np.uint8), tmp_path / "checks.png", {}),
    ]:
        with pytest.raises(AssertionError):
            assert_matches(actual, path, **options)


@given(st.integers(0, 63), st.integers(0, 47), st.booleans())
def test_one_spark_of_one_pixel_fails_on_a_lit_floor(renderer, tmp_path, x, y, missing):
    floor = gfx.Lighting(gfx.Ramp(gfx.Worley(9), ["#333", "#888"]), [gfx.Light((20, 20), 60)])
    plain = renderer.render(floor, 0).array()
    spark = plain.copy()
    spark[y, x, :3] = 255, 220, 120
    write_golden(spark if missing else plain, tmp_path / "floor.png")
    with pytest.raises(AssertionError, match=rf"at \({x}, {y}\)"):
        assert_matches(plain if missing else spark, tmp_path / "floor.png")


@pytest.mark.parametrize("opaque", [(255, 255, 255, 255), (0, 0, 0, 255)])
@pytest.mark.parametrize("clear", [(255, 255, 255, 0), (0, 0, 0, 0)])
def test_opaque_against_transparent_fails(tmp_path, opaque, clear):
    write_golden(picture(clear), tmp_path / "clear.png")
    assert_matches(picture((7, 200, 7, 0)), tmp_path / "clear.png")
    with pytest.raises(AssertionError):
        assert_matches(picture(opaque), tmp_path / "clear.png")


def test_missing_broken_or_resized_golden_fails(renderer, grey):
    frame = renderer.render(gfx.Solid((90, 90, 90)))
    with pytest.raises(AssertionError, match="is 40x30, but the picture is 64x48"):
        assert_matches(frame, grey)
    with pytest.raises(AssertionError, match="no golden image"):
        assert_matches(frame, grey.with_name("absent.png"))
    assert not grey.with_name("absent.png").exists()
    grey.write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(AssertionError, match="Cannot read"):
        assert_matches(frame, grey)


def test_what_is_no_picture_is_refused(grey):
    with pytest.raises(gfx.GfxError, match="must be a Frame"):
        assert_matches(gfx.Solid(), grey)


def run_pytest(folder, *options):
    environment = os.environ | {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONPATH": str(Path(__file__).parent.parent),
    }
    command = [sys.executable, "-m", "pytest", "-p", "pytest_gfx", "-q", *options]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_plugin_fails_without_goldens_and_writes_them_when_asked(tmp_path):
    (tmp_path / "test_look.py").write_text(
        "import gfx, pytest\n"
        "@pytest.mark.parametrize('color', ['red', 'rgb(0,0,9)'])\n"
        "def test_solid(gfx_renderer, gfx_golden, color):\n"
        "    gfx_golden(gfx_renderer.render(gfx.Solid(color)))\n"
        "    gfx_golden(gfx_renderer.render(gfx.Solid('blue')))\n"
    )
    missing = run_pytest(tmp_path)
    assert "2 failed" in missing.stdout and "--update-goldens" in missing.stdout
    assert run_pytest(tmp_path, "--update-goldens").stdout.count("Wrote the golden") == 4
    red = PIL.Image.open(tmp_path / "goldens/test_look/test_solid.red.png")
    assert red.size == (320, 180) and red.getpixel((0, 0)) == (255, 0, 0, 255)
    assert "2 passed" in run_pytest(tmp_path).stdout


def test_plugin_costs_nothing_where_it_is_not_used(tmp_path):
    (tmp_path / "conftest.py").write_text(
        "def pytest_addoption(parser):\n    parser.addoption('--update-goldens', default='no')\n"
    )
    (tmp_path / "test_plain.py").write_text(
        "import sys\n"
        "def test_plain(pytestconfig):\n"
        "    assert pytestconfig.getoption('--update-goldens') == 'no'\n"
        "    assert 'pytest_gfx' in sys.modules\n"
        "    assert not {'gfx', 'numpy', 'moderngl', 'PIL'} & set(sys.modules)\n"
    )
    assert "1 passed" in run_pytest(tmp_path).stdout


def test_sixteen_bit_greys_are_compared_by_their_levels(renderer, tmp_path):
    for name in ("dimgray", "silver"):
        renderer.render(gfx.Solid(name)).save(tmp_path / f"{name}.png", bits=16)
    assert_matches(renderer.render(gfx.Solid("silver")), tmp_path / "silver.png", tolerance=0)
    with pytest.raises(AssertionError, match="levels from"):
        assert_matches(tmp_path / "dimgray.png", tmp_path / "silver.png")
