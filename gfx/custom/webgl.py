"""Rewrites what WebGL promises a shader and desktop GLSL does not: variables start at zero."""

import re
from collections.abc import Iterator

from gfx.gpu.shader import Shader

_TYPE = r"(?:float|int|uint|bool|[biu]?vec[234]|mat[234](?:x[234])?)"
# A declaration starts a statement, or a for loop. So parameters and uniforms are left out.
_DECLARATION = re.compile(
    rf"(?:[;{{}}]|\bfor\s*\(|\A|^[ \t]*#.*$)\s*(?:\w+p\s+)?({_TYPE})\s+(?=\w+\s*[,;=\[])", re.M
)
_STRUCT = re.compile(r"\b(?:struct|uniform)\s*\w*\s*\{[^{}]*\}")
_PUNCTUATION = re.compile(r"[][(){},;#]")
_NAME = re.compile(r"\s*[A-Za-z_]\w*(?=\s*\Z)")
_ENTRY = re.compile(r"(\bvoid\s+mainImage\s*\(\s*)out\b")


def zeroed(shader: Shader, dropped: str = "") -> Shader:
    """The same code with a value for each plain variable, and for the colour of `mainImage`.

    What matches the pattern `dropped` is taken out first.
    """
    text = "\n".join(re.sub(dropped, "", line.text) for line in shader.lines)
    members = _STRUCT.sub(lambda struct: re.sub(r"[^\n]", ";", struct[0]), text)
    pieces: list[str] = []
    done = 0
    for at, kind in _unset(members):
        pieces += text[done:at], f" = {kind}(0)"
        done = at
    rewritten = _ENTRY.sub(r"\1inout", "".join(pieces) + text[done:]).split("\n")
    lines = (line._replace(text=new) for line, new in zip(shader.lines, rewritten, strict=False))
    return Shader(shader.path, (*shader.extensions, *shader.library, *lines))


def _unset(text: str) -> Iterator[tuple[int, str]]:
    """Where each variable that is given no value ends, and its type."""
    for declaration in _DECLARATION.finditer(text):
        depth, start = 0, declaration.end()
        for mark in _PUNCTUATION.finditer(text, start):
            depth += (mark[0] in "([") - (mark[0] in ")]")
            if depth < 0 or mark[0] in "{}#":
                break
            if not depth and mark[0] in ",;":
                if name := _NAME.match(text, start, mark.start()):
                    yield name.end(), declaration[1]
                start = mark.end()
            if mark[0] == ";":
                break
