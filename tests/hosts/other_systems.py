"""Windows' WGL and macOS's CGL, played by EGL. `test_windows.py` runs this with a platform.

The mocks keep the habits that differ from Linux's: freeing any context leaves none current, and
neither system finds every function in the same way.
"""

import ctypes
import gc
import sys
import tempfile
import types
from ctypes import c_void_p

import glcontext
import moderngl
import numpy as np

import gfx
from gfx.gpu import context, native
from hosts import plain_gl
from hosts.games import ART, SIZE, Moderngl

EGL = native._egl()
GL_1_1 = {"glViewport", "glEnable", "glDisable", "glGetIntegerv", "glBindTexture", "glIsTexture"}
make_egl_context = glcontext.get_backend_by_name("egl")
living = {}


def make_current(handle):
    display = living[handle] if handle else EGL.surfaces()[0]
    return not display or EGL.make_current(display, None, None, handle)


class Context:
    """As glcontext's back ends for those systems."""

    def __init__(self, **settings):
        self.real = make_egl_context(**settings, device_index=context._best_device())
        self.handle = EGL.context()
        self.load_opengl_function = self.load = self.real.load
        living[self.handle] = EGL.surfaces()[0]

    def __enter__(self):
        self.before = EGL.context()
        make_current(self.handle)

    def __exit__(self, *exception):
        make_current(self.before)

    def release(self):
        make_current(None)
        del living[self.handle]
        self.real.release()


class Library:
    """A loaded library: `functions` are asked for by index, and GL's own as attributes."""

    def __init__(self, exports, **functions):
        self.exports, self.functions = exports, functions

    def __getitem__(self, name):
        return lambda *arguments: self.functions[name](*arguments)

    def __getattr__(self, name):
        if not self.exports(name):
            raise AttributeError(name)
        return ctypes.cast(EGL.address(name), c_void_p)


def wgl_address(name):
    return EGL.address(name.decode()) if EGL.context() and name.decode() not in GL_1_1 else None


def wgl_make_current(device, handle):
    known = not handle or (device and handle in living)
    return make_current(handle if known else None) and known


LIBRARIES = {
    "win32": Library(
        GL_1_1.__contains__,
        wglGetCurrentContext=EGL.context,
        wglGetCurrentDC=lambda: EGL.context() and 1,
        wglGetProcAddress=wgl_address,
        wglMakeCurrent=wgl_make_current,
    ),
    "darwin": Library(
        bool,
        CGLGetCurrentContext=EGL.context,
        CGLSetCurrentContext=lambda handle: 0 if make_current(handle) else 10004,
    ),
}


def become(platform):
    context._best_device()
    glcontext.default_backend = lambda: Context
    native.sys = context.sys = types.SimpleNamespace(platform=platform)
    native._load = lambda name: LIBRARIES[platform]
    native._systems.cache_clear()


def drop_a_renderer():
    gfx.Renderer(SIZE).render(gfx.Image(ART), 0).array()
    gc.collect()


def close_a_renderer():
    with gfx.Renderer(SIZE) as other:
        assert (other.render(gfx.Image(ART[::-1]), 0).array() == ART[::-1]).all()


def record():
    with tempfile.TemporaryDirectory() as folder:
        gfx.record(gfx.Solid("red"), f"{folder}/clip.gif", 0.1, size=(8, 8))


def drop_a_renderer_during_a_frame():
    held = [gfx.Renderer(SIZE)]
    attached.render(gfx.Solid(lambda time: held.clear() or "red"), 0).draw()


if __name__ == "__main__":
    become(sys.argv[1])
    close_a_renderer()
    assert EGL.context() is None
    game = Moderngl(moderngl.create_context(standalone=True))
    game.framebuffer.use()
    host, attached = EGL.context(), gfx.Renderer.attach(SIZE)
    for act in (drop_a_renderer, close_a_renderer, record, drop_a_renderer_during_a_frame):
        game.draw()
        before = plain_gl.state()
        act()
        assert EGL.context() == host and plain_gl.state() == before, act
        game.draw()
        pixels = attached.render(gfx.Image(gfx.SCREEN), 0).array()
        np.testing.assert_array_equal(pixels, ART)
