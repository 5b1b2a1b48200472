"""Textures and buffers on loan from the pool."""

from typing import Any

import moderngl
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.errors import GfxError
from gfx.core.size import power_of_two
from gfx.gpu.formats import COLOR
from gfx.gpu.pool import Loan, Pool

NUMPY_TYPES = {"f1": "u1", "nu2": "u2"}
"""moderngl's normalised formats as NumPy knows them. The other formats have the same names."""


def _made(ctx: moderngl.Context, gl: Any, what: str) -> Any:
    """GL reports a failed allocation only when asked."""
    if ctx.error == "GL_OUT_OF_MEMORY":
        gl.release()
        raise GfxError(f"The GPU has no memory left for {what}")
    return gl


def _make_texture(ctx: Any, key: Any) -> tuple[Any, int]:
    size, channels, dtype, nearest, repeat, mipmaps, swizzle = key
    width, height = size
    largest = ctx.info["GL_MAX_TEXTURE_SIZE"]
    if not 0 < min(size) <= max(size) <= largest:
        raise GfxError(f"Cannot make a {width}x{height} texture: this driver allows 1 to {largest}")
    if dtype == "depth":
        return _made(ctx, ctx.depth_texture(size), "a depth buffer"), width * height * 4
    gl = _made(ctx, ctx.texture(size, channels, dtype=dtype), f"{width}x{height} pixels")
    gl.repeat_x = gl.repeat_y = repeat
    gl.swizzle = swizzle
    integers = dtype[0] in "iu"  # They cannot be filtered.
    gl.filter = (moderngl.NEAREST if nearest or integers else moderngl.LINEAR,) * 2
    nbytes = width * height * channels * int(dtype[-1])
    return gl, nbytes * 4 // 3 if mipmaps else nbytes


def _make_buffer(ctx: Any, room: Any) -> tuple[Any, int]:
    return _made(ctx, ctx.buffer(reserve=room, dynamic=True), f"{room:,} bytes"), room


class Texture(Loan):
    """A 2D texture, top row first. Its content is undefined until it is written or drawn to."""

    __slots__ = ("channels", "dtype", "format", "size")

    def __init__(
        self,
        pool: Pool,
        size: Size,
        channels: int,
        dtype: str,
        *,
        nearest: bool = False,
        repeat: bool = False,
        mipmaps: bool = False,
        swizzle: str = "RGBA",
    ) -> None:
        key = size, channels, dtype, nearest, repeat, mipmaps, swizzle
        pool.lend(self, key, _make_texture)
        self.size = size
        self.channels = channels
        self.dtype = dtype
        self.format = COLOR

    @property
    def texel_bytes(self) -> int:
        return self.channels * int(self.dtype[-1])


class Buffer(Loan):
    """Room for at least `nbytes`, rounded up so that growing and shrinking arrays can share."""

    __slots__ = ()

    def __init__(self, pool: Pool, nbytes: int) -> None:
        pool.lend(self, power_of_two(max(nbytes, 256)), _make_buffer)


def texture_format(pixels: NDArray[Any]) -> str:
    """The moderngl format in which an array's numbers reach a shader."""
    name = pixels.dtype.str[1:]
    return next((gl for gl, numpy in NUMPY_TYPES.items() if numpy == name), name)
