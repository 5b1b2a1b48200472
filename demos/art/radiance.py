"""The shapes of a buried temple: its rock, leaves, bridge, gate and lanterns."""

from pathlib import Path

import numpy as np

import gfx
from gfx.demos.art.grove import arcs, grass, heading, shades
from gfx.demos.art.still import still

Temple = gfx.effect(Path(__file__).with_name("temple.frag"))
Rock = gfx.effect(Path(__file__).with_name("rock.frag"))

GATE, LAMP, POOL = np.array([156.0, 500.0]), (806, 624), 648
LANTERNS = [(142, 128), (226, 98)]
FLAGS = [(706, 74), (762, 82), (818, 77)]


def corners(text):
    return np.array(text.split(), float).reshape(-1, 2)


def rough(text):
    """An outline through these corners, whose edges bulge at random."""
    points, random = corners(text), np.random.default_rng(5)
    for _ in range(4):
        step = np.roll(points, -1, axis=0) - points
        bulge = random.uniform(-0.17, 0.17, (len(points), 1)) * step[:, ::-1] * (1, -1)
        points = np.hstack([points, points + step / 2 + bulge.clip(-9, 9)]).reshape(-1, 2)
    return points


def polygons(*texts):
    return [gfx.polyline(corners(text)) for text in texts]


def mirrored(*texts):
    """Polygons of which only the right half is given."""
    halves = map(corners, texts)
    return [gfx.polyline(np.vstack([half, half[::-1] * (-1, 1)])) for half in halves]


ROOF = rough("""-60 -60  700 -60  684 40  640 84  570 90  510 120  462 160  420 230  402 330
    366 440  330 330  280 270  210 244  130 250  70 290  36 350  20 440  34 570  -60 570""")
VAULT = rough("30 190  200 192  340 188  396 150  404 96  360 50  280 28  170 22  80 40  30 96")
FANG = rough("""880 -60  1160 -60  1150 40  1104 110  1040 140  1000 210  984 320  950 470  926 300
    904 190  852 124  860 50""")
CLIFF = rough("1262 -60  1340 -60  1340 440  1262 420  1268 300  1246 200  1232 120  1248 30")
ISLAND = rough("470 780  486 650  520 612  580 590  660 586  740 598  800 622  840 660  850 780")
BANK = rough("""880 780  896 644  930 604  990 584  1024 546  1096 530  1130 490  1200 472  1250 420
    1340 400  1340 780""")
STEPS = corners("""-60 562  262 562  262 572  280 572  280 582  298 582  298 592  346 592  352 780
    -60 780""")

PILGRIM = polygons(
    "-18 -45  -2 -57  2 -57  17 -47  5 -46  4 -40  -4 -40  -5 -45",
    "-5 -42  5 -42  9 -32  12 -20  19 -10  6 -10  7 0  2 0  1 -10  -3 -10  -5 0  -11 0"
    "  -8 -11  -8 -27  -19 -29  -19 -33  -8 -35",
    "-21 0  -20 -62  -18 -62  -19 0",
)
URN = mirrored("0 0  7 0  14 -14  15 -24  10 -32  6 -35  9 -40  0 -40")
PAPER = gfx.smooth_path(corners("0 -15  11 -11  15 0  11 11  0 15  -11 11  -15 0  -11 -11"), True)
FLAG = mirrored("0 0  9 0  9 30  0 23")
PANES = mirrored("1 -31  7 -31  7 -42  1 -42")
STONE_LAMP = mirrored(
    "0 8  13 8  11 -4  5 -7  4 -22  13 -27  13 -30  9 -30  9 -43"
    "  22 -43  24 -48  13 -49  3 -58  4 -62  0 -67"
)


def on(outline, count, left, right, top, bottom):
    """Random points near the part of an outline that lies in a box."""
    random = np.random.default_rng(count)
    points = outline[((outline > (left, top)) & (outline < (right, bottom))).all(axis=1)]
    return random.choice(points, count) + random.normal(0, 2.5, (count, 2))


def leaves(stems, angle, spread, size, *colors):
    random, count = np.random.default_rng(len(stems)), len(stems)
    length = size * random.uniform(0.6, 1.3, count)
    return {
        "points": arcs(stems, length, random.normal(angle, spread, count), 20),
        "width": 0.5 * length,
        "width_along": (0.2, 1, 0.8, 0),
        "color": shades(random.random(count), *colors),
    }


@still
def cliffs():
    others = map(gfx.polyline, (FANG, CLIFF, ISLAND, BANK, STEPS))
    return {"shapes": [[gfx.polyline(ROOF), gfx.polyline(VAULT)], *others], "rule": "evenodd"}


def moss():
    tufts = np.add(on(BANK, 230, 880, 1300, 380, 650), (0, 6))
    return grass(1, tufts, 26, 3.2, "#18a048", "#70ff38")


def rushes():
    x = np.r_[np.linspace(-10, 90, 5), np.linspace(1090, 1290, 10)]
    return grass(6, np.column_stack([x, 0 * x + 740]), 150, 7, "#020408", "#06101a")


