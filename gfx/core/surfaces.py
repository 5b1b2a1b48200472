"""The memory of pygame Surfaces. Whoever has one has imported pygame, so gfx never does."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# By the masks of red, green and blue: which byte of a pixel holds each.
_ORDERS = {(0xFF, 0xFF00, 0xFF0000): "RGB", (0xFF0000, 0xFF00, 0xFF): "BGR"}


def is_surface(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("pygame"), "Surface", ()))


def has_plain_window() -> bool:
    """Whether pygame shows a window that was opened without OPENGL."""
    pygame = sys.modules.get("pygame")
    if not (pygame and pygame.display.get_surface()) or pygame.display.get_driver() == "dummy":
        return False
    try:
        # The window's flags cannot tell, as SDL adds OPENGL to draw a plain window with it.
        pygame.display.update([])
    except pygame.error:  # Only an OPENGL window refuses that.
        return False
    return True


def byte_order(surface: Any) -> str | None:
    """The first three bytes of a four-byte pixel, "RGB" or "BGR"; None for other formats."""
    return _ORDERS.get(surface.get_masks()[:3]) if surface.get_bytesize() == 4 else None


def has_alpha(surface: Any) -> bool:
    return bool(surface.get_masks()[3] and surface.get_flags() & sys.modules["pygame"].SRCALPHA)


def memory(surface: Any) -> NDArray[np.uint8]:
    """The (H, W, 4) bytes of a 32-bit Surface, which stays locked while they are referred to."""
    return np.asarray(surface.get_view("2")).T[..., None].view(np.uint8)


def read_surface(surface: Any) -> tuple[NDArray[np.uint8], str]:
    """What a blit would show of a Surface, and its swizzle. The usual formats are not copied."""
    order = byte_order(surface)
    if order and surface.get_colorkey() is None and surface.get_alpha() in (None, 255):
        return memory(surface), order + ("A" if has_alpha(surface) else "1")
    pygame = sys.modules["pygame"]
    plain = pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
    plain.blit(surface, (0, 0))
    return read_surface(plain)


class SurfaceCopy:
    """Notices edits. It is quick even for a small Surface, because a game may have a thousand."""

    def __init__(self, surface: Any) -> None:
        pixels, *settings = _state(surface)
        self._state = bytearray(pixels), *settings

    def matches(self, value: Any) -> bool:
        try:
            return self._state == _state(value)
        except (AttributeError, RuntimeError):  # It is no Surface, or its display has been closed.
            return False


def _state(surface: Any) -> tuple[Any, ...]:
    # The buffer of a subsurface would span its neighbours on the sheet.
    pixels = (surface.copy() if surface.get_parent() else surface).get_buffer()
    layout = surface.get_palette() if surface.get_bytesize() == 1 else surface.get_masks()
    return pixels, surface.get_size(), layout, surface.get_alpha(), surface.get_colorkey()


def write_surface(surface: Any, read_into: Callable[[NDArray[np.uint8], str], None]) -> None:
    """Has `read_into(pixels, swizzle)` fill a Surface: directly, if its format is a usual one."""
    order, alpha = byte_order(surface), "A" if has_alpha(surface) else "1"
    width, height = surface.get_size()
    if order and surface.get_pitch() == 4 * width:
        return read_into(memory(surface), order + alpha)
    pixels = np.empty((height, width, 4), np.uint8)
    read_into(pixels, (order or "RGB") + alpha)
    if order:
        memory(surface)[:] = pixels
    else:  # SDL converts. It must neither blend nor clip.
        source = sys.modules["pygame"].image.frombuffer(pixels, (width, height), "RGBA")
        source.set_alpha(None)
        clip = surface.get_clip()
        surface.set_clip(None)
        surface.blit(source, (0, 0))
        surface.set_clip(clip)
