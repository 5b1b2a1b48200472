"""Tells who has joined a pass's list since it was last drawn, and who has left."""

from collections.abc import Iterable
from typing import Any
from weakref import ref

from gfx.core.node import Node
from gfx.gpu.canvas import Canvas


class _Rosters(dict[str, set[ref[Node]]]):
    """The members as last seen, by the name of the parameter."""


def joined_and_left(canvas: Canvas, owner: Node, name: str) -> tuple[Iterable[Any], Iterable[Any]]:
    """Who has joined and who has left the list `name` of a snapshot. At first, nobody has."""
    members = vars(owner)[name].members
    now: set[ref[Node]] = canvas.recent(members, set)
    if not now:
        now.update(map(ref, members))
    # A game may build its pass anew in each frame, round a list that it keeps.
    own, shared = canvas.state(owner, _Rosters), canvas.recent(vars(owner.origin)[name], _Rosters)
    before = own.get(name, shared.get(name, now))
    own[name] = shared[name] = now
    if before is now:
        return (), ()
    return [each() for each in now - before], [node for each in before - now if (node := each())]
