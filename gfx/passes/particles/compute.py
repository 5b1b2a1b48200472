"""The draws that give birth to particles and move them, for any number of emitters at once."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from gfx.core.arrays import Floats
from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import BLOCK_TICKS, BLOCK_WRAP, TICK, TICKS_PER_SECOND, tick_of
from gfx.passes.particles.commands import PLAIN, Style
from gfx.passes.particles.group import Group, Step
from gfx.passes.particles.parameters import Attractor
from gfx.passes.particles.recipe import Curves, style_row
from gfx.passes.particles.rows import section
from gfx.passes.particles.sites import Sites
from gfx.passes.particles.storage import POSE, STATE, Span, Storage
from gfx.world.store import EdgeStore, edges_of

SPAWN, UPDATE = "particles/spawn.frag", "particles/update.frag"
# Shape "view" reaches this far beyond each edge, as a share of the view's longer side.
VIEW_MARGIN = 0.06

_PLAIN_ROW = style_row(PLAIN)
pack_span = section("span").packer("first length source look settled steps pulls parent")


class Work:
    """What the GPU has to do for a frame. Nothing is drawn until all of it is planned."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.births: list[tuple[Group, int, int, Style, bytes]] = []
        """Of each batch: its slots, the births of its series before it, and the end of its row."""
        self.settling: defaultdict[tuple[float, int], list[Step]] = defaultdict(list)
        self.steps: defaultdict[tuple[float, int], list[Step]] = defaultdict(list)
        """By the time that they lead to, and by generation. Those of `settling` come first."""
        self._walls: dict[int, EdgeStore] = {}
        self._swept: set[Group] = set()
        left, top, right, bottom = canvas.view.bounds
        margin = 2 * VIEW_MARGIN * max(right - left, bottom - top)
        self._view = {"view": (*canvas.view.center, right - left + margin, bottom - top + margin)}

    def walls(self, group: Group) -> EdgeStore:
        assert group.collider
        occluders = group.collider.occluders
        if id(occluders) not in self._walls:
            self._walls[id(occluders)] = edges_of(self._canvas, group.collider, occluders)
        return self._walls[id(occluders)]

    def cancel(self, groups: Sequence[Group]) -> None:
        self.births = [batch for batch in self.births if batch[0] not in groups]

    def run(self) -> None:
        if self.births:
            self._spawn()
        for agenda in self.settling, self.steps:
            for key in sorted(agenda):
                if steps := [step for step in agenda[key] if step[0].spans]:
                    self._update(steps, key[0])

    def _spawn(self) -> None:
        """Makes the newborn, and adds them to their groups' spans.

        They usually fit behind the living, and then one draw can update them all.
        """
        canvas, total = self._canvas, sum([batch[1] for batch in self.births])
        storage = next((batch[0].spans[0][0] for batch in self.births if batch[0].spans), None)
        if storage and storage.length + total <= storage.room:
            storage.length += total
        else:
            storage = Storage(canvas, total, STATE)
        end = storage.length - total
        draws: defaultdict[Sites | None, list[bytes]] = defaultdict(list)
        for group, length, skipped, style, row in self.births:
            own = _PLAIN_ROW if style is PLAIN else style_row(style)
            draws[group.sites].append(pack_span(end, length, skipped, 0, 0, 0, 0, 0) + own + row)
            first, end, spans = end, end + length, group.spans
            if (
                spans
                and spans[-1][1] + spans[-1][2] == first
                and spans[-1][::3] == (storage, style)
            ):
                first = spans.pop()[1]
            spans.append((storage, first, end - first, style))
        for sites, rows in draws.items():
            values = self._view | (sites.values(canvas) if sites else {})
            storage.write(canvas, STATE, SPAWN, values, rows)

    def _update(self, steps: Sequence[Step], time: float) -> None:
        """Moves groups to `time`, gathering their spans side by side in new storage.

        So the dead leave no holes, and a group takes up as much room as it needs just now.
        """
        canvas, total = self._canvas, sum([span[2] for step in steps for span in step[0].spans])
        detailed = bool([1 for step in steps if step[0].look.shaped or step[0].has_feet])
        names = STATE + POSE + ("details",) * detailed
        storage, end, tick = Storage(canvas, total, names), 0, tick_of(time)
        draws: defaultdict[tuple[Any, ...], list[bytes]] = defaultdict(list)
        looks: dict[Curves, int] = {}
        pulls = [0.0] * 4
        for group, ago, count, row, switches, attractors in steps:
            look = looks.setdefault(group.look.curves, len(looks))
            pull = _add_attractors(pulls, attractors) if attractors else 0
            walls = self._meet(group, count) if "collides" in switches else None
            parents, parent, litter = None, 0, 0
            if group.parent:
                (parents, parent, _), litter = group.parent.extent, group.parent.slots
            moved: list[Span] = []
            for source, start, length, style in group.spans:
                numbers = pack_span(end, length, start, look, ago, count, pull, parent)
                own = _PLAIN_ROW if style is PLAIN else style_row(style)
                draws[source, switches, walls, pull > 0, parents].append(numbers + own + row)
                first = moved.pop()[1] if moved and moved[-1][3] is style else end
                end, parent = end + length, litter and parent + length // group.slots * litter
                moved.append((storage, first, end - first, style))
            group.spans = moved

        shared = self._view | {
            "tick": tick % (BLOCK_WRAP * BLOCK_TICKS),
            "since_tick": max(time - tick / TICKS_PER_SECOND, 0.0),
            "curves": canvas.table(canvas.memo(_stack, *looks)),
            "detailed": detailed,
        }
        table = canvas.table(np.array(pulls, np.float32), keep=False) if len(pulls) > 4 else None
        for (source, switches, walls, pulled, parents), rows in draws.items():
            values = shared | source.arrays | dict.fromkeys(switches, True)
            values["attractors"] = table if pulled else None
            if parents:
                values |= {f"parent_{name}": array for name, array in parents.arrays.items()}
            if walls:
                values |= self._wall_values(tick, *walls)
            storage.write(canvas, names, UPDATE, values, rows)

    def _meet(self, group: Group, steps: int) -> tuple[EdgeStore, bool, bool]:
        """Its walls, whether it has yet to feel them move by hand, and whether it takes a step."""
        is_first = group not in self._swept
        self._swept.add(group)
        return self.walls(group), is_first, steps > 0

    def _wall_values(self, tick: int, walls: EdgeStore, moved: bool, steps: bool) -> dict[str, Any]:
        canvas, seconds = self._canvas, TICK
        if not walls.timed:
            seconds = canvas.time - (canvas.time if canvas.last_time is None else canvas.last_time)
        span = (tick - steps) / TICKS_PER_SECOND, tick / TICKS_PER_SECOND
        return walls.values(canvas, span, moved) | {"wall_pace": 1 / seconds if seconds > 0 else 0}


def _add_attractors(table: list[float], attractors: Sequence[Attractor]) -> int:
    """Appends them as particles/forces.glsl reads them, and returns their first texel."""
    first = len(table) // 4
    table += len(attractors), 0, 0, 0
    for each in attractors:
        table += *each.position, each.strength, 1 / (each.radius or math.inf)
        table += each.kill_radius, 0, 0, 0
    return first


def _stack(*looks: Curves) -> Floats:
    return np.concatenate([curves.samples for curves in looks])
