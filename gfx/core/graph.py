"""Parameters that hold other nodes, and the order that they put a graph in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias, TypeVar, get_args

from gfx.core.errors import BadValueError, brief
from gfx.core.node import N, Node, snapshot
from gfx.core.param import Follower, Param
from gfx.core.snapshots import tracker_of

Held = TypeVar("Held")
Graph: TypeAlias = dict[Any, list[Any]]


class _Holder:
    """What `Link` and `Items` share: the node types in their annotation's brackets."""

    args: tuple[Any, ...]

    @cached_property
    def types(self) -> tuple[type[Node], ...]:
        return tuple(t for t in get_args(self.args[0]) or self.args if t is not type(None))

    @property
    def wanted(self) -> str:
        return " or ".join(vars(t).get("described_as", t.__name__) for t in self.types)


class Link(_Holder, Param[Held, Held]):
    """One other node: `Link[Pass]`, or `Link[Pass | None]`."""

    animated = False
    edits = 0
    """How often any link has been set. While that stays, so does the shape of every graph."""

    def check(self, value: Any) -> Any:
        if isinstance(value, self.types):
            return value
        raise BadValueError(f"must be a {self.wanted}")

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        Link.edits += 1
        if self.accept(given) is None:
            return None, None
        return None, lambda moment: snapshot(self.drawn(given), moment)

    def drawn(self, node: Node) -> Node:
        """A bypassed pass gives way to its source, unless this link needs that very kind."""
        return (
            other if node._bypassed and isinstance(other := drawn_for(node), self.types) else node
        )

    def refuse_cycle(self, owner: Node, node: Node) -> None:
        graph = walk(node, with_bypassed=True)
        if owner in graph:
            loop = [owner]
            while loop[-1] is not node:
                loop.append(next(user for user in graph if loop[-1] in graph[user]))
            names = " -> ".join(type(n).__name__ for n in [*loop, owner])
            raise self.refuse(node, f"would make a cycle: {names}")


class Items(_Holder, Param[Sequence[Held], list[Held]]):
    """A list of other nodes, `Items[Light | Lights]`, which may be edited in place.

    A snapshot holds them as `Snapshots`.
    """

    animated = False

    def initial(self) -> list[Held]:
        return list(self.default)  # type: ignore[arg-type]

    def check(self, value: Any) -> Any:
        if isinstance(value, self.types):
            raise BadValueError("must be a list: put it in [brackets]")
        if isinstance(value, Iterator | Mapping | str) or not isinstance(value, Iterable):
            raise BadValueError(f"must be a list of {self.wanted}")
        types = self.types
        for item in value:
            if not isinstance(item, types):
                raise BadValueError(f"must hold only {self.wanted}, not {brief(item)}")
        return value

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        self.accept(given)
        return None, partial(tracker_of(given, self.types).follow, self)


def bypass(node: Node, bypassed: bool) -> None:
    """While a pass is bypassed, those who read it get its `source`."""
    if not isinstance(bypassed, bool):
        raise BadValueError(
            f"{type(node).__name__}: bypass={brief(bypassed)} must be true or false"
        )
    node._bypassed = bypassed
    Link.edits += 1


def drawn_for(node: N) -> N:
    """The node itself or, if it is bypassed, the pass that is drawn in its place."""
    while node._bypassed and isinstance(source := node.__dict__.get("source"), Node):
        node = source  # type: ignore[assignment]
    return node


def walk(root: Node, with_bypassed: bool = False) -> Graph:
    """Each node that `root` links to, directly or not, with its own links. Inputs come first."""
    graph: Graph = {}
    stack = [root]
    while stack:
        node = stack[-1]
        given = vars(node)
        links = [
            node.params[name].drawn(link) if link._bypassed and not with_bypassed else link  # type: ignore[attr-defined]
            for name in node._followers
            if isinstance(link := given[name], Node)
        ]
        if waiting := [link for link in links if link not in graph]:
            stack += reversed(waiting)
        else:
            graph[stack.pop()] = links
    return graph
