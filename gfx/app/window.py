"""The window of `gfx demo`, `gfx tweak` and `gfx.tweak`."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

from gfx.app.events import Events, listen
from gfx.app.extra import HOW_TO_GET, has_panel
from gfx.app.player import Player
from gfx.app.session import Session
from gfx.core.camera import Size
from gfx.core.errors import GfxError
from gfx.core.files import PathLike
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io.loading import demos

SHORTEST_FRAME = 1 / 240  # Seconds. Not every driver waits for the display.
SCREEN_SHARE = 0.92

Opened = tuple[Scene | Path, PathLike | None]
"""A scene and its preset."""


class NoWindowError(GfxError):
    """There is no display, or it has no OpenGL 3.3."""


def play(scene: Scene | Path, preset: PathLike | None = None) -> None:
    with ExitStack() as cleanup:
        session = Session(scene, preset)
        cleanup.callback(session.close)
        if has_panel():
            _play_with_panel(session, (scene, preset), cleanup)
        else:
            _play_plain(session, cleanup)


def _play_with_panel(session: Session, opened: Opened, cleanup: ExitStack) -> None:
    from gfx.app.ui import timebar
    from gfx.app.ui.layout import SIDE_WIDTH, Layout

    window = _open(session, (SIDE_WIDTH, timebar.HEIGHT), cleanup)
    window.exit_key = None  # Escape also leaves a text field, so the panel decides.
    events = Events()
    listen(events, window)
    stage, screen = (cleanup.enter_context(Renderer.attach(window.buffer_size)) for _ in range(2))
    layout = cleanup.enter_context(closing(Layout(events, docked=True)))
    layout.show(player := Player(session, stage))
    choices: dict[str, Opened] = {name: (path, None) for name, path in demos().items()}
    # The user's own scene comes first, and a demo keeps its place.
    choices = ({} if session.title in choices else {session.title: opened}) | choices
    choices[session.title] = opened
    layout.titles = list(choices)
    while _next_frame(window) and not layout.wants_to_quit:
        if layout.wanted_title:
            with player.session.reporting():
                session = Session(*choices[layout.wanted_title])
                cleanup.callback(session.close)
                player.session.close()
                layout.show(player := Player(session, stage))
                window.title = f"{session.title} - gfx"
            layout.wanted_title = ""
        player.tick()
        screen.resize(window.buffer_size)
        stage.resize(_fit(player.session.scene.size, layout.room(window.buffer_size)))
        player.render()
        screen.render(layout.build(window.buffer_size)).draw()


def _play_plain(session: Session, cleanup: ExitStack) -> None:
    window = _open(session, (0, 0), cleanup)
    print(HOW_TO_GET, file=sys.stderr)
    events = Events()
    listen(events, window)
    player = Player(session, cleanup.enter_context(Renderer.attach(window.buffer_size)))
    reported = ""
    while _next_frame(window):
        for kind, *details in events.queue:
            if kind == "mouse_pos" and events.window_size:
                scale = window.buffer_size[0] / events.window_size()[0]
                player.point_at((details[0] * scale, details[1] * scale))
            player.paused ^= details == ["space", True]
        events.queue.clear()
        player.tick()
        player.renderer.resize(window.buffer_size)
        if frame := player.render():
            frame.draw()
        if (error := session.error or player.failure) not in ("", reported):
            print(f"gfx: {error}", file=sys.stderr)
        reported = error


def _open(session: Session, margin: Size, cleanup: ExitStack) -> Any:
    """A window that shows the scene pixel for pixel, if the screen is large enough."""
    try:
        import pyglet
        from moderngl_window.context.pyglet.window import Window

        screen = pyglet.display.get_display().get_default_screen()
        most = screen.width * SCREEN_SHARE - margin[0], screen.height * SCREEN_SHARE - margin[1]
        width, height = min(session.scene.size, _fit(session.scene.size, most), key=sum)
        size = max(width, 640) + margin[0], max(height, 480) + margin[1]
        window = Window(title=f"{session.title} - gfx", size=size, gl_version=(3, 3))
    except Exception as error:  # Each platform raises its own.
        raise NoWindowError(f"Cannot open a window ({error})") from None
    cleanup.callback(window.close)
    return window


def _next_frame(window: Any) -> bool:
    """Shows the last frame and takes in events, waiting for as long as the window has no size."""
    start = perf_counter()
    window.swap_buffers()
    while not (window.is_closing or min(window.buffer_size)):
        sleep(0.05)
        window.swap_buffers()
    sleep(max(start + SHORTEST_FRAME - perf_counter(), 0))
    return not window.is_closing


def _fit(size: Size, room: tuple[float, float]) -> Size:
    """The largest size of the same shape that `room` holds."""
    scale = min(room[0] / size[0], room[1] / size[1])
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
