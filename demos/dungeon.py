"""Torches on normal-mapped stone, with soft shadows and a walking knight's field of view."""

import numpy as np

import gfx
from gfx.demos.art import dungeon as art


def walk(time):
    """The knight's round of the hall, as a complex number."""
    phase = 0.3 * time - 0.65
    return complex(648 + 190 * np.cos(phase), 360 + 58 * np.sin(phase))


def facing(time):
    return np.angle(walk(time + 0.01) - walk(time), deg=True)


def held(forward, right):
    """A function of time that gives a point that moves with the knight."""

    def place(time):
        point = walk(time) + complex(forward, right) * np.exp(1j * np.radians(facing(time)))
        return point.real, point.imag

    return place


stone = gfx.Sprites(gfx.Solid("#08080c"), **art.ATLAS, **art.SCENERY, normal_map=art.NORMAL_MAP)
world = gfx.Sprites(
    stone, **art.ATLAS, position=held(0, 0), rotation=facing, frame=art.FRAME["knight"], scale=0.8,
    normal_map=art.NORMAL_MAP,
)  # fmt: skip

# Layer 1, walls and pillars, blocks sight as well as light.
# The knight is on layer 4, which his lantern ignores.
occluders = [
    gfx.Occluder.from_grid(np.isin(art.MAP, ["#", " "]), art.TILE, light_depth=0.7 * art.TILE),
    *[gfx.Occluder.circle(at, 17) for at in art.places("O")],
    *[gfx.Occluder.circle(at, 18, layers=2) for at in art.places("b")],
    *[gfx.Occluder.circle(at, 14, layers=2) for at in art.places("r")],
    *[gfx.Occluder.circle(at, 3.5, sides=6, layers=2) for at in art.BARS],
    *[
        gfx.Occluder.box(x - 18, y - 18, 36, 36, rotation=turn, layers=2)
        for (x, y), turn in zip(art.places("c"), art.CRATE_TURNS, strict=True)
    ],
    gfx.Occluder.circle(held(0, 0), 14, layers=4),
]

FIRE = {"falloff": "inverse", "flicker": 0.3, "height": 30}
lights = [
    gfx.Lights(art.TORCHES, 170, "#ff9848", 3.2, size=6, **FIRE),
    gfx.Lights(art.places("F"), 470, "#ff9c54", 4.0, size=10, **FIRE),
    gfx.Lights(art.places("G"), 560, "#58f098", 3.4, size=5, flicker_speed=2, **FIRE),
    gfx.Lights(
        art.places("*"), [110, 520, 120, 100], "#38a0ff", [1.5, 4.5, 1.5, 1.5], "inverse", size=10
    ),
    gfx.Light(held(20, -12), 150, "#ffe8c0", 2.4, "inverse", size=4, height=34, layers=3),
]
glowing = gfx.Sprites(gfx.Solid("transparent"), **art.ATLAS, **art.GLOWING, intensity=5)
lit = gfx.Lighting(
    world, lights, occluders, "#384264", normals=world.normals, emissive=glowing, specular=0.05
)

FLAME = {"seed": 1, "intensity": 2.4, "gravity": (0, -170)}
flames = [
    *[gfx.Emitter.fire(at, scale=0.3, rate=70, **FLAME) for at in art.TORCHES.tolist()],
    gfx.Emitter.fire(art.places("F")[0], scale=0.62, **FLAME),
]
burning = gfx.Particles(lit, flames)

# What he has never seen is only hinted at, what he has seen is dim, and the rest is bright.
sight = gfx.FieldOfView(
    burning, held(0, 0), occluders, size=4, layers=1, color="transparent", memory=0.08
)
hint = gfx.Lighting(
    gfx.Grade(stone, saturation=0), ambient="#2e3860", emissive=gfx.Grade(burning, exposure=-4.5)
)
glow = gfx.Bloom(
    gfx.Grade(gfx.Composite(hint, sight), exposure=-0.1, contrast=1.15), strength=0.45, radius=110
)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.3)), camera=gfx.Camera((648, 360)))
