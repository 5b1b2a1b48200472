"""The undo history, and how it and the unsaved edits are carried over a reload."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from gfx.core.errors import GfxError
from gfx.core.node import Node
from gfx.io.document import Document
from gfx.io.names import every_node, held, slots_of
from gfx.io.values import (
    Edit,
    Edits,
    assign_what_fits,
    combined,
    exists,
    given,
    is_list,
    same,
)


class History:
    def __init__(self) -> None:
        self.done: list[Edits] = []
        self.undone: list[Edits] = []
        self.is_open = False
        """Whether a drag is still adding to the last step."""

    def add(self, edits: Edits) -> None:
        """Until `release`, further edits are part of the same step."""
        if not self.is_open:
            self.done.append({})
        step, self.is_open = self.done[-1], True
        for key, edit in edits.items():
            step[key] = combined(*key, step.get(key), edit)
        self.undone.clear()

    def release(self) -> None:
        self.is_open = False

    def take_step(self, back: bool) -> Edits:
        """The edits that undo the last step, or that redo the next."""
        source, destination = (self.done, self.undone) if back else (self.undone, self.done)
        self.release()
        if source:
            step = reversed(source.pop().items())
            destination.append({key: Edit(*edit[::-1]) for key, edit in step})
            return destination[-1]
        return {}

    def carry_over(self, old: Document, new: Document) -> dict[Node, Node]:
        """Makes the unsaved edits again, except where the new file has another value.

        Returns what each node has become.
        """
        found, successors, lost = dict(reversed(new.identities())), dict[Node, Node](), set[Node]()
        for identity, node in old.identities():
            successor = found.get(identity)
            if type(successor).__name__ == type(node).__name__ and successor is not None:
                successors.setdefault(node, successor)
            elif old.defines(node) or old.scene is not new.scene:
                lost.add(node)
        lost -= successors.keys()

        def translated(value: Any) -> Any:
            if isinstance(value, list):
                return [translated(entry) for entry in value]
            return successors.get(value, value) if isinstance(value, Node) else value

        def carried(step: Edits) -> Edits:
            return {
                (translated(node), key): Edit(*map(translated, edit))
                for (node, key), edit in step.items()
                if node not in lost and exists(translated(node), key)
                if (translated(node), key) not in superseded
            }

        # What was made since the last save is kept as it is, and now reads the new nodes.
        steps = [old.edits, *self.done, *self.undone]
        made = [
            n for n in _nodes_in(steps) if old.defines(n) and not (n in successors or n in lost)
        ]
        new.claim(made)
        assign_what_fits((n, k, translated(given(n, k))) for n in made for k in slots_of(n))
        superseded: set[tuple[Node, str]] = set()
        edits = {key: edit for key, edit in carried(old.edits).items() if key[0] not in made}
        if new.tuning:
            new.tuning.tune_new(node for node, _ in edits if not new.defines(node))
        for node, key in new.in_order(edits):
            edit = edits[node, key]
            if is_list(node, key) or same(new.value(node, key), edit.before):
                with suppress(GfxError):  # An effect's range may have shrunk.
                    new.set(node, key, edit)
                    continue
            superseded.add((node, key))
        for history in (self.done, self.undone):
            history[:] = filter(None, map(carried, history))
        self.release()
        return successors


def _nodes_in(steps: Iterable[Edits]) -> list[Node]:
    values = [
        value
        for step in steps
        for (node, key), edit in step.items()
        for value in (edit if key in slots_of(node) else ())
        if isinstance(value, Node | list)
    ]
    return every_node(*(node for value in values for node in held(value)))
