"""Real windows, worked through the X server. Each `main_...` runs in a process of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageGrab
import pytest

import gfx
from gfx.app import session
from gfx.app.cli import main

SCENE = """\
version = 1
size = [640, 480]
output = "tinted"

[lit]
type = "Lighting"
source = { type = "Solid", color = "white" }
lights = [{ position = [200, 200], radius = 180 }]  # The torch.

[tinted]
type = "tint.frag"
source = "lit"
"""
SHADER = """\
uniform float red = 1.0;  // [0, 1] How much is left.
vec4 effect(vec4 color, vec2 pixel) {
    return color * vec4(red, 1.0, 1.0, 1.0);
}
"""


@pytest.fixture
def run(display, tmp_path):
    if not shutil.which("xdotool"):
        pytest.skip("these tests need xdotool (apt install xdotool)")

    def run(*arguments):
        environment = display | {"PYTHONPATH": str(Path(__file__).parent.parent)}
        command = [sys.executable, __file__, *arguments]
        subprocess.run(["xdotool", "mousemove", "1", "1"], env=display, check=True)
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=240
        )
        assert result.returncode == 0, result.stderr
        return result

    return run


def grab():
    return np.asarray(PIL.ImageGrab.grab((0, 0, 640, 480)))


def main_designer():
    from puppet import drive_window

    def script(hand):
        def values():
            return gfx.find(hand.session.scene, "light").position, hand.session.scene.output.red

        yield from range(3)
        yield from hand.drag(hand.at("red", 0.9), hand.at("red", 0.3))
        yield from hand.drag((200, 200), (400, 260))
        position, red = edited = values()
        assert position == (400, 260) and red == pytest.approx(0.3, abs=0.02)
        for key, expected in zip(
            "zzyy", [((200, 200), red), ((200, 200), 1), None, edited], strict=True
        ):
            yield from hand.press("ctrl", key)
            assert expected in (None, values())
        yield from hand.press("ctrl", "s")
        yield from hand.click("lit")  # Takes the handles off the picture.
        good = grab()
        Path("tint.frag").write_text(SHADER.replace("vec4(red", "vec4(rde"))
        yield from hand.until(lambda: "tint.frag:3:" in hand.layout.player.failure)
        yield from range(3)
        assert (grab()[280:] == good[280:]).all() and (grab()[:80] != good[:80]).any()
        Path("tint.frag").write_text(SHADER.replace("1.0, 1.0, 1.0", "1.0, 0.5, 1.0"))
        yield from hand.until(lambda: not hand.layout.player.failure)
        assert values() == edited
        yield from range(3)
        PIL.Image.fromarray(grab()).save("window.png")

    drive_window(script)
    session.NOTICE_SECONDS = 0
    sys.exit(main(["tweak", "scene.toml"]))


def test_designer_drags_undoes_saves_and_mends_then_renders_the_same_picture(run, tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE)
    (tmp_path / "tint.frag").write_text(SHADER)
    run("designer")
    assert "[400.0, 260.0], radius = 180 }]  # The torch." in (tmp_path / "scene.toml").read_text()
    assert main(["render", str(tmp_path / "scene.toml"), "-o", str(tmp_path / "file.png")]) == 0
    gfx.testing.assert_matches(tmp_path / "window.png", tmp_path / "file.png", tolerance=0)


def main_viewer():
    from puppet import drive_window

    def script(hand):
        yield from range(3)
        player = hand.layout.player
        yield from hand.move(300, 100)
        x, y = orb.position  # pyglet's rows count from 0 at the bottom, so may be one off.
        assert (x, y) == pytest.approx((300, 100), abs=1) and not hand.session.history.done
        yield from hand.drag((300, 100), (340, 120))
        assert player.view.to_world((340, 120)).tolist() == [300, 100]
        yield from hand._send("mouse_wheel", "click", 4)
        assert player.view.zoom > 1
        assert player.view.to_pixel((x, y)) == pytest.approx([x + 40, y + 20])
        yield from hand.press("Home")
        assert (player.view.zoom, player.view.center) == (1, (320, 240))
        assert player.time > 0
        yield from hand.press("space")
        assert player.paused
        yield from hand.click("##demos")
        yield from hand.click("aurora")
        yield from hand.until(lambda: hand.session.title == "aurora")
        yield from hand.click("##demos")
        yield from hand.click("scene")
        yield from hand.until(lambda: orb in hand.session.nodes)
        print("played")

    drive_window(script)
    orb = gfx.Light((0, 0), 50)
    gfx.tweak(gfx.Scene(gfx.Lighting(gfx.Solid(), lights=[orb]), (640, 480), pointer=orb))


def test_window_pans_zooms_pauses_follows_the_mouse_and_picks_a_demo(run):
    assert "played" in run("viewer").stdout


def main_grove():
    from puppet import drive_window

    def script(hand):
        yield from range(2)
        for name in ("first.png", "later.png"):
            PIL.Image.fromarray(grab()).save(name)
            yield

    drive_window(script)
    sys.exit(main(["demo"]))


def test_default_demo_moves_in_a_real_window(run, tmp_path):
    run("grove")
    first, later = (np.asarray(PIL.Image.open(tmp_path / f"{n}.png")) for n in ("first", "later"))
    changed = (np.abs(first.astype(int) - later) > 8).any(axis=2).mean()
    assert first.std() > 10 and 0.001 < changed < 0.5


def main_plain():
    def color(time):
        if time > 0.2 and grab()[9, 9].tolist() == [0, 128, 128]:
            subprocess.run(["xdotool", "key", "Escape"], check=True)
        return "teal"

    sys.modules["imgui_bundle"] = None
    gfx.tweak(gfx.Scene(gfx.Solid(color), (640, 480)))


def test_window_plays_without_the_extra_and_says_how_to_get_it(run):
    assert 'pip install "gfx2d[tweak]"' in run("plain").stderr


def host_pygame(panel, heard, flags=0):
    import pygame

    screen = pygame.display.set_mode((640, 480), flags)
    renderer = gfx.Renderer.attach((320, 240), pixel_ratio=2) if flags else gfx.Renderer((640, 480))
    while True:
        for event in pygame.event.get():
            if not panel.handle(event) and event.type == pygame.MOUSEBUTTONDOWN:
                heard.append(event)
        frame = panel.render(renderer)
        if flags:
            frame.draw()
        else:
            frame.copy_to(screen)
        pygame.display.flip()
        yield pygame.display.get_window_position()


def host_pygame_opengl(panel, heard):
    import pygame

    return host_pygame(panel, heard, pygame.OPENGL | pygame.DOUBLEBUF)


def host_pyglet(panel, heard, window=None, size=None):
    import pyglet

    window = window or pyglet.window.Window(640, 480)
    window.on_mouse_press = lambda *event: heard.append(event)
    panel.listen(window)
    renderer = gfx.Renderer.attach(size or window.size, y_up=True)
    while True:
        window.dispatch_events()
        panel.render(renderer).draw()
        window.flip()
        yield window.get_location()


def host_pixel_art(panel, heard):
    return host_pyglet(panel, heard, size=(160, 120))


def host_arcade(panel, heard):
    import arcade

    return host_pyglet(panel, heard, arcade.Window(640, 480))


def host_moderngl_window(panel, heard):
    from moderngl_window.context.pyglet import Window

    window = Window(size=(640, 480))
    window.mouse_press_event_func = lambda *event: heard.append(event)
    panel.listen(window)
    renderer = gfx.Renderer.attach(window.size)
    while True:
        panel.render(renderer).draw()
        window.swap_buffers()
        yield window.position


def main_game(host):
    from puppet import Xdotool

    scene = gfx.Composite(gfx.Solid("red"), gfx.Solid("blue"))
    panel, hand, heard = gfx.Panel(scene, "look.toml"), Xdotool(setattr), []
    hand.layout = panel._layout

    def script():
        yield from range(3)
        yield from hand.click((100, 100))
        yield from hand.drag(hand.at("opacity", 0.9), hand.at("opacity", -0.1))
        assert len(heard) == 1
        screen, (x, y) = PIL.ImageGrab.grab(), hand.origin
        assert screen.getpixel((x + 9, y + 9)) == (255, 0, 0)
        assert screen.getpixel((x + 638, y + 2)) == (0x15, 0x18, 0x21)
        side = np.asarray(screen)[y : y + 480, x + 320 : x + 640]
        assert (side[:, ::4] != side[:, 1::4]).any(axis=2).sum() > 100  # It is not enlarged.
        yield from hand.press("ctrl", "s")

    for hand.origin, _ in zip(globals()[f"host_{host}"](panel, heard), script(), strict=False):
        pass


@pytest.mark.parametrize("host", [name[5:] for name in list(globals()) if name.startswith("host_")])
def test_panel_over_a_game_takes_its_own_events_and_saves_a_preset(run, tmp_path, host):
    run("game", host)
    assert (tmp_path / "look.toml").read_text() == "version = 1\n\n[composite]\nopacity = 0.0\n"


if __name__ == "__main__":
    globals()[f"main_{sys.argv[1]}"](*sys.argv[2:])
