"""A control for each plain kind of value. Each returns the new value, or None if there is none.

A kind that is not known here gets a control for the form that its value has.
"""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from imgui_bundle import imgui

from gfx.app.literals import frozen, parse, spell, tidy
from gfx.app.ui import theme
from gfx.app.ui.colors import gradient, swatch
from gfx.app.ui.curves import curve
from gfx.core.arrays import Colors, Gradient, is_one_color
from gfx.core.kinds import LARGEST, Choice, Color, Flag, Whole, is_number
from gfx.core.param import Param
from gfx.core.size import Dimensions
from gfx.passes.particles.kinds import Bursts, Curve, Range

Declared = Param[Any, Any]

LOGARITHMIC_SPAN = 200  # A slider whose ends are further apart than this ratio is logarithmic.
MOST_SWATCHES = 8
MOST_TYPED = 64
SLIDER_STEPS = 100  # At least.
DRAG_POINTS = 500  # How far the mouse goes for a slider's whole span, in a field that is dragged.
GAP = 4
NEW_BURST = 50

_UNITS = {"deg": "\u00b0", "1/s": "/s", "": ""}
_UNROUNDED = imgui.SliderFlags_.no_round_to_format.value
_typed: dict[int, str] = {}  # What the one active field holds so far.


def control(declared: Declared, value: Any, width: float) -> Any:
    imgui.set_next_item_width(width)
    if isinstance(declared, Choice):
        return choice(declared.options, value)
    if isinstance(declared, Flag):
        changed, new = imgui.checkbox("##flag", bool(value))
        return new if changed else None
    if isinstance(declared, Gradient):
        return gradient(declared, value, width)
    if isinstance(declared, Curve):
        return curve(declared, value, width)
    if isinstance(declared, Range):
        return _range(declared, value, width)
    if isinstance(declared, Bursts):
        return _bursts(declared.accept(value), width)
    if isinstance(declared, Color) or (isinstance(declared, Colors) and is_one_color(value)):
        return swatch(value, width)
    if is_number(value):
        return _number(declared, value)
    if isinstance(value, str):
        return text_field(value)
    if isinstance(declared, Colors) and len(value) <= MOST_SWATCHES:
        return _row(list(value), width, swatch)
    if _is_short_row(value):
        return _row(list(value), width, lambda number, _: _number(declared, number, is_narrow=True))
    if can_be_typed(value):
        return _literal(value)
    imgui.align_text_to_frame_padding()
    theme.text(summary(value), theme.DIM_TEXT)
    return None


def is_tall(declared: Declared) -> bool:
    """Whether its control may take more than one line."""
    return isinstance(declared, Gradient | Curve | Bursts)


def can_be_typed(value: Any) -> bool:
    return _count(value) <= MOST_TYPED


