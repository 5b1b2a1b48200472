"""A pass class from GLSL: its uniforms become parameters."""

import re
from functools import partial
from typing import Any

from gfx.core.errors import GfxError, ShaderError
from gfx.core.files import PathLike
from gfx.custom.classes import blame, file_of, make_class, read_source
from gfx.custom.passes import Buffer, CustomEffect, FeedbackEffect
from gfx.custom.shadertoy import shadertoy_class
from gfx.custom.toy_pass import IMAGE
from gfx.custom.uniforms import feedback_repeats
from gfx.custom.webgl import zeroed
from gfx.gpu.glsl import Declaration, declarations
from gfx.gpu.shader import Shader, find_shader, joined

SIGNATURE = "vec4 effect(vec4 color, vec2 pixel)"
# As `declarations` gives it, with no spaces.
_ARGUMENTS = re.compile(r"\(\w*vec4\w*,\w*vec2\w*\)")
# The entry function of each kind of code. The first match counts: another may be a helper.
_ENTRIES = {
    "effect": re.compile(r"\bvec4\s+effect\s*\([^,()]*vec4[^,()]*,[^,()]*vec2[^,()]*\)"),
    "transition": re.compile(r"\bvec4\s+transition\s*\([^,()]*vec2[^,()]*\)"),
    "mainImage": re.compile(r"\bmainImage\b"),
}


def effect(path: PathLike) -> type[Any]:
    """Makes a pass class from a file, or text, that defines `vec4 effect(vec4 color, vec2 pixel)`.

    Each uniform is a parameter, described by its comment: `// [low, high] Help.` One whose name
    a pass has a use for, such as `origin`, gets an underscore after it. The code may also be a
    gl-transitions `transition`, or a Shadertoy `mainImage`.
    """
    shader, comment = read_source(path, "effect: path")
    entry = next((name for name, form in _ENTRIES.items() if form.search(shader.text)), "effect")
    if entry == "mainImage":
        return shadertoy_class({IMAGE: shader}, comment)[0]
    if entry == "transition":
        before, after = (find_shader(f"transition/{name}.glsl") for name in ("before", "after"))
        shader = joined(shader.path, before, zeroed(shader), after)
    declared = list(declarations(shader.lines))
    _check_interface(shader, declared)
    buffers = _buffers(shader, declared)
    base, skipped = FeedbackEffect if buffers else CustomEffect, [each.name for each in buffers]
    file = file_of(shader)
    attributes = {
        "_buffers": tuple(buffers),
        "_file": file,
        "_remake": partial(effect, file or path),
    }
    return make_class(base, shader, comment, declared, attributes, skipped)


def _buffers(shader: Shader, declared: list[Declaration]) -> list[Buffer]:
    """The `[feedback]` samplers. One that has no `next_` function is the effect's own result."""
    functions = {found.name: found for found in declared if found.after}
    buffers: list[Buffer] = []
    for uniform in declared:
        with blame(uniform.line, f"uniform {uniform.name}: "):
            if not (repeats := feedback_repeats(uniform)):
                continue
            entry = functions.get(f"next_{uniform.name}")
            if entry and not _is_entry(entry):
                raise GfxError(f"{entry.name} must take and give the same as {SIGNATURE}")
            if not entry and any(buffer.shader is shader for buffer in buffers):
                raise GfxError(f"needs a function next_{uniform.name}, as another is the result")
        buffers.append(
            Buffer(uniform.name, shader.calling(entry.name) if entry else shader, repeats)
        )
    return sorted(buffers, key=lambda buffer: buffer.shader is shader)


def _check_interface(shader: Shader, declared: list[Declaration]) -> None:
    for found in declared:
        if found.name.startswith("gfx_") or "__" in found.name:
            raise found.line.error(
                f"{found.name!r} is reserved, as are all names with gfx_ or __. "
                "gfx declares gfx_time and the like itself."
            )
        if {"in", "out", "varying", "attribute"}.intersection(found.before):
            raise found.line.error(f"an effect has no in or out variables, only {SIGNATURE}")
    entries = [found for found in declared if found.name == "effect"]
    if not entries:
        raise ShaderError(f"{shader.path}:1: needs a function {SIGNATURE}")
    if not any(map(_is_entry, entries)):
        raise entries[0].line.error(f"must be a function {SIGNATURE}")


def _is_entry(found: Declaration) -> bool:
    has_body = len(found.after) == 2
    return has_body and found.before[-1] == "vec4" and bool(_ARGUMENTS.fullmatch(found.after[0]))
