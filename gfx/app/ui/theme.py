"""The panel's colours, type and icons, and the small parts that are drawn in them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from imgui_bundle import imgui, implot
from PIL import ImageColor

FONT_SIZE = 15.0
SMALL_SIZE = 13.0
TITLE_SIZE = 19.0
SMALL_BUTTON = 20
SLACK = 2  # A click that moves less is not a drag.

# Slate, with one warm accent for whatever is selected or has been changed.
PANEL, FIELD, HOVER, LINE = "#151821", "#222633", "#2d3344", "#2a2f3e"
TEXT, DIM, ACCENT, ERROR = "#e4e7f0", "#8a92a8", "#ffb454", "#ff7b72"
FAINT = "#4a5168"

# Font Awesome, which comes with imgui-bundle.
PLAY, PAUSE, STEP_BACK, STEP_ON = "\uf04b", "\uf04c", "\uf048", "\uf051"
UNDO, REDO, SAVE, CAMERA, FRAME = "\uf2ea", "\uf2f9", "\uf0c7", "\uf030", "\uf065"
EYE, STOPWATCH, PLUS, BIN, WARNING = "\uf06e", "\uf2f2", "\uf067", "\uf1f8", "\uf071"
KEY, WAVE, CARET = "\uf219", "\uf83e", "\uf107"
FOLDED, UNFOLDED, POWER, RANGE, CROSS = "\uf105", "\uf106", "\uf011", "\uf337", "\uf00d"
FOLDER, FILE, HELP, MORE, COPY = "\uf07b", "\uf15b", "\uf059", "\uf142", "\uf24d"
REPLAY, LOOP = "\uf049", "\uf363"

_COLORS = {
    PANEL: "window_bg",
    FIELD: "frame_bg checkbox_selected_bg",
    HOVER: "frame_bg_hovered frame_bg_active button_hovered button_active scrollbar_grab",
    "#1c202b": "popup_bg header_hovered",
    LINE: "border separator",
    TEXT: "text input_text_cursor",
    DIM: "text_disabled scrollbar_grab_hovered scrollbar_grab_active",
    ACCENT: "check_mark",
    f"{ACCENT}26": "header header_active",
    f"{ACCENT}55": "text_selected_bg",
    "#00000000": "slider_grab slider_grab_active button child_bg scrollbar_bg nav_cursor",
    "#00000099": "modal_window_dim_bg",
}

Point = tuple[float, float]
Gesture = Literal["hover", "click", "right click", "drag"] | None

_Flags = imgui.WindowFlags_
FIXED = _Flags.no_decoration | _Flags.no_move | _Flags.no_scroll_with_mouse | _Flags.no_nav
WHILE_HELD = imgui.HoveredFlags_.allow_when_blocked_by_active_item
_KEEP_POPUP = imgui.SelectableFlags_.no_auto_close_popups


def rgba(color: str) -> imgui.ImVec4:
    return imgui.ImVec4(*(c / 255 for c in ImageColor.getcolor(color, "RGBA")))  # type: ignore[union-attr]


@lru_cache(maxsize=256)
def packed(color: str) -> int:
    return imgui.color_convert_float4_to_u32(rgba(color))


DIM_TEXT, ACCENT_TEXT, ERROR_TEXT, PLAIN_TEXT = map(rgba, (DIM, ACCENT, ERROR, TEXT))


def install() -> None:
    """Styles the current context."""
    style = imgui.get_style()
    for color, roles in _COLORS.items():
        for role in roles.split():
            if role in imgui.Col_.__members__:
                style.set_color_(imgui.Col_[role], rgba(color))
    style.font_size_base = FONT_SIZE
    style.window_padding = imgui.ImVec2(14, 10)
    style.frame_padding = imgui.ImVec2(7, 4)
    style.item_spacing = imgui.ImVec2(6, 5)
    style.item_inner_spacing = imgui.ImVec2(4, 4)
    style.window_border_size = 0
    style.window_min_size = imgui.ImVec2(1, 1)
    style.frame_rounding = 4
    style.popup_rounding = 6
    style.grab_min_size = 1
    style.scrollbar_size = 9
    style.hover_delay_short = 0.35
    style.selectable_text_align = imgui.ImVec2(0, 0.5)
    plot = implot.get_style()
    plot.plot_padding, plot.plot_min_size = imgui.ImVec2(4, 4), imgui.ImVec2(60, 60)
    for role, color in {"frame_bg": PANEL, "plot_bg": FIELD, "axis_text": DIM}.items():
        plot.set_color_(implot.Col_[role], rgba(color))


def write(x: float, y: float, color: str, words: str) -> None:
    """Text at a place, level with that of a field whose top is `y`. It takes up no room."""
    imgui.get_window_draw_list().add_text((x, y + 4), packed(color), words)


def line(start: Point, end: Point, color: str, width: float = 1) -> None:
    imgui.get_window_draw_list().add_line(start, end, packed(color), width)


def box(start: Point, end: Point, color: str, rounding: float = 0) -> None:
    imgui.get_window_draw_list().add_rect_filled(start, end, packed(color), rounding)


def grip(name: str, corner: Point, size: Point) -> Gesture:
    """An invisible button at a place, and what the mouse is doing to it."""
    imgui.set_cursor_screen_pos(corner)
    if imgui.invisible_button(name, size) and imgui.get_mouse_drag_delta(0, SLACK).x == 0:
        return "click"
    if imgui.is_item_active():
        return "drag" if imgui.is_mouse_dragging(0, SLACK) else "hover"
    if imgui.is_item_hovered():
        return "right click" if imgui.is_mouse_released(1) else "hover"
    return None


def icon_button(icon: str, help: str, lit: bool = False, enabled: bool = True) -> bool:
    side = imgui.get_frame_height()
    imgui.push_style_color(imgui.Col_.text, ACCENT_TEXT if lit else PLAIN_TEXT)
    imgui.begin_disabled(not enabled)
    clicked = imgui.button(f"{icon}###{help}", (side + 4, side))
    imgui.end_disabled()
    imgui.pop_style_color()
    imgui.set_item_tooltip(help)
    return clicked


def small_button(icon: str, help: str, lit: bool = False) -> bool:
    """A narrow, dim icon beside a control."""
    clicked = imgui.invisible_button(help, (SMALL_BUTTON, imgui.get_frame_height()))
    if is_hovered := imgui.is_item_hovered():
        imgui.set_item_tooltip(help)
    left, top = imgui.get_item_rect_min()
    write(left + 5, top, ACCENT if lit else TEXT if is_hovered else FAINT, icon)
    return clicked


def field_button(label: str, width: float) -> bool:
    """A button that looks like a field."""
    imgui.push_style_color(imgui.Col_.button, packed(FIELD))
    imgui.push_style_var(imgui.StyleVar_.button_text_align, (0, 0.5))
    clicked = imgui.button(label, (width, 0))
    imgui.pop_style_var()
    imgui.pop_style_color()
    return clicked


def caret(is_open: bool = False) -> None:
    """Marks the item just drawn as one that opens."""
    right, top = imgui.get_item_rect_max().x, imgui.get_item_rect_min().y
    write(right - 18, top, DIM, UNFOLDED if is_open else CARET)


def list_row(
    number: int,
    label: str,
    note: str,
    is_selected: bool,
    height: float,
    indent: float = 6,
    is_dim: bool = False,
) -> bool:
    """A label, and a note at the right if there is room. No character in them is special."""
    clicked = imgui.selectable(f"##{number}", is_selected, _KEEP_POPUP, (0, height))[0]
    (left, top), right = imgui.get_item_rect_min(), imgui.get_item_rect_max().x
    write(left + indent + 3, top, ACCENT if is_selected else DIM if is_dim else TEXT, label)
    start = right - 9 - imgui.calc_text_size(note).x
    if start > left + indent + 9 + imgui.calc_text_size(label).x:
        write(start, top, DIM, note)
    return clicked


def visible_rows(count: int, pitch: float) -> Iterator[int]:
    """The numbers of the rows that show. The others only take up their room."""
    clipper = imgui.ListClipper()
    clipper.begin(count, pitch)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)


def divider(name: str, size: Point, at: float = 0.5) -> bool:
    """A line that can be dragged, `at` a share of the way across its grip. Tells if it is held."""
    imgui.invisible_button(name, size)
    (left, top), is_held = imgui.get_item_rect_min(), imgui.is_item_active()
    is_level = size[0] > size[1]
    x, y = (left, top + size[1] * at) if is_level else (left + size[0] * at, top)
    end = (x + size[0], y) if is_level else (x, y + size[1])
    line((x, y), end, ACCENT if is_held or imgui.is_item_hovered() else LINE)
    return is_held


def begin_window(
    name: str, corner: Point, size: Point, flags: int = 0, pivot: Point = (0, 0)
) -> None:
    imgui.set_next_window_pos(corner, pivot=pivot)
    imgui.set_next_window_size(size)
    imgui.begin(name, None, FIXED | imgui.WindowFlags_.no_focus_on_appearing | flags)


def text(words: str, color: imgui.ImVec4 = PLAIN_TEXT, size: float = 0, wrap: bool = False) -> None:
    """Text in which a percent sign means nothing special."""
    imgui.push_font(None, size)
    imgui.push_style_color(imgui.Col_.text, color)
    imgui.push_text_wrap_pos(0 if wrap else -1)
    imgui.text_unformatted(words)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()
    imgui.pop_font()


def fill(share: float) -> None:
    """Shows the value of the slider just drawn. Its own grab would hide the digits."""
    start, end = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    left, bottom = start.x, end.y
    right = left + (end.x - left) * min(max(share, 0), 1)
    box((left, start.y), (right, bottom), f"{ACCENT}22", 4)
    box((left + 1, bottom - 2), (max(right - 1, left + 3), bottom), ACCENT)


def align_right(width: float) -> None:
    """Goes on in the same line, `width` from its end."""
    imgui.same_line()
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - width)
