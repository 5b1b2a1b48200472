"""The parameters of one node, a row each, in the groups that they declare."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

from imgui_bundle import imgui

from gfx.app import keys
from gfx.app.editor import Editor
from gfx.app.literals import parse, spell
from gfx.app.recipes import applies, file_suffixes, first_value, summary, takes
from gfx.app.ui import theme, widgets
from gfx.app.ui.menus import Menus
from gfx.app.ui.widgets import Declared, control
from gfx.core.animation import Keyframes
from gfx.core.arrays import Numbers
from gfx.core.errors import GfxError
from gfx.core.graph import Items, Link
from gfx.core.kinds import bounds, is_number
from gfx.core.node import Node
from gfx.core.param import REQUIRED
from gfx.io.tuning import CODE

LABEL_SHARE = 0.42
SIDE = theme.SMALL_BUTTON
LONG_LIST = 12  # More parameters than this get a search field.
LOOPS: dict[str, Any] = {"plays once": False, "loops": True, "back and forth": "pingpong"}
NOT_SHOWN = ("camera", "pointer", "scale_to_cover", "loop_range")  # Of the scene.


class Inspector:
    def __init__(self, editor: Editor, menus: Menus) -> None:
        self._editor, self._session, self._menus = editor, editor.session, menus
        self.wanted = ""
        self.unfolded: set[str] = set()
        """The groups that are open, for every node alike."""
        self._label_width = 0.0
        self._node: Node | None = None
        self._rows: tuple[object, list[Declared | str]] = None, []

    def draw(self, node: Node) -> None:
        if node is not self._node:
            self._node, self.wanted = node, ""
        if len(node.params) > LONG_LIST:
            imgui.set_next_item_width(-1)
            hint = f"Find a parameter of this {type(node).__name__}"
            _, self.wanted = imgui.input_text_with_hint("##find", hint, self.wanted)
        else:
            theme.text(summary(type(node).__doc__), theme.DIM_TEXT, theme.SMALL_SIZE, wrap=True)
        imgui.begin_child(f"parameters{id(node)}")
        self._label_width = imgui.get_content_region_avail().x * LABEL_SHARE
        line, values = (1, imgui.get_frame_height()), vars(node)
        mouse = imgui.get_mouse_pos().y if imgui.is_window_hovered(theme.WHILE_HELD) else -1
        rows, bottom = self._listed(node), imgui.get_window_pos().y + imgui.get_window_height()
        for number, row in enumerate(rows):
            if (top := imgui.get_cursor_screen_pos().y) > bottom:  # The scroll bar needs the room.
                imgui.dummy((1, (len(rows) - number) * imgui.get_frame_height_with_spacing()))
                break
            if isinstance(row, str):
                self._group(row)
            elif imgui.is_rect_visible(line) or _is_tall(row, values[row.name]):
                imgui.push_id(row.name)
                try:
                    self._label(node, row, values[row.name], 0 <= mouse - top < line[1])
                    self._value(node, row, values[row.name])
                except GfxError as error:
                    self._session.say(str(error))
                imgui.pop_id()
            else:
                imgui.dummy(line)
        imgui.end_child()

    def _listed(self, node: Node) -> list[Declared | str]:
        """The headings and parameters to show. A search also finds those that do not apply."""
        now = self._snapshot(node)
        key = node, type(node), now, self.wanted, frozenset(self.unfolded)
        if key != self._rows[0]:
            wanted, rows = self.wanted.strip().lower(), list[Declared | str]()
            for group, members in _groups(node).items():
                if wanted:
                    rows += [p for p in members if _matches(p, wanted)]
                elif members := [p for p in members if applies(p, now)]:
                    rows += [group] * bool(group) + members * (group in ("", *self.unfolded))
            if wanted:
                rows.sort(key=lambda p: wanted.replace(" ", "_") not in p.name)  # type: ignore[union-attr]
            if node is self._session.scene:
                rows = [node.params[name] for name in node.params if name not in NOT_SHOWN]
            self._rows = key, rows
        return self._rows[1]

    def _snapshot(self, node: Node) -> Node | None:
        if not any(declared.when for declared in node.params.values()):
            return None
        with suppress(Exception):  # The player reports a function that fails.
            return node.last_snapshot or node.at(self._editor.player.time)
        return None

    def _group(self, name: str) -> None:
        icon = theme.CARET if name in self.unfolded else theme.FOLDED
        if theme.field_button(f"      {name}", -1):
            self.unfolded ^= {name}
        left, top = imgui.get_item_rect_min()
        theme.write(left + 9, top, theme.DIM, icon)

    def _edit(self, node: Node, declared: Declared, value: Any) -> None:
        """A choice may need another parameter, hidden until now, as shape "image" needs a mask."""
        try:
            self._session.edit(node, declared.name, value)
        except GfxError as error:
            needed = self._needed(node, declared, value, str(error))
            if needed is None:
                raise

            def change_both(other: Any) -> None:
                self._session.change([(node, declared.name, value), (node, needed.name, other)])

            if suffixes := file_suffixes(needed):
                self._menus.pick_file(suffixes, change_both)
            else:
                change_both(first_value(type(node), needed, self._editor.middle))

    def _needed(self, node: Node, declared: Declared, value: Any, error: str) -> Declared | None:
        now = self._snapshot(node)
        if now is None or not takes(declared, value):
            return None
        then = SimpleNamespace(**vars(now) | {declared.name: declared.accept(value)})
        unset = (p for p in node.params.values() if vars(node)[p.name] is None and p.name in error)
        return next((p for p in unset if p.when and applies(p, then)), None)

    def _label(self, node: Node, declared: Declared, value: Any, is_hovered: bool) -> None:
        edited = (node, declared.name) in self._session.document.edits
        imgui.align_text_to_frame_padding()
        imgui.text_colored(theme.ACCENT_TEXT if edited else theme.PLAIN_TEXT, declared.name)
        end = imgui.get_item_rect_size().x
        if is_hovered and imgui.is_item_hovered():
            _help(declared)
            if imgui.is_mouse_released(0) or imgui.is_mouse_released(1):
                imgui.open_popup("options")
        if imgui.begin_popup("options"):
            with self._session.reporting():
                self._options(node, declared, value)
            imgui.end_popup()
        start, has_keys = max(self._label_width, end + SIDE), isinstance(value, Keyframes)
        can_key = is_hovered and declared.animated and value is not None
        if has_keys or (can_key and not file_suffixes(declared)):
            imgui.same_line(start - SIDE)
            if theme.small_button(theme.KEY, "Add a key now", has_keys):
                self._edit(node, declared, keys.added(declared, value, self._editor.player.time))
        imgui.same_line(start)

    def _options(self, node: Node, declared: Declared, value: Any) -> None:
        document, options = self._session.document, dict[str, Any]()
        if edit := document.edits.get((node, declared.name)):
            options["Reset to the saved value"] = edit.before
        if not (document.defines(node) or isinstance(declared, Items)):
            options["Reset to the code's value"] = CODE
        if declared.default is not REQUIRED:
            options["Reset to the default"] = declared.initial()
        if isinstance(value, Keyframes):
            options["Remove the keys"] = keys.value_at(declared, value, self._editor.player.time)
        if is_number(value) and not isinstance(declared, Numbers) and takes(declared, (value,) * 2):
            options["Give it two values"] = (value, value)
        for label, option in options.items():
            if imgui.selectable(label, False)[0]:
                self._edit(node, declared, option)
        if not isinstance(declared, Link | Items):
            can_show = isinstance(value, Keyframes) or widgets.can_be_typed(value)
            imgui.set_next_item_width(260)
            if text := widgets.text_field(spell(value) if can_show else "", "##any"):
                imgui.close_current_popup()
                self._edit(node, declared, parse(text))

    def _value(self, node: Node, declared: Declared, value: Any) -> None:
        width, edit = imgui.get_content_region_avail().x, partial(self._edit, node, declared)
        if isinstance(declared, Link | Items):
            return self._slot(node, declared, value, width)
        if isinstance(value, Keyframes):
            return self._keyframes(declared, value, edit)
        if can_unset := declared.default is None and value is not None:
            width -= SIDE
        new = None
        if suffixes := file_suffixes(declared):
            label = "none" if value is None else widgets.summary(value)
            if theme.field_button(f"{theme.FOLDER}  {_plain(label)}###file", width):
                self._menus.pick_file(suffixes, edit)
        elif value is None:
            imgui.push_style_color(imgui.Col_.text, theme.DIM_TEXT)
            is_clicked = imgui.button("not set")
            imgui.pop_style_color()
            new = first_value(type(node), declared, self._editor.middle) if is_clicked else None
        elif not callable(value):
            new = control(declared, value, width)
        elif (now := self._now(declared, value)) is not None:
            new = control(declared, now, imgui.get_content_region_avail().x - can_unset * SIDE)
        if can_unset:
            imgui.same_line(0, 0)
            if theme.small_button(theme.CROSS, "Unset"):
                return edit(None)
        return None if new is None else edit(new)

    def _slot(self, node: Node, declared: Declared, value: Any, width: float) -> None:
        if isinstance(declared, Items):
            label = f"{theme.PLUS}  {len(value) or 'none'}"
        else:
            label = "none" if value is None else self._session.names.get(value, "")
        if theme.field_button(f"{_plain(label)}###{declared.name}", width):
            self._menus.fill(node, declared.name)
        theme.caret()

    def _now(self, declared: Declared, function: Callable[[float], Any]) -> Any:
        """Marks a function of time, and gives its value. An edit replaces it with a constant."""
        imgui.text_colored(theme.DIM_TEXT, theme.WAVE)
        imgui.set_item_tooltip("A function of time. Editing replaces it with one value.")
        with suppress(Exception):  # The player reports a function that fails.
            if declared.accept(value := function(self._editor.player.time)) is not None:
                imgui.same_line()
                return value
        return None

    def _keyframes(self, declared: Declared, frames: Keyframes, edit: Any) -> None:
        imgui.set_next_item_width(-1)
        loop = widgets.choice(LOOPS, next(k for k, v in LOOPS.items() if v == frames.loop))
        result = Keyframes(frames.keys, frames.ease, LOOPS[loop]) if loop else None
        for index, (time, value) in enumerate(zip(frames.times, frames.values, strict=True)):
            imgui.push_id(index)
            imgui.align_text_to_frame_padding()
            imgui.text_colored(theme.DIM_TEXT, f"    at {time:g} s")
            imgui.same_line(self._label_width)
            if (new := control(declared, value, imgui.get_content_region_avail().x)) is not None:
                result = keys.changed(frames, index, value=new)
            imgui.pop_id()
        if result:
            edit(result)


def _plain(label: str) -> str:
    """ImGui would hide what follows two number signs."""
    return label.replace("##", "# #")


def _help(declared: Declared) -> None:
    if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and imgui.begin_tooltip():
        imgui.push_text_wrap_pos(300)
        imgui.text_unformatted(declared.doc.replace("`", "") or declared.name)
        limits = bounds(declared).strip().removeprefix("of ").capitalize()
        imgui.text_disabled(f"{limits}. " * bool(limits) + "Click the name to reset it or to type.")
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def _is_tall(declared: Declared, value: Any) -> bool:
    return value is not None and (isinstance(value, Keyframes) or widgets.is_tall(declared))


def _matches(declared: Declared, wanted: str) -> bool:
    words = f"{declared.name} {declared.name.replace('_', ' ')} {declared.group} {declared.doc}"
    return wanted in words.lower()


def _groups(node: Node) -> dict[str, list[Declared]]:
    groups: dict[str, list[Declared]] = {"": []}
    for declared in node.params.values():
        groups.setdefault(declared.group, []).append(declared)
    return groups
