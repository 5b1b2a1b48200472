"""What stands in the dungeon, and its knight."""

import numpy as np

from gfx.demos.art.clay import Model, block, lathe, line, sheet

TILT = 38
STONE, IRON, STEEL = "#e8e4dc", "#585860", "#a8b4c8"
rng = np.random.default_rng(11)


def pillar():
    model = (
        Model().add(lathe((18, 0), (18, 5), (0, 5)), 1, STONE, 0.8).add(block(12, 77, 83), 1, STONE)
    )
    model.add(lathe((15, 8), (12, 13)), 1.2, STONE).add(lathe((10, 70), (14, 77)), 1.2, STONE)
    return model.add(lathe((12, 12), (10.5, 72), flutes=10), 0.8, STONE).render(TILT, 35)


def barrel():
    staves = lathe((13, 0), (16, 10), (16, 22), (13, 32), (12, 30), (0, 30))
    model = Model().add(staves, 0.8, "#c88c50", 1 - 0.4 * np.cos(0.6 * staves[:, 0]) ** 12)
    for y in (7, 24):
        model.add(lathe((15.8, y), (15.8, y + 1)), 1, IRON)
    return model.render(TILT)


def crate(turn):
    planks = block(15, 0, 28)
    model = Model().add(planks, 0.8, "#a87c48", 1 - 0.4 * np.cos(0.5 * planks[:, 0]) ** 12)
    model.add(planks[(abs(planks - (0, 14, 0)) > 11.5).sum(axis=1) > 1], 1.6, "#d8a868")
    return model.add(line((-14, 2, 15), (14, 26, 15)), 2, "#d8a868").render(TILT, turn)


def rock():
    lumps = rng.normal((0, 7, 0), 4, (40, 3))
    return Model().add(lumps, rng.uniform(5, 10, 40), "#a8a8b0").render(TILT)


def crystal():
    model = Model()
    tips = [(2, 74, 0), (-26, 52, 4), (28, 46, -2), (-32, 22, 12), (14, 30, 20), (36, 18, 10)]
    for x, y, z in tips:
        tip, angles = np.array([x, y, z]), np.linspace(0.4, 0.4 + 2 * np.pi, 6)
        across = np.cross(tip, (0, 0, 1)) / np.hypot(x, y)
        ring = np.outer(np.cos(angles), across) + np.outer(np.sin(angles), (0, 0, 1))
        waist = 0.72 * tip + (4 + y / 14) * ring
        for edge in map(line, waist, waist[1:], [0.5] * 5):
            for end in (0 * tip, tip):
                facet = np.linspace(edge, end, 90).reshape(-1, 3)
                glow = rng.uniform(0.5, 1) * (0.4 + 0.6 * facet @ tip / (tip @ tip))
                model.add(facet, 0.6, "#60c0ff", glow=glow)
    return model.render(TILT)


def bowl(profile, color):
    """An iron vessel with something that glows in it."""
    radius, y = profile[-1]
    model = Model().add(lathe(*profile), 1, IRON).add(lathe(profile[-1], profile[-1]), 1.8, IRON)
    coals = rng.permutation(lathe((0.8 * radius, y - 2), (0, y)))[:90]
    return model.add(coals, radius / 7, color, 0.6, rng.uniform(0.6, 1.6, len(coals))).render(TILT)


def knight(turn):
    """He faces along z before he is turned, and holds a sword and a lantern."""
    man = Model().add(lathe((9, 14), (7, 24), (9, 34), (3, 38)), 1, STEEL)
    cloak = lathe((15, 5), (10, 36), flutes=12)
    man.add(cloak[cloak[:, 2] < -1], 1, "#3068d0")
    man.add(sheet((-4, 12, 9.5), (8, 0, 0), (0, 21, 0)), 1, "#3068d0")
    for side in (-1, 1):
        man.add(line((4.5 * side, 2, 2), (4 * side, 16, 0)), 3.4, IRON)
        man.add(line((11 * side, 33, 0), (14 * side, 24, 9)), 2.8, IRON)
        man.add((10 * side, 35, 0), 5, STEEL)
    man.add(lathe((6, 38), (6.5, 47), (4, 51), (0, 52)), 1, STEEL)
    man.add(line((-4, 45, 6.4), (4, 45, 6.4)), 1.3, "#101014")
    man.add([(0, 55, 1), (0, 57, -2), (0, 56.5, -5), (0, 54, -8), (0, 51, -10)], 2.6, "#e03030")
    man.add(line((-14, 24, 9), (-19, 50, 22)), 1.3, "white")
    man.add(line((14, 15, 13), (14, 19, 13)), 3.2, "#ffd890", glow=1)
    return man.render(TILT, turn)


BY_SYMBOL = {
    "O": pillar(),
    "b": barrel(),
    "r": rock(),
    "F": bowl([(14, 0), (5, 6), (5, 16), (16, 22), (20, 30)], "#ff7020"),
    "G": bowl([(10, 0), (19, 8), (20, 18), (16, 26)], "#70ff50"),
}
CRYSTAL = crystal()
TORCH = bowl([(5, 0), (1, 3), (1, 28), (6, 36)], "#ff7020")
BAR = Model().add(line((0, 0, 0), (0, 11, 0)), 3, IRON).add((0, 12, 0), 3.6, STEEL).render(TILT)
KNIGHTS = [knight(facing - 90) for facing in range(0, 360, 15)]
