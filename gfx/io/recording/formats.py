"""What each name of a file gives."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from gfx.core.errors import BadValueError
from gfx.core.imagefiles import OPAQUE_FORMATS, image_format
from gfx.io.recording import animations, gif, video
from gfx.io.recording.clip import Clip
from gfx.io.recording.pictures import NUMBER_SLOT

Writer: TypeAlias = Callable[[Clip, Path], None]

WRITERS: dict[str, Writer] = {
    ".gif": gif.write_gif,
    ".apng": animations.write_apng,
    ".webp": animations.write_webp,
    ".mp4": partial(video.write_video, video.H264),
    ".webm": partial(video.write_video, video.VP9),
    ".mov": partial(video.write_video, video.PRORES_4444),
}
_ALSO_STILLS = (".gif", ".webp")
_ONLY_STILLS = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff", ".ppm")


def is_recording(path: Path) -> bool:
    """Whether a name makes no sense for one picture."""
    return path.suffix.lower() in WRITERS.keys() - {".webp"} or bool(NUMBER_SLOT.search(path.name))


def check_still(path: Path) -> None:
    if not image_format(path):
        raise BadValueError(
            f"Cannot write {path}: a picture's name ends in .png, .jpg, .webp or the like, "
            f"and a recording's in {', '.join(WRITERS)}"
        )
    if not path.parent.is_dir():
        raise BadValueError(f"Cannot write {path}: there is no folder {path.parent}")


def find_writer(path: Path, is_sheet: bool, transparent: bool) -> Writer | None:
    """The writer of an animation or video, or None if the name asks for still pictures."""
    suffix, kind = path.suffix.lower(), image_format(path)
    is_numbered = bool(NUMBER_SLOT.search(path.name))
    if transparent and (suffix == ".mp4" or kind in OPAQUE_FORMATS):
        raise BadValueError(
            f"Cannot write {path}: a {path.suffix} is never transparent. "
            "Write .webm, .mov, .webp, .apng, .gif or .png instead."
        )
    if is_sheet:
        if not kind or suffix in WRITERS.keys() - {".webp"}:
            raise BadValueError(f"Cannot write {path}: a sprite sheet is a .png, .webp or the like")
        return None
    if suffix in WRITERS and not (is_numbered and suffix in _ALSO_STILLS):
        return WRITERS[suffix]
    if suffix in _ONLY_STILLS or (is_numbered and kind):
        return None
    raise BadValueError(
        f"Cannot write {path}: a recording's name ends in {', '.join(WRITERS)}, "
        "or is that of numbered pictures, such as frame_####.png"
    )
