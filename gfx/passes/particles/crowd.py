"""Many steady emitters as one: what `Family` and `Group` do for each, done for all in arrays."""

from collections.abc import Iterator, Sequence

import numpy as np

from gfx.passes.particles.clock import (
    BLOCK_TICKS,
    BLOCK_WRAP,
    TICKS_PER_SECOND,
    block_of,
    tick_of,
    tick_span,
)
from gfx.passes.particles.commands import PLAIN
from gfx.passes.particles.compute import Work
from gfx.passes.particles.family import Family
from gfx.passes.particles.group import NEVER, Population, Step
from gfx.passes.particles.recipe import Look
from gfx.passes.particles.rows import COLUMNS, Rows
from gfx.passes.particles.schedule import Stream
from gfx.passes.particles.storage import Storage
from gfx.passes.particles.track import Tracks

_FIRST, _LENGTH, _SOURCE = (COLUMNS[name] for name in ("first", "length", "source"))


class Crowd(Population):
    """Steady families, side by side. Each holds the births from `_oldest` up to `_born`.

    A frame calls `forecast` and `plan`. The families' own state stands still until `disband`.
    """

    def __init__(self, families: Sequence[Family], tracks: Tracks, time: float) -> None:
        self._families, self.tracks, self.time = families, tracks, time
        self._groups = groups = [family.groups[0] for family in families]
        self.look, self._looks = Look.merged([group.look for group in groups])
        self.has_feet = any(group.has_feet for group in groups)
        self.collider, self._stepped = groups[0].collider, np.array([g.stepped for g in groups])
        self.stepped, self.spans = bool(self._stepped.any()), []
        self._kinds = {
            switches: np.array([group.switches == switches for group in groups])
            for switches in dict.fromkeys(group.switches for group in groups)
        }
        self._spawn_rows, self._update_rows = (
            np.frombuffer(bytearray().join(rows), np.float32).reshape(len(groups), -1)
            for rows in zip(*[group.plain_rows() for group in groups], strict=True)
        )
        made, since, rate = np.array([family.schedule.stream for family in families]).T
        self._stream = Stream(made, since, rate.clip(min=1e-20))  # It is divided by.
        self._interval = self._spawn_rows[:, COLUMNS["interval"]] = 1 / self._stream.rate
        self._holds = np.array([family.hold for family in families])
        self._block: int | None = None
        self.is_whole = True
        """Whether it still has all its families."""

        spans = [group.spans[0][:3] if group.spans else (None, 0, 0) for group in groups]
        storages, self._firsts, held = (np.array(column) for column in zip(*spans, strict=True))
        self._pieces = [(s, self._firsts, held * (storages == s)) for s in {*storages} - {None}]
        """Where the particles are: a storage, and each family's first slot and length in it."""
        self._born = self._stream.count(time)
        self._oldest, self._shown = self._born - held, True

    def forecast(self, now: float) -> None:
        """Works out the births up to `now`. If a function raises, nothing has changed."""
        stream, batches = self._stream, []
        born = stream.count(now)
        oldest = np.maximum(self._oldest, stream.count(now - self._holds))
        number = np.maximum(self._born, oldest)
        newborn = born - number
        offset = newborn.cumsum() - born  # From a birth's number to its slot among the newborn.
        for block in range(tick_of(self.time) // BLOCK_TICKS, tick_of(now) // BLOCK_TICKS + 1):
            if block != self._block:
                self._open(block)
            closing = (block + 1) * BLOCK_TICKS / TICKS_PER_SECOND
            goal = stream.count(closing) if closing < now else born
            while (some := (number < goal).nonzero()[0]).size:
                first = number[some]
                rows, number[some] = self._batch(some, first, goal[some], now)
                rows[:, _FIRST], rows[:, _LENGTH] = offset[some] + first, number[some] - first
                batches.append(rows)
        self._forecast = born, oldest, newborn, batches

    def plan(self, now: float, tick: int, work: Work) -> None:
        """Adds to `work` what was forecast."""
        if self._shown:
            for group in self._groups:
                group.spans = []
        self._born, oldest, self._newborn, self._batches = self._forecast
        dead, self._oldest, self._shown = oldest - self._oldest, oldest, False
        pieces, self._pieces, self.spans = self._pieces, [], []
        for storage, firsts, lengths in pieces:
            if total := int((left := np.maximum(lengths - dead, 0)).sum()):
                self._pieces.append((storage, firsts + dead, left))
                self.spans.append((storage, 0, total, PLAIN))
        if self._batches:
            work.births.append((self, int(self._newborn.sum()), 0, PLAIN, b""))
        work.move([self], now, tick)

    def step(self, time: float, tick: int) -> Step:
        steps, self.time = tick - tick_of(self.time), time
        return self, steps, steps, b"", self._groups[0].switches, ()

    def spawn_rows(self, storage: Storage, first: int, *_: object) -> Rows:
        self._pieces.append((storage, first + _starts(self._newborn), self._newborn))
        rows = self._batches[0] if len(self._batches) == 1 else np.concatenate(self._batches)
        rows[:, _FIRST] += first
        return rows.data

    def carry(
        self, step: Step, storage: Storage, first: int, look: int, pulls: int
    ) -> Iterator[tuple[Storage, frozenset[str], Rows]]:
        held, rows, steps = self._born - self._oldest, self._update_rows, step[2]
        self._firsts = behind = first + _starts(held)
        rows[:, COLUMNS["look"]] = look + self._looks
        if self.stepped:
            rows[:, COLUMNS["settled"]] = np.where(self._stepped, steps, NEVER)
            rows[:, COLUMNS["steps"]] = self._stepped * steps
        for source, firsts, lengths in self._pieces:
            rows[:, _FIRST], rows[:, _LENGTH], rows[:, _SOURCE] = behind, lengths, firsts
            behind = behind + lengths
            for switches, alike in self._kinds.items():
                if len(chosen := rows.compress(np.logical_and(alike, lengths), axis=0)):
                    yield source, switches, chosen.data
        self._pieces = [(storage, self._firsts, held)]
        self.spans = [(storage, first, int(behind[-1]) - first, PLAIN)]

    def show(self) -> None:
        """Tells the groups where their particles are, for others to read."""
        if not self._shown:
            places = np.array([self._firsts, self._born - self._oldest], int).tolist()
            for group, first, length in zip(self._groups, *places, strict=True):
                group.spans = [(self.spans[0][0], first, length, PLAIN)] if length else []
                group.time, self._shown = self.time, True

    def disband(self) -> None:
        self.show()
        for family, oldest in zip(self._families, self._oldest.tolist(), strict=True):
            family.resume(self.time, oldest)

    def _open(self, block: int) -> None:
        """Turns every stream to its series for a block of ticks, as `Schedule` would."""
        self._block, rows = block, self._spawn_rows
        self._lead = self._stream.count(block * BLOCK_TICKS / TICKS_PER_SECOND)
        self._start = self._stream.time_of(self._lead)
        blocks, self._opening = block_of(self._start)
        rows[:, COLUMNS["number"]] = np.transpose(np.divmod(self._lead, 1 << 16)) % (1 << 16)
        rows[:, COLUMNS["block"]] = blocks % BLOCK_WRAP
        rows[:, COLUMNS["first_birth"]] = self._start - self._opening

    def _batch(
        self, some: np.ndarray, first: np.ndarray, stop: np.ndarray, now: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows for some families' births from `first` on, and the birth that each stops at."""
        rows, lead, ticks = self._spawn_rows.take(some, axis=0), self._lead[some], None
        if (timed := self.tracks.timed) is not None:  # A function is followed a tick at a time.
            start, interval = self._start[some], self._interval[some]
            ticks, end = tick_span(start + (first - lead) * interval)
            in_tick = (np.ceil((end - start) / interval) + lead).clip(first + 1, stop)
            stop = np.where(timed[some], in_tick, stop)
        since, poses, changes = self.tracks.during(some, ticks, self.time, now)
        poses[:, 2] %= 360
        rows[:, COLUMNS["pose"]][:, :3], rows[:, COLUMNS["pose_change"]][:, :3] = poses, changes
        rows[:, COLUMNS["pose_time"]], rows[:, _SOURCE] = since - self._opening[some], first - lead
        return rows, stop


def _starts(lengths: np.ndarray) -> np.ndarray:
    return lengths.cumsum() - lengths  # type: ignore[no-any-return]
