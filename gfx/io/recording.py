"""Writing a stretch of a scene as numbered pictures, an animation or a video."""

import math
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import PIL.Image

from gfx.core.camera import Size
from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import PathLike, as_path, replacing
from gfx.core.kinds import is_number
from gfx.gpu.base import Pass
from gfx.gpu.frame import save_image
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io.loading import as_scene
from gfx.io.names import every_node

MAX_FPS = 1000
MAX_FRAMES = 10_000_000
MAX_GIF_FPS = 50  # Browsers slow a GIF right down if its frames are any shorter.
MAX_ANIMATION_PIXELS = 10**9  # Pillow holds every frame of a GIF or WebP in memory.
MAX_WEBP_SIDE = 16383
MAX_FRAME_SECONDS = 600  # A GIF counts hundredths in 16 bits.
LOG_SECONDS = 10  # Between reports of progress that go to a log, not a terminal.

_NUMBER = re.compile(r"%0?(\d?)d|##+|\{:?0?(\d?)d?\}")


def record(
    scene: Pass | Scene,
    path: PathLike,
    duration: float,
    *,
    fps: float = 30,
    start: float = 0,
    size: Iterable[int] | None = None,
    frames: slice = slice(None),
    progress: bool = False,
) -> list[Path]:
    """Writes `duration` seconds as .gif, .webp, .mp4, or pictures such as `frame_####.png`.

    Frame n shows time `start + n / fps`. `frames` picks some of them, which come out just as they
    do in the whole run. It returns the files written.
    """
    from tqdm import tqdm

    own_size, path = as_scene(scene, "record").size, as_path(path, "record: path")
    numbers = _frame_numbers(duration, fps, start, frames)
    suffix = path.suffix.lower()
    with Renderer(own_size if size is None else size) as renderer:
        # A picture that builds on the one before needs all those before it.
        remembers = any(isinstance(node, Pass) and node.remembers for node in every_node(scene))
        drawn = range(numbers[-1] + 1) if remembers else numbers

        def images() -> Iterator[PIL.Image.Image]:
            pause = 0.1 if progress and sys.stderr.isatty() else LOG_SECONDS
            bar = tqdm(drawn, path.name, unit="frame", mininterval=pause, disable=not progress)
            with bar:
                for number in bar:
                    frame = renderer.render(scene, start + number / fps)
                    if number in numbers:
                        yield frame.image()

        if _NUMBER.search(path.name) or suffix not in (".gif", ".webp", ".mp4"):
            return _write_pictures(images(), numbers, path)
        with replacing(path) as partial:
            partial.touch()  # Fails now, not after the last frame.
            if suffix == ".mp4":
                _write_video(images(), renderer.size, fps, partial)
            else:
                _check_animation(suffix, renderer.size, numbers, fps)
                _write_animation(images(), numbers, fps, partial)
    return [path]


def is_recording(path: Path) -> bool:
    """Whether a name makes no sense for one picture."""
    return path.suffix.lower() in (".gif", ".mp4") or bool(_NUMBER.search(path.name))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GfxError(f"Cannot make the folder {path}: {error.strerror}") from None


def _frame_numbers(duration: Any, fps: Any, start: Any, frames: Any) -> range:
    if not (is_number(fps) and 0 < fps <= MAX_FPS):
        raise BadValueError(f"record: fps={brief(fps)} must be above 0 and at most {MAX_FPS}")
    if not (is_number(duration) and 0 < duration * fps <= MAX_FRAMES):
        allowed = f"a number of seconds above 0, for {MAX_FRAMES:,} frames at most"
        raise BadValueError(f"record: duration={brief(duration)} must be {allowed}")
    if not (is_number(start) and math.isfinite(start)):
        raise BadValueError(f"record: start={brief(start)} must be a finite number of seconds")
    run = range(max(round(duration * fps), 1))
    with suppress(TypeError, ValueError):
        if isinstance(frames, slice) and run[frames] and run[frames].step > 0:
            return run[frames]
    raise BadValueError(
        f"record: frames={brief(frames)} must be a slice with some of frames 0 to {run[-1]}"
    )


