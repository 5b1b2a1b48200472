"""Frames as still pictures: a file for each, or all in one sprite sheet."""

import math
import re
from pathlib import Path

import numpy as np

from gfx.core.errors import BadValueError
from gfx.core.files import make_folder
from gfx.core.imagefiles import save_image
from gfx.core.size import MAX_PIXELS, MAX_SIDE
from gfx.io.recording.clip import Clip, Rgba8, in_parallel

NUMBER_SLOT = re.compile(r"%0(\d)d|%(\d?)d(?![^\W\d_])|##+|\{:?0?(\d?)d?\}")
"""Where a name takes the frame's number. A %d that starts a word, as in 50%dark, is text."""


def write_sequence(clip: Clip, path: Path) -> list[Path]:
    name = path.name if NUMBER_SLOT.search(path.name) else f"{path.stem}_####{path.suffix}"
    slot = NUMBER_SLOT.search(name)
    assert slot
    digits = int(slot[1] or slot[2] or slot[3] or slot[0].count("#"))

    def write(numbered: tuple[int, Rgba8]) -> Path:
        number, frame = numbered
        file = path.with_name(f"{name[: slot.start()]}{number:0{digits}}{name[slot.end() :]}")
        save_image(frame, file, clip.quality)
        return file

    make_folder(path.parent)
    return list(in_parallel(write, zip(clip.numbers, clip.frames, strict=True)))


def squarest_columns(clip: Clip) -> int:
    """Near a square sheet; if one is nearly as square, with no empty cells."""
    count, (width, height) = len(clip.numbers), clip.size
    best = min(math.ceil(math.sqrt(count * height / width)), count, MAX_SIDE // width)
    near = sorted(range(math.ceil(best / 1.5), int(best * 1.5) + 1), key=lambda n: abs(n - best))
    fitting = (
        n for n in near if count % n == 0 and max(n * width, count // n * height) <= MAX_SIDE
    )
    return next(fitting, best)


def write_sheet(clip: Clip, path: Path, columns: int) -> None:
    """The frames run from left to right, then down."""
    count, (width, height) = len(clip.numbers), clip.size
    across, down = columns * width, math.ceil(count / columns) * height
    if max(across, down) > MAX_SIDE or across * down > MAX_PIXELS:
        raise BadValueError(
            f"record: {count:,} frames of {width}x{height} in {columns} columns make a sheet of "
            f"{across}x{down}. The limit is {MAX_SIDE} pixels a side and {MAX_PIXELS:,} in all."
        )
    make_folder(path.parent)
    sheet = np.zeros((down, across, 4), np.uint8)
    for index, frame in enumerate(clip.frames):
        top, left = index // columns * height, index % columns * width
        sheet[top : top + height, left : left + width] = frame
    save_image(sheet, path, clip.quality)
