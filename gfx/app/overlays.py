"""The two ways to draw the panel over a game: into its frame, or over its window."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

from gfx.core.camera import Size
from gfx.gpu.base import Pass
from gfx.gpu.frame import Frame
from gfx.gpu.hosts import Rectangle
from gfx.gpu.output import Output
from gfx.gpu.renderer import Renderer


class FrameOverlay:
    """Draws with the game's renderer but outside its graph, so that its plan and cache stay."""

    def __init__(self) -> None:
        self._memos: dict[Hashable, Any] = {}
        self._last: Output | None = None

    def draw(self, overlay: Pass, scene: Output) -> Output:
        form, self._last = (self._last or scene).form, None  # Its textures can be used again.
        canvas, scope = scene.canvas.at(), scene.canvas.device.scope
        with scope:
            scope.guard_more(scene=True)
            canvas.begin({}, self._memos)
            picture, self._memos = overlay.draw(canvas), canvas.memos
            self._last = Output(canvas, picture, form)
        return self._last


class WindowOverlay:
    """Has a renderer of the window's size, for a game whose frame has fewer pixels than that."""

    def __init__(self, has_opengl: bool) -> None:
        self.renderer = Renderer.attach((1, 1)) if has_opengl else Renderer((1, 1))
        self._sheet: Any = None

    def draw(self, overlay: Pass, pixels: Size, surface: Any) -> None:
        self.renderer.resize(pixels)
        frame = self.renderer.render(overlay, 0)
        if surface is None:
            frame.draw(blend=True)
            return
        pygame = sys.modules["pygame"]
        if self._sheet is None or self._sheet.get_size() != pixels:
            self._sheet = pygame.Surface(pixels, pygame.SRCALPHA)
        frame.copy_to(self._sheet)
        surface.blit(self._sheet, (0, 0))


class PanelFrame(Frame):
    """A scene's frame, perhaps with other pixels. It reports where in the window it is drawn."""

    def __init__(
        self, frame: Frame, pixels: Output | None, on_draw: Callable[[Size, Rectangle], None]
    ) -> None:
        super().__init__(lambda: (own := frame._output()) and (pixels or own), frame.size)
        self._on_draw = on_draw

    def draw(self, target: Any = None, **options: Any) -> Rectangle:
        landed = super().draw(target, **options)
        if target is None:
            self._on_draw(self.size, landed)
        return landed
