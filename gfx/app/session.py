"""A scene being edited: its history, its file, and reloading. Nothing here draws."""

import tempfile
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

from gfx.app.watching import SHADER_SUFFIXES, Watcher, files_behind, reread
from gfx.core.errors import GfxError
from gfx.core.files import PathLike, as_path
from gfx.core.node import Node
from gfx.gpu.scene import Scene
from gfx.gpu.shader import find_shader
from gfx.io.document import Document, Edit, Edits, is_function, same
from gfx.io.loading import DEMOS, read_scene
from gfx.io.names import every_node, names_of
from gfx.io.presets import apply
from gfx.io.source import Source
from gfx.io.values import assign, given

NOTICE_SECONDS = 4.0
COUNT_SECONDS = 1.0


class Session:
    """Edits of a user's .toml scene are saved into it, and those of any other scene to a preset."""

    def __init__(self, scene: Scene | Path, preset: PathLike | None = None) -> None:
        self.script = None if isinstance(scene, Scene) else scene.resolve()
        self.title = self.script.stem if self.script else "scene"
        self.error = ""
        """Why the last reload failed, until one succeeds."""
        self.reloads = 0
        self.twins: dict[Node, Node] = {}
        """What each node became in the last reload."""
        self.done: list[Edits] = []
        self.undone: list[Edits] = []
        self._dragging = False
        self._notice = "", 0.0
        self._preset = _preset_file(preset, self.script)
        self._files: set[Path] = set()
        self._watcher = Watcher()
        self._open(scene if isinstance(scene, Scene) else None, guests=set())

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def notice(self) -> str:
        """What was last said, for a few seconds."""
        text, until = self._notice
        return text if perf_counter() < until else ""

    def say(self, text: str) -> None:
        self._notice = text, perf_counter() + NOTICE_SECONDS

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns an error into a notice."""
        try:
            yield
        except GfxError as error:
            self.say(str(error))

    # Editing

    def edit(self, node: Node, name: str, value: Any) -> None:
        """Sets a value. Until `release`, further edits are part of the same step of the history."""
        edit = Edit(given(node, name), value)
        if same(*edit):
            return
        assign(node, name, value)
        try:
            node.validate_now()
        except GfxError:
            assign(node, name, edit.before)
            raise
        self.document.note(node, name, edit)
        if not self._dragging:
            self.done.append({})
        step = self.done[-1]
        step[node, name] = Edit(step.get((node, name), edit).before, value)
        self.undone.clear()
        self._dragging = True
        if isinstance(value, list):
            self._survey()

    def release(self) -> None:
        self._dragging = False

    def undo(self) -> None:
        self._travel(self.done, self.undone)

    def redo(self) -> None:
        self._travel(self.undone, self.done)

    def _travel(self, source: list[Edits], destination: list[Edits]) -> None:
        self.release()
        if source:
            step = {key: Edit(*edit[::-1]) for key, edit in reversed(source.pop().items())}
            destination.append(step)
            with self.reporting():
                for (node, name), edit in step.items():
                    self._set(node, name, edit)
            self._count_nodes()

    def _set(self, node: Node, name: str, edit: Edit) -> None:
        assign(node, name, edit.after)
        self.document.note(node, name, edit)

    # Files

    def save(self, overwrite: bool = False) -> None:
        guests = self.document.guests().intersection(node for node, _ in self.document.edits)
        self.document.save(overwrite)
        self.error = "" if overwrite else self.error
        but = ", but not what the game added as it ran" if guests else ""
        self.say(f"Saved {self.document.path.name}{but}")

    def close(self) -> None:
        """Unsaved edits go to a new file beside the one that they were meant for."""
        self._watcher.close()
        if self.document.edits:
            name = self.document.path.with_suffix(".unsaved.toml")
            try:
                self.document.write(path := unused_name(name))
            except GfxError:  # The folder is read-only, or has gone.
                self.document.write(path := unused_name(Path(tempfile.gettempdir(), name.name)))
            self.document.edits.clear()
            print(f"gfx: the unsaved edits are in {path}")

    def poll(self) -> None:
        """Reloads if a file has changed."""
        if perf_counter() > self._next_count:
            self._count_nodes()
        changed = self._watcher.changes()
        if self.document.path in changed and not (self.error or self.document.is_outdated()):
            changed.remove(self.document.path)
        shaders = {path for path in changed if path.suffix in SHADER_SUFFIXES}
        if shaders or changed & self._files or (changed and self.error):
            self.reload(changed)

    def reload(self, changed: set[Path]) -> None:
        """Unsaved edits and the history carry over, except where the file has a newer value."""
        old, guests = self.document, self.document.guests()
        find_shader.cache_clear()
        self.reloads += 1
        self.twins = {}
        edits = {key: edit for key, edit in old.edits.items() if key[1] in key[0].params}
        for (node, name), edit in edits.items():
            assign(node, name, edit.before)
        try:
            if not self.script:
                reread(old.scene, changed)
            # Applying an unchanged preset again would undo what a game has done since.
            if self.script or old.is_outdated():
                self._open(None if self.script else old.scene, guests)
        except GfxError as error:
            self.error = str(error)
            for (node, name), edit in edits.items():
                assign(node, name, edit.after)
            return
        self.error = ""
        places = {address: node for node, address in self.document.addresses.items()}
        for node, address in old.addresses.items():
            if address in places and type(places[address]).__name__ == type(node).__name__:
                self.twins[node] = places[address]
        self.document.edits = {}
        self._carry_over(edits, set(old.addresses))

    def _carry_over(self, edits: Edits, known: set[Node]) -> None:
        def twin(value: Any) -> Any:
            if isinstance(value, list):
                return [twin(entry) for entry in value]
            return self.twins.get(value, value) if isinstance(value, Node) else value

        def carried(step: Edits) -> Edits:
            return {
                (twin(node), name): Edit(*map(twin, edit))
                for (node, name), edit in step.items()
                if (node, name) not in overtaken and name in twin(node).params
            }

        overtaken = {(node, name) for node in known - self.twins.keys() for name in node.params}
        for (node, name), edit in edits.items():
            if name not in (new := twin(node)).params:
                continue
            now = given(new, name)
            are_functions = is_function(now) and is_function(edit.before)
            if (node, name) not in overtaken and (are_functions or same(now, twin(edit.before))):
                with suppress(GfxError):  # An effect's range may have shrunk.
                    self._set(new, name, Edit(now, twin(edit.after)))
                    continue
            overtaken.add((node, name))
        for steps in (self.done, self.undone):
            steps[:] = filter(None, map(carried, steps))
        self.release()
        self._survey()

    def _open(self, scene: Scene | None, guests: Set[Node]) -> None:
        loaded = read_scene(self.script) if self.script else None
        scene = loaded.scene if loaded else scene
        assert scene
        if self._preset:
            tables = names_of(scene)
            source = Source.read(self._preset) if self._preset.exists() else None
            if source:
                apply(scene, source)
        else:
            assert loaded
            tables, source = loaded.variables, loaded.source
        path = self._preset or self.script
        assert path
        self.document = Document(path, source.text if source else None, scene, tables, guests)
        self._files |= {path, self.script or path}
        self._files |= {file.resolve() for file in loaded.files} if loaded else set()
        self._survey()

    def _count_nodes(self) -> None:
        """Also done now and then, since a game may add nodes of its own."""
        self.nodes = every_node(self.scene)
        self._next_count = perf_counter() + COUNT_SECONDS

    def _survey(self) -> None:
        self._count_nodes()
        self.names = {node: name for name, node in names_of(self.scene).items()}
        self._files |= files_behind(self.scene)
        self._watcher.add(self._files)


def _preset_file(preset: PathLike | None, script: Path | None) -> Path | None:
    """None for a scene file that can take its own edits. A demo's go to the current folder."""
    if preset is not None:
        path = as_path(preset, "preset").resolve()
        if not path.parent.is_dir():  # Said now, rather than after the work of tuning.
            raise GfxError(f"Cannot save to {preset}: there is no folder {path.parent}")
        return path
    if script is None:
        return Path.cwd() / "preset.toml"
    if script.is_relative_to(DEMOS.resolve()):
        return Path.cwd() / f"{script.stem}.preset.toml"
    return script.with_suffix(".preset.toml") if script.suffix.lower() == ".py" else None


def unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())
