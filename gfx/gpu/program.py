"""A compiled program, and the setting of its uniforms from parameters."""

import re
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import moderngl
import numpy as np

from gfx.core.errors import ShaderError, brief, suggest
from gfx.gpu.fusion import original_names, split_name
from gfx.gpu.native import Call
from gfx.gpu.pool import Block
from gfx.gpu.resources import Texture
from gfx.gpu.shader import Line, Lines

# Mesa writes "0:12(5): error", NVIDIA "0(12) : error", AMD and Apple "ERROR: 0:12: ".
_LOG_LINE = re.compile(r"^(?:ERROR: |WARNING: )?\d+[:(](\d+)\)?(?:\(\d+\))?\s*:\s*(.*)$", re.M)
_UNSET = object()
_NUMPY = np.ndarray, np.generic


class _Uniform:
    __slots__ = ("count", "last", "name", "pack", "send", "stage")

    def __init__(self, gl: Any) -> None:
        self.stage, self.name = split_name(gl.name)
        if self.stage < 0 and not self.name.startswith("gfx_"):
            self.stage = 0  # An unfused shader's own.
        self.count: int = gl.dimension * gl.array_length
        self.pack = struct.Struct(f"{self.count}{gl.fmt[-1]}").pack
        self.send = gl.write
        self.last: Any = _UNSET


class Program:
    """Linked shaders. Uniforms are found by name in the values that a draw is given."""

    block: Block
    """As a block of the pool, a program takes its vertex arrays with it when it goes."""
    frame = 0
    """The last one that used it."""
    vertex_samplers: tuple[str, ...] = ()

    def __init__(
        self,
        ctx: moderngl.Context,
        vertex: Lines,
        fragment: Lines,
        samplers: Sequence[Sequence[str]],
    ) -> None:
        """`samplers` names those of each stage."""
        self.path = fragment[0].file
        try:
            self.gl: Any = ctx.program(
                vertex_shader=source_text(vertex), fragment_shader=source_text(fragment)
            )
        except moderngl.Error as error:
            log = str(error)
            lines = vertex if "vertex_shader" in log else fragment
            raise ShaderError(_explain(log, lines)) from None
        members = [self.gl[name] for name in self.gl]
        self.attributes: dict[str, int] = {
            member.name: member.dimension
            for member in members
            if isinstance(member, moderngl.Attribute) and not member.name.startswith("gl_")
        }
        self._numbers: list[_Uniform] = []
        self._samplers: list[_Uniform] = []
        for member in members:
            if not isinstance(member, moderngl.Uniform):
                continue
            uniform = _Uniform(member)
            if uniform.name == "gfx_source" or uniform.name in samplers[uniform.stage]:
                member.value = len(self._samplers)
                self._samplers.append(uniform)
            else:
                self._numbers.append(uniform)
        self.samplers = tuple(uniform.name for uniform in self._samplers)
        self.reads_time = any(uniform.name == "gfx_time" for uniform in self._numbers)

    def bind(self, stages: Sequence[Mapping[str, Any]], blank: Texture, calls: list[Call]) -> None:
        """Adds the calls that set what has changed, from each stage's values and the frame's."""
        try:
            for uniform in self._numbers:
                value = stages[uniform.stage][uniform.name]
                if value is not uniform.last:
                    if isinstance(value, _NUMPY):
                        value = tuple(value.ravel()[: uniform.count].tolist())
                    if value != uniform.last:
                        # A longer tuple is cut: a colour serves a vec3, and arrays may shrink.
                        numbers = value[: uniform.count] if isinstance(value, tuple) else (value,)
                        calls.append((uniform.send, uniform.pack(*numbers)))
                    uniform.last = value
            for unit, uniform in enumerate(self._samplers):
                value = stages[uniform.stage].get(uniform.name)
                calls.append(((value or blank).gl.use, unit))
        except KeyError:
            self.forget()
            hint = suggest(uniform.name, stages[uniform.stage])
            raise ShaderError(
                f"{self.path}: no value for uniform {uniform.name!r}. {hint}"
            ) from None
        except (struct.error, TypeError, AttributeError, ValueError):
            self.forget()
            raise ShaderError(
                f"{self.path}: uniform {uniform.name!r} cannot hold {brief(value)}"
            ) from None

    def reads_drawn_in_vertex(self, values: Mapping[str, Any]) -> bool:
        """Whether the vertex shader reads a texture that is ever drawn to."""
        textures = map(values.get, self.vertex_samplers)
        return any(isinstance(texture, Texture) and texture.block.users for texture in textures)

    def forget(self) -> None:
        """Has the next `bind` send everything."""
        for uniform in self._numbers:
            uniform.last = _UNSET


def source_text(lines: Lines) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def _explain(log: str, lines: Lines) -> str:
    """The driver's complaints, each at the file and line that the author wrote."""
    complaints: dict[Line, str] = {}
    for number, complaint in _LOG_LINE.findall(log):
        line = lines[min(max(int(number), 1), len(lines)) - 1]
        # A line's later errors follow from its first.
        if not complaint.startswith("warning") and line not in complaints:
            complaints[line] = f"{line.file}:{line.number}: {complaint}\n    {line.text.strip()}"
    return original_names(
        "\n".join([*complaints.values()][:5]) or f"{lines[0].file}: {log.strip()}"
    )
