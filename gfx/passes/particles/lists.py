"""Brings the emitters of a list to the time of a frame: one by one, or in crowds."""

import itertools
from collections.abc import Hashable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

from gfx.gpu.canvas import Canvas
from gfx.passes.particles.clock import tick_of
from gfx.passes.particles.compute import Work
from gfx.passes.particles.crowd import Crowd
from gfx.passes.particles.group import Population
from gfx.passes.particles.parameters import Parameters
from gfx.passes.particles.simulation import MOVES, Simulation
from gfx.passes.particles.storage import NoRoomError
from gfx.passes.particles.track import Tracks

SMALLEST_CROWD = 10
"""Fewer emitters and layers than this are quicker without NumPy."""
REGROUP_FRAMES = 8
"""How often a list is searched for new crowds."""
LONGEST_GAP = 1.0
"""The seconds between two frames that a crowd bridges."""


class AllLists:
    """What all the lists of a renderer share."""

    def __init__(self) -> None:
        self.crowded: WeakKeyDictionary[EmitterList, None] = WeakKeyDictionary()
        """Those that have had crowds, in order."""
        self._frame = -1

    def number(
        self, frame: int, taken: list[int], simulations: list[Simulation], now: float
    ) -> None:
        """Numbers the emitters that have no seed, in the order that a frame meets them.

        So they differ from each other, and the same scene built again gets the same numbers.
        """
        if frame != self._frame:
            self._frame, self._free = frame, itertools.count()
            self._taken: set[int] = set()
        self._taken.update(taken, [s.number for s in simulations if s.emitter and s.time <= now])
        for simulation in [s for s in simulations if not s.emitter or s.time > now]:
            simulation.number = next(n for n in self._free if n not in self._taken)


