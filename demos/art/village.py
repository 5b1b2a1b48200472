"""The village: its ground, and what stands on it. It knows nothing of gfx."""

import numpy as np

from gfx.demos.art import buildings as built
from gfx.demos.art import plants
from gfx.demos.art.pixel import Sheet, blurred, grown, hashed, ramp, shifted

SIZE = 640, 360
GRASS = ramp("2c5040 3a6442 4c7a46 629048 80a650 a4bc60")
EARTH = ramp("54403c 70584a 8c7056 a88c66 c0a67c")
COBBLES = ramp("4c4450 686068 847c7c a0988e bcb2a0 d4cab4")
POND = ramp("1c3c50 245064 30687c 448890 6ca89c")

LAMPS = [(132, 196), (340, 186), (446, 238), (256, 278)]
"""The foot of each lamp post. Its flame is `LAMP_HEIGHT` above."""
LAMP_HEIGHT = 40
FIRE = (108, 296)
DOORSTEPS = [(208, 160), (242, 162), (292, 160), (426, 144), (478, 144), (26, 168), (62, 168)]
CHIMNEYS = [(304, 26), (412, 32)]


def figure(sheet, x, y, roof=None, **options):
    """The arguments of `Billboards.add` for a sheet whose foot is at (x, y)."""
    width, height = sheet.size
    options |= {"image": sheet.color, "position": (round(x - width / 2), round(y - height))}
    if sheet.glow.any():
        options["emissive"] = sheet.glow
    if roof:
        options |= {"roof": roof, "normal_map": sheet.normal_map()}
    return options


def _scenery():
    oak, maple = plants.tree(1), plants.tree(2, 70, 96, plants.MAPLE)
    birch, pines = plants.tree(4, 56, 84, plants.GOLD), [plants.pine(1), plants.pine(2, 44, 90)]
    bushes = plants.bush(1), plants.bush(2, 24, berries="f8d0d0 e06880"), plants.bush(3, 36)
    places = [
        (oak, [(146, 104), (604, 132), (8, 290), (352, 70)]),
        (maple, [(548, 218), (26, 62)]),
        (birch, [(366, 128), (160, 398), (634, 262)]),
        (pines[0], [(100, 62), (540, 96), (628, 60), (44, 404), (470, 40), (232, 34), (636, 412)]),
        (pines[1], [(178, 52), (512, 62), (578, 56), (402, 44), (290, 30), (64, 30), (604, 196)]),
        (bushes[0], [(120, 158), (514, 142), (590, 226), (256, 364), (8, 176)]),
        (bushes[1], [(396, 142), (166, 152), (512, 226), (318, 338), (36, 300)]),
        (bushes[2], [(566, 150), (100, 366), (340, 368)]),
        (plants.reeds(1), [(372, 268), (590, 262), (384, 330), (568, 352)]),
        (plants.reeds(2), [(382, 260), (602, 272), (396, 338), (506, 244)]),
        (built.lamp_post(), LAMPS),
        (built.well(), [(288, 226)]),
        (built.stall(), [(404, 196)]),
        (built.barrel(), [(326, 156), (338, 150), (186, 160), (442, 198)]),
        (built.crate(), [(304, 162), (366, 186), (492, 146)]),
        (built.fence(), [(x, 236) for x in range(40, 137, 16)]),
        (built.fence(), [(x, 316) for x in range(200, 249, 16)]),
        (built.pumpkin(), [(46, 206), (72, 217), (58, 225), (96, 208), (104, 224)]),
        (built.rock(1), [(356, 296), (150, 338), (408, 246)]),
        (built.rock(2, 12), [(346, 302), (574, 240), (60, 322)]),
        (built.villager("hat", "2c5060 44808c", "48302e 6c4636"), [(82, 288)]),
        (built.villager("hair", "5c3868 8c5890", "8c4028 d07838"), [(134, 286)]),
        (built.villager("hair", "3c5c38 608c48", "c09040 ecd488"), [(378, 210)]),
        (built.villager("hood", "34486c 5878a4", "48302e 6c4636"), [(306, 272)]),
        (built.villager("hair", "7c5428 b88838", "30202a 4c302e"), [(168, 188)]),
        (built.villager("hat", "6c4636 a87848", "8c8890 c8c4c0"), [(484, 272)]),
    ]
    return [
        figure(built.house(1, 156, 62, 52, built.TILES, 0.45, chimney=0.85), 250, 150, roof=62),
        figure(built.house(2, 116, 44, 46, built.SLATE, 0.5, built.CLOTH, 0.16), 452, 134, roof=44),
        figure(built.house(3, 108, 42, 44, built.THATCH, 0.6, chimney=0.25), 51, 158, roof=42),
        figure(built.campfire(), FIRE[0], FIRE[1] + 6, shadow=False),
        *[figure(sheet, x, y) for sheet, feet in places for x, y in feet],
    ]


