"""Particles that are born, moved and drawn on the GPU.

What users see is in parameters, presets, emitter and designer. To follow a frame, start at
`Particles.draw`, which calls `EmitterList.advance` and draws what that returns:

    lists        brings the emitters of a list to the frame's time
      simulation   carries one emitter on from the last frame, or plays it again
        commands     what the game has told it to do
        track        where it was at each birth
        family       plans the births of an emitter or layer, and of its offspring
          schedule     when particles are born, on the ticks of `clock` and within its `capacity`
          slots        which of them may still show
          group        where one emitter's particles are on the GPU, and its rows for the shaders
            recipe       the parts of those `rows` that only its parameters decide
            sites        paths, masks and points as tables
      crowd        does the same in arrays, for many neighbours that flow steadily
      compute      carries the plans of all emitters out in a few draws, into `storage`
    readout      particles as lights, and as arrays
"""

from gfx.passes.particles.emitter import Emitter
from gfx.passes.particles.parameters import Attractor
from gfx.passes.particles.particles import Particles

__all__ = ["Attractor", "Emitter", "Particles"]
