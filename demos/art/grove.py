"""The shapes of the grove. Each function returns keywords for `gfx.Splines` or `gfx.Image`."""

import numpy as np

import gfx
from gfx.demos.art.still import read_only, still

MOON = np.array([770, 185])
SHORE = 590
# Rows of x, y and size.
FERNS = [(110, 490, 140), (410, 530, 95), (890, 525, 90), (1180, 510, 135)]
MUSHROOMS = [(655, 570, 66), (530, 578, 28), (770, 578, 34)]


def xy(points):
    """Complex numbers as pairs."""
    return points[..., None].view(float)


def heading(degrees):
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def arcs(root, length, angle, curl):
    """Cubics that leave `root` at `angle` and have turned by `curl` degrees at their ends."""
    length = np.asarray(length)[..., None]
    tip = root + length * heading(angle + curl * 0.45)
    leaving = root + length * 0.4 * heading(angle)
    arriving = tip - length * 0.35 * heading(angle + curl)
    return np.stack(np.broadcast_arrays(root, leaving, arriving, tip), axis=-2)


def along(cubics, share):
    """A point on each cubic, and its direction there in degrees."""
    t = np.asarray(share)[..., None]
    a, b, c, d = np.moveaxis(cubics, -2, 0)
    before = a * (1 - t) ** 2 + 2 * b * t * (1 - t) + c * t**2
    after = b * (1 - t) ** 2 + 2 * c * t * (1 - t) + d * t**2
    step = after - before
    return before + step * t, np.degrees(np.arctan2(step[..., 1], step[..., 0]))


def shades(share, *colors):
    rgb = np.array([list(bytes.fromhex(color[1:])) for color in colors]) / 255
    return np.column_stack([np.interp(share, np.linspace(0, 1, len(rgb)), c) for c in rgb.T])


def bank(x):
    """The height of the far bank's crest."""
    return 492 + 16 * np.sin(x / 150 + 1) + 8 * np.sin(x / 61) - 70 * ((x - 700) / 640) ** 2


def lowland():
    """A mask for where mist lies."""
    y, x = np.mgrid[-2:724:4, -2:1284:4] + 2.0
    alpha = np.exp(-(((y - 500) / 150) ** 2) - ((x - 720) / 620) ** 2)
    return {"image": gfx.Bitmap(np.dstack([alpha] * 4)), "position": (-2, -2), "scale": 4}


def moonlight():
    """Data: 1 at the moon, falling away into the night."""
    y, x = np.mgrid[-2:724:4, -2:1284:4] + 2.0
    distance = np.hypot((x - MOON[0]) * 0.8, y - MOON[1])
    glow = 0.55 * np.exp(-distance / 110) + 0.45 * np.exp(-distance / 430)
    glow += 0.2 * np.exp(-(((y - 470) / 170) ** 2) - ((x - 720) / 520) ** 2)
    return {"image": gfx.Bitmap(glow), "position": (-2, -2), "scale": 4}


@still
def stars():
    random = np.random.default_rng(4)
    spots = random.uniform((300, 0), (1100, 260), (170, 2))
    return {
        "points": arcs(spots, 0.01, 0, 0),
        "width": 0.7 + random.random(170) ** 4 * 1.5,
        "color": "#d8ecff",
        "opacity": np.clip(np.hypot(*(spots - MOON).T) / 260 - 0.25, 0, 1),
    }


