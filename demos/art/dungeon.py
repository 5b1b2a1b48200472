"""The dungeon's map, and an atlas of tiles and props that are modelled as height fields."""

import numpy as np
import PIL.Image
import PIL.ImageColor

TILE = 48
# '#' wall, 'O' pillar, '|' bars, 'b' barrel, 'c' crate, '*' crystal, 'F' brazier, 'G' cauldron,
# 'r' rock, '$' gold, '=' carpet, '^' and 'v' a torch on the wall above or below.
MAP = np.array(
    [
        list(row)
        for row in (
            "########           ########",
            "#bb^.cc#############....*.#",
            "#b....c#...^...^...#.r....#",
            "#..b...............#...*.r#",
            "#c...................r....#",
            "####.....O...O...O......r.#",
            "   #......................#",
            "   #=========F======..*..*#",
            "####...............########",
            "#$$#.....O...O...O.|......#",
            "#$.................|......#",
            "#$.................|..G...#",
            "#$..b..#b..v...v..c#....bb#",
            "#$$v..b####################",
            "########                   ",
        )
    ]
)

SIDE = 96  # Texels across a frame, which runs from -1 to 1.
Y, X = (np.indices((SIDE, SIDE)) + 0.5) * 2 / SIDE - 1
R, ANGLE = np.hypot(X, Y), np.arctan2(Y, X)
rng = np.random.default_rng(11)


def places(symbols):
    """The middles of the tiles that hold any of these."""
    return (np.argwhere(np.isin(MAP, list(symbols)))[:, ::-1] + 0.5) * TILE


def noise(cells):
    """Smooth, from about -1 to 1."""
    coarse = PIL.Image.fromarray(rng.uniform(-1, 1, (cells, cells)).astype(np.float32))
    return np.asarray(coarse.resize((SIDE, SIDE), PIL.Image.Resampling.BICUBIC))


def rough():
    return 0.55 * noise(5) + 0.3 * noise(13) + 0.2 * noise(34)


def slab(left, top, right, bottom, corner=0.1):
    """How far inside a rounded rectangle each texel is."""
    dx = np.maximum(left - X, X - right) + corner
    dy = np.maximum(top - Y, Y - bottom) + corner
    return corner - np.hypot(dx.clip(0), dy.clip(0)) - np.maximum(dx, dy).clip(None, 0)


def bevel(inside, width):
    return np.sin((inside / width).clip(0, 1) * np.pi / 2) * width


def dome(inside, radius):
    return np.sqrt((inside * (2 * radius - inside)).clip(0))


class Frame:
    """Premultiplied colour and a height, painted layer on layer."""

    def __init__(self, shadow=None):
        self.color, self.height = np.zeros((SIDE, SIDE, 4)), np.zeros((SIDE, SIDE))
        if shadow is not None:
            self.color[..., 3] = 0.85 * (1 + shadow / 0.3).clip(0, 1) ** 2

    def paint(self, inside, color, height=None, shade=1.0):
        cover = (0.5 + inside * SIDE / 2 + 0 * X).clip(0, 1)
        rgb = (np.divide(PIL.ImageColor.getrgb(color), 255) * np.atleast_3d(shade + 0 * X)) ** 2.2
        self.color += (np.dstack([rgb, 1 + 0 * X]) - self.color) * cover[..., None]
        if height is not None:
            self.height += (height - self.height) * cover
        return self


def masonry(stones, colors, mortar, edge):
    frame = Frame().paint(1, mortar, 0, 1 + 0.3 * noise(9))
    for box in stones:
        inside = slab(*box, 0.13) - 0.03 + 0.022 * noise(7) + 0.01 * noise(19)
        grain, (tilt_x, tilt_y) = rough(), rng.normal(0, 0.04, 2)
        crack = np.exp(-((noise(3) + 0.12 * noise(15)) ** 2) / 0.0012) * (rng.random() < 0.22)
        face = (0.024 * grain - 0.02 * crack + tilt_x * X + tilt_y * Y) * (inside / edge).clip(0, 1)
        wear = (0.72 + 2.4 * inside).clip(0, 1) * (1 + 0.09 * grain - 0.3 * crack)
        height = 0.6 * bevel(inside, edge) + face
        frame.paint(inside, rng.choice(colors), height, wear * rng.uniform(0.86, 1.05))
    return frame


def floor(layout):
    stones = [
        [(-1, -1, 1, 1)],
        [(-1, -1, 1, 0), (-1, 0, 1, 1)],
        [(-1, -1, 1, 0.1), (-1, 0.1, -0.1, 1), (-0.1, 0.1, 1, 1)],
        [(-1, -1, 0.25, 0), (0.25, -1, 1, 0), (-1, 0, -0.25, 1), (-0.25, 0, 1, 1)],
    ][layout]
    return masonry(stones, ["#807e7e", "#787b82", "#867e74", "#70767a"], "#363c2e", 0.1)


