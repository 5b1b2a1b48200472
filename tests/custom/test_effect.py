import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx
from gfx.core.color import srgb_to_linear

WHITE = gfx.Solid("white")


@pytest.fixture
def load(tmp_path):
    def load(header, result="color", name="my_effect.frag"):
        code = f"{header}\nvec4 effect(vec4 color, vec2 pixel) {{ return {result}; }}"
        (tmp_path / name).write_text(code, encoding="utf-8")
        return gfx.effect(tmp_path / name)

    return load


def first_pixel(renderer, scene, time=0):
    return renderer.render(scene, time).linear()[0, 0].tolist()


def test_a_file_becomes_a_documented_class_with_checks(load, tmp_path):
    sway = load("// Sways the\n// image.\nuniform float amount = 4.0;  // [0, 32] Sway in pixels.")
    amount = sway.params["amount"]
    assert (sway.__name__, sway.__doc__) == ("MyEffect", "Sways the image.")
    assert sway.shader.path == tmp_path / "my_effect.frag"
    assert (amount.default, amount.slider, amount.doc) == (4.0, (0, 32), "Sway in pixels.")
    with pytest.raises(ValueError, match=r"MyEffect: amount=33 .* from 0 to 32"):
        sway(WHITE, amount=33)
    with pytest.raises(gfx.GfxError, match="Did you mean 'amount'"):
        sway(WHITE, amuont=3)


def test_every_kind_of_uniform_reaches_the_shader(renderer, load):
    kinds = load(
        """uniform highp float f; uniform int i; uniform uint u; uniform bool b;
        uniform vec2 v; uniform ivec3 iv; uniform bvec2 bv;
        uniform mat2 m; uniform vec2 points[3]; uniform float unused;""",
        "vec4(f + v.y, i + iv.z + int(u - 4000000000u), b && bv.y, m[1][0] + points[1].x)",
    )
    scene = kinds(
        f=lambda t: t,
        i=-3,
        u=4_000_000_001,
        b=True,
        v=(0, 0.5),
        iv=gfx.Keyframes({0: (0, 0, 0), 3: (0, 0, 10)}),
        bv=(False, True),
        m=[(1, 2), (3, 4)],
        points=np.arange(6).reshape(3, 2),
    )
    assert first_pixel(renderer, scene, time=2) == [2.5, 5, 1, 5]
    for wrong in [{"i": 2**31}, {"u": -1}, {"iv": (0.5, 0, 0)}, {"v": 1}, {"points": [1, 2]}]:
        with pytest.raises(ValueError, match=next(iter(wrong))):
            kinds(**wrong)


@pytest.mark.parametrize(
    ("code", "default"),
    [
        ("uniform float x = -1.5e1f;", -15),
        ("uniform float\n  w = 1.,\n  x = .5; // [0, 1]", 0.5),
        ("uniform float x; /* [2, ] */", 2),
        ("#define HALF (1.0 / 2)\nconst float K = 3;\nuniform float x = HALF + K / 2;", 2),
        ("uniform float x = radians(180.0) - GFX_PI;", pytest.approx(0, abs=1e-9)),
        ("uniform int x = 0xFF / 2;", 127),
        ("uniform bool x = true;", True),
        ("uniform vec3 x = vec3(vec2(2), 1) * 0.5;", (1, 1, 0.5)),
        ("uniform mat2 x = mat2(2.0);", ((2, 0), (0, 2))),
        ("uniform float[] x = float[](1.0, 2.0);", (1, 2)),
        ("#define KNOB(n, v) uniform float n = v;\nKNOB(x, 3.0)", 3),
        ("#if 0\nuniform float x = 1.0;\n#endif\n//uniform int x;\nuniform float x = 2.0;", 2),
    ],
)
def test_defaults_are_read_as_glsl_reads_them(load, code, default):
    assert load(code)().x == default


def test_colours_are_given_in_srgb_and_arrive_linear_and_premultiplied(renderer, load):
    paint = load("uniform vec4 ink = vec4(1.0, 0.5, 0.0, 0.5); // [Colour] Ink.", "ink")
    # With a source it is not drawn first, which on a GPU would round it to half floats.
    expected = [0.5, srgb_to_linear(0.5) / 2, 0, 0.5]
    assert first_pixel(renderer, paint(WHITE)) == pytest.approx(expected)
    assert first_pixel(renderer, paint(ink="blue")) == [0, 0, 1, 1]


def test_further_passes_are_inputs_as_colour_or_data(renderer, load):
    inputs = load(
        """uniform sampler2D light;
        uniform sampler2D heights; // [data]
        uniform sampler2D spare; // [optional]""",
        "vec4(gfx_sample(light, pixel).r, gfx_texel(heights, pixel).r, "
        "gfx_texel(spare, pixel).a, 1)",
    )
    grey = gfx.Solid((0.5, 0.5, 0.5))
    expected = [float(srgb_to_linear(0.5)), 0.5, 0, 1]
    assert first_pixel(renderer, inputs(light=grey, heights=grey)) == pytest.approx(expected, 1e-3)
    with pytest.raises(gfx.GfxError, match="needs 'heights'"):
        inputs(light=grey)


def test_a_generator_can_use_the_noise_library_and_is_kept(renderer, load):
    header = '// [data] Heights.\n#include "lib/perlin.glsl"'
    heights = load(header, "vec4(vec3(gfx_perlin(pixel / 9.0, 1u)), 1)")()
    frame = renderer.render(heights)
    assert frame.linear()[..., 0].std() > 0.05
    np.testing.assert_allclose(frame.array() / 255, frame.linear().clip(0, 1), atol=0.6 / 255)
    fading = gfx.Vignette(heights, strength=lambda t: t)
    for time in (0.1, 0.2):
        renderer.render(fading, time)
    assert (renderer.stats.passes, renderer.stats.draw_calls) == (1, 1)


