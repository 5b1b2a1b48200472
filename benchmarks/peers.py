"""The peers' side of each race. None needs a display, and none is a dependency of gfx."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

import moderngl
import numpy as np

from benchmarks import inputs
from benchmarks.harness import HD, STEP, Measure, Side, open_screen, with_ending
from benchmarks.inputs import BOX, GROUND


def side_on(ctx: Any, driver: str, measure: Measure, draw: Any) -> Side:
    """For a moderngl or arcade context, whose screen the peer draws to."""
    frame = with_ending(draw, measure, ctx.finish, lambda: ctx.screen.read(components=4))
    return Side(frame, driver)


def arcade_lights(measure: Measure, count: int, radius: float) -> Side:
    os.environ["ARCADE_HEADLESS"] = "True"
    for name in ("x11_xinput", "x11_xinput_tablet"):  # Importing these asks for a display.
        stub = ModuleType(f"pyglet.input.linux.{name}")
        stub.get_devices = stub.get_tablets = list
        sys.modules[stub.__name__] = stub
    import arcade
    import pyglet.gl
    from arcade.future.light import Light, LightLayer

    if measure is Measure.CPU:
        for name in ("glDrawArraysInstanced", "glDrawElementsInstanced", "glClear"):
            setattr(pyglet.gl, name, lambda *_: None)
    ctx = arcade.Window(*HD, antialiasing=False).ctx
    layer, positions = LightLayer(*HD), inputs.light_positions(count)
    layer.set_background_color(GROUND)
    layer.extend([Light(0, 0, radius, color, "soft") for color in inputs.colors(count)])

    def draw(number: int) -> None:
        for light, position in zip(layer, positions(number), strict=True):
            light.position = position
        with layer:
            pass
        layer.draw(ambient_color=(20, 20, 30))

    return side_on(ctx, ctx.info.RENDERER, measure, draw)


def pygame_blits(measure: Measure, count: int) -> Side:
    import pygame

    screen, (images, corners) = pygame.Surface(HD, depth=32), inputs.figures(count)

    def frame(number: int) -> None:
        pairs = sorted(zip(images, corners(number), strict=True), key=lambda pair: pair[1][1])
        screen.blits(pairs, doreturn=False)

    return Side(frame)


def open_pyluxel() -> tuple[moderngl.Context, Any]:
    import pyluxel

    ctx = open_screen(HD)
    ctx._screen = ctx.fbo  # PyLuxel draws to `ctx.screen`, which a standalone context lacks.
    return ctx, pyluxel.Renderer(ctx, *HD, *HD, clear_color=tuple(c / 255 for c in GROUND))


def pyluxel_shadows(measure: Measure, count: int, radius: float, boxes: int) -> Side:
    from pyluxel import LightingSystem, SpriteBatch

    ctx, renderer = open_pyluxel()
    batch, system = SpriteBatch(ctx, renderer.sprite_prog), LightingSystem(ctx, renderer.light_prog)
    system.set_renderer(renderer)
    white = ctx.texture((1, 1), 4, b"\xff" * 4)
    for color in inputs.colors(count):
        system.add(0, 0, radius, tuple(c / 255 for c in color), cast_shadows=True)
    positions, centers = inputs.light_positions(count), inputs.box_centers(boxes)

    def draw(number: int) -> None:
        for light, position in zip(system.lights, positions(number), strict=True):
            light.set_position(*position)
        renderer.begin_scene()
        renderer.begin_shadow_casters()
        batch.begin(white)
        for x, y in centers(number):
            batch.draw(x - BOX / 2, y - BOX / 2, BOX, BOX)
        batch.end()
        renderer.begin_lights()
        system.render()
        renderer.combine()
        renderer.blit_to_screen(renderer.combine_texture)

    return side_on(ctx, ctx.info["GL_RENDERER"], measure, draw)


def pyluxel_bloom(measure: Measure) -> Side:
    from pyluxel import PostFX

    ctx, renderer = open_pyluxel()
    renderer.combine_texture.write(inputs.night())
    effects = PostFX(vignette=0.0, bloom=0.5, tone_mapping="aces")
    return side_on(ctx, ctx.info["GL_RENDERER"], measure, lambda _: renderer.post_process(effects))


def love_particles(measure: Measure, count: int) -> Side:
    """LÖVE runs particles.lua, which draws a frame for each line that it is sent."""
    if measure is Measure.CPU:
        os.environ["GALLIUM_NOOP"] = "1"  # Mesa takes each call and draws nothing.
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("particles.lua"), Path(folder, "main.lua"))
        Path(folder, "conf.lua").write_text("function love.conf(t) t.modules.audio = false end")
        love = subprocess.Popen(
            ["love", folder, *map(str, (count, inputs.PARTICLE_LIFE, STEP, measure))],
            env=os.environ | {"SDL_VIDEODRIVER": "offscreen"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        driver = love.stdout.readline().strip()
    cpu_seconds = 0.0

    def frame(number: int) -> None:
        nonlocal cpu_seconds
        print(file=love.stdin, flush=True)
        cpu_seconds = float(love.stdout.readline())

    return Side(frame, driver, cpu_clock=lambda: cpu_seconds)


def fastnoiselite(measure: Measure, kind: str, octaves: int, picture: bool) -> Side:
    """Floats at given points; or, as a `picture`, those floats as one byte for each pixel."""
    from pyfastnoiselite import pyfastnoiselite as fnl

    noise = fnl.FastNoiseLite(0)
    noise.noise_type = getattr(fnl.NoiseType, f"NoiseType_{kind}")
    noise.frequency = 1 / inputs.NOISE_SCALE
    noise.cellular_distance_function = (
        fnl.CellularDistanceFunction.CellularDistanceFunction_Euclidean
    )
    if octaves > 1:
        noise.fractal_type = fnl.FractalType.FractalType_FBm
        noise.fractal_octaves = octaves
    points = inputs.noise_points()

    def frame(number: int) -> np.ndarray:
        values = noise.gen_from_coords(points)
        return (values * 127.5 + 128).astype(np.uint8) if picture else values

    return Side(frame)


def skia_side(measure: Measure, paint_frame: Any) -> Side:
    """`paint_frame(canvas, number)` draws on a canvas that has been cleared."""
    import skia

    ctx = open_screen(HD)
    context = skia.GrDirectContext.MakeGL(skia.GrGLInterface.MakeEGL())
    info = skia.ImageInfo.Make(*HD, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    surface = skia.Surface.MakeRenderTarget(context, skia.Budgeted.kNo, info)
    canvas, pixels = surface.getCanvas(), np.empty((HD[1], HD[0], 4), np.uint8)

    def draw(number: int) -> None:
        canvas.clear(skia.ColorBLACK)
        paint_frame(canvas, number)
        context.flushAndSubmit()

    def read() -> np.ndarray:
        assert surface.readPixels(info, pixels)
        return pixels

    return Side(with_ending(draw, measure, ctx.finish, read), ctx.info["GL_RENDERER"])


def skia_paints(count: int, **style: Any) -> list[Any]:
    import skia

    colors = inputs.colors(count, 64, 256)
    return [skia.Paint(Color=skia.Color(*color), AntiAlias=True, **style) for color in colors]


def skia_cubics(measure: Measure, count: int) -> Side:
    import skia

    style = {"Style": skia.Paint.kStroke_Style, "StrokeCap": skia.Paint.kRound_Cap}
    paints = skia_paints(count, StrokeWidth=inputs.STROKE_WIDTH, **style)
    points = inputs.cubics(count)

    def paint_frame(canvas: Any, number: int) -> None:
        for (a, b, c, d), paint in zip(points(number), paints, strict=True):
            path = skia.Path()
            path.moveTo(*a)
            path.cubicTo(*b, *c, *d)
            canvas.drawPath(path, paint)

    return skia_side(measure, paint_frame)


def skia_shapes(measure: Measure, count: int) -> Side:
    """Its paths are built once, so that Skia too may keep what it has worked out for them."""
    import skia

    paints, positions = skia_paints(count), inputs.light_positions(count)
    paths = [skia.Path() for _ in range(count)]
    for path, glyph in zip(paths, inputs.glyphs(count), strict=True):
        for outline in glyph:
            path.moveTo(*outline[0])
            for cubic in outline[1:].reshape(-1, 6).tolist():
                path.cubicTo(*cubic)
            path.close()

    def paint_frame(canvas: Any, number: int) -> None:
        for path, (x, y), paint in zip(paths, positions(number), paints, strict=True):
            canvas.resetMatrix()
            canvas.translate(x, y)
            canvas.drawPath(path, paint)

    return skia_side(measure, paint_frame)
