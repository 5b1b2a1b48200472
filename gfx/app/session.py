"""A scene being edited: its file, its history, and reloading. Nothing here draws."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

from gfx.app.history import History
from gfx.app.watching import (
    SHADER_SUFFIXES,
    Watcher,
    files_behind,
    neighbours,
    own_shaders,
    reread,
)
from gfx.core.errors import GfxError
from gfx.core.files import PathLike, as_path, read_text
from gfx.core.node import Node
from gfx.gpu.scene import Scene
from gfx.gpu.shader import find_shader
from gfx.io.document import Document, OutsideEditError
from gfx.io.loading import DEMOS, read_scene
from gfx.io.names import every_node, find_variables, give_addresses, held, labels_of, slots_of
from gfx.io.presets import NEEDS_SCENE, refuse_new_output
from gfx.io.reading import Contents, Reader
from gfx.io.revision import revise
from gfx.io.source import VERSION, Source
from gfx.io.tuning import CODE, Tuning
from gfx.io.values import Change, Edit, Edits, given, is_list, list_after, same

NOTICE_SECONDS = 4.0
LISTING_SECONDS = 1.0

NEW_PRESET = f"version = {VERSION}\n"
NEW_SCENE = """\
size = [960, 540]
output = "background"

[background]
type = "Solid"
color = "#10131c"
"""


class Session:
    """Edits of a user's .toml scene are saved into it, and those of any other scene to a preset.

    `is_bare` says that the game renders the scene's last pass itself, so that pass has to stay.
    """

    document: Document

    def __init__(
        self, scene: Scene | Path, preset: PathLike | None = None, is_bare: bool = False
    ) -> None:
        self.script = None if isinstance(scene, Scene) else scene.resolve()
        self.title = self.script.stem if self.script else "scene"
        self.is_bare = is_bare
        self.error = ""
        """Why the last reload failed, until one succeeds."""
        self.reloads = self.revision = 0
        """Counts of the reloads, and of all changes."""
        self.successors: dict[Node, Node] = {}
        """What each node became in the last reload."""
        self.history = History()
        self.nodes: list[Node] = []
        self.names: dict[Node, str] = {}
        self._notice = "", 0.0
        self._preset = preset_file(preset, self.script)
        self._files: set[Path] = set()
        self._unread: set[Path] = set()
        """Files that have changed, but that a failed reload has not read."""
        self._watchers = Watcher(), Watcher()  # gfx's many shaders must not delay the user's files.
        self._watchers[1].add(own_shaders())
        self._open(scene)
        self._list_nodes()

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def notice(self) -> str:
        """The last message, for a few seconds."""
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

    def edit(self, node: Node, key: str, value: Any) -> None:
        self.change([(node, key, value)])

    def change(self, changes: Iterable[Change]) -> None:
        """Sets all the values or none. Until `release`, they are one step of the history."""
        document, edits = self.document, Edits()
        for node, key, value in changes:
            if same(document.value(node, key) if value is CODE else given(node, key), value):
                continue
            if self.is_bare and (node, key) == (self.scene, "output"):
                raise GfxError(NEEDS_SCENE)
            if key in slots_of(node) and value is not CODE:
                known = {*self.nodes, *every_node(*held(given(node, key)))}
                document.claim(n for n in every_node(*held(value)) if n not in known)
            edit = edits[node, key] = Edit(document.value(node, key), value)
            for peer in document.peers(node, key, self.nodes)[1:] if not document.tuning else ():
                own = given(peer, key)
                edits[peer, key] = Edit(own, list_after(own, edit) if is_list(peer, key) else value)
        if edits:
            self._make(edits)
            self.history.add(edits)

    def release(self) -> None:
        self.history.release()

    def undo(self) -> None:
        with self.reporting():
            self._make(self.history.take_step(back=True))

    def redo(self) -> None:
        with self.reporting():
            self._make(self.history.take_step(back=False))

    def _make(self, edits: Edits) -> None:
        document, made = self.document, []
        try:
            for node, key in document.in_order(edits):
                document.set(node, key, edits[node, key])
                made.append((node, key))
            for node, key in made:
                for peer in document.peers(node, key, ()):
                    peer.validate_now()
        except GfxError:
            for node, key in reversed(made):
                document.set(node, key, Edit(*edits[node, key][::-1]))
            raise
        self.revision += 1
        self._watch(files_behind(node for node, _ in made))
        changes_list = (n is self.scene or k not in n.params or k in slots_of(n) for n, k in made)
        if any(changes_list):
            self._list_nodes(relabel=True)

    # Files

    def save(self, overwrite: bool = False) -> None:
        document = self.document
        if not overwrite and document.is_outdated():
            raise OutsideEditError(f"{document.path} was changed by another program")
        document.reset(self._write(document.path))
        document.on_disk, document.is_draft = document.text, False
        self.error = "" if overwrite else self.error
        self.say(f"Saved {document.path.name}")

    def _write(self, path: Path) -> Contents:
        (contents, writer), own = revise(self.document, path), self.document.path
        is_windows = own.is_file() and b"\r\n" in own.read_bytes()
        writer.write(contents.text, "\r\n" if is_windows else "\n")
        return contents

    def close(self) -> None:
        """Unsaved edits go to a new file beside the one that they were meant for."""
        document = self.document
        if document.is_unsaved:
            name = document.path.with_suffix(".unsaved.toml")
            try:
                self._write(path := unique_path(name))
            except GfxError:  # The folder is read-only, or has gone.
                self._write(path := unique_path(Path(tempfile.gettempdir(), name.name)))
            document.edits, document.is_draft = {}, False
            print(f"gfx: the unsaved edits are in {path}")

    def leave(self, nodes: Iterable[Node]) -> None:
        """Puts the edits aside. If another scene shares some `nodes`, it gets them untuned."""
        document = self.document
        if document.edits:  # As text, they no longer need this scene's nodes.
            contents, writer = revise(document, document.path)
            writer.write_arrays()
            document.reset(contents)
            document.is_draft = True
        if document.tuning and not set(self.nodes).isdisjoint(nodes):
            document.tuning.revert()

    def enter(self, scene: Scene, is_bare: bool) -> None:
        """Goes on with this preset, its unsaved edits and its history, in any scene."""
        old, self.is_bare = self.document, is_bare
        assert old.tuning
        old.tuning.revert()
        self._open(scene, text_of=old if old.is_draft else None)
        self._carry_over(old)

    def poll(self) -> None:
        """Reloads if a file has changed, and now and then looks for the nodes that a game adds."""
        if perf_counter() > self._next_listing:
            self._list_nodes()
        changed = self._watchers[0].changes() | self._watchers[1].changes()
        if self.document.path in changed and not (self.error or self.document.is_outdated()):
            changed.remove(self.document.path)
        shaders = {path for path in changed if path.suffix in SHADER_SUFFIXES}
        if shaders or changed & self._files or (changed and self.error):
            self.reload(changed)

    def reload(self, changed: set[Path]) -> None:
        """Unsaved edits and the history carry over, except where the file has a newer value."""
        old = self.document
        find_shader.cache_clear()
        self.reloads += 1
        self.successors, self.error = {}, ""
        self._unread |= changed
        try:
            # A scene from a file is loaded again. The nodes added since the last save are not.
            saved = {node for _, node in old.identities()} if self.script else ()
            reread([node for node in self.nodes if node not in saved], self._unread)
            self._unread.clear()
            if old.is_draft and old.is_outdated():
                raise GfxError(f"{old.path} has changed, but the panel has unsaved edits of it")
            # Applying an unchanged preset again would undo what a game has done since.
            if self.script or old.is_outdated():
                self._open(self.script or old.scene, replacing=old)
        except GfxError as error:
            self.error = str(error)
            # The fix may be in a file that could not be read, and so is not watched yet.
            suffixes = (*SHADER_SUFFIXES, ".py", *(file.suffix for file in self._files))
            folders = {file.parent for file in self._files}
            self._watchers[0].add(neighbours(self._files, suffixes) | folders)
        self.revision += 1
        if self.document is not old:
            self._carry_over(old)
        self._watch(files_behind(self.nodes))

    def _carry_over(self, old: Document) -> None:
        self.successors = self.history.carry_over(old, self.document)
        self._list_nodes(relabel=True)

    def _open(
        self,
        scene: Scene | Path,
        replacing: Document | None = None,
        text_of: Document | None = None,
    ) -> None:
        """Reads the files. With `text_of`, the preset is that document's text, not the file's."""
        if not self._preset:
            assert isinstance(scene, Path)
            return self._open_scene_file(scene.resolve(), replacing)
        if isinstance(scene, Path):
            self._watch([scene.resolve()])
            scene, files = read_scene(scene.resolve())
            self._watch(file.resolve() for file in files)
        path = self._preset
        on_disk = text_of.on_disk if text_of else read_text(path) if path.exists() else None
        source = Source(text_of.text if text_of else on_disk or NEW_PRESET, str(path), path.parent)
        tuning = Tuning.of(scene, path)
        tuning.has_panel = True
        for earlier in (tuning, replacing and replacing.tuning):
            if earlier:
                earlier.revert()
        try:
            if self.is_bare:
                refuse_new_output(scene, source)
            code = set(every_node(scene))
            contents = tuning.apply(scene, source)
        except GfxError:
            if replacing:  # Back to the last good preset.
                self._open(replacing.scene, text_of=replacing)
            raise
        tables = contents.tables.values()
        made = {*every_node(scene, *tables)} - code | {*tables}
        self.document = Document(path, on_disk, scene, contents, tuning, made)
        self.document.is_draft = bool(text_of and text_of.is_draft)
        return self._watch([path, *contents.files])

    def _open_scene_file(self, path: Path, replacing: Document | None) -> None:
        """One that is missing or empty starts as a plain background."""
        if replacing and not replacing.is_outdated():
            on_disk, text = replacing.on_disk, replacing.text
        else:
            is_missing = path.parent.is_dir() and not path.exists()
            on_disk = None if is_missing else read_text(path)
            text = on_disk or ""
        source = Source(text, str(path), path.parent)
        if not (replacing or source.tables):
            start = source.text.strip() + "\n" if source.text.strip() else NEW_PRESET
            source = Source(start + NEW_SCENE, source.label, source.folder)
            self.say(f"{path.name} is a new scene. Click Add to build it, and Ctrl+S to save.")
        reader = Reader(source)
        self.document = Document(path, on_disk, reader.scene(), reader.contents(reader.nodes))
        self._watch([path, *self.document.contents.files])

    def _watch(self, files: Iterable[Path]) -> None:
        new = set(files) - self._files
        self._files |= new
        self._watchers[0].add(new)

    def _list_nodes(self, relabel: bool = False) -> None:
        """Lists the nodes. `nodes` stays the same object for as long as nothing has changed."""
        document = self.document
        nodes = every_node(document.scene, document.unused)[:-1]
        self._next_listing = perf_counter() + LISTING_SECONDS
        if relabel or nodes != self.nodes:
            new = [node for node in nodes if node not in self.names]
            if not self.nodes:
                find_variables(nodes)
            if document.tuning:
                give_addresses(nodes)
                document.tuning.tune_new(node for node in new if not document.defines(node))
            self.nodes, self.names = nodes, labels_of(nodes)
            self._watch(files_behind(new))


def preset_file(preset: PathLike | None, script: Path | None) -> Path | None:
    """None for a scene file that can take its own edits. A demo's go to the current folder."""
    if preset is not None:
        path = as_path(preset, "preset").resolve()
        if not path.parent.is_dir():  # Reported now, not at the first save.
            raise GfxError(f"Cannot save to {preset}: there is no folder {path.parent}")
        return path
    if script is None:
        return Path.cwd() / "preset.toml"
    if script.is_relative_to(DEMOS.resolve()):
        return Path.cwd() / f"{script.stem}.preset.toml"
    return script.with_suffix(".preset.toml") if script.suffix.lower() == ".py" else None


def unique_path(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())
