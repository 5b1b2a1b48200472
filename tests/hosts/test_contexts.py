"""Renderers in contexts that need no window: their own, and a plain moderngl program's."""

import gc
import os
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pytest

import gfx
from gfx.gpu import native
from gfx.gpu.context import create_headless
from hosts import plain_gl
from hosts.games import ART, BOTTOM_UP, SIZE, Moderngl

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these call libGL and fork")


@pytest.fixture
def game():
    before = native.current()
    ctx = create_headless()
    game = Moderngl(ctx)
    ctx.gc_mode = None
    game.framebuffer.use()
    yield game
    native.switch(native.current(), before)
    ctx.release()


def read(framebuffer):
    pixels = np.frombuffer(framebuffer.read(components=4), np.uint8)
    return pixels.reshape(framebuffer.height, framebuffer.width, 4)[::-1]


def in_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("how", ["given", "attached"])
def test_moderngl_keeps_its_state_its_cache_and_its_default_context(game, how):
    default = moderngl._store.default_context
    before = plain_gl.state()
    with gfx.Renderer(SIZE, game.ctx) if how == "given" else gfx.Renderer.attach(SIZE) as renderer:
        renderer.render(gfx.Image(game.texture, flip_y=True), 0).draw()
        assert (read(game.framebuffer) == ART[::-1]).all()
        assert (renderer.ctx is game.ctx) == (how == "given")
    with game.ctx.scope(game.framebuffer):  # It ends by restoring what moderngl believes.
        pass
    assert plain_gl.state() == before
    assert game.ctx.fbo is game.framebuffer and moderngl._store.default_context is default
    game.draw()
    assert (read(game.framebuffer) == ART).all()


@pytest.mark.parametrize("kind", plain_gl.BINDABLE)
def test_a_host_object_that_is_collected_during_a_frame_is_not_bound_again(game, kind):
    with gfx.Renderer.attach(SIZE) as renderer:
        delete = plain_gl.bind_new(kind)
        renderer.render(gfx.Solid(lambda time: (delete(), "red")[1]), 0).array()
        assert plain_gl.state()["error"] == 0


def test_attaching_never_takes_a_living_context_for_another(game):
    for _ in range(40):
        with gfx.Renderer.attach((1, 1)) as renderer, renderer.current():
            assert plain_gl.state()["error"] == 0


def test_a_driver_with_nothing_beyond_3_3_draws_with_a_depth_buffer():
    code = (
        "import gfx; line = gfx.Splines(gfx.Solid(), [gfx.polyline([(0, 4), (8, 4)])], 4);"
        "assert gfx.Renderer((8, 8)).render(line).array()[4, 4, 0] == 255"
    )
    strict = {
        "MESA_GL_VERSION_OVERRIDE": "3.3",
        "MESA_EXTENSION_OVERRIDE": "-GL_ARB_ES2_compatibility",
    }
    subprocess.run([sys.executable, "-c", code], env=os.environ | strict, check=True)


def test_a_frames_texture_serves_the_host_until_it_is_freed(game):
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        texture = renderer.render(gfx.Image(ART), 0).texture
        assert (read(game.ctx.framebuffer(texture)) == ART).all()
        texture.use(0)
    assert game.ctx.error == "GL_NO_ERROR"


def test_a_frame_keeps_its_pixels_when_the_host_draws_on(game):
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        frame = renderer.render(gfx.Image(game.texture), 0)
        game.texture.write(bytes(len(BOTTOM_UP)))
        assert frame.linear()[..., 3].min() == 1
        game.texture.release()
        with pytest.raises(gfx.GfxError, match="released"):
            gfx.Image(game.texture)


def test_textures_of_every_kind(game):
    ctx = game.ctx
    swizzled = ctx.texture(SIZE, 4, BOTTOM_UP)
    swizzled.swizzle = "BGR1"
    smooth = ctx.framebuffer(ctx.texture(SIZE, 4, samples=4))
    cases = [
        (swizzled, ART[..., 2::-1]),
        (ctx.texture(SIZE, 4, BOTTOM_UP, internal_format=0x8C43), ART[..., :3]),  # sRGB.
        (ctx.texture(SIZE, 1, ART[::-1, :, 0].tobytes()), ART[..., :1]),
        (smooth, ART[..., :3]),
    ]
    with gfx.Renderer(SIZE, ctx) as renderer:
        renderer.render(gfx.Image(ART), 0).draw(smooth)
        for source, expected in cases:
            assert (renderer.render(gfx.Image(source), 0).array()[..., :3] == expected).all()
        bright = ctx.texture((1, 1), 4, np.float16([9, 2, 0.5, 1]), dtype="f2")
        assert renderer.render(gfx.Image(bright), 0).linear()[9, 9].tolist() == [9, 2, 0.5, 1]
    assert ctx.error == "GL_NO_ERROR"


