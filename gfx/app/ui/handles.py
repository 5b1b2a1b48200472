"""The points that can be dragged in the picture: positions, corners and control points."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from imgui_bundle import imgui

from gfx.app.places import Place, Point, moved, places_of, turn
from gfx.app.player import Player
from gfx.app.recipes import applies
from gfx.app.ui import theme
from gfx.app.ui.theme import SLACK
from gfx.core.kinds import is_number
from gfx.core.node import Node
from gfx.io.values import PLACES, is_function

GRAB = 10  # Points from the mouse.
NEAR = 48  # A point of an outline shows only this near, or when its node is selected.
MOST_SHOWN = 48
PLACES_PER_FRAME = 64

_RING, _SHADE, _LIT = (theme.packed(c) for c in ("#ffffffd0", "#00000080", theme.ACCENT))
_REACH = theme.packed(f"{theme.ACCENT}70")


class Placement(NamedTuple):
    """Where the picture lies in the window, and how many points one of its pixels covers."""

    left: float
    top: float
    across: float
    down: float

    def to_pixel(self, point: imgui.ImVec2) -> Point:
        return (point.x - self.left) / self.across, (point.y - self.top) / self.down


class Handle(NamedTuple):
    node: Node
    name: str
    number: int


class Grip(NamedTuple):
    """A drag in progress."""

    handle: Handle
    value: Any
    start: Point


class Handles:
    def __init__(self, player: Player, select: Callable[[Node], None], in_game: bool) -> None:
        self._player, self._select, self._in_game = player, select, in_game
        self.grip: Grip | None = None
        self.hovered: Handle | None = None
        self._places: dict[tuple[Node, str], Place] = {}
        self._listed: list[Node] = []
        self._turns: deque[Place] = deque()
        self._showing: list[Place] = []

    def draw(self, placement: Placement, hovering: bool, selected: Node) -> None:
        player, view = self._player, self._player.view
        mouse = _transform(placement.to_pixel(imgui.get_mouse_pos()), view.inverse.tolist())
        if self.grip:
            self._drag(mouse)
        zoom, hovering = view.zoom * placement.across, hovering or bool(self.grip)
        shown = [] if player.failure else self._nearest(mouse, zoom, hovering, selected)
        can_grab = hovering and not self.grip and shown and shown[0][0] < GRAB
        self.hovered = Handle(*shown[0][1].key, shown[0][2]) if can_grab else None
        held, matrix = self.grip.handle if self.grip else self.hovered, view.matrix.tolist()
        for _, place, number, point in reversed(shown):
            x, y = _transform(point, matrix)
            at = placement.left + x * placement.across, placement.top + y * placement.down
            is_held, is_selected = held == (*place.key, number), place.node is selected
            _mark(at, place.is_position, is_held, is_selected)
            if is_selected and place.is_position and (is_held or len(place.points) == 1):
                radius: Any = vars(selected).get("radius")
                if is_number(radius) and applies(selected.params["radius"], selected.last_snapshot):
                    imgui.get_background_draw_list().add_circle(at, radius * zoom, _REACH, 96)
        if self.hovered and imgui.is_mouse_clicked(0):
            self._take(self.hovered, mouse)

    def _nearest(
        self, mouse: Point, zoom: float, hovering: bool, selected: Node
    ) -> list[tuple[float, Place, int, Point]]:
        """The points to show, each after its distance from the mouse, with the nearest first."""
        shown = []
        for place in self._places_to_check(selected):
            is_selected = place.node is selected
            # The many points of a field of grass would hide all others, unless it is selected.
            if not (is_selected or (hovering and len(place.points) <= MOST_SHOWN)):
                continue
            place.update(self._player.time)
            if len(place.points) > MOST_SHOWN and not (hovering and is_selected):
                continue
            # Of points that coincide, the selected node's is taken, and then a position.
            rank = 2 * is_selected + place.is_position
            for number, point in place.near(mouse, math.inf if rank else NEAR / zoom, MOST_SHOWN):
                shown.append((math.dist(point, mouse) * zoom - rank, place, number, point))
        shown = sorted(shown, key=itemgetter(0))[:MOST_SHOWN]
        self._showing = [place for _, place, _, _ in shown]
        return shown

    def _places_to_check(self, selected: Node) -> Iterable[Place]:
        """A frame looks at only some of a large level's places, in turn. A click looks at all."""
        session = self._player.session
        if self._listed is not session.nodes:
            self._listed, keys = session.nodes, places_of(session.nodes, session.scene)
            self._places = {key: self._places.get(key) or Place(*key) for key in keys}
            self._turns, self._showing = deque(self._places.values()), []
        if len(self._turns) <= PLACES_PER_FRAME or imgui.is_mouse_clicked(0):
            return self._turns
        self._turns.rotate(PLACES_PER_FRAME)
        own = filter(None, (self._places.get((selected, name)) for name in PLACES))
        return dict.fromkeys([*own, *self._showing, *islice(self._turns, PLACES_PER_FRAME)])

    def _take(self, handle: Handle, world: Point) -> None:
        value = vars(handle.node)[handle.name]
        # In a game a function ties the node to something. A stray drag must not replace it.
        if is_function(value) and not self._in_game:
            value = value(self._player.time)
        self.grip = Grip(handle, value, world)
        self._select(handle.node)

    def _drag(self, world: Point) -> None:
        assert self.grip
        (node, name, number), value, start = self.grip
        zoom = self._player.view.zoom
        if not imgui.is_mouse_down(0):
            self.grip = None
        has_moved = math.dist(world, start) * zoom > SLACK
        if imgui.is_mouse_dragging(0, SLACK) or (has_moved and not self.grip):
            if is_function(value):
                self._player.session.say(f"The game sets this {name}")
                return
            shift = np.subtract(world, start)
            if name == "points":
                shift = shift @ turn(node.at(self._player.time)).T
            decimals = max(math.ceil(math.log10(zoom)), 0) + 1
            with self._player.session.reporting():
                self._player.session.edit(node, name, moved(value, number, shift, decimals))


def _mark(at: Any, is_ring: bool, held: bool, selected: bool) -> None:
    """A ring for a position, and a dot for a point of an outline."""
    lines, color = imgui.get_background_draw_list(), _LIT if held or selected else _RING
    if is_ring:
        lines.add_circle(at, 9 if held else 7, _SHADE, 16, thickness=4)
        lines.add_circle(at, 9 if held else 7, color, 16, thickness=1.5)
    else:
        lines.add_circle_filled(at, 6 if held else 4.5, _SHADE, 8)
        lines.add_circle_filled(at, 4.5 if held else 3, color, 8)


def _transform(point: Point, matrix: list[list[float]]) -> Point:
    """In plain floats: for a few points a frame, NumPy takes far longer."""
    (x, y), ((xx, xy), (yx, yy), (dx, dy)) = point, matrix
    return x * xx + y * yx + dx, x * xy + y * yy + dy
