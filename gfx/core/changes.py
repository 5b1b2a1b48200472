"""Notices edits in place, by comparing a value with a copy of it at the speed of C."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray

_IMMUTABLE = frozenset({float, int, bool, str, type(None), np.float64, np.float32, np.int64})
_SEQUENCES = frozenset({list, tuple})
# What cannot be compared where it lies is copied in strips of this size, which stay in the cache.
_STRIP_BYTES = 1 << 18


def is_immutable(value: Any) -> bool:
    if type(value) is tuple:
        return _IMMUTABLE.issuperset(map(type, value)) or all(map(is_immutable, value))
    if type(value) is np.ndarray:  # A view may be edited through its base.
        return value.base is None and not value.flags.writeable and not value.dtype.hasobject
    return type(value) in _IMMUTABLE


def remember(value: Any) -> Any:
    """A copy of numbers, lists, arrays, PIL images, and things like pygame's Vector2."""
    if isinstance(value, np.ndarray):
        return ArrayCopy(value)
    if isinstance(value, PIL.Image.Image):
        return _ImageCopy(value)
    if type(value) in _SEQUENCES and (levels := _plain_levels(value)):
        return _copied(value, levels)  # Python compares nested lists of numbers by itself.
    if isinstance(value, str) or not (isinstance(value, Iterable) or hasattr(value, "__len__")):
        return value
    return _ItemsCopy(value)


def unchanged(value: Any, copy: Any) -> bool:
    """Whether `value` is what it was when `remember` made `copy`."""
    if isinstance(copy, _Copy):
        return copy.matches(value)
    try:
        return value is copy or (type(value) is type(copy) and value == copy)
    except ValueError:  # A list that now holds an array.
        return False


class _Copy:
    def matches(self, value: Any) -> bool:
        raise NotImplementedError


class ArrayCopy(_Copy):
    """`array` is the copy, which is read-only. It is laid out in memory as the original is."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._layout, self._axes = (array.shape, array.dtype), None
        if not array.flags.c_contiguous:
            self._axes = np.argsort([-abs(stride) for stride in array.strides], kind="stable")
            array = array.transpose(self._axes)
        self._bytes = bytearray(np.ascontiguousarray(array).data)
        if not array.dtype.hasobject:
            copy = np.frombuffer(self._bytes, array.dtype).reshape(array.shape)
            self.array = copy if self._axes is None else copy.transpose(self._axes.argsort())
            self.array.flags.writeable = False

    def matches(self, value: Any) -> bool:
        if not isinstance(value, np.ndarray) or (value.shape, value.dtype) != self._layout:
            return False
        ordered = value if self._axes is None else value.transpose(self._axes)
        return self._bytes == np.ascontiguousarray(ordered).data  # One memcmp.


class _ImageCopy(_Copy):
    def __init__(self, image: PIL.Image.Image) -> None:
        self._header, self._strips = _header(image), list(_strips(image))

    def matches(self, value: Any) -> bool:
        alike = isinstance(value, PIL.Image.Image) and _header(value) == self._header
        return alike and all(map(bytes.__eq__, _strips(value), self._strips))


def _header(image: PIL.Image.Image) -> tuple[Any, ...]:
    return image.mode, image.size, image.getpalette(None), image.info.get("transparency")


def _strips(image: PIL.Image.Image) -> Iterable[bytes]:
    width, height = image.size
    rows = max(_STRIP_BYTES // (4 * width), 1)
    for top in range(0, height, rows):
        yield image.crop((0, top, width, min(top + rows, height))).tobytes()


def _plain_levels(value: Any) -> int:
    """How many levels of lists and tuples hold its numbers; 0 if it holds anything else."""
    level, levels = value, 1
    while not _IMMUTABLE.issuperset(kinds := set(map(type, level))):
        if not _SEQUENCES.issuperset(kinds):
            return 0
        level, levels = list(chain.from_iterable(level)), levels + 1
    return levels


def _copied(value: Any, levels: int) -> Any:
    if levels == 1:
        return value[:]
    return type(value)([item[:] if levels == 2 else _copied(item, levels - 1) for item in value])


class _ItemsCopy(_Copy):
    def __init__(self, value: Any) -> None:
        self._type, self._items = type(value), list(map(remember, _items(value)))

    def matches(self, value: Any) -> bool:
        if type(value) is not self._type or len(items := _items(value)) != len(self._items):
            return False
        return all(map(unchanged, items, self._items))


def _items(value: Any) -> list[Any]:
    return list(value.items() if isinstance(value, dict) else value)