def test_a_hosts_picture_is_copied_once_on_its_way_to_bloom(game):
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        expected = renderer.render(gfx.Bloom(gfx.Image(ART)), 0).array()
        draws = renderer.stats.draw_calls
        frame = renderer.render(gfx.Bloom(gfx.Image(game.ctx.texture(SIZE, 4, BOTTOM_UP))), 0)
        assert renderer.stats.draw_calls == draws + 1
        assert (frame.array() == expected).all()


def test_a_framebuffer_is_premultiplied_as_blending_leaves_it(game):
    game.framebuffer.clear(0.4, 0.2, 0.0, 0.4)
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        pixel = renderer.render(gfx.Image(game.framebuffer), 0).array()[0, 0]
        texture = renderer.render(gfx.Image(game.framebuffer.color_attachments[0]), 0).array()[0, 0]
    assert pixel == pytest.approx([255, 128, 0, 102], abs=1) and texture.tolist() == [
        102,
        51,
        0,
        102,
    ]


@pytest.mark.parametrize("display", [False, True])
def test_a_headless_context_stays_current_only_where_no_window_can_mind(monkeypatch, display):
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0"} if display else {})
    native.switch(native.current(), None)
    with gfx.Renderer(SIZE) as renderer:
        renderer.render(gfx.Solid(), 0).array()
        assert (native.current() is None) == display
        with pytest.raises(gfx.GfxError, match="No OpenGL context is current"):
            gfx.Renderer.attach(SIZE)
    assert native.current() is None


def test_fits_viewports_and_blending(game):
    art, black = ART[:10, :20], (0, 0, 0)
    with gfx.Renderer((20, 10), game.ctx) as renderer:
        frame = renderer.render(gfx.Image(art), 0)
        game.draw()
        assert frame.draw(fit="integer") == (8, 12, 80, 40)
        pixels = read(game.framebuffer)
        assert (pixels[12:52, 8:88] == art.repeat(4, 0).repeat(4, 1)).all()
        assert (pixels[:12, :, :3] == black).all() and (pixels[:, 88:, :3] == black).all()
        assert frame.draw(fit="contain") == (0, 8, 96, 48)
        game.draw()
        frame.draw(viewport=(5, 0, 20, 10))
        expected = ART.copy()
        expected[-10:, 5:25] = art
        assert (read(game.framebuffer) == expected).all()
        game.draw()
        renderer.render(gfx.Solid((255, 255, 255, 51)), 0).draw(blend=True)
        assert np.abs(read(game.framebuffer)[..., :3] - (ART[..., :3] * 0.8 + 51)).max() <= 1
        for bad in ({"fit": "integr"}, {"viewport": (1, 2)}, {"target": "a"}, {"target": 999}):
            with pytest.raises(gfx.GfxError):
                renderer.render(gfx.Solid(), 0).draw(**bad)


@pytest.mark.parametrize("blend", [False, True])
def test_a_moving_picture_is_drawn_straight_into_the_host(game, blend):
    layer = np.dstack([ART[..., :3], ART[::-1, :, 1]])
    scene = gfx.Tonemap(gfx.Vignette(gfx.Image(layer), lambda time: time / 20))

    def shown(frame):
        game.framebuffer.clear(0.2, 0.4, 0.6, 1)
        frame.draw(blend=blend)
        return read(game.framebuffer).astype(int)

    with gfx.Renderer(SIZE, game.ctx) as renderer:
        costs = []
        for time in range(12):
            direct = shown(frame := renderer.render(scene, time))
            costs.append(renderer.stats)
        assert (costs[0].draw_calls, costs[-1].draw_calls) == (1, 0)
        assert costs[0].gpu_bytes - costs[-1].gpu_bytes == 4 * SIZE[0] * SIZE[1]
        assert abs(direct - shown(frame)).max() <= blend  # The second comes from a texture.
        assert blend or (direct == frame.array()).all()


