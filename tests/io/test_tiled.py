import base64
import json
import zlib

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gfx
from gfx.app.session import Session

TILE = 8
FULL, SLOPE, SHAPED, GLASS, TORCH = 1, 2, 3, 4, 5
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
TILE_SET = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="5" columns="5" {}>
 <image source="{}" width="40" height="8"/>
 <tile id="2">
  <objectgroup><object id="1" x="0.25" y="0" width="3.75" height="2"/></objectgroup></tile>
 <tile id="3"><properties><property name="tint" type="color" value="#ff2040ff"/></properties></tile>
 <tile id="4">
  <objectgroup><object id="1" type="Light" x="2" y="1"><point/></object></objectgroup></tile>
</tileset>"""


def solid_parts():
    """Where each tile blocks, as the reference."""
    y, x = np.mgrid[:TILE, :TILE]
    return {0: x < 0, FULL: x >= 0, SLOPE: y >= x, SHAPED: (x < 4) & (y < 2)}


@pytest.fixture
def write(tmp_path):
    sheet = np.full((TILE, 5 * TILE, 4), 255, np.uint8)
    sheet[:, TILE : 2 * TILE, 3] = 255 * solid_parts()[SLOPE]
    (tmp_path / "sets").mkdir()
    PIL.Image.fromarray(sheet).save(tmp_path / "sets/t.png")
    (tmp_path / "sets/t.tsx").write_text(TILE_SET.format("", "t.png"))

    def write(
        body, header='orientation="orthogonal"', tiles='<tileset firstgid="1" source="sets/t.tsx"/>'
    ):
        size = 'width="4" height="3" tilewidth="8" tileheight="8"'
        (tmp_path / "map.tmx").write_text(f"<map {header} {size}>{tiles}{body}</map>", "utf-8")
        return tmp_path / "map.tmx"

    return write


def layer(gids, more="", name="Walls"):
    cells = ",".join(map(str, np.ravel(gids)))
    data = f'<data encoding="csv">{cells}</data>'
    return f'<layer name="{name}" width="4" height="3" {more}>{data}</layer>'


def objects(*things):
    return f'<objectgroup name="Things">{"".join(things)}</objectgroup>'


def thing(attributes, inside="", **properties):
    listed = "".join(
        f'<property name="{key}" value="{value}"/>' for key, value in properties.items()
    )
    return f"<object {attributes}><properties>{listed}</properties>{inside}</object>"


def winding(occluders):
    """How many times the outlines go round the middle of each pixel of the map."""
    y, x = np.mgrid[:24, :32]
    turns = np.zeros(x.shape)
    for edges in (edges for occluder in occluders for edges in occluder.at(0).shapes(False)):
        ends = np.frombuffer(edges, np.complex64)[:, None, None] - (x + 0.4 + 1j * (y + 0.55))
        turns += np.angle(ends[1::2] / ends[::2]).sum(axis=0) / (2 * np.pi)
    return turns.round()


def corners(occluder):
    return [sorted(map(tuple, np.round(run, 3).tolist())) for run in occluder.points]


def reference(gids):
    def part(gid):
        mask = solid_parts()[gid & 15]
        mask = mask.T if gid & TRANSPOSE else mask
        return mask[:: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1]

    return np.block([[part(gid) for gid in row] for row in np.reshape(gids, (3, 4)).tolist()])


def flipped(kinds):
    gid = st.builds(lambda kind, flips: kind and kind | flips << 29, kinds, st.integers(0, 7))
    return st.lists(gid, min_size=12, max_size=12)


ONE = [0, 0, 0, 0, 0, FULL, 0, 0, 0, 0, 0, 0]


@given(flipped(st.sampled_from([0, FULL, FULL, SHAPED])))
def test_tiles_block_exactly_their_shapes_however_they_are_flipped(write, gids):
    level = gfx.read_tiled(write(layer(gids)))
    assert (winding(level.occluders("Walls")) == reference(gids)).all()


@given(flipped(st.sampled_from([0, FULL, SLOPE])))
def test_tiles_with_no_shapes_block_by_their_art(write, gids):
    level = gfx.read_tiled(write(layer(gids)))
    assert (np.asarray(level.image())[..., 3] == 255 * reference(gids)).all()
    wrong = winding(level.occluders("Walls")) != reference(gids)
    assert wrong.sum() <= TILE * sum(gid & 15 == SLOPE for gid in gids)


def test_a_layer_is_one_outline_with_its_slopes_and_a_light_depth(write):
    level = gfx.read_tiled(write(layer([0] * 4 + [FULL, SLOPE, 0, 0] + [FULL] * 4)))
    (solid,) = level.occluders("Walls")
    (outline,) = corners(solid)
    assert outline == [(0, 8), (0, 24), (9, 8), (16, 15), (16, 16), (32, 16), (32, 24)]
    assert solid.light_depth == TILE and solid.name == "Walls"
    assert level.occluders("Walls", light_depth=3, layers=2)[0].light_depth == 3


def test_a_floor_of_tiles_is_lit_as_one_box(renderer, write):
    level = gfx.read_tiled(write(layer([0] * 4 + [FULL] * 8)))

    def lit(occluders):
        scene = gfx.Lighting(gfx.Solid("white"), [gfx.Light((5, 3), 60)], occluders)
        return renderer.render(scene).linear()

    box = gfx.Occluder.box(0, 8, 32, 16, light_depth=TILE)
    assert lit(level.occluders("Walls")) == pytest.approx(lit([box]), abs=2e-3)


def test_tiles_with_properties_are_solids_of_their_own(write):
    plain, glass = gfx.read_tiled(write(layer([FULL, GLASS] + [0] * 10))).occluders("Walls")
    assert (plain.tint, glass.tint, glass.light_depth) == (None, "#2040ffff", None)


def test_y_up_and_scale_move_shapes_lengths_and_directions(write):
    lamp = thing('type="Light" x="3" y="4"', "<point/>", radius=10, direction=30)
    smoke = thing('type="Emitter" x="3" y="4"', "<point/>", gravity="1, -5", direction=-90)
    level = gfx.read_tiled(write(layer([FULL] + [0] * 11) + objects(lamp, smoke)), True, scale=2)
    assert corners(level.occluders("Walls")[0]) == [[(0, 32), (0, 48), (16, 32), (16, 48)]]
    ((light,), (emitter,)) = level.lights(), level.emitters()
    assert (light.position, light.radius, light.direction) == ((6, 40), 20, -30)
    assert (emitter.gravity, emitter.direction, emitter.scale) == ((1, 5), 90, 2)
    assert level.size == (64, 48)
    assert (winding(gfx.read_tiled(level.path, True).occluders("Walls"))[16:, :8] == 1).all()


def test_groups_add_their_offsets_and_name_their_layers(write):
    inner = layer(ONE, 'offsetx="1"')
    level = gfx.read_tiled(write(f'<group name="Town" offsetx="2" offsety="-3">{inner}</group>'))
    for name in ("Walls", "Town", "Town/Walls"):
        assert corners(level.occluders(name)[0]) == [[(11, 5), (11, 13), (19, 5), (19, 13)]]


def test_an_infinite_map_has_chunks_anywhere_and_may_have_empty_layers(write):
    chunks = "".join(f'<chunk x="{x}" y="-1" width="2" height="1">1,1</chunk>' for x in (-2, 0))
    body = f'<layer name="Walls" width="4" height="3"><data encoding="csv">{chunks}</data></layer>'
    body += '<layer name="Empty" width="4" height="3"><data encoding="csv"/></layer><imagelayer/>'
    level = gfx.read_tiled(write(body, 'orientation="orthogonal" infinite="1"'))
    assert corners(level.occluders("Walls")[0]) == [[(-16, -8), (-16, 0), (16, -8), (16, 0)]]
    assert level.occluders("Empty") == []


def test_every_spelling_of_a_map_gives_the_same_solid(write, tmp_path):
    gids = [FULL, SLOPE | FLIP_X, SHAPED, 0] * 3
    path = write(layer(gids))
    expected = corners(gfx.read_tiled(path).occluders("Walls")[0])
    packed = base64.b64encode(zlib.compress(np.array(gids, "<u4").tobytes())).decode()
    opening = '<layer name="Walls" width="4" height="3"><data'
    as_json = {"width": 4, "height": 3, "tilewidth": 8, "tileheight": 8, "type": "map"}
    as_json["tilesets"] = [{"firstgid": 1, "source": "sets\\t.tsx"}]
    as_json["layers"] = [
        {"type": "tilelayer", "name": "Walls", "width": 4, "height": 3, "data": gids}
    ]
    texts = [
        "\ufeff\n" + path.read_text().replace("><", ">\r\n<"),
        write(layer(gids), tiles=TILE_SET.format('firstgid="1"', "sets/t.png")).read_text(),
        write(
            f'{opening} encoding="base64" compression="zlib">{packed}</data></layer>'
        ).read_text(),
        write(
            opening + ">" + "".join(f'<tile gid="{g}"/>' for g in gids) + "</data></layer>"
        ).read_text(),
        json.dumps(as_json),
    ]
    for text in texts:
        path.write_text(text, "utf-8")
        assert corners(gfx.read_tiled(path).occluders("Walls")[0]) == expected


def test_objects_block_by_their_shapes(write):
    body = objects(
        thing('name="door" x="8" y="4" width="4" height="2" rotation="90"', height=20),
        thing('x="1" y="2"', '<polyline points="0,0 5,5"/>'),
        thing('x="10" y="10" width="8" height="4" visible="0"', "<ellipse/>"),
        thing(f'gid="{SHAPED | FLIP_X}" x="0" y="24" width="16" height="16"'),
        thing('x="1" y="1"', "<point/>"),
        thing('type="Light" x="1" y="1" width="4" height="4"'),
    )
    door, line, oval, tile = gfx.read_tiled(write(body)).occluders("Things")
    assert (corners(door), door.name, door.height) == (
        [[(6, 4), (6, 8), (8, 4), (8, 8)]],
        "door",
        20,
    )
    assert (corners(line), line.closed) == ([[(1, 2), (6, 7)]], False)
    assert np.hypot(*((np.array(oval.points[0]) - (14, 12)) / (4, 2)).T) == pytest.approx(1)
    assert not oval.enabled
    assert corners(tile) == [[(8, 8), (8, 12), (16, 8), (16, 12)]]


def test_lights_and_emitters_take_their_properties_names_and_shapes(write):
    oval = 'class="Light" name="lamp" x="0" y="4" width="20" height="20"'
    body = objects(
        thing(
            oval,
            "<ellipse/>",
            Color="orange",
            flickerSpeed=" 3 ",
            shadows="false",
            quest=7,
            cone="",
        ),
        thing('type="sun"', "<point/>", elevation=15),
        thing(
            'type="Emitter" x="2" y="2" width="10" height="4"', color="red, #0000ff", size="(1, 2)"
        ),
        thing('type="Emitter.sparks" x="5" y="6"', "<point/>", rate=3),
        thing('type="Chest" x="5" y="6"', "<point/>"),
    )
    level = gfx.read_tiled(write(body + layer([0, TORCH | FLIP_X] + [0] * 10)))
    lamp, sun, torch = level.lights()
    assert (lamp.name, lamp.position, lamp.radius) == ("lamp", pytest.approx((10, 14)), 10)
    assert (lamp.color, lamp.flicker_speed, lamp.shadows) == ("orange", 3, False)
    assert (type(sun), sun.elevation, torch.position) == (gfx.Sun, 15, (14, 1))
    box, sparks = level.emitters()
    assert (box.position, box.shape, tuple(box.extent)) == ((7, 4), "box", (10, 4))
    assert (box.color, tuple(box.size)) == (("red", "#0000ff"), (1, 2))
    assert (sparks.rate, sparks.lifetime) == (3, gfx.Emitter.sparks().lifetime)
    assert len(level.lights("Walls")) == 1


def test_a_template_gives_its_class_and_properties(write, tmp_path):
    lamp = thing('type="Light" name="torch"', "<point/>", radius=40, intensity=2)
    (tmp_path / "torch.tx").write_text(f"<template>{lamp}</template>")
    path = write(objects(thing('id="1" template="torch.tx" x="3" y="4"', radius=50)))
    (light,) = gfx.read_tiled(path).lights()
    assert (light.name, light.position, light.radius, light.intensity) == ("torch", (3, 4), 50, 2)


def test_an_object_in_json_overrides_its_template(tmp_path):
    lamp = {"type": "Light", "ellipse": True, "width": 10, "height": 10, "name": "lamp"}
    (tmp_path / "lamp.tj").write_text(json.dumps({"type": "template", "object": lamp}))
    things = [{"id": 1, "template": "lamp.tj", "x": 0, "y": 0, "width": 40, "height": 40}]
    as_json = {"width": 4, "height": 3, "tilewidth": 8, "tileheight": 8, "tilesets": []}
    as_json["layers"] = [{"type": "objectgroup", "objects": things}]
    (tmp_path / "map.tmj").write_text(json.dumps(as_json))
    (light,) = gfx.read_tiled(tmp_path / "map.tmj").lights()
    assert (light.name, light.radius) == ("lamp", 20)


def test_a_tile_from_a_template_keeps_its_tile_set_inside_a_group(write, tmp_path):
    tiles = '<tileset firstgid="{}" source="sets/t.tsx"/>'
    crate = f'<object gid="{SHAPED}" width="8" height="8"/>'
    (tmp_path / "crate.tx").write_text(f"<template>{tiles.format(1)}{crate}</template>")
    group = "<group>" + objects('<object id="1" template="crate.tx" x="0" y="8"/>') + "</group>"
    (solid,) = gfx.read_tiled(write(group, tiles=tiles.format(50))).occluders("Things")
    assert corners(solid) == [[(0, 0), (0, 2), (4, 0), (4, 2)]]


def test_a_scene_file_takes_lists_from_a_map(write, tmp_path):
    write(layer(ONE) + objects(*[thing(f'type="Light" x="{x}"', "<point/>") for x in (1, 2)]))
    text = """output = "lit"
