import sys
import types

import pytest

import gfx
from gfx.core.graph import Items
from gfx.core.kinds import Number
from gfx.core.node import Node
from gfx.io.names import every_node, index_of, labels_of
from gfx.io.presets import apply_setting


class Bead(Node):
    weight: Number = gfx.param(1.0, range=(0, 9), doc="")


class Necklace(gfx.Pass):
    beads: Items[Bead] = gfx.param((), doc="")
    clasp: gfx.core.kinds.OptionalNumber = gfx.param(None, doc="")


@pytest.fixture
def apply(tmp_path):
    def apply(scene, text):
        (tmp_path / "preset.toml").write_text(text)
        gfx.apply_preset(scene, tmp_path / "preset.toml")

    return apply


def weights(necklace):
    return [bead.weight for bead in necklace.beads]


def test_nodes_go_by_their_type_or_their_module_level_variable(apply, monkeypatch):
    game = types.ModuleType("game")
    game.sky = gfx.Solid()
    monkeypatch.setitem(sys.modules, "game", game)
    scene = gfx.Composite(game.sky, gfx.Solid())
    assert index_of(gfx.Scene(scene))["solid_2"] == [scene.over]
    assert list(labels_of(every_node(scene)).values()) == ["sky", "solid", "composite"]
    apply(scene, 'version = 1\n[sky]\ncolor = "red"\n[composite]\nopacity = 0.25\n')
    assert (game.sky.color, scene.over.color, scene.opacity) == ("red", "black", 0.25)


def test_preset_with_one_mistake_changes_nothing(apply):
    scene = gfx.Composite(gfx.Solid(), gfx.Solid())
    for mistake, message in [
        ("opacity = 7", r"preset.toml:4: \[composite\] opacity: .*from 0 to 1"),
        ('source = "composite"', "cycle"),
        ("[compsite]\nopacity = 1", "Did you mean 'composite'"),
    ]:
        with pytest.raises(gfx.GfxError, match=message):
            apply(scene, f'[solid]\ncolor = "red"\n[composite]\n{mistake}\n')
        assert scene.source.color == "black"


def test_list_is_patched_in_place_and_applying_twice_changes_no_more(apply):
    beads = [Bead(1), Bead(2), Bead(3)]
    necklace, first = Necklace(beads), beads[0]
    apply(necklace, "[necklace]\nbeads = [{}, { weight = 5 }, {}, { weight = 7 }]\n")
    assert necklace.beads is beads and beads[0] is first and weights(necklace) == [1, 5, 3, 7]
    for _ in range(2):
        apply(necklace, '[necklace]\nbeads = ["bead", "bead_3", { type = "Bead", weight = 8 }]\n')
        assert weights(necklace) == [1, 3, 8]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("necklace.beads[1].weight=4", ([1, 4], 2)),
        ("necklace.beads.0.weight = 0.5", ([0.5, 1], 2)),
        ("bead_2.weight=3", ([1, 3], 2)),
        ("necklace.clasp=none", ([1, 1], None)),
    ],
)
def test_setting_reaches_any_value(setting, expected):
    necklace = Necklace([Bead(), Bead()], clasp=2)
    apply_setting(necklace, setting)
    assert (weights(necklace), necklace.clasp) == expected


@pytest.mark.parametrize("text", ["#ff0000", '"red"', "Red", "255,0,0", "(255, 0, 0)", "[255,0,0]"])
def test_setting_needs_no_quotes_or_brackets(text):
    solid = gfx.Solid()
    apply_setting(solid, f"solid.color={text}")
    assert solid.at(0).color == (1, 0, 0, 1)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("necklace.clasp", "NAME.PARAMETER=VALUE"),
        ("necklace=1", "name a parameter of this Necklace"),
        ("=1", "nothing named"),
        ("necklace.clsp=1", "Did you mean 'clasp'"),
        ("necklace.beads[2].weight=1", "no entry 2: it has 2"),
        ("bead.weight=10", "--set bead.weight=10: .*from 0 to 9"),
    ],
)
def test_wrong_setting_is_explained(setting, message):
    with pytest.raises(gfx.GfxError, match=message):
        apply_setting(Necklace([Bead(), Bead()]), setting)
