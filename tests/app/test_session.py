"""Editing, saving and reloading, without the panel."""

import shutil
import time

import PIL.Image
import pytest

import gfx
from gfx.app.session import Session
from gfx.io.document import OutsideEditError

SCENE = """\
# A cave.
version = 1
output = "lit"

[rock]
type = "Solid"
color = "grey"  # Cold.

# The lamps.
[lit]
type = "Lighting"
source = "rock"
lights = [
    { position = [1, 1], radius = 10 },  # First.
    { position = [2, 2], radius = 20 },  # Second.
]

[[lit.occluders]]  # A crate.
type = "Occluder.box"
x = 0
y = 0
w = 4
h = 4

# Not used yet.
[spare]
type = "Solid"
"""
SCRIPT = """\
import gfx
torch = gfx.Light(position=lambda time: (time, 0), radius=10)
lit = gfx.Lighting(gfx.Solid(), lights=[torch, gfx.Light((2, 2), 20), gfx.Light((3, 3), 30)])
scene = gfx.Bloom(lit)
"""


@pytest.fixture
def open_session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sessions = []

    def open_session(text=SCENE, name="cave.toml", scene=None):
        if text:
            (tmp_path / name).write_bytes(text.encode())
        sessions.append(Session(scene or tmp_path / name))
        return sessions[-1]

    yield open_session
    for session in sessions:
        session.close()


def edit(session, node, **values):
    for name, value in values.items():
        session.edit(gfx.find(session.scene, node), name, value)
        session.release()


def radii(scene):
    return [light.radius for light in gfx.find(scene, "lighting").lights]


def rewrite(session, old, new, path=None):
    path = path or session.document.path
    path.write_text(path.read_text().replace(old, new))
    session.reload({path})


def test_saving_changes_only_the_edited_values(open_session):
    session = open_session()
    edit(session, "rock", color="#102030")
    edit(session, "light_2", radius=25.5)
    session.save()
    expected = SCENE.replace('"grey"', '"#102030"').replace("20 }", "25.5 }")
    assert session.document.path.read_text() == expected and not session.document.edits


def test_new_keys_stay_with_their_table(open_session):
    text = 'output = "a"\n\n[a]\ntype = "Bloom"\nsource = { type = "Solid" }\n\n# Next.\n[b]\n'
    session = open_session(text + 'type = "Solid"\n')
    edit(session, "a", strength=0.75)
    edit(session, "solid", color="red")
    session.save()
    assert '"Solid", color = "red" }\nstrength = 0.75\n\n# Next.\n[b]' in session.document.text


def test_lists_keep_the_comments_of_what_stays(open_session):
    session = open_session(SCENE.replace("\n", "\r\n"))
    lit, new = session.scene.output, gfx.Light((5, 5), 50)
    edit(session, "occluder", points=((0, 0), (9, 0), (0, 9)))
    edit(session, "lit", lights=[lit.lights[1], new], darkness=0.5)
    edit(session, "lit", occluders=[*lit.occluders, gfx.Occluder.box(0, 0, 1, 1)])
    session.edit(new, "radius", 55)
    session.save()
    saved = session.document.path.read_bytes().decode()
    assert saved.count("\n") == saved.count("\r\n")
    assert "# Second." in saved and "# A crate." in saved and "# First." not in saved
    loaded = gfx.load(session.document.path)
    assert radii(loaded) == [20, 55] and loaded.output.darkness == 0.5
    assert [len(o.at(0).points.points) for o in loaded.output.occluders] == [3, 4]
    edit(session, "lit", occluders=[])
    session.save()
    assert "# Not used yet.\n[spare]" in session.document.text and "# Not used yet.\r\n[" in saved
    while session.history.done:
        session.undo()
    session.save()
    loaded = gfx.load(session.document.path)
    assert radii(loaded) == [10, 20] and len(loaded.output.occluders) == 1


def test_a_drag_is_one_step(open_session):
    session = open_session()
    light = gfx.find(session.scene, "light")
    for radius in (11, 12, 13):
        session.edit(light, "radius", radius)
    session.release()
    edit(session, "light", radius=14)
    session.undo()
    session.undo()
    assert light.radius == 10 and not session.document.edits
    session.redo()
    assert light.radius == 13
    with pytest.raises(gfx.GfxError):
        edit(session, "light", radius=-1)
    session.redo()
    assert light.radius == 14


def test_python_scene_saves_a_preset_that_a_game_applies(open_session, tmp_path):
    session = open_session(SCRIPT, "cave.py")
    lights = gfx.find(session.scene, "lit").lights
    edit(session, "torch", radius=15)
    edit(session, "light_2", radius=35)
    edit(session, "lit", lights=[lights[0], lights[2], gfx.Light((4, 4), 40)])
    session.save()
    again = open_session("", "cave.py")
    again.edit(gfx.find(again.scene, "lit").lights[2], "radius", 45)
    again.save()
    assert (tmp_path / "cave.py").read_text() == SCRIPT
    game = gfx.load(tmp_path / "cave.py")
    gfx.apply_preset(game, tmp_path / "cave.preset.toml")
    assert radii(game) == [15, 35, 45]


