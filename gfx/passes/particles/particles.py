"""The pass that draws particles."""

import math
from functools import partial
from itertools import product
from typing import Any

from gfx.core.graph import Items
from gfx.core.param import param, required
from gfx.core.size import power_of_two
from gfx.gpu.base import Input, Pass
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.device import Blend
from gfx.gpu.images import image_texture
from gfx.gpu.picture import Picture
from gfx.gpu.resources import Texture
from gfx.passes.particles.emitter import Emitter
from gfx.passes.particles.group import Population
from gfx.passes.particles.lists import EmitterList
from gfx.passes.particles.recipe import Material
from gfx.passes.particles.simulation import Simulation
from gfx.passes.particles.storage import LIGHTS, SPAN, SPAWN, TRAIL_SLOTS, UPDATE
from gfx.world.roster import joined_and_left

# Discs up to this many pixels wide are points: one vertex, where a quad takes four.
LARGEST_POINT = 48.0
TRAIL_PIECES = 3  # As in particles/particle.vert.
NOISE_SIZE = (256, 256)
VERTEX, FRAGMENT = "particles/particle.vert", "particles/particle.frag"


class Particles(Pass):
    """Simulates emitters on the GPU and draws their particles over a picture."""

    source: Input = required(doc="The picture to draw over.")
    emitters: Items[Emitter] = param((), doc="Later ones are drawn on top, and offspring last.")

    def begin_frame(self, canvas: Canvas) -> None:
        emitters: Any = self.emitters
        joined, left = joined_and_left(canvas, self, "emitters")
        for emitter in left:
            canvas.state(emitter, Simulation).clear()
        for emitter in joined:
            emitter.join(canvas)
        canvas.recent(emitters.members, EmitterList).begin(canvas, emitters)
        if not (canvas.shown or canvas.rehearsal):
            for emitter in emitters:
                emitter.commands.stamp(canvas.time, emitter.hold)

    def draw(self, canvas: Canvas) -> Picture:
        emitters: Any = self.emitters
        groups = canvas.recent(emitters.members, EmitterList).advance(canvas)
        picture = canvas.picture(self.source)
        heights = picture.extras.get("heights")
        if canvas.rehearsal:  # Later passes must meet the source both with and without particles.
            if canvas.last_time is None:
                return picture
            _rehearse(canvas, heights)
            picture = _glowing(canvas.over(picture))
        for run in _runs(groups):
            if run[0].look.material.srgb:
                layer = canvas.target(clear=CLEAR)
                _draw_run(canvas, layer, run, heights)
                picture = canvas.shade("particles/srgb.frag", {"layer": layer}, picture.as_color())
            else:
                target = canvas.over(picture)
                _draw_run(canvas, target, run, heights)
                picture = _glowing(target)
        return picture


def _glowing(target: Texture) -> Picture:
    target.format = target.format.but(glows=True)  # Bright particles outshine their alpha.
    return Picture.of(target)


def _rehearse(canvas: Canvas, heights: Texture | None) -> None:
    """Compiles what any preset needs, as a game may add one at any time."""
    canvas.shared(Noise).texture(canvas)
    canvas.precompile(SPAN, SPAWN, {})
    canvas.precompile(SPAN, LIGHTS, {})
    for walls in {}, {"collides": True}, {"collides": True, "sheltered": True}:
        for a, b in product((False, True), repeat=2):
            canvas.precompile(SPAN, UPDATE, walls | {"turbulent": a, "detailed": b})
    for mixed, way in product((False, True), ("points", "quads", "shaped", "trail")):
        for hiding in None, heights:
            canvas.precompile(VERTEX, FRAGMENT, {"mixed": mixed, "heights": hiding, way: True})


def _runs(groups: list[Population]) -> list[list[Population]]:
    """Neighbours that one draw can serve."""
    runs: list[list[Population]] = []
    expected = None
    for group in groups:
        (storage, first, end), material = group.extent, group.look.material
        if (storage, first, material) != expected:
            runs.append([])
        runs[-1].append(group)
        expected = storage, end, material
    return runs


def _draw_run(
    canvas: Canvas, target: Texture, run: list[Population], heights: Texture | None
) -> None:
    (storage, first, _), stride, material = run[0].extent, run[0].stride, run[0].look.material
    count = (run[-1].extent[2] - first) // stride
    adds = all(group.look.adds for group in run)
    blend: Blend = "alpha" if material.srgb else "glow" if adds else "dual"
    values: dict[str, Any] = storage.arrays | {
        "first": first,
        "stride": stride,
        "mixed": blend == "dual",
        "srgb": material.srgb,
        "crisp": material.nearest and not material.image,
        "heights": heights if heights and any(group.has_feet for group in run) else None,
    }
    draw = partial(canvas.draw, target, VERTEX, FRAGMENT, blend=blend)
    if material.trail:
        pieces = (TRAIL_SLOTS - 2) * TRAIL_PIECES
        draw(values | {"trail": True}, vertices=2 * (pieces + 1), instances=count)
    if "details" in storage.arrays and any(group.look.shaped for group in run):
        values |= {"shaped": True, "noise": canvas.shared(Noise).texture(canvas)}
    if material.image:
        draw(values | _image_values(canvas, material), instances=count)
    elif "shaped" in values:
        draw(values, instances=count)
    else:
        largest = max([group.look.largest * group.largest_burst for group in run])
        points = largest * canvas.view.zoom <= LARGEST_POINT
        # Both ways are compiled, so that no change of size or zoom waits for the compiler.
        canvas.precompile(VERTEX, FRAGMENT, values | {"points": not points})
        if points:
            draw(values | {"points": True}, vertices=count, primitive="points")
        else:
            draw(values, instances=count)


class Noise:
    """The tile that forms and erosion are cut from. It is drawn when it is first needed."""

    _texture: Texture | None = None

    def texture(self, canvas: Canvas) -> Texture:
        if not self._texture:
            self._texture = canvas.target(NOISE_SIZE, repeat=True)
            canvas.fill(self._texture, "particles/noise.frag", {})
        return self._texture


def _image_values(canvas: Canvas, material: Material) -> dict[str, Any]:
    assert material.image
    (width, height), (columns, rows) = material.image.size, material.frames
    if material.frames == (1, 1):
        image = image_texture(canvas, material.image, nearest=material.nearest, data=material.srgb)
    else:
        image = canvas.memo(_cells, canvas, material)
    frame_size = width / columns, height / rows
    return {"image": image, "frames": material.frames, "frame_size": frame_size}


def _cells(canvas: Canvas, material: Material) -> Texture:
    """A flipbook in which no frame can show its neighbour, however small it is drawn."""
    assert material.image
    sheet = image_texture(canvas, material.image, mipmaps=False, data=material.srgb)
    width, height = (
        count * power_of_two(math.ceil(side / count))
        for side, count in zip(sheet.size, material.frames, strict=True)
    )
    cells = canvas.target((width, height), mipmaps=True, nearest=material.nearest)
    canvas.fill(cells, "particles/cells.frag", {"image": sheet, "frames": material.frames})
    cells.gl.build_mipmaps()
    return cells
