"""One GL context as gfx uses it: pooled memory, cached programs, and draws that state all."""

import struct
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import moderngl
import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.errors import ShaderError, suggest
from gfx.core.size import power_of_two
from gfx.gpu import fusion
from gfx.gpu.context import is_software
from gfx.gpu.native import Call, run
from gfx.gpu.pool import Pool
from gfx.gpu.program import Program
from gfx.gpu.resources import NUMPY_TYPES, Buffer, Texture, texture_format
from gfx.gpu.scope import Scope
from gfx.gpu.shader import (
    SCREEN_VERTEX,
    Lines,
    ShaderLike,
    Values,
    Variant,
    find_shader,
    switched_on,
    switches_of,
)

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


Geometry: TypeAlias = tuple[Primitive, int, int, int, Mapping[str, Stream], Buffer | None]
"""The primitive, how many vertices, the first one, how many instances, attributes and indices."""
SCREEN_TRIANGLE: Geometry = "triangles", 3, 0, 1, {}, None
FLIPPED_TRIANGLE: Geometry = "triangles", 3, 4, 1, {}, None


class Recording:
    """The calls of some draws, with all that they need kept alive."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.programs: set[Program] = set()
        self.held: list[object] = []


class Device:
    """The layer under `Canvas`. It knows nothing of passes, cameras or time."""

    always_waits = False
    """Has `draw` wait as it does for a software driver, for one that hides its name."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.ctx: Any = scope.ctx
        self.pool = Pool(self.ctx)
        self.draw_calls = 0
        self.evictions = 0
        """How many programs have been freed, any of which may have been in a recording."""
        self.recording: Recording | None = None
        # A GPU is bound by bandwidth, and a software driver by converting to and from halves.
        self.software = is_software(self.ctx)
        self._is_zink = "zink" in self.ctx.info["GL_RENDERER"].lower()
        self.color_format = "f4" if self.software else "f2"
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._blank = self.upload(np.zeros((1, 1, 4), np.uint8))
        spare = self.ctx.framebuffer([self._blank.gl])
        self._spare = self.pool.bind(spare, [self._blank.block], spare)

    def texture(self, size: Size, channels: int, dtype: str, **sampling: Any) -> Texture:
        return Texture(self.pool, size, channels, dtype, **sampling)

    def upload(self, pixels: NDArray[Any], **sampling: Any) -> Texture:
        pixels = np.atleast_3d(pixels)
        height, width, channels = pixels.shape
        texture = self.texture((width, height), channels, texture_format(pixels), **sampling)
        self.write(texture, pixels)
        return texture

    def write(self, texture: Texture, pixels: NDArray[Any], corner: Size = (0, 0)) -> None:
        """Replaces a rectangle of a texture with an (H, W, C) array of the texture's own type."""
        # Zink lets an upload from memory overtake earlier draws. One from a buffer waits its turn.
        staged = self.buffer(pixels) if self._is_zink else None
        data = staged.gl if staged else np.ascontiguousarray(pixels)
        texture.gl.write(data, (*corner, *pixels.shape[1::-1]))

    def table(self, rows: NDArray[np.float32]) -> Texture:
        """Floats in reading order, in a texture whose height is rounded up so as to be reused."""
        texels = max(-(-rows.size // 4), 1)
        width, height = min(texels, TABLE_WIDTH), -(-texels // TABLE_WIDTH)
        padded = np.empty(width * height * 4, np.float32)
        padded[: rows.size].reshape(rows.shape)[...], padded[rows.size :] = rows, 0
        texture = self.texture((TABLE_WIDTH, power_of_two(height)), 4, "f4", nearest=True)
        self.write(texture, padded.reshape(height, width, 4))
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
        self.bind([texture]).read_into(pixels, components=texture.channels, dtype=dtype)
        return pixels

    def clear(self, target: Texture, color: Sequence[float]) -> None:
        targets = [target]
        if target.dtype == "depth":  # Some drivers refuse a framebuffer that has no colour.
            targets.insert(0, self.texture(target.size, 1, "f1"))
        elif target.dtype == "f2":
            color = struct.unpack("4e", struct.pack("4e", *color))  # As round.frag does.
        self.bind(targets).clear(*color)

    def program(self, vertex: ShaderLike, fragment: ShaderLike, values: Values) -> Program:
        """The variant of two shaders that `values` switch on, compiled when first asked for.

        The value "gfx_fallback" may hold further switches, whose variant draws the same but more
        slowly. If only that one has been compiled, it is used.
        """
        shaders = find_shader(vertex), find_shader(fragment)
        switches = switches_of(*shaders)
        key = shaders, switched_on(switches, values)
        if (program := self._programs.get(key)) is None and "gfx_fallback" in values:
            general = {**values, **values["gfx_fallback"]}
            program = self._programs.get((shaders, switched_on(switches, general)))
        if program is None:
            first, second = (shader.variant(values) for shader in shaders)
            samplers = [shaders[0].samplers + shaders[1].samplers]
            program = self._link(key, first, fusion.whole(second), samplers)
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

    def has_fused(self, stages: tuple[Variant, ...], dtype: str) -> bool:
        return (stages, dtype) in self._programs

    def draw(
        self,
        program: Program,
        values: Sequence[Any],
        targets: Sequence[Texture],
        blend: Blend = "replace",
        geometry: Geometry = SCREEN_TRIANGLE,
        cull: bool = False,
        redirect: Sequence[Call] = (),
    ) -> None:
        """`values` are those of each stage and then the frame's. Only what differs is sent.

        With no `targets`, the calls of `redirect` bind a host's framebuffer of the frame's size.
        """
        scope, recording, frame_values = self.scope, self.recording, values[-1]
        frame_values["gfx_target_size"] = targets[-1].size if targets else frame_values["gfx_size"]
        program.frame, targets = self.pool.frame, targets or (self._blank,)
        if recording and program not in recording.programs:
            recording.programs.add(program)
            program.forget()
        if len(program.samplers) > scope.guarded_textures:
            scope.guard_more(textures=len(program.samplers))
        calls: list[Call] = [(self._framebuffer(targets).use,), *redirect]
        vertex_array = self._vertex_array(program, geometry[4], geometry[5])
        program.bind(values, self._blank, calls)
        if (state := (blend, cull, targets[-1].dtype == "depth")) != scope.draw_state:
            calls.append((self._set_state, state))
        if (self.software or self.always_waits) and program.reads_drawn_in_vertex(values[0]):
            # llvmpipe may not wait for the draw to a texture if an earlier, unfinished one read it.
            calls.append((self.ctx.finish,))
        calls.append((vertex_array.render, _PRIMITIVES[geometry[0]], *geometry[1:4]))
        run(calls)
        self.draw_calls += 1
        if recording:
            recording.calls += calls
            recording.held.append((values, targets, geometry))

    def replay(self, recording: Recording) -> None:
        for program in recording.programs:
            self.scope.guard_more(textures=len(program.samplers))
            program.frame = self.pool.frame
            program.forget()
        run(recording.calls)
        self.draw_calls += len(recording.held)

    def bind(self, targets: Sequence[Texture]) -> Any:
        """Binds the framebuffer of some textures, and returns it."""
        framebuffer = self._framebuffer(targets)
        framebuffer.use()
        return framebuffer

    def release(self) -> None:
        self._programs.clear()
        self.pool.release()

    def _set_state(self, state: tuple[Blend, bool, bool]) -> None:
        (blend, cull, depth), ctx, self.scope.draw_state = state, self.ctx, state
        flags = moderngl.PROGRAM_POINT_SIZE | moderngl.CULL_FACE * cull
        if depth:
            flags, ctx.depth_func = flags | moderngl.DEPTH_TEST, "<"
        # Set with blending off too: Mesa refuses several targets after "dual".
        ctx.blend_func, ctx.blend_equation = _BLENDS[blend]
        ctx.enable_only(flags | moderngl.BLEND * (blend != "replace"))

    def _framebuffer(self, targets: Sequence[Texture]) -> Any:
        blocks = (targets[0].block,) if len(targets) == 1 else tuple([t.block for t in targets])
        if (framebuffer := self.pool.bindings.get(blocks)) is None:
            # moderngl ends by binding the one that it last used, which may since have been freed.
            self._spare.use()
            colors = [target.gl for target in targets if target.dtype != "depth"]
            depth = next((target.gl for target in targets if target.dtype == "depth"), None)
            framebuffer = self.pool.bind(blocks, blocks, self.ctx.framebuffer(colors, depth))
        return framebuffer

    def _vertex_array(
        self, program: Program, streams: Mapping[str, Stream], indices: Buffer | None
    ) -> Any:
        key: Any = program.block
        if program.attributes or indices:
            if missing := program.attributes.keys() - streams:
                hint = suggest(name := missing.pop(), streams)
                raise ShaderError(f"{program.path}: no array for attribute {name!r}. {hint}")
            sources = [(streams[n].buffer.block, streams[n].layout) for n in program.attributes]
            key = key, indices and indices.block, *sources
        if (vertex_array := self.pool.bindings.get(key)) is None:
            content = [(streams[n].buffer.gl, streams[n].layout, n) for n in program.attributes]
            made = self.ctx.vertex_array(program.gl, content, index_buffer=indices and indices.gl)
            buffers = filter(None, [indices, *[streams[n].buffer for n in program.attributes]])
            vertex_array = self.pool.bind(key, [program.block, *[b.block for b in buffers]], made)
        return vertex_array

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
                self.evictions += 1
        program = programs[key] = Program(self.ctx, fusion.whole(vertex), fragment, samplers)
        program.block = self.pool.own(program.gl)
        program.vertex_samplers = tuple({*vertex[0].samplers} & {*program.samplers})
        return program
