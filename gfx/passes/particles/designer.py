"""Particle Designer's .pex (XML) and .plist (property list) files, as an emitter's parameters."""

import base64
import io
import math
import os
import plistlib
import warnings
import zlib
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

import numpy as np
import PIL.Image

from gfx.core.errors import GfxError, brief
from gfx.core.files import PathLike
from gfx.core.imagefiles import read_image
from gfx.passes.particles.kinds import MAX_PARTICLES

MAX_FILE_BYTES = 32 << 20
MAX_TEXTURE_BYTES = 16 << 20
MAX_TEXTURE_SIDE = 2048
GRADIENT_STOPS = 17
ENGINE_FRAME = 1 / 60
"""The engines give births once a frame, and for one frame at least."""

CHANNELS = "red", "green", "blue", "alpha"
# OpenGL's numbers for blend factors.
ZERO, ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA, DST_ALPHA, DST_COLOR = 0, 1, 770, 771, 772, 774
# Over an opaque picture, DST_ALPHA is ONE.
BLENDS = {
    **{(source, ONE_MINUS_SRC_ALPHA): "alpha" for source in (ONE, SRC_ALPHA, DST_ALPHA)},
    **{(source, to): "add" for source in (ONE, SRC_ALPHA, DST_ALPHA) for to in (ONE, DST_ALPHA)},
    (DST_COLOR, ONE_MINUS_SRC_ALPHA): "multiply",
    (DST_COLOR, ZERO): "multiply",
}
# What editors note down that has no bearing on the effect.
NOTES = {"configname", "positiontype", "ycoordflipped", "texturefilename", "textureimagedata"}


class Settings:
    """A file's values by their names in lower case, with vectors flattened: "gravityx"."""

    def __init__(self, entries: list[tuple[str, Any]]) -> None:
        self.values: dict[str, Any] = {}
        for name, value in entries:
            if self.values.setdefault(name.lower(), value) != value:
                raise GfxError(f"it gives {name} twice")
        self.unread = {name.lower(): name for name, _ in entries if name.lower() not in NOTES}
        self.lost: list[str] = []

    def __call__(self, name: str, default: float | None = 0.0) -> float:
        self.unread.pop(name.lower(), None)
        value = self.values.get(name.lower(), default)
        if value is None:
            raise GfxError(f"it has no {name}, so it is not a Particle Designer effect")
        try:
            if math.isfinite(number := float(value)):
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise GfxError(f"{name} is {brief(value)}, but must be a number such as 1.5")

    def spread(self, name: str, variance: str = "", sign: float = 1) -> tuple[float, float]:
        """A value plus or minus its variance."""
        middle, either_way = sign * self(name), abs(self(variance or f"{name}Variance"))
        return middle - either_way, middle + either_way

    def size(self, name: str) -> tuple[float, float]:
        """The engines raise a negative draw to 0. This is the range from 0 with the same mean."""
        low, high = self.spread(name)
        return (low, high) if low >= 0 else (0, high * high / (high - low) if high > 0 else 0)

    def color(self, name: str) -> np.ndarray:
        return np.array([self(name + channel, "Variance" not in name) for channel in CHANNELS])


def read_effect(path: PathLike, y_up: bool | None) -> dict[str, Any]:
    """The parameters of an `Emitter`. A warning names whatever they leave out."""
    path = Path(path)
    entries, is_pex = _parse(path)
    settings = Settings(entries)
    if y_up is None:  # Without the flag, a .pex is taken for Starling's and a .plist for cocos2d's.
        y_up = settings("yCoordFlipped", -1 if is_pex else 1) != -1
    effect = _timing(settings) | _motion(settings, y_up, is_pex) | _look(settings)
    effect["image"] = image = _texture(settings, path.parent)
    if image is not None and settings("blendFuncSource", SRC_ALPHA) == SRC_ALPHA:
        effect["image"] = _times_alpha(image)
    unknown = [
        name for key, name in settings.unread.items() if str(settings.values[key]).strip("-0.")
    ]
    if lost := settings.lost + unknown:
        warnings.warn(f"{path}: not honoured: {'; '.join(lost)}", stacklevel=3)
    return effect


