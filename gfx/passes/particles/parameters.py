"""The parameters of emitters and attractors."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from functools import partial
from typing import Any, Literal, NamedTuple

from gfx.core.arrays import Gradient
from gfx.core.graph import Items
from gfx.core.kinds import (
    NOT_NEGATIVE,
    POSITIVE,
    Choice,
    Flag,
    Number,
    OptionalNumber,
    OptionalWhole,
    Point,
)
from gfx.core.movable import Movable
from gfx.core.node import Node
from gfx.core.param import param
from gfx.core.paths import OptionalPaths
from gfx.core.pixels import OptionalPixels
from gfx.core.size import Dimensions
from gfx.passes.particles.clock import TICK
from gfx.passes.particles.commands import Commands
from gfx.passes.particles.kinds import (
    MAX_PARTICLES,
    Bursts,
    Curve,
    Names,
    OptionalCurve,
    OptionalGradient,
    OptionalPoints,
    OptionalRange,
    OptionalVariance,
    Range,
)
from gfx.world.light_source import Falloff, LightSource
from gfx.world.occluder import Occluder

Shape = Literal[
    "point", "line", "box", "circle", "ring", "spline", "fill", "image", "points", "view"
]
Form = Literal["disc", "puff", "flare", "ring", "shard"]

# Speeds and accelerations that stay within a float for the longest life.
FASTEST = (-1e9, 1e9)
LONGEST = 1e9
ANGLE = (-180, 180)
LENGTH: dict[str, Any] = {"range": (0, 1e9), "slider": (0, 500), "unit": "px"}
SIZE: dict[str, Any] = LENGTH | {"slider": (0, 128)}
PUSH: dict[str, Any] = {"range": FASTEST, "slider": (-1000, 1000), "unit": "px/s^2"}
RADIUS: dict[str, Any] = LENGTH | {"range": NOT_NEGATIVE}

timing = partial(param, group="Timing")
birth = partial(param, group="Birth")
motion = partial(param, group="Motion")
look = partial(param, group="Look")
light = partial(param, group="Light")


def _shape(*shapes: Shape) -> Callable[[Any], bool]:
    return lambda emitter: emitter.shape in shapes


class Attractor(Node):
    """Accelerates particles toward a point, by `strength * (1 - distance / radius)`."""

    position: Point = param((0.0, 0.0), unit="px", doc="Where it pulls to.")
    strength: Number = param(
        400.0, slider=(-2000, 2000), unit="px/s^2", doc="The pull at its centre. Negative repels."
    )
    radius: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(1, 1000),
        unit="px",
        doc="Where the pull has faded to nothing. Without one it is the same everywhere.",
    )
    kill_radius: Number = param(
        0.0, range=NOT_NEGATIVE, slider=(0, 100), unit="px", doc="Particles die this near to it."
    )


class Parameters(Movable, LightSource):
    """The parameters of `Emitter`. The first twelve are its usual ones; the rest go by topic."""

    position: Point = param((0.0, 0.0), unit="px", doc="Where particles are born.")
    rate: Number = param(
        100.0, range=(0, 1e9), slider=(0, 2000), unit="1/s", doc="Births a second."
    )
    lifetime: Range = param(
        1.0, range=(0, LONGEST), slider=(0, 10), unit="s", doc="How long one lives."
    )
    speed: Range = param(
        (30.0, 200.0), range=FASTEST, slider=(0, 1000), unit="px/s", doc="At birth."
    )
    direction: Range = param(
        0.0, slider=ANGLE, unit="deg", doc="Of the motion at birth. -90 is up."
    )
    spread: Number = param(
        360.0, range=(0, 360), unit="deg", doc="The whole width of the cone round `direction`."
    )
    gravity: Point = param((0.0, 0.0), unit="px/s^2", doc="The acceleration of every particle.")
    drag: Range = param(
        0.0, range=(0, 1e6), slider=(0, 10), unit="1/s", doc="Speed decays as exp(-drag * t)."
    )
    size: OptionalRange = param(
        None,
        **SIZE,
        doc="A disc's diameter, or an image's width. By default a thin streak, or the image's own.",
    )
    color: OptionalGradient = param(
        None, doc="One colour, or a gradient from birth to death. By default a spark's, or white."
    )
    blend: Choice[Literal["alpha", "add", "multiply"]] = param(
        "alpha", doc="Whether particles cover, light or stain what is under them."
    )
    seed: OptionalWhole = param(
        None,
        slider=(0, 100),
        doc="Equal seeds replay exactly. Without one, its place in the scene decides.",
    )

    emitting: Flag = timing(True, doc="Turns `rate` and `bursts` on and off. The living go on.")
    bursts: Bursts = timing((), doc="(seconds after the start, count) pairs.")
    period: OptionalNumber = timing(
        None,
        range=(TICK, None),
        slider=(0.1, 10),
        unit="s",
        when=lambda e: e.bursts,
        doc="How often `bursts` repeat.",
    )
    start: OptionalNumber = timing(
        None,
        slider=(0, 10),
        unit="s",
        doc="When it starts. By default at 0, or as it joins a list that is being drawn.",
    )
    prewarm: Number = timing(
        0.0, range=(0, LONGEST), slider=(0, 10), unit="s", doc="How long it has run by its start."
    )
    duration: OptionalNumber = timing(
        None, range=NOT_NEGATIVE, slider=(0, 10), unit="s", doc="For how long it emits."
    )
    supply: OptionalWhole = timing(
        None, range=NOT_NEGATIVE, slider=(0, 5000), doc="How many `rate` and `bursts` give in all."
    )
    capacity: OptionalWhole = timing(
        None,
        range=(0, MAX_PARTICLES),
        slider=(0, 5000),
        doc="The most that may be alive; further births are dropped. By default, all.",
    )

    shape: Choice[Shape] = birth("point", doc="What births are spread over, centred on `position`.")
    extent: Point = birth(
        (100.0, 0.0),
        unit="px",
        when=_shape("line", "box"),
        doc="A box's width and height, or a line from end to end.",
    )
    radius: Number = birth(
        50.0, **RADIUS, when=_shape("circle", "ring"), doc="Of a circle or ring."
    )
    inner_radius: Number = birth(
        0.0, **RADIUS, when=_shape("circle", "ring"), doc="Of the hole in a circle or ring."
    )
    path: OptionalPaths = birth(
        None,
        when=_shape("spline", "fill"),
        doc='The beziers of shapes "spline" and "fill", from `position`, as `Splines` takes them.',
    )
    mask: OptionalPixels = birth(
        None, when=_shape("image"), doc='The picture of shape "image". Births follow its alpha.'
    )
    mask_scale: Number = birth(
        1.0,
        range=NOT_NEGATIVE,
        slider=(0, 8),
        when=_shape("image"),
        doc="World units to a texel of `mask`.",
    )
    heading: Number = birth(
        0.0, slider=ANGLE, unit="deg", doc="Turns the emitter: its shape and `direction`."
    )
    outward: Flag = birth(
        False, doc="Whether direction 0 is away from the centre, or along a spline."
    )
    distance: Range = birth(0.0, **LENGTH, doc="How far along its direction one starts.")
    end_distance: OptionalRange = birth(
        None, **LENGTH, doc="How far along its direction one ends. It takes the place of `speed`."
    )
    local: Flag = birth(False, doc="Whether the living move and turn with the emitter.")
    inherit_velocity: Number = birth(
        0.0,
        range=(-100, 100),
        slider=(0, 1),
        doc="The share of the emitter's velocity, or a parent's, that one is born with.",
    )

    acceleration: Range = motion(
        0.0, **PUSH, doc="Along the way that it moves. Braking ends at rest."
    )
    radial_acceleration: Range = motion(
        0.0, **PUSH, doc="Away from where the emitter was at its birth."
    )
    tangential_acceleration: Range = motion(0.0, **PUSH, doc="Clockwise round that point.")
    orbit: Range = motion(
        0.0,
        range=FASTEST,
        slider=(-360, 360),
        unit="deg/s",
        doc="Turns its whole path about that point.",
    )
    attractors: Items[Attractor] = motion((), doc="Points in the world that pull or push.")
    turbulence: OptionalNumber = motion(
        None,
        range=(0, 1e9),
        slider=(0, 300),
        unit="px/s",
        doc="The typical speed of a swirling wind of curl noise.",
    )
    turbulence_scale: Number = motion(
        120.0,
        range=(1e-3, None),
        slider=(10, 500),
        unit="px",
        when=lambda e: e.turbulence is not None,
        doc="The size of its swirls.",
    )
    turbulence_speed: Number = motion(
        0.3,
        range=(0, 60),
        slider=(0, 3),
        unit="1/s",
        when=lambda e: e.turbulence is not None,
        doc="How often they change.",
    )
    occluders: Items[Occluder] = motion((), doc="What the particles' centres collide with.")
    on_hit: Choice[Literal["bounce", "die"]] = motion(
        "bounce", when=lambda e: e.occluders, doc="What one does at an occluder."
    )
    bounce: Range = motion(
        0.5,
        range=(0, 1),
        when=lambda e: e.occluders,
        doc="The share of its speed into a wall that it gets back.",
    )
    friction: Number = motion(
        0.1,
        range=(0, 1),
        when=lambda e: e.occluders,
        doc="The share of its speed along a wall that each hit takes.",
    )

    intensity: Range = look(
        1.0, range=(0, 65504), slider=(0, 10), doc="Multiplies the colour, beyond white."
    )
    opacity: Range = look(1.0, range=(0, 1), doc="Multiplies the alpha.")
    opacity_curve: Curve = look(1.0, range=(0, 1), doc="Multiplies the alpha over a life.")
    tint: Gradient = look(
        "white", doc="Each is tinted from a random place in this; offspring from their parent's."
    )
    color_variance: OptionalVariance = look(
        None, range=(0, 1), doc="Plus or minus, for each of sRGB red, green, blue and alpha."
    )
    end_color_variance: OptionalVariance = look(
        None, range=(0, 1), doc="The same at death, if it differs."
    )
    size_curve: Curve = look(
        1.0, range=(0, 1e6), slider=(0, 4), doc="Multiplies the size over a life."
    )
    end_size: OptionalRange = look(None, **SIZE, doc="A size of its own to end at.")
    softness: Number = look(
        0.5,
        range=(0, 1),
        when=lambda e: not e.image,
        doc="The share of its radius over which it fades.",
    )
    image: OptionalPixels = look(None, doc="Drawn in place of a disc, times the colour.")
    frames: Dimensions = look(
        (1, 1), when=lambda e: e.image, doc="The columns and rows of a flipbook in `image`."
    )
    frame_rate: OptionalNumber = look(
        None,
        range=(0, 1e6),
        slider=(0, 60),
        unit="1/s",
        when=lambda e: e.image,
        doc="Loops the flipbook from a random frame. Without it, one life plays it once.",
    )
    nearest: Flag = look(
        False, doc="For pixel art: an `image` keeps its hard texels, and a disc is whole pixels."
    )
    rotation: Range = look(
        0.0, range=FASTEST, slider=ANGLE, unit="deg", doc="Of an image or form at birth."
    )
    spin: Range = look(
        0.0, range=FASTEST, slider=(-720, 720), unit="deg/s", doc="How fast that turns."
    )
    align: Flag = look(False, doc="Whether `rotation` counts from the way that it moves.")
    stretch: Number = look(
        0.0,
        range=(0, 100),
        slider=(0, 0.2),
        unit="s",
        doc="Draws it out behind, by how far it goes in this time.",
    )
    trail: OptionalNumber = look(
        None,
        range=(0.01, 1000),
        slider=(0.01, 2),
        unit="s",
        doc="Leaves a ribbon that fades in this time.",
    )

    light_radius: Number = light(
        64.0, **RADIUS, doc="How far each shines, if the emitter is among some `lights`."
    )
    light_intensity: Number = light(
        1.0, range=(0, 65504), slider=(0, 4), doc="Its light is its colour as drawn, times this."
    )
    light_falloff: Choice[Falloff] = light("smooth", doc="As for `Light`.")

    _: KW_ONLY
    scale: Number = param(
        1.0, range=(1e-6, 1e6), slider=(0.1, 4), doc="Multiplies every length, speed and force."
    )
    loop: OptionalNumber = timing(
        None,
        range=(TICK, LONGEST),
        slider=(0.5, 20),
        unit="s",
        doc="It repeats exactly after this time, with no seam.",
    )
    path_start: Number = birth(
        0.0, range=(0, 1), when=_shape("spline"), doc="Births begin at this share of `path`."
    )
    path_end: Number = birth(
        1.0, range=(0, 1), when=_shape("spline"), doc="Births end at this share of `path`."
    )
    rule: Choice[Literal["nonzero", "evenodd"]] = birth(
        "nonzero", when=_shape("fill"), doc="What counts as inside `path`, as for `Shapes`."
    )
    points: OptionalPoints = birth(
        None, unit="px", when=_shape("points"), doc='Those of shape "points", from `position`.'
    )
    upright: Names = motion(
        (), doc="The directions whose y runs down the screen, even if the world's runs up."
    )
    form: Choice[Form] = look(
        "disc", when=lambda e: not e.image, doc="What a particle without an `image` looks like."
    )
    min_size: Number = look(
        0.0, range=(0, 1e9), slider=(0, 4), unit="px", doc="No `scale` shrinks one below this size."
    )
    erosion: OptionalCurve = look(
        None, range=(0, 1), doc="The share of it that noise has eaten away, over a life."
    )
    cover: OptionalCurve = look(
        None, range=(0, 1), doc="Replaces `blend`, over a life: at 0 it adds, and at 1 it covers."
    )
    blend_space: Choice[Literal["linear", "srgb"]] = look(
        "linear", doc='With "srgb", particles blend as in most 2D engines, and stop at white.'
    )
    foot: OptionalNumber = look(
        None,
        slider=(0, 1080),
        unit="px",
        doc="The y at which it stands. `Billboards` in front of that hide it.",
    )
    light_shadows: Flag = light(True, doc="Whether the `occluders` of a lighting pass shade them.")

    @property
    def commands(self) -> Commands:
        return Commands.of(self.origin)

    @property
    def hold(self) -> float:
        """For how long after a birth anything that comes of it can show."""
        return max(member.hold for family in self.families() for member in family)

    def families(self) -> list[list["Member"]]:
        """For each of its layers and then for itself: that emitter, followed by its offspring."""
        raise NotImplementedError


class Member(NamedTuple):
    """An emitter's place among the layers and offspring of another."""

    emitter: Parameters
    leader: Parameters
    """The emitter that it is a layer of, or else itself."""
    above: tuple[Parameters, ...] = ()
    """All that it is a layer or the offspring of, nearest first."""
    parent: int | None = None
    """The index in its family of the member whose deaths give it."""
    brood: int = 1
    """How many of it come of each birth of the family's first member."""
    delay: float = 0.0
    """The longest that it can be born after that birth."""

    def changed_since(self, older: "Member") -> set[str]:
        """The parameters that differ, in it or in those above it."""
        pairs = zip((self.emitter, *self.above), (older.emitter, *older.above), strict=True)
        return {name for new, old in pairs for name in new.changed_since(old)}

    @property
    def hold(self) -> float:
        """For how long after that birth anything of it can show."""
        return self.delay + self.emitter.lifetime[1] + (self.emitter.trail or 0)
