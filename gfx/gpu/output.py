"""The last picture of a scene, in 8 bits."""

from functools import cached_property

from gfx.gpu.canvas import Canvas
from gfx.gpu.formats import DATA
from gfx.gpu.picture import Picture, stage
from gfx.gpu.resources import Texture

PLAIN = "plain"
"""The form that is an RGBA8 texture. Those like "RGBA" are orders of bytes, to be read."""
DIRECT = "direct"
"""The form that is no texture: the picture is drawn straight into a host's framebuffer."""

# A stage that uses one of these would notice that a host's rows run the other way.
_ORIENTED = {"gl_FragCoord", "dFdx", "dFdy", "fwidth"}


class Output:
    """A picture with its encoding as one more fused stage, drawn once in each form that is wanted.

    A program wants the same form frame after frame, so the one last asked for is drawn at once.
    """

    def __init__(self, canvas: Canvas, picture: Picture, form: str) -> None:
        self.canvas = canvas
        self.picture = picture
        self._drawn: dict[str, Texture] = {}
        self._presented = False
        canvas.begin({}, {})
        self._encoded = picture.encoded()
        if not (form == DIRECT and self._can_wait):
            self.drawn(PLAIN if form == DIRECT else form)
        self.form = form

    def drawn(self, form: str = PLAIN) -> Texture:
        self.form = form
        if form not in self._drawn:
            canvas = self.canvas
            canvas.device.scope.guard_more(scene=True)
            if form == PLAIN:
                picture, texture = self.shown(False, False), canvas.target(dtype="f1")
            else:
                values = {"bgr": form[0] == "B", "opaque": form[3] == "1"}
                picture = canvas.shade("deliver.frag", values, self._encoded)
                texture = canvas.target(channels=2, dtype="nu2")
            canvas.paint(texture, picture)
            self._drawn[form] = texture
        return self._drawn[form]

    def shown(self, blend: bool, opaque: bool) -> Picture:
        return self._encoded.then(stage("show.frag", {"blend": blend, "opaque": opaque}), DATA)

    def to_present(self, at_own_size: bool) -> Texture | None:
        """The texture to copy to a host, or None if `shown` is to be drawn there.

        A picture that is presented again, as a still one is, is cheaper to copy.
        """
        direct, self._presented = at_own_size and not self._presented and self._can_wait, True
        texture = self._drawn.get(PLAIN) if direct else self.drawn()
        self.form = DIRECT if direct else PLAIN
        return texture

    @cached_property
    def _can_wait(self) -> bool:
        """A new shader is drawn at once, so that `render` is where its errors are raised."""
        variants = tuple([variant for variant, _ in self.shown(False, False).stages])
        known = self.canvas.device.has_fused(variants, "f1")
        return known and all(_ORIENTED.isdisjoint(shader.words) for shader, _ in variants)

    @cached_property
    def flipped(self) -> Texture:
        """With its bottom row first, as OpenGL has it."""
        texture = self.canvas.target(dtype="f1")
        values = {"image": self.drawn(), "placed": (0, 0, *texture.size), "whole": True}
        self.canvas.fill(texture, "present.frag", values)
        return texture
