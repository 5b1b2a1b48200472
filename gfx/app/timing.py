"""How long a scene's effects last, for the first loop range."""

import math
from collections.abc import Iterable
from contextlib import suppress

from gfx.core.animation import Keyframes
from gfx.core.node import Node
from gfx.passes.particles import Emitter, Particles

REST = 0.2
"""Seconds of stillness before it plays again."""


def natural_length(nodes: Iterable[Node], skip_endless: bool = False) -> float | None:
    """None if the scene has no emitter that ends or, unless they are skipped, one that does not."""
    nodes, ends = list(nodes), []
    with suppress(Exception):  # The player reports a function that fails.
        for emitter in (e for n in nodes if isinstance(n, Particles) for e in n.emitters):
            if math.isfinite(end := _end(emitter.at(0))):
                ends.append(end)
            elif not skip_endless:
                return None
        keys = (v for node in nodes for v in vars(node).values() if isinstance(v, Keyframes))
        ends += [frames.times[-1] for frames in keys if ends]
    return round(max(ends) + REST, 1) if ends else None


def _end(emitter: Emitter) -> float:
    """When its last particle has gone."""
    last_birth = _last_burst(emitter)
    if emitter.rate or (emitter.bursts and emitter.period):
        runs_dry = emitter.supply / emitter.rate if emitter.supply and emitter.rate else math.inf
        last_birth = min(runs_dry, math.inf if emitter.duration is None else emitter.duration)
    return max(emitter.start or 0, 0) + last_birth + _life(emitter)


def _life(emitter: Emitter) -> float:
    """From a birth to the end of all that it sets off. A layer's bursts are delays."""
    offspring = _life(emitter.on_death) if emitter.on_death else 0
    layers = (_last_burst(layer) + _life(layer) for layer in emitter.layers)
    return max([emitter.lifetime[1] + max(emitter.trail or 0, offspring), *layers])


def _last_burst(emitter: Emitter) -> float:
    return max((time for time, _ in emitter.bursts), default=0.0)
