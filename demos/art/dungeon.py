"""The dungeon's map, its masonry, which is modelled as height fields, and where things stand."""

import numpy as np
import PIL.Image
import PIL.ImageColor

import gfx
from gfx.demos.art import clay, furniture

TILE = 48
# '#' wall, 'O' pillar, '|' bars, 'b' barrel, 'c' crate, '*' crystal, 'F' brazier, 'G' cauldron,
# 'r' rock, '$' gold, '=' carpet, '^' a torch on the wall above, 'v' one on a stand.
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
rng = np.random.default_rng(11)


def fixed(array):
    """A read-only copy, which gfx need not watch for edits."""
    array = array.copy()
    array.flags.writeable = False
    return array


def places(symbols):
    """The middles of the tiles that hold any of these."""
    return fixed((np.argwhere(np.isin(MAP, list(symbols)))[:, ::-1] + 0.5) * TILE)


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
    return masonry(stones, ["#70767c", "#68727c", "#747678", "#646e78"], "#384038", 0.1)


def wall():
    """Four courses of bricks, which are darker toward the floor."""
    bricks = [
        (left, top, left + 1, top + 0.5)
        for course, top in enumerate(np.arange(-1, 1, 0.5))
        for left in np.arange(-1 - course % 2 / 2, 1)
    ]
    frame = masonry(bricks, ["#b8a088", "#b09480", "#a89888"], "#382c28", 0.1)
    frame.color[..., :3] *= (np.interp(Y, (-1, -0.75, 0.4, 1), (0.3, 1, 0.9, 0.3)))[..., None]
    return frame


def coping():
    return masonry([(-0.94, -0.94, 0.94, 0.94)], ["#9c9ca4", "#848c9c"], "#30303c", 0.5)


def carpet():
    weave, border = 1 + 0.06 * noise(48) + 0.05 * noise(4), abs(abs(Y) - 0.56)
    diamond = abs(X) * 0.55 + abs(Y)
    frame = Frame(0.62 - abs(Y)).paint(0.72 - abs(Y), "#8c1826", 0.006 * noise(30), weave)
    frame.paint(0.035 - border, "#c89a48", None, weave)
    frame.paint(0.022 - abs(diamond - 0.36), "#b07838", None, weave)
    return frame.paint(0.16 - diamond, "#3c1430", None, weave)


def gold():
    frame = Frame()
    for x, y in rng.normal(0, 0.33, (70, 2)).clip(-0.85, 0.85):
        coin, (tilt_x, tilt_y) = 0.085 - np.hypot(X - x, Y - y), rng.normal(0, 0.25, 2)
        frame.paint(coin + 0.02, "#402808")
        lie = tilt_x * (X - x) + tilt_y * (Y - y)
        frame.paint(coin, "#ffcc48", lie + bevel(coin, 0.03), rng.uniform(0.7, 1))
    return frame


def images(*frames):
    """The colours and the normals of frames, side by side."""
    color = np.hstack([frame.color for frame in frames], dtype=np.float32)
    normals = np.hstack([clay.normals_of(frame.height * SIDE / 2) for frame in frames])
    return {"image": gfx.Bitmap(color), "normal_map": gfx.Bitmap(clay.pixels(0.5 + 0.5 * normals))}


def sprites(frames, *layers):
    """The arguments of `Sprites`, from layers of (places, frame, size, rotation)."""
    table = np.vstack([np.column_stack(np.broadcast_arrays(*at.T, *rest)) for at, *rest in layers])
    columns = dict(zip(("frame", "scale", "rotation"), table.T[2:], strict=True))
    arrays = {name: fixed(array) for name, array in (columns | {"position": table[:, :2]}).items()}
    return images(*frames) | arrays | {"grid": (len(frames), 1)}


def laid(at, kinds, size):
    return at, rng.integers(kinds, size=len(at)), size / SIDE, 90 * rng.integers(4, size=len(at))


SOLID = np.isin(MAP, ["#", " "])
FACES = SOLID & ~np.vstack([SOLID[1:], SOLID[-1:]])  # Walls with floor in front of them.
SHADE = Frame(slab(-0.62, -0.62, 0.62, 0.62))
FLOOR = sprites(
    [*[floor(i % 4) for i in range(16)], carpet(), gold(), SHADE],
    laid(places(".O|bcr*FG$=^v"), 16, TILE),
    (places("=F"), 16, TILE / SIDE, 0),
    (places("$"), 17, 1.3 * TILE / SIDE, 90 * np.arange(len(places("$")))),
    (places("#"), 18, 1.8 * TILE / SIDE, 0),
)


def tops():
    """Coping stones along the top of every wall, and darkness behind them. Three span a tile."""
    solid = np.pad(SOLID, 1, constant_values=True).repeat(3, 0).repeat(3, 1)
    faces = np.pad(FACES, 1).repeat(3, 0).repeat(3, 1)
    top = (solid | np.roll(solid, -1, 0)) & ~faces
    deep = np.all([np.roll(top, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)], axis=0)
    edge, inner = ((np.argwhere(cells)[:, ::-1] - 2.5) * TILE / 3 for cells in (top & ~deep, deep))
    frames = [*[coping() for _ in range(6)], Frame().paint(1, "#202028", None, 1 + 0.3 * rough())]
    return sprites(frames, (inner, 6, *laid(inner, 1, TILE / 3)[2:]), laid(edge, 6, TILE / 3))


def walls():
    """A figure for each run of faces."""
    kinds = [wall() for _ in range(5)]
    for row, faces in enumerate(FACES):
        for start, end in np.flatnonzero(np.diff(faces, prepend=0, append=0)).reshape(-1, 2):
            place = {"position": (start * TILE, row * TILE + 1), "scale": TILE / SIDE}
            yield images(*rng.choice(kinds, end - start)) | place | {"roof": TILE}


TOPS = tops()
TORCHES = fixed(np.vstack([places("^") - (0, 14), places("v") - (0, 6)]))
BARS = (places("|")[:, None] + [(0, -16), (0, 0), (0, 16)]).reshape(-1, 2)
CRATE_TURNS = rng.uniform(-25, 25, len(places("c")))


def on_occluder(figure, at):
    """A little in front of its middle, so that the figure hides the occluder's lit face."""
    return figure.at(at[0], at[1] + 7, foot=at[1] + 13)


PROPS = [
    *[on_occluder(figure, at) for key, figure in furniture.BY_SYMBOL.items() for at in places(key)],
    *[
        on_occluder(furniture.crate(turn), at)
        for at, turn in zip(places("c"), CRATE_TURNS, strict=True)
    ],
    *[
        furniture.CRYSTAL.at(*at, size)
        for at, size in zip(places("*"), (0.5, 1, 0.6, 0.45), strict=True)
    ],
    *[furniture.TORCH.at(*at) for at in TORCHES],
    *[furniture.BAR.at(*at) for at in BARS],
]
# The occluders cast the shadows here, so the figures cast none.
FIGURES = [figure | {"shadow": False} for figure in (*walls(), *PROPS)]
