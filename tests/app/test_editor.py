"""Building a scene. Whatever is done, the saved file gives the scene that is on screen."""

import random
import tomllib
from contextlib import suppress

import PIL.Image
import pytest
from catalog import cube

import gfx
from gfx.app.editor import Editor, switch_of
from gfx.app.player import Player
from gfx.app.recipes import recipes
from gfx.app.session import Session
from gfx.core.node import Node, is_bypassed
from gfx.io.names import held, slots_of
from gfx.io.values import BYPASS, is_list

SCENE = """\
version = 1
output = "glow"
pointer = "torch"

[camera]
center = [0, 0]

[torch]  # Shared.
type = "Light"
position = [5, 5]

[lit]
type = "Lighting"
source = { type = "Grade", source = { type = "Solid", color = "grey" }, exposure = 1 }
lights = [
    { position = [1, 1] },  # First.
    "torch",
    { position = [2, 2], name = "lamp" },
    { position = [3, 3], name = "lamp" },
]

[[lit.occluders]]
type = "Occluder.box"
x = 0
y = 0
w = 4
h = 4

[[lit.occluders]]
points = [[9, 9], [12, 9], [9, 12]]

# Sparks.
[sparks]
type = "Particles"
source = "lit"
emitters = [{ type = "Emitter.explosion", on_death = { rate = 5 } }]

[glow]
type = "Bloom"

[glow.source]
type = "Vignette"
source = "sparks"

[spare]
type = "Blur"
source = "lit"
"""
# Dotted keys, tables in several pieces, and no last line break.
SCATTERED = """\
sky = { type = "Solid", color = "red" }
rock.type = "Grade"
rock.source = "sky"
rock.exposure = 1

[output]
type = "Bloom"
source = "sparks"

[lit]
type = "Lighting"
source.type = "Blur"
source.source = "rock"

[pointer]
type = "Light"

['sparks']
type = "Particles"
source = 'lit'

[[lit.lights]]
position = [1, 1]

[[sparks.emitters]]
type = "Emitter.fire"
[sparks.emitters.on_death]
rate = 4
[[sparks.emitters.attractors]]
strength = 4

[[lit.lights]]  # Two.
position = [2, 2]
[lit.lights.intensity]
keys = [[0, 1], [1, 2]]

[fog]
type = "Fog"
source = "lit"
lights = ["pointer"]"""


def coded():
    lights = [gfx.Light((1, 1)), *(gfx.Light((x, x), name="lamp") for x in (2, 3))]
    lit = gfx.Lighting(gfx.Grade(gfx.Solid("grey")), lights, [gfx.Occluder.box(0, 0, 4, 4)])
    sparks = gfx.Particles(lit, [gfx.Emitter.explosion(on_death=gfx.Emitter(rate=5))])
    return gfx.Scene(gfx.Bloom(gfx.Fog(sparks, lights), name="glow"), camera=gfx.Camera((0, 0)))


