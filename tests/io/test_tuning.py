"""Presets go by name, whatever a level gains or loses."""

import gc
import weakref

import pytest

import gfx
from gfx.app.session import Session


@pytest.fixture
def look(tmp_path):
    return tmp_path / "look.toml"


def level(*places, **options):
    return gfx.Lighting(gfx.Solid(), [gfx.Light((x, 0), 10, **options) for x in places])


def radii(lit):
    return {light.position[0]: light.radius for light in lit.lights}


def tuned(scene, look, text=None):
    if text:
        look.write_text(text)
    gfx.apply_preset(scene, look)
    return scene


def test_value_stays_with_its_lamp_though_it_has_no_name(look):
    session = Session(gfx.Scene(lit := level(1, 2, 3)), look)
    session.edit(lit.lights[1], "radius", 20)
    session.edit(lit, "lights", [*lit.lights[:2], gfx.Light((9, 0), 90)])
    session.save()
    assert radii(tuned(level(0, 1, 2, 3, 4), look)) == {0: 10, 1: 10, 2: 20, 4: 10, 9: 90}
    assert radii(tuned(level(2), look)) == {2: 20, 9: 90}
    assert radii(tuned(tuned(level(), look), look)) == {9: 90}


def test_lamps_in_one_place_are_told_apart(look):
    session = Session(gfx.Scene(lit := level(1, 1, 1)), look)
    session.edit(lit.lights[1], "radius", 20)
    session.save()
    assert [light.radius for light in tuned(level(0, 1, 1), look).lights] == [10, 10, 20]


def test_nodes_of_one_name_share_all_but_their_places(look):
    session = Session(gfx.Scene(lit := level(1, 2, name="torch")), look)
    session.change([(lit.lights[0], "radius", 30), (lit.lights[0], "position", (5, 0))])
    lit.lights.append(gfx.Light((3, 0), 15, name="torch"))
    assert radii(lit.at(0)) == {5: 30, 2: 30, 3: 30}
    session.save()
    assert radii(tuned(level(1, 7, name="torch"), look)) == {5: 30, 7: 30}
    session.undo()
    lit.lights.append(gfx.Light((4, 0), 16, name="torch"))
    assert radii(lit.at(0)) == {1: 10, 2: 10, 3: 15, 4: 16}
    session.save()
    assert look.read_text().strip() == "version = 1"


def test_nodes_made_later_are_tuned_before_their_first_frame_and_only_in_that_scene(look, renderer):
    top = gfx.Grade(lit := level())
    tuned(top, look, '[torch]\nradius = 40\n["light at 7, 0"]\nradius = 70\n[sky]\ncolor = "red"')
    other = level(1, name="torch")
    lit.lights = [gfx.Light((1, 0), name="torch")]
    lit.lights.append(gfx.Light((7, 0)))
    renderer.render(top, 0)
    renderer.render(other, 0)
    assert radii(lit) == {1: 40, 7: 70} and radii(other) == {1: 10}
    lit.lights[0].radius = 5
    top.source = gfx.Lighting(gfx.Solid(name="sky"), lit.lights)
    top.source.lights.append(gfx.Light((2, 0), name="torch"))
    renderer.render(top, 0)
    assert radii(top.source) == {1: 5, 7: 70, 2: 40} and top.source.source.color == "red"


def test_value_that_a_later_node_refuses_warns_and_changes_nothing(look):
    lit = tuned(level(), look, "[torch]\nintensity = 2\nradius = -1")
    lit.lights.append(torch := gfx.Light(name="torch"))
    with pytest.warns(UserWarning, match=r"look\.toml was not applied to 'torch'.*radius=-1"):
        lit.at(0)
    assert torch.intensity == 1


def test_a_light_and_an_emitter_of_one_name_are_tuned_apart(look):
    def start():
        lit = level(1, name="torch")
        return gfx.Particles(lit, [gfx.Emitter(radius=3, name="torch")])

    session = Session(gfx.Scene(scene := start()), look)
    session.edit(scene.source.lights[0], "radius", 40)
    session.save()
    again = tuned(start(), look)
    assert (again.source.lights[0].radius, again.emitters[0].radius) == (40, 3)
    assert tuned(start(), look, "[torch]\nrate = 7").emitters[0].rate == 7


