"""Runs the passes of a graph that need running, and decides whose pictures to keep."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from gfx.core.camera import View
from gfx.core.errors import GfxError
from gfx.core.graph import Link, walk
from gfx.core.node import snapshot
from gfx.core.param import Moment
from gfx.gpu.base import Effect, Generator, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.framing import SAME, Framings
from gfx.gpu.picture import Picture
from gfx.gpu.pool import IDLE_FRAMES

# A pass that has just changed may well stand still from now on, so its picture is cached in case.
# Only a few are, and none that is plainly in motion, so that long chains share their targets.
SPARE_TEXTURES = 6
IN_MOTION = 3  # Frames in a row.


class Job:
    """One pass in one view, and what is remembered of it from frame to frame."""

    snapshot: Any = None
    view: View | None = None
    time: float | None = None
    """When its picture was drawn, if that matters to it."""
    cached: Picture | None = None
    changes = 0
    """In how many frames in a row it has been new or different."""
    unread = 0
    """In how many frames in a row the scene has changed without reading it."""
    frame = 0
    """The last one whose graph it was in."""

    def __init__(self, node: Pass, framings: Framings) -> None:
        self.node: Any = weakref.ref(node)
        self.framings = framings
        self.memos: dict[Hashable, Any] = {}
        self.inputs: list[tuple[Job, Framings]] = []
        """What it reads, and the view in which it wants each."""
        self.readers = 0


class Evaluator:
    """The memory of one renderer's frames."""

    def __init__(self) -> None:
        self.passes_run = 0
        self.on_pass: Callable[[Pass, Canvas], Picture] | None = None
        """Is called in place of each pass's `draw`, for a profiler."""
        self._jobs: WeakKeyDictionary[Pass, dict[Framings, Job]] = WeakKeyDictionary()
        self._order: list[Job] = []
        self._wiring: int | None = None
        """`Link.edits` when the order was found, if nothing else can change the order."""
        self._frame = 0

    def __len__(self) -> int:
        return len(self._jobs)

    def forget(self) -> None:
        self._jobs.clear()
        self.disconnect()

    def disconnect(self) -> None:
        """Drops the last frame's order, and with it the pictures of passes that have gone."""
        self._order, self._wiring = [], None

    def evaluate(
        self, root: Pass, canvas: Canvas, moment: Moment, on_change: Callable[[], None]
    ) -> Picture:
        """The picture of `root`. If any pass has to run, `on_change` is called first."""
        self._frame += 1
        jobs = self._plan(root, canvas, moment)
        for job in jobs:
            job.snapshot.begin_frame(canvas)
        due = [job for job in jobs if job.readers and not job.cached]
        self.passes_run = len(due)
        if due:
            on_change()
            for job in jobs:  # Deep in a still branch, only the last picture is worth its memory.
                job.unread = 0 if job.readers else job.unread + 1
                if job.unread > IDLE_FRAMES:
                    job.cached = None
        pictures = {job: job.cached for job in jobs if job.cached}
        forks = {job for job in jobs if job.readers > 1}
        worth_caching = _worth_caching(due)
        for job in due:
            pictures[job] = picture = self._run(job, canvas, pictures, forks)
            if job in worth_caching or job is jobs[-1]:
                job.cached, picture.shared = picture, True
        if self._frame % IDLE_FRAMES == 0:
            self._drop_unused()
        return pictures[jobs[-1]]

    def _plan(self, root: Pass, canvas: Canvas, moment: Moment) -> list[Job]:
        """The graph's jobs, inputs first, each with a count of the jobs due that read it."""
        if self._wiring != Link.edits or self._order[-1].node() is not root:
            self._wiring = None
            self._order = self._connect(root, canvas, moment)
            if not any(_asks_for_views(type(job.node())) for job in self._order):
                self._wiring = Link.edits
        for job in self._order:  # In this order, each snapshot finds those of its inputs taken.
            now = snapshot(job.node(), moment)
            view = canvas.framed(job.framings).view if job.framings else canvas.view
            same_view = job.view is view or job.view == view
            if job.snapshot is now and same_view and job.time in (None, moment.time):
                job.changes = 0
            else:
                job.snapshot, job.view, job.cached = now, view, None
                job.changes += 1
            job.frame, job.readers = self._frame, 0
        self._order[-1].readers = 1
        for job in reversed(self._order):
            if job.readers and not job.cached:
                for source, _ in job.inputs:
                    source.readers += 1
        return self._order

    def _connect(self, root: Pass, canvas: Canvas, moment: Moment) -> list[Job]:
        """Finds a job for each pass in each view that it is wanted in, and what each job reads."""
        graph = walk(root)
        snapshots = {node: snapshot(node, moment) for node in graph}
        wanted: dict[Pass, dict[Framings, Job]] = {node: {} for node in graph}

        def job_of(node: Pass, framings: Framings) -> Job:
            while framings and not framings[-1].stage and snapshots[node].screen_fixed:
                framings = framings[:-1]
            known = self._jobs.setdefault(node, {})
            job = wanted[node][framings] = known.get(framings) or Job(node, framings)
            return known.setdefault(framings, job)

        job_of(root, ())
        for node in reversed(graph):
            for framings, job in wanted[node].items():
                asked = snapshots[node].framings(canvas.framed(framings).size)
                paths = [
                    (link, framings if framing == SAME else (*framings, framing))
                    for link in dict.fromkeys(graph[node])
                    if isinstance(link, Pass)
                    for framing in asked.get(snapshots[link], (SAME,))
                ]
                job.inputs = [(job_of(link, path), path) for link, path in paths]
        return [job for node in graph for job in wanted[node].values()]

    def _run(
        self, job: Job, frame: Canvas, pictures: dict[Job, Picture], forks: set[Job]
    ) -> Picture:
        canvas, timed = frame.framed(job.framings), False
        inputs: dict[Any, list[Picture]] = {}
        for source, framings in job.inputs:
            source.readers -= 1
            timed = timed or source.time is not None
            # The last reader takes the picture away, so that its texture can be used again.
            picture = pictures[source] if source.readers else pictures.pop(source)
            picture.shared |= source in forks
            if source.framings != framings:
                picture = frame.framed(framings).reframe(picture, frame.framed(source.framings))
            if framings != job.framings or (
                not picture.cheap and (source in forks or not _fuses(source, job))
            ):
                frame.framed(framings).bake(picture)
            inputs.setdefault(source.snapshot, []).append(picture)
        canvas.begin(inputs, job.memos)
        result = self.on_pass(job.snapshot, canvas) if self.on_pass else job.snapshot.draw(canvas)
        if not isinstance(result, Picture):
            raise GfxError(f"{type(job.snapshot).__name__}.draw must return a Picture")
        timed = timed or canvas.timed
        job.time, job.memos, canvas.inputs = canvas.time if timed else None, canvas.memos, {}
        for picture, *_ in inputs.values():
            if picture.format is not result.format:
                result.format = result.format.after(picture.format)
        below = inputs.get(vars(job.snapshot).get("source"))
        return result.inheriting(below[0]) if below and below[0].extras else result

    def _drop_unused(self) -> None:
        for node, known in list(self._jobs.items()):
            oldest = self._frame - IDLE_FRAMES
            self._jobs[node] = {key: job for key, job in known.items() if job.frame > oldest}
            if not self._jobs[node]:
                del self._jobs[node]


def _asks_for_views(cls: type[Pass]) -> bool:
    return (cls.framings, cls.margins, cls.insets) != (Pass.framings, Pass.margins, Pass.insets)


def _worth_caching(due: list[Job]) -> set[Job]:
    """The still passes that changing ones read, and a few that may have come to rest."""
    read_again = {source for job in due if job.changes for source, _ in job.inputs}
    chosen, spare = set(), SPARE_TEXTURES
    for job in due:
        if not job.changes and job in read_again:
            chosen.add(job)
        elif job.changes < IN_MOTION and spare:
            chosen.add(job)
            spare -= not isinstance(job.snapshot, Effect)  # Most effects have no texture.
    return chosen


def _fuses(source: Job, reader: Job) -> bool:
    """Whether `reader` may add to the stages of `source`, or is to get them baked.

    This depends on the graph's shape alone, so no change of a value compiles a shader. What may be
    expensive is baked, to be cached: a generator always, and a run of effects where it ends.
    """
    if isinstance(source.snapshot, Effect):
        return isinstance(reader.snapshot, Effect)
    return not isinstance(source.snapshot, Generator)
