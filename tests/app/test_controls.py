"""The panel's editors, list and time bar, worked through ImGui's own input."""

import random
from typing import Literal

import numpy as np
import PIL.Image
import pytest
from catalog import example, public_nodes, shown
from imgui_bundle import imgui

import gfx
from gfx.app.literals import parse, spell
from gfx.app.player import Player
from gfx.app.recipes import file_suffixes, first_value
from gfx.app.session import Session
from gfx.app.timing import natural_length
from gfx.authoring import Choice, Link, OptionalPixels
from gfx.core.node import is_bypassed


def sparks(*emitters):
    return gfx.Particles(gfx.Solid(), list(emitters))


def find(puppet, node, wanted):
    """Selects a node, and leaves only some of its parameters showing."""
    puppet.layout.editor.select(node)
    puppet.do(range(2))
    puppet.do(puppet.click("##find"))
    puppet.do(puppet.type(wanted))


def test_passes_are_added_bypassed_dragged_rewired_and_deleted(play):
    puppet = play(scene := gfx.Scene(sky := gfx.Solid(), (740, 640)))
    for wanted in ("blur", "bloom"):
        puppet.do(puppet.add(wanted))
    bloom, blur = scene.output, scene.output.source
    assert (type(bloom), type(blur), blur.source) == (gfx.Bloom, gfx.Blur, sky)
    puppet.do(puppet.click(puppet.at("blur", 0.11)))
    assert is_bypassed(blur)
    puppet.do(puppet.drag(puppet.at("bloom"), puppet.at("blur")))
    assert (scene.output, blur.source, bloom.source) == (blur, bloom, sky)
    puppet.do(puppet.click("emissive"))
    puppet.do(puppet.type("worley"))
    assert isinstance(bloom.emissive, gfx.Worley)
    puppet.do(puppet.click("bloom", which=1))
    puppet.do(puppet.click("Delete"))
    assert blur.source is sky and len(puppet.session.history.done) == 6


def test_emitters_are_added_renamed_duplicated_soloed_and_given_offspring(play):
    puppet = play(scene := gfx.Scene(gfx.Solid(), (740, 640)))
    puppet.do(puppet.add("sparks"))
    puppet.do(puppet.click("##name"))
    puppet.do(puppet.type("искры"))
    puppet.do(puppet.press("ctrl", "d"))
    first, second = emitters = scene.output.emitters
    assert (first.name, second.name, second.rate) == ("искры", "искры_2", first.rate)
    puppet.do(puppet.click(puppet.at("искры_2", 0.04)))
    assert (first.emitting, second.emitting) == (False, True)
    puppet.do(puppet.click("More"))
    puppet.do(puppet.click("Move up"))
    assert emitters == [second, first]
    find(puppet, second, "on_death")
    puppet.do(puppet.click("on_death"))
    puppet.do(puppet.type("emitter"))
    assert isinstance(second.on_death, gfx.Emitter) and len(puppet.session.history.done) == 6


def test_image_is_picked_from_a_folder(play, tmp_path):
    (tmp_path / "art").mkdir()
    PIL.Image.new("RGB", (2, 2)).save(tmp_path / "art/dot.png")
    puppet = play(scene := gfx.Scene(gfx.Solid(), (740, 640)))
    puppet.do(puppet.add("image"))
    puppet.do(puppet.click("art"))
    puppet.do(puppet.click("dot.png"))
    puppet.do(puppet.press("ctrl", "s"))
    assert scene.output.over.image == tmp_path / "art/dot.png"
    assert 'image = "art/dot.png"' in puppet.session.document.text


class Stamp(gfx.Solid):
    shader = "solid.frag"
    kind: Choice[Literal["plain", "picture"]] = gfx.param("plain", doc="", group="Look")
    mask: OptionalPixels = gfx.param(None, doc="", group="Look", when=lambda s: s.kind == "picture")

    def validate(self):
        if self.kind == "picture" and self.mask is None:
            raise gfx.GfxError("it needs a mask")


def test_groups_fold_and_a_choice_asks_for_what_it_needs(play, tmp_path):
    PIL.Image.new("RGB", (2, 2)).save(tmp_path / "dot.png")
    puppet = play(stamp := Stamp())
    assert "color:" in puppet.places and "kind:" not in puppet.places
    puppet.do(puppet.click("Look"))
    assert "kind:" in puppet.places and "mask:" not in puppet.places
    for label in ("##choice", "picture", "dot.png"):
        puppet.do(puppet.click(label))
    assert (stamp.kind, stamp.mask.name) == ("picture", "dot.png") and "mask:" in puppet.places


