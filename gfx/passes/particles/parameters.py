"""The parameters of emitters and attractors."""

from typing import Literal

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
from gfx.core.node import Node
from gfx.core.param import param
from gfx.core.paths import OptionalPaths
from gfx.core.pixels import OptionalPixels
from gfx.core.size import Dimensions
from gfx.passes.particles.clock import TICK
from gfx.passes.particles.kinds import (
    MAX_PARTICLES,
    Bursts,
    Curve,
    OptionalGradient,
    OptionalRange,
    OptionalVariance,
    Range,
)
from gfx.world.light_source import Falloff, LightSource
from gfx.world.occluder import Occluder

Shape = Literal["point", "line", "box", "circle", "ring", "spline", "image"]

# Speeds and accelerations that stay within a float for the longest life.
FASTEST = (-1e9, 1e9)
LONGEST = 1e9
ANGLE = (-180, 180)
PUSH = (-1000, 1000)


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


class Parameters(LightSource):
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
        range=(0, 1e9),
        slider=(0, 128),
        unit="px",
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

    # When
    emitting: Flag = param(True, doc="Turns `rate` and `bursts` on and off. The living go on.")
    bursts: Bursts = param((), doc="(seconds after the start, count) pairs.")
    period: OptionalNumber = param(
        None, range=(TICK, None), slider=(0.1, 10), unit="s", doc="How often `bursts` repeat."
    )
    start: OptionalNumber = param(
        None,
        slider=(0, 10),
        unit="s",
        doc="When it starts. By default at 0, or for one that ends, as it joins a running pass.",
    )
    prewarm: Number = param(
        0.0, range=(0, LONGEST), slider=(0, 10), unit="s", doc="How long it has run by its start."
    )
    duration: OptionalNumber = param(
        None, range=NOT_NEGATIVE, slider=(0, 10), unit="s", doc="For how long it emits."
    )
    supply: OptionalWhole = param(
        None, range=NOT_NEGATIVE, slider=(0, 5000), doc="How many `rate` and `bursts` give in all."
    )
    capacity: OptionalWhole = param(
        None,
        range=(0, MAX_PARTICLES),
        slider=(0, 5000),
        doc="The most that may be alive; further births are dropped. By default, all.",
    )

    # Where
    shape: Choice[Shape] = param("point", doc="What births are spread over, centred on `position`.")
    extent: Point = param(
        (100.0, 0.0), unit="px", doc="A box's width and height, or a line from end to end."
    )
    radius: Number = param(
        50.0, range=NOT_NEGATIVE, slider=(0, 500), unit="px", doc="Of a circle or ring."
    )
    inner_radius: Number = param(
        0.0, range=NOT_NEGATIVE, slider=(0, 500), unit="px", doc="Of the hole in a circle or ring."
    )
    path: OptionalPaths = param(
        None, doc='The beziers of shape "spline", from `position`, as `Splines` takes them.'
    )
    mask: OptionalPixels = param(None, doc='The picture of shape "image". Births follow its alpha.')
    mask_scale: Number = param(
        1.0, range=NOT_NEGATIVE, slider=(0, 8), doc="World units to a texel of `mask`."
    )
    heading: Number = param(
        0.0, slider=ANGLE, unit="deg", doc="Turns the emitter: its shape and `direction`."
    )
    outward: Flag = param(
        False, doc="Whether direction 0 is away from the centre, or along a spline."
    )
    distance: Range = param(
        0.0,
        range=(0, 1e9),
        slider=(0, 500),
        unit="px",
        doc="How far along its direction one starts.",
    )
    end_distance: OptionalRange = param(
        None,
        range=(0, 1e9),
        slider=(0, 500),
        unit="px",
        doc="How far along its direction one ends. It takes the place of `speed`.",
    )
    local: Flag = param(False, doc="Whether the living move and turn with the emitter.")
    inherit_velocity: Number = param(
        0.0,
        range=(-100, 100),
        slider=(0, 1),
        doc="The share of the emitter's velocity, or a parent's, that one is born with.",
    )

    # Motion
    acceleration: Range = param(
        0.0,
        range=FASTEST,
        slider=PUSH,
        unit="px/s^2",
        doc="Along the way that it moves. Braking ends at rest.",
    )
    radial_acceleration: Range = param(
        0.0,
        range=FASTEST,
        slider=PUSH,
        unit="px/s^2",
        doc="Away from where the emitter was at its birth.",
    )
    tangential_acceleration: Range = param(
        0.0, range=FASTEST, slider=PUSH, unit="px/s^2", doc="Clockwise round that point."
    )
    orbit: Range = param(
        0.0,
        range=FASTEST,
        slider=(-360, 360),
        unit="deg/s",
        doc="Turns its whole path about that point.",
    )
    attractors: Items[Attractor] = param((), doc="Points in the world that pull or push.")
    turbulence: OptionalNumber = param(
        None,
        range=(0, 1e9),
        slider=(0, 300),
        unit="px/s",
        doc="The typical speed of a swirling wind of curl noise.",
    )
    turbulence_scale: Number = param(
        120.0, range=(1e-3, None), slider=(10, 500), unit="px", doc="The size of its swirls."
    )
    turbulence_speed: Number = param(
        0.3, range=(0, 60), slider=(0, 3), unit="1/s", doc="How often they change."
    )
    occluders: Items[Occluder] = param((), doc="What the particles' centres collide with.")
    on_hit: Choice[Literal["bounce", "die"]] = param("bounce", doc="What one does at an occluder.")
    bounce: Range = param(
        0.5, range=(0, 1), doc="The share of its speed into a wall that it gets back."
    )
    friction: Number = param(
        0.1, range=(0, 1), doc="The share of its speed along a wall that each hit takes."
    )

    # Look
    intensity: Range = param(
        1.0, range=(0, 65504), slider=(0, 10), doc="Multiplies the colour, beyond white."
    )
    opacity: Range = param(1.0, range=(0, 1), doc="Multiplies the alpha.")
    opacity_curve: Curve = param(1.0, range=(0, 1), doc="Multiplies the alpha over a life.")
    tint: Gradient = param(
        "white", doc="Each is tinted from a random place in this; offspring from their parent's."
    )
    color_variance: OptionalVariance = param(
        None, range=(0, 1), doc="Plus or minus, for each of sRGB red, green, blue and alpha."
    )
    end_color_variance: OptionalVariance = param(
        None, range=(0, 1), doc="The same at death, if it differs."
    )
    size_curve: Curve = param(
        1.0, range=(0, 1e6), slider=(0, 4), doc="Multiplies the size over a life."
    )
    end_size: OptionalRange = param(
        None, range=(0, 1e9), slider=(0, 128), unit="px", doc="A size of its own to end at."
    )
    softness: Number = param(
        0.5, range=(0, 1), doc="The share of a disc's radius over which it fades."
    )
    image: OptionalPixels = param(None, doc="Drawn in place of a disc, times the colour.")
    frames: Dimensions = param((1, 1), doc="The columns and rows of a flipbook in `image`.")
    frame_rate: OptionalNumber = param(
        None,
        range=(0, 1e6),
        slider=(0, 60),
        unit="1/s",
        doc="Loops the flipbook from a random frame. Without it, one life plays it once.",
    )
    nearest: Flag = param(False, doc="Whether `image` keeps its hard texels.")
    rotation: Range = param(
        0.0, range=FASTEST, slider=ANGLE, unit="deg", doc="Of an image at birth."
    )
    spin: Range = param(
        0.0, range=FASTEST, slider=(-720, 720), unit="deg/s", doc="How fast an image turns."
    )
    align: Flag = param(False, doc="Whether `rotation` counts from the way that it moves.")
    stretch: Number = param(
        0.0,
        range=(0, 100),
        slider=(0, 0.2),
        unit="s",
        doc="Draws it out behind, by how far it goes in this time.",
    )
    trail: OptionalNumber = param(
        None,
        range=(0.01, 1000),
        slider=(0.01, 2),
        unit="s",
        doc="Leaves a ribbon that fades in this time.",
    )

    # Light
    light_radius: Number = param(
        64.0,
        range=NOT_NEGATIVE,
        slider=(0, 500),
        unit="px",
        doc="How far each shines, if the emitter is among some `lights`.",
    )
    light_intensity: Number = param(
        1.0, range=(0, 65504), slider=(0, 4), doc="Its light is its colour as drawn, times this."
    )
    light_falloff: Choice[Falloff] = param("smooth", doc="As for `Light`.")
