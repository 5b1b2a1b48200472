"""Dusk turns to a rainy night in a 3/4 view: billboards, their shadows, and a pond."""

import gfx
from gfx.demos.art import village as art


def over_the_evening(dusk, night):
    return gfx.Keyframes({0: dusk, 5.5: night, 16: night}, "smooth", loop="pingpong")


def in_the_world(image):
    return gfx.Image(gfx.Bitmap(image), position=(0, 0), filter="nearest")


figures = gfx.Billboards(in_the_world(art.GROUND), art.figures, glow=over_the_evening(2, 3))

sun = gfx.Sun(
    direction=-14, color="#ff9060", intensity=over_the_evening(0.9, 0), size=0.7,
    elevation=over_the_evening(24, 14),
)  # fmt: skip
FLAME = {"size": 1.2, "flicker": 0.12}
lamps = gfx.Lights(
    art.LAMPS, 118, "#ffb060", over_the_evening(3, 4.5), "inverse", height=art.LAMP_HEIGHT, **FLAME
)
windows = gfx.Lights(art.DOORSTEPS, 44, "#ffa850", 0.6, height=10, shadows=False)
fire = gfx.Light(art.FIRE, 120, "#ff9c50", 4.5, "inverse", height=22, size=2, flicker=0.3)
lantern = gfx.Light(art.stroll, 60, "#ffc078", 0.8, height=18, **FLAME)
lit = gfx.Lighting(
    figures, [sun, lamps, windows, fire, lantern], normals=in_the_world(art.GROUND_NORMALS),
    ambient=over_the_evening("#5864b0", "#384a8c"),
)  # fmt: skip

rain = over_the_evening(0.25, 1)
pond = gfx.Water(
    lit, in_the_world(art.WATER), reflection=0.55, sky=over_the_evening("#484878", "#182448"),
    ripple=1.2, scale=20, rain=rain, pixel_size=1,
)  # fmt: skip
SMOKE = {"scale": 0.22, "color": "#787090", "opacity": 0.4}
weather = gfx.Particles(
    pond,
    [
        gfx.Emitter.fire(position=art.FIRE, scale=0.2, foot=art.FIRE[1] + 7, seed=1),
        *[gfx.Emitter.smoke(position=at, seed=at[0], **SMOKE) for at in art.CHIMNEYS],
        gfx.Emitter.rain(scale=0.35, rate=lambda t: 900 * rain(t), opacity=(0.05, 0.2), seed=2),
    ],
)
glow = gfx.Bloom(weather, strength=0.9, radius=60)
camera = gfx.Camera((320, 180), zoom=2)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.3)), camera=camera)
