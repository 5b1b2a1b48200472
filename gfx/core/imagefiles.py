"""Image files and PIL images as arrays, the way that a viewer shows them, and back."""

import io
import os
import warnings
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageOps

from gfx.core import png
from gfx.core.errors import BadValueError
from gfx.core.files import PathLike, write_bytes
from gfx.core.size import MAX_PIXELS, MAX_SIDE

File: TypeAlias = PathLike | BinaryIO

DEFAULT_QUALITY = 90
OPAQUE_FORMATS = ("JPEG", "PPM", "PCX", "EPS")

_TOO_LARGE = f"is too large: the limit is {MAX_SIDE} pixels a side and {MAX_PIXELS:,} in all"
# A profile that moves none of these colours by more than a level is sRGB under another name.
_PROBE = (51 * np.indices((6, 6, 6)).reshape(3, 1, -1).transpose(1, 2, 0)).astype(np.uint8)


def check_extent(width: int, height: int) -> None:
    if not (width and height):
        raise BadValueError("has no pixels")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise BadValueError(f"{_TOO_LARGE}, and this is {width}x{height}")


def read_image(source: File | PIL.Image.Image) -> NDArray[Any]:
    """(H, W, C) uint8, uint16 or float32, upright: grey or RGB, then perhaps alpha."""
    return in_srgb(*read_stored(source))


def read_stored(source: File | PIL.Image.Image) -> tuple[NDArray[Any], bytes | None]:
    """The same before its colour profile is applied, and that profile."""
    try:
        if isinstance(source, PIL.Image.Image):
            key, profile = source.info.get("transparency"), source.info.get("icc_profile")
            return _keyed(_samples(source), key), profile
        if isinstance(source, io.IOBase) and not source.seekable():
            source = io.BytesIO(source.read())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", PIL.Image.DecompressionBombWarning)
            return _read_file(source)
    except BadValueError:
        raise
    except PIL.Image.DecompressionBombError:
        raise BadValueError(_TOO_LARGE) from None
    except PIL.UnidentifiedImageError:
        raise BadValueError("is not an image in any format that Pillow reads") from None
    except Exception as error:  # Pillow's decoders meet damage with errors of every type.
        raise BadValueError(f"cannot be read: {getattr(error, 'strerror', 0) or error}") from None


def in_srgb(samples: NDArray[Any], profile: bytes | None) -> NDArray[Any]:
    """Samples converted from an ICC profile, in 8 bits; the very same if that changes nothing."""
    if not profile or samples.dtype.kind == "f":
        return samples
    colors = 3 if samples.shape[2] > 2 else 1
    try:
        probe = _PROBE[..., :colors]
        if np.abs(_converted(probe, profile).astype(int) - probe).max() <= 1:
            return samples
    except BadValueError:  # Viewers pass over a profile that is damaged, or is for other channels.
        return samples
    top = (samples >> 8 * (samples.itemsize - 1)).astype(np.uint8)
    return np.dstack([_converted(top[..., :colors], profile), top[..., colors:]])


def _converted(colors: NDArray[np.uint8], profile: bytes) -> NDArray[np.uint8]:
    from PIL import ImageCms  # Slow to import, and seldom wanted.

    height, width, channels = colors.shape
    mode = {1: "L", 3: "RGB", 4: "CMYK"}[channels]
    image = PIL.Image.frombytes(mode, (width, height), colors.tobytes())
    srgb = ImageCms.createProfile("sRGB")
    try:
        return np.asarray(
            ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
        )
    except ImageCms.PyCMSError as error:
        raise BadValueError(f"cannot be read through its colour profile: {error}") from None