[lit]
type = "Lighting"
source = { type = "Solid" }
lights = [{ tiled = "map.tmx", scale = 2, radius = 9 }, { type = "Sun" }]
occluders = [{ tiled = "map.tmx", layer = "Walls" }]
"""
    (tmp_path / "scene.toml").write_text(text)
    lit = gfx.load(tmp_path / "scene.toml").output
    assert [(each.position, each.radius) for each in lit.lights[:2]] == [((2, 0), 9), ((4, 0), 9)]
    assert corners(lit.occluders[0]) == [[(8, 8), (8, 16), (16, 8), (16, 16)]]
    for wrong, message in [
        ("layer = 'Wals'", "Did you mean 'Walls'"),
        ("y_up = true", "need a layer"),
    ]:
        (tmp_path / "scene.toml").write_text(text.replace('layer = "Walls"', wrong))
        with pytest.raises(gfx.GfxError, match=f"scene.toml:6: .*{message}"):
            gfx.load(tmp_path / "scene.toml")


def test_the_panel_keeps_a_map_in_the_file_until_one_of_its_nodes_is_edited(write, tmp_path):
    write(objects(*[thing(f'type="Light" x="{x}"', "<point/>") for x in (1, 2)]))
    (path := tmp_path / "scene.toml").write_text(
        'output = "lit"\n[lit]\ntype = "Lighting"\nsource = { type = "Solid" }\n'
        'lights = [{ tiled = "map.tmx", radius = 9 }, { radius = 8 }]\n'
    )
    session = Session(path)
    lit = session.scene.output
    session.change(
        [(lit.lights[2], "radius", 7), (lit, "lights", [*lit.lights, gfx.Light(radius=6)])]
    )
    for radii in [9, 9, 7, 6], [9, 5, 7, 6]:
        session.edit(lit.lights[1], "radius", radii[1])
        session.save()
        assert [light.radius for light in gfx.load(path).output.lights] == radii
        assert ("map.tmx" in path.read_text()) is (radii[1] == 9)


@pytest.mark.parametrize("kind", ["isometric", "staggered", "hexagonal"])
def test_other_orientations_are_refused_by_name(write, kind):
    with pytest.raises(gfx.GfxError, match=f"map.tmx is {kind}"):
        gfx.read_tiled(write("", f'orientation="{kind}"'))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (layer(ONE, name="walls"), "no layer 'Walls'. Did you mean 'walls'"),
        (layer([99] * 12), "layer 'Walls': tile 99 is in none"),
        (layer([1] * 11), "11 tiles, but its size is 4x3"),
        (layer(["x"] * 12), "map.tmx as a Tiled map: .*'x'"),
        (objects(thing('name="a" x="nan"')), "object 'a': x='nan' must be a finite number"),
        ("<layer", "map.tmx as a Tiled map: .*line 1"),
        ('<layer name="Big" width="99999" height="99999"/>', "'Big' has over 16,777,216 tiles"),
        ('<tileset firstgid="9" source="gone.tsx"/>', "gone.tsx: No such file"),
        (objects(thing('type="Light" name="a"', raduis=3)), "object 'a': .*Did you mean 'radius'"),
        (objects(thing('type="Light" id="7"', radius="1,5")), r"object 7: Light: radius=\(1, 5\)"),
        (objects(thing('type="Emitter.fier"')), "Did you mean 'fire'"),
    ],
)
def test_mistakes_are_named(write, body, message):
    with pytest.raises(gfx.GfxError, match=message):
        level = gfx.read_tiled(write(body))
        level.lights(), level.emitters(), level.occluders("Walls")
