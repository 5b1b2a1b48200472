"""What a renderer keeps for nodes from frame to frame."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from gfx.core.node import Node


class States:
    """A dictionary for each node, which goes when the node or the renderer does.

    It is stored in the node. State often leads back to its node, as through an occluder's function
    that refers to the level, and in a table of the renderer's it would then never be collected.
    """

    def __init__(self) -> None:
        self.every_pass = Node()
        """It has the state that all share."""
        self._nodes: WeakSet[Node] = WeakSet()

    def __len__(self) -> int:
        return len(self._nodes)

    def of(self, node: Node) -> dict[Any, Any]:
        if node._states is None:
            node._states = WeakKeyDictionary()
        if (state := node._states.get(self)) is None:
            state = node._states[self] = {}
            self._nodes.add(node)
        return state

    def clear(self, keep: Iterable[Node] = ()) -> None:
        for node in {*self._nodes}.difference(keep):
            self._nodes.remove(node)
            assert node._states
            del node._states[self]
