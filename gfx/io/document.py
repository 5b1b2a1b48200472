"""The file that edits are saved to, a scene file or a preset, and how the scene differs from it."""

from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any
from weakref import WeakSet

from gfx.core.errors import GfxError
from gfx.core.files import read_text
from gfx.core.graph import Items
from gfx.core.node import Node, name_of
from gfx.core.param import param
from gfx.gpu.scene import Scene
from gfx.io.names import Slot, address_of, children, every_node, held, slots_of
from gfx.io.reading import Contents
from gfx.io.tuning import CODE, Tuning, is_per_node
from gfx.io.values import (
    NAME,
    Edit,
    Edits,
    assign,
    combined,
    given,
    in_safe_order,
    is_list,
    list_after,
    same,
)


class OutsideEditError(GfxError):
    """Saving would overwrite what another program has written."""


class UnusedTables(Node):
    """Holds the nodes of a file that its scene does not use."""

    nodes: Items[Node] = param((), doc="")


class Document:
    """A scene file defines every node. A preset defines a few, and tunes those of the code."""

    def __init__(
        self,
        path: Path,
        on_disk: str | None,
        scene: Scene,
        contents: Contents,
        tuning: Tuning | None = None,
        made: Iterable[Node] = (),
    ) -> None:
        self.path, self.scene, self.tuning = path, scene, tuning
        self.on_disk = on_disk
        """The file as last read or written, or None if there is none."""
        self.is_draft = False
        """Whether `text` holds edits that the file does not."""
        self._made = WeakSet(made)
        tables = contents.tables.values()
        used = {child for node in every_node(scene, *tables) for child in children(node)}
        self.unused = UnusedTables([node for node in tables if node not in used])
        self.reset(contents)

    @property
    def text(self) -> str:
        return self.contents.text

    @property
    def is_unsaved(self) -> bool:
        return bool(self.edits) or self.is_draft

    def defines(self, node: Node) -> bool:
        return self.tuning is None or node is self.unused or node in self._made

    def claim(self, nodes: Iterable[Node]) -> None:
        """Defines nodes that were made in the panel, and so exist in no code."""
        self._made.update(nodes)

    def headings(self) -> set[str]:
        """The names that a new table cannot have."""
        return {*self.contents.data, *map(address_of, self._code_nodes())}

    def value(self, node: Node, key: str) -> Any:
        """What `set` takes to bring back the present value."""
        if self.tuning and not self.defines(node):
            return self.tuning.value(node, key)
        return given(node, key)

    def peers(self, node: Node, key: str, nodes: Iterable[Node]) -> list[Node]:
        """A node, and then the others that change with it."""
        if self.tuning:
            return [node] if self.defines(node) else self.tuning.peers(node, key)
        name = None if key == NAME or is_per_node(node, key) else name_of(node)
        others = (n for n in (nodes if name else ()) if name_of(n) == name and n is not node)
        return [node, *(other for other in others if type(other) is type(node))]

    def set(self, node: Node, key: str, edit: Edit) -> None:
        """Makes an edit, and records it. For the code's nodes, the tuning makes it."""
        if self.tuning and not self.defines(node):
            node, key = self.tuning.first_holder(node, key)
            self.tuning.set(node, key, edit if is_list(node, key) else edit.after)
            peers = self.tuning.peers(node, key)
            node = next((peer for peer in peers if (peer, key) in self.edits), node)
        else:
            assign(node, key, list_after(given(node, key), edit) if is_list(node, key) else edit[1])
        total = combined(node, key, self.edits.pop((node, key), None), edit)
        if not same(*total):
            self.edits[node, key] = total

    def in_order(self, edits: Edits) -> list[tuple[Node, str]]:
        """The order to make some edits in."""
        changes = (
            (*key, self.tuning.untuned(*key) if self.tuning and after is CODE else after)
            for key, (_, after) in edits.items()
        )
        return [change[:2] for change in in_safe_order(changes)]

    def identities(self) -> list[tuple[Hashable, Node]]:
        """Keys by which a node is found again after a reload, the most reliable first."""
        return [*self._identities, *((address_of(node), node) for node in self._code_nodes())]

    def is_outdated(self) -> bool:
        """Whether the file holds something that has not been read."""
        try:
            return self.path.exists() and read_text(self.path) != self.on_disk
        except GfxError:
            return True

    def reset(self, contents: Contents) -> None:
        """Takes contents that give the scene as it now is."""
        self.contents = contents
        self.edits: Edits = {}
        """How the scene differs from the contents."""
        self.homes: dict[Node, Slot] = {}
        """For a node that has no table of its own, the slot that it is written or made in."""
        places: dict[Node, Hashable] = {self.scene: Scene, self.unused: UnusedTables}
        places |= {node: (key,) for key, node in contents.tables.items()}
        nodes = every_node(self.scene, self.unused)
        for owner in (node for node in reversed(nodes) if node in places and self.defines(node)):
            for key in slots_of(owner):
                for index, node in enumerate(held(vars(owner)[key])):
                    if node not in places and self.defines(node):
                        places[node], self.homes[node] = (places[owner], key, index), (owner, key)
        uses = Counter(map(name_of, nodes))
        named = (node for node in nodes if name_of(node) and uses[name_of(node)] == 1)
        self._identities: list[tuple[Hashable, Node]] = [((NAME, name_of(n)), n) for n in named]
        self._identities += [(place, node) for node, place in places.items()]

    def _code_nodes(self) -> list[Node]:
        """The nodes that the code made, including those that the preset has taken out."""
        if not self.tuning:
            return []
        taken_out = [
            node
            for holder, edits in self.tuning.edits.items()
            for key in edits.keys() & slots_of(holder)
            for node in held(edits[key].before)
        ]
        return [node for node in every_node(self.scene, *taken_out) if not self.defines(node)]
