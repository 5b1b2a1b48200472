"""From nodes and values to TOML."""

import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gfx.core.animation import Keyframes
from gfx.core.errors import BadValueError
from gfx.core.files import replacing, write_bytes
from gfx.core.node import Node
from gfx.core.outlines import OutlineList, Shape
from gfx.core.param import Param
from gfx.core.pixels import Bitmap, Pixels
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.constructors import effect_file, names_effect
from gfx.io.names import children, every_node, find_variables, labels_of, unique
from gfx.io.reading import NONE, names_file
from gfx.io.source import VERSION
from gfx.io.toml_text import updated_text
from gfx.io.values import BYPASS, given, settings_of

MAX_INLINE_NUMBERS = 512
"""A longer array goes in a .npy file beside the TOML."""


class Writer:
    """Spells values for a file at `path`, in which `tables` can be referred to by name."""

    def __init__(self, path: Path, tables: Mapping[str, Node]) -> None:
        self.path = path
        self.names = {node: name for name, node in tables.items()}
        self._arrays: dict[Path, NDArray[Any]] = {}

    def table(self, node: Node) -> dict[str, Any]:
        """A node's type, and each parameter that is not at its default."""
        cls, shader = type(node), effect_file(type(node))
        if not shader and "_file" in vars(cls):
            raise BadValueError(
                f"{cls.__name__} was made from GLSL text or from several tabs and images, which a "
                "scene file cannot name. Give gfx.effect one file, with passes for its inputs"
            )
        table = {"type": self._relative(shader, names_effect) if shader else cls.__name__}
        for key, word in settings_of(type(node)).items():
            if (value := given(node, key)) and (key == BYPASS or value != self.names.get(node)):
                table[word] = value
        for name, declared in node.params.items():
            value = given(node, name)
            is_empty = isinstance(value, list) and not value
            if value is not declared.default and not (is_empty and declared.default == ()):
                table[name] = self.plain(declared, value)
        return table

    def plain(self, declared: Param[Any, Any], value: Any) -> Any:
        """A value as numbers, text, lists and dictionaries."""
        if value is None:
            return NONE
        if isinstance(value, Node):
            return self.names.get(value) or self.table(value)
        if isinstance(value, Keyframes):
            keys = [[self.plain(declared, part) for part in key] for key in value.keys]
            options = {"ease": self.plain(declared, value.ease)} if value.ease != "linear" else {}
            return {"keys": keys} | options | ({"loop": value.loop} if value.loop else {})
        if isinstance(value, Shape) and isinstance(declared, OutlineList):
            value = [list(value)]  # It is one shape, which a plain list of paths is not.
        if names_file(declared, value):
            return self._relative(Path(value), lambda name: names_file(None, name))
        if isinstance(value, bool | int | float | str | np.generic):
            return value.item() if isinstance(value, np.generic) else value
        if callable(value):
            raise declared.refuse(value, "is a function, which a file cannot hold; use Keyframes")
        if isinstance(declared, Pixels):
            return self._image_file(declared, value)
        if isinstance(value, np.ndarray):
            # Bytes are colours or pixels, and mean something else as plain whole numbers.
            is_short = value.size <= MAX_INLINE_NUMBERS and value.dtype != np.uint8
            return value.tolist() if is_short else self._array_file(value)
        if isinstance(value, Mapping):
            return {str(key): self.plain(declared, entry) for key, entry in value.items()}
        if isinstance(value, Iterable) or hasattr(value, "__len__"):
            return [self.plain(declared, entry) for entry in value]
        raise declared.refuse(value, "cannot be written in a file")

    def write(self, text: str, newline: str = "\n") -> None:
        """Writes the arrays that the text names, and then the text."""
        if re.search("[\ud800-\udfff]", text):
            raise BadValueError(
                f"Cannot write {self.path}: a file in it has a name that is not UTF-8"
            )
        self.write_arrays()
        with replacing(self.path) as partial:
            partial.write_text(text, encoding="utf-8", newline=newline)

    def write_arrays(self) -> None:
        for path, array in self._arrays.items():
            np.save(contents := io.BytesIO(), array, allow_pickle=False)
            write_bytes(path, contents.getvalue())

    def _image_file(self, declared: Pixels, image: Any) -> str:
        bitmap = declared.accept(image)
        if not isinstance(bitmap, Bitmap):
            raise declared.refuse(image, "lives on the GPU, so cannot be written in a file")
        channels = ["RGBA".index(letter) for letter in bitmap.swizzle.rstrip("1")]
        return self._array_file(bitmap.array[..., channels])

    def _array_file(self, array: NDArray[Any]) -> str:
        # Named by content, so that the file being replaced still finds its own arrays.
        content = repr((array.shape, array.dtype)).encode() + array.tobytes()
        path = self.path.with_suffix(f".{hashlib.sha256(content).hexdigest()[:10]}.npy")
        self._arrays[path] = array
        return path.name

    def _relative(self, path: Path, reads_as_path: Callable[[str], bool]) -> str:
        path, folder = path.resolve(), self.path.resolve().parent
        same_drive = path.drive == folder.drive
        name = Path(os.path.relpath(path, folder) if same_drive else path).as_posix()
        return name if reads_as_path(name) else f"./{name}"


def write_scene(scene: Scene, path: Path) -> None:
    """Passes and shared nodes get tables of their own, and the rest are written in place."""
    nodes = every_node(scene)
    find_variables(nodes)
    uses = Counter(child for node in nodes for child in children(node))
    tables: dict[str, Node] = {}
    for node, label in labels_of(nodes[:-1]).items():
        if isinstance(node, Pass) or uses[node] > 1:
            tables[unique(label, tables)] = node
    writer = Writer(path, tables)
    data = {"version": VERSION} | writer.table(scene) | {"size": list(scene.size)}
    del data["type"]
    for name, node in tables.items():
        try:
            data[name] = writer.table(node)
        except BadValueError as error:
            raise BadValueError(f"Cannot write {path}: [{name}]: {error}") from None
    writer.write(updated_text("", {}, data, {}))
