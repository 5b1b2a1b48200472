"""Runs the passes of a graph that need running, and decides whose pictures to keep."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from gfx.core.camera import View
from gfx.core.errors import GfxError
from gfx.core.graph import Graph, walk
from gfx.core.node import snapshot
from gfx.core.param import Moment
from gfx.gpu.base import Effect, Generator, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.margins import reframe, widen
from gfx.gpu.picture import Picture
from gfx.gpu.pool import IDLE_FRAMES

# A pass that changed just now may well stand still from here on, so its picture is kept on trust.
# Only a few are, and none that is plainly in motion, so that long chains share their targets.
TRUSTED_TEXTURES = 6
IN_MOTION = 3  # Frames running.


class Record:
    """What is remembered of one pass."""

    __slots__ = ("changes", "memos", "picture", "seen", "snapshot", "time", "unread", "view")

    def __init__(self) -> None:
        self.snapshot: Pass | None = None
        self.view: View | None = None
        self.time: float | None = None  # None if the picture does not depend on it.
        self.picture: Picture | None = None
        self.memos: dict[Hashable, Any] = {}
        self.changes = 0  # In how many frames running it has been new or different.
        self.seen = 0  # The last frame whose graph it was in.
        self.unread = 0  # For how many frames running the scene has changed without reading it.


class Evaluator:
    """The memory of one renderer's frames."""

    def __init__(self) -> None:
        self.passes_run = 0
        self.on_pass: Callable[[Pass, Canvas], Picture] | None = None
        """Is called in place of each pass's `draw`, for a profiler."""
        self._records: WeakKeyDictionary[Pass, Record] = WeakKeyDictionary()
        self._frame = 0

    def __len__(self) -> int:
        return len(self._records)

    def forget(self) -> None:
        self._records.clear()

    def evaluate(
        self, root: Pass, canvas: Canvas, moment: Moment, on_change: Callable[[], None]
    ) -> Picture:
        """The picture of `root`. If any pass has to run, `on_change` is called first."""
        self._frame += 1
        self.passes_run = 0
        graph, snapshots = _passes(root, moment)
        canvases = dict.fromkeys(graph, canvas) | widen(graph, snapshots, canvas)
        records = {
            node: self._recall(snapshots[node], canvases[node].view, moment.time) for node in graph
        }
        due, readers = _plan(graph, records, root)
        if due:
            on_change()
            _age(records, readers)
        pictures = {node: picture for node in readers if (picture := records[node].picture)}
        forks = {node for node, count in readers.items() if count > 1}
        keepers = _worth_keeping(due, graph, records) | {root}
        for node in due:
            record, canvas, inputs = records[node], canvases[node], {}
            for link in graph[node]:
                readers[link] -= 1
                # The last reader takes the picture away, so that its texture can be used again.
                picture = pictures[link] if readers[link] else pictures.pop(link)
                picture.shared |= link in forks
                if canvases[link] is not canvas:
                    picture = reframe(picture, canvases[link], canvas)
                elif not picture.free and (link in forks or not _fuses(link, node)):
                    canvas.bake(picture)
                inputs[snapshots[link]] = picture
            pictures[node] = picture = self._run(snapshots[node], record, inputs, canvas)
            timed = canvas.timed or any(records[link].time is not None for link in graph[node])
            record.time = moment.time if timed else None
            if node in keepers:
                record.picture, picture.shared = picture, True
        self._drop_unused()
        return pictures[root]

    def _recall(self, snapshot: Pass, view: View, time: float) -> Record:
        """A pass's record, without its picture if that is out of date."""
        record = self._records.get(snapshot.origin)
        if record is None:
            record = self._records[snapshot.origin] = Record()
        same_view = record.view is view or record.view == view
        if record.snapshot is snapshot and same_view and record.time in (None, time):
            record.changes = 0
        else:
            record.changes += 1
            record.snapshot, record.view, record.picture = snapshot, view, None
        record.seen = self._frame
        return record

    def _run(
        self, snapshot: Pass, record: Record, inputs: dict[Pass, Picture], canvas: Canvas
    ) -> Picture:
        self.passes_run += 1
        canvas.begin(inputs, record.memos)
        picture = self.on_pass(snapshot, canvas) if self.on_pass else snapshot.draw(canvas)
        if not isinstance(picture, Picture):
            raise GfxError(f"{type(snapshot).__name__}.draw must return a Picture")
        for source in inputs.values():
            picture.inherit(source)
        record.memos, canvas.inputs = canvas.memos, {}
        return picture

    def _drop_unused(self) -> None:
        if self._frame % IDLE_FRAMES == 0:
            for node, record in list(self._records.items()):
                if record.seen <= self._frame - IDLE_FRAMES:
                    del self._records[node]


def _passes(root: Pass, moment: Moment) -> tuple[Graph, dict[Pass, Pass]]:
    """Each pass with the passes that it reads, inputs first, and the snapshot of each."""
    nodes = walk(root)
    # In this order, each snapshot finds those of its inputs already taken.
    snapshots = {node: snapshot(node, moment) for node in nodes}
    graph = {
        node: [link for link in dict.fromkeys(links) if isinstance(link, Pass)]
        for node, links in nodes.items()
        if isinstance(node, Pass)
    }
    return graph, snapshots


def _plan(
    graph: Graph, records: dict[Pass, Record], root: Pass
) -> tuple[list[Pass], dict[Pass, int]]:
    """The passes to run, inputs first, and how many of them read each picture."""
    due, readers = [], {root: 1}
    for node in reversed(graph):
        if node in readers and records[node].picture is None:
            due.append(node)
            for link in graph[node]:
                readers[link] = readers.get(link, 0) + 1
    return due[::-1], readers


def _age(records: dict[Pass, Record], readers: dict[Pass, int]) -> None:
    """Lets go of pictures that lie deep in a still branch, behind another that is kept."""
    for node, record in records.items():
        record.unread = 0 if node in readers else record.unread + 1
        if record.unread > IDLE_FRAMES:
            record.picture = None


def _worth_keeping(due: list[Pass], graph: Graph, records: dict[Pass, Record]) -> set[Pass]:
    """The still passes that changing ones read, and a few more on trust."""
    read_again = {link for node in due if records[node].changes for link in graph[node]}
    keepers, trust = set(), TRUSTED_TEXTURES
    for node in due:
        changes = records[node].changes
        if not changes and node in read_again:
            keepers.add(node)
        elif changes < IN_MOTION and trust:
            keepers.add(node)
            trust -= not isinstance(node, Effect)  # Most effects have no texture of their own.
    return keepers


def _fuses(source: Pass, reader: Pass) -> bool:
    """Whether `reader` may carry on the stages of `source`, or is to get them baked.

    This hangs on the graph's shape alone, so no change of a value compiles a shader. What may be
    dear is baked, to be kept: a generator always, and a run of effects where it ends.
    """
    if isinstance(source, Effect):
        return isinstance(reader, Effect)
    return not isinstance(source, Generator)
