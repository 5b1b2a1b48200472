"""The stand-in for a GPU catches what it is there to catch."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pretend_gpu
import pytest

import gfx

VERTEX = "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 0.25) - vec4(0.25, 0.25, 0, 0); }"  # noqa: E501
PLAIN = "out vec4 color; void main() { color = vec4(1.0); }"
UNDEFINED = [
    "pow(zero - 1.0, 2.0)",
    "smoothstep(1.0, zero, 0.5)",
    "clamp(0.5, 1.0, zero)",
    "atan(zero, zero)",
    "texelFetch(image, ivec2(1), 0).r",
]
REFUSED = {
    "is an array": ("in vec4 a[2]; void main() { gl_Position = a[1]; }", PLAIN),
    "varying vectors": ("out vec4 a[15]; void main() { gl_Position = a[0] = vec4(1); }", PLAIN),
    "no array for attribute 'a'": ("in float a; out float b; void main() { b = a; }", PLAIN),
    "no value for uniform 'a'": ("uniform float a; out float b; void main() { b = a; }", PLAIN),
}


def draw(renderer, folder, vertex, fragment):
    class Probe(gfx.Pass):
        def draw(self, canvas):
            target = canvas.target(dtype="f4")
            canvas.draw(target, *files, {"zero": 0.0}, vertices=3)
            return gfx.Picture.of(target)

    files = [Path(folder, f"{hash(vertex + fragment)}.{kind}") for kind in ("vert", "frag")]
    for file, code in zip(files, (vertex, fragment), strict=True):
        file.write_text(code)
    return renderer.render(Probe(), 0).linear()


def check(folder):
    pretend_gpu.install()
    renderer = gfx.Renderer((4, 4))
    assert (draw(renderer, folder, VERTEX, PLAIN) == 1).all()
    assert np.isnan(draw(renderer, folder, "void main() { gl_Position = vec4(1); }", PLAIN)).all()
    for expression in UNDEFINED:
        fragment = "uniform float zero; uniform sampler2D image;" + PLAIN.replace("1.0", expression)
        assert np.isnan(draw(renderer, folder, VERTEX, fragment)).all(), expression
    for message, shaders in REFUSED.items():
        with pytest.raises((AssertionError, gfx.ShaderError), match=message):
            draw(renderer, folder, *shaders)


if pretend_gpu.is_available():

    def test_it_catches_what_mesa_forgives(tmp_path):
        code = "import sys, gpu.test_pretend_gpu as test; test.check(sys.argv[1])"
        subprocess.run(
            [sys.executable, "-c", code, tmp_path], cwd=Path(__file__).parents[1], check=True
        )
