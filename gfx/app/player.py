"""Plays a session's scene: the clock, the point of view, and the last good picture."""

from pathlib import Path
from time import perf_counter

import numpy as np

from gfx.app.profiling import Cost, measure
from gfx.app.session import Session, unique_path
from gfx.app.timing import natural_length
from gfx.core.camera import Camera
from gfx.core.imagefiles import save_image
from gfx.gpu.base import Pass
from gfx.gpu.frame import Frame
from gfx.gpu.output import PLAIN, Output
from gfx.gpu.renderer import Renderer, Stats
from gfx.gpu.resources import Texture
from gfx.gpu.scene import Scene
from gfx.io.loading import blame

STEP = 1 / 60
LONGEST_FRAME = 0.25  # Seconds. A stall, as when shaders compile, is not played.
ZOOM_RANGE = (1 / 64, 256)
FIRST_LOOP = (0.0, 3.0)
FIRST_LOOK = 0.1  # The share of a new effect's length at which it is first shown.
REWIND = 1e-6  # Seconds. Any step back has emitters played again.


class Player:
    """`in_game` says that the renderer, and what it remembers, are a game's."""

    def __init__(self, session: Session, renderer: Renderer, in_game: bool = False) -> None:
        self.session = session
        self.renderer = renderer
        self.time = 0.0
        self.paused = False
        self.is_looping = bool(session.scene.loop_range) and not in_game
        self.frame_seconds = STEP
        self.preview: Pass | None = None
        """The pass to show in place of the output."""
        self.pan = np.zeros(2)
        self.zoom = 1.0
        self.view = renderer.view
        self.stats = Stats()
        self.costs: dict[Pass, Cost] = {}
        self.failure = ""
        """Why the last frame could not be drawn."""
        self._shown = Scene(session.scene.output)
        self.output: Output | None = None
        """The last frame that could be drawn."""
        self._reloads = session.reloads
        self._is_reloaded = False
        self._is_compiled = in_game  # There it is the game's to ask for.
        self._last_tick: float | None = None
        self._in_game = in_game
        self._natural_loop = FIRST_LOOP
        self._loops_by_itself = not in_game
        """Whether the loop turns on for a scene whose emitters all end."""
        self._revision = -1
        """The session's, when particles and the like were last played again."""
        self._is_exact = True
        """False while some pass still holds what it drew before an edit."""

    @property
    def loop(self) -> tuple[float, float]:
        return self.session.scene.loop_range or self._natural_loop

    @property
    def picture(self) -> Texture | None:
        """`output` as it is shown."""
        if not self.output:
            return None
        with self.output.canvas.device.scope:
            return self.output.drawn(PLAIN)

    def tick(self, time: float | None = None) -> None:
        """Moves on by the clock, or to a game's own time, and takes in changed files."""
        now = perf_counter()
        elapsed, self._last_tick = now - (self._last_tick or now), now
        self.frame_seconds += (min(elapsed, 1.0) - self.frame_seconds) / 8
        if not self.paused:
            own = self.time + min(elapsed, LONGEST_FRAME)
            self.time = own if time is None or self.is_looping else time
            if self.is_looping and not self.loop[0] <= self.time < self.loop[1]:
                self.time = self.loop[0]
        session = self.session
        session.poll()
        if self._reloads != session.reloads:
            self._reloads, self.costs, self._is_reloaded = session.reloads, {}, not session.error
            self.renderer.refresh()
            if self.preview and session.successors:
                self.preview = session.successors.get(self.preview)  # type: ignore[assignment]
        if self.preview is not None and self.preview not in session.names:
            self.preview = None
        self._follow_edits()

    def step(self, frames: int) -> None:
        self.seek(self.time + frames * STEP)

    def seek(self, time: float) -> None:
        self.time, self.paused = max(time, 0.0), True

    def toggle_loop(self) -> None:
        self.is_looping, self._loops_by_itself = not self.is_looping, False

    def replay(self) -> None:
        """A game has its own clock, so there the panel can only go back by looping."""
        self.is_looping |= self._in_game
        self.time, self.paused = self.loop[0] * self.is_looping, False
        self._last_tick = None

    def _follow_edits(self) -> None:
        """Plays emitters again after an edit, since living particles still have the old values."""
        session = self.session
        is_edited = self._revision != session.revision
        if is_edited and (self.paused or not session.history.is_open):
            is_first, self._revision = self._revision < 0, session.revision
            if self._loops_by_itself and not session.scene.loop_range:
                length = natural_length(session.nodes, skip_endless=self.is_looping)
                if length and not self.is_looping and self.time > length:
                    self.time = length * FIRST_LOOK  # A new effect that is long over shows nothing.
                self._natural_loop = (0.0, length) if length else FIRST_LOOP
                self.is_looping = bool(length)
            if self._in_game:
                self.time -= REWIND * (self.paused and not is_first)
            elif not is_first:
                self._start_afresh()
        elif self.paused and not self._is_exact:
            self._start_afresh()

    def _start_afresh(self) -> None:
        """A fluid or the like takes long to catch up, so while it plays it is left alone."""
        passes = (node for node in self.session.nodes if isinstance(node, Pass))
        kept = [] if self.paused else [node for node in passes if node.remembers]
        self._is_exact = not kept
        self.renderer.forget(kept)

    def render(self, camera: Camera | None = None, fitted: bool = True) -> Frame | None:
        """The frame, or None if it fails. `fitted` scales the scene to the renderer's size."""
        scene, shown = self.session.scene, self._shown
        try:
            # Setting a link has the renderer plan its graph again, so only a new one is set.
            if shown.output is not (output := self.preview or scene.output):
                shown.output = output
            shown.size, shown.scale_to_cover = scene.size, fitted
            camera = self._camera(camera or scene.camera)
            if not self._is_compiled:
                self._is_compiled = True
                self.renderer.precompile(Scene(output, scene.size, camera))
            frame = self.renderer.render(shown, self.time, camera)
            self.output = self.renderer.last_output
        except Exception as error:  # The user's functions of time may raise anything.
            self.failure = blame(error, self.session.script)
            return None
        if self._is_reloaded:  # Only now is it known that the shaders compile.
            self._is_reloaded = False
            self.session.say("Reloaded")
        self.failure, self.view, self.stats = "", self.renderer.view, self.renderer.stats
        return frame

    def zoom_at(self, pixel: tuple[float, float], factor: float) -> None:
        """Zooms so that what is under `pixel` stays there."""
        factor = float(np.clip(self.zoom * factor, *ZOOM_RANGE)) / self.zoom
        self.pan = self.pan + (self.view.to_world(pixel) - self.view.center) * (1 - 1 / factor)
        self.zoom *= factor

    def drag_view(self, pixels: tuple[float, float]) -> None:
        self.pan = self.pan - np.asarray(pixels) @ self.view.inverse[:2]

    def reset_view(self) -> None:
        self.pan, self.zoom = np.zeros(2), 1.0

    def point_at(self, pixel: tuple[float, float]) -> None:
        """Moves the scene's `pointer`, if it has one. That is play, not an edit."""
        if pointer := self.session.scene.pointer:
            pointer.position = tuple(self.view.to_world(pixel).tolist())  # type: ignore[attr-defined]

    def measure(self) -> None:
        if not self.failure:
            with self.session.reporting():
                self.costs = measure(self.session.scene.output, self.renderer, self.view, self.time)

    def screenshot(self) -> None:
        """Writes the picture, without the panel, to the current folder."""
        if self.output:
            with self.session.reporting():
                pixels = Frame(lambda: self.output, self.output.canvas.size).array()
                path = unique_path(Path(f"{self.session.title}-shot.png"))
                save_image(pixels, path)
                self.session.say(f"Wrote {path}")

    def _camera(self, camera: Camera | None) -> Camera | None:
        if self.zoom == 1 and not self.pan.any():
            return camera
        own = (camera or Camera(np.divide(self.session.scene.size, 2))).at(self.time)
        return Camera(self.pan + own.center, own.zoom * self.zoom, own.rotation)
