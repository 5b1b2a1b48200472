"""Presets: new values for the parameters of a scene that already exists."""

import re
import tomllib
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, suggest
from gfx.core.files import PathLike, as_path
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.loading import as_scene
from gfx.io.names import every_node, index_of, labels_of
from gfx.io.source import Source
from gfx.io.tuning import Tuning

NEEDS_SCENE = (
    "The last pass can only change in a gfx.Scene. Wrap it as "
    "gfx.Scene(scene, scale_to_cover=False), and render that."
)


def apply_preset(scene: Pass | Scene, preset: PathLike) -> None:
    """Sets the values that a preset file gives: all of them or, if one is wrong, none.

    Nodes that join the scene later get their values before they are first drawn.
    """
    root, path = as_scene(scene, "apply_preset"), as_path(preset, "apply_preset: preset")
    source = Source.read(path)
    if root is not scene:
        refuse_new_output(root, source)
    Tuning.of(root, path).apply(root, source)


def refuse_new_output(root: Scene, source: Source) -> None:
    """For a Scene that only stands in for a bare pass, which the game goes on rendering."""
    output = source.tables.get("output")
    if isinstance(output, str) and root.output not in index_of(root).get(output, ()):
        raise source.error(("output",), NEEDS_SCENE)


def find(scene: Pass | Scene, name: str) -> Any:
    """The node that has this `name`, table or variable. Of several, the first."""
    root = as_scene(scene, "find")
    if nodes := index_of(root).get(str(name)):
        return nodes[0]
    hint = suggest(name, dict.fromkeys(labels_of(every_node(root)[:-1]).values()))
    raise BadValueError(f"find: the scene has nothing named {name!r}. {hint}")


def apply_setting(scene: Pass | Scene, setting: str) -> None:
    """One value from the command line: `glow.strength=0.5`, `lit.lights[0].color=red`."""
    address, equals, value = setting.partition("=")
    if not equals:
        raise BadValueError(f"--set {setting}: write it as NAME.PARAMETER=VALUE")
    keys = re.findall(r"[^.\[\]]+", address.strip())
    source = Source("", f"--set {setting}", Path.cwd())
    tables = parse_value(value.strip())
    for key in reversed(keys or [""]):
        tables = {key: tables}
    source.tables = tables
    Tuning().apply(as_scene(scene, "--set"), source, strict=True)


def parse_value(text: str) -> Any:
    """TOML, a list without its brackets, or else text: quotes are awkward in a shell."""
    for spelling in (text, text.lower(), f"[{text.strip('()')}]"):
        try:
            return tomllib.loads(f"value = {spelling}")["value"]
        except (ValueError, RecursionError):
            continue
    return text
