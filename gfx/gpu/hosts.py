"""Pictures to and from a host's textures and framebuffers, which have their bottom row first."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from gfx.core.camera import Size
from gfx.core.errors import GfxError
from gfx.core.foreign import Foreign
from gfx.gpu.canvas import Canvas
from gfx.gpu.device import Blend, Device
from gfx.gpu.enums import GL
from gfx.gpu.native import Gl
from gfx.gpu.output import Output
from gfx.gpu.resources import Texture
from gfx.gpu.scope import HostScope, Scope
from gfx.gpu.shader import SCREEN_VERTEX

Rectangle: TypeAlias = tuple[int, int, int, int]
Fit: TypeAlias = Literal["stretch", "contain", "integer"]

_SRGB_FORMATS = range(GL.SRGB, GL.SRGB + 16)  # Plain, luminance and compressed.


class _Sampled(NamedTuple):
    """A host's texture, as much like a `Texture` as a sampler needs."""

    functions: Gl
    name: int

    @property
    def gl(self) -> _Sampled:
        return self

    def use(self, unit: int) -> None:
        self.functions.ActiveTexture(GL.TEXTURE0 + unit)
        self.functions.BindTexture(GL.TEXTURE_2D, self.name)


class _Window:
    """Its size in one frame. On X11, each question about it waits for the server."""

    frame: int | None = None
    size: Size


def capture(canvas: Canvas, source: Foreign, size: Size, mipmaps: bool) -> Texture:
    """A copy of a host's picture, top row first unless it `is_multisampled`."""
    method = _copy_texture if source.is_texture else _copy_framebuffer
    copy = method(canvas, _scope_for(canvas.device, source), source, size, mipmaps)
    if mipmaps:
        copy.gl.build_mipmaps()
    return copy


def is_multisampled(canvas: Canvas, source: Foreign) -> bool:
    """Not every driver can turn such a framebuffer over as it resolves it."""
    if source.is_texture:
        return False
    scope = _scope_for(canvas.device, source)
    scope.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, _framebuffer(scope, source))
    return scope.gl.ask("GetIntegerv", GL.SAMPLES) > 0


def extent(canvas: Canvas, source: Foreign) -> Size:
    """The size of a host's texture or framebuffer as it is now."""
    scope = _scope_for(canvas.device, source)
    gl = scope.gl
    if source.is_texture:
        size = _texture_size(gl, source.name or 0)
        return source.region[2:] if source.region else size
    name = _framebuffer(scope, source)
    return _framebuffer_size(gl, name) if name else _window_size(canvas, scope)


def present(
    output: Output, target: Foreign, area: Rectangle | None, fit: Fit, blend: bool
) -> Rectangle:
    """Draws a frame into an area of a framebuffer, and returns where it landed."""
    canvas, (width, height) = output.canvas, output.canvas.size
    device, size = canvas.device, extent(canvas, target)
    canvas.shared(_Window).frame = None  # This frame may be drawn again after a resize.
    scope = _scope_for(device, target)
    area = area or (0, 0, *size)
    placed, name, gl = _fitted(canvas.size, area, fit), _framebuffer(scope, target), scope.gl
    redirect = [
        (gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER, name),
        (gl.Viewport, *area),
        (gl.Scissor, *area),  # Mesa 25.0's llvmpipe lets a large triangle spill past the viewport.
        (gl.Enable, GL.SCISSOR_TEST),
    ]
    opaque = name == 0 and not blend
    mix: Blend = "alpha" if blend else "replace"
    if not (image := output.to_present(area[2:] == canvas.size)):
        canvas.paint_host(redirect, output.shown(bool(blend), opaque), mix)
        return placed
    values = {
        "gfx_size": canvas.size,
        "image": image,
        "placed": placed,
        "whole": not (placed[2] % width or placed[3] % height),
        "blend": blend,
        "opaque": opaque,
    }
    program = device.program(SCREEN_VERTEX, "present.frag", values)
    device.draw(program, [values], (), mix, redirect=redirect)
    return placed


def _fitted(size: Size, area: Rectangle, fit: Fit) -> Rectangle:
    x, y, width, height = area
    if fit == "stretch":
        return area
    scale = min(width / size[0], height / size[1])
    if fit == "integer" and scale >= 1:
        scale = int(scale)
    across, down = max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
    return x + (width - across) // 2, y + (height - down) // 2, across, down


def _copy_texture(
    canvas: Canvas, scope: Scope, source: Foreign, size: Size, mipmaps: bool
) -> Texture:
    """By drawing, which unlike a blit reads any format and obeys the texture's swizzle."""
    gl = scope.gl
    sampled = _Sampled(gl, source.name or 0)
    sampled.use(0)
    dtype = _format(_level(gl, GL.TEXTURE_RED_TYPE), _level(gl, GL.TEXTURE_RED_SIZE))
    swizzle = "RGBA" if _level(gl, GL.TEXTURE_GREEN_SIZE) else "RRR1"
    srgb = _level(gl, GL.TEXTURE_INTERNAL_FORMAT) in _SRGB_FORMATS
    copy = canvas.device.texture(size, 4, dtype, mipmaps=mipmaps, swizzle=swizzle)
    left, bottom = source.region[:2] if source.region else (0, 0)
    values = {"image": sampled, "corner": (left, bottom + size[1]), "srgb": srgb}
    canvas.fill(copy, "capture.frag", values)
    return copy