def test_range_switches_between_one_value_and_two_which_never_cross(play):
    puppet = play(sparks(emitter := gfx.Emitter(lifetime=2)))
    find(puppet, emitter, "lifetime")
    puppet.do(puppet.click("lifetime/Use a range: each particle draws its own"))
    assert emitter.lifetime == (2, 2)
    x, y = puppet.at("lifetime/Use one value", -6)
    puppet.do(puppet.drag((x, y), (x + 40, y)))
    assert emitter.lifetime[0] == emitter.lifetime[1] > 2
    puppet.do(puppet.click("lifetime/Use one value"))
    assert isinstance(emitter.lifetime, float)


def test_bursts_are_typed_as_the_manual_writes_them_or_clicked(play):
    puppet = play(sparks(emitter := gfx.Emitter()))
    find(puppet, emitter, "bursts")
    puppet.do(puppet.click("##typed"))
    puppet.do(puppet.type("[(0, 70)]"))
    assert emitter.bursts == ((0, 70),)
    puppet.do(puppet.click("Add a burst"))
    assert emitter.bursts == ((0, 70), (0.1, 50))
    puppet.do(puppet.click("##typed"))
    puppet.do(puppet.type("__import__('os')"))
    assert "must be a list" in puppet.session.notice and len(emitter.bursts) == 2


@pytest.mark.parametrize("value", [((0, 70),), (1, 2.5), "red", None, True, {"F": "FF"}, ()])
def test_typed_value_reads_back(value):
    assert parse(spell(value)) == value


def test_keyframes_and_toml_can_be_typed():
    keys = parse('gfx.Keyframes({0: 10, 2: 50}, ease="smooth", loop=True)')
    assert (keys(1), parse(spell(keys))(3)) == (30, 30)
    assert [parse(text) for text in ("#ff0000", "true", "1, 2")] == ["#ff0000", True, (1, 2)]


def test_curve_gains_moves_and_loses_points(play):
    puppet = play(sparks(emitter := gfx.Emitter()))
    find(puppet, emitter, "opacity_curve")
    puppet.do(puppet.click("##curve"))
    puppet.do(puppet.click("Fall"))
    puppet.do(range(2))
    puppet.do(puppet.click(start := puppet.at("##plot", 0.5, 0.2)))
    first, (x, y), last = emitter.opacity_curve
    assert (first, last) == ((0, 1), (1, 0)) and 0.3 < x < 0.6 and 0.7 < y < 1
    puppet.do(puppet.drag(start, end := (start[0] + 40, start[1] + 30)))
    assert emitter.opacity_curve[1][0] > x + 0.1 and emitter.opacity_curve[1][1] < y - 0.2
    puppet.do(puppet.click(end, which=1))
    assert emitter.opacity_curve == (first, last) and len(puppet.session.history.done) == 4


def test_gradient_stop_is_added_dragged_coloured_and_removed(play):
    puppet = play(ramp := gfx.Ramp(gfx.Solid(), ["black", "white"]))
    puppet.do(puppet.click("##gradient"))
    _, (place, color), _ = ramp.colors
    assert place == pytest.approx(0.5, abs=0.01) and color in ("#bbbbbb", "#bcbcbc")
    (left, y), (right, _) = (puppet.at("##gradient", across, 1.4) for across in (0.5, 0.8))
    puppet.do(puppet.drag((left, y), (right, y)))
    assert ramp.colors[1] == (pytest.approx(0.82, abs=0.02), color)
    puppet.do(puppet.click((right, y)))
    puppet.do(puppet.click(puppet.at("##picker", 0.7, 0.02)))
    assert ramp.colors[1][1] != color
    puppet.do(puppet.click("Remove this stop"))
    assert ramp.colors == ((0, "black"), (1, "white"))


