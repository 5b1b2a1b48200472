"""Names, times and arguments of a recording, and what comes of each sample."""

import re
import threading
import tracemalloc
from base64 import b64decode

import numpy as np
import PIL.Image
import pygame
import pytest
from references.decoders import by_pillow, decode

import gfx
from gfx.core import png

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


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("100%done.gif", ["100%done.gif"]),
        ("50%dark.png", ["50%dark_0000.png", "50%dark_0001.png"]),
        ("50%dark_%d.png", ["50%dark_0.png", "50%dark_1.png"]),
        ("%02dx.webp", ["00x.webp", "01x.webp"]),
        ("take ##1.APNG", ["take ##1.APNG"]),
        ("-i 'a' %03d;{}.mp4", ["-i 'a' %03d;{}.mp4"]),
    ],
)
def test_names_stay_text(tmp_path, monkeypatch, name, files):
    monkeypatch.chdir(tmp_path)
    assert list(map(str, gfx.record(FADE, name, 0.2, fps=10))) == files
    assert sorted(file.name for file in tmp_path.iterdir()) == files


def test_frames_are_what_a_renderer_gives(renderer, tmp_path):
    scene = gfx.Tonemap(gfx.Ramp(gfx.Perlin(20, speed=1), ["#00008000", "white"]))
    files = gfx.record(scene, tmp_path / "#.##.png", 0.5, fps=10, size=renderer.size)
    expected = [renderer.render(scene, number / 10).array() for number in range(5)]
    np.testing.assert_array_equal(np.concatenate(list(map(by_pillow, files))), expected)


@pytest.mark.parametrize("start", [0, 0.3, 3])
def test_trails_are_whole_in_the_first_frame(renderer, tmp_path, start):
    def dot(time):
        return [(16 + 10 * np.cos(5 * time), 16 + 10 * np.sin(5 * time))] * 4

    scene = gfx.Trails(gfx.Splines(gfx.Solid("black"), dot, 5, intensity=8), half_life=0.08)
    (path,) = gfx.record(scene, tmp_path / "a.png", 0.01, start=start, size=renderer.size)
    played = [renderer.render(scene, number / 30).array() for number in range(int(30 * start) + 1)]
    np.testing.assert_allclose(by_pillow(path)[0], played[-1], atol=1)


def test_another_renderers_context_stays_current(renderer, tmp_path):
    texture = renderer.ctx.texture((1, 1), 4, b"gfx!")
    gfx.record(FADE, tmp_path / "a.apng", 0.1)
    assert texture.read() == b"gfx!"
    texture.release()


def srgb(linear):
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


@pytest.mark.parametrize(("supersample", "motion_blur"), [(3, 1), (1, 4), (2, 3)])
def test_samples_are_averaged_in_linear_light(tmp_path, supersample, motion_blur):
    def line(time):
        return [gfx.polyline([(4 + 60 * time, 3), (14 + 60 * time, 17)])]

    stroke = gfx.Splines(gfx.Solid("#00000000"), line, 3, "#ffc040")
    scene = gfx.Scene(stroke, (48, 30), gfx.Camera((20, 12), 1.5))
    options = {"supersample": supersample, "motion_blur": motion_blur, "shutter": 0.8}
    (path,) = gfx.record(scene, tmp_path / "a.apng", 0.4, fps=5, size=(32, 20), **options)
    with gfx.Renderer((32 * supersample, 20 * supersample)) as large:
        times = [0.2 + 0.16 * n / motion_blur for n in range(motion_blur)]
        samples = np.array([large.render(scene, time).linear() for time in times])
    mean = samples.reshape(-1, 20, supersample, 32, supersample, 4).mean((0, 2, 4))
    pixels, alpha = by_pillow(path)[1], mean[..., 3]
    np.testing.assert_allclose(pixels[..., 3], 255 * alpha, atol=1)
    assert (alpha > 0.05).sum() > 40
    np.testing.assert_allclose(pixels[alpha > 0.05][:, :3] - [255, 192, 64], 0, atol=1)


@pytest.mark.parametrize("brightness", [1, 50])
@pytest.mark.parametrize("option", ["supersample", "motion_blur"])
def test_half_black_and_half_white_is_188(tmp_path, option, brightness):
    stripes = brightness * (np.indices((8, 8))[1] % 2.0)
    blinks = gfx.Image(lambda time: np.full((4, 4), brightness * float(time > 0)))
    scene = gfx.Image(stripes) if option == "supersample" else blinks
    (path,) = gfx.record(scene, tmp_path / "a.png", 0.01, size=(4, 4), **{option: 2})
    np.testing.assert_allclose(by_pillow(path)[..., :3], srgb(np.array(0.5)), atol=0.6)


def test_supersampled_data_is_not_converted(renderer, tmp_path):
    noise = gfx.Perlin(60, octaves=1)
    (path,) = gfx.record(noise, tmp_path / "a.png", 0.01, size=renderer.size, supersample=2)
    np.testing.assert_allclose(by_pillow(path)[0], renderer.render(noise, 0).array(), atol=1)


