"""The cellar's pixel art, as PIL images."""

from PIL import Image

from gfx.demos.art import buildings
from gfx.demos.art.pixel import Sheet, ramp
from gfx.demos.hosts.cellar import SIZE

ZOOM = 3

floor = Sheet(SIZE[0] // ZOOM, SIZE[1] // ZOOM, 5)
shade, across, down = floor.courses(20, 12)
joints = (across == 0) | (down == 0)
stone = ramp("4e4a54 6c6870 7a767c 868286 928c8e 9e9898")
floor.block(~joints, stone, 0.42 + 0.4 * shade + 0.12 * floor.noise(1))
floor.paint(joints, stone, 0)
floor.paint(
    floor.noise(30) + 0.3 * floor.noise(1) + 0.2 * joints > 0.5, ramp("506848 688058"), shade
)

gem = Sheet(7, 7)
facets = ramp("1c6f94 2fb8c8 c8ffff")
gem.paint(abs(gem.x - 3) + abs(gem.y - 3) < 4, facets, 1.1 - 0.1 * (gem.x + gem.y))
gem.outline()

brazier = Sheet(12, 12)
brazier.block(brazier.oval(6, 6, 6, 6), buildings.IRON, 0.6)
brazier.paint(brazier.oval(6, 6, 4, 4), buildings.LAMPLIGHT, 1.3 - brazier.distance(6, 6, 4, 4))

crate = buildings.crate()
crate.color = crate.color[5:, 1:17]  # Square, as its occluder is.

hero = buildings.villager("hood", "8c2c38 d05048", "48302e 6c4636", carries_lantern=True)
_SHEETS = {"floor": floor, "gem": gem, "brazier": brazier, "hero": hero, "crate": crate}
PICTURES = {
    name: Image.fromarray(sheet.color.repeat(ZOOM, 0).repeat(ZOOM, 1))
    for name, sheet in _SHEETS.items()
}
