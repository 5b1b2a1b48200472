"""One GL context as gfx uses it: pooled memory, cached programs, and draws that state all."""

import struct
from collections.abc import Mapping, Sequence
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
from gfx.gpu.resources import Buffer, Texture, empty_pixels, texture_format
from gfx.gpu.shader import SCREEN_VERTEX, Lines, ShaderLike, Values, Variant, find_shader

Blend: TypeAlias = Literal["replace", "alpha", "add", "glow", "multiply", "max", "min", "dual"]
Primitive: TypeAlias = Literal["strip", "triangles", "points"]

MAX_PROGRAMS = 512
TABLE_WIDTH = 1024  # As in lib/table.glsl.

_ONE, _REST = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_SRC1_COLOR, _SRC1_ALPHA = 0x88F9, 0x8589
# For premultiplied colour. "add" sums all four channels; "glow" sums colour and unites alpha.
# With "dual", a fragment's second output says how much of the target stays.
_BLENDS: dict[str, tuple[tuple[int, ...], int]] = {
    "alpha": ((_ONE, _REST), moderngl.FUNC_ADD),
    "add": ((_ONE, _ONE), moderngl.FUNC_ADD),
    "glow": ((_ONE, _ONE, _ONE, _REST), moderngl.FUNC_ADD),
    "multiply": ((moderngl.DST_COLOR, _REST, moderngl.ZERO, _ONE), moderngl.FUNC_ADD),
    "dual": ((_ONE, _SRC1_COLOR, _ONE, _SRC1_ALPHA), moderngl.FUNC_ADD),
    "max": ((_ONE, _ONE), moderngl.MAX),
    "min": ((_ONE, _ONE), moderngl.MIN),
}
PRIMITIVES = {
    "strip": moderngl.TRIANGLE_STRIP,
    "triangles": moderngl.TRIANGLES,
    "points": moderngl.POINTS,
}


class Stream(NamedTuple):
    """A vertex attribute's buffer and moderngl format, such as "2f/i"."""

    buffer: Buffer
    layout: str


_NO_STREAMS: Mapping[str, Stream] = {}


