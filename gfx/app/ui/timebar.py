"""The time bar, its loop range, and above it a lane of keys for each animated parameter."""

import math
from typing import Any, NamedTuple

from imgui_bundle import imgui

from gfx.app import keys
from gfx.app.editor import Editor
from gfx.app.ui import theme
from gfx.core.animation import Keyframes
from gfx.core.easing import EASINGS
from gfx.core.node import Node

HEIGHT = 44
LANE = 22
GRIP = 12
STATS_WIDTH = 190
ZOOM_WIDTH = 78
LEAST_WIDTH = 560  # The figures show only beyond this.
FIRST_SPAN = 10.0
TICK_SPACING = 60
MOST_KEYS = 200


class Ruler(NamedTuple):
    """Where time lies across the window."""

    left: float
    width: float
    span: float

    def x(self, time: float) -> float:
        return self.left + min(max(time / self.span, 0), 1) * self.width

    def under_mouse(self) -> float:
        """It may lie past the right end, which then moves out."""
        return max((imgui.get_mouse_pos().x - self.left) / self.width * self.span, 0)


class TimeBar:
    def __init__(self, editor: Editor, docked: bool) -> None:
        self._editor, self._player, self._docked = editor, editor.player, docked
        self.ruler = Ruler(0, 1, FIRST_SPAN)

    def draw(self, top: float, width: float) -> None:
        node = self._editor.selected
        tracks = {k: v for k, v in vars(node).items() if isinstance(v, Keyframes)}
        theme.begin_window("bar", (0, top), (width, HEIGHT))
        self._buttons()
        has_stats = width > LEAST_WIDTH + STATS_WIDTH
        room = imgui.get_content_region_avail().x - STATS_WIDTH * has_stats
        span = self.ruler.span if imgui.is_any_item_active() else self._span(tracks)
        left = imgui.get_cursor_screen_pos().x
        self.ruler = Ruler(left, max(room - ZOOM_WIDTH * self._docked - 6, 20), span)
        self._scrubber()
        self._figures(has_stats)
        imgui.end()
        if tracks:
            imgui.push_style_var(imgui.StyleVar_.window_padding, (14, 4))
            theme.begin_window("keys", (0, top + 1), (width, len(tracks) * LANE + 6), pivot=(0, 1))
            imgui.pop_style_var()
            for number, (name, frames) in enumerate(tracks.items()):
                imgui.push_id(name)
                new = self._lane(node, name, frames, imgui.get_window_pos().y + 5 + number * LANE)
                imgui.pop_id()
                if new is not None:
                    with self._editor.session.reporting():
                        self._editor.session.edit(node, name, new)
            imgui.end()

    def _span(self, tracks: dict[str, Keyframes]) -> float:
        player, last = self._player, max((k.times[-1] for k in tracks.values()), default=0)
        if player.is_looping:
            return max(player.loop[1] * 1.15, last * 1.05, player.time)
        doublings = math.ceil(math.log2(max(player.time, last, FIRST_SPAN) / FIRST_SPAN))
        return max(FIRST_SPAN * 2.0**doublings, self.ruler.span * player.paused)

    def _buttons(self) -> None:
        player = self._player
        if theme.icon_button(theme.REPLAY, "Replay (R)" if self._docked else "Replay"):
            player.replay()
        imgui.same_line(0, 0)
        if theme.icon_button(theme.STEP_BACK, "One frame back"):
            player.step(-1)
        imgui.same_line(0, 0)
        if theme.icon_button(theme.PLAY if player.paused else theme.PAUSE, "Play or pause", True):
            player.paused = not player.paused
        imgui.same_line(0, 0)
        if theme.icon_button(theme.STEP_ON, "One frame on"):
            player.step(1)
        imgui.same_line(0, 0)
        if theme.icon_button(theme.LOOP, "Loop", player.is_looping):
            player.toggle_loop()
        imgui.same_line(0, 6)
        imgui.set_next_item_width(62)
        typed, time = imgui.drag_float("##now", player.time, 0.01, 0, 0, "%.2f s")
        if typed and math.isfinite(time):
            player.seek(round(time, 4))
        imgui.same_line(0, 12)

    def _scrubber(self) -> None:
        player, ruler = self._player, self.ruler
        top, height = imgui.get_cursor_screen_pos().y, imgui.get_frame_height()
        bottom, right = top + height, ruler.left + ruler.width
        theme.box((ruler.left, top), (right, bottom), theme.FIELD, 4)
        self._ticks(top, bottom)
        if player.is_looping:
            start, end = map(ruler.x, player.loop)
            theme.box((start, top), (end, bottom), f"{theme.ACCENT}1c")
            self._loop_ends(top, height)
        theme.grip("##time", (ruler.left, top), (ruler.width, height))
        if imgui.is_item_active():
            player.seek(keys.snapped(min(ruler.under_mouse(), ruler.span)))
        x = ruler.x(player.time)
        theme.line((x, top - 3), (x, bottom + 3), theme.TEXT, 2)

    def _ticks(self, top: float, bottom: float) -> None:
        ruler = self.ruler
        least = ruler.span * TICK_SPACING / ruler.width
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)
        for number in range(1, math.ceil(ruler.span / step - 0.5)):
            x = ruler.x(number * step)
            theme.line((x, bottom - 6), (x, bottom), theme.FAINT)
            theme.write(x + 4, top, theme.DIM, f"{number * step:g}")

    def _loop_ends(self, top: float, height: float) -> None:
        (start, end), session = self._player.loop, self._player.session
        mouse = self.ruler.under_mouse()
        for name, time, dragged in [
            ("Loop start", start, (min(mouse, end - keys.STEP), end)),
            ("Loop end", end, (start, max(mouse, start + keys.STEP))),
        ]:
            x = self.ruler.x(time)
            if gesture := theme.grip(name, (x - GRIP / 2, top), (GRIP, height)):
                imgui.set_tooltip(f"{name}: {time:g} s")
            if gesture == "drag":
                with session.reporting():
                    session.edit(session.scene, "loop_range", tuple(map(keys.snapped, dragged)))
            theme.box((x - 2, top), (x + 2, top + height), theme.ACCENT, 2)

    def _figures(self, has_stats: bool) -> None:
        player = self._player
        if self._docked:
            imgui.same_line(0, 8)
            if imgui.button(f"{theme.FRAME}  {player.zoom:.0%}###zoom"):
                player.reset_view()
            imgui.set_item_tooltip("Drag the picture to pan, scroll to zoom. This resets (Home).")
        if has_stats:
            stats, rate = player.stats, 1 / max(player.frame_seconds, 1e-4)
            draws = f"{stats.draw_calls} draw{'s' * (stats.draw_calls != 1)}"
            note = f"{rate:.0f} fps    {draws}    {stats.gpu_bytes / 1e6:.0f} MB"
            theme.align_right(imgui.calc_text_size(note).x)
            imgui.align_text_to_frame_padding()
            theme.text(note, theme.DIM_TEXT)

    def _lane(self, node: Node, name: str, frames: Keyframes, top: float) -> Any:
        """A click adds a key. A key is dragged, or clicked for its ease."""
        ruler, middle, result = self.ruler, top + LANE / 2, None
        first, last, now = map(ruler.x, (frames.times[0], frames.times[-1], self._player.time))
        theme.write(20, top - 1, theme.DIM, name)
        theme.line((ruler.left, middle), (ruler.x(math.inf), middle), theme.LINE)
        theme.line((first, middle), (last, middle), f"{theme.ACCENT}80")
        theme.line((now, top), (now, top + LANE), theme.FAINT)
        for index in range(min(len(frames.times), MOST_KEYS)):
            imgui.push_id(index)
            new = self._key(frames, index, middle)
            result = result if new is None else new
            imgui.pop_id()
        if theme.grip(f"{name} lane", (ruler.left, top), (ruler.width, LANE - 1)) == "click":
            result = keys.added(node.params[name], frames, ruler.under_mouse())
        imgui.set_item_tooltip("Click to add a key")
        return result

    def _key(self, frames: Keyframes, index: int, y: float) -> Any:
        x, result = self.ruler.x(frames.times[index]), None
        gesture = theme.grip("##key", (x - GRIP / 2, y - LANE / 2), (GRIP, LANE - 1))
        if gesture == "drag":
            result = keys.changed(frames, index, time=self.ruler.under_mouse())
        elif gesture in ("click", "right click"):
            imgui.open_popup("key")
        color = theme.packed(theme.TEXT if gesture else theme.ACCENT)
        imgui.get_window_draw_list().add_ngon_filled((x, y), 6, color, 4)
        if imgui.begin_popup("key"):
            theme.text(f"The ease from {frames.times[index]:g} s on", theme.DIM_TEXT)
            own = frames.eases[index] or frames.ease
            for number, ease in enumerate(EASINGS):
                if number % 3:
                    imgui.same_line()
                if imgui.selectable(ease, ease == own, 0, (96, 0))[0]:
                    result = keys.changed(frames, index, ease=ease)
            imgui.separator()
            if imgui.selectable("Remove this key", False)[0]:
                result = keys.removed(frames, index)
            imgui.end_popup()
        return result
