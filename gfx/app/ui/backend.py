"""Dear ImGui's input, and its output as a pass, so that it shows wherever a frame does."""

import ctypes
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import truediv
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from imgui_bundle import imgui, implot
from numpy.typing import NDArray

from gfx.app.events import Events
from gfx.app.ui import theme
from gfx.app.ui.fonts import Fonts
from gfx.core.camera import Size
from gfx.gpu.base import Pass
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.device import Stream
from gfx.gpu.picture import Picture, Space
from gfx.gpu.resources import Texture

PICTURE_ID = 1 << 30
"""The texture number that stands for the scene's picture."""

# ImDrawVert, one attribute at a time.
_LAYOUTS = {"position": "2f 12x/v", "corner_uv": "8x 2f 4x/v", "corner_color": "16x 4f1/v"}


class Batch(NamedTuple):
    image: NDArray[np.uint8] | Texture | None
    clip: tuple[float, ...]
    first: int
    vertices: int


class Overlay(Pass):
    """One frame of the panel."""

    def set(self, points: tuple[float, float], corners: NDArray[Any], batches: list[Batch]) -> None:
        self._content = points, corners, batches
        self.touch()

    def draw(self, canvas: Canvas) -> Picture:
        points, corners, batches = self.origin._content
        target = canvas.target(dtype="f1", clear=CLEAR)
        buffer = canvas.device.buffer(corners)
        streams = {name: Stream(buffer, layout) for name, layout in _LAYOUTS.items()}
        for image, clip, first, vertices in batches:
            canvas.draw(
                target,
                "panel/panel.vert",
                "panel/panel.frag",
                {"points": points, "clip": clip, "image": image},
                streams,
                first=first,
                vertices=vertices,
                primitive="triangles",
                blend="alpha",
            )
        return Picture.of(target, Space.DATA)  # Already sRGB, so not to be encoded again.


class Backend:
    """An ImGui context of its own, so that a game may have another."""

    def __init__(self, events: Events) -> None:
        self.overlay = Overlay()
        self._events = events
        self._atlases: dict[int, NDArray[np.uint8]] = {}
        self._last_frame = perf_counter()
        self._context: Any = imgui.create_context()
        self._plots: Any = implot.create_context()
        with self._current():
            io = imgui.get_io()
            io.set_ini_filename(None)
            io.config_mac_osx_behaviors = False  # Both Cmd and Ctrl arrive as Ctrl.
            io.config_drag_click_to_input_text = True
            io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
            self._fonts = Fonts()
            theme.install()

    def points(self, pixels: Size) -> tuple[float, float]:
        """The size of the window in the panel's units."""
        width, height = self._events.window_size() if self._events.window_size else pixels
        return max(width, 1), max(height, 1)

    @contextmanager
    def frame(self, pixels: Size, picture: Texture | None, texts: Iterable[str]) -> Iterator[None]:
        """Widgets are made inside this, and end up in `overlay`. `texts` may need new fonts."""
        with self._current():
            io, now, points = imgui.get_io(), perf_counter(), self.points(pixels)
            io.display_size = imgui.ImVec2(*points)
            io.display_framebuffer_scale = imgui.ImVec2(*map(truediv, pixels, points))
            io.delta_time, self._last_frame = max(now - self._last_frame, 1e-6), now
            self._fonts.cover([*texts, *(e[1] for e in self._events.queue if e[0] == "text")])
            self._forward_events(io)
            imgui.new_frame()
            yield
            imgui.render()
            self._update_atlases()
            self.overlay.set(points, *self._gather(picture))

    def close(self) -> None:
        if self._context:
            implot.destroy_context(self._plots)
            imgui.destroy_context(self._context)
            self._context = None

    @contextmanager
    def _current(self) -> Iterator[None]:
        other, other_plots = imgui.get_current_context(), implot.get_current_context()
        imgui.set_current_context(self._context)
        implot.set_current_context(self._plots)
        try:
            yield
        finally:
            if other:
                imgui.set_current_context(other)
            if other_plots:
                implot.set_current_context(other_plots)

    def _forward_events(self, io: imgui.IO) -> None:
        for kind, *details in self._events.queue:
            if kind == "text":
                io.add_input_characters_utf8(*details)
            elif kind != "key":
                getattr(io, f"add_{kind}_event")(*details)
            elif key := imgui.Key.__members__.get(details[0]):
                io.add_key_event(key, details[1])
        self._events.queue.clear()

    def _update_atlases(self) -> None:
        """A new array for each change, as the canvas uploads an array once."""
        status = imgui.ImTextureStatus
        for atlas in imgui.get_platform_io().textures:
            if atlas.status in (status.want_create, status.want_updates):
                pixels = np.array(atlas.get_pixels_array()).reshape(atlas.height, atlas.width, 4)
                self._atlases[atlas.unique_id + 1] = pixels
                atlas.set_tex_id(atlas.unique_id + 1)
                atlas.set_status(status.ok)
            elif atlas.status == status.want_destroy:
                self._atlases.pop(atlas.unique_id + 1, None)
                atlas.set_tex_id(0)
                atlas.set_status(status.destroyed)

    def _gather(self, picture: Texture | None) -> tuple[NDArray[Any], list[Batch]]:
        """Every triangle's corners, with the indices looked up, and the runs to draw them in."""
        corners, batches, start = [np.empty((0, imgui.VERTEX_SIZE), np.uint8)], [], 0
        for commands in imgui.get_draw_data().cmd_lists:
            vertices = _view(commands.vtx_buffer, imgui.VERTEX_SIZE)
            indices = _view(commands.idx_buffer, imgui.INDEX_SIZE).view(f"u{imgui.INDEX_SIZE}")
            corners.append(vertices.take(indices[:, 0], axis=0))
            for command in commands.cmd_buffer:
                image = self._atlases.get(command.get_tex_id(), picture)
                clip, first = command.clip_rect, start + command.idx_offset
                batches.append(
                    Batch(image, (clip.x, clip.y, clip.z, clip.w), first, command.elem_count)
                )
            start += len(indices)
        return np.concatenate(corners), batches


def _view(vector: Any, width: int) -> NDArray[np.uint8]:
    memory = (ctypes.c_uint8 * (vector.size() * width)).from_address(vector.data_address())
    return np.frombuffer(memory, np.uint8).reshape(-1, width)
