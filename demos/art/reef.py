"""The shapes of jellyfish, seaweed and fish, as points for `Splines`."""

from pathlib import Path

import numpy as np

import gfx
from gfx.demos.art.still import still

Water = gfx.effect(Path(__file__).with_name("water.frag"))
Ridge = gfx.effect(Path(__file__).with_name("ridge.frag"))


def xy(points):
    return np.stack([points.real, points.imag], axis=-1)


class Jellyfish:
    """A swarm, from rows of x, y, radius, tilt, phase, brightness, colour and the colour of its
    lights. Each part is one set of strokes for them all, in bell radii from the rim's middle.
    """

    def __init__(self, *rows):
        *numbers, self.color, self.lights = zip(*rows, strict=True)
        columns = np.array(numbers)[..., None, None]
        self.x, self.y, self.radius, self.tilt, self.phase, self.brightness = columns

    def squeeze(self, time):
        beat = 2 * np.pi * (time / 3.2 + self.phase)
        return np.sin(beat + 0.5 * np.sin(beat))

    def place(self, points, time):
        """Paths through the points, leant over, rising with each beat and drifting."""
        moved = points + 0.1j * self.squeeze(time - 0.9) + 0.2 * np.sin(time / 3 + 9 * self.phase)
        world = self.x + 1j * self.y + self.radius * np.exp(1j * self.tilt) * moved
        return gfx.smooth_path(xy(world.reshape(-1, world.shape[-1])))

    def dome(self, around, down, time):
        """Points of the bell, seen from a little below. `down` runs from its crown to its rim."""
        squeeze = self.squeeze(time - 0.5 * down)
        reach = np.sin(1.85 * down) * (1 - 0.13 * squeeze * down**2)
        height = (np.cos(1.85 * down) + 0.28) * (0.72 + 0.06 * squeeze)
        scallop = 0.03 * np.cos(16 * around) * down**4
        return reach * np.cos(around) + 1j * (0.2 * reach * np.sin(around) - height + scallop)

    def ribs(self, count, scale=1.0):
        around, down = turns(count), np.linspace(0, 1, 5)
        return lambda t: self.place(scale * self.dome(around, down, t) - 0.25j * (1 - scale), t)

    def rim(self, time):
        return self.place(self.dome(np.linspace(0, 2 * np.pi, 65), 1.0, time), time)

    def beads(self, time):
        return self.place(self.dome(turns(32) + np.array([0, 0.01]), 1.0, time), time)

    def trails(self, count, spread, length, curl):
        """Threads that hang from the bell. Each point is where its root was a while ago."""
        chances = np.random.default_rng(count).uniform(-1, 1, (3, len(self.x), count, 1))
        lengths, phases, strays = length * (0.72 + 0.28 * chances[0]), 4 * chances[1], chances[2]
        s = np.linspace(0, 1, 14)

        def points(time):
            roots = spread * self.dome(turns(count), 1.0, time - 2.6 * s) * (1 - 0.5 * s)
            wave = curl * s**0.7 * np.sin(3 * lengths * s - 1.3 * time + phases)
            current = 0.5 * strays * s**2 + 0.6 * s * np.sin(6 * s - 0.6 * time + 9 * self.phase)
            hang = 1j * (lengths * s - 0.4 * (1 - spread))
            return self.place(roots + wave + current + hang, time - 0.5 * s)

        return points

    def glow(self, source, points, width, intensity, lit=False, **style):
        """Adds one part. Its `width` is in radii, and it is `lit` in the colour of the lights."""
        each = len(points(0)) // len(self.x)
        colors = np.repeat(self.lights if lit else self.color, each).tolist()
        widths, light = (
            (width * self.radius).repeat(each),
            (intensity * self.brightness).repeat(each),
        )
        return gfx.Splines(source, points, widths, colors, intensity=light, blend="add", **style)


def turns(count):
    return (np.arange(count)[:, None] + 0.3) * 2 * np.pi / count


def frills(count):
    """Widths along the ruffled arms under a bell."""
    ruffle = np.sin(np.arange(49) * 1.1 + 2 * np.arange(count)[:, None])
    return (1 + 0.4 * ruffle) * np.linspace(1, 0.05, 49)


@still
def seaweed(seed, roots, ground, height, width):
    """Ribbons in clumps about the x of `roots`, with ruffled edges."""
    random = np.random.default_rng(seed)
    x = np.asarray(roots, float)[:, None] + random.normal(0, width, (len(roots), 1))
    tall = height * random.uniform(0.4, 1, x.shape)
    s = np.linspace(0, 1, 7)
    lean = random.normal(0, 0.12, x.shape) * s + 0.05 * s * np.sin(
        8 * s + random.uniform(0, 7, x.shape)
    )
    along = np.linspace(0, 1, 33)
    ruffles = 1 + 0.13 * np.sin(along * 34 + random.uniform(0, 7, x.shape))
    return {
        "points": gfx.smooth_path(xy(x + tall * lean + 1j * (ground - tall * s))),
        "width": width * random.uniform(0.6, 1.1, len(x)),
        "width_along": (0.25 + 2.2 * along**0.8) * (1 - along) ** 0.8 * ruffles,
        "intensity": np.sort(random.uniform(0.35, 1, len(x))),
        "sway": tall[:, 0] * 0.09,
        "sway_phase": random.uniform(0, 0.3, len(x)),
        "sway_waves": 1.1,
        "sway_speed": 0.16,
    }


def school(count, center, size):
    """Fish that wheel round a ring, each one stroke whose widths draw its body and tail."""
    random = np.random.default_rng(3)
    start, lane = random.normal(0, 0.9, (count, 1)), random.normal(1, 0.16, (count, 1))
    rise = random.normal(0, 20, (count, 1))

    def points(time):
        head = start + 0.9 + 0.12 * time
        pace = lane * np.hypot(size[0] * np.sin(head), size[1] * np.cos(head))
        angle = head - np.linspace(0, 16, 4) / pace
        ring = lane * (size[0] * np.cos(angle) + 1j * size[1] * np.sin(angle))
        return xy(complex(*center) + ring * np.exp(-0.25j) + 1j * rise)

    return {"points": points, "width": 4.5, "width_along": (0.1, 1, 0.8, 0.2, 0.9), "cap": "butt"}
