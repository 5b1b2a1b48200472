"""Coral that grows by reaction-diffusion: one GLSL file with a feedback buffer."""

from pathlib import Path

import gfx

Coral = gfx.effect(Path(__file__).parent / "art" / "coral.frag")
coral = Coral(size=(320, 180))
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(gfx.Bloom(coral, strength=0.15), strength=0.55)))
