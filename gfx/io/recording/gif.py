"""GIFs in which what stands still does not flicker."""

import struct
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import GifImagePlugin

from gfx.core.errors import BadValueError
from gfx.core.imagefiles import DEFAULT_QUALITY, over_black
from gfx.io.recording.clip import Clip, Rgba8, box_around, in_parallel, packed, with_previous
from gfx.io.recording.palette import BAYER, Histogram, Packed, Palette

MAX_FPS = 50  # Browsers slow a GIF right down if its frames are any shorter.
MAX_PIXELS = 10**9  # In all frames, which wait on disk until the palette is known.
CLEAR = 255  # The transparent entry.
_KEEP, _ERASE = 1, 2  # What becomes of a frame when its time is up.
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


def write_gif(clip: Clip, path: Path) -> None:
    _check(clip)
    (width, height), durations = clip.size, clip.durations(100)
    steps = np.tile(BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]
    histogram = Histogram()
    # Beside the GIF, because the system's temporary folder may be in memory.
    with TemporaryFile(dir=path.parent) as spool, path.open("wb") as file:

        def keep(frame: Rgba8) -> bool:
            """Returns whether any pixel is clear."""
            if clip.transparent:
                shown = frame[..., 3] > 16 * steps + 7
                pixels = np.where(shown, packed(frame), np.uint32(0))
            else:
                pixels = packed(over_black(frame))
            histogram.add(pixels[shown] if clip.transparent else pixels)
            spool.write(pixels.data)
            return clip.transparent and not shown.all()

        def kept() -> Iterator[Packed]:
            spool.seek(0)
            while data := spool.read(4 * width * height):
                yield np.frombuffer(data, "<u4").reshape(height, width)

        def index(pixels: Packed) -> NDArray[np.uint8]:
            indices = palette.indices(pixels, steps)
            return np.where(pixels, indices, np.uint8(CLEAR)) if has_holes else indices

        has_holes = sum(in_parallel(keep, clip.frames, workers=1)) > 0
        if not histogram.counts.any():
            histogram.add(np.zeros(1, np.uint32))
        size = min(round(256 * 2 ** ((clip.quality - DEFAULT_QUALITY) / 20)), 256)
        # A clear entry makes the file smaller, so is given up only to keep 256 colours exact.
        is_full = not has_holes and np.count_nonzero(histogram.counts) == 256
        palette = Palette(histogram, min(size, 256 if is_full else CLEAR))
        table = palette.colors.tobytes().ljust(3 * 256, b"\0")
        # 0xF7 announces a global table of 256 colours.
        file.write(b"GIF89a" + struct.pack("<HHBBx", width, height, 0xF7, CLEAR) + table)
        file.write(_LOOP_FOR_EVER)
        frames = with_previous(in_parallel(index, kept()))
        for (indices, previous), duration in zip(frames, durations, strict=True):
            has_clear = len(palette.colors) <= CLEAR
            file.writelines(_frame(indices, previous, duration, has_holes, has_clear))
        file.write(b";")


def _frame(
    indices: NDArray[np.uint8],
    previous: NDArray[np.uint8] | None,
    duration: int,
    has_holes: bool,
    has_clear: bool,
) -> list[bytes]:
    """A clip with holes is drawn afresh in each frame. Any other stores only what has changed."""
    options: dict[str, Any] = {
        "duration": 10 * duration,
        "disposal": _ERASE if has_holes else _KEEP,
    }
    corner = 0, 0
    if has_clear and (has_holes or previous is not None):
        options["transparency"] = CLEAR
    if previous is not None:
        needed = indices != (CLEAR if has_holes else previous)
        rows, columns = box = box_around(needed)
        indices = np.where(needed[box] | (not has_clear), indices[box], np.uint8(CLEAR))
        corner = columns.start, rows.start
    return GifImagePlugin.getdata(PIL.Image.fromarray(indices), corner, **options)


def _check(clip: Clip) -> None:
    count, (width, height) = len(clip.numbers), clip.size
    clip.check_frame_length()
    if clip.fps > MAX_FPS:
        raise BadValueError(f"record: fps={clip.fps:g} must be at most {MAX_FPS} for a GIF")
    if width * height * count > MAX_PIXELS:
        raise BadValueError(
            f"record: {count:,} frames of {width}x{height} are over {MAX_PIXELS:,} pixels in all, "
            "the limit for a GIF. Write .webp or .mp4 instead."
        )
