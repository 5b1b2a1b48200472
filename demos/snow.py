"""Snow falls at three depths on a moonlit clearing, where every figure casts its own shadow."""

from pathlib import Path

import gfx
from gfx.demos.art import snow as art
from gfx.demos.art.clay import hollows

Valley = gfx.effect(Path(__file__).parent / "art" / "valley.frag")
young, grown, old = art.SPRUCES

# Nothing here moves, so the valley and its figures are drawn once and kept.
figures = [
    art.CABIN.at(870, 494, foot=480),
    art.LAMP.at(535, 556, 1.15),
    art.SNOWMAN.at(436, 590, 1.1, foot=594),
    art.FENCE.at(720, 530, 0.9, turn=False),
    art.FENCE.at(985, 566, turn=False),
    *[young.at(*at) for at in [(330, 432, 0.8), (610, 424, 0.7), (668, 436), (1150, 560, 0.8)]],
    *[grown.at(*at) for at in [(240, 452, 0.9), (985, 440), (1085, 462, 1.1), (30, 470)]],
    old.at(130, 530),
    old.at(1215, 500, 0.95),
    old.at(-10, 790, 1.3, tint="#607090"),
    old.at(1310, 810, 1.2, tint="#607090"),
]
clearing = gfx.Billboards(hollows(Valley(), figures, "#38486c"), figures, glow=3, filter="linear")

FLAME = {"color": "#ffa828", "falloff": "inverse", "flicker": 0.12}
lights = [  # The moon, the lamp, the open door, and what the snow throws back at the cabin.
    gfx.Sun(58, "#88b8e0", 0.36, size=2.5, elevation=50),
    gfx.Light((535, 560), 340, intensity=2.3, height=200, size=4, **FLAME),
    gfx.Light((900, 496), 280, intensity=2.6, height=85, size=3, direction=90, cone=220, **FLAME),
    gfx.Light((870, 530), 150, intensity=1.5, height=70, shadows=False, **FLAME),
]
lit = gfx.Lighting(clearing, lights, ambient="#445e90")

# Far flakes are small, slow and many. The nearest are few, fast and out of focus.
WIND = {"direction": 105, "color": "#c8dcff"}
weather = [
    gfx.Emitter.smoke((800, 288), scale=0.5, color="#8098c0", opacity=0.3, gravity=(-16, -14)),
    gfx.Emitter.snow(rate=190, size=(1, 2.2), speed=(22, 44), opacity=(0.2, 0.6), **WIND),
    gfx.Emitter.snow(rate=36, size=(2.5, 5), speed=(55, 95), **WIND),
    gfx.Emitter.snow(rate=2.5, size=(10, 22), speed=(130, 190), softness=1, opacity=0.3, **WIND),
]
glow = gfx.Bloom(gfx.Particles(lit, weather), strength=0.6, radius=160, quality="medium")
scene = gfx.Scene(gfx.Tonemap(gfx.Vignette(glow, strength=0.45)))
