"""The two ways to the panel. Both import the rest only when called: a game never pays for it."""

import atexit
import math
import os
from typing import Any, Self

from gfx.app.events import Events, from_pygame, listen
from gfx.app.extra import HOW_TO_GET, has_panel
from gfx.core.camera import Camera
from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import PathLike
from gfx.core.kinds import is_number
from gfx.gpu.base import Pass
from gfx.gpu.frame import Frame
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io.loading import IS_LOADING, as_scene, locate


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
        from gfx.app.session import Session
        from gfx.app.ui.layout import Layout

        self._is_scaled = isinstance(scene, Scene) and scene.scale_to_cover
        self._session = Session(as_scene(scene, "Panel"), preset)
        self._events = Events()
        self._layout = Layout(self._events, docked=False)
        self._renderer: Renderer | None = None
        self._is_closed = False
        atexit.register(self.close)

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

        if self._is_closed:
            raise GfxError("This Panel is closed")
        if not isinstance(renderer, Renderer):
            raise BadValueError(f"Panel.render: renderer={brief(renderer)} must be a Renderer")
        if not (time is None or (is_number(time) and math.isfinite(time))):
            raise BadValueError(f"Panel.render: time={brief(time)} must be a finite number")
        layout = self._layout
        if renderer is not self._renderer:
            self._renderer = renderer
            layout.show(Player(self._session, renderer))
        layout.player.tick(time)
        frame = layout.player.render(camera, fitted=self._is_scaled)
        is_showing = layout.is_showing
        overlay = layout.build(layout.player.view.size)
        if frame and not is_showing:
            return frame
        frame = renderer.render(overlay, layout.player.time)
        renderer.view, renderer.stats = layout.player.view, layout.player.stats
        return frame

    def close(self) -> None:
        """Writes any unsaved edits beside the preset. This also happens when Python exits."""
        atexit.unregister(self.close)
        self._is_closed = True
        self._session.close()
        self._layout.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
