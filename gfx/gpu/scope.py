"""The block that every GL call of gfx is made in, which leaves the thread as it found it."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import uuid
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar

import moderngl

from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.surfaces import has_plain_window
from gfx.gpu import native
from gfx.gpu.context import create_headless, wrap_current
from gfx.gpu.enums import GL
from gfx.gpu.guard import MAX_TEXTURES, Guard, Tables
from gfx.gpu.native import Binding, Gl

_NONE_CURRENT = (
    "No OpenGL context is current. Open the window first (in pygame, with OPENGL), "
    "or use Renderer(size), which needs none."
)


class Scope:
    """A context, and the right to use it from one thread of one process."""

    ctx: Any
    """The moderngl context that gfx draws with. Its `extra` is this scope."""
    binding: Binding
    guarded_textures = 1 << 16
    """How many texture units may be changed just now."""
    draw_state: object = None
    """What the device last set, for as long as nobody else can have changed it."""
    _process: ClassVar[int | None] = None

    def __init__(self) -> None:
        Scope._process = Scope._process or os.getpid()
        self.closed = False
        self._thread = threading.current_thread()
        self._before: list[Binding | None] = []
        self.check()

    @cached_property
    def gl(self) -> Gl:
        return Gl(self.binding.system)

    @property
    def forked(self) -> bool:
        return os.getpid() != Scope._process

    def check(self) -> None:
        if self.closed:
            raise GfxError("This renderer is closed")
        if self.forked:
            raise GfxError(
                "OpenGL does not survive a fork, and this process was forked after a renderer was "
                'made. Start workers with multiprocessing.get_context("spawn").'
            )
        if threading.current_thread() is not self._thread:
            raise GfxError(
                f"This renderer belongs to the thread that made it, {self._thread.name!r}. "
                "Make a renderer in each thread that needs one."
            )

    def __enter__(self) -> None:
        self.check()
        before: Binding | None = self.binding
        if self.binding.system.context() != self.binding.context:
            self._take_over(before := native.current())
        self._before.append(before)
        self.draw_state = None

    def __exit__(self, *exception: object) -> None:
        self.draw_state = None
        if (before := self._before.pop()) is not self.binding:
            native.switch(self.binding, before)

    def guard_more(self, scene: bool = False, textures: int = 1) -> None:
        """Saves a host's state before gfx touches it, as `Guard.cover` does."""

    @contextmanager
    def guarding_all(self) -> Iterator[None]:
        with self:
            self.guard_more(True, MAX_TEXTURES)
            yield

    def lend(self) -> moderngl.Context:
        """The moderngl context for a user's own calls."""
        raise NotImplementedError

    def shares(self, other: moderngl.Context) -> bool:
        """Whether the objects of a moderngl context could be this one's."""
        raise NotImplementedError

    def close(self, free: Callable[[], None]) -> None:
        """Runs `free` in the context, if that still is possible, and lets the context go."""
        if not (self.closed or self.forked):
            self.check()
            self.abandon(free)
        self.closed = True

    def abandon(self, free: Callable[[], None]) -> None:
        """`close` for the garbage collector: at any moment, in any thread, and never raising."""
        raise NotImplementedError

    def _adopt(self, ctx: Any) -> None:
        self.ctx, ctx.extra = ctx, self
        ctx.info  # noqa: B018 - Cached now, so that it can be read while another context is current.

    def _free(self, free: Callable[[], None]) -> bool:
        try:
            with self.guarding_all():
                free()
        except GfxError:
            return False
        return True

    def _take_over(self, before: Binding | None) -> None:
        if not native.switch(before, self.binding):
            native.switch(None, before)
            raise GfxError("This renderer's OpenGL context has been lost. Make a new renderer.")


class OwnScope(Scope):
    """A headless context. Switching is slow, so it stays current if it is in nobody's way."""

    _living: ClassVar[weakref.WeakValueDictionary[int, OwnScope]] = weakref.WeakValueDictionary()

    lent = False

    def __init__(self) -> None:
        super().__init__()
        before = native.current()
        native.switch(before, None)
        try:
            self._adopt(create_headless())
            self.binding = _current()
        finally:
            native.switch(native.current(), before)
        self._living[self.binding.context] = self

    def __exit__(self, *exception: object) -> None:
        before = self._before[-1]
        if len(self._before) == 1 and (before is None or before is self.binding):
            # X11 cannot give a window its context while one of EGL's is current.
            blocks_windows = sys.platform == "linux" and "DISPLAY" in os.environ
            self._before[0] = (
                None if blocks_windows and not (before and self.lent) else self.binding
            )
        super().__exit__()

    def lend(self) -> moderngl.Context:
        """Leaves the context current, unless that would displace one that someone is using."""
        if not (self.closed or self.forked) and threading.current_thread() is self._thread:
            now = native.current()
            other = now and self._living.get(now.context)
            if now is None or (other and other is not self and not other._before):
                self._take_over(now)
            self.lent = self.binding.system.context() == self.binding.context
        return self.ctx  # type: ignore[no-any-return]

    def shares(self, other: moderngl.Context) -> bool:
        return other is self.ctx

    def abandon(self, free: Callable[[], None]) -> None:
        if self.closed or self.forked:
            return
        self._free(free)  # In the wrong thread this fails, and the driver frees it all instead.
        self.closed = True
        del self._living[self.binding.context]
        before = native.current()
        if before and before.context == self.binding.context:
            native.switch(before, None)
            before = None
        self.ctx.release()
        if native.current() != before:  # On Windows and macOS, that has left no context current.
            native.switch(None, before)


