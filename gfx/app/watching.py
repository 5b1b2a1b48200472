"""Noticing that the files behind a scene have changed, and reading them again in place."""

import inspect
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue

from gfx.core.errors import GfxError
from gfx.core.node import Node
from gfx.custom.effect import effect
from gfx.gpu.base import Shaded
from gfx.gpu.shader import ROOT, find_shader
from gfx.io.constructors import effect_file
from gfx.io.names import every_node
from gfx.io.reading import is_path

SHADER_SUFFIXES = (".frag", ".vert", ".glsl")
QUIET_MS = 40
"""How long a file must rest before it is read: editors save in several steps."""


class Watcher:
    """Watches folders, since many editors save by replacing a file. Needs watchfiles."""

    def __init__(self) -> None:
        self._folders: set[Path] = set()
        self._changed: SimpleQueue[Path] = SimpleQueue()
        self._running: list[tuple[threading.Thread, threading.Event]] = []

    def add(self, files: set[Path]) -> None:
        folders = {file.parent for file in files if file.parent.is_dir()} - self._folders
        if folders and find_spec("watchfiles"):
            self._folders |= folders
            stop = threading.Event()
            thread = threading.Thread(target=self._run, args=(folders, stop), daemon=True)
            thread.start()
            self._running.append((thread, stop))

    def changes(self) -> set[Path]:
        """The files that have changed since the last call."""
        return {self._changed.get() for _ in range(self._changed.qsize())}

    def close(self) -> None:
        for _, stop in self._running:
            stop.set()
        for thread, _ in self._running:
            thread.join()

    def _run(self, folders: set[Path], stop: threading.Event) -> None:
        import watchfiles

        for batch in watchfiles.watch(
            *folders, watch_filter=None, step=QUIET_MS, stop_event=stop, recursive=False
        ):
            for _, path in batch:
                self._changed.put(Path(path))


def files_behind(root: Node) -> set[Path]:
    """The images, shaders and other files that the nodes name, and all of gfx's own shaders."""
    files = {path for path in ROOT.rglob("*") if path.suffix in SHADER_SUFFIXES}
    nodes = every_node(root)
    for node in nodes:
        files |= {Path(vars(node)[name]).resolve() for name in _file_params(node)}
    for cls in set(map(type, nodes)):
        with suppress(GfxError, TypeError, OSError):
            if issubclass(cls, Shaded):
                files |= find_shader(cls.shader).files
            elif not cls.__module__.startswith("gfx."):  # Its shaders most likely lie beside it.
                files.add(Path(inspect.getfile(cls)).resolve())
    return files


def reread(root: Node, changed: set[Path]) -> None:
    """Brings a scene that cannot be loaded afresh up to date with its images and effects."""
    classes: dict[Path, type[Node]] = {}
    for node in every_node(root):
        for name in _file_params(node):
            if Path(vars(node)[name]).resolve() in changed:
                setattr(node, name, vars(node)[name])
        path = effect_file(type(node))
        if path and any(file.suffix in SHADER_SUFFIXES for file in changed):
            if path not in classes:
                classes[path] = effect(path)
            _become(node, classes[path])


def _file_params(node: Node) -> list[str]:
    return [name for name, declared in node.params.items() if is_path(declared, vars(node)[name])]


def _become(node: Node, cls: type[Node]) -> None:
    """The game holds this very node, so it changes class. What was left at its default follows."""
    old = node.params
    kept = {k: v for k, v in vars(node).items() if k in cls.params and v is not old[k].default}
    cls(**kept)  # If a value no longer fits, this raises before anything has changed.
    node.__class__ = cls
    cls.__init__(node, **kept)
