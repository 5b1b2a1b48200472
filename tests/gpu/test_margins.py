import numpy as np
import pytest

import gfx
from gfx.core.kinds import Point, Whole
from gfx.gpu.base import Input


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    path = tmp_path_factory.mktemp("margins") / "world.frag"
    path.write_text("vec4 effect(vec4 c, vec2 pixel) { return vec4(gfx_world(pixel), 0.0, 1.0); }")

    class World(gfx.Generator):
        shader = path

    return World


class Fixed(gfx.Image):
    screen_fixed = True


class Peek(gfx.Pass):
    """Keeps its source as it was drawn, and shows it as any other reader gets it."""

    source: Input = gfx.required(doc="")
    margin: Whole = gfx.param(8, doc="")
    unused: Point = gfx.param((0, 0), doc="")

    def margins(self):
        return {self.source: self.margin}

    def draw(self, canvas):
        Peek.seen = canvas.read(canvas.whole(self.source))
        return canvas.picture(self.source)


def test_a_margin_shows_the_world_beyond_the_frame(renderer, world):
    camera = gfx.Camera((100, 50), zoom=2, rotation=90)
    renderer.render(Peek(world()), camera=camera)
    renderer.resize((64 + 16, 48 + 16))
    np.testing.assert_allclose(Peek.seen, renderer.render(world(), camera=camera).linear())


def test_a_margin_does_not_change_a_pass_for_its_other_readers(renderer, rounding, world):
    shared = gfx.Blur(world(), 3)
    plain = renderer.render(shared).linear()
    both = renderer.render(gfx.Composite(shared, Peek(shared), mode="add")).linear()
    np.testing.assert_allclose(both[..., :2], 2 * plain[..., :2], rtol=1e-7 + rounding)


def test_a_picture_fixed_to_the_screen_stays_in_its_place(renderer):
    pixels = np.random.default_rng(0).random((48, 64, 4), np.float32)
    shown = renderer.render(Peek(gfx.Composite(gfx.Solid("#0000"), Fixed(pixels)))).linear()
    np.testing.assert_allclose(Peek.seen, np.pad(pixels, [(8, 8), (8, 8), (0, 0)]), atol=1e-3)
    np.testing.assert_allclose(shown, pixels, atol=1e-3)


def test_margins_add_up(renderer, world):
    source = world()
    renderer.render(Peek(Peek(source, margin=3), margin=5))
    assert max(job.view.size for job in renderer._evaluator._jobs[source].values()) == (80, 64)


def test_a_wide_picture_is_kept_until_its_margin_changes(renderer, world):
    peek = Peek(world())
    renderer.render(peek)
    peek.unused = (1, 1)
    renderer.render(peek)
    assert renderer.stats.passes == 1
    peek.margin = 2
    renderer.render(peek)
    assert Peek.seen[0, 0, :2].tolist() == [-1.5, -1.5]


def test_an_inset_is_drawn_as_a_scene_of_its_own(renderer):
    class Corner(gfx.Effect):
        def insets(self):
            return {self.source: (20, 10)}

        def draw(self, canvas):
            return canvas.shade("read.frag", {"image": canvas.whole(self.source)})

    small = gfx.Vignette(gfx.Ramp(gfx.Perlin(8)))
    inset = renderer.render(Corner(small)).linear()[:10, :20]
    renderer.resize((20, 10))
    assert np.allclose(inset, renderer.render(small).linear(), atol=1e-3)