def _write_pictures(images: Iterator[PIL.Image.Image], numbers: range, path: Path) -> list[Path]:
    name = path.name if _NUMBER.search(path.name) else f"{path.stem}_####{path.suffix}"
    slot = _NUMBER.search(name)
    assert slot
    digits = int(slot[1] or slot[2] or slot[0].count("#"))
    make_folder(path.parent)
    written = []
    for image, number in zip(images, numbers, strict=True):
        written.append(
            path.parent / f"{name[: slot.start()]}{number:0{digits}}{name[slot.end() :]}"
        )
        save_image(image, written[-1])
    return written


def _check_animation(suffix: str, size: Size, numbers: range, fps: float) -> None:
    count = len(numbers)
    if numbers.step / fps > MAX_FRAME_SECONDS:
        raise BadValueError(f"record: a frame of a {suffix} lasts at most {MAX_FRAME_SECONDS} s")
    if suffix == ".webp" and max(size) > MAX_WEBP_SIDE:
        raise BadValueError(f"record: a WebP is at most {MAX_WEBP_SIDE:,} pixels on a side")
    if suffix == ".gif" and fps > MAX_GIF_FPS:
        raise BadValueError(f"record: fps={fps:g} must be at most {MAX_GIF_FPS} for a GIF")
    if size[0] * size[1] * count > MAX_ANIMATION_PIXELS:
        raise BadValueError(
            f"record: {count:,} frames of {size[0]}x{size[1]} are over {MAX_ANIMATION_PIXELS:,} "
            f"pixels in all, the limit for a {suffix}. Write .mp4 or numbered pictures instead."
        )


def _write_animation(
    images: Iterator[PIL.Image.Image], numbers: range, fps: float, path: Path
) -> None:
    is_gif = path.suffix.lower() == ".gif"
    # Rounding each frame's start, rather than its length, keeps the total length right.
    tick = 10 if is_gif else 1
    starts = [round(n * 1000 / fps / tick) * tick for n in (*numbers, numbers[-1] + numbers.step)]
    lengths = [end - begin for begin, end in pairwise(starts)]
    first, *rest = map(_paletted, images) if is_gif else images
    duration = lengths if rest else lengths[0]
    first.save(path, save_all=True, append_images=rest, duration=duration, loop=0, quality=92)


def _paletted(image: PIL.Image.Image) -> PIL.Image.Image:
    """Pillow dithers only to a given palette, and glows band badly without.

    An octree keeps the colour of a few sparks, which the default median cut loses.
    """
    opaque = _over_black(image)
    return opaque.quantize(palette=opaque.quantize(256, PIL.Image.Quantize.FASTOCTREE))


def _over_black(image: PIL.Image.Image) -> PIL.Image.Image:
    return PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "black"), image).convert(
        "RGB"
    )


def _write_video(images: Iterator[PIL.Image.Image], size: Size, fps: float, path: Path) -> None:
    try:
        import imageio_ffmpeg
    except ImportError:
        raise GfxError('Writing MP4 needs ffmpeg: pip install "gfx2d[video]"') from None
    # H.264 as every player takes it: even sides, BT.709, and the index at the front.
    # Old versions of ffmpeg take the colour tags from the options, and new ones from the frames.
    filters = (
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,"
        "setparams=color_primaries=bt709:color_trc=iec61966-2-1"
    )
    options = (
        f"-vf {filters} -crf 16 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
        "-movflags +faststart"
    )
    video = imageio_ffmpeg.write_frames(
        str(path), size, fps=fps, quality=None, macro_block_size=1, output_params=options.split()
    )
    try:
        video.send(None)
        for image in images:
            video.send(_over_black(image).tobytes())
    finally:
        video.close()
    if not path.stat().st_size:
        raise GfxError("ffmpeg wrote nothing; its own message is above")
