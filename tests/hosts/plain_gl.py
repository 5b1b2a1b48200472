"""GL as a host sees it, by calls that owe nothing to gfx's own."""

import ctypes

import numpy as np

gl = ctypes.CDLL("libGL.so.1")

SWITCHES = {
    "blend": 0x0BE2,
    "depth test": 0x0B71,
    "cull": 0x0B44,
    "scissor test": 0x0C11,
    "stencil test": 0x0B90,
    "discard": 0x8C89,
    "srgb": 0x8DB9,
    "logic op": 0x0BF2,
    "alpha to coverage": 0x809E,
    "multisample": 0x809D,
    "clip distance": 0x3001,
    "point size": 0x8642,
    "restart": 0x8F9D,
    "seamless": 0x884F,
}
PIXEL_STORE = {0x0CF5: 8, 0x0D05: 8, 0x0CF2: 77, 0x0D02: 91, 0x0CF3: 2, 0x0D04: 3, 0x0CF0: 1}
VALUES = {
    "viewport": 0x0BA2,
    "scissor": 0x0C10,
    "draw framebuffer": 0x8CA6,
    "read framebuffer": 0x8CAA,
    "read buffer": 0x0C02,
    "renderbuffer": 0x8CA7,
    "program": 0x8B8D,
    "vertex array": 0x85B5,
    "array buffer": 0x8894,
    "element buffer": 0x8895,
    "uniform buffer": 0x8A28,
    "feedback buffer": 0x8C8F,
    "pack buffer": 0x88ED,
    "unpack buffer": 0x88EF,
    "active texture": 0x84E0,
    "clear colour": 0x0C22,
    "clear depth": 0x0B73,
    "colour mask": 0x0C23,
    "depth mask": 0x0B72,
    "depth func": 0x0B74,
    "polygon mode": 0x0B40,
    "front face": 0x0B46,
    "provoking vertex": 0x8E4F,
    "restart index": 0x8F9E,
    "read clamp": 0x891C,
    **{f"blend {name:x}": name for name in (0x80C8, 0x80C9, 0x80CA, 0x80CB, 0x8009, 0x883D)},
    **{f"pixel store {name:x}": name for name in PIXEL_STORE},
    **SWITCHES,
}


def get(name):
    values = (ctypes.c_double * 4)()
    gl.glGetDoublev(name, values)
    return tuple(values)


def state():
    found = {label: get(name) for label, name in VALUES.items()}
    for unit in range(int(get(0x8872)[0])):
        gl.glActiveTexture(0x84C0 + unit)
        found[f"unit {unit}"] = get(0x8069), get(0x8919), get(0x9104)
    gl.glActiveTexture(int(found["active texture"][0]))
    masks = (ctypes.c_int * 4)()
    for index in range(8):
        gl.glGetIntegeri_v(0x0C23, index, masks)
        found[f"colour mask {index}"] = tuple(masks)
    return found | {"error": gl.glGetError()}


def generate(function):
    name = ctypes.c_uint()
    function(1, ctypes.byref(name))
    return name.value


BINDABLE = {
    "VertexArray": (),
    "Buffer": (0x8892,),
    "Texture": (0x0DE1,),
    "Sampler": (0,),
    "Renderbuffer": (0x8D41,),
    "Framebuffer": (0x8CA8,),
}


def bind_new(kind):
    """Binds a new object, and returns the function that deletes it."""
    name = generate(gl[f"glGen{kind}s"])
    gl[f"glBind{kind}"](*BINDABLE[kind], name)
    return lambda: gl[f"glDelete{kind}s"](1, ctypes.byref(ctypes.c_uint(name)))


def scramble():
    """Sets all the state that could spoil a picture."""
    for name in SWITCHES.values():
        gl.glEnable(name)
    for name, value in PIXEL_STORE.items():
        gl.glPixelStorei(name, value)
    for unit in range(4):
        gl.glActiveTexture(0x84C0 + unit)
        gl.glBindTexture(0x0DE1, generate(gl.glGenTextures))
        gl.glBindSampler(unit, generate(gl.glGenSamplers))
    for target in (0x8892, 0x88EB, 0x88EC):
        gl.glBindBuffer(target, generate(gl.glGenBuffers))
    gl.glBindBufferBase(0x8C8E, 0, generate(gl.glGenBuffers))
    gl.glBindVertexArray(generate(gl.glGenVertexArrays))
    gl.glBindFramebuffer(0x8CA8, generate(gl.glGenFramebuffers))
    gl.glViewport(3, 5, 7, 9)
    gl.glScissor(1, 2, 3, 4)
    gl.glBlendFuncSeparate(0, 0x0301, 0x0306, 0)
    gl.glBlendEquationSeparate(0x800A, 0x8007)
    gl.glColorMask(0, 1, 0, 0)
    gl.glDepthMask(0)
    gl.glDepthFunc(0x0200)
    gl.glStencilFunc(0x0200, 0, 0)
    gl.glLogicOp(0x150A)
    gl.glFrontFace(0x0900)
    gl.glCullFace(0x0404)
    gl.glProvokingVertex(0x8E4D)
    gl.glPolygonMode(0x0408, 0x1B01)
    gl.glClearColor(*map(ctypes.c_float, (0.1, 0.2, 0.3, 0.4)))


def screen(size):
    """The window's RGB, top row first. This resets the state that reading depends on."""
    pixels = np.empty((size[1], size[0], 4), np.uint8)
    gl.glBindFramebuffer(0x8CA8, 0)
    gl.glBindBuffer(0x88EB, 0)
    for name in (0x0D02, 0x0D04):
        gl.glPixelStorei(name, 0)
    gl.glPixelStorei(0x0D05, 4)
    gl.glReadPixels(0, 0, *size, 0x1908, 0x1401, ctypes.c_void_p(pixels.ctypes.data))
    return pixels[::-1, :, :3]


def count_textures():
    return sum(gl.glIsTexture(name) & 1 for name in range(1, 2000))
