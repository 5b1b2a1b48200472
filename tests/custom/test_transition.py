import numpy as np
import pytest

import gfx

BLACK, WHITE = gfx.Solid("black"), gfx.Solid("white")
CURTAIN = """// Lifts a curtain.
uniform float height; // = 0.25
uniform vec3 tint /* = vec3(1.0, 0.5, 0.0) */;
uniform ivec2 cells; // = ivec2(4, 2); How many there are.
uniform bool lifts; // = 1
uniform float wide; // = 4. / 3. The aspect that is expected.

vec4 transition(vec2 uv) {
  if (!lifts || cells.x != 4 || abs(ratio - wide) > 0.01) return vec4(0.0);
  if (uv.y < height) return getToColor(uv) * vec4(tint, 1.0);
  return mix(getFromColor(uv), getToColor(uv), progress);
}
"""


@pytest.fixture
def curtain(tmp_path):
    (tmp_path / "curtain.glsl").write_text(CURTAIN)
    return tmp_path / "curtain.glsl"


def share(renderer, progress, kind, **options):
    scene = gfx.Transition(BLACK, WHITE, progress, kind, **options)
    return renderer.render(scene, 0).linear()[..., 0]


@pytest.mark.parametrize("kind", ["fade", "wipe", "iris", "dissolve"])
def test_every_pixel_goes_steadily_from_one_picture_to_the_other(renderer, kind):
    steps = np.array(
        [share(renderer, p, kind, scale=8) for p in (0, 1e-4, 0.3, 0.5, 0.7, 0.9999, 1)]
    )
    assert (steps[0] == 0).all() and (steps[-1] == 1).all()
    assert steps[1].max() < 0.01 and steps[-2].min() > 0.99
    assert (np.diff(steps, axis=0) >= 0).all()
    if kind != "iris":
        assert steps[2:5].mean(axis=(1, 2)) == pytest.approx([0.3, 0.5, 0.7], abs=0.06)


def test_a_wipe_has_a_direction_and_an_iris_closes_on_a_point(renderer):
    down = share(renderer, 0.25, "wipe", direction=90, softness=0)
    assert down[:11].min() == 1 and down[13:].max() == 0
    left = 1 - share(renderer, 0.9, "iris", center=(20, 30), softness=0)
    assert np.argwhere(left > 0.5).mean(axis=0) + 0.5 == pytest.approx([30, 20])
    assert left.sum() == pytest.approx(np.pi * (0.1 * np.hypot(44, 30)) ** 2, rel=0.2)


def test_a_file_gets_its_defaults_srgb_colours_and_y_up(renderer, curtain):
    pixels = renderer.render(gfx.Transition(BLACK, WHITE, 0.2, curtain), 0).array()
    assert pixels[35, 9].tolist() == [51, 51, 51, 255]
    assert pixels[36, 9].tolist() == pytest.approx([255, 127.5, 0, 255], abs=0.5)
    higher = gfx.Transition(BLACK, WHITE, 0.2, str(curtain), uniforms={"height": 0.5})
    assert renderer.render(higher, 0).array()[24, 9, 0] == 255


def test_effect_makes_a_class_of_a_transition(renderer, curtain):
    cls = gfx.effect(curtain)
    assert list(cls.params) == [
        "source",
        "to",
        "progress",
        "height",
        "tint",
        "cells",
        "lifts",
        "wide",
    ]
    assert cls.params["cells"].doc == "How many there are."
    assert renderer.render(cls(BLACK, WHITE, 0.2), 0).array()[0, 0, 0] == 51


def test_a_file_goes_in_and_out_of_a_scene_file(renderer, curtain, tmp_path):
    progress = gfx.Keyframes({0: 0, 1: 1})
    inner = gfx.Transition(BLACK, WHITE, progress, curtain, uniforms={"tint": (0, 1, 0)})
    scene = gfx.effect(curtain)(inner, WHITE, 0.1, height=0.1)
    gfx.save(scene, tmp_path / "scene.toml")
    assert 'kind = "curtain.glsl"' in (tmp_path / "scene.toml").read_text()
    expected = renderer.render(scene, 0.5).array()
    assert np.array_equal(renderer.render(gfx.load(tmp_path / "scene.toml"), 0.5).array(), expected)


def test_mistakes_are_named(curtain):
    for options, message in [
        ({"kind": "wype"}, "Did you mean 'wipe'"),
        ({"kind": "nowhere.glsl"}, "Cannot read .*nowhere.glsl"),
        ({"kind": "vec4 effect(vec4 c, vec2 p) { return c; }"}, "must have a function vec4 trans"),
        ({"kind": curtain, "uniforms": {"hight": 1}}, "Did you mean 'height'"),
        ({"kind": curtain, "uniforms": {"height": "tall"}}, "height='tall'"),
        ({"kind": f"uniform sampler2D luma;\n{CURTAIN}"}, "reads another picture, 'luma'"),
    ]:
        with pytest.raises(gfx.GfxError, match=message):
            gfx.Transition(BLACK, WHITE, **options)
