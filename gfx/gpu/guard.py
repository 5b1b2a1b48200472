"""Saves a host's GL state, clears away what would spoil gfx's drawing, and puts it all back.

The state is a few tables, and each is read only when gfx is about to touch it. What to do about the
answers is worked out once for each state that the host is seen in.
"""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from gfx.gpu.enums import GL
from gfx.gpu.native import Call, Gl, Query, run

# As many as OpenGL 3.3 promises: the targets of one draw, and the textures that it reads.
MAX_OUTPUTS, MAX_TEXTURES = 8, 16
_CLIP_PLANES = 8

_SET_BY_GFX = (
    GL.BLEND,
    GL.DEPTH_TEST,
    GL.CULL_FACE,
    GL.SCISSOR_TEST,
    GL.RASTERIZER_DISCARD,
    GL.PROGRAM_POINT_SIZE,
    # moderngl turns this on when it attaches.
    GL.TEXTURE_CUBE_MAP_SEAMLESS,
)
_WANTED_OFF = (
    GL.PRIMITIVE_RESTART,
    GL.STENCIL_TEST,
    GL.FRAMEBUFFER_SRGB,
    GL.COLOR_LOGIC_OP,
    GL.POLYGON_SMOOTH,
    GL.POLYGON_OFFSET_FILL,
    GL.DEPTH_CLAMP,
    GL.MULTISAMPLE,  # And with it alpha-to-coverage and the sample masks.
    *range(GL.CLIP_DISTANCE0, GL.CLIP_DISTANCE0 + _CLIP_PLANES),
)
_LEGACY_OFF = (GL.ALPHA_TEST, GL.POINT_SMOOTH, GL.POLYGON_STIPPLE)
_PIXEL_LAYOUT = (
    *(GL.UNPACK_SWAP_BYTES, GL.UNPACK_ROW_LENGTH, GL.UNPACK_SKIP_ROWS, GL.UNPACK_SKIP_PIXELS),
    *(GL.PACK_SWAP_BYTES, GL.PACK_ROW_LENGTH, GL.PACK_SKIP_ROWS, GL.PACK_SKIP_PIXELS),
)


class State(NamedTuple):
    """One piece of state."""

    put: Callable[..., Any]
    """Sets it to what `queries` gave."""
    queries: Sequence[Query]
    wanted: tuple[float, ...] | None = None
    """What gfx needs it to be and never changes; None for what gfx does change."""
    unless_zero: Callable[..., Any] | None = None
    """Takes the place of `put` for a first value other than 0."""

    def set_to(self, value: tuple[float, ...]) -> Call:
        return (value[0] and self.unless_zero) or self.put, *value


class _Table:
    """Some states that are saved together."""

    def __init__(self, gl: Gl, states: Iterable[State]) -> None:
        self._states = list(states)
        queries = [query for state in self._states for query in state.queries]
        codes = [("f" if name == "GetFloatv" else "i") * count for name, _, count in queries]
        self._layout = struct.Struct("".join(codes))
        self._read, self._plan = gl.reader(queries), lru_cache(maxsize=64)(self._calls)

    def save(self, leave: list[Call]) -> list[tuple[Any, ...]]:
        """Returns what the states were, and adds the calls that restore them to `leave`."""
        found, on_entry, on_exit = self._plan(self._read())
        run(on_entry)
        leave += on_exit
        return found

    def _calls(self, read: bytes) -> tuple[list[tuple[Any, ...]], list[Call], list[Call]]:
        answers = iter(self._layout.unpack(read))
        found = [tuple(islice(answers, sum(q[2] for q in state.queries))) for state in self._states]
        wrong = [
            (s, value) for s, value in zip(self._states, found, strict=True) if value != s.wanted
        ]
        on_entry = [state.set_to(state.wanted) for state, _ in wrong if state.wanted is not None]
        return found, on_entry, [state.set_to(value) for state, value in wrong]


class Tables:
    """Those of one context, which must be current."""

    def __init__(self, gl: Gl) -> None:
        self.drawing = _Table(gl, [*_drawing(gl), *_switches(gl), *_unit(gl, 0)])
        self.scene = _Table(gl, _scene(gl))
        self.units = [_Table(gl, _unit(gl, unit)) for unit in range(MAX_TEXTURES)]


