"""Emitters that look right as they come, by day and by night."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar, cast

from gfx.core.kinds import is_number
from gfx.passes.particles.kinds import DIRECTIONS
from gfx.passes.particles.parameters import Parameters

E = TypeVar("E")

ANY = (0, 360)
# A keyword that says where particles start or head goes to a preset's layers too.
_SHARED = frozenset({
    "shape", "extent", "radius", "inner_radius", "path", "path_start", "path_end", "rule", "mask",
    "mask_scale", "points", "direction", "tint", "nearest",
})  # fmt: skip


class Constructor(Protocol):
    """A class method that editors and type checkers take for its class, with all its keywords."""

    def __get__(self, node: object, cls: type[E]) -> type[E]: ...


def upright(values: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """gfx's `values`, whose directions follow the screen, under the user's `options`."""
    names = tuple(name for name in DIRECTIONS if name in values and name not in options)
    return {**values, "upright": names, **options}


def _layer(name: str, **values: Any) -> dict[str, Any]:
    return {"name": name, "rate": 0, "light_intensity": 0, **values}


def preset(doc: str, /, layers: Sequence[Mapping[str, Any]] = (), **values: Any) -> Constructor:
    def make(cls: type[Any], /, position: Any = None, **options: Any) -> Any:
        own = dict(values)
        if position is not None:
            options["position"] = position
        if own.get("shape") == "view" and options.keys() & {"position", "extent"}:
            own["shape"] = "line"
        if "blend" in options:
            own.pop("cover", None)
        rate = options.get("rate", 0)
        share = rate / own["rate"] if is_number(rate) and 0 < rate < 1e6 and own["rate"] else 1
        shared = {name: value for name, value in options.items() if name in _SHARED}
        own["layers"] = [
            cls(**upright({**layer, "rate": layer["rate"] * share}, shared)) for layer in layers
        ]
        return cls(**upright(own, options))

    make.__doc__ = doc
    return cast(Constructor, classmethod(make))


# fmt: off
class Presets(Parameters):
    """Each takes a position, and any parameter by keyword in place of its own."""

    fire = preset(
        "A campfire, about 50 wide and 130 high.",
        rate=120, lifetime=(0.5, 1.05), speed=(30, 70), direction=-90, spread=30, gravity=(0, -290),
        drag=0.6, shape="circle", radius=15, turbulence=30, turbulence_scale=60,
        turbulence_speed=1.8, form="puff", size=(24, 38),
        size_curve=((0, 0.7), (0.15, 1), (0.6, 0.62), (1, 0.2)), softness=0.55, stretch=0.16,
        erosion=((0, 0.1), (0.4, 0.2), (1, 0.8)), cover=((0, 0.6), (0.4, 0.9), (1, 1)),
        color=("#ffd880", "#ffb03c", "#ff7c1c", "#e85410", "#a02808"),
        opacity_curve=((0, 0), (0.12, 0.9), (0.8, 1), (1, 0.5)), intensity=1.5, light_radius=200,
        light_intensity=0.022, prewarm=2.4,
        layers=(
            _layer(
                "fire smoke", rotation=ANY,
                rate=14, lifetime=(1.5, 2.3), speed=(55, 80), direction=-90, spread=20, distance=85,
                turbulence=22, turbulence_scale=80, turbulence_speed=0.7, form="puff",
                size=(30, 44), size_curve=(0.7, 1.9), softness=1, spin=(-40, 40), color="#68625e",
                opacity_curve=((0, 0), (0.25, 0.16), (1, 0)), erosion=(0.1, 0.6),
            ),
            _layer(
                "fire embers",
                rate=13, lifetime=(0.9, 1.9), speed=(50, 130), direction=-90, spread=45,
                shape="circle", radius=14, gravity=(0, -30), drag=0.5, turbulence=55,
                turbulence_scale=55, turbulence_speed=1.2, size=(1.4, 2.6), stretch=0.03,
                color=((0, "#ffd070"), (0.6, "#ff7018"), (1, "#c0200000")), intensity=(2, 5),
            ),
        ),
    )

    smoke = preset(
        "A grey plume that curls and thins as it rises.",
        rate=26, lifetime=(3, 5), speed=(45, 70), direction=-90, spread=20, gravity=(5, -20),
        drag=0.4, shape="circle", radius=5, turbulence=19, turbulence_scale=115,
        turbulence_speed=0.4, form="puff", size=(22, 38), size_curve=(0.5, 1.6, 2.4, 3),
        softness=0.75, spin=(-30, 30), erosion=((0, 0), (0.3, 0.15), (1, 0.7)), color="#aaaab0",
        tint=("#b0b0b4", "white"), opacity=(0.55, 0.9),
        opacity_curve=((0, 0), (0.04, 1), (0.35, 0.55), (0.7, 0.22), (1, 0)), prewarm=5,
        rotation=ANY, light_intensity=0,
    )

    sparks = preset(
        "A spray of hot streaks. Give it `occluders` to see them bounce.",
        rate=260, lifetime=(0.35, 1.2), speed=(90, 460), direction=-90, spread=110,
        gravity=(0, 620), drag=(0.6, 2), size=(1.1, 2.3), stretch=0.05, bounce=(0.25, 0.6),
        color=("#fff0c0", "#ffb040", "#ff8c28", "#ff6414", "#c83004", "#80100000"),
        intensity=(2, 7), light_radius=48, light_intensity=0.03,
    )

    snow = preset(
        "Flakes all over the view. Given a position, they drift about 800 down from a line there.",
        shape="view", extent=(1700, 0), rate=110, lifetime=14, speed=(48, 105), direction=84,
        spread=16, turbulence=16, turbulence_scale=170, size=(2, 6.5), softness=0.6,
        color="#f8faff", opacity=(0.5, 1), opacity_curve=((0, 0), (0.02, 1), (0.9, 1), (1, 0)),
        bounce=0, friction=1, prewarm=14, light_intensity=0,
    )

    rain = preset(
        "Streaks that end at `occluders`: all over the view, or from a line as for `snow`.",
        shape="view", extent=(1600, 0), rate=800, lifetime=1, speed=(820, 1250), direction=80,
        spread=2, size=(1.3, 2.2), min_size=1.3, stretch=0.035, color="white",
        tint=((0.25, "#385888"), (0.45, "#d8e6ff")), opacity=(0.25, 0.7),
        opacity_curve=((0, 0), (0.04, 1), (0.96, 1), (1, 0)), on_hit="die", prewarm=1,
        light_intensity=0,
    )

    explosion = preset(
        "Flash, ring, fireball, debris and smoke. With `bursts=[]` it waits for `burst(40, at)`.",
        rate=0, bursts=((0, 40),), lifetime=(0.7, 1.15), speed=(40, 640), drag=(7, 9),
        gravity=(0, -190), form="puff", size=(60, 104), softness=0.25, spin=(-50, 50),
        size_curve=((0, 0.3), (0.07, 0.75), (0.25, 1.05), (1, 1.3)),
        erosion=((0.4, 0), (0.7, 0.35), (1, 0.95)), cover=((0, 0.5), (0.15, 0.9), (0.35, 1)),
        color=(
            (0, "#fff4d0"), (0.07, "#ffdc88"), (0.16, "#f0a440"), (0.26, "#b85818"),
            (0.36, "#4c2010"), (0.44, "#282220"), (1, "#2e2c2c"),
        ),
        intensity=3.2, light_radius=300, light_intensity=0.04, rotation=ANY,
        layers=(
            _layer(
                "explosion smoke", rotation=ANY,
                bursts=((0.1, 16),), lifetime=(1.2, 2.1), speed=(60, 330), drag=4.5, distance=20,
                gravity=(0, -150), form="puff", size=(70, 110), size_curve=(0.6, 1.1, 1.3, 1.45),
                softness=0.6, spin=(-25, 25), color=("#484240", "#6c6a6a"),
                opacity_curve=((0, 0), (0.15, 0.9), (0.55, 0.6), (1, 0)),
                erosion=((0.3, 0), (1, 0.75)),
            ),
            _layer(
                "explosion ring",
                bursts=((0, 1),), lifetime=0.32, speed=0, form="ring", size=400, softness=0.14,
                size_curve=((0, 0.1), (0.15, 0.45), (0.35, 0.7), (0.65, 0.9), (1, 1)),
                color="#ffe4b8", opacity_curve=(1, 0.5, 0.15, 0), erosion=(0, 0.7), intensity=1.4,
            ),
            _layer(
                "explosion debris", rotation=ANY,
                bursts=((0, 14),), lifetime=(0.8, 1.4), speed=(260, 620), drag=1.6,
                gravity=(0, 620), form="shard", size=(8, 18), size_curve=((0.8, 1), (1, 0)),
                spin=(-700, 700), color=((0, "#ffb050"), (0.25, "#c05020"), (0.5, "#584840")),
                bounce=0.35,
            ),
            _layer(
                "explosion sparks",
                bursts=((0, 46),), lifetime=(0.35, 0.95), speed=(350, 1150), drag=(3, 5),
                gravity=(0, 320), size=(1.4, 2.6), stretch=0.07, intensity=(2, 6),
                color=((0, "#fff0c0"), (0.3, "#ffa838"), (0.75, "#f05010"), (1, "#a0180000")),
            ),
            _layer(
                "explosion flash",
                bursts=((0, 1),), lifetime=0.14, speed=0, form="flare", size=480, softness=0.9,
                rotation=(-25, 25), size_curve=(0.7, 1, 0.8), color="#ffe0a0",
                opacity_curve=(1, 0.4, 0), cover=0.6, intensity=4,
            ),
        ),
    )

    rocket_trail = preset(
        "A flame and its smoke, behind a rocket that flies along its `heading`.",
        rate=240, lifetime=(0.12, 0.24), speed=(200, 300), direction=180, spread=8, drag=2,
        form="puff", size=(14, 20), size_curve=((0, 0.6), (0.3, 1.1), (1, 0.6)), softness=0.4,
        stretch=0.03, erosion=((0.3, 0), (1, 0.8)), cover=(0.5, 1, 1),
        color=((0, "#fff6e0"), (0.25, "#ffd070"), (0.6, "#ff8828"), (1, "#b83810")), intensity=1.8,
        light_radius=110, light_intensity=0.06,
        layers=(
            _layer(
                "rocket smoke", rotation=ANY,
                rate=110, lifetime=(0.9, 1.7), speed=(130, 230), direction=180, spread=12, drag=3.5,
                distance=14, turbulence=11, turbulence_scale=60, turbulence_speed=0.8, form="puff",
                size=(15, 24), size_curve=((0, 0.5), (0.2, 1.2), (1, 2.3)), softness=0.55,
                spin=(-60, 60), color=((0, "#ffb070"), (0.14, "#c0bab6"), (1, "#a4a4ac")),
                opacity_curve=((0, 0), (0.08, 0.8), (0.5, 0.4), (1, 0)),
                erosion=((0.2, 0), (1, 0.7)),
            ),
        ),
    )

    fountain = preset(
        "A jet of water, about 200 high.",
        rate=1400, lifetime=(1.3, 1.65), speed=(400, 520), direction=-90, spread=17,
        gravity=(0, 600), drag=(0, 0.3), size=(1.3, 3.2), min_size=1.3, stretch=0.028,
        color="white", tint=("#2870c8", "#88c8f8", "white"), opacity=(0.4, 0.9),
        opacity_curve=((0.8, 1), (1, 0)), bounce=(0.1, 0.35), light_intensity=0.005, prewarm=1.65,
        layers=(
            _layer(
                "fountain mist", rotation=ANY,
                rate=45, lifetime=(1.1, 1.6), speed=(400, 490), direction=-90, spread=12,
                gravity=(0, 560), drag=0.3, form="puff", size=(22, 36), softness=1,
                size_curve=(0.3, 1.2, 2), color="#e4f2ff", erosion=(0, 0.6),
                opacity_curve=((0, 0.5), (0.4, 0.16), (1, 0)),
            ),
        ),
    )

    fireflies = preset(
        "About 40 that wander and blink in a box. List them in `lights` too.",
        shape="box", extent=(600, 300), rate=6, lifetime=(5, 8), speed=(2, 14), turbulence=18,
        turbulence_scale=110, turbulence_speed=0.25, size=(3.5, 6), softness=0.7, color="white",
        tint=("#90ff20", "#ffd030"),
        opacity_curve=(0, 0.5, 1, 0.7, 0.15, 0.1, 0.8, 1, 0.8, 0.2, 0.6, 0.9, 0.35, 0),
        intensity=(3, 7), light_radius=70, light_intensity=0.17, prewarm=8,
    )
# fmt: on
