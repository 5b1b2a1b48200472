"""The rows of the table: each workload, what it is compared with, and its targets."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from benchmarks import peers, recording, workloads
from benchmarks.harness import Measure, Workload

ROOT = Path(__file__).resolve().parent.parent
GPU, CPU, LLVMPIPE = Measure


class Target(NamedTuple):
    """A bound on gfx's `ms`, on its `extra` ms over the rival, or on the ratio.

    The ratio is the rival's time over gfx's, and has a `least` or a `most`.
    """

    measure: Measure
    bound: Literal["ms", "extra", "least", "most"]
    value: float


class Rival(NamedTuple):
    """A peer or another workload. With no `workload`, it is gfx at the git revision `name`."""

    name: str
    workload: Workload | None = None
    measures: tuple[Measure, ...] = tuple(Measure)


@dataclass(frozen=True)
class Row:
    name: str
    workload: Workload
    rival: Rival | None = None
    targets: list[Target] = field(default_factory=list)
    measures: tuple[Measure, ...] = tuple(Measure)
    headline: bool = False
    """Whether the README shows it."""


RELEASE = Rival("ab19d85")
SIXTY_HERTZ = Target(GPU, "ms", 16)
GAME_DEMOS = ("dungeon", "reef", "snow", "grove")
DEMOS = sorted(path.stem for path in (ROOT / "screenshots").glob("*.png"))


def race(name: str, workload: Workload, peer: Rival, on_gpu: float) -> Row:
    targets = [Target(GPU, "least", on_gpu), Target(LLVMPIPE, "least", 2)]
    return Row(name, workload, peer, targets, headline=True)


def lights(count: int, radius: float) -> Row:
    ours = partial(workloads.lights, count=count, radius=radius)
    arcade = Rival("arcade", partial(peers.arcade_lights, count=count, radius=radius))
    return race(f"{count:,} lights of radius {radius}", ours, arcade, 2)


def particles(count: int) -> Row:
    ours = partial(workloads.particles, count=count)
    love = Rival("LÖVE", partial(peers.love_particles, count=count))
    return race(f"{count:,} additive particles of 4 px", ours, love, 4)


def fastnoiselite(kind: str, octaves: int, picture: bool) -> Rival:
    """It has no CPU figure: all of its work is on the CPU, and gfx's would be stubbed out."""
    workload = partial(peers.fastnoiselite, kind=kind, octaves=octaves, picture=picture)
    return Rival("pyfastnoiselite", workload, (GPU, LLVMPIPE))


def growth(name: str, workload: partial, what: str, **more: int) -> Row:
    larger = Rival(f"10 times the {what}", partial(workload, **more))
    return Row(f"Growth: {name}", workload, larger, [Target(each, "most", 12) for each in Measure])


def demo(name: str) -> Row:
    """The demos that are most like games are also followed from release to release."""
    rival, measures = (RELEASE, (GPU, CPU)) if name in GAME_DEMOS else (None, (GPU,))
    workload = partial(workloads.demo, name=name)
    return Row(f"Demo `{name}`, 1080p", workload, rival, [SIXTY_HERTZ], measures)


HARD = partial(workloads.lights, count=32, radius=200, boxes=64)
SOFT = partial(HARD, size=8)
PYLUXEL_SHADOWS = Rival("PyLuxel", partial(peers.pyluxel_shadows, **HARD.keywords))
SILHOUETTES = partial(workloads.figures, count=300, lamps=16)
CUBICS = partial(workloads.cubics, count=2000, lists=False)
SHAPES = partial(workloads.shapes, count=2000)

