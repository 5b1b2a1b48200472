"""Turns scenes into frames."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from numbers import Real
from time import perf_counter
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

import moderngl
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.camera import Camera, Size, View, view_of
from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.graph import drawn_for, walk
from gfx.core.kinds import is_number
from gfx.core.node import Node, snapshot
from gfx.core.param import Moment
from gfx.core.size import check_size
from gfx.gpu.base import Pass
from gfx.gpu.canvas import Canvas, Recent
from gfx.gpu.device import Device
from gfx.gpu.evaluation import Evaluator
from gfx.gpu.frame import Frame
from gfx.gpu.output import PLAIN, Output
from gfx.gpu.picture import Picture
from gfx.gpu.pool import IDLE_FRAMES
from gfx.gpu.rehearsal import rehearse
from gfx.gpu.scene import Scene
from gfx.gpu.scope import HostScope, OwnScope, Scope
from gfx.gpu.states import States

MAX_RATIO = 16

Living = TypeVar("Living", covariant=True)


@runtime_checkable
class Simulated(Protocol[Living]):
    """An emitter, as far as this layer knows."""

    def read(self, canvas: Canvas) -> Living: ...


@dataclass(frozen=True, slots=True)
class Stats:
    """What the last frame took."""

    passes: int = 0
    draw_calls: int = 0
    gpu_bytes: int = 0


class Renderer:
    """Owns everything on the GPU. It makes its own headless context unless it is given one.

    Frames are `size` times `pixel_ratio` pixels, for HiDPI screens, and show the same world. With
    `y_up`, the world's origin is at the bottom left and its y runs up, as in pyglet and arcade.
    """

    def __init__(
        self,
        size: Iterable[int],
        ctx: moderngl.Context | None = None,
        *,
        pixel_ratio: float = 1.0,
        y_up: bool = False,
    ) -> None:
        self._start(size, pixel_ratio, y_up, OwnScope if ctx is None else lambda: HostScope(ctx))

    @classmethod
    def attach(cls, size: Iterable[int], *, pixel_ratio: float = 1.0, y_up: bool = False) -> Self:
        """A renderer in the host's current GL context. Each call leaves its state as it was."""
        renderer = cls.__new__(cls)
        renderer._start(size, pixel_ratio, y_up, lambda: HostScope(None))
        return renderer

    def _start(self, size: Any, pixel_ratio: Any, y_up: bool, scope: Callable[[], Scope]) -> None:
        self._size, self._ratio, self._pixels = _check_sizes(size, pixel_ratio, least=1)
        self._y_up = bool(y_up)
        self._scope = scope()
        self.stats = Stats()
        self.view = view_of(None, self._pixels, self._size, self._y_up)
        """The last frame's transform between the world and pixels."""
        self._time: float | None = None
        self._evaluator = Evaluator()
        self._states = States()
        self._output: Output | None = None
        self._frames = 0
        self._epoch: float | None = None
        self._known = 0
        self._form = "RGBA" if isinstance(self._scope, OwnScope) else PLAIN
        with self.current():
            self._device = Device(self._scope)
        weakref.finalize(self, self._scope.abandon, self._device.release).atexit = False

    @property
    def size(self) -> Size:
        return self._size

    @property
    def ctx(self) -> moderngl.Context:
        """The moderngl context. Asking for a headless one makes it current, if no host's is."""
        return self._scope.lend()

    def render(
        self, scene: Pass | Scene, time: float | None = None, camera: Camera | None = None
    ) -> Frame:
        """Draws a frame. With no `time`, it is the seconds since this renderer's first."""
        moment = Moment(self._clock() if time is None else _check_time(time))
        with self._scope:
            self._scope.guard_more(scene=True)
            root, self.view = self._stage(scene, camera, moment)
            self._frames += 1
            if 0 in self._pixels:
                self._skip(root, moment)
            else:
                self._draw(root, moment)
        return Frame(partial(self._output_of, self._frames), self._pixels)

    def precompile(self, *scenes: Pass | Scene) -> None:
        """Compiles the shaders that these scenes need, so that no frame has to wait for one.

        Each is drawn out of sight, with a memory of its own: no clock or particle starts.
        """
        with self.current():
            for scene in scenes:
                rehearse(self._device, partial(self._stage, scene, None))

    def sample(self, field: Pass, points: ArrayLike, time: float | None = None) -> NDArray[Any]:
        """A pass's values at (N, 2) or (N, 3) world points, by default at the last frame's time."""
        if not isinstance(field, Pass):
            raise BadValueError(f"sample: {brief(field)} must be a pass")
        with self.current():
            canvas = self._canvas(None if time is None else _check_time(time))
            canvas.shown = False
            return field.at(canvas.time).sample(canvas, _check_points(points))

    def read_particles(self, emitter: Simulated[Living]) -> Living:
        """An emitter's live particles as of the last frame. This waits for the GPU."""
        if not isinstance(emitter, Simulated):
            raise BadValueError(f"read_particles: {brief(emitter)} must be an Emitter")
        with self.current():
            return emitter.read(self._canvas())

    def resize(self, size: Iterable[int], pixel_ratio: float | None = None) -> None:
        """Takes effect at the next frame. A width or height of 0 is a minimised window."""
        self._scope.check()
        sizes = _check_sizes(size, self._ratio if pixel_ratio is None else pixel_ratio, least=0)
        if sizes != (self._size, self._ratio, self._pixels):
            self._size, self._ratio, self._pixels = sizes
            self.refresh()

    def refresh(self) -> None:
        """Forgets every kept picture, so that the next frame runs all of its passes."""
        self._evaluator.forget()
        self._drop_output()
        self._frames += 1

    def forget(self, keep: Iterable[Node] = ()) -> None:
        """Drops particles, trails and all else that earlier frames left, but for some nodes'."""
        self._states.clear(keep)
        self._time = None
        self.refresh()

    def close(self) -> None:
        """Frees all that this renderer holds. Closing twice is harmless."""
        self._scope.close(self._device.release)
        self.refresh()
        self._states.clear()
        self.stats = Stats()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def current(self) -> AbstractContextManager[None]:
        """A block in which this renderer's context is current, and after which all is as it was.

        In a host's context, the framebuffer and viewport are still the host's on the way in.
        """
        return self._scope.guarding_all()

    @property
    def last_output(self) -> Output | None:
        """The last frame's pixels. They outlive the frame for as long as this is held."""
        return self._output

    def intercept(self, draw: Callable[[Pass, Canvas], Picture]) -> None:
        """From now on calls `draw(snapshot, canvas)` in place of each pass's own, to profile it."""
        self._evaluator.on_pass = draw

    def _draw(self, root: Pass, moment: Moment) -> None:
        device, evaluator = self._device, self._evaluator
        device.draw_calls = 0
        # Memory that was in use for what has now gone is not worth holding on to.
        if shrunk := len(evaluator) + len(self._states) < self._known:
            evaluator.disconnect()
        device.pool.begin_frame()
        canvas, self._time = self._canvas(moment.time), moment.time
        picture = evaluator.evaluate(root, canvas, moment, self._drop_output)
        if self._output is None or self._output.picture is not picture:
            self._drop_output()
            self._output = Output(canvas, picture, self._form)
        states = len(self._states)
        canvas.shared(Recent).end_frame()
        shrunk |= len(self._states) < states
        device.pool.trim(0 if shrunk else IDLE_FRAMES)
        self._known = len(evaluator) + len(self._states)
        self.stats = Stats(evaluator.passes_run, device.draw_calls, device.pool.nbytes)

    def _skip(self, root: Pass, moment: Moment) -> None:
        """A frame of a minimised window: time passes, and nothing is drawn."""
        canvas, self._time = self._canvas(moment.time), moment.time
        canvas.shown, self.stats = False, Stats(gpu_bytes=self.stats.gpu_bytes)
        for node in walk(root):
            if isinstance(node, Pass):
                snapshot(node, moment).begin_frame(canvas)
        canvas.shared(Recent).end_frame()

    def _output_of(self, frame: int) -> Output | None:
        """The pixels of frame number `frame` while they last; None if it has none."""
        if self._scope.closed:
            raise GfxError("This frame's renderer is closed. Take array() or image() before that.")
        if frame != self._frames:
            raise GfxError(
                "This frame is gone: its renderer has since drawn another or been resized. "
                "Take array() or image() to keep a frame."
            )
        return self._output

    def _drop_output(self) -> None:
        """The last frame holds every texture that its fused stages read. The next can use them."""
        if self._output:
            self._form, self._output = self._output.form, None

    def _canvas(self, time: float | None = None) -> Canvas:
        time = self._time or 0.0 if time is None else time
        return Canvas(self._device, self._states, self.view, time, self._time)

    def _clock(self) -> float:
        now = perf_counter()
        if self._epoch is None:
            self._epoch = now
        return now - self._epoch

    def _stage(self, scene: Any, camera: Any, moment: Moment) -> tuple[Pass, View]:
        if not isinstance(scene, Pass | Scene):
            raise BadValueError(f"Renderer: scene={brief(scene)} must be a pass or a Scene")
        if not isinstance(camera, Camera | None):
            raise BadValueError(f"render: camera={brief(camera)} must be a Camera")
        stage = self._size
        if isinstance(scene, Scene):
            stage = check_size(scene.size) if scene.scale_to_cover else stage
            scene, camera = scene.output, camera or scene.camera
        scene = drawn_for(scene)
        if 0 in self._pixels:
            return scene, self.view
        return scene, view_of(camera and snapshot(camera, moment), self._pixels, stage, self._y_up)


