"""Hosts' input on screens and keyboards that the test machine does not have."""

import sys
from types import SimpleNamespace

import pytest

from gfx.app.events import Events, listen

# pyglet.window needs a display.
KEY = SimpleNamespace(symbol_string=str)
MOUSE = SimpleNamespace(LEFT=1, MIDDLE=2, RIGHT=4)


class PygletWindow:
    def __init__(self, size=(800, 600), pixels=(800, 600), scale=1):
        self.width, self.height = size
        self.scale, self.context = scale, object()
        self.get_framebuffer_size = lambda: pixels

    def push_handlers(self, **handlers):
        vars(self).update(handlers)


@pytest.fixture(params=["pyglet", "moderngl-window"])
def listen_to(request, monkeypatch):
    def start(window):
        app = SimpleNamespace(windows=[PygletWindow(), window])
        pyglet = SimpleNamespace(app=app, gl=SimpleNamespace(current_context=window.context))
        monkeypatch.setitem(sys.modules, "pyglet", pyglet)
        monkeypatch.setitem(sys.modules, "pyglet.window", SimpleNamespace(key=KEY, mouse=MOUSE))
        events = Events()
        listen(events, window if request.param == "pyglet" else SimpleNamespace(name="pyglet"))
        return events

    return start


@pytest.mark.parametrize(
    ("size", "pixels", "scale", "points"),
    [
        pytest.param((800, 600), (800, 600), 1, (800, 600), id="plain"),
        pytest.param((1600, 1200), (1600, 1200), 2, (800, 600), id="retina"),
        pytest.param((800, 600), (1600, 1200), 2, (800, 600), id="retina, stretched"),
        pytest.param((1920, 1080), (1920, 1080), 1.5, (1280, 720), id="windows at 150%"),
        pytest.param((800, 600), (800, 600), 2, (640, 480), id="too small to scale fully"),
    ],
)
def test_the_panel_works_in_points(listen_to, size, pixels, scale, points):
    events = listen_to(window := PygletWindow(size, pixels, scale))
    window.on_mouse_motion(size[0] / 4, size[1] / 4, 0, 0)
    assert events.window_size() == points
    assert events.queue == [("mouse_pos", pytest.approx(points[0] / 4), points[1] * 3 / 4)]


def test_cmd_is_ctrl_until_the_window_loses_focus(listen_to):
    listen_to(window := PygletWindow())
    window.on_key_press("LCOMMAND", 0)
    assert window.on_key_press("S", 0)
    window.on_deactivate()
    assert not window.on_key_press("S", 0)


@pytest.mark.parametrize("command", [343, 0x400000E3, "Meta_R"], ids=["glfw", "sdl", "tk"])
def test_cmd_is_ctrl_in_other_back_ends_of_moderngl_window(command):
    heard = []

    class Window:
        keys = SimpleNamespace(S=115, ACTION_PRESS="press", ACTION_RELEASE="release")
        mouse = SimpleNamespace(left=1, right=2, middle=3)

        def __getattr__(self, name):
            if not name.endswith("_func"):
                raise AttributeError(name)
            return lambda *event: heard.append(event[:2])

    listen(Events(), window := Window())
    for event in [(command, "press"), (115, "press"), (command, "release"), (115, "press")]:
        window.key_event_func(*event, SimpleNamespace(ctrl=False))
    assert heard == [(command, "press"), (command, "release"), (115, "press")]
