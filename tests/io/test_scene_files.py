import os
import re

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx

SCENE = """\
version = 1
size = [64, 48]
output = "mix"

[sky]  # The backdrop.
type = "Solid"
color = "#336699"

[tint]
type = "Solid"
color = { keys = [[0, "red"], [2, "blue"]], ease = "smooth" }

[mix]
type = "Composite"
source = "sky"
over = "tint"
mode = "add"
opacity = 0.5
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "scene.toml").write_bytes(text.encode(encoding))
        return gfx.load(tmp_path / "scene.toml")

    return load


def in_python():
    tint = gfx.Solid(gfx.Keyframes({0: "red", 2: "blue"}, ease="smooth"))
    return gfx.Composite(gfx.Solid("#336699"), tint, mode="add", opacity=0.5)


@pytest.mark.parametrize(
    "text",
    [
        SCENE,
        "\ufeff" + SCENE.replace("\n", "\r\n"),
        SCENE.replace('"Solid"', '"SOLID"').replace("Composite", "composite"),
        SCENE.replace('"add"', '"Add"').replace("smooth", "Smooth"),
        SCENE.replace("[sky]", '["ciel étoilé"]').replace('"sky"', '"ciel étoilé"'),
        SCENE.replace('[[0, "red"], [2, "blue"]]', '{ 0 = "red", "2.0" = "blue" }'),
        SCENE.replace('"sky"', '{ type = "Solid", color = [51, 102, 153] }'),
        SCENE.replace('output = "mix"', "").replace("[mix]", "[output]"),
    ],
    ids=["plain", "windows", "types", "choices", "accents", "keys", "inline", "output"],
)
def test_file_gives_the_same_pixels_as_python(renderer, load, text):
    scene = load(text)
    assert scene.size == (64, 48)
    expected = renderer.render(in_python(), 0.7).array()
    assert (renderer.render(scene, 0.7).array() == expected).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("opacity", "opactiy", r":18: \[mix\] opactiy: .*Did you mean 'opacity'"),
        ("0.5", '"half"', r":18: \[mix\] opacity: .*must be a finite number from 0 to 1"),
        ("0.5", "nan", r":18: \[mix\] opacity: "),
        ("0.5", "0,5", r":18: this is not valid TOML"),
        ('"Composite"', '"Compsite"', r":14: \[mix\] type: .*Did you mean 'Composite'"),
        ('"#336699"', "#336699", r":7: .*colour in quotes"),
        ('"add"', "add", r":17: .*text in quotes"),
        ("[64, 48]", "(64, 48)", r":2: .*square brackets"),
        ('source = "sky"', r'source = "art\sky.png"', r":15: .*paths with /"),
        ('source = "sky"', 'source = "sky.png"', r':15: .*type = "Image", image = "sky.png"'),
        ('"Solid"\ncolor = "#336699"', '"Lighting"\nlights = {}', r":7: .*must be a list"),
        ('"Composite"', "3", r":14: \[mix\] type: .*must be a name"),
        ('"Composite"', '"os.system"', r"There is no type 'os'"),
        ('"Composite"', '"Composite.__init__"', r"has no constructor"),
        ('type = "Composite"', 'typ = "Composite"', r":14: .*Did you mean 'type'"),
        ('type = "Composite"', "", r":13: \[mix\]: needs a type"),
        ('"add"', '"ad"', r":17: \[mix\] mode: .*Did you mean 'add'"),
        ('source = "sky"', 'source = "skye"', r":15: \[mix\] source: .*Did you mean 'sky'"),
        ('source = "sky"', 'source = "mix"', r":15: .*cycle: mix -> mix"),
        ('source = "sky"', "source = 3", r":15: .*must be a Pass"),
        ('source = "sky"', "", r":13: \[mix\]: Composite needs 'source'"),
        ("opacity = ", "opacity =\xa0", r":18: .*column 10 has U\+00A0, no-break space"),
        ('source = "sky"', 'source = "sky\u200b"', r":15: .*U\+200B, zero width space"),
        ('"add"', "\u201cadd\u201d", r":17: .*left double quotation mark"),
        ("0.5", "\u22120.5", r":18: .*minus sign"),
        ("version = 1", "```toml", r":1: .*Delete the ```"),
        ('"sky"', r'{ type = "Image", image = "art\tiles.png" }', r":15: .*paths with /"),
        ("version = 1", "version = 2", r":1: version: 2 needs a newer gfx"),
        ("size =", "sise =", r":2: sise: .*Did you mean 'size'"),
        ("[64, 48]", "[64, 0]", r":2: size: .*whole numbers from 1"),
        ('output = "mix"', "", r'Try output = "mix"'),
        ("ease =", "eas =", r":11: \[tint\] color.eas: .*Did you mean 'ease'"),
        ('"blue"', '"bleu"', r":11: \[tint\] color: .*must be a colour"),
        ('[[0, "red"], [2, "blue"]]', '{ 0.5 = "red" }', r"decimal point in quotes"),
    ],
)
def test_mistake_is_reported_with_its_file_line_and_table(load, old, new, message):
    with pytest.raises(gfx.GfxError, match=message) as error:
        load(SCENE.replace(old, new))
    assert "scene.toml" in str(error.value)


def test_paths_are_relative_to_the_file(renderer, load, tmp_path, monkeypatch):
    (tmp_path / "art").mkdir()
    PIL.Image.new("RGB", (2, 2), (10, 20, 30)).save(tmp_path / "art/été.png")
    (tmp_path / "art/swap.frag").write_text(
        "uniform float gain = 0.0;  // [0, 2] Brightness.\n"
        "vec4 effect(vec4 color, vec2 pixel) { return vec4(color.bgr * gain, 1.0); }\n"
    )
    monkeypatch.chdir(tmp_path / "art")
    text = """[output]\ntype = "art/swap.frag"\ngain = 1\n"""
    text += """source = { type = "Image", image = 'art\\été.png' }\n"""
    assert renderer.render(load(text)).array()[0, 0].tolist() == [30, 20, 10, 255]
    with pytest.raises(gfx.GfxError, match=r"\[output\] source.image: .*absent.png"):
        load(text.replace("été", "absent"))


def test_constructors_and_cameras(load):
    scene = load(
        'pointer = "wall"\n'
        + SCENE
        + "[camera]\ncenter = [5, 6]\nzoom = 2\n"
        + '[wall]\ntype = "occluder.box"\nx = 0\ny = 0\nw = 4\nh = 2\nrotation = 30\n'
    )
    assert (scene.camera.center, scene.camera.zoom) == ((5, 6), 2)
    assert (scene.pointer.position, scene.pointer.rotation) == ((2, 1), 30)


def test_chain_of_thousands_loads_in_order_and_is_refused_in_reverse(load):
    tables = ['[t0]\ntype = "Solid"\n']
    tables += [f'[t{n + 1}]\ntype = "Ramp"\nsource = "t{n}"\n' for n in range(2000)]
    assert isinstance(load('output = "t2000"\n' + "".join(tables)).output, gfx.Ramp)
    with pytest.raises(gfx.GfxError, match="nest too deeply"):
        load('output = "t2000"\n' + "".join(reversed(tables)))


def test_python_scene_imports_its_neighbours_and_reports_its_line(tmp_path):
    (tmp_path / "palette_of_test.py").write_text("SKY = 'teal'\n")
    script = tmp_path / "scene.py"
    script.write_text("import gfx, palette_of_test as p\nscene = gfx.Solid(p.SKY)\n")
    assert gfx.load(script).output.color == "teal"
    for line, message in [("gfx.Solid(colour=1)", "Solid has no"), ("1 / 0", "Zero"), ("(", "Syn")]:
        script.write_text(f"import gfx\nscene = {line}\n")
        with pytest.raises(gfx.GfxError, match=f"scene.py:2: {message}"):
            gfx.load(script)


@pytest.mark.parametrize("name", ["absent.toml", "absent.py", "scene.json", "no_such_demo", 3])
def test_what_is_no_scene_is_refused(name):
    with pytest.raises(gfx.GfxError, match=re.escape(str(name))):
        gfx.load(name)


def test_script_that_opens_the_window_or_exits_does_neither_when_loaded(tmp_path):
    script = tmp_path / "a.py"
    script.write_text("import gfx\nscene = gfx.Solid('red')\ngfx.tweak(scene)\n")
    assert gfx.load(script).output.color == "red"
    script.write_text("\nraise SystemExit('No art.')")
    with pytest.raises(gfx.GfxError, match=r"a\.py:2: SystemExit: No art"):
        gfx.load(script)
    with pytest.raises(gfx.GfxError, match=r"Did you mean '.*a\.py'"):
        gfx.load(tmp_path / "a")


@pytest.mark.parametrize(
    "call", [gfx.save, gfx.apply_preset, gfx.Panel, lambda *given: gfx.record(*given, 1)]
)
def test_what_is_not_a_path_is_refused(call):
    with pytest.raises(gfx.GfxError, match="must be the name or path of a file"):
        call(gfx.Solid(), {"solid": {"color": "red"}})


def test_saved_scene_keeps_arrays_keyframes_and_shared_passes(renderer, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (5, 7, 4), np.uint8)
    image = gfx.Image(pixels)
    scene = gfx.Composite(gfx.Composite(image, in_python(), opacity=0.25), image, mode="multiply")
    gfx.save(scene, tmp_path / "a.toml")
    loaded = gfx.load(tmp_path / "a.toml").output
    assert loaded.over is loaded.source.source
    expected = renderer.render(scene, 0.7).array()
    assert (renderer.render(loaded, 0.7).array() == expected).all()


def test_a_saved_pass_is_not_scaled_but_a_saved_scene_is(renderer, tmp_path):
    lit = gfx.Lighting(gfx.Solid("gray"), [gfx.Light((32, 24), 20)])
    for scene in (lit, gfx.Scene(lit, (128, 96))):
        gfx.save(scene, tmp_path / "a.toml")
        expected = renderer.render(scene, 0).array()
        assert expected.std(axis=(0, 1))[0] > 5
        assert (renderer.render(gfx.load(tmp_path / "a.toml"), 0).array() == expected).all()


@pytest.mark.parametrize(
    "name", ["a\\b.png", 'say "hi".png', "50%#1.png", "a\tb.png", "none", "shot.2024", "\u732b.PNG"]
)
def test_odd_names_survive_saving(renderer, tmp_path, monkeypatch, name):
    if os.name == "nt" and re.search(r'[\\"\t]', name):
        pytest.skip("Windows does not allow this name")
    PIL.Image.new("RGB", (2, 2), (10, 20, 30)).save(tmp_path / name, "PNG")
    shader = tmp_path / f"{name}.fs"
    shader.write_text("vec4 effect(vec4 color, vec2 pixel) { return color.bgra; }")
    monkeypatch.chdir(tmp_path)
    layers = gfx.Composite(gfx.Image(np.zeros((2, 2))), gfx.Image(name))
    gfx.save(gfx.effect(shader)(layers), f"{name}.toml")
    monkeypatch.chdir(tmp_path.parent)
    loaded = gfx.load(tmp_path / f"{name}.toml")
    assert renderer.render(loaded, 0).array()[0, 0].tolist() == [30, 20, 10, 255]


def test_a_file_in_another_encoding_is_refused_with_its_line(load):
    with pytest.raises(gfx.GfxError, match="line 5 is not UTF-8"):
        load(SCENE.replace("backdrop", "d\xe9cor"), "cp1252")


def test_saving_a_function_is_refused_and_writes_nothing(tmp_path):
    with pytest.raises(gfx.GfxError, match=r"\[solid\]: Solid: color=.* use Keyframes"):
        gfx.save(gfx.Solid(lambda time: "red"), tmp_path / "a.toml")
    assert not list(tmp_path.iterdir())


@settings(max_examples=100)
@given(st.integers(0, len(SCENE)), st.integers(0, 12), st.text('[]{}="\n.,1a#\\\0', max_size=4))
def test_damaged_text_loads_or_raises_a_gfx_error(load, start, length, insert):
    try:
        scene = load(SCENE[:start] + insert + SCENE[start + length :])
    except gfx.GfxError as error:
        assert "scene.toml" in str(error)
    else:
        assert isinstance(scene, gfx.Scene)


def test_an_empty_list_is_saved(tmp_path):
    gfx.save(gfx.Splines(gfx.Solid(), []), tmp_path / "a.toml")
    assert gfx.load(tmp_path / "a.toml").output.points == ()
