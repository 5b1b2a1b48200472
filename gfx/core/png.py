"""The chunks of a PNG file, for what Pillow has no public way to do."""

import struct
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"\x89PNG\r\n\x1a\n"
HEADER = struct.Struct(">IIBBxxB")
"""Width, height, bits in a sample, colour type, and whether it is interlaced."""

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
_CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
_SUB_FILTER = 1  # Each byte is stored as its difference from the pixel on its left.
# The first column and row of each pass of Adam7 interlacing, and its steps across and down.
_ADAM7 = list(
    zip(
        (0, 4, 0, 2, 0, 1, 0),
        (0, 0, 4, 0, 2, 0, 1),
        (8, 8, 4, 4, 2, 2, 1),
        (8, 8, 8, 4, 4, 2, 2),
        strict=True,
    )
)


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join([struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)])


END = chunk(b"IEND", b"")


def start(size: tuple[int, int]) -> bytes:
    """The first bytes of an 8-bit RGBA file."""
    return SIGNATURE + chunk(b"IHDR", HEADER.pack(*size, 8, RGBA, False))


def compress(pixels: NDArray[np.uint8]) -> bytes:
    """The image data for (H, W, 4) pixels.

    Pillow takes Python's lock again after every 64 kB, so it cannot work while a frame is drawn.
    """
    height, width, _ = pixels.shape
    samples, rows = pixels.reshape(height, -1), np.empty((height, 1 + 4 * width), np.uint8)
    rows[:, 0], rows[:, 1:5] = _SUB_FILTER, samples[:, :4]
    np.subtract(samples[:, 4:], samples[:, :-4], out=rows[:, 5:])
    # zlib's usual level takes six times as long, for a sixth off the size.
    return zlib.compress(rows.data, level=1)


class Png:
    """A file's bytes, which Pillow has already recognised."""

    def __init__(self, contents: bytes) -> None:
        self.chunks: list[tuple[bytes, memoryview]] = []
        view, start = memoryview(contents), len(SIGNATURE)
        while start + 8 <= len(view):
            length, kind = struct.unpack_from(">I4s", view, start)
            if kind == b"IEND":
                break
            self.chunks.append((kind, view[start + 8 : start + 8 + length]))
            start += length + 12
        header = HEADER.unpack_from(self.data(b"IHDR"))
        self.width, self.height, self.depth, self.color_type, self.interlaced = header
        self.channels = _CHANNELS[self.color_type]

    def data(self, kind: bytes) -> bytes:
        """All the chunks of one kind, joined."""
        return b"".join(data for other, data in self.chunks if other == kind)

    @property
    def clear_color(self) -> list[int] | None:
        """The one transparent colour, if any. Greys of under 8 bits are stretched to 0-255."""
        data, most = self.data(b"tRNS"), 2**self.depth - 1
        if self.color_type not in (GREY, RGB) or len(data) < 2 * self.channels:
            return None
        samples = struct.unpack_from(f">{self.channels}H", data)
        return [(sample & most) * max(255 // most, 1) for sample in samples]

    def split_bytes(self) -> Iterator[bytes]:
        """A 16-bit file as two 8-bit files: its high bytes, then its low bytes.

        PNG's filters never mix the two, so each half of a filtered row is itself a filtered row.
        """
        shapes = [(rows, 1 + 2 * self.channels * columns) for columns, rows in self._passes()]
        ends = np.cumsum([rows * length for rows, length in shapes])
        filtered = zlib.decompressobj().decompress(self.data(b"IDAT"), ends[-1])
        if len(filtered) < ends[-1]:
            raise OSError("image file is truncated")
        parts = np.split(np.frombuffer(filtered, np.uint8), ends[:-1])
        passes = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
        header = HEADER.pack(self.width, self.height, 8, self.color_type, self.interlaced)
        exif = chunk(b"eXIf", data) if (data := self.data(b"eXIf")) else b""
        for first in (1, 2):  # Byte 0 of a row names its filter.
            half = b"".join(np.hstack([p[:, :1], p[:, first::2]]).tobytes() for p in passes)
            pixels = chunk(b"IDAT", zlib.compress(half, level=0))
            yield SIGNATURE + chunk(b"IHDR", header) + exif + pixels + END

    def _passes(self) -> Iterator[tuple[int, int]]:
        """The columns and rows of each pass that has any pixels."""
        for x, y, across, down in _ADAM7 if self.interlaced else [(0, 0, 1, 1)]:
            if x < self.width and y < self.height:
                yield len(range(x, self.width, across)), len(range(y, self.height, down))
