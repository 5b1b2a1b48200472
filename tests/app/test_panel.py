"""The panel, worked with the mouse and keys, and with no window."""

import numpy as np
import PIL.Image
import pytest
from catalog import example, public_nodes, shown
from puppet import SIZE

import gfx
from gfx.app.places import moved
from gfx.core.param import Param
from gfx.gpu import evaluation


def test_panel_covers_only_its_own_part_and_hides_wholly(play, renderer):
    scene = gfx.Image(np.random.default_rng(0).integers(0, 256, (*SIZE[::-1], 3), np.uint8))
    puppet = play(scene)
    plain = renderer.render(scene).array()
    covered = puppet.panel.render(renderer).array()
    assert (covered[:590, :400] == plain[:590, :400]).all()
    assert covered[-1, -1].tolist() == [0x15, 0x18, 0x21, 255]
    puppet.do(puppet.press("f1"))
    assert (puppet.panel.render(renderer).array() == plain).all()


def test_panel_leaves_the_renderer_its_plan_and_its_cached_picture(play, renderer, monkeypatch):
    panel = play(gfx.Scene(gfx.Bloom(gfx.Solid("red")), SIZE)).panel
    first, output = panel.render(renderer, 0), renderer.last_output
    monkeypatch.setattr(evaluation, "walk", None)  # Planning again would call it.
    frame = panel.render(renderer, 1, gfx.Camera(renderer.view.center))
    assert (
        frame.array()[-1, -1].tolist() == [0x15, 0x18, 0x21, 255]
        and not panel._layout.player.failure
    )
    assert renderer.last_output is output and renderer.stats.draw_calls == 0
    with pytest.raises(gfx.GfxError, match="This frame is gone"):
        first.array()


def test_slider_choice_colour_and_reset(play):
    tint = gfx.Solid("red")
    scene = gfx.Composite(gfx.Solid(), tint, opacity=0.9)
    puppet = play(scene)
    puppet.do(puppet.drag(puppet.at("opacity", 0.7), puppet.at("opacity", 0.25)))
    assert scene.opacity == pytest.approx(0.25, abs=0.02) and len(puppet.session.history.done) == 1
    puppet.do(puppet.click("mode"))
    puppet.do(puppet.click("screen"))
    assert scene.mode == "screen"
    for option, expected in [("Reset to the default", 1), ("Reset to the saved value", 0.9)]:
        puppet.do(puppet.click("opacity:"))
        puppet.do(puppet.click(option))
        assert scene.opacity == expected
    puppet.do(puppet.click("solid_2"))
    puppet.do(puppet.click("color"))
    puppet.do(puppet.click(puppet.at("##picker", 0.02, 0.02)))
    assert min(tint.at(0).color) > 0.8 and tint.color.startswith("#")


def test_help_shows_on_hover_and_values_can_be_typed(play):
    scene = gfx.Splines(gfx.Solid(), [[(0, 0)] * 4])
    puppet = play(scene)
    puppet.do(puppet.move(*puppet.at("width:")))
    puppet.do(puppet.until(lambda: scene.params["width"].doc in puppet.places, seconds=10))
    puppet.do(puppet.key("ctrl", True))
    puppet.do(puppet.click("width"))
    puppet.do(puppet.key("ctrl", False))
    puppet.do(range(2))
    assert puppet.layout._events.text("1234.5")
    puppet.do(puppet.press("return"))
    assert scene.width == 1234.5


def test_lights_are_dragged_added_and_removed_in_the_games_own_list(play):
    lights = [gfx.Light((100, 100), 50)]
    puppet = play(gfx.Lighting(gfx.Solid("white"), lights=lights))
    puppet.do(puppet.click("lights"))
    puppet.do(puppet.click("Light"))
    assert [light.position for light in lights] == [(100, 100), (370, 320)]
    puppet.do(puppet.drag((102, 101), (152, 201)))
    assert lights[0].position == (150, 200)
    puppet.do(puppet.press("delete"))
    assert [light.position for light in lights] == [(370, 320)]
    for _ in range(3):
        puppet.do(puppet.press("ctrl", "z"))
    assert [light.position for light in lights] == [(100, 100)]


def test_one_of_an_array_of_lights_is_dragged_and_saved(play, tmp_path):
    def start():
        return gfx.Lighting(gfx.Solid(), [gfx.Lights(np.array([(50, 50), (200, 90), (90, 300)]))])

    puppet = play(start())
    puppet.do(puppet.drag((201, 91), (231, 51)))
    puppet.do(puppet.press("ctrl", "s"))
    gfx.apply_preset(game := start(), tmp_path / "preset.toml")
    assert game.lights[0].at(0).position.tolist() == [[50, 50], [230, 50], [90, 300]]


