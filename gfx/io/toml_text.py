"""Changes TOML text to hold other data, and keeps its comments and order."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

LINE_WIDTH = 80

_HEADING = re.compile(r"""(?m)^([ \t]*\[\[?[ \t]*)([\w-]+|"[^"\\\n]*"|'[^'\n]*')(?=[ \t]*[.\]])""")


class Revised(dict[str, Any]):
    """A changed copy of a table. In a list, it takes the place and comments of its original."""

    original: dict[str, Any]


def updated_text(
    text: str, old: Mapping[str, Any], new: Mapping[str, Any], renamed: Mapping[str, str]
) -> str:
    """`text` holds the data `old`, and the result `new`. `renamed` gives tables' new headings."""
    if renamed and (with_names := _with_headings_renamed(text, renamed)):
        text, old = with_names, {renamed.get(key, key): data for key, data in old.items()}
    # tomlkit loses edits of a table that is written in several pieces, so those are joined.
    document = tomlkit.parse(_gathered(text))
    _join_dotted_keys(document)
    document = tomlkit.parse(document.as_string())
    _update_table(document, old, new)
    return document.as_string()


def toml_value(data: Any, may_wrap: bool = True) -> Any:
    """Plain data as a tomlkit item that stands after an equals sign."""
    item = tomlkit.value(_spell(data))
    if may_wrap and isinstance(data, list) and len(item.as_string()) > LINE_WIDTH:
        item.multiline(True)  # type: ignore[attr-defined]
    return item


def _spell(data: Any) -> str:
    if isinstance(data, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_spell(v)}" for key, v in data.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(data, list):
        return f"[{', '.join(map(_spell, data))}]"
    return str(tomlkit.item(data).as_string())


def _update_table(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in [key for key in old if key not in new]:
        _remove(table, key)
    for key, data in new.items():
        if data == (before := old.get(key)):
            continue
        if isinstance(before, dict) and isinstance(data, dict):
            _update_table(table[key], before, data)
        elif isinstance(data, dict) and key not in old and isinstance(table, tomlkit.TOMLDocument):
            table[key] = _block(data)
        elif origins := _origins(table.get(key), before, data):
            with _keeping_tail(table):
                _update_list(table[key], before, data, origins)  # type: ignore[arg-type]
        else:
            _put(table, key, data)


def _origins(items: Any, old: Any, new: Any) -> list[int | None]:
    """For a list of tables and names, where each entry was. Empty if it is to be written anew."""
    kinds = dict if isinstance(items, AoT) else (dict, str)
    if not all(isinstance(x, list) and all(isinstance(e, kinds) for e in x) for x in (old, new)):
        return []

    def identity(entry: Any) -> Any:
        return entry if isinstance(entry, str) else id(entry)

    places = {identity(entry): index for index, entry in enumerate(old)}
    originals = (e if identity(e) in places else getattr(e, "original", e) for e in new)
    origins = [places.pop(identity(entry), None) for entry in originals]
    return origins if any(origin is not None for origin in origins) else []


def _update_list(items: Any, old: list[Any], new: list[Any], origins: list[int | None]) -> None:
    current: list[int | None] = list(range(len(old)))
    for index in sorted(set(range(len(old))).difference(origins), reverse=True):
        del items[index], current[index]
    for index, (origin, data) in enumerate(zip(origins, new, strict=True)):
        if origin is None:
            items.insert(index, (_block if isinstance(items, AoT) else toml_value)(data))
            current.insert(index, None)
            continue
        if (place := current.index(origin, index)) != index:
            items.insert(index, items.pop(place))
            current.insert(index, current.pop(place))
        if data != old[origin]:
            _update_table(items[index], old[origin], data)


def _join_dotted_keys(table: Any) -> None:
    """`a.b = 1` and `a.c = 2` become `a = { b = 1, c = 2 }`."""
    body = (table.value if isinstance(table, Table | InlineTable) else table).body
    for key, item in list(body):
        if key and key.is_dotted():
            if not isinstance(table[key.key], InlineTable):
                data = table[key.key].unwrap()
                del table[key.key]
                _put(table, key.key, data)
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


def _put(table: Any, key: str, data: Any) -> None:
    is_inline, is_new = isinstance(table, InlineTable), key not in table
    if isinstance(table.get(key), Table | AoT):  # Its heading would stay, above a plain value.
        _remove(table, key)
    with _keeping_tail(table):
        table[key] = toml_value(data, may_wrap=not is_inline)
    if is_inline and is_new:  # tomlkit leaves no space before the closing brace.
        for other in table:
            table.item(other).trivia.trail = " " * (other == key)


def _remove(table: Any, key: str) -> None:
    """Comments at the end of a table belong to the next one, so they stay."""
    item = table[key]
    tail = _pop_tail(item[-1] if isinstance(item, AoT) and item else item)
    container: Any = table.value if isinstance(table, Table) else table
    index = next((i for i, (k, _) in enumerate(getattr(container, "body", ())) if k == key), None)
    del table[key]
    text = "".join(entry.as_string() for _, entry in tail)
    if index is not None and "#" in text:
        container.body[index] = None, tomlkit.ws(text)


def _block(data: Mapping[str, Any]) -> Any:
    """A table with a heading of its own."""
    table = tomlkit.table()
    table.trivia.indent = "\n"
    for key, value in data.items():
        _put(table, key, value)
    return table


def _with_headings_renamed(text: str, names: Mapping[str, str]) -> str | None:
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
def _keeping_tail(table: Any) -> Iterator[None]:
    """To tomlkit, the comments above a table are the end of the one before. They stay last."""
    tail = _pop_tail(table)
    yield
    _last_body(table).extend(tail)


def _pop_tail(table: Any) -> list[Any]:
    body, tail = _last_body(table), list[Any]()
    while body and body[-1][0] is None:
        tail.insert(0, body.pop())
    return tail


def _last_body(table: Any) -> list[Any]:
    if not isinstance(table, Table):
        return []
    last = next((item for key, item in reversed(table.value.body) if key), None)
    inner = last[-1] if isinstance(last, AoT) and last else last
    return _last_body(inner) if isinstance(inner, Table) else table.value.body
