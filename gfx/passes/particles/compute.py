"""The draws that give birth to particles and move them, for any number of emitters at once."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import (
    BLOCK_TICKS,
    BLOCK_WRAP,
    TICK,
    TICKS_PER_SECOND,
    check_steps,
    tick_of,
)
from gfx.passes.particles.commands import Style
from gfx.passes.particles.group import Population, Step
from gfx.passes.particles.parameters import Attractor
from gfx.passes.particles.recipe import Curves
from gfx.passes.particles.rows import Rows
from gfx.passes.particles.sites import Sites
from gfx.passes.particles.storage import POSE, SPAN, SPAWN, STATE, UPDATE, Storage
from gfx.world.store import EdgeStore, edges_of

# The most ticks that one draw steps through, so that no driver takes it for a hang.
TICKS_PER_DRAW = 64
COLLIDING_TICKS_PER_DRAW = 8
# Shape "view" reaches this far beyond each edge, as a share of the view's longer side.
VIEW_MARGIN = 0.06


class Work:
    """What the GPU has to do for a frame. Nothing is drawn until all of it is planned."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.births: list[tuple[Population, int, int, Style, bytes]] = []
        """Of each batch: its slots, the births of its series before it, and the end of its row."""
        self.settling: defaultdict[tuple[float, int], list[Step]] = defaultdict(list)
        self.steps: defaultdict[tuple[float, int], list[Step]] = defaultdict(list)
        """By the time that they lead to, and by generation. Those of `settling` come first."""
        self._walls: dict[int, EdgeStore] = {}
        self._swept: set[Population] = set()
        left, top, right, bottom = canvas.view.bounds
        margin = 2 * VIEW_MARGIN * max(right - left, bottom - top)
        self._view = {"view": (*canvas.view.center, right - left + margin, bottom - top + margin)}

    def move(self, family: Sequence[Population], now: float, tick: int) -> None:
        """Plans the steps to `now` of some particles and their offspring."""
        if not family[0].spans:  # Nobody watched the walls, so their last move may be long past.
            self._swept.update(family)
        if tick - (last := tick_of(family[0].time)) > 1:
            stride = min(map(self._ticks_per_draw, family))
            # All emitters stop at the same ticks, and so share their draws.
            first = last // stride * stride + stride if tick - last > stride else tick
            check_steps(len(stops := range(first, tick, stride)), (tick - last) * TICK)
            for stop in stops:
                time = stop / TICKS_PER_SECOND
                for each in family:
                    self.steps[time, each.depth].append(each.step(time, stop))
        for each in family:
            self.steps[now, each.depth].append(each.step(now, tick))

    def cancel(self, groups: Sequence[Population]) -> None:
        self.births = [batch for batch in self.births if batch[0] not in groups]

    def run(self) -> None:
        if self.births:
            self._spawn()
        for agenda in self.settling, self.steps:
            for key in sorted(agenda):
                if steps := [step for step in agenda[key] if step[0].spans]:
                    self._update(steps, key[0])

    def _ticks_per_draw(self, group: Population) -> int:
        if group.by_tick or (group.collider and self._walls_of(group).timed):
            return 1
        if group.collider:
            return COLLIDING_TICKS_PER_DRAW
        return TICKS_PER_DRAW if group.stepped else 1 << 62

    def _walls_of(self, group: Population) -> EdgeStore:
        assert group.collider
        occluders = group.collider.occluders
        if id(occluders) not in self._walls:
            self._walls[id(occluders)] = edges_of(self._canvas, group.collider, occluders)
        return self._walls[id(occluders)]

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
        draws: defaultdict[Sites | None, list[Rows]] = defaultdict(list)
        for group, length, skipped, style, row in self.births:
            draws[group.sites].append(group.spawn_rows(storage, end, length, skipped, style, row))
            first, end, spans = end, end + length, group.spans
            last = spans[-1] if spans else None
            if last and (last[0], last[1] + last[2], last[3]) == (storage, first, style):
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
        detailed = any(step[0].look.shaped or step[0].has_feet for step in steps)
        names = STATE + POSE + ("details",) * detailed
        storage, end, tick = Storage(canvas, total, names), 0, tick_of(time)
        draws: defaultdict[tuple[Any, ...], list[Rows]] = defaultdict(list)
        looks: dict[Curves, int] = {}
        pulls, next_look = [0.0] * 4, 0
        for step in steps:
            group, _, count, _, switches, attractors = step
            if (look := looks.setdefault(curves := group.look.curves, next_look)) == next_look:
                next_look += len(curves.samples)
            pull = _add_attractors(pulls, attractors) if attractors else 0
            walls = self._meet(group, count) if "collides" in switches else None
            parents = group.parent and group.parent.spans[0][0]
            for source, switches, rows in group.carry(step, storage, end, look, pull):
                draws[source, switches, walls, pull > 0, parents].append(rows)
            end = group.spans[-1][1] + group.spans[-1][2]

        shared = self._view | {
            "tick": tick % (BLOCK_WRAP * BLOCK_TICKS),
            "since_tick": max(time - tick / TICKS_PER_SECOND, 0.0),
            "curves": canvas.table(canvas.memo(Curves.joined, *looks).samples),
            "detailed": detailed,
            "wraps": False,
            "settles": False,
        }
        table = canvas.table(np.array(pulls, np.float32), keep=False) if len(pulls) > 4 else None
        for (source, switches, walls, pulled, parents), table_rows in draws.items():
            values = shared | source.arrays | dict.fromkeys(switches, True)
            values["attractors"] = table if pulled else None
            if parents:
                values |= {f"parent_{name}": array for name, array in parents.arrays.items()}
            if walls:
                values |= self._wall_values(tick, *walls)
            storage.write(canvas, names, UPDATE, values, table_rows)
            if canvas.rehearsal:  # That depends on the other emitters.
                canvas.precompile(SPAN, UPDATE, values | {"detailed": not detailed})

    def _meet(self, group: Population, steps: int) -> tuple[EdgeStore, bool, bool]:
        """Its walls, whether it has yet to feel them move by hand, and whether it takes a step."""
        is_first = group not in self._swept
        self._swept.add(group)
        return self._walls_of(group), is_first, steps > 0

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
