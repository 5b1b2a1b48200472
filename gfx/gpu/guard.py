"""Saves a host's GL state, clears away what would spoil gfx's drawing, and puts it all back.

The state is one table. Reading it takes a hundred glGet calls; what to do about the answers is
worked out once for each state that the host is seen in.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from gfx.gpu.enums import GL
from gfx.gpu.native import Gl, Query

Call: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]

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


class Saved(NamedTuple):
    """A host's state, as what must be called on the way in and on the way out."""

    enter: list[Call]
    leave: list[Call]
    framebuffer: int
    viewport: tuple[int, ...]


class Guard:
    """The state of one context, which must be current."""

    def __init__(self, gl: Gl) -> None:
        states = list(_states(gl))
        queries = [query for state in states for query in state.queries]
        codes = [("f" if name == "GetFloatv" else "i") * count for name, _, count in queries]
        self._read = gl.reader(queries)
        self._plan = lru_cache(maxsize=64)(partial(_plan, states, struct.Struct("".join(codes))))

    def save(self) -> Saved:
        saved = self._plan(self._read())
        _run(saved.enter)
        return saved

    def restore(self, saved: Saved) -> None:
        _run(saved.leave)


def _run(calls: list[Call]) -> None:
    for function, arguments in calls:
        function(*arguments)


def _plan(states: list[State], layout: struct.Struct, read: bytes) -> Saved:
    answers = iter(layout.unpack(read))
    found = [
        tuple([next(answers) for _, _, count in state.queries for _ in range(count)])
        for state in states
    ]
    enter: list[Call] = []
    leave: list[Call] = []
    for state, value in zip(states, found, strict=True):
        if value != state.wanted:
            leave.append((state.put, value))
            if state.wanted is not None:
                enter.append((state.put, state.wanted))
    # Backwards, so that a selector such as the active unit is put back after what it selects.
    return Saved(enter, leave[::-1], framebuffer=found[0][0], viewport=found[1])


def _ints(*names: int, each: int = 1) -> list[Query]:
    return [("GetIntegerv", (name,), each) for name in names]


def _floats(name: int, count: int) -> list[Query]:
    return [("GetFloatv", (name,), count)]


def _keyed(put: Callable[..., Any], name: int, wanted: tuple[int] | None = None) -> State:
    """State that is set and asked for by the same name."""
    return State(partial(put, name), _ints(name), wanted)


def _bound(exists: Callable[[int], bool], bind: Callable[..., Any], *target: int) -> Any:
    """Binds an object again, unless it has gone: the garbage collector may run at any moment."""
    return lambda name: bind(*target, name if name and exists(name) else 0)


def _states(gl: Gl) -> Iterator[State]:
    draw, read = (
        _bound(gl.IsFramebuffer, gl.BindFramebuffer, target)
        for target in (GL.DRAW_FRAMEBUFFER, GL.READ_FRAMEBUFFER)
    )
    yield State(draw, _ints(GL.DRAW_FRAMEBUFFER_BINDING))
    yield State(gl.Viewport, _ints(GL.VIEWPORT, each=4))
    yield State(read, _ints(GL.READ_FRAMEBUFFER_BINDING))
    for put, binding in [
        (_bound(gl.IsRenderbuffer, gl.BindRenderbuffer, GL.RENDERBUFFER), GL.RENDERBUFFER_BINDING),
        (_bound(gl.IsVertexArray, gl.BindVertexArray), GL.VERTEX_ARRAY_BINDING),
        (_bound(gl.IsBuffer, gl.BindBuffer, GL.ARRAY_BUFFER), GL.ARRAY_BUFFER_BINDING),
        (_bound(gl.IsProgram, gl.UseProgram), GL.CURRENT_PROGRAM),
    ]:
        yield State(put, _ints(binding))
    for part in (_rasterising, _writing, _switches, _transfers, _textures):
        yield from part(gl)


