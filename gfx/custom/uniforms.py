"""Turns a uniform, with the comment after it, into the declaration of a parameter."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from gfx.core.arrays import Floats, check_floats
from gfx.core.errors import BadValueError, GfxError
from gfx.core.kinds import Color, Flag, Number, Vector, Whole
from gfx.core.param import Param, param, required
from gfx.custom.constants import MAX_ARRAY, TYPE, evaluate
from gfx.gpu.base import Input, OptionalInput
from gfx.gpu.glsl import Declaration

_WHOLE_RANGES = {"i": (-(2**31), 2**31 - 1), "u": (0, 2**32 - 1), "b": (0, 1)}
_TAG = re.compile(r"\s*\[([^\]]*)\]\s*")
_REPEAT = re.compile(r"\[\s*repeat\s+(\d{1,9})\s*\]", re.I)
_DEFAULT = re.compile(r"=\s*(.*?)\s*(?:;|//|$)[\s;/]*(.*)")
MAX_REPEATS = 1000
_SPELLINGS = {"colour": "color"}


class WholeVector(Vector):
    """An ivec, uvec or bvec."""

    def check(self, value: Any) -> tuple[int, ...]:
        numbers = super().check([+x for x in value] if _is_flags(value) else value)
        if any(x % 1 for x in numbers):
            raise BadValueError("must be whole numbers")
        return tuple(map(int, numbers))

    def mix(self, a: Any, b: Any, share: float) -> tuple[int, ...]:
        return tuple(map(round, super().mix(a, b, share)))


class FloatArray(Param[Any, Floats]):
    """A matrix, column by column, or an array. It has the shape of its default."""

    def check(self, value: Any) -> Floats:
        shape = check_floats(self, self.default, "numbers").shape
        array = check_floats(self, value, f"numbers of shape {shape}")
        if array.shape != shape:
            raise BadValueError(f"must be of shape {shape}, not {array.shape}")
        return array


def _is_flags(value: Any) -> bool:
    return isinstance(value, tuple | list) and all(isinstance(x, bool) for x in value)


def _split_comment(comment: str, allowed: set[str]) -> tuple[dict[str, str], str]:
    """A comment's leading [tags], by name, and the help after them. A range is named "range"."""
    tags, position = {}, 0
    while tag := _TAG.match(comment, position):
        word = tag[1].strip().lower()
        name = "range" if "," in word else _SPELLINGS.get(word, word)
        if name not in allowed or word == "range":
            forms = ", ".join(sorted(f"[{tag}]" for tag in allowed)).replace("range", "low, high")
            raise GfxError(f"[{tag[1]}] means nothing here; it can have {forms or 'no tags'}")
        tags[name], position = word, tag.end()
    if comment.startswith("[", position):
        raise GfxError("the '[' in its comment is never closed")
    return tags, comment[position:]


def _split_default(uniform: Declaration, constants: Mapping[str, str]) -> tuple[str, str]:
    """The code of its default, which gl-transitions put in the comment, and the rest of that."""
    found = None if uniform.value else _DEFAULT.fullmatch(uniform.line.comment)
    if not found:
        return uniform.value, uniform.line.comment
    for end in reversed([gap.start() for gap in re.finditer(r"\s|$", found[1])][:32]):
        with suppress(GfxError):  # Words of help may follow with nothing between.
            evaluate(found[1][:end], constants)
            return found[1][:end], f"{found[1][end:]} {found[2]}".strip()
    return found[1], found[2]


def feedback_repeats(uniform: Declaration) -> int:
    """How often a `[feedback]` sampler is drawn in each step; 0 for any other uniform."""
    comment = uniform.line.comment
    if "sampler2D" not in uniform.before or not re.match(
        rf"(?:{_TAG.pattern})*?\[ *feedback", comment, re.I
    ):
        return 0
    repeat = _REPEAT.search(comment)
    _split_comment(_REPEAT.sub("", comment, 1), {"feedback"})
    if not 1 <= (count := int(repeat[1]) if repeat else 1) <= MAX_REPEATS:
        raise GfxError(f"[repeat {count}] must be from 1 to {MAX_REPEATS}")
    return count