def test_preset_that_goes_by_place_survives_a_removal(open_session, tmp_path):
    (tmp_path / "cave.preset.toml").write_text("[lit]\nlights = [{}, {}, { radius = 33 }]\n")
    session = open_session(SCRIPT, "cave.py")
    edit(session, "lit", lights=gfx.find(session.scene, "lit").lights[1:])
    session.save()
    assert radii(open_session("", "cave.py").scene) == [20, 33]


def test_lights_that_a_game_adds_as_it_runs_are_not_added_by_its_preset(open_session):
    def start():
        return gfx.Scene(gfx.Lighting(gfx.Solid(), [gfx.Light((1, 1), 10), gfx.Light((2, 2), 20)]))

    session = open_session("", scene=start())
    lights, bullet, lamp = session.scene.output.lights, gfx.Light((3, 3), 30), gfx.Light((4, 4), 40)
    lights.insert(1, bullet)
    session.edit(bullet, "radius", 35)
    session.save()
    assert radii(open_session("", scene=start()).scene) == [10, 20]
    rewrite(session, "version = 1", "version = 1  # Mine.")
    edit(session, "lighting", lights=[*lights, lamp])
    for radius in (45, 46):
        session.edit(lamp, "radius", radius)
        session.edit(bullet, "radius", radius + 50)
        session.save()
        assert radii(open_session("", scene=start()).scene) == [10, 20, radius]
    assert radii(session.scene) == [10, 96, 20, 46]


def test_reload_keeps_tweaks_and_history_but_the_newer_value_wins(open_session):
    session = open_session()
    edit(session, "light", radius=11)
    edit(session, "light_2", radius=21)
    rewrite(session, "radius = 20", "radius = 99")
    assert radii(session.scene) == [11, 99]
    session.undo()
    assert radii(session.scene) == [10, 99] and not session.history.done


def test_reload_keeps_a_tweak_that_replaced_a_function(open_session):
    session = open_session(SCRIPT, "cave.py")
    edit(session, "torch", position=(7, 7))
    rewrite(session, "radius=10", "radius=12", session.script)
    torch = gfx.find(session.scene, "torch")
    assert (torch.position, torch.radius) == ((7, 7), 12)


def test_undoing_back_to_a_function_takes_the_value_out_of_the_preset(open_session):
    session = open_session(SCRIPT, "cave.py")
    edit(session, "torch", position=(7, 7))
    session.save()
    session.undo()
    session.save()
    assert gfx.find(open_session("", "cave.py").scene, "torch").at(3).position == (3, 0)


def test_camera_is_saved_in_a_scene_and_in_a_preset(open_session):
    script = SCRIPT + "scene = gfx.Scene(scene, camera=gfx.Camera((0, 0)))"
    for text, name in [(SCENE + "[camera]\ncenter = [0, 0]\n", "a.toml"), (script, "a.py")]:
        session = open_session(text, name)
        edit(session, "camera", zoom=2)
        session.save()
        assert "[camera]" in session.document.text and open_session("", name).scene.camera.zoom == 2


def test_broken_file_keeps_the_scene_and_is_not_overwritten_unasked(open_session):
    session = open_session()
    edit(session, "light", radius=11)
    rewrite(session, "radius = 20", "raduis = 20")
    assert "cave.toml:15: [lit] lights[1].raduis" in session.error
    assert radii(session.scene) == [11, 20]
    with pytest.raises(OutsideEditError):
        session.save()
    assert "raduis" in session.document.path.read_text()
    session.save(overwrite=True)
    assert radii(gfx.load(session.document.path)) == [11, 20]


def test_closing_with_unsaved_edits_loses_nothing(open_session, tmp_path, capsys):
    for radius, name in [(11, "cave.unsaved.toml"), (12, "cave.unsaved-2.toml")]:
        session = open_session()
        edit(session, "light", radius=radius)
        session.close()
        assert name in capsys.readouterr().out
        assert radii(gfx.load(tmp_path / name)) == [radius, 20]
    assert (tmp_path / "cave.toml").read_text() == SCENE


def test_watcher_reloads_an_outside_save_but_not_its_own(open_session):
    session = open_session()
    deadline = time.monotonic() + 30
    while not session.reloads and time.monotonic() < deadline:
        session.document.path.write_text(SCENE.replace("= 10", "= 15"))
        time.sleep(0.2)
        session.poll()
    edit(session, "light_2", radius=25)
    session.save()
    time.sleep(0.2)
    session.poll()
    assert radii(session.scene) == [15, 25] and session.reloads == 1


