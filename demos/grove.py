"""A moonlit grove: noise, splines, lights, particles and bloom in one chain."""

import gfx
from gfx.demos.art import grove as art
from gfx.demos.art.glade import CLEAR, forest

# Noise makes the bank: pebbles from Worley's cells, and moss from Perlin's octaves.
pebbles = gfx.Worley(scale=21, seed=3, warp=5)
relief = gfx.Ramp(pebbles, ["white", "#f0f0f0", "#c0c0c0", "black"], high=0.75)
stones = gfx.Ramp(pebbles, ["#606878", "#485260", "#0c1418"], low=0.1, high=0.62)
patches = gfx.Perlin(scale=80, octaves=7, seed=2, gain=0.7)
moss = gfx.Ramp(patches, [(0.44, "transparent"), (0.5, "#1c3830"), (0.66, "#48703c")])
bank = gfx.Composite(gfx.Composite(stones, moss), gfx.Splines(CLEAR, **art.ground()), "mask")
bank = gfx.Splines(
    bank, **art.grass(5, art.waterline(), 11, 1.8, "#1c3830", "#48703c") | {"sway": 0}
)

# Splines make the plants. They sway in the vertex shader, and Python moves the lanterns' bells.
grass = gfx.Splines(CLEAR, **art.grass(3, art.meadow(), 46, 2.6, "#2c5c54", "#6c9464"))
ferns = gfx.Splines(grass, **art.ferns(4, "#3c7a68", "#78a474"))
stems, caps = art.mushrooms(5)
stalks = gfx.Splines(gfx.Splines(ferns, **stems), **art.LANTERNS.stalks())
plants = gfx.Splines(stalks, **art.grass(8, art.LANTERNS.feet(), 34, 2.6, "#2c5c54", "#588058"))

lanterns = gfx.Lights(**art.LANTERNS.lights(), intensity=2.6)
spores = gfx.Lights(((655, 525), (530, 560), (770, 556)), (190, 80, 95), "#20b0ff", 2.6, height=30)
fireflies = gfx.Emitter.fireflies(
    position=(640, 430),
    extent=(1200, 320),
    rate=14,
    seed=3,
    intensity=(6, 16),
    light_intensity=0.2,
    light_radius=80,
    light_falloff="inverse_square",
)
lit = gfx.Lighting(
    gfx.Composite(bank, plants),
    lights=[lanterns, spores, fireflies],
    ambient="#3c5890",
    normals=gfx.Composite(gfx.Normals(relief, strength=7), plants, "erase"),
)
night = gfx.Composite(forest(), lit)
fog = gfx.Fog(night, lights=[fireflies], color="#061430", opacity=0.25, variation=0.8, glow=0.15)
glowing = gfx.Splines(gfx.Splines(fog, **caps), **art.LANTERNS.bells())
swarm = gfx.Particles(glowing, emitters=[fireflies])
pond = gfx.Water(
    swarm, level=art.SHORE, color="#061824", reflection=0.4, squash=2.8, ripple=5, scale=48,
    perspective=80,
)  # fmt: skip
rushes = gfx.Splines(pond, **art.grass(6, art.rushes(), 170, 7, "#030812", "#081826"))
glow = gfx.Bloom(rushes, strength=0.9, radius=150)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.45)))