def _meadow(sheet):
    shade = 0.5 + 0.3 * sheet.noise(70, 44) + 0.16 * sheet.noise(12, 7) + 0.12 * sheet.noise(1.5, 3)
    sheet.paint(sheet.y >= 0, GRASS, shade, 0.6 * sheet.noise(2, 3))
    for x, y in sheet.random.integers((0, 0), SIZE, (1500, 2)):
        tone = int(np.clip(shade[y, x] * len(GRASS), 1, len(GRASS) - 2))
        tuft = ("a..a a.a. .bb.", ".a. aa. .ba", "a.a bab")[x % 3]
        sheet.stamp(x, y, tuft, {"a": GRASS[tone + 1], "b": GRASS[tone - 1]})
    petals = ramp("f4f0e0 f0d060 e888a0 a0b0f0")
    for patch in sheet.random.integers((0, 0), SIZE, (44, 2)):
        for x, y in sheet.random.normal(patch, (10, 5), (6, 2)).astype(int):
            colors = {"a": petals[patch[0] % 4], "b": petals[1], "c": GRASS[1]}
            sheet.stamp(x, y, ".a. aba .a. .c." if x % 3 == 0 else "a c", colors)


def _streets(sheet):
    lanes = sheet.line((-9, 176), (70, 178), (150, 204), (230, 206), width=30)
    lanes |= sheet.line((300, 200), (420, 166), (452, 136), width=30)
    lanes |= sheet.line((270, 230), (290, 290), (282, 370), width=32)
    lanes |= sheet.line((330, 216), (440, 218), (484, 236), width=20)
    lanes |= sheet.line((240, 240), (170, 268), (120, 292), width=14) | sheet.oval(*FIRE, 40, 22)
    lanes |= sheet.box(52, 150, 20, 24) | sheet.box(222, 146, 44, 30)
    square = sheet.oval(278, 206, 104, 52)
    worn = blurred(lanes | square, 4) + 0.35 * sheet.noise(7) + 0.3 * sheet.noise(1.5, 3)
    earth = worn > 0.45
    sheet.paint(earth, EARTH, 0.25 + 0.35 * worn + 0.3 * sheet.noise(9, 3), 0.5 * sheet.noise(3))
    sheet.darken(earth & ~shifted(earth, 0, 1), 0.75)
    number, rim, u, v = sheet.stones(9, 6.5)
    paved = blurred(square, 9) + 0.5 * blurred(lanes, 5) * sheet.box(0, 0, 470, 360) * ~sheet.oval(
        *FIRE, 90, 50
    )
    middles = (
        (sheet.y - v * 6.5).astype(int).clip(0, 359),
        (sheet.x - u * 9).astype(int).clip(0, 639),
    )
    laid = paved[middles] > 0.2 + 0.5 * hashed(number * 1024)
    sheet.darken(laid & earth, 0.66)
    shade = 0.34 + 0.34 * number - 0.34 * v - 0.1 * u
    sheet.paint(laid & (rim > 0.9), COBBLES, shade, 0.55 * np.minimum(rim, 2.6))
    bed = sheet.box(30, 196, 88, 34) & (
        blurred(sheet.box(32, 198, 84, 30), 2) + 0.4 * sheet.noise(2) > 0.5
    )
    sheet.paint(
        bed,
        EARTH[:3],
        0.5 + 0.4 * np.sin(sheet.y * 0.8) + 0.5 * sheet.noise(2),
        np.sin(sheet.y * 0.8),
    )