def summary(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return Path(value).name
    if isinstance(value, np.ndarray):
        return " \u00d7 ".join(map(str, value.shape)) + " array"
    return f"a list of {len(value)}" if isinstance(value, list | tuple) else type(value).__name__


def choice(options: Any, value: str, label: str = "##choice") -> Any:
    chosen = None
    flags = imgui.ComboFlags_.no_arrow_button | imgui.ComboFlags_.height_large
    if imgui.begin_combo(label, value, flags):
        for option in options:
            if imgui.selectable(option, option == value)[0]:
                chosen = option
        imgui.end_combo()
    else:
        theme.caret()
    return chosen


def text_field(text: str, label: str = "##text") -> str | None:
    """The new text, on Enter or on leaving the field."""
    changed, text = imgui.input_text(label, text, imgui.InputTextFlags_.auto_select_all)
    if changed:
        _typed[imgui.get_item_id()] = text
    if imgui.is_item_deactivated():
        return _typed.pop(imgui.get_item_id(), None)
    return None


def _literal(value: Any) -> Any:
    text = text_field(spell(value), "##typed")
    return None if text is None else parse(text)


def _count(value: Any) -> float:
    """Of the entries in nested lists, without going through long ones. Other things are endless."""
    if isinstance(value, tuple | list | dict):
        entries = value.values() if isinstance(value, dict) else value
        return len(value) if len(value) > MOST_TYPED else sum(map(_count, entries))
    return 1 if value is None or isinstance(value, str | int | float | Path) else math.inf


def _is_short_row(value: Any) -> bool:
    is_sized = hasattr(value, "__len__") and getattr(value, "ndim", 1) == 1
    return is_sized and 1 < len(value) <= 4 and all(map(is_number, value))


def _number(declared: Declared, value: float, is_narrow: bool = False) -> Any:
    """A slider where the declaration has two ends, and otherwise a field to drag in.

    A narrow one is always dragged, since a few pixels of slider would be too coarse.
    """
    whole, (low, high) = isinstance(declared, Whole | Dimensions), declared.slider
    unit = "" if is_narrow else _UNITS.get(declared.unit, f" {declared.unit}").replace("%", "%%")
    shown, flags = ("%.0f" if whole else "%.6g") + unit, _UNROUNDED
    has_ends = 0 < high - low < (1 << 16 if whole else LARGEST)
    logarithmic = has_ends and low > 0 and high / low > LOGARITHMIC_SPAN
    if has_ends and not is_narrow:
        flags |= imgui.SliderFlags_.logarithmic if logarithmic else 0
        changed, new = imgui.slider_float("##number", value, low, high, shown, flags)
        if changed and imgui.is_mouse_down(0) and not logarithmic:  # Round values, such as 0.
            new = round(new, -math.floor(math.log10((high - low) / SLIDER_STEPS)))
    else:
        speed = 1.0 if "px" in declared.unit else 0.1 if whole else max(abs(value) / 200, 0.005)
        speed = (high - low) / DRAG_POINTS if has_ends else speed
        changed, new = imgui.drag_float("##number", value, speed, 0, 0, shown, flags)
        # Fractions of a step would never add up.
        if changed and whole and abs(new - value) < 1 and imgui.is_mouse_down(0):
            new = value + math.copysign(1, new - value)
    if logarithmic:
        theme.fill(math.log(max(value, low) / low) / math.log(high / low))
    elif has_ends:
        theme.fill((value - low) / (high - low))
    if not (changed and math.isfinite(new)):
        return None
    was_typed = not imgui.is_mouse_down(0)
    new = round(new) if whole else float(f"{new:.7g}") if was_typed else tidy(new)
    new = min(max(new, declared.low), declared.high)
    return int(new) if whole else new


def _row(values: list[Any], width: float, each: Callable[[Any, float], Any]) -> Any:
    width = (width + GAP) / max(len(values), 1) - GAP
    result = None
    imgui.begin_group()
    for index, value in enumerate(values):
        if index:
            imgui.same_line(0, GAP)
        imgui.push_id(index)
        imgui.set_next_item_width(width)
        if (new := each(value, width)) is not None:
            result = (*values[:index], new, *values[index + 1 :])
        imgui.pop_id()
    imgui.end_group()
    return result


def _range(declared: Range, value: Any, width: float) -> Any:
    """One value or two, with a switch between them. One end pushes the other along."""
    width -= theme.SMALL_BUTTON
    if is_single := is_number(value):
        imgui.set_next_item_width(width)
        new = _number(declared, value)
    elif new := _row(
        list(value), width, lambda number, _: _number(declared, number, is_narrow=True)
    ):
        low, high = new
        new = new if low <= high else (high, high) if low == frozen(value)[0] else (low, low)
    imgui.same_line(0, 0)
    help = "Use a range: each particle draws its own" if is_single else "Use one value"
    if theme.small_button(theme.RANGE, help, lit=not is_single):
        return (value, value) if is_single else tidy(sum(value) / 2)
    return new


def _bursts(bursts: tuple[tuple[float, int], ...], width: float) -> Any:
    """The list as text, and under it a line for each burst."""
    width -= theme.SMALL_BUTTON
    imgui.begin_group()
    imgui.set_next_item_width(width)
    result = _literal([(int(time) if time.is_integer() else time, n) for time, n in bursts])
    imgui.same_line(0, 0)
    if theme.small_button(theme.PLUS, "Add a burst"):
        result = (*bursts, (tidy(bursts[-1][0] + 0.1) if bursts else 0, NEW_BURST))
    for index, (time, count) in enumerate(bursts[:MOST_SWATCHES]):
        before, after = bursts[:index], bursts[index + 1 :]
        imgui.push_id(index)
        imgui.push_item_width((width - GAP) / 2)
        # It stays between its neighbours, since the list is kept in order.
        low, high = before[-1][0] if before else 0, after[0][0] if after else math.inf
        moved, new_time = imgui.drag_float("##time", time, 0.005, 0, 0, "at %.3g s")
        imgui.same_line(0, GAP)
        counted, new_count = imgui.drag_int("##count", count, max(count / 100, 1))
        imgui.pop_item_width()
        if moved or counted:
            result = (*before, (min(max(tidy(new_time), low), high), max(new_count, 0)), *after)
        imgui.same_line(0, 0)
        if theme.small_button(theme.CROSS, "Remove this burst"):
            result = before + after
        imgui.pop_id()
    imgui.end_group()
    return result
