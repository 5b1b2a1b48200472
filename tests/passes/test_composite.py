import numpy as np
import pytest

import gfx


def hard_light(b, s):
    return np.where(s <= 0.5, b * 2 * s, b + (2 * s - 1) - b * (2 * s - 1))


def soft_light(b, s):
    d = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (d - b))


def lum(c):
    return (c @ (0.3, 0.59, 0.11))[..., None]


def set_lum(c, wanted):
    c = c + wanted - lum(c)
    low, high = c.min(axis=-1, keepdims=True), c.max(axis=-1, keepdims=True)
    c = np.where(low < 0, wanted + (c - wanted) * wanted / (wanted - low), c)
    return np.where(high > 1, wanted + (c - wanted) * (1 - wanted) / (high - wanted), c)


def set_sat(c, other):
    spread = np.ptp(other, axis=-1, keepdims=True) / np.ptp(c, axis=-1, keepdims=True)
    return (c - c.min(axis=-1, keepdims=True)) * spread


# The mixing functions of the W3C's Compositing and Blending Level 1, on straight colour.
MIXES = {
    "alpha": lambda b, s: s,
    "normal": lambda b, s: s,
    "add": np.add,
    "multiply": np.multiply,
    "screen": lambda b, s: b + s - b * s,
    "lighten": np.maximum,
    "darken": np.minimum,
    "overlay": lambda b, s: hard_light(s, b),
    "hard-light": hard_light,
    "soft_light": soft_light,
    "color-dodge": lambda b, s: np.minimum(1, b / (1 - s)),
    "color-burn": lambda b, s: 1 - np.minimum(1, (1 - b) / s),
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: set_lum(set_sat(s, b), lum(b)),
    "saturation": lambda b, s: set_lum(set_sat(b, s), lum(b)),
    "color": lambda b, s: set_lum(s, lum(b)),
    "luminosity": lambda b, s: set_lum(b, lum(s)),
}


def layer(seed):
    straight = np.random.default_rng(seed).random((48, 64, 4))
    rgb, alpha = straight[..., :3], straight[..., 3:]
    # What half floats hold exactly, since dodge and hue magnify any rounding.
    rgb = (rgb * alpha).astype("f2").astype(float) / (alpha := alpha.astype("f2").astype(float))
    return rgb.clip(0, 1 - 1e-9), alpha, gfx.Image(np.dstack([rgb * alpha, alpha]))


@pytest.mark.parametrize("mode", MIXES)
def test_modes_follow_the_w3c_formula(renderer, mode):
    (below, b, under), (above, a, over) = layer(1), layer(2)
    a = a * 0.75
    rgb = a * (1 - b) * above + a * b * MIXES[mode](below, above) + (1 - a) * b * below
    actual = renderer.render(gfx.Composite(under, over, mode=mode, opacity=0.75), 0).linear()
    assert actual == pytest.approx(np.dstack([rgb, a + b - a * b]), abs=2e-3)


def test_mask_and_erase_split_the_source(renderer):
    (below, b, under), (_, a, over) = layer(1), layer(2)
    for mode, kept in (("mask", a), ("erase", 1 - a)):
        actual = renderer.render(gfx.Composite(under, over, mode=mode), 0).linear()
        assert actual == pytest.approx(np.dstack([below * b, b]) * kept, abs=2e-3)


def test_screen_never_darkens_hdr(renderer):
    bright = gfx.Image(np.full((48, 64, 3), 3.0))
    assert renderer.render(gfx.Composite(bright, bright, mode="screen"), 0).linear()[0, 0, 0] == 3


def test_in_srgb_a_middle_grey_overlay_changes_nothing(renderer):
    source = gfx.Solid("#c86428")
    for mode, over, expected in [
        ("overlay", (0.5,) * 3, [200, 100, 40]),
        ("alpha", (0.0, 0.0, 0.0, 0.5), [100, 50, 20]),
    ]:
        scene = gfx.Composite(source, gfx.Solid(over), mode, mix="srgb")
        assert renderer.render(scene, 0).array()[0, 0, :3].tolist() == expected


@pytest.mark.parametrize("mode", ["overlay", "color-burn", "hue", "soft-light"])
def test_light_above_white_survives_the_bounded_modes(renderer, mode):
    bright = gfx.Image(np.full((48, 64, 3), 3.0))
    scene = gfx.Composite(bright, gfx.Solid("gray"), mode)
    assert renderer.render(scene, 0).linear()[0, 0] == pytest.approx([3, 3, 3, 1], rel=2e-3)


def test_a_solid_on_top_takes_no_texture():
    with gfx.Renderer((256, 256)) as renderer:
        plain = renderer.render(gfx.Solid("red")).linear()
        alone = renderer.stats.gpu_bytes
    with gfx.Renderer((256, 256)) as renderer:
        faded = renderer.render(gfx.Composite(gfx.Solid("red"), gfx.Solid("blue"), opacity=0.25))
        assert renderer.stats.gpu_bytes == alone
        assert faded.linear() == pytest.approx(plain * 0.75 + (0, 0, 0.25, 0.25), abs=1e-3)
