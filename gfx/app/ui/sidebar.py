"""The column at the right: the file's buttons, the list of passes, and the selected node."""

from imgui_bundle import imgui

from gfx.app.player import Player
from gfx.app.ui import theme
from gfx.app.ui.inspector import Inspector
from gfx.core.graph import Items
from gfx.core.node import Node
from gfx.gpu.base import Pass
from gfx.io.names import children
from gfx.io.values import given

ROW_HEIGHT = 22
SPARE_ROWS = 3  # For a pass's lights and the like, so that opening it moves nothing below.
LIST_SHARE = 0.36  # Of the height, at most.


class Sidebar:
    def __init__(self, player: Player) -> None:
        self._player, self._session = player, player.session
        self._inspector = Inspector(player, self.select)
        self._reloads = self._session.reloads
        self.selected: Node = self._session.scene.output
        self._opened: Node = self.selected
        """The pass whose lights, emitters and the like are listed."""
        self._must_scroll = True
        self._listed: list[Node] = []
        self._rows: list[Node] = []

    def select(self, node: Node) -> None:
        self.selected, self._must_scroll = node, True
        if isinstance(node, Pass):
            self._opened = node
        elif node not in _parts(self._opened):
            self._opened = next((n for n in self._all_passes() if node in _parts(n)), self._opened)

    def remove_selected(self) -> None:
        """Takes it out of every list that holds it."""
        gone = self.selected
        holders = [(node, name) for node, name in self._lists() if gone in vars(node)[name]]
        for node, name in holders:
            with self._session.reporting():
                self._session.edit(node, name, [n for n in given(node, name) if n is not gone])
        if holders:
            self.select(self._opened)

    def draw(self) -> None:
        session = self._session
        if self._reloads != session.reloads and session.twins:
            self._opened = session.twins.get(self._opened, session.scene.output)
            self.selected = session.twins.get(self.selected, self._opened)
        self._reloads = session.reloads
        self._passes()
        imgui.separator()
        self._heading(self.selected)
        self._inspector.draw(self.selected)

    def _lists(self) -> list[tuple[Node, str]]:
        nodes = self._session.nodes
        return [(n, name) for n in nodes for name, p in n.params.items() if isinstance(p, Items)]

    def _all_passes(self) -> list[Node]:
        return [node for node in self._session.nodes if isinstance(node, Pass)]

    def _list_rows(self) -> None:
        camera, passes = self._session.scene.camera, self._all_passes()
        self._listed, self._rows = self._session.nodes, [camera] if camera else []
        self._length = len(self._rows) + len(passes) + SPARE_ROWS
        for node in passes:
            self._rows += [node, *_parts(node)] if node is self._opened else [node]

    def _passes(self) -> None:
        imgui.align_text_to_frame_padding()
        theme.text("PASSES", theme.DIM_TEXT, theme.SMALL_SIZE - 1)
        theme.align_right(imgui.get_frame_height() + 4)
        if theme.icon_button(theme.STOPWATCH, "Measure each pass's time and memory"):
            self._player.measure()
        if self._listed is not self._session.nodes or self._must_scroll:
            self._list_rows()
        rows = self._rows
        pitch = ROW_HEIGHT + 1
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (6, 1))
        imgui.push_style_var(imgui.StyleVar_.selectable_text_align, (0, 0.5))
        height = min(imgui.get_window_height() * LIST_SHARE // pitch, self._length) * pitch
        imgui.begin_child("passes", (0, height))
        if self._must_scroll and self.selected in rows:
            top = rows.index(self.selected) * pitch
            imgui.set_scroll_y(min(max(imgui.get_scroll_y(), top + 2 * pitch - height), top))
        self._must_scroll = False
        clipper = imgui.ListClipper()
        clipper.begin(len(rows), pitch)
        while clipper.step():
            for index in range(clipper.display_start, clipper.display_end):
                self._row(index, rows[index])
        imgui.end_child()
        imgui.pop_style_var(2)
        imgui.dummy((0, 2))

    def _row(self, index: int, node: Node) -> None:
        player, is_pass = self._player, isinstance(node, Pass)
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        clicked, _ = imgui.selectable(f"##{index}", node is self.selected, 0, (0, ROW_HEIGHT))
        on_eye = is_pass and imgui.is_item_hovered() and imgui.get_mouse_pos().x < corner.x + 26
        write, y = imgui.get_window_draw_list().add_text, corner.y + 3
        if is_pass:
            tint = theme.ACCENT if node is player.preview else theme.TEXT if on_eye else "#4a5168"
            write((corner.x + 6, y), theme.packed(tint), theme.EYE)
        is_inner = not is_pass and node is not self._session.scene.camera
        name = self._session.names.get(node) or type(node).__name__.lower()
        tint = theme.ACCENT if node is self.selected else theme.TEXT
        write((corner.x + (44 if is_inner else 30), y), theme.packed(tint), name)
        cost = player.costs.get(node)  # type: ignore[call-overload]
        note = f"{cost.milliseconds:.1f} ms" if cost else type(node).__name__
        write(
            (corner.x + width - 6 - imgui.calc_text_size(note).x, y), theme.packed(theme.DIM), note
        )
        if on_eye:
            imgui.set_tooltip("Show only this pass")
        if clicked:
            self.select(node)
        if clicked and on_eye and isinstance(node, Pass):
            player.preview = None if player.preview is node else node
            if player.preview and node not in player.costs:
                player.measure()

    def _heading(self, node: Node) -> None:
        imgui.dummy((0, 2))
        imgui.align_text_to_frame_padding()
        theme.text(type(node).__name__, size=theme.TITLE_SIZE)
        if cost := self._player.costs.get(node):  # type: ignore[call-overload]
            note = f"{cost.milliseconds:.1f} ms   {cost.nbytes / 1e6:.1f} MB"
            theme.align_right(imgui.calc_text_size(note).x)
            theme.text(note, theme.DIM_TEXT)
        elif not isinstance(node, Pass) and node is not self._session.scene.camera:
            theme.align_right(imgui.get_frame_height() + 4)
            if theme.icon_button(theme.BIN, "Remove (Delete)"):
                self.remove_selected()


def _parts(node: Node) -> list[Node]:
    """What a pass holds other than passes."""
    parts = [child for _, child in children(node) if not isinstance(child, Pass)]
    return list(dict.fromkeys(parts + [p for part in parts for p in _parts(part)]))
