"""Packs the rows that tell the shaders about particles. particles/rows.glsl declares them."""

import re
import struct
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from gfx.core.files import read_text
from gfx.gpu.shader import ROOT

_FIELD = re.compile(r"#define (\w+) +(?:int\()?row\((\d+)\)(?:\.([xyzw]+))?")


class Section:
    """The fields under one `// [name]` heading, which fill whole texels."""

    def __init__(self, name: str) -> None:
        text = read_text(ROOT / "particles/rows.glsl").split(f"// [{name}]")[1].split("// [")[0]
        fields = [
            (field.lower(), 4 * int(texel) + "xyzw".index(part[:1]), len(part) or 4)
            for field, texel, part in _FIELD.findall(text)
        ]
        self.names = [field for field, _, _ in fields]
        layout, end = "", fields[0][1]
        for _, start, width in fields:
            layout, end = layout + f"{4 * (start - end)}x{width}f", start + width
        self._struct = struct.Struct(layout + f"{4 * (-end % 4)}x")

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
