"""What stands in the snow: spruces, a log cabin, a lamp, a fence and a snowman."""

import numpy as np

from gfx.demos.art.clay import Model, lathe, line, sheet

SNOW, WOOD, IRON, FIRE = "#f4f8ff", "#7a5238", "#282830", "#ffa844"
rng = np.random.default_rng(5)


def spruce(height):
    """Boughs spiral up the trunk. Each droops under its load of snow."""
    tree = Model().add(line((0, 0, 0), (0, height, 0)), np.linspace(6, 1, height + 2), "#382820")
    for index, up in enumerate(np.linspace(0, 1, height**2 // 800 + 40) ** 1.15):
        length = (0.27 * height * (1 - up) + 5) * rng.uniform(0.7, 1.1)
        angle = 2.4 * index + rng.normal(0, 0.2)

        def scatter(count, width, lift, length=length, angle=angle, up=up):
            along, aside = rng.random(count) ** 0.6, rng.uniform(-1, 1, count)
            aside *= width * min(1, 55 / length) * np.sin(np.pi * along**1.4) ** 0.7
            out = length * (along + 1j * aside) * np.exp(1j * angle)
            droop = length * (0.75 * along - 0.2 * along**3 + 0.5 * abs(aside))
            return np.column_stack([out.real, height * (0.19 + 0.8 * up) - droop + lift, out.imag])

        count = int(length * min(length, 55) / 9) + 12
        twigs = scatter(count, 0.33, -2)[:, None]
        needles = twigs + rng.normal((0, -5, 0), 2.4, (count, 1, 3)) * np.linspace(0, 1, 6)[:, None]
        tree.add(needles, 0.9, "#2c5450", rng.uniform(0.5, 1.1, count).repeat(6))
        tree.add(scatter(count, 0.21, 1), rng.uniform(1.2, 3 + length / 35, count), SNOW)
    return tree.render(tilt=12)


def window(model, corner, across, height):
    corner, across, up = np.array(corner), np.array(across), np.array([0, height, 0])
    glass = sheet(corner, across, up)
    model.add(glass, 1, FIRE, 0.9, glow=1.1 - 0.4 * (glass[:, 1] - corner[1]) / height)
    for share in (0, 0.5, 1):
        for start, way in (corner + share * across, up), (corner + share * up, across):
            model.add(line(start, start + way), 1.7 if share == 0.5 else 2.8, "#382418")
    model.add(line(corner, corner + across) - (0, 2, 0), 3.6, SNOW)


def cabin():
    """Its gable is at z = 0, and faces the viewer."""
    house = Model()
    for y in range(5, 150, 11):
        half = min(92, 1.12 * (156 - y))
        logs = [line((-half, y, -6), (half, y, -6))]
        logs += [line((x, y + 5, 8), (x, y + 5, -170)) for x in (-80, 80) if y < 75]
        for log in logs:
            grain = np.interp(np.arange(len(log)), np.arange(0, 200, 9), rng.normal(1, 0.06, 23))
            house.add(log, 6.3, WOOD, rng.uniform(0.75, 1.1) * grain)
    for side in (-1, 1):
        ridge, slope = np.array([0, 158, 18]), np.array([side * 108, -88, 0])
        house.add(line(ridge, ridge + slope), 4.5, "#48301e")
        drift = sheet(ridge + np.array([0, 13, -6]), slope, (0, 0, -186), 3)
        x, _, z = drift.T
        drift[:, 1] += 2 * np.sin(z / 17 + np.sin(x / 23)) + 1.5 * np.sin(x / 13 + z / 31)
        house.add(drift, 11, SNOW)
        eaves = [ridge + slope * share for share in rng.uniform(0.15, 1, 14)]
        eaves += [ridge + slope + (side * 6, 6, -back) for back in rng.uniform(0, 180, 22)]
        for root in eaves:
            icicle = line(root, root - (0, rng.uniform(9, 24), -3))
            house.add(icicle, np.linspace(2, 0.4, len(icicle)), "#c8e0f8")
    chimney = np.array([-32, 0, -90])
    stack = lathe((11, 120), (11, 192))
    house.add(stack + chimney, 2, "#98949c", 0.9 + 0.1 * np.sin(stack[:, 1]))
    house.add(lathe((10, 195), (0, 197)) + chimney, 4.5, SNOW)
    window(house, (-60, 32, 2), (38, 0, 0), 34)
    window(house, (-13, 98, 2), (26, 0, 0), 26)
    for z in (-62, -132):
        window(house, (-88, 28, z), (0, 0, 36), 28)
    door = sheet((14, 0, 2), (36, 0, 0), (0, 68, 0))
    house.add(door, 1, FIRE, 0.8, glow=1.2 - door[:, 1] / 130)
    house.add(sheet((50, 0, 3), (6, 0, 22), (0, 68, 0)), 1.6, WOOD)
    for start, end in [((13, 0), (13, 69)), ((13, 69), (51, 69)), ((51, 69), (51, 0))]:
        house.add(line((*start, 3), (*end, 3)), 3, "#382418")
    return house.render(tilt=14, turn=-28)


def lamp():
    post = Model().add(lathe((4, 0), (3.5, 22), (1.6, 28), (1.2, 112), (6, 118)), 1, IRON)
    post.add(lathe((5, 119), (8, 138)), 0.8, "#ffd088", glow=1.1)
    for x, z in [(1, 0), (-1, 0), (0.3, 1)]:
        post.add(line((6 * x, 118, 6 * z), (9.5 * x, 139, 9.5 * z)), 1, IRON)
    post.add(lathe((12, 139), (2, 147)), 1, IRON)
    return post.add(lathe((9, 143), (5, 149), (0, 151)), 2.5, SNOW).render(tilt=10)


def snowman():
    man = Model()
    for y, radius in (16, 25), (52, 18), (77, 13):
        lumps = rng.normal(size=(2500, 3))
        lumps *= (radius - 5) / np.linalg.norm(lumps, axis=1, keepdims=True)
        lumps[:, 1] = np.maximum(lumps[:, 1] + y, 4)
        man.add(lumps, 5, SNOW)
    for side in (-1, 1):
        elbow = (36 * side, 62, 0)
        for end in (14 * side, 55, 0), (50 * side, 76, 0), (51 * side, 62, 4):
            man.add(line(elbow, end), 1.3, "#48301e")
    coal = [(-5, 81, 11.5), (5, 81, 11.5), (0, 56, 17.5), (0, 47, 17.5), (0, 31, 22)]
    nose = line((0, 77, 12), (0, 76, 30))
    man.add(coal, 1.9, IRON).add(nose, np.linspace(2.6, 0.6, len(nose)), "#ff7820")
    man.add(lathe((11, 67), (12, 65)), 2.6, "#d03030")
    man.add(sheet((-11, 65, 10), (5, 0, 3), (-5, -22, 7)), 1.6, "#d03030")
    man.add(lathe((15, 87), (8, 88), (9, 103), (0, 103)), 1, IRON)
    return man.add(lathe((6, 104), (0, 106)), 2.5, SNOW).render(tilt=14, turn=-30)


def fence():
    run = Model()
    for x in range(-60, 61, 20):
        top = (x + rng.normal(0, 1.5), rng.uniform(38, 46), 0)
        run.add(line((x, 0, 0), top), 3, WOOD, 0.7).add(np.add(top, (0, 3, 0)), 4.4, SNOW)
    for y in (14, 30):
        rail = line((-68, y, -3), (68, y + 1, -3))
        run.add(rail, 1.8, WOOD, 0.6).add(
            np.add(rail, (0, 2.2, 0)), rng.uniform(1, 2, len(rail)), SNOW
        )
    return run.render(tilt=14)


SPRUCES = [spruce(height) for height in (170, 300, 470)]
CABIN, LAMP, SNOWMAN, FENCE = cabin(), lamp(), snowman(), fence()
