"""A curve over a life: a small picture of it, which unfolds into an ImPlot editor."""

from itertools import pairwise
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot

from gfx.app.ui import theme
from gfx.core.param import Param

HEIGHT = 130
SHAPES = {
    "Flat": ((0, 1),),
    "Rise": ((0, 0), (1, 1)),
    "Fall": ((0, 1), (1, 0)),
    "Flash": ((0, 0), (0.08, 1), (0.35, 0.35), (1, 0)),
}

Stops = tuple[tuple[float, float], ...]


def curve(declared: Param[Any, Any], value: Any, width: float) -> Stops | None:
    stops: Stops = declared.accept(value)
    # The editor shows the slider's whole span, so that there is room to drag a point up.
    values = [y for _, y in stops]
    low, high = declared.slider if declared.slider[1] - declared.slider[0] < 1e9 else (0, 1)
    low, high = min(low, *values), max(high, *values)
    line = [(0.0, values[0]), *stops, (1.0, values[-1])]
    storage, key = imgui.get_state_storage(), imgui.get_id("open")
    is_open = storage.get_bool(key)
    if theme.field_button("##curve", width):
        storage.set_bool(key, not is_open)
    (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    across, up = right - left - 30, (bottom - top - 8) / (max(values) - low or 1)
    points = [(left + 6 + x * across, bottom - 4 - (y - low) * up) for x, y in line]
    for start, end in pairwise(points):
        theme.line(start, end, theme.ACCENT, 1.5)
    theme.caret(is_open)
    if not is_open:
        return None
    result = _plot(stops, np.array(line).T.copy(), low, high)
    for name, shape in SHAPES.items():
        if theme.field_button(name, 0):
            result = shape
        imgui.same_line(0, 4)
    theme.text(theme.HELP, theme.DIM_TEXT)
    imgui.set_item_tooltip("Click to add a point, drag to move it, right-click to remove it")
    return result


def _plot(stops: Stops, line: Any, low: float, high: float) -> Stops | None:
    if not implot.begin_plot("##plot", (-1, HEIGHT), implot.Flags_.canvas_only):
        return None
    margin, plain = (high - low) / 12, implot.AxisFlags_.no_highlight | implot.AxisFlags_.no_label
    implot.setup_axes("", "", plain, plain)
    implot.setup_axes_limits(-0.04, 1.04, low - margin, high + margin, implot.Cond_.always)
    style = implot.Spec(line_color=theme.ACCENT_TEXT, line_weight=1.5)
    implot.plot_line("##line", line[0], line[1], style)

    def within(x: float, y: float, first: float = 0, last: float = 1) -> tuple[float, float]:
        return round(min(max(x, first), last), 3), round(min(max(y, low), high), 3)

    result, is_on_point = None, False
    for index, (x, y) in enumerate(stops):
        before, after = stops[:index], stops[index + 1 :]
        moved, x, y, _, hovered, is_held = implot.drag_point(
            index, x, y, theme.PLAIN_TEXT, 5, 0, False, False, False
        )
        is_on_point |= bool(hovered or is_held)
        if moved:
            point = within(x, y, before[-1][0] if before else 0, after[0][0] if after else 1)
            result = (*before, point, *after)
        elif hovered and imgui.is_mouse_clicked(1) and len(stops) > 1:
            result = before + after
    if implot.is_plot_hovered() and imgui.is_mouse_clicked(0) and not is_on_point:
        mouse = implot.get_plot_mouse_pos()
        result = tuple(sorted((*stops, within(mouse.x, mouse.y)), key=lambda stop: stop[0]))
    implot.end_plot()
    return result