def test_live_scene_follows_its_image_and_its_effects_include(open_session, renderer, tmp_path):
    (tmp_path / "inc").mkdir()
    include, image = tmp_path / "inc/gain.glsl", tmp_path / "a.png"
    include.write_text("const float GAIN = 1.0;\n")
    (tmp_path / "gain.frag").write_text(
        '#include "inc/gain.glsl"\nuniform float green = 0.0;\n'
        "vec4 effect(vec4 c, vec2 pixel) { return vec4(c.r * GAIN, green, c.b, 1.0); }\n"
    )
    PIL.Image.new("RGB", (1, 1), "red").save(image)
    gain = gfx.effect(tmp_path / "gain.frag")(gfx.Image(image))
    session = open_session("", scene=gfx.Scene(gain))
    session.edit(gain, "green", 1.0)

    def keep_saving(save, expected):
        deadline = time.monotonic() + 30
        while renderer.render(gain).array()[0, 0, :3].tolist() != expected:
            assert time.monotonic() < deadline and not session.error
            save()
            time.sleep(0.2)
            session.poll()

    keep_saving(lambda: PIL.Image.new("RGB", (1, 1), "magenta").save(image), [255, 255, 255])
    keep_saving(lambda: include.write_text("uniform float GAIN = 0.0;\n"), [0, 255, 255])
    assert gain.GAIN == 0 and list(session.document.edits) == [(gain, "green")]


def poll_until(session, condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
        session.poll()


def test_what_is_deleted_from_a_preset_stops_acting(open_session, tmp_path):
    lights = [gfx.Light((1, 1), 10, name="torch"), gfx.Light((2, 2), 20)]
    glow = gfx.Bloom(lit := gfx.Lighting(gfx.Solid(), lights), strength=0.3)
    (tmp_path / "preset.toml").write_text(
        'output = "lighting"\n[bloom]\nstrength = 1\n[torch]\nradius = 50\nintensity = 3\n'
        '[lighting.lights]\nadd = ["new"]\nremove = ["light at 2, 2"]\n'
        '[new]\ntype = "Light"\nradius = 70\n'
    )
    session = open_session("", scene=gfx.Scene(glow))
    assert radii(session.scene) == [50, 70] and session.scene.output is lit
    edit(session, "lighting", darkness=0.5)
    session.save()
    lights.append(gfx.Light((3, 3), 30))
    (tmp_path / "preset.toml").write_text("[torch]\nintensity = 2\n")
    poll_until(session, lambda: session.reloads)
    assert sorted(radii(session.scene)) == [10, 20, 30] and lights[0].intensity == 2
    assert (session.scene.output, glow.strength) == (glow, 0.3)
    assert lit.darkness == gfx.Lighting.params["darkness"].default


def test_broken_preset_leaves_a_game_as_it_was(open_session, tmp_path):
    (tmp_path / "preset.toml").write_text("[bloom]\nstrength = 0.9\n")
    session = open_session("", scene=gfx.Scene(glow := gfx.Bloom(gfx.Solid())))
    edit(session, "solid", color="red")
    rewrite(session, "0.9", "-4")
    assert "preset.toml:2" in session.error and (glow.strength, glow.source.color) == (0.9, "red")
    rewrite(session, "-4", "0.2")
    assert not session.error and (glow.strength, glow.source.color) == (0.2, "red")
    session.undo()
    assert glow.source.color == "black"


def test_watching_outlives_a_folder_and_reaches_nodes_made_later(open_session, renderer, tmp_path):
    def paint(color):
        (tmp_path / "art").mkdir(exist_ok=True)
        PIL.Image.new("RGB", (1, 1), color).save(tmp_path / "art/a.png")

    def shows(color):
        return lambda: renderer.render(top).array()[0, 0, :3].tolist() == color

    session = open_session("", scene=gfx.Scene(top := gfx.Grade(gfx.Solid())))
    paint("red")
    top.source = gfx.Image(tmp_path / "art/a.png")
    poll_until(session, lambda: top.source in session.nodes)
    shutil.rmtree(tmp_path / "art")
    poll_until(session, lambda: session.error)
    assert shows([255, 0, 0])()
    for name, color in [("lime", [0, 255, 0]), ("blue", [0, 0, 255])]:
        paint(name)
        poll_until(session, shows(color))
    assert not session.error


def test_scene_file_is_mended_by_making_the_file_that_it_lacks(open_session, tmp_path):
    session = open_session()
    rewrite(session, '[spare]\ntype = "Solid"', '[spare]\ntype = "Image"\nimage = "new.png"')
    assert "new.png" in session.error
    PIL.Image.new("RGB", (1, 1)).save(tmp_path / "new.png")
    poll_until(session, lambda: not session.error)


def test_game_follows_a_shadertoy_tab_and_an_effect_of_any_suffix(open_session, renderer, tmp_path):
    image = "void mainImage(out vec4 color, vec2 at) { color = vec4(RED, 0, 0, 1); }"
    (common := tmp_path / "common.glsl").write_text("const float RED = 0.0;")
    (own := tmp_path / "own.fs").write_text("vec4 effect(vec4 c, vec2 p) { return c.rgba; }")
    scene = gfx.effect(own)(gfx.shadertoy(image, common=common))
    session = open_session("", scene=gfx.Scene(scene))
    for path, old, new, color in [
        (common, "0.0", "1.0", [255, 0, 0]),
        (own, "rgba", "bgra", [0, 0, 255]),
    ]:
        rewrite(session, old, new, path)
        assert renderer.render(scene, 0).array()[0, 0, :3].tolist() == color
