"""The benchmarks run, and their table says what was measured. No time is judged here."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from benchmarks import __main__ as cli
from benchmarks import harness, runner, table
from benchmarks.harness import Measure, Side
from benchmarks.rows import ROOT, ROWS, Rival, Row, Target
from benchmarks.runner import Result

EVERY_WORKLOAD = """
from benchmarks import harness
from benchmarks.rows import ROWS

harness.stub_draws()
# One row for each function is enough: the others differ only in their numbers.
for row in {getattr(row.workload, "func", row.workload): row for row in reversed(ROWS)}.values():
    side = row.workload(harness.Measure.CPU)
    side.frame(0)
    side.frame(1)
    print(getattr(row.workload, "func", row.workload).__name__)
"""

SAME_PIXELS = """
import numpy as np
from benchmarks import harness, workloads

screens = []
workloads.open_screen = lambda size: screens.append(harness.open_screen(size)) or screens[0]
array = workloads.lights(harness.Measure.LLVMPIPE, 4, 100).frame(0)
workloads.lights(harness.Measure.GPU, 4, 100).frame(0)
screen = np.frombuffer(screens[0].fbo.read(components=4), np.uint8).reshape(array.shape)
assert array[..., :3].std() > 1
assert np.array_equal(screen[::-1], array)
"""


def python(*arguments, measure=Measure.LLVMPIPE):
    command, env = [sys.executable, *arguments], runner.environment(measure)
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")


def test_every_workload_runs():
    result = python("-c", EVERY_WORKLOAD, measure=Measure.CPU)
    assert result.returncode == 0, result.stderr
    assert {"game", "lights", "demo", "first_png"} < set(result.stdout.split())


def test_a_frame_leaves_the_same_pixels_on_the_screen_as_in_an_array():
    result = python("-c", SAME_PIXELS)
    assert result.returncode == 0, result.stderr


def test_the_command_prints_a_row():
    result = python("-m", "benchmarks", "chain", "--measure", "cpu", "--alone")
    assert result.returncode == 0, result.stderr
    name, rival, ms, ratio, megabytes, _ = result.stdout.splitlines()[-1].split("|")[1:-1]
    assert "Chain" in name and not rival.strip() and not ratio.strip()
    assert float(ms) > 0 and float(megabytes) > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--measure", "gpu"], "need a graphics card"),
        (["--against", "no-such-revision"], "no gfx at the revision"),
        (["no such row"], "no row"),
        (["bloom", "--write"], "takes a full run"),
    ],
)
def test_the_command_refuses_what_it_cannot_measure(arguments, message, monkeypatch, capsys):
    screen = SimpleNamespace(info={"GL_RENDERER": "llvmpipe"})
    monkeypatch.setattr(cli, "open_screen", lambda size: screen)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(sys, "argv", ["benchmarks", *arguments])
    with pytest.raises(SystemExit):
        cli.main()
    assert message in capsys.readouterr().err


def test_the_fastest_batch_counts_and_with_it_work_that_comes_every_other_frame():
    costs = iter([9.0, 9.0, *[0.3] * 2, *[0.01, 0.15] * 3])
    spent = []
    side = Side(lambda number: spent.append(next(costs)), cpu_clock=lambda: sum(spent))
    assert harness.time_side(side, Measure.CPU) == pytest.approx(80)


def test_a_missing_peer_is_reported(monkeypatch):
    row = Row("row", None, Rival("peer", lambda measure: __import__("no_such_peer")))
    monkeypatch.setattr(runner, "ROWS", [row])
    assert runner.run_here("row", "rival", Measure.GPU) == Result(problem="not installed")


def test_a_software_driver_gives_no_gpu_time(monkeypatch):
    monkeypatch.setattr(runner, "ROWS", [Row("row", lambda measure: Side(None, "llvmpipe"))])
    assert runner.run_here("row", "gfx", Measure.GPU) == Result(problem="ran on llvmpipe")


@pytest.mark.parametrize(
    ("theirs", "target", "expected"),
    [
        (Result(6), ("least", 3), "2.00 / 6.00 | 3.00x | 5.00 | CPU ≥ 3x met"),
        (Result(6), ("least", 4), "2.00 / 6.00 | 3.00x | 5.00 | CPU ≥ 4x **missed**"),
        (Result(6), ("most", 2), "2.00 / 6.00 | 3.00x | 5.00 | CPU ≤ 2x **missed**"),
        (Result(1), ("extra", 1.5), "2.00 / 1.00 | 0.500x | 5.00 | CPU ≤ +1.5 ms met"),
        (None, ("ms", 1.5), "2.00 |  | 5.00 | CPU ≤ 1.5 ms **missed**"),
        (Result(problem="failed"), ("least", 2), "2.00 / failed |  | 5.00 | CPU ≥ 2x"),
        (Result(6, None, "b"), ("least", 2), "2.00 / 6.00 | drivers differ | 5.00 | CPU ≥ 2x"),
    ],
)
def test_a_line_of_the_table(theirs, target, expected):
    row = Row("row", None, Rival("peer"), [Target(Measure.CPU, *target)])
    results = {Measure.CPU: table.Pair(Result(2, 5_000_000, "a"), theirs)}
    assert table.line(row, results, [Measure.CPU]) == f"| row | peer | {expected} |"


@pytest.mark.parametrize("page", ["README.md", "docs/performance.md"])
def test_new_figures_replace_only_the_old(page, tmp_path):
    before, copy = (ROOT / page).read_text("utf-8"), tmp_path / "page.md"
    copy.write_text(before, "utf-8")
    cli.write_figures(copy, "| new |")
    head, tail = before.split("<!-- figures -->")[0], before.split("<!-- end of figures -->")[1]
    figures = "<!-- figures -->\n| new |\n<!-- end of figures -->"
    assert copy.read_text("utf-8") == head + figures + tail


def test_rows_have_names_of_their_own():
    assert len({row.name for row in ROWS}) == len(ROWS)
