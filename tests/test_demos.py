"""Each demo's screenshot is its golden. `pytest --update-goldens` renews them."""

from pathlib import Path

import pytest

import gfx
from gfx.app.cli import DEMO_TIME
from gfx.io.loading import demos

SCREENSHOTS = Path(__file__).parent.parent / "screenshots"


@pytest.mark.parametrize("name", demos())
def test_demo_matches_its_screenshot(renderer, gfx_golden, name):
    scene = gfx.load(name)
    renderer.resize(scene.size)
    gfx_golden(renderer.render(scene, DEMO_TIME), SCREENSHOTS / f"{name}.png")
