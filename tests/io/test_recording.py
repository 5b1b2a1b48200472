import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

import gfx

FADE = gfx.Scene(gfx.Solid(lambda time: (time % 1, 0.5, 0.25)), size=(33, 17))


def reds(images):
    return [image.convert("RGB").getpixel((3, 3))[0] for image in images]


@pytest.mark.parametrize(
    ("name", "last"),
    [("f_###.png", "f_003"), ("f%02d.png", "f03"), ("{:04d}.png", "0003"), ("f.png", "f_0003")],
)
def test_pictures_are_numbered_and_timed(tmp_path, name, last):
    files = gfx.record(FADE, tmp_path / "new" / name, 0.4, fps=10, start=0.2)
    assert files == sorted((tmp_path / "new").iterdir()) and files[-1].stem == last
    assert reds(map(PIL.Image.open, files)) == pytest.approx([51, 76.5, 102, 127.5], abs=0.5)


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_animation_has_every_frame_and_the_right_length(tmp_path, suffix):
    (path,) = gfx.record(FADE, tmp_path / f"a.{suffix}", 1, fps=30, size=(16, 8))
    with PIL.Image.open(path) as animation:
        frames = [frame.copy() for frame in PIL.ImageSequence.Iterator(animation)]
    assert frames[0].size == (16, 8)
    assert reds(frames) == pytest.approx(np.arange(30) / 30 * 255, abs=4)
    assert sum(frame.info["duration"] for frame in frames) == 1000


def test_video_keeps_its_colours_at_an_odd_size(tmp_path):
    (path,) = gfx.record(FADE, tmp_path / "a.mp4", 0.5, fps=10)
    about, *frames = imageio_ffmpeg.read_frames(str(path))
    assert (about["size"], about["fps"], len(frames)) == ((34, 18), 10, 5)
    assert list(frames[4][:3]) == pytest.approx([102, 128, 64], abs=4)


def test_video_is_tagged_as_srgb(tmp_path):
    (path,) = gfx.record(FADE, tmp_path / "a.mp4", 0.1)
    about = subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", path], capture_output=True)
    assert b"bt709/bt709/iec61966-2-1" in about.stderr


def test_video_without_ffmpeg_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(gfx.GfxError, match=r"gfx2d\[video\]"):
        gfx.record(FADE, tmp_path / "a.mp4", 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["gif", "mp4"])
def test_failure_halfway_leaves_the_old_file(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    path.write_text("old")
    with pytest.raises(gfx.GfxError, match="color"):
        gfx.record(gfx.Solid(lambda time: (time, 0.0, 0.0)), path, 2, fps=4, size=(8, 8))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.gif", {"duration": 0}, "duration=0"),
        ("a.gif", {"duration": float("inf")}, "duration=inf"),
        ("a.gif", {"fps": -1}, "fps=-1"),
        ("a.gif", {"fps": 60}, "at most 50"),
        ("a.gif", {"frames": slice(30, 40)}, "frames 0 to 29"),
        ("a.webp", {"duration": 10**5}, "in all"),
        ("absent/a.gif", {}, "Cannot write"),
        ("a.avi", {}, "Cannot write"),
    ],
)
def test_impossible_recording_is_refused(tmp_path, name, options, message):
    with pytest.raises(gfx.GfxError, match=message):
        gfx.record(FADE, tmp_path / name, **{"duration": 1} | options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.webp", {"size": (16384, 1)}, "16,383"),
        ("a.gif", {"fps": 0.001}, "600 s"),
        ("a.gif", {"frames": slice(0, 3, 0)}, "must be a slice"),
        ("a.gif", {"frames": slice("1", 3)}, "must be a slice"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_before_drawing(tmp_path, name, options, message):
    with pytest.raises(gfx.GfxError, match=message):
        gfx.record(gfx.Solid(), tmp_path / name, 1, **{"size": (2, 2)} | options)
    assert not list(tmp_path.iterdir())
