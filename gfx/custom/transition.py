"""A change from one picture to another."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY
from functools import partial
from pathlib import Path
from typing import Any

from gfx.core.errors import BadValueError, brief, suggest
from gfx.core.files import PathLike, is_path
from gfx.core.graph import Link
from gfx.core.kinds import POSITIVE, Number, OptionalPoint, slug
from gfx.core.param import Follower, Param, param, required
from gfx.custom.classes import is_glsl
from gfx.custom.effect import effect
from gfx.gpu.base import Effect, Input
from gfx.gpu.canvas import Canvas
from gfx.gpu.picture import Picture

KINDS = "fade", "wipe", "iris", "dissolve"
_OWN = "source", "to", "progress"


class TransitionKind(Param[PathLike, Any]):
    """One of "fade", "wipe", "iris" and "dissolve", or the path of a gl-transitions file."""

    animated = False

    def check(self, value: Any) -> Any:
        """A name, or the class that `effect` makes of the file."""
        if isinstance(value, str) and slug(value) in KINDS:
            return slug(value)
        if not (is_glsl(value) or (is_path(value) and Path(value).suffix)):
            raise BadValueError(f"must be a kind or a .glsl file. {suggest(value, KINDS)}")
        made = effect(value)
        if tuple(made.params)[:3] != _OWN:
            raise BadValueError("must have a function vec4 transition(vec2 uv)")
        return made

    def bind(self, given: Any) -> tuple[Any, Follower | None]:
        return self.accept(given), None


class Uniforms(Param[Mapping[str, Any] | None, Mapping[str, Any] | None]):
    """Values by the names of their uniforms."""

    animated = False

    def check(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise BadValueError('must be a dictionary, such as {"smoothness": 0.3}')
        return dict(value)


def _only_for(*kinds: str) -> Any:
    return partial(param, when=lambda transition: transition.kind in kinds)


class Transition(Effect):
    """Changes from its source to another picture as `progress` goes from 0 to 1."""

    shader = "transition/transition.frag"

    to: Input = required(doc="The picture at the end.")
    progress: Number = param(0.5, range=(0, 1), doc="From the source to `to`.")
    kind: TransitionKind = param("fade", doc="How it changes.")
    _: KW_ONLY
    softness: Number = _only_for("wipe", "iris", "dissolve")(
        0.02, range=(0, 1), doc="Of the edge, as a share of the whole way."
    )
    direction: Number = _only_for("wipe")(
        0.0, slider=(-180, 180), unit="deg", doc="In which a wipe moves."
    )
    center: OptionalPoint = _only_for("iris")(
        None, unit="px", doc="The point that an iris closes on; None is the middle of the frame."
    )
    scale: Number = _only_for("dissolve")(
        64.0, range=POSITIVE, slider=(1, 256), unit="px", doc="Of a dissolve's patches."
    )
    uniforms: Uniforms = param(
        None, when=lambda t: t.kind not in KINDS, doc="Of a file, in place of its defaults."
    )

    def validate(self) -> None:
        self._file_values()

    def draw(self, canvas: Canvas) -> Picture:
        source, to = canvas.picture(self.source), canvas.picture(self.to)
        if self.progress in (0, 1):
            return to if self.progress else source
        if source.format.space is not to.format.space or self.kind not in KINDS:
            source, to = source.as_color(), to.as_color()
        values, format = {"to": to, "progress": self.progress}, source.format.after(to.format)
        if self.kind not in KINDS:
            return canvas.shade(self.kind.shader, self._file_values() | values, source, format)
        view, angle = canvas.view, math.radians(self.direction)
        values |= {
            "heading": (math.cos(angle), -math.sin(angle) if view.y_up else math.sin(angle)),
            "focus": view.to_pixel(self.center or view.center),
        }
        return canvas.shade(self.shader, vars(self) | values, source, format)

    def _file_values(self) -> dict[str, Any]:
        params = {} if self.kind in KINDS else self.kind.params
        names = {} if self.kind in KINDS else self.kind._uniforms
        own = {uniform: params[name] for uniform, name in names.items() if name not in _OWN}
        given = self.uniforms or {}
        for name in given.keys() - own.keys():
            raise BadValueError(
                f"Transition: there is no uniform {brief(name)}. {suggest(name, own)}"
            )
        for name, declared in own.items():
            if isinstance(declared, Link):
                raise BadValueError(
                    f"Transition: this file reads another picture, {name!r}. "
                    f"Give it with gfx.effect(file)(source, to, progress, {declared.name}=...)"
                )
        return {name: each.accept(given.get(name, each.default)) for name, each in own.items()}
