"""A rendered picture, and the ways to get it out."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import index
from pathlib import Path
from typing import Any, get_args

import moderngl
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from gfx.core import surfaces
from gfx.core.camera import Size
from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.files import PathLike, is_path
from gfx.core.foreign import SCREEN, Foreign, foreign
from gfx.core.imagefiles import save_image
from gfx.core.size import MAX_SIDE
from gfx.gpu.hosts import Fit, Rectangle, present
from gfx.gpu.output import Output
from gfx.gpu.picture import Picture


class Frame:
    """One result of `Renderer.render`, valid until that renderer's next.

    While a window is minimised its frames are empty, and drawing or copying them does nothing.
    """

    def __init__(self, output: Callable[[], Output | None], size: Size) -> None:
        self._output = output
        self.size = size
        """In pixels."""

    @property
    def texture(self) -> moderngl.Texture:
        """What `array` reads, on the GPU and so bottom row first. It stays the renderer's."""
        output = self._nonempty()
        device = output.canvas.device
        with device.scope.guarding_all():
            texture = output.flipped
        ctx = device.scope.lend()
        if ctx is device.ctx:
            return texture.gl  # type: ignore[no-any-return]
        # moderngl refuses objects of other contexts, even over the same GL one.
        pool, block = device.pool, texture.block
        if (ctx, block) not in pool.bindings:
            lent = ctx.external_texture(block.gl.glo, texture.size, 4, 0, "f1")
            pool.bind((ctx, block), [block], lent)
        return pool.bindings[ctx, block]  # type: ignore[no-any-return]

    def array(self) -> NDArray[np.uint8]:
        """(height, width, 4) sRGB with straight alpha, top row first."""
        pixels = np.empty((*self.size[::-1], 4), np.uint8)
        self._read_into(pixels, "RGBA")
        return pixels

    def linear(self) -> NDArray[np.float32]:
        """(height, width, 4) linear, premultiplied and unclipped, top row first."""
        output = self._output()
        if output is None:
            return np.empty((*self.size[::-1], 4), np.float32)
        return self._floats(output, output.picture)

    def image(self) -> PIL.Image.Image:
        return PIL.Image.fromarray(self.array())

    def save(self, path: PathLike, bits: int = 8) -> None:
        """Writes an image file, in the format that its extension names.

        With `bits=16` it writes a grey picture, such as a height map, as a PNG or TIFF.
        """
        if not is_path(path):
            raise BadValueError(f"save: {brief(path)} must be a path; image() gives a PIL image")
        output = self._nonempty()
        if bits == 8:
            return save_image(self.array(), path)
        if bits != 16 or Path(path).suffix.lower() not in (".png", ".tif", ".tiff"):
            raise BadValueError(f"save: bits={brief(bits)} must be 8, or 16 for a .png or .tiff")
        levels = np.rint(self._floats(output, output.picture.encoded()).clip(0, 1) * 65535).astype(
            np.uint16
        )
        if (levels[..., :3] != levels[..., :1]).any() or levels[..., 3].min() < 65535:
            raise BadValueError("save: bits=16 is for opaque greys; linear() gives any picture")
        return save_image(levels[..., 0], path)

    def copy_to(self, surface: Any) -> None:
        """Replaces a pygame Surface's pixels. One with no alpha gets the picture over black."""
        if not surfaces.is_surface(surface):
            raise BadValueError(f"copy_to: {brief(surface)} must be a pygame Surface")
        if self._output() is None:
            return
        try:
            size = surface.get_size()
        except RuntimeError as error:  # pygame.error, as for a display that has been closed.
            raise BadValueError(f"copy_to: the Surface cannot be written: {error}") from None
        if size != self.size:
            raise BadValueError(
                f"copy_to: the Surface is {size[0]}x{size[1]} but the frame is "
                f"{self.size[0]}x{self.size[1]}. Call renderer.resize(surface.get_size()) first."
            )
        surfaces.write_surface(surface, self._read_into)

    def draw(
        self,
        target: Any = None,
        *,
        fit: Fit = "stretch",
        viewport: Iterable[int] | None = None,
        blend: bool = False,
    ) -> Rectangle:
        """Draws to a host's framebuffer, by default the bound one, which is usually its window.

        The picture fills the target, or `viewport` in it: (x, y, width, height) from the bottom
        left. `fit="contain"` keeps its shape between black bars, and `"integer"` also enlarges it
        by a whole number. `blend` lays it over what is there. Returns where the picture landed.
        """
        if fit not in get_args(Fit):
            raise BadValueError(f"draw: fit={brief(fit)} is unknown. {suggest(fit, get_args(Fit))}")
        framebuffer = _check_target(target)
        area = None if viewport is None else _check_viewport(viewport)
        output = self._output()
        if output is None:
            return 0, 0, 0, 0
        with output.canvas.device.scope:
            return present(output, framebuffer, area, fit, blend)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.array(), dtype)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG")
        return file.getvalue()

    def _nonempty(self) -> Output:
        output = self._output()
        if output is None:
            raise GfxError(f"This frame has no pixels: its size is {self.size}")
        return output

    def _read_into(self, pixels: NDArray[np.uint8], order: str) -> None:
        if output := self._output():
            device = output.canvas.device
            with device.scope:
                device.scope.guard_more(scene=True)
                device.read(output.drawn(order), pixels)

    def _floats(self, output: Output, picture: Picture) -> NDArray[np.float32]:
        with output.canvas.device.scope.guarding_all():
            output.canvas.paint(target := output.canvas.target(dtype="f4"), picture)
            return output.canvas.read(target)


def _check_target(target: Any) -> Foreign:
    if type(target) is int and 0 <= target < 2**31:
        return Foreign(target)
    try:
        framebuffer = foreign(SCREEN if target is None else target)
    except BadValueError as error:
        raise BadValueError(f"draw: target={brief(target)} {error}") from None
    if framebuffer is None or framebuffer.is_texture:
        raise BadValueError(
            f"draw: target={brief(target)} must be a moderngl, arcade or pyglet framebuffer, or "
            "the GL name of one. For a pygame Surface, use copy_to."
        )
    return framebuffer


def _check_viewport(viewport: Any) -> Rectangle:
    with suppress(TypeError, ValueError):
        x, y, width, height = map(index, viewport)
        if min(width, height) >= 0 and max(abs(x), abs(y), width, height) <= 2 * MAX_SIDE:
            return x, y, width, height
    raise BadValueError(f"draw: viewport={brief(viewport)} must be (x, y, width, height) in pixels")
