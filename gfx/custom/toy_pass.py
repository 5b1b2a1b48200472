"""The pass that runs the tabs of a Shadertoy shader."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from gfx.core.camera import Size
from gfx.core.kinds import Number, Vector
from gfx.core.param import param
from gfx.core.pixels import Bitmap
from gfx.custom.passes import OptionalDimensions
from gfx.gpu.base import Shaded
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.feedback import Step, feed_back
from gfx.gpu.images import upload
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.gpu.shader import Shader

IMAGE = "Image"


class Channel(NamedTuple):
    """What one `iChannel` reads, with the settings that Shadertoy gives it."""

    source: str
    """A buffer's letter, or the name of a parameter."""
    filter: str = "mipmap"
    wrap: str = "repeat"
    vflip: bool = True


class Tab(NamedTuple):
    shader: Shader
    channels: Mapping[int, Channel]


class _Buffers(dict[str, Texture]):
    frame = 0
    """Shaders set themselves up at frame 0, so it counts from when the buffers were last clear."""


class Shadertoy(Shaded):
    """A shader from Shadertoy."""

    _: KW_ONLY
    iMouse: Vector = param(  # noqa: N815
        (0.0, 0.0, 0.0, 0.0),
        slider=(0, 1280),
        doc="The pointer, then where it was pressed, in pixels from the bottom left.",
    )
    rate: Number = param(
        60.0, range=(1e-3, 1e4), slider=(1, 600), unit="/s", doc="Frames in a second of scene time."
    )
    size: OptionalDimensions = param(None, doc="Its `iResolution`, if not the frame's size.")

    _tabs: ClassVar[dict[str, Tab]] = {}
    """The buffers in the order that they are drawn, then the image."""
    _uniforms: ClassVar[dict[str, str]] = {}
    _animated: ClassVar[bool] = False

    @property
    def screen_fixed(self) -> bool:
        return True

    @property
    def remembers(self) -> bool:
        return len(self._tabs) > 1

    def draw(self, canvas: Canvas) -> Picture:
        grid = canvas.at(view=replace(canvas.view, size=self.size)) if self.size else canvas
        channels = {channel for tab in self._tabs.values() for channel in tab.channels.values()}
        inputs = {
            each: self._input(canvas, each) for each in channels if each.source in self.params
        }
        time = canvas.time if self._animated or self.remembers else 0.0
        buffers: Any = _Buffers()
        buffers.frame = int(time * self.rate + 1e-6) % 2**31
        if self.remembers:
            buffers = feed_back(grid, self, partial(self._step, inputs), self.rate)
        image = self._run(grid, self._tabs[IMAGE], inputs, buffers, time)
        picture = canvas.shade("shadertoy/show.frag", {"image": image})
        picture.cheap = True
        return picture.decoded()

    def _input(self, canvas: Canvas, channel: Channel) -> Texture | None:
        given = getattr(self, channel.source)
        if isinstance(given, Bitmap):
            return canvas.memo(_image_channel, canvas, given, channel)
        if given is None:
            return None
        return _copied(canvas, canvas.texture(canvas.data(given)), channel)

    def _step(self, inputs: Any, canvas: Canvas, before: Step | None) -> _Buffers:
        now, names = self.moved_to(canvas.time, self.timed()), [*self._tabs][:-1]
        if before and isinstance(before.buffers, _Buffers):
            buffers = _Buffers(before.buffers)
            buffers.frame = before.buffers.frame + 1
        else:
            buffers = _Buffers(dict.fromkeys(names, canvas.target(dtype="f4", clear=CLEAR)))
        for name in names:
            buffers[name] = now._run(canvas, self._tabs[name], inputs, buffers, canvas.time)
        return buffers

    def _run(
        self, canvas: Canvas, tab: Tab, inputs: Any, buffers: _Buffers, time: float
    ) -> Texture:
        values = {uniform: getattr(self, name) for uniform, name in self._uniforms.items()}
        sizes: list[Size] = [(0, 0)] * 4
        for index, channel in tab.channels.items():
            texture = buffers.get(channel.source) or inputs.get(channel)
            if texture and channel.source in buffers and channel[1:] != ("linear", "clamp", False):
                texture = _copied(canvas, texture, channel)
            values[f"iChannel{index}"], sizes[index] = texture, texture.size if texture else (0, 0)
        values |= {
            "iResolution": (*canvas.size, 1),
            "iTime": time,
            "iTimeDelta": 1 / self.rate,
            "iFrameRate": self.rate,
            "iFrame": buffers.frame,
            "iMouse": self.iMouse,
            "iDate": (2000, 0, 1, time),
            "iSampleRate": 44100,
            "iChannelTime": (time,) * 4,
            "iChannelResolution": tuple(number for size in sizes for number in (*size, 1)),
        }
        # A discarded pixel of a buffer stays as it was. Here it could hold anything.
        discards = "discard" in tab.shader.words
        target = canvas.target(dtype="f4", clear=CLEAR if discards else None)
        own = next((buffers.get(name) for name, each in self._tabs.items() if each is tab), None)
        if discards and own:
            canvas.fill(target, "shadertoy/channel.frag", {"image": own, "vflip": False})
        canvas.fill(target, tab.shader, values)
        return target


def _image_channel(canvas: Canvas, image: Bitmap, channel: Channel) -> Texture:
    return _copied(canvas, upload(canvas, image), channel)


def _copied(canvas: Canvas, texture: Texture, channel: Channel) -> Texture:
    """The same texels, to be read with a channel's settings."""
    mipmaps = channel.filter == "mipmap"
    copy = canvas.target(
        texture.size,
        dtype="f1" if texture.dtype == "f1" else "f4",
        nearest=channel.filter == "nearest",
        repeat=channel.wrap == "repeat",
        mipmaps=mipmaps,
    )
    canvas.fill(copy, "shadertoy/channel.frag", {"image": texture, "vflip": channel.vflip})
    if mipmaps:
        copy.gl.build_mipmaps()
    return copy
