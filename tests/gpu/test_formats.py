"""What a picture holds, through every kind of pass and out to a viewer."""

import numpy as np
import PIL.Image
import pytest
from catalog import example

import gfx

CLEAR, BLACK = gfx.Solid("transparent"), gfx.Solid("black")
FAR_CORNER = {"position": (60, 44)}
DRAWN_OVER = {
    "Particles": lambda s: gfx.Particles(s, [gfx.Emitter(speed=0, size=2, **FAR_CORNER)]),
    "Splines": lambda s: gfx.Splines(s, [gfx.polyline([(60, 40), (60, 46)])]),
    "Sprites": lambda s: example(gfx.Sprites, source=s, **FAR_CORNER),
    "Meshes": lambda s: gfx.Meshes(s, [example(gfx.Mesh, radius=4, **FAR_CORNER)]),
    "Composite": lambda s: gfx.Composite(s, CLEAR),
}


def dot(source, intensity):
    return gfx.Splines(source, [gfx.polyline([(32, 24)] * 2)], 6, "#ff8040", intensity=intensity)


@pytest.mark.parametrize("over", DRAWN_OVER.values(), ids=DRAWN_OVER)
def test_noise_looks_and_reads_the_same_where_colour_is_drawn_over_it(renderer, over):
    for show in (lambda picture: picture, lambda picture: gfx.Normals(picture, 100)):
        alone, under = (
            renderer.render(show(picture), 0.5).array()[:24, :32].astype(int)
            for picture in (gfx.Perlin(32), over(gfx.Perlin(32)))
        )
        assert abs(alone - under).max() <= 1 and (alone != under).mean() < 0.02


@pytest.mark.parametrize("kind", ["noise", "16-bit"])
def test_blurred_heights_keep_their_precision_on_half_float_targets(renderer, monkeypatch, kind):
    monkeypatch.setattr(renderer._device, "color_format", "f2")
    slope = np.tile(np.arange(64, dtype=np.uint16) * 30 + 40000, (48, 1))
    hills = gfx.Perlin(400) if kind == "noise" else gfx.Image(slope)
    a, b = (renderer.render(gfx.Normals(h, 400), 0).linear() for h in (hills, gfx.Blur(hills, 2)))
    assert abs(a - b)[12:-12, 12:-12].max() < 1 / 255


@pytest.mark.parametrize("finish", [lambda picture: picture, gfx.Tonemap], ids=["plain", "toned"])
@pytest.mark.parametrize("glow", [gfx.Bloom, lambda s: gfx.LightShafts(s, (20, 20))])
def test_a_viewer_shows_a_clear_export_over_black_as_the_opaque_picture(renderer, glow, finish):
    opaque, clear = (renderer.render(finish(glow(dot(s, 9))), 0).image() for s in (BLACK, CLEAR))
    viewed = PIL.Image.alpha_composite(PIL.Image.new("RGBA", clear.size, "black"), clear)
    assert abs(np.asarray(viewed).astype(int) - opaque).max() <= 3
    pixels = np.asarray(clear)
    assert not pixels[pixels[..., 3] == 0].any()


def test_a_glow_leaves_translucent_paint_that_it_does_not_reach_alone(renderer):
    scene = gfx.Bloom(dot(gfx.Solid((60, 90, 30, 128)), 2), radius=4)
    assert renderer.render(scene, 0).array()[0, 0].tolist() == [60, 90, 30, 128]


@pytest.mark.parametrize("placed", [{}, {"position": (0, 0), "scale": 2}], ids=["whole", "scaled"])
def test_an_image_can_be_told_its_alpha(renderer, placed):
    def shown(pixel, dtype, **options):
        image = gfx.Image(np.full((48, 64, 4), pixel, dtype), **placed, **options)
        return renderer.render(image, 0).array()[9, 9]

    straight = shown((200, 100, 0, 128), np.uint8)
    assert shown((100, 50, 0, 128), np.uint8, alpha="premultiplied") == pytest.approx(
        straight, abs=1
    )
    assert (
        shown((1, 0.5, 0, 0.5), "f4", alpha="straight") == shown((0.5, 0.25, 0, 0.5), "f4")
    ).all()


def test_a_long_run_of_new_chains_holds_a_bounded_number_of_programs(monkeypatch):
    monkeypatch.setattr("gfx.gpu.device.MAX_PROGRAMS", 8)
    with gfx.Renderer((8, 8)) as renderer:
        bloom = gfx.Bloom(gfx.Solid(lambda t: (0.9, t / 100, 0.0)))
        first, scene = renderer.render(bloom, 0).array(), gfx.Solid()
        for _ in range(7):  # Too few for the bloom to be forgotten, but its programs go.
            renderer.render(scene := gfx.Grade(scene), 0)
            assert len(renderer._device._programs) <= 8
        renderer.render(bloom, 1)
        assert (renderer.render(bloom, 0).array() == first).all()


def test_uploads_that_go_through_a_buffer_give_the_same_picture(monkeypatch):
    art = np.random.default_rng(0).integers(0, 256, (9, 7, 3), np.uint8)[::-1]
    lit = gfx.Lighting(gfx.Image(art), [gfx.Light((9, 9))], [gfx.Occluder.box(14, 5, 4, 9)])
    with gfx.Renderer((32, 18)) as plain, gfx.Renderer((32, 18)) as staged:
        monkeypatch.setattr(staged._device, "_is_zink", True)
        assert np.array_equal(staged.render(lit, 0).linear(), plain.render(lit, 0).linear())