def test_keys_are_added_moved_eased_and_removed_on_the_time_bar(play):
    puppet = play(glow := gfx.Bloom(gfx.Solid(), strength=0.5), (1100, 640))
    puppet.do(puppet.move(*puppet.at("strength:")))
    puppet.do(puppet.click("strength/Add a key now"))
    ruler, (_, y) = puppet.layout.time_bar.ruler, puppet.at("strength lane")
    puppet.do(puppet.click((ruler.x(4), y)))
    puppet.do(puppet.click(puppet.at("strength", 0.01)))
    puppet.do(puppet.drag((ruler.x(4), y), (ruler.x(6), y)))
    puppet.do(puppet.click((ruler.x(0), y)))
    puppet.do(puppet.click("smooth"))
    keys = glow.strength
    assert keys.times == pytest.approx((0, 6), abs=0.03) and keys.eases == ("smooth", None)
    assert keys.values == pytest.approx((0.5, 0), abs=0.05)
    for time in (6, 0):
        puppet.do(puppet.click((ruler.x(time), y)))
        puppet.do(puppet.click("Remove this key"))
    assert glow.strength == 0.5


def test_loop_range_is_dragged_and_overrides_a_games_clock(play, renderer):
    puppet = play(gfx.Solid(), (1100, 640))
    player = puppet.layout.player
    puppet.do(puppet.click("Replay"))
    ruler, (_, y) = puppet.layout.time_bar.ruler, puppet.at("##time")
    puppet.do(puppet.drag(puppet.at("Loop start"), (ruler.x(1), y)))
    puppet.do(puppet.drag(puppet.at("Loop end"), (ruler.x(2), y)))
    assert player.loop == pytest.approx((1, 2), abs=0.02)
    player.time = 2.5
    puppet.panel.render(renderer, 100)
    assert player.time == player.loop[0]
    puppet.do(puppet.click("Loop"))
    puppet.panel.render(renderer, 100)
    assert player.time == 100


def test_effect_that_ends_gives_the_first_loop_its_length():
    pop = gfx.Emitter(rate=0, bursts=[(0.5, 9)], lifetime=(0.1, 0.4), on_death=gfx.Emitter())
    assert natural_length([sparks(pop)]) == pytest.approx(0.5 + 0.4 + 1 + 0.2)
    assert natural_length([sparks(pop, gfx.Emitter())]) is None


@pytest.mark.parametrize("paused", [True, False])
def test_after_edits_the_window_shows_what_the_saved_file_renders(renderer, tmp_path, paused):
    emitter = gfx.Emitter((32, 24), speed=10, size=6)
    gfx.save(gfx.Scene(sparks(emitter), (64, 48)), tmp_path / "a.toml")
    player = Player(session := Session(tmp_path / "a.toml"), renderer)
    for time in (0, 0.4, 0.5):
        player.tick(time)
        before = player.render().array()
    player.paused, drawn = paused, session.scene.output
    late = gfx.Emitter((9, 9), rate=0, bursts=[(0, 20)], speed=9, size=4)
    session.change([(drawn.emitters[0], "speed", 40), (drawn, "emitters", [late, *drawn.emitters])])
    session.release()
    player.tick(0.5)
    shown = player.render().array()
    session.save()
    with gfx.Renderer((64, 48)) as other:
        assert (shown == other.render(gfx.load(tmp_path / "a.toml"), 0.5).array()).all()
    assert (shown != before).any()


def test_edit_shows_at_once_in_a_paused_game(play, renderer):
    puppet = play(sparks(emitter := gfx.Emitter((40, 40), speed=5, size=4)))
    assert not puppet.panel.render(renderer, 0.9).array()[:, 90:200, :3][:200].any()
    puppet.layout.player.paused = True
    puppet.session.edit(emitter, "speed", 150)
    assert puppet.panel.render(renderer, 5).array()[:, 90:200, :3][:200].any()


def test_long_lists_and_shared_names_fold_into_one_row(play):
    walls = [gfx.Occluder.box(x, 0, 1, 1) for x in range(276)]
    torches = [gfx.Light((x, 9), name="torch") for x in range(12)]
    puppet = play(gfx.Lighting(gfx.Solid(), torches, walls))
    tree = puppet.layout.sidebar.tree
    assert [row.label for row in tree.rows] == ["solid", "lighting", "torch", "occluders"]
    puppet.do(puppet.click("torch"))
    assert len(tree.rows) == 4 + 12
    puppet.layout.editor.select(walls[200])
    puppet.do(range(3))
    assert "occluder_201" in puppet.places


