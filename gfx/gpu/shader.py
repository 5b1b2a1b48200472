"""GLSL files as lines that remember where they came from.

`#include "name"` looks beside the including file, then in gfx's own shaders. Each file is included
once. Those under lib/ are shared by all the stages of a fused shader, and go before them.
"""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from gfx.core.errors import GfxError, ShaderError, suggest
from gfx.core.files import read_text
from gfx.core.kinds import slug

ROOT = Path(str(files("gfx.shaders"))).resolve()
LIBRARY = ROOT / "lib"
SCREEN_VERTEX = "screen.vert"
MAX_INCLUDE_DEPTH = 64

_COMMENT = re.compile(r"(//[^\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_STRAY = re.compile(r"[^\t\v\f -~]")
_INCLUDE = re.compile(r'\s*#\s*include\b\s*(?:["<](.+)[">]\s*$)?')
# gfx writes the version itself, and keeps its own count of lines.
_DROPPED = re.compile(r"\s*(?:#\s*(?:version|line)\b|$)")
_EXTENSION = re.compile(r"\s*#\s*extension\b")
_SWITCH = re.compile(r"(?:#\s*ifn?def\s+|\bdefined\b[\s(]*)([A-Z][A-Z0-9_]*)\b")
_SAMPLERS = re.compile(r"\buniform\s+(?:\w+p\s+)?[iu]?sampler\w+\s+([\w\s,]+);")


class Line(NamedTuple):
    text: str
    file: Path
    number: int
    comment: str = ""

    def error(self, message: str) -> ShaderError:
        return ShaderError(f"{self.file}:{self.number}: {message}")


Lines: TypeAlias = tuple[Line, ...]
Switches: TypeAlias = tuple[tuple[str, str, str], ...]


class Shader:
    """One file's code with its includes, and what the renderer needs to know of it."""

    def __init__(self, path: Path, lines: Lines, entry: str = "effect") -> None:
        self.path = path
        self.entry = entry
        """The function that it is as a stage."""
        self.library = tuple(line for line in lines if _is_shared(line.file))
        own = [line for line in lines if not _is_shared(line.file)]
        self.extensions = tuple(line for line in own if _EXTENSION.match(line.text))
        self.lines = tuple(line for line in own if not _EXTENSION.match(line.text))
        self.text = "\n".join(line.text for line in self.lines)

    def calling(self, entry: str) -> "Shader":
        """The same code as a stage that is another of its functions."""
        return _intern(self.path, (*self.extensions, *self.library, *self.lines), entry)

    @cached_property
    def files(self) -> frozenset[Path]:
        return frozenset({self.path, *(line.file for line in self.library + self.lines)})

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.text))

    @cached_property
    def samplers(self) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+", " ".join(_SAMPLERS.findall(self.text))))

    @cached_property
    def reads_neighbours(self) -> bool:
        """Whether this stage looks at other pixels of its source, which must then be a texture."""
        others = {*self.samplers, *re.findall(r"\bsampler2D\s+(\w+)", self.text)}
        firsts = re.findall(r"\bgfx_sample\b(?:\s*\(\s*(\w+)\s*,)?", self.text)
        return "gfx_source" in self.words or not others.issuperset(firsts)

    @cached_property
    def switches(self) -> Switches:
        """Each macro that the code tests, with the value that it asks about and the answer wanted.

        `NORMALS` is defined when the value `normals` is given and is not None or False;
        `CURVE_IS_AGX` when the value `curve` is "agx". A macro that the code defines is its own.
        """
        own = re.findall(r"#\s*define\s+(\w+)", self.text)
        macros = sorted(set(_SWITCH.findall(self.text)).difference(own))
        return tuple((macro, *macro.lower().partition("_is_")[::2]) for macro in macros)

    def variant(self, values: "Values") -> "Variant":
        """This shader with the switches that `values` turn on."""
        return self, switched_on(self.switches, values)


Values: TypeAlias = Mapping[str, Any]
Variant: TypeAlias = tuple[Shader, tuple[str, ...]]
"""A shader with the switches that are on."""
ShaderLike: TypeAlias = str | Path | Shader
"""A name in gfx's shaders folder, the absolute path of a file, or a shader already read."""

