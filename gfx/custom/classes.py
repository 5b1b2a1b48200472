"""Makes a class whose parameters are the uniforms of some GLSL."""

import itertools
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, GfxError, brief
from gfx.core.files import is_path, read_text
from gfx.core.param import REQUIRED
from gfx.custom.uniforms import declare
from gfx.gpu.glsl import DEFINE, Declaration, declarations
from gfx.gpu.picture import Space
from gfx.gpu.shader import Line, Shader, find_shader, read_lines, shader_from

TEXT = "<text>"
"""What stands for the file's name, for GLSL that was given as text."""
# "type" is the key that names the class in a scene file.
_TAKEN = frozenset({*dir(type), *keyword.kwlist, "type"})


def is_glsl(source: object) -> bool:
    """Whether this is code, and not the name of a file."""
    return isinstance(source, str) and ("\n" in source or (";" in source and "{" in source))


def read_source(source: Any, argument: str) -> tuple[Shader, str]:
    """A file or GLSL text, and its opening comment. Text finds includes in the working folder."""
    if is_glsl(source):
        path, text = Path.cwd() / TEXT, re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    elif is_path(source):
        path, text = Path(source).resolve(), read_text(Path(source).resolve())
    else:
        raise BadValueError(f"{argument}={brief(source)} must be the path of a GLSL file, or GLSL")
    above = itertools.takewhile(
        lambda line: not line.text.strip() or line.text.lstrip().startswith("#"),
        read_lines(path, text),
    )
    comment = " ".join(line.comment for line in above if line.comment and not line.text.strip())
    return shader_from(path, text), comment


def file_of(shader: Shader) -> Path | None:
    return None if shader.path.name == TEXT else shader.path


def make_class(
    base: type[Any],
    shader: Shader,
    comment: str,
    declared: Iterable[Declaration],
    attributes: Mapping[str, Any],
    skipped: Iterable[str] = (),
) -> type[Any]:
    """A subclass of `base` with a parameter for each uniform that is not `skipped`.

    Among the `attributes`, `_remake` makes the class again from its files as they now are, and
    `_file` is the file from which `effect` makes the same class, if there is one.
    """
    declared = list(declared)
    constants, taken, skipped = _constants(shader, declared), {*_TAKEN, *dir(base)}, {*skipped}
    is_data = comment.lower().startswith("[data]")
    namespace: dict[str, Any] = {
        "__module__": __name__,
        "__annotations__": {},
        "__doc__": comment[len("[data]") * is_data :].strip(),
        "shader": shader,
        "_space": Space.DATA if is_data else None,
        "_uniforms": {},
        "_data": (),
        **attributes,
    }
    lines: dict[str, Line] = {}
    for uniform in declared:
        if "uniform" not in uniform.before or uniform.name in {*skipped, *namespace["_uniforms"]}:
            continue
        with blame(uniform.line, f"uniform {uniform.name}: "):
            kind, field, is_data = declare(uniform, constants)
        name = uniform.name
        if name != "source" or "sampler2D" not in uniform.before or name not in base.params:
            while name in taken or name in lines:
                name += "_"
            namespace["__annotations__"][name], namespace[name] = kind, field
            lines[name] = uniform.line
        namespace["_uniforms"][uniform.name] = name
        namespace["_data"] += (uniform.name,) * is_data
    stem = "" if shader.path.name == TEXT else shader.path.stem
    title = re.sub(r"[\W_]", "", re.sub(r"(?<![^\W_])\w", lambda letter: letter[0].upper(), stem))
    made: Any = type(title or base.__name__.removeprefix("Custom"), (base,), namespace)
    for name, line in lines.items():
        if (default := made.params[name].default) is not REQUIRED:
            with blame(line, "the default is not allowed. "):
                made.params[name].accept(default)
    return made  # type: ignore[no-any-return]


def _constants(shader: Shader, declared: list[Declaration]) -> dict[str, str]:
    """The code of each macro and constant, which defaults and ranges may use."""
    macros = {macro[1]: macro[3] for line in shader.lines if (macro := DEFINE.match(line.text))}
    return macros | {
        constant.name: f"{constant.before[-1]}({constant.value})"
        for constant in (*declarations(find_shader("lib/frame.glsl").library), *declared)
        if "const" in constant.before
    }


@contextmanager
def blame(line: Line, subject: str) -> Iterator[None]:
    try:
        yield
    except GfxError as error:
        raise line.error(f"{subject}{error}") from None
