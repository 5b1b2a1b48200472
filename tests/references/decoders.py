"""Recordings as (frames, H, W, 4) arrays, from readers that share no code with gfx's writers."""

import re
import subprocess

import imageio_ffmpeg
import numpy as np
import PIL.Image
import PIL.ImageSequence


def by_pillow(path):
    with PIL.Image.open(path) as image:
        return np.array([frame.convert("RGBA") for frame in PIL.ImageSequence.Iterator(image)])


def durations(path):
    """In milliseconds."""
    with PIL.Image.open(path) as image:
        return [frame.copy().info["duration"] for frame in PIL.ImageSequence.Iterator(image)]


def _ffmpeg(*arguments):
    return subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), *arguments], capture_output=True)


def describe(path):
    """ffmpeg's line about the picture stream."""
    return re.search(r"Video: .*", _ffmpeg("-i", path).stderr.decode())[0]


def by_ffmpeg(path):
    width, height = map(int, re.search(r", (\d+)x(\d+)", describe(path)).groups())
    decoder = ["-c:v", "libvpx-vp9"] if path.suffix == ".webm" else []  # Its own drops alpha.
    is_old = imageio_ffmpeg.get_ffmpeg_version().startswith("4.")
    every_frame_once = "-vsync" if is_old else "-fps_mode", "passthrough"
    output = "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -"
    done = _ffmpeg(*decoder, "-i", path, *every_frame_once, *output.split())
    assert done.returncode == 0, done.stderr.decode()
    return np.frombuffer(done.stdout, np.uint8).reshape(-1, height, width, 4)


def decode(path):
    return (by_ffmpeg if path.suffix in (".mp4", ".webm", ".mov") else by_pillow)(path)
