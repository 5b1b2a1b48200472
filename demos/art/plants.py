"""Trees, bushes and reeds in pixel art."""

import numpy as np

from gfx.demos.art.pixel import Sheet, hashed, ramp

BARK = ramp("2e2026 48302e 65443a 86604a a48060")
OAK = ramp("1c3638 264c3e 36683f 508646 78a64c a8c45c")
MAPLE = ramp("4c2230 7c2c30 ac4430 d46c34 ec9c40 f8c860")
GOLD = ramp("483c2c 6c5c2c 988030 c0a438 dcc850 f0e488")
PINE = ramp("14282e 1a3c3c 245446 367052 54905c 84b470")
LEAVES = [".##. #### .##.", "##. ### .##", ".## ### ##.", "### ### .#.", ".#. ### ##."]


def foliage(sheet, lobes, colors):
    """Heaps small leaves on round lobes, from the back of the crown to its front."""
    random = sheet.random
    for x, y, radius, light in lobes:
        sheet.darken(sheet.oval(x, y + 3, radius, 0.8 * radius), 0.8)
        sheet.paint(sheet.oval(x, y, radius - 1, 0.8 * radius - 1), colors, light - 0.3)
        count = int(0.62 * radius**2)
        places = np.sqrt(random.random(count)) * np.exp(2j * np.pi * random.random(count))
        shades = light - 0.14 * places.real - 0.3 * places.imag + random.normal(0, 0.05, count)
        for place, shade in sorted(zip(places, shades, strict=True), key=lambda leaf: leaf[1]):
            color = colors[int(np.clip(shade * len(colors), 0, len(colors) - 1))]
            corner = int(x + place.real * radius - 1), int(y + place.imag * radius * 0.8 - 1)
            sheet.stamp(*corner, LEAVES[random.integers(len(LEAVES))], {"#": color})


def tree(seed, width=76, height=104, colors=OAK):
    sheet = Sheet(width, height, seed)
    random, middle, crown = sheet.random, width / 2, 0.72 * height
    rise = height - sheet.y
    across = sheet.x + 0.5 - middle - 1.5 * np.sin(rise / 9 + seed)
    girth = width / 19 + 6 * np.exp(-rise / 3.5)
    trunk = (abs(across) < girth) & (rise < 0.6 * height) & (rise > 2 * np.cos(across * 0.9) - 0.5)
    for side in (-1, 1):
        fork = middle, height * random.uniform(0.74, 0.8)
        trunk |= sheet.line(fork, (middle + side * 0.22 * width, 0.56 * height), width=3)
    shade = 0.45 - 0.25 * across / girth + 0.6 * sheet.noise(1.5, 7)
    sheet.paint(trunk, BARK, shade - 0.3 * (sheet.y < crown + 5))
    lobes = []
    for turn in range(19):
        place = np.sqrt(1 - turn / 19) * np.exp(1j * (2.4 * turn + seed))
        radius = width * random.uniform(0.14, 0.19)
        x = middle + place.real * (middle - radius - 3)
        y = crown / 2 + place.imag * (crown / 2 - 0.8 * radius - 3)
        lobes.append((x, y, radius, 0.58 - 0.2 * place.imag - 0.1 * place.real - 0.1 * abs(place)))
    foliage(sheet, sorted(lobes, key=lambda lobe: lobe[3]), colors)
    sheet.outline(0.8)
    return sheet


def pine(seed, width=54, height=112):
    sheet = Sheet(width, height, seed)
    across = sheet.x + 0.5 - width / 2
    trunk = (abs(across) < 3 + 3 * np.exp((sheet.y - height) / 3)) & (sheet.y > height / 2)
    sheet.paint(trunk, BARK, 0.3 - across / 12 + 0.5 * sheet.noise(1.5, 6))
    for tier, share in enumerate(np.linspace(1, 0.16, 8)):
        hem, reach = share * (height - 15), share * (width / 2 - 2) + 1
        tuft = (across / (0.35 + 0.65 * np.clip(1 - (hem - sheet.y) / 22, 0, 1)) + 3 * tier) / 6
        ragged = 7 * abs(tuft % 1 - 0.5) + 3 * hashed(np.floor(tuft), tier, seed)
        below = sheet.y - hem + ragged + 5 * (across / reach) ** 2 - 3
        bough = (below < 0) & (abs(across) < reach * (1 + (sheet.y - hem + 5) / min(26, hem)))
        sheet.darken((below < 4) & (abs(across) < reach), 0.72)
        shade = 0.62 + below / 34 - 0.2 * across / reach + 0.5 * sheet.noise(1.6, 3)
        sheet.paint(bough, PINE, shade + 0.12 * (tuft % 1 < 0.4) - 0.1 * share)
    sheet.outline(0.8)
    return sheet


def bush(seed, width=30, colors=OAK, berries=None):
    height = int(0.72 * width)
    sheet = Sheet(width, height, seed)
    lobes = [(0.5, 0.42, 0.27, 0.62), (0.28, 0.68, 0.22, 0.55), (0.72, 0.68, 0.22, 0.45)]
    lobes.append((0.5, 0.76, 0.2, 0.5))
    foliage(sheet, [(x * width, y * height, r * width, s) for x, y, r, s in lobes], colors)
    sheet.outline(0.8)
    for x, y in sheet.random.uniform(0.2, 0.75, (width // 4 if berries else 0, 2)):
        sheet.stamp(
            int(x * width), int(y * height), "ab bb", dict(zip("ab", ramp(berries), strict=True))
        )
    return sheet


def reeds(seed):
    sheet = Sheet(20, 24, seed)
    for index in range(9):
        x, lean, top = sheet.random.uniform((6, -5, 1), (14, 5, 13))
        blade = sheet.line((x, 24), (x + 0.3 * lean, 12 + top / 2), (x + lean, top))
        sheet.paint(blade, OAK, 1.05 - sheet.y / 34 - 0.2 * (index % 2))
        if index % 3 == 2:
            sheet.paint(sheet.box(round(x + lean), top - 1, 2, 5), BARK, 0.6)
    return sheet
