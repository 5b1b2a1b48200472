"""Lays passes out as a labelled sheet. Each is a little scene of its own, `card_size()` large."""

from pathlib import Path

import gfx
from gfx.authoring import Dimensions, Input, Point

SIZE = (1280, 720)
GAP, CAPTION, LETTERS = 16, 30, 14
SHADERS = [Path(__file__).with_name(name) for name in ("card.vert", "card.frag")]


class Card(gfx.Pass):
    """Draws a small scene over a large one."""

    source: Input = gfx.required(doc="The picture to draw over.")
    picture: Input = gfx.required(doc="The small scene.")
    position: Point = gfx.required(unit="px", doc="Of the top left corner.")
    size: Dimensions = gfx.required(unit="px", doc="Of the small scene.")

    def insets(self):
        return {self.picture: self.size}

    def draw(self, canvas):
        target = canvas.over(self.source)
        values = vars(self) | {"picture": canvas.whole(self.picture)}
        canvas.draw(target, *SHADERS, values, blend="alpha")
        return gfx.Picture.of(target)


def card_size(columns=4, rows=3):
    """The world that each pass of such a sheet shows, from (0, 0)."""
    return (SIZE[0] - GAP) // columns - GAP, (SIZE[1] - GAP) // rows - CAPTION


def sheet(passes, columns=4, paper="#11131a", ink="#c9d1e4"):
    """`passes` maps labels to passes, in reading order."""
    size = width, height = card_size(columns, -(-len(passes) // columns))
    picture, labels = gfx.Solid(paper), []
    for index, (label, shown) in enumerate(passes.items()):
        row, column = divmod(index, columns)
        left, top = GAP + column * (width + GAP), GAP + row * (height + CAPTION)
        picture = Card(picture, shown, (left, top), size)
        labels.append(
            gfx.text_paths(label, None, LETTERS, (left + 4, top + height + 18), spacing=0.4)
        )
    return gfx.Shapes(picture, labels, ink)
