"""Torches on normal-mapped stone, with soft shadows and a walking knight's field of view."""

import cmath
import math

import gfx
from gfx.demos.art import dungeon as art
from gfx.demos.art.furniture import KNIGHTS


def walk(time):
    """The knight's round of the hall, as a complex number."""
    phase = 0.3 * time - 0.65
    return complex(648 + 190 * math.cos(phase), 360 + 58 * math.sin(phase))


def facing(time):
    return math.degrees(cmath.phase(walk(time + 0.01) - walk(time)))


def held(forward, right):
    """A function of time that gives a point that moves with the knight."""

    def place(time):
        point = walk(time) + complex(forward, right) * cmath.rect(1, math.radians(facing(time)))
        return point.real, point.imag

    return place


def figures(time):
    knight, at = KNIGHTS[round(facing(time) / 360 * len(KNIGHTS))], walk(time)
    bob = abs(2 * math.sin(6 * time))
    return [*art.FIGURES, knight.at(at.real, at.imag + 7 - bob, foot=at.imag + 11, shadow=False)]


floor = gfx.Sprites(gfx.Solid("black"), **art.FLOOR)
world = gfx.Billboards(floor, figures, glow=3, filter="linear")

# Layer 1, walls and pillars, blocks sight as well as light.
# The knight is on layer 4, which his lantern ignores.
occluders = [
    gfx.Occluder.from_grid(art.SOLID, art.TILE, light_depth=0.7 * art.TILE),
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

FIRE = {"falloff": "inverse", "flicker": 0.3, "height": 40}
lights = [
    gfx.Lights(art.TORCHES, 170, "#ff9848", 3.2, size=6, **FIRE),
    gfx.Lights(art.places("F"), 470, "#ff9c54", 4.0, size=10, **FIRE),
    gfx.Lights(art.places("G"), 560, "#58f098", 3.4, size=5, flicker_speed=2, **FIRE),
    gfx.Lights(
        art.places("*"), (110, 520, 120, 100), "#38a0ff", (1.5, 4.5, 1.5, 1.5), "inverse", size=10
    ),
    gfx.Light(held(20, -12), 150, "#ffe8c0", 2.4, "inverse", size=4, height=34, layers=3),
]
lit = gfx.Lighting(world, lights, occluders, "#505c88", normals=floor.normals)

# What he has never seen is only hinted at, what he has seen is dim, and the rest is bright.
sight = gfx.FieldOfView(
    lit, held(0, 0), occluders, size=4, layers=1, color="transparent", memory=0.15
)
hint = gfx.Grade(gfx.Grade(lit, saturation=0.5), exposure=-2.3, temperature=-2)

# A flame is drawn as far up the screen as it is high.
FLAME = {"seed": 1, "intensity": 2.4, "gravity": (0, -170)}
flames = [
    *[gfx.Emitter.fire((x, y - 30), scale=0.3, rate=70, **FLAME) for x, y in art.TORCHES],
    gfx.Emitter.fire(art.places("F")[0] - (0, 19), scale=0.62, **FLAME),
]
burning = gfx.Particles(gfx.Composite(hint, sight), flames)

# The tops of the walls are above every flame, so they are drawn last and unlit.
roofed = gfx.Sprites(burning, **art.TOPS, color="#8488a8")
glow = gfx.Bloom(roofed, strength=0.45, radius=110, quality="medium")
camera = gfx.Camera((648, 342), zoom=0.98)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.3)), camera=camera)
