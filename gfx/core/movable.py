"""Nodes that games move by the thousand."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

from gfx.core.journal import MOVES
from gfx.core.kinds import LARGEST
from gfx.core.node import Node, _copy_of

_LEAST, _note_move = -LARGEST, MOVES.add


class Movable(Node):
    """A node whose `position`, a `Point`, costs almost nothing to assign.

    The assignment only checks the point and notes the move. A list of such nodes then reads their
    points into one array, `Snapshots.positions`, and takes no new snapshots.
    """

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            given = self.__dict__
            if name == "position" and type(value) is type(given[name]):
                try:
                    x, y = value
                    if _LEAST <= x <= LARGEST and _LEAST <= y <= LARGEST:
                        given[name] = value
                        return _note_move(self)
                except (TypeError, ValueError):
                    pass  # It is a function, or a mistake that the usual way will name.
            super().__setattr__(name, _lasting(value) if name == "position" else value)
            if name == "position":
                self._follow_position()

    @property
    def last_snapshot(self) -> Self | None:
        taken, given = self._snapshot, self.__dict__["position"]
        return taken if taken and (callable(given) or taken.position == tuple(given)) else None

    def placed(self, position: tuple[float, float]) -> Self:
        """A copy of this snapshot at another position. `changed_since` works for it too."""
        return _copy_of(self, self.__dict__ | {"position": position}, self._version)

    def changed_since(self, older: Node | None) -> list[str]:
        names = super().changed_since(older)
        if "position" not in names and vars(self)["position"] is not vars(older)["position"]:
            names.append("position")
        return names

    def _fill(self, given: dict[str, Any]) -> None:
        super()._fill(given | {"position": _lasting(given["position"])})
        self._follow_position()

    def _follow_position(self) -> None:
        """A plain point is followed too, so that a snapshot finds whichever was last assigned."""
        given, accept = self.__dict__, self.params["position"].accept
        if not callable(given["position"]):
            self._followers["position"] = lambda moment: accept(given["position"])


def _lasting(point: Any) -> Any:
    """A generator can be read only once."""
    return tuple(point) if isinstance(point, Iterator) else point
