"""From the tables of a file to nodes and values. It follows the declarations, and runs no code."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from gfx.core.animation import Keyframes
from gfx.core.arrays import Colors, Gradient
from gfx.core.errors import BadValueError, brief, suggest
from gfx.core.graph import Items, Link
from gfx.core.kinds import Choice, Color
from gfx.core.node import Node
from gfx.core.outlines import Shape
from gfx.core.param import Param
from gfx.core.paths import Paths
from gfx.core.pixels import Pixels
from gfx.custom.classes import is_glsl
from gfx.gpu.scene import Scene
from gfx.io.constructors import Constructor, beside, find_constructor, names_effect, usual_type
from gfx.io.names import RESERVED, Keys, name_variables
from gfx.io.source import Source
from gfx.io.tiled import nodes_for
from gfx.io.values import NAME, assign, settings_of
from gfx.passes.finishing.cube import CubeFile
from gfx.vector import svg_paths, text_paths

NONE = "none"
"""TOML has no None, so an optional parameter takes this word."""

_PATH_MAKERS: dict[str, Callable[..., Any]] = {"text_paths": text_paths, "svg_paths": svg_paths}
_KEYFRAME_KEYS = ("keys", "ease", "loop", "type")
# It starts with ./, ../ or a drive, or ends in an extension.
_PATH = re.compile(r"^(\.\.?|[A-Za-z]:)/|\.[A-Za-z]\w{1,4}$")


Table: TypeAlias = dict[str, Any]


class Contents(NamedTuple):
    """A file's text and data, and the nodes that stand for them."""

    text: str
    data: Table
    tables: dict[str, Node]
    """The nodes that have a table of their own, by its heading."""
    written: dict[Node, Table]
    """The part of `data` that each node was made from. What a constructor adds has none."""
    files: set[Path]
    """The other files that it names."""
    patches: Sequence[Any] = ()
    """The changes that a preset has made."""


def names_file(declared: Param[Any, Any] | None, value: Any) -> bool:
    """Whether a value names a file. Text that looks like a path does, unless words are expected."""
    if isinstance(value, str) and not isinstance(declared, Choice | Color | Colors | Gradient):
        return isinstance(declared, Pixels | CubeFile) or bool(_PATH.search(value))
    return isinstance(value, Path)


