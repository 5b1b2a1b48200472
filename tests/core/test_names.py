import copy
import pickle

import pytest
from catalog import example, public_nodes

import gfx
from gfx.core.node import name_of, rename


@pytest.mark.parametrize("cls", public_nodes(), ids=lambda cls: cls.__name__)
def test_every_node_takes_a_name(cls):
    assert example(cls).name is None
    node = example(cls, name="факел")
    assert node.name == node.at(0).name == copy.copy(node).name == "факел"
    assert "name" not in vars(node.at(0))


def test_other_constructors_pass_a_name_on():
    assert gfx.Emitter.fire(name="hearth").name == "hearth"
    assert pickle.loads(pickle.dumps(gfx.Occluder.box(0, 0, 1, 1, name="crate"))).name == "crate"


def test_renaming_draws_nothing_again():
    light = gfx.Light(name="torch")
    before = light.at(0)
    light.name = "lamp"
    assert light.at(0) is before
    assert repr(light) == "Light(name='lamp')"


@pytest.mark.parametrize("name", [3, "", " ", b"torch"])
def test_a_name_is_text(name):
    with pytest.raises(gfx.GfxError, match=r"Light: name=.* must be some text"):
        gfx.Light(name=name)


def test_a_uniform_called_name_stays_a_parameter(tmp_path):
    (tmp_path / "tag.frag").write_text(
        "uniform float name = 0.5;\nvec4 effect(vec4 color, vec2 pixel) { return vec4(name); }"
    )
    tag = gfx.effect(tmp_path / "tag.frag")(name=0.25)
    rename(tag, "label")
    tag.name = 0.75
    assert (tag.at(0).name, name_of(tag), name_of(copy.copy(tag))) == (0.75, "label", "label")


def test_a_parameter_declares_its_group_and_when_it_applies():
    class Ring(gfx.Pass):
        hollow: bool = gfx.param(False, doc="")
        hole: float = gfx.param(1.0, doc="", group="Shape", when=lambda ring: ring.hollow)

    hole = Ring.params["hole"]
    assert (hole.group, Ring.params["hollow"].group) == ("Shape", "")
    assert [bool(hole.when(Ring(hollow).at(0))) for hollow in (False, True)] == [False, True]
