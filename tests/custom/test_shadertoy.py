import numpy as np
import pytest

import gfx


def toy(body, before=""):
    return f"{before}\nvoid mainImage(out vec4 O, in vec2 U) {{\n{body}\n}}\n"


def shown(renderer, *args, time=0, **options):
    return renderer.render(gfx.shadertoy(*args, **options), time).array()


SHOW = toy("O = texture(iChannel0, U / iResolution.xy);")
COUNT = toy("O = iFrame == 0 ? vec4(0.2) : texelFetch(iChannel0, ivec2(U), 0) + 1.0 / 255.0;")
PHOTO = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)


def test_the_picture_is_opaque_srgb_with_y_up(renderer, tmp_path):
    (tmp_path / "uv.glsl").write_text(toy("O = vec4(U / iResolution.xy, 7.0, 0.0);"))
    pixels = shown(renderer, tmp_path / "uv.glsl")
    x, y = np.meshgrid((np.arange(64) + 0.5) / 64, 1 - (np.arange(48) + 0.5) / 48)
    assert pixels == pytest.approx(np.dstack([x, y, x**0, x**0]) * 255, abs=0.51)
    grey = renderer.render(gfx.Grade(gfx.shadertoy(toy("O = vec4(0.5);"))), 0).linear()
    assert grey[0, 0] == pytest.approx([0.214, 0.214, 0.214, 1], abs=1e-3)


def test_clocks_mouse_and_gl_frag_coord(renderer):
    code = toy("O = vec4(iTime, iFrame, iTimeDelta * iMouse.y + dFdy(gl_FragCoord.y), 1) / 255.0;")
    pixels = shown(renderer, code, time=3, rate=30, iMouse=(0, 300, 0, 0))
    assert pixels[0, 0].tolist() == [3, 90, 11, 255]


def test_a_shader_without_a_clock_is_kept(renderer):
    scene = gfx.shadertoy(toy("O = vec4(U, 0, 1);"))
    for time in range(3):
        renderer.render(scene, time)
    assert renderer.stats.passes == 0


@pytest.mark.parametrize("given", [PHOTO, gfx.Image(PHOTO)], ids=["image", "pass"])
def test_a_channel_is_upright_and_holds_its_own_numbers(renderer, given):
    for channels in ([given], {0: given}, {"iChannel0": given}, {"Image": [given]}):
        assert np.array_equal(shown(renderer, SHOW, channels=channels)[..., :3], PHOTO)


def test_a_channel_repeats_unless_its_settings_say_otherwise(renderer):
    code = toy("O = texture(iChannel1, U / iChannelResolution[1].xy);")
    tile = PHOTO[:16, :16]
    assert np.array_equal(
        shown(renderer, code, channels=[None, tile])[..., :3], np.tile(tile, (3, 4, 1))
    )
    settings = {"source": tile, "wrap": "clamp", "filter": "nearest", "vflip": False}
    pixels = shown(renderer, code, channels={1: settings})[..., :3]
    assert np.array_equal(pixels[::-1], np.pad(tile, [(0, 32), (0, 48), (0, 0)], "edge"))


def test_a_buffer_steps_at_its_rate_whatever_the_frames(renderer):
    scene = gfx.shadertoy(SHOW, {"A": COUNT})
    levels = [renderer.render(scene, time).array()[0, 0, 0] for time in (0, 0.1, 0.11, 1, 0.5)]
    assert levels == [51, 57, 57, 111, 81]


def test_buffers_run_in_order_with_a_common_tab_and_their_own_channels(renderer):
    common = "uniform float gain = 1.0;  // [0, 4]\n"
    common += "vec4 at(sampler2D s) { return texelFetch(s, ivec2(0), 0); }"
    buffers = [
        COUNT,
        toy("O = at(iChannel0) * gain;"),
        toy("O = at(iChannel0);"),
        toy("O = vec4(iFrame + 1);"),
    ]
    image = toy("O = vec4(at(iChannel0).r, at(iChannel1).r / 255.0, iResolution.x / 255.0, 1);")
    channels = {"A": ["A"], "Buffer B": ["A"], "C": ["D"], "image": ["B", "C"]}
    scene = gfx.shadertoy(image, buffers, channels, common, gain=2, rate=10, size=(8, 6))
    assert renderer.render(scene, 1).array()[0, 0].tolist() == [122, 10, 8, 255]
    assert scene.params["gain"].slider == (0, 4)


def test_a_shader_that_joins_a_running_scene_starts_at_frame_0(renderer):
    renderer.render(gfx.Solid(), 100)
    assert shown(renderer, SHOW, [COUNT], time=100.01)[0, 0, 0] == 51


def test_a_discarded_pixel_of_a_buffer_stays(renderer):
    once = toy("if (iFrame > 0) discard; O = vec4(0.4);")
    assert shown(renderer, SHOW, [once], time=0.1)[9, 9, 0] == 102


def test_what_webgl_allows_runs_unchanged(renderer):
    before = """precision highp float;
        uniform float iTime;
        #define FOR(n) for (int i = 0; i < n; i++) {
        struct Hit { float t, u; vec2 at; };
        float total;
        float noise2(vec2 p) { return 0.1; }  // Tromsø
    """
    body = """vec3 a, b = vec3(max(0.1, 0.0), 0, 0), c; Hit hit = Hit(0.0, 0.0, vec2(0));
        for (float i; i++ < 2.0;) O += 0.1;
        FOR(2) total += noise2(U); }
        O.rgb += a + c + total + hit.t + unpackHalf2x16(packHalf2x16(vec2(0.0))).x;"""
    assert shown(renderer, toy(body, before))[0, 0].tolist() == [102, 102, 102, 255]


def test_one_tab_is_an_effect_and_goes_in_a_scene_file(renderer, tmp_path):
    (tmp_path / "show.glsl").write_text(SHOW)
    gfx.save(
        gfx.shadertoy(tmp_path / "show.glsl", channels=[gfx.Image(PHOTO)]), tmp_path / "a.toml"
    )
    assert np.array_equal(renderer.render(gfx.load(tmp_path / "a.toml"), 0).array()[..., :3], PHOTO)
    with pytest.raises(gfx.GfxError, match="several tabs"):
        gfx.save(gfx.shadertoy(tmp_path / "show.glsl", [COUNT]), tmp_path / "b.toml")


def test_an_error_gives_its_own_tab_and_line(renderer, tmp_path):
    (tmp_path / "a.glsl").write_text(toy("O = nothing;"))
    with pytest.raises(gfx.ShaderError, match=r"a\.glsl:3: .*nothing"):
        shown(renderer, SHOW, [tmp_path / "a.glsl"], common="float one;\nfloat two;\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "float x;\n"}, "needs a function mainImage"),
        ({"buffers": {"E": COUNT}}, 'buffers=.*"A" to "D"'),
        ({"channels": ["B"]}, "reads buffer B, which was not given"),
        ({"channels": {"A": ["A"]}}, "has no tab 'A'"),
        ({"channels": [None] * 5}, "up to four"),
        ({"channels": [{"source": PHOTO, "warp": "clamp"}]}, "Did you mean 'wrap'"),
        ({"channels": [3]}, "iChannel0=3"),
        ({"imouse": (0, 0, 0, 0)}, "Did you mean 'iMouse'"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(gfx.GfxError, match=message):
        gfx.shadertoy(**{"path": SHOW} | options)
