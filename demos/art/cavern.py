"""A buried chapel as a Tiled map. `python -m gfx.demos.art.cavern FOLDER` saves it."""

import sys
from pathlib import Path

import numpy as np

from gfx.demos.art import buildings, plants
from gfx.demos.art.pixel import Sheet, blurred, grown, hashed, ramp, shifted
from gfx.demos.art.tmx import thing, write_map

TILE = 16
# Rock, masonry and planks. Slopes rise to the right (/) or left (\), and hang likewise (7 and F).
PLAN = r"""
........................................
........................................
........................................
##\..../##\........................./###
####\./####..##\../##BB.......BB########
##########F..########BB.......BB########
######F....../#####BBF.........7BBBBB###
###F........7#####BB...............BB###
##............7###BB...............BB###
#F..............7#BB...............BB###
#..................................BB###
#..................................BB###
##===..........................====BB###
##.........../#\...................BB###
#F......===/#####BBB...............BB###
#..........7#####BBB\..............BB###
#............7####BBB\...............7##
##\............7####BB\...............##
###\.............####BB\.......BB..../##
####............/#####BBBBBBBBBBBBBB####
####\........../########################
######\....../##########################
########################################
""".split()  # noqa: SIM905 - It is a picture.
SIZE = TILE * len(PLAN[0]), TILE * len(PLAN)
WATERLINE = 300
TORCHES = [(56, 164), (222, 172), (328, 176), (540, 146), (574, 262)]
CRYSTALS = [(46, 286, 26), (250, 322, 38), (104, 342, 15), (196, 344, 17)]
PANES = ["#ff3848", "#ff9820", "#ffe850", "#40e070", "#30b0ff", "#5058ff", "#d048ff"]

ROCK = ramp("2c2838 443c50 5c5464 787078 968c8c b4aca0")
DEEP = ramp("383444 484254 585062 6a6070 7c727c")
BRICK = ramp("443840 64545a 807070 9c8c80 b8a890 d4c8a8")
MOSS = ramp("24483c 366844 508c48 80b058")
CRYSTAL = ramp("184878 2078b0 40b4e0 98ecf8")


def _where(sheet, letters):
    cells = np.array([list(row) for row in PLAN]).repeat(TILE, 0).repeat(TILE, 1)
    u, v = sheet.x % TILE, sheet.y % TILE
    parts = {"/": u + v >= TILE - 1, "\\": v >= u, "7": v <= u, "F": u + v < TILE, "=": v < 5}
    return np.any([(cells == letter) & parts.get(letter, True) for letter in letters], axis=0)


def _boulders(sheet, mask, colors, across, down, shade):
    number, rim, u, v = sheet.stones(across, down)
    facets = 0.3 * (number - 0.5) - 0.3 * v - 0.1 * u + 0.2 * sheet.noise(3, 2)
    relief = 0.6 * np.minimum(rim, 4) + 0.9 * sheet.noise(4, 3)
    sheet.paint(mask, colors, shade + np.where(rim < 1.1, -0.3, facets), relief)


def _bricks(sheet, mask, width, height, shade):
    number, u, v = sheet.courses(width, height)
    joint = (u == 0) | (v == height - 1)
    tone = np.where(joint, -0.26, 0.26 * (number - 0.5) + 0.12 * (v == 0) + 0.2 * sheet.noise(3, 2))
    sheet.paint(mask, BRICK, shade + tone, (1 + number) * ~joint + 0.7 * sheet.noise(3))


