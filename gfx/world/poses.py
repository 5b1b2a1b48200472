"""Where the occluders of a list stand, as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gfx.core.paths import Indices
from gfx.core.snapshots import Points
from gfx.world.occluder import Occluder


@dataclass(frozen=True, eq=False, slots=True)
class Poses:
    """An entry for each place in the list. Neither array is edited, so `is` tells of a change."""

    points: Points
    turns: Points
    """cos + i sin. To turn a point is to multiply it by this."""

    def differences(self, other: "Poses") -> Indices:
        return np.flatnonzero((self.points != other.points) | (self.turns != other.turns))

    def replaced(self, snapshots: Mapping[int, Occluder]) -> "Poses":
        points, turns, indices = self.points.copy(), self.turns.copy(), [*snapshots]
        points[indices] = [complex(*occluder.position) for occluder in snapshots.values()]
        turns[indices] = turns_of([*snapshots.values()])
        return Poses(points, turns)

    def reordered(self, sources: Indices, others: "Poses") -> "Poses":
        """The entries at `sources`. Where one of those is -1, the entry of `others` stays."""
        points, turns, kept = others.points.copy(), others.turns.copy(), sources >= 0
        points[kept], turns[kept] = self.points[sources[kept]], self.turns[sources[kept]]
        return Poses(points, turns)


NO_POSES = Poses(np.empty(0, complex), np.empty(0, complex))


def turns_of(snapshots: Sequence[Occluder]) -> Points:
    turns: Points = np.exp(1j * np.radians([occluder.rotation for occluder in snapshots]))
    return turns