def declare(uniform: Declaration, constants: Mapping[str, str]) -> tuple[Any, Any, bool]:
    """A uniform's annotation and `param`, and whether it is an input that is read as data."""
    words = [word for word in uniform.before + uniform.after if not word.startswith("(")]
    sizes = [word[1:-1] for word in words if word.startswith("[")]
    kind = [word for word in words if not word.startswith("[")][-1]
    if kind == "sampler2D" and not sizes:
        tags, doc = _split_comment(uniform.line.comment, {"data", "feedback", "optional"})
        doc = doc or "A pass."
        if "optional" in tags:
            return OptionalInput, param(None, doc=doc), "data" in tags
        return Input, required(doc=doc), "data" in tags
    shape = TYPE.fullmatch(kind)
    if not shape or len(sizes) > 1 or (sizes and kind[0] in _WHOLE_RANGES):
        raise GfxError(
            "must be a float, int, uint, bool, vector, square matrix, "
            "array of floats or float vectors, or sampler2D"
        )
    allowed = {"range", "color"} if kind in ("vec3", "vec4") and not sizes else {"range"}
    code, comment = _split_default(uniform, constants)
    tags, doc = _split_comment(comment, set() if kind == "bool" else allowed)
    low, high = _range(tags.get("range", ","), kind, constants)
    numbers = evaluate(code, constants) if code else []
    if numbers and not uniform.value and kind[0] in _WHOLE_RANGES:
        numbers = list(map(int, numbers))
    side = int(shape["side"] or 0)
    width = side * side or int(shape["width"] or 1)
    count = _length(sizes[0], len(numbers), width, constants) if sizes else 1
    if not numbers:
        numbers = [1.0 if "color" in tags else min(max(0, low), high)] * (width * count)
    if len(numbers) != width * count:
        raise GfxError(f"needs {width * count} numbers for its default, not {len(numbers)}")
    annotation, default = _typed(kind, numbers, "color" in tags)
    if sizes or side:
        row = side or width
        rows = tuple(tuple(numbers[i : i + row]) for i in range(0, len(numbers), row))
        annotation, default = FloatArray, rows if row > 1 else tuple(numbers)
    slider = None if "range" in tags and high - low < 2**31 else _slider(numbers, low, high)
    return annotation, param(default, range=(low, high), slider=slider, doc=doc), False


def _typed(kind: str, numbers: list[float], color: bool) -> tuple[Any, Any]:
    floats = tuple(map(float, numbers))
    if color:
        return Color, floats
    if kind == "float":
        return Number, floats[0]
    if kind in ("int", "uint", "bool"):
        return (Flag, bool(numbers[0])) if kind == "bool" else (Whole, numbers[0])
    return (WholeVector, tuple(numbers)) if kind[0] in _WHOLE_RANGES else (Vector, floats)


def _range(text: str, kind: str, constants: Mapping[str, str]) -> tuple[float, float]:
    least, most = _WHOLE_RANGES.get(kind[0], (-math.inf, math.inf))
    try:
        low, high = (
            default if end.strip().lstrip("+-") in ("", "inf") else evaluate(end, constants)[0]
            for end, default in zip(text.split(","), (least, most), strict=True)
        )
    except (GfxError, ValueError):
        raise GfxError(f"[{text}] must be two numbers, [low, high]") from None
    if not max(low, least) <= min(high, most):
        raise GfxError(f"[{text}] leaves it no value")
    return max(low, least), min(high, most)


def _slider(numbers: list[float], low: float, high: float) -> tuple[float, float]:
    """A span for the panel that has the default in its middle."""
    reach = 2 * max(map(abs, numbers)) or 1
    return max(-reach if min(numbers) <= 0 else 0, low), min(reach, high)


def _length(size: str, given: int, width: int, constants: Mapping[str, str]) -> int:
    count = evaluate(size, constants)[0] if size else given // width
    if count % 1 or not 1 <= count <= MAX_ARRAY // width:
        raise GfxError(f"must have from 1 to {MAX_ARRAY // width} elements")
    return int(count)
