"""The kinds of parameter that hold many values. Passes see them as read-only arrays."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gfx.core.color import ColorLike, parse_color, parse_colors
from gfx.core.errors import BadValueError
from gfx.core.kinds import LARGEST, PointLike, bounds
from gfx.core.param import Animated, Param

Floats: TypeAlias = NDArray[np.float32]
ColorsLike: TypeAlias = ColorLike | Iterable[ColorLike]


def frozen(values: ArrayLike) -> Floats:
    """A float32 copy that nobody can edit, so that its identity stands for its content."""
    array = np.array(values, dtype=np.float32, order="C")
    array.flags.writeable = False
    return array


def check_floats(declared: Param[Any, Any], value: Any, form: str) -> Floats:
    """An array of any shape, finite and within the declared range. `form` words the error."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        raise BadValueError(f"must be {form}") from None
    if array.dtype.kind not in "biuf":
        raise BadValueError(f"must be {form}")
    low, high = max(declared.low, -LARGEST), min(declared.high, LARGEST)
    if array.size and not (low <= float(array.min()) and float(array.max()) <= high):
        wide = array.astype(np.float64)
        index = tuple(np.argwhere(~((wide >= low) & (wide <= high)))[0].tolist())
        culprit = f"; {list(index)} is {array[index]}" if index else ""
        raise BadValueError(f"must hold finite numbers{bounds(declared)}{culprit}")
    return frozen(array)


class Numbers(Param[Animated[ArrayLike], Floats]):
    """A number for each of N things, shape (N,), or one for all, shape ()."""

    def check(self, value: Any) -> Floats:
        form = "one number or a list of N"
        array = check_floats(self, value, form)
        if array.ndim > 1:
            raise BadValueError(f"must be {form}, not of shape {array.shape}")
        return array


class Points(Param[Animated[ArrayLike | Iterable[PointLike]], Floats]):
    """A point for each of N things, shape (N, 2), or one for all, shape (2,)."""

    def check(self, value: Any) -> Floats:
        form = "one point or an (N, 2) array of them"
        array = check_floats(self, value, form)
        if array.shape == (0,):
            return array.reshape(0, 2)
        if array.ndim > 2 or array.shape[-1:] != (2,):
            raise BadValueError(f"must be {form}, not of shape {array.shape}")
        return array


class Colors(Param[Animated[ColorsLike], Floats]):
    """A colour for each of N things, shape (N, 4), or one for all, shape (4,)."""

    overshoots = False

    def check(self, value: Any) -> Floats:
        if isinstance(value, np.ndarray) and value.ndim == 2:
            return frozen(parse_colors(value))
        if is_one_color(value):
            return frozen(parse_color(value))
        return frozen([parse_color(color) for color in value]).reshape(-1, 4)


class Gradient(Param[Animated[ColorsLike | Iterable[tuple[float, ColorLike]]], Floats]):
    """One colour, evenly spaced colours, or `(position, colour)` stops.

    Passes see (K, 5) rows of position and RGBA, which `gradient_table` turns into a lookup.
    """

    overshoots = False

    def check(self, value: Any) -> Floats:
        entries = [value] if is_one_color(value) else list(value)
        if not entries:
            raise BadValueError("must hold at least one colour")
        if not all(isinstance(entry, tuple | list) and len(entry) == 2 for entry in entries):
            entries = list(zip(np.linspace(0, 1, len(entries)), entries, strict=True))
        form = "colours, or (position, colour) stops that rise from 0 to 1"
        positions = check_floats(self, [position for position, _ in entries], form)
        if positions.ndim > 1 or (np.diff(positions, prepend=0, append=1) < 0).any():
            raise BadValueError(f"must be {form}")
        return frozen(np.column_stack([positions, [parse_color(color) for _, color in entries]]))


def is_one_color(value: Any) -> bool:
    """Tells a colour from a list of colours. What is neither counts as one, to be refused."""
    if isinstance(value, str) or not hasattr(value, "__getitem__") or np.isscalar(value):
        return True
    return any(isinstance(entry, int | float | np.number) for entry in value)


def gradient_table(stops: Floats, at_least: int = 1024) -> Floats:
    """A gradient sampled from 0 to 1 as a (1, N, 4) image; evenly spaced stops land on texels."""
    spans = max(min(len(stops) - 1, at_least), 1)
    x = np.linspace(0, 1, -(-at_least // spans) * spans + 1)
    channels = [np.interp(x, stops[:, 0], channel) for channel in stops.T[1:]]
    return frozen(np.stack(channels, axis=-1)[None])


def array_parameters(node: Any) -> dict[str, int]:
    """The dimensions that each `Numbers`, `Points` and `Colors` has when it is not one for all."""
    return _array_parameters(node.__class__)


@lru_cache(maxsize=64)
def _array_parameters(cls: Any) -> dict[str, int]:
    return {
        name: 1 if isinstance(declared, Numbers) else 2
        for name, declared in cls.params.items()
        if isinstance(declared, Numbers | Points | Colors)
    }


def common_length(node: Any) -> int:
    """The N that a snapshot's `Numbers`, `Points` and `Colors` agree on; 1 if all are single."""
    values, lengths = vars(node), {}
    for name, dimensions in array_parameters(node).items():
        if (array := values[name]) is not None and array.ndim == dimensions:
            lengths[name] = len(array)
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise BadValueError(f"{type(node).__name__}: arrays must be of one length, but {found}")
    return next(iter(lengths.values()), 1)
