"""Each host's mouse and keyboard, in one form."""

import sys
from collections.abc import Callable
from typing import Any

from gfx.core.errors import BadValueError, brief

LEFT, RIGHT, MIDDLE = range(3)

# Every host's names for the keys that the panel uses, other than letters and function keys.
_KEY_NAMES = {
    "mod_ctrl": "lctrl rctrl left_ctrl right_ctrl lcommand rcommand left_meta right_meta",
    "mod_shift": "lshift rshift left_shift right_shift",
    "enter": "return num_enter",
    "left_arrow": "left",
    "right_arrow": "right",
    "up_arrow": "up",
    "down_arrow": "down",
}
_KEYS = {alias: key for key, aliases in _KEY_NAMES.items() for alias in aliases.split()}
_OWN_KEYS = ("f1", "f12")
_OWN_CHORDS = ("d", "s", "y", "z")
# moderngl-window has no name for the Cmd keys. These are their codes in GLFW, SDL and Tk.
_COMMAND_CODES = (343, 347, 0x400000E3, 0x400000E7, "Meta_L", "Meta_R")
# The panel follows the screen's scale only while the window stays this many points wide and high.
_LEAST_POINTS = (640, 480)


class Events:
    """Queues input for the next frame. Each method tells whether the game should ignore it."""

    def __init__(self) -> None:
        self.queue: list[tuple[Any, ...]] = []
        self.window_size: Callable[[], tuple[float, float]] | None = None
        """In points, as the mouse's positions are. A Retina screen has two pixels to a point."""
        self.window_pixels: Callable[[], tuple[int, int]] | None = None
        self.wants_mouse = False
        self.wants_keys = False
        self.active = True
        self._ctrl = False

    def move(self, x: float, y: float) -> bool:
        self.queue.append(("mouse_pos", x, y))
        return self.wants_mouse

    def button(self, x: float, y: float, button: int | None, down: bool) -> bool:
        self.move(x, y)
        if button is not None:
            self.queue.append(("mouse_button", button, down))
        return self.wants_mouse

    def wheel(self, x: float, y: float) -> bool:
        self.queue.append(("mouse_wheel", x, y))
        return self.wants_mouse

    def key(self, name: str, down: bool) -> bool:
        name = name.lower().replace(" ", "_")
        name = _KEYS.get(name, name)
        self._ctrl = down if name == "mod_ctrl" else self._ctrl
        self.queue.append(("key", name, down))
        is_own = name in _OWN_KEYS or (self.active and self._ctrl and name in _OWN_CHORDS)
        # The game gets every release. Otherwise a key that it saw pressed would stay down.
        return down and (self.wants_keys or is_own)

    def text(self, text: str) -> bool:
        self.queue.append(("text", text))
        return self.wants_keys


def from_pygame(events: Events, event: Any) -> bool:
    pygame = sys.modules.get("pygame")
    if not (pygame and isinstance(event, pygame.event.EventType)):
        raise BadValueError(f"Panel.handle: {brief(event)} must be a pygame event")
    if screen := pygame.display.get_surface():
        events.window_size = events.window_pixels = screen.get_size
    if event.type == pygame.MOUSEMOTION:
        return events.move(*event.pos)
    if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        x, y = event.pos
        button = {1: LEFT, 2: MIDDLE, 3: RIGHT}.get(event.button)
        return events.button(x, y, button, event.type == pygame.MOUSEBUTTONDOWN)
    if event.type == pygame.MOUSEWHEEL:
        return events.wheel(event.x, event.y)
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return events.key(pygame.key.name(event.key), event.type == pygame.KEYDOWN)
    return event.type == pygame.TEXTINPUT and events.text(event.text)


def listen(events: Events, window: Any) -> None:
    if hasattr(window, "push_handlers"):
        _listen_to_pyglet(events, window)
    elif inner := _pyglet_window_in(window):
        _listen_to_pyglet(events, inner)
    elif hasattr(window, "mouse_position_event_func"):
        _listen_to_moderngl_window(events, window)
    else:
        raise BadValueError(
            f"Panel.listen: {brief(window)} must be a window of pyglet, arcade or moderngl-window. "
            "With pygame, pass each event to Panel.handle."
        )