@pytest.mark.parametrize(
    ("count", "options", "columns"),
    [(12, {"sheet": True}, 3), (7, {"sheet": True}, 3), (5, {"columns": 4}, 4)],
)
def test_a_game_cuts_its_frames_from_a_sheet(tmp_path, count, options, columns):
    scene = gfx.Solid(lambda time: (time, 0.5, 0.25, 0.5))
    arguments = {"duration": count / 20, "fps": 20, "size": (10, 6)}
    frames = by_pillow(*gfx.record(scene, tmp_path / "a.apng", **arguments))
    made = gfx.record(scene, tmp_path / "sheet ##.png", **arguments, **options)
    assert (made.size, made.length, made.fps, made.columns) == ((10, 6), count, 20, columns)
    sheet = pygame.image.load(tmp_path / "sheet ##.png")
    assert sheet.get_size() == (10 * columns, 6 * -(-count // columns))
    for index in range(columns * sheet.get_height() // 6):
        cell = sheet.subsurface(index % columns * 10, index // columns * 6, 10, 6)
        expected = frames[index].tobytes() if index < count else bytes(240)
        assert pygame.image.tobytes(cell, "RGBA") == expected


def test_later_frames_are_drawn_while_the_first_is_encoded(tmp_path, monkeypatch):
    drawn, compress = threading.Event(), png.compress

    def color(time):
        if time >= 0.3:
            drawn.set()
        return "red"

    def slow_compress(pixels):
        assert drawn.wait(60), "drawing waited for the encoder"
        return compress(pixels)

    monkeypatch.setattr(png, "compress", slow_compress)
    (path,) = gfx.record(gfx.Solid(color), tmp_path / "a.apng", 1, fps=10, size=(4, 4))
    assert len(by_pillow(path)) == 10


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp", "mp4"])
def test_memory_does_not_grow_with_length(tmp_path, suffix):
    def peak(frames):
        tracemalloc.start()
        gfx.record(FADE, tmp_path / f"a.{suffix}", frames / 50, fps=50, size=(256, 256))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    short, frame_bytes = peak(30), 256 * 256 * 4
    assert peak(120) < short + 30 * frame_bytes, "90 more frames, of which a few may be queued"
    assert len(decode(tmp_path / f"a.{suffix}")) == 120


@pytest.mark.parametrize(
    ("name", "tag"), [("a&b.gif", "img"), ("a&b.webm", "video"), ("a&b_##.png", "img")]
)
def test_a_recording_shows_itself_in_jupyter(tmp_path, name, tag):
    made = gfx.record(FADE, tmp_path / name, 0.1)
    html = made._repr_html_()
    assert b64decode(re.search(f'<{tag} src="data:.*?,(.*?)"', html)[1]) == made[0].read_bytes()
    assert "a&amp;b" in html and "3 frames of 33x17" in html


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.gif", {"duration": 0}, "duration=0"),
        ("a.gif", {"duration": float("inf")}, "duration=inf"),
        ("a.gif", {"fps": -1}, "fps=-1"),
        ("a.gif", {"fps": 60}, "at most 50"),
        ("a.gif", {"frames": slice(30, 40)}, "frames 0 to 29"),
        ("a.gif", {"duration": 10**5}, "in all"),
        ("absent/a.gif", {}, "Cannot write"),
        ("a.avi", {}, r"\.gif, \.apng, \.webp, \.mp4, \.webm, \.mov, or .*####"),
        ("a.avif", {}, r"\.gif, \.apng"),
        ("clip", {}, r"\.gif, \.apng"),
        ("a.webp", {"size": (16384, 1)}, "16,383"),
        ("a.gif", {"fps": 0.001}, "600 s"),
        ("a.apng", {"fps": 0.001}, "600 s"),
        ("a.gif", {"frames": slice(0, 3, 0)}, "must be a slice"),
        ("a.gif", {"frames": slice("1", 3)}, "must be a slice"),
        ("a.mp4", {"quality": 0}, "quality=0 must be a number from 1 to 100"),
        ("a.mp4", {"transparent": True}, "never transparent"),
        ("a.png", {"supersample": 1.5}, "supersample=1.5 must be a whole number"),
        ("a.png", {"supersample": 8, "size": (4000, 4)}, "16384"),
        ("a.png", {"motion_blur": True}, "motion_blur=True must be a whole number"),
        ("a.png", {"shutter": 180}, "shutter=180 must be a number from 0 to 1"),
        ("a.png", {"columns": 0}, "columns=0"),
        ("a.png", {"columns": 600}, "sheet of 19800x17"),
        ("a.mp4", {"sheet": True}, "a sprite sheet is a .png"),
    ],
)
def test_impossible_recording_is_refused(tmp_path, name, options, message):
    with pytest.raises(gfx.GfxError, match=message):
        gfx.record(FADE, tmp_path / name, **{"duration": 1} | options)
    assert not list(tmp_path.iterdir())
