"""Sunlight falls into a buried temple, and bounces red off a maple and green off the moss.

There is no Light here: the sky and every glowing pixel are lights. The mouse moves a wisp.
"""

import gfx
from gfx.demos.art import radiance as art

clear, stone = gfx.Solid("transparent"), art.Rock()

# What stops light, and gives it its own colour as it bounces.
rock = gfx.Composite(stone, gfx.Shapes(clear, **art.cliffs()), "mask")
props = gfx.Shapes(rock, **art.urns_and_flags())
solid = gfx.Splines(gfx.Splines(props, **art.fallen()), **art.moss())

# What lets some light through, and so glows in the sun.
ivy = gfx.Splines(gfx.Splines(clear, **art.bridge()), **art.ivy())
maple = gfx.Tree(
    ivy, (660, 598), 360, system=gfx.LSystem(seed=3, angle=24, lift=0.02), width=34,
    color="#302428", leaves=5200, leaf_size=8, leaf_color=["#b00c18", "#ff2010", "#ff6810"], sway=4,
)  # fmt: skip
blockers = gfx.Composite(solid, maple, opacity=0.022)

# What glows.
lamps = gfx.Splines(gfx.Shapes(clear, **art.lamps()), **art.runes_and_ribs())
gate = gfx.Shapes(lamps, **art.gate(), rotation=art.spin)
wisp = gfx.Shapes(gate, **art.wisp(), position=art.drift)

wall = gfx.Composite(gfx.Composite(stone, gfx.Solid("#585858"), opacity=0.45), art.Temple())
wall = gfx.Shapes(gfx.Splines(wall, **art.fittings()), **art.stone_lamp())
things = gfx.Grade(gfx.Composite(maple, solid), exposure=-1.1)
lit = gfx.GlobalIllumination(
    gfx.Composite(wall, things), wisp, blockers, bounces=2, ambient="#2c3864", rim=28,
    sky="#ffe0a8", sky_intensity=400, sky_direction=110, sky_spread=10, margin=0, far_light=False,
)  # fmt: skip
pool = gfx.Water(lit, level=art.POOL, color="#041420", reflection=0.7, squash=3.5)
glow = gfx.Bloom(gfx.Splines(pool, **art.rushes()), 0.15)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, 0.25)), pointer=wisp)
