"""Cuts pictures into tiles, and writes them as a map that the Tiled editor opens."""

from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from PIL import Image

COLUMNS = 40


def _add(parent, tag, **attributes):
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def thing(kind, name, place, polyline=None, **properties):
    """An object with custom properties: a point, or a polyline from there."""
    element = Element("object", name=name, type=kind, x=str(place[0]), y=str(place[1]))
    listed = _add(element, "properties")
    for key, value in properties.items():
        typed = {float: "float", int: "int"}.get(type(value), "string")
        _add(
            listed,
            "property",
            name=key,
            type="color" if str(value)[0] == "#" else typed,
            value=value,
        )
    if polyline:
        _add(element, "polyline", points=" ".join(f"{x:g},{y:g}" for x, y in polyline))
    else:
        _add(element, "point")
    return element


def write_map(path, tile, layers, objects):
    """`layers` are RGBA pictures by name, and `objects` lists of `thing` by name."""
    pictures = np.array(list(layers.values()))
    rows, columns = pictures.shape[1] // tile, pictures.shape[2] // tile
    cut = (
        pictures.reshape(-1, rows, tile, columns, tile, 4).swapaxes(2, 3).reshape(-1, tile, tile, 4)
    )
    numbers = {bytes(4 * tile * tile): 0}
    gids = [numbers.setdefault(piece.tobytes(), len(numbers)) for piece in cut]
    sheet = Image.new("RGBA", (COLUMNS * tile, -(-len(numbers) // COLUMNS) * tile))
    for index, pixels in enumerate(list(numbers)[1:]):
        piece = Image.frombytes("RGBA", (tile, tile), pixels)
        sheet.paste(piece, (index % COLUMNS * tile, index // COLUMNS * tile))
    sheet.save(path.with_suffix(".png"))

    grid, cell = {"width": columns, "height": rows}, {"tilewidth": tile, "tileheight": tile}
    root = _add(Element(""), "map", version="1.10", orientation="orthogonal", **grid, **cell)
    tiles = _add(root, "tileset", firstgid=1, name=path.stem, columns=COLUMNS, **cell)
    tiles.set("tilecount", str(COLUMNS * sheet.height // tile))
    _add(tiles, "image", source=f"{path.stem}.png", width=sheet.width, height=sheet.height)
    for name, layer in zip(layers, np.reshape(gids, (len(layers), -1)), strict=True):
        data = _add(_add(root, "layer", name=name, **grid), "data", encoding="csv")
        data.text = ",".join(map(str, layer))
    for name, things in objects.items():
        _add(root, "objectgroup", name=name).extend(things)
    for number, element in enumerate(root.iter("object"), start=1):
        element.set("id", str(number))
    root.attrib |= {"tiledversion": "1.10.2", "renderorder": "right-down", "infinite": "0"}
    root.attrib |= {"nextlayerid": "1", "nextobjectid": str(number + 1)}
    indent(root)
    ElementTree(root).write(path, "UTF-8", xml_declaration=True)
    return path
