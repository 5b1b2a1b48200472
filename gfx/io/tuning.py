"""What a preset has changed in a running scene, so that it can be undone and given to new nodes."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from enum import Enum
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary, WeakSet

from gfx.core.errors import GfxError
from gfx.core.node import Node, name_of
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.names import (
    NO_PLACE,
    address_of,
    children,
    every_node,
    first_place,
    give_addresses,
    held,
    index_of,
    slots_of,
    table_key,
)
from gfx.io.patches import PresetReader
from gfx.io.reading import Contents
from gfx.io.source import Source
from gfx.io.values import (
    NAME,
    Change,
    Edit,
    assign,
    assign_what_fits,
    combined,
    exists,
    given,
    in_safe_order,
    is_list,
    is_place,
    list_after,
    same,
)


class Untuned(Enum):
    CODE = "the value that the scene's own code gave"


CODE = Untuned.CODE


class Tuning:
    """It holds the scene's nodes weakly. The scene's passes hold it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.edits: WeakKeyDictionary[Node, dict[str, Edit]] = WeakKeyDictionary()
        """From each value that the code gave to the tuned one."""
        self._reader: PresetReader | None = None
        self._live: dict[tuple[str, str], dict[str, Any]] = {}
        """What the panel has set since, by name and type."""
        self._known: WeakSet[Node] = WeakSet()
        self._groups: dict[str, WeakSet[Node]] = {}
        self.has_panel = False
        self.late_nodes: WeakSet[Node] = WeakSet()
        """Those that joined the scene after the preset was applied."""

    @classmethod
    def of(cls, root: Scene, path: Path) -> Self:
        """The one that this file already has in this scene, or else a new one."""
        path = path.resolve()
        watchers = (node._watcher for node in every_node(root))
        known = (w.tunings.get(path) for w in watchers if isinstance(w, _Watcher))
        return next(filter(None, known), None) or cls(path)  # type: ignore[return-value]

    def apply(self, root: Scene, source: Source, strict: bool = False) -> Contents:
        """Makes all of a preset's changes or, if one is wrong, none."""
        nodes, reader = every_node(root), PresetReader(source, index_of(root))
        patches = list(reader.patches(root, strict))
        places = {(patch.node, patch.key): patch.where for patch in patches}
        self._make([patch[:3] for patch in patches], lambda *key: source.at(places[key]))
        contents = reader.contents(reader.made, patches)
        self._register([*nodes, *every_node(root, *reader.made.values())])
        reader.release_nodes()
        self._reader, self._live = reader, {}
        return contents

    def revert(self) -> None:
        """Gives back the code's values, except where the game has set others since."""
        changes: list[Change] = []
        for node, edits in self.edits.items():
            for key, (before, after) in edits.items():
                if is_list(node, key):
                    assign(node, key, list_after(given(node, key), Edit(after, before)))
                elif exists(node, key) and same(given(node, key), after):
                    changes.append((node, key, before))
        self._reader, self._live = None, {}
        self.edits.clear()
        self._known.clear()
        assign_what_fits(changes)

    def value(self, node: Node, key: str) -> Any:
        """The tuned value, or CODE. A list of nodes is always itself."""
        return given(node, key) if is_list(node, key) or key in self.edits.get(node, ()) else CODE

    def untuned(self, node: Node, key: str) -> Any:
        edit = self.edits.get(node, {}).get(key)
        return edit.before if edit else given(node, key)

    def heading(self, node: Node, key: str) -> str:
        """The table that holds a value."""
        name = self.untuned(node, NAME)
        return table_key(name) if name and not is_per_node(node, key) else address_of(node)

    def group(self, node: Node, key: str) -> list[Node]:
        """The nodes of any type that share a table for this key."""
        return list(self._groups.get(self.heading(node, key), ()))

    def peers(self, node: Node, key: str) -> list[Node]:
        """A node, and then the others that are tuned with it."""
        kind = type(node).__name__
        others = (n for n in self.group(node, key) if n is not node and type(n).__name__ == kind)
        return [node, *others]

    def first_holder(self, node: Node, key: str) -> tuple[Node, str]:
        """Two passes may hold the very same list. All its edits then go under one of them."""
        if is_list(node, key) and isinstance(nodes := vars(node)[key], list):
            slots = ((holder, name) for holder, edits in self.edits.items() for name in edits)
            return next(
                (slot for slot in slots if vars(slot[0]).get(slot[1]) is nodes), (node, key)
            )
        return node, key

    def set(self, node: Node, key: str, value: Any) -> None:
        """Tunes a node, its peers and those to come. `value` may be CODE; a list's is an Edit."""
        for peer in self.peers(node, key):
            self._set(peer, key, value)
        if self.heading(node, key) in self._groups:
            live = self._live.setdefault((self.heading(node, key), type(node).__name__), {})
            live[key] = self.edits[node][key] if is_list(node, key) else value

    def tune_new(self, nodes: Iterable[Node]) -> None:
        """Tunes, or removes, those that it has not seen before."""
        new = [node for node in nodes if node not in self._known]
        self._register(new)
        self.late_nodes.update(new)
        if not (new := [node for node in new if name_of(node) or address_of(node)]):
            return
        for node in new:
            self._tune(node)
        for holder, lists in list(self._reader.removals.items()) if self._reader else ():
            for key, names in lists.items():
                if gone := {node for node in new if _is_among(node, names)}:
                    assign(holder, key, [n for n in given(holder, key) if n not in gone])

    def notice(self, holder: Node, new: Iterable[Node]) -> None:
        """Is told of the nodes that a pass has gained, before they are drawn or moved."""
        nodes, text = every_node(*new), self._reader.source.text if self._reader else ""
        # Addresses take time that grows with the list, so they are given only if one is needed.
        places = list(map(first_place, nodes)) if self.has_panel or " at " in text else []
        if any(place in text for place in places):
            give_addresses([*dict.fromkeys([*nodes, *children(holder)]), holder])
        self.tune_new(nodes)

    def _register(self, nodes: list[Node]) -> None:
        for node in nodes:
            self._known.add(node)
            if name := self.untuned(node, NAME):
                self._groups.setdefault(table_key(name), WeakSet()).add(node)
            if self.path and isinstance(node, Pass | Scene):
                if not isinstance(node._watcher, _Watcher):
                    node._watcher = _Watcher(node)
                tunings = node._watcher.tunings
                tunings.pop(self.path, None)  # So that the preset applied last wins.
                tunings[self.path] = self

    def _make(self, changes: list[Change], blame: Callable[[Node, str], Any]) -> None:
        """All or none. `blame` gives the context that says where an error is."""
        known = {node: dict(self.edits.get(node, ())) for node, _, _ in changes}
        undo: list[Change] = []
        try:
            for node, key, value in in_safe_order(changes):
                with blame(node, key):
                    before = given(node, key)
                    self._set(node, key, value)
                    undo.append((node, key, before))
            for node, key in {node: key for node, key, _ in changes}.items():
                with blame(node, key):
                    node.validate_now()
        except BaseException:
            for change in reversed(undo):
                assign(*change)
            self.edits.update(known)
            raise

    def _set(self, node: Node, key: str, value: Any) -> None:
        edits, before = self.edits.setdefault(node, {}), given(node, key)
        if value is CODE:
            if key in edits:
                assign(node, key, edits[key].before)
                del edits[key]
            return
        after = list_after(before, value) if is_list(node, key) else value
        assign(node, key, after)
        edits[key] = combined(node, key, edits.get(key), Edit(before, after))

    def _tune(self, node: Node) -> None:
        """A value that does not fit must not stop the game, so the node then stays as it was."""
        name = table_key(name_of(node) or "")
        live = self._live.get((name, type(node).__name__), {})
        try:
            names = dict.fromkeys([name, address_of(node)])
            patches = self._reader.patches_for(node, names) if self._reader else ()
            changes = [patch[:3] for patch in patches] + [(node, *item) for item in live.items()]
            self._make(changes, lambda *_: nullcontext())
        except GfxError as error:
            message = f"{self.path} was not applied to {name or address_of(node)!r}: {error}"
            warnings.warn(message, stacklevel=2)


class _Watcher:
    """Notices the nodes that a game puts into one pass."""

    def __init__(self, holder: Node) -> None:
        self.tunings: dict[Path, Tuning] = {}
        self._seen = {name: held(vars(holder)[name]) for name in slots_of(holder)}

    def __call__(self, holder: Node) -> None:
        values = vars(holder)
        for name, seen in self._seen.items():
            now = values[name]
            if now == seen or (seen and now is seen[0]) or (now := held(now)) == seen:
                continue
            known, self._seen[name] = set(seen), now
            if new := [node for node in now if node not in known]:
                for tuning in list(self.tunings.values()):
                    tuning.notice(holder, new)


def is_recognisable(node: Node) -> bool:
    """Whether a preset can tell it from other nodes that a game makes as it runs."""
    return bool(name_of(node)) or NO_PLACE not in address_of(node)


def _is_among(node: Node, names: list[str]) -> bool:
    return (name_of(node) in names or address_of(node) in names) and is_recognisable(node)


def is_per_node(node: Node, key: str) -> bool:
    """Whether nodes of one name each keep their own: a place, or a pass's inputs."""
    return is_place(node, key) or (isinstance(node, Pass) and key in slots_of(node))
