"""Run this to write the shrine's images again. A scene file cannot run Python itself."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import PIL.Image

from gfx.demos.art.clay import Model, block, lathe

STONE, MOSS, BRONZE = "#dcd8d0", "#587840", "#8c6838"
PAVING, SLATE, GOLD = "#a0acb8", "#48546c", "#d0b068"
RAFTS = [(-560, 60), (-500, 330), (540, 250), (580, -120), (-420, -380), (330, 470), (360, -470)]
TILT = 34
rng = np.random.default_rng(3)
WAVES = rng.normal(0, 1, (3, 24)) * np.geomspace(0.02, 0.5, 24)


def stains(points):
    """Smooth noise, of about 0.15 either way."""
    return np.sin(points @ WAVES + np.arange(24)).mean(axis=1)


def weathered(model, points):
    """Adds stone that is stained in patches, and mossy near the ground."""
    stain = stains(points)
    joints = np.where(points[:, 1] % 31 < 1.3, 0.6, 1)
    model.add(points, 1, STONE, (0.88 + 0.45 * stain) * joints)
    moss = points[stain < -0.04 - points[:, 1] / 380][::3]
    return model.add(moss, rng.uniform(1, 1.7, len(moss)), MOSS, rng.uniform(0.6, 1, len(moss)))


def pillar(broken_at=None):
    base = [block(22, 0, 9), lathe((21, 9), (23, 13), (18, 17), (20, 20), (16, 23))]
    shaft = lathe((17, 22), (16.5, 70), (14, 150), flutes=14)
    if broken_at is None:
        top = [lathe((16, 146), (14, 150), (21, 159)), block(20, 159, 168)]
        return weathered(Model(), np.vstack([*base, shaft, *top]))
    points = np.vstack([shaft, lathe((15, 150), (0, 150))])
    x, y, z = points.T
    y[:] = np.minimum(y, broken_at + 0.6 * x + 2 * np.sin(x / 3 + z / 5) + 2 * np.sin(z / 4))
    return weathered(Model(), np.vstack([*base, points]))


def altar():
    foot = lathe((40, 0), (40, 8), (30, 8), (30, 15), (16, 19), (13, 36))
    model = weathered(Model(), foot)
    model.add(lathe((12, 34), (28, 41), (35, 52), flutes=20), 1, BRONZE)
    model.add(lathe((35, 53), (35, 54)), 2.2, BRONZE)
    coals = rng.permutation(lathe((29, 51), (0, 58)))[:260]
    heat = rng.uniform(0.2, 1, len(coals))
    return model.add(coals, 3.4, "#ff7820", heat, glow=heat)


def dais():
    """Rings of flagstones, of which the outer ones step down to the water."""
    model = Model().add(lathe((0, -5), (372, -5))[::9], 3, "#283020")
    edges = [0, 60, 116, 172, 186, 236, 250, 312, 376, 416, 456]
    for inner, outer in pairwise(edges):
        top = {376: -15, 416: -30}.get(inner, 0)
        color = {172: GOLD, 186: SLATE, 236: GOLD}.get(inner, PAVING)
        count = 6 + outer // 14
        for first in np.arange(count) + rng.random():
            radius, share = np.mgrid[inner + 2.6 : outer - 2 : 1.2, 0:1:80j].swapaxes(1, 2)
            gap = 2.6 / np.maximum(radius, 20)
            angle = first * 2 * np.pi / count + gap + share * (2 * np.pi / count - 2 * gap)
            face = np.dstack([radius * np.cos(angle), 0 * angle, radius * np.sin(angle)])
            face[..., 1] = top + rng.normal(0, 0.7)
            riser = [face[:, -1] - (0, drop, 0) for drop in range(18 if outer > 370 else 3)]
            points, tone = np.vstack([*face, *riser]), rng.uniform(0.78, 1)
            wet = np.where(points[:, 1] < face[0, 0, 1] - 1, 0.62, 1)
            model.add(points, 1.8, color, tone * wet * (1 + 0.3 * stains(points)))
            rim = np.vstack([face[0], face[:, 0]])
            moss = rim[stains(rim) < outer / 2500 - 0.22]
            moss += rng.normal(0, (2.5, 0.2, 2.5), moss.shape)
            model.add(moss, rng.uniform(1.5, 3, len(moss)), MOSS, rng.uniform(0.6, 1, len(moss)))
    return model


def lily_pads(model):
    for raft in RAFTS:
        for x, z in rng.normal(raft, 30, (9, 2)):
            leaf = lathe((0, 0), (rng.uniform(7, 15), 0))
            leaf = leaf[abs(np.angle((leaf[:, 0] + 1j * leaf[:, 2]) * np.exp(1j * x))) > 0.3]
            leaf += (x, rng.uniform(-46, -43), z)
            model.add(leaf, 0.9, "#68a868", rng.uniform(0.6, 1))
    return model


def save(name, pixels):
    PIL.Image.fromarray(pixels).save(Path(__file__).with_name(name), quality=90)


if __name__ == "__main__":
    for name, model in {"pillar": pillar(), "stump": pillar(62), "altar": altar()}.items():
        for kind, pixels in model.render(TILT, turn=35).images.items():
            save(f"{name}_{kind}.png", pixels)
    save("dais.webp", lily_pads(dais()).render(TILT).images["image"])
