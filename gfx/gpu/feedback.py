"""Buffers that a pass draws from their own last content."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from gfx.core.camera import View
from gfx.core.node import Node
from gfx.gpu.canvas import Canvas
from gfx.gpu.framing import Framings
from gfx.gpu.resources import Texture

LONGEST_JUMP = 60.0
"""In seconds. A longer one would stall a game, so it starts the buffers afresh."""
LONGEST_FRAME = 0.25
"""In seconds. A pass that is new after a frame no longer than this has joined a running scene."""
_ROUNDING = 1e-6  # Of a step.


class Step(NamedTuple):
    """What the buffers held at one time."""

    time: float
    view: View
    buffers: Mapping[str, Texture]


Advance: TypeAlias = Callable[[Canvas, Step | None], Mapping[str, Texture]]
"""Draws new buffers for a canvas's time, from the step before if there was one."""


class _History(dict[Framings, tuple[Step | None, Step]]):
    """In each view, the latest step, after the one before it for when a time is drawn again."""


def feed_back(
    canvas: Canvas, node: Node, advance: Advance, rate: float | None = None
) -> Mapping[str, Texture]:
    """A node's buffers at the canvas's time. An earlier time or a new size starts them afresh.

    They step `rate` times in each second from time 0, or with no rate once for each time drawn.
    """
    now, history = canvas.time, canvas.state(node, _History)
    earlier, latest = history.get(canvas.framings, (None, None))
    running = canvas.last_time is not None and 0 < now - canvas.last_time <= LONGEST_FRAME
    if latest and (now < latest.time or canvas.size != latest.view.size):
        running, earlier, latest = now >= latest.time, None, None
    if rate is None:
        times, latest = [now], earlier if latest and latest.time == now else latest
    else:
        last = math.floor(now * rate + _ROUNDING)
        first = math.floor(latest.time * rate + _ROUNDING) + 1 if latest else min(0, last)
        if (running and not latest) or last - first > LONGEST_JUMP * rate:
            first, latest = last, None
        times = [min(step / rate, now) for step in range(first, last + 1)]
    for time in times:
        earlier, latest = latest, Step(time, canvas.view, advance(canvas.at(time), latest))
        history[canvas.framings] = None if rate else earlier, latest
    assert latest
    return latest.buffers
