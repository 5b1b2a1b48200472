"""A side-on Tiled level, whose slopes, torches and stained glass all come from the map."""

import tempfile

import gfx
from gfx.demos.art import cavern as art


def in_the_world(image):
    return gfx.Image(gfx.Bitmap(image), position=(0, 0), filter="nearest")


with tempfile.TemporaryDirectory() as folder:
    level = gfx.read_tiled(art.write(folder))
    tiles, walls = in_the_world(level.image()), level.occluders("Rock", "Glass", light_depth=22)

world = gfx.Sprites(
    tiles, art.HERO, position=art.walk, anchor=(0.5, 1), grid=(4, 1), filter="nearest",
    frame=lambda t: 7 * t % 4, flip_x=art.heads_left,
)  # fmt: skip
lantern = gfx.Light(art.lantern, 64, "#ffd090", 1.0, size=1.5, height=14)
lit = gfx.Lighting(
    world, [*level.lights(), lantern], walls, ambient="#343c68", haze=0.035,
    normals=in_the_world(art.NORMALS), emissive=in_the_world(art.GLOW),
)  # fmt: skip

pool = gfx.Water(
    lit, in_the_world(art.POOL), level=art.WATERLINE, color="#30a0c038", foam="#d0f8ff",
    reflection=0.25, ripple=1.2, refraction=1.3, glints=0.4, scale=18, pixel_size=1,
)  # fmt: skip

# The world is clear where the sky shows, so no light lands on the sky.
night = gfx.Composite(in_the_world(art.SKY), pool)
glow = gfx.Bloom(gfx.Particles(night, level.emitters()), strength=0.4, radius=50)
scene = gfx.Scene(gfx.Tonemap(glow), camera=gfx.Camera((320, 180), zoom=2))
