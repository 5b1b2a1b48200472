"""A swatch, and a gradient bar with a handle for each stop."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from imgui_bundle import imgui

from gfx.app.literals import frozen
from gfx.app.ui import theme
from gfx.core.arrays import Gradient, gradient_table, is_one_color
from gfx.core.color import parse_color, to_srgb

BAR_STEPS = 32
HANDLE = 11
MOST_HANDLES = 32

_Flags = imgui.ColorEditFlags_
_PICKER = _Flags.alpha_bar | _Flags.display_hex | _Flags.no_options
_PICKER |= _Flags.no_side_preview | _Flags.no_small_preview
_SWATCH = _Flags.no_tooltip | _Flags.alpha_preview_half | _Flags.no_drag_drop

Stops = tuple[tuple[float, Any], ...]


def swatch(value: Any, width: float) -> str | None:
    if imgui.color_button("##color", list(_straight(value)), _SWATCH, (width, 0)):
        imgui.open_popup("picker")
    if not imgui.begin_popup("picker"):
        return None
    picked = _picker(value)
    imgui.end_popup()
    return picked


def gradient(declared: Gradient, value: Any, width: float) -> Any:
    """A click on the bar adds a stop. A handle is dragged, clicked for its colour, or removed."""
    stops, colors = _read(declared, frozen(value))
    (left, top), height = imgui.get_cursor_screen_pos(), imgui.get_frame_height() - 4
    left, length, result = left + HANDLE / 2, width - HANDLE, None
    place = round(min(max((imgui.get_mouse_pos().x - left) / length, 0), 1), 3)
    imgui.begin_group()
    if imgui.invisible_button("##gradient", (width, height)):
        new = place, _hex(_color_at(declared.check(value), place))
        result = tuple(sorted((*stops, new), key=lambda stop: stop[0]))
    imgui.set_item_tooltip("Click to add a stop")
    _bar(colors, left, top, length, height)
    for index in range(len(stops) if len(stops) <= MOST_HANDLES else 0):
        imgui.push_id(index)
        corner = left + stops[index][0] * length - HANDLE / 2, top + height
        result = _handle(stops, index, corner, place) or result
        imgui.pop_id()
    imgui.end_group()
    return result[0][1] if result and len(result) == 1 else result


def _handle(stops: Stops, index: int, corner: tuple[float, float], mouse: float) -> Stops | None:
    before, (place, color), after = stops[:index], stops[index], stops[index + 1 :]
    result, (x, y) = None, corner
    gesture = theme.grip("##stop", corner, (HANDLE, HANDLE + 3))
    if gesture == "drag" and len(stops) > 1:
        low, high = before[-1][0] if before else 0.0, after[0][0] if after else 1.0
        result = (*before, (min(max(mouse, low), high), color), *after)
    elif gesture == "click":
        imgui.open_popup("stop")
    elif gesture == "right click":
        result = before + after
    rim = theme.ACCENT if gesture or imgui.is_popup_open("stop") else theme.DIM
    tip = (x + HANDLE / 2, y - 2), (x + HANDLE, y + 4), (x, y + 4)
    imgui.get_window_draw_list().add_triangle_filled(*tip, theme.packed(rim))
    theme.box((x, y + 4), (x + HANDLE, y + HANDLE + 3), rim, 1)
    theme.box((x + 1, y + 5), (x + HANDLE - 1, y + HANDLE + 2), _hex([*_straight(color)[:3], 1]))
    if imgui.begin_popup("stop"):
        if picked := _picker(color):
            result = (*before, (place, picked), *after)
        if len(stops) > 1 and imgui.button(f"{theme.BIN}  Remove this stop"):
            result = before + after
            imgui.close_current_popup()
        imgui.end_popup()
    return result


def _bar(colors: list[int], left: float, top: float, length: float, height: float) -> None:
    bottom, step = top + height, length / (len(colors) - 1)
    # A lighter lower half shows what is transparent.
    theme.box((left, top), (left + length, bottom), "#000000")
    theme.box((left, top + height / 2), (left + length, bottom), "#596070")
    fill = imgui.get_window_draw_list().add_rect_filled_multi_color
    for index, (a, b) in enumerate(pairwise(colors)):
        fill((left + index * step, top), (left + (index + 1) * step, bottom), a, b, b, a)


@lru_cache(maxsize=64)
def _read(declared: Gradient, value: Any) -> tuple[Stops, list[int]]:
    """The stops, with their colours as they were given, and the colours along the bar."""
    rows, entries = declared.check(value), [value] if is_one_color(value) else value
    colors = [e[1] if isinstance(e, tuple) and len(e) == 2 else e for e in entries]
    places = [round(float(place), 4) for place in rows[:, 0]]
    table = gradient_table(rows, BAR_STEPS)[0]
    bar = [imgui.color_convert_float4_to_u32(to_srgb(color)) for color in table]
    return tuple(zip(places, colors, strict=True)), bar


def _color_at(rows: Any, place: float) -> Any:
    return to_srgb(tuple(float(np.interp(place, rows[:, 0], channel)) for channel in rows.T[1:]))


def _picker(value: Any) -> str | None:
    imgui.set_next_item_width(220)
    changed, picked = imgui.color_picker4("##picker", list(_straight(value)), _PICKER)
    return _hex(picked) if changed else None


def _straight(value: Any) -> tuple[float, ...]:
    """As sRGB floats. Premultiplying would lose the hue of a colour that is wholly clear."""
    if isinstance(value, str) and value.startswith("#") and len(value) in (7, 9):
        return (*(channel / 255 for channel in bytes.fromhex(value[1:])), 1.0)[:4]
    return to_srgb(parse_color(value))


def _hex(color: Any) -> str:
    levels = bytes(round(min(max(channel, 0), 1) * 255) for channel in color)
    return "#" + levels.hex().removesuffix("ff")