def test_an_effect_that_takes_derivatives_stays_upright_in_a_host(game, tmp_path):
    code = "vec4 effect(vec4 c, vec2 p) { return vec4(dFdy(p.y), gfx_time * 0.1, 0.0, 1.0); }"
    (path := tmp_path / "slope.frag").write_text(code)
    scene = gfx.effect(path)(gfx.Solid())
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        for time in range(4):
            renderer.render(scene, time).draw()
            assert (read(game.framebuffer)[..., 0] == 255).all()


def test_a_given_standalone_context_need_not_be_current(game):
    other = create_headless()
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        assert (renderer.render(gfx.Image(game.texture), 0).array() == ART).all()
        mine = other.texture((1, 1), 4, b"mine")
        assert mine.read() == b"mine"
        with pytest.raises(gfx.GfxError, match="another OpenGL context"):
            renderer.render(gfx.Image(mine), 0)
    other.release()


def test_a_released_context_is_a_clear_error(game):
    renderer = gfx.Renderer(SIZE, game.ctx)
    game.ctx.release()
    with pytest.raises(gfx.GfxError, match="released"):
        renderer.render(gfx.Solid(), 0)
    renderer.close()
    with pytest.raises(gfx.GfxError, match=r"living moderngl\.Context"):
        gfx.Renderer(SIZE, game.ctx)


def test_a_renderer_dropped_in_another_thread_is_freed_by_the_next(game):
    textures = plain_gl.count_textures()
    held = [gfx.Renderer.attach(SIZE)]
    held[0].render(gfx.Image(ART), 0)
    in_thread(held.clear)
    assert plain_gl.count_textures() > textures
    gfx.Renderer.attach(SIZE).close()
    assert plain_gl.count_textures() == textures


def test_a_renderer_closed_away_from_its_context_is_freed_by_the_next(game):
    textures, attached = plain_gl.count_textures(), gfx.Renderer.attach(SIZE)
    attached.render(gfx.Image(ART), 0)
    with gfx.Renderer((1, 1)) as other, other.current():
        attached.close()
    gfx.Renderer.attach(SIZE).close()
    assert plain_gl.count_textures() == textures


def test_a_dropped_renderer_frees_its_context():
    renderer = gfx.Renderer(SIZE)
    frame = renderer.render(gfx.Image(ART), 0)
    pool, ctx, gone = renderer._device.pool, renderer._device.ctx, weakref.ref(renderer)
    del renderer
    assert (frame.array() == ART).all()
    del frame
    assert gone() is None and pool.nbytes == 0
    assert isinstance(ctx.mglo, moderngl.InvalidObject)


def test_renderers_take_turns(renderer):
    with gfx.Renderer((64, 48)) as other:
        red, blue = renderer.render(gfx.Solid("red"), 0), other.render(gfx.Solid("blue"), 0)
        for _ in range(2):
            assert red.texture.read()[:4] == bytes([255, 0, 0, 255]) == red.array()[0, 0].tobytes()
            assert blue.texture.read()[:4] == bytes([0, 0, 255, 255])
        with pytest.raises(gfx.GfxError, match="another OpenGL context"):
            renderer.render(gfx.Image(blue.texture), 0)


def test_a_headless_renderer_lends_its_context(renderer):
    renderer.resize(SIZE)
    ctx = renderer.ctx
    texture, target = ctx.texture(SIZE, 4, BOTTOM_UP), ctx.framebuffer(ctx.texture(SIZE, 4))
    renderer.render(gfx.Image(texture), 0).draw(target)
    assert (read(target) == ART).all()
    for thing in (texture, target.color_attachments[0], target):
        thing.release()


def test_a_headless_renderer_has_no_screen(renderer):
    with pytest.raises(gfx.GfxError, match="attach"):
        renderer.render(gfx.Solid(), 0).draw()
    with pytest.raises(gfx.GfxError, match="attach"):
        renderer.render(gfx.Image(gfx.SCREEN), 0)


def test_use_after_close_or_the_next_frame_is_a_clear_error():
    with gfx.Renderer((4, 4)) as renderer:
        first, second = renderer.render(gfx.Solid(), 0), renderer.render(gfx.Solid(), 0)
        with pytest.raises(gfx.GfxError, match="gone"):
            first.array()
    for use in (second.array, second.draw, lambda: renderer.render(gfx.Solid())):
        with pytest.raises(gfx.GfxError, match="closed"):
            use()
    renderer.close()


