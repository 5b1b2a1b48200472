"""The selection, and the edits that change a scene's shape. Each is one step of the history."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gfx.app.literals import tidy
from gfx.app.player import Player
from gfx.app.recipes import Point, Recipe, make, recipes
from gfx.core.errors import GfxError
from gfx.core.node import Node, name_of, rename
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.constructors import usual_type
from gfx.io.names import Slot, every_node, held, slots_of, snake_name, unique
from gfx.io.tuning import is_recognisable
from gfx.io.values import NAME, Change, given, is_function, is_list
from gfx.io.writing import Writer
from gfx.passes.composite import Composite
from gfx.passes.lighting import Lighting
from gfx.passes.particles import Emitter, Particles
from gfx.passes.solid import Solid

SWITCHES = ("enabled", "emitting")
"""The parameters that turn a light, an emitter or the like on and off."""


class Editor:
    def __init__(self, player: Player) -> None:
        self.player, self.session = player, player.session
        self.selected: Node = self.session.scene.output
        self.holder: Slot | None = None
        """The slot in which the selected node was picked, as it may be in several."""
        self._reloads = self.session.reloads
        self._before_solo: dict[Slot, Any] = {}

    @property
    def middle(self) -> Point:
        x, y = map(tidy, self.player.view.center)
        return x, y

    def select(self, node: Node, holder: Slot | None = None) -> None:
        self.selected, self.holder = node, holder or next(iter(self.slots_holding(node)), None)

    def follow_scene(self) -> None:
        """Keeps the selection in the scene, through reloads and undoing."""
        session = self.session
        if self._reloads != session.reloads:
            self._reloads, self._before_solo = session.reloads, {}
            self.select(session.successors.get(self.selected, self.selected))
        if self.selected not in session.names:
            owner = self.holder[0] if self.holder else None
            self.select(owner if owner and owner in session.names else session.scene.output)

    def slots_holding(self, node: Node) -> list[Slot]:
        return [
            (owner, key)
            for owner in (*self.session.nodes, self.session.document.unused)
            for key in slots_of(owner)
            if node in held(vars(owner)[key])
        ]

    # Adding

    def add(self, recipe: Recipe, file: Path | None = None) -> None:
        """A pass goes after the selected one. Anything else goes into a pass that takes it."""
        below = self._insertion_point()
        node = recipe.make(self.middle, below, file)
        if not isinstance(node, Pass):
            slot = self._slot_for(node)
            if slot:
                return self.put(*slot, node)
            below = self._on_main_chain(below, under_particles=not isinstance(node, Emitter))
            top = self._host_for(node, below)
        else:
            top = node if "source" in node.params else Composite(below, node)
        self._name_new(top)
        self.session.change(self._rewired(below, top))
        return self.select(node)

    def put(self, owner: Node, key: str, node: Node | None) -> None:
        """Adds a node to a list, or wires it to a link. A pass that this frees is kept aside."""
        is_new = node is not None and node not in self.session.names
        if node is not None:
            if owner in every_node(node):
                raise GfxError("That would make a cycle")
            self._name_new(node)
        before, unused = given(owner, key), self.session.document.unused
        spare = [other for other in unused.nodes if other is not node]
        if isinstance(before, Pass) and self.slots_holding(before) == [(owner, key)]:
            spare += [before] * (node is None or before not in every_node(node))
        value = [*before, node] if is_list(owner, key) else node
        self.session.change([(owner, key, value), (unused, "nodes", spare)])
        if is_new and node is not None:
            self.select(node, (owner, key))

    def duplicate(self, node: Node) -> None:
        if node is self.session.scene:
            return None
        twin = self._copy(node)
        others = {str(id(other)): other for other in self.session.nodes}
        Writer(self.session.document.path, others).table(twin)  # Refuses what cannot be saved.
        self._name_new(twin)
        if isinstance(node, Pass):
            if "source" not in node.params:
                return self.put(self.session.document.unused, "nodes", twin)
            twin.source = node  # type: ignore[attr-defined]
            self.session.change(self._rewired(node, twin))
        else:
            # A list that two passes share must get it only once.
            lists = {id(vars(o)[k]): (o, k) for o, k in self.slots_holding(node) if is_list(o, k)}
            if not lists:
                raise GfxError("Only what is in a list can be duplicated")
            self.session.change([(*slot, [*given(*slot), twin]) for slot in lists.values()])
        return self.select(twin)

    # Changing

    def delete(self, node: Node) -> None:
        """Those who read a pass get its source in its place."""
        if node is self.session.scene:
            return
        source, changes = vars(node).get("source"), list[Change]()
        for owner, key in self.slots_holding(node):
            declared: Any = owner.params[key]
            if is_list(owner, key):
                value: Any = [other for other in given(owner, key) if other is not node]
            elif isinstance(source, declared.types):
                value = source
            elif declared.default is None:
                value = None
            elif issubclass(Solid, declared.types):
                self._name_new(value := Solid("transparent"))
            else:
                raise GfxError(f"{self.session.names[owner]} needs it as its {key}")
            changes.append((owner, key, value))
        self.session.change(changes)
        tuning = self.session.document.tuning
        if tuning and node in tuning.late_nodes and not is_recognisable(node):
            self.session.say("To save this deletion, the game must give the node a name")
        if source is not None and node is self.selected:
            self.select(source)

    def take_out(self, node: Node, slot: Slot) -> None:
        self.session.edit(*slot, [other for other in given(*slot) if other is not node])

    def move(self, node: Node, slot: Slot | None, step: int) -> None:
        """Swaps a node with the one before it (-1) or after it (1), in its list or its chain."""
        if isinstance(node, Pass):
            readers = [owner for owner, key in self.slots_holding(node) if key == "source"]
            upper = node if step < 0 else next(iter(readers), None)
            lower = vars(upper).get("source") if upper is not None else None
            if upper is None or lower is None or "source" not in lower.params:
                raise GfxError("A pass can only swap with a neighbour that has a source too")
            swap: list[Change] = [(upper, "source", lower.source), (lower, "source", upper)]
            self.session.change([*self._rewired(upper, lower), *swap])
        elif slot and is_list(*slot) and node in (nodes := given(*slot)):
            index = nodes.index(node)
            nodes.insert(max(index + step, 0), nodes.pop(index))
            self.session.edit(*slot, nodes)

    def rename(self, node: Node, name: str) -> None:
        session, name = self.session, name.strip()
        if not name or name == session.names.get(node, name):
            return
        if session.document.tuning and name in self._taken():
            raise GfxError(f"The name {name!r} is in use")
        session.edit(node, NAME, name)

    def solo(self, node: Node, slot: Slot) -> None:
        """Turns the others in its list off, or back on."""
        others = list(self._others(node, slot))
        if self.is_solo(node, slot):
            before, self._before_solo = self._before_solo, {}
            self.session.change((*other, before.get(other, True)) for other in [*before] or others)
            return
        own = node, switch_of(node)
        for each in (own, *others):
            self._before_solo.setdefault(each, self.session.document.value(*each))
        turned_on = [(*own, True)] * (given(*own) is False)
        self.session.change([*turned_on, *((*other, False) for other in others)])

    def is_solo(self, node: Node, slot: Slot) -> bool:
        is_on = given(node, switch_of(node)) is not False and any(self._others(node, slot))
        return is_on and all(given(*other) is False for other in self._others(node, slot))

    def _others(self, node: Node, slot: Slot) -> Iterator[Slot]:
        """The switches of the others. Those of its own name are tuned with it, so they stay on."""
        name = name_of(node)
        others = (n for n in vars(slot[0])[slot[1]] if n is not node and switch_of(n))
        return ((n, switch_of(n)) for n in others if not (name and name_of(n) == name))

    def _insertion_point(self) -> Pass:
        node, scene = self.selected, self.session.scene
        while not isinstance(node, Pass) and (slots := self.slots_holding(node)):
            node = (self.holder if self.holder in slots else slots[0])[0]
        if not (isinstance(node, Pass) and node in every_node(scene)):
            node = scene.output
        if self.session.is_bare and node is scene.output and vars(node).get("source") is not None:
            self.session.say("The game renders the last pass itself, so this went before it")
            return vars(node)["source"]  # type: ignore[no-any-return]
        return node

    def _on_main_chain(self, start: Pass, under_particles: bool) -> Pass:
        """The pass for a first light or emitter is for the whole picture, not for one input."""
        node: Any = self.session.scene.output
        while (source := vars(node).get("source")) is not None and (
            start in every_node(source) or (under_particles and isinstance(node, Particles))
        ):
            node = source
        return node  # type: ignore[no-any-return]

    def _rewired(self, old: Node, new: Node) -> list[Change]:
        """Makes those who read one pass read another."""
        changes: list[Change] = []
        for owner, key in self.slots_holding(old):
            if is_list(owner, key):
                changes.append((owner, key, [new if n is old else n for n in given(owner, key)]))
            elif isinstance(new, slots_of(owner)[key].types):
                changes.append((owner, key, new))
        return changes

    def _slot_for(self, node: Node) -> Slot | None:
        """In the selected node or its holder if they have one, or else the last in the scene."""
        near = [self.selected, *(self.holder or ())[:1]]
        for owner in (*near, *reversed(every_node(self.session.scene))):
            key = _slot_key(type(owner), node)
            if key and (is_list(owner, key) or owner is self.selected):
                return owner, key
        return None

    def _host_for(self, node: Node, below: Pass) -> Node:
        hosts: list[type[Node]] = [Lighting, Particles, *(recipe.cls for recipe in recipes())]
        for cls in hosts:
            if "source" in cls.params and (key := _slot_key(cls, node)):
                value = [node] if is_list(cls, key) else node
                return make(cls, self.middle, below, None, **{key: value})
        raise GfxError(f"First add something that takes a {type(node).__name__}")

    def _copy(self, node: Node) -> Node:
        """With parts of its own, and with one value for each function of time."""
        twin = copy.copy(node)
        for key, value in vars(node).items():
            if is_function(value):
                setattr(twin, key, value(self.player.time))
            elif key in slots_of(node) and value is not None:
                parts = [self._copy(n) if self._is_part(n) else n for n in held(value)]
                setattr(twin, key, parts if is_list(node, key) else parts[0])
        return twin

    def _is_part(self, node: Node) -> bool:
        return not isinstance(node, Pass) and len(self.slots_holding(node)) == 1

    def _taken(self) -> set[str]:
        return {*self.session.names.values(), *self.session.document.headings()}

    def _name_new(self, top: Node) -> None:
        taken = self._taken()
        for node in every_node(top):
            if node not in self.session.names:
                rename(node, name := unique(name_of(node) or snake_name(type(node)), taken))
                taken.add(name)


def switch_of(node: Node) -> str:
    return next((key for key in SWITCHES if key in node.params), "")


def _slot_key(owner: type[Node], node: Node) -> str:
    """The slot that is meant for a node. An emitter may shine in `lights`, but is not drawn."""
    if isinstance(node, owner) or owner is Scene:
        return ""
    for key, declared in slots_of(owner).items():
        if isinstance(node, declared.types):
            is_drawn = isinstance(node, Emitter)
            if usual_type(declared) is type(node) or not is_drawn:
                return key
    return ""
