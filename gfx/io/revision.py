"""A file's text with some edits made. It changes only where it has to, so comments stay."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from tomlkit.items import AoT

from gfx.core.graph import Items
from gfx.core.node import Node, name_of
from gfx.core.param import param
from gfx.gpu.scene import Scene
from gfx.io.names import (
    RESERVED,
    Keys,
    address_of,
    every_node,
    held,
    slots_of,
    type_name,
    unused,
)
from gfx.io.patches import Patch
from gfx.io.toml_edits import (
    block,
    keeping_tail,
    parse,
    put,
    remove,
    table_at,
    with_headings_renamed,
)
from gfx.io.tuning import CODE, Tuning
from gfx.io.values import NAME, Edit, Edits, exists, given, is_list, merged, settings_of
from gfx.io.writing import Writer, toml_value

Slot: TypeAlias = tuple[Node, str]


class Shelf(Node):
    """The tables of a file that its scene does not use."""

    nodes: Items[Node] = param((), doc="")


class Contents:
    """Where the nodes stand in a file's text."""

    def __init__(
        self,
        text: str,
        data: dict[str, Any],
        scene: Scene,
        shelf: Shelf,
        tables: dict[str, Node],
        tuning: Tuning | None,
        patches: list[Patch],
    ) -> None:
        self.text, self.data, self.scene, self.shelf = text, data, scene, shelf
        self.tuning, self.patches = tuning, patches
        self.tables = {key: node for key, node in tables.items() if key not in RESERVED}
        self.places: dict[Node, Keys] = {}
        self.homes: dict[Node, Slot] = {}
        """For a node that has no table of its own, the slot that it is written or made in."""
        self.members: dict[Slot, list[Node]] = {}
        """The nodes of each list that has one entry for each."""
        for key, node in self.tables.items():
            self.places[node] = (key,)
        for key, node in self.tables.items():
            self._locate(node, data[key])
        if not tuning:
            self.places[scene] = ()
            self._locate(scene, data)

    def _locate(self, node: Node, data: dict[str, Any]) -> None:
        for key in slots_of(node):
            nodes, entries = held(vars(node)[key]), data.get(key)
            if not isinstance(entries, list):
                entries, ways = [entries] * len(nodes), [(key,)] * len(nodes)
            elif len(entries) == len(nodes):
                self.members[node, key], ways = nodes, [(key, i) for i in range(len(nodes))]  # type: ignore[misc]
            else:  # One entry has made several nodes.
                entries, ways = [None] * len(nodes), [(key,)] * len(nodes)
            for child, entry, way in zip(nodes, entries, ways, strict=True):
                if not (isinstance(entry, str) or child in self.places or child in self.homes):
                    self.homes[child] = node, key
                    if isinstance(entry, dict):
                        self.places[child] = (*self.places[node], *way)
                    self._locate(child, entry if isinstance(entry, dict) else {})


