"""Reading text, and writing files so that a failure loses nothing."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias, TypeGuard

from gfx.core.errors import BadValueError, GfxError, brief

PathLike: TypeAlias = str | os.PathLike[str]


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike) and "\0" not in os.fsdecode(value)


def as_path(value: object, argument: str) -> Path:
    """`argument` names it in the error, as in "save: path"."""
    if not is_path(value):
        raise BadValueError(f"{argument}={brief(value)} must be the name or path of a file")
    return Path(value)


def read_text(path: Path) -> str:
    """A UTF-8 file, with or without a byte-order mark and CRLF."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise GfxError(f"Cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise GfxError(f"Cannot read {path}: it is not UTF-8 text; save it as UTF-8") from None


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` only if the block succeeds."""
    final = Path(path).resolve()
    partial = final.with_name(f".{uuid.uuid4().hex}{final.suffix}")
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
