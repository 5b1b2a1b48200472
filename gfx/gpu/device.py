"""One GL context as gfx uses it: pooled memory, cached programs, and draws that state all."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeAlias

import moderngl
import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.errors import ShaderError, suggest
from gfx.gpu import fusion
from gfx.gpu.context import is_software
from gfx.gpu.pool import Pool
from gfx.gpu.program import Program
from gfx.gpu.resources import NUMPY_TYPES, Buffer, Texture, texture_format
from gfx.gpu.scope import Scope
from gfx.gpu.shader import SCREEN_VERTEX, Lines, ShaderLike, Values, Variant, find_shader

Blend: TypeAlias = Literal["replace", "alpha", "add", "glow", "multiply", "max", "min", "dual"]
Primitive: TypeAlias = Literal["strip", "triangles", "points"]

MAX_PROGRAMS = 192
"""Beyond so many, the least recently used are freed. Each takes a driver up to 2 MB."""
TABLE_WIDTH = 1024  # As in lib/table.glsl.

_ONE, _REST = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_SRC1_COLOR, _SRC1_ALPHA = 0x88F9, 0x8589
# For premultiplied colour. "add" sums all four channels; "glow" sums colour and unites alpha.
# With "dual", a fragment's second output says how much of the target stays.
_BLENDS: dict[str, tuple[tuple[int, ...], int]] = {
    "replace": ((_ONE, moderngl.ZERO), moderngl.FUNC_ADD),
    "alpha": ((_ONE, _REST), moderngl.FUNC_ADD),
    "add": ((_ONE, _ONE), moderngl.FUNC_ADD),
    "glow": ((_ONE, _ONE, _ONE, _REST), moderngl.FUNC_ADD),
    "multiply": ((moderngl.DST_COLOR, _REST, moderngl.ZERO, _ONE), moderngl.FUNC_ADD),
    "dual": ((_ONE, _SRC1_COLOR, _ONE, _SRC1_ALPHA), moderngl.FUNC_ADD),
    "max": ((_ONE, _ONE), moderngl.MAX),
    "min": ((_ONE, _ONE), moderngl.MIN),
}
_PRIMITIVES = {
    "strip": moderngl.TRIANGLE_STRIP,
    "triangles": moderngl.TRIANGLES,
    "points": moderngl.POINTS,
}


class Stream(NamedTuple):
    """A vertex attribute's buffer and moderngl format, such as "2f/i"."""

    buffer: Buffer
    layout: str


class Geometry(NamedTuple):
    """By default, the one triangle of screen.vert."""

    primitive: Primitive = "triangles"
    vertices: int = 3
    first: int = 0
    instances: int = 1
    streams: Mapping[str, Stream] = {}
    indices: Buffer | None = None
    cull: bool = False


class Draw(NamedTuple):
    program: Program
    values: Sequence[Any]
    """Those of each stage, and then the frame's."""
    targets: Sequence[Texture]
    blend: Blend = "replace"
    geometry: Geometry = Geometry()


