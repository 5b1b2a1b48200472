"""The kinds of light."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gfx.core.arrays import Colors, Floats, Numbers, Points, common_length
from gfx.core.kinds import (
    NOT_NEGATIVE,
    POSITIVE,
    Choice,
    Color,
    Flag,
    Number,
    OptionalNumber,
    Point,
    Whole,
)
from gfx.core.movable import Movable
from gfx.core.param import Animated, Param, param
from gfx.core.pixels import OptionalPixels
from gfx.world.light_source import Falloff, LightSource
from gfx.world.occluder import ALL_LAYERS

OptionalNumbers: TypeAlias = Annotated[Param[Animated[ArrayLike] | None, Floats | None], Numbers]

SUN_DIRECTION = 60.0  # Degrees, clockwise on the screen.


class Light(Movable, LightSource):
    """A point of light. `cone` makes it a spot, `length` a line and `cookie` a pattern."""

    position: Point = param((0.0, 0.0), unit="px", doc="Where it is.")
    radius: Number = param(
        200.0, range=NOT_NEGATIVE, slider=(0, 1000), unit="px", doc="How far it reaches."
    )
    color: Color = param("white", doc="Its colour.")
    intensity: Number = param(
        1.0, range=(-1e9, 1e9), slider=(-2, 8), doc="Its brightness. Below 0 it takes light away."
    )
    falloff: Choice[Falloff] = param("smooth", doc="How it fades toward its radius.")
    size: Number = param(
        0.0,
        range=NOT_NEGATIVE,
        slider=(0, 64),
        unit="px",
        doc="The radius of the source. 0 gives hard shadows.",
    )
    height: Number = param(
        48.0,
        range=NOT_NEGATIVE,
        slider=(0, 256),
        unit="px",
        doc="How far above the ground it hangs. Relief and the shadows of low things show it.",
    )
    direction: Number = param(
        0.0,
        slider=(-180, 180),
        unit="deg",
        group="Shape",
        doc="Where its cone, line and cookie point.",
    )
    cone: OptionalNumber = param(
        None,
        range=(0, 360),
        unit="deg",
        group="Shape",
        doc="The whole angle that it lights, as a spot.",
    )
    softness: Number = param(
        0.5,
        range=(0, 1),
        group="Shape",
        when=lambda light: light.cone is not None,
        doc="The share of the cone that fades out.",
    )
    length: OptionalNumber = param(
        None,
        range=NOT_NEGATIVE,
        slider=(0, 600),
        unit="px",
        group="Shape",
        doc="Draws it out into a line.",
    )
    cookie: OptionalPixels = param(
        None, group="Shape", doc="An image, two radii wide, that multiplies it."
    )
    flicker: Number = param(
        0.0, range=(0, 1), group="Flicker", doc="The most that it dims as it flickers."
    )
    flicker_speed: Number = param(
        7.0,
        range=(0.01, 100),
        slider=(0.5, 30),
        unit="Hz",
        group="Flicker",
        when=lambda light: np.any(light.flicker),
        doc="How fast it flickers.",
    )
    seed: Whole = param(
        0,
        range=(0, 2**24),
        slider=(0, 100),
        group="Flicker",
        when=lambda light: np.any(light.flicker),
        doc="Lights of one seed flicker in step. With 0, each goes its own way.",
    )
    shadows: Flag = param(True, group="Shadows", doc="Whether occluders block it.")
    shadow_strength: Number = param(
        1.0,
        range=(0, 1),
        group="Shadows",
        when=lambda light: light.shadows,
        doc="The share of it that shadows block.",
    )
    shadow_length: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(1, 400),
        unit="px",
        group="Shadows",
        when=lambda light: light.shadows,
        doc="How far behind an occluder its shadow has faded away.",
    )
    layers: Whole = param(
        ALL_LAYERS,
        range=(0, ALL_LAYERS),
        slider=(0, 15),
        group="Shadows",
        when=lambda light: light.shadows,
        doc="Bits. Only occluders that share one block it.",
    )
    enabled: Flag = param(True, doc="Whether it is on.")


def like(name: str, *default: Any, **options: Any) -> Any:
    """Declares a parameter as `Light` does, perhaps with another default or group."""
    p = Light.params[name]
    (value,) = default or (p.default,)
    options = {"group": p.group, "when": p.when} | options
    return param(value, doc=p.doc, range=(p.low, p.high), slider=p.slider, unit=p.unit, **options)


class Lights(LightSource):
    """Many lights from arrays. Each number, point and colour is one for all, or one for each."""

    position: Points = like("position")
    radius: Numbers = like("radius")
    color: Colors = like("color")
    intensity: Numbers = like("intensity")
    falloff: Choice[Falloff] = like("falloff")
    size: Numbers = like("size")
    height: Numbers = like("height")
    direction: Numbers = like("direction")
    cone: OptionalNumbers = like("cone")
    softness: Numbers = like("softness")
    length: OptionalNumbers = like("length")
    cookie: OptionalPixels = like("cookie")
    flicker: Numbers = like("flicker")
    flicker_speed: Numbers = like("flicker_speed")
    seed: Numbers = like("seed")
    shadows: Flag = like("shadows")
    shadow_strength: Numbers = like("shadow_strength")
    shadow_length: OptionalNumbers = like("shadow_length")
    layers: Numbers = like("layers")
    enabled: Flag = like("enabled")

    def validate(self) -> None:
        common_length(self)


class Sun(LightSource):
    """Light from far away: the same everywhere, with parallel shadows."""

    direction: OptionalNumber = param(
        None,
        slider=(-180, 180),
        unit="deg",
        doc="The way that its light travels and shadows fall. None is 60, down the screen.",
    )
    color: Color = like("color")
    intensity: Number = like("intensity")
    size: Number = param(
        0.0,
        range=(0, 45),
        slider=(0, 10),
        unit="deg",
        doc="Its radius in the sky. 0 gives hard shadows.",
    )
    elevation: Number = param(
        40.0,
        range=(0, 90),
        unit="deg",
        doc="Its angle above the ground. Relief and the shadows of low things show it.",
    )
    shadows: Flag = like("shadows")
    shadow_strength: Number = like("shadow_strength")
    shadow_length: OptionalNumber = like("shadow_length")
    layers: Whole = like("layers")
    enabled: Flag = like("enabled")
