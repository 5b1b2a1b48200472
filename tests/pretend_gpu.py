"""Makes Mesa's software driver stand in for a strict GPU: `pytest --pretend-gpu`.

gfx then takes its GPU path, and what Mesa forgives becomes a failure:

- new textures hold NaN, and GLSL functions give NaN where their result is undefined;
- vertices snap to a grid before anything is interpolated between them, and filtering has
  only 8 bits of weight, as in hardware;
- a program keeps every input and uniform that the reference compiler's linker keeps;
- a program that comes near one of OpenGL 3.3's minimum limits is refused.
"""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import moderngl
import numpy as np

from gfx.gpu.device import Device
from gfx.gpu.resources import Texture

# What a program may use, beside what OpenGL 3.3 promises. Built-in inputs count, as on macOS.
LIMITS = {
    "vertex inputs": 14,  # 16
    "varying vectors": 14,  # 15
    "textures": 15,  # 16
    "uniform vectors": 224,  # 256
    "outputs": 7,  # 8
}
_VARIABLE = re.compile(r"^(\S+?)(?:\[0\])?: offset \S+ type (\w+), size (\d+),.* stages (\d)", re.M)
_VARYING = re.compile(r"'(?!gl_)\w+' \(.*\bout (?:(\d+)-element array of )?(?:(\d)X\d matrix)?")
_SAMPLERS = {0x8B5E, 0x8DCA, 0x8DD2}
_MATRICES = {0x8B5A: (2, 2), 0x8B5B: (3, 3), 0x8B5C: (4, 4), 0x8B65: (2, 3), 0x8B66: (2, 4)}
_MATRICES |= {0x8B67: (3, 2), 0x8B68: (3, 4), 0x8B69: (4, 2), 0x8B6A: (4, 3)}
_VECTORS = {0x1406: (1, "f"), 0x1404: (1, "i"), 0x1405: (1, "I"), 0x8B56: (1, "i")}
for _first, _code in [(0x8B50, "f"), (0x8B53, "i"), (0x8B57, "i"), (0x8DC6, "I")]:
    _VECTORS |= {_first + n: (n + 2, _code) for n in range(3)}

_HERE = Path(__file__).parent
_link, _vertex_array = moderngl.Context.program, moderngl.Context.vertex_array
_render, _borrow = moderngl.VertexArray.render, Texture.__init__


def is_available():
    """The reference compiler is a system package that only CI is sure to have."""
    return bool(shutil.which("glslangValidator") or os.environ.get("CI"))


def install():
    os.environ["force_gl_renderer"] = "Pretend GPU"  # noqa: SIM112 - Mesa's own name.
    moderngl.Context.program = _strict_program
    moderngl.Context.vertex_array = _without_kept_inputs
    moderngl.VertexArray.render = _render_snapped
    Texture.__init__ = _borrow_spoiled
    Device.always_waits = True  # It is still llvmpipe.


def _borrow_spoiled(texture, *arguments, **options):
    _borrow(texture, *arguments, **options)
    if texture.dtype != "depth":
        width, height = texture.size
        # All ones is NaN as a float of any width, and far from clear as a whole number.
        texture.gl.write(b"\xff" * (width * height * texture.channels * int(texture.dtype[-1])))


def _strict_program(ctx, vertex_shader, fragment_shader, **options):
    sources = vertex_shader, fragment_shader
    if "gfx_" not in vertex_shader:  # A host's.
        return _link(ctx, *sources, **options)
    snapped = (_HERE / "snapping.glsl").read_text()
    try:
        program = _link(
            ctx,
            _with_prelude(vertex_shader, "#define main unsnapped_main\n") + snapped,
            _with_prelude(fragment_shader),
        )
    except moderngl.Error:  # A mistake, or a constant that calls one of the wrapped functions.
        program = _link(ctx, *sources)
    program.extra = program._members.pop("pretend_viewport", None)
    _keep_and_count(program, reflect(*sources))
    return program


def _with_prelude(source, more=""):
    header = re.match(r"(?:\s*#\s*(?:version|extension).*\n)*", source)[0]
    prelude = (_HERE / "undefined.glsl").read_text().replace("\\\n", "") + more
    return f"{header}{prelude}#line {header.count(chr(10)) + 1}\n{source[len(header) :]}"


def _render_snapped(vertex_array, *arguments, **options):
    if viewport := vertex_array.program.extra:
        viewport.value = vertex_array.ctx.fbo.size
    _render(vertex_array, *arguments, **options)


def _without_kept_inputs(ctx, program, content, *arguments, **options):
    content = [entry for entry in content if not isinstance(program[entry[2]], _KeptInput)]
    return _vertex_array(ctx, program, content, *arguments, **options)


class _KeptInput(moderngl.Attribute):
    pass


class _KeptUniform(moderngl.Uniform):
    def write(self, data):
        pass


@cache
def reflect(vertex, fragment):
    """What the reference compiler says of a program. It is slow, so answers are kept on disk."""
    folder = Path(tempfile.gettempdir()) / "gfx-glslang"
    folder.mkdir(exist_ok=True)
    answer = folder / hashlib.sha256((vertex + fragment).encode()).hexdigest()
    if not answer.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            files = Path(scratch, "a.vert"), Path(scratch, "a.frag")
            for file, source in zip(files, (vertex, fragment), strict=True):
                file.write_text(source)
            command = ["glslangValidator", "-l", "-q", "-i", *files]
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, re.findall("ERROR.*", done.stdout)
            linked = done.stdout.partition("Linked vertex stage")[2]
            varyings = re.search(r"Linker Objects\n((?:0:\?.*\n)*)", linked)[1]
            Path(scratch, "answer").write_text(varyings + linked[linked.index("Uniform refl") :])
            Path(scratch, "answer").replace(answer)
    return answer.read_text()


def _keep_and_count(program, reflection):
    """Adds what Mesa's linker dropped, so that gfx must have a value for it, and checks limits."""
    varyings, uniforms, *_, inputs, outputs = re.split(r"\w[\w ]+ reflection:", reflection)
    used = dict.fromkeys(LIMITS, 0)
    for kind, text in [(_KeptUniform, uniforms), (_KeptInput, inputs)]:
        for name, code, size, _ in _VARIABLE.findall(text):
            code, member = int(code, 16), kind()
            columns, rows = _MATRICES.get(code, (1, None))
            width, letter = (columns * rows, "f") if rows else _VECTORS.get(code, (1, "i"))
            member.name, member.array_length = name, int(size)
            member.dimension, member.fmt = width, f"{width}{letter}"
            if kind is _KeptInput:
                assert columns * int(size) == 1, f"the attribute {name} is an array or a matrix"
                used["vertex inputs"] += 1
            else:
                used["textures" if code in _SAMPLERS else "uniform vectors"] += columns * int(size)
            if not name.startswith("gl_"):
                program._members.setdefault(name, member)
    sizes = np.array([[int(n or 1) for n in found] for found in _VARYING.findall(varyings)])
    used["varying vectors"] = sizes.reshape(-1, 2).prod(axis=1).sum()
    used["outputs"] = len(_VARIABLE.findall(outputs))
    assert not {name: n for name, n in used.items() if n > LIMITS[name]}, used
