"""Turning shutters split the light of coloured tubes into beams, and the mouse moves an orb.

There is no Light here: every glowing pixel is one.
"""

import numpy as np

import gfx
from gfx.demos.art.radiance import CENTER, arcs, block, engraving, spiral

COLORS = ["#ff1848", "#ff8008", "#ffe040", "#10e8b0", "#1078ff", "#9820ff"]

clear = gfx.Solid("transparent")
shutters = gfx.Splines(clear, lambda t: arcs(112, 9, 0.8, 5 * t), 10, "#50505c", cap="butt")
places, sizes = spiral()
turns = 47 * np.arange(len(places))
walls = gfx.Sprites(shutters, block(), places, scale=sizes, rotation=lambda t: turns + 8 * t)

tubes = gfx.Splines(clear, lambda t: arcs(40, 6, 0.84, -10 * t), 8, COLORS, "butt", intensity=24)
ball = np.hypot(*np.mgrid[-7.5:8, -7.5:8])
orb = gfx.Sprites(
    tubes,
    gfx.Bitmap(np.dstack([np.clip(6.5 - ball, 0, 1)] * 4)),
    position=lambda t: (1040 + 60 * np.sin(0.4 * t), 300 + 150 * np.cos(0.3 * t)),
    color="#90c0ff",
    intensity=2.2,
)

paper = gfx.Ramp(gfx.Perlin(5, octaves=2), ["#c4c4cc", "#d8d8e0"])
plate = gfx.Splines(paper, engraving(), 1, "#505068", cap="butt", opacity=0.2)
# The lantern stands on a dark disc, which keeps its inside from burning out.
floor = gfx.Splines(plate, [gfx.polyline([CENTER] * 2)], 224, "#1e1e26")
lit = gfx.GlobalIllumination(
    gfx.Composite(floor, walls), orb, walls, bounces=1, intensity=2.6, ambient="#0c1028", rim=16
)
graded = gfx.Vignette(gfx.Grade(gfx.Bloom(lit, 0.05, 70, threshold=1.5), contrast=1.2), 0.55)
scene = gfx.Scene(gfx.Tonemap(graded), pointer=orb)
