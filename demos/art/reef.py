"""The shapes of jellyfish, seaweed and fish, as points for `Splines`."""

from pathlib import Path

import numpy as np

import gfx
from gfx.demos.art.grove import xy
from gfx.demos.art.still import read_only, still

Water = gfx.effect(Path(__file__).with_name("water.frag"))
Ridge = gfx.effect(Path(__file__).with_name("ridge.frag"))


def turns(count):
    return (np.arange(count)[:, None] + 0.3) * 2 * np.pi / count


def frills(count):
    """Widths along the ruffled arms under a bell."""
    along = np.linspace(0, 1, 49)
    ruffle = np.sin(52.8 * along + 2 * np.arange(count)[:, None])
    return (1 + 0.4 * ruffle) * (1 - 0.95 * along) * np.minimum(0.15 + 3.4 * along, 1)


THREADS, ARMS, BEADS = 22, 4, 32
MEMBRANE, RIBS, PETALS = 72, 16, 12  # The strokes of a bell, and those of the organs in it.


class Jellyfish:
    """A swarm, from rows of x, y, radius, tilt, phase, brightness, colour and the colour of its
    lights. Points are complex numbers, in bell radii from the rim's middle. Arrays have an axis for
    the jellyfish, one for its paths, and one for the points of a path.
    """

    def __init__(self, *rows):
        *numbers, self.color, self.lights = zip(*rows, strict=True)
        x, y, self.radius, tilt, self.phase, self.brightness = np.array(numbers)[..., None, None]
        self.home, self.pose = x + 1j * y, self.radius * np.exp(1j * tilt)

    def squeeze(self, time):
        beat = 2 * np.pi * (time / 3.2 + self.phase)
        return np.sin(beat + 0.5 * np.sin(beat))

    def place(self, points, time):
        """Paths through the points, leant over, rising with each beat and drifting."""
        drift = 0.1j * self.squeeze(time - 0.9) + 0.2 * np.sin(time / 3 + 9 * self.phase)
        world = self.home + self.pose * (points + drift)
        return gfx.smooth_path(xy(world.reshape(-1, world.shape[-1])))

    def dome(self, around, down, lag, scale=1.0):
        """Points of the bell, seen from a little below, as a function of time. `down` runs from its
        crown to its rim, and each point is where it was `lag` seconds before.
        """
        reach = np.sin(1.85 * down) * (np.cos(around) + 0.2j * np.sin(around))
        height = 1j * (np.cos(1.85 * down) + 0.28)
        scallop = 0.03j * np.cos(16 * around) * down**4
        rest = scale * (reach - 0.72 * height + scallop)
        shrink = scale * (0.13 * reach * down**2 + 0.06 * height)
        return lambda time: rest - shrink * self.squeeze(time - lag)

    def bells(self):
        around = np.concatenate([turns(MEMBRANE), turns(RIBS), turns(PETALS)])
        scale = np.repeat([1, 0.5], [MEMBRANE + RIBS, PETALS])[:, None]
        down = np.linspace(0, 1, 5)
        dome, lift = self.dome(around, down, 0.5 * down, scale), 0.25j * (1 - scale)
        return lambda time: self.place(dome(time) - lift, time)

    def rims(self):
        """For each jellyfish its rim, then the beads on it."""
        dome = self.dome(0.3 * 2 * np.pi / BEADS + np.linspace(0, 2 * np.pi, 2 * BEADS + 1), 1, 0.5)

        def points(time):
            rims = self.place(dome(time), time)
            beads = rims[:, :-1:6, None].repeat(4, axis=2)
            return [path for rim, dots in zip(rims, beads, strict=True) for path in (rim, *dots)]

        return points

    def trails(self):
        """Threads and arms that hang from the bell. Each point is where its root lately was."""
        kinds = THREADS, ARMS
        spread, length, curl = np.repeat([(1, 4.8, 0.13), (0.3, 3.6, 0.26)], kinds, 0).T[..., None]
        each = [np.random.default_rng(n).uniform(-1, 1, (3, len(self.home), n, 1)) for n in kinds]
        lengths, phases, strays = np.concatenate(each, axis=2)
        lengths, s = length * (0.72 + 0.28 * lengths), np.linspace(0, 1, 14)
        around = np.concatenate([turns(count) for count in kinds])
        roots = self.dome(around, 1, 0.5 + 2.6 * s, spread * (1 - 0.5 * s))
        hang = 1j * (lengths * s - 0.4 * (1 - spread)) + 0.5 * strays * s**2
        waves = curl * s**0.7 * np.exp(1j * (3 * lengths * s + 4 * phases))

        def points(time):
            current = 0.6 * s * np.sin(6 * s - 0.6 * time + 9 * self.phase)
            wave = (waves * np.exp(-1.3j * time)).imag
            return self.place(roots(time) + hang + (wave + current), time - 0.5 * s)

        return points

    def glow(self, source, points, *parts, **style):
        """Adds strokes. Each part is a count of paths, their width in radii, their intensity, and
        whether they have the colour of the lights.
        """
        counts = [part[0] for part in parts]
        width, intensity, lit = np.repeat([part[1:] for part in parts], counts, axis=0).T
        colors = np.where(lit, np.array(self.lights)[:, None], np.array(self.color)[:, None])
        width, intensity = (width * self.radius).ravel(), (intensity * self.brightness).ravel()
        own = {"width": width, "color": tuple(colors.ravel().tolist()), "intensity": intensity}
        return gfx.Splines(source, points, blend="add", **read_only(own | style))

    def profiles(self, *parts):
        """The `width_along` of parts, each a count of paths and their widths."""
        rows = [np.broadcast_to(widths, (count, len(parts[0][1]))) for count, widths in parts]
        return np.tile(np.concatenate(rows), (len(self.home), 1))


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

    body, middle = np.linspace(0, 16, 4), complex(*center) + 1j * rise

    def points(time):
        head = start + (0.9 + 0.12 * time)
        angle = head - body / (lane * np.hypot(size[0] * np.sin(head), size[1] * np.cos(head)))
        ring = lane * (size[0] * np.cos(angle) + 1j * size[1] * np.sin(angle))
        return xy(middle + ring * np.exp(-0.25j))

    return {"points": points, "width": 4.5, "width_along": (0.1, 1, 0.8, 0.2, 0.9), "cap": "butt"}
