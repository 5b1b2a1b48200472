"""Checks that `Billboards` draws a `SpriteList` as arcade itself does."""

import arcade
import numpy as np
import PIL.Image

import gfx

window = arcade.Window(200, 60, antialiasing=False)
pixels = np.random.default_rng(0).integers(0, 256, (12, 8, 4), np.uint8)
pixels[..., 3] = 255 * (pixels[..., 3] > 70)
plain = arcade.Texture(PIL.Image.fromarray(pixels))
turns = "flip_left_right flip_top_bottom rotate_90 rotate_180 rotate_270 transpose transverse"
textures = [plain, *(getattr(plain, turn)() for turn in turns.split())]

sprites = arcade.SpriteList()
sprites.extend([arcade.Sprite(each, 1, 20 + 20 * i, 10) for i, each in enumerate(textures)])
sprites.extend([arcade.Sprite(plain, 2, 20 + 36 * i, 40) for i in range(5)])
sprites[-1].angle, sprites[-2].scale_x, sprites[-3].visible = 90, -2, False
sprites[-4].color = arcade.color.RED

window.clear(arcade.color.BLACK)
sprites.draw(pixelated=True)
expected = np.asarray(arcade.get_image())[..., :3]
renderer = gfx.Renderer.attach(window.size, y_up=True)
drawn = renderer.render(gfx.Billboards(gfx.Solid("black"), sprites)).array()[..., :3]
assert expected.any() and (drawn == expected).all(), np.argwhere(drawn != expected)
