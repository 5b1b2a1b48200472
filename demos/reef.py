"""Glowing jellyfish and springy seaweed, all of them strokes of varying width and colour."""

import numpy as np

import gfx
from gfx.demos.art import reef as art


def corals(source, places, color, polyps):
    for seed, (x, y, size) in enumerate(places):
        system = gfx.LSystem("A", iterations=7, angle=18, shrink=0.84, lift=0.2, seed=seed + 4)
        look = {"width": size / 11, "color": color, "leaf_color": polyps, "leaf_intensity": 4}
        source = gfx.Tree(source, (x, y), size, 1, system, leaves=2 * size, leaf_size=2.2, **look)
    return source


# The seabed stands still, so it is drawn once and kept.
hills = art.Ridge(
    level=600, mound=(120, 260, 90), swell=90, top="#073052", bottom="#04142e", seed=2
)
reef = corals(
    gfx.Solid("transparent"),
    [(425, 700, 175), (985, 700, 150)],
    ["#1c0a34", "#8c1c60", "#ff6c6c"],
    "#ffb070",
)
reef = corals(reef, [(585, 705, 105), (850, 712, 95)], ["#06142c", "#0c5c8c", "#28c4e0"], "#70ffe0")
reef = art.Ridge(
    reef,
    level=682,
    mound=(160, 300, 50),
    swell=46,
    scale=130,
    depth=18,
    mottle=0.7,
    top="#12506c",
    bottom="#020816",
    seed=5,
)

fish = gfx.Splines(
    art.Water(), **art.school(130, (300, 215), (200, 70)), color="#063458", opacity=0.75
)
weed = art.seaweed(1, np.linspace(0, 1280, 60), 640, 270, 11)
far = gfx.Composite(gfx.Splines(fish, **weed, color="#05284a", opacity=0.55), hills)
weed = art.seaweed(2, np.repeat([60, 170, 280, 1190], 6), 690, 380, 18)
kelp = gfx.Splines(far, **weed, color_along=("#03141f", "#095058", "#38b89c"))
water = gfx.Composite(kelp, reef)

swarm = art.Jellyfish(
    (1190, 110, 20, -0.2, 0.3, 0.35, "#3c78ff", "#a0dcff"),
    (650, 105, 15, 0.3, 0.6, 0.35, "#3c78ff", "#a0dcff"),
    (620, 450, 17, 0.1, 0.9, 0.35, "#3c78ff", "#a0dcff"),
    (490, 290, 52, -0.25, 0.45, 1, "#18b4ff", "#b0fff4"),
    (1065, 320, 44, 0.12, 0.2, 1, "#ff6a2c", "#ffe0a0"),
    (850, 190, 108, 0.3, 0.75, 1, "#c83cff", "#ffa8d0"),
)
FADE = "white", "#ffffff60", "transparent"
DOME = "#ffffff40", "#ffffff70", "#ffffffb0", "white"
trails = swarm.trails()
widths = swarm.profiles((art.THREADS, np.ones(49)), (art.ARMS, art.frills(art.ARMS)))
parts = (art.THREADS, 0.011, 1.1, False), (art.ARMS, 0.22, 0.75, False)
jelly = swarm.glow(water, trails, *parts, width_along=widths, color_along=FADE)
parts = (art.THREADS, 0.02, 2.5, True), (art.ARMS, 0, 0, False)
sparks = {"dash": (0, 61), "dash_offset": lambda t: -14 * t}
jelly = swarm.glow(jelly, trails, *parts, color_along=FADE, **sparks)
# Faint, wide strokes pile up toward the bell's edge, as a membrane seen edge on does.
widths = swarm.profiles(
    (art.MEMBRANE, (0.6, 0.9, 1, 0.9)), (art.RIBS, (0, 0.8, 1, 1)), (art.PETALS, (0.1, 1, 0.8, 0))
)
parts = (
    (art.MEMBRANE, 0.17, 0.1, False),
    (art.RIBS, 0.012, 0.6, True),
    (art.PETALS, 0.13, 0.75, True),
)
jelly = swarm.glow(jelly, swarm.bells(), *parts, width_along=widths, color_along=DOME, cap="butt")
jelly = swarm.glow(jelly, swarm.rims(), (1, 0.02, 2.5, False), (art.BEADS, 0.039, 7, True))

plankton = gfx.Emitter(
    (640, 360), rate=30, lifetime=(5, 9), speed=(2, 9), size=(1.5, 4.5), blend="add", seed=1,
    color=["transparent", "#70c8ff", "transparent"], shape="box", extent=(1280, 720), prewarm=6,
)  # fmt: skip
weed = art.seaweed(3, np.repeat([-10, 1290], 6), 760, 520, 34)
near = gfx.Splines(
    gfx.Particles(jelly, emitters=[plankton]), **weed, color_along=("#020814", "#052430")
)
glow = gfx.Bloom(near, strength=0.8, radius=160)
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.4)))
