"""Makes passes and scenes show themselves in Jupyter.

The method is attached here, because the renderer that it needs is built on those two classes.
"""

from gfx.gpu.base import Pass
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene

TIME = 3.0
"""In seconds: late enough for emitters to have filled."""


def _repr_png_(self: Pass | Scene) -> bytes:
    scene = self if isinstance(self, Scene) else Scene(self)
    with Renderer(scene.at(TIME).size) as renderer:
        return renderer.render(scene, TIME)._repr_png_()


for shown in (Pass, Scene):
    shown._repr_png_ = _repr_png_  # type: ignore[union-attr]
