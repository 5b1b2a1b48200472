"""The parameters that are points in the world: finding them, reading them and moving one."""

import math
from collections.abc import Iterator
from contextlib import suppress
from operator import is_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gfx.core.animation import Keyframes
from gfx.core.arrays import Numbers
from gfx.core.kinds import Number, is_number
from gfx.core.node import Node
from gfx.gpu.scene import Scene
from gfx.io.names import held, slots_of
from gfx.io.values import PLACES, is_place

Array = NDArray[np.float64]
Point = tuple[float, float]


def places_of(nodes: list[Node], scene: Scene) -> Iterator[tuple[Node, str]]:
    # An emitter places its layers and its offspring.
    placed = {n for node in nodes for k in ("layers", "on_death") for n in _held_by(node, k)}
    placed |= {n for n in (scene.pointer, scene.camera) if n is not None}
    for node in nodes:
        for name in sorted(PLACES.intersection(node.params)) if node not in placed else ():
            if is_place(node, name) and not isinstance(node.params[name], Number | Numbers):
                yield node, name


def _held_by(node: Node, key: str) -> list[Node]:
    return held(vars(node)[key]) if key in slots_of(node) else []


class Place:
    """The points of one parameter, in the world, as they were last drawn."""

    def __init__(self, node: Node, name: str) -> None:
        self.key = self.node, self.name = node, name
        self.points: Array = np.empty((0, 2))
        self.is_position = False
        """Whether each point stands for a thing, rather than for a part of its outline."""
        self._read: list[Any] = [None] * 3
        self._few: list[tuple[int, Point]] | None = None

    def update(self, time: float) -> None:
        snapshot = self.node.last_snapshot
        if not snapshot:  # A light that has only moved is drawn without a new one.
            with suppress(Exception):  # The player reports a function that fails.
                snapshot = self.node.at(time)
        if not snapshot:
            return
        read = value, position, _ = [
            vars(snapshot).get(k) for k in (self.name, "position", "rotation")
        ]
        if all(map(is_, read, self._read)):
            return
        self._read, self._few = read, None
        points = () if value is None else getattr(value, "points", value)
        self.points = np.asarray(points, float).reshape(-1, 2)
        if self.name == "points" and isinstance(position, tuple):
            self.points = self.points @ turn(snapshot) + position
        self.is_position = self.name == "position" or len(self.points) == 1

    def near(self, point: Point, reach: float, most: int) -> list[tuple[int, Point]]:
        """The numbered points within `reach`. Of more than `most`, only the nearest."""
        if len(self.points) > most:
            numbers = np.hypot(*(self.points - point).T).argpartition(most)[:most]
            found = list(zip(numbers.tolist(), self.points[numbers].tolist(), strict=True))
        else:
            found = self._few = self._few or list(enumerate(self.points.tolist()))
        return [entry for entry in found if math.dist(entry[1], point) < reach]


def moved(value: Any, number: int, shift: Array, decimals: int) -> Any:
    """Points, nested in any way, with one of them shifted: in every key, if there are keys."""
    if isinstance(value, Keyframes):
        values = [moved(key, number, shift, decimals) for key in value.values]
        return Keyframes(zip(value.times, values, value.eases, strict=True), value.ease, value.loop)
    if isinstance(value, np.ndarray):
        array = value.astype(float, order="C")
        point = array.reshape(-1, 2)[number]
        point[:] = (point + shift).round(decimals)
        return array
    if is_number(value[0]):
        return tuple((np.array([*value]) + shift).round(decimals).tolist())
    for index, part in enumerate(value):
        if number < (count := _count(part)):
            return (*value[:index], moved(part, number, shift, decimals), *value[index + 1 :])
        number -= count
    return value


def _count(points: Any) -> int:
    return 1 if is_number(points[0]) else sum(map(_count, points))


def turn(snapshot: Node) -> Array:
    """`points @ turn(...)` turns points by a node's `rotation`, if it has one."""
    rotation = vars(snapshot).get("rotation")
    angle = math.radians(rotation) if isinstance(rotation, float) else 0.0
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
