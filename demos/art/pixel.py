"""A small paintbox for pixel art: masks, colour ramps, and a relief that becomes a normal map."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47


def ramp(colors):
    """Colours from dark to light, written as hex digits with spaces between."""
    return np.array([ImageColor.getrgb("#" + color) for color in colors.split()], np.uint8)


def hashed(*keys):
    """A number from 0 to 1 for each set of whole numbers."""
    bits = np.uint64(7)
    for key in keys:
        bits = (bits ^ np.asarray(key).astype(np.int64).astype(np.uint64) % 65521) * 2654435761
        bits = (bits ^ bits >> 15) % 2**31
    return (bits * 40503 >> 7) % 1024 / 1024


def blurred(values, radius):
    """Of numbers from 0 to 1."""
    image = Image.fromarray(np.uint8(np.clip(values, 0, 1) * 255))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(radius))) / 255


def shifted(mask, dx, dy):
    padded = np.pad(mask, ((abs(dy),) * 2, (abs(dx),) * 2))
    top, left = abs(dy) - dy, abs(dx) - dx
    return padded[top : top + mask.shape[0], left : left + mask.shape[1]]


def grown(mask):
    return (
        mask
        | shifted(mask, 1, 0)
        | shifted(mask, -1, 0)
        | shifted(mask, 0, 1)
        | shifted(mask, 0, -1)
    )


class Sheet:
    """A picture with a glow and a relief. A shade from 0 to 1 picks a colour of a ramp."""

    def __init__(self, width, height, seed=0):
        self.size = width, height
        self.y, self.x = np.mgrid[:height, :width]
        self.color = np.zeros((height, width, 4), np.uint8)
        self.glow = np.zeros((height, width, 4), np.uint8)
        self.relief = np.zeros((height, width))
        self.lean = np.zeros((height, width, 2))
        self.random = np.random.default_rng(seed)
        self.dither = BAYER[self.y % 4, self.x % 4]

    @property
    def solid(self):
        return self.color[..., 3] > 0

    def box(self, x, y, width, height):
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def oval(self, x, y, across, down):
        return self.distance(x, y, across, down) < 1

    def distance(self, x, y, across, down):
        return np.hypot((self.x + 0.5 - x) / across, (self.y + 0.5 - y) / down)

    def polygon(self, *points):
        image = Image.new("1", self.size)
        ImageDraw.Draw(image).polygon(points, 1)
        return np.array(image)

    def line(self, *points, width=1):
        image = Image.new("1", self.size)
        ImageDraw.Draw(image).line(points, 1, width, "curve")
        return np.array(image)

    def noise(self, across, down=None):
        """Smooth, from -0.5 to 0.5, with features of about this size."""
        cells = int(self.size[1] / (down or across)) + 2, int(self.size[0] / across) + 2
        image = Image.fromarray(self.random.random(cells, np.float32))
        return np.asarray(image.resize(self.size, Image.Resampling.BICUBIC)) - 0.5

    def courses(self, width, height, seed=0):
        """Staggered rows, as of bricks or shingles: a number for each, and the place within it."""
        row, v = np.divmod(self.y, height)
        column, u = np.divmod(
            self.x + row % 2 * (width // 2) + (hashed(row, seed) * 3).astype(int), width
        )
        return hashed(column, row, seed), u, v

    def stones(self, across, down, seed=0):
        """Worley's cells: a number for each, the way to its rim, and the offset in it."""
        x, y = self.x / across, self.y / down
        near = []
        for dx, dy in np.ndindex(3, 3):
            column, row = np.floor(x) + dx - 1, np.floor(y) + dy - 1
            u = x - column - 0.15 - 0.7 * hashed(column, row, seed)
            v = y - row - 0.2 - 0.6 * hashed(row, column, seed + 1)
            near.append([np.hypot(u, v), hashed(column, row, seed + 2), u, v])
        near = np.array(near)
        first, second = np.take_along_axis(near, near[:, :1].argsort(axis=0)[:2], axis=0)
        return first[1], (second[0] - first[0]) * min(across, down), first[2], first[3]

    def paint(self, mask, colors, shade=0.5, relief=None, glow=None):
        index = np.clip(np.broadcast_to(shade, mask.shape)[mask] * len(colors), 0, len(colors) - 1)
        self.color[mask, :3], self.color[mask, 3] = colors[index.astype(int)], 255
        self.glow[mask] = 0
        if glow is not None:
            self.glow[mask, :3], self.glow[mask, 3] = glow[index.astype(int)], 255
        if relief is not None:
            self.relief[mask] = np.broadcast_to(relief, mask.shape)[mask]

    def block(self, mask, colors, shade=0.5, relief=1.0):
        """Paints with a light top edge and a dark bottom edge, and shades what is under it."""
        self.darken(shifted(mask, 0, 1) & ~mask, 0.68)
        edges = (
            0.25 * ~shifted(mask, 0, 1) - 0.2 * ~shifted(mask, 0, -1) - 0.12 * ~shifted(mask, -1, 0)
        )
        self.paint(mask, colors, shade + edges, relief)

    def darken(self, mask, share):
        """Toward violet, as painters' shadows go."""
        self.color[mask, :3] = self.color[mask, :3] * np.power(share, [1.05, 1.0, 0.7])

    def outline(self, share=0.6):
        """Darkens the outermost pixels."""
        self.darken(self.solid & grown(~self.solid), share)

    def stamp(self, x, y, rows, colors):
        """Draws rows of letters. `colors` has one for each letter."""
        for down, row in enumerate(rows.split()):
            for across, letter in enumerate(row):
                if (
                    letter in colors
                    and 0 <= x + across < self.size[0]
                    and 0 <= y + down < self.size[1]
                ):
                    self.color[y + down, x + across] = *colors[letter], 255

    def normal_map(self):
        down, across = np.gradient(self.relief)
        normal = np.dstack([-across, down, np.ones_like(down)]) + np.dstack([self.lean, 0 * down])
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        return np.uint8(np.rint(127.5 + 127.5 * normal))
