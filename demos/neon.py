"""A neon sign over rippling water: splines, bloom, rain and effects from GLSL files."""

import numpy as np

import gfx
from gfx.demos.art import neon as art

TUBES = [
    (art.tubes("word"), "#ff2a7f", 8.0),
    (art.tubes("waves"), "#18b4ff", 5.0),
    (art.tubes("leaves"), "#18ff9c", 4.0),
    (art.tubes("trunk"), "#ff8a20", 4.0),
    (art.tubes("moon"), "#ffb030", 5.0),
]

# The wall and the dark glass stand still, so they are lit once and kept.
bricks = art.Bricks()
stains = gfx.Ramp(gfx.Perlin(150, 5, gain=0.65), ["#606078", "white"], 0.3, 0.7)
wall = gfx.Ramp(bricks, ["#18161e", "#4c4450", "#807078", "#b0a0a0"])
wall = gfx.Composite(wall, stains, "multiply")
glass = [path for paths, _, _ in TUBES for path in paths]
shadows = gfx.Splines(
    gfx.Solid("transparent"), [path + np.array([3, 9]) for path in glass], 9, "black"
)
wall = gfx.Composite(wall, gfx.Blur(shadows, 3), opacity=0.85)
wall = gfx.Splines(wall, width=13, **art.ivy())
lights = [
    gfx.Lights(art.along(paths, 70), 330, color, width / 9, "inverse_square", height=36)
    for paths, color, width in TUBES
]
sign = gfx.Lighting(wall, lights=lights, ambient="#303c70", normals=gfx.Normals(bricks, 4))

for paths, color, width in TUBES:
    sign = gfx.Splines(sign, paths, width, color, intensity=lambda t: 3 + 0.15 * np.sin(23 * t))
    sign = gfx.Splines(sign, paths, width * 0.45, color, intensity=16)

glow = gfx.Bloom(sign, strength=0.3, radius=140)
water = gfx.Water(
    art.Tiles(glow), level=480, color="#06142820", reflection=0.4, squash=1.8, ripple=3,
    refraction=2.5, rain=0.7, scale=80, perspective=190, glints=0,
)  # fmt: skip
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(water, strength=0.55)))
