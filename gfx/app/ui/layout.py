"""The whole panel: the picture, the time bar under it, the sidebar, messages and keys."""

import os
from operator import is_not
from pathlib import Path

from imgui_bundle import imgui

from gfx.app.editor import Editor
from gfx.app.events import Events
from gfx.app.player import Player
from gfx.app.ui import theme, timebar
from gfx.app.ui.backend import PICTURE_ID, Backend, Overlay
from gfx.app.ui.handles import Handles, Placement
from gfx.app.ui.menus import Menus
from gfx.app.ui.sidebar import DIVIDER, Sidebar
from gfx.app.ui.timebar import TimeBar
from gfx.app.ui.widgets import choice
from gfx.core.camera import Size
from gfx.gpu.base import Pass
from gfx.gpu.resources import Texture
from gfx.io.document import OutsideEditError

SIDE_WIDTH = 340
LEAST_SIDE_WIDTH = 260
LEAST_PICTURE_WIDTH = 300
WHEEL_ZOOM = 1.2

Area = tuple[float, float, float, float]
"""Left, top, width and height, in pixels."""

_Flags, _Key = imgui.WindowFlags_, imgui.Key


class Layout:
    """`docked` sets the picture beside the panel, as in gfx's window, rather than under it."""

    player: Player

    def __init__(self, events: Events, docked: bool) -> None:
        self.visible = True
        self.side_width = float(SIDE_WIDTH)
        self.titles: list[str] = []
        """The scenes that the picker offers."""
        self.wanted_title = ""
        self.wants_to_quit = False
        self._events, self._docked = events, docked
        self._backend = Backend(events)
        self._pointed: tuple[float, float] | None = None
        self._panning = self._must_ask = self._must_save = self._was_busy = False
        self._texts: tuple[object, ...] = (None,)

    def show(self, player: Player) -> None:
        self.player, self.editor = player, Editor(player)
        self.menus = Menus(self.editor)
        self.sidebar = Sidebar(self.editor, self.menus)
        self.time_bar = TimeBar(self.editor, self._docked)
        self._handles = Handles(player, self.editor.select, in_game=not self._docked)

    def close(self) -> None:
        self._backend.close()

    @property
    def is_showing(self) -> bool:
        """Whether there is anything to see but the picture."""
        session = self.player.session
        return bool(self.visible or session.error or session.notice or self.player.failure)

    def room(self, pixels: Size) -> tuple[float, float]:
        """How many of the window's pixels are left for the picture."""
        points = self._backend.points(pixels)
        width, height = self._free(*points)
        return width * pixels[0] / points[0], height * pixels[1] / points[1]

    def build(self, pixels: Size, area: Area | None = None) -> Overlay:
        """Acts on the input since the last call, and lays out a frame.

        With an `area`, the game has drawn the picture there, and the overlay is clear around it.
        """
        wants_picture = not area and (self._docked or self.is_showing)
        picture = self.player.picture if wants_picture else None
        with self._backend.frame(pixels, picture, self._new_texts()):
            io, session = imgui.get_io(), self.player.session
            width, height = io.display_size.x, io.display_size.y
            self.editor.follow_scene()
            self._picture(io, picture, area)
            free = self._free(width, height)
            if self.visible:
                self._side(free[0], width, height)
                self.time_bar.draw(free[1], free[0])
            self._messages(free[0])
            self._question(width, height)
            with session.reporting():
                self._keys(io)
            if not imgui.is_mouse_down(0):
                session.release()
            any_popup = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
            self._was_busy = imgui.is_any_item_active() or any_popup
            is_holding = bool(self._handles.grip or self._handles.hovered)
            self._events.wants_mouse = io.want_capture_mouse or is_holding
            self._events.wants_keys, self._events.active = io.want_text_input, self.visible
        return self._backend.overlay

    def _new_texts(self) -> list[str]:
        """What may need another font, whenever that has changed."""
        session = self.player.session
        texts = session.nodes, self.menus.entries, session.error, session.notice
        if any(map(is_not, self._texts, texts)):
            self._texts = texts
            labels = [entry.label for entry in self.menus.entries]
            return [*session.names.values(), *labels, *texts[2:], str(session.document.path)]
        return []

    def _free(self, width: float, height: float) -> tuple[float, float]:
        if not self.visible:
            return width, height
        side = max(min(self.side_width, width - LEAST_PICTURE_WIDTH), LEAST_SIDE_WIDTH)
        return max(width - side, 1), max(height - timebar.HEIGHT, 1)

    def _side(self, left: float, right: float, height: float) -> None:
        theme.begin_window("side", (left, 0), (right - left, height))
        self._header()
        self.sidebar.draw()
        self.menus.draw()
        imgui.push_clip_rect((left, 0), (right, height), False)
        imgui.set_cursor_screen_pos((left, 0))
        if theme.divider("side divider", (DIVIDER, height), at=0):
            self.side_width = round(right - imgui.get_mouse_pos().x + DIVIDER // 2)
        imgui.pop_clip_rect()
        imgui.end()

    def _keys(self, io: imgui.IO) -> None:
        player, session, pressed = self.player, self.player.session, imgui.is_key_pressed
        if pressed(_Key.f1, False):
            self.visible = not self.visible
        if pressed(_Key.f12, False):
            player.screenshot()
        if pressed(_Key.escape, False):
            imgui.internal.close_popups_except_modals()
        if self._must_save:
            self._must_save = False
            self._save()
        if not (self.visible or self._docked):
            return
        if io.key_ctrl and pressed(_Key.s, False):
            imgui.internal.clear_active_id()  # What is being typed is set in the next frame.
            self._must_save = True
        if io.want_text_input:
            return
        selected = self.editor.selected
        if io.key_ctrl:
            if pressed(_Key.y) or (pressed(_Key.z) and io.key_shift):
                session.redo()
            elif pressed(_Key.z):
                session.undo()
            elif pressed(_Key.d, False):
                self.editor.duplicate(selected)
        # A game may have its own use for Delete, which must not take out the selected pass.
        is_meant = self._docked or io.want_capture_mouse or not isinstance(selected, Pass)
        if pressed(_Key.delete, False) and is_meant:
            self.editor.delete(selected)
        if self._docked:  # In a game, these keys are the game's.
            player.paused ^= pressed(_Key.space, False)
            if frames := pressed(_Key.right_arrow) - pressed(_Key.left_arrow):
                player.step(frames)
            if pressed(_Key.r, False):
                player.replay()
            if pressed(_Key.home, False):
                player.reset_view()
            if pressed(_Key.escape, False) and not self._was_busy:
                self.wants_to_quit = True

    def _save(self, overwrite: bool = False) -> None:
        with self.player.session.reporting():
            try:
                self.player.session.save(overwrite)
            except OutsideEditError:
                self._must_ask = True

    def _area(self, io: imgui.IO, size: Size) -> Area:
        """A game's picture fills the window. A docked one is centred on whole pixels."""
        window, ratio = io.display_size, io.display_framebuffer_scale
        if not self._docked:
            return 0, 0, window.x * ratio.x, window.y * ratio.y
        width, height = self._free(window.x, window.y)
        left, top = round((width * ratio.x - size[0]) / 2), round((height * ratio.y - size[1]) / 2)
        return left, top, *size

    def _picture(self, io: imgui.IO, picture: Texture | None, area: Area | None) -> None:
        lines, ratio = imgui.get_background_draw_list(), io.display_framebuffer_scale
        size = picture.size if picture else self.player.view.size
        left, top, width, height = area or self._area(io, size)
        left, top, width, height = left / ratio.x, top / ratio.y, width / ratio.x, height / ratio.y
        placement = Placement(left, top, max(width, 1) / size[0], max(height, 1) / size[1])
        corners = (left, top), (left + width, top + height)
        if picture:
            lines.add_image(imgui.ImTextureRef(PICTURE_ID), *corners)
        hovering = not io.want_capture_mouse and imgui.is_mouse_pos_valid()
        if self.visible:
            lines.push_clip_rect(*corners)
            self._handles.draw(placement, hovering, self.editor.selected)
            lines.pop_clip_rect()
        else:
            self._handles.grip = self._handles.hovered = None
        if self._docked:
            self._navigate(io, placement, hovering)

    def _navigate(self, io: imgui.IO, placement: Placement, hovering: bool) -> None:
        player = self.player
        if hovering and any(imgui.is_mouse_clicked(button) for button in range(3)):
            self._panning = not self._handles.grip
        self._panning &= imgui.is_any_mouse_down()
        if hovering or self._panning:
            pixel, moved = placement.to_pixel(io.mouse_pos), io.mouse_delta
            if io.mouse_wheel:
                player.zoom_at(pixel, WHEEL_ZOOM**io.mouse_wheel)
            if self._panning and not imgui.is_mouse_clicked(0):
                player.drag_view((moved.x / placement.across, moved.y / placement.down))
            elif pixel != self._pointed:
                self._pointed = pixel
                player.point_at(pixel)

    def _header(self) -> None:
        session, buttons = self.player.session, 4 * (imgui.get_frame_height() + 6) - 2
        if self._docked:
            imgui.set_next_item_width(-buttons - 12)
            if title := choice(self.titles, session.title, "##demos"):
                self.wanted_title = title * (title != session.title)
        else:
            imgui.align_text_to_frame_padding()
            theme.text(session.document.path.name)
        theme.align_right(buttons)
        if theme.icon_button(theme.UNDO, "Undo (Ctrl+Z)", enabled=bool(session.history.done)):
            session.undo()
        imgui.same_line(0, 2)
        if theme.icon_button(theme.REDO, "Redo (Ctrl+Y)", enabled=bool(session.history.undone)):
            session.redo()
        imgui.same_line(0, 2)
        if theme.icon_button(theme.CAMERA, "Screenshot (F12)"):
            self.player.screenshot()
        imgui.same_line(0, 2)
        document = session.document
        if theme.icon_button(
            theme.SAVE, f"Save {document.path.name} (Ctrl+S)", document.is_unsaved
        ):
            self._save()

    def _messages(self, width: float) -> None:
        session, room, top = self.player.session, max(width - 32, 200), 16.0
        imgui.push_style_var(imgui.StyleVar_.window_rounding, 6)
        if error := session.error or self.player.failure:
            imgui.push_style_color(imgui.Col_.window_bg, theme.rgba("#2a1416f2"))
            theme.begin_window("error", (16, top), (room, 0), _Flags.no_inputs)
            theme.text(f"{theme.WARNING}  Showing the last good picture", theme.ERROR_TEXT)
            theme.text(error.replace(f"{Path.cwd()}{os.sep}", ""), wrap=True)
            top += imgui.get_window_height() + 8
            imgui.end()
            imgui.pop_style_color()
        if notice := session.notice:
            wanted = min(imgui.calc_text_size(notice).x + 30, room)
            theme.begin_window("notice", (16, top), (wanted, 0), _Flags.no_inputs)
            theme.text(notice, wrap=True)
            imgui.end()
        imgui.pop_style_var()

    def _question(self, width: float, height: float) -> None:
        if self._must_ask:
            imgui.open_popup("overwrite")
            self._must_ask = False
        imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
        if imgui.begin_popup_modal("overwrite", None, theme.FIXED | _Flags.always_auto_resize)[0]:
            name = self.player.session.document.path.name
            theme.text(f"{name} has been changed by another program.", size=theme.TITLE_SIZE - 2)
            theme.text("Saving now would lose that change.", theme.DIM_TEXT)
            imgui.dummy((0, 4))
            cancel = theme.field_button("Don't save", 0) or imgui.is_key_pressed(_Key.escape)
            imgui.same_line()
            if overwrite := theme.field_button("Overwrite", 0):
                self._save(overwrite=True)
            if cancel or overwrite:
                imgui.close_current_popup()
            imgui.end_popup()