@still
def wood(seed, roots, girth, height):
    """Trunks that lean over the glade, and their leaves."""
    random = np.random.default_rng(seed)
    x = np.array(roots, float)
    lean = np.sign(MOON[0] - x) * random.uniform(4, 20, len(x))
    limbs = arcs(
        np.column_stack([x, np.full_like(x, 540)]),
        height * random.uniform(0.85, 1.1, len(x)),
        -90 + random.normal(0, 4, len(x)) - lean * 0.2,
        lean,
    )
    width = girth * random.uniform(0.65, 1.2, len(x))
    paths, widths, size = [limbs], [width], height
    for count, low in ((5, 0.42), (4, 0.3), (3, 0.3)):
        limbs, width = np.repeat(limbs, count, axis=0), np.repeat(width, count)
        share = random.uniform(low, 0.97, len(limbs))
        fork, angle = along(limbs, share)
        side = np.resize([-1, 1], len(limbs))
        size *= 0.42
        length = size * random.uniform(0.55, 1, len(limbs))
        turn = side * random.uniform(30, 65, len(limbs))
        limbs = arcs(fork, length, angle + turn, random.normal(0, 30, len(limbs)) - turn * 0.4)
        width = width * (1 - 0.85 * share) * 0.62
        paths.append(limbs)
        widths.append(width)
    twigs = np.repeat(limbs, 16, axis=0)
    stem, angle = along(twigs, random.uniform(0.15, 1, len(twigs)))
    stem += random.normal(0, height / 110, stem.shape)
    leaf = height / 48 * random.uniform(0.7, 1.3, len(twigs))
    leaves = arcs(stem, leaf, angle + random.normal(0, 60, len(twigs)), 20)
    clear = np.hypot(*(stem - MOON).T) > 70
    timber, foliage = (
        (1, 0.78, 0.68, 0.58, 0.47, 0.36, 0.25, 0.13),
        (0.1, 0.7, 1, 1, 0.8, 0.55, 0.3, 0),
    )
    limb_count = sum(map(len, paths))
    return {
        "points": np.concatenate([*paths, leaves[clear]]),
        "width": np.concatenate([*widths, leaf[clear] * 0.42]),
        "width_along": np.repeat([timber, foliage], [limb_count, clear.sum()], axis=0),
    }


@still
def ground():
    """Broad strokes whose top is the crest of the bank."""
    x = np.linspace(-300, 1580, 48)
    crests = [np.column_stack([x, bank(x) + depth]) for depth in (20, 55, 90, 125, 160)]
    return {"points": gfx.smooth_path(np.stack(crests)), "width": 44}


@still
def grass(seed, tufts, length, width, *colors):
    """Blades that fan out of (N, 2) tufts, the far ones first."""
    random = np.random.default_rng(seed)
    root = np.repeat(tufts[np.argsort(tufts[:, 1], kind="stable")], 9, axis=0)
    count = len(root)
    fan = random.normal(0, 1, count)
    tall = (
        length * random.uniform(0.4, 1, count) * np.repeat(random.uniform(0.5, 1.3, len(tufts)), 9)
    )
    root[:, 0] += fan * length * 0.09
    return {
        "points": arcs(root, tall, -90 + fan * 9, fan * 30 + 10),
        "width": width * random.uniform(0.6, 1.2, count),
        "color": shades(random.random(count), *colors),
        "width_along": (0.8, 1, 0.7, 0.05),
        "color_along": ("#606870", "white"),
        "sway": tall * 0.1,
        "sway_phase": random.uniform(0, 0.25, count),
    }


def meadow():
    random = np.random.default_rng(1)
    x = random.uniform(-20, 1300, 480)
    depth = np.concatenate(
        [random.uniform(2, 14, 230), random.random(250) ** 1.5 * 0.9 * (SHORE - bank(x[230:]))]
    )
    return np.column_stack([x, bank(x) + depth])


def waterline():
    random = np.random.default_rng(5)
    return random.uniform((0, SHORE - 6), (1280, SHORE + 1), (90, 2))


def rushes():
    random = np.random.default_rng(2)
    x = np.concatenate([random.normal(70, 130, 22), random.normal(1230, 110, 18)])
    return np.column_stack([x, np.full_like(x, 735)])


@still
def ferns(seed, *colors):
    """Fronds with paired leaflets."""
    random = np.random.default_rng(seed)
    plants = np.repeat(np.array(FERNS, float), 7, axis=0)
    fan = np.resize(np.linspace(-1, 1, 7), len(plants)) + random.normal(0, 0.1, len(plants))
    size = plants[:, 2] * random.uniform(0.75, 1.1, len(plants))
    fronds = arcs(plants[:, :2], size, -90 + fan * 38, fan * 70 + np.sign(fan) * 25)
    share = np.tile(np.linspace(0.16, 0.99, 44), len(fronds))
    stem, angle = along(np.repeat(fronds, 44, axis=0), share)
    side = np.resize([-1, 1], len(stem))
    scale = np.repeat(size, 44)
    length = scale * (0.17 * np.sin(np.pi * share**0.75) + 0.015)
    leaflets = arcs(stem, length, angle + side * 72, -side * 28)
    tone = random.random(len(fronds))
    return {
        "points": np.concatenate([fronds, leaflets]),
        "width": np.concatenate([size * 0.014, scale * 0.03]),
        "width_along": (0.8, 1, 0.7, 0.1),
        "color": shades(np.concatenate([tone, np.repeat(tone, 44)]), *colors),
        "sway": np.concatenate([size * 0, length * 0.08]),
    }


