"""Water, seen from the side or from above."""

from gfx.core.kinds import NOT_NEGATIVE, POSITIVE, Color, Number, OptionalNumber, Whole
from gfx.core.param import param, required
from gfx.gpu.base import Input, OptionalInput, Pass
from gfx.gpu.canvas import CLEAR, Canvas, Values
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.world.figures import Figures

PERIOD = 256  # After so many cycles the waves and the rain repeat, as in water/surface.glsl.
DROPS_PER_SECOND = 0.8
WORD_ROWS = 24  # As in water/banks.glsl.


class Water(Pass):
    """Rippling water that refracts what is under it, and reflects what is above it.

    It mirrors the picture about a waterline, and `Billboards` about their feet. Put it after
    `Lighting`: it then reflects the lit scene, and the lights glint on its waves.
    """

    source: Input = required(doc="The picture. Where there is water, it is what lies beneath.")
    mask: OptionalInput = param(None, doc="Its alpha says where the water is.")
    level: OptionalNumber = param(
        None,
        slider=(0, 1080),
        unit="px",
        doc="The y of the waterline. By default the mask's top edge, or none among `Billboards`.",
    )
    color: Color = param("#14506c59", doc="Its own, in white light. The alpha hides the bed.")
    reflection: Number = param(0.45, range=(0, 1), doc="How much of a mirror it is.")
    sky: Color = param("transparent", doc="What it mirrors where it has nothing else.")
    foam: Color = param("transparent", doc="A thin line along the waterline.")
    squash: Number = param(
        1.0, range=(0.1, 16), slider=(1, 5), doc="Fits more of the picture into its reflection."
    )
    ripple: Number = param(
        3.0,
        range=(0, 1e4),
        slider=(0, 40),
        unit="px",
        group="Waves",
        doc="How far the waves move a reflection.",
    )
    refraction: Number = param(
        1.5,
        range=(0, 1e4),
        slider=(0, 20),
        unit="px",
        group="Waves",
        doc="How far they move what lies beneath.",
    )
    glints: Number = param(
        1.0, range=(0, 1e3), slider=(0, 4), group="Waves", doc="How brightly they catch the lights."
    )
    rain: Number = param(0.0, range=(0, 1), group="Waves", doc="How many drops make rings on it.")
    scale: Number = param(
        24.0, range=POSITIVE, slider=(4, 200), unit="px", group="Waves", doc="The width of a wave."
    )
    speed: Number = param(
        0.6,
        range=NOT_NEGATIVE,
        slider=(0, 3),
        unit="Hz",
        group="Waves",
        doc="How fast the waves change.",
    )
    perspective: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(20, 600),
        unit="px",
        group="Waves",
        doc="Waves are twice as large this far below the waterline.",
    )
    pixel_size: OptionalNumber = param(
        None,
        range=POSITIVE,
        slider=(1, 16),
        unit="px",
        group="Waves",
        doc="Moves whole squares, for pixel art.",
    )
    seed: Whole = param(0, slider=(0, 100), group="Waves", doc="Picks the waves.")

    def draw(self, canvas: Canvas) -> Picture:
        below, view = canvas.picture(self.source), canvas.view
        extras, time = below.extras, canvas.time if self.speed or self.rain else 0.0
        level = None if self.level is None else self.level - view.center[1]
        figures, terrain = extras.get("figures"), extras.get("terrain")
        values = vars(self) | {
            "level": level,
            "shore": bool(level is None and (terrain or (self.mask and not figures))),
            "down": -1 if view.y_up else 1,
            "phase": (time * self.speed % PERIOD, time * DROPS_PER_SECOND % PERIOD),
            "seed": self.seed % 2**32,
            "ambient": extras.get("ambient", (1.0, 1.0, 1.0)),
            **{name: extras.get(name) for name in ("heights", "light", "figures", "terrain")},
        }
        if values["shore"]:
            width, height = canvas.size
            banks = canvas.target((width, -(-height // WORD_ROWS)), 1, "f4", nearest=True)
            canvas.fill(banks, "water/banks.frag", values)
            values["banks"] = banks
        if figures:
            values["mirrored"] = self._mirror(canvas, figures, values)
        return canvas.shade("water/water.frag", values, below)

    def _mirror(self, canvas: Canvas, figures: Figures, values: Values) -> Texture | None:
        """The figures upside down, if any of that would show."""
        shaders = "billboards/figure.vert", "water/mirror.frag"
        values = {**values, "figures": figures.table, "atlas": figures.atlas, "first": 0}
        values |= {"picture": self.source, "ground": values["heights"], "mirrored": True}
        if not (self.reflection and len(figures.rows)):
            canvas.precompile(*shaders, values)
            return None
        target = canvas.target(clear=CLEAR)
        canvas.draw(target, *shaders, values, instances=len(figures.rows), blend="alpha")
        return target
