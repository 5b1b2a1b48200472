"""Trails for a still picture, which has no earlier frames to make them from."""

import math

import gfx

SECONDS, FPS = 1, 40


class _Clock:
    time = math.inf


class RehearsedTrails(gfx.Trails):
    """Plays the last second of its source first, when time jumps. That needs an `ago` uniform."""

    lead_in = 0

    def draw(self, canvas):
        clock, source = canvas.state(self, _Clock), self.source
        if not 0 <= canvas.time - clock.time < SECONDS:
            for frame in range(SECONDS * FPS, 0, -1):
                earlier = canvas.shade(source.shader, vars(source) | {"ago": frame / FPS})
                self.expose(canvas, earlier, canvas.time - frame / FPS)
        clock.time = canvas.time
        return super().draw(canvas)
