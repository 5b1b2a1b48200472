import gc
import weakref

import numpy as np
import pytest

import gfx
from gfx.gpu.base import Input
from gfx.gpu.pool import IDLE_FRAMES


class Counted(gfx.Pass):
    """Draws its source into a target of its own, and counts how often."""

    source: Input = gfx.required(doc="Any picture.")
    knob: float = gfx.param(0.0, doc="Something to change.")

    def draw(self, canvas):
        RUNS.append(self.origin)
        target = canvas.target()
        canvas.paint(target, canvas.picture(self.source))
        return gfx.Picture.of(target)


class Wash(gfx.Pass):
    """Draws over its source."""

    source: Input = gfx.required(doc="Any picture.")
    amount: float = gfx.param(0.1, doc="The grey to add.")

    def draw(self, canvas):
        target = canvas.over(self.source)
        grey = canvas.shade("solid.frag", {"color": (*[self.amount] * 3, 0.0)})
        canvas.paint(target, grey, "add")
        return gfx.Picture.of(target)


RUNS = []


@pytest.fixture(autouse=True)
def _count_afresh():
    RUNS.clear()


@pytest.fixture(scope="module")
def effects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("effects")
    bodies = {
        "gain": "vec4(color.rgb * amount, color.a)",
        "clock": "vec4(vec3(gfx_time * amount), 1.0)",
        "shift": "gfx_sample(pixel + vec2(amount, 0.0))",
    }
    for name, body in bodies.items():
        (folder / f"{name}.frag").write_text(
            f"uniform float amount = 1.0;\nvec4 effect(vec4 color, vec2 pixel) {{ return {body}; }}"
        )
    return {name: gfx.effect(folder / f"{name}.frag") for name in bodies}


def red(frame):
    return float(frame.linear()[0, 0, 0])


def chain(kind, source, count, **values):
    for _ in range(count):
        source = kind(source, **values)
    return source


def test_a_shared_pass_runs_once(renderer):
    shared = Counted(gfx.Solid("red"))
    left, right = Counted(shared), Counted(shared)
    frame = renderer.render(gfx.Composite(left, right, mode="add"), 0)
    assert red(frame) == 2
    assert sorted(map(id, RUNS)) == sorted(map(id, (shared, left, right)))


def test_an_unchanged_scene_runs_nothing_however_time_passes(renderer):
    scene = gfx.Ramp(Counted(gfx.Solid(lambda t: "grey")))
    first = renderer.render(scene, 0).array()
    again = renderer.render(scene, 5).array()
    assert (renderer.stats.passes, renderer.stats.draw_calls) == (0, 0)
    assert (first == again).all()


def test_only_the_changed_branch_runs_again(renderer):
    still, moving = Counted(gfx.Solid("red")), Counted(gfx.Solid("blue"), knob=lambda t: t)
    scene = gfx.Composite(still, moving)
    for time in range(20):
        renderer.render(scene, time)
    assert (RUNS.count(still), RUNS.count(moving)) == (1, 20)


def test_a_pass_that_comes_to_rest_is_kept_again(renderer):
    first = Counted(gfx.Solid(), knob=lambda t: min(t, 5))
    scene = Counted(first, knob=lambda t: t)
    for time in range(20):
        renderer.render(scene, time)
    assert RUNS.count(first) == 7


def test_reading_the_time_makes_everything_downstream_follow_it(renderer, effects):
    scene = Counted(Counted(effects["clock"](gfx.Solid())))
    assert [red(renderer.render(scene, time)) for time in (1, 2, 2, 1)] == [1, 2, 2, 1]
    assert len(RUNS) == 6


def test_five_effects_and_the_encoding_take_one_draw(renderer, effects):
    scene = chain(effects["gain"], gfx.Solid("white"), 5, amount=0.5)
    frame = renderer.render(scene, 0)
    assert (renderer.stats.passes, renderer.stats.draw_calls) == (6, 1)
    assert red(frame) == 1 / 32


