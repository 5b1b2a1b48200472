"""A logo and a word written in neon, with sparks at the pen: SVG, text, shapes and draw-on."""

from functools import lru_cache
from pathlib import Path

import numpy as np

import gfx

LOGO = Path(__file__).parent / "art" / "fox.svg"
ORANGE, TEAL, PINK = "#ff6a18", "#18d8ff", "#ff2a8a"

ring, fox, head = (gfx.svg_paths(LOGO, id=part) for part in ("ring", "fox", "head"))
letters = gfx.text_paths("FOXFIRE", None, 200, (640, 628), align="center", spacing=22, split=True)
word = [path for letter in letters for path in letter]
tubes = ring + fox + word
colors = [TEAL] * len(ring) + [ORANGE] * len(fox) + [PINK] * len(word)
written = gfx.Keyframes(
    [(0, 0, (0.3, 0.6, 0.6, 1)), (3.6, 1), (9, 1, "in_out"), (10, 0)], loop=True
)


@lru_cache(maxsize=16)  # A light and two emitters ask for the same times.
def pen(time):
    return gfx.point_along(tubes, written(time))


def writing(time):
    """1 while the pen moves forward."""
    return float(written(time + 0.01) > written(time))


# Lamps along the tubes light the wall, each from when the pen has passed it.
shares = np.linspace(0, 1, 90)
lamps = gfx.point_along(tubes, shares)
knots = np.concatenate(tubes)
nearest = np.linalg.norm(lamps[:, None] - knots, axis=-1).argmin(axis=1)
lamp_colors = np.repeat(colors, [len(tube) for tube in tubes])[nearest].tolist()
lights = [
    gfx.Lights(
        lamps,
        300,
        lamp_colors,
        lambda t: 0.26 * np.clip((written(t) - shares) * 40, 0, 1),
        "inverse_square",
        height=40,
    ),
    gfx.Light(pen, 420, "#ffd0a0", lambda t: 3 * writing(t), "inverse_square", height=30),
]
slabs = gfx.Ramp(gfx.Worley(92, "edge", warp=5, seed=4), ["black", "#c0c0c0", "white"], 0, 0.09)
stone = gfx.Composite(slabs, gfx.Perlin(34, 5, gain=0.6), "multiply", 0.7)
wall = gfx.Ramp(stone, ["#08080e", "#585868", "#8c8890"], mix="oklab")
shadows = gfx.Splines(
    gfx.Solid("transparent"), [tube + np.array([3, 9]) for tube in tubes], 9, "black"
)
wall = gfx.Composite(wall, gfx.Blur(shadows, 4), opacity=0.8)
sign = gfx.Lighting(wall, lights, ambient="#242c54", normals=gfx.Normals(stone, 6))

# Enamel plates lie behind the tubes, and the glass shows dark until it is lit.
enamel = [gfx.Fill(["#180608", "#7a2408"], "radial", (0.5, 0.75), (0.5, 0), mix="oklab")]
enamel += [gfx.Fill(["#0c0420", "#500830"], mix="oklab")] * len(letters)
sign = gfx.Shapes(sign, [head, *letters], fills=enamel, intensity=lambda t: 0.1 + 0.9 * written(t))
sign = gfx.Splines(sign, tubes, 4, "#3c3850")
for width, intensity in (4.5, 2.6), (1.6, 14):
    sign = gfx.Splines(sign, tubes, width, colors, intensity=intensity, end=written, in_order=True)

sparks = gfx.Emitter.sparks(
    pen,
    rate=lambda t: 1200 * writing(t),
    size=(0.8, 1.8),
    speed=(60, 620),
    lifetime=(0.1, 0.7),
    spread=360,
)
flare = gfx.Emitter(
    pen,
    rate=lambda t: 240 * writing(t),
    speed=0,
    lifetime=0.03,
    size=16,
    color="#ffd8b0",
    intensity=6,
)
glow = gfx.Bloom(gfx.Particles(sign, [sparks, flare]), strength=0.25, radius=120)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.6)))
