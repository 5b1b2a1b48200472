"""A city at night, across a harbour."""

import numpy as np

import gfx

SHORE = 570


def dusk():
    """A ramp's input, from 0 overhead to 1 at the shore."""
    return np.clip(np.linspace(0, 720 / SHORE, 720, dtype=np.float32), 0, 1)[:, None]


def city():
    """The keywords of `Shapes` for three rows of towers, and a bridge."""
    rng, shapes, colors = np.random.default_rng(11), [], []

    def box(x, up, width, height, color):
        right, bottom, top = x + width, SHORE - up, SHORE - up - height
        shapes.append([gfx.polyline([(x, bottom), (x, top), (right, top), (right, bottom)])])
        colors.append(str(color))

    for tallest, wall, lit in (
        (150, "#191832", 0.07),
        (115, "#0e0f22", 0.2),
        (48, "#060712", 0.28),
    ):
        x = -10
        while x < 1280:
            downtown = np.exp(-(((x - 400) / 230) ** 2)) + 0.3 * np.exp(-(((x - 1270) / 90) ** 2))
            width = int(rng.integers(4, 10)) * 4
            height = int(8 + tallest * (0.05 + downtown) * rng.uniform(0.3, 1))
            box(x, 0, width, height, wall)
            if height > 60:
                box(x + 4, height, width - 8, 6, wall)
                box(x + width // 2, height, 1, int(rng.integers(8, 26)), wall)
            glow = rng.choice(["#ffc070", "#e89848", "#a0c0e8", "#987050"])
            for up in range(5, height - 4, 5):
                for left in range(x + 2, x + width - 2, 4):
                    if rng.random() < lit:
                        box(left, up, 1.5, 1.5, glow)
            x += width + int(rng.integers(0, 7))

    box(690, 22, 590, 3, "#060712")
    for x in range(696, 1280, 8):
        cable = 26 + 62 * min(abs((x - 1000) / 140), max(2 - abs((x - 1000) / 140), 0)) ** 2
        box(x, 24, 0.5, cable - 24, "#14162c")
        box(x - 0.5, cable, 1.5, 1.5, "#ffe0b0")
    for x in (858, 1138):
        box(x, 0, 5, 94, "#060712")
    for x in range(4, 1280, 13):
        box(x + rng.integers(0, 7), 2, 2, 1.5, "#ffd090")
    return {"shapes": np.array(shapes), "color": tuple(colors)}
