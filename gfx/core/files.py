"""Reading text, and writing files so that a failure loses nothing."""

import os
import shutil
import signal
import threading
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias, TypeGuard

from gfx.core.errors import BadValueError, GfxError, brief

PathLike: TypeAlias = str | os.PathLike[str]

TERMINATIONS = [
    number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
]
"""The signals for being killed politely, and for losing the terminal."""

_NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8"
# What word processors, web pages and East Asian keyboards put for quotes, minus and punctuation.
_LOOKALIKES = "\u2018\u2019\u201c\u201d\u201e\u2013\u2014\u2212\uff0c\uff1d"


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike) and "\0" not in os.fsdecode(value)


def as_path(value: object, argument: str) -> Path:
    """`argument` names it in the error, as in "save: path"."""
    if not is_path(value):
        raise BadValueError(f"{argument}={brief(value)} must be the name or path of a file")
    return Path(value)


def read_text(path: Path, errors: str = "strict") -> str:
    """A UTF-8 file, with or without a byte-order mark and CRLF. `errors` is as for `open`."""
    try:
        return path.read_text(encoding="utf-8-sig", errors=errors)
    except OSError as error:
        raise GfxError(f"Cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GfxError(f"Cannot read {path}: line {line} {_NOT_UTF8}") from None


def naming_strays(message: str, line: str) -> str:
    """An error about a line of a file, naming any character there that is not what it seems."""
    if "\N{REPLACEMENT CHARACTER}" in line:
        return f"{message.rstrip('.')}: the line {_NOT_UTF8}"
    for column, character in enumerate(line, start=1):
        if character in _LOOKALIKES or not (character.isprintable() or character == "\t"):
            name = unicodedata.name(character, "control character").lower()
            return f"{message} (column {column} has U+{ord(character):04X}, {name}: retype it)"
    return message


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GfxError(f"Cannot make the folder {path}: {error.strerror}") from None


def write_bytes(path: PathLike, contents: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(contents)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` only if the block succeeds."""
    final = Path(path).resolve()
    # Not hidden: after a power cut or SIGKILL, the user should see what takes up the disk.
    partial = final.parent / f"{final.name[:50]}.{uuid.uuid4().hex[:8]}.part"
    with cleaning_up_if_terminated():
        try:
            if final.is_dir():
                raise GfxError(f"Cannot write {path}: it is a folder")
            yield partial
            _move_into_place(partial, final)
        except OSError as error:
            raise GfxError(f"Cannot write {path}: {error.strerror or error}") from None
        finally:
            with suppress(OSError):
                partial.unlink()


@contextmanager
def cleaning_up_if_terminated() -> Iterator[None]:
    """A signal that would end the process at once still does, but after the block's cleanup."""
    received: list[int] = []

    def unwind(number: int, frame: object) -> None:
        received.append(number)
        raise SystemExit(128 + number)

    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [n for n in TERMINATIONS if may_handle and signal.getsignal(n) is signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, unwind)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _move_into_place(partial: Path, final: Path) -> None:
    with suppress(OSError):  # There may be no old file, and some file systems have no modes.
        shutil.copymode(final, partial)
    try:
        partial.replace(final)
    except OSError as error:
        # Windows cannot replace a file that another program has open.
        spares = (final.with_stem(f"{final.stem} ({number})") for number in count(2))
        spare = partial.rename(next(spare for spare in spares if not spare.exists()))
        raise GfxError(
            f"Cannot replace {final}: {error.strerror}. Is it open in another program? "
            f"The new file was kept as {spare}"
        ) from None