@pytest.mark.parametrize("name", ["size", "version", "output", 'a "b".c', "факел", "#1"])
def test_any_name_survives_a_preset_and_a_scene_file(look, tmp_path, name):
    def start():
        return gfx.Bloom(level(1, name=name), name=name)

    session = Session(gfx.Scene(glow := start()), look)
    session.change([(glow.source.lights[0], "radius", 30), (glow, "strength", 0.75)])
    session.save()
    gfx.save(tuned(start(), look), tmp_path / "scene.toml")
    loaded = gfx.load(tmp_path / "scene.toml")
    assert (loaded.output.name, loaded.output.strength) == (name, 0.75)
    assert gfx.find(loaded, name).radius == 30


def test_missing_names_wait_but_slips_are_refused(look):
    for name in ["lamp_b", "light_9", "lamp_12", "bloom"]:
        assert radii(tuned(level(1, name="lamp_a"), look, f"[{name}]\nradius = 3")) == {1: 10}
    for name, meant in [("lapm_a", "lamp_a"), ("lightng", "lighting")]:
        with pytest.raises(gfx.GfxError, match=f"Did you mean '{meant}'"):
            tuned(level(1, name="lamp_a"), look, f"[{name}]\ndarkness = 0")


@pytest.mark.parametrize(
    "text",
    [
        "[light_2]\nradius = 20\n",
        "[lighting.lights.1]\nradius = 20\n",
        "[lighting]\nlights = [{}, { radius = 20 }]\n",
        '[lighting]\nlights = ["light", "light_2", "gone"]\n[light_2]\nradius = 20\n',
    ],
)
def test_preset_that_counts_lamps_opens_whole_and_is_saved_by_address(look, text):
    look.write_text(f"version = 1\n{text}\n# Mine.\n[solid]\ncolor = 'red'  # Warm.\n")
    session = Session(gfx.Scene(lit := level(1, 2)), look)
    assert radii(lit) == {1: 10, 2: 20}
    session.save()
    assert radii(tuned(level(0, 1, 2), look)) == {0: 10, 1: 10, 2: 20}
    assert "# Mine.\n[solid]\ncolor = 'red'  # Warm." in look.read_text()


def test_bare_pass_refuses_a_preset_that_changes_the_last_pass(look):
    text = 'output = "glow"\n[glow]\ntype = "Bloom"\nsource = "lighting"\n'
    with pytest.raises(gfx.GfxError, match=r"look\.toml:1: .*gfx\.Scene"):
        tuned(level(), look, text)
    scene = tuned(tuned(gfx.Scene(lit := level()), look), look)
    assert scene.output.name == "glow" and scene.output.source is lit


def test_preset_keeps_nothing_alive(look):
    gc.disable()
    try:
        lit = tuned(level(1, name="torch"), look, "[torch]\nradius = 3\n[lighting]\ndarkness = 0")
        torch = weakref.ref(lit.lights.pop())
        lit.at(0)
        scene = weakref.ref(lit)
        del lit
        assert (torch(), scene()) == (None, None)
    finally:
        gc.enable()


def test_tuned_gravity_of_a_preset_stays_upright(look):
    scene = gfx.Particles(gfx.Solid(), [fire := gfx.Emitter.fire(name="fire")])
    tuned(scene, look, "[fire]\ngravity = [0, -50]")
    assert fire.gravity == (0, -50) and "gravity" in fire.upright


@pytest.mark.parametrize("name", [None, "torch"])
def test_level_that_is_loaded_after_its_preset_keeps_its_deletions_and_edits(look, name):
    def load_level(lit):
        lit.lights += level(1, 2, 3, name=name).lights
        lit.at(0)
        lit.lights[-1].position = (30, 0)  # The game moves it, before the panel has listed it.
        return lit

    session = Session(gfx.Scene(lit := level()), look)
    session.edit(lit, "lights", [gfx.Light((9, 0), 90)])
    load_level(lit)
    session._list_nodes()
    session.edit(lit.lights[3], "radius", 20)
    session.edit(lit, "lights", [light for light in lit.lights if light.position[0] != 2])
    session.save()
    assert radii(load_level(tuned(level(), look))) == radii(lit) and 2 not in radii(lit)
    again = Session(gfx.Scene(other := level()), look)
    load_level(other)
    again.edit(other, "lights", other.lights[1:])
    again.save()
    assert list(radii(load_level(tuned(level(), look)))) == [1, 30]


def test_edit_of_a_name_replaces_what_a_preset_says_of_one_node(look):
    look.write_text('["torch at 1, 0"]\nradius = 5\n')
    session = Session(gfx.Scene(lit := level(1, 2, name="torch")), look)
    session.edit(lit.lights[1], "radius", 20)
    session.save()
    assert radii(tuned(level(1, 2, name="torch"), look)) == radii(lit) == {1: 20, 2: 20}