def test_an_effect_that_reads_neighbours_gets_its_source_drawn(renderer, effects):
    pixels = np.random.default_rng(0).random((48, 64, 3), np.float32)
    scene = effects["shift"](effects["gain"](gfx.Image(pixels), amount=2), amount=3)
    shifted = renderer.render(scene, 0).linear()
    assert renderer.stats.draw_calls == 2
    assert shifted[:, :-3, :3] == pytest.approx(2 * pixels[:, 3:], abs=2e-3)


def test_a_run_too_long_for_one_shader_is_split(renderer):
    scene = gfx.Solid()
    for _ in range(40):
        scene = gfx.Composite(scene, gfx.Solid("red"), mode="add", opacity=0.5)
    assert red(renderer.render(scene, 0)) == 20


def test_a_chain_deeper_than_pythons_stack_renders(renderer):
    assert red(renderer.render(chain(Counted, gfx.Solid("red"), 1500), 0)) == 1


def test_drawing_over_a_picture_never_spoils_one_that_is_wanted_again(renderer):
    base = Wash(gfx.Solid(), amount=lambda t: min(t, 4))
    top = Wash(Wash(base, amount=lambda t: t), amount=1)
    for time in range(9):
        assert red(renderer.render(top, time)) == min(time, 4) + time + 1
    both = gfx.Composite(top, Wash(base, amount=2), mode="add")
    for time in range(5):
        assert red(renderer.render(both, time)) == 3 * time + 3


def test_moving_layers_share_one_target(renderer):
    scene = chain(Wash, gfx.Solid(), 6, amount=lambda t: t)
    for time in range(4):
        renderer.render(scene, time)
    assert renderer.stats.draw_calls == 6 + 1


def test_a_long_chain_holds_no_more_memory_than_a_short_one():
    held = []
    for length in (10, 60):
        with gfx.Renderer((64, 48)) as renderer:
            scene = chain(Counted, gfx.Solid(lambda t: (t / 9, 0.0, 0.0)), length)
            for time in range(5):
                renderer.render(scene, time)
            held.append(renderer.stats.gpu_bytes)
    assert held[0] == held[1]


def test_of_a_still_branch_only_the_last_picture_stays_in_memory():
    held = []
    for length in (1, 12):
        with gfx.Renderer((64, 48)) as renderer:
            scene = Counted(chain(Counted, gfx.Solid(), length), knob=lambda t: t)
            for time in range(3 * IDLE_FRAMES):
                renderer.render(scene, time)
            held.append((renderer.stats.passes, renderer.stats.gpu_bytes))
    assert held[0] == held[1]


def test_a_dropped_scene_gives_its_memory_back():
    with gfx.Renderer((64, 48)) as renderer:
        plain = gfx.Solid()
        for _ in range(IDLE_FRAMES + 2):  # Until the buffers that Zink uploads through are freed.
            renderer.render(plain, 0)
        least = renderer.stats.gpu_bytes
        scene = chain(Counted, gfx.Image(np.zeros((500, 500, 4), np.uint8)), 3)
        renderer.render(scene, 0)
        assert renderer.stats.gpu_bytes > least + 1_000_000
        del scene
        RUNS.clear()
        gc.collect()
        renderer.render(plain, 0)
        assert renderer.stats.gpu_bytes < 500 * 500 * 4
        for _ in range(IDLE_FRAMES + 1):
            renderer.render(plain, 0)
        assert renderer.stats.gpu_bytes == least


def test_a_pass_that_fails_leaves_the_renderer_working(renderer):
    class Broken(gfx.Pass):
        def draw(self, canvas):
            return canvas.shade("solid.frag", {"colour": (1, 1, 1, 1)})

    for _ in range(2):
        with pytest.raises(gfx.GfxError, match=r"no value for uniform 'color'.*'colour'"):
            renderer.render(Counted(Broken()), 0)
    assert red(renderer.render(Counted(gfx.Solid("red")), 0)) == 1


