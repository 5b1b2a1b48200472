"""Fireworks over a harbour: sub-emitters, trails, particles as lights, and bloom."""

import gfx
from gfx.demos.art import fireworks as art

HOT = {"blend": "add", "light_intensity": 0}

glitter = gfx.Emitter(
    lifetime=(0.5, 1.4), speed=(5, 75), gravity=(0, 40), drag=3, size=(0.8, 1.8), color="#ffe8c0",
    intensity=(2, 9), opacity_curve=(1, 0.1, 1, 0.1, 0.7, 0, 0.4, 0), **HOT,
)  # fmt: skip
CRACKLE = {"on_death": glitter, "death_count": 10, "lifetime": (0.9, 1.6)}


def shell(x, height, start, colors, radius, stars=170, **style):
    """A rocket that bursts at `height` 1.2 s after `start`, and again every 5 s."""
    burst = {
        "lifetime": (1.7, 2.4), "speed": (0.7 * radius, 2.2 * radius), "drag": 2.1,
        "gravity": (0, 42), "size": (1.4, 3.4), "trail": 0.75, "intensity": (3, 7),
        "color": [(0, "white"), (0.08, colors[0]), (0.6, colors[1]), (1, colors[1] + "00")],
        "blend": "add", "light_radius": 230, "light_intensity": 0.13 / stars,
    }  # fmt: skip
    return gfx.Emitter(
        (x, art.SHORE), rate=0, bursts=[(0, 1)], period=5, start=start - 5, lifetime=1.2,
        speed=height / 1.2 + 190, direction=-90, spread=7, gravity=(0, 316), size=3, trail=0.6,
        color="#ffb060", intensity=5, **HOT,
        on_death=gfx.Emitter(**burst | style), death_count=stars,
    )  # fmt: skip


shells = [
    shell(650, 350, 0.55, ["#ffc060", "#ff8420"], 215, 260, trail=1.3, lifetime=(2.2, 3)),
    shell(330, 380, 0.95, ["#ff4878", "#e82cb0"], 165),
    shell(1000, 370, 0.85, ["#48e0ff", "#3860ff"], 175),
    shell(845, 190, 1.15, ["#78f080", "#20d890"], 78, 70, intensity=(1.5, 4)),
    shell(130, 235, 0.4, ["#a080ff", "#7040ff"], 110, 90, **CRACKLE),
    shell(1170, 215, 0.45, ["#ff7838", "#ff3820"], 100, 80, **CRACKLE),
    shell(470, 330, 2.45, ["#ffffff", "#80b0ff"], 190),
    shell(1080, 380, 2.65, ["#ff5040", "#ffa030"], 180, **CRACKLE),
    shell(760, 360, 3.5, ["#e060ff", "#5050ff"], 220, 240),
    shell(240, 330, 4.2, ["#60ffc0", "#20a0ff"], 150),
]  # fmt: skip

sky = gfx.Ramp(gfx.Image(art.dusk()), ["#02030c", "#050819", "#0b102c", "#1c1a40", "#48294e"])
smoke = gfx.Ramp(
    gfx.Perlin(170, 6, seed=4, gain=0.6, warp=20), ["#282828", "#686868", "white"], 0.35, 0.8
)
lit = gfx.Lighting(smoke, lights=shells, ambient="#0c0c18", emissive=sky, resolution=0.25)
bursts = gfx.Particles(lit, emitters=shells)
harbor = gfx.Water(
    gfx.Shapes(bursts, **art.city()), level=art.SHORE - 3, color="black", reflection=0.6,
    squash=2.8, ripple=3.5, scale=26, perspective=70,
)  # fmt: skip
scene = gfx.Scene(gfx.Tonemap(gfx.Bloom(harbor, strength=0.6, radius=120)))
