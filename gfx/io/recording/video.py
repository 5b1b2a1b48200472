"""MP4, WebM and QuickTime, through ffmpeg."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from gfx.core.errors import GfxError
from gfx.core.imagefiles import over_black
from gfx.io.recording.clip import Clip, Rgba8, in_parallel


class Codec(NamedTuple):
    pixel_format: str
    options: Callable[[float], str]
    """Those for a quality."""

    @property
    def has_alpha(self) -> bool:
        return self.pixel_format.startswith("yuva")


# As every player takes it: 4:2:0, with the index at the front.
# The preset takes 60% of the default's time, for a file of the same size and half a dB less.
H264 = Codec(
    "yuv420p",
    lambda q: f"-f mp4 -c:v libx264 -preset faster -crf {43 - 0.3 * q:g} -movflags +faststart",
)
VP9 = Codec(
    "yuva420p",
    lambda q: (
        f"-f webm -c:v libvpx-vp9 -b:v 0 -crf {round(63 - q / 2)} "
        "-auto-alt-ref 0 -row-mt 1 -cpu-used 4"
    ),
)
PRORES_4444 = Codec(
    "yuva444p10le",
    lambda q: f"-f mov -c:v prores_ks -profile:v 4444 -vendor apl0 -q:v {round(31 - 0.3 * q)}",
)

# Old versions of ffmpeg take the colour tags from the options, and new ones from the frames.
_TAG_OPTIONS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"
_TAG_FILTER = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
# Or a game with no console would flash one on Windows.
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def write_video(codec: Codec, clip: Clip, path: Path) -> None:
    ffmpeg = [_find_ffmpeg(), "-nostdin", "-v", "error"]
    with TemporaryFile() as log:
        try:
            process = subprocess.Popen(
                [*ffmpeg, *_arguments(codec, clip), "-y", f"file:{path}"],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                creationflags=_NO_WINDOW,
            )
        except OSError as error:
            raise GfxError(f"Cannot run {ffmpeg[0]}: {error.strerror}") from None
        status = _feed(process, clip, codec.has_alpha)
        # Old versions report success even if the disk is full, so see what the file holds.
        if status or _count_frames(ffmpeg, path) != len(clip.numbers):
            log.seek(0)
            lines = log.read(2000).decode(errors="replace").splitlines()[:3]
            reason = " ".join(lines) or f"it ended with status {status}, and frames are missing"
            raise OSError(f"ffmpeg failed: {reason}")


def _arguments(codec: Codec, clip: Clip) -> list[str]:
    rate = Fraction(clip.fps).limit_denominator(100_000)
    source = f"-f rawvideo -pix_fmt rgba -s {clip.size[0]}x{clip.size[1]} -framerate {rate} -i -"
    filters = [
        "null" if codec.has_alpha else "pad=ceil(iw/2)*2:ceil(ih/2)*2",  # H.264 needs even sides.
        "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd",
        f"format={codec.pixel_format}",
        _TAG_FILTER,
    ]
    return f"{source} -vf {','.join(filters)} {_TAG_OPTIONS} {codec.options(clip.quality)}".split()


def _feed(process: subprocess.Popen[bytes], clip: Clip, has_alpha: bool) -> int:
    """Sends every frame, and returns the exit status. The process never outlives this."""
    pipe = process.stdin
    assert pipe

    def send(frame: Rgba8) -> bool:
        try:
            pipe.write((frame if has_alpha else over_black(frame)).data)
        except OSError:  # It has gone, and its log says why.
            return False
        return True

    sent = in_parallel(send, clip.frames, workers=1)
    try:
        all(sent)
        with suppress(OSError):
            pipe.close()
        return process.wait()
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):
            pipe.close()


def _count_frames(ffmpeg: list[str], path: Path) -> int:
    """How many whole frames a file holds. They are listed, not decoded."""
    command = [*ffmpeg, "-xerror", "-i", f"file:{path}", "-c", "copy", "-f", "framecrc", "-"]
    listing = subprocess.run(command, capture_output=True, creationflags=_NO_WINDOW)
    return 0 if listing.returncode else listing.stdout.count(b"\n0,")


def _find_ffmpeg() -> str:
    try:
        import imageio_ffmpeg

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except ImportError:
        raise GfxError('Writing video needs ffmpeg: pip install "gfx2d[video]"') from None
    except RuntimeError as error:  # It comes with no program for this platform.
        raise GfxError(str(error)) from None
