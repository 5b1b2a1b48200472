"""Times gfx beside its peers and prints a Markdown table. docs/performance.md has the method."""

import argparse
import os
import platform
import re
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks import table
from benchmarks.harness import Measure, is_software, open_screen
from benchmarks.rows import ROOT, ROWS, Rival, Row
from benchmarks.runner import export, run

MEASURES = {measure.lower(): measure for measure in Measure}
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- end of figures -->)", re.DOTALL)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("words", nargs="*", metavar="WORD", help="only the rows whose name holds one of these")
    add("-m", "--measure", choices=MEASURES, help="only this; by default all that can run here")
    add("--against", metavar="REVISION", help="make gfx at a git revision the rival of every row")
    add("--alone", action="store_true", help="time no rivals")
    add("--write", action="store_true", help="put a full run in the README and the manual")
    return parser


def choose_rows(words: list[str], against: str | None, alone: bool) -> list[Row]:
    rows = [r for r in ROWS if not words or any(w.lower() in r.name.lower() for w in words)]
    rival = Rival(against) if against else None

    def with_rival(row: Row) -> Row:
        """A target for a ratio holds only against the row's own rival."""
        targets = [target for target in row.targets if target.bound == "ms" or rival == row.rival]
        return replace(row, rival=rival, targets=targets)

    return [with_rival(row) for row in rows] if against or alone else rows


def measure_row(row: Row, measures: list[Measure]) -> table.Results:
    results = {}
    for measure in measures:
        if measure in row.measures:
            ours, races = run(row, measure), row.rival and measure in row.rival.measures
            results[measure] = table.Pair(ours, run(row, measure, row.rival) if races else None)
    return results


def describe_machine(info: dict[str, str]) -> str:
    text = (
        f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, "
        f"{info['GL_RENDERER']}, OpenGL {info['GL_VERSION']}."
    )
    if is_software(info["GL_RENDERER"]):
        text += " No GPU."
    if hasattr(os, "getloadavg") and (load := os.getloadavg()[0]) > 1:
        text += f" Other programs were running (load {load:.1f}), so wall times are high and noisy."
    return text


def write_figures(page: Path, figures: str) -> None:
    text = FIGURES.sub(lambda _: f"{figures}\n", page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def main() -> None:
    parser = make_parser()
    options = parser.parse_args()
    if options.write and (options.words or options.measure or options.against or options.alone):
        parser.error("--write takes a full run, with no other arguments")
    if options.against and not export(options.against):
        parser.error(f"git has no gfx at the revision {options.against!r}")

    os.environ.pop("force_gl_renderer", None)  # It would pass llvmpipe off as a GPU.
    info = open_screen((1, 1)).info
    software = is_software(info["GL_RENDERER"])
    if options.measure == "gpu" and software:
        parser.error(f"GPU times need a graphics card, and {info['GL_RENDERER']} is software")
    possible = [measure for measure in Measure if not (software and measure is Measure.GPU)]
    measures = [MEASURES[options.measure]] if options.measure else possible

    rows = choose_rows(options.words, options.against, options.alone)
    rows = [row for row in rows if set(row.measures) & set(measures)]
    if not rows:
        parser.error(f"no row for {' or '.join(measures)} matches; benchmarks/rows.py lists them")

    machine = describe_machine(info)
    lines, measured = [machine, "", table.header(measures)], []
    print(*lines, sep="\n", flush=True)
    for row in rows:
        results = measure_row(row, measures)
        measured.append((row, results))
        lines.append(table.line(row, results, measures))
        print(lines[-1], flush=True)

    if any(pair.ours.problem for _, results in measured for pair in results.values()):
        sys.exit("gfx could not be timed on some rows.")
    if options.write:
        write_figures(ROOT / "docs/performance.md", "\n".join(lines))
        write_figures(ROOT / "README.md", f"{machine}\n\n{table.summary(measured, measures)}")


if __name__ == "__main__":
    main()
