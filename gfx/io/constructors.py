"""What the `type` of a table can name: a class, one of its constructors, or an effect's file."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gfx.core.errors import BadValueError, GfxError, brief, suggest
from gfx.core.graph import Items, Link
from gfx.core.node import Node
from gfx.core.param import REQUIRED
from gfx.custom.classes import is_glsl
from gfx.custom.effect import effect
from gfx.gpu import base
from gfx.gpu.scene import Scene

EFFECT_SUFFIXES = (".frag", ".glsl")


class Constructor(NamedTuple):
    """`cls` itself, or a class method of it such as `Occluder.box`."""

    cls: type[Node]
    method: Callable[..., Node] | None = None

    @property
    def own_keys(self) -> list[str]:
        """The keywords of the method. Any other parameter is set on what it returns."""
        parameters = inspect.signature(self.method).parameters if self.method else {}
        return [name for name, p in parameters.items() if p.kind is not p.VAR_KEYWORD]

    def __call__(self, values: Mapping[str, Any]) -> Node:
        if self.method is None:
            return self.cls(**values)
        own = self.own_keys
        takes_any = len(own) < len(inspect.signature(self.method).parameters)
        # The method works out the required parameters, so those can only be set afterwards.
        optional = [name for name, p in self.cls.params.items() if p.default is not REQUIRED]
        accepted = own + optional * takes_any
        passed = {key: value for key, value in values.items() if key in accepted}
        try:
            node = self.method(**passed)
        except GfxError:
            raise
        except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError) as error:
            call = f"{self.cls.__name__}.{self.method.__name__}({', '.join(own)})"
            raise BadValueError(f"{call} cannot take these values: {error}") from None
        for key in values.keys() - passed.keys():
            setattr(node, key, values[key])
        return node


def node_types() -> dict[str, type[Node]]:
    """gfx's public kinds of node, and those that the running program has defined."""
    public = vars(sys.modules["gfx"])
    classes = sorted(_subclasses(Node), key=lambda cls: public.get(cls.__name__) is cls)
    return {
        cls.__name__: cls
        for cls in classes
        if public.get(cls.__name__) is cls or not cls.__module__.startswith("gfx.")
        if not (cls.__module__ == base.__name__ or effect_file(cls) or cls is Scene)
    }


def usual_type(declared: Link[Any] | Items[Any]) -> type[Node] | None:
    """The class that a parameter implies: that of its annotation, or `Light` for `lights`."""
    known = {_fold(name): cls for name, cls in node_types().items()}
    names = declared.types[0].__name__, declared.name.removesuffix("s")
    classes = (known.get(_fold(name)) for name in names)
    return next((cls for cls in classes if cls and issubclass(cls, declared.types)), None)


def effect_file(cls: type[Node]) -> Path | None:
    """The file that `gfx.effect` made a class from."""
    return vars(cls).get("_file")


def names_effect(name: str) -> bool:
    """Whether a `type` is the path of a file, and not a class."""
    return name.lower().endswith(EFFECT_SUFFIXES) or "/" in name


def find_constructor(name: Any, folder: Path) -> Constructor:
    """Letter case does not matter, except in the name of a file."""
    if not isinstance(name, str):
        raise BadValueError(f'type={brief(name)} must be a name in quotes, such as "Bloom"')
    if is_glsl(name):
        raise BadValueError('type cannot hold GLSL. Put it in a file, as in type = "sway.frag"')
    if names_effect(name):
        return Constructor(effect(beside(folder, name)))
    class_name, dot, method = name.strip().partition(".")
    cls = _pick(class_name, node_types(), "There is no type")
    if not dot:
        return Constructor(cls)
    return Constructor(cls, _pick(method, methods_of(cls), f"{cls.__name__} has no constructor"))


def methods_of(cls: type[Node]) -> dict[str, Callable[..., Node]]:
    """Its other constructors: the public class methods and static methods."""
    public = (name for name in dir(cls) if not name.startswith("_"))
    kinds = classmethod, staticmethod
    return {n: getattr(cls, n) for n in public if isinstance(inspect.getattr_static(cls, n), kinds)}


def beside(folder: Path, name: str) -> Path:
    """A path from a file. A backslash is Windows's separator, unless a name really has one."""
    if "\0" in name:
        raise BadValueError(f"{name!r} is not the name of a file")
    if os.path.lexists(folder / name):
        return folder / name
    if re.search(r"[\b\f\n\r\t]", name):  # What TOML makes of "art\tiles.png".
        raise BadValueError(f"there is no file {name!r}. Write paths with /.")
    return folder / name.replace("\\", "/")


def _pick(name: str, known: Mapping[str, Any], complaint: str) -> Any:
    folded = {_fold(key): key for key in known}
    if key := name if name in known else folded.get(_fold(name)):
        return known[key]
    hint = suggest(name.title() if any(map(str.istitle, known)) else name, sorted(known))
    raise BadValueError(f"{complaint} {name!r}. {hint}")


def _fold(name: str) -> str:
    return name.casefold().replace("_", "")


def _subclasses(cls: type[Node]) -> Iterator[type[Node]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