def _check_sizes(size: Any, ratio: Any, least: int) -> tuple[Size, float, Size]:
    """The size, the pixel ratio, and the size in pixels."""
    if not (is_number(ratio) and 1 / MAX_RATIO <= ratio <= MAX_RATIO):
        raise BadValueError(
            f"Renderer: pixel_ratio={brief(ratio)} must be from 1/{MAX_RATIO} to {MAX_RATIO}"
        )
    try:
        checked = check_size(size, least)
        pixels = check_size([side and max(round(side * ratio), 1) for side in checked], least)
    except BadValueError as error:
        scaled = "" if ratio == 1 else f" at pixel_ratio={ratio}"
        raise BadValueError(f"Renderer: size={brief(size)}{scaled} {error}") from None
    return checked, float(ratio), pixels


def _check_points(points: Any) -> NDArray[np.float64]:
    with suppress(TypeError, ValueError):
        array = np.array(points, dtype=np.float64)
        if array.shape == (0,):
            return array.reshape(0, 2)
        if array.ndim == 2 and array.shape[1] in (2, 3) and np.isfinite(array).all():
            return array
    raise BadValueError(f"sample: points={brief(points)} must be finite, of shape (N, 2) or (N, 3)")


def _check_time(time: Any) -> float:
    if isinstance(time, Real) and math.isfinite(time):
        return float(time)
    raise BadValueError(f"render: time={brief(time)} must be a finite number of seconds")
