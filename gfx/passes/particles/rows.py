"""Packs the rows that tell the shaders about particles. particles/rows.glsl declares them."""

import re
import struct
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

from gfx.core.files import read_text
from gfx.gpu.shader import ROOT

Rows: TypeAlias = bytes | memoryview
"""One row of 32-bit floats, or several."""

_FIELD = re.compile(r"#define (\w+) +(?:int\()?row\((\d+)\)(?:\.([xyzw]+))?")
_TEXT = read_text(ROOT / "particles/rows.glsl")


def _fields(text: str) -> list[tuple[str, int, int]]:
    """The name, the first column and the width of each."""
    return [
        (name.lower(), 4 * int(texel) + "xyzw".index(part[:1]), len(part) or 4)
        for name, texel, part in _FIELD.findall(text)
    ]


COLUMNS = {name: slice(i, i + n) if n > 1 else i for name, i, n in _fields(_TEXT)}
"""Where each field is in an array of rows."""


class Section:
    """The fields under one `// [name]` heading, which fill whole texels."""

    def __init__(self, name: str) -> None:
        fields = _fields(_TEXT.split(f"// [{name}]")[1].split("// [")[0])
        self.names = [field for field, _, _ in fields]
        layout, end = "", fields[0][1]
        for _, start, width in fields:
            layout, end = layout + f"{4 * (start - end)}x{width}f", start + width
        self._struct = struct.Struct(layout + f"{4 * (-end % 4)}x")
        self.end = -(-end // 4)
        """The texels of a row that ends with it."""

    def pack(self, values: Mapping[str, Any]) -> bytes:
        """Takes each field from the value of its name: a number, or a tuple of them."""
        numbers: list[float] = []
        for name in self.names:
            numbers += value if isinstance(value := values[name], tuple) else (value,)
        return self._struct.pack(*numbers)

    def packer(self, names: str) -> Callable[..., bytes]:
        """A faster way, which takes the numbers in order. `names` says what order is expected."""
        assert names.split() == self.names, f"particles/rows.glsl has {self.names}"
        return self._struct.pack


section = cache(Section)
pack_span = section("span").packer("first length source look settled steps pulls parent")
