"""A 3/4-view pygame game: walk with the arrow keys. The marked lines are all that gfx adds."""

import pygame

import gfx
from gfx.demos.art import village as art


def surface(pixels):
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA").convert_alpha()


class Thing(pygame.sprite.Sprite):
    def __init__(self, image, position, emissive=None, roof=None, **_):
        super().__init__()
        self.image, self.roof = surface(image), roof
        self.glow = None if emissive is None else surface(emissive)
        self.rect = self.image.get_rect(topleft=position)


pygame.display.init()
pygame.display.set_caption("Village: walk with the arrow keys")
screen = pygame.display.set_mode(art.SIZE, pygame.SCALED | pygame.RESIZABLE)
ground, pond, clock = surface(art.GROUND), surface(art.WATER), pygame.time.Clock()
steps = [surface(sheet.color) for sheet in art.HERO]
sprites = pygame.sprite.Group(*[Thing(**figure) for figure in art.SCENERY])
sprites.add(hero := Thing(**art.figure(art.HERO[0], *art.stroll(3))))

figures = gfx.Billboards(gfx.Image(screen), glow=3)  # gfx
sun = gfx.Sun(direction=-14, elevation=18, color="#ff9060", intensity=0.4)  # gfx
lamps = gfx.Lights([*art.LAMPS, art.FIRE], 130, "#ffb060", 4, "inverse", height=36)  # gfx
lantern = gfx.Light(lambda t: hero.rect.midbottom, 60, "#ffc078", 0.8, height=18)  # gfx
lit = gfx.Lighting(figures, [sun, lamps, lantern], ambient="#44549c")  # gfx
scene = gfx.Tonemap(gfx.Bloom(gfx.Water(lit, gfx.Image(pond), sky="#303868"), strength=0.8))  # gfx
renderer = gfx.Renderer(screen.get_size())  # gfx

while not pygame.event.get(pygame.QUIT):
    pygame.event.clear()
    keys = pygame.key.get_pressed()
    step = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    hero.rect.move_ip(step)
    hero.image = steps[any(step) * pygame.time.get_ticks() // 140 % 4]

    screen.blit(ground, (0, 0))
    figures.clear()  # gfx
    figures.extend(sprites, roof=lambda s: s.roof, emissive=lambda s: s.glow)  # gfx
    renderer.render(scene).copy_to(screen)  # gfx
    pygame.display.flip()
    clock.tick(60)
