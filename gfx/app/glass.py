"""Drawing the panel over a game's window, for a game whose frame has fewer pixels than that."""

import sys
from collections.abc import Callable
from typing import Any, Self

from gfx.core.camera import Size
from gfx.gpu.base import Pass
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.frame import Frame
from gfx.gpu.hosts import Rectangle
from gfx.gpu.picture import Picture, Space
from gfx.gpu.renderer import Renderer
from gfx.gpu.resources import Texture


class Glass:
    """A renderer of the window's size, so that the game's own is left as it is."""

    def __init__(self, has_opengl: bool) -> None:
        self._renderer = Renderer.attach((1, 1)) if has_opengl else Renderer((1, 1))
        self._sheet: Any = None

    def draw(self, overlay: Pass, pixels: Size, surface: Any) -> None:
        self._renderer.resize(pixels)
        frame = self._renderer.render(overlay, 0)
        if surface is None:
            frame.draw(blend=True)
            return
        pygame = sys.modules["pygame"]
        if self._sheet is None or self._sheet.get_size() != pixels:
            self._sheet = pygame.Surface(pixels, pygame.SRCALPHA)
        frame.copy_to(self._sheet)
        surface.blit(self._sheet, (0, 0))

    def close(self) -> None:
        self._renderer.close()


class EnlargedFrame(Frame):
    """A frame that tells where in the window it was drawn."""

    def __init__(self, frame: Frame, tell: Callable[[Size, Rectangle], None]) -> None:
        vars(self).update(vars(frame))
        self._tell = tell

    def draw(self, target: Any = None, **options: Any) -> Rectangle:
        landed = super().draw(target, **options)
        if target is None:
            self._tell(self.size, landed)
        return landed


class LastPicture(Pass):
    """Shows the last frame that could be drawn, or nothing if there was none."""

    def show(self, texture: Texture | None) -> Self:
        self._texture = texture
        return self

    def draw(self, canvas: Canvas) -> Picture:
        texture = self.origin._texture
        if texture is None or texture.size != canvas.size:
            texture = canvas.target(dtype="f1", clear=CLEAR)
        return Picture.of(texture, Space.DATA)  # Already sRGB.
