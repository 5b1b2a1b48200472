"""Puts whole programs together: one file, or a run of per-pixel stages fused into one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gfx.gpu.glsl import DEFINE, declarations
from gfx.gpu.shader import Line, Lines, Shader, Variant, find_shader

# Names that gfx declares afresh for each stage.
_PER_STAGE = frozenset({"gfx_source", "gfx_sample"})
_PREFIX = re.compile(r"\bgfx_(\d+)")
# What follows a dot or a hash is taken with it, being a member, a swizzle or a directive.
_WORD = re.compile(r"(?:\.[ \t]*|(?<!#)#(?!#)[ \t]*)?\w+")
_STRUCT = re.compile(r"\bstruct\s*\w*\s*\{[^{}]*\}")
_MEMBER = re.compile(r"\b\w+(?=\s*(?:\[[^\]]*\]\s*)?[;,])")


def whole(variant: Variant) -> Lines:
    """A shader that has its own `main`."""
    return (*_preamble([variant[0]]), *_switched(variant))


def fused(stages: Sequence[Variant]) -> Lines:
    """One fragment shader that hands each pixel through the `effect` of every stage in turn."""
    frame = find_shader("stages.glsl")
    lines = list(_preamble([shader for shader, _ in stages]))
    for index, variant in enumerate(stages):
        lines += _stage(variant, index)
    entries = (stage_name(index, shader.entry) for index, (shader, _) in enumerate(stages))
    calls = " ".join(f"GFX_STAGE({entry})" for entry in entries)
    return (*lines, _made(f"#define GFX_STAGES {calls}", frame), *frame.lines)


def stage_name(index: int, name: str) -> str:
    """What a stage's global is called in the fused shader."""
    return f"gfx_{index}{name}"


def split_name(name: str) -> tuple[int, str]:
    """The inverse of `stage_name`. A name that belongs to no stage gets index -1."""
    prefix = _PREFIX.match(name)
    return (int(prefix[1]), name[prefix.end() :]) if prefix else (-1, name)


def original_names(message: str) -> str:
    return _PREFIX.sub("", message)


def _made(text: str, shader: Shader) -> Line:
    return Line(text, shader.path, 1)


def _switched(variant: Variant) -> Lines:
    shader, defines = variant
    return (*(_made(f"#define {macro}", shader) for macro in defines), *shader.lines)


def _preamble(shaders: Sequence[Shader]) -> Iterator[Line]:
    yield _made("#version 330 core", shaders[0])
    yield from (line for shader in shaders for line in shader.extensions)
    yield from dict.fromkeys(
        line for shader in (find_shader("lib/frame.glsl"), *shaders) for line in shader.library
    )


@lru_cache(maxsize=256)
def _stage(variant: Variant, index: int) -> Lines:
    """A stage with its own prefix on its globals, and with macros that end where it does."""
    lines = _switched(variant)
    names = _PER_STAGE | {declared.name for declared in declarations(lines)}
    macros = dict.fromkeys(macro[1] for line in lines if (macro := DEFINE.match(line.text)))
    ends = (lines[-1]._replace(text=f"#undef {macro}") for macro in macros)
    return tuple(_renamed((*find_shader("stage.glsl").lines, *lines, *ends), names, index))


def _renamed(lines: Lines, names: frozenset[str], index: int) -> Iterator[Line]:
    text = "\n".join(line.text for line in lines)
    members = {
        member.start()
        for struct in _STRUCT.finditer(text)
        for member in _MEMBER.finditer(text, *struct.span())
    }

    def rename(word: re.Match[str]) -> str:
        is_global = word[0] in names and word.start() not in members
        return stage_name(index, word[0]) if is_global else word[0]

    for line, renamed in zip(lines, _WORD.sub(rename, text).split("\n"), strict=True):
        yield line._replace(text=renamed)
