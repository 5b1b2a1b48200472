"""A recording that fails says so, and leaves the folder as it was."""

import os
import signal
import subprocess
import sys

import imageio_ffmpeg
import pytest

import gfx

NOISE = gfx.Scene(gfx.Grain(gfx.Ramp(gfx.Perlin(4, speed=3), ["navy", "white"])), (96, 64))
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture
def old(tmp_path):
    """Makes an older file, which must be all that the folder holds at the end."""

    def make(name):
        (tmp_path / "out").mkdir()
        (tmp_path / "out" / name).write_text("old")
        return tmp_path / "out" / name

    yield make
    assert [file.read_bytes() for file in (tmp_path / "out").iterdir()] == [b"old"]


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp", "mp4"])
def test_a_scene_that_fails_halfway(old, suffix):
    with pytest.raises(gfx.GfxError, match="color"):
        gfx.record(gfx.Solid(lambda t: (t, 0.0, 0.0)), old(f"a.{suffix}"), 2, fps=4, size=(8, 8))


def test_video_without_ffmpeg_says_what_to_install(old, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(gfx.GfxError, match=r"gfx2d\[video\]"):
        gfx.record(NOISE, old("a.mp4"), 1)


def test_an_ffmpeg_that_cannot_be_run(old, monkeypatch, tmp_path):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "absent"))
    with pytest.raises(gfx.GfxError, match=r"Cannot run .*absent"):
        gfx.record(NOISE, old("a.mp4"), 1)


@on_posix
@pytest.mark.parametrize("suffix", ["mp4", "webm", "mov"])
@pytest.mark.parametrize("ending", ["", "; exit 0"], ids=["admits it", "reports success"])
def test_an_ffmpeg_that_runs_out_of_disk(old, monkeypatch, tmp_path, suffix, ending):
    shim = tmp_path / "ffmpeg"
    ffmpeg = imageio_ffmpeg.get_ffmpeg_exe()
    shim.write_text(f'#!/bin/sh\ntrap "" XFSZ\nulimit -f 8\n"{ffmpeg}" "$@"{ending}\n')
    shim.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(shim))
    with pytest.raises(gfx.GfxError, match=rf"Cannot write .*a\.{suffix}: ffmpeg failed"):
        gfx.record(NOISE, old(f"a.{suffix}"), 0.5)


@on_posix
@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.webp", "a.png", "a.jpg", "a.bmp"])
def test_a_disk_that_is_one_byte_short(old, tmp_path, name):
    import resource

    sheet = not name.endswith(("gif", "apng", "webp"))
    size = gfx.record(NOISE, tmp_path / name, 0.1, sheet=sheet)[0].stat().st_size
    path, limits = old(name), resource.getrlimit(resource.RLIMIT_FSIZE)
    # In a child, because the limit holds for every file of a process.
    code = (
        "import gfx, resource, sys; scene = gfx.load(sys.argv[1]);"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size - 1}, {limits[1]}));"
        f"gfx.record(scene, sys.argv[2], 0.1, sheet={sheet})"
    )
    gfx.save(NOISE, tmp_path / "a.toml")
    command = [sys.executable, "-c", code, tmp_path / "a.toml", path]
    assert b"GfxError: Cannot write" in subprocess.run(command, capture_output=True).stderr


@on_posix
@pytest.mark.parametrize(("suffix", "name"), [("mp4", "TERM"), ("gif", "HUP"), ("apng", "INT")])
def test_a_terminated_program_still_dies_of_its_signal(old, suffix, name):
    code = f"""
import gfx, signal, sys
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # As in a terminal, however the tests were started.
signal.signal(signal.SIGINT, signal.default_int_handler)
def color(time):
    if time > 0.5:
        signal.raise_signal(signal.SIG{name})
    return "red"
gfx.record(gfx.Solid(color), sys.argv[1], 1, size=(8, 8))
"""
    done = subprocess.run([sys.executable, "-c", code, old(f"a.{suffix}")], capture_output=True)
    assert done.returncode == -signal.Signals[f"SIG{name}"]
