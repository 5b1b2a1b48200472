"""Presets: new values for the parameters of a scene that already exists."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from gfx.core.errors import BadValueError, suggest
from gfx.core.files import PathLike, as_path
from gfx.core.graph import Items, Link
from gfx.core.node import Node
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.loading import as_scene
from gfx.io.names import Address, names_of, type_names
from gfx.io.reading import Reader
from gfx.io.source import Source
from gfx.io.values import assign, given

Change: TypeAlias = tuple[Node, str, Any, Address]


def apply_preset(scene: Pass | Scene, preset: PathLike) -> None:
    """Sets the values that a preset file gives: all of them or, if one is wrong, none."""
    apply(as_scene(scene, "apply_preset"), Source.read(as_path(preset, "apply_preset: preset")))


def find(scene: Pass | Scene, name: str) -> Any:
    """The pass, light or other node that a file's table or a preset calls `name`."""
    return _PresetReader(Source("", "find", Path()), as_scene(scene, "find")).named(str(name), ())


def apply_setting(scene: Pass | Scene, setting: str) -> None:
    """One value from the command line: `glow.strength=0.5`, `lit.lights[0].color=red`."""
    address, equals, value = setting.partition("=")
    if not equals:
        raise BadValueError(f"--set {setting}: write it as NAME.PARAMETER=VALUE")
    keys = re.findall(r"[^.\[\]]+", address.strip())
    source = Source("", f"--set {setting}", Path.cwd())
    tables = _parse_value(value.strip())
    for key in reversed(keys or [""]):
        tables = {key: tables}
    source.tables = tables
    apply(as_scene(scene, "--set"), source)


def apply(scene: Scene, source: Source) -> None:
    undo = []
    try:
        changes = list(_PresetReader(source, scene).changes())
        for node, name, value, where in changes:
            with source.at(where):
                before = given(node, name)
                assign(node, name, value)
                undo.append((node, name, before))
        for node, _, _, where in changes:
            with source.at(where[:-1]):
                node.validate_now()
    except BaseException:
        for node, name, before in reversed(undo):
            assign(node, name, before)
        raise


class _PresetReader(Reader):
    """Names are those of the scene, and a table without `type` changes what is there."""

    def __init__(self, source: Source, root: Scene) -> None:
        super().__init__(source)
        self._root = root
        self._listed = names_of(root)
        self.nodes = type_names(root) | self._listed

    def changes(self) -> Iterator[Change]:
        for name, table in self.source.tables.items():
            if name in Scene.params:
                yield from self._update(self._root, {name: table}, ())
            else:
                yield from self._update(self.named(name, (name,)), table, (name,))

    def named(self, name: str, where: Address) -> Node:
        if name not in self.nodes:
            hint = suggest(name, self._listed)
            raise self.source.error(where, f"the scene has nothing named {name!r}. {hint}")
        return self.nodes[name]

    def _update(self, node: Node, table: Any, where: Address) -> Iterator[Change]:
        if not isinstance(table, Mapping):
            hint = suggest("", node.params)
            raise self.source.error(
                where, f"name a parameter of this {type(node).__name__}. {hint}"
            )
        for name, data in table.items():
            self.check_key(type(node), name, node.params, where)
            declared, current, here = node.params[name], given(node, name), (*where, name)
            if isinstance(declared, Link) and current is not None and _is_patch(data):
                yield from self._update(current, data, here)
            elif isinstance(declared, Items) and isinstance(data, dict):
                for index, patch in data.items():
                    if index not in map(str, range(len(current))):
                        complaint = f"there is no entry {index}: it has {len(current)}, from 0"
                        raise self.source.error(here, complaint)
                    yield from self._update(current[int(index)], patch, (*here, int(index)))
            elif isinstance(declared, Items) and isinstance(data, list):
                items = []
                for index, entry in enumerate(data):
                    if index < len(current) and _is_patch(entry):
                        yield from self._update(current[index], entry, (*here, index))
                        items.append(current[index])
                    else:
                        items.append(self.held(declared, entry, (*here, index)))
                yield node, name, items, here
            else:
                yield node, name, self.value(declared, data, here), here


def _is_patch(data: Any) -> bool:
    return isinstance(data, dict) and "type" not in data


def _parse_value(text: str) -> Any:
    """TOML, a list without its brackets, or else text: shells make quotes a nuisance."""
    for spelling in (text, text.lower(), f"[{text.strip('()')}]"):
        try:
            return tomllib.loads(f"value = {spelling}")["value"]
        except (ValueError, RecursionError):
            continue
    return text