class HostScope(Scope):
    """Someone else's context, whose state is saved and restored.

    gfx draws through a moderngl context of its own, so as not to upset what the host's has cached.
    """

    _orphans: ClassVar[list[tuple[HostScope, Callable[[], None]]]] = []

    def __init__(self, given: moderngl.Context | None) -> None:
        super().__init__()
        if given is not None and (not isinstance(given, moderngl.Context) or _released(given)):
            raise BadValueError(f"Renderer: ctx={brief(given)} must be a living moderngl.Context")
        if given is None and has_plain_window():  # SDL may be drawing it with a context of its own.
            raise GfxError(
                "Renderer.attach: pygame's window was opened without pygame.OPENGL. Add that flag, "
                "or use Renderer(size) and frame.copy_to(screen)."
            )
        self._given = given
        self._standalone = given is not None and given.screen is None
        self.binding = _binding_of(given) if given and self._standalone else _current()
        own = OwnScope._living.get(self.binding.context)
        if given is None and own and not (own.lent or own._before):
            raise GfxError(_NONE_CURRENT)
        self.guards: list[Guard] = []
        super().__enter__()
        try:
            self._attach()
        finally:
            super().__exit__()

    def __enter__(self) -> None:
        if self._given and _released(self._given):
            raise GfxError("The moderngl context that this renderer was given has been released")
        super().__enter__()
        if not self._marker.is_here():
            super().__exit__()
            raise GfxError(
                "The OpenGL context that this renderer was attached to has been replaced, as by a "
                "new window. Attach a new renderer."
            )
        self.guards.append(Guard(self._tables))
        self.guarded_textures = 1
        if self._orphans:
            self._free_orphans()

    def __exit__(self, *exception: object) -> None:
        self.guards.pop().restore()
        self.guarded_textures = 1
        super().__exit__()

    def guard_more(self, scene: bool = False, textures: int = 1) -> None:
        self.guards[-1].cover(scene, textures)
        self.guarded_textures = max(textures, self.guarded_textures)

    def lend(self) -> moderngl.Context:
        return self._lent

    def shares(self, other: moderngl.Context) -> bool:
        if other is self._lent or other.screen is not None:
            return other is self._lent or not self._standalone
        return not self._standalone and not isinstance(other.extra, OwnScope)

    def abandon(self, free: Callable[[], None]) -> None:
        def free_all() -> None:
            free()
            self._marker.delete()

        if self.closed or self.forked:
            return
        if self._free(free_all):
            self.closed = True
            self.ctx.release()
        elif not (self._given and _released(self._given)):
            self._orphans.append((self, free))

    def _attach(self) -> None:
        gl = self.gl
        if gl.version < (3, 3):
            raise GfxError("gfx needs OpenGL 3.3 or later: ask the host for such a context")
        self._tables = Tables(gl)
        guard = Guard(self._tables)
        guard.cover(True, MAX_TEXTURES)
        try:
            self._lent = self._given or wrap_current(gl)
            ctx = wrap_current(gl)
            ctx.default_texture_unit = 0  # One that is guarded.
            self._adopt(ctx)
            self._marker = _Marker(gl)
            ctx.clear_errors()  # moderngl asks about things that not every context has.
        finally:
            guard.restore()

    def _take_over(self, before: Binding | None) -> None:
        # A window may have closed, and making a dead one's context current can crash.
        if not self._standalone:
            raise GfxError(
                "The OpenGL context that this renderer was attached to is not current: its window "
                "has closed, or the host has switched to another."
            )
        super()._take_over(before)

    def _free_orphans(self) -> None:
        """Frees what renderers left in this context when they ended while it was not current."""
        mine = [(s, free) for s, free in self._orphans if s.binding.context == self.binding.context]
        for orphan in mine:
            self._orphans.remove(orphan)
        for scope, free in mine:
            if scope._marker.is_here():
                scope.closed = False
                scope.abandon(free)


class _Marker:
    """Tells a context from a new one with the same handle, in which GL names mean other things.

    It is a shader that is never compiled, as that is the one object whose content every driver
    gives back exactly and without waiting for the GPU.
    """

    def __init__(self, gl: Gl) -> None:
        self._gl, self._text = gl, uuid.uuid4().hex.encode()
        self._answer = ctypes.create_string_buffer(64)
        self._name = gl.CreateShader(GL.VERTEX_SHADER)
        gl.ShaderSource(self._name, 1, ctypes.byref(ctypes.c_char_p(self._text)), None)

    def is_here(self) -> bool:
        if not self._gl.IsShader(self._name):
            return False
        self._gl.GetShaderSource(self._name, len(self._answer), None, self._answer)
        return self._answer.value == self._text

    def delete(self) -> None:
        self._gl.DeleteShader(self._name)


def _released(ctx: Any) -> bool:
    return isinstance(ctx.mglo, moderngl.InvalidObject)


def _current() -> Binding:
    binding = native.current()
    if binding is None:
        raise GfxError(_NONE_CURRENT)
    return binding


def _binding_of(standalone: moderngl.Context) -> Binding:
    before = native.current()
    native.switch(before, None)
    try:
        with standalone:
            return _current()
    finally:
        native.switch(native.current(), before)
