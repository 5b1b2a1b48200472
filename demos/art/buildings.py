"""Houses, street furniture and villagers in pixel art."""

import numpy as np

from gfx.demos.art.pixel import Sheet, blurred, grown, hashed, ramp, shifted

WOOD = ramp("30202a 4c302e 6c4636 906440 b48854 d0ac74")
STONE = ramp("383648 54526a 727286 9494a0 b8b4b4 d8d2c4")
PLASTER = ramp("a08c80 bca890 d4c4a4 e6d8b8 f2e8cc")
IRON = ramp("1c1c2a 2c2e40 44485c 6c7488")
TILES = ramp("48222e 70303a 9a4440 bc6048 d8845c eaac7c")
SLATE = ramp("20283e 2c3c58 3c5874 527890 709cac 9cc0c4")
THATCH = ramp("48322a 6c4e30 94703a b89448 d4b460 ecd488")
TEAL = ramp("1c3840 28565a 3c7c74 60a490")
CLOTH = ramp("6c2434 a43440 d05850 e88468")
GLASS = ramp("2c3450 38486c 4c6488 7c9cb4")
LAMPLIGHT = ramp("a03c14 dc6c1c f89c34 ffc468")


def masonry(sheet, mask, shade=0.5, size=(9, 5)):
    number, u, v = sheet.courses(*size)
    joint = (u == 0) | (v == size[1] - 1)
    tone = np.where(joint, -0.28, 0.26 * (number - 0.5) + 0.14 * (v == 0))
    sheet.paint(mask, STONE, shade + tone, relief=1.0 * ~joint)


