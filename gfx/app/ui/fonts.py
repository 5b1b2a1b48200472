"""The panel's font, and the system's fonts for the scripts that it lacks."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from imgui_bundle import imgui

from gfx.app.ui.theme import FONT_SIZE

ICON_SIZE = 12.0

# Where there is no fontconfig to ask: fonts that come with Windows and macOS, widest first.
_WINDOWS = "segoeui.ttf msyh.ttc YuGothR.ttc malgun.ttf Nirmala.ttf Nirmala.ttc LeelawUI.ttf"
_SYSTEM_FONTS = [
    *(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts", name) for name in _WINDOWS.split()),
    Path("/System/Library/Fonts/Supplemental/Arial Unicode.ttf"),
]


class Fonts:
    """Belongs to the ImGui context that is current when it is made."""

    def __init__(self) -> None:
        folder = files("imgui_bundle") / "assets" / "fonts"
        atlas = imgui.get_io().fonts
        self._font = atlas.add_font_from_file_ttf(
            str(folder / "Roboto/Roboto-Regular.ttf"), FONT_SIZE
        )
        self._asked: set[str] = set()
        self._loaded: set[Path] = set()
        _merge(str(folder / "Font_Awesome_6_Free-Solid-900.otf"), ICON_SIZE)

    def cover(self, texts: Iterable[str]) -> None:
        """Loads a font only when some text needs it, as those of Chinese take megabytes."""
        for character in {c for text in texts if not text.isascii() for c in text} - self._asked:
            self._asked.add(character)
            if not self._has(character) and character.isprintable():
                for path in _candidates(character):
                    if path not in self._loaded and path.is_file() and not self._has(character):
                        self._loaded.add(path)
                        _merge(str(path), FONT_SIZE)

    def _has(self, character: str) -> bool:
        return bool(self._font.is_glyph_in_font(ord(character)))


def _candidates(character: str) -> list[Path]:
    if not shutil.which("fc-match"):
        return _SYSTEM_FONTS
    command = ["fc-match", "--format=%{file}", f"sans:scalable=true:charset={ord(character):x}"]
    answer = subprocess.run(command, capture_output=True, check=False).stdout
    path = Path(os.fsdecode(answer))
    return [path] * (path.suffix.lower() in (".ttf", ".otf", ".ttc"))


def _merge(path: str, size: float) -> None:
    options = imgui.ImFontConfig()
    options.merge_mode = True
    imgui.get_io().fonts.add_font_from_file_ttf(path, size, options)
