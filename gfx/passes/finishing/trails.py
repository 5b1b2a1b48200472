"""Feedback from one frame to the next."""

from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gfx.core.camera import View
from gfx.core.kinds import NOT_NEGATIVE, Choice, Number, Point
from gfx.core.param import param
from gfx.gpu.base import Effect
from gfx.gpu.canvas import Canvas
from gfx.gpu.feedback import Step, feed_back
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.passes.finishing.pyramid import Level

HALF_LIVES = 16  # After so many, light ten times as bright as white is under one level of 255.


class Trails(Effect):
    """Leaves a fading trail behind whatever moves. Trails stay put in the world."""

    shader = "finishing/level.frag"

    strength: Number = param(1.0, range=(0, 1), doc="How much the trails show.")
    half_life: Number = param(
        0.1, range=NOT_NEGATIVE, slider=(0, 1), unit="s", doc="The time in which they fade by half."
    )
    mode: Choice[Literal["lighten", "blend"]] = param(
        "lighten", doc='"lighten" trails bright things. "blend" smears all, like a slow shutter.'
    )
    velocity: Point = param((0.0, 0.0), slider=(-200, 200), unit="px/s", doc="How they drift.")

    @property
    def remembers(self) -> bool:
        return True

    @property
    def lead_in(self) -> float:
        return HALF_LIVES * self.half_life

    def draw(self, canvas: Canvas) -> Picture:
        source = canvas.picture(self.source)
        texture = self.expose(canvas, source, canvas.time)
        shown = {"level": texture, "to_level": Level(texture, (1, 1)).to_uv, "share": self.strength}
        return canvas.shade(self.shader, shown, source)

    def expose(self, canvas: Canvas, source: Picture, time: float) -> Texture:
        """Adds the picture of one moment to the trails, and returns them."""
        return feed_back(canvas.at(time), self, partial(self._step, canvas, source))["trails"]

    def _step(
        self, canvas: Canvas, source: Picture, then: Canvas, before: Step | None
    ) -> dict[str, Texture]:
        values: dict[str, Any] = {"mode": self.mode, "kept": 0.0, "to_history": np.eye(3, 2)}
        if before and self.half_life:
            elapsed = then.time - before.time
            values |= {
                "history": before.buffers["trails"],
                "kept": 0.5 ** (elapsed / self.half_life),
                "to_history": _between(canvas.view, before.view, elapsed, self.velocity),
            }
        # Half floats would stall short of the end of a slow fade.
        texture = canvas.target(dtype="f4")
        canvas.paint(texture, canvas.shade("finishing/trails.frag", values, source))
        return {"trails": texture}


def _between(
    now: View, then: View, elapsed: float, velocity: tuple[float, float]
) -> NDArray[np.float64]:
    """(3, 2): `(x, y, 1) @ result` is where a pixel's trail was on the screen then."""
    start = then.to_pixel(now.inverse[2] - np.multiply(velocity, elapsed))
    return np.vstack([now.inverse[:2] @ then.matrix[:2], start.clip(-1e30, 1e30)])
