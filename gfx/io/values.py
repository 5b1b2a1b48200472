"""Reading, comparing and setting values in the form in which they were given."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gfx.core.animation import Keyframes
from gfx.core.errors import GfxError
from gfx.core.graph import Items, Link, bypass
from gfx.core.node import Node, is_bypassed, name_of, rename
from gfx.io.names import every_node

# Two settings that are not parameters. The brackets keep them apart from an effect's uniforms.
NAME, BYPASS = "(name)", "(bypass)"

PLACES = frozenset({"position", "points", "viewer", "center", "start", "end", "path", "origin"})
"""Parameters of these names, in px, are places in the world rather than offsets or sizes."""

Change: TypeAlias = tuple[Node, str, Any]


class Edit(NamedTuple):
    before: Any
    after: Any


Edits: TypeAlias = dict[tuple[Node, str], Edit]


def settings_of(cls: type[Node]) -> dict[str, str]:
    """How a file spells NAME and BYPASS for a class: with an underscore, if a parameter has it."""
    spellings = {NAME: "name", BYPASS: "bypass"} if "source" in cls.params else {NAME: "name"}
    return {key: word + "_" * (word in cls.params) for key, word in spellings.items()}


def given(node: Node, key: str) -> Any:
    """A parameter or setting as it was given. A list of nodes is a copy."""
    if key in (NAME, BYPASS):
        return name_of(node) if key == NAME else is_bypassed(node)
    return list(vars(node)[key]) if is_list(node, key) else vars(node)[key]


def assign(node: Node, key: str, value: Any) -> None:
    """Sets a parameter or setting. A list of nodes is filled in place, as a game may hold it."""
    if key in (NAME, BYPASS):
        (rename if key == NAME else bypass)(node, value)
    elif is_list(node, key) and isinstance(vars(node)[key], list):
        vars(node)[key][:] = node.params[key].accept(value)
    else:
        # Assigning puts an emitter's direction in the host's axes. Tuning must not flip it.
        upright = vars(node).get("upright", ())
        setattr(node, key, list(value) if isinstance(value, list) else value)
        if isinstance(upright, tuple | list) and key in upright:
            node.upright = upright  # type: ignore[attr-defined]


def in_safe_order(changes: Iterable[Change]) -> list[Change]:
    """The changes, with links last and in an order that makes no cycle on the way to the end."""
    links, others = dict[tuple[Node, str], Any](), list[Change]()
    for node, key, value in changes:
        if isinstance(node.params.get(key), Link):
            links[node, key] = value
        else:
            others.append((node, key, value))

    def future_inputs(node: Node) -> list[Node]:
        values = (links.get((node, key), value) for key, value in vars(node).items())
        return [value for value in values if isinstance(value, Node)]

    order = every_node(*(node for node, _ in links), inputs=future_inputs)
    return others + [
        (n, key, links[n, key]) for n in order for key in n.params if (n, key) in links
    ]


def assign_what_fits(changes: Iterable[Change]) -> None:
    """Skips the values that are refused, as after an effect has lost a uniform."""
    for change in in_safe_order(changes):
        with suppress(GfxError):
            assign(*change)


def exists(node: Node, key: str) -> bool:
    """False for a uniform that has since been deleted from its effect."""
    return key in node.params or key in (NAME, BYPASS)


def is_list(node: Node | type[Node], key: str) -> bool:
    return isinstance(node.params.get(key), Items)


def is_place(node: Node, key: str) -> bool:
    return key in PLACES and node.params[key].unit == "px"


def is_function(value: Any) -> bool:
    return callable(value) and not isinstance(value, Keyframes)


def merged(
    nodes: list[Node], add: Iterable[Node], remove: Iterable[Node], order: Iterable[Node]
) -> list[Node]:
    """A list with some nodes added and removed. Those in `order` swap places to be in it."""
    gone, present = set(remove), set(nodes)
    result = [node for node in nodes if node not in gone]
    result += [node for node in dict.fromkeys(add) if node not in present]
    rank = {node: index for index, node in enumerate(order)}
    ordered = iter(sorted(filter(rank.__contains__, result), key=rank.__getitem__))
    return [next(ordered) if node in rank else node for node in result]


def list_after(nodes: list[Node], edit: Edit) -> list[Node]:
    """Makes an edit of a list again, on a list that a game may have changed in the meantime."""
    before, after = map(set, edit)
    add = [node for node in edit.after if node not in before]
    return merged(nodes, add, before - after, edit.after)


def combined(node: Node, key: str, first: Edit | None, second: Edit) -> Edit:
    """Two edits as one. What a game did to a list between them is left out."""
    if first is None:
        return second
    if not is_list(node, key):
        return Edit(first.before, second.after)
    # A node that the game added in between, and that the second edit removes, is a real removal.
    others = {*first.before, *first.after, *second.after}
    removed = [n for n in second.before if n not in others]
    return Edit([*first.before, *removed], list_after(first.after, second))


def same(a: Any, b: Any) -> bool:
    """Whether two values, as given, are alike."""
    return a is b or bool(_comparable(a) == _comparable(b))


def _comparable(value: Any) -> Any:
    if isinstance(value, Keyframes):
        return _comparable(value.keys), value.ease, value.loop
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, str) or not hasattr(value, "__len__"):
        return value
    return tuple(map(_comparable, value.items() if isinstance(value, dict) else value))