@pytest.fixture
def open_editor(tmp_path, renderer, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def open_editor(scene=SCENE):
        if isinstance(scene, str):
            (tmp_path / "a.toml").write_text(scene)
            scene = tmp_path / "a.toml"
        return Editor(Player(Session(scene), renderer))

    return open_editor


def shape(value, seen=None):
    """A scene as plain data, which also tells which nodes are one and the same."""
    seen = {} if seen is None else seen
    if not isinstance(value, Node):
        return [shape(node, seen) for node in value]
    if value in seen:
        return seen[value]
    seen[value], now = len(seen), value.at(0)
    slots = {key: shape(held(vars(value)[key]), seen) for key in slots_of(value)}
    plain = {k: repr(getattr(v, "points", v)) for k, v in vars(now).items() if k not in slots}
    plain = {k: v for k, v in plain.items() if k in value.params and " at 0x" not in v}
    return type(value).__name__, is_bypassed(value), plain, slots


def saved(session):
    session.save()
    data = session.document.contents.data
    assert tomllib.loads(session.document.text) | {"version": 1} == data | {"version": 1}
    if session.script:
        return gfx.load(session.script)
    gfx.apply_preset(scene := coded(), session.document.path)
    return scene


def recipe(label):
    return next(recipe for recipe in recipes() if recipe.label == label)


def act(editor, dice):
    session = editor.session
    editor.select(node := dice.choice([n for n in session.nodes if n is not session.scene.camera]))
    slot, links = editor.holder, [key for key in slots_of(node) if node is not session.scene]
    labels = ["Light", "sparks", "Blur", "Perlin", "Occluder", "Composite", "Attractor"]
    numbers = [k for k in ("strength", "radius", "rate", "exposure") if k in node.params]
    actions = [
        lambda: editor.add(recipe(dice.choice(labels))),
        lambda: editor.delete(node),
        lambda: node is session.scene or editor.duplicate(node),
        lambda: editor.move(node, slot, dice.choice([-1, 1])),
        lambda: node is session.scene or editor.rename(node, f"n{dice.randrange(99)}"),
        lambda: numbers and session.edit(node, numbers[0], dice.randrange(1, 99) / 100),
        lambda: "source" in node.params and session.edit(node, BYPASS, not is_bypassed(node)),
        lambda: slot and is_list(*slot) and switch_of(node) and editor.solo(node, slot),
        session.undo,
        session.redo,
    ]
    if links:
        key = dice.choice(links)
        fitting = [n for n in session.nodes if isinstance(n, node.params[key].types)]
        if fitting := [n for n in fitting if n not in (node, *held(vars(node)[key]))]:
            actions += [lambda: editor.put(node, key, dice.choice(fitting))] * (key != "layers")
    steps = len(session.history.done)
    with suppress(gfx.GfxError):
        dice.choice(actions)()
    session.release()
    assert len(session.history.done) <= steps + 1


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("start", [SCENE, SCATTERED, None], ids=["scene", "scattered", "preset"])
def test_any_edits_are_saved_carried_over_a_reload_and_undone(open_editor, start, seed):
    editor, dice = open_editor(start or coded()), random.Random(seed)
    session, first = editor.session, shape(editor.session.scene)
    session.save()
    for _ in range(8):
        for _ in range(dice.randrange(1, 6)):
            act(editor, dice)
        expected = shape(session.scene)
        if dice.random() < 0.3 and seed % 2:
            session.document.path.write_text(session.document.text + "\n# Touched.\n")
            session.reload({session.document.path})
            editor.follow_scene()
            assert not session.error and shape(session.scene) == expected
        assert shape(saved(session)) == expected
    while session.history.done:
        session.undo()
    assert shape(session.scene) == shape(saved(session)) == first


def test_everything_in_the_menu_can_be_added_drawn_and_saved(open_editor, renderer, tmp_path):
    PIL.Image.new("RGB", (4, 4), "red").save(tmp_path / "a.png")
    (tmp_path / "a.frag").write_text("vec4 effect(vec4 color, vec2 pixel) { return color; }")
    files = {".png": tmp_path / "a.png", ".cube": cube(), ".frag": tmp_path / "a.frag"}
    for each in recipes():
        suffix = each.suffixes[0] if each.suffixes else None
        if not each.cls.__module__.startswith("gfx.") or suffix not in (None, *files):
            continue
        editor = open_editor("")
        if holder := {"Attractor": "Emitter", "LSystem": "Tree"}.get(each.label):
            editor.add(recipe(holder))
        editor.add(each, files.get(suffix))
        assert isinstance(editor.selected, each.cls) and editor.selected in editor.session.nodes
        assert shape(saved(editor.session)) == shape(editor.session.scene), each.label
        if not each.label.islower():
            renderer.render(editor.session.scene, 0)


def test_renaming_moves_the_table_and_what_names_it(open_editor):
    editor = open_editor()
    editor.rename(gfx.find(editor.session.scene, "lit"), "свет")
    editor.session.save()
    expected = SCENE.replace("[lit", '["свет"').replace('"lit"', '"свет"')
    assert editor.session.document.text == expected


def test_deleting_a_pass_keeps_the_comment_of_the_next(open_editor):
    editor = open_editor()
    editor.delete(gfx.find(editor.session.scene, "lit"))
    editor.session.save()
    text = editor.session.document.text
    assert "[lit" not in text and "# Sparks.\n[sparks]" in text
    assert gfx.load("a.toml").output.source.source.source.exposure == 1


def test_pass_that_is_unwired_stays_in_the_file_until_deleted(open_editor):
    editor = open_editor()
    scene = editor.session.scene
    vignette = scene.output.source
    editor.put(scene.output, "source", vignette.source)
    editor.session.save()
    assert vignette in editor.session.nodes and "Vignette" in editor.session.document.text
    editor.delete(vignette)
    editor.session.save()
    assert "Vignette" not in editor.session.document.text


def test_bypassed_pass_gives_its_source_wherever_it_is(open_editor, renderer):
    editor = open_editor("")
    plain = renderer.render(editor.session.scene, 0).array()
    for _ in range(2):
        editor.add(recipe("Grade"))
        editor.session.change([(editor.selected, "exposure", 2), (editor.selected, BYPASS, True)])
        editor.session.release()
        assert (renderer.render(saved(editor.session), 0).array() == plain).all()
        assert (renderer.render(editor.session.scene, 0).array() == plain).all()
    scene, lower = editor.session.scene, editor.selected.source
    for node, is_skipped in [(scene.output, False), (lower, False), (lower, True)]:
        before = renderer.render(scene, 0).array()
        editor.session.edit(node, BYPASS, is_skipped)
        assert (renderer.render(scene, 0).array() < before).any() == is_skipped
        assert (renderer.render(scene, 0).array() != before).any()


def test_solo_gives_back_what_was_on_and_off(open_editor):
    lights = [gfx.Light((1, 1)), gfx.Light((2, 2), enabled=False), gfx.Light(enabled=bool)]
    editor = open_editor(gfx.Scene(lit := gfx.Lighting(gfx.Solid(), lights)))
    editor.solo(lights[1], (lit, "lights"))
    assert [light.enabled for light in lights] == [False, True, False]
    editor.solo(lights[1], (lit, "lights"))
    assert [light.enabled for light in lights] == [True, False, bool]
    assert not editor.session.document.edits


def test_new_file_is_only_made_by_saving(open_editor, tmp_path):
    session = open_editor(tmp_path / "new.toml").session
    session.close()
    assert not list(tmp_path.iterdir())
    assert isinstance(saved(session).output, gfx.Solid)
    with pytest.raises(gfx.GfxError, match="Cannot read"):
        Session(tmp_path / "absent/new.toml")


def test_effect_in_a_scene_that_was_never_saved_reloads(open_editor, tmp_path, renderer):
    shader, code = tmp_path / "a.frag", "vec4 effect(vec4 c, vec2 p) { return vec4(RED, 0, 0, 1); }"
    shader.write_text("uniform float RED = 0.0;\n" + code)
    editor = open_editor(tmp_path / "new.toml")
    editor.add(recipe("Effect from a file"), shader)
    shader.write_text("uniform float RED = 1.0;\n" + code)
    editor.session.reload({shader})
    assert not editor.session.error
    assert renderer.render(editor.session.scene, 0).array()[0, 0].tolist() == [255, 0, 0, 255]
    assert isinstance(saved(editor.session).output.source, gfx.Solid)


def test_first_light_and_emitter_get_passes_on_the_main_chain(open_editor):
    editor = open_editor("")
    for label in ("Worley", "Ramp", "sparks", "Light"):
        editor.add(recipe(label))
    chain, node = [], editor.session.scene.output
    while node:
        chain, node = [*chain, type(node).__name__], vars(node).get("source")
    assert chain == ["Particles", "Lighting", "Composite", "Solid"]


@pytest.mark.parametrize(
    ("preset", "key", "value"),
    [
        ("fire", "radius", 40),
        ("fire", "rate", 9),
        ("fire", "gravity", (0, -9)),
        ("snow", "position", (4, 4)),
    ],
)
def test_edit_of_a_preset_emitter_changes_nothing_else_in_the_saved_scene(
    open_editor, preset, key, value
):
    session = open_editor(SCENE.replace("explosion", preset)).session
    session.edit(gfx.find(session.scene, "sparks").emitters[0], key, value)
    assert shape(saved(session)) == shape(session.scene)
    assert f'type = "Emitter.{preset}"' in session.document.text


def test_edit_of_a_layer_outlives_a_reload(open_editor):
    session = open_editor(
        SCENE.replace('"Emitter.explosion"', '"Emitter.fire" }, { type = "Emitter.fire"')
    ).session
    session.edit(gfx.find(session.scene, "sparks").emitters[1].layers[0], "drag", 7)
    session.document.path.write_text(session.document.text + "# Touched.\n")
    session.reload({session.document.path})
    assert gfx.find(session.scene, "sparks").emitters[1].layers[0].drag == 7


def test_deleting_what_a_preset_could_not_find_again_says_so(open_editor):
    editor = open_editor(gfx.Scene(lit := gfx.Lighting(gfx.Solid())))
    lit.lights.append(bullet := gfx.Light(lambda time: (time, 0)))
    editor.session._list_nodes()
    editor.delete(bullet)
    assert "must give the node a name" in editor.session.notice
    editor.session.save()
    gfx.apply_preset(lit := gfx.Lighting(gfx.Solid()), "preset.toml")
    lit.lights.append(gfx.Light(lambda time: (0, time)))
    assert len(lit.at(0).lights) == 1