ROWS = [
    Row(
        "The game frame, 1080p",
        workloads.game,
        RELEASE,
        [Target(GPU, "ms", 8), Target(CPU, "least", 20)],
    ),
    lights(256, 100),
    lights(10_000, 16),
    race("32 lights, 64 boxes, hard shadows", HARD, PYLUXEL_SHADOWS, 2),
    race(
        "32 lights, 64 boxes, soft shadows", SOFT, PYLUXEL_SHADOWS._replace(name="PyLuxel, hard"), 2
    ),
    race("HDR bloom", workloads.bloom, Rival("PyLuxel", peers.pyluxel_bloom), 1.5),
    particles(100_000),
    particles(1_000_000),
    race(
        "Perlin noise, 4 octaves, as a picture",
        partial(workloads.noise_picture, kind="Perlin", octaves=4),
        fastnoiselite("Perlin", 4, picture=True),
        60,
    ),
    race(
        "Worley noise, F1, as a picture",
        partial(workloads.noise_picture, kind="Worley", octaves=1),
        fastnoiselite("Cellular", 1, picture=True),
        45,
    ),
    Row(
        "Perlin noise, 4 octaves, as floats at given points",
        partial(workloads.noise_values, kind="Perlin", octaves=4),
        fastnoiselite("Perlin", 4, picture=False),
        measures=(GPU, LLVMPIPE),
    ),
    race(
        "2,000 antialiased cubics, 3 px wide",
        partial(CUBICS, lists=True),
        Rival("Skia", partial(peers.skia_cubics, count=2000), (GPU, LLVMPIPE)),
        20,
    ),
    Row(
        "2,000 filled glyphs of 16 to 32 px",
        SHAPES,
        Rival("Skia", partial(peers.skia_shapes, count=2000), (GPU, LLVMPIPE)),
        [Target(GPU, "least", 4), Target(LLVMPIPE, "least", 4)],
        headline=True,
    ),
    Row(
        "10,000 lights of radius 16, as one array",
        partial(workloads.light_array, count=10_000, radius=16),
    ),
    Row(
        "256 lights, each given a new intensity",
        partial(workloads.edited_lights, count=256),
        RELEASE,
        measures=(GPU, CPU),
    ),
    Row(
        "Chain of noise, blur, bloom, vignette and tone mapping",
        workloads.effect_chain,
        RELEASE,
        [Target(CPU, "least", 2)],
    ),
    *(
        Row(
            f"200 emitters, {motion}",
            partial(workloads.emitters, functions=functions),
            RELEASE,
            [Target(CPU, "ms", 1.5)],
            (GPU, CPU),
        )
        for motion, functions in (("all moved", False), ("on functions of time", True))
    ),
    Row("A pygame Surface, lit and bloomed, there and back", workloads.pygame_surface),
    Row("A pygame Surface, lit and bloomed, to an OpenGL screen", workloads.surface_to_gl),
    Row("An OpenGL host's screen, lit and bloomed, there and back", workloads.gl_screen),
    Row("10,000 turning sprites of 16 px", partial(workloads.sprites, count=10_000)),
    Row(
        "1,000 moving figures of 32x48",
        partial(workloads.figures, count=1000),
        Rival("pygame's blits", partial(peers.pygame_blits, count=1000), (GPU, CPU)),
        [Target(CPU, "ms", 2), Target(CPU, "least", 1)],
    ),
    Row(
        "Silhouettes of 300 figures under 16 lamps",
        SILHOUETTES,
        Rival("no silhouettes", partial(SILHOUETTES, shadow=False)),
        [Target(each, "least", 0.5) for each in Measure],
    ),
    Row("Global illumination", workloads.global_illumination),
    Row(
        "The panel over a demo, 1080p",
        workloads.panel,
        Rival("no panel", partial(workloads.demo, name="grove")),
        [Target(CPU, "extra", 2)],
        (CPU,),
    ),
    Row(
        "From process start to a 320x180 PNG",
        workloads.first_png,
        targets=[Target(GPU, "ms", 1000), Target(LLVMPIPE, "ms", 1000)],
        measures=(GPU, LLVMPIPE),
    ),
    Row(
        "Recording 60 frames as an MP4",
        partial(recording.whole, suffix=".mp4"),
        Rival("drawing or encoding alone", partial(recording.slower_half, suffix=".mp4")),
        [Target(GPU, "least", 0.833), Target(LLVMPIPE, "least", 0.833)],
        (GPU, LLVMPIPE),
    ),
    growth("32 soft lights", SOFT, "lights", count=320),
    growth("64 boxes", SOFT, "boxes", boxes=640),
    growth(
        "20,000 particles", partial(workloads.particles, count=20_000), "particles", count=200_000
    ),
    growth("2,000 cubics as one array", CUBICS, "cubics", count=20_000),
    growth("2,000 filled glyphs", SHAPES, "glyphs", count=20_000),
    Row(
        "Growth: the game's level",
        workloads.game,
        Rival("3,000 more lights and rocks off screen", partial(workloads.game, extra=3000)),
        [Target(CPU, "most", 1.1)],
        (CPU,),
    ),
    *map(demo, DEMOS),
    Row("Everything at once, 1080p", workloads.everything, None, [SIXTY_HERTZ], (GPU, CPU)),
]
