"""Works the panel as a person would. A script is a generator, and each `yield` is a frame."""

import subprocess
import time

from imgui_bundle import imgui, implot

from gfx.app.ui import inspector, theme

SIZE = (740, 640)


def _words(label):
    """Without its icon, and by its id if it has one."""
    return label.split("###")[-1].split("  ")[-1].strip()


class Puppet:
    """Knows where each control was last drawn. Subclasses deliver the input."""

    def __init__(self, patch):
        self.places = {}
        self.layout = None
        self._spy(patch, inspector, "control", lambda declared, *_: declared.name)
        self._spy(patch, theme, "icon_button", lambda icon, help, *_, **__: help)
        self._spy(patch, theme, "small_button", lambda icon, help, *_, **__: self._in_row(help))
        self._spy(patch, theme, "list_row", lambda number, label, *_: label.split("  ")[-1])
        self._spy(patch, imgui, "button", lambda label, *_: self._in_row(_words(label)))
        self._spy(patch, imgui, "text_colored", lambda color, text: f"{text}:")
        self._spy(patch, imgui, "begin_combo", lambda label, *_: label, before=True)
        self._spy(patch, imgui, "text_unformatted", lambda text: text)
        self._spy(patch, implot, "end_plot", lambda: "##plot")
        for name in ("selectable", "color_picker4", "input_text_with_hint"):
            self._spy(patch, imgui, name, lambda label, *_: label)
        self._spy(patch, imgui, "input_text", lambda label, *_: label.rstrip("0123456789"))
        self._spy(patch, imgui, "invisible_button", lambda label, *_: label)
        self._row = ""
        self._spy(patch, imgui, "push_id", self._note_row)

    def _note_row(self, name):
        self._row = name if isinstance(name, str) else self._row

    def _in_row(self, label):
        """A button can also be found as "speed/Use one value"."""
        box = (*imgui.get_item_rect_min(), *imgui.get_item_rect_max())
        self.places[f"{self._row}/{label}"] = box
        return label

    def _spy(self, patch, owner, name, label, before=False):
        real = getattr(owner, name)

        def spy(*arguments, **options):
            corner = imgui.get_cursor_screen_pos()
            result = real(*arguments, **options)
            box = (*imgui.get_item_rect_min(), *imgui.get_item_rect_max())
            box = (*corner, corner.x + 20, corner.y + 20) if before else box
            self.places[label(*arguments, **options)] = box
            return result

        patch(owner, name, spy)

    @property
    def session(self):
        return self.layout.player.session

    def at(self, name, across=0.5, down=0.5):
        left, top, right, bottom = self.places[name]
        return round(left + (right - left) * across), round(top + (bottom - top) * down)

    def click(self, place, which=0):
        yield from self.move(*(self.at(place) if isinstance(place, str) else place))
        yield from self.button(True, which)
        yield from self.button(False, which)

    def drag(self, start, end):
        yield from self.move(*start)
        yield from self.button(True)
        yield from self.move((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        yield from self.move(*end)
        yield from self.button(False)

    def press(self, *keys):
        for key in keys:
            yield from self.key(key, True)
        for key in reversed(keys):
            yield from self.key(key, False)

    def type(self, text):
        yield from range(2)
        yield from self.text(text)
        yield from self.press("Return")
        yield from range(2)

    def add(self, wanted):
        yield from self.click("Add")
        yield from self.type(wanted)

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "what the script waited for never happened"
            time.sleep(0.01)
            yield


class Direct(Puppet):
    """Puts events straight into the panel's queue."""

    def move(self, x, y):
        self._mouse = x, y
        self.layout._events.move(x, y)
        yield from range(2)

    def button(self, down, which=0):
        self.layout._events.button(*self._mouse, which, down)
        yield from range(2 if down else 4)

    def text(self, text):
        self.layout._events.text(text)
        yield from range(2)

    def key(self, key, down):
        self.layout._events.key({"ctrl": "lctrl"}.get(key, key), down)
        yield


class Xdotool(Puppet):
    """Goes through the X server, and waits until the panel has heard."""

    origin = (0, 0)

    def move(self, x, y):
        yield from self._send("mouse_pos", "mousemove", self.origin[0] + x, self.origin[1] + y)

    def button(self, down, which=0):
        yield from self._send("mouse_button", "mousedown" if down else "mouseup", 1 + 2 * which)

    def text(self, text):
        yield from self._send("text", "type", "--", text)

    def key(self, key, down):
        # Tapped at once where it can be: a key that is held for a slow frame repeats.
        if key == "ctrl":
            yield from self._send("key", "keydown" if down else "keyup", key)
        elif down:
            yield from self._send("key", "key", key)

    def _send(self, kind, *command):
        events, heard = self.layout._events, []

        class Tap(list):
            def append(self, event):
                heard.append(event[0])
                super().append(event)

        events.queue = Tap(events.queue)
        subprocess.run(["xdotool", *map(str, command)], check=True)
        yield from self.until(lambda: kind in heard)
        yield from range(2)


def drive_window(script):
    """Makes the next window run `script(puppet)`, and close at its end."""
    from gfx.app.ui.layout import Layout

    puppet, build = Xdotool(setattr), Layout.build
    steps = script(puppet)

    def build_and_step(layout, pixels):
        puppet.layout = layout
        overlay = build(layout, pixels)
        layout.wants_to_quit |= next(steps, "end") == "end"
        return overlay

    Layout.build = build_and_step
