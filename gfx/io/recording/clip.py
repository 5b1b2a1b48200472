"""What every writer is given, and the helpers that they share."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.errors import BadValueError

Rgba8: TypeAlias = NDArray[np.uint8]
"""(H, W, 4): sRGB with straight alpha, top row first, and contiguous."""
Box: TypeAlias = tuple[slice, slice]
"""Rows, then columns."""
Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 8)
MAX_FRAME_SECONDS = 600  # A GIF counts hundredths in 16 bits.


@dataclass(frozen=True)
class Clip:
    frames: Iterator[Rgba8]
    """Each is drawn when it is asked for, so only the renderer's thread may ask."""
    size: Size
    numbers: range
    """Of the frames, within the whole run."""
    fps: float
    """At which the frames are played."""
    quality: float
    transparent: bool

    def check_frame_length(self) -> None:
        if 1 / self.fps > MAX_FRAME_SECONDS:
            raise BadValueError(f"record: an animation's frame lasts at most {MAX_FRAME_SECONDS} s")

    def durations(self, ticks_per_second: int) -> Iterator[int]:
        """How long each frame lasts. Rounding its start, not its length, keeps the total right."""
        ticks = ticks_per_second / self.fps
        return (round((n + 1) * ticks) - round(n * ticks) for n in range(len(self.numbers)))


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int = WORKERS
) -> Iterator[Result]:
    """`map` on other threads, while this one makes the next items. Only a few wait at a time."""
    waiting: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers, "gfx-encoder")
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > workers + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def with_previous(items: Iterable[Item]) -> Iterator[tuple[Item, Item | None]]:
    previous = None
    for item in items:
        yield item, previous
        previous = item


def packed(pixels: Rgba8) -> NDArray[np.uint32]:
    """(H, W): each pixel as one number, with red in the lowest byte and alpha in the highest."""
    return pixels.view("<u4")[..., 0]


def box_around(mask: NDArray[Any]) -> Box:
    """It has at least one pixel, and starts at even coordinates, as a WebP frame must."""
    rows, columns = (np.flatnonzero(mask.any(axis)).tolist() or [0] for axis in (1, 0))
    return slice(rows[0] & ~1, rows[-1] + 1), slice(columns[0] & ~1, columns[-1] + 1)