def window(sheet, x, y, width=12, height=14, shutters=None, flowers=False):
    sheet.block(sheet.box(x - 1, y - 1, width + 2, height + 2), WOOD, 0.25)
    bars = (sheet.x == x + width // 2) | ((sheet.y - y) % 5 == 4)
    shade = 1.1 - 0.62 * sheet.distance(x + width / 2, y + 0.7 * height, width / 2, height / 1.6)
    sheet.paint(sheet.box(x, y, width, height) & ~bars, GLASS, shade, 0, LAMPLIGHT)
    for left in (x - 5, x + width + 1) if shutters is not None else ():
        sheet.block(sheet.box(left, y - 1, 4, height + 2), shutters, 0.4 + 0.25 * (sheet.y % 2), 2)
    sheet.block(sheet.box(x - 2, y + height, width + 4, 2 + 2 * flowers), WOOD, 0.55, 3)
    if flowers:
        bed = sheet.box(x - 2, y + height - 2, width + 4, 3)
        luck = hashed(sheet.x, sheet.y)
        sheet.paint(bed & (luck < 0.75), ramp("2c5c3c 508646 e05868 f8c8c0"), luck / 0.75)


def door(sheet, middle, ground):
    arch = sheet.oval(middle, ground - 19, 8, 7) | sheet.box(middle - 8, ground - 19, 16, 19)
    masonry(sheet, grown(grown(grown(arch))), 0.68, (5, 4))
    sheet.paint(grown(arch), WOOD, 0)
    sheet.paint(arch, WOOD, 0.55 - 0.25 * (sheet.x % 4 == 0) + 0.3 * sheet.noise(1, 6), -1)
    sheet.paint(arch & np.isin(ground - sheet.y, (6, 15)), IRON, 0.4)
    sheet.paint(sheet.oval(middle, ground - 20, 3.2, 3.2), GLASS, 0.7, glow=LAMPLIGHT)
    sheet.paint(sheet.box(middle + 4, ground - 11, 2, 2), THATCH, 0.9)
    sheet.block(sheet.box(middle - 11, ground - 2, 22, 2), STONE, 0.65)


def shingles(sheet, mask, colors, shade, lean):
    if colors is THATCH:
        v = (sheet.y + 5 * sheet.noise(2, 40)) % 11
        tone, relief = v / 36 - 0.25 * (v < 1.5) + 0.45 * sheet.noise(1, 5) - 0.1, v / 6
    else:
        number, u, v = sheet.courses(7, 5)
        gap = (v == 0) | ((u == 0) & (v > 1)) | ((v == 4) & np.isin(u, (1, 6)))
        tone, relief = np.where(gap, -0.26, 0.24 * (number - 0.5) + 0.04 * v), 0.3 * v
    sheet.paint(mask, colors, shade + tone + 0.2 * sheet.noise(16, 9), relief)
    sheet.lean[mask] = lean


def house(seed, width, wall, depth, roofing, gable=0.5, shutters=TEAL, chimney=0.8):
    """Half-timbered: a wall that high, under a roof that deep, with a gable over the door."""
    sheet = Sheet(width, wall + depth + 12, seed)
    x, y, ground, eaves = sheet.x, sheet.y, wall + depth + 12, depth + 12
    middle, half = int(gable * width), 27

    front = sheet.box(5, eaves - 2, width - 10, wall + 2)
    sheet.paint(front, PLASTER, 0.62 + 0.5 * sheet.noise(7, 5) + 0.1 * sheet.dither)
    posts = [5, middle - 17, middle + 14, width - 8]
    beams = np.isin(x - np.array(posts)[:, None, None], (0, 1, 2)).any(axis=0)
    floors = [ground - 40] if wall > 54 else []
    for level in floors:
        beams |= sheet.box(0, level, width, 4)
        for left, right in (posts[:2], posts[2:]):
            beams |= sheet.line((left + 1, eaves + 8), (left + 10, level), width=2)
            beams |= sheet.line((right + 1, eaves + 8), (right - 8, level), width=2)
    sheet.block(front & beams, WOOD, 0.36 + 0.25 * sheet.noise(2, 5))
    masonry(sheet, sheet.box(4, ground - 11, width - 8, 11))
    for left, right in (posts[:2], posts[2:]):
        count = (right - left) // 27
        for at in left + 2 + (np.arange(count) + 0.5) * (right - left) / max(count, 1):
            window(sheet, int(at) - 6, ground - 30, 11, 14, shutters, flowers=True)
            for level in floors:
                window(sheet, int(at) - 5, level - 14, 9, 10)
    door(sheet, middle, ground)

    slope = sheet.polygon((9, 12), (width - 10, 12), (width - 1, eaves + 1), (0, eaves + 1))
    for drop in (3, 6):
        sheet.darken(shifted(slope, 0, drop), 0.76)
    shingles(sheet, slope, roofing, 0.66 - 0.26 * (y - 12) / depth, (0, -0.7))
    sheet.block(slope & (y < 16), roofing, 0.72 - 0.3 * (x % 8 == 0), 2)
    sheet.block(slope & (y >= eaves), WOOD, 0.3)
    if roofing is not THATCH:
        moss = slope & (sheet.noise(13, 7) + 0.5 * sheet.noise(2) + (y - eaves) / 140 > 0.36)
        sheet.paint(moss & (y % 5 > 0), ramp("3c5438 587440 7c9448"), 0.5 + sheet.noise(2))

    below_verge = y - (eaves - half + 3 + abs(x + 0.5 - middle))
    within = abs(x + 0.5 - middle) < half
    cross = within & (below_verge < 0) & (y > eaves - half - 13 + 1.5 * abs(x + 0.5 - middle))
    sheet.darken(shifted(cross, 3, 0) & slope, 0.7)
    shingles(sheet, cross & (x < middle), roofing, 0.72, (-0.8, 0))
    shingles(sheet, cross & (x >= middle), roofing, 0.34, (0.8, 0))
    face = (abs(x + 0.5 - middle) < half - 3) & (below_verge >= 0) & (y < eaves + 7)
    sheet.paint(face, WOOD, 0.6 - 0.2 * (x % 4 == 0) + 0.3 * sheet.noise(2, 8), 0)
    sheet.darken(face & (below_verge < 7), 0.65)
    sheet.lean[face & (y < eaves)] = 0, -2
    sheet.block(face & (y > eaves + 3), WOOD, 0.36)
    sheet.block(within & (below_verge >= -1) & (below_verge < 3), WOOD, 0.62 - 0.2 * (x > middle))
    window(sheet, middle - 4, eaves - 10, 7, 9)
    for level in floors:
        window(sheet, middle - 8, level - 14, 15, 10)

    stack = sheet.box(int(chimney * width) - 6, 3, 12, 22)
    sheet.darken(shifted(stack, 4, 2) & slope, 0.65)
    masonry(sheet, stack, 0.55, (6, 4))
    sheet.block(sheet.box(int(chimney * width) - 7, 0, 14, 5), STONE, 0.62)
    sheet.paint(sheet.box(int(chimney * width) - 4, 1, 8, 2), IRON, 0)
    ivy = (
        1.1 * sheet.noise(5)
        + 0.7 * sheet.noise(1.5)
        + 1
        - sheet.distance(4, ground, 15, 1.1 * wall)
    )
    sheet.block(front & (ivy > 0.15), ramp("264c3e 36683f 508646 78a64c"), 0.45 + sheet.noise(1.5))
    sheet.outline()
    return sheet


def lantern(sheet, x, y):
    """Its flame is at (x, y)."""
    sheet.block(sheet.polygon((x - 1, y - 8), (x, y - 8), (x + 4, y - 4), (x - 5, y - 4)), IRON)
    sheet.paint(sheet.box(x - 4, y - 3, 8, 8), IRON, 0.3)
    shade = 1.25 - 0.6 * sheet.distance(x, y + 1, 3, 4)
    sheet.paint(sheet.box(x - 3, y - 3, 6, 7), PLASTER[:4], shade, glow=LAMPLIGHT)


def lamp_post():
    sheet = Sheet(12, 48)
    post = sheet.box(5, 12, 2, 36) | sheet.box(4, 36, 4, 12) | sheet.box(3, 45, 6, 3)
    sheet.block(post | sheet.box(3, 17, 6, 1), IRON, 0.6)
    lantern(sheet, 6, 8)
    return sheet


def well():
    sheet = Sheet(40, 52)
    across = (sheet.x - 19.5) / 15
    drum = sheet.oval(20, 45, 15, 7) | sheet.box(5, 35, 30, 10)
    masonry(sheet, drum, 0.45 - 0.2 * across, (6, 4))
    sheet.block(sheet.oval(20, 35, 16, 7), STONE, 0.7 - 0.25 * (sheet.x % 6 == 0))
    sheet.paint(sheet.oval(20, 35, 11, 4), SLATE, (sheet.y - 33) / 16)
    sheet.block(sheet.box(5, 12, 3, 25) | sheet.box(32, 12, 3, 25) | sheet.box(5, 20, 30, 2), WOOD)
    sheet.paint(
        sheet.box(20, 20, 1, 7) | sheet.box(17, 19, 7, 4), THATCH, 0.6 + 0.2 * (sheet.x % 2)
    )
    sheet.block(sheet.box(17, 27, 7, 5), WOOD, 0.6)
    shingles(sheet, sheet.polygon((5, 0), (34, 0), (39, 14), (0, 14)), TILES, 0.6, (0, 0))
    sheet.outline()
    return sheet


def barrel():
    sheet = Sheet(14, 19)
    body = sheet.oval(7, 11, 7, 14) & (sheet.y > 2) & (sheet.oval(7, 15, 7, 4) | (sheet.y < 15))
    shade = 0.75 - sheet.x / 30 - 0.18 * (sheet.x % 3 == 0)
    sheet.paint(body, WOOD, shade)
    sheet.paint(body & np.isin(sheet.y + (abs(sheet.x - 6.5) > 3), (8, 15)), IRON, shade + 0.2)
    sheet.block(sheet.oval(7, 3, 6, 3), WOOD, 0.7)
    sheet.outline()
    return sheet


def crate():
    sheet = Sheet(18, 21)
    sheet.paint(
        sheet.box(1, 1, 16, 20), WOOD, 0.45 - 0.2 * (sheet.y % 3 == 0) + 0.35 * (sheet.y < 7)
    )
    frame = sheet.box(1, 7, 16, 14) & ~sheet.box(3, 9, 12, 10)
    sheet.block(frame | sheet.line((3, 18), (14, 9), width=2), WOOD, 0.6)
    sheet.outline()
    return sheet


def fence(width=16):
    sheet = Sheet(width, 16, 1)
    sheet.block(sheet.box(0, 4, width, 2) | sheet.box(0, 10, width, 2), WOOD, 0.55)
    sheet.block(sheet.box(6, 0, 3, 16), WOOD, 0.62 + 0.3 * sheet.noise(1, 4))
    return sheet


def stall():
    sheet = Sheet(58, 52, 2)
    x, y = sheet.x, sheet.y
    sheet.block(sheet.box(4, 14, 2, 38) | sheet.box(52, 14, 2, 38), WOOD, 0.5)
    sheet.block(sheet.box(3, 38, 52, 13), WOOD, 0.55 - 0.2 * (y % 4 == 1) + 0.3 * sheet.noise(8, 1))
    for left, colors in zip((7, 23, 39), (CLOTH, THATCH, TEAL), strict=True):
        for dx, dy in [(4, 0), (8, 0), (2, 2), (6, 3), (10, 2)]:
            sheet.block(sheet.oval(left + dx, 34 + dy, 2.2, 2.2), colors, 0.65)
        sheet.block(sheet.box(left - 1, 38, 14, 4), WOOD, 0.75)
    awning = sheet.polygon((5, 0), (52, 0), (57, 16), (0, 16)) | (
        (y >= 16) & (y < 22 - abs(x % 7 - 3))
    )
    stripe = ((x - 28) / (0.82 + 0.18 * np.minimum(y / 16, 1)) // 7) % 2 == 0
    shade = 0.45 + y / 40 - 0.5 * (y > 16)
    sheet.paint(awning & stripe, CLOTH, shade)
    sheet.paint(awning & ~stripe, PLASTER, shade)
    sheet.outline(0.7)
    sheet.paint(sheet.oval(46, 26, 2.5, 3), PLASTER[:4], 0.8, glow=LAMPLIGHT)
    return sheet


def rock(seed, width=18):
    sheet = Sheet(width, int(0.7 * width), seed)
    body = (
        sheet.distance(width / 2, 0.45 * width, width / 2.2, 0.38 * width) + 0.3 * sheet.noise(4)
        < 1
    )
    number = sheet.stones(7, 5, seed)[0]
    sheet.block(body, STONE, 0.75 - 0.7 * sheet.y / width - 0.2 * sheet.x / width + 0.2 * number)
    sheet.outline()
    return sheet


def pumpkin():
    sheet = Sheet(13, 11)
    body = sheet.oval(6.5, 6.5, 6, 4.5)
    shade = 0.3 + 0.6 * blurred(shifted(body, -1, -2), 1.5) - 0.22 * (sheet.x % 3 == 1)
    sheet.paint(body, ramp("7c3428 b45428 e07c2c f4a844"), shade)
    sheet.outline(0.75)
    sheet.paint(sheet.box(6, 0, 2, 3), TEAL, 0.3)
    return sheet


def campfire():
    sheet = Sheet(24, 22)
    sheet.paint(sheet.oval(12, 16, 9, 4), IRON, 0.2 + hashed(sheet.x, sheet.y), glow=LAMPLIGHT // 2)
    logs = sheet.line((6, 18), (16, 12), width=2) | sheet.line((18, 18), (8, 12), width=2)
    sheet.block(logs, WOOD, 0.3)
    flame = sheet.polygon((7, 14), (8, 7), (10, 9), (12, 1), (14, 8), (16, 6), (16, 14), (12, 16))
    heat = 1.2 - 0.8 * sheet.distance(12, 13, 4, 8)
    sheet.paint(flame, LAMPLIGHT, heat, glow=LAMPLIGHT // 3 * 2)
    for angle in np.linspace(-0.6, 3.8, 7):
        stone = sheet.oval(12 + 9 * np.cos(angle), 15 + 4.5 * np.sin(angle), 2.6, 2)
        sheet.block(stone, STONE, 0.3)
    return sheet


HEADS = {
    "hat": """
        .....HHHH..... ....HHhhHH.... ....HhhhhH.... ..HHKKKKKKHH.. .HhhhhhhhhhhH.
        ..HHHHHHHHHH.. ...RSSSSSSR... ...RsKssKsR... ....sKssKs.... ....Sssss.....
    """,
    "hair": """
        .............. .....RRRR..... ....RrrrrR.... ...RrrrrrrR... ...RrrRsrrR...
        ..RRrSsssSRR.. ..RRssssssRR.. ..RRsKssKsRR.. ..RRsKssKsRR.. ..RRRSssSRRR..
    """,
    "hood": """
        ......CC...... .....CccC..... ....CccccC.... ...CccccccC... ...CcCCCCcC...
        ..CcCRRRRCcC.. ..CcRSSSSRcC.. ..CcSKssKScC.. ..CCsKssKsCC.. ...CCSssSCC...
    """,
}
BODY = """....CCwwCC.... ...CccwwccC... ..CccccwcccC.. ..CcCcccCCcC.. ..CcCcccCCcC.. ..CCCKKhKCCC..
          ..ssCcccCCss.. ..SSCcccCCSS.. ...CccccCCC... ...CccccCCC... ...CCCCCCCC..."""
LEGS = [
    "....BB..BB.... ....BB..BB.... ....bB..bB.... ....bb..bb.... ...KKK..KKK...",
    "....BB..BB.... ....bB..bB.... ....bb..bB.... ...KKK..bb.... ........KKK...",
    "....BB..BB.... ....bB..bB.... ....bB..bb.... ....bb..KKK... ...KKK........",
]


def villager(head, coat, hair, step=0, carries_lantern=False):
    """`coat` and `hair` are each a dark and a light colour."""
    sheet = Sheet(22, 26)
    palette = ramp(f"{coat} {hair} 94703a d4b460 d09078 f4c8a0 281c28 3c3448 6c4636 f2e8cc")
    colors = dict(zip("CcRrHhSsKBbw", palette, strict=True))
    sheet.stamp(4, 21, LEGS[step], colors)
    sheet.stamp(4, 10 + (step > 0), BODY, colors)
    sheet.stamp(4, 0 + (step > 0), HEADS[head], colors)
    if carries_lantern:
        sheet.paint(sheet.box(16, 16, 3, 1) | sheet.box(16, 17, 5, 7), IRON, 0.3)
        sheet.paint(sheet.box(17, 18, 3, 5), PLASTER[:4], 0.9, glow=LAMPLIGHT)
    return sheet
