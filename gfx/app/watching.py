"""Noticing that the files behind a scene have changed, and reading them again in place."""

import inspect
import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from operator import call
from pathlib import Path
from time import perf_counter, time

from gfx.core.errors import GfxError
from gfx.core.graph import bypass
from gfx.core.node import Node, is_bypassed, name_of, rename
from gfx.gpu.base import Shaded
from gfx.gpu.shader import ROOT, find_shader
from gfx.io.reading import names_file

SHADER_SUFFIXES = (".frag", ".vert", ".glsl")
INTERVAL = 0.04
"""Seconds between looks. A file must also rest this long, as editors save in several steps."""
FILES_PER_LOOK = 16


class Watcher:
    """Compares the times and sizes of files, a few in each frame.

    It goes by path, so unlike the system's notifications it outlives a folder that is deleted.
    """

    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}
        self._turns: deque[Path] = deque()
        self._unsettled: set[Path] = set()
        self._next_look = 0.0

    def add(self, files: Iterable[Path]) -> None:
        for file in files:
            if file not in self._stamps:
                self._stamps[file] = _stamp(file)
                self._turns.append(file)

    def changes(self) -> set[Path]:
        """The files that have changed, and have come to rest, since the last call."""
        if (now := perf_counter()) < self._next_look:
            return set()
        self._next_look, due = now + INTERVAL, set(self._unsettled)
        for _ in range(min(FILES_PER_LOOK, len(self._turns))):
            due.add(self._turns[0])
            self._turns.rotate(-1)
        moving = {file: stamp for file in due if (stamp := _stamp(file)) != self._stamps[file]}
        self._stamps |= moving
        changed, rested = self._unsettled | moving.keys(), time() - INTERVAL
        self._unsettled = {file for file, stamp in moving.items() if not stamp or stamp[0] > rested}
        return changed - self._unsettled


def _stamp(file: Path) -> tuple[float, int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 - It is twice as fast as Path.stat.
    except OSError:
        return None
    return status.st_mtime, status.st_size, status.st_ino


@cache
def own_shaders() -> list[Path]:
    return [path for path in ROOT.rglob("*") if path.suffix in SHADER_SUFFIXES]


def files_behind(nodes: Iterable[Node]) -> set[Path]:
    """The images, shaders and other files that some nodes name."""
    nodes = list(nodes)
    files = {Path(vars(node)[name]).resolve() for node in nodes for name in _file_params(node)}
    for cls in set(map(type, nodes)):
        with suppress(GfxError, TypeError, OSError):
            if issubclass(cls, Shaded):
                files |= find_shader(cls.shader).files
            elif not cls.__module__.startswith("gfx."):  # Its shaders most likely lie beside it.
                files |= neighbours([Path(inspect.getfile(cls)).resolve()], SHADER_SUFFIXES)
    return files.difference(own_shaders())


def neighbours(files: Iterable[Path], suffixes: tuple[str, ...]) -> set[Path]:
    folders = {file.parent for file in files}
    return {path for folder in folders for path in folder.glob("*") if path.suffix in suffixes}


def reread(nodes: Iterable[Node], changed: set[Path]) -> None:
    """Reads the images and effects of a game's nodes again, in place."""
    has_shader = any(file.suffix in SHADER_SUFFIXES for file in changed)
    remade = cache(call)
    for node in nodes:
        for name in _file_params(node):
            if Path(vars(node)[name]).resolve() in changed:
                setattr(node, name, vars(node)[name])
        if "_remake" in vars(cls := type(node)) and (has_shader or changed & files_behind([node])):
            _change_class(node, remade(vars(cls)["_remake"]))


def _file_params(node: Node) -> list[str]:
    return [
        name
        for name, value in vars(node).items()
        if isinstance(value, str | Path) and names_file(node.params.get(name), value)
    ]


def _change_class(node: Node, cls: type[Node]) -> None:
    """The game holds this very node, so it cannot be replaced. Default values follow the file."""
    old = node.params
    kept = {k: v for k, v in vars(node).items() if k in cls.params and v is not old[k].default}
    cls(**kept)  # If a value no longer fits, this raises before anything has changed.
    name, bypassed, watcher = name_of(node), is_bypassed(node), node._watcher
    node.__class__ = cls
    cls.__init__(node, **kept)
    rename(node, name)
    bypass(node, bypassed)
    node._watcher = watcher