class Revision:
    """Makes `text`. A new node gets a table, as does one that has left the table that held it."""

    def __init__(
        self, old: Contents, edits: Edits, defines: Callable[[Node], bool], path: Path
    ) -> None:
        self._old, self._defines = old, defines
        self._due = dict.fromkeys(key for key in edits if exists(*key))
        """What has to be written."""
        self._holders = self._find_holders()
        self.tables = {key: node for key, node in old.tables.items() if node in self._holders}
        renamed = self._parse_renamed()
        self._items = {
            node: table_at(self._document, (renamed.get(str(keys[0]), keys[0]), *keys[1:]))
            for node, keys in old.places.items()
            if keys and node in self._holders
        }
        if not old.tuning:
            self._items[old.scene] = self._document
        gone = old.tables.keys() - self.tables.keys() - renamed.keys()
        new = self._give_tables(gone)
        self._moved = {*new.values(), *(self.tables[key] for key in renamed.values())}
        self._mark_holders()
        self.writer = Writer(path, self.tables)
        self.writer.names |= {n: address_of(n) for n in self._holders if not defines(n)}
        self._write_due()
        for key in gone:
            remove(self._document, key)
        for key, node in new.items():
            self._document[key] = block(self._data(node))
        for node in self._items:
            if (node, NAME) in self._due or node in self._moved:
                self._write_name(node)
        self.text: str = self._document.as_string()

    def _find_holders(self) -> dict[Node, list[Slot]]:
        """Each node that the file defines or names, inputs first, with the slots that hold it."""
        old, tuned = self._old, self._old.tuning.edits if self._old.tuning else {}
        slots = {
            (node, key): held(edits[key].after)
            for node, edits in tuned.items()
            for key in edits.keys() & slots_of(node)
            if not self._defines(node)
        }
        roots = [old.shelf, *(n for nodes in slots.values() for n in nodes)]
        nodes = every_node(*[old.scene] * (not old.tuning), *roots)
        for node in filter(self._defines, nodes):
            slots |= {(node, key): held(vars(node)[key]) for key in slots_of(node)}
        holders = defaultdict(list)
        for slot, members in slots.items():
            for member in members:
                holders[member].append(slot)
        return {node: holders[node] for node in nodes if node in holders}

    def _parse_renamed(self) -> dict[str, str]:
        """A table follows its node's new name, unless another has that name."""
        wanted: dict[str, str] = {}
        for key, node in self.tables.items():
            name, taken = name_of(node), {*self._old.data, *RESERVED, *wanted.values()}
            if (node, NAME) in self._due and name and name not in taken:
                wanted[key] = name
        text = with_headings_renamed(self._old.text, wanted) if wanted else None
        renamed = wanted if text else {}
        self._document = parse(text or self._old.text)
        self.tables = {renamed.get(key, key): node for key, node in self.tables.items()}
        return renamed

    def _give_tables(self, gone: set[str]) -> dict[str, Node]:
        code = [address_of(node) for node in self._holders if not self._defines(node)]
        taken, tabled, new = {*self._document, *code} - gone, set(self.tables.values()), {}
        for node, slots in self._holders.items():
            if node in tabled or not self._defines(node) or slots == [self._old.homes.get(node)]:
                continue
            owner, key = slots[0]
            is_block = len(slots) == 1 and isinstance(self._items.get(owner, {}).get(key), AoT)
            if not is_block or node in self._items:  # `[[lit.lights]]` cannot hold a name.
                name = unused(name_of(node) or type_name(type(node)), taken)
                taken.add(name)
                new[name] = node
        self.tables |= new
        return new

    def _mark_holders(self) -> None:
        for node in self._moved:
            self._due |= dict.fromkeys(self._holders[node])
        # A node that a constructor made has no text to edit, so its slot is written out in full.
        for node, _ in list(self._due):
            while node not in self._items and node not in self._moved and node in self._old.homes:
                node, _ = slot = self._old.homes[node]
                self._due[slot] = None

    def _write_due(self) -> None:
        self._drop_counting()
        # Inner tables first: one that moves takes its text with it.
        depth = {key: len(self._old.places.get(key[0], ())) for key in self._due}
        for node, key in sorted(self._due, key=lambda key: -depth[key]):
            if not self._defines(node):
                self._write_tuned(node, key)
            elif node not in self._items or key == NAME:
                continue
            elif is_list(node, key):
                with keeping_tail(self._items[node]):
                    self._write_list(node, key)
            elif key in slots_of(node) and self._stays(given(node, key)):
                continue
            else:
                self._put(self._items[node], node, key, given(node, key))
        for node, key in self._due:
            if key == NAME and node in self._items and node not in self.writer.names:
                self._write_name(node)

    def _put(self, table: Any, node: Node, key: str, value: Any) -> None:
        word = settings_of(type(node)).get(key, key)
        if value is CODE or (key not in node.params and not value and self._defines(node)):
            remove(table, word)
        else:
            put(table, word, self.writer.plain(node.params[key], value) if word == key else value)

    def _write_name(self, node: Node) -> None:
        key, name = self.writer.names.get(node), name_of(node)
        table = self._document[key] if key else self._items[node]
        self._put(table, node, NAME, None if name == key else name)

    def _stays(self, node: Node | None) -> bool:
        """Whether it is still written in place, where it was."""
        return node in self._items and node not in self.writer.names

    def _data(self, node: Node) -> dict[str, Any]:
        if node not in self._items:
            return self.writer.table(node)
        return {"type": type(node).__name__, **self._items[node].unwrap()}

    def _write_list(self, node: Node, key: str) -> None:
        """Takes out, moves and puts in entries, and leaves the others as they were written."""
        table, wanted, declared = self._items[node], given(node, key), node.params[key]
        entries, current = table.get(key), list(self._old.members.get((node, key), ()))
        is_blocks, names = isinstance(entries, AoT), self.writer.names
        kept = set(wanted) - self._moved
        if not kept.intersection(current) or (is_blocks and not names.keys().isdisjoint(wanted)):
            data = [
                self._items[n].unwrap() if self._stays(n) else self.writer.plain(declared, n)
                for n in wanted
            ]
            put(table, key, data)
            return
        for index, member in enumerate(wanted):
            while index < len(current) and current[index] not in kept:
                del entries[index], current[index]
            if current[index : index + 1] == [member]:
                continue
            if member in kept and member in current[index:]:
                entry = entries[place := current.index(member, index)]
                del entries[place], current[place]
            else:
                entry = (block if is_blocks else toml_value)(self.writer.plain(declared, member))
            entries.insert(index, entry)
            current.insert(index, member)
        for index in reversed(range(len(wanted), len(current))):
            del entries[index]

    def _drop_counting(self) -> None:
        """Lines that find their node by counting are written again, under its name or address."""
        lines = {patch.where[:2] for patch in self._old.patches if patch.by_place}
        self._due |= {(p.node, p.key): None for p in self._old.patches if p.where[:2] in lines}
        for line in lines:
            remove(table_at(self._document, line[:-1]), str(line[-1]))
            self._drop_if_empty(line[:1])

    def _write_tuned(self, node: Node, key: str) -> None:
        tuning = self._old.tuning
        assert tuning
        keys: Keys = () if node is self._old.scene else (tuning.heading(node, key),)
        kind = type(node).__name__
        is_mixed = any(type(other).__name__ != kind for other in tuning.group(node, key))
        if keys and (is_mixed or kind in table_at(self._document, keys)):
            keys = (*keys, kind)
        table = table_at(self._document, keys)
        if is_list(node, key):
            self._write_list_edit(table, key, tuning.edits[node][key])
        else:
            edit = tuning.edits.get(node, {}).get(key)
            self._put(table, node, key, edit.after if edit else CODE)
        while keys:
            self._drop_if_empty(keys)
            keys = keys[:-1]

    def _write_list_edit(self, table: Any, key: str, edit: Edit) -> None:
        """Only the difference, so that the code's list is free to grow and shrink."""
        before, after = map(set, edit)
        add = [node for node in edit.after if node not in before]
        gone = [node for node in edit.before if node not in after]
        is_in_order = merged(edit.before, add, gone, ()) == edit.after
        lists = {"add": add, "remove": gone, "order": [] if is_in_order else edit.after}
        names = self.writer.names
        data = {k: [names.get(n) or address_of(n) for n in nodes] for k, nodes in lists.items()}
        # What another level has, and this one lacks, stays removed.
        present = {name for node in before for name in (address_of(node), name_of(node))}
        data["remove"] += [str(n) for n in table.get(key, {}).get("remove", ()) if n not in present]
        if data := {word: entries for word, entries in data.items() if entries}:
            put(table, key, data)
        else:
            remove(table, key)

    def _drop_if_empty(self, keys: Keys) -> None:
        parent = table_at(self._document, keys[:-1])
        if parent.get(keys[-1]) == {}:
            remove(parent, str(keys[-1]))