class Lanterns:
    """Arching stalks that each hang a glowing bell, from rows of x, y, height and lean."""

    # Two cubics, as shares of the height.
    ACROSS = np.array([0, -0.1, -0.02, 0.08, 0.17, 0.37, 0.38])
    UP = np.array([0, 0.3, 0.62, 0.84, 1.05, 1.04, 0.86])
    SPEED, GUST = 0.207, 690

    def __init__(self, rows, colors):
        self.x, self.y, self.height, self.lean = np.array(rows, float).T
        self.size = 7 + self.height * 0.065
        self.colors = tuple(colors)
        shape = np.outer(self.lean, self.ACROSS) - 1j * self.UP
        self.points = (self.x + 1j * self.y)[:, None] + self.height[:, None] * shape
        self.sway, self.phase = 0.04 * self.height, self.height / (2 * np.pi) % 1

    def feet(self):
        return np.column_stack([self.x, self.y + 8])

    @still
    def stalks(self):
        return {
            "points": xy(self.points),
            "width": 4,
            "width_along": (1.2, 0.7, 0.4),
            "color_along": ("#304838", "#78986c", "#88a878"),
            "sway": self.sway,
            "sway_phase": self.phase,
            "sway_speed": self.SPEED,
            "sway_waves": 0,
            "gust_length": self.GUST,
        }

    @still
    def bells(self):
        return {
            "points": lambda time: xy(self._bells(time, np.linspace(0, 1, 4))),
            "width": self.size,
            "color": self.colors,
            "cap": "butt",
            "intensity": 11,
            "width_along": (0.1, 0.62, 0.85, 0.97, 1, 0.97, 0.85, 0.62, 0.3, 0),
            "color_along": ("#603030", "white", "white"),
        }

    @still
    def lights(self):
        return {
            "position": lambda time: xy(self._bells(time, 1))[:, 0],
            "radius": self.height + 40,
            "color": self.colors,
        }

    def _bells(self, time, shares):
        """Points down each bell. It hangs from the tip of a stalk, so it follows `sway`'s wave."""
        tips = self.points[:, -1]
        wave = 2 * np.pi * (self.SPEED * time + self.phase - tips.real / self.GUST)
        hanging = 1.3j * self.size * np.exp(-0.12j * np.sin(wave - 1))
        return (tips + self.sway * np.sin(wave))[:, None] + hanging[:, None] * shares


_AMBER = [(268, 558, 215, 1), (250, 562, 150, -1), (292, 566, 112, 1), (232, 570, 78, -1)]
_ROSE = [(1035, 560, 190, -1), (1052, 564, 130, 1), (1012, 570, 92, -1)]
LANTERNS = Lanterns(_AMBER + _ROSE, ["#ff8428"] * len(_AMBER) + ["#ff3c9a"] * len(_ROSE))


def mushrooms(seed):
    """Stems, and the caps on them."""
    random = np.random.default_rng(seed)
    clumps = np.repeat(np.array(MUSHROOMS, float), 5, axis=0)
    place = np.resize([0, -0.7, 0.75, -1.25, 1.3], len(clumps)) + random.normal(0, 0.1, len(clumps))
    size = clumps[:, 2] * (1 - 0.45 * abs(place)) * random.uniform(0.75, 1.15, len(clumps))
    root = clumps[:, :2] + np.column_stack([place * clumps[:, 2] * 0.55, abs(place) * 4])
    stems = arcs(root, size, -90 + place * 22, -place * 16)
    top, angle = along(stems, 1.0)
    caps = arcs(top + heading(angle) * size[:, None] * 0.24, size * 0.32, angle + 180, 0)
    outline = np.sqrt(1 - np.linspace(1, 0, 14) ** 2)
    pale, aglow = ("#284858", "#90b8c0", "#486878"), ("#0c50c0", "#18b0f0", "#80ffe8")
    dome = {"width_along": outline, "cap": "butt", "color_along": aglow, "intensity": 2.4}
    stalk = {"width_along": (1.3, 0.8, 0.8), "color_along": pale}
    return (
        read_only({"points": stems, "width": size * 0.13, **stalk}),
        read_only({"points": caps, "width": size * 0.72, **dome}),
    )
