"""All that a pass draws with."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size, View, view_of
from gfx.core.color import Rgba
from gfx.core.node import Node
from gfx.gpu.base import Pass
from gfx.gpu.device import PRIMITIVES, Blend, Device, Primitive, Stream
from gfx.gpu.picture import Picture, Space, Stage
from gfx.gpu.resources import Texture
from gfx.gpu.shader import SCREEN_VERTEX, ShaderLike, find_shader
from gfx.gpu.shader import Values as Values

T = TypeVar("T")

CLEAR = (0.0, 0.0, 0.0, 0.0)
# A run of stages that needs so many is cut in two. OpenGL 3.3 promises 16 texture units.
MAX_FUSED_TEXTURES = 15
MAX_FUSED_STAGES = 32

_NOT_YET_TEXTURES: Any = (Pass, Picture, np.ndarray)


class Canvas:
    """The frame being rendered, as one pass's `draw` sees it.

    Shaders find their uniforms by name in a mapping of values, usually `vars(self)` and a few
    more. A sampler takes a pass, a picture, a texture, an array or None. Arrays are known by
    their identity and uploaded once, so never edit one that has been drawn with. Textures return
    to the pool when nothing refers to them.
    """

    def __init__(self, device: Device, view: View, time: float, states: States) -> None:
        self.device = device
        self.view = view
        self.size = view.size
        self.timed = False
        """Whether the running pass has looked at the time, and so must run when that changes."""
        self.inputs: dict[Pass, Picture] = {}
        self._time = time
        self._states = states
        self._frame_values = {**_view_values(view), "gfx_time": time}
        self._remembered: dict[Hashable, Any] = {}
        self.memos: dict[Hashable, Any] = {}

    @property
    def time(self) -> float:
        self.timed = True
        return self._time

    def begin(self, inputs: dict[Pass, Picture], memos: dict[Hashable, Any]) -> None:
        """Turns to the next pass, given what it remembered when it last ran."""
        self.inputs, self.timed = inputs, False
        self._remembered, self.memos = memos, {}

    def widened(self, margin: int) -> Canvas:
        """The same frame with `margin` more pixels on every side."""
        size = self.size[0] + 2 * margin, self.size[1] + 2 * margin
        return Canvas(self.device, replace(self.view, size=size), self._time, self._states)

    def inset(self, stage: Size) -> Canvas:
        """A frame with no camera that shows `stage` world units, at this one's zoom."""
        width, height = (max(round(side * self.view.zoom), 1) for side in stage)
        return Canvas(self.device, view_of(None, (width, height), stage), self._time, self._states)

    # Inputs

    def picture(self, source: Pass) -> Picture:
        """An input as a recipe, to add a stage to."""
        return self.inputs[source]

    def texture(self, source: Pass | Picture) -> Texture:
        """An input as pixels, to read anywhere. Don't draw on it."""
        picture = source if isinstance(source, Picture) else self.inputs[source]
        picture.shared = True
        return self.bake(picture)

    def whole(self, source: Pass) -> Texture:
        """An input with any margin that it was drawn with, to read with lib/centered.glsl."""
        return self.inputs[source].whole or self.texture(source)

    def bake(self, picture: Picture) -> Texture:
        """Draws a picture's stages, unless that has been done."""
        texture = picture.texture or self._copy(picture)
        picture.become(texture)
        return texture

    def data(self, source: Pass | Picture) -> Picture:
        """An input as heights or normals: the numbers that its file held, with straight alpha."""
        picture = source if isinstance(source, Picture) else self.inputs[source]
        if picture.numbers is None:
            values = {"srgb": picture.space is Space.COLOR, "glows": picture.glows}
            picture.numbers = self.shade("encode.frag", values, picture, Space.DATA)
        return picture.numbers

    def over(self, source: Pass | Picture) -> Texture:
        """A target that holds an input, to draw on top of."""
        picture = source if isinstance(source, Picture) else self.inputs[source]
        texture = picture.texture
        if texture and not picture.shared and texture.dtype == self.device.color_format:
            return texture
        return self._copy(picture)

    # Memory

    def target(
        self,
        size: Size | None = None,
        channels: int = 4,
        dtype: str | None = None,
        clear: Rgba | None = None,
        **sampling: bool,
    ) -> Texture:
        """A texture to draw to: by default the frame's size, in the driver's best HDR format.

        Ask for dtype "f4" to sum many small values, and "depth" for a depth buffer.
        """
        dtype = dtype or self.device.color_format
        texture = self.device.texture(size or self.size, channels, dtype, **sampling)
        if clear is not None:
            self.device.clear([texture], clear)
        return texture

    def table(self, rows: NDArray[np.float32]) -> Texture:
        """Floats of any shape, four to a texel, for `gfx_fetch` in lib/table.glsl to index."""
        return self.memo(self.device.table, rows)

    def memo(self, make: Callable[..., T], *args: Any) -> T:
        """`make(*args)`, or the result from when this pass last ran if it asked for the same."""
        key = make, *[id(arg) if isinstance(arg, np.ndarray) else arg for arg in args]
        entry = self.memos.get(key) or self._remembered.get(key) or (make(*args), args)
        self.memos[key] = entry  # It holds the arrays, so that their ids stay theirs.
        return entry[0]

    def state(self, node: Node, make: Callable[[], T]) -> T:
        """What this renderer keeps for `node` from frame to frame, until the node is dropped.

        It is made by `make`, a class. It may hold snapshots but not the node, or that never goes.
        """
        origin = node.origin
        states = self._states.get(origin) or self._states.setdefault(origin, {})
        if make not in states:
            states[make] = make()
        return states[make]  # type: ignore[no-any-return]

    # Drawing

    def shade(
        self,
        shader: ShaderLike,
        values: Values,
        source: Picture | None = None,
        space: Space | None = None,
    ) -> Picture:
        """`source` with one more per-pixel stage. Nothing is drawn until its pixels are needed."""
        code = find_shader(shader)
        self.timed |= "gfx_time" in code.words
        values = self._with_textures(code.samplers, dict(values))
        if source is None:
            return Picture((Stage(code.variant(values), values),), space or Space.COLOR)
        source.shared = True
        if code.reads_neighbours:
            values = {**values, "gfx_source": self.bake(source)}
        elif len(source.stages) > 1 and _is_full(source.stages, len(code.samplers)):
            self.bake(source)
        stages = (*source.stages, Stage(code.variant(values), values))
        return Picture(stages, space or source.space)

    def paint(self, target: Texture, picture: Picture, blend: Blend = "replace") -> None:
        """Draws a picture over the whole of a target, of any size."""
        device, variants = self.device, [stage.variant for stage in picture.stages]
        if target.dtype in ("f1", "f2"):
            variants.append(find_shader("round.frag").variant({"half": target.dtype == "f2"}))
        program = device.fused_program(tuple(variants))
        self._frame_values["gfx_target_size"] = target.size
        values = [*[stage.values for stage in picture.stages], self._frame_values]
        device.aim([target], blend)
        device.prepare(program, values).render(vertices=3)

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
        device = self.device
        # Compiled even with nothing to draw, so that no count that rises from 0 stalls a frame.
        program = device.program(vertex, fragment, values)
        if not (instances and vertices):
            return
        targets = [target] if isinstance(target, Texture) else target
        values = self._with_textures(program.samplers, values)
        self.timed |= program.reads_time
        streams = {}
        for name, given in attributes.items() if attributes else ():
            if name in program.attributes:
                if isinstance(given, np.ndarray):
                    given = self.memo(device.stream, given, program.attributes[name])
                streams[name] = given
        order = None if indices is None else self.memo(device.buffer, indices)
        self._frame_values["gfx_target_size"] = targets[0].size
        device.aim(targets, blend, cull)
        device.prepare(program, (values, self._frame_values), streams, order).render(
            PRIMITIVES[primitive], vertices, first, instances
        )

    def fill(
        self,
        target: Texture | Sequence[Texture],
        fragment: ShaderLike,
        values: Values,
        blend: Blend = "replace",
    ) -> None:
        """Runs a fragment shader that has its own `main` over the whole of a target."""
        self.draw(target, SCREEN_VERTEX, fragment, values, vertices=3, blend=blend)

    def _copy(self, picture: Picture) -> Texture:
        target = self.target(
            dtype=None if picture.space is Space.COLOR else "f4", clear=picture.color
        )
        if picture.color is None:
            self.paint(target, picture)
        return target

    def _with_textures(self, samplers: tuple[str, ...], values: Values) -> Values:
        for name in samplers:
            value = values.get(name)
            if isinstance(value, _NOT_YET_TEXTURES):
                is_array = isinstance(value, np.ndarray)
                made = self.memo(self.device.upload, value) if is_array else self.texture(value)
                values = {**values, name: made}
        return values


States = WeakKeyDictionary[Node, dict[Any, Any]]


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
        "gfx_to_pixels": view.matrix[:2],
        "gfx_to_world": view.inverse[:2],
    }
