"""Turns the annotations of a class into its parameters."""

from __future__ import annotations

import dataclasses
import inspect
from typing import Annotated, Any, ClassVar, dataclass_transform, get_args, get_origin

from gfx.core.errors import GfxError
from gfx.core.kinds import Flag, Number, Whole
from gfx.core.param import REQUIRED, Param, required

_PLAIN_KINDS: dict[Any, type[Param[Any, Any]]] = {float: Number, int: Whole, bool: Flag}


class _Signature:
    """What `help`, IPython and Jupyter show of a constructor."""

    def __get__(self, node: object, owner: type[Declared]) -> inspect.Signature:
        kind, empty = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.empty
        parameters = []
        for name, declared in owner.params.items():
            default = empty if declared.default is REQUIRED else declared.default
            parameters.append(
                inspect.Parameter(name, kind, default=default, annotation=type(declared))
            )
        if "name" not in owner.params:
            parameters.append(
                inspect.Parameter("name", inspect.Parameter.KEYWORD_ONLY, default=None)
            )
        return inspect.Signature(parameters, __validate_parameters__=False)


@dataclass_transform(eq_default=False, field_specifiers=(required,))
class Declared:
    """Makes each subclass a dataclass, and turns its annotations into `params`."""

    __slots__ = ()
    __signature__ = _Signature()
    params: ClassVar[dict[str, Param[Any, Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or dataclass() derives one, slowly.
        dataclasses.dataclass(cls, init=False, repr=False, eq=False)
        hints: dict[str, Any] = {}
        for base in reversed(cls.__mro__):
            hints |= inspect.get_annotations(base)
        fields = sorted(dataclasses.fields(cls), key=lambda f: bool(f.kw_only))  # type: ignore[arg-type]
        cls.params = {f.name: _declare(cls, f, hints[f.name]) for f in fields}


def _declare(owner: type, field: dataclasses.Field[Any], hint: Any) -> Param[Any, Any]:
    if isinstance(hint, str):
        home = next(c for c in owner.__mro__ if field.name in inspect.get_annotations(c))
        hint = eval(hint, vars(inspect.getmodule(home)), {home.__name__: home})
    if get_origin(hint) is Annotated:
        hint = get_args(hint)[1]
    kind = _PLAIN_KINDS.get(hint) or get_origin(hint) or hint
    if not (isinstance(kind, type) and issubclass(kind, Param)):
        raise GfxError(f"{owner.__name__}.{field.name}: {hint!r} is not a kind of parameter")
    return kind(owner.__name__, field, get_args(hint))
