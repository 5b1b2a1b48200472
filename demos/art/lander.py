"""A cave of basalt columns, and a ship. Both have normal maps."""

import numpy as np

import gfx

COLUMN = (64, 640)  # Texels.
KINDS = 6
CAP = 13  # Half the height of a column's top face.


def _normal_map(x, up, z, alpha):
    normal = np.stack(np.broadcast_arrays(x, up, z), axis=-1)
    normal = normal / np.linalg.norm(normal, axis=-1, keepdims=True)
    return _pixels(0.5 + 0.5 * normal, alpha)


def _pixels(rgb, alpha):
    return (255 * np.dstack([rgb, alpha]).clip(0, 1)).round().astype(np.uint8)


def _column(rng):
    """A six-sided column seen from a little above, with joints across it."""
    width, height = COLUMN
    x, y = np.meshgrid(np.arange(width) - width / 2 + 0.5, np.arange(height) - CAP - 1.5)
    corners = [-31, rng.uniform(-20, -9), rng.uniform(9, 20), 31]
    front = np.interp(x, corners, CAP * np.array([0, *rng.uniform(0.8, 1, 2), 0]))
    back = np.interp(-x, corners, CAP * np.array([0, 0.9, 0.9, 0]))
    alpha = np.minimum(y + back + 0.5, 31.5 - np.abs(x)).clip(0, 1)
    down = y - front
    side = (down + 0.5).clip(0, 1)
    turn = np.interp(x, np.add.outer(corners[1:3], (-1, 1)).ravel(), [-0.8, 0, 0, 0.8])

    joints = np.cumsum(rng.uniform(30, 150, 12))
    across = down + 0.12 * x * rng.normal()
    crack = np.exp(-((across[..., None] - joints) ** 2) / 1.5).sum(axis=-1)
    block = rng.normal(0, 1, 13)[np.searchsorted(joints, across)]
    streaks = np.interp(x, np.linspace(-32, 32, 17), rng.normal(0, 1, 17))
    grain = rng.normal(0, 1, (3, height, width))
    worn = np.exp(-np.abs(down) / 1.2) + 0.5 * side * np.exp(-np.abs(x - corners[1]))
    wall = (0.4 + 0.02 * block + 0.012 * streaks) * (1 - 0.5 * crack)
    wall *= 0.6 + 0.4 * np.exp(-down.clip(0) / 45)
    top = 0.5 + 0.025 * np.sin(x / 9 + 6 * rng.random()) * np.sin(y / 4 + x / 13)
    shade = top + side * (wall - top) + 0.15 * worn + 0.028 * grain[0]
    color = _pixels(shade[..., None] * (1, 0.98, 1), alpha)
    nx, up = side * (turn + 0.07 * block), 0.9 - side * (1.05 + 0.05 * block)
    return color, _normal_map(nx + 0.05 * grain[1], up + 0.05 * grain[2], 0.8, alpha)


_rng = np.random.default_rng(1)
_colors, _normals = map(gfx.Bitmap, np.concatenate([_column(_rng) for _ in range(KINDS)], axis=2))


def _row(seed, width, heights, rough):
    """The x, y and width of columns side by side, whose ends follow `heights` across the view."""
    rng = np.random.default_rng(seed)
    x = np.arange(-width * (seed % 2 + 1) / 2, 1280 + width, 0.95 * width)
    y = np.interp(x, np.linspace(0, 1280, len(heights)), heights)
    jitter = rough * (1 + np.abs(x - 600) / 200) * rng.uniform(-1, 1, len(x))
    return np.column_stack([x, y + jitter, np.full(len(x), width)])


FLOOR = [
    _row(i, 42 + 5 * i, y - np.array([170, 90, 26, 0, 0, 0, 14, 70, 150]), 3.5 + 0.6 * i)
    for i, y in enumerate([528, 541, 556, 573, 593, 616, 643, 675, 712])
]
# From near to far: the columns' width, how low the roof comes, and how high the ground.
_WIDTHS = 44, 27, 17
_ROOFS = [
    [340, 230, 130, 60, 30, 20, 40, 110, 250],
    [380, 340, 250, 170, 120, 90, 100, 190, 340],
    [330, 330, 320, 300, 250, 160, 170, 300, 330],
]
_GROUNDS = [
    [220, 320, 450, 520, 540, 540, 520, 440, 290],
    [300, 340, 420, 460, 490, 500, 480, 420, 320],
    [330, 320, 340, 380, 400, 440, 410, 330, 320],
]


def arch(depth):
    """The standing and the hanging rows of a wall with a hole in it."""
    width, roof, ground = _WIDTHS[depth], _ROOFS[depth], _GROUNDS[depth]
    standing = [_row(depth + i, width, np.add(ground, i * width), 9) for i in (0, 1)]
    hanging = [_row(9 + depth + i, width, np.subtract(roof, i * width), 17) for i in (0, 1)]
    return standing, hanging


def columns(standing, hanging):
    """The keywords of `Sprites` for rows of columns, from back to front."""
    rows = np.vstack([*hanging, *standing])
    hangs = np.arange(len(rows)) < sum(map(len, hanging))
    rng, scale = np.random.default_rng(len(rows)), rows[:, 2] / COLUMN[0]
    return {
        "image": _colors, "normal_map": _normals, "grid": (KINDS, 1),
        "position": rows[:, :2], "anchor": (0.5, CAP / COLUMN[1]), "rotation": 180 * hangs,
        "size": np.column_stack([rows[:, 2], COLUMN[1] * scale.clip(0.7)]),
        "frame": rng.integers(KINDS, size=len(rows)), "flip_x": rng.integers(2, size=len(rows)),
        "color": rng.uniform(0.72, 1, (len(rows), 1)).repeat(3, axis=1),
    }  # fmt: skip