def _rock():
    sheet = Sheet(*SIZE, 1)
    masonry, planks = _where(sheet, "B"), _where(sheet, "=")
    rough = _where(sheet, "#/\\7F")
    indoors = sheet.box(20 * TILE, 6 * TILE, 14 * TILE, 13 * TILE)
    masonry, rough = masonry | (rough & indoors), rough & ~indoors
    rock = blurred(rough | masonry, 3) + 0.5 * sheet.noise(9) > 0.48
    rock &= blurred(rough, 4) > 0.12
    for x, length in [
        (58, 20),
        (72, 11),
        (104, 17),
        (118, 26),
        (132, 12),
        (236, 22),
        (262, 16),
        (214, 14),
    ]:
        top = 80 + (~rock[80:, x]).argmax() - 3 if x != 214 else 266
        rock |= sheet.polygon(
            (x - 5, top - 3), (x + 5, top - 3), (x + 2, top + length / 2), (x, top + length)
        )
    _boulders(sheet, rock, ROCK, 15, 10, 0.5)
    _bricks(sheet, masonry, 16, 8, 0.55)
    solid = sheet.solid
    depth = (~solid).cumsum(axis=0)
    below_top = sheet.y - np.maximum.accumulate(np.where(solid, -99, sheet.y), axis=0)
    growth = 3 + 7 * sheet.noise(2, 30) + 9 * sheet.noise(30) + 3 * (sheet.y < 90) - 4 * masonry
    mossy = solid & (depth > 0) & (below_top < growth) & (sheet.y < WATERLINE)
    sheet.block(mossy, MOSS, 0.75 - below_top / 12 + 0.3 * sheet.noise(2), 2)
    sheet.relief += 7 * blurred(solid, 2)
    edge = solid & grown(~solid) & (sheet.y < SIZE[1] - 1) & (sheet.x % (SIZE[0] - 1) > 0) & ~mossy
    sheet.paint(edge & ~shifted(solid, 0, 1), BRICK, 0.95)
    sheet.darken(edge & shifted(solid, 0, 1), 0.5)
    sheet.block(planks, buildings.WOOD, 0.6 - 0.3 * (sheet.x % 16 == 0) + 0.3 * sheet.noise(6, 1))
    return sheet


def _back():
    sheet = Sheet(*SIZE, 2)
    x, y = sheet.x, sheet.y
    _boulders(sheet, y > 90 + 10 * sheet.noise(14), DEEP, 26, 17, 0.5 + 0.4 * sheet.noise(60))
    number, _, _ = sheet.courses(14, 7)
    _bricks(
        sheet,
        (x + 60 * number > 318) & (x < 580) & (y > 70 + 9 * number) & ((x > 350) | (y > 90)),
        14,
        7,
        0.42,
    )
    for middle in (392, 464):
        arch = (
            sheet.oval(middle + 16, 172, 36, 46) & sheet.oval(middle - 16, 172, 36, 46) & (y < 172)
        )
        arch |= sheet.box(middle - 20, 172, 40, 92)
        frame = blurred(arch, 2.5) > 0.04
        sheet.block(frame, BRICK, 0.66 - 0.3 * (y % 7 == 0), 3)
        _bricks(sheet, arch, 10, 5, 0.24)
        sheet.darken(arch & ~shifted(arch, -3, 5), 0.7)
    for middle in (356, 428, 500):
        across = (x + 0.5 - middle) / 8
        curve = 6 * np.sqrt(np.clip(1 - across**2, 0, 1))
        shaft = sheet.box(middle - 8, 100, 16, 210)
        sheet.darken(grown(grown(shaft)), 0.7)
        sheet.paint(
            shaft, BRICK, 0.36 + curve / 18 - 0.16 * (x % 4 == 0) - 0.2 * (y % 26 == 0), curve
        )
        for top, half in [(128, 12), (133, 10), (292, 10), (297, 12)]:
            sheet.block(sheet.box(middle - half, top, 2 * half, 6), BRICK, 0.68, 6)
    sheet.color[..., :3] = sheet.color[..., :3] * (0.7, 0.76, 0.9)  # Further off, and so cooler.
    near = blurred(SOLID.solid, 5) + 0.1 * sheet.dither
    for level in (0.1, 0.22, 0.36):
        sheet.darken(near > level, 0.82)
    return sheet


def _dome(share):
    """A point of the skylight."""
    angle = np.pi * (0.1 + 0.8 * share)
    return np.array([424 - 60 * np.cos(angle), 76 - 38 * np.sin(angle)])


