"""Lookup tables in Adobe's .cube format, with the additions of DaVinci Resolve."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from gfx.core.arrays import Floats, frozen
from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.files import PathLike, is_path, naming_strays, read_text
from gfx.core.kinds import LARGEST
from gfx.core.param import Follower, Param

# The format's own limits.
_SIZES = {"LUT_1D_SIZE": 65536, "LUT_3D_SIZE": 256}
# How many numbers follow each keyword.
_KEYWORDS = dict.fromkeys(_SIZES, 1) | {
    "DOMAIN_MIN": 3,
    "DOMAIN_MAX": 3,
    "LUT_1D_INPUT_RANGE": 2,
    "LUT_3D_INPUT_RANGE": 2,
}
_IGNORED = ("TITLE", "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE")

_Header: TypeAlias = dict[str, tuple[int, list[float]]]
"""The line and the numbers of each keyword."""


@dataclass(frozen=True, eq=False)
class Cube:
    """A curve for each channel, then a cube. One of the two may have size 0."""

    sizes: tuple[int, int]
    lows: Floats
    """(2, 3): the input that the first entry of each stands for."""
    highs: Floats
    rows: Floats
    """(N, 4): the curve's entries, then the cube's, in which red changes fastest."""


class CubeFile(Param[PathLike, Cube]):
    """The path of a .cube file, which is read when it is given."""

    animated = False

    def check(self, value: Any) -> Cube:
        if not is_path(value):
            raise BadValueError("must be the path of a .cube file")
        try:
            # Titles and comments come in any encoding. All that counts is ASCII.
            return parse_cube(text := read_text(Path(value), errors="replace"))
        except _LineError as error:
            line = text.split("\n")[error.number - 1].partition("#")[0]
            raise BadValueError(naming_strays(f"is malformed at {error}", line)) from None
        except GfxError as error:
            raise BadValueError(f"must be a .cube file. {error}") from None

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        return self.accept(given), None


class _LineError(GfxError):
    def __init__(self, number: int, message: str) -> None:
        super().__init__(f"line {number}: {message}")
        self.number = number


def parse_cube(text: str) -> Cube:
    header: _Header = {}
    numbers, rows = [], []
    for number, line in _statements(text):
        if not line[0].isalpha():
            numbers.append(number)
            rows.append(line)
            continue
        word, *rest = line.split()
        if (keyword := word.upper()) in _IGNORED:
            continue
        if keyword not in _KEYWORDS:
            wanted = suggest(keyword, [*_KEYWORDS, "TITLE"])
            raise _LineError(number, f"{brief(word)} is neither a number nor a keyword. {wanted}")
        if keyword in header:
            raise _LineError(number, f"{keyword} was already given on line {header[keyword][0]}")
        header[keyword] = number, _numbers(number, rest, _KEYWORDS[keyword])
    curve, cube = _size(header, "LUT_1D_SIZE"), _size(header, "LUT_3D_SIZE")
    if not (curve or cube):
        raise _LineError(numbers[0] if numbers else 1, "LUT_3D_SIZE or LUT_1D_SIZE must come first")
    table = _table(numbers, rows)
    if len(rows) != (count := curve + cube**3):
        number = numbers[count] if len(rows) > count else text.rstrip().count("\n") + 1
        raise _LineError(number, f"its size calls for {count:,} rows, but it has {len(rows):,}")
    lows, highs = zip(_domain(header, "1D", True), _domain(header, "3D", not curve), strict=True)
    return Cube((curve, cube), frozen(lows), frozen(highs), frozen(np.pad(table, [(0, 0), (0, 1)])))


def _statements(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if statement := line.partition("#")[0].strip():
            yield number, statement


def _numbers(number: int, words: list[str], count: int) -> list[float]:
    try:
        values = list(map(float, words))
    except ValueError:
        values = []
    if len(values) != count or not all(abs(value) <= LARGEST for value in values):
        wanted = f"{count} finite number{'s, with spaces between,' if count > 1 else ''}"
        raise _LineError(number, f"wanted {wanted} but found {brief(' '.join(words))}")
    return values


def _table(numbers: list[int], rows: list[str]) -> Floats:
    """All rows at once; or if that fails, one by one, to find the culprit."""
    try:
        table = np.loadtxt(rows or ["0"], ndmin=2)
        if table.shape == (len(rows), 3) and (np.abs(table) <= LARGEST).all():
            return frozen(table)
    except ValueError:
        pass
    return frozen([_numbers(n, row.split(), 3) for n, row in zip(numbers, rows, strict=True)])


def _size(header: _Header, keyword: str) -> int:
    if keyword not in header:
        return 0
    number, (size,) = header[keyword]
    if size % 1 or not 2 <= size <= _SIZES[keyword]:
        raise _LineError(number, f"{keyword} must be a whole number from 2 to {_SIZES[keyword]}")
    return int(size)


def _domain(header: _Header, table: str, is_first: bool) -> tuple[list[float], list[float]]:
    """A table's own input range, or else the file's domain if no table comes before it."""
    number, low, high = 1, [0.0] * 3, [1.0] * 3
    if own := header.get(f"LUT_{table}_INPUT_RANGE"):
        number, low, high = own[0], own[1][:1] * 3, own[1][1:] * 3
    elif is_first:
        number, low = header.get("DOMAIN_MIN", (number, low))
        number, high = header.get("DOMAIN_MAX", (number, high))
    if not (frozen(low) < frozen(high)).all():
        raise _LineError(number, f"the input range must rise, but goes from {low} to {high}")
    return low, high