def wall():
    cut = rng.uniform(-0.3, 0.3)
    stones = [(-1, -1, cut, 0), (cut, -1, 1, 0), (-1, 0, 1, 1)]
    return masonry(stones, ["#777c8c", "#6c7284", "#7c7c88"], "#101016", 0.3)


def carpet():
    weave, border = 1 + 0.06 * noise(48) + 0.05 * noise(4), abs(abs(Y) - 0.56)
    diamond = abs(X) * 0.55 + abs(Y)
    frame = Frame(0.62 - abs(Y)).paint(0.72 - abs(Y), "#8c1826", 0.006 * noise(30), weave)
    frame.paint(0.035 - border, "#c89a48", None, weave)
    frame.paint(0.022 - abs(diamond - 0.36), "#b07838", None, weave)
    return frame.paint(0.16 - diamond, "#3c1430", None, weave)


def pillar():
    plinth, grain = slab(-0.68, -0.68, 0.68, 0.68), 1 + 0.08 * rough()
    flutes = 0.56 - R + 0.018 * np.cos(14 * ANGLE)
    frame = Frame(plinth).paint(plinth, "#666874", bevel(plinth, 0.1), grain)
    frame.paint(flutes + 0.04, "#24242c")
    frame.paint(flutes, "#9c9ca4", 0.1 + bevel(flutes, 0.24), grain)
    return frame.paint(0.02 - abs(R - 0.27), "#585860", 0.31)


def barrel():
    planks = 1 - 0.45 * np.exp(-(np.sin(X * 13) ** 2) / 0.05) + 0.12 * noise(9)[:1]
    frame = Frame(0.66 - R).paint(0.7 - R, "#7a4e2a", bevel(0.7 - R, 0.2), 1 + 0.1 * rough())
    frame.paint(0.5 - R, "#a8743c", 0.12 + 0.03 * planks, planks)
    return frame.paint(0.045 - abs(R - 0.55), "#50545c", 0.18 + dome(0.045 - abs(R - 0.55), 0.05))


def crate():
    inside, planks = slab(-0.68, -0.68, 0.68, 0.68, 0.04), 1 - 0.5 * np.cos(Y * 10) ** 30
    wood = 1 + 0.1 * noise(30)[:, :1] + 0.06 * rough()
    frame = Frame(inside).paint(inside, "#7c5630", 0.04 * planks, planks * wood)
    batten = np.minimum(inside, np.maximum(0.2 - inside, 0.1 - abs(X - Y) * 0.7))
    return frame.paint(batten, "#a87c48", 0.05 + bevel(batten, 0.05), wood)


def crystal():
    frame = Frame()
    for turn, reach in zip(rng.permutation(7) * 0.9, np.linspace(0.95, 0.5, 7), strict=True):
        along, across = R * np.cos(ANGLE - turn), R * np.sin(ANGLE - turn)
        inside = np.minimum(0.06 + 0.17 * along, (reach - along) * 0.7) - abs(across)
        facet = np.where(across > 0, 1, 0.6) * (0.35 + 0.65 * along / reach).clip(0)
        frame.paint(np.minimum(inside, along + 0.06), "#8ce4ff", inside, facet)
    return frame


def bowl():
    rim = 0.11 - abs(R - 0.58)
    frame = Frame(0.66 - R).paint(0.6 - R, "#141414", 0)
    for turn in np.arange(4) * np.pi / 2 + np.pi / 4:
        foot = 0.13 - np.hypot(X - 0.72 * np.cos(turn), Y - 0.72 * np.sin(turn))
        frame.paint(foot, "#4c4a50", dome(foot, 0.13))
    return frame.paint(rim, "#5c5a60", 0.1 + dome(rim, 0.11), 1 + 0.15 * rough())


def embers():
    return Frame().paint(
        0.46 - R, "white", None, (0.95 - R - 0.55 * abs(noise(11)) ** 0.5).clip(0.1)
    )


def gold():
    frame = Frame()
    for x, y in rng.normal(0, 0.33, (70, 2)).clip(-0.85, 0.85):
        coin, (tilt_x, tilt_y) = 0.085 - np.hypot(X - x, Y - y), rng.normal(0, 0.25, 2)
        frame.paint(coin + 0.02, "#402808")
        lie = tilt_x * (X - x) + tilt_y * (Y - y)
        frame.paint(coin, "#ffcc48", lie + bevel(coin, 0.03), rng.uniform(0.7, 1))
    return frame


def rock():
    inside = 0.6 - R + 0.07 * noise(6)
    height = dome(inside, 0.6) + 0.1 * abs(noise(6)) + 0.02 * rough()
    return Frame(inside).paint(inside, "#8c8c94", height, 1 + 0.12 * rough())


