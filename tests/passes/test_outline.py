import numpy as np
import pytest
from references.splines import coverage, error

import gfx

CLEAR = gfx.Solid("transparent")


def sprite(alpha=255):
    pixels = np.zeros((48, 64, 4), np.uint8)
    pixels[14:30, 20:40] = 255, 0, 0, alpha
    return gfx.Image(pixels)


@pytest.mark.parametrize("width", [1, 2.5, 9])
@pytest.mark.parametrize("zoom", [1, 2])
def test_the_line_round_a_disc_is_a_smooth_ring(renderer, width, zoom):
    disc = gfx.Splines(CLEAR, gfx.polyline([(32.3, 23.8)] * 2), 24 / zoom, "red")
    scene = gfx.Outline(disc, "blue", width / zoom)
    pixels = renderer.render(scene, 0, gfx.Camera((32.3, 23.8), zoom)).linear()
    expected = coverage(lambda p: np.linalg.norm(p - (32, 24), axis=-1) - 12 - width, (64, 48))
    assert error(pixels[..., 3], expected) < 0.02
    assert abs(pixels[..., 3] - expected).max() < 0.3
    assert pixels[24, 32].tolist() == [1, 0, 0, 1]


def test_pixel_art_gets_whole_pixels_along_its_sides(renderer):
    pixels = renderer.render(gfx.Outline(sprite(), "lime", 2, intensity=3), 0).linear()
    assert pixels[20, 16:22, 1] == pytest.approx([0, 0, 3, 3, 0, 0])
    assert pixels[28:34, 30, 1] == pytest.approx([0, 0, 3, 3, 0, 0])


def test_a_translucent_middle_stays_clear_of_the_line(renderer):
    pixels = renderer.render(gfx.Outline(sprite(160), "lime", 3), 0).linear()
    assert not pixels[16:28, 22:38, 1].any()
    assert pixels[20, 16:20, 1] == pytest.approx([0, 1, 1, 1], abs=0.01)


def test_a_faint_layer_or_no_width_changes_nothing(renderer):
    for scene in (gfx.Outline(sprite(40), width=3), gfx.Outline(sprite(), width=0)):
        expected = renderer.render(scene.source, 0).array()
        assert np.array_equal(renderer.render(scene, 0).array(), expected)
    assert renderer.render(gfx.Outline(sprite(40), threshold=0.1), 0).array()[20, 19, 3] == 255
