"""The list of passes, each with its lights, emitters and other parts under it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from imgui_bundle import imgui

from gfx.app.editor import Editor, switch_of
from gfx.app.ui import theme
from gfx.core.node import Node, is_bypassed, name_of
from gfx.gpu.base import Pass
from gfx.io.names import Slot, every_node, held, slots_of
from gfx.io.values import BYPASS, is_list
from gfx.passes.particles import Emitter

ROW_HEIGHT = 22
PITCH = ROW_HEIGHT + 1
INDENT = 14
ICON = 22
LONGEST_OPEN = 8
"""A list that needs more rows than this starts folded."""


class Row(NamedTuple):
    """A node or, without one, the heading of a folded list."""

    node: Node | None
    slot: Slot | None = None
    depth: int = 0
    label: str = ""
    note: str = ""
    fold: object = None
    """What to put in the set of unfolded lists."""


class Tree:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._session, self._player = editor, editor.session, editor.player
        self.rows: list[Row] = []
        self.wants_name = False
        """Whether the name field should take the keyboard."""
        self._unfolded: set[object] = set()
        self._listed: object = None
        self._shown: Node | None = None
        self._dragged: Row | None = None
        self.wants_menu = False

    def draw(self, height: float) -> None:
        selected, must_scroll = self._editor.selected, self._shown is not self._editor.selected
        if self._listed is not self._session.nodes or must_scroll:
            self._list_rows(reveal=must_scroll)
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (6, 1))
        imgui.begin_child("passes", (0, height))
        if must_scroll:
            index = next((i for i, row in enumerate(self.rows) if self._is_selected(row)), 0)
            top = index * PITCH
            imgui.set_scroll_y(min(max(imgui.get_scroll_y(), top + ROW_HEIGHT - height), top))
        self._shown, rows = selected, self.rows
        for index in theme.visible_rows(len(rows), PITCH):
            with self._session.reporting():
                self._row(index, rows[index])
        if not imgui.is_mouse_down(0):
            self._dragged = None
        imgui.end_child()
        imgui.pop_style_var()
        # ImGui closes every popup at a right click, so this one waits for the release.
        if self.wants_menu and not imgui.is_mouse_down(1):
            imgui.open_popup("actions")
            self.wants_menu = False
        if imgui.begin_popup("actions"):
            self._actions()
            imgui.end_popup()

    def _list_rows(self, reveal: bool) -> None:
        session, editor = self._session, self._editor
        scene, self._listed = session.scene, session.nodes
        if reveal:
            self._unfolded |= {editor.holder, (editor.holder, name_of(editor.selected))} - {None}
        used = set(every_node(scene))
        size = f"{scene.size[0]} \u00d7 {scene.size[1]}"
        self.rows = [] if session.is_bare else [Row(scene, label="Scene", note=size)]
        self.rows += self._node(scene.camera, None, 0) if scene.camera else []
        passes = [node for node in session.nodes if isinstance(node, Pass)]
        for node in dict.fromkeys([*passes, *session.document.unused.nodes]):
            first, *parts = self._node(node, None, 0)
            self.rows += [first if node in used else first._replace(note="not used"), *parts]

    def _node(self, node: Node, slot: Slot | None, depth: int) -> Iterator[Row]:
        """The parts of an emitter are listed under its `Particles`, not again under `lights`."""
        as_light = isinstance(node, Emitter) and slot is not None and slot[1] == "lights"
        note = slot[1] if slot and (as_light or not is_list(*slot)) else type(node).__name__
        yield Row(node, slot, depth, self._session.names.get(node, ""), note)
        for key in () if as_light else slots_of(node):
            if parts := [part for part in held(vars(node)[key]) if not isinstance(part, Pass)]:
                yield from self._list(parts, (node, key), depth + 1)

    def _list(self, nodes: list[Node], slot: Slot, depth: int) -> Iterator[Row]:
        """Nodes of one name fold into one row, and so does a long list."""
        groups: dict[object, list[Node]] = {}
        for node in nodes:
            groups.setdefault(name_of(node) or node, []).append(node)
        if len(groups) > LONGEST_OPEN:
            yield Row(None, slot, depth, slot[1], str(len(nodes)), slot)
            if slot not in self._unfolded:
                return
            depth += 1
        for name, group in groups.items():
            if len(group) > 1:
                yield Row(None, slot, depth, str(name), f"\u00d7 {len(group)}", (slot, name))
            if len(group) == 1 or (slot, name) in self._unfolded:
                for node in group:
                    yield from self._node(node, slot, depth + (len(group) > 1))

    def _is_selected(self, row: Row) -> bool:
        return row.node is self._editor.selected and row.slot in (None, self._editor.holder)

    def _row(self, index: int, row: Row) -> None:
        node, player = row.node, self._player
        cost = player.costs.get(node) if isinstance(node, Pass) else None
        note = f"{cost.milliseconds:.1f} ms" if cost else row.note
        is_on = node is None or self._is_on(node)
        indent = 2 * ICON + row.depth * INDENT
        clicked = theme.list_row(
            index, row.label, note, self._is_selected(row), ROW_HEIGHT, indent, not is_on
        )
        (left, top), is_hovered = imgui.get_item_rect_min(), imgui.is_item_hovered(theme.WHILE_HELD)
        if node is None:
            icon = theme.CARET if row.fold in self._unfolded else theme.FOLDED
            theme.write(left + indent - 12, top, theme.DIM, icon)
            if clicked:
                self._unfolded ^= {row.fold}
                self._listed = None
            return
        column = int((imgui.get_mouse_pos().x - left - 2) // ICON) if is_hovered else -1
        for number, (icon, is_lit, help, action) in enumerate(self._switches(row, node, is_on)):
            tint = theme.ACCENT if is_lit else theme.TEXT if number == column else theme.FAINT
            theme.write(left + 7 + number * ICON, top, tint, icon)
            if number == column:
                imgui.set_tooltip(help)
                if clicked:
                    action()
        if is_hovered and (imgui.is_mouse_clicked(0) or imgui.is_mouse_clicked(1)) and column > 1:
            self._editor.select(node, row.slot)
            self._shown, self._dragged = node, row
            self.wants_menu = imgui.is_mouse_clicked(1)
            self.wants_name = imgui.is_mouse_double_clicked(0)
        elif is_hovered and self._dragged and imgui.is_mouse_dragging(0):
            self._drag_over(index, row)

    def _is_on(self, node: Node) -> bool:
        switch = switch_of(node)
        return not is_bypassed(node) and not (switch and vars(node)[switch] is False)

    def _switches(self, row: Row, node: Node, is_on: bool) -> Iterator[tuple[str, bool, str, Any]]:
        """For each column: the icon, whether it is lit, its help and what a click does."""
        editor, edit, slot = self._editor, self._session.edit, row.slot
        if isinstance(node, Pass):
            is_shown = node is self._player.preview
            yield theme.EYE, is_shown, "Show only this pass", partial(self._preview, node)
            if vars(node).get("source") is not None:
                yield theme.POWER, not is_on, "Bypass", partial(edit, node, BYPASS, is_on)
        elif slot and is_list(*slot) and (switch := switch_of(node)):
            yield theme.EYE, editor.is_solo(node, slot), "Solo", partial(editor.solo, node, slot)
            yield theme.POWER, not is_on, "On or off", partial(edit, node, switch, not is_on)

    def _preview(self, node: Pass) -> None:
        player = self._player
        player.preview = None if player.preview is node else node
        if player.preview and node not in player.costs:
            player.measure()

    def _drag_over(self, index: int, row: Row) -> None:
        """Dragging a row onto its neighbour swaps the two."""
        assert self._dragged and self._dragged.node
        node, slot = self._dragged.node, self._dragged.slot
        if row.node is node or row.slot != slot or self._listed is not self._session.nodes:
            return
        own = next((i for i, r in enumerate(self.rows) if (r.node, r.slot) == (node, slot)), index)
        if own != index:
            self._editor.move(node, slot, 1 if index > own else -1)

    def _actions(self) -> None:
        editor = self._editor
        node, slot = editor.selected, editor.holder
        actions: dict[str, Any] = {
            "Rename": partial(setattr, self, "wants_name", True),
            "Duplicate": partial(editor.duplicate, node),
            "Move up": partial(editor.move, node, slot, -1),
            "Move down": partial(editor.move, node, slot, 1),
        }
        if slot and is_list(*slot) and len(editor.slots_holding(node)) > 1:
            actions[f"Take out of {slot[1]}"] = partial(editor.take_out, node, slot)
        actions["Delete"] = partial(editor.delete, node)
        for label, action in actions.items() if node is not self._session.scene else ():
            if imgui.selectable(label, False)[0]:
                with self._session.reporting():
                    action()