class Reader:
    """Builds each table of a file once, when it is first named."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: dict[str, Node] = {}
        self.files: set[Path] = set()
        self._written: WeakKeyDictionary[Node, Table] = WeakKeyDictionary()
        self._building: list[str] = []
        self._constructors: dict[str, Constructor] = {}
        self._usual_type = cache(usual_type)

    def scene(self) -> Scene:
        """The top level is a call of `Scene`, and any other table there is a named node."""
        tables = self.source.tables
        for name, table in tables.items():
            if name not in Scene.params:
                if not isinstance(table, dict):
                    hint = suggest(name, ["version", *Scene.params])
                    raise self.source.error((name,), f"there is no such setting. {hint}")
                self.named(name, ())
        if "output" not in tables:
            hint = f' Try output = "{list(self.nodes)[-1]}".' if self.nodes else ""
            raise self.source.error(
                (), f"`output` must name the last pass, above the tables.{hint}"
            )
        settings = {key: value for key, value in tables.items() if key in Scene.params}
        for key, value in settings.items():
            if isinstance(Scene.params[key], Link) and isinstance(value, dict):
                settings[key] = key  # `[camera]` is both the setting and a table with that name.
        scene = self._call(Constructor(Scene), settings, ())
        assert isinstance(scene, Scene)
        name_variables(self.nodes)
        return scene

    def contents(self, nodes: dict[str, Node], patches: Sequence[Any] = ()) -> Contents:
        source, tables = self.source, {k: node for k, node in nodes.items() if k not in RESERVED}
        files = {file.resolve() for file in self.files}
        return Contents(source.text, source.tables, tables, dict(self._written), files, patches)

    def named(self, name: str, where: Keys) -> Node:
        if name not in self.nodes:
            tables = self.source.tables
            if not isinstance(tables.get(name), dict):
                known = [key for key, table in tables.items() if isinstance(table, dict)]
                hint = suggest(name.lower(), known)
                if names_file(None, name):
                    hint = f'For a picture, write {{ type = "Image", image = "{name}" }}.'
                raise self.source.error(where, f"there is no table [{name}]. {hint}")
            if name in self._building:
                loop = " -> ".join([*self._building[self._building.index(name) :], name])
                raise self.source.error(where, f"this makes a cycle: {loop}")
            self._building.append(name)
            wanted = Scene.params.get(name)
            self.nodes[name] = node = self.build(tables[name], wanted, (name,))
            has_name = settings_of(type(node))[NAME] in tables[name]
            if name.strip() and not (has_name or name in RESERVED):
                assign(node, NAME, name)
            self._building.pop()
        return self.nodes[name]

    def build(self, table: dict[str, Any], declared: Any, where: Keys) -> Node:
        """`type` may be left out where the parameter says it, as in a list of lights."""
        arguments = {key: value for key, value in table.items() if key != "type"}
        if "type" in table:
            constructor = self._constructor(table["type"], (*where, "type"))
        elif isinstance(declared, Link | Items) and (cls := self._usual_type(declared)):
            constructor = Constructor(cls)
        elif misspelt := [key for key in table if suggest(key, ["type"]).endswith("?")]:
            raise self.source.error((*where, misspelt[0]), "unknown key. Did you mean 'type'?")
        else:
            advice = "If this is a preset, apply it to a scene."
            raise self.source.error(where, f'needs a type, such as type = "Bloom". {advice}')
        node = self._call(constructor, arguments, where)
        self._written[node] = table
        return node

    def value(self, declared: Param[Any, Any] | None, data: Any, where: Keys) -> Any:
        """What to give a parameter, or one of a constructor's own keywords."""
        if data == NONE and declared and declared.default is None and data not in self.nodes:
            return None
        if isinstance(declared, Items):
            if not isinstance(data, list):
                advice = "must be a list, even of one: put it in [ ], or its heading in [[ ]]"
                raise self.source.error(where, advice)
            return [
                n for i, each in enumerate(data) for n in self._members(declared, each, (*where, i))
            ]
        if isinstance(declared, Link):
            return self.held(declared, data, where)
        with self.source.at(where):
            if isinstance(data, dict) and not data.keys().isdisjoint(_KEYFRAME_KEYS[:3]):
                return self._keyframes(declared, data, where)
            return self._plain(declared, data, where)

    def held(self, declared: Param[Any, Any], data: Any, where: Keys) -> Any:
        """A node, by name or written in place."""
        if isinstance(data, str):
            return self.named(data, where)
        return self.build(data, declared, where) if isinstance(data, dict) else data

    def _members(self, declared: Param[Any, Any], data: Any, where: Keys) -> list[Any]:
        """What one entry of a list stands for: a node, or all of its kind in a Tiled map."""
        if not (isinstance(data, dict) and "tiled" in data):
            return [self.held(declared, data, where)]
        given = {key: self.value(None, each, (*where, key)) for key, each in data.items()}
        with self.source.at(where, data):
            nodes = nodes_for(declared.name, **given)
        self._written.update(dict.fromkeys(nodes, data))
        return nodes

    def check_key(self, owner: type[Node], key: str, known: Any, where: Keys) -> None:
        if key not in known:
            complaint = f"{owner.__name__} has no parameter {key!r}. {suggest(key.lower(), known)}"
            raise self.source.error((*where, key), complaint)

    def _constructor(self, name: Any, where: Keys) -> Constructor:
        if not isinstance(name, str) or name not in self._constructors:
            with self.source.at(where):
                if isinstance(name, str) and names_effect(name) and not is_glsl(name):
                    self.files.add(beside(self.source.folder, name))
                self._constructors[name] = find_constructor(name, self.source.folder)
        return self._constructors[name]

    def _call(self, constructor: Constructor, table: dict[str, Any], where: Keys) -> Node:
        params = constructor.cls.params
        settings = {word: key for key, word in settings_of(constructor.cls).items()}
        known = [*constructor.own_keys, *params, *settings]
        with self.source.at(where, table):
            for key in table:
                self.check_key(constructor.cls, key, known, where)
            node = constructor(
                {
                    key: self.value(params.get(key), data, (*where, key))
                    for key, data in table.items()
                    if key not in settings
                }
            )
            for word in settings.keys() & table.keys():
                assign(node, settings[word], table[word])
            return node

    def _keyframes(self, declared: Any, table: dict[str, Any], where: Keys) -> Keyframes:
        for key in table:
            self.check_key(Keyframes, key, _KEYFRAME_KEYS, where)  # type: ignore[arg-type]
        keys = table.get("keys", ())
        if isinstance(keys, dict) and any(isinstance(value, dict) for value in keys.values()):
            raise BadValueError('put a time with a decimal point in quotes: { "0.5" = 10 }')
        options = {key: table[key] for key in ("ease", "loop") if key in table}
        options = {key: v.lower() if isinstance(v, str) else v for key, v in options.items()}
        return Keyframes(self._plain(declared, keys, where), **options)

    def _paths(self, maker: Callable[..., Any], table: dict[str, Any], where: Keys) -> Any:
        """A call of `text_paths` or `svg_paths`."""
        known = inspect.signature(maker).parameters
        given = {key: value for key, value in table.items() if key != "type"}
        for key, value in given.items():
            self.check_key(maker, key, known, where)  # type: ignore[arg-type]
            if key in ("font", "file") and isinstance(value, str):
                given[key] = beside(self.source.folder, value)
                self.files.add(given[key])
        if (first := next(iter(known))) not in given:
            raise BadValueError(f"{maker.__name__} needs {first!r}")
        return maker(**given)

    def _plain(self, declared: Param[Any, Any] | None, data: Any, where: Keys) -> Any:
        """Lists become tuples, which nobody has to watch for edits."""
        if isinstance(data, list):
            entries = [self._plain(declared, entry, where) for entry in data]
            if isinstance(declared, Paths) and any(isinstance(e, Shape) for e in entries):
                entries = [path for e in entries for path in (e if isinstance(e, Shape) else [e])]
            return tuple(entries)
        if isinstance(data, dict):
            if maker := _PATH_MAKERS.get(str(data.get("type")).strip().lower()):
                return self._paths(maker, data, where)
            if "type" in data:
                return self.build(data, None, where)
            return {key: self._plain(declared, entry, where) for key, entry in data.items()}
        if names_file(declared, data):
            path = beside(self.source.folder, data)
            self.files.add(path)
            return _read_array(path) if path.suffix.lower() == ".npy" else path
        return data


def _read_array(path: Path) -> Any:
    try:
        # Mapped first, so that a header cannot ask for more memory than the file holds.
        return np.array(np.lib.format.open_memmap(path, "r"))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or brief(str(error))
        raise BadValueError(f"Cannot read {path} as an array: {reason}") from None
