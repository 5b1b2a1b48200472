"""Values as people type and read them: the way that the manual writes them in Python."""

import ast
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from gfx.core.animation import Keyframes
from gfx.io.presets import parse_value

DIGITS = 4


def tidy(number: float) -> float:
    """Few enough digits to read well in a file."""
    return float(f"{number:.{DIGITS}g}") if abs(number) < 10**DIGITS else float(round(number))


def frozen(value: Any) -> Any:
    """With tuples for lists, so that it can be hashed and needs no watching for edits."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    is_list = hasattr(value, "__len__") and not isinstance(value, str | bytes | dict)
    return tuple(map(frozen, value)) if is_list else value


def parse(text: str) -> Any:
    """A Python literal, a call of `Keyframes`, TOML, or else plain text. It runs no code."""
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        tree = ast.parse(text.strip(), mode="eval").body
        if not isinstance(tree, ast.Call):
            return frozen(ast.literal_eval(tree))
        if ast.unparse(tree.func).removeprefix("gfx.") == "Keyframes":
            options = {str(k.arg): ast.literal_eval(k.value) for k in tree.keywords}
            return Keyframes(*map(ast.literal_eval, tree.args), **options)
    return frozen(parse_value(text.strip()))


def spell(value: Any) -> str:
    """What `parse` takes back."""
    if isinstance(value, Keyframes):
        return repr(value)
    value = frozen(value.as_posix() if isinstance(value, Path) else value)
    is_list = isinstance(value, tuple) and all(isinstance(entry, tuple) for entry in value)
    return repr(list(value) if is_list else value)