def _props(rock):
    sheet = Sheet(*SIZE, 3)
    x, y = sheet.x, sheet.y
    for picture, foot in [
        (plants.pine(1, 34, 66), 22),
        (plants.tree(3, 50, 62), 560),
        (plants.pine(2, 28, 52), 606),
        (plants.bush(1), 150),
        (plants.bush(2, 22), 316),
    ]:
        (width, height), ground = picture.size, rock.solid[:, foot].argmax() + 4
        part = picture.color[max(height - ground, 0) :]
        left = foot - width // 2
        np.copyto(
            sheet.color[ground - len(part) : ground, left : left + width],
            part,
            where=part[..., 3:] > 0,
        )
    sheet.darken(sheet.solid, 0.62)
    for middle in (392, 464):
        cloth = sheet.box(middle - 9, 156, 18, 62) & (y < 208 + abs(x + 0.5 - middle))
        sheet.block(cloth, buildings.CLOTH, 0.4 + 0.2 * np.sin(x * 1.1))
        emblem = (abs(x + 0.5 - middle) + abs(y - 182) * 0.6) // 2 == 2
        sheet.paint(cloth & (emblem | np.isin(y, (161, 163))), buildings.THATCH, 0.8)
        sheet.block(sheet.box(middle - 12, 154, 24, 2), buildings.WOOD, 0.6)
    ceilings = np.argwhere(~rock.solid & shifted(rock.solid, 0, 1) & (hashed(x) < 0.16) & (y < 170))
    for top, left in ceilings:
        for step in range(int(14 * hashed(left, 1) ** 2) + 1):
            sheet.stamp(
                left - 1,
                top + 3 * step,
                ("ab. .b. .b.", ".ba .b. .b.")[step % 2],
                {"a": MOSS[2], "b": MOSS[1]},
            )
    floors = ~rock.solid & shifted(rock.solid, 0, -1) & (sheet.noise(18) + hashed(x) > 0.72)
    for top, left in np.argwhere(floors & (y < WATERLINE - 4)):
        sheet.paint(
            sheet.box(left, top - int(4 * hashed(left, 2)), 1, 5), MOSS, 0.4 + 0.5 * hashed(left, 3)
        )
    for left, top in TORCHES:
        sheet.block(sheet.box(left - 1, top + 3, 3, 13), buildings.WOOD, 0.4)
        sheet.block(
            sheet.box(left - 3, top + 1, 7, 4) | sheet.box(left - 2, top + 10, 5, 2),
            buildings.IRON,
            0.6,
        )
    for left, foot, height in CRYSTALS:
        for lean, share in [(-0.9, 0.6), (0.8, 0.7), (-0.35, 0.85), (0.15, 1.1)]:
            along = (foot + 3 - y + lean * (x - left)) / np.hypot(1, lean)
            across = (x - left - lean * (foot + 3 - y)) / np.hypot(1, lean)
            shard = (along > 0) & (
                abs(across) < np.minimum(height / 7, 0.7 * (share * height - along))
            )
            sheet.paint(
                shard, CRYSTAL, 0.1 + 0.55 * along / height + 0.3 * (across < 0), glow=CRYSTAL
            )
    for index, color in enumerate(PANES):
        ends = [tuple(_dome((index + end) / len(PANES))) for end in (0, 1)]
        sheet.paint(sheet.line(*ends, width=7), buildings.IRON, 0.3)
        glass = ramp(color[1:])
        sheet.paint(sheet.line(*ends, width=4), glass, glow=glass // 4 * 3)
    for share in np.linspace(0, 1, len(PANES) + 1):
        sheet.block(sheet.oval(*_dome(share), 2.2, 3), buildings.IRON, 0.6)
    for picture, left, ground in [
        (buildings.barrel(), 540, 304),
        (buildings.crate(), 510, 192),
        (buildings.barrel(), 530, 192),
    ]:
        area = np.s_[ground - picture.size[1] : ground, left : left + picture.size[0]]
        np.copyto(sheet.color[area], picture.color, where=picture.solid[..., None])
    return sheet


def _sky():
    sheet = Sheet(*SIZE, 4)
    night = ramp("0c1030 121840 1a2450 243462 304874 406088")
    sheet.paint(
        sheet.y >= 0,
        night,
        sheet.y / 110
        + 0.5
        - 0.5 * sheet.distance(500, 20, 260, 200).clip(0, 1)
        + 0.14 * sheet.dither,
    )
    sheet.paint(
        hashed(sheet.x, sheet.y) * hashed(sheet.y, sheet.x, 1) > 0.9,
        ramp("5c6c9c a0b0d8 f0f4ff"),
        hashed(sheet.x),
    )
    sheet.paint(sheet.oval(500, 20, 11, 11), ramp("c4d0e8 f4f8ff"), 0.7 + sheet.noise(4))
    for level, color in [(44, "24345c"), (58, "182444")]:
        ridge = level + 34 * sheet.noise(70, 900)[0] + 9 * sheet.noise(11, 900)[0]
        sheet.paint(sheet.y > ridge, ramp(color))
    return sheet.color


def _things():
    fire = {
        "color": "#ff9c48",
        "intensity": 4.2,
        "size": 3.0,
        "flicker": 0.25,
        "falloff": "inverse",
        "height": 20.0,
    }
    lights = [thing("Light", "torch", at, radius=125.0, **fire) for at in TORCHES]
    lights += [
        thing("Emitter.fire", "flame", (x + 0.5, y + 1), scale=0.13, seed=x) for x, y in TORCHES
    ]
    glow = {"color": "#38b0ff", "size": 4.0, "falloff": "inverse", "height": 16.0}
    lights += [
        thing(
            "Light", "crystal", (x, y - 0.7 * tall), radius=5.0 * tall, intensity=tall / 7, **glow
        )
        for x, y, tall in CRYSTALS
    ]
    lights.append(
        thing("Sun", "moon", (500, 20), direction=104.0, color="#c8d8ff", intensity=2.4, size=1.2)
    )
    dust = {"rate": 14.0, "lifetime": "4, 7", "speed": "1, 5", "size": "0.8, 1.3", "prewarm": 7.0}
    dust |= {"shape": "box", "blend": "add", "color": "transparent, #c0c8f0, transparent"}
    for at, extent in [((398, 190), "110, 210"), ((168, 160), "36, 130")]:
        lights.append(thing("Emitter", "dust", at, extent=extent, seed=at[0], **dust))
    glass = []
    for index, color in enumerate(PANES):
        a, b = (_dome((index + end) / len(PANES)) for end in (0, 1))
        glass.append(thing("", "pane", a, [(0, 0), b - a], tint=color))
    beyond = thing("", "edge", (SIZE[0], 52), [(0, 0), (200, 0)])  # Or the moon shines in there.
    return {"Glass": [*glass, beyond], "Lights": lights}


def write(folder):
    """Writes the map and its tile set, and returns the map's path."""
    layers = {"Back": BACK.color, "Props": PROPS.color, "Rock": SOLID.color}
    return write_map(Path(folder) / "cavern.tmx", TILE, layers, _things())


SOLID = _rock()
BACK, SKY = _back(), _sky()
PROPS = _props(SOLID)
GLOW = PROPS.glow * ~SOLID.solid[..., None]
NORMALS = np.where(PROPS.solid[..., None], PROPS.normal_map(), BACK.normal_map())
NORMALS[SOLID.solid] = SOLID.normal_map()[SOLID.solid]
POOL = np.uint8(np.dstack([~SOLID.solid & (SOLID.x < 300)] * 4) * 255)
HERO = np.hstack(
    [
        buildings.villager("hood", "8c2c38 d05048", "48302e 6c4636", step, True).color
        for step in (0, 1, 0, 2)
    ]
)


def walk(time):
    """Where the hero's feet are, up and down the chapel's ramp."""
    x = round(400 - 70 * np.sin(0.3 * (time - 2.4)))
    return x, 200 + int(SOLID.solid[200:, x].argmax())


def heads_left(time):
    return walk(time + 0.2)[0] < walk(time - 0.2)[0]


def lantern(time):
    x, y = walk(time)
    return x + (-7 if heads_left(time) else 7), y - 8


if __name__ == "__main__":
    print(write(sys.argv[1]))
