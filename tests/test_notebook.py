import io

import PIL.Image

import gfx


def test_a_pass_and_a_scene_show_themselves():
    for shown, size in [
        (gfx.Solid("red"), (1280, 720)),
        (gfx.Scene(gfx.Solid("red"), (9, 7)), (9, 7)),
    ]:
        image = PIL.Image.open(io.BytesIO(shown._repr_png_()))
        assert (image.size, image.getpixel((0, 0))) == (size, (255, 0, 0, 255))
