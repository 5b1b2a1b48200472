"""Finding a scene by name or path, and saving one."""

import os
import runpy
import sys
import traceback
from contextvars import ContextVar
from importlib.resources import files
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.files import PathLike, as_path
from gfx.gpu.base import Pass
from gfx.gpu.scene import Scene
from gfx.io.names import name_variables
from gfx.io.reading import Reader
from gfx.io.source import Source

DEMOS = Path(str(files("gfx.demos")))
SUFFIXES = (".toml", ".py")

IS_LOADING = ContextVar("is_loading", default=False)
"""True while a .py scene is being run for its `scene`."""


def demos() -> dict[str, Path]:
    """The gallery, by name."""
    paths = sorted(path for suffix in SUFFIXES for path in DEMOS.glob(f"*{suffix}"))
    return {path.stem: path for path in paths if not path.name.startswith("_")}


def load(name_or_path: PathLike) -> Scene:
    """A scene from a demo's name, a .toml file, or a .py file that sets `scene`."""
    return read_scene(locate(name_or_path))[0]


def save(scene: Pass | Scene, path: PathLike) -> None:
    """Writes a scene as a .toml file that `load` turns into the same pixels.

    Images and long arrays that did not come from files go in .npy files beside it.
    """
    from gfx.io.writing import write_scene

    if isinstance(scene, Pass):
        scene = Scene(scene, scale_to_cover=False)
    scene, path = as_scene(scene, "save"), as_path(path, "save: path")
    if path.suffix.lower() != ".toml":
        raise BadValueError(f"Cannot write {path}: a scene file's name ends in .toml")
    write_scene(scene, path)


def as_scene(scene: Any, caller: str) -> Scene:
    if not isinstance(scene, Pass | Scene):
        hint = ", such as gfx.load makes from a file" if isinstance(scene, str | Path) else ""
        raise BadValueError(f"{caller}: scene={brief(scene)} must be a pass or a Scene{hint}")
    return scene if isinstance(scene, Scene) else Scene(scene)


def locate(name_or_path: PathLike) -> Path:
    """The file of a scene."""
    path = as_path(name_or_path, "load: name_or_path")
    if not path.suffix:
        gallery = demos()
        if str(path).lower() not in gallery:
            own = [f"{path}{suffix}" for suffix in SUFFIXES if _is_file(f"{path}{suffix}")]
            hint = f"Did you mean {own[0]!r}?" if own else suggest(path, gallery)
            raise GfxError(f"There is no demo {str(path)!r}. {hint}")
        return gallery[str(path).lower()]
    if path.suffix.lower() not in SUFFIXES:
        raise GfxError(f"Cannot load {path}: a scene is a .toml or .py file, or a demo's name")
    return path


def read_scene(path: Path) -> tuple[Scene, set[Path]]:
    """A file's scene, and the other files that it names."""
    if path.suffix.lower() == ".toml":
        reader = Reader(Source.read(path))
        return reader.scene(), reader.files
    variables = _run(path)
    scene = variables.get("scene")
    if not isinstance(scene, Pass | Scene):
        raise GfxError(f"{path} must set `scene` to a pass or a gfx.Scene")
    name_variables(variables)
    return as_scene(scene, "load"), set()


def _run(path: Path) -> dict[str, Any]:
    """Runs a script as Python would, able to import its neighbours, but not as `__main__`."""
    if not _is_file(path):
        raise GfxError(f"Cannot read {path}: there is no such file")
    script = path.resolve()
    neighbours = [] if script.is_relative_to(DEMOS.resolve()) else [str(script.parent)]
    sys.path[:0] = neighbours
    was_loading = IS_LOADING.set(True)
    try:
        return runpy.run_path(str(script))
    except (Exception, SystemExit) as error:
        raise GfxError(blame(error, script)) from error
    finally:
        IS_LOADING.reset(was_loading)
        for folder in neighbours:
            sys.path.remove(folder)


def _is_file(path: PathLike) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises if the name is too long.


def blame(error: BaseException, script: Path | None) -> str:
    """An exception as one message, at the last line of `script` that led to it."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"{script}:{frame.lineno}: " for frame in frames if Path(frame.filename) == script]
    kind = "" if isinstance(error, GfxError) else f"{type(error).__name__}: "
    return f"{''.join(lines[-1:])}{kind}{error}"
