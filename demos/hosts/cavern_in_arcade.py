"""A side-on Tiled level in arcade: walk with the arrow keys, and jump with the space bar."""

import tempfile

import arcade
import PIL.Image

import gfx
from gfx.demos.art import cavern as art


class Window(arcade.Window):
    def __init__(self, path):
        super().__init__(2 * art.SIZE[0], 2 * art.SIZE[1], "Cavern: arrow keys and space")
        self.world = arcade.Scene.from_tilemap(arcade.load_tilemap(path, 2, use_spatial_hash=True))
        self.sky = arcade.Texture(PIL.Image.fromarray(art.SKY))
        self.hero = arcade.Sprite(
            arcade.Texture(PIL.Image.fromarray(art.HERO[:, :22])), 2, 800, 170
        )
        self.world.add_sprite("Hero", self.hero)
        self.physics = arcade.PhysicsEnginePlatformer(self.hero, walls=self.world["Rock"])

        level = gfx.read_tiled(path, y_up=True, scale=2)
        lights = [*level.lights(), gfx.Light(lambda t: self.hero.position, 140, "#ffd090", size=3)]
        self.layer = self.ctx.framebuffer(color_attachments=[self.ctx.texture(self.size)])
        walls = level.occluders("Rock", "Glass")
        lit = gfx.Lighting(gfx.Image(self.layer), lights, walls, ambient="#282c50")
        self.effects = gfx.Bloom(gfx.Particles(lit, level.emitters()))
        self.renderer = gfx.Renderer.attach(self.size, y_up=True)

    def on_key_press(self, key, modifiers):
        if key == arcade.key.SPACE and self.physics.can_jump():
            self.physics.jump(12)
        self.hero.change_x += 4 * ((key == arcade.key.RIGHT) - (key == arcade.key.LEFT))

    def on_key_release(self, key, modifiers):
        self.hero.change_x -= 4 * ((key == arcade.key.RIGHT) - (key == arcade.key.LEFT))

    def on_update(self, delta_time):
        self.physics.update()

    def on_draw(self):
        with self.layer.activate():
            self.layer.clear()
            self.world.draw(pixelated=True)
        arcade.draw_texture_rect(self.sky, self.rect, pixelated=True)
        self.renderer.render(self.effects).draw(blend=True)


with tempfile.TemporaryDirectory() as folder:
    Window(art.write(folder)).run()
