"""Follows the images that a game hands over, without keeping them alive."""

import os
import re
import weakref
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gfx.core.param import Param
from gfx.core.pixels import Bitmap
from gfx.core.surfaces import is_surface


class _Known(NamedTuple):
    bitmap: Bitmap
    seen: Any
    """What an edit is noticed by. None for an image that cannot be edited."""
    owner: object
    """The weak reference that removes this entry."""


class Images:
    """Gives each image as an 8-bit RGBA `Bitmap`. Equal images get the same one."""

    def __init__(self) -> None:
        self._known: dict[tuple[Any, str], _Known] = {}
        self.dropped = 0
        """How many the game has let go of."""

    def bitmap(self, declared: Param[Any, Any], image: Any) -> Bitmap:
        """The image as it is now. `declared` says which argument it was given for."""
        key: tuple[Any, str] = id(image), declared.name
        known = self._known.get(key)
        if known and (known.seen is None or declared.unchanged(image, known.seen)):
            return known.bitmap
        is_path = isinstance(image, str | os.PathLike)
        if is_path and (known := self._known.get(key := (image, declared.name))):
            return known.bitmap
        bitmap, seen = _read(declared, image)
        bitmap = Bitmap(bitmap.rgba(data=declared.name == "normal_map")).interned
        owner = None if is_path else weakref.ref(image, partial(self._drop, key))
        self._known[key] = _Known(bitmap, seen, owner)
        return bitmap

    def copy_of(self, declared: Param[Any, Any], image: Any) -> Any:
        """What `declared.unchanged` compares an image with, or None if it cannot be edited."""
        known = self._known.get((id(image), declared.name))
        return known and known.seen

    def _drop(self, key: tuple[Any, str], _: object) -> None:
        del self._known[key]
        self.dropped += 1


def _read(declared: Param[Any, Any], image: Any) -> tuple[Bitmap, Any]:
    if hasattr(image, "atlas_name"):
        return _arcade_bitmap(image), None
    bitmap = declared.accept(image)
    if bitmap is None:
        raise declared.refuse(image, "must be an image")
    editable = is_surface(image) or isinstance(image, np.ndarray) or hasattr(image, "getpixel")
    return bitmap, declared.remember(image, bitmap) if editable else None


def _arcade_bitmap(texture: Any) -> Bitmap:
    """Arcade flips and turns a texture by reordering its corners, and names it by that order."""
    top_left, top_right = map(int, re.findall(r"\d", texture.atlas_name)[-4:-2])
    pixels = np.asarray(texture.image.convert("RGBA"))
    pixels = pixels[:: -1 if top_left & 2 else 1, :: -1 if top_left & 1 else 1]
    return Bitmap(pixels if top_left ^ top_right == 1 else pixels.swapaxes(0, 1))
