"""gfx's side of each row. Only the public API of 0.1.0 is used, so old revisions run it too."""

import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import gfx
from benchmarks import inputs
from benchmarks.harness import FULL_HD, HD, STEP, Measure, Side, Size, open_screen, with_ending
from benchmarks.inputs import BOX, GROUND, NOISE_SCALE, NOISE_SIZE, PARTICLE_LIFE


def open_renderer(measure: Measure, size: Size) -> gfx.Renderer:
    """In a game's context, as players have it. On llvmpipe it is headless, as in a test."""
    return gfx.Renderer(size, None if measure is Measure.LLVMPIPE else open_screen(size))


def side_of(renderer: gfx.Renderer, frame: Callable[[int], object]) -> Side:
    return Side(frame, renderer.ctx.info["GL_RENDERER"], lambda: renderer.stats.gpu_bytes)


def play(
    measure: Measure,
    scene: gfx.Pass | gfx.Scene,
    move: Callable[[int], None] = lambda number: None,
    *,
    size: Size = HD,
    start: float = 0.0,
    renderer: gfx.Renderer | None = None,
) -> Side:
    """Each frame calls `move`, renders the scene, and delivers it to the screen or to an array."""
    renderer = renderer or open_renderer(measure, size)

    def render(number: int) -> gfx.Frame:
        move(number)
        frame = renderer.render(scene, start + number * STEP)
        assert renderer.stats.passes, "the scene stands still, so nothing was measured"
        return frame

    return deliver(measure, renderer, render)


def deliver(measure: Measure, renderer: gfx.Renderer, render: Callable[[int], gfx.Frame]) -> Side:
    if measure is Measure.LLVMPIPE:
        return side_of(renderer, lambda number: render(number).array())
    ctx = renderer.ctx
    frame = with_ending(lambda number: render(number).draw(), measure, ctx.finish, ctx.fbo.read)
    return side_of(renderer, frame)


def place(things: list, positions: list) -> None:
    for thing, position in zip(things, positions, strict=True):
        thing.position = position


def lights(measure: Measure, count: int, radius: float, boxes: int = 0, size: float = 0) -> Side:
    lamps = [gfx.Light((0, 0), radius, tuple(color), size=size) for color in inputs.colors(count)]
    walls = [gfx.Occluder.box(0, 0, BOX, BOX) for _ in range(boxes)]
    positions, centers = inputs.light_positions(count), inputs.box_centers(boxes)

    def move(number: int) -> None:
        place(lamps, positions(number))
        place(walls, centers(number))

    return play(measure, gfx.Lighting(gfx.Solid(GROUND), lamps, walls), move)


def edited_lights(measure: Measure, count: int) -> Side:
    lamps = [gfx.Light(place, 100) for place in inputs.light_positions(count)(0)]

    def dim(number: int) -> None:
        for lamp in lamps:
            lamp.intensity = 0.2 + 0.1 * math.sin(number)

    return play(measure, gfx.Lighting(gfx.Solid(GROUND), lamps), dim)


def light_array(measure: Measure, count: int, radius: float) -> Side:
    positions = inputs.light_positions(count, lists=False)
    colors = np.array(inputs.colors(count))
    lamps = gfx.Lights(lambda time: positions(round(time / STEP)), radius, colors)
    return play(measure, gfx.Lighting(gfx.Solid(GROUND), [lamps]))


def bloom(measure: Measure) -> Side:
    """gfx cannot tell whether a host's texture has changed, so it reads it in every frame."""
    renderer = open_renderer(measure, HD)
    texture = renderer.ctx.texture(HD, 4, inputs.night(), dtype="f2")
    scene = gfx.Tonemap(gfx.Bloom(gfx.Image(texture), threshold=0.8))
    return play(measure, scene, renderer=renderer)


def particles(measure: Measure, count: int) -> Side:
    emitter = gfx.Emitter(
        position=(640, 360),
        shape="box",
        extent=(1120, 560),
        rate=count / PARTICLE_LIFE,
        lifetime=PARTICLE_LIFE,
        speed=(10, 30),
        gravity=(0, 5),
        size=4,
        color=[(1.0, 0.6, 0.2, 0.5), (0.2, 0.4, 1.0, 0.25)],
        blend="add",
    )
    scene = gfx.Particles(gfx.Solid("black"), emitters=[emitter])
    return play(measure, scene, start=PARTICLE_LIFE)