def _pond(sheet):
    """Paints it, and returns where its water shows."""
    shape = (
        sheet.oval(484, 292, 122, 52) | sheet.oval(548, 272, 62, 40) | sheet.oval(500, 326, 84, 40)
    )
    hollow = blurred(shape, 6) + 0.25 * sheet.noise(14) > 0.5
    water = hollow & shifted(hollow, 0, 5)
    number, rim, _, v = sheet.stones(7, 5, 3)
    sheet.paint(grown(hollow), GRASS, 0.8)
    sheet.paint(hollow, EARTH, 0.1 + 0.3 * number - 0.3 * v - 0.2 * (rim < 0.8), -1)
    shallow = 1.75 - 1.5 * blurred(water, 10) + 0.12 * sheet.dither + 0.14 * (rim > 1.2) * number
    sheet.paint(water, POND, shallow, 0)
    sheet.paint(water & grown(~water), POND, 1)
    dry = np.zeros_like(water)
    for x, y in [
        (410, 296),
        (422, 304),
        (404, 308),
        (560, 318),
        (574, 308),
        (548, 330),
        (452, 334),
    ]:
        pad = sheet.oval(x, y, 5 + x % 3, 3) & ~sheet.polygon(
            (x, y), (x + 7, y + 1), (x + 5, y + 4)
        )
        sheet.block(pad, GRASS, 0.62)
        dry |= pad
        if x % 4 == 2:
            sheet.stamp(
                x - 3,
                y - 3,
                ".a.a. bacab .bbb.",
                dict(zip("abc", ramp("fce0e0 e888a0 f0d060"), strict=True)),
            )
    deck, piles = sheet.box(471, 232, 26, 44), sheet.box(472, 276, 3, 7) | sheet.box(493, 276, 3, 7)
    sheet.darken(shifted(deck, 0, 6), 0.7)
    boards = 0.5 + 0.25 * hashed(sheet.y // 5) - 0.4 * (sheet.y % 5 == 0) + 0.2 * sheet.noise(9, 1)
    sheet.block(piles, built.WOOD, 0.3)
    sheet.block(deck, built.WOOD, boards, 1.0 * (sheet.y % 5 > 0))
    return water & ~dry & ~deck & ~piles


def _ground(scenery):
    sheet = Sheet(*SIZE, 5)
    _meadow(sheet)
    _streets(sheet)
    water = _pond(sheet)
    for thing in scenery:  # A little shade round each foot, as games paint it.
        (left, top), (height, width) = thing["position"], thing["image"].shape[:2]
        reach = thing["image"][-4:, :, 3].any(axis=0).sum() / 2 + 3
        under = sheet.oval(left + width / 2, top + height - 1, reach, min(0.4 * reach, 5))
        sheet.darken(under & ~water, 0.78)
    return sheet.color, sheet.normal_map(), np.uint8(np.dstack([water] * 4) * 255)


SCENERY = _scenery()
GROUND, GROUND_NORMALS, WATER = _ground(SCENERY)
HERO = [
    built.villager("hood", "8c2c38 d05048", "48302e 6c4636", step, True) for step in (0, 1, 0, 2)
]


def stroll(time):
    """Where the hero's feet are, on a round of the well."""
    angle = 3.3 - 0.28 * time
    return round(288 + 84 * np.cos(angle)), round(216 + 36 * np.sin(angle))


def figures(time):
    return [*SCENERY, figure(HERO[int(7 * time) % 4], *stroll(time))]
