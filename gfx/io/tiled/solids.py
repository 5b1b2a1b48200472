"""The outlines of what blocks light in a layer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gfx.io.tiled.layers import Layer
from gfx.io.tiled.properties import parameters
from gfx.io.tiled.shapes import Run, is_solid, merged, outline_of, placed, stretched
from gfx.io.tiled.tiles import role_of
from gfx.world import Occluder


class Solid(NamedTuple):
    """Runs that do not overlap, so that one inside another is a hole."""

    runs: list[Run]
    closed: bool
    properties: Mapping[str, Any]
    thing: Any = None


def solids_of(layer: Layer) -> Iterator[Solid]:
    yield from _of_tiles(layer)
    for thing, tile in layer.objects():
        if role_of(thing.class_ or (tile.class_ if tile else "")):
            continue
        properties = {**layer.properties, **(tile.properties if tile else {}), **thing.properties}
        if tile:
            parts = [
                ([tile.on_object(r, thing) for r in runs], closed) for runs, closed in tile.parts
            ]
        else:
            run = placed(outline_of(thing), thing)
            parts = [([run], is_solid(thing, run))] if len(run) > 1 else []
        for runs, closed in parts:
            yield Solid([run + layer.offset for run in runs], closed, properties, thing)


def _of_tiles(layer: Layer) -> Iterator[Solid]:
    """Tiles with the same parameters are merged, unless they may overlap."""
    groups: dict[object, list[tuple[Run, Run]]] = defaultdict(list)
    models: dict[object, Solid] = {}
    for tile, corners, stretch in layer.copies():
        properties = {**layer.properties, **tile.properties}
        values = repr(sorted(parameters(Occluder, properties).items()))
        for index, (runs, closed) in enumerate(tile.parts):
            runs = [stretched(run, stretch) for run in runs]
            if closed and not all(_in_one_cell(run + corners[0], layer) for run in runs):
                for corner in corners:
                    yield Solid([run + corner for run in runs], closed, properties)
            else:
                key: object = values, closed, closed and index
                models.setdefault(key, Solid([], closed, properties))
                groups[key] += [(run, corners) for run in runs]
    for key, copies in groups.items():
        if models[key].closed:
            yield models[key]._replace(runs=merged(copies))
        else:
            yield models[key]._replace(runs=[run + at for run, places in copies for at in places])


def _in_one_cell(run: Run, layer: Layer) -> bool:
    sides = (
        (run - layer.offset).real / layer.cell.real,
        (run - layer.offset).imag / layer.cell.imag,
    )
    return all(side.max() <= (side.min() + 1e-9) // 1 + 1 + 1e-9 for side in sides)