def test_only_an_effect_that_reads_the_time_runs_again(renderer, load):
    clock, still = load("", "vec4(gfx_time)", "a.frag")(WHITE), load("")(WHITE)
    assert [first_pixel(renderer, clock, time)[0] for time in (1, 2)] == [1, 2]
    for time in (1, 2):
        renderer.render(still, time)
    assert renderer.stats.passes == 0


def test_a_uniform_can_have_any_name(renderer, load):
    taken = ["source", "at", "shader", "draw", "params", "origin", "type", "from", "_checked"]
    free = ["self", "time", "image", "size", "_Color", "a", "main", "cls", "name"]
    header = "".join(f"uniform float {name};\n" for name in taken + free)
    named = load(header, f"color * ({' + '.join(taken + free)})")
    values = {name: 2.0**i for i, name in enumerate([f"{name}_" for name in taken] + free)}
    assert first_pixel(renderer, named(WHITE, **values))[0] == sum(values.values())
    with pytest.raises(gfx.GfxError, match="Did you mean 'origin_'"):
        named(origin=1)


def test_a_sampler_named_source_is_the_source(renderer, load):
    doubled = load("uniform sampler2D source;", "color + texture(source, pixel / gfx_size)")
    assert first_pixel(renderer, doubled(WHITE)) == [2, 2, 2, 2]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("uniform float x = 2.0; // [0, 1]", "default is not allowed.*from 0 to 1"),
        ("uniform float x; // [1, 0]", "leaves it no value"),
        ("uniform float x; // [0,5, 1,5]", "must be two numbers"),
        ("uniform float x; // [0..1]", r"it can have \[low, high\]"),
        ("uniform float x; // [0, 1", "never closed"),
        ("uniform vec2 x; // [color]", "means nothing here"),
        ("uniform vec3 x = vec3(2.0); // [color]", "must be a colour"),
        ("uniform vec3 x = vec3(1, 2);", "needs 3 numbers"),
        ("uniform float x = 1.0 / 0.0;", "write plain numbers"),
        ("const float y = y; uniform float x = y;", "write plain numbers"),
        ("uniform float x[100000000];", "from 1 to 1024 elements"),
        ("uniform samplerCube x;", "must be a float"),
        ("uniform Block { float x; };", "must be a float"),
        ("uniform float gfx_time;", "reserved"),
        ("in vec2 uv;", "no in or out"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_line(load, code, message):
    with pytest.raises(gfx.ShaderError, match=rf"my_effect\.frag:2: .*{message}"):
        load(f"\n{code}")


@pytest.mark.parametrize("code", ["", "void main() {}", "vec3 effect(vec2 p) { return p.xyy; }"])
def test_a_file_without_the_function_is_told_its_signature(tmp_path, code):
    (tmp_path / "a.frag").write_text(code)
    with pytest.raises(gfx.ShaderError, match=r"vec4 effect\(vec4 color, vec2 pixel\)"):
        gfx.effect(tmp_path / "a.frag")


@pytest.mark.parametrize("path", ["missing.frag", ".", None, "vec4 effect() {}" * 99])
def test_what_is_not_a_file_is_refused(path):
    with pytest.raises(gfx.GfxError):
        gfx.effect(path)


def soup(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=6).map("".join)


@settings(max_examples=300)
@given(
    st.sampled_from(["float", "int", "bool", "vec3", "uvec2", "mat2", "sampler2D", "", "struct"]),
    st.just("x") | soup("x", "at", "[2]", "[]", ",", "\n#if 0\n", "\n#else\n", "{", "}", " "),
    st.just("") | soup("=", "= 1", ".5", "e99", "vec3(1)", "(", ")", "-", "/0", "true", "x", "[]"),
    soup("[", "]", "[0, 1]", "[,]", "[color]", "[data]", ",", "inf", "nan", "-1", "1e999", " "),
)
def test_any_declaration_loads_or_is_refused_with_a_line(load, kind, name, value, comment):
    try:
        made = load(f"uniform {kind} {name} {value}; // {comment}")
    except gfx.GfxError as error:
        assert re.search(r"my_effect\.frag:\d+: ", str(error))
    else:
        inputs = {name: WHITE for name, p in made.params.items() if hasattr(p, "types")}
        assert made(**inputs).at(0).source is not None


def test_source_text_makes_an_effect_that_a_scene_file_refuses(renderer, tmp_path):
    code = "uniform float a = 0.5;\r\nvec4 effect(vec4 c, vec2 p) { return vec4(a, a, a, 1); }"
    scene = gfx.effect(code)(a=0.25)
    assert renderer.render(scene, 0).linear()[0, 0, 0] == 0.25
    with pytest.raises(gfx.ShaderError, match="<text>:2: "):
        renderer.render(gfx.effect(code.replace("(a, a", "(b, a"))(), 0)
    with pytest.raises(gfx.GfxError, match="made from GLSL text"):
        gfx.save(scene, tmp_path / "scene.toml")
    (tmp_path / "scene.toml").write_text(f"version = 1\noutput = 'a'\n[a]\ntype = '''{code}'''")
    with pytest.raises(gfx.GfxError, match="Put it in a file"):
        gfx.load(tmp_path / "scene.toml")
