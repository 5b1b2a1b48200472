"""What moderngl cannot ask or do: all of gfx's ctypes.

That is the window system's part (which context is current, how large its window is) and plain GL
calls, for reading and restoring a host's state.
"""

from __future__ import annotations

import ctypes
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from ctypes import byref, c_double, c_float, c_int, c_void_p
from functools import cache, cached_property
from itertools import starmap
from operator import call
from typing import Any, NamedTuple, TypeAlias

from gfx.core.camera import Size
from gfx.gpu.enums import GL

Handle: TypeAlias = int | None
Call: TypeAlias = tuple[Any, ...]
"""A function, and then its arguments."""
Query: TypeAlias = tuple[str, tuple[int, ...], int]
"""A glGet function's name, its arguments, and how many 32-bit words it writes."""

_load = getattr(ctypes, "WinDLL", ctypes.CDLL)
# Keeping the GIL makes a call cheaper. 32-bit Windows has a convention of its own.
_FUNCTION_TYPE = ctypes.PYFUNCTYPE
if sys.platform == "win32" and sys.maxsize < 2**32:
    _FUNCTION_TYPE = ctypes.WINFUNCTYPE

_EGL_DRAW, _EGL_READ = 0x3059, 0x305A
_EGL_SIZE, _GLX_SIZE = (0x3057, 0x3056), (0x801D, 0x801E)


class WindowSystem(NamedTuple):
    """EGL, GLX, WGL or CGL."""

    context: Callable[[], Handle]
    surfaces: Callable[[], tuple[Handle, ...]]
    """What `make_current` takes before the context."""
    make_current: Callable[..., int]
    address: Callable[[str], Handle]
    window_size: Callable[..., Size | None]
    """Of the surfaces; None if this system has no way to ask."""


class Binding(NamedTuple):
    """A context as it was current."""

    system: WindowSystem
    surfaces: tuple[Handle, ...]
    context: int

    def window_size(self) -> Size | None:
        return self.system.window_size(*self.surfaces)


def current() -> Binding | None:
    """This thread's context, whoever made it."""
    for system in _systems():
        if context := system.context():
            return Binding(system, system.surfaces(), context)
    return None


def switch(before: Binding | None, after: Binding | None) -> bool:
    """Makes `after` current, or failing that nothing. GLX and EGL refuse to displace each other."""
    if after and (before is None or before.system is after.system):
        if after.system.make_current(*after.surfaces, after.context):
            return True
        after = None
    if before:
        display = before.surfaces[:1]
        before.system.make_current(*display, *[None] * (len(before.surfaces) + 1 - len(display)))
    return bool(after and switch(None, after))


def run(calls: Iterable[Call]) -> None:
    deque(starmap(call, calls), maxlen=0)  # The loop is in C.


class Gl:
    """The GL functions of the current context, without their prefix: `gl.Viewport(0, 0, 8, 8)`.

    It is also a loader for `moderngl.init_context`, of a context that is never moderngl's to free.
    """

    def __init__(self, system: WindowSystem) -> None:
        self._address = system.address

    def __getattr__(self, name: str) -> Any:
        if not name[0].isupper():
            raise AttributeError(name)
        # Undeclared arguments are passed as ints, at half the cost of declared ones.
        result = ctypes.c_bool if name.startswith("Is") else c_int
        kind = _FUNCTION_TYPE(result, *_TYPED.get(name, ()))
        function = vars(self)[name] = kind(self.load_opengl_function(f"gl{name}"))
        return function

    @cached_property
    def version(self) -> tuple[int, ...]:
        return tuple(self.ask("GetIntegerv", part) for part in (GL.MAJOR_VERSION, GL.MINOR_VERSION))

    def ask(self, name: str, *arguments: int) -> int:
        """Calls a function whose last argument points to one number, and returns that."""
        answer = c_int()
        getattr(self, name)(*arguments, byref(answer))
        return answer.value

    def reader(self, queries: Sequence[Query]) -> Callable[[], bytes]:
        """A function that gives the answers to many queries, end to end, as fast as ctypes can."""
        words = (c_int * sum(count for _, _, count in queries))()
        calls, offset = [], 0
        for name, arguments, count in queries:
            calls.append((getattr(self, name), *arguments, *[byref(words, offset)] * bool(count)))
            offset += 4 * count

        def read() -> bytes:
            run(calls)
            return bytes(words)

        return read

    def load_opengl_function(self, name: str) -> int:
        return self._address(name) or 0

    def __enter__(self) -> None: ...
    def __exit__(self, *exception: object) -> None: ...
    def release(self) -> None: ...


