"""The kind of parameter that holds an image."""

from __future__ import annotations

import io
import os
from collections.abc import Hashable
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.changes import ArrayCopy
from gfx.core.color import linear_to_srgb
from gfx.core.errors import BadValueError, brief
from gfx.core.foreign import is_foreign
from gfx.core.imagefiles import check_extent, in_srgb, read_stored
from gfx.core.param import Follower, Param
from gfx.core.surfaces import SurfaceCopy, is_surface, read_surface

SWIZZLES = {1: "RRR1", 2: "RRRG", 3: "RGB1", 4: "RGBA"}
"""By the number of channels: grey, grey and alpha, colour, colour and alpha."""
FORMS = "a path, a PIL image, a pygame Surface, or an (H, W) or (H, W, 1 to 4) array"

_interned: WeakValueDictionary[Hashable, Bitmap] = WeakValueDictionary()


class Bitmap:
    """An image that is read once, and so is never compared with its source again.

    It takes whatever `Image` does, but for a host's textures. `array` is (H, W, C), top row first,
    laid out as it came; `swizzle` says which of its channels gives red, green, blue and alpha.
    uint8 and uint16 are sRGB with straight alpha; float32 is linear and premultiplied.
    """

    def __init__(self, image: Any) -> None:
        try:
            self._read(image)
        except BadValueError as error:
            raise BadValueError(f"Bitmap: image={brief(image)} {error}") from None

    def _read(self, image: Any, forms: str = FORMS) -> Bitmap:
        self.stored: Bitmap | None = None
        """The file's own numbers, for heights and normals, if a colour profile has changed them."""
        if isinstance(image, str | os.PathLike | io.IOBase | PIL.Image.Image):
            stored, profile = read_stored(image)  # type: ignore[arg-type]
            image = in_srgb(stored, profile)
            self.stored = None if image is stored else Bitmap(stored)
        samples, self.swizzle = _samples(image, forms)
        self._copy = ArrayCopy(samples)
        self.size: Size = samples.shape[1], samples.shape[0]
        self.linear = samples.dtype.kind == "f"
        self._full = 1 if self.linear else np.iinfo(samples.dtype).max
        return self

    @property
    def array(self) -> NDArray[Any]:
        return self._copy.array

    def __repr__(self) -> str:
        return f"<a {self.size[0]}x{self.size[1]} image>"

    @cached_property
    def alpha(self) -> NDArray[np.float32]:
        """(H, W), from 0 to 1."""
        if self.swizzle[3] == "1":
            return np.ones(self.array.shape[:2], np.float32)
        return np.asarray(self.array[..., -1] / self._full, np.float32)

    @cached_property
    def is_clear(self) -> bool:
        """Whether all of it is transparent."""
        return not self.alpha.any()

    def rgba(self, data: bool = False) -> NDArray[np.uint8]:
        """(H, W, 4) bytes with straight alpha: sRGB, or for `data` the image's own numbers."""
        if data and self.stored:
            return self.stored.rgba()
        pixels = self.array[..., ["RGBA".index(c) for c in self.swizzle.replace("1", "R")]]
        if pixels.dtype != np.uint8:
            unit = np.nan_to_num(pixels / self._full)
            if self.linear and not data:
                unit[..., :3] = linear_to_srgb(unit[..., :3] / self.alpha[..., None].clip(1e-6))
            pixels = np.rint(unit.clip(0, 1) * 255).astype(np.uint8)
        if self.swizzle[3] == "1":
            pixels[..., 3] = 255
        return pixels

    @property
    def interned(self) -> Bitmap:
        """The one bitmap that stands for all equal ones, so that their users can share a draw."""
        return _interned.setdefault(self._fingerprint, self)

    @cached_property
    def _fingerprint(self) -> Hashable:
        return (
            self.array.shape,
            self.array.dtype,
            self.swizzle,
            sha256(self.array.tobytes()).digest(),
        )

    def shows(self, image: Any) -> bool:
        """Whether an array has the same pixels."""
        try:
            samples, swizzle = _samples(image)
        except BadValueError:
            return False
        return swizzle == self.swizzle and self._copy.matches(samples)


class SurfaceView(Bitmap):
    """A Surface as it is during one frame, with no copy. Only `array` locks the Surface."""

    stored, linear, _full = None, False, 255

    def __init__(self, surface: Any) -> None:
        self._surface, self.swizzle = surface, _samples(surface)[1]
        self.size = surface.get_size()

    @property
    def array(self) -> NDArray[Any]:
        return _samples(self._surface)[0]


class Pixels(Param[Any, Bitmap]):
    """A path, open file, PIL image, array, pygame Surface or `Bitmap`. Passes see a `Bitmap`."""

    forms = FORMS

    def check(self, value: Any) -> Any:
        if isinstance(value, Bitmap):
            return value
        return Bitmap.__new__(Bitmap)._read(value, self.forms)

    def mix(self, a: Any, b: Any, share: float) -> Any:
        return a

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        if isinstance(given, os.PathLike):
            given = os.fspath(given)
        if isinstance(given, io.IOBase | Bitmap):
            return self.accept(given), None
        return super().bind(given)

    def remember(self, value: Any, checked: Any) -> Any:
        if is_surface(value):
            return SurfaceCopy(value)
        # The bitmap is a copy already.
        return _Seen(checked) if isinstance(value, np.ndarray) else super().remember(value, checked)

    def unchanged(self, value: Any, seen: Any) -> bool:
        if type(seen) is SurfaceCopy:
            return seen.matches(value)
        return seen.bitmap.shows(value) if type(seen) is _Seen else super().unchanged(value, seen)


class _Seen(NamedTuple):
    bitmap: Bitmap


OptionalPixels: TypeAlias = Annotated[Param[Any, Bitmap | None], Pixels]


def is_image(value: Any) -> bool:
    """Whether `Image` is what a value is meant for."""
    if isinstance(value, str):
        return os.path.splitext(value)[1].lower() in PIL.Image.registered_extensions()  # noqa: PTH122
    kinds = Bitmap, PIL.Image.Image, os.PathLike, io.IOBase
    like_array = hasattr(type(value), "__array__")
    return isinstance(value, kinds) or like_array or is_surface(value) or is_foreign(value)


def _samples(image: Any, forms: str = FORMS) -> tuple[NDArray[Any], str]:
    """An array's or Surface's samples and swizzle, uncopied where that can be."""
    if is_surface(image):
        try:
            check_extent(*image.get_size())
            return read_surface(image)
        except RuntimeError as error:  # pygame.error, as for a display that has been closed.
            raise BadValueError(f"cannot be read: {error}") from None
    shaped = isinstance(image, np.ndarray) and image.ndim in (2, 3)
    if not shaped or image.dtype.kind not in "biuf":
        raise BadValueError(f"must be {forms}")
    array = np.atleast_3d(image)
    if array.shape[2] not in SWIZZLES:
        raise BadValueError(f"must be {forms}, not of shape {array.shape}")
    check_extent(array.shape[1], array.shape[0])
    return _uploadable(array), SWIZZLES[array.shape[2]]


def _uploadable(array: NDArray[Any]) -> NDArray[Any]:
    kind = array.dtype.kind
    if kind == "f":
        with np.errstate(over="ignore"):
            return array.astype(np.float32, copy=False)
    if kind == "b":
        return np.where(array, np.uint8(255), np.uint8(0))
    if kind == "u" and array.itemsize <= 2:
        return array.astype(f"u{array.itemsize}", copy=False)
    if array.min() < 0 or array.max() > 255:
        raise BadValueError("must hold whole numbers from 0 to 255, or be of type uint16")
    return array.astype(np.uint8)
