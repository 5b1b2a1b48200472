"""Watches many values that could be edited in place, but seldom are."""

from itertools import compress
from operator import ne
from typing import Any

import numpy as np

from gfx.core.changes import remember
from gfx.core.kinds import Point
from gfx.core.node import Node


class Resting:
    """The lists and vectors that the nodes of a list hold, and that have stood still for a frame.

    They are all compared with their copies in one step, so a large level costs almost nothing.
    """

    def __init__(self) -> None:
        self._slots: dict[tuple[int, str], int] = {}
        self._values: list[Any] = []
        self._copies: list[Any] = []

    def add(self, index: int, node: Node, name: str) -> bool:
        """Takes over watching a parameter of the node at an index, if `==` can tell a change."""
        value, is_point = node.__dict__[name], isinstance(node.params[name], Point)
        if is_point and isinstance(value, tuple):
            return True
        if is_point and not (callable(value) or isinstance(value, np.ndarray)):
            copy = list(value)
        elif type(value) is list and not (value and isinstance(value[0], Node)):
            copy = remember(value)
        else:
            return False
        if type(copy) is not list or (value == copy) is not True:
            return False
        slot = self._slots.setdefault((index, name), len(self._slots))
        self._values[slot : slot + 1], self._copies[slot : slot + 1] = [value], [copy]
        return True

    def wake(self) -> list[tuple[int, str]]:
        """Stops watching those that have changed, and returns their indices and names."""
        try:
            if self._values == self._copies:
                return []
            changed = list(compress(self._slots, map(ne, self._values, self._copies)))
        except ValueError:  # A list that now holds an array.
            changed = list(self._slots)
        for slot in map(self._slots.__getitem__, changed):
            self._values[slot] = self._copies[slot] = None
        return changed