def emitters(measure: Measure, functions: bool) -> Side:
    """200, each with its own colour, speed and blend, and about 15 particles alive."""

    def position(index: int, time: float) -> tuple[float, float]:
        return 40 + 60 * (index % 20) + 20 * math.sin(time), 40 + 70 * (index // 20)

    fountains = [
        gfx.Emitter(
            partial(position, index) if functions else position(index, 0),
            rate=30,
            lifetime=0.5,
            speed=(20, 40 + index / 10),
            size=4,
            color=[f"hsl({index}, 90%, 60%)", "transparent"],
            blend="add" if index % 2 else "alpha",
        )
        for index in range(200)
    ]

    def move(number: int) -> None:
        if not functions:
            place(fountains, [position(index, number * STEP) for index in range(200)])

    return play(measure, gfx.Particles(gfx.Solid("black"), emitters=fountains), move, start=0.5)


def noise_picture(measure: Measure, kind: str, octaves: int) -> Side:
    """Read back in every measure, because the peer leaves its picture in memory."""
    noise = getattr(gfx, kind)(NOISE_SCALE, octaves=octaves)
    renderer = gfx.Renderer(NOISE_SIZE)
    return side_of(
        renderer, lambda number: renderer.render(noise, 0, gfx.Camera((number, 0))).array()
    )


def noise_values(measure: Measure, kind: str, octaves: int) -> Side:
    noise = getattr(gfx, kind)(NOISE_SCALE, octaves=octaves)
    renderer, points = gfx.Renderer(NOISE_SIZE), inputs.noise_points().T.copy()
    return side_of(renderer, lambda number: renderer.sample(noise, points))


def cubics(measure: Measure, count: int, lists: bool) -> Side:
    points, colors = inputs.cubics(count, lists), np.array(inputs.colors(count, 64, 256))
    scene = gfx.Splines(
        gfx.Solid("black"), lambda time: points(round(time / STEP)), inputs.STROKE_WIDTH, colors
    )
    return play(measure, scene)


def shapes(measure: Measure, count: int) -> Side:
    positions, glyphs = inputs.light_positions(count, lists=False), inputs.glyphs(count)
    colors = np.array(inputs.colors(count, 64, 256))
    scene = gfx.Shapes(
        gfx.Solid("black"), glyphs, colors, position=lambda time: positions(round(time / STEP))
    )
    return play(measure, scene)


def effect_chain(measure: Measure) -> Side:
    def about(value: float) -> Callable[[float], float]:
        return lambda time: value * (1 + 0.1 * math.sin(time))

    noise = gfx.Perlin(48, octaves=3, z=lambda time: 20 * time)
    glow = gfx.Bloom(gfx.Blur(noise, about(4)), strength=about(0.3))
    return play(measure, gfx.Tonemap(gfx.Vignette(glow, strength=about(0.5)), exposure=about(0.5)))


def game(measure: Measure, extra: int = 0) -> Side:
    """A level of a top-down game. `extra` more lights and round occluders stand far outside it."""
    tiles, tile = 200, 32
    middle = tiles * tile / 2
    random = np.random.default_rng(0)
    grid = random.random((tiles, tiles)) < 1 / 8
    grid[tiles // 2, :] = False  # The corridor that the player walks along.
    floor = random.permutation((np.argwhere(~grid)[:, ::-1] + 0.5) * tile)
    near = floor[(abs(floor - middle) < (900, 500)).all(axis=1)]
    far = np.random.default_rng(1).uniform(10_000, 30_000, (2, extra, 2)).tolist()

    rocks = [gfx.Occluder.circle(spot, 12) for spot in floor[:400].tolist() + far[0]]
    crates = [gfx.Occluder.box(0, 0, BOX, BOX) for _ in range(60)]
    crate_centers = inputs.circling(floor[400:460], 20)
    walls = [gfx.Occluder.from_grid(grid, tile), *rocks, *crates]
    torches = [
        gfx.Light(spot, 230, "#ffb060", size=6, flicker=0.3)
        for spot in floor[460:910].tolist() + far[1]
    ]
    sparks = [gfx.Emitter.sparks(position=spot, occluders=walls) for spot in near[-18:].tolist()]

    def player(time: float) -> tuple[float, float]:
        return middle + 300 * math.sin(time), middle + tile / 2

    lit = gfx.Lighting(gfx.Solid(GROUND), torches, walls)
    seen = gfx.FieldOfView(gfx.Particles(lit, emitters=sparks), viewer=player, occluders=walls)
    scene = gfx.Scene(gfx.Tonemap(gfx.Bloom(seen)), FULL_HD, gfx.Camera(player))
    return play(
        measure, scene, lambda number: place(crates, crate_centers(number)), size=FULL_HD, start=2
    )


def everything(measure: Measure) -> Side:
    """1,000 lights, 64 of them soft-shadowed by 1,000 boxes; a million particles; 10,000 curves."""
    random = np.random.default_rng(0)

    def drifting(count: int) -> Callable[[float], np.ndarray]:
        spots = random.uniform(0, FULL_HD, (count, 2))
        return lambda time: spots + 20 * np.sin(time + spots)

    plain = gfx.Lights(drifting(936), radius=60, intensity=0.3, shadows=False)
    torches = gfx.Lights(drifting(64), radius=200, size=8)
    boxes = [gfx.Occluder.box(x, y, 16, 16) for x, y in random.uniform(0, FULL_HD, (1000, 2))]
    roots = random.uniform(0, FULL_HD, (10_000, 1, 2))
    blades = roots + random.normal((0, -25), 8, (10_000, 4, 2)).cumsum(axis=1)
    dust = gfx.Emitter((960, 540), rate=500_000, lifetime=2, size=2, shape="box", extent=FULL_HD)
    grass = gfx.Splines(gfx.Solid("#504840"), blades, width=2, color="#70a060", sway=8)
    lit = gfx.Lighting(grass, lights=[plain, torches], occluders=boxes)
    fog = gfx.Fog(gfx.Particles(lit, emitters=[dust]), lights=[torches])
    return play(measure, gfx.Bloom(fog), size=FULL_HD, start=2)


def demo(measure: Measure, name: str) -> Side:
    return play(measure, gfx.load(name), size=FULL_HD, start=3)


def panel(measure: Measure) -> Side:
    renderer = open_renderer(measure, FULL_HD)
    overlay = gfx.Panel(gfx.load("grove"), "absent.toml")
    return deliver(measure, renderer, lambda number: overlay.render(renderer, 3 + number * STEP))


def sprites(measure: Measure, count: int) -> Side:
    random = np.random.default_rng(0)
    homes, spins = random.uniform(0, HD, (count, 2)), random.uniform(-90, 90, count)
    scene = gfx.Sprites(
        gfx.Solid("black"),
        random.integers(0, 256, (16, 16, 4)),
        position=lambda time: homes + 20 * math.sin(time),
        rotation=lambda time: spins * (time + 1),
    )
    return play(measure, scene)


def global_illumination(measure: Measure) -> Side:
    """Eight glowing squares and twenty boxes."""
    random = np.random.default_rng(0)
    emissive, blockers = np.zeros((2, HD[1], HD[0], 4), np.uint8)
    for x, y in random.integers(0, HD, (8, 2)):
        emissive[y : y + 20, x : x + 20] = (*random.integers(64, 256, 3), 255)
    for x, y, width, height in random.integers(4, (*HD, 80, 80), (20, 4)):
        blockers[y : y + height, x : x + width, 3] = 255
    layers = gfx.Image(emissive), gfx.Image(blockers)
    scene = gfx.GlobalIllumination(gfx.Solid("white"), *layers, intensity=lambda time: 1 + time)
    return play(measure, scene)


def figures(measure: Measure, count: int, lamps: int = 0, shadow: bool = True) -> Side:
    """They are added anew in every frame, as a game would blit them."""
    images, corners = inputs.figures(count)
    scene = crowd = gfx.Billboards(gfx.Solid(GROUND))
    if lamps:
        places = inputs.light_positions(lamps)(0)
        scene = gfx.Lighting(crowd, [gfx.Light(place, 200, size=4) for place in places])

    def move(number: int) -> None:
        crowd.clear()
        for image, corner in zip(images, corners(number), strict=True):
            crowd.add(image, corner, shadow=shadow)

    return play(measure, scene, move)


def lit_and_bloomed(picture: object) -> gfx.Pass:
    torches = [gfx.Light((160 + 320 * index, 360), radius=300) for index in range(4)]
    return gfx.Bloom(gfx.Lighting(gfx.Image(picture), torches))


def gl_screen(measure: Measure) -> Side:
    """pyglet, arcade, moderngl and pygame with OPENGL all take this path."""
    renderer = gfx.Renderer(HD, open_screen(HD))
    return play(measure, lit_and_bloomed(gfx.SCREEN), renderer=renderer)


def surface_to_gl(measure: Measure) -> Side:
    """A pygame game that blits, in a window with OPENGL."""
    import pygame

    surface = pygame.Surface(HD, depth=32)
    return play(measure, lit_and_bloomed(surface), lambda n: surface.fill((160, 160, n % 200)))


def pygame_surface(measure: Measure) -> Side:
    """A game without OpenGL: its Surface is uploaded, lit, and read back in every measure."""
    import pygame

    surface, renderer = pygame.Surface(HD, depth=32), gfx.Renderer(HD)
    scene = lit_and_bloomed(surface)

    def frame(number: int) -> None:
        surface.fill((160, 160, 100 + number % 100))
        renderer.render(scene).copy_to(surface)

    return side_of(renderer, frame)


FIRST_PNG = """
import gfx
lit = gfx.Lighting(gfx.Worley(48), [gfx.Light((99, 99), 200)])
with gfx.Renderer((320, 180)) as renderer:
    renderer.render(gfx.Bloom(lit), 0).save({path!r})
"""


def first_png(measure: Measure) -> Side:
    """Each frame is a new process. As after `pip install`, Python's bytecode is cached."""
    folder = tempfile.TemporaryDirectory()

    def frame(number: int) -> None:
        program = FIRST_PNG.format(path=str(Path(folder.name, "first.png")))
        cache = f"pycache_prefix={folder.name}"
        subprocess.run([sys.executable, "-E", "-X", cache, "-c", program], check=True)

    return Side(frame)
