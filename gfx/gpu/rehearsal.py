"""Draws a scene out of sight, so that its shaders are compiled before any frame needs them."""

from collections.abc import Callable
from functools import partial
from itertools import product

from gfx.core.arrays import array_parameters
from gfx.core.camera import View
from gfx.core.node import with_values
from gfx.core.param import Moment
from gfx.gpu.base import Pass
from gfx.gpu.canvas import CLEAR, Canvas, Recent
from gfx.gpu.device import Device
from gfx.gpu.evaluation import Evaluator
from gfx.gpu.output import PLAIN, Output
from gfx.gpu.picture import Picture
from gfx.gpu.shader import SCREEN_VERTEX
from gfx.gpu.states import States

ROUNDS = ((0.0, None), (0.1, None), (0.1, 0), (0.1, 1))
"""A time, and which of `Pass.stand_ins` is drawn. A simulation first steps in the second frame."""


def rehearse(device: Device, stage: Callable[[Moment], tuple[Pass, View]]) -> None:
    """`stage` gives a moment's last pass and view. Nothing is kept but the programs."""
    states, evaluator, last_time = States(), Evaluator(), None
    for time, choice in ROUNDS:
        if choice is not None:
            evaluator.forget()
            evaluator.on_pass = partial(_draw_stand_in, choice)
        root, view = stage(moment := Moment(time))
        canvas, last_time = Canvas(device, states, view, time, last_time), time
        canvas.shown, canvas.rehearsal = False, True
        output = Output(canvas, evaluator.evaluate(root, canvas, moment, lambda: None), PLAIN)
        device.read(output.drawn("RGBA"))  # A driver may not compile until pixels are asked for.
        canvas.shared(Recent).end_frame()

    # A picture that comes to rest is copied before it is drawn on.
    canvas.paint(canvas.target(), Picture.of(canvas.target(clear=CLEAR)))
    for whole, switch in product((False, True), ("plain", "blend", "opaque")):
        canvas.precompile(SCREEN_VERTEX, "present.frag", {"whole": whole, switch: True})


def _draw_stand_in(choice: int, node: Pass, canvas: Canvas) -> Picture:
    if not (stand_ins := node.stand_ins(canvas)):
        return node.draw(canvas)
    singles = {
        name: 1 if node.params[name].default is None else node.params[name].default
        for name in array_parameters(node)
        if vars(node)[name] is not None
    }
    given = {**singles, **stand_ins[choice]}
    checked = {name: node.params[name].accept(value) for name, value in given.items()}
    return with_values(node, **checked).draw(canvas)
