"""Works out GLSL's constant expressions, as far as the defaults of uniforms need it."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from gfx.core.errors import GfxError

MAX_ARRAY = 1024  # The floats that OpenGL 3.3 promises a fragment shader's uniforms.

TYPE = re.compile(r"float|int|uint|bool|[biu]?vec(?P<width>[234])|mat(?P<side>[234])")
_LITERAL = re.compile(r"(?<![\w.])(0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFuU]?")
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: math.trunc(a / b) if type(a) is type(b) is int else a / b,
}
_FUNCTIONS = {"radians": math.radians, "degrees": math.degrees, "sqrt": math.sqrt}


def evaluate(code: str, constants: Mapping[str, str]) -> list[float]:
    """The numbers of a constant expression, which reads as Python once suffixes are dropped."""
    known: dict[str, list[float]] = {"true": [1], "false": [0]}

    def read(text: str) -> list[float]:
        text = _LITERAL.sub(r"\1", re.sub(r"\[\w*\]", "_array", text.strip()))
        return walk(ast.parse(text, mode="eval").body)

    def walk(node: ast.expr) -> list[float]:
        match node:
            case ast.Constant(value=int() | float() as number):
                return [number]
            case ast.Name(id=name):
                if name not in known:
                    known[name] = read(constants[name])
                return known[name]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
                return [-x if isinstance(sign, ast.USub) else x for x in walk(node.operand)]
            case ast.BinOp():
                a, b = walk(node.left), walk(node.right)
                a, b = a * len(b) if len(a) == 1 else a, b * len(a) if len(b) == 1 else b
                return _bounded([_OPERATORS[type(node.op)](*xy) for xy in zip(a, b, strict=True)])
            case ast.Call(func=ast.Name(id=name)):
                return _bounded(_construct(name, [x for arg in node.args for x in walk(arg)]))
        raise ValueError

    try:
        return _bounded(read(code))
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError, MemoryError):
        raise GfxError(f"cannot work out {code.strip()[:80]!r}; write plain numbers") from None


def _bounded(numbers: list[float]) -> list[float]:
    if not 0 < len(numbers) <= MAX_ARRAY or not all(abs(x) < 1e38 for x in numbers):
        raise ValueError
    return numbers


def _construct(name: str, numbers: list[float]) -> list[float]:
    if name.endswith("_array"):
        return numbers
    shape = TYPE.fullmatch(name)
    if not shape:
        return list(map(_FUNCTIONS[name], numbers))
    numbers = list(map(int if name[0] in "biu" else float, numbers))
    if len(numbers) == 1 and shape["side"]:
        side = int(shape["side"])
        return [numbers[0] * (i % (side + 1) == 0) for i in range(side * side)]
    return numbers * int(shape["width"] or 1) if len(numbers) == 1 else numbers
