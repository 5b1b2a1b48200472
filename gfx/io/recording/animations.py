"""Animated PNG and WebP. Pillow's writers hold the whole clip in memory; these hold a few frames.

Both formats are a list of still pictures, each of which replaces a rectangle of the one before.
"""

import struct
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from pathlib import Path

from gfx.core import png
from gfx.core.errors import BadValueError, GfxError
from gfx.core.imagefiles import encode_image
from gfx.gpu.hosts import Rectangle
from gfx.io.recording.clip import Clip, Rgba8, box_around, in_parallel, packed, with_previous

MAX_WEBP_SIDE = 16383
MAX_WEBP_BYTES = 2**32 - 2
_HAS_ALPHA, _IS_ANIMATED, _REPLACES = 0x10, 0x02, 0x02  # Flags of WebP's VP8X and ANMF chunks.


def write_apng(clip: Clip, path: Path) -> None:
    clip.check_frame_length()
    # Both parts of the fraction have 16 bits.
    delay = Fraction(1 / clip.fps).limit_denominator(int(min(clip.fps, 1) * 65000))
    sequence = count()
    with path.open("wb") as file:
        file.write(png.start(clip.size))
        file.write(png.chunk(b"acTL", struct.pack(">II", len(clip.numbers), 0)))
        for (x, y, width, height), data in _changes(clip, png.compress):
            number = next(sequence)
            fields = number, width, height, x, y, *delay.as_integer_ratio()
            file.write(png.chunk(b"fcTL", struct.pack(">IIIIIHHxx", *fields)))
            if number:
                file.write(png.chunk(b"fdAT", struct.pack(">I", next(sequence)) + data))
            else:  # The first frame is also the picture that older readers show.
                file.write(png.chunk(b"IDAT", data))
        file.write(png.END)


def write_webp(clip: Clip, path: Path) -> None:
    def encode(pixels: Rgba8) -> bytes:
        # Method 2 takes a third of the time of the default, for a few percent more bytes.
        still = encode_image(pixels, "WEBP", clip.quality, method=2)
        chunks = still[12:]  # After RIFF's header, and then perhaps after a VP8X.
        return chunks[18:] if chunks.startswith(b"VP8X") else chunks

    if max(clip.size) > MAX_WEBP_SIDE:
        raise BadValueError(f"record: a WebP is at most {MAX_WEBP_SIDE:,} pixels on a side")
    clip.check_frame_length()
    durations, stills = clip.durations(1000), _changes(clip, encode)
    canvas = _triples(clip.size[0] - 1, clip.size[1] - 1)
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        file.write(_riff_chunk(b"VP8X", struct.pack("<I", _HAS_ALPHA | _IS_ANIMATED) + canvas))
        file.write(_riff_chunk(b"ANIM", bytes(6)))  # A clear background, and an endless loop.
        for ((x, y, width, height), data), duration in zip(stills, durations, strict=True):
            place = _triples(x // 2, y // 2, width - 1, height - 1, duration)
            file.write(_riff_chunk(b"ANMF", place + bytes([_REPLACES]) + data))
            if (length := file.tell()) > MAX_WEBP_BYTES:
                raise GfxError("record: a WebP holds at most 4 GB. Write .webm or .mov instead.")
        file.seek(4)
        file.write(struct.pack("<I", length - 8))


def _changes(clip: Clip, encode: Callable[[Rgba8], bytes]) -> Iterator[tuple[Rectangle, bytes]]:
    """For each frame, the rectangle that differs from the frame before, and its encoded pixels."""

    def change(pair: tuple[Rgba8, Rgba8 | None]) -> tuple[Rectangle, bytes]:
        (pixels, previous), x, y = pair, 0, 0
        if previous is not None:
            rows, columns = box_around(packed(pixels) != packed(previous))
            pixels, x, y = pixels[rows, columns], columns.start, rows.start
        return (x, y, pixels.shape[1], pixels.shape[0]), encode(pixels)

    return in_parallel(change, with_previous(clip.frames))


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _riff_chunk(kind: bytes, data: bytes) -> bytes:
    """`data` has an even length, so needs no padding."""
    return kind + struct.pack("<I", len(data)) + data
