"""Results as Markdown tables."""

from typing import NamedTuple

from benchmarks.harness import Measure
from benchmarks.rows import Row, Target
from benchmarks.runner import Result

BOUNDS = {"ms": "≤ {:g} ms", "extra": "≤ +{:g} ms", "least": "≥ {:g}x", "most": "≤ {:g}x"}


class Pair(NamedTuple):
    """One row in one measure."""

    ours: Result
    theirs: Result | None = None

    @property
    def same_driver(self) -> bool:
        return len({side.driver for side in self if side} - {None}) <= 1

    @property
    def ratio(self) -> float | None:
        if self.ours.ms and self.theirs and self.theirs.ms and self.same_driver:
            return self.theirs.ms / self.ours.ms
        return None


Results = dict[Measure, Pair]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def times(pair: Pair | None) -> str:
    return " / ".join(side.problem or number(side.ms) for side in pair or () if side)


def ratio(pair: Pair | None) -> str:
    if pair and not pair.same_driver:
        return "drivers differ"
    return f"{number(pair.ratio)}x" if pair and pair.ratio else ""


def memory(results: Results) -> str:
    """On the GPU path. llvmpipe's targets have full floats, and are twice the size."""
    pair = results.get(Measure.GPU) or results.get(Measure.CPU) or ()
    return " / ".join(number(side.gpu_bytes / 1e6) for side in pair if side and side.gpu_bytes)


def verdict(target: Target, pair: Pair | None) -> str:
    """The target, and whether it is met if that was measured."""
    text = f"{target.measure} {BOUNDS[target.bound].format(target.value)}"
    if not pair or not (pair.ours.ms if target.bound == "ms" else pair.ratio):
        return text
    match target.bound:
        case "ms":
            met = pair.ours.ms <= target.value
        case "extra":
            met = pair.ours.ms - pair.theirs.ms <= target.value
        case "least":
            met = pair.ratio >= target.value
        case "most":
            met = pair.ratio <= target.value
    return f"{text} {'met' if met else '**missed**'}"


def cells(*texts: str) -> str:
    return f"| {' | '.join(texts)} |"


def header(measures: list[Measure]) -> str:
    titles = [title for measure in measures for title in (f"{measure}, ms", "Ratio")]
    rule = f"|---|---|{'--:|' * len(titles)}--:|---|"
    return f"{cells('Workload', 'Rival', *titles, 'GPU MB', 'Targets')}\n{rule}"


def line(row: Row, results: Results, measures: list[Measure]) -> str:
    figures = [show(results.get(measure)) for measure in measures for show in (times, ratio)]
    targets = "; ".join(verdict(target, results.get(target.measure)) for target in row.targets)
    return cells(row.name, row.rival.name if row.rival else "", *figures, memory(results), targets)


def summary(rows: list[tuple[Row, Results]], measures: list[Measure]) -> str:
    """The README's table: only the ratios to peers."""
    lines = [cells("Workload", "Peer", *measures), f"|---|---|{'--:|' * len(measures)}"]
    for row, results in rows:
        if row.headline:
            lines.append(cells(row.name, row.rival.name, *map(ratio, map(results.get, measures))))
    return "\n".join(lines)
