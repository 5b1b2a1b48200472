"""A turning planet: Perlin terrain coloured by height, under refracting water and cloud."""

import gfx
from gfx.demos.art import planet as art

CENTER, RADIUS = (720, 365), 285
SEABED = [(0, "#03153a"), (0.3, "#062c62"), (0.42, "#0c5d92"), (0.48, "#2fb5b8")]
LAND = [(0.505, "#e3d6a0"), (0.53, "#7da448"), (0.62, "#2f6a34"), (0.7, "#5c6438")]
PEAKS = [(0.76, "#7d6a52"), (0.81, "#8f867e"), (0.85, "#ffffff")]
AXIS = {"position": CENTER, "pitch": 18, "rotation": 16}
HAZE = "#62aaff"

ground = gfx.Mesh(
    gfx.Perlin(210, 8, seed=10, gain=0.55, lacunarity=2.1),
    radius=RADIUS,
    colors=SEABED + LAND + PEAKS,
    low=0.28,
    high=0.72,
    displacement=5,
    bump=60,
    rim=HAZE,
    detail=40,
    yaw=lambda time: 5 * time,
    **AXIS,
)
sea = gfx.Mesh(
    gfx.Simplex(8, 2, gain=0.7, speed=0.6),
    radius=RADIUS + 0.05,
    colors="#0a4a8c40",
    bump=0.16,
    gloss=0.82,
    rim=HAZE,
    refraction=6,
    yaw=ground.yaw,
    **AXIS,
)
air = gfx.Mesh(
    gfx.Perlin(75, 6, seed=30, gain=0.62, warp=36, warp_octaves=1, speed=0.015),
    radius=RADIUS + 1,
    colors=["#f0f6ff00", "#f0f6ff30", "#f0f6ffd0", "#f0f6ff"],
    low=0.53,
    high=0.7,
    bump=5,
    rim="#3c78d0",
    yaw=lambda time: 7 * time,
    **AXIS,
)
moon = gfx.Mesh(
    gfx.Worley(38, octaves=4, gain=0.55),
    position=(110, 130),
    z=500,
    radius=75,
    colors=["#4a4650", "#8a8488", "#c9c0b8"],
    low=0.25,
    high=0.7,
    displacement=9,
    detail=16,
    yaw=lambda time: -3 * time,
)

space = art.halo(art.sky(), (CENTER[0] - 12, CENTER[1] - 6), RADIUS - 3, "#4a94ff", 10)
worlds = gfx.Meshes(
    space, [moon, ground, sea, air], (-1, -0.5, -0.75), "#fff6ea", 1.8, ambient="#141c34"
)
scene = gfx.Scene(gfx.Tonemap(gfx.Bloom(worlds, strength=0.3)))