def mist():
    """A picture of the view: 1 at the cave's far mouth, and 0 well away from it."""
    x, y = np.meshgrid(np.arange(2.0, 1280, 4), np.arange(2.0, 720, 4))
    return gfx.Bitmap(np.exp(-(np.hypot((x - 880) / 450, (y - 285) / 300) ** 1.5)))


class _Model:
    """Round solids, each painted over those before. They are measured from the ship's centre."""

    def __init__(self, half):
        self.x, self.y = np.meshgrid(*[np.arange(0.25 - half, half, 0.5, dtype=np.float32)] * 2)
        self.layers = np.zeros((*self.x.shape, 7), np.float32)  # Colour, normal and alpha.
        self.layers[..., 5] = 1

    def _add(self, depth, color, x, up):
        self.layers[..., :3] *= 1 - 0.4 * np.exp(depth.clip(max=0) / 1.5)[..., None]
        at = depth > -0.25
        cover = (2 * depth[at] + 0.5).clip(0, 1)[:, None]
        x, up, paint = x[at], up[at], np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255
        z = np.sqrt((1 - x * x - up * up).clip(0.03))
        new = np.column_stack([np.tile(paint, (len(x), 1)), x, up, z, np.ones(len(x))])
        self.layers[at] += cover * (new - self.layers[at])

    def rod(self, a, b, radius, color):
        x, y, (dx, dy) = self.x - a[0], self.y - a[1], np.subtract(b, a).tolist()
        along = ((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-6)).clip(0, 1)
        x, y = x - along * dx, y - along * dy
        self._add(radius - np.hypot(x, y), color, x / radius, -y / radius)

    def ball(self, center, radius, color):
        self.rod(center, center, radius, color)

    def turned(self, profile, color, x=0, crumple=0):
        """A solid as from a lathe, with a `profile` of (y, radius). Foil is crumpled."""
        ys, radii = np.transpose(profile)
        x, y = self.x - x, self.y[:, :1]
        radius = np.interp(y, ys, radii)
        slope = np.interp(y + 0.5, ys, radii) - np.interp(y - 0.5, ys, radii)
        lean = 1 / np.hypot(1, slope)
        depth = np.minimum((radius - np.abs(x)) * lean, np.minimum(y - ys[0], ys[-1] - y))
        creases = (x / 5 + y / 9) // 1 * 7 + (x / 7 - y / 4) // 1 * 13 + (y / 6 + x / 23) // 1
        nx, up = x / radius * lean, slope * lean
        self._add(depth, color, nx + crumple * np.sin(creases), up + crumple * np.cos(3 * creases))


def ship():
    """The keywords of `Sprites` for a lander whose engine's mouth is 72 below its centre."""
    m, steel, dark, white, red = _Model(100), "#b8bcc4", "#3c404c", "#e8e8ec", "#e04824"
    m.rod((-14, -58), (-22, -88), 0.7, steel)
    m.rod((18, -54), (30, -70), 1.1, steel)
    m.turned([(-78, 10), (-74, 8), (-70, 1.5)], white, x=30)
    m.turned([(30, 12), (36, 7), (41, 11), (49, 15.5), (56, 17.5)], "#8c8890")
    m.turned([(55, 18.5), (58, 18.5)], "#c89878")
    for s in (-1, 1):
        m.rod((s * 30, 28), (s * 68, 46), 1.3, steel)
        m.rod((s * 40, 22), (s * 60, 22), 1.1, steel)
        m.rod((s * 66, 42), (s * 77, 70), 1.7, white)
        m.rod((s * 40, 3), (s * 59, 20), 2.4, steel)
        m.rod((s * 59, 20), (s * 68, 47), 3, "#d8a038")
        m.ball((s * 59, 20), 3.8, dark)
        m.turned([(68, 3), (71, 11), (72.5, 11), (75, 7)], steel, x=s * 77)
        m.ball((s * 34, -12), 12.5, red)
        m.rod((s * 28, -38), (s * 40, -38), 2.6, dark)
        m.turned([(-45, 2.6), (-38, 1.4), (-31, 2.6)], steel, x=s * 40)
        m.ball((s * 19, 30), 8, steel)
    m.turned([(0, 40), (4, 45), (23, 45), (31, 35)], "#e0a838", crumple=0.17)
    for x in (-34, -13, 13, 34):
        m.rod((x, 3), (x, 25), 0.9, dark)
    m.turned([(-4, 33), (-2, 41), (1.5, 41)], dark)
    m.turned([(-68, 9), (-66, 11), (-60, 11)], steel)
    dome = np.linspace(-1.15, 0.62, 24)
    m.turned(np.column_stack([36 * np.sin(dome) - 26, 33 * np.cos(dome)]), white)
    m.turned([(-15, 32), (-10, 30.2)], red)
    m.ball((5, -35), 15, steel)
    m.ball((5, -35), 12.5, dark)
    m.ball((5, -35), 11, "#186890")
    m.ball((-19, -31), 3.4, dark)

    alpha = m.layers[..., 6]
    color = _pixels(m.layers[..., :3] / alpha.clip(1e-3)[..., None], alpha)
    normals = _normal_map(*np.moveaxis(m.layers[..., 3:6], -1, 0), alpha)
    return {"image": gfx.Bitmap(color), "normal_map": gfx.Bitmap(normals), "scale": 0.625}
