"""Which nodes have been edited lately."""

from typing import TypeAlias

Mark: TypeAlias = tuple[list[int], int]


class Journal:
    """The ids of the latest nodes to be edited, so that a long list need not look at every one."""

    LENGTH = 1 << 16

    def __init__(self) -> None:
        self.ids: list[int] = []
        self._older: list[int] = []  # Kept, so that starting afresh costs nobody a look at all.

    def since(self, mark: Mark) -> list[int] | None:
        """Those after a `mark`, or None if they have been forgotten."""
        ids, start = mark
        if ids is self.ids:
            return ids[start:]
        return ids[start:] + self.ids if ids is self._older else None

    def mark(self) -> Mark:
        return self.ids, len(self.ids)

    def add(self, node: object) -> None:
        if len(self.ids) > self.LENGTH:
            self._older, self.ids = self.ids, []
        self.ids.append(id(node))


EDITS = Journal()
MOVES = Journal()
"""Of `Movable` nodes that were only given another position."""