def _rasterising(gl: Gl) -> Iterator[State]:
    def polygon_mode(front: int, back: int) -> None:
        gl.PolygonMode(GL.FRONT_AND_BACK, front)
        if back not in (front, 0):  # Some core profiles give one answer, not two.
            gl.PolygonMode(GL.BACK, back)

    yield State(polygon_mode, _ints(GL.POLYGON_MODE, each=2), (GL.FILL, GL.FILL))
    yield State(gl.CullFace, _ints(GL.CULL_FACE_MODE), (GL.BACK,))
    yield State(gl.FrontFace, _ints(GL.FRONT_FACE), (GL.CCW,))
    yield State(gl.ProvokingVertex, _ints(GL.PROVOKING_VERTEX), (GL.LAST_VERTEX_CONVENTION,))
    yield State(gl.PrimitiveRestartIndex, _ints(GL.PRIMITIVE_RESTART_INDEX))
    yield State(gl.DepthRange, _floats(GL.DEPTH_RANGE, 2), (0, 1))
    yield _keyed(gl.PointParameteri, GL.POINT_SPRITE_COORD_ORIGIN, (GL.UPPER_LEFT,))
    if gl.version >= (4, 5):
        usual = GL.LOWER_LEFT, GL.NEGATIVE_ONE_TO_ONE
        yield State(gl.ClipControl, _ints(GL.CLIP_ORIGIN, GL.CLIP_DEPTH_MODE), usual)


def _writing(gl: Gl) -> Iterator[State]:
    factors = GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA
    yield State(gl.BlendFuncSeparate, _ints(*factors))
    yield State(gl.BlendEquationSeparate, _ints(GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA))
    yield State(gl.Scissor, _ints(GL.SCISSOR_BOX, each=4))
    yield State(gl.DepthFunc, _ints(GL.DEPTH_FUNC))
    yield State(gl.DepthMask, _ints(GL.DEPTH_WRITEMASK))
    yield State(gl.ClearColor, _floats(GL.COLOR_CLEAR_VALUE, 4))
    yield State(gl.ClearDepth, _floats(GL.DEPTH_CLEAR_VALUE, 1))
    for index in range(MAX_OUTPUTS):
        mask = "GetIntegeri_v", (GL.COLOR_WRITEMASK, index), 4
        yield State(partial(gl.ColorMaski, index), [mask], (1, 1, 1, 1))


def _switches(gl: Gl) -> Iterator[State]:
    def turn(name: int, on: int) -> None:
        (gl.Enable if on else gl.Disable)(name)

    yield from (_keyed(turn, name) for name in _SET_BY_GFX)
    yield from (_keyed(turn, name, (0,)) for name in _WANTED_OFF)
    if gl.version >= (4, 3):
        yield _keyed(turn, GL.PRIMITIVE_RESTART_FIXED_INDEX)
    # pygame's default is a compatibility profile, where gl_PointCoord has to be asked for.
    if not gl.ask("GetIntegerv", GL.CONTEXT_PROFILE_MASK) & GL.CONTEXT_CORE_PROFILE_BIT:
        yield from (_keyed(turn, name, (0,)) for name in _LEGACY_OFF)
        yield _keyed(turn, GL.POINT_SPRITE, (1,))


def _transfers(gl: Gl) -> Iterator[State]:
    for target, binding in [
        (GL.PIXEL_PACK_BUFFER, GL.PIXEL_PACK_BUFFER_BINDING),
        (GL.PIXEL_UNPACK_BUFFER, GL.PIXEL_UNPACK_BUFFER_BINDING),
    ]:
        yield State(_bound(gl.IsBuffer, gl.BindBuffer, target), _ints(binding), (0,))
    yield from (_keyed(gl.PixelStorei, name, (0,)) for name in _PIXEL_LAYOUT)
    yield from (_keyed(gl.PixelStorei, name) for name in (GL.PACK_ALIGNMENT, GL.UNPACK_ALIGNMENT))
    yield _keyed(gl.ClampColor, GL.CLAMP_READ_COLOR)


def _textures(gl: Gl) -> Iterator[State]:
    bind_texture = _bound(gl.IsTexture, gl.BindTexture, GL.TEXTURE_2D)

    def bind(unit: int, name: int) -> None:
        gl.ActiveTexture(GL.TEXTURE0 + unit)
        bind_texture(name)

    yield State(gl.ActiveTexture, _ints(GL.ACTIVE_TEXTURE))
    for unit in range(MAX_TEXTURES):
        select = "ActiveTexture", (GL.TEXTURE0 + unit,), 0
        yield State(partial(bind, unit), [select, *_ints(GL.TEXTURE_BINDING_2D)])
        yield State(_bound(gl.IsSampler, gl.BindSampler, unit), _ints(GL.SAMPLER_BINDING), (0,))