_slug = lru_cache(maxsize=1024)(slug)
# Equal code is one object, so that it is compiled once however often it is read.
_intern = lru_cache(maxsize=1024)(Shader)


def switched_on(switches: Switches, values: Values) -> tuple[str, ...]:
    on: tuple[str, ...] = ()
    for macro, name, wanted in switches:
        value = values.get(name)
        if value is not None and (_slug(str(value)) == wanted if wanted else value is not False):
            on += (macro,)
    return on


@lru_cache(maxsize=1024)
def switches_of(vertex: Shader, fragment: Shader) -> Switches:
    """The two stages of a program test mostly the same macros."""
    return tuple(sorted({*vertex.switches, *fragment.switches}))


def read_shader(path: Path) -> Shader:
    """The file as it is now."""
    return shader_from(path, read_text(path))


def shader_from(path: Path, text: str) -> Shader:
    """Code that stands, or would stand, in a file."""
    return _intern(path, tuple(_expand(path, text, set(), 0)))


def joined(path: Path, *parts: Shader) -> Shader:
    """Some shaders one after the other, known by one path."""
    library = dict.fromkeys(line for part in parts for line in part.library)
    own = (line for part in parts for line in (*part.extensions, *part.lines))
    return _intern(path, (*library, *own))


@lru_cache(maxsize=1024)
def find_shader(shader: ShaderLike) -> Shader:
    """The file as it was when first asked for; `find_shader.cache_clear()` forgets."""
    if isinstance(shader, Shader):
        return shader
    if not (Path(shader).is_absolute() or (ROOT / shader).is_file()):
        raise ShaderError(f"{shader} is not one of gfx's shaders. Give your own by absolute path.")
    return read_shader((ROOT / shader).resolve())


@cache
def _is_shared(file: Path) -> bool:
    return file.is_relative_to(LIBRARY)


def read_lines(path: Path, text: str) -> Iterator[Line]:
    """One file, with each comment moved out of the code and onto the line where it starts."""
    parts = _COMMENT.split(text)
    texts, comments = [""], {}
    for code, comment in zip(parts[::2], [*parts[1::2], ""], strict=True):
        first, *rest = (code + " " + "\n" * comment.count("\n")).split("\n")
        start = len(texts) + code.count("\n")
        texts[-1] += first
        texts += rest
        if comment.startswith("/*") and not comment[2:].endswith("*/"):
            raise Line("", path, start).error("this comment is never closed")
        if comment:
            comments[start] = " ".join(comment.strip("/*").split())
    begun: list[str] = []
    for number, text in enumerate(texts, start=1):
        # GLSL 3.30 has no line continuations, though many drivers take them.
        begun.append(text.rstrip().removesuffix("\\"))
        if not text.rstrip().endswith("\\") or number == len(texts):
            yield Line("".join(begun), path, number + 1 - len(begun), comments.get(number, ""))
            begun = []


def _expand(path: Path, text: str, included: set[Path], depth: int) -> Iterator[Line]:
    included.add(path)
    for line in read_lines(path, text):
        if include := _INCLUDE.match(line.text):
            try:
                target = _locate(include[1], path, depth)
            except GfxError as error:
                raise line.error(str(error)) from None
            if target not in included:
                yield from _expand(target, read_text(target), included, depth + 1)
        elif stray := _STRAY.search(line.text):
            raise line.error(f"{stray[0]!r} is not allowed outside a comment")
        elif not _DROPPED.match(line.text):
            yield line


def _locate(name: str | None, includer: Path, depth: int) -> Path:
    if name is None:
        raise GfxError('write an include as #include "file.glsl"')
    if depth >= MAX_INCLUDE_DEPTH:
        raise GfxError(f"includes nest more than {MAX_INCLUDE_DEPTH} deep")
    for folder in (includer.parent, ROOT):
        if os.path.isfile(folder / name):  # noqa: PTH113 - Path.is_file raises on overlong names.
            return (folder / name).resolve()
    known = [f"lib/{file.name}" for file in sorted(LIBRARY.glob("*.glsl"))]
    hint = suggest(name, known + [file.name for file in includer.parent.glob("*.glsl")])
    raise GfxError(f"cannot find {name!r} beside this file or among gfx's shaders. {hint}")
