"""What a document's file is to hold once its edits are made.

This works on plain data. `toml_text` then changes the text only where the data differs.
"""

import copy
import re
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import Any

from gfx.core.errors import GfxError
from gfx.core.node import Node, name_of
from gfx.io.constructors import names_effect
from gfx.io.document import Document
from gfx.io.names import RESERVED, Slot, address_of, every_node, held, slots_of, snake_name, unique
from gfx.io.reading import Contents, Reader, Table
from gfx.io.source import Source
from gfx.io.toml_text import Revised, updated_text
from gfx.io.tuning import CODE, Tuning
from gfx.io.values import NAME, Edit, exists, given, is_function, is_list, merged, settings_of
from gfx.io.writing import Writer


def revise(document: Document, path: Path) -> tuple[Contents, Writer]:
    """The new contents, for a file at `path`, and the writer of the arrays that they name."""
    if not (document.edits or (document.contents.patches and not document.is_draft)):
        return document.contents, Writer(path, {})
    revision = _Revision(document, path)
    return revision.contents(), revision.writer


def _is_method(table: Table) -> bool:
    return "." in (kind := table.get("type", "")) and not names_effect(kind)


class _Revision:
    """A new node gets a table, as does one that has left the table that it was written in."""

    def __init__(self, document: Document, path: Path) -> None:
        self._document, self._old = document, document.contents
        self._holders = holders = self._find_holders()
        self._written = {n: t for n, t in self._old.written.items() if n in holders}
        self._tables = {key: node for key, node in self._old.tables.items() if node in holders}
        self._renamed = self._rename_tables()
        self._add_tables()
        self.writer = Writer(path, self._tables)
        self.writer.names |= {n: address_of(n) for n in holders if not document.defines(n)}
        self._changed: dict[Node, dict[str, None]] = defaultdict(dict)
        """The keys of each node that have to be written."""
        for key, node in self._tables.items():
            if self._old.tables.get(key) is not node:
                for slot in [(node, NAME), *holders[node]]:
                    self._mark(*slot)
        for node, key in document.edits:
            if exists(node, key):
                self._mark(node, key)

    def contents(self) -> Contents:
        old, document = self._old, self._document
        if document.tuning:
            data = copy.deepcopy({k: v for k, v in old.data.items() if k not in old.tables})
            self._write_tuning(data, document.tuning)
        else:
            self._written[document.scene] = {k: old.data[k] for k in old.data if k in RESERVED}
            data = self._table(document.scene)
        data = data | {key: self._table(node) for key, node in self._tables.items()}
        text = updated_text(old.text, old.data, data, self._renamed)
        return Contents(text, data, self._tables, self._written, old.files)

    def _find_holders(self) -> dict[Node, list[Slot]]:
        """Each node that the file defines or names, inputs first, with the slots that hold it."""
        document = self._document
        slots = {
            (node, key): held(edits[key].after)
            for node, edits in (document.tuning.edits.items() if document.tuning else ())
            for key in edits.keys() & slots_of(node)
            if not document.defines(node)
        }
        roots = (
            [n for nodes in slots.values() for n in nodes] if document.tuning else [document.scene]
        )
        nodes = every_node(*roots, document.unused)
        for node in filter(document.defines, nodes):
            slots |= {(node, key): held(vars(node)[key]) for key in slots_of(node)}
        holders = defaultdict(list)
        for slot, members in slots.items():
            for member in members:
                holders[member].append(slot)
        return {node: holders[node] for node in nodes if node in holders}

    def _rename_tables(self) -> dict[str, str]:
        """A table takes its node's new name, unless another has that name."""
        renamed: dict[str, str] = {}
        for key, node in self._tables.items():
            if (node, NAME) in self._document.edits:
                name = name_of(node)
                if name and name not in {*self._old.data, *RESERVED, *renamed.values()}:
                    renamed[key] = name
        self._tables = {renamed.get(key, key): node for key, node in self._tables.items()}
        return renamed

    def _add_tables(self) -> None:
        document, has_table = self._document, set(self._tables.values())
        taken = {*self._tables, *(self._old.data.keys() - self._old.tables.keys())}
        taken |= {address_of(node) for node in self._holders if not document.defines(node)}
        for node, slots in self._holders.items():
            if (
                document.defines(node)
                and node not in has_table
                and not self._is_inline(node, slots)
            ):
                taken.add(name := unique(name_of(node) or snake_name(type(node)), taken))
                self._tables[name] = node

    def _is_inline(self, node: Node, slots: list[Slot]) -> bool:
        """It stays where it was written. A new one joins `[[lit.lights]]`, which holds no names."""
        (owner, key), *others = slots
        if others or node in self._document.homes:
            return slots == [self._document.homes.get(node)]
        has_blocks = re.search(rf"\.{key}\s*\]\]", self._old.text)
        return bool(has_blocks and self._written.get(owner, {}).get(key))

    def _mark(self, node: Node, key: str) -> None:
        """A change inside a node that has no table of its own is a change of its holder too."""
        self._changed[node][key] = None
        if node in self._holders and node not in self.writer.names:
            self._mark(*self._holders[node][0])

    # The nodes that the file defines

    def _table(self, node: Node) -> Table:
        old, heading = self._written.get(node), node in self.writer.names
        if old is None or (heading and "tiled" in old):
            self._written[node] = self.writer.table(node)
        elif node in self._changed:
            table = Revised({"type": type(node).__name__} | old if heading else old)
            table.original, self._written[node] = old, table
            for key in self._changed[node]:
                self._update(table, node, key)
            for key in self._side_effects(table, node) if _is_method(table) else ():
                self._update(table, node, key)
        return self._written[node]

    def _update(self, table: Table, node: Node, key: str) -> None:
        value, names = given(node, key), self.writer.names
        if is_list(node, key):
            table[key] = self._entries(value)
        elif isinstance(value, Node):
            table[key] = names.get(value) or self._table(value)
        elif key in node.params:
            self._put(table, node, key, value)
        else:  # A setting is left out if it is off, or if the heading gives it.
            self._put(table, node, key, value if value and value != names.get(node) else CODE)

    def _side_effects(self, table: Table, node: Node) -> list[str]:
        """What a constructor would change besides: `Emitter.fire` passes `radius` to its layers."""
        reader, writer = (
            Reader(Source("", "", self.writer.path.parent)),
            Writer(self.writer.path, {}),
        )
        writer.names = self.writer.names
        reader.nodes = {name: named for named, name in writer.names.items()}
        try:
            rebuilt = reader.build(table, None, ())
        except GfxError:  # It names an array that has yet to be written.
            return []
        return [
            key
            for key, declared in node.params.items()
            if key not in table and not is_function(given(node, key))
            if writer.plain(declared, given(node, key))
            != writer.plain(declared, given(rebuilt, key))
        ]

    def _entries(self, nodes: list[Node]) -> list[Any]:
        """One entry for a Tiled map stays for as long as all of its nodes are as it gives them."""
        names, entries = self.writer.names, list[Any]()
        for _, run in groupby(nodes, lambda node: id(self._written.get(node, node))):
            group = list(run)
            if "tiled" in (entry := self._written.get(group[0], {})):
                members = [node for node, table in self._old.written.items() if table is entry]
                if group == members and self._changed.keys().isdisjoint(group):
                    entries.append(entry)
                    continue
                for node in group if len(members) > 1 else ():
                    self._written.pop(node, None)
            entries += [names.get(node) or self._table(node) for node in group]
        return entries

    def _put(self, table: Table, node: Node, key: str, value: Any) -> None:
        word = settings_of(type(node)).get(key, key)
        if value is CODE:
            table.pop(word, None)
        else:
            table[word] = self.writer.plain(node.params[key], value) if word == key else value

    # The code's nodes, which a preset tunes

    def _write_tuning(self, data: Table, tuning: Tuning) -> None:
        # Lines that find their node by counting are written again, under its name or address.
        counting = {patch.where[:2] for patch in self._old.patches if patch.by_counting}
        for node, key, _, where, _ in self._old.patches:
            if where[:2] in counting:
                self._mark(node, key)
                data[str(where[0])].pop(where[1], None)
        for node, keys in self._changed.items():
            for key in () if self._document.defines(node) else keys:
                self._write_tuned(data, tuning, node, key)
        for heading, table in list(data.items()):
            if isinstance(table, dict) and table != self._old.data.get(heading):
                data[heading] = {key: value for key, value in table.items() if value != {}}
                if not data[heading]:
                    del data[heading]

    def _write_tuned(self, data: Table, tuning: Tuning, node: Node, key: str) -> None:
        table, kind = data, type(node).__name__
        if node is not self._document.scene:
            table = data.setdefault(tuning.heading(node, key), {})
            for peer in tuning.peers(node, key):  # A line under its address would win.
                if data.get(address_of(peer), table) is not table:
                    self._put(data[address_of(peer)], peer, key, CODE)
            if any(type(other).__name__ != kind for other in tuning.group(node, key)):
                table = table.setdefault(kind, {})
            elif kind in table:
                self._put(table, node, key, CODE)
                table = table[kind]
        edit = tuning.edits.get(node, {}).get(key)
        if edit and is_list(node, key):
            table[key] = self._difference(edit, table.get(key, {}).get("remove", []))
        else:
            self._put(table, node, key, edit.after if edit else CODE)
        if table.get(key) == {}:
            del table[key]

    def _difference(self, edit: Edit, removed: list[str]) -> Table:
        """Only what changed in a list, so that the code's list is free to grow and shrink."""
        before, after = map(set, edit)
        add = [node for node in edit.after if node not in before]
        gone = [node for node in edit.before if node not in after]
        is_in_order = merged(edit.before, add, gone, ()) == edit.after
        lists = {"add": add, "remove": gone, "order": [] if is_in_order else edit.after}
        names = self.writer.names
        data = {k: [names.get(n) or address_of(n) for n in nodes] for k, nodes in lists.items()}
        # What another level has, and this one lacks, stays removed.
        present = {name for node in before for name in (address_of(node), name_of(node))}
        data["remove"] += [name for name in removed if name not in present]
        return {word: entries for word, entries in data.items() if entries}