def _pyglet_window_in(window: Any) -> Any:
    """What moderngl-window's default back end wraps. Only that knows of scale and the Cmd key."""
    if getattr(window, "name", None) != "pyglet":
        return None
    from pyglet import app, gl

    return next((inner for inner in app.windows if inner.context is gl.current_context), None)


def _listen_to_pyglet(events: Events, window: Any) -> None:
    """Arcade's windows are pyglet's too. A handler that returns True stops the event."""
    from pyglet.window import key, mouse

    buttons = {mouse.LEFT: LEFT, mouse.MIDDLE: MIDDLE, mouse.RIGHT: RIGHT}

    def size() -> tuple[float, float]:
        width, height = window.get_framebuffer_size()
        scale = max(min(window.scale, width / _LEAST_POINTS[0], height / _LEAST_POINTS[1]), 1)
        return width / scale, height / scale

    def point(x: float, y: float) -> tuple[float, float]:
        # pyglet's units are pixels or points, by platform and by its `dpi_scaling` option.
        factor = size()[0] / max(window.width, 1)
        return x * factor, (window.height - y) * factor

    events.window_size, events.window_pixels = size, window.get_framebuffer_size
    window.push_handlers(
        on_mouse_motion=lambda x, y, *_: events.move(*point(x, y)),
        on_mouse_drag=lambda x, y, *_: events.move(*point(x, y)),
        on_mouse_press=lambda x, y, b, _: events.button(*point(x, y), buttons.get(b), True),
        on_mouse_release=lambda x, y, b, _: events.button(*point(x, y), buttons.get(b), False),
        on_mouse_scroll=lambda _x, _y, dx, dy: events.wheel(dx, dy),
        on_key_press=lambda symbol, _: events.key(key.symbol_string(symbol), True),
        on_key_release=lambda symbol, _: events.key(key.symbol_string(symbol), False),
        on_text=events.text,
        on_deactivate=lambda: events.key("lctrl", False),  # After Cmd+Tab no release arrives.
    )


def _listen_to_moderngl_window(events: Events, window: Any) -> None:
    keys = window.keys
    names = {
        getattr(keys, name): name for name in dir(keys) if name.isupper() and "ACT" not in name
    }
    buttons = {window.mouse.left: LEFT, window.mouse.middle: MIDDLE, window.mouse.right: RIGHT}
    names |= dict.fromkeys(_COMMAND_CODES, "lcommand")
    is_command_held = False

    def key(symbol: Any, action: Any, modifiers: Any) -> bool:
        nonlocal is_command_held
        name, down = names.get(symbol, ""), action != keys.ACTION_RELEASE
        if name == "lcommand":
            is_command_held = down
        elif len(name) == 1:  # It has no name for the right Ctrl, but knows when that is held.
            events.key("lctrl", modifiers.ctrl or is_command_held)
        return events.key(name, down)

    def first(handler: Any, then: Any) -> Any:
        def both(*arguments: Any) -> None:
            if not handler(*arguments):
                then(*arguments)

        return both

    handlers = {
        "mouse_position_event": lambda x, y, *_: events.move(x, y),
        "mouse_drag_event": lambda x, y, *_: events.move(x, y),
        "mouse_press_event": lambda x, y, b: events.button(x, y, buttons.get(b), True),
        "mouse_release_event": lambda x, y, b: events.button(x, y, buttons.get(b), False),
        "mouse_scroll_event": events.wheel,
        "key_event": key,
        "unicode_char_entered": events.text,
    }
    events.window_size, events.window_pixels = lambda: window.size, lambda: window.buffer_size
    for name, handler in handlers.items():
        setattr(window, f"{name}_func", first(handler, getattr(window, f"{name}_func")))
