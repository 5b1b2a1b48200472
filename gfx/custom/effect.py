"""A pass class from a GLSL file: its uniforms become parameters."""

import itertools
import keyword
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, GfxError, ShaderError, brief
from gfx.core.files import PathLike, is_path
from gfx.core.param import REQUIRED
from gfx.custom.passes import Buffer, CustomEffect, FeedbackEffect
from gfx.custom.uniforms import declare, feedback_repeats
from gfx.gpu.glsl import DEFINE, Declaration, declarations
from gfx.gpu.picture import Space
from gfx.gpu.shader import Line, Shader, find_shader, read_lines, read_shader

SIGNATURE = "vec4 effect(vec4 color, vec2 pixel)"
# As `declarations` gives it, with no spaces.
_ARGUMENTS = re.compile(r"\(\w*vec4\w*,\w*vec2\w*\)")


# "type" is the key that names the class in a scene file.
_TAKEN = frozenset({*dir(type), *keyword.kwlist, "type"})


def effect(path: PathLike) -> type[Any]:
    """Makes a pass class from a file that defines `vec4 effect(vec4 color, vec2 pixel)`.

    Each uniform is a parameter, described by its comment: `// [low, high] Help.` One whose name
    a pass has a use for, such as `origin`, gets an underscore after it.
    """
    if not is_path(path):
        raise BadValueError(f"effect: path={brief(path)} must be the path of a GLSL file")
    shader = read_shader(Path(path).resolve())
    declared = list(declarations(shader.lines))
    _check_interface(shader, declared)
    constants = _constants(shader, declared)
    namespace: dict[str, Any] = {"__annotations__": {}, "_uniforms": {}, "_data": ()}
    lines, buffers = {}, _buffers(shader, declared)
    base = FeedbackEffect if buffers else CustomEffect
    namespace["_buffers"], taken = tuple(buffers), {*_TAKEN, *dir(base)}
    known = {buffer.name for buffer in buffers}
    for uniform in declared:
        if "uniform" not in uniform.before or uniform.name in {*known, *namespace["_uniforms"]}:
            continue
        with _blame(uniform.line, f"uniform {uniform.name}: "):
            kind, field, is_data = declare(uniform, constants)
        name = uniform.name
        if name != "source" or "sampler2D" not in uniform.before:
            while name in taken or name in lines:
                name += "_"
            namespace["__annotations__"][name], namespace[name] = kind, field
            lines[name] = uniform.line
        namespace["_uniforms"][uniform.name] = name
        namespace["_data"] += (uniform.name,) * is_data
    title = re.sub(r"[\W_]", "", re.sub(r"(?<![^\W_])\w", lambda c: c[0].upper(), shader.path.stem))
    made: Any = type(title or "Effect", (base,), namespace | _header(shader))
    for name, line in lines.items():
        if (default := made.params[name].default) is not REQUIRED:
            with _blame(line, "the default is not allowed. "):
                made.params[name].accept(default)
    return made  # type: ignore[no-any-return]


def _buffers(shader: Shader, declared: list[Declaration]) -> list[Buffer]:
    """The `[feedback]` samplers. One that has no `next_` function is the effect's own result."""
    functions = {found.name: found for found in declared if found.after}
    buffers: list[Buffer] = []
    for uniform in declared:
        with _blame(uniform.line, f"uniform {uniform.name}: "):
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


def _header(shader: Shader) -> dict[str, Any]:
    """What the comments above the code say of the class."""
    above = itertools.takewhile(
        lambda line: not line.text.strip() or line.text.lstrip().startswith("#"),
        read_lines(shader.path),
    )
    doc = " ".join(line.comment for line in above if line.comment and not line.text.strip())
    is_data = doc.lower().startswith("[data]")
    if is_data:
        doc = doc[len("[data]") :].strip()
    return {"shader": shader, "__doc__": doc, "_space": Space.DATA if is_data else None}


def _constants(shader: Shader, declared: list[Declaration]) -> dict[str, str]:
    """The code of each macro and constant, which defaults and ranges may use."""
    macros = {macro[1]: macro[3] for line in shader.lines if (macro := DEFINE.match(line.text))}
    return macros | {
        constant.name: f"{constant.before[-1]}({constant.value})"
        for constant in (*declarations(find_shader("lib/frame.glsl").library), *declared)
        if "const" in constant.before
    }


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


@contextmanager
def _blame(line: Line, subject: str) -> Iterator[None]:
    try:
        yield
    except GfxError as error:
        raise line.error(f"{subject}{error}") from None
