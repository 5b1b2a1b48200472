"""What `effect` makes its classes from. Their `shader.path` is their file."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, replace
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias

from gfx.core.camera import Size
from gfx.core.kinds import Number
from gfx.core.param import Param, param
from gfx.core.size import Dimensions
from gfx.gpu.base import Effect, OptionalInput
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.feedback import Step, feed_back
from gfx.gpu.formats import COLOR
from gfx.gpu.picture import Picture, Space
from gfx.gpu.resources import Texture
from gfx.gpu.shader import Shader, find_shader

OptionalDimensions: TypeAlias = Annotated[Param[Iterable[int] | None, Size | None], Dimensions]


class CustomEffect(Effect):
    """A pass whose parameters are the uniforms of a user's file."""

    source: OptionalInput = param(None, doc="The picture to change. Without one it is clear.")  # type: ignore[assignment]

    _uniforms: ClassVar[dict[str, str]] = {}
    """The parameter that feeds each uniform."""
    _data: ClassVar[tuple[str, ...]] = ()
    """The inputs that are read as data."""
    _space: ClassVar[Space | None] = None

    @property
    def screen_fixed(self) -> bool:
        return find_shader(self.shader).words.isdisjoint({"gfx_world", "gfx_pixel"})

    def draw(self, canvas: Canvas) -> Picture:
        picture = canvas.shade(self.shader, self._values(canvas), self._source(canvas), self._space)
        if not self.source:  # Like any generator it is drawn now, to be cached.
            canvas.bake(picture)
        return picture

    def _values(self, canvas: Canvas) -> dict[str, Any]:
        values = {uniform: getattr(self, name) for uniform, name in self._uniforms.items()}
        return values | {name: canvas.data(values[name]) for name in self._data if values[name]}

    def _source(self, canvas: Canvas) -> Picture | None:
        read = canvas.data if self._space is Space.DATA else canvas.picture
        return read(self.source) if self.source else None


class Buffer(NamedTuple):
    """A `[feedback]` sampler, the stage that draws it, and how often it does in each step."""

    name: str
    shader: Shader
    repeats: int


class FeedbackEffect(CustomEffect):
    """One that has `[feedback]` samplers."""

    _: KW_ONLY
    rate: Number = param(
        60.0, range=(1e-3, 1e4), slider=(1, 600), unit="/s", doc="Steps in a second of scene time."
    )
    size: OptionalDimensions = param(None, doc="Of its buffers in texels, if not the frame's.")

    _buffers: ClassVar[tuple[Buffer, ...]] = ()
    """In the order that they are drawn."""

    @property
    def remembers(self) -> bool:
        return True

    def draw(self, canvas: Canvas) -> Picture:
        source, values, grid = self._source(canvas), self._values(canvas), canvas
        if self.size:
            zoom = canvas.view.zoom * self.size[0] / canvas.size[0]
            grid = canvas.at(view=replace(canvas.view, size=self.size, zoom=zoom))
        inputs: dict[str, Any] = {
            name: values.get(name) for name in find_shader(self.shader).samplers
        }
        fit = partial(_fitted, canvas, grid)
        step = partial(self._step, fit(source), {name: fit(each) for name, each in inputs.items()})
        canvas.timed = True
        buffers = feed_back(grid, self, step, self.rate)
        if (last := self._buffers[-1]).shader is not self.shader:
            return canvas.shade(self.shader, values | dict(buffers), source, self._space)
        format, result = source.format if source else COLOR, Picture.of(buffers[last.name])
        result.format, result.shared = format.to(self._space) if self._space else format, True
        return _fitted(grid, canvas, result) or result

    def _step(
        self, source: Picture | None, inputs: Mapping[str, Any], canvas: Canvas, before: Step | None
    ) -> dict[str, Texture]:
        values = {**self.moved_to(canvas.time, self.timed())._values(canvas), **inputs}
        if before:
            values |= before.buffers
        else:
            clear = canvas.target(dtype="f4", clear=CLEAR)
            values |= {buffer.name: clear for buffer in self._buffers}
        for name, shader, repeats in self._buffers:
            for _ in range(repeats):
                target = canvas.target(dtype="f4")
                canvas.paint(target, canvas.shade(shader, values, source))
                values[name] = target
        return {buffer.name: values[buffer.name] for buffer in self._buffers}


def _fitted(drawn_on: Canvas, read_on: Canvas, source: Any) -> Picture | None:
    """A picture stretched to another canvas's size."""
    if source is None or read_on.size == drawn_on.size:
        return source and drawn_on.picture(source)
    values = {"image": drawn_on.texture(source)}
    return read_on.shade("stretch.frag", values, space=drawn_on.picture(source).format)
