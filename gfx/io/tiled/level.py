"""A map's layers as occluders, lights, emitters and pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.files import PathLike, as_path
from gfx.core.imagefiles import check_extent
from gfx.core.kinds import LARGEST, is_number
from gfx.core.node import Node
from gfx.core.pixels import Bitmap
from gfx.io.constructors import find_constructor
from gfx.io.tiled.layers import Layer
from gfx.io.tiled.markers import Marker, markers_of
from gfx.io.tiled.parsing import parse
from gfx.io.tiled.properties import parameters
from gfx.io.tiled.solids import Solid, solids_of
from gfx.io.tiled.tiles import Tile, role_of
from gfx.passes.lighting import Light, Sun
from gfx.passes.particles import Emitter
from gfx.passes.particles.kinds import DIRECTIONS
from gfx.world import Occluder


def read_tiled(path: PathLike, y_up: bool = False, *, scale: float = 1.0) -> "Level":
    """An orthogonal Tiled map, as .tmx or JSON. It needs the `tiled` extra.

    With `y_up` the map's bottom-left corner is the origin, as in arcade. `scale` is the world
    units to one of its pixels.
    """
    if not (is_number(scale) and 0 < scale <= LARGEST):
        raise BadValueError(f"read_tiled: scale={brief(scale)} must be a number above 0")
    return Level(as_path(path, "read_tiled: path"), bool(y_up), float(scale))


def nodes_for(
    parameter: str,
    /,
    tiled: Any,
    layer: Any = (),
    y_up: Any = False,
    scale: Any = 1.0,
    **values: Any,
) -> list[Node]:
    """What `{ tiled = ... }` stands for in a scene file's list. `values` are set on each node."""
    level, layers = read_tiled(tiled, y_up, scale=scale), layer if type(layer) is tuple else [layer]
    if parameter not in ("lights", "emitters", "occluders"):
        raise BadValueError(f"a Tiled map has lights, emitters and occluders, but no {parameter}")
    if parameter == "occluders" and not layers:
        raise BadValueError('occluders from a Tiled map need a layer, as in layer = "Walls"')
    if not (nodes := getattr(level, parameter)(*layers)):
        raise BadValueError(f"{level.path} has no {parameter} there")
    for node in nodes:
        for name, value in values.items():
            setattr(node, name, value)
    return list(nodes)


