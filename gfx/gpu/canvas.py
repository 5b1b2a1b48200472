"""All that a pass draws with."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size, View
from gfx.core.color import Rgba
from gfx.core.node import Node
from gfx.gpu.device import FLIPPED_TRIANGLE, Blend, Device, Primitive, Recording, Stream
from gfx.gpu.formats import COLOR, Format, Space
from gfx.gpu.framing import Framings
from gfx.gpu.native import Call
from gfx.gpu.picture import Picture, Stage
from gfx.gpu.resources import Texture
from gfx.gpu.shader import SCREEN_VERTEX, ShaderLike, find_shader
from gfx.gpu.shader import Values as Values
from gfx.gpu.states import States

T = TypeVar("T")

CLEAR = (0.0, 0.0, 0.0, 0.0)
# A run of stages that needs so many is cut in two. OpenGL 3.3 promises 16 texture units.
MAX_FUSED_TEXTURES = 15
MAX_FUSED_STAGES = 32

_NOT_YET_TEXTURES: Any = (Node, Picture, np.ndarray)


class Recent:
    """What `Canvas.recent` holds."""

    def __init__(self) -> None:
        self.now: dict[Hashable, tuple[Any, object]] = {}
        self.before = self.now

    def end_frame(self) -> None:
        self.before, self.now = self.now, {}


class Canvas:
    """The frame being rendered, as one pass's `draw` sees it.

    Shaders find their uniforms by name in a mapping of values, usually `vars(self)` and a few
    more. A sampler takes a pass, a picture, a texture, an array or None. Arrays are known by
    their identity and uploaded once, so never edit one that has been drawn with. Textures return
    to the pool when nothing refers to them.
    """

    framings: Framings = ()
    shown = True
    """False for `Renderer.sample`, which must change no state, and in a minimised window."""
    rehearsal = False
    """Whether it is drawn only to compile shaders. A pass may then draw what could come later."""
    timed = False
    """Whether the running pass has looked at the time, and so must run when that changes."""

    def __init__(
        self, device: Device, states: States, view: View, time: float, last_time: float | None
    ) -> None:
        self.device = device
        self.view = view
        self.size = view.size
        self.frame = device.pool.frame
        """The frame's number."""
        self.last_time = last_time
        """The time of the frame before, if there was one."""
        self._time = time
        self._states = states
        self._frame_values = {**_view_values(view), "gfx_time": time}
        self._framed: dict[Framings, Canvas] = {}
        self.begin({}, {})

    @property
    def software(self) -> bool:
        """Whether the driver draws on the CPU, where other things are expensive than on a GPU."""
        return self.device.software

    @property
    def time(self) -> float:
        self.timed = True
        return self._time

    def begin(self, inputs: dict[Node, list[Picture]], memos: dict[Hashable, Any]) -> None:
        """Turns to the next pass, given what it remembered when it last ran."""
        self.inputs, self.timed, self._remembered = inputs, False, memos
        self.memos: dict[Hashable, Any] = {}

    def at(self, time: float | None = None, view: View | None = None) -> Canvas:
        """This canvas for the same pass, at another time or in another view."""
        other = copy.copy(self)
        other.view, other._time = view or self.view, self._time if time is None else time
        other.size, other._framed = other.view.size, {}
        other._frame_values = {**_view_values(other.view), "gfx_time": other._time}
        return other

    def framed(self, framings: Framings) -> Canvas:
        """The canvas of another view of this frame."""
        if framings and framings not in self._framed:
            view = reduce(lambda view, framing: framing.apply(view), framings, self.view)
            self._framed[framings] = self.at(view=view)
            self._framed[framings].framings = framings
        return self._framed[framings] if framings else self

    # Inputs

    def picture(self, source: Node | Picture) -> Picture:
        """An input as a recipe, to add a stage to."""
        return source if isinstance(source, Picture) else self.inputs[source][0]

    def texture(self, source: Node | Picture) -> Texture:
        """An input as pixels, to read anywhere. Don't draw on it."""
        picture = self.picture(source)
        picture.shared = True
        return self.bake(picture)

    def whole(self, source: Node, framing: int = -1) -> Texture:
        """An input in one of the pass's `framings`, by default the last."""
        return self.texture(self.inputs[source][framing])

    def data(self, source: Node | Picture) -> Picture:
        """An input as heights or normals: the numbers that its file held, with straight alpha."""
        return self.picture(source).as_data()

    def normals(self, source: Node | Picture, green: str = "up") -> Picture:
        """An input as a normal map in the screen's axes, whose green points "up" or "down"."""
        normals = self.data(source)
        if self.picture(source).format.in_world:
            normals = self.shade("turn_normals.frag", {"green": green}, normals)
        if not self.software:  # 16 bits will do for a direction, at half the bandwidth.
            normals.extras = {"storage": (4, "nu2"), **normals.extras}
        return normals

    def over(self, source: Node | Picture) -> Texture:
        """A target that holds an input as colour, to draw on top of."""
        picture = self.picture(source).as_color()
        texture = picture.texture
        if texture and not picture.shared and texture.dtype == self._dtype(picture.format):
            texture.format = picture.format
            return texture
        return self._copy(picture)

    def bake(self, picture: Picture) -> Texture:
        """Draws a picture's stages, unless that has been done."""
        texture = picture.texture or self._copy(picture)
        picture.become(texture)
        return texture

    def reframe(self, picture: Picture, drawn_on: Canvas) -> Picture:
        """A picture from a narrower view with the same centre, as it appears in this one."""
        values = {"image": drawn_on.texture(picture), "shrink": drawn_on.view.zoom / self.view.zoom}
        return self.shade("reframe.frag", values, space=picture.format)

    # Memory

    def target(
        self,
        size: Size | None = None,
        channels: int = 4,
        dtype: str | None = None,
        clear: Rgba | None = None,
        format: Format = COLOR,
        **sampling: Any,
    ) -> Texture:
        """A texture to draw to: by default the frame's size, with the precision of `format`.

        Ask for dtype "f4" to sum many small values, and "depth" for a depth buffer.
        """
        dtype = dtype or self._dtype(format)
        texture = self.device.texture(size or self.size, channels, dtype, **sampling)
        texture.format = format
        if clear is not None:
            self.device.clear(texture, clear)
        return texture

    def clear(self, target: Texture) -> None:
        """Makes a target that is used again transparent."""
        self.device.clear(target, CLEAR)

    def upload(self, pixels: NDArray[Any], **sampling: Any) -> Texture:
        """An (H, W) or (H, W, C) array as a texture; uint8 and uint16 are read as 0-1."""
        return self.device.upload(pixels, **sampling)

    def write(self, texture: Texture, pixels: NDArray[Any], corner: Size = (0, 0)) -> None:
        """Replaces a rectangle of a texture with an (H, W, C) array of the texture's own type."""
        self.device.write(texture, pixels, corner)

    def read(self, texture: Texture) -> NDArray[Any]:
        """A texture as an (H, W, C) array. This waits for the GPU."""
        return self.device.read(texture)

    def table(self, rows: NDArray[np.float32], keep: bool = True) -> Texture:
        """Floats of any shape, four to a texel, for `gfx_fetch` in lib/table.glsl to index."""
        return self.memo(self.device.table, rows) if keep else self.device.table(rows)

    def stream(self, array: NDArray[Any], width: int, per_vertex: bool = False) -> Stream:
        """32-bit numbers as an attribute `width` wide, with a row to each instance or vertex."""
        return self.memo(self.device.stream, array, width, per_vertex)

    def memo(self, make: Callable[..., T], *args: Any) -> T:
        """`make(*args)`, or the result from when this pass last ran if it asked for the same.

        A canvas among the arguments is passed on, but does not count as a difference.
        """
        arrays = np.ndarray
        key = make, *[id(a) if isinstance(a, arrays) else a for a in args if a is not self]
        entry = self._remembered.get(key) or self.memos.get(key)
        if entry is None:
            # The arrays are held, so that their ids stay theirs.
            entry = make(*args), [a for a in args if isinstance(a, arrays)]
        self.memos[key] = entry
        return entry[0]

    def state(self, node: Node, make: Callable[[], T]) -> T:
        """What this renderer keeps for `node` from frame to frame, until the node is dropped.

        It is made by `make`, a class.
        """
        states = self._states.of(node.origin)
        if make not in states:
            states[make] = make()
        return states[make]  # type: ignore[no-any-return]

    def shared(self, make: Callable[[], T]) -> T:
        """The same for all passes, for as long as the renderer lives."""
        return self.state(self._states.every_pass, make)

    def recent(self, owner: object, make: Callable[[], T]) -> T:
        """The same for any object, such as a list, until a frame goes by that does not ask."""
        recent, key = self.shared(Recent), (id(owner), make)
        entry = recent.now.get(key) or recent.before.get(key) or (make(), owner)
        recent.now[key] = entry
        return entry[0]

    # Drawing

    def shade(
        self,
        shader: ShaderLike,
        values: Values,
        source: Picture | None = None,
        space: Space | Format | None = None,
    ) -> Picture:
        """`source` with one more per-pixel stage. Nothing is drawn until its pixels are needed."""
        code, format = find_shader(shader), source.format if source else COLOR
        if space is not None:
            format = space if isinstance(space, Format) else format.to(space)
        self.timed |= "gfx_time" in code.words
        values = self._with_textures(code.samplers, dict(values))
        if source is None:
            return Picture((Stage(code.variant(values), values),), format)
        if code.reads_neighbours:
            values = {**values, "gfx_source": self.bake(source)}
        elif len(source.stages) > 1 and _is_full(source.stages, len(code.samplers)):
            self.bake(source)
        return source.then(Stage(code.variant(values), values), format)

    def paint(self, target: Texture, picture: Picture, blend: Blend = "replace") -> None:
        """Draws a picture over the whole of a target, of any size."""
        variants, values = zip(*picture.stages, strict=True)
        program = self.device.fused_program(variants, target.dtype)
        self.device.draw(program, (*values, self._frame_values), (target,), blend)

    def paint_host(self, redirect: Sequence[Call], picture: Picture, blend: Blend) -> None:
        """The same to the host's framebuffer that `redirect` binds, in 8 bits and bottom up."""
        variants, values = zip(*picture.stages, strict=True)
        program, values = self.device.fused_program(variants, "f1"), (*values, self._frame_values)
        self.device.draw(program, values, (), blend, FLIPPED_TRIANGLE, redirect=redirect)

    def fill(
        self,
        target: Texture | Sequence[Texture],
        fragment: ShaderLike,
        values: Values,
        blend: Blend = "replace",
    ) -> None:
        """Runs a fragment shader that has its own `main` over the whole of a target."""
        self.draw(target, SCREEN_VERTEX, fragment, values, vertices=3, blend=blend)

    def draw(
        self,
        target: Texture | Sequence[Texture],
        vertex: ShaderLike,
        fragment: ShaderLike,
        values: Values,
        attributes: Mapping[str, NDArray[Any] | Stream] | None = None,
        *,
        vertices: int = 4,
        instances: int = 1,
        first: int = 0,
        primitive: Primitive = "strip",
        blend: Blend = "replace",
        indices: NDArray[np.uint32] | None = None,
        cull: bool = False,
    ) -> None:
        """One draw call. An array in `attributes` has a row for each instance, or one for all.

        Several targets are a fragment shader's outputs in order, then perhaps a depth buffer.
        With `indices`, `vertices` counts those. `cull` drops triangles that run anticlockwise.
        """
        # Compiled even with nothing to draw, so that no count that rises from 0 stalls a frame.
        program = self.device.program(vertex, fragment, values)
        if not (instances and vertices):
            return
        targets = (target,) if isinstance(target, Texture) else target
        if blend == "glow" or blend == "dual":
            targets[0].format = targets[0].format.but(glows=True)
        self.timed |= program.reads_time
        streams = {
            name: self.stream(given, width) if isinstance(given, np.ndarray) else given
            for name, given in attributes.items()
            if (width := program.attributes.get(name))
        } if attributes else {}  # fmt: skip
        order = None if indices is None else self.memo(self.device.buffer, indices)
        geometry = primitive, vertices, first, instances, streams, order
        values = self._with_textures(program.samplers, values)
        self.device.draw(program, (values, self._frame_values), targets, blend, geometry, cull)

    def precompile(self, vertex: ShaderLike, fragment: ShaderLike, values: Values) -> None:
        """Compiles the variant that `values` pick, so that no later frame has to wait for it."""
        self.device.program(vertex, fragment, values)

    def replay(self, function: Callable[..., T], *args: Any) -> T:
        """`function(canvas, *args)`, or only its draws again if it last had the same arguments.

        It must clear nothing and not depend on the time or the camera. Its targets are kept.
        """
        device, draws_before = self.device, self.device.draw_calls
        result, recording = self.memo(_record, self, function, (self.size, device.evictions), *args)
        if device.draw_calls == draws_before:
            device.replay(recording)
        return result  # type: ignore[no-any-return]

    def _dtype(self, format: Format) -> str:
        return "f4" if format.precise else self.device.color_format

    def _copy(self, picture: Picture) -> Texture:
        channels, dtype = picture.extras.get("storage", (4, None))
        color, swizzle = picture.extras.get("color"), "RRR1" if channels == 1 else "RGBA"
        target = self.target(None, channels, dtype, color, picture.format, swizzle=swizzle)
        if color is None:
            self.paint(target, picture)
        return target

    def _with_textures(self, samplers: tuple[str, ...], values: Values) -> Values:
        for name in samplers:
            value = values.get(name)
            if type(value) is not Texture and isinstance(value, _NOT_YET_TEXTURES):
                is_array = isinstance(value, np.ndarray)
                made = self.memo(self.device.upload, value) if is_array else self.texture(value)
                values = {**values, name: made}
        return values


def _record(canvas: Canvas, function: Any, _: object, *args: Any) -> tuple[Any, Recording]:
    device = canvas.device
    device.recording, device.scope.draw_state = Recording(), None
    try:
        return function(canvas, *args), device.recording
    finally:
        device.recording = None


def _is_full(stages: tuple[Stage, ...], more_textures: int) -> bool:
    textures = sum([len(stage.variant[0].samplers) for stage in stages]) + more_textures
    return len(stages) >= MAX_FUSED_STAGES or textures >= MAX_FUSED_TEXTURES


@lru_cache(maxsize=16)
def _view_values(view: View) -> dict[str, Any]:
    """The uniforms of lib/frame.glsl."""
    return {
        "gfx_size": view.size,
        "gfx_zoom": view.zoom,
        "gfx_center": view.center,
        "gfx_to_pixels": view.turn,
        "gfx_to_world": view.turn_back,
    }
