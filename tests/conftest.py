import os
import shutil
import subprocess

import pretend_gpu
import pytest
from hypothesis import HealthCheck, settings

import gfx

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_addoption(parser):
    purpose = "make Mesa's software driver stand in for a strict GPU (needs glslangValidator)"
    parser.addoption("--pretend-gpu", action="store_true", help=purpose)


def pytest_configure(config):
    if config.getoption("--pretend-gpu"):
        pretend_gpu.install()


@pytest.fixture(scope="session")
def shared_renderer():
    with gfx.Renderer((64, 48)) as renderer:
        yield renderer


@pytest.fixture
def renderer(shared_renderer):
    """One 64x48 renderer for all tests, so that each shader compiles once. Resize it freely."""
    shared_renderer.resize((64, 48))
    shared_renderer.refresh()
    # Whatever an earlier test left for the garbage collector must not count in this one's memory.
    shared_renderer._states.clear()
    with shared_renderer.current():
        shared_renderer._device.pool.trim(patience=-1)
    yield shared_renderer
    with shared_renderer.current():
        assert shared_renderer.ctx.error == "GL_NO_ERROR"


@pytest.fixture
def rounding(renderer):
    """The share of a value that one write to a colour target may lose, beyond a float's."""
    return 2**-10 if renderer._device.color_format == "f2" else 0


@pytest.fixture(scope="session")
def display():
    """The environment for a subprocess that opens a window, on an Xvfb of its own."""
    if not shutil.which("Xvfb"):
        pytest.skip("window tests need Xvfb (apt install xvfb)")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-screen", "0", "1920x1200x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        number = server.stdout.readline().strip()
        yield os.environ | {"DISPLAY": f":{number}", "SDL_AUDIODRIVER": "dummy"}
        server.terminate()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report