def test_the_wrong_thread_is_a_clear_error_and_each_may_have_its_own(renderer):
    frame = renderer.render(gfx.Solid("red"), 0)
    for use in (frame.array, renderer.close, lambda: renderer.render(gfx.Solid())):
        with pytest.raises(gfx.GfxError, match="thread"):
            in_thread(use)
    assert (in_thread(lambda: gfx.Renderer(SIZE).render(gfx.Image(ART)).array()) == ART).all()
    assert frame.array()[0, 0, 0] == 255


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_after_a_fork_is_a_clear_error(renderer):
    frame = renderer.render(gfx.Solid(), 0)
    if (child := os.fork()) == 0:
        status = 1
        try:
            for use in (frame.array, lambda: gfx.Renderer((1, 1))):
                with pytest.raises(gfx.GfxError, match="spawn"):
                    use()
            renderer.close()
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


def test_resizing_and_minimising_match_a_fresh_renderer(renderer, tmp_path):
    scene = gfx.Sprites(gfx.Image(ART), ART, position=(300, 200), rotation=10)
    for size in [(800, 600), (333, 777), (0, 0), (800, 0), (800, 600)]:
        renderer.resize(size)
        frame = renderer.render(scene, 0)
        if 0 in size:
            assert frame.array().shape == frame.linear().shape == (size[1], size[0], 4)
            assert frame.draw() == (0, 0, 0, 0)
            with pytest.raises(gfx.GfxError, match="no pixels"):
                frame.save(tmp_path / "nothing.png")
        else:
            with gfx.Renderer(size) as fresh:
                assert (frame.array() == fresh.render(scene, 0).array()).all()


@pytest.mark.parametrize("size", [(0, 0), (-1, 4), (4.5, 4), (10**6, 1), "big", None])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(ValueError, match="Renderer: size="):
        gfx.Renderer(size)


def test_memory_is_flat_through_resizes_and_rebuilt_scenes(game):
    held = []
    with gfx.Renderer(SIZE, game.ctx) as renderer:
        for number in range(1000):
            renderer.resize((20 + number // 10 % 50, 16))
            art = np.full((4, 4), number % 256, np.uint8)
            renderer.render(gfx.Sprites(gfx.Image(art), art, position=(number, 0)), 0).draw()
            if number % 500 == 499:
                held.append((renderer.stats.gpu_bytes, plain_gl.count_textures()))
    assert held[0] == held[1]


def test_dropped_passes_give_their_memory_back(renderer):
    plain = gfx.Solid()
    renderer.render(gfx.Sprites(plain, np.zeros((512, 512), np.uint8)), 0)
    gc.collect()
    renderer.render(plain, 0)
    renderer.render(plain, 0)
    assert renderer.stats.gpu_bytes < 512 * 512


def test_with_y_up_positions_are_from_the_bottom_and_pictures_stay_upright():
    art = ART[:6, :8]
    with gfx.Renderer((32, 24), y_up=True) as renderer:
        for scene in (
            gfx.Image(art, position=(3, 2)),
            gfx.Sprites(gfx.Solid("transparent"), art, position=(7, 5)),
        ):
            assert (renderer.render(scene, 0).array()[16:22, 3:11] == art).all()
        assert renderer.view.to_world((0, 24)).tolist() == [0, 0]
        sprites = gfx.Sprites(gfx.Solid(), art, position=(7, 5), normal_map=art)
        assert (renderer.render(sprites.normals, 0).array()[16:22, 3:11] == art).all()


def test_with_no_driver_the_error_says_what_to_install(tmp_path):
    nowhere = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    command = [sys.executable, "-c", "import gfx; gfx.Renderer((1, 1))"]
    message = subprocess.run(command, env=nowhere, capture_output=True, text=True).stderr
    assert "GfxError: Cannot make an OpenGL 3.3 context" in message and "apt install" in message


def test_with_y_up_every_effect_is_the_mirror_image():
    light = gfx.Light((14, 10), radius=70, size=3, direction=30, cone=100)
    lit = gfx.Lighting(
        gfx.Solid("white"), lights=[light], occluders=[gfx.Occluder.box(26.3, 14.1, 6, 9)]
    )
    curves = gfx.Splines(lit, [[(2, 40), (20, 20), (40, 60), (60, 30)]], width=3)
    sparks = gfx.Emitter((40, 8), rate=30, direction=60, gravity=(0, 40), size=5, seed=1)
    scene = gfx.Particles(curves, emitters=[sparks])
    with gfx.Renderer((64, 48)) as down, gfx.Renderer((64, 48), y_up=True) as up:
        difference = down.render(scene, 1).linear() - up.render(scene, 1).linear()[::-1]
    assert np.abs(difference).max() < 0.02
