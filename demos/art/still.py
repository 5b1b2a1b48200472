"""Marks generated shapes as never changing, so that gfx need not compare them in each frame."""

from functools import wraps

import numpy as np


def still(make):
    """For a function that returns keywords: its arrays come out read-only, its lists as tuples."""
    return wraps(make)(lambda *args, **options: read_only(make(*args, **options)))


def read_only(keywords):
    return {name: _read_only(value) for name, value in keywords.items()}


def _read_only(value):
    if isinstance(value, list):
        return tuple(map(_read_only, value))
    if isinstance(value, np.ndarray):
        value = value.copy()
        value.flags.writeable = False
    return value
