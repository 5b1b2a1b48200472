"""Draws a scene out of sight, so that its shaders are compiled before any frame needs them."""

from collections.abc import Callable
from itertools import product
from weakref import WeakKeyDictionary

from gfx.core.camera import View
from gfx.core.param import Moment
from gfx.gpu.base import Pass
from gfx.gpu.canvas import CLEAR, Canvas, Recent, States
from gfx.gpu.device import Device
from gfx.gpu.evaluation import Evaluator
from gfx.gpu.output import PLAIN, Output
from gfx.gpu.picture import Picture
from gfx.gpu.shader import SCREEN_VERTEX

TIMES = (0.0, 0.1)
"""Two frames, since a simulation takes its first step in the second."""


def rehearse(device: Device, stage: Callable[[Moment], tuple[Pass, View]]) -> None:
    """`stage` gives a moment's last pass and view. Nothing is kept but the programs."""
    states: States = WeakKeyDictionary()
    evaluator, last_time = Evaluator(), None
    for moment in map(Moment, TIMES):
        root, view = stage(moment)
        canvas, last_time = Canvas(device, states, view, moment.time, last_time), moment.time
        canvas.shown, canvas.rehearsal = False, True
        output = Output(canvas, evaluator.evaluate(root, canvas, moment, lambda: None), PLAIN)
        device.read(output.drawn("RGBA"))  # A driver may not compile until pixels are asked for.
        canvas.shared(Recent).end_frame()

    # A picture that comes to rest is copied before it is drawn on.
    canvas.paint(canvas.target(), Picture.of(canvas.target(clear=CLEAR)))
    for whole, switch in product((False, True), ("plain", "blend", "opaque")):
        canvas.precompile(SCREEN_VERTEX, "present.frag", {"whole": whole, switch: True})
