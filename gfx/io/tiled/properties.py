"""From custom properties to parameters."""

import ast
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from gfx.core.errors import BadValueError
from gfx.core.kinds import slug
from gfx.core.node import Node
from gfx.world import Occluder

# Walls carry many properties of the game's own, such as `closed` on a door. Only these are gfx's.
_OF_WALLS = ("tint", "height", "light_depth", "layers", "self_shadow", "lit_face")
_WORDS = {"true": True, "false": False, "none": None}
# A property this similar to a parameter is taken as misspelt. Any other is the game's own.
_LIKENESS = 0.8


def parameters(cls: type[Node], properties: Mapping[str, Any]) -> dict[str, Any]:
    """The properties that name a parameter, in any letter case."""
    values = {}
    for key, value in properties.items():
        name = slug(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key))
        if name in (_OF_WALLS if cls is Occluder else cls.params):
            if value != "":
                values[name] = _value(value)
        elif cls is not Occluder and (nearest := get_close_matches(name, cls.params, 1, _LIKENESS)):
            hint = f"Did you mean {nearest[0]!r}? If it is the game's own, rename it."
            raise BadValueError(f"{cls.__name__} has no parameter {key!r}. {hint}")
    return values


def _value(given: Any) -> Any:
    """Tiled has no lists, and a new property is text, so text may hold numbers, pairs or lists."""
    if isinstance(given, tuple):
        return "#" + bytes(given).hex()
    if not isinstance(given, str):
        return given
    try:
        return ast.literal_eval(given.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        words = tuple(word.strip() for word in re.split(r",(?![^(]*\))", given))
        return words if len(words) > 1 else _WORDS.get(words[0].lower(), words[0])
