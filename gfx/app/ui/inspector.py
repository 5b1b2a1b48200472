"""The parameters of one node, a row each."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from imgui_bundle import imgui

from gfx.app.player import Player
from gfx.app.ui import theme
from gfx.app.ui.widgets import Declared, control, tidy
from gfx.core.animation import Keyframes
from gfx.core.arrays import Numbers
from gfx.core.errors import GfxError
from gfx.core.graph import Items, Link
from gfx.core.kinds import bounds, is_number
from gfx.core.node import Node
from gfx.core.param import REQUIRED
from gfx.io.constructors import usual_type
from gfx.io.values import given

LABEL_WIDTH = 122
LONG_LIST = 20  # More parameters than this get a search field.
NEW_SHAPE = ((-40, -40), (40, -40), (40, 40), (-40, 40))


class Inspector:
    def __init__(self, player: Player, select: Callable[[Node], None]) -> None:
        self._player, self._session, self._select = player, player.session, select
        self._wanted = ""

    def draw(self, node: Node) -> None:
        theme.text(_summary(type(node).__doc__), theme.DIM_TEXT, theme.SMALL_SIZE, wrap=True)
        imgui.dummy((0, 0))
        if is_long := len(node.params) > LONG_LIST:
            imgui.set_next_item_width(-1)
            _, self._wanted = imgui.input_text_with_hint("##find", "Find a parameter", self._wanted)
        imgui.begin_child(f"parameters{id(node)}")
        values, wanted = vars(node), self._wanted.lower().replace(" ", "_") * is_long
        rows = [
            (declared, values[name])
            for name, declared in node.params.items()
            if wanted in name and not (values[name] is None and isinstance(declared, Link))
        ]
        row = 1, imgui.get_frame_height()
        bottom = imgui.get_scroll_y() + imgui.get_window_height()
        for number, (declared, value) in enumerate(rows):
            if imgui.get_cursor_pos_y() > bottom:  # The rest only has to give the scroll bar room.
                imgui.dummy((1, (len(rows) - number) * imgui.get_frame_height_with_spacing()))
                break
            if not (imgui.is_rect_visible(row) or isinstance(value, Keyframes)):
                imgui.dummy(row)
                continue
            imgui.push_id(declared.name)
            self._label(node, declared, value)
            self._value(node, declared, value)
            imgui.pop_id()
        imgui.end_child()

    def _edit(self, node: Node, declared: Declared, value: Any) -> None:
        with self._session.reporting():
            self._session.edit(node, declared.name, value)

    def _label(self, node: Node, declared: Declared, value: Any) -> None:
        edited = (node, declared.name) in self._session.document.edits
        imgui.align_text_to_frame_padding()
        imgui.text_colored(theme.ACCENT_TEXT if edited else theme.PLAIN_TEXT, declared.name)
        if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and imgui.begin_tooltip():
            imgui.push_text_wrap_pos(300)
            imgui.text_unformatted(declared.doc.replace("`", "") or declared.name)
            limits = bounds(declared).strip().removeprefix("of ").capitalize()
            hint = f"{limits}. " * bool(limits) + "Click the name to reset it."
            imgui.text_disabled(hint)
            imgui.pop_text_wrap_pos()
            imgui.end_tooltip()
        if imgui.is_item_clicked(0) or imgui.is_item_clicked(1):
            imgui.open_popup("menu")
        if imgui.begin_popup("menu"):
            for label, option in self._options(node, declared, value).items():
                if imgui.selectable(label, False)[0]:
                    self._edit(node, declared, option)
            imgui.end_popup()
        imgui.same_line(max(LABEL_WIDTH, imgui.get_item_rect_size().x + 8))

    def _options(self, node: Node, declared: Declared, value: Any) -> dict[str, Any]:
        edit = self._session.document.edits.get((node, declared.name))
        options = {"Reset to the saved value": edit.before if edit else given(node, declared.name)}
        if declared.default is not REQUIRED:
            options["Reset to the default"] = declared.initial()
        if (
            is_number(value)
            and not isinstance(declared, Numbers)
            and _takes(declared, (value,) * 2)
        ):
            options["Give it two values"] = (value, value)
        return options

    def _value(self, node: Node, declared: Declared, value: Any) -> None:
        if isinstance(declared, Items):
            self._list(node, declared)
        elif isinstance(value, Node):
            if imgui.button(
                f"{theme.ARROW}  {self._session.names.get(value, type(value).__name__)}"
            ):
                self._select(value)
        elif isinstance(value, Keyframes):
            self._keyframes(node, declared, value)
        elif value is None:
            self._unset(node, declared)
        elif (now := self._now(declared, value) if callable(value) else value) is None:
            imgui.text_colored(theme.DIM_TEXT, "no value")
        elif (new := control(declared, now)) is not None:
            self._edit(node, declared, new)

    def _now(self, declared: Declared, function: Callable[[float], Any]) -> Any:
        """Marks a function of time, and gives its value. An edit replaces it with a constant."""
        imgui.text_colored(theme.DIM_TEXT, theme.WAVE)
        imgui.set_item_tooltip("A function of time. Editing replaces it with one value.")
        imgui.same_line()
        with suppress(Exception):  # The player reports a function that fails.
            declared.accept(value := function(self._player.time))
            return value

    def _keyframes(self, node: Node, declared: Declared, keys: Keyframes) -> None:
        looping = {True: ", looping", "pingpong": ", back and forth"}.get(keys.loop, "")
        imgui.text_colored(theme.DIM_TEXT, f"{theme.KEY}  {keys.ease}{looping}")
        pairs = list(zip(keys.times, keys.values, strict=True))
        for index, (time, value) in enumerate(pairs):
            imgui.push_id(index)
            imgui.align_text_to_frame_padding()
            imgui.text_colored(theme.DIM_TEXT, f"    at {time:g} s")
            imgui.same_line(LABEL_WIDTH)
            if (new := control(declared, value)) is not None:
                pairs[index] = time, new
                rows = [(*pair, ease) for pair, ease in zip(pairs, keys.eases, strict=True)]
                self._edit(node, declared, Keyframes(rows, keys.ease, keys.loop))
            imgui.pop_id()

    def _unset(self, node: Node, declared: Declared) -> None:
        imgui.push_style_color(imgui.Col_.text, theme.DIM_TEXT)
        if imgui.button("not set"):
            low = max(declared.slider[0], 0)
            guesses = [min(low + 1, declared.high), self._middle(), "white"]
            if fitting := [guess for guess in guesses if _takes(declared, guess)]:
                self._edit(node, declared, fitting[0])
            else:
                self._session.say(f"Set {declared.name} in the scene's own file")
        imgui.pop_style_color()

    def _list(self, node: Node, declared: Items[Any]) -> None:
        items = given(node, declared.name)
        imgui.text_colored(theme.DIM_TEXT, str(len(items) or "none"))
        theme.align_right(imgui.get_frame_height() + 4)
        if theme.icon_button(theme.PLUS, f"Add to {declared.name}"):
            with self._session.reporting():
                item = self._new_item(declared)
                self._session.edit(node, declared.name, [*items, item])
                self._select(item)

    def _new_item(self, declared: Items[Any]) -> Node:
        cls = usual_type(declared)
        if cls is None:
            raise GfxError(f"Add {declared.name} in the scene's own file")
        values: dict[str, Any] = {"position": self._middle(), "points": NEW_SHAPE}
        return cls(**{name: value for name, value in values.items() if name in cls.params})

    def _middle(self) -> tuple[float, ...]:
        return tuple(map(tidy, self._player.view.center))


@lru_cache(maxsize=64)
def _summary(docstring: str | None) -> str:
    return " ".join((docstring or "").strip().partition("\n\n")[0].replace("`", "").split())


def _takes(declared: Declared, value: Any) -> bool:
    with suppress(GfxError):
        declared.accept(value)
        return True
    return False
