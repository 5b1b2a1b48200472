"""Times each side in a process of its own, because contexts of different libraries clash in one.

`python -m benchmarks.runner ROW gfx|rival MEASURE` is that process.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Measure, is_software, stub_draws, time_side
from benchmarks.rows import ROOT, ROWS, Rival, Row

MESA_EGL = Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")


class Result(NamedTuple):
    ms: float | None = None
    gpu_bytes: int | None = None
    driver: str | None = None
    problem: str = ""
    """Why there is no time."""


def environment(measure: Measure) -> dict[str, str]:
    # Idle BLAS threads spin, which would count as CPU time.
    variables = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    if measure is not Measure.GPU:
        variables["LIBGL_ALWAYS_SOFTWARE"] = "1"
        if MESA_EGL.exists():
            variables["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(MESA_EGL)
    if measure is Measure.CPU:
        variables["force_gl_renderer"] = "Pretend GPU"  # gfx chooses its path by this name.
    return variables


@cache
def export(revision: str) -> tempfile.TemporaryDirectory[str] | None:
    """A folder with the package at a git revision, laid out as it is when installed."""
    command = ["git", "archive", "--format=zip", "--end-of-options", revision]
    git = subprocess.run([*command, "gfx", "shaders", "demos"], cwd=ROOT, capture_output=True)
    if git.returncode:
        return None
    folder = tempfile.TemporaryDirectory()
    zipfile.ZipFile(io.BytesIO(git.stdout)).extractall(folder.name)
    for name in ("shaders", "demos"):
        Path(folder.name, name).rename(Path(folder.name, "gfx", name))
    return folder


def run(row: Row, measure: Measure, rival: Rival | None = None) -> Result:
    """Times gfx on a row, or else its rival."""
    who, folder = "rival" if rival and rival.workload else "gfx", str(ROOT)
    if rival and not rival.workload:
        if not (exported := export(rival.name)):
            return Result(problem="no such revision")
        folder = exported.name  # `python -m` imports from its working folder first.
    command = [sys.executable, "-m", "benchmarks.runner", row.name, who, measure]
    child = subprocess.run(
        command, cwd=folder, env=environment(measure), capture_output=True, text=True
    )
    if child.returncode:
        print(f"{row.name}, {measure}: exit {child.returncode}\n{child.stderr}", file=sys.stderr)
        return Result(problem="failed")
    return Result(*json.loads(child.stdout.splitlines()[-1]))


def suits(driver: str, measure: Measure) -> bool:
    if measure is Measure.LLVMPIPE:
        return "llvmpipe" in driver
    return not is_software(driver)


def run_here(name: str, who: str, measure: Measure) -> Result:
    row = next(row for row in ROWS if row.name == name)
    if measure is Measure.CPU:
        stub_draws()
    try:
        side = (row.workload if who == "gfx" else row.rival.workload)(measure)
    except (ModuleNotFoundError, FileNotFoundError):
        if who == "gfx":
            raise
        return Result(problem="not installed")
    if side.driver and not suits(side.driver, measure):
        return Result(problem=f"ran on {side.driver}")
    return Result(time_side(side, measure), side.gpu_bytes(), side.driver)


if __name__ == "__main__":
    print(json.dumps(run_here(sys.argv[1], sys.argv[2], Measure(sys.argv[3]))))