def test_one_of_thousands_of_lights_is_dragged_once_they_are_selected(play):
    grid = np.mgrid[20:2000:30, 20:2000:30].reshape(2, -1).T
    puppet = play(gfx.Lighting(gfx.Solid(), [lights := gfx.Lights(grid, 5)]))
    puppet.layout.editor.select(lights)
    puppet.do(puppet.drag((81, 141), (91, 146)))
    assert lights.position[(lights.position != grid).any(axis=1)].tolist() == [[90, 145]]


def test_light_that_a_game_has_mounted_is_selected_but_not_pulled_off(play):
    torch = gfx.Light(mount := lambda time: (100, 100))
    puppet = play(gfx.Lighting(gfx.Solid(), [torch]))
    puppet.do(puppet.drag((100, 100), (150, 150)))
    assert puppet.layout.editor.selected is torch and torch.position is mount


def test_wrong_calls_are_refused_and_leave_the_panel_working(play, renderer, tmp_path):
    panel = play(scene := gfx.Solid("red")).panel
    for arguments in [(scene,), (renderer, "1"), (renderer, np.nan)]:
        with pytest.raises(gfx.GfxError, match=r"Panel\.render: "):
            panel.render(*arguments)
    assert panel.render(renderer).array()[9, 9].tolist() == [255, 0, 0, 255]
    panel.close()
    with pytest.raises(gfx.GfxError, match="closed"):
        panel.render(renderer)
    with pytest.raises(gfx.GfxError, match="no folder"):
        gfx.Panel(scene, tmp_path / "absent/look.toml")


def test_corners_and_spline_points_follow_the_mouse_under_a_camera(play):
    wall = gfx.Occluder.box(-20, -20, 40, 40, rotation=90)
    vine = gfx.Splines(gfx.Solid(), np.array([[(-90, 50), (-60, 50), (-30, 80), (0, 80)]]))
    lit = gfx.Lighting(vine, occluders=[wall])
    puppet = play(gfx.Scene(lit, SIZE, gfx.Camera((50, 0), zoom=2)))
    puppet.do(puppet.drag((310, 280), (330, 280)))  # The corner at (20, -20) in the world.
    assert wall.points[0] == (-20, -30)
    puppet.do(puppet.drag((150, 420), (150, 400)))
    assert vine.points[0].tolist() == [[-90, 50], [-60, 40], [-30, 80], [0, 80]]


def test_moving_a_point_keeps_ragged_lists_and_shifts_every_key():
    shift = np.array([1.0, 2.0])
    ragged = [[(0, 0), (1, 1)], np.zeros((3, 2))]
    assert moved(ragged, 3, shift, 1)[1].tolist() == [[0, 0], [1, 2], [0, 0]]
    assert moved(gfx.Keyframes({0: (0, 0), 1: (5, 5)}), 0, shift, 1).values == ((1, 2), (6, 7))


def test_preview_shows_one_pass_with_its_time_and_memory(play, renderer):
    red = gfx.Solid("red")
    puppet = play(glow := gfx.Bloom(gfx.Composite(red, gfx.Solid("blue"))))
    puppet.do(puppet.click(puppet.at("solid", 0.04)))
    assert puppet.panel.render(renderer).array()[9, 9].tolist() == [255, 0, 0, 255]
    costs = puppet.layout.player.costs
    assert len(costs) == 4 and costs[glow].milliseconds > 0
    assert costs[red].nbytes >= SIZE[0] * SIZE[1] * 8
    puppet.do(puppet.press("f12"))
    assert PIL.Image.open("scene-shot.png").getcolors() == [(SIZE[0] * SIZE[1], (255, 0, 0, 255))]


def test_pause_step_and_scrub(play, renderer):
    puppet = play(gfx.Solid())
    player = puppet.layout.player
    puppet.do(puppet.click(puppet.at("##time", 0.5)))
    assert player.paused and player.time == pytest.approx(5, abs=0.3)
    before = player.time
    puppet.do(puppet.click("One frame on"))
    puppet.panel.render(renderer, 100)
    assert player.time == pytest.approx(before + 1 / 60)
    puppet.do(puppet.click("Play or pause"))
    puppet.panel.render(renderer, 100)
    assert player.time == 100


def test_scene_that_fails_keeps_its_last_picture(play, renderer):
    puppet = play(gfx.Solid(lambda time: ["red"][int(time)]))
    assert puppet.panel.render(renderer, 1).array()[300, 9].tolist() == [255, 0, 0, 255]
    assert "IndexError" in puppet.layout.player.failure
    puppet.panel.render(renderer, 0)
    assert not puppet.layout.player.failure


