"""A layered explosion and three spells: forms, erosion, layers, trails, and a seamless loop."""

from pathlib import Path

import numpy as np

import gfx

Bricks = gfx.effect(Path(__file__).parent / "art" / "bricks.frag")
LOOP = 4
TURNED = {"rotation": (0, 360)}


def layer(rate=0, **look):
    return gfx.Emitter(**{"rate": rate, "speed": 0, "light_intensity": 0} | look)


blast = gfx.Emitter.explosion(
    (640, 460), scale=1.45, start=0.68, period=2, loop=LOOP, light_intensity=0.07, seed=4
)

# Shards of ice burst out of a cloud of mist, with a ring and some glints.
frost = gfx.Emitter(
    (215, 440), rate=0, bursts=[(0.7, 90)], period=2, loop=LOOP, seed=2, lifetime=(0.8, 1.4),
    speed=(120, 880), drag=3.6, gravity=(0, 120), form="shard", align=True, size=(16, 58),
    size_curve=((0, 0.3), (0.1, 1), (0.7, 1), (1, 0)), color="white",
    tint=("#1c68e0", "#60c8ff", "#d8f6ff"), intensity=(0.8, 1.7), light_radius=230,
    light_intensity=0.02,
    layers=[
        layer(
            bursts=[(0, 34)], lifetime=(0.8, 1.7), speed=(60, 620), drag=5, form="puff",
            size=(70, 120), size_curve=(0.6, 1.2, 1.4), softness=0.6, erosion=(0.1, 0.9),
            color=("#b8e8ff", "#2860c8", "#183078"), opacity_curve=(0.8, 0.4, 0), **TURNED,
        ),
        layer(
            bursts=[(0, 1)], lifetime=0.6, form="ring", size=480, softness=0.1,
            erosion=(0, 0.1, 0.8), size_curve=(0.1, 0.6, 0.85, 1), color=("#a0e4ff", "#2060ff00"),
            blend="add",
        ),
        layer(
            bursts=[(0.05, 26)], lifetime=(0.4, 1.3), speed=(200, 1000), drag=3, form="flare",
            size=(20, 64), size_curve=(0.3, 1, 0.4, 0.8, 0), color="#c0ecff", intensity=4,
            blend="add",
        ),
    ],
)  # fmt: skip

# Motes spiral into a dark well, inside a turning wreath of smoke.
RIM = {"shape": "ring", "radius": 122, "inner_radius": 112}
portal = gfx.Emitter(
    (1075, 450), rate=42, loop=LOOP, seed=3, lifetime=(0.9, 1.3), distance=(120, 175),
    end_distance=(4, 30), orbit=(200, 320), trail=0.45, size=(2.5, 5), blend="add",
    intensity=(2, 5), color=("#5020ff00", "#a050ff", "#ff70e0", "white"), light_radius=270,
    light_intensity=0.016,
    layers=[
        layer(4, lifetime=1.5, size=330, softness=0.5, color=("#08001800", "#080018", "#08001800")),
        layer(
            90, **RIM, lifetime=(0.6, 1.1), orbit=(70, 130), radial_acceleration=(-40, 60),
            form="puff", size=(44, 76), softness=0.45, erosion=(0.75, 0.25, 0.45, 1), cover=0.8,
            color=("#ffa0ff", "#9038f8", "#3c14a0", "#140840"), intensity=1.5, **TURNED,
        ),
        layer(
            2, lifetime=1, form="flare", size=230, size_curve=(0, 1, 0), spin=50, color="#e090ff",
            intensity=5, blend="add", **TURNED,
        ),
    ],
)  # fmt: skip


def flight(time):
    turn = 2 * np.pi * (time - 3) / LOOP
    return 640 - 500 * np.cos(turn + 2.2), 140 + 62 * np.sin(2 * turn + 3.4)


# A green flame flies over the others, and drips.
comet = gfx.Emitter(
    flight, rate=260, loop=LOOP, seed=5, lifetime=(0.3, 0.62), speed=(10, 70), gravity=(0, -70),
    inherit_velocity=0.15, form="puff", size=(40, 62), size_curve=(0.8, 1, 0.7, 0.3), softness=0.3,
    erosion=(0, 0.25, 0.5, 0.9), cover=(0.5, 1), intensity=2, light_radius=220,
    light_intensity=0.018,
    color=((0, "#f4ffc0"), (0.15, "#a0f040"), (0.45, "#209830"), (1, "#082820")), **TURNED,
    layers=[
        layer(
            60, lifetime=(0.5, 1.1), speed=(20, 150), gravity=(0, 330), inherit_velocity=0.2,
            drag=1, size=(2, 4), trail=0.12, color=("#e0ff90", "#40e040", "#10803000"), intensity=3,
        ),
        layer(
            120, lifetime=0.03, inherit_velocity=1, form="flare", size=(150, 210), color="#b0ff70",
            blend="add",
        ),
    ],
)  # fmt: skip

spells = [frost, portal, comet, blast]
bricks = Bricks()
wall = gfx.Ramp(bricks, ["#141318", "#403c44", "#6c666c", "#988e90"])
stains = gfx.Ramp(gfx.Perlin(170, 5, gain=0.65), ["#585868", "white"], 0.3, 0.7)
wall = gfx.Composite(wall, stains, "multiply")
lit = gfx.Lighting(wall, lights=spells, ambient="#28305c", normals=gfx.Normals(bricks, 4))
glow = gfx.Bloom(gfx.Particles(lit, emitters=spells), strength=0.3, radius=140)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.4)))
