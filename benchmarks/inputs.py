"""What both sides of a race are given. All of it is made before the clock starts."""

import string
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gfx
from benchmarks.harness import HD

POSES = 32
GROUND = (160, 160, 160)
BOX = 24
STROKE_WIDTH = 3
NOISE_SIZE = (1024, 1024)
NOISE_SCALE = 64
PARTICLE_LIFE = 2.0


def circling(homes: NDArray[Any], radius: float, lists: bool = True) -> Callable[[int], Any]:
    """For each frame number, the points as they go round their homes: lists, or one array."""
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, (*homes.shape[:-1], 1))
    angles = np.linspace(0, 2 * np.pi, POSES, endpoint=False)
    arrays = [homes + radius * np.sin(angle + phases + (0, np.pi / 2)) for angle in angles]
    poses = [array.tolist() if lists else array.astype("f4") for array in arrays]
    return lambda number: poses[number % POSES]


def light_positions(count: int, lists: bool = True) -> Callable[[int], Any]:
    return circling(np.random.default_rng(1).uniform(0, HD, (count, 2)), 20, lists)


def box_centers(count: int) -> Callable[[int], Any]:
    return circling(np.random.default_rng(2).uniform(0, HD, (count, 2)), 20)


def figures(count: int) -> tuple[list[Any], Callable[[int], Any]]:
    """A 32x48 Surface for each, out of 24 different ones, and their corners in each frame."""
    import pygame

    random, images = np.random.default_rng(6), []
    for color in colors(24, 60, 255):
        image = pygame.Surface((32, 48), pygame.SRCALPHA)
        for x, y in random.integers((0, 0), (20, 32), (5, 2)).tolist():
            pygame.draw.ellipse(image, color, (x, y, 12, 16))
        pygame.draw.rect(image, color, (12, 16, 8, 32))
        images.append(image)
    homes = random.uniform(0, (HD[0] - 32, HD[1] - 48), (count, 2))
    return [images[index % len(images)] for index in range(count)], circling(homes, 20)


def colors(count: int, low: int = 10, high: int = 90) -> list[list[int]]:
    return np.random.default_rng(3).integers(low, high, (count, 3)).tolist()


def cubics(count: int, lists: bool = True) -> Callable[[int], Any]:
    """Four control points each, scattered over a box, which makes many loops and hairpins."""
    random = np.random.default_rng(4)
    homes = random.uniform(0, HD, (count, 1, 2)) + random.uniform(-48, 48, (count, 4, 2))
    return circling(homes, 4, lists)


def glyphs(count: int) -> list[list[NDArray[np.float64]]]:
    """Letters and digits of 16 to 32 px to the em, each with its own outlines about (0, 0)."""
    random = np.random.default_rng(6)
    letters = random.choice(list(string.ascii_letters + string.digits), count)
    sizes = random.uniform(16, 32, count)
    return [gfx.text_paths(str(c), size=size) for c, size in zip(letters, sizes, strict=True)]


def night() -> NDArray[np.float16]:
    """A dark picture with 200 small lights, up to eight times as bright as white."""
    random = np.random.default_rng(5)
    pixels = np.full((HD[1], HD[0], 4), (0.01, 0.012, 0.03, 1), np.float16)
    for x, y in random.integers(0, HD, (200, 2)):
        pixels[y : y + 8, x : x + 8, :3] = 8 * random.random(3)
    return pixels


def noise_points() -> NDArray[np.float32]:
    """(2, N): the x and the y of each pixel."""
    return np.indices(NOISE_SIZE, np.float32)[::-1].reshape(2, -1).copy()