def test_saving_over_an_outside_edit_asks_first(play, tmp_path):
    puppet = play(gfx.Bloom(gfx.Solid()))
    puppet.do(puppet.click("strength"))
    (tmp_path / "preset.toml").write_text("# Mine.")
    for answer, is_kept in [("Don't save", True), ("Overwrite", False)]:
        puppet.do(puppet.press("ctrl", "s"))
        puppet.do(range(2))  # ImGui places a dialog only once it has measured it.
        puppet.do(puppet.click(answer))
        puppet.places.clear()
        puppet.do(range(2))
        assert answer not in puppet.places and not puppet.session.error
        assert ((tmp_path / "preset.toml").read_text() == "# Mine.") is is_kept


class Anything(Param):
    def check(self, value):
        return value


class Oddity(gfx.Solid):
    """Has 100% unknown kinds."""

    shader = "solid.frag"
    amount: Anything = gfx.param(1.0, slider=(0, 2), unit="%", doc="100% %s")
    table: Anything = gfx.param(None, doc="")


def test_unknown_kind_gets_a_control_for_the_form_of_its_value(play, tmp_path):
    scene = Oddity(table={"a": [1, 2]})
    puppet = play(scene)
    puppet.do(puppet.click(puppet.at("amount", 0.25)))
    assert scene.amount == pytest.approx(0.5, abs=0.03)
    gfx.save(scene, tmp_path / "odd.toml")
    loaded = gfx.load(tmp_path / "odd.toml").output
    assert (loaded.amount, loaded.table) == (scene.amount, {"a": (1, 2)})


def test_every_parameter_of_every_node_has_a_row(play):
    for cls in public_nodes():
        puppet = play(shown(node := example(cls)), (740, 64))
        puppet.layout.editor.select(node)
        puppet.layout.sidebar.inspector.unfolded = {p.group for p in node.params.values()}
        for _ in range(3):
            puppet.layout.build((740, 6000))
        expected = {n for n, p in node.params.items() if not p.when or p.when(node.at(0))}
        assert {n for n in node.params if f"{n}:" in puppet.places} == expected
        assert not puppet.session.history.done


def test_game_switches_levels_and_loses_nothing(play, renderer, tmp_path, capsys):
    def level(*places):
        return gfx.Lighting(gfx.Solid(), [gfx.Light((x, 0), 10) for x in places])

    def switch(scene, preset=None):
        puppet.panel.open(scene, preset)
        puppet.panel.render(renderer, 0)
        return scene.lights

    puppet = play(first := level(1, 2))
    puppet.session.edit(first.lights[1], "radius", 20)
    (lamp,) = switch(level(2), "cave.toml")
    assert lamp.radius == 10
    puppet.session.edit(lamp, "radius", 30)
    assert switch(level(7), "preset.toml")[0].radius == 10
    assert [light.radius for light in switch(level(0, 2))] == [10, 20]
    (tmp_path / "bad.toml").write_text("[lighting]\ndarkness = 9")
    with pytest.raises(gfx.GfxError, match="darkness"):
        puppet.panel.open(puppet.session.scene, "bad.toml")
    puppet.do(puppet.press("ctrl", "s"))
    gfx.apply_preset(first := level(2), "preset.toml")
    assert first.lights[0].radius == 20
    assert switch(first, "cave.toml")[0].radius == 30
    puppet.session.undo()
    assert first.lights[0].radius == 20
    puppet.session.redo()
    switch(level(), "preset.toml")
    puppet.panel.close()
    gfx.apply_preset(again := level(2), "cave.unsaved.toml")
    assert again.lights[0].radius == 30 and "cave.unsaved.toml" in capsys.readouterr().out


def test_small_pygame_game_gets_a_panel_of_the_windows_size(play, renderer):
    import pygame

    puppet = play(gfx.Solid("red"), (160, 90))
    window, small = pygame.Surface((960, 540)), pygame.Surface((160, 90))
    for _ in range(3):
        puppet.panel.render(renderer).copy_to(small)
        pygame.transform.scale(small, window.get_size(), window)
        puppet.panel.draw(window)
    assert (pygame.surfarray.array3d(small) == (255, 0, 0)).all() and renderer.size == (160, 90)
    pixels = pygame.surfarray.array3d(window)
    assert (pixels[:620, :496] == (255, 0, 0)).all() and tuple(pixels[958, 2]) == (0x15, 0x18, 0x21)
    # Enlarged six times, no two neighbours within a block of six could differ.
    assert (pixels[636:900:6] != pixels[637:901:6]).any(axis=2).sum() > 100
