"""Maps of where a spiral galaxy's stars, dust and nebulae lie."""

import numpy as np

import gfx

TEXELS = 640
PITCH = 0.29  # The tangent of the angle at which the arms cross a circle.

_y, _x = np.mgrid[-1 : 1 : TEXELS * 1j, -1 : 1 : TEXELS * 1j]
_r, _angle = np.hypot(_x, _y), np.arctan2(_y, _x)
_rim = np.clip((1 - _r) / 0.35, 0, 1) ** 2


def _clouds(seed, finest, wound=1.4, slope=1.2):
    """Fractal noise of unit deviation, sheared by the galaxy's turning."""
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(512, 1 / 512), np.fft.fftfreq(512, 1 / 512)))
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(512, 512)))
    noise = np.fft.irfft2(
        spectrum * np.exp(-((frequency / finest) ** 2)) / (frequency + 5) ** slope
    )
    unwound = _angle + wound * np.log(_r + 0.05)
    rows, columns = ((255.5 * (1 + _r * f(unwound))).astype(int) % 512 for f in (np.sin, np.cos))
    return (noise / noise.std())[rows, columns]


_knots = _clouds(8, 150, 0.2, 0.4)
_winding = _angle + np.log(_r + 0.035) / PITCH + 0.07 * _clouds(1, 14) + 0.9


def _arms(sharpness, lead=0.0):
    """Two grand arms, and spurs between them further out."""
    grand = np.exp(sharpness * (np.cos(2 * (_winding + lead)) - 1))
    spurs = np.exp(1.5 * sharpness * (np.cos(3 * (_winding + lead - 2.2 * _r)) - 1))
    return grand + 0.45 * spurs * np.clip(4 * _r - 0.8, 0, 1)


def _mask(density):
    alpha = np.round(65535 * density * _rim / (density * _rim).max()).astype(np.uint16)
    return gfx.Bitmap(np.dstack([alpha, alpha]))


def bulge():
    return _mask(np.exp(-_r / 0.022) + 0.26 * np.exp(-_r / 0.058) + 0.012 * np.exp(-_r / 0.14))


def disc():
    return _mask(np.exp(-_r / 0.24) * (0.14 + _arms(1.5)) * np.exp(0.12 * _clouds(2, 60)))


def young_stars():
    outside = np.clip(6 * _r - 0.45, 0, 1) * np.exp(-_r / 0.5)
    return _mask(
        outside * (0.03 + _arms(3.2, -0.08)) * np.exp(0.45 * _clouds(3, 130, 0.7) + 0.42 * _knots)
    )


def dust():
    threads = np.exp(-((_clouds(4, 40, 2.0, 0.9) / 0.3) ** 2))
    lanes = _arms(14, 0.2 + 0.06 * _clouds(5, 50)) + 0.45 * threads * (0.3 + _arms(1.5, 0.2))
    return _mask(lanes * np.exp(0.55 * _clouds(6, 110) - _r / 0.4) * np.clip(14 * _r - 0.35, 0, 1))


def nebulae():
    knots = np.clip(_clouds(7, 90, 0.2, 0.55) - 1.5, 0, 1.2) ** 2
    return _mask(knots * _arms(7, 0.04) * np.clip(8 * _r - 0.8, 0, 1))