def test_two_renderers_share_a_scene(renderer):
    scene = Counted(gfx.Solid(gfx.Keyframes({0: "black", 4: "red"})))
    with gfx.Renderer((8, 8)) as other:
        for _ in range(3):
            assert (red(renderer.render(scene, 1)), red(other.render(scene, 3))) == (0.25, 0.75)


def test_one_name_can_be_a_number_in_one_stage_and_an_input_in_the_next(
    renderer, effects, tmp_path
):
    (tmp_path / "add.frag").write_text(
        "uniform sampler2D amount;\n"
        "vec4 effect(vec4 color, vec2 pixel) { return color + gfx_sample(amount, pixel); }"
    )
    dimmed = effects["gain"](gfx.Solid("red"), amount=0.25)
    scene = gfx.effect(tmp_path / "add.frag")(dimmed, amount=gfx.Solid("red"))
    assert red(renderer.render(scene, 0)) == 1.25


class Level:
    """Its scene has a function that refers back to it, as a game's methods do."""

    def __init__(self, kind):
        walls, ground = [gfx.Occluder.box(0, 0, 4, 4, position=self.crate)], gfx.Solid()
        self.scene = {
            "shadows": gfx.Lighting(ground, [gfx.Light()], walls),
            "sight": gfx.FieldOfView(ground, (9, 9), walls, memory=0.5),
            "collisions": gfx.Particles(ground, [gfx.Emitter(occluders=walls)]),
            "pulls": gfx.Particles(ground, [gfx.Emitter(attractors=[gfx.Attractor(self.crate)])]),
        }[kind]

    def crate(self, time):
        return 20, 20


@pytest.mark.parametrize("kind", ["shadows", "sight", "collisions", "pulls"])
def test_a_level_that_its_own_functions_refer_to_is_freed(renderer, kind):
    level, menu = Level(kind), gfx.Solid()
    for time in (0.1, 0.2):
        renderer.render(level.scene, time)
    level = weakref.ref(level)
    for time in range(2 * IDLE_FRAMES + 1):
        renderer.render(menu, time)
    gc.collect()
    assert not level()


def test_a_scene_keeps_nothing_of_a_renderer_that_has_gone():
    scene, renderer = gfx.Particles(gfx.Solid(), [gfx.Emitter()]), gfx.Renderer((8, 8))
    renderer.render(scene, 1)
    assert scene.emitters[0]._states
    del renderer
    gc.collect()
    assert not scene.emitters[0]._states


def test_a_vertex_shader_reads_what_was_last_drawn_to_a_reused_texture(renderer, tmp_path):
    shaders = {
        "slow.frag": "out vec4 o; void main() { o = texelFetch(image, ivec2(0), 0);"
        " for (int i = 0; i < 40; i++) o = sin(o + gl_FragCoord); }",
        "plain.frag": "uniform float level; out vec4 o; void main() { o = vec4(level); }",
        "fetch.vert": "flat out vec4 v; void main() { v = texelFetch(image, ivec2(0), 0);"
        " gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }",
        "fetch.frag": "flat in vec4 v; out vec4 o; void main() { o = v; }",
    }
    for name, code in shaders.items():
        (tmp_path / name).write_text(f"uniform sampler2D image;\n{code}")

    class Reuses(gfx.Pass):
        def draw(self, canvas):
            image, result = canvas.target(clear=(0, 0, 0, 0)), canvas.target()
            values = {"image": image, "level": canvas.time}
            canvas.fill(canvas.target((512, 512)), tmp_path / "slow.frag", values)
            for target in image, canvas.target((4, 4)):
                canvas.fill(target, tmp_path / "plain.frag", values)
            canvas.draw(result, tmp_path / "fetch.vert", tmp_path / "fetch.frag", values)
            return gfx.Picture.of(result)

    for level in (0.25, 0.5, 0.75):
        assert (renderer.render(Reuses(), level).linear() == level).all()
