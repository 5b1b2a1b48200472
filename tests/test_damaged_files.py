"""A damaged file is read and drawn, or refused with a GfxError.

`GFX_SOAK=10000 pytest tests/test_damaged_files.py` tries so many kinds of damage on each.
"""

import json
import os
import re
import warnings
from contextlib import suppress

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48" viewBox="0 0 32 24">
<defs><circle id="dot" cx="2" cy="2" r="3"/></defs>
<g transform="translate(4 2) rotate(10)" style="fill-rule:evenodd">
<path d="M1 1 L9 2 C9 5 7 9 3 8 A3 2 30 0 1 1 1 Z m2 2 h2 v2 q-1 1 -2 0 z"/>
<rect x="12" y="3" width="8" height="6" rx="2"/><use href="#dot" x="20" y="12"/>
<polygon points="2,14 8,15 5,20"/></g></svg>"""

TMX = """<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8"
tileheight="8" infinite="0" renderorder="right-down" nextobjectid="5" tiledversion="1.10">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="tiles.png" width="16" height="8"/>
<tile id="1"><objectgroup id="9"><object id="1" x="1" y="1" width="4" height="5"/></objectgroup>
</tile></tileset>
<layer id="1" name="Walls" width="3" height="2" offsetx="2" offsety="1">
<data encoding="csv">1,0,2,2147483650,1,1</data></layer>
<objectgroup id="2" name="Things">
<object id="2" type="Light" x="4" y="4"><properties>
<property name="radius" type="float" value="30"/></properties><point/></object>
<object id="3" type="Emitter" x="9" y="4"><point/></object>
<object id="4" x="3" y="3" rotation="20"><polygon points="0,0 5,1 2,6"/></object>
</objectgroup></map>"""

_PLACE = {"name": "", "width": 4, "height": 5, "rotation": 10, "visible": True, "x": 4, "y": 4}
_LAYER = {"opacity": 1, "visible": True, "x": 0, "y": 0}
_TILES = {"tilewidth": 8, "tileheight": 8}
TMJ = json.dumps({
    "version": "1.10", "tiledversion": "1.10", "orientation": "orthogonal", "infinite": False,
    "renderorder": "right-down", "nextobjectid": 5, "width": 3, "height": 2, **_TILES,
    "tilesets": [{
        "firstgid": 1, "name": "t", "tilecount": 2, "columns": 2, "margin": 0, "spacing": 0,
        "image": "tiles.png", "imagewidth": 16, "imageheight": 8, **_TILES,
    }],
    "layers": [
        {"id": 1, "name": "Walls", "type": "tilelayer", "width": 3, "height": 2, **_LAYER,
         "data": [1, 0, 2, 2, 1, 1]},
        {"id": 2, "name": "Things", "type": "objectgroup", **_LAYER, "objects": [
            {"id": 2, "type": "Light", **_PLACE}, {"id": 3, "type": "", "ellipse": True, **_PLACE},
        ]},
    ],
})  # fmt: skip

WORDS = ["", "0", "-1", "0.5", "99999", "1e30", "nan", "x", "null", "[]", '"', "<", "4294967297"]


def outlines(path):
    return gfx.Shapes(gfx.Solid("black"), [gfx.svg_paths(path)])


def level(path):
    tiled = gfx.read_tiled(path)
    walls = tiled.occluders("Walls") + tiled.occluders("Things")
    lit = gfx.Lighting(gfx.Image(tiled.image()), tiled.lights(), walls)
    return gfx.Particles(lit, tiled.emitters())


FILES = {"a.svg": (SVG, outlines), "a.tmx": (TMX, level), "a.tmj": (TMJ, level)}


@pytest.fixture
def draw(renderer, tmp_path):
    PIL.Image.new("RGBA", (16, 8), "white").save(tmp_path / "tiles.png")

    def draw(name, text):
        (tmp_path / name).write_text(text)
        return renderer.render(FILES[name][1](tmp_path / name), 0.2).linear()

    return draw


@pytest.mark.parametrize("name", FILES)
def test_the_whole_files_draw_something(draw, name):
    assert draw(name, FILES[name][0])[..., :3].std() > 0.01


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=int(os.environ.get("GFX_SOAK", 60)))
@given(st.lists(st.tuples(st.integers(0, 999), st.sampled_from(WORDS)), min_size=1, max_size=2))
def test_damage_is_drawn_or_refused(draw, name, changes):
    parts = re.split(r"([\w.]+)", FILES[name][0])  # Words are at the odd places.
    for place, word in changes:
        parts[place % (len(parts) // 2) * 2 + 1] = word
    with suppress(gfx.GfxError), warnings.catch_warnings(action="ignore", category=UserWarning):
        assert np.isfinite(draw(name, "".join(parts))).all()
