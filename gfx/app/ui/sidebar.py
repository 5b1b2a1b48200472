"""The column at the right: the list of passes and, under a divider, the selected node."""

from imgui_bundle import imgui

from gfx.app.editor import Editor
from gfx.app.ui import theme
from gfx.app.ui.inspector import Inspector
from gfx.app.ui.menus import Menus
from gfx.app.ui.tree import PITCH, Tree
from gfx.app.ui.widgets import text_field
from gfx.core.node import Node

LIST_SHARE = 0.26  # Of the height, until the divider is dragged.
LEAST_INSPECTOR = 130
DIVIDER = 7


class Sidebar:
    def __init__(self, editor: Editor, menus: Menus) -> None:
        self._editor, self._session, self._menus = editor, editor.session, menus
        self.tree = Tree(editor)
        self.inspector = Inspector(editor, menus)
        self.list_share = LIST_SHARE

    def draw(self) -> None:
        # A click in the list ends the typing in a field, which must be drawn once more to hear it.
        node = self._editor.selected
        self._buttons()
        top, height = imgui.get_cursor_screen_pos().y, imgui.get_window_height()
        wanted = min(height * self.list_share, height - top - LEAST_INSPECTOR)
        self.tree.draw(max(round(wanted / PITCH), 1) * PITCH - 1)
        if theme.divider("list divider", (max(imgui.get_content_region_avail().x, 9), DIVIDER)):
            self.list_share = (imgui.get_mouse_pos().y - top - DIVIDER) / height
        self._heading(node)
        self.inspector.draw(node)

    def _buttons(self) -> None:
        if theme.field_button(f"{theme.PLUS}  Add", 0):
            self._menus.add()
        imgui.set_item_tooltip("A pass, a light, an emitter or a preset")
        theme.align_right(imgui.get_frame_height() + 4)
        if theme.icon_button(theme.STOPWATCH, "Measure each pass's time and memory"):
            self._editor.player.measure()

    def _heading(self, node: Node) -> None:
        editor = self._editor
        if node is self._session.scene:
            theme.text("Scene", size=theme.TITLE_SIZE)
            return
        buttons = 3 * (imgui.get_frame_height() + 6)
        imgui.push_font(None, theme.TITLE_SIZE - 2)
        imgui.push_style_color(imgui.Col_.frame_bg, 0)
        imgui.set_next_item_width(-buttons)
        if self.tree.wants_name and node is editor.selected and not imgui.is_any_mouse_down():
            imgui.set_keyboard_focus_here()
            self.tree.wants_name = False
        name = text_field(self._session.names.get(node, ""), f"##name{id(node)}")
        imgui.pop_style_color()
        imgui.pop_font()
        imgui.set_item_tooltip("Click to rename")
        imgui.same_line(0, 2)
        duplicate = theme.icon_button(theme.COPY, "Duplicate (Ctrl+D)")
        imgui.same_line(0, 2)
        delete = theme.icon_button(theme.BIN, "Delete (Del)")
        imgui.same_line(0, 2)
        self.tree.wants_menu |= theme.icon_button(theme.MORE, "More")
        with self._session.reporting():
            if name is not None:
                editor.rename(node, name)
            if duplicate:
                editor.duplicate(node)
            if delete:
                editor.delete(node)
