import numpy as np
import pytest

import gfx

SCENE = """version = 1
output = "lines"
scale_to_cover = false
[letters]
type = "Shapes"
source = { type = "Solid" }
shapes = { type = "text_paths", text = "go.io", size = 24, position = [2, 30] }
fills = [{ colors = ["red", "blue"], kind = "radial" }]
[lines]
type = "Splines"
source = "letters"
points = [{ type = "svg_paths", file = "art/logo.svg" }, { type = "text_paths", text = "," }]
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/logo.svg").write_text('<svg><circle cx="40" cy="38" r="8"/></svg>')
    (tmp_path / "scene.toml").write_text(SCENE)
    return tmp_path / "scene.toml"


def test_text_and_svg_load_and_save_as_python_draws_them(renderer, file):
    word = gfx.text_paths("go.io", size=24, position=(2, 30))
    letters = gfx.Shapes(gfx.Solid(), word, fills=[gfx.Fill(["red", "blue"], "radial")])
    paths = gfx.svg_paths(file.parent / "art/logo.svg") + gfx.text_paths(",")
    expected = renderer.render(gfx.Splines(letters, paths), 0).array()
    assert np.array_equal(renderer.render(gfx.load(file), 0).array(), expected)
    gfx.save(gfx.load(file), file)
    assert np.array_equal(renderer.render(gfx.load(file), 0).array(), expected)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("size = 24", "sise = 24", r":7: .*Did you mean 'size'"),
        ('text = "go.io"', 'font = "a.ttf"', ":7: .*text_paths needs 'text'"),
        ("logo.svg", "none.svg", ":12: .*none.svg: cannot read it"),
    ],
)
def test_a_mistake_gives_its_line(file, right, wrong, message):
    file.write_text(SCENE.replace(right, wrong))
    with pytest.raises(gfx.GfxError, match=message):
        gfx.load(file)
