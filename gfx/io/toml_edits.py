"""Small changes to a tomlkit document that keep its comments where they belong."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from gfx.io.names import Keys
from gfx.io.writing import toml_value

_HEADING = re.compile(r"""(?m)^([ \t]*\[\[?[ \t]*)([\w-]+|"[^"\\\n]*"|'[^'\n]*')(?=[ \t]*[.\]])""")


def parse(text: str) -> Any:
    """tomlkit loses edits of a table that is written in several pieces, so those are joined."""
    document = tomlkit.parse(_gathered(text))
    _join_dotted_keys(document)
    return tomlkit.parse(document.as_string())


def _join_dotted_keys(table: Any) -> None:
    """`a.b = 1` and `a.c = 2` become `a = { b = 1, c = 2 }`."""
    body = (table.value if isinstance(table, Table | InlineTable) else table).body
    for key, item in list(body):
        if key and key.is_dotted():
            if not isinstance(table[key.key], InlineTable):
                data = table[key.key].unwrap()
                del table[key.key]
                put(table, key.key, data)
        elif isinstance(item, Table | InlineTable | AoT | Array):
            for inner in item if isinstance(item, list) else [item]:
                if isinstance(inner, Table | InlineTable):
                    _join_dotted_keys(inner)


def _gathered(text: str) -> str:
    """With each `[a.b]` and `[[a.c]]` next to its `[a]`, and each comment above what it was."""
    sections: dict[str, list[str]] = {"": []}
    lines, comments = sections[""], []
    for line in text.splitlines(keepends=True):
        if not line.strip() or line.lstrip().startswith("#"):
            comments.append(line)
            continue
        if heading := _HEADING.match(line):
            lines = sections.setdefault(heading[2].strip("\"'"), [])
        lines += [*comments, line if line.endswith("\n") else line + "\n"]
        comments = []
    gathered = "".join(chain(*sections.values(), comments))
    with suppress(ValueError):  # A line of a long string or list may look like a heading.
        if gathered != text and tomllib.loads(gathered) == tomllib.loads(text):
            text = gathered
    return text


def table_at(document: Any, keys: Keys) -> Any:
    """The table that some keys lead to. It is made if it is missing."""
    table = document
    for key in keys:
        if isinstance(table, list):
            table = table[int(key)]
            continue
        if str(key) not in table:
            table[str(key)] = tomlkit.inline_table() if isinstance(table, InlineTable) else {}
        table = table[str(key)]
    return table


def put(table: Any, key: str, data: Any) -> None:
    is_inline, is_new = isinstance(table, InlineTable), key not in table
    if isinstance(table.get(key), Table | AoT):  # Its heading would stay, above a plain value.
        remove(table, key)
    with keeping_tail(table):
        table[key] = toml_value(data, may_wrap=not is_inline)
    if is_inline and is_new:  # tomlkit leaves no space before the closing brace.
        for other in table:
            table.item(other).trivia.trail = " " * (other == key)


def remove(table: Any, key: str) -> None:
    """Comments at the end of a table belong to the next one, so they stay."""
    if key not in table:
        return
    item = table[key]
    body = _last_body(item[-1] if isinstance(item, AoT) and item else item)
    tail = []
    while body and body[-1][0] is None:
        tail.append(body.pop())
    container: Any = table.value if isinstance(table, Table) else table
    index = next((i for i, (k, _) in enumerate(getattr(container, "body", ())) if k == key), None)
    del table[key]
    text = "".join(entry.as_string() for _, entry in reversed(tail))
    if index is not None and "#" in text:
        container.body[index] = None, tomlkit.ws(text)


def block(data: Mapping[str, Any]) -> Any:
    """A table with a heading of its own."""
    table = tomlkit.table()
    table.trivia.indent = "\n"
    for key, value in data.items():
        put(table, key, value)
    return table


def with_headings_renamed(text: str, names: Mapping[str, str]) -> str | None:
    """None if that would change anything else, as for a table that has no heading."""

    def renamed(found: re.Match[str]) -> str:
        name = names.get(found[2].strip("\"'"))
        return found[1] + tomlkit.key(name).as_string() if name else found[0]

    result = _HEADING.sub(renamed, text)
    expected = {names.get(key, key): data for key, data in tomllib.loads(text).items()}
    with suppress(ValueError):
        if tomllib.loads(result) == expected:
            return result
    return None


@contextmanager
def keeping_tail(table: Any) -> Iterator[None]:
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