def post():
    return Frame(0.7 - R).paint(0.8 - R, "#101014").paint(0.55 - R, "#9ca0ac", dome(0.55 - R, 0.55))


def knight():
    """Facing right, with a lantern held out."""
    cloak = 0.4 - np.hypot((X + 0.2) * 0.85, Y * 0.8) + 0.025 * np.cos(ANGLE * 13)
    frame = Frame(0.42 - R).paint(cloak, "#2858b0", dome(cloak, 0.4) * 0.6)
    blade = np.minimum(0.045 - abs(Y - 0.42), np.minimum(X, 0.3 * (0.98 - X) - abs(Y - 0.42)))
    frame.paint(blade, "#e4ecf4", blade)
    frame.paint(slab(0.27, 0.29, 0.33, 0.55, 0.02), "#d8a840", 0.06)
    for x, y, radius, color in [
        (0.24, -0.36, 0.1, "#8890a0"), (0.4, -0.33, 0.08, "#704828"), (0.2, 0.42, 0.08, "#704828"),
        (0, -0.33, 0.18, "#a4acbc"), (0, 0.33, 0.18, "#a4acbc"), (0.05, 0, 0.235, "#20242c"),
        (0.05, 0, 0.21, "#c4ccd8"),
    ]:  # fmt: skip
        inside = radius - np.hypot(X - x, Y - y)
        frame.paint(inside, color, 0.1 + dome(inside, radius))
    plume = 0.065 - np.hypot((X + 0.12) / 4, Y)
    return frame.paint(plume, "#e03030", 0.3 + dome(plume, 0.065))


FLOORS, WALLS = 16, 6
PROPS = {
    "shade": Frame(slab(-0.62, -0.62, 0.62, 0.62)), "=": carpet(), "$": gold(), "O": pillar(),
    "b": barrel(), "c": crate(), "*": crystal(), "bowl": bowl(), "embers": embers(), "post": post(),
    "r": rock(), "knight": knight(),
}  # fmt: skip
FRAMES = [*PROPS.values(), *[floor(i % 4) for i in range(FLOORS)], *[wall() for _ in range(WALLS)]]
FRAME = {name: index for index, name in enumerate(PROPS)}


def normal_map(frame):
    down, right = np.gradient(frame.height, 2 / SIDE)
    normals = np.dstack([-right, down, 1 + 0 * X])
    return 0.5 + 0.5 * normals / np.linalg.norm(normals, axis=-1, keepdims=True)


ATLAS = {
    "image": np.hstack([frame.color for frame in FRAMES], dtype=np.float32),
    "grid": (len(FRAMES), 1),
}
NORMAL_MAP = np.hstack([normal_map(frame) for frame in FRAMES], dtype=np.float32)

TORCHES = np.vstack([places("^") - (0, 12), places("v") + np.array([0, 12])])
BARS = (places("|")[:, None] + [(0, -16), (0, 0), (0, 16)]).reshape(-1, 2)
CRATE_TURNS = rng.uniform(-20, 20, len(places("c")))


def sprites(*layers):
    """The arrays for `Sprites`, from layers of (places, frame, size in tiles, rotation)."""
    rows = [np.column_stack(np.broadcast_arrays(*at.T, *rest)) for at, *rest in layers]
    x, y, frame, tiles, rotation = np.vstack(rows).T
    scale = tiles * TILE / SIDE
    return {
        "position": np.column_stack([x, y]),
        "frame": frame,
        "scale": scale,
        "rotation": rotation,
    }


def laid(symbols, first, kinds):
    at = places(symbols)
    return at, first + rng.integers(kinds, size=len(at)), 1, 90 * rng.integers(4, size=len(at))


def strewn(symbol, tiles):
    at = places(symbol)
    return at, FRAME[symbol], tiles, rng.uniform(0, 360, len(at))


CRYSTALS = strewn("*", np.array([0.9, 2.0, 1.1, 0.8]))
SCENERY = sprites(
    laid(".O|bcr*FG$=^v", len(PROPS), FLOORS),
    (places("=F"), FRAME["="], 1.0, 0),
    strewn("$", 1.3),
    (places("#"), FRAME["shade"], 1.8, 0),
    laid("# ", len(PROPS) + FLOORS, WALLS),
    (places("O"), FRAME["O"], 1.25, 0),
    strewn("b", 1.1),
    strewn("r", 1.0),
    (places("c"), FRAME["c"], 1.1, CRATE_TURNS),
    (places("FG"), FRAME["bowl"], 1.35, 0),
    (TORCHES, FRAME["bowl"], 0.5, 0),
    (BARS, FRAME["post"], 0.3, 0),
    CRYSTALS,
)
GLOWING = sprites(CRYSTALS, (places("FG"), FRAME["embers"], 1.35, 0))
GLOWING["color"] = ["#70c8ff"] * len(places("*")) + ["#ff7020", "#70ff50"]
