"""Models made of many small balls, and rendered once into figures for `Billboards`.

In a model, x runs right, y up and z toward the viewer. It stands on (0, 0, 0).
"""

import numpy as np
import PIL.Image
import PIL.ImageColor

import gfx

DENSITY = 1.5  # Texels to a world unit, which is a texel to a pixel at 1080p.
INDEX_BITS = 24  # A sample holds its depth above the index of its ball.


def line(start, end, step=1.0):
    return np.linspace(start, end, 2 + int(np.linalg.norm(np.subtract(end, start)) / step))


def sheet(corner, across, along, step=0.7):
    """Points all over a parallelogram."""
    points = line((0, 0, 0), across, step)[:, None] + line((0, 0, 0), along, step)
    return points.reshape(-1, 3) + corner


def block(half, bottom, top):
    """Points on the top and the sides of a square block round the y axis."""
    x, y, z = np.diag([2 * half, top - bottom, 2 * half])
    low, high = (-half, bottom, -half), (half, top, half)
    sides = [(low, x, y), (low, z, y), (high, -x, -y), (high, -z, -y), (high, -x, -z)]
    return np.vstack([sheet(*side) for side in sides])


def lathe(*profile, flutes=0):
    """Points on a profile of (radius, height) pairs that is spun round the y axis."""
    radius, y = np.vstack([*map(line, profile, profile[1:], [0.6] * len(profile))]).T[..., None]
    angle = np.linspace(0, 2 * np.pi, int(9 * radius.max()) + 8)
    radius = radius * (1 - 0.1 * abs(np.sin(angle * flutes / 2)))
    points = np.broadcast_arrays(radius * np.cos(angle), y, radius * np.sin(angle))
    return np.dstack(points).reshape(-1, 3)


def blurred(values, reach):
    image = PIL.Image.fromarray(np.float32(values))
    return np.asarray(image.reduce(reach).resize(image.size, PIL.Image.Resampling.BICUBIC))


def normals_of(height):
    down, right = np.gradient(height)
    normal = np.dstack([-right, down, np.ones_like(height)])
    return normal / np.linalg.norm(normal, axis=-1, keepdims=True)


def pixels(*channels):
    return np.uint8(255 * np.dstack(channels).clip(0, 1) + 0.5)


class Model:
    def __init__(self):
        self.parts = []

    def add(self, points, radius, color, shade=1.0, glow=0.0):
        """Adds a ball at each point. `radius`, `shade` and `glow` are one for all, or one each."""
        part = np.empty((np.size(points) // 3, 8), np.float32)
        part[:, :3], part[:, 3], part[:, 7] = np.reshape(points, (-1, 3)), radius, glow
        part[:, 4:7] = np.reshape(shade, (-1, 1)) * PIL.ImageColor.getrgb(color) / 255
        self.parts.append(part)
        return self

    def render(self, tilt=20, turn=0):
        """The model from `tilt` degrees above, and turned by `turn` degrees."""
        balls = np.vstack(self.parts)
        x, y, z, radius = balls[:, :4].T * 2 * DENSITY  # Four samples make a texel.
        ground = (x + 1j * z) * np.exp(1j * np.radians(turn))
        side = (ground.imag + 1j * y) * np.exp(-1j * np.radians(tilt))
        centers = np.column_stack([ground.real, -side.imag])
        corner = (centers - radius[:, None]).min(axis=0) - 4
        size = ((centers + radius[:, None]).max(axis=0) - corner).astype(int) // 2 + 3
        samples = splat(centers - corner, side.real - side.real.min() + 1, radius, 2 * size)

        def mean(values):
            return sum(values[row::2, column::2] for row in (0, 1) for column in (0, 1)) / 4

        solid = np.float32(samples > 0)
        alpha = mean(solid)
        weight = np.maximum(alpha, 1e-6)
        depth = mean(np.float32(samples >> INDEX_BITS)) / weight / 32  # In texels.
        paint = mean(balls[:, 4:][samples % 2**INDEX_BITS] * solid[..., None]) / weight[..., None]
        normal = normals_of(depth)

        # What lies deeper than its surroundings, or faces down, sees less of the sky.
        sky = 0.68 + 0.2 * normal[..., 1] + 0.22 * normal[..., 2]
        for reach in (4, 14):
            around = blurred(depth * alpha, reach) / blurred(alpha, reach).clip(0.01)
            sky *= 1 - 0.25 * ((around - depth) / reach).clip(0, 1)
        images = {
            "image": pixels(paint[..., :3] * sky[..., None], alpha),
            "normal_map": pixels(0.5 + 0.5 * normal, alpha),
        }
        if balls[:, 7].any():
            images["emissive"] = pixels(paint[..., :3] * paint[..., 3:], alpha)
        return Figure(images, -corner / (2 * DENSITY))


def splat(centers, depths, radii, size):
    """For each sample, the depth in 16ths and the index of the nearest ball there, or 0."""
    samples = np.zeros(size.prod(), np.int64)
    starts = np.round(centers).astype(int) @ (1, size[0])
    radii = np.round(2 * radii).clip(2) / 2
    for radius in np.unique(radii):
        y, x = np.mgrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
        inside = np.hypot(x, y) <= radius
        bulge = np.sqrt(radius**2 - x[inside] ** 2 - y[inside] ** 2)
        index = np.flatnonzero(radii == radius)[:, None]
        keys = np.int64(16 * (depths[index] + bulge)) << INDEX_BITS | index
        np.maximum.at(samples, (starts[index] + (x + y * size[0])[inside]).ravel(), keys.ravel())
    return samples.reshape(size[::-1])


class Figure:
    """A rendered model: its images, and where in them it stands."""

    def __init__(self, images, origin):
        self.images, self.origin = images, origin
        self.bitmaps = {name: gfx.Bitmap(image) for name, image in images.items()}

    def at(self, x, y, scale=1.0, **options):
        """The arguments of `Billboards.add` that stand it on a point."""
        left, top = x - scale * self.origin[0], y - scale * self.origin[1]
        place = {"position": (left, top), "foot": y, "scale": scale / DENSITY}
        return self.bitmaps | place | options


def hollows(ground, figures, color):
    """Darkens the ground round the feet of figures, which hide the sky from it."""
    width = np.array([figure["image"].size[0] * figure["scale"] for figure in figures])
    feet = np.array([(figure["position"][0], figure["foot"]) for figure in figures])
    blot = gfx.Bitmap(pixels(np.ones((64, 64)), np.outer(np.hanning(64), np.hanning(64))))
    middles, sizes = feet + np.outer(width, (0.5, 0)), np.outer(width, (1.5, 0.36))
    return gfx.Sprites(ground, blot, middles, sizes, color=color, opacity=0.85)
