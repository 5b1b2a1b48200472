import numpy as np
import pytest

import gfx


def decoded(levels):
    x = levels / 255
    return np.where(x <= 0.04045, x / 12.92, ((x + 0.055) / 1.055) ** 2.4)


@pytest.fixture(params=["software", "gpu"])
def formats(request):
    """A renderer with each set of target formats, whichever driver this is."""
    with gfx.Renderer((256, 256)) as renderer:
        software = request.param == "software"
        renderer._device.color_format = "f4" if software else "f2"
        yield renderer


def test_all_levels_at_all_alphas_survive_a_target(formats):
    level, alpha = np.meshgrid(np.arange(256), np.arange(256))
    pixels = np.dstack([level, 255 - level, level // 2, alpha]).astype(np.uint8)
    frame = formats.render(gfx.Composite(gfx.Solid("transparent"), gfx.Image(pixels)), 0)
    assert (frame.array()[..., 3] == alpha).all()
    assert (frame.array()[8:] == pixels[8:]).all()
    assert frame.linear()[255, :, 0] == pytest.approx(decoded(np.arange(256)), rel=1e-3)


def test_encoding_rounds_to_the_nearest_level(formats):
    levels = np.linspace(0, 255, 256 * 256).reshape(256, 256)
    frame = formats.render(gfx.Image(decoded(levels).astype(np.float32)), 0)
    assert np.abs(frame.array()[..., 0] - levels).max() < 0.51


def test_the_texture_holds_what_the_array_does(formats):
    frame = formats.render(gfx.Solid("#12345678"), 0)
    assert frame.array()[0, 0].tolist() == [0x12, 0x34, 0x56, 0x78]
    texture = frame.texture
    with formats.current():
        assert texture.read()[:4] == bytes.fromhex("12345678")


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_an_array_given_to_a_sampler_is_filtered(renderer, dtype):
    class Stretch(gfx.Pass):
        def draw(self, canvas):
            ends = np.array([[0, np.iinfo(dtype).max]], dtype)
            zero = canvas.shade("solid.frag", {"color": (0, 0, 0, 1)})
            return canvas.shade("ramp.frag", {"table": ends, "low": -1.0, "high": 1.0}, zero)

    assert renderer.render(Stretch(), 0).linear()[0, 0, 0] == pytest.approx(0.5, abs=0.01)
