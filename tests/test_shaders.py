"""Every shader is valid GLSL 3.30 to the reference compiler, which is stricter than Mesa."""

import subprocess

import pretend_gpu
import pytest

from gfx.gpu import fusion
from gfx.gpu.program import source_text
from gfx.gpu.shader import ROOT, read_shader
from gfx.io.loading import DEMOS

FILES = sorted(p for top in (ROOT, DEMOS) for p in top.rglob("*") if p.suffix in (".vert", ".frag"))


def variants(path):
    """The shader with no switch on, and then with each in turn."""
    shader = read_shader(path)
    for defines in [(), *((macro,) for macro, _, _ in shader.switches)]:
        variant = shader, defines
        yield fusion.whole(variant) if "main" in shader.words else fusion.fused([variant])


if pretend_gpu.is_available():

    @pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
    def test_reference_compiler_accepts(path, tmp_path):
        sources = []
        for index, lines in enumerate(variants(path)):
            sources.append(tmp_path / f"{index}{path.suffix}")
            sources[-1].write_text(source_text(lines))
        result = subprocess.run(["glslangValidator", *sources], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout


def test_every_include_is_used():
    used = {file for path in FILES for file in read_shader(path).files}
    scaffolding = {ROOT / name for name in ("stage.glsl", "stages.glsl", "lib/frame.glsl")}
    scaffolding |= {*ROOT.rglob("before.glsl"), *ROOT.rglob("after.glsl")}
    assert set(ROOT.rglob("*.glsl")) - used == scaffolding
