"""The file that edits are saved to: a scene file or a preset, changed only where it has to be."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tomlkit
from tomlkit.items import AoT, InlineTable, Table

from gfx.core.animation import Keyframes
from gfx.core.errors import GfxError
from gfx.core.files import read_text
from gfx.core.graph import Items
from gfx.core.node import Node
from gfx.gpu.scene import Scene
from gfx.io.names import Address, addresses, every_node
from gfx.io.source import VERSION
from gfx.io.writing import Writer, toml_value


class OutsideEditError(GfxError):
    """Saving would overwrite what another program has written."""


class Edit(NamedTuple):
    before: Any
    after: Any


Edits = dict[tuple[Node, str], Edit]


class Document:
    """`text` is the file as last read or written, and None while there is no such file."""

    def __init__(
        self,
        path: Path,
        text: str | None,
        scene: Scene,
        tables: Mapping[str, Node],
        guests: Set[Node],
    ) -> None:
        self.path, self.text, self.scene = path, text, scene
        self.tables = {name: node for name, node in tables.items() if node not in guests}
        self.addresses = addresses(scene, self.tables, guests)
        self.edits: Edits = {}
        """How the scene differs from the file."""

    def note(self, node: Node, name: str, edit: Edit) -> None:
        saved = self.edits.pop((node, name), edit).before
        if not same(saved, edit.after):
            self.edits[node, name] = Edit(saved, edit.after)

    def guests(self) -> set[Node]:
        """The nodes that a game has added as it ran. They will be missing when it next starts."""
        seen, added = set(every_node(self.scene)), set[Node]()
        for key, (before, after) in self.edits.items():
            if _is_list(*key):
                seen.update(before, after)
                added.update(*map(every_node, set(after) - set(before)))
        return seen - added - self.addresses.keys()

    def is_outdated(self) -> bool:
        """Whether the file holds something that has not been read."""
        try:
            return self.path.exists() and read_text(self.path) != self.text
        except GfxError:
            return True

    def save(self, overwrite: bool = False) -> None:
        if not overwrite and self.is_outdated():
            raise OutsideEditError(f"{self.path} was changed by another program")
        self.text = self.write(self.path)
        self.addresses, self.edits = addresses(self.scene, self.tables, self.guests()), {}

    def write(self, path: Path) -> str:
        """Writes the file's text with the edits made, and its comments and order kept."""
        document = tomlkit.parse(self.text or f"version = {VERSION}\n")
        writer, guests = Writer(path, self.tables), self.guests()
        lists = {
            key: Edit(*([node for node in nodes if node not in guests] for nodes in edit))
            for key, edit in self.edits.items()
            if _is_list(*key)
        }
        # Inner lists first, while the outer ones still number their entries as the file does.
        for node, name in sorted(lists, key=lambda key: -len(self.addresses.get(key[0], ()))):
            if node in self.addresses:
                table = _table_at(document, self.addresses[node])
                with _keeping_tail(table):
                    _write_list(document, table, node.params[name], lists[node, name], writer)
        now = addresses(self.scene, self.tables, guests)
        for (node, name), edit in self.edits.items():
            if node in now and (node, name) not in lists:
                table = _table_at(document, now[node])
                if is_function(edit.after):  # Only code gives one, so it is back to the code's.
                    table.pop(name, None)
                else:
                    _put(table, name, writer.plain(node.params[name], edit.after))
        text: str = document.as_string()
        is_windows = self.path.is_file() and b"\r\n" in self.path.read_bytes()
        writer.write(text, "\r\n" if is_windows else "\n")
        return text


def _write_list(document: Any, table: Any, declared: Any, edit: Edit, writer: Writer) -> None:
    """Takes out and puts in entries, and leaves the others as they were written."""
    entries = table.get(declared.name)
    if entries:
        # A preset may change a node by its place in the list. Places move, so go by its name.
        places = entries.items() if isinstance(entries, dict) else enumerate(entries)
        for place, entry in list(places):
            node = dict(enumerate(edit.before)).get(int(place))
            if node in writer.names and isinstance(entry, dict):
                for key, value in entry.unwrap().items():  # type: ignore[attr-defined]
                    _put(_table_at(document, (writer.names[node],)), key, value)
                entries = None
    if not (isinstance(entries, list) and len(entries) == len(edit.before) > 0 and edit.after):
        _put(table, declared.name, writer.plain(declared, edit.after))
        return
    for index, node in reversed(list(enumerate(edit.before))):
        if node not in edit.after:
            del entries[index]
    for index, node in enumerate(edit.after):
        if node not in edit.before:
            data = writer.plain(declared, node)
            entries.insert(index, _block(data) if isinstance(entries, AoT) else toml_value(data))


def is_function(value: Any) -> bool:
    return callable(value) and not isinstance(value, Keyframes)


def same(a: Any, b: Any) -> bool:
    """Whether two values, as given, are alike."""
    return a is b or bool(_essence(a) == _essence(b))


def _essence(value: Any) -> Any:
    if isinstance(value, Keyframes):
        return value.times, _essence(value.values), value.eases, value.ease, value.loop
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, str) or not hasattr(value, "__len__"):
        return value
    return tuple(map(_essence, value.items() if isinstance(value, dict) else value))


def _is_list(node: Node, name: str) -> bool:
    return isinstance(node.params[name], Items)


def _table_at(document: Any, address: Address) -> Any:
    """The table of a node. A preset gets one when it first needs it."""
    table = document
    for key in address:
        if isinstance(table, list):
            table = table[int(key)]
            continue
        if str(key) not in table:
            table[str(key)] = tomlkit.inline_table() if isinstance(table, InlineTable) else {}
        table = table[str(key)]
    return table


def _put(table: Any, key: str, data: Any) -> None:
    is_inline, is_new = isinstance(table, InlineTable), key not in table
    with _keeping_tail(table):
        table[key] = toml_value(data, may_wrap=not is_inline)
    if is_inline and is_new:  # tomlkit leaves no space before the closing brace.
        for other in table:
            table.item(other).trivia.trail = " " * (other == key)


@contextmanager
def _keeping_tail(table: Any) -> Iterator[None]:
    """To tomlkit, the comments above a table are the end of the one before. They stay last."""
    body, tail = _last_body(table), []
    while body and body[-1][0] is None:
        tail.append(body.pop())
    yield
    _last_body(table).extend(reversed(tail))


def _last_body(table: Any) -> list[Any]:
    if not isinstance(table, Table):
        return []
    last = next((item for key, item in reversed(table.value.body) if key), None)
    inner = last[-1] if isinstance(last, AoT) and last else last
    return _last_body(inner) if isinstance(inner, Table) else table.value.body


def _block(data: Mapping[str, Any]) -> Any:
    table = tomlkit.table()
    table.trivia.indent = "\n"
    for key, value in data.items():
        _put(table, key, value)
    return table
