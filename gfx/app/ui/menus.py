"""The one searchable popup, and its three uses: adding, wiring and picking a file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from imgui_bundle import imgui

from gfx.app.editor import Editor
from gfx.app.recipes import Recipe, recipes
from gfx.app.ui import theme
from gfx.core.graph import Items
from gfx.core.node import Node
from gfx.gpu.base import Pass
from gfx.io.names import every_node, held, slots_of

SIZE = (340, 420)
ROW_HEIGHT = 21
HELP_HEIGHT = 40


class Entry(NamedTuple):
    label: str
    note: str
    help: str
    action: Callable[[], object]


class Menus:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._session = editor, editor.session
        self._folder = self._session.document.path.parent
        self.entries: list[Entry] = []
        self._found: list[Entry] = []
        self._title = self._wanted = ""
        self._on_path: Callable[[Path], object] | None = None
        """Takes a path that has been typed in full."""
        self._must_open = False

    def add(self) -> None:
        entries = [self._entry(recipe, partial(self._editor.add, recipe)) for recipe in recipes()]
        self._open("Add a pass, a light or an emitter", entries)

    def fill(self, owner: Node, key: str) -> None:
        """Offers what is in the scene, and what can be made, for a link or a list."""
        editor, declared = self._editor, slots_of(owner)[key]
        put, present = partial(editor.put, owner, key), held(vars(owner)[key])
        entries = [
            Entry(name, "in the scene", "", partial(put, node))
            for node, name in self._session.names.items()
            if isinstance(node, declared.types) and node not in present
            if owner not in every_node(node)
        ]
        if declared.default is None and present:
            entries.insert(0, Entry("none", "", "", partial(put, None)))

        def make(recipe: Recipe, file: Path | None = None) -> None:
            source = present[0] if present else vars(owner).get("source")
            # An emitter places its own layers and offspring.
            middle = editor.middle if isinstance(owner, Pass) or key == "attractors" else (0.0, 0.0)
            put(recipe.make(middle, None if isinstance(declared, Items) else source, file))

        new = [
            self._entry(r, partial(make, r)) for r in recipes() if issubclass(r.cls, declared.types)
        ]
        self._open(key, [*new, *entries] if isinstance(declared, Items) else [*entries, *new])

    def pick_file(self, suffixes: tuple[str, ...], then: Callable[[Path], object]) -> None:
        def take(path: Path) -> None:
            if path.is_dir():
                self._folder = path.resolve()
                self.pick_file(suffixes, then)
            else:
                then(path)

        entries = [Entry(f"{theme.FOLDER}  ..", "", "", partial(take, self._folder.parent))]
        with suppress(OSError):
            paths = [(not p.is_dir(), p.name.lower(), p) for p in self._folder.glob("[!.]*")]
            for is_file, _, path in sorted(paths):
                if path.suffix.lower() in suffixes or not is_file:
                    label = f"{theme.FILE if is_file else theme.FOLDER}  {path.name}"
                    entries.append(Entry(label, "", "", partial(take, path)))
        self._open(str(self._folder), entries)
        self._on_path = take

    def draw(self) -> None:
        if self._must_open:
            imgui.open_popup("menu")
        screen = imgui.get_io().display_size
        imgui.set_next_window_size((min(SIZE[0], screen.x - 16), min(SIZE[1], screen.y - 16)))
        if not imgui.begin_popup("menu"):
            return
        theme.text(self._title, theme.DIM_TEXT, theme.SMALL_SIZE, wrap=True)
        if self._must_open:
            imgui.set_keyboard_focus_here()
        self._must_open = False
        imgui.set_next_item_width(-1)
        hint = "Search, or type a path" if self._on_path else "Search"
        changed, self._wanted = imgui.input_text_with_hint("##search", hint, self._wanted)
        if changed:
            self._search()
        chosen = self._list()
        if imgui.is_key_pressed(imgui.Key.enter, False):
            chosen = next(iter(self._found), None)
        if chosen:
            imgui.close_current_popup()
        imgui.end_popup()
        if chosen:
            with self._session.reporting():
                chosen.action()

    def _list(self) -> Entry | None:
        chosen, help = None, ""
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (6, 1))
        imgui.begin_child("entries", (0, -HELP_HEIGHT))
        for index in theme.visible_rows(len(self._found), ROW_HEIGHT + 1):
            entry = self._found[index]
            is_first = bool(self._wanted) and index == 0
            if theme.list_row(index, entry.label, entry.note, is_first, ROW_HEIGHT):
                chosen = entry
            if imgui.is_item_hovered() or is_first:
                help = entry.help
        imgui.end_child()
        imgui.pop_style_var()
        theme.text(
            help if self._found else "Nothing matches", theme.DIM_TEXT, theme.SMALL_SIZE, True
        )
        return chosen

    def _entry(self, recipe: Recipe, make: Callable[..., Any]) -> Entry:
        is_preset = recipe.label.islower()
        kind = "pass" if issubclass(recipe.cls, Pass) else ""
        note = f"{recipe.cls.__name__} preset" if is_preset else kind
        action = partial(self.pick_file, recipe.suffixes, make) if recipe.suffixes else make
        return Entry(recipe.label, note, recipe.doc, action)

    def _open(self, title: str, entries: list[Entry]) -> None:
        self._title, self.entries, self._found = title, entries, entries
        self._wanted, self._on_path, self._must_open = "", None, True

    def _search(self) -> None:
        """The best matches first: by the start of the label, then the label, then the help."""
        wanted = self._wanted.strip().lower()

        def rank(entry: Entry) -> tuple[bool, ...]:
            label = entry.label.lower()
            return label != wanted, not label.startswith(wanted), wanted not in label

        found = (e for e in self.entries if wanted in f"{e.label} {e.note} {e.help}".lower())
        self._found = sorted(found, key=rank)
        if self._on_path and wanted:
            with suppress(OSError, ValueError, RuntimeError):
                path = self._folder / Path(self._wanted.strip().strip('"')).expanduser()
                if path.exists():
                    self._found.insert(0, Entry(str(path), "", "", partial(self._on_path, path)))
