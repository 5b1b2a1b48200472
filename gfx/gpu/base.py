"""The classes that every pass derives from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import Size
from gfx.core.errors import BadValueError
from gfx.core.graph import Held, Link
from gfx.core.node import Node
from gfx.core.param import required
from gfx.core.pixels import is_image
from gfx.gpu.canvas import Canvas
from gfx.gpu.framing import SAME, Framing
from gfx.gpu.picture import Picture
from gfx.gpu.shader import ShaderLike


class Pass(Node):
    """A step of a scene. It holds parameters and other passes, and nothing of the GPU's."""

    def draw(self, canvas: Canvas) -> Picture:
        """Makes this pass's picture. `self` is a snapshot, so every value is plain and checked."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw method")

    def begin_frame(self, canvas: Canvas) -> None:
        """Is called in every frame before any pass draws, even while the window is minimised."""

    def stand_ins(self, canvas: Canvas) -> Sequence[Mapping[str, Any]]:
        """If it can have nothing to draw: parameters with which it draws, then some with which it
        does not. `Renderer.precompile` tries both, with one value in place of each array.
        """
        return ()

    def framings(self, size: Size) -> Mapping[Pass, Sequence[Framing]]:
        """The views in which to draw some inputs, for `canvas.whole`, if not just in the frame's.

        `margins` and `insets` are short ways to ask for the two usual kinds.
        """
        asked: dict[Pass, Sequence[Framing]] = {}
        for source, margin in self.margins().items():
            asked[source] = SAME, Framing(margin)
        for source, stage in self.insets().items():
            asked[source] = (Framing(stage=stage),)
        return asked

    def margins(self) -> Mapping[Pass, int]:
        """The inputs to draw beyond the frame as well, and by how many pixels."""
        return {}

    def insets(self) -> Mapping[Pass, Size]:
        """The inputs to draw as scenes of their own, so many world units large."""
        return {}

    @property
    def screen_fixed(self) -> bool:
        """Whether this is laid out on the screen, not in the world, and so ends at the frame."""
        return False

    @property
    def remembers(self) -> bool:
        """Whether its picture depends on the frames drawn before, not only on the time."""
        return False

    @property
    def lead_in(self) -> float:
        """For how many seconds before its start a recording must draw it, if it `remembers`."""
        return 0.0

    def sample(self, canvas: Canvas, points: NDArray[np.float64]) -> NDArray[Any]:
        """This pass's values at (N, 2) or (N, 3) world points, if it is a field that has any."""
        raise BadValueError(f"sample: {type(self).__name__} has no values to sample at points")


class PassLink(Link[Held]):
    """Another pass's picture, which has no say in whether this one's parameters are valid."""

    validated = False

    def check(self, value: Any) -> Any:
        if is_image(value):
            raise BadValueError("must be a Pass: wrap it in Image, as in gfx.Image(picture)")
        return super().check(value)


Input: TypeAlias = PassLink[Pass]
OptionalInput: TypeAlias = PassLink[Pass | None]


class Shaded(Pass):
    """A pass that is one GLSL function, whose uniforms are the pass's parameters."""

    shader: ClassVar[ShaderLike]
    """By default the class's name in snake case, plus ".frag"."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not hasattr(cls, "shader") and Shaded not in cls.__bases__:
            cls.shader = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower() + ".frag"


class Effect(Shaded):
    """Changes each pixel of its source. A run of effects is one shader and one draw."""

    source: Input = required(doc="The picture to change.")

    def draw(self, canvas: Canvas) -> Picture:
        return canvas.shade(self.shader, vars(self), canvas.picture(self.source))


class Generator(Shaded):
    """Computes each pixel from nothing. Its result is kept for as long as it stays the same."""

    def draw(self, canvas: Canvas) -> Picture:
        return canvas.shade(self.shader, vars(self))
