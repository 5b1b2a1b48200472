"""Saves what an example shows after a few frames: `first_frames NAME FILE`."""

import runpy
import sys

import PIL.Image

import gfx
from hosts.play import surface_pixels


def watched(show, look):
    def watch(frame, *arguments, **options):
        show(frame, *arguments, **options)
        if not next(frames):
            look(*arguments).save(path)
            sys.exit()

    return watch


def enlarged(surface):
    picture = PIL.Image.fromarray(surface_pixels(surface))
    return picture.resize((2 * picture.width, 2 * picture.height), PIL.Image.Resampling.NEAREST)


name, path, frames = sys.argv.pop(1), sys.argv.pop(1), iter([1, 0])
render = gfx.Renderer.render
gfx.Renderer.render = lambda renderer, scene: render(renderer, scene, 3.0)
gfx.Frame.copy_to = watched(gfx.Frame.copy_to, enlarged)
gfx.Frame.draw = watched(gfx.Frame.draw, lambda: sys.modules["arcade"].get_image().convert("RGB"))
runpy.run_module(f"gfx.demos.hosts.{name}", run_name="__main__")
