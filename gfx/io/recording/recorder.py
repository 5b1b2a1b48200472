"""`gfx.record`: its arguments, and which frames it draws."""

import math
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from gfx.core.errors import BadValueError, brief
from gfx.core.files import PathLike, as_path, cleaning_up_if_terminated, replacing
from gfx.core.imagefiles import DEFAULT_QUALITY
from gfx.core.kinds import is_number
from gfx.core.size import MAX_SIDE
from gfx.gpu.base import Pass
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io.loading import as_scene
from gfx.io.names import every_node
from gfx.io.recording.capture import expose, read_back
from gfx.io.recording.clip import Clip
from gfx.io.recording.formats import find_writer
from gfx.io.recording.pictures import squarest_columns, write_sequence, write_sheet
from gfx.io.recording.result import Recording

MAX_FPS = 1000
MAX_FRAMES = 10_000_000
MAX_SUPERSAMPLE = 8
MAX_MOTION_BLUR = 1024
MAX_LEAD_IN = 10  # Seconds.
LOG_SECONDS = 10  # Between reports of progress that go to a log, not a terminal.


def record(
    scene: Pass | Scene,
    path: PathLike,
    duration: float,
    *,
    fps: float = 30,
    start: float = 0,
    size: Iterable[int] | None = None,
    frames: slice = slice(None),
    quality: float = DEFAULT_QUALITY,
    supersample: int = 1,
    motion_blur: int = 1,
    shutter: float = 0.5,
    transparent: bool = False,
    sheet: bool = False,
    columns: int | None = None,
    progress: bool = False,
) -> Recording:
    """Writes `duration` seconds as .gif, .apng, .webp, .mp4, .webm, .mov, or `frame_####.png`.

    Frame n shows time `start + n / fps`. `frames` picks some of them, which come out just as they
    do in the whole run. `quality` is from 1 to 100, for the formats that lose detail.

    Each pixel is the mean of `supersample` squared, at each of `motion_blur` moments that cover
    the share `shutter` of a frame. `transparent` keeps a GIF's alpha. With `sheet` or `columns`,
    all the frames go in one picture. It returns the files written.
    """
    path, is_sheet = as_path(path, "record: path"), sheet or columns is not None
    write, own_size = find_writer(path, is_sheet, transparent), as_scene(scene, "record").size
    if not (is_number(fps) and 0 < fps <= MAX_FPS):
        raise BadValueError(f"record: fps={brief(fps)} must be above 0 and at most {MAX_FPS}")
    if not (is_number(start) and math.isfinite(start)):
        raise BadValueError(f"record: start={brief(start)} must be a finite number of seconds")
    _check("columns", 1 if columns is None else columns, 1, MAX_SIDE, whole=True)
    _check("supersample", supersample, 1, MAX_SUPERSAMPLE, whole=True)
    _check("motion_blur", motion_blur, 1, MAX_MOTION_BLUR, whole=True)
    _check("shutter", shutter, 0, 1)
    _check("quality", quality, 1, 100)
    numbers = _frame_numbers(duration, fps, frames)
    drawn = _frames_to_draw(scene, numbers, start, fps)
    # The shutter opens at the frame's own time, so no moment is before the start.
    delays = [shutter * n / motion_blur for n in range(int(motion_blur))]
    with (
        cleaning_up_if_terminated(),
        Renderer(own_size if size is None else size, pixel_ratio=supersample) as renderer,
        _progress_bar(drawn, path.name) if progress else nullcontext(drawn) as counted,
    ):
        moments = ([start + (number + delay) / fps for delay in delays] for number in counted)
        exposed = zip(expose(renderer, scene, moments, int(supersample)), drawn, strict=True)
        pictures = read_back(renderer, (frame for frame, number in exposed if number in numbers))
        clip = Clip(
            pictures, renderer.size, numbers, float(fps) / numbers.step, quality, transparent
        )
        files = [path]
        if write:
            with replacing(path) as partial:
                partial.touch()  # Fails now, not after the last frame.
                write(clip, partial)
        elif is_sheet:
            columns = int(columns or squarest_columns(clip))
            write_sheet(clip, path, columns)
        else:
            files = write_sequence(clip, path)
    return Recording(files, clip.size, len(numbers), clip.fps, columns)


def _frames_to_draw(scene: Pass | Scene, numbers: range, start: float, fps: float) -> range:
    """A picture that builds on the one before needs all those before it, and a lead-in."""
    passes = [node for node in every_node(scene) if isinstance(node, Pass) and node.remembers]
    if not passes:
        return numbers
    seconds = min(sum(node.at(start).lead_in for node in passes), max(start, 0), MAX_LEAD_IN)
    return range(-int(seconds * fps), numbers[-1] + 1)


def _progress_bar(numbers: range, label: str) -> AbstractContextManager[Iterable[int]]:
    from tqdm import tqdm

    pause = 0.1 if sys.stderr.isatty() else LOG_SECONDS
    return tqdm(numbers, label, unit="frame", mininterval=pause)


def _check(name: str, value: Any, least: float, most: float, whole: bool = False) -> None:
    if not (is_number(value) and least <= value <= most and not (whole and value % 1)):
        allowed = f"a {'whole ' * whole}number from {least} to {most}"
        raise BadValueError(f"record: {name}={brief(value)} must be {allowed}")


def _frame_numbers(duration: Any, fps: float, frames: Any) -> range:
    if not (is_number(duration) and 0 < duration * fps <= MAX_FRAMES):
        allowed = f"a number of seconds above 0, for {MAX_FRAMES:,} frames at most"
        raise BadValueError(f"record: duration={brief(duration)} must be {allowed}")
    run = range(max(round(duration * fps), 1))
    with suppress(TypeError, ValueError):
        if isinstance(frames, slice) and run[frames] and run[frames].step > 0:
            return run[frames]
    raise BadValueError(
        f"record: frames={brief(frames)} must be a slice with some of frames 0 to {run[-1]}"
    )