class Guard:
    """A host's state during one block. At first it covers only what showing a texture needs."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._leave = tables, list[Call]()
        (self.framebuffer,), self.viewport, *_ = tables.drawing.save(self._leave)
        self._scene, self._textures = False, 1

    def cover(self, scene: bool = False, textures: int = 1) -> None:
        """Also covers all that a scene does, or draws that read so many textures."""
        if scene and not self._scene:
            self._scene = bool(self._tables.scene.save(self._leave))
        for table in self._tables.units[self._textures : textures]:
            table.save(self._leave)
            self._textures += 1

    def restore(self) -> None:
        # Backwards, so that a selector such as the active unit is put back after what it selects.
        run(reversed(self._leave))


def _ints(*names: int, each: int = 1) -> list[Query]:
    return [("GetIntegerv", (name,), each) for name in names]


def _floats(name: int, count: int) -> list[Query]:
    return [("GetFloatv", (name,), count)]


def _keyed(put: Callable[..., Any], name: int, wanted: tuple[int] | None = None) -> State:
    """State that is set and asked for by the same name."""
    return State(partial(put, name), _ints(name), wanted)


def _binding(exists: Any, bind: Any, query: int, wanted: tuple[int] | None = None) -> State:
    """An object is bound again unless it has gone: the garbage collector may run at any moment."""
    return State(bind, _ints(query), wanted, lambda name: bind(name if exists(name) else 0))


def _switch(gl: Gl, name: int, wanted: tuple[int] | None = None) -> State:
    return State(lambda _: gl.Disable(name), _ints(name), wanted, lambda _: gl.Enable(name))


def _drawing(gl: Gl) -> Iterator[State]:
    def polygon_mode(front: int, back: int) -> None:
        gl.PolygonMode(GL.FRONT_AND_BACK, front)
        if back not in (front, 0):  # Some core profiles give one answer, not two.
            gl.PolygonMode(GL.BACK, back)

    draw, read = (
        partial(gl.BindFramebuffer, t) for t in (GL.DRAW_FRAMEBUFFER, GL.READ_FRAMEBUFFER)
    )
    yield _binding(gl.IsFramebuffer, draw, GL.DRAW_FRAMEBUFFER_BINDING)
    yield State(gl.Viewport, _ints(GL.VIEWPORT, each=4))
    yield _binding(gl.IsFramebuffer, read, GL.READ_FRAMEBUFFER_BINDING)
    yield _binding(gl.IsVertexArray, gl.BindVertexArray, GL.VERTEX_ARRAY_BINDING)
    yield _binding(gl.IsProgram, gl.UseProgram, GL.CURRENT_PROGRAM)
    yield State(gl.ActiveTexture, _ints(GL.ACTIVE_TEXTURE))
    yield State(polygon_mode, _ints(GL.POLYGON_MODE, each=2), (GL.FILL, GL.FILL))
    factors = GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA
    yield State(gl.BlendFuncSeparate, _ints(*factors))
    yield State(gl.BlendEquationSeparate, _ints(GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA))
    yield State(gl.Scissor, _ints(GL.SCISSOR_BOX, each=4))
    yield State(gl.DepthMask, _ints(GL.DEPTH_WRITEMASK))
    for index in range(MAX_OUTPUTS):  # moderngl sets them all.
        mask = "GetIntegeri_v", (GL.COLOR_WRITEMASK, index), 4
        yield State(partial(gl.ColorMaski, index), [mask], (1, 1, 1, 1))
    if gl.version >= (4, 5):
        usual = GL.LOWER_LEFT, GL.NEGATIVE_ONE_TO_ONE
        yield State(gl.ClipControl, _ints(GL.CLIP_ORIGIN, GL.CLIP_DEPTH_MODE), usual)


def _switches(gl: Gl) -> Iterator[State]:
    yield from (_switch(gl, name) for name in _SET_BY_GFX)
    yield from (_switch(gl, name, (0,)) for name in _WANTED_OFF)
    if gl.version >= (4, 3):
        yield _switch(gl, GL.PRIMITIVE_RESTART_FIXED_INDEX)
    # pygame's default is a compatibility profile, where gl_PointCoord has to be asked for.
    if not gl.ask("GetIntegerv", GL.CONTEXT_PROFILE_MASK) & GL.CONTEXT_CORE_PROFILE_BIT:
        yield from (_switch(gl, name, (0,)) for name in _LEGACY_OFF)
        yield _switch(gl, GL.POINT_SPRITE, (1,))


def _scene(gl: Gl) -> Iterator[State]:
    for target, query, wanted in [
        (GL.ARRAY_BUFFER, GL.ARRAY_BUFFER_BINDING, None),
        (GL.PIXEL_PACK_BUFFER, GL.PIXEL_PACK_BUFFER_BINDING, (0,)),
        (GL.PIXEL_UNPACK_BUFFER, GL.PIXEL_UNPACK_BUFFER_BINDING, (0,)),
    ]:
        yield _binding(gl.IsBuffer, partial(gl.BindBuffer, target), query, wanted)
    yield from (_keyed(gl.PixelStorei, name, (0,)) for name in _PIXEL_LAYOUT)
    yield from (_keyed(gl.PixelStorei, name) for name in (GL.PACK_ALIGNMENT, GL.UNPACK_ALIGNMENT))
    yield _keyed(gl.ClampColor, GL.CLAMP_READ_COLOR)
    yield State(gl.ClearColor, _floats(GL.COLOR_CLEAR_VALUE, 4))
    yield State(gl.ClearDepth, _floats(GL.DEPTH_CLEAR_VALUE, 1))
    yield State(gl.DepthFunc, _ints(GL.DEPTH_FUNC))
    yield State(gl.DepthRange, _floats(GL.DEPTH_RANGE, 2), (0, 1))
    yield State(gl.CullFace, _ints(GL.CULL_FACE_MODE), (GL.BACK,))
    yield State(gl.FrontFace, _ints(GL.FRONT_FACE), (GL.CCW,))
    yield State(gl.ProvokingVertex, _ints(GL.PROVOKING_VERTEX), (GL.LAST_VERTEX_CONVENTION,))
    yield State(gl.PrimitiveRestartIndex, _ints(GL.PRIMITIVE_RESTART_INDEX))
    yield _keyed(gl.PointParameteri, GL.POINT_SPRITE_COORD_ORIGIN, (GL.UPPER_LEFT,))


def _unit(gl: Gl, unit: int) -> Iterator[State]:
    def bind(name: int) -> None:
        gl.ActiveTexture(GL.TEXTURE0 + unit)
        gl.BindTexture(GL.TEXTURE_2D, name)

    texture = _binding(gl.IsTexture, bind, GL.TEXTURE_BINDING_2D)
    yield texture._replace(queries=[("ActiveTexture", (GL.TEXTURE0 + unit,), 0), *texture.queries])
    yield _binding(gl.IsSampler, partial(gl.BindSampler, unit), GL.SAMPLER_BINDING, (0,))