def _copy_framebuffer(
    canvas: Canvas, scope: Scope, source: Foreign, size: Size, mipmaps: bool
) -> Texture:
    """By a blit, which also resolves multisampling."""
    gl, name, (width, height) = scope.gl, _framebuffer(scope, source), size
    first, last = (0, height) if is_multisampled(canvas, source) else (height, 0)
    gl.BindFramebuffer(GL.READ_FRAMEBUFFER, name)
    keys = GL.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE
    dtype = _format(*[_attachment(gl, key) for key in keys]) if name else "f1"
    # A screen's alpha is whatever blending left there.
    swizzle = "RGBA" if source.name else "RGB1"
    copy = canvas.device.texture(size, 4, dtype, mipmaps=mipmaps, swizzle=swizzle)
    canvas.device.bind([copy])
    gl.Disable(GL.RASTERIZER_DISCARD)
    gl.BindFramebuffer(GL.READ_FRAMEBUFFER, name)
    chosen = gl.ask("GetIntegerv", GL.READ_BUFFER)
    gl.ReadBuffer(GL.COLOR_ATTACHMENT0 if name else chosen)
    gl.BlitFramebuffer(0, 0, *size, 0, first, width, last, GL.COLOR_BUFFER_BIT, GL.NEAREST)
    gl.ReadBuffer(chosen)
    return copy


def _scope_for(device: Device, thing: Foreign) -> Scope:
    scope = device.scope
    if not (scope.shares(thing.owner) if thing.owner else isinstance(scope, HostScope)):
        what = "texture" if thing.is_texture else "framebuffer" if thing.name else "screen"
        raise GfxError(
            f"This renderer cannot reach that {what}, which is in another OpenGL context. "
            "Make the renderer with Renderer.attach(size), once the host's window is open."
        )
    return scope


def _framebuffer(scope: Any, thing: Foreign) -> int:
    return scope.guards[-1].framebuffer if thing.name is None else thing.name


def _format(kind: int, bits: int) -> str:
    if kind == GL.FLOAT:
        return "f4" if bits > 16 else "f2"
    return "nu2" if bits > 8 else "f1"


def _attachment(gl: Gl, key: int) -> int:
    return gl.ask(
        "GetFramebufferAttachmentParameteriv", GL.READ_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, key
    )


def _level(gl: Gl, key: int, target: int = GL.TEXTURE_2D) -> int:
    return gl.ask("GetTexLevelParameteriv", target, 0, key)


def _window_size(canvas: Canvas, scope: Any) -> Size:
    if not all(scope.binding.surfaces):
        raise GfxError("This context has no window, and no framebuffer is bound")
    window = canvas.shared(_Window)
    if window.frame != canvas.frame:
        # macOS cannot be asked, so there the host's viewport has to do.
        width, height = scope.binding.window_size() or scope.guards[-1].viewport[2:]
        window.frame, window.size = canvas.frame, (max(width, 1), max(height, 1))
    return window.size


def _framebuffer_size(gl: Gl, name: int) -> Size:
    if not gl.IsFramebuffer(name):
        raise GfxError(f"GL framebuffer {name} has been deleted, or is another context's")
    gl.BindFramebuffer(GL.FRAMEBUFFER, name)
    kind = _attachment(gl, GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
    if not kind:
        raise GfxError(f"GL framebuffer {name} has no colour attachment")
    attached = _attachment(gl, GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
    if kind != GL.RENDERBUFFER:
        return _texture_size(gl, attached, multisampled=gl.ask("GetIntegerv", GL.SAMPLES) > 0)
    before = gl.ask("GetIntegerv", GL.RENDERBUFFER_BINDING)
    gl.BindRenderbuffer(GL.RENDERBUFFER, attached)
    side = partial(gl.ask, "GetRenderbufferParameteriv", GL.RENDERBUFFER)
    size = side(GL.RENDERBUFFER_WIDTH), side(GL.RENDERBUFFER_HEIGHT)
    gl.BindRenderbuffer(GL.RENDERBUFFER, before)
    return size


def _texture_size(gl: Gl, name: int, multisampled: bool = False) -> Size:
    if not gl.IsTexture(name):
        raise GfxError(f"GL texture {name} has been deleted, or is another context's")
    target = GL.TEXTURE_2D_MULTISAMPLE if multisampled else GL.TEXTURE_2D
    binding = GL.TEXTURE_BINDING_2D_MULTISAMPLE if multisampled else GL.TEXTURE_BINDING_2D
    before = gl.ask("GetIntegerv", binding)
    gl.BindTexture(target, name)
    if gl.ask("GetIntegerv", binding) != name:
        gl.GetError()
        raise GfxError(f"GL texture {name} must be a plain two-dimensional one")
    size = _level(gl, GL.TEXTURE_WIDTH, target), _level(gl, GL.TEXTURE_HEIGHT, target)
    gl.BindTexture(target, before)
    return size
