"""A GPU's half-float targets, whichever way its driver rounds to them."""

import moderngl
import numpy as np
import pytest
from catalog import example, shown

import gfx


def toward_zero(values):
    halves = values.clip(-65504, 65504).astype(np.float16)
    return np.where(abs(halves) > abs(values), np.nextafter(halves, np.float16(0)), halves)


def nearest(values):
    with np.errstate(over="ignore"):
        return values.astype(np.float16)


def upward(values):
    with np.errstate(over="ignore"):
        halves = nearest(values)
        return np.where(halves < values, np.nextafter(halves, np.float16("inf")), halves)


@pytest.fixture(params=[toward_zero, nearest, upward])
def halves(request, monkeypatch):
    """A renderer whose half floats are really floats, which NumPy rounds after each draw."""
    make, render = moderngl.Context.texture, moderngl.VertexArray.render

    def texture(ctx, size, components, dtype):
        made = make(ctx, size, components, dtype=dtype.replace("f2", "f4"))
        made.extra = dtype
        if dtype == "f2":
            made.write = lambda data: None  # `--pretend-gpu` would fill it as halves.
        return made

    def draw(vertex_array, *arguments, **options):
        render(vertex_array, *arguments, **options)
        for target in vertex_array.ctx.fbo.color_attachments:
            if target.extra == "f2":
                rounded = request.param(np.frombuffer(target.read(), np.float32))
                moderngl.Texture.write(target, rounded.astype(np.float32))

    monkeypatch.setattr(moderngl.Context, "texture", texture)
    monkeypatch.setattr(moderngl.VertexArray, "render", draw)
    with gfx.Renderer((64, 48)) as renderer:
        renderer._device.color_format = "f2"
        yield renderer


def test_every_level_comes_back_through_any_number_of_targets(halves):
    pixels = np.full((48, 64, 4), 255, np.uint8)
    pixels[..., :3] = np.arange(48 * 64 * 3).reshape(48, 64, 3) % 256
    scene = gfx.Image(pixels)
    for _ in range(12):
        # Each pair of grades changes nothing but a float's last bits, and each blur is a target.
        scene = gfx.Blur(gfx.Grade(gfx.Grade(scene, exposure=0.3), exposure=-0.3), 0)
    frame = halves.render(gfx.Dither(gfx.Lighting(scene, darkness=0)), 0)
    np.testing.assert_array_equal(frame.array(), pixels)
    assert frame.linear().max() == 1


@pytest.mark.parametrize(
    ("cls", "options"),
    [
        (gfx.Tree, {"leaf_intensity": 1e15, "leaves": 200}),
        (gfx.Emitter, {"intensity": 65504, "blend": "add", "size": 20}),
        (gfx.Emitter, {"intensity": 1000, "blend": "multiply", "size": 20}),
        (gfx.Emitter, {"intensity": 65504, "size": 20}),
        (gfx.Sprites, {"intensity": 1e4, "blend": "add", "position": [(20, 20)] * 20}),
    ],
)
def test_light_beyond_their_range_stays_finite(halves, cls, options):
    pixels = halves.render(shown(example(cls, **options)), 0.5).linear()
    assert np.isfinite(pixels).all() and pixels.max() > 30000


def test_the_driver_is_left_no_rounding_of_levels_to_do(renderer):
    class Bytes(gfx.Pass):
        def draw(self, canvas):
            target = canvas.target(dtype="f4")
            target.dtype = "f1"  # What would go to an 8-bit target, unconverted.
            canvas.paint(target, canvas.shade("solid.frag", {"color": levels / 255}))
            target.dtype = "f4"
            return gfx.Picture.of(target)

    levels = np.array([0.45, 7.55, 200.45, 254.55])
    assert renderer.render(Bytes(), 0).linear()[0, 0] * 255 == pytest.approx([0, 8, 200, 255])