class EmitterList:
    """The simulations of a list, for as long as it has the same members."""

    def __init__(self) -> None:
        self._simulations: list[Simulation] = []
        self._crowds: dict[Crowd, list[int]] = {}
        """Each with the indices of its emitters."""
        self._left_out: list[int] = []  # Steady emitters with too few neighbours to form one.
        self._frames, self._done = 0, (-1, 0.0)

    def begin(self, canvas: Canvas, emitters: Sequence[Parameters]) -> "EmitterList":
        """Takes this frame's snapshots. Only `Snapshots` may come more than once."""
        self._emitters: Any = emitters
        self._frame = canvas.frame
        if not self._frames:
            self._simulations = [canvas.state(emitter, Simulation) for emitter in emitters]
            self._indices = [*{each: i for i, each in enumerate(self._simulations)}.values()]
            self._arrange()
        elif self._frames % REGROUP_FRAMES == 1 and len(self._solos) and canvas.shown:
            self._regroup(canvas)
        self._frames += 1
        return self

    def advance(self, canvas: Canvas) -> list[Population]:
        """Simulates up to the canvas's time, unless that has been done.

        Returns what has particles, generation by generation. If an emitter fails, the others move
        on before its error is raised.
        """
        simulations = self._simulations
        if not canvas.shown or self._done != (canvas.frame, canvas.time):
            if self._crowds:
                self._forecast(canvas)
            self._seen, self._done = self._emitters, (canvas.frame, canvas.time)
            simulations = self._run(canvas)
        found: list[Population] = []
        for part in self._parts:
            found += [part] if isinstance(part, Crowd) else simulations[part].groups
        return sorted([each for each in found if each.spans], key=attrgetter("depth"))

    def show(self) -> None:
        """Lets others read the particles of the emitters in its crowds."""
        for crowd in self._crowds:
            crowd.show()

    def __del__(self) -> None:
        self._disband(*self._crowds)

    def _run(self, canvas: Canvas) -> list[Simulation]:
        now, lists, simulations = canvas.time, canvas.shared(AllLists), self._simulations
        if any(simulation.crowd for simulation in self._solos):
            for other in [other for other in lists.crowded if other is not self]:
                other._share(canvas)
        if canvas.shown:
            lists.number(canvas.frame, self._numbers, self._solos, now)
        else:
            simulations = [s if s.emitter and s.time == now else s.fork() for s in simulations]
        tick, work, errors = tick_of(now), Work(canvas), []
        try:
            for part in self._parts:
                if isinstance(part, Crowd):
                    part.plan(now, tick, work)
                    continue
                simulation, emitter = simulations[part], self._emitters[part]
                try:
                    simulation.plan(canvas, emitter, now, tick, work)
                except Exception as error:
                    errors.append(error)
                    work.cancel(simulation.groups)
                    simulation.clear()
                    if isinstance(error, NoRoomError):  # Or every later frame would fail too.
                        emitter.commands.bursts.clear()
            work.run()
        except BaseException:
            for simulation in simulations:
                simulation.clear()
            self._disband(*self._crowds)
            raise
        if errors:
            raise errors[0]
        return simulations

    def _share(self, canvas: Canvas) -> None:
        """Makes its crowds fit for another list that has some of their emitters."""
        if canvas.shown and self._frame == canvas.frame and canvas.time >= self._done[1]:
            self.advance(canvas)
            self.show()
        else:
            self._disband(*self._crowds)

    def _forecast(self, canvas: Canvas) -> None:
        """Disbands the crowds that cannot carry on, and has the others work out their births."""
        emitters, now = self._emitters, canvas.time
        changes = emitters.changed_since(self._seen)
        edited = {index for name in changes.keys() - MOVES for index in changes[name]}
        walled = {*changes.get("occluders", ())}
        for crowd, indices in [*self._crowds.items()]:
            fits = canvas.shown and crowd.is_whole and 0 <= now - crowd.time <= LONGEST_GAP
            if walled and not walled.isdisjoint(indices):
                walls = {id(emitters.taken[index].occluders) for index in indices}
                first = emitters.taken[indices[0]]
                fits = fits and len(walls) == 1 and bool(crowd.collider and first.occluders)
                crowd.collider = first
            if fits and (not edited or edited.isdisjoint(indices)):
                with suppress(Exception):  # One by one, only the emitter at fault will fail.
                    crowd.tracks.follow(emitters, "heading" in changes)
                    crowd.forecast(now)
                    continue
            self._disband(crowd)

    def _regroup(self, canvas: Canvas) -> None:
        """Forms crowds anew from the state of the last frame, if more emitters are now steady."""
        simulations, (frame, time) = self._simulations, self._done

        def kind(index: int) -> Hashable:
            each = simulations[index]
            return not each.crowd and each.time == time and each.frame <= frame and each.kind()

        steady = [part for part in self._parts if isinstance(part, int) and kind(part)]
        if set(steady).issubset(self._left_out):
            return
        self._disband(*self._crowds)
        self._left_out = []
        for alike, neighbours in itertools.groupby(self._indices, kind):
            indices = [*neighbours] if alike else []
            owners = [index for index in indices for _ in simulations[index].families]
            if len(owners) < SMALLEST_CROWD:
                self._left_out += indices
                continue
            families = [family for index in indices for family in simulations[index].families]
            self._crowds[crowd := Crowd(families, Tracks(self._seen, owners), time)] = indices
            for index in indices:
                simulations[index].crowd = crowd
            canvas.shared(AllLists).crowded[self] = None
        self._arrange()

    def _disband(self, *crowds: Crowd) -> None:
        for crowd in crowds:
            members = [i for i in self._crowds.pop(crowd) if self._simulations[i].crowd is crowd]
            if members:
                crowd.disband()
            for index in members:
                self._simulations[index].resume(self._seen[index], crowd.time)
        if crowds:
            self._arrange()

    def _arrange(self) -> None:
        crowds = {index: crowd for crowd, indices in self._crowds.items() for index in indices}
        self._parts: list[int | Crowd] = [*dict.fromkeys(crowds.get(i, i) for i in self._indices)]
        """In the list's order: crowds, and the indices of the emitters that are in none."""
        self._solos = [self._simulations[i] for i in self._indices if i not in crowds]
        self._numbers = [self._simulations[index].number for index in crowds]
