"""Each format, read back by other programs' decoders."""

import re

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from references.decoders import by_ffmpeg, by_pillow, decode, describe, durations

import gfx

FADE = gfx.Scene(gfx.Solid(lambda time: (time % 1, 0.5, 0.25)), size=(33, 17))


def record(frames, path, **options):
    """Records an array of frames just as they are."""
    scene = gfx.Image(lambda time: frames[round(time * 10)])
    gfx.record(scene, path, len(frames) / 10, fps=10, size=frames.shape[2:0:-1], **options)
    return path


def patched(colors, seed, size=(19, 23), count=4):
    """Frames that use all of `colors`. Each changes a patch of the one before, but the last."""
    random = np.random.default_rng(seed)
    frames = [np.resize(np.arange(len(colors)), size)]
    for _ in range(count - 1):
        (top, left), frame = random.integers(0, size), frames[-1].copy()
        frame[top : top + 7, left : left + 5] = random.integers(len(colors))
        frames.append(frame)
    return colors[np.array([*frames, frames[-1]])]


def distinct_colors(count, seed):
    numbers = np.random.default_rng(seed).choice(2**24, count, replace=False) | 0xFF000000
    return numbers.astype("<u4").view(np.uint8).reshape(-1, 4)


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng"])
def test_an_animation_has_every_frame_and_the_right_length(tmp_path, suffix):
    (path,) = gfx.record(FADE, tmp_path / f"a.{suffix}", 1, fps=30, size=(16, 8))
    assert by_pillow(path)[:, 7, 15, 0] == pytest.approx(np.arange(30) / 30 * 255, abs=4)
    assert sum(durations(path)) == pytest.approx(1000)
    with PIL.Image.open(path) as image:
        assert image.info["loop"] == 0


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng", "mp4", "webm", "mov"])
def test_one_frame_of_one_pixel(tmp_path, suffix):
    (path,) = gfx.record(gfx.Solid("gray"), tmp_path / f"a.{suffix}", 0.01, size=(1, 1))
    assert decode(path)[:, 0, 0].tolist() == [pytest.approx([128, 128, 128, 255], abs=3)]


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_apng_and_webp_of_quality_100_lose_nothing(tmp_path, seed):
    frames = patched(np.random.default_rng(seed).integers(1, 256, (300, 4), np.uint8), seed)
    np.testing.assert_array_equal(by_pillow(record(frames, tmp_path / "a.apng")), frames)
    np.testing.assert_array_equal(by_ffmpeg(tmp_path / "a.apng"), frames)
    webp = record(frames, tmp_path / "a.webp", quality=100)
    np.testing.assert_array_equal(by_pillow(webp), frames)


@pytest.mark.parametrize("count", [1, 2, 255, 256])
def test_a_gif_of_up_to_256_colours_is_exact(tmp_path, count):
    frames = patched(distinct_colors(count, count), count)
    path = record(frames, tmp_path / "a.gif")
    np.testing.assert_array_equal(by_pillow(path), frames)
    np.testing.assert_array_equal(by_ffmpeg(path), frames)


@pytest.mark.parametrize("read", [by_pillow, by_ffmpeg])
def test_a_transparent_gif_leaves_no_trail(tmp_path, read):
    frames = np.zeros((5, 20, 40, 4), np.uint8)
    colors = distinct_colors(255, 0)
    colors[0] = 0, 0, 0, 255
    frames[0] = colors[1]  # One frame has no clear pixel, and the last has no other.
    for index in (1, 2, 3):
        frames[index, index : index + 15, 5 * index : 5 * index + 17] = colors.reshape(15, 17, 4)
    pixels = read(record(frames, tmp_path / "a.gif", transparent=True))
    np.testing.assert_array_equal(pixels * (pixels[..., 3:] > 0), frames)


@pytest.mark.parametrize("alpha", [0, 64, 128, 191])
def test_a_gif_is_over_black_unless_it_dithers_its_alpha(tmp_path, alpha):
    frames = np.full((1, 8, 8, 4), (255, 255, 255, alpha), np.uint8)
    assert (by_pillow(record(frames, tmp_path / "a.gif")) == (alpha, alpha, alpha, 255)).all()
    pixels = by_pillow(record(frames, tmp_path / "a.gif", transparent=True))
    assert pixels[..., 3].mean() == pytest.approx(alpha, abs=1)


def test_a_gif_of_many_colours_is_still_where_the_scene_is_and_true_to_it(tmp_path):
    y, x = np.indices((96, 128))
    frames = np.array([np.dstack([2 * x, 2 * y, x + y, 0 * x + 255])] * 6, np.uint8)
    frames[:, 80:] = 17, 40, 90, 255
    for index in range(6):
        frames[index, 4:8, 8 * index : 8 * index + 4, :3] = 255, 50 * index, 255 - 50 * index
    pixels = by_pillow(record(frames, tmp_path / "a.gif"))
    assert (pixels[:, 8:] == pixels[0, 8:]).all()
    assert (pixels[:, 80:] == frames[:, 80:]).all(), "a flat colour needs no dither"
    # From a distance, a dither is right where the nearest colour would show bands.
    error = (pixels - frames.astype(float)).reshape(6, 24, 4, 32, 4, 4).mean((2, 4))[..., :3]
    assert np.abs(error).mean() < 1 and np.abs(error[:, 1]).max() < 12


@pytest.mark.parametrize(
    ("suffix", "stream"), [("mp4", "h264.*yuv420p"), ("webm", "vp9"), ("mov", "prores .4444")]
)
def test_video_keeps_its_colours_and_says_what_they_are(tmp_path, suffix, stream):
    (path,) = gfx.record(FADE, tmp_path / f"a.{suffix}", 1, fps=10, frames=slice(0, None, 2))
    assert re.search(f"{stream}.*bt709/bt709/iec61966-2-1.* 5 (fps|tbr)", describe(path))
    pixels = by_ffmpeg(path)
    assert pixels.shape[:3] == ((5, 18, 34) if suffix == "mp4" else (5, 17, 33))
    expected = [(255 * n / 5, 128, 64, 255) for n in range(5)]
    np.testing.assert_allclose(pixels[:, 4, 4], expected, atol=4)


@pytest.mark.parametrize("suffix", ["webp", "webm", "mov", "mp4"])
def test_alpha_is_straight_and_upright_or_else_over_black(tmp_path, suffix):
    frames = np.full((3, 48, 32, 4), (200, 120, 40, 255), np.uint8)
    frames[:, 16:, :, 3], frames[:, 32:] = 128, 0
    top, middle, bottom = decode(record(frames, tmp_path / f"a.{suffix}"))[2, 8::16, 16].tolist()
    assert top == pytest.approx([200, 120, 40, 255], abs=4)
    if suffix == "mp4":
        assert [*middle, *bottom] == pytest.approx([100, 60, 20, 255, 0, 0, 0, 255], abs=4)
    else:
        assert [*middle, bottom[3]] == pytest.approx([200, 120, 40, 128, 0], abs=4)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "a.webm", "a.mov", "##.jpg"])
def test_quality_trades_size_for_error(renderer, tmp_path, name):
    scene = gfx.Ramp(gfx.Perlin(9), ["navy", "teal", "orange", "white"])
    sizes, errors = [], []
    for quality in (10, 95):
        (path,) = gfx.record(scene, tmp_path / name, 0.01, size=renderer.size, quality=quality)
        sizes.append(path.stat().st_size)
        errors.append(np.abs(decode(path) - renderer.render(scene, 0).array().astype(int)).mean())
    assert sizes[0] < sizes[1] and errors[0] > errors[1]
