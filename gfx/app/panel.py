"""The two ways to the panel. They import the rest only when called, so it costs a game nothing."""

from __future__ import annotations

import atexit
import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from gfx.app.events import Events, from_pygame, listen
from gfx.app.extra import HOW_TO_GET, has_panel
from gfx.app.overlays import FrameOverlay, PanelFrame, WindowOverlay
from gfx.core.camera import Camera, Size
from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import PathLike
from gfx.core.kinds import is_number
from gfx.core.surfaces import is_surface
from gfx.gpu.base import Pass
from gfx.gpu.frame import Frame
from gfx.gpu.hosts import Rectangle
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io.loading import IS_LOADING, as_scene, locate
from gfx.io.names import every_node
from gfx.passes.solid import Solid

if TYPE_CHECKING:
    from gfx.app.session import Session

MOST_ENLARGEMENT = 1.1
"""A frame that is enlarged more than this many times cannot carry the panel."""


def tweak(scene: Pass | Scene | PathLike, preset: PathLike | None = None) -> None:
    """Plays a scene, a scene file or a demo in a window with the panel, until that is closed.

    Edits are saved to `preset`, which is applied first if it exists. Without one, a .toml file
    takes its own edits, `name.py` has `name.preset.toml`, and a scene object has `preset.toml`.
    """
    from gfx.app.window import play

    # A script that ends in this call can also be given to `gfx render` and `gfx tweak`.
    if IS_LOADING.get():
        return
    opened = locate(scene) if isinstance(scene, str | os.PathLike) else as_scene(scene, "tweak")
    play(opened, preset)


class Panel:
    """Lays the tweaking panel over a game. F1 hides and shows it.

    It applies `preset` if that file exists, and saves to it. gfx draws the panel into the frame,
    so call `panel.render(renderer)` where the game called `renderer.render(scene)`.
    """

    def __init__(self, scene: Pass | Scene, preset: PathLike = "preset.toml") -> None:
        if not has_panel():
            raise GfxError(HOW_TO_GET)
        from gfx.app.ui.layout import Layout

        self._sessions: dict[Path, Session] = {}
        self._session: Session | None = None
        self._renderer: Renderer | None = None
        self._is_closed = False
        self.open(scene, preset)
        self._events = Events()
        self._layout = Layout(self._events, docked=False)
        self._in_frame = FrameOverlay()
        self._over_window: WindowOverlay | None = None
        self._is_drawn_by_game = False
        atexit.register(self.close)

    def open(self, scene: Pass | Scene, preset: PathLike | None = None) -> None:
        """Switches to another scene, as when the level changes, and perhaps to another preset.

        Unsaved edits stay with their preset, and are back when it is next opened.
        """
        from gfx.app.session import Session, preset_file

        self._check_open()
        root, last = as_scene(scene, "Panel"), self._session
        path = last.document.path if last and preset is None else preset_file(preset, None)
        assert path
        for session in self._sessions.values():
            session.leave(every_node(root))
        try:
            if path in self._sessions:
                self._sessions[path].enter(root, root is not scene)
            else:
                self._sessions[path] = Session(root, path, root is not scene)
        except GfxError:
            if last:
                last.enter(last.scene, last.is_bare)
            raise
        self._session, self._renderer = self._sessions[path], None
        self._is_scaled = root is scene and root.scale_to_cover

    @property
    def visible(self) -> bool:
        return self._layout.visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._layout.visible = visible

    def handle(self, event: Any) -> bool:
        """Takes a pygame event. True means that it was for the panel, and not for the game."""
        return from_pygame(self._events, event)

    def listen(self, window: Any) -> None:
        """Takes its events from a pyglet, arcade or moderngl-window window, before the game."""
        listen(self._events, window)

    def render(
        self, renderer: Renderer, time: float | None = None, camera: Camera | None = None
    ) -> Frame:
        """The scene with the panel over it. If the scene fails, its last picture and the error."""
        from gfx.app.player import Player

        self._check_open()
        if not isinstance(renderer, Renderer):
            raise BadValueError(f"Panel.render: renderer={brief(renderer)} must be a Renderer")
        if not (time is None or (is_number(time) and math.isfinite(time))):
            raise BadValueError(f"Panel.render: time={brief(time)} must be a finite number")
        layout = self._layout
        if renderer is not self._renderer:
            self._renderer = renderer
            assert self._session
            layout.show(Player(self._session, renderer, in_game=True))
        player = layout.player
        player.tick(time)
        frame = player.render(camera, fitted=self._is_scaled)
        pixels = None
        if frame is None:
            frame = renderer.render(Solid("transparent"), player.time)
            renderer.view, renderer.stats = player.view, player.stats
            pixels = player.output if frame.size == player.view.size else None
        if not self._over_window:
            was_showing, overlay = layout.is_showing, layout.build(player.view.size)
            if was_showing and renderer.last_output:
                pixels = self._in_frame.draw(overlay, renderer.last_output)
        return PanelFrame(frame, pixels, self._after_drawing)

    def draw(self, surface: Any = None, area: Iterable[int] | None = None) -> None:
        """Draws the panel over the finished window, at the window's resolution.

        `surface` is pygame's window, if that has no OpenGL. `area` is where the game's picture
        lies, (left, top, width, height) in pixels, if it does not fill the window. From the first
        call on, `render` gives the scene alone.
        """
        self._check_open()
        if self._renderer is None:
            raise GfxError("Panel.draw: call Panel.render first")
        if not (surface is None or is_surface(surface)):
            raise BadValueError(f"Panel.draw: surface={brief(surface)} must be a pygame Surface")
        if surface is None and not self._events.window_pixels:
            return  # No event has told of the window yet.
        self._is_drawn_by_game = True
        self._draw_over_window(surface, None if area is None else _check_area(area))

    def close(self) -> None:
        """Writes any unsaved edits beside their presets. This also happens when Python exits."""
        atexit.unregister(self.close)
        self._is_closed = True
        for session in self._sessions.values():
            session.close()
        self._layout.close()
        if self._over_window:
            self._over_window.renderer.close()

    def _check_open(self) -> None:
        if self._is_closed:
            raise GfxError("This Panel is closed")

    def _after_drawing(self, size: Size, landed: Rectangle) -> None:
        """A panel inside a frame that is enlarged would be blurred, so it is drawn on its own."""
        (left, bottom, width, height), window = landed, self._events.window_pixels
        is_enlarged = self._over_window or width > size[0] * MOST_ENLARGEMENT
        if window and is_enlarged and not self._is_drawn_by_game:
            self._draw_over_window(None, (left, window()[1] - bottom - height, width, height))

    def _draw_over_window(self, surface: Any, area: Rectangle | None) -> None:
        layout, window = self._layout, self._events.window_pixels
        pixels = window() if surface is None and window else surface.get_size()
        self._over_window = self._over_window or WindowOverlay(has_opengl=surface is None)
        if min(pixels) > 0:
            was_showing = layout.is_showing
            overlay = layout.build(pixels, area or (0, 0, pixels[0], pixels[1]))
            if was_showing:
                self._over_window.draw(overlay, pixels, surface)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _check_area(area: Any) -> Rectangle:
    try:
        left, top, width, height = map(int, area)
    except (TypeError, ValueError, OverflowError):
        complaint = f"area={brief(area)} must be (left, top, width, height) in pixels"
        raise BadValueError(f"Panel.draw: {complaint}") from None
    return left, top, width, height