def test_dividers_drag_and_popups_stay_in_a_small_window(play):
    puppet = play(gfx.Lighting(gfx.Solid()), (960, 540))
    puppet.do(puppet.drag(puppet.at("side divider"), (503, 270)))
    assert puppet.layout.room((960, 540)) == (500, 496)
    x, y = puppet.at("list divider")
    puppet.do(puppet.drag((x, y), (x, y + 120)))
    assert puppet.at("list divider")[1] == pytest.approx(y + 120, abs=12)
    puppet.do(puppet.click("##find"))
    puppet.do(puppet.type("ambient"))
    for button, popup in [("ambient", "##picker"), ("Add", "##search")]:
        puppet.do(puppet.press("escape"))
        puppet.do(puppet.click(puppet.at(button, 0.9)))
        box = np.reshape(puppet.places[popup], (2, 2))
        assert (box >= 0).all() and (box <= (960, 540)).all()


def test_name_in_another_script_gets_a_font(play):
    puppet = play(gfx.Solid(name="אור"))
    with puppet.layout._backend._current():
        assert imgui.get_io().fonts.fonts[0].is_glyph_in_font(ord("א"))


def test_typing_is_kept_when_another_row_is_clicked(play):
    puppet = play(glow := gfx.Bloom(gfx.Solid()))
    puppet.do(puppet.click("##name"))
    puppet.do(puppet.text("halo"))
    puppet.do(puppet.click("solid"))
    assert glow.name == "halo" and puppet.layout.editor.selected is glow.source
    puppet.do(puppet.move(9, 9))
    puppet.do(puppet.press("delete"))
    assert len(puppet.session.history.done) == 1


def test_every_unset_parameter_has_a_first_value_but_those_that_need_data():
    lacking = set()
    for cls in public_nodes():
        for declared in cls.params.values():
            is_picked = isinstance(declared, Link) or file_suffixes(declared)
            if declared.default is None and not is_picked:
                try:
                    first_value(cls, declared, (5, 5))
                except gfx.GfxError:
                    lacking.add(declared.name)
    assert lacking == {"regions", "triangles", "uniforms", "vertices"}


def clicks(puppet, dice, size, count):
    for _ in range(count):
        x, y = dice.randrange(size[0] - 340, size[0]), dice.randrange(36, size[1])
        x, y = dice.choice([(x, y)] * 6 + [(dice.randrange(size[0]), size[1] - dice.randrange(70))])
        if dice.random() < 0.3:
            yield from puppet.drag(
                (x, y), (x + dice.randrange(-99, 99), y + dice.randrange(-30, 30))
            )
        else:
            yield from puppet.click((x, y), which=int(dice.random() < 0.1))
        if dice.random() < 0.1:
            yield from puppet.type(dice.choice(["0", "-1e99", "[(0, 70)]", "None", "a", "{1: 2}"]))
            yield from puppet.press("escape")


@pytest.mark.parametrize("cls", [gfx.Emitter, gfx.Light, gfx.Splines])
def test_random_clicks_raise_nothing_and_are_all_undone(play, cls):
    puppet = play(gfx.Scene(shown(node := example(cls))), size := (900, 1200))
    puppet.layout.editor.select(node)
    puppet.layout.sidebar.list_share = 0.05
    puppet.layout.sidebar.inspector.unfolded = {p.group for p in node.params.values()}
    puppet.do(clicks(puppet, random.Random(0), size, 60))
    puppet.session.save()
    gfx.apply_preset(gfx.Scene(shown(example(cls))), puppet.session.document.path)
    while puppet.session.history.done:
        puppet.session.undo()
    puppet.session.save()
    assert puppet.session.document.text.strip() == "version = 1"


def test_loop_range_is_saved_and_the_window_starts_in_it(play, renderer):
    puppet = play(gfx.Solid())
    puppet.do(puppet.click("Loop"))
    puppet.do(puppet.drag(puppet.at("Loop start"), puppet.at("##time", 0.3)))
    loop = puppet.layout.player.loop
    puppet.do(puppet.press("ctrl", "s"))
    again = Player(Session(gfx.Scene(gfx.Solid())), renderer)
    again.tick()
    assert again.is_looping and again.loop == loop and again.time == loop[0] > 0.5
    puppet.session.undo()
    assert puppet.layout.player.loop[0] == 0
    with pytest.raises(gfx.GfxError, match="start < end"):
        gfx.Scene(gfx.Solid(), loop_range=(2, 1))


def test_saving_while_typing_saves_what_is_typed(play):
    puppet = play(gfx.Bloom(gfx.Solid()))
    puppet.do(puppet.click("strength:"))
    puppet.do(puppet.click("##any"))
    puppet.do(puppet.text("0.125"))
    puppet.do(puppet.press("ctrl", "s"))
    gfx.apply_preset(again := gfx.Bloom(gfx.Solid()), "preset.toml")
    assert again.strength == 0.125
