"""Golden-image checks. The pytest plugin's `gfx_golden` fixture is built on them."""

from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
import PIL.Image
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gfx.core.arrays import Floats
from gfx.core.errors import BadValueError, brief
from gfx.core.files import PathLike, as_path, is_path, make_folder
from gfx.core.imagefiles import save_image
from gfx.core.kinds import is_number
from gfx.core.paths import Indices
from gfx.core.pixels import Bitmap
from gfx.core.surfaces import is_surface
from gfx.gpu.frame import Frame

__all__ = ["Golden", "assert_matches", "write_golden"]


class _Surface(Protocol):
    def get_bytesize(self) -> int: ...


ImageLike: TypeAlias = Frame | PIL.Image.Image | _Surface | NDArray[np.uint8] | PathLike

TOLERANCE = 4
"""Levels out of 255. Two drivers that are both right can be 3 apart."""
EDGE_SHARE = 0.02
"""The most pixels that are forgiven for lying on an edge. More mean that something has moved."""
PEAK_SHARE = 0.5
"""By how much a peak may change on an edge, as a share of the contrast that both pictures have."""
FAILURES = "golden-failures"
AMPLIFICATION = 16


class Golden(Protocol):
    """The type of the `gfx_golden` fixture."""

    def __call__(self, frame: ImageLike, name: PathLike | None = None, **options: Any) -> None: ...


def assert_matches(
    frame: ImageLike,
    path: PathLike,
    *,
    tolerance: float = TOLERANCE,
    outliers: int = 0,
    failures: PathLike | None = None,
) -> None:
    """Fails if more than `outliers` pixels are over `tolerance` levels from the image at `path`.

    Drivers place edges a little differently, so a few pixels may take a neighbour's colour, unless
    `tolerance` is 0. Something that one picture lacks is never forgiven, however small it is.

    A failure writes the expected, actual and amplified difference pictures to the folder
    `failures`, by default `golden-failures` beside the golden, and says where they are.
    """
    __tracebackhide__ = True
    if not (is_number(tolerance) and 0 <= tolerance < 255):
        raise BadValueError(f"assert_matches: tolerance={brief(tolerance)} must be 0 to 254 levels")
    if not (is_number(outliers) and (outliers == 0 or outliers >= 1)):
        raise BadValueError(f"assert_matches: outliers={brief(outliers)} must be a count of pixels")
    path, actual = as_path(path, "assert_matches: path"), _pixels(frame)
    complaint, pictures = _compare(actual, path, tolerance, outliers)
    folder = path.parent / FAILURES if failures is None else Path(failures)
    files = {kind: folder / f"{path.stem}-{kind}.png" for kind in ("expected", "actual", "diff")}
    for stale in filter(Path.is_file, files.values()):
        stale.unlink()
    if complaint:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for kind, pixels in pictures.items():
                PIL.Image.fromarray(pixels).save(files[kind], compress_level=1)
                complaint += f"\n  {kind + ':':9} {files[kind]}"
        except OSError as error:
            complaint += f"\n  The pictures could not be written to {folder}: {error.strerror}"
        raise AssertionError(complaint)


def write_golden(frame: ImageLike, path: PathLike) -> None:
    """Makes a picture the golden, and its folder if need be."""
    path = as_path(path, "write_golden: path")
    make_folder(path.parent)
    save_image(_pixels(frame), path, compress_level=7)  # It stays in a repository.


def _compare(
    actual: NDArray[np.uint8], path: Path, tolerance: float, outliers: int
) -> tuple[str, dict[str, NDArray[np.uint8]]]:
    """What is wrong, if anything, and the pictures that show it."""
    try:
        expected = _pixels(path)
    except BadValueError as error:
        reason = (
            f"Cannot read the golden. {error}"
            if path.exists()
            else f"There is no golden image at {path}"
        )
        advice = "If the actual picture is right, copy it there, or run pytest --update-goldens."
        return f"{reason}. {advice}", {"actual": actual}
    pictures = {"expected": expected, "actual": actual}
    if actual.shape != expected.shape:
        sizes = ["{1}x{0}".format(*pixels.shape) for pixels in pictures.values()]
        return f"{path} is {sizes[0]}, but the picture is {sizes[1]}", pictures
    a, b = _visible(actual), _visible(expected)
    errors = np.abs(a - b).max(axis=2)
    wrong = errors > tolerance
    if tolerance and wrong.sum() <= EDGE_SHARE * wrong.size:
        rows, columns = np.nonzero(wrong)
        wrong[rows, columns] = ~_on_moved_edge(a, b, rows, columns, tolerance)
    if wrong.sum() <= outliers:
        return "", {}
    grey = (errors * AMPLIFICATION).clip(0, 255).astype(np.uint8)
    pictures["diff"] = np.dstack([np.maximum(grey, wrong * np.uint8(255)), *[grey * ~wrong] * 2])
    y, x = np.unravel_index((errors * wrong).argmax(), errors.shape)
    return (
        f"{wrong.sum():,} pixels are over {tolerance:g} levels from {path}; "
        f"the worst is {errors[y, x]:.0f} off, at ({x}, {y})"
    ), pictures


def _on_moved_edge(
    a: Floats, b: Floats, rows: Indices, columns: Indices, tolerance: float
) -> NDArray[np.bool_]:
    """Whether each picture's pixel lies within the range of the other's 3x3 pixels round it."""
    padded = np.pad([a, b], [(0, 0), (1, 1), (1, 1), (0, 0)], mode="edge")
    around = sliding_window_view(padded, (3, 3), axis=(1, 2))[:, rows, columns]
    low, high = around.min(axis=(3, 4)), around.max(axis=(3, 4))
    # The peak of a thin line or a small dot changes as it moves between pixels. A dot that is
    # missing leaves no contrast in one of the pictures, and so gets nothing from this.
    slack = tolerance + PEAK_SHARE * (high - low).min(axis=0)
    other = around[::-1, ..., 1, 1]
    return np.asarray(((other >= low - slack) & (other <= high + slack)).all(axis=(0, 2)))


def _pixels(image: Any) -> NDArray[np.uint8]:
    if isinstance(image, Frame):
        return image.array()
    is_bytes = isinstance(image, np.ndarray) and image.dtype == np.uint8
    if is_bytes or is_path(image) or is_surface(image) or isinstance(image, PIL.Image.Image):
        return Bitmap(image).rgba()
    raise BadValueError(
        f"assert_matches: {brief(image)} must be a Frame from renderer.render, a PIL image, "
        "a pygame Surface, a uint8 array of grey, RGB or RGBA, or a path"
    )


def _visible(pixels: NDArray[np.uint8]) -> Floats:
    """Colour counts as far as its alpha lets it show."""
    visible = pixels.astype(np.float32)
    visible[..., :3] *= visible[..., 3:] / 255
    return visible