class Level:
    """What `read_tiled` returns. Each call makes new nodes.

    A layer is named by its own name, by "Group/Layer", or by a group that holds it.
    """

    def __init__(self, path: Path, y_up: bool, scale: float) -> None:
        self.path, self._y_up, self._scale = path, y_up, scale
        parsed = parse(path)
        (columns, rows), (width, height) = parsed.map_size, parsed.tile_size
        self._pixels, self._tile_side = (columns * width, rows * height), min(width, height)
        self.size = self._pixels[0] * scale, self._pixels[1] * scale
        """The map's width and height in world units."""
        read = cache(lambda file: PIL.Image.fromarray(Bitmap(file).rgba()))
        tile = cache(lambda gid: Tile(parsed.tilesets, gid, read))
        self._layers = list(Layer(parsed, tile, complex(width, height)).flattened())

    def occluders(self, layer: str, *more: str, **options: Any) -> list[Occluder]:
        """The solid that a tile layer makes, or an occluder for each shape of an object layer.

        `options` are `Occluder`'s, and take the place of any custom properties.
        """
        occluders = []
        for each in self._named(layer, *more):
            with self._naming(each):
                solids = [solid for solid in solids_of(each) if solid.runs]
            for solid in solids:
                with self._naming(each, solid.thing):
                    occluders.append(self._occluder(solid, each.names[-1], options))
        return occluders

    def lights(self, *layers: str) -> list[Light | Sun]:
        """The objects and tiles of class `Light` or `Sun`, by default in every layer."""
        return self._nodes(layers, ("light", "sun"))

    def emitters(self, *layers: str) -> list[Emitter]:
        """Those of class `Emitter`, or of a preset's, such as `Emitter.fire`."""
        return self._nodes(layers, ("emitter",))

    def image(self, *layers: str) -> PIL.Image.Image:
        """Tile layers as one picture, at the map's own size; by default all that are visible."""
        with self._naming():
            check_extent(*self._pixels)
        picture = PIL.Image.new("RGBA", self._pixels)
        for layer in self._named(*layers):
            if layers or layer.visible:
                with self._naming(layer):
                    layer.paint(picture)
        return picture

    def _named(self, *names: str) -> list[Layer]:
        for name in names:
            if not any(layer.is_named(name) for layer in self._layers):
                known = dict.fromkeys(part for layer in self._layers for part in layer.names)
                raise BadValueError(f"{self.path} has no layer {name!r}. {suggest(name, known)}")
        return [layer for layer in self._layers if not names or any(map(layer.is_named, names))]

    @contextmanager
    def _naming(self, layer: Layer | None = None, thing: Any = None) -> Iterator[None]:
        """Adds the file, the layer and the object to an error."""
        try:
            yield
        except GfxError as error:
            where = f", layer {layer.names[-1]!r}" if layer else ""
            where += f", object {thing.name or thing.id!r}" if thing else ""
            raise BadValueError(f"{self.path}{where}: {error}") from None

    def _occluder(self, solid: Solid, name: str, options: dict[str, Any]) -> Occluder:
        values: dict[str, Any] = {"closed": solid.closed, "name": name} | _from_object(solid.thing)
        values |= self._in_world(Occluder, parameters(Occluder, solid.properties)) | options
        if solid.closed and values.get("tint") is values.get("height") is None:
            # Glass is lit right through, and a low wall from above.
            values.setdefault("light_depth", self._tile_side * self._scale)
        values["points"] = tuple(map(self._points, solid.runs))
        return Occluder(**values)

    def _nodes(self, layers: tuple[str, ...], roles: tuple[str, ...]) -> list[Any]:
        nodes = []
        for layer in self._named(*layers):
            with self._naming(layer):
                markers = [each for each in markers_of(layer) if role_of(each.class_) in roles]
            for marker in markers:
                with self._naming(layer, marker.thing):
                    nodes.append(self._node(marker))
        return nodes

    def _node(self, marker: Marker) -> Node:
        cls, method = find_constructor(marker.class_, self.path.parent)
        given = parameters(cls, marker.properties)
        values = self._in_world(cls, given)
        implied = marker.implied()
        if cls is Emitter:  # Its `scale` multiplies its shape too, which must stay as it was drawn.
            for name in implied.keys() & {"radius", "extent"}:
                implied[name] = _numbers(np.divide(implied[name], given.get("scale") or 1))
        values = _from_object(marker.thing) | self._in_world(cls, implied) | values
        if cls is Emitter and self._scale != 1:
            values["scale"] = values.get("scale", 1) * self._scale
        if "position" in cls.params:
            values["position"] = self._points(np.array([marker.middle]))[0]
        return (method or cls)(**values)

    def _points(self, run: Any) -> tuple[Any, ...]:
        """As tuples, which need no watching for edits."""
        y = self._pixels[1] - run.imag if self._y_up else run.imag
        return tuple(
            zip((run.real * self._scale).tolist(), (y * self._scale).tolist(), strict=True)
        )

    def _in_world(self, cls: type[Node], given: dict[str, Any]) -> dict[str, Any]:
        """Lengths and directions are the editor's, so they are scaled and mirrored with the map."""
        values = {}
        for name, value in given.items():
            declared = cls.params[name]
            declared.bind(value)  # So that a mistake is reported as it was typed.
            if value is not None and declared.unit.startswith("px") and cls is not Emitter:
                value = _numbers(np.multiply(value, self._scale))
            if value is not None and self._y_up:
                if name == "gravity":
                    value = value[0], -value[1]
                elif name in (*DIRECTIONS, "heading"):
                    value = _numbers(np.flip(np.negative(value)))  # A range keeps its order.
            values[name] = value
        return values


def _from_object(thing: Any) -> dict[str, Any]:
    values: dict[str, Any] = {"name": thing.name} if thing and thing.name else {}
    return values | ({"enabled": False} if thing and not thing.visible else {})


def _numbers(array: Any) -> Any:
    return tuple(array.tolist()) if array.ndim else array.item()
