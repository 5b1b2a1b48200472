"""A pygame game that knows nothing of OpenGL. `test_windows.py` runs this."""

import numpy as np
import pygame
import pytest

import gfx
from gfx.gpu import native
from hosts.games import ART, SIZE


def play(screen, renderer):
    scene = gfx.Composite(gfx.Image(screen), over=gfx.Solid("red"), mode="multiply")
    for shift in range(3):
        art = np.roll(ART[..., :3], shift, axis=0)
        pygame.surfarray.blit_array(screen, art.swapaxes(0, 1))
        renderer.render(scene).copy_to(screen)
        pygame.display.flip()
        pygame.event.pump()
        assert (pygame.surfarray.array3d(screen).swapaxes(0, 1) == art * (1, 0, 0)).all()


def replacing_an_opengl_window_is_a_clear_error():
    pygame.display.init()
    with pytest.raises(gfx.GfxError, match="No OpenGL context is current"):
        gfx.Renderer.attach(SIZE)
    pygame.display.set_mode(SIZE, pygame.OPENGL)
    attached = gfx.Renderer.attach(SIZE)
    pygame.display.quit()
    with pytest.raises(gfx.GfxError, match="not current"):
        attached.render(gfx.Solid())
    pygame.display.init()
    pygame.display.set_mode(SIZE, pygame.OPENGL)
    with pytest.raises(gfx.GfxError, match=r"replaced|not current"):
        attached.render(gfx.Solid())
    attached.close()


if __name__ == "__main__":
    early = gfx.Renderer(SIZE)
    early.render(gfx.Solid()).array()
    for flags in (0, pygame.SCALED, pygame.RESIZABLE):
        pygame.display.init()
        screen = pygame.display.set_mode(SIZE, flags)
        pygame.display.flip()
        assert flags != pygame.SCALED or native.current(), "SDL should be using OpenGL here"
        with pytest.raises(gfx.GfxError, match=r"without pygame\.OPENGL"):
            gfx.Renderer.attach(SIZE)
        play(screen, early)
        with gfx.Renderer(screen.get_size()) as late:
            play(screen, late)
        scene = gfx.Image(screen)
        pygame.display.quit()
        with pytest.raises(gfx.GfxError, match="cannot be read"):
            early.render(scene)
    replacing_an_opengl_window_is_a_clear_error()
