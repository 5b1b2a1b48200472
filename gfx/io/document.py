"""The file that edits are saved to, a scene file or a preset, and how the scene differs from it."""

import tomllib
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any
from weakref import WeakSet

from gfx.core.errors import GfxError
from gfx.core.files import read_text
from gfx.core.node import Node, name_of
from gfx.gpu.scene import Scene
from gfx.io.names import address_of, children, every_node, held, slots_of
from gfx.io.patches import Patch
from gfx.io.revision import Contents, Revision, Shelf
from gfx.io.tuning import CODE, Tuning, is_personal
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
from gfx.io.writing import Writer


class OutsideEditError(GfxError):
    """Saving would overwrite what another program has written."""


class Document:
    """A scene file defines every node. A preset defines a few, and tunes those of the code."""

    def __init__(
        self,
        path: Path,
        text: str,
        scene: Scene,
        tables: dict[str, Node],
        tuning: Tuning | None = None,
        patches: Iterable[Patch] = (),
        made: Iterable[Node] = (),
    ) -> None:
        self.path, self.scene, self.tuning = path, scene, tuning
        self.on_disk: str | None = text
        """The file as last read or written, or None if there is none."""
        self.is_draft = False
        """Whether `text` holds edits that the file does not."""
        self.edits: Edits = {}
        """How the scene differs from `text`."""
        self._made = WeakSet(made)
        used = {
            scene.output,
            *(c for n in every_node(scene, *tables.values()) for c in children(n)),
        }
        self.shelf = Shelf([node for node in tables.values() if node not in used])
        self._settle(text, tables, list(patches))

    @property
    def text(self) -> str:
        return self._contents.text

    @property
    def is_unsaved(self) -> bool:
        return bool(self.edits) or self.is_draft

    def defines(self, node: Node) -> bool:
        return self.tuning is None or node is self.shelf or node in self._made

    def claim(self, nodes: Iterable[Node]) -> None:
        """Takes on nodes that were made in the panel, and so exist in no code."""
        self._made.update(nodes)

    def headings(self) -> set[str]:
        """The names that a new table cannot have."""
        return {*self._contents.data, *map(address_of, self._code_nodes())}

    def value(self, node: Node, key: str) -> Any:
        """What `set` takes to bring back the present value."""
        return self.tuning.value(node, key) if self._tunes(node) else given(node, key)  # type: ignore[union-attr]

    def mates(self, node: Node, key: str, nodes: Iterable[Node]) -> list[Node]:
        """A node, and then the others that change with it."""
        if self.tuning:
            return self.tuning.mates(node, key) if self._tunes(node) else [node]
        name = None if key == NAME or is_personal(node, key) else name_of(node)
        others = (n for n in (nodes if name else ()) if name_of(n) == name and n is not node)
        return [node, *(other for other in others if type(other) is type(node))]

    def set(self, node: Node, key: str, edit: Edit) -> None:
        """Makes an edit, and notes it. The tuning passes an edit of the code's nodes on."""
        if self.tuning and self._tunes(node):
            node, key = self.tuning.first_holder(node, key)
            self.tuning.set(node, key, edit if is_list(node, key) else edit.after)
            mates = self.tuning.mates(node, key)
            node = next((mate for mate in mates if (mate, key) in self.edits), node)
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
        """What tells a node again after a reload, the surest first."""
        return [*self._identities, *((address_of(node), node) for node in self._code_nodes())]

    def is_outdated(self) -> bool:
        """Whether the file holds something that has not been read."""
        try:
            return self.path.exists() and read_text(self.path) != self.on_disk
        except GfxError:
            return True

    def save(self, overwrite: bool = False) -> None:
        if not overwrite and self.is_outdated():
            raise OutsideEditError(f"{self.path} was changed by another program")
        self._settle(*self.write(self.path), [])
        self.on_disk, self.is_draft = self.text, False

    def write(self, path: Path) -> tuple[str, dict[str, Node]]:
        """Writes the text with the edits made. Returns that text, and the node of each table."""
        writer, text, tables = Writer(path, {}), self.text, self._contents.tables
        if self.edits or (self._contents.patches and not self.is_draft):
            revision = Revision(self._contents, self.edits, self.defines, path)
            writer, text, tables = revision.writer, revision.text, revision.tables
        is_windows = self.path.is_file() and b"\r\n" in self.path.read_bytes()
        writer.write(text, "\r\n" if is_windows else "\n")
        return text, tables

    def keep_as_draft(self) -> None:
        """Moves the edits into `text`, where they no longer need this scene's nodes."""
        if self.edits:
            revision = Revision(self._contents, self.edits, self.defines, self.path)
            revision.writer.write_arrays()
            self._settle(revision.text, revision.tables, [])
            self.is_draft = True

    def _tunes(self, node: Node) -> bool:
        return not self.defines(node)

    def _code_nodes(self) -> list[Node]:
        """With those that the preset has taken out."""
        if not self.tuning:
            return []
        taken_out = [
            node
            for holder, edits in self.tuning.edits.items()
            for key in edits.keys() & slots_of(holder)
            for node in held(edits[key].before)
        ]
        return [node for node in every_node(self.scene, *taken_out) if self._tunes(node)]

    def _settle(self, text: str, tables: dict[str, Node], patches: list[Patch]) -> None:
        data = tomllib.loads(text)
        self._contents = Contents(text, data, self.scene, self.shelf, tables, self.tuning, patches)
        self.edits = {}
        nodes = every_node(self.scene, self.shelf)
        uses = Counter(map(name_of, nodes))
        self._identities: list[tuple[Hashable, Node]] = [(Scene, self.scene), (Shelf, self.shelf)]
        self._identities += [((NAME, name_of(n)), n) for n in nodes if uses[name_of(n)] == 1]
        self._identities = [item for item in self._identities if item[0] != (NAME, None)]
        self._identities += [(keys, node) for node, keys in self._contents.places.items()]
