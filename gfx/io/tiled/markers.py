"""The objects and tiles that stand for lights and emitters."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gfx.io.tiled.layers import Layer
from gfx.io.tiled.shapes import kind_of, outline_of, placed, stretched
from gfx.io.tiled.tiles import Tile, role_of


class Marker(NamedTuple):
    class_: str
    properties: Mapping[str, Any]
    middle: complex
    thing: Any = None
    """The object that gives it a name and a shape, if any."""

    def implied(self) -> dict[str, Any]:
        """The parameters that its shape gives."""
        if self.thing is None:
            return {}
        role, kind, (width, height) = role_of(self.class_), kind_of(self.thing), self.thing.size
        values: dict[str, Any] = {}
        if role != "sun" and kind == "Ellipse" and width:
            values["radius"] = max(width, height) / 2
        if role != "emitter":
            values |= {"direction": self.thing.rotation} if self.thing.rotation else {}
        elif kind == "Ellipse" and width:
            values["shape"] = "circle"
        elif kind == "Rectangle" and width:
            values |= {"shape": "box", "extent": (width, height)}
        return values


def markers_of(layer: Layer) -> Iterator[Marker]:
    for tile, corners, stretch in layer.copies():
        for marker in _on_tile(tile, tile.class_, tile.properties):
            for middle in corners + stretched(marker.middle, stretch):
                yield marker._replace(middle=middle)
    for thing, shown in layer.objects():
        if shown:
            properties = {**shown.properties, **thing.properties}
            for marker in _on_tile(shown, thing.class_ or shown.class_, properties):
                middle = shown.on_object(marker.middle, thing) + layer.offset
                yield marker._replace(middle=middle, thing=marker.thing or thing)
        elif role_of(thing.class_):
            yield Marker(thing.class_, thing.properties, _middle(thing) + layer.offset, thing)


def _on_tile(tile: Tile, class_: str, properties: Mapping[str, Any]) -> Iterator[Marker]:
    """The tile itself, and what was placed on it in the collision editor."""
    if role_of(class_):
        yield Marker(class_, properties, tile.size / 2)
    for thing in tile.objects:
        if role_of(thing.class_):
            yield Marker(thing.class_, thing.properties, tile.flipped(_middle(thing)), thing)


def _middle(thing: Any) -> complex:
    return complex(placed(outline_of(thing).mean(), thing))
