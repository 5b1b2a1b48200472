"""Light by brute force: every ray against every edge. Points are complex numbers, x + iy."""

import numpy as np

import gfx

SIZE = (96, 72)


def pixels(size=SIZE):
    y, x = np.indices(size[::-1]) + 0.5
    return x + 1j * y


def light_map(renderer, lights, occluders=(), size=SIZE, camera=None, time=0, **options):
    """(H, W, 3): what lights do to a white floor in the dark."""
    renderer.resize(size)
    scene = gfx.Lighting(gfx.Solid("white"), lights, occluders, **{"ambient": "black", **options})
    return renderer.render(scene, time, camera).linear()[..., :3]


def visibility(renderer, position, occluders, size=0, view=SIZE, camera=None, **options):
    """(H, W): the share of an even light that reaches each pixel."""
    light = gfx.Light(position, 1e5, falloff="flat", size=size, **options)
    return light_map(renderer, [light], occluders, view, camera)[..., 0]


def cross(a, b):
    return (np.conj(a) * b).imag


def sides(polygons):
    """(E, 2): the sides of some polygons."""
    return np.concatenate([np.column_stack([p, np.roll(p, -1)]) for p in polygons])


def blocked(start, end, edges):
    hit = np.zeros(np.broadcast(start, end).shape, bool)
    for a, b in edges:
        apart = cross(end - start, a - start) * cross(end - start, b - start) <= 0
        hit |= apart & (cross(b - a, start - a) * cross(b - a, end - a) < 0)
    return hit


def seen(points, light, size, edges, rays=64):
    """The share of the light's diameter, square to the line of sight, that each point sees."""
    across = 1j * size * (light - points) / abs(light - points)
    along = (np.arange(rays) + 0.5) / rays * 2 - 1
    return 1 - blocked(points[..., None], light + across[..., None] * along, edges).mean(axis=-1)


def inside(points, polygons):
    return np.any([blocked_times(points, sides([p])) % 2 for p in polygons], axis=0)


def blocked_times(points, edges):
    return sum(blocked(points, points + 1e4 * np.exp(0.7j), [edge]).astype(int) for edge in edges)


def random_polygons(rng, count, radius=(2, 10), corners=(3, 8)):
    """Star-shaped, mostly concave, in either winding, and free to overlap."""
    polygons = []
    for _ in range(count):
        n = rng.integers(*corners)
        angles = (np.arange(n) + rng.uniform(0, 0.45, n)) * 2 * np.pi / n + rng.uniform(0, 7)
        ring = rng.uniform(*radius) * rng.uniform(0.5, 1, n) * np.exp(1j * angles)
        polygons.append(complex(*rng.uniform(0, SIZE)) + ring[:: rng.choice([1, -1])])
    return polygons


def xy(points):
    return np.stack([np.real(points), np.imag(points)], axis=-1)


def occluders(polygons, **options):
    return [gfx.Occluder(xy(polygon), **options) for polygon in polygons]


def world_edges(*occluders, time=0, y_up=False):
    """(E, 4): the edges that some occluders hand to the store, posed."""
    ends = [np.zeros(0, complex)]
    for occluder in (occluder.at(time) for occluder in occluders):
        local = np.frombuffer(b"".join(occluder.shapes(y_up)), np.complex64)
        turn = np.exp(1j * np.radians(occluder.rotation))
        ends.append(local * turn + complex(*occluder.position))
    return np.concatenate(ends).astype(np.complex64).view(np.float32).reshape(-1, 4)


def rectangle(x, y, width, height):
    return complex(x, y) + np.array([0, width, complex(width, height), 1j * height])


def rays_to(points, light, size, count=200):
    """The ends of rays from each point to the light's diameter: (..., 1) and (..., count)."""
    across = 1j * size * (light - points) / abs(light - points)
    return points[..., None], light + across[..., None] * ((np.arange(count) + 0.5) / count * 2 - 1)


def passage(start, end, polygon):
    """The shares of the way at which rays first and last meet a convex polygon, or NaN."""
    a, b = sides([polygon]).T
    ray, offset = (end - start)[..., None], a - start[..., None]
    with np.errstate(divide="ignore", invalid="ignore"):
        share, along = (cross(offset, way) / cross(ray, b - a) for way in (b - a, ray))
    share[~((along >= 0) & (along <= 1) & (share >= 0) & (share <= 1))] = np.nan
    return np.fmin.reduce(share, axis=-1), np.fmax.reduce(share, axis=-1)


def eased(x):
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)
