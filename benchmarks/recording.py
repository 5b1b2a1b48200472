"""A recording, beside its two halves: drawing and encoding. One "frame" is a whole clip."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from timeit import timeit

import gfx
from benchmarks.harness import HD, Measure, Side

FRAMES = 60
FPS = 30
FOLDER = tempfile.TemporaryDirectory()


def scene() -> gfx.Pass:
    """Every pixel changes in every frame."""
    clouds = gfx.Ramp(gfx.Perlin(200, speed=0.5), ["#081028", "#405880"])
    sparks = gfx.Particles(clouds, [gfx.Emitter.sparks(position=(640, 400), rate=2000)])
    return gfx.Tonemap(gfx.Bloom(sparks))


def side_of(job: Callable[[], object]) -> Side:
    with gfx.Renderer((1, 1)) as renderer, renderer.current():
        return Side(lambda _: job(), renderer.ctx.info["GL_RENDERER"])


def whole(measure: Measure, suffix: str) -> Side:
    path = Path(FOLDER.name, f"clip{suffix}")
    return side_of(lambda: gfx.record(scene(), path, FRAMES / FPS, fps=FPS, size=HD))


def draw() -> None:
    """As in a recording, this includes opening the renderer and compiling. Nothing is read back."""
    with gfx.Renderer(HD) as renderer:
        drawn = scene()
        for number in range(FRAMES):
            renderer.render(drawn, number / FPS)
        with renderer.current():
            renderer.ctx.finish()


def encoder(suffix: str) -> Callable[[], None]:
    """Encodes frames that are already in memory."""
    from gfx.io.recording.clip import Clip  # Not at the top: old revisions import this file too.
    from gfx.io.recording.formats import WRITERS

    with gfx.Renderer(HD) as renderer:
        drawn = scene()
        frames = [renderer.render(drawn, number / FPS).array() for number in range(FRAMES)]
    path = Path(FOLDER.name, f"clip{suffix}")
    return lambda: WRITERS[suffix](Clip(iter(frames), HD, range(FRAMES), FPS, 90, False), path)


def slower_half(measure: Measure, suffix: str) -> Side:
    return side_of(max(draw, encoder(suffix), key=lambda job: timeit(job, number=1)))
