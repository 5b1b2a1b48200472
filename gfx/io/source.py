"""The text of a scene file or preset, and errors that point into it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, GfxError, ShaderError, brief
from gfx.core.files import naming_strays, read_text
from gfx.io.names import Keys

VERSION = 1

# What people write out of habit, in a line that does not parse.
_COMMON_MISTAKES = {
    r"^\s*```": "Delete the ``` lines round the text.",
    r"=\s*#": "Put a colour in quotes.",
    r"\\": "Write paths with /.",
    r"=\s*\(": "Write a point in square brackets.",
    r"=\s*(True|False|None)\b": 'Write true, false and "none".',
    r"=\s*[A-Za-z](?!rue|alse)": "Put text in quotes.",
}


class FileError(BadValueError):
    """A mistake in a file. The message starts with where it is."""


class Source:
    """Parsed TOML. `label` starts its errors, and its paths are relative to `folder`."""

    def __init__(self, text: str, label: str, folder: Path) -> None:
        self.text, self.label, self.folder = text, label, folder
        try:
            self.tables: dict[str, Any] = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            line = re.search(r"at line (\d+)", str(error))
            number = int(line[1]) if line else text.rstrip().count("\n") + 1
            culprit = text.split("\n")[number - 1]
            hints = (hint for form, hint in _COMMON_MISTAKES.items() if re.search(form, culprit))
            advice = next((f". {hint}" for hint in hints), "")
            message = f"{label}:{number}: this is not valid TOML: {error}{advice}"
            raise FileError(naming_strays(message, _uncommented(culprit))) from None
        version = self.tables.pop("version", VERSION)
        if type(version) not in (int, float) or version != VERSION:
            newer = type(version) in (int, float) and version > VERSION
            advice = "needs a newer gfx; this one reads version" if newer else "must be the number"
            raise self.error(("version",), f"{brief(version)} {advice} {VERSION}")

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls(read_text(path), str(path), path.resolve().parent)

    def error(self, where: Keys, message: str) -> FileError:
        number = self._line(where)
        place = f"{self.label}:{number}" if "\n" in self.text else self.label
        line = _uncommented(self.text.split("\n")[number - 1])
        return FileError(naming_strays(f"{place}: {self._spell(where)}{message}", line))

    @contextmanager
    def at(self, where: Keys, keys: Any = ()) -> Iterator[None]:
        """Says where an error is: at `where`, or at whichever of its `keys` the message names."""
        try:
            yield
        except FileError:
            raise
        except ShaderError as error:
            raise ShaderError(str(self.error(where, str(error)))) from None
        except GfxError as error:
            named = [key for key in keys if f" {key}=" in str(error)]
            raise self.error((*where, *named[:1]), str(error)) from None
        except RecursionError:
            advice = "tables nest too deeply: put each table before those that name it"
            raise self.error(where, advice) from None

    def _spell(self, where: Keys) -> str:
        if not where:
            return ""
        is_table = isinstance(self.tables.get(str(where[0])), dict)
        head, rest = (f"[{where[0]}] ", where[1:]) if is_table else ("", where)
        keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in rest)
        return f"{head}{keys.removeprefix('.')}".rstrip() + ": "

    def _line(self, where: Keys) -> int:
        """tomllib keeps no positions, so this looks for each key in turn, after the one before."""
        text = _uncommented(self.text)
        position, previous = 0, ""
        for key in where:
            if isinstance(key, int):
                entry = re.compile(rf"\{{(?!\s*keys)|{previous}\s*\]\]")
                starts = [found.start() for found in entry.finditer(text, position)][key:]
            else:
                name = re.escape(key)
                before = r"(?<![\w-])" if previous else r"""^[ \t\["']*"""
                after = r"""["']?\s*[=.\]]""" if previous else r"""["']?\s*[.\]]"""
                patterns = f"{before}{name}{after}", rf"{before}{name}\s*="
                hits = [re.compile(pattern, re.M).search(text, position) for pattern in patterns]
                starts, previous = [found.start() for found in hits if found], name
            position = starts[0] if starts else position
        return text.count("\n", 0, position) + 1


def _uncommented(text: str) -> str:
    return re.sub(r"(?m)(^|\s)#.*", r"\1", text)