def _parse(path: Path) -> tuple[list[tuple[str, Any]], bool]:
    """The names and values, and whether it is a .pex."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1).lstrip()
    except (OSError, ValueError) as error:
        raise GfxError(getattr(error, "strerror", None) or str(error)) from None
    if len(content) > MAX_FILE_BYTES:
        raise GfxError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        if not content.startswith(b"bplist"):
            root = ElementTree.fromstring(content)
            if root.tag != "plist":
                return _flatten(root), True
            content = ElementTree.tostring(root)
        return [(str(key), value) for key, value in plistlib.loads(content).items()], False
    except Exception as error:  # Both parsers meet damage with errors of many types.
        raise GfxError(f"it is neither a .pex nor a .plist file: {error}") from None


def _flatten(root: ElementTree.Element) -> list[tuple[str, Any]]:
    """A .pex file's elements under the names that a .plist gives them."""
    names = {"texturename": "textureFileName", "texturedata": "textureImageData"}
    entries = []
    for element in root:
        for attribute, value in element.attrib.items():
            name = element.tag.rpartition("}")[2] + attribute.title().removesuffix("Value")
            entries.append((names.get(name.lower(), name), value))
    return entries


def _timing(read: Settings) -> dict[str, Any]:
    life, duration = read("particleLifespan", None), read("duration", -1)
    low, high = read.spread("particleLifespan")
    count = read("maxParticles", None)
    if count > MAX_PARTICLES:
        raise GfxError(f"maxParticles is {count:,.0f}, and the limit is {MAX_PARTICLES:,}")
    if high <= 0 or count < 0:
        raise GfxError(
            "particleLifespan plus its variance must be above 0, and maxParticles at least 0"
        )
    # Those whose life would come out negative never show, so they are not born.
    living = high / (high - low) if low < 0 else 1
    rate = read("emissionRate") or (count / life if life > 0 else math.inf)
    timing = {
        "rate": min(rate, count / ENGINE_FRAME) * living,
        "lifetime": (max(low, 0), high),
        "duration": None if duration < 0 else max(duration, ENGINE_FRAME),
        "capacity": int(count),
    }
    if rate * ENGINE_FRAME >= count:  # The engines' first frame fills the emitter.
        timing["bursts"] = ((0.0, round(count * living)),)
        timing["rate"] = 0 if timing["duration"] == ENGINE_FRAME else timing["rate"]
    return timing


def _motion(read: Settings, y_up: bool, is_pex: bool) -> dict[str, Any]:
    flip = -1 if y_up else 1
    motion: dict[str, Any] = {
        "position": (read("sourcePositionX"), read("sourcePositionY")),
        "direction": read.spread("angle", sign=flip),
        "spread": 0,
    }
    extent = tuple(2 * abs(read(f"sourcePositionVariance{axis}")) for axis in "XY")
    by_gravity = {
        "shape": "box",
        "extent": extent,
        "speed": read.spread("speed"),
        "gravity": (read("gravityX"), flip * read("gravityY")),
        "radial_acceleration": read.spread("radialAcceleration", "radialAccelVariance"),
        "tangential_acceleration": read.spread(
            "tangentialAcceleration", "tangentialAccelVariance", flip
        ),
        "align": bool(read("rotationIsDir")),
    }
    end_distance = read.size("minRadius")
    # A radial particle lies opposite its angle.
    radial = {
        "direction": tuple(angle + 180 for angle in motion["direction"]),
        "distance": read.size("maxRadius"),
        "end_distance": None if read("minRadius") == -1 else end_distance,
        "speed": 0,
        "orbit": read.spread("rotatePerSecond", sign=flip),
        "local": is_pex or read("positionType") == 2,
    }
    if (kind := read("emitterType")) not in (0, 1):
        raise GfxError(f"emitterType is {kind:g}, but must be 0 (gravity) or 1 (radial)")
    return motion | (radial if kind else by_gravity | {"local": read("positionType") == 2})