class Device:
    """The layer under `Canvas`. It knows nothing of passes, cameras or time."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx: Any = ctx
        self.pool = Pool()
        self.draw_calls = 0
        # A GPU is bound by bandwidth, and a software driver by converting to and from halves.
        self.software = is_software(ctx)
        self.color_format = "f4" if self.software else "f2"
        self._programs: dict[tuple[Variant, ...], Program] = {}
        self._blank = self.upload(np.zeros((1, 1, 4), np.uint8))
        spare = self.ctx.framebuffer([self._blank.gl])
        self._spare = self.pool.bind(spare, [self._blank.block], spare)

    def texture(self, size: Size, channels: int, dtype: str, **sampling: Any) -> Texture:
        return Texture(self.pool, self.ctx, size, channels, dtype, **sampling)

    def upload(self, pixels: NDArray[Any], **sampling: Any) -> Texture:
        """An (H, W) or (H, W, C) array as a texture; uint8 and uint16 are read as 0-1."""
        pixels = np.ascontiguousarray(np.atleast_3d(pixels))
        height, width, channels = pixels.shape
        texture = self.texture((width, height), channels, texture_format(pixels), **sampling)
        texture.gl.write(pixels)
        return texture

    def table(self, rows: NDArray[np.float32]) -> Texture:
        """Floats in reading order, in a texture whose height is rounded up so as to be reused."""
        height = max(-(-rows.size // (4 * TABLE_WIDTH)), 1)
        padded = np.zeros(height * TABLE_WIDTH * 4, np.float32)
        padded[: rows.size] = rows.ravel()
        texture = self.texture((TABLE_WIDTH, 1 << (height - 1).bit_length()), 4, "f4", nearest=True)
        texture.gl.write(padded, viewport=(0, 0, TABLE_WIDTH, height))
        return texture

    def stream(self, array: NDArray[Any], width: int, per_vertex: bool = False) -> Stream:
        """32-bit numbers as an attribute `width` wide: a row to an instance, or one row for all."""
        rate = "v" if per_vertex else "r" if array.size == width else "i"
        return Stream(self.buffer(array), f"{width}{array.dtype.str[1:]}/{rate}")

    def buffer(self, content: NDArray[Any]) -> Buffer:
        buffer = Buffer(self.pool, self.ctx, content.nbytes)
        if content.size:
            buffer.gl.write(np.ascontiguousarray(content))
        return buffer

    def read(self, texture: Texture) -> NDArray[Any]:
        """An (H, W, C) array. This waits for the GPU."""
        dtype = "f4" if texture.dtype == "f2" else texture.dtype
        pixels = empty_pixels(texture.size, texture.channels, dtype)
        self.framebuffer([texture]).read_into(pixels, components=texture.channels, dtype=dtype)
        return pixels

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

    def clear(self, targets: Sequence[Texture], color: Sequence[float]) -> None:
        if targets[0].dtype == "depth":  # Some drivers refuse a framebuffer that has no colour.
            targets = [self.texture(targets[0].size, 1, "f1"), *targets]
        elif targets[0].dtype == "f2":
            color = struct.unpack("4e", struct.pack("4e", *color))  # As round.frag does.
        self.framebuffer(targets).clear(*color)

    def program(self, vertex: ShaderLike, fragment: ShaderLike, values: Values) -> Program:
        """The variant of two shaders that `values` switch on, compiled when first asked for."""
        key = find_shader(vertex).variant(values), find_shader(fragment).variant(values)
        if program := self._programs.get(key):
            return program
        samplers = [key[0][0].samplers + key[1][0].samplers]
        return self._link(key, key[0], fusion.whole(key[1]), samplers)

    def fused_program(self, stages: tuple[Variant, ...]) -> Program:
        if program := self._programs.get(stages):
            return program
        samplers = [shader.samplers for shader, _ in stages]
        return self._link(stages, (find_shader(SCREEN_VERTEX), ()), fusion.fused(stages), samplers)

    def prepare(
        self,
        program: Program,
        values: Sequence[Values],
        streams: Mapping[str, Stream] = _NO_STREAMS,
        indices: Buffer | None = None,
    ) -> Any:
        """Binds a program's uniforms and textures, and returns the vertex array that runs it."""
        program.bind(values, self._blank)
        self.draw_calls += 1
        blocks, layouts = [program.block], []
        for name in program.attributes:
            if name not in streams:
                hint = suggest(name, streams)
                raise ShaderError(f"{program.path}: no array for attribute {name!r}. {hint}")
            blocks.append(streams[name].buffer.block)
            layouts.append(streams[name].layout)
        if indices:
            blocks.append(indices.block)
        key = (*blocks, *layouts)
        if (vertices := self.pool.bindings.get(key)) is None:
            content = [(streams[n].buffer.gl, streams[n].layout, n) for n in program.attributes]
            made = self.ctx.vertex_array(program.gl, content, index_buffer=indices and indices.gl)
            vertices = self.pool.bind(key, blocks, made)
        return vertices

    def aim(self, targets: Sequence[Texture], blend: Blend, cull: bool = False) -> None:
        """Sets all the state that says where fragments go and how."""
        ctx = self.ctx
        self.framebuffer(targets)
        flags = moderngl.PROGRAM_POINT_SIZE | (moderngl.CULL_FACE if cull else 0)
        if targets[-1].dtype == "depth":
            flags |= moderngl.DEPTH_TEST
            ctx.depth_func = "<"
        if blend != "replace":
            flags |= moderngl.BLEND
            ctx.blend_func, ctx.blend_equation = _BLENDS[blend]
        elif len(targets) > 1:  # Mesa refuses several targets after "dual", blending on or off.
            ctx.blend_func = _ONE, moderngl.ZERO
        ctx.enable_only(flags)

    def release(self) -> None:
        self._programs.clear()
        self.pool.release()

    def _link(
        self,
        key: tuple[Variant, ...],
        vertex: Variant,
        fragment: Lines,
        samplers: list[tuple[str, ...]],
    ) -> Program:
        sources = fusion.whole(vertex), fragment
        block = self.pool.take(
            Program, lambda ctx, _: (Program(ctx, *sources, samplers), 0), self.ctx
        )
        program: Program = block.gl
        self._programs[key], program.block = program, block
        if len(self._programs) > MAX_PROGRAMS:
            self.pool.free(self._programs.pop(next(iter(self._programs))).block)
        return program
