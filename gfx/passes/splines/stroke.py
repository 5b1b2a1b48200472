"""Draws strokes: in one draw, or in two if translucent ones overlap themselves."""

import math
from functools import lru_cache

from gfx.core.arrays import Floats, frozen
from gfx.core.camera import Size, View
from gfx.core.paths import Beziers, Indices, round_up
from gfx.gpu.canvas import CLEAR, Canvas
from gfx.gpu.resources import Texture
from gfx.passes.splines.layout import Cubics, Detail, Links, Region, lay_out, link
from gfx.passes.splines.style import Look, Style

MAX_PATHS = 1_000_000  # A 24-bit depth buffer tells this many apart, with 8 levels to each.
MAX_LAYERS = 8  # Where an opaque gradient crosses itself, a later eighth lies over an earlier.
PREPASS_PATHS = 32_768  # So many the pre-pass tells apart; see segment.glsl.

_SHADERS = "splines/stroke.vert", "splines/stroke.frag"
_NO_PREPASS, _WRITE_PREPASS, _READ_PREPASS = range(3)  # As in segment.glsl.


def stroke(
    canvas: Canvas, target: Texture, paths: Beziers, style: Style, dash_offset: float = 0
) -> None:
    if not len(paths):
        return
    look = canvas.memo(Look, canvas, style)
    paths = paths.closed if style.closed else paths
    detail = canvas.memo(_detail, look, canvas.view)
    cubics = canvas.memo(_cubics, canvas, paths, *canvas.memo(link, paths.shape))
    layout = canvas.memo(lay_out, cubics, detail, look.kinks, look.pieces)
    joined = layout.joined or cubics.links.chained  # Even while they are out of view.
    corners = joined or style.cap != "round" or style.texture is not None
    if not (look.painted or style.in_order):
        # A slider can switch from the plain shaders to the full ones, and must not cause a stall.
        canvas.memo(_precompile, canvas, corners)

    segments, overlapping = layout.segments, layout.overlapping
    layers = 1 if style.color_along is None else min(MAX_PATHS // len(paths), MAX_LAYERS)
    time = canvas.time if look.sway and style.sway_speed else 0.0
    values = look.values | {
        "plain": not (look.measured or look.bright or len(overlapping)),
        "corners": corners,
        "cubics": canvas.table(layout.cubics),
        "detail": (detail.zoom, detail.bulge, detail.sway),
        "layers": layers,
        "path_shares": canvas.table(canvas.memo(_shares, paths)) if style.in_order else None,
        "wind_phase": time * style.sway_speed % 1,
        "dash_phase": dash_offset / look.values.get("dash_period", 1) % 1,
        "prepass": _NO_PREPASS,
        "first_key": 0,
    }
    if canvas.rehearsal:  # Moving points can come to meet.
        canvas.precompile(*_SHADERS, values | {"corners": not corners})
        _precompile(canvas, not corners)
    if not len(segments):
        canvas.precompile(*_SHADERS, values)
        return

    size = _interned(canvas.size)
    depth, values["first_rank"] = canvas.recent(size, _Depth).take(canvas, len(paths) * layers)
    if len(overlapping):
        best, values["first_key"] = canvas.recent(size, _Prepass).take(canvas, len(paths))
        attributes, writing = {"segment": overlapping}, values | {"prepass": _WRITE_PREPASS}
        canvas.draw(best, *_SHADERS, writing, attributes, instances=len(overlapping), blend="max")
        values |= {"prepass": _READ_PREPASS, "best_coverage": best}
    targets, attributes = (target, depth), {"segment": segments}
    canvas.draw(targets, *_SHADERS, values, attributes, instances=len(segments), blend=look.blend)
    if look.bright:  # Light reaches beyond the strokes' alpha.
        target.format = target.format.but(glows=True)


class _Depth:
    """A buffer that all strokes share. Each draw takes higher ranks than the last, and so wins
    over what that left. It needs clearing only when the ranks run out.
    """

    ranks, channels, dtype = MAX_PATHS, 1, "depth"
    _texture: Texture | None = None
    _taken = 0

    def take(self, canvas: Canvas, count: int) -> tuple[Texture, int]:
        """The buffer, and the first of `count` unused ranks."""
        if self._texture is None or self._taken + count > self.ranks:
            self._texture, self._taken = None, 0  # Back to the pool, to be borrowed again.
            self._texture = canvas.target(None, self.channels, self.dtype, CLEAR, nearest=True)
        # In fours, so that what was drawn before never decides a path's channel in the pre-pass.
        first, self._taken = self._taken, self._taken + count + -count % 4
        return self._texture, first


class _Prepass(_Depth):
    ranks, channels, dtype = PREPASS_PATHS, 4, "f4"


@lru_cache(maxsize=16)
def _interned(size: Size) -> Size:
    return size


def _cubics(canvas: Canvas, paths: Beziers, links: Links, places: Indices) -> Cubics:
    """Passes that stroke the same paths, as for a line and its glow, share them."""
    made = canvas.recent(paths, list[Cubics])
    if not made:
        made.append(Cubics(paths, links, places))
    return made[0]


def _shares(paths: Beziers) -> Floats:
    """A texel for each path: the shares of all their length at which it starts and ends."""
    return frozen([paths.shares[:-1], paths.shares[1:]] * 2).T


def _precompile(canvas: Canvas, corners: bool) -> None:
    for plain in (False, True):
        canvas.precompile(*_SHADERS, {"corners": corners, "plain": plain})


def _detail(look: Look, view: View) -> Detail:
    style, zoom = look.style, round_up(view.zoom)
    reach = look.widest / 2 + (2 if look.bright else 1) / zoom
    spike = max(style.miter_limit if style.join == "miter" else 0, math.sqrt(2))
    wave = 1 + math.tau * style.sway_waves
    return Detail(
        region=_region(view, spike * reach + look.sway * wave),
        zoom=zoom,
        bulge=min(max(round(look.thinnest * zoom), 1), 3) / 2,  # It shows more in a thin line.
        sway=round_up(look.sway * (wave * look.longest_span) ** 2),
        width=0 if look.kinks is None else round_up(look.shared_width),
        measured=look.measured,
        reach=None if look.opaque else round_up(reach),
    )


def _region(view: View, margin: float) -> Region:
    """The view and a margin, out to a grid, so that a moving camera seldom needs a new layout."""
    left, top, right, bottom = view.bounds
    cell = round_up(max(view.size) / view.zoom + 2 * margin) / 8
    edges = left - margin, top - margin, right + margin + cell, bottom + margin + cell
    return tuple([edge // cell * cell for edge in edges])
