"""Reading and setting a parameter's value in the form in which it was given."""

from typing import Any

from gfx.core.graph import Items
from gfx.core.node import Node


def given(node: Node, name: str) -> Any:
    """A parameter's value as it was given, safe from later calls of `assign`."""
    value = vars(node)[name]
    return list(value) if isinstance(node.params[name], Items) else value


def assign(node: Node, name: str, value: Any) -> None:
    """Sets a parameter. A list of nodes is filled in place, as a game may hold it too."""
    declared, current = node.params[name], vars(node)[name]
    if isinstance(declared, Items) and isinstance(current, list):
        current[:] = declared.accept(value)
    else:
        setattr(node, name, list(value) if isinstance(value, list) else value)
