"""Reads a map with pytiled-parser, from a copy that has the defaults which Tiled leaves out."""

import contextlib
import io
import json
import tempfile
import uuid
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from gfx.core.errors import BadValueError, GfxError
from gfx.core.files import read_text
from gfx.core.kinds import LARGEST

MAX_TILES = 1 << 24
"""In one layer."""

_MAP = {"infinite": 0, "nextlayerid": 1, "nextobjectid": 1, "renderorder": "right-down"}
_MAP |= {"tiledversion": "", "version": "1.0", "orientation": "orthogonal"}
_LAYER = {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0}
_LAYER |= {"draworder": "topdown", "compression": ""}
_OBJECT = {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": 1}
_TILE_SET = {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0}
_DEFAULTS: dict[str, dict[str, Any]] = {
    **{"map": _MAP, "tileset": _TILE_SET, "object": _OBJECT | {"name": ""}},
    **dict.fromkeys(["layer", "tilelayer", "objectgroup", "group"], _LAYER),
}
_NUMBERS = {"x", "y", "width", "height", "rotation", "offsetx", "offsety", "opacity"}
_COUNTS = {"tilewidth", "tileheight", "tilecount", "columns", "margin", "spacing", "firstgid"}
_MALFORMED = (
    *(ValueError, TypeError, AttributeError, LookupError, ArithmeticError),
    *(SyntaxError, RuntimeError, OSError, EOFError, zlib.error),
)


def parse(path: Path) -> Any:
    """A `pytiled_parser.TiledMap`. The paths of its images are absolute."""
    try:
        import pytiled_parser
    except ImportError:
        raise GfxError('Reading Tiled maps needs: pip install "gfx2d[tiled]"') from None
    # It prints a word when it meets some templates.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        try:
            parsed = pytiled_parser.parse_map(_completed(path, Path(folder), "map"))
            _number_template_tiles(parsed.layers, parsed.tilesets)
            return parsed
        except GfxError:
            raise
        except (*_MALFORMED, pytiled_parser.UnknownFormat) as error:
            cause = error.__context__ or error
            reason = f"{cause} is missing" if isinstance(cause, KeyError) else cause
            raise BadValueError(f"Cannot read {path} as a Tiled map: {reason}") from None


def _number_template_tiles(layers: Any, tile_sets: Any) -> None:
    """A template counts in its own tile set. pytiled-parser converts that only outside groups."""
    for layer in layers:
        _number_template_tiles(getattr(layer, "layers", None) or (), tile_sets)
        for thing in getattr(layer, "tiled_objects", ()):
            if (own := getattr(thing, "new_tileset", None)) is not None:
                firsts = {each.name: first for first, each in tile_sets.items()}
                thing.gid += firsts[own.get("name")] - 1


def _completed(path: Path, folder: Path, kind: str) -> Path:
    """Writes a complete copy of a map or a tile set into `folder`."""
    if not (text := read_text(path).strip()):
        raise BadValueError(f"Cannot read {path} as a Tiled {kind}: it is empty")
    try:
        if text.startswith("<"):
            text = _complete_xml(ElementTree.fromstring(text), path, folder, kind)
        else:
            text = json.dumps(_complete_json(json.loads(text), path, folder, kind))
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        raise BadValueError(f"Cannot read {path} as a Tiled {kind}: {error}") from None
    return _written(text, folder)


def _written(text: str, folder: Path) -> Path:
    copy = folder / uuid.uuid4().hex
    copy.write_text(text, encoding="utf-8")
    return copy


def _complete(kind: str, entry: dict[str, Any], path: Path, folder: Path) -> None:
    """Changes the attributes of an element, or the keys of an object, in place."""
    for key in ("source", "image", "template"):
        if entry.get(key):
            entry[key] = str(path.resolve().parent / entry[key].replace("\\", "/"))
    if kind == "tileset" and "source" in entry:
        entry["source"] = str(_completed(Path(entry["source"]), folder, kind))
    elif "template" not in entry:
        entry |= _DEFAULTS.get(kind, {}) | entry
    counts = _COUNTS if kind == "object" else _COUNTS | {"width", "height"}
    for key in entry.keys() & (_NUMBERS | counts):
        where = f"{path}, {kind} {entry.get('name', '')!r}: {key}"
        entry[key] = number = _number(entry[key], where)
        if key in counts and (number % 1 or not 0 <= number <= MAX_TILES):
            raise BadValueError(f"{where}={number} must be a whole number from 0 to {MAX_TILES:,}")
    if entry.get("type") == "color" and not entry.get("value"):  # A colour that is not set.
        entry |= {"type": "string", "value": ""}
    elif entry.get("type") == "file" and entry.get("value"):
        entry["value"] = str(path.resolve().parent / entry["value"])
    if kind == "map" and entry["orientation"] != "orthogonal":
        raise BadValueError(f"{path} is {entry['orientation']}; gfx reads only orthogonal maps")
    if kind == "map" and min(int(entry["tilewidth"]), int(entry["tileheight"])) < 1:
        raise BadValueError(f"{path}: its tiles must be at least one pixel wide and high")
    if "layer" in kind and int(entry.get("width", 0)) * int(entry.get("height", 0)) > MAX_TILES:
        raise BadValueError(f"{path}: layer {entry['name']!r} has over {MAX_TILES:,} tiles")


def _number(given: Any, where: str) -> float:
    with contextlib.suppress(TypeError, ValueError):
        if abs(number := float(given)) <= LARGEST:
            return number if number % 1 else int(number)
    raise BadValueError(f"{where}={given!r} must be a finite number")


def _complete_xml(root: ElementTree.Element, path: Path, folder: Path, kind: str) -> str:
    _check_kind(root.tag, kind, path)
    for element in list(root.iter()):
        _complete(element.tag, element.attrib, path, folder)
        element.attrib = {key: str(value) for key, value in element.attrib.items()}
        if element.tag in ("data", "chunk") and (tiles := element.findall("tile")):
            element.text = ",".join(tile.get("gid", "0") for tile in tiles)
        for child in list(element):
            is_blank = child.tag == "data" and not len(child) and not (child.text or "").strip()
            if is_blank or child.tag in ("imagelayer", "wangsets"):
                element.remove(child)
    return ElementTree.tostring(root, "unicode")


def _complete_json(entry: Any, path: Path, folder: Path, kind: str, top: bool = True) -> Any:
    if top:
        _check_kind(entry.get("type", kind) if isinstance(entry, dict) else "list", kind, path)
    _complete(kind, entry, path, folder)
    entry.pop("wangsets", None)
    if entry.get("encoding") == "csv":
        del entry["encoding"]
    if "template" in entry:
        entry["template"] = str(_template_for(entry, Path(entry["template"]), folder))
    if "layers" in entry:
        entry["layers"] = [layer for layer in entry["layers"] if layer["type"] != "imagelayer"]
    for key in ("layers", "tilesets", "tiles", "objects", "properties"):
        for child in entry[key] if isinstance(entry.get(key), list) else ():
            inner = child["type"] if key == "layers" else key.removesuffix("s")
            _complete_json(child, path, folder, inner, top=False)
    if "objectgroup" in entry:
        entry["objectgroup"]["type"] = "objectgroup"
        _complete_json(entry["objectgroup"], path, folder, "objectgroup", top=False)
    return entry


def _template_for(thing: dict[str, Any], path: Path, folder: Path) -> Path:
    """A JSON template with the object's own values, which pytiled-parser would overwrite."""
    template = json.loads(read_text(path))
    _complete_json(template["object"], path, folder, "object", top=False)
    template["object"] |= {key: value for key, value in thing.items() if key != "properties"}
    if "tileset" in template:
        template["tileset"]["source"] = str(path.parent / template["tileset"]["source"])
    return _written(json.dumps(template), folder)


def _check_kind(found: str, wanted: str, path: Path) -> None:
    if found != wanted:
        raise BadValueError(f"Cannot read {path} as a Tiled {wanted}: its type is {found!r}")
