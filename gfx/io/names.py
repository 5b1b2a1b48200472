"""The nodes of a scene, and what they are called in presets, in `--set` and in the panel.

A node has a label, which people read, and an address, which no other node has. In a list the
address says where the code put the node: "light at 200, 90". Unlike `light_2`, that stays true
when a level gains or loses other lights.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from gfx.core.graph import Items, Link
from gfx.core.node import Node, name_of
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene

Keys: TypeAlias = tuple[str | int, ...]
"""The keys that lead to something in a file: `("lit", "lights", 0)`."""

Slot: TypeAlias = tuple[Node, str]
"""A parameter that holds other nodes, with its owner."""

Slots: TypeAlias = dict[str, Link[Any] | Items[Any]]

RESERVED = frozenset({"version", "type", *Scene.params})
"""The top-level keys of a file that are not the names of tables."""

NO_PLACE = "at no fixed place"

# A node keeps each of these for life, so that removing a light does not rename the next.
_VARIABLES: WeakKeyDictionary[Node, str] = WeakKeyDictionary()
_NUMBERED: WeakKeyDictionary[Node, str] = WeakKeyDictionary()
_ADDRESSES: WeakKeyDictionary[Node, str] = WeakKeyDictionary()
_PLACES: WeakKeyDictionary[Node, str] = WeakKeyDictionary()


def slots_of(owner: Node | type[Node]) -> Slots:
    """The parameters that hold other nodes."""
    return _slots(owner if isinstance(owner, type) else type(owner))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _slots(cls: type[Node]) -> Slots:
    return {name: p for name, p in cls.params.items() if isinstance(p, Link | Items)}


def held(value: Any) -> list[Node]:
    """The nodes in the value of a slot."""
    return [value] if isinstance(value, Node) else list(value or ())


def children(node: Node) -> list[Node]:
    return [child for name in slots_of(node) for child in held(vars(node)[name])]


def every_node(*roots: Node, inputs: Callable[[Node], list[Node]] = children) -> list[Node]:
    """The roots and all that they hold, directly or not. What is held comes first."""
    done: list[Node] = []
    entered: set[Node] = set()
    stack: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(roots))]
    while stack:
        for child in stack[-1][1]:
            if child not in entered:
                entered.add(child)
                if slots_of(child):
                    stack.append((child, iter(inputs(child))))
                    break
                done.append(child)
        else:
            if (node := stack.pop()[0]) is not None:
                done.append(node)
    return done


def name_variables(variables: Mapping[str, Any]) -> None:
    """Lets the nodes among some variables or tables answer to those names."""
    for name, value in variables.items():
        if isinstance(value, Node) and name not in RESERVED and not name.startswith("_"):
            _VARIABLES.setdefault(value, name)


def find_variables(nodes: Iterable[Node]) -> None:
    """Looks for the nodes in the variables of every module. It takes some milliseconds."""
    wanted = {id(node) for node in nodes if node not in _VARIABLES and node not in _ADDRESSES}
    for module in list(sys.modules.values()) if wanted else ():
        variables = getattr(module, "__dict__", {})
        if not wanted.isdisjoint(map(id, list(variables.values()))):
            name_variables({k: v for k, v in variables.items() if id(v) in wanted})


def labels_of(nodes: Iterable[Node]) -> dict[Node, str]:
    """Each node's `name`, or else its variable, or else its type and a number."""
    labels = {node: name_of(node) or "" for node in nodes}
    taken = set(labels.values())
    for known in (_VARIABLES, _NUMBERED):
        for node, label in labels.items():
            if not label and (name := known.get(node, "")) not in taken:
                labels[node] = name
                taken.add(name)
    counts = Counter[str]()
    for node in labels:
        while not labels[node]:
            if (name := _numbered(node, counts)) not in taken:
                labels[node] = _NUMBERED[node] = name
    return labels


def address_of(node: Node) -> str:
    """It is empty until `give_addresses` has met the node."""
    return _ADDRESSES.get(node, "")


def give_addresses(nodes: list[Node]) -> None:
    """Addresses those that have no address yet. The nodes are in the order of `every_node`."""
    new = [node for node in nodes if node not in _ADDRESSES]
    if not new:
        return
    taken = set(map(address_of, nodes))
    labels = labels_of(node for node in nodes if isinstance(node, Pass | Scene))
    taken |= {label for label, uses in Counter(labels.values()).items() if uses > 1}
    slots = [(node, name, p) for node in nodes for name, p in slots_of(node).items()]
    listed = {n for node, name, p in slots if isinstance(p, Items) for n in vars(node)[name]}
    parents = {
        child: (node, name)
        for node, name, _ in slots
        for child in held(vars(node)[name])
        if not (child in listed or child in labels)
    }
    spellings: dict[str, Iterator[str]] = {}
    # Offspring come last, since their addresses hold their parents'.
    for node in [*(n for n in new if n not in parents), *(n for n in new[::-1] if n in parents)]:
        if node in labels:
            stem = table_key(labels[node])
        elif node in _VARIABLES and not name_of(node):
            stem = _VARIABLES[node]
        elif node in parents:
            parent, name = parents[node]
            stem = name if isinstance(parent, Scene) else f"{name} of {address_of(parent)}"
        else:
            stem = f"{name_of(node) or snake_name(type(node))} {first_place(node)}"
        choices = spellings.setdefault(stem, _with_numbers(stem))
        _ADDRESSES[node] = address = next(name for name in choices if name not in taken)
        taken.add(address)


def index_of(root: Scene) -> dict[str, list[Node]]:
    """The nodes that answer to each name. Of two meanings, the one given on purpose wins."""
    nodes = every_node(root)[:-1]
    find_variables(nodes)
    labels = labels_of(nodes)
    give_addresses([*nodes, root])
    counts = Counter[str]()
    index = {_numbered(node, counts): [node] for node in nodes}
    for known in (labels, _ADDRESSES, _VARIABLES):
        index |= {known[node]: [node] for node in nodes if node in known}
    groups: dict[str, list[Node]] = {}
    for node in nodes:
        if name := name_of(node):
            for spelling in {name, table_key(name)}:
                groups.setdefault(spelling, []).append(node)
    return index | groups


def table_key(name: str) -> str:
    """A name as the heading of a table. One that a file has another use for gets an underscore."""
    return f"{name}_" if name in RESERVED else name


def unique(name: str, taken: Container[str]) -> str:
    """`name`, or else `name_2`, `name_3` and so on."""
    stem = re.sub(r"_\d+$", "", name)
    names = (f"{stem}_{n}" if n > 1 else name for n in count(1))
    return next(new for new in names if new not in taken and new not in RESERVED)


def snake_name(cls: type) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()


def _numbered(node: Node, counts: Counter[str]) -> str:
    name = snake_name(type(node))
    counts[name] += 1
    return name if counts[name] == 1 else f"{name}_{counts[name]}"


def _with_numbers(stem: str) -> Iterator[str]:
    return (f"{stem} #{n}" if n > 1 else stem for n in count(1))


def first_place(node: Node) -> str:
    """Where it was when this was first asked: its position or, without one, its first point."""
    if node not in _PLACES:
        values, _PLACES[node] = vars(node), NO_PLACE
        has_points = "position" in values and values.get("points") is not None
        is_unmoved = has_points and values["position"] is node.params["position"].default
        with suppress(TypeError, ValueError):  # It may be a function, which must not be called.
            x, y = np.asarray(values.get("points" if is_unmoved else "position"), float).flat[:2]
            _PLACES[node] = f"at {x + 0:g}, {y + 0:g}"
    return _PLACES[node]