_TYPED: dict[str, tuple[type[Any], ...]] = {
    "ClearColor": (c_float,) * 4,
    "ClearDepth": (c_double,),
    "DepthRange": (c_double,) * 2,
}


def _function(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, arguments
    return function


def _exported(library: ctypes.CDLL, name: str) -> Handle:
    return ctypes.cast(getattr(library, name, None), c_void_p).value  # type: ignore[arg-type]


def _size_query(library: ctypes.CDLL, name: str, keys: tuple[int, int]) -> Callable[..., Size]:
    query = _function(library, name, None, c_void_p, c_void_p, c_int, c_void_p)

    def size(display: Handle, surface: Handle, _: Handle) -> Size:
        width, height = c_int(), c_int()
        if surface:
            query(display, surface, keys[0], byref(width))
            query(display, surface, keys[1], byref(height))
        return width.value, height.value

    return size


def _egl() -> WindowSystem:
    egl = _load("libEGL.so.1")
    display = _function(egl, "eglGetCurrentDisplay", c_void_p)
    surface = _function(egl, "eglGetCurrentSurface", c_void_p, c_int)
    address = _function(egl, "eglGetProcAddress", c_void_p, ctypes.c_char_p)
    return WindowSystem(
        _function(egl, "eglGetCurrentContext", c_void_p),
        lambda: (display(), surface(_EGL_DRAW), surface(_EGL_READ)),
        _function(egl, "eglMakeCurrent", c_int, *[c_void_p] * 4),
        lambda name: address(name.encode()),
        _size_query(egl, "eglQuerySurface", _EGL_SIZE),
    )


def _glx() -> WindowSystem:
    glx = _load("libGL.so.1")
    display, draw, read = (
        _function(glx, f"glXGetCurrent{name}", c_void_p)
        for name in ("Display", "Drawable", "ReadDrawable")
    )
    address = _function(glx, "glXGetProcAddress", c_void_p, ctypes.c_char_p)
    return WindowSystem(
        _function(glx, "glXGetCurrentContext", c_void_p),
        lambda: (display(), draw(), read()),
        _function(glx, "glXMakeContextCurrent", c_int, *[c_void_p] * 4),
        lambda name: address(name.encode()),
        _size_query(glx, "glXQueryDrawable", _GLX_SIZE),
    )


def _wgl() -> WindowSystem:
    wgl, user = _load("opengl32"), _load("user32")
    device = _function(wgl, "wglGetCurrentDC", c_void_p)
    address = _function(wgl, "wglGetProcAddress", c_void_p, ctypes.c_char_p)
    window = _function(user, "WindowFromDC", c_void_p, c_void_p)
    client_area = _function(user, "GetClientRect", c_int, c_void_p, c_void_p)

    def size(surface: Handle) -> Size:
        rectangle = (ctypes.c_long * 4)()
        client_area(window(surface), rectangle)
        return rectangle[2], rectangle[3]

    return WindowSystem(
        _function(wgl, "wglGetCurrentContext", c_void_p),
        lambda: (device(),),
        _function(wgl, "wglMakeCurrent", c_int, c_void_p, c_void_p),
        lambda name: _exported(wgl, name) or address(name.encode()),
        size,
    )


def _cgl() -> WindowSystem:
    cgl = _load("/System/Library/Frameworks/OpenGL.framework/OpenGL")
    make_current = _function(cgl, "CGLSetCurrentContext", c_int, c_void_p)
    return WindowSystem(
        _function(cgl, "CGLGetCurrentContext", c_void_p),
        tuple,
        lambda context: not make_current(context),
        lambda name: _exported(cgl, name),
        lambda: None,
    )


@cache
def _systems() -> list[WindowSystem]:
    systems = []
    for load in {"win32": [_wgl], "darwin": [_cgl]}.get(sys.platform, [_egl, _glx]):
        with suppress(OSError):  # A missing library has no contexts.
            systems.append(load())
    return systems
