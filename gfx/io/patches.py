"""From the tables of a preset to the changes that they make."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from gfx.core.errors import suggest
from gfx.core.graph import Items, Link
from gfx.core.node import Node, name_of
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.names import Keys, address_of, labels_of, name_variables, table_key
from gfx.io.reading import Reader
from gfx.io.source import Source
from gfx.io.values import Edit, given, merged, settings_of

LIST_KEYS = ("add", "remove", "order")
LIKENESS = 0.8
"""How like a pass's name an unknown one must be, from 0 to 1, to count as a misspelling."""


class Patch(NamedTuple):
    """One line of a preset, for one node. For a list of nodes, `value` is an `Edit`."""

    node: Node
    key: str
    value: Any
    where: Keys
    by_counting: bool = False
    """Whether it finds its node by counting, as `[light_2]` and `[lit.lights.1]` do."""


class PresetReader(Reader):
    """A table with a `type` makes a node. One without changes all the nodes of its name."""

    def __init__(self, source: Source, index: Mapping[str, list[Node]]) -> None:
        super().__init__(source)
        tables = {k: table for k, table in source.tables.items() if k not in Scene.params}
        self._index = index
        self._new = [k for k, table in tables.items() if _is_table(table) and "type" in table]
        self.tables = {k: table for k, table in tables.items() if k not in self._new}
        """Those that change nodes."""
        self.nodes = {k: nodes[0] for k, nodes in index.items() if k not in self._new}
        self.made: dict[str, Node] = {}
        self.removals: WeakKeyDictionary[Node, dict[str, list[str]]] = WeakKeyDictionary()
        """The names that are to be removed from each list."""
        self._remade: list[Patch] = []

    def patches(self, root: Scene, strict: bool) -> Iterator[Patch]:
        """If `strict`, every name must be in the scene. Otherwise its node may come later."""
        for name in self._new:
            self.named(name, ())
        name_variables(self.made)
        yield from self._remade
        settings = {k: data for k, data in self.source.tables.items() if k in Scene.params}
        for patch in self._update(root, settings, ()):
            yield patch._replace(by_counting=patch.by_counting and patch.where[:-1] != ("camera",))
        # What is said of one node wins over what is said of all that share its name.
        for name in sorted(self.tables, key=self._is_address):
            if nodes := self._index.get(name):
                yield from self._update_all(nodes, name)
            elif strict or not _is_table(self.tables[name]) or self._is_misspelt(name):
                known = labels_of(node for nodes in self._index.values() for node in nodes)
                hint = suggest(name, dict.fromkeys(known.values()))
                raise self.source.error((name,), f"the scene has nothing named {name!r}. {hint}")

    def patches_for(self, node: Node, names: Iterable[str]) -> Iterator[Patch]:
        """What some tables say of one node. Keys that only other types have are skipped."""
        keys, kind = _keys_of(node), type(node).__name__
        for name in names:
            table = self.tables.get(name, {})
            yield from self._update(node, {k: v for k, v in table.items() if k in keys}, (name,))
            if kind in table:
                yield from self._update(node, table[kind], (name, kind))

    def named(self, name: str, where: Keys) -> Node:
        if name in self.nodes:
            return self.nodes[name]
        if name not in self._new:
            hint = suggest(name, self.nodes)
            raise self.source.error(where, f"the scene has nothing named {name!r}. {hint}")
        node = super().named(name, where)
        for old in self._index.get(name, ()):  # The preset has been applied before.
            if (name_of(old), type(old).__name__) == (name_of(node), type(node).__name__):
                for key in node.params.keys() & old.params.keys():
                    value = given(node, key)
                    is_list = isinstance(node.params[key], Items)
                    value = Edit(given(old, key), value) if is_list else value
                    self._remade.append(Patch(old, key, value, (name, key)))
                self._written[old], node = self._written[node], old
                break
        self.nodes[name] = self.made[name] = node
        return node

    def release_nodes(self) -> None:
        """From now on holds nodes weakly, so as not to keep the scene alive."""
        self.nodes = WeakValueDictionary(self.nodes)  # type: ignore[assignment]
        self._index, self.made, self._remade = {}, {}, []

    def _is_address(self, name: str) -> bool:
        return any(name == address_of(node) for node in self._index.get(name, ()))

    def _is_misspelt(self, name: str) -> bool:
        """A missing name may join the scene later. One that is nearly a known name is a mistake."""
        keys, letters = self.tables[name].keys(), sorted(name.lower())
        for known, (node, *_) in self._index.items() if " at " not in name else ():
            is_near = (len(known) == len(name) and sorted(known.lower()) == letters) or (
                isinstance(node, Pass)
                and keys <= node.params.keys()
                and difflib.get_close_matches(name, [known], cutoff=LIKENESS)
            )
            if is_near and re.findall(r"\d+", known) == re.findall(r"\d+", name):
                return True
        return False

    def _update_all(self, nodes: list[Node], name: str) -> Iterator[Patch]:
        table = self.tables[name]
        self._check_table(nodes[0], table, (name,))
        known = [key for node in {type(n): n for n in nodes}.values() for key in _keys_of(node)]
        for key, data in table.items():
            if not (key[:1].isupper() and _is_table(data)):  # `[torch.Light]` is for one type.
                self.check_key(type(nodes[0]), key, known, (name,))
        for node in nodes:
            counts = name not in (address_of(node), table_key(name_of(node) or ""))
            for patch in self.patches_for(node, [name]):
                yield patch._replace(by_counting=patch.by_counting or counts)

    def _check_table(self, node: Node, table: Any, where: Keys) -> None:
        if not _is_table(table):
            complaint = f"name a parameter of this {type(node).__name__}."
            raise self.source.error(where, f"{complaint} {suggest('', node.params)}")

    def _update(self, node: Node, table: Any, where: Keys, nested: bool = False) -> Iterator[Patch]:
        self._check_table(node, table, where)
        keys = _keys_of(node)
        for word, data in table.items():
            self.check_key(type(node), word, keys, where)
            key, here = keys[word], (*where, word)
            declared, current = node.params.get(key), given(node, key)
            if isinstance(declared, Link) and current is not None and _is_patch(data):
                yield from self._update(current, data, here, nested=True)
            elif isinstance(declared, Items) and _is_table(data):
                yield from self._edit_list(node, declared, data, here, nested)
            elif isinstance(declared, Items) and isinstance(data, list):
                yield from self._replace_list(node, declared, data, here)
            else:
                value = self.value(declared, data, here) if declared else data
                yield Patch(node, key, value, here, nested)

    def _edit_list(
        self, node: Node, declared: Items[Any], table: dict[str, Any], where: Keys, nested: bool
    ) -> Iterator[Patch]:
        current = given(node, declared.name)
        for index, patch in table.items():
            if index in map(str, range(len(current))):
                yield from self._update(current[int(index)], patch, (*where, int(index)), True)
            elif index not in LIST_KEYS:
                complaint = f"there is no entry {index}: it has {len(current)}, from 0"
                hint = "" if index.isdigit() else f". {suggest(index, LIST_KEYS)}"
                raise self.source.error(where, complaint + hint)
        if not table.keys().isdisjoint(LIST_KEYS):
            add, remove, order = (
                self._nodes(declared, table.get(key, []), (*where, key)) for key in LIST_KEYS
            )
            self.removals.setdefault(node, {})[declared.name] = table.get("remove", [])
            edit = Edit(current, merged(current, add, remove, order))
            yield Patch(node, declared.name, edit, where, nested)

    def _replace_list(
        self, node: Node, declared: Items[Any], entries: list[Any], where: Keys
    ) -> Iterator[Patch]:
        current, items = given(node, declared.name), []
        for index, entry in enumerate(entries):
            if index < len(current) and _is_patch(entry):
                yield from self._update(current[index], entry, (*where, index), nested=True)
                items.append(current[index])
            elif not self._is_missing(entry):
                items.append(self.held(declared, entry, (*where, index)))
        yield Patch(node, declared.name, Edit(current, items), where, by_counting=True)

    def _nodes(self, declared: Items[Any], names: Any, where: Keys) -> list[Node]:
        if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
            raise self.source.error(where, 'must be a list of names, such as ["torch"]')
        present = [name for name in names if not self._is_missing(name)]
        return [
            node
            for name in present
            for node in (name not in self._new and self._index.get(name))
            or [self.named(name, where)]
            if isinstance(node, declared.types) or len(self._index.get(name, ())) < 2
        ]

    def _is_missing(self, entry: Any) -> bool:
        return isinstance(entry, str) and entry not in self.nodes and entry not in self._new


def _keys_of(node: Node) -> dict[str, str]:
    """The words that a node's table may hold, and the key of each."""
    settings = {word: key for key, word in settings_of(type(node)).items()}
    return {name: name for name in node.params} | settings


def _is_table(data: Any) -> bool:
    return isinstance(data, dict)


def _is_patch(data: Any) -> bool:
    return _is_table(data) and "type" not in data