def _look(read: Settings) -> dict[str, Any]:
    # The editor blends the numbers as they stand, so that path is followed stop by stop.
    shares = np.linspace(0, 1, GRADIENT_STOPS)[:, None]
    colors = (1 - shares) * read.color("startColor") + shares * read.color("finishColor")
    early, late = (
        tuple(np.abs(read.color(f"{end}ColorVariance")).clip(0, 1).tolist())
        for end in ("start", "finish")
    )
    if any(early + late):  # A colour with no alpha would have no hue left to vary.
        colors[:, 3] = np.maximum(colors[:, 3], 1e-3)
    factors = int(read("blendFuncSource", SRC_ALPHA)), int(read("blendFuncDestination", ONE))
    if factors not in BLENDS:
        read.lost.append(f"blend factors {factors[0]} and {factors[1]}")
    first, last = read.spread("rotationStart"), read.spread("rotationEnd")
    life = sum(_timing(read)["lifetime"]) / 2
    turn = (sum(last) - sum(first)) / 2 / life
    wobble = math.hypot(first[1] - first[0], last[1] - last[0]) / 2 / life
    if read("particleLifespanVariance") and (turn or wobble):
        read.lost.append("rotationEnd, which only a particle of average life reaches")
    end_size = read.size("finishParticleSize")
    return {
        "color": tuple(map(tuple, colors.clip(0, 1).tolist())),
        "color_variance": early if any(early + late) else None,
        "end_color_variance": late if any(early + late) else None,
        "blend": BLENDS.get(factors, "add" if factors[1] == ONE else "alpha"),
        "size": read.size("startParticleSize"),
        "end_size": None if read("finishParticleSize") == -1 else end_size,
        "rotation": first,
        "spin": (turn - wobble, turn + wobble),
        "softness": 1,
        "blend_space": "srgb",
    }


def _texture(read: Settings, folder: Path) -> Any:
    """The embedded picture, or else the path of the named one."""
    if data := read.values.get("textureimagedata"):
        return _embedded(data)
    if name := str(read.values.get("texturefilename", "")).strip():
        # Editors write down the path on the artist's machine, and the file travels alongside.
        written = PureWindowsPath(name)
        for path in (folder / written.as_posix(), folder / written.name):
            if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on overlong names.
                return path
        read.lost.append(f"the texture {brief(name)}, which is not there, so discs are drawn")
    return None


def _times_alpha(image: Any) -> Any:
    """The engines premultiply a texture as they load it, and SRC_ALPHA then does so again."""
    try:
        pixels = read_image(image) if isinstance(image, Path) else image
    except GfxError as error:
        raise GfxError(f"its texture {image.name} {error}") from None
    if pixels.shape[2] % 2 or pixels.dtype.kind != "u":
        return image
    alpha = pixels[..., -1:]
    colors = np.rint(pixels[..., :-1] * (alpha / np.iinfo(pixels.dtype).max))
    return np.dstack([colors.astype(pixels.dtype), alpha])


def _embedded(data: Any) -> np.ndarray:
    too_large = GfxError(
        f"its embedded texture is over the limit of {MAX_TEXTURE_SIDE} pixels a side "
        f"and {MAX_TEXTURE_BYTES >> 20} MiB"
    )
    fault = "is not base64 text"
    try:
        content = data if isinstance(data, bytes) else base64.b64decode(data)
        if content.startswith((b"\x1f\x8b", b"\x78")):
            fault = "is compressed, but the compressed data is corrupt"
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Either gzip or zlib.
            content = inflater.decompress(content, MAX_TEXTURE_BYTES + 1)
        if len(content) > MAX_TEXTURE_BYTES:
            raise too_large
        fault = "is not a PNG, a TIFF or any other known kind of image"
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(io.BytesIO(content)) as image:
            if max(image.size) > MAX_TEXTURE_SIDE:
                raise too_large
            fault = f"is a {image.format} image whose pixels are corrupt or cut short"
            return read_image(image)
    except Exception as error:  # Pillow's decoders meet damage with errors of every type.
        if error is too_large or isinstance(error, PIL.Image.DecompressionBombError):
            raise too_large from None
        raise GfxError(
            f"its embedded texture is damaged: it {fault}. Export the effect again, or delete "
            "the texture's data and put the image beside the file"
        ) from None