def _read_file(file: File) -> tuple[NDArray[Any], bytes | None]:
    with PIL.Image.open(file) as image:
        check_extent(*image.size)
        profile = image.info.get("icc_profile")
        if image.format != "PNG":
            return _keyed(_samples(image), image.info.get("transparency")), profile
        chunks = png.Png(_contents(file))
        if chunks.depth < 16 or chunks.channels == 1:
            return _keyed(_samples(image), chunks.clear_color), profile
    # Pillow keeps only the high byte of 16-bit colour.
    high, low = (_samples(PIL.Image.open(io.BytesIO(half))) for half in chunks.split_bytes())
    return _keyed(high.astype(np.uint16) << 8 | low, chunks.clear_color), profile


def _contents(file: File) -> bytes:
    if isinstance(file, str | os.PathLike):
        return Path(file).read_bytes()
    file.seek(0)
    return file.read()


def _samples(image: PIL.Image.Image) -> NDArray[Any]:
    check_extent(*image.size)
    image = ImageOps.exif_transpose(image)
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        return _converted(np.asarray(image), profile)
    if image.mode.startswith("I"):
        return np.atleast_3d(np.asarray(image).clip(0, 65535).astype(np.uint16))
    if image.mode not in ("L", "LA", "RGB", "RGBA", "F"):
        image = image.convert({"1": "L", "La": "LA"}.get(image.mode, "RGBA"))
    return np.atleast_3d(np.asarray(image))


def _keyed(samples: NDArray[Any], key: Any) -> NDArray[Any]:
    """Adds an alpha that hides one colour. A palette's transparency is already in its alpha."""
    if key is None or samples.shape[2] != np.size(key) or samples.dtype.kind == "f":
        return samples
    shown = (samples != np.asarray(key)).any(axis=2, keepdims=True)
    return np.dstack([samples, shown.astype(samples.dtype) * np.iinfo(samples.dtype).max])


def image_format(path: Path) -> str | None:
    """Pillow's name for the format that a file's extension stands for, if it can write that."""
    if path.suffix.lower() == ".png":  # The look-up is slow, as it imports every plugin.
        return "PNG"
    kind = PIL.Image.registered_extensions().get(path.suffix.lower())
    return kind if kind in PIL.Image.SAVE else None


def save_image(
    pixels: NDArray[Any], path: PathLike, quality: float = DEFAULT_QUALITY, **options: Any
) -> None:
    """Saves 8-bit RGBA or 16-bit grey. A format that has no alpha gets the picture over black.

    `options` are Pillow's. With none, a PNG is written quickly rather than small.
    """
    if not (kind := image_format(Path(path))):
        raise BadValueError(f"Cannot write {path}: end its name in .png, .jpg, .webp or the like")
    try:
        contents = encode_image(pixels, kind, quality, **options)
    except (OSError, ValueError) as error:  # The picture is too large for the format, say.
        raise BadValueError(f"Cannot write {path}: {error}") from None
    write_bytes(path, contents)


def encode_image(pixels: NDArray[Any], kind: str, quality: float, **options: Any) -> bytes:
    """A file's contents. Given a real file, Pillow does not notice that the disk has filled up."""
    if kind == "PNG" and pixels.shape[2:] == (4,) and not options:
        size = pixels.shape[1], pixels.shape[0]
        return png.start(size) + png.chunk(b"IDAT", png.compress(pixels)) + png.END
    image, file = PIL.Image.fromarray(pixels), io.BytesIO()
    if kind in OPAQUE_FORMATS:
        image = PIL.Image.fromarray(over_black(pixels)).convert("RGB")
    if kind in ("JPEG", "WEBP", "AVIF"):
        options["quality"] = round(quality)
    if kind == "WEBP" and quality == 100:
        options |= {"lossless": True, "quality": 50}  # Here that is how hard it tries.
    image.save(file, kind, **options)
    return file.getvalue()


def over_black(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """RGBA pixels as a viewer shows them on a black page."""
    if pixels[..., 3].min() == 255:
        return pixels
    image = PIL.Image.fromarray(pixels)
    return np.asarray(PIL.Image.alpha_composite(PIL.Image.new("RGBA", image.size, "black"), image))