@still
def fallen():
    depth = np.random.default_rng(2).exponential(7, (1400, 1))
    stems = on(ISLAND, 1400, 480, 850, 560, 660) + (0, 1) * depth
    return leaves(stems, -90, 80, 8, "#800810", "#e81808", "#ff5010")


@still
def ivy():
    random = np.random.default_rng(3)
    roots = np.vstack([on(FANG, 20, 990, 1170, 40, 300), on(CLIFF, 9, 1200, 1290, 40, 300)])
    drop = random.uniform(40, 230, (len(roots), 1)) * random.random((len(roots), 70)) ** 1.3
    x = roots[:, :1] + 3 * np.sin(drop / 14 + roots[:, 1:])
    stems = np.dstack([x, roots[:, 1:] + drop]).reshape(-1, 2)
    return leaves(stems, 90, 50, 8, "#109040", "#58e838")


@still
def bridge():
    """Its deck and its rail, the posts between them, and its piles."""
    arch = np.linspace(0, np.pi, 9)
    deck = np.column_stack([np.linspace(336, 548, 9), 598 - 24 * np.sin(arch)])
    posts = [gfx.polyline([foot, foot - (0, 26 if n % 4 else 34)]) for n, foot in enumerate(deck)]
    piles = [gfx.polyline([foot, (foot[0], 700)]) for foot in deck[[2, 5]]]
    paths = [gfx.smooth_path(deck), gfx.smooth_path(deck - (0, 24)), *posts, *piles]
    return {"points": paths, "width": [9, 3.5, *[4] * 9, 7, 7], "color": "#f05838", "cap": "butt"}


@still
def urns_and_flags():
    return {
        "shapes": [URN] * 4 + [FLAG] * 3,
        "position": [(84, 192), (204, 194), (280, 192), (316, 190), *FLAGS],
        "scale": [1.2, 0.9, 1.5, 0.8, 1, 1, 1],
        "color": ["#483030"] * 4 + ["#a01808"] * 3,
    }


@still
def lamps():
    return {
        "shapes": [PAPER, PAPER, PANES],
        "position": [*LANTERNS, LAMP],
        "color": "#ff8c18",
        "intensity": [12, 9, 7],
    }


@still
def runes_and_ribs():
    """Strokes on a small grid all round the gate, and the hoops of the paper lanterns."""
    grid = np.random.default_rng(4).integers(-1, 2, (18, 5, 2))
    angles = 20 * np.arange(18)[:, None] + 4.5 * grid[..., 1]
    runes = GATE + (73 + 6 * grid[..., :1]) * heading(angles)
    runes = [rune for rune in runes if rune[:, 1].max() < 560]
    hoops = [[(-w, y), (w, y)] for y, w in [(-10, 11), (-5, 13), (0, 14), (5, 13), (10, 11)]]
    ribs = [np.add(lantern, hoop) for lantern in LANTERNS for hoop in hoops]
    return {
        "points": [*map(gfx.polyline, runes + ribs)],
        "color": ["#40c0ff"] * len(runes) + ["#a03000"] * len(ribs),
        "intensity": 5,
        "width": [2] * len(runes) + [1.3] * len(ribs),
    }


def circle(radius):
    return gfx.smooth_path(radius * heading(np.arange(0, 360, 30)), closed=True)


@still
def gate():
    """A disc, five curved blades to turn on it, and a pilgrim in front."""
    radii = np.linspace(4, 57, 7)[:, None]
    front, back = (radii * heading(start + 4.2 * radii[:, 0]) for start in (0, 24))
    deep = gfx.Fill(["#020830", "#0838a0", "#20a8ff"], "radial")
    return {
        "shapes": [circle(57), *[gfx.smooth_path(np.vstack([front, back[::-1]]))] * 5, PILGRIM],
        "fills": [deep, *[gfx.Fill("#40b0e0a0")] * 5, gfx.Fill("#010206")],
        "position": [*[GATE] * 6, (176, 562)],
        "scale": [*[1] * 6, 1.25],
        "intensity": 3,
    }


def spin(time):
    return np.r_[0, np.arange(0, 360, 72) - 25 * time, 0]


@still
def stone_lamp():
    return {"shapes": [STONE_LAMP], "color": "#303038", "position": LAMP}


@still
def wisp():
    return {"shapes": [circle(3.3)], "color": "#40b0ff", "intensity": 24}


@still
def fittings():
    """The gate's ring of stone, and the cords of the lanterns and the flags."""
    hung = [gfx.polyline([(x, 10), (x, y)]) for x, y in LANTERNS]
    paths = [GATE + circle(72), *hung, gfx.smooth_path([(650, 56), *FLAGS, (870, 60)])]
    return {"points": paths, "width": [30, 1.5, 1.5, 1.5], "color": ["#30343c", *["black"] * 3]}


def drift(time):
    return 300 + 14 * np.sin(time), 512 + 12 * np.cos(1.3 * time)