class Device:
    """The layer under `Canvas`. It knows nothing of passes, cameras or time."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.ctx: Any = scope.ctx
        self.pool = Pool(self.ctx)
        self.draw_calls = 0
        self.freed = 0
        """How many programs have been, each of which may have been in a recording."""
        # A GPU is bound by bandwidth, and a software driver by converting to and from halves.
        self.software = is_software(self.ctx)
        self.color_format = "f4" if self.software else "f2"
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._recorded: list[Draw] | None = None
        self._blank = self.upload(np.zeros((1, 1, 4), np.uint8))
        spare = self.ctx.framebuffer([self._blank.gl])
        self._spare = self.pool.bind(spare, [self._blank.block], spare)

    def texture(self, size: Size, channels: int, dtype: str, **sampling: Any) -> Texture:
        return Texture(self.pool, size, channels, dtype, **sampling)

    def upload(self, pixels: NDArray[Any], **sampling: Any) -> Texture:
        pixels = np.ascontiguousarray(np.atleast_3d(pixels))
        height, width, channels = pixels.shape
        texture = self.texture((width, height), channels, texture_format(pixels), **sampling)
        texture.gl.write(pixels)
        return texture

    def table(self, rows: NDArray[np.float32]) -> Texture:
        """Floats in reading order, in a texture whose height is rounded up so as to be reused."""
        texels = max(-(-rows.size // 4), 1)
        width, height = min(texels, TABLE_WIDTH), -(-texels // TABLE_WIDTH)
        padded = np.zeros(width * height * 4, np.float32)
        padded[: rows.size] = rows.ravel()
        texture = self.texture((TABLE_WIDTH, 1 << (height - 1).bit_length()), 4, "f4", nearest=True)
        texture.gl.write(padded, viewport=(0, 0, width, height))
        return texture

    def stream(self, array: NDArray[Any], width: int, per_vertex: bool = False) -> Stream:
        rate = "v" if per_vertex else "r" if array.size == width else "i"
        return Stream(self.buffer(array), f"{width}{array.dtype.str[1:]}/{rate}")

    def buffer(self, content: NDArray[Any]) -> Buffer:
        buffer = Buffer(self.pool, content.nbytes)
        if content.size:
            buffer.gl.write(np.ascontiguousarray(content))
        return buffer

    def read(self, texture: Texture, pixels: NDArray[Any] | None = None) -> NDArray[Any]:
        dtype, (width, height) = "f4" if texture.dtype == "f2" else texture.dtype, texture.size
        if pixels is None:
            pixels = np.empty((height, width, texture.channels), NUMPY_TYPES.get(dtype, dtype))
        self.framebuffer([texture]).read_into(pixels, components=texture.channels, dtype=dtype)
        return pixels

    def clear(self, target: Texture, color: Sequence[float]) -> None:
        targets = [target]
        if target.dtype == "depth":  # Some drivers refuse a framebuffer that has no colour.
            targets.insert(0, self.texture(target.size, 1, "f1"))
        elif target.dtype == "f2":
            color = struct.unpack("4e", struct.pack("4e", *color))  # As round.frag does.
        self.framebuffer(targets).clear(*color)

    def program(self, vertex: ShaderLike, fragment: ShaderLike, values: Values) -> Program:
        """The variant of two shaders that `values` switch on, compiled when first asked for."""
        key = find_shader(vertex).variant(values), find_shader(fragment).variant(values)
        if (program := self._programs.get(key)) is None:
            samplers = [key[0][0].samplers + key[1][0].samplers]
            program = self._link(key, key[0], fusion.whole(key[1]), samplers)
        program.frame = self.pool.frame
        return program

    def fused_program(self, stages: tuple[Variant, ...], dtype: str) -> Program:
        """The program that draws a run of stages to a target of this type."""
        if (program := self._programs.get(key := (stages, dtype))) is None:
            if dtype in ("f1", "f2"):
                stages += (find_shader("round.frag").variant({"half": dtype == "f2"}),)
            vertex, samplers = find_shader(SCREEN_VERTEX), [code.samplers for code, _ in stages]
            program = self._link(key, (vertex, ()), fusion.fused(stages), samplers)
        return program

    def draw(self, draw: Draw) -> None:
        program, values, targets, blend, geometry = draw
        program.frame = self.pool.frame
        if self._recorded is not None:
            self._recorded.append(draw)
        values[-1]["gfx_target_size"] = targets[0].size
        self.bind_targets(targets, blend, geometry.cull)
        self.run(program, values, geometry)

    def bind_targets(self, targets: Sequence[Texture], blend: Blend, cull: bool = False) -> None:
        """Sets the state that says where fragments go and how, as far as it differs."""
        self.framebuffer(targets)
        state = blend, cull, targets[-1].dtype == "depth"
        if state != self.scope.draw_state:
            self.scope.draw_state, ctx = state, self.ctx
            flags = moderngl.PROGRAM_POINT_SIZE | moderngl.CULL_FACE * cull
            if state[2]:
                flags, ctx.depth_func = flags | moderngl.DEPTH_TEST, "<"
            # Set with blending off too: Mesa refuses several targets after "dual".
            ctx.blend_func, ctx.blend_equation = _BLENDS[blend]
            ctx.enable_only(flags | moderngl.BLEND * (blend != "replace"))

    def run(self, program: Program, values: Sequence[Values], geometry: Geometry) -> None:
        """Draws to whatever is bound."""
        primitive, vertices, first, instances, streams, indices, _ = geometry
        self.scope.guard_more(textures=len(program.samplers))
        program.bind(values, self._blank)
        self.draw_calls += 1
        key: Any = program.block
        if program.attributes or indices:
            if missing := program.attributes.keys() - streams:
                hint = suggest(name := missing.pop(), streams)
                raise ShaderError(f"{program.path}: no array for attribute {name!r}. {hint}")
            sources = [(streams[n].buffer.block, streams[n].layout, n) for n in program.attributes]
            key = key, indices and indices.block, *sources
        if (vertex_array := self.pool.bindings.get(key)) is None:
            content = [(streams[n].buffer.gl, streams[n].layout, n) for n in program.attributes]
            made = self.ctx.vertex_array(program.gl, content, index_buffer=indices and indices.gl)
            buffers = filter(None, [indices, *[streams[n].buffer for n in program.attributes]])
            vertex_array = self.pool.bind(key, [program.block, *[b.block for b in buffers]], made)
        vertex_array.render(_PRIMITIVES[primitive], vertices, first, instances)

    @contextmanager
    def recording(self) -> Iterator[list[Draw]]:
        """Lists the draws that are made in the block."""
        self._recorded = []
        try:
            yield self._recorded
        finally:
            self._recorded = None

    def framebuffer(self, targets: Sequence[Texture]) -> Any:
        """Binds the framebuffer of some textures, and returns it."""
        blocks = tuple([target.block for target in targets])
        if (framebuffer := self.pool.bindings.get(blocks)) is None:
            # moderngl ends by binding the one that it last used, which may since have been freed.
            self._spare.use()
            colors = [target.gl for target in targets if target.dtype != "depth"]
            depth = next((target.gl for target in targets if target.dtype == "depth"), None)
            framebuffer = self.pool.bind(blocks, blocks, self.ctx.framebuffer(colors, depth))
        framebuffer.use()
        return framebuffer

    def release(self) -> None:
        self._programs.clear()
        self.pool.release()

    def _link(
        self,
        key: tuple[Any, ...],
        vertex: Variant,
        fragment: Lines,
        samplers: list[tuple[str, ...]],
    ) -> Program:
        programs = self._programs
        if len(programs) >= MAX_PROGRAMS:
            oldest = min(programs, key=lambda other: programs[other].frame)
            if programs[oldest].frame < self.pool.frame - 1:
                self.pool.free(programs.pop(oldest).block)
                self.freed += 1
        program = programs[key] = Program(self.ctx, fusion.whole(vertex), fragment, samplers)
        program.block = self.pool.own(program.gl)
        return program
