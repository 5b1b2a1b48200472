"""Images as textures."""

import moderngl

from gfx.core.camera import view_of
from gfx.core.pixels import Bitmap
from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import COLOR, DATA
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture


def image_texture(
    canvas: Canvas,
    pixels: Bitmap | Texture,
    *,
    mipmaps: bool = True,
    nearest: bool = False,
    repeat: bool = False,
    data: bool = False,
) -> Texture:
    """An image as linear, premultiplied RGBA, which filters without fringes. Row 0 is its top.

    With `data` its numbers are premultiplied but not decoded, as heights and normals want. The
    texture is made once, and kept for as long as the running pass goes on asking for it.
    """
    if data and isinstance(pixels, Bitmap):
        pixels = pixels.stored or pixels
    return canvas.memo(convert, canvas, pixels, mipmaps, nearest, repeat, data)


def upload(canvas: Canvas, pixels: Bitmap, mipmaps: bool = False) -> Texture:
    """An image's own numbers, which shaders read as RGBA whatever their layout."""
    texture = canvas.upload(pixels.array, swizzle=pixels.swizzle, mipmaps=mipmaps)
    if mipmaps:
        texture.gl.build_mipmaps()
    return texture


def is_linear(numbers: Texture) -> bool:
    """Floats are linear and premultiplied. Whole numbers are sRGB with straight alpha."""
    return numbers.dtype in ("f2", "f4")


def convert(
    canvas: Canvas, pixels: Bitmap | Texture, mipmaps: bool, nearest: bool, repeat: bool, data: bool
) -> Texture:
    """`image_texture`, made afresh."""
    numbers = upload(canvas, pixels) if isinstance(pixels, Bitmap) else pixels
    picture, format = Picture.of(numbers), DATA if data else COLOR
    if not is_linear(numbers):
        picture = picture.decoded(format)
    sampling = {"mipmaps": mipmaps, "nearest": nearest, "repeat": repeat}
    texture = canvas.target(numbers.size, 4, None, None, format, **sampling)
    canvas.at(view=view_of(None, numbers.size)).paint(texture, picture)
    if mipmaps:
        texture.gl.build_mipmaps()
        if nearest:
            texture.gl.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.NEAREST
    return texture
