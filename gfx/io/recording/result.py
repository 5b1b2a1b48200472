"""What `record` returns."""

import base64
from collections.abc import Iterable
from html import escape
from pathlib import Path

from gfx.core.camera import Size

MAX_EMBEDDED_BYTES = 30 * 2**20  # More would slow a notebook down.
_BROWSER_TYPES = {
    ".gif": "image/gif",
    ".apng": "image/png",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}


class Recording(list[Path]):
    """The files that were written. In Jupyter it shows itself."""

    def __init__(
        self, files: Iterable[Path], size: Size, length: int, fps: float, columns: int | None
    ) -> None:
        super().__init__(files)
        self.size = size
        """Of one frame, in pixels."""
        self.length = length
        """In frames."""
        self.fps = fps
        self.columns = columns
        """How many frames are in a row of a sprite sheet. Otherwise None."""
        self._first = self[0].resolve()  # The working folder may change.

    def __str__(self) -> str:
        files = self[0] if len(self) == 1 else f"{self[0]} to {self[-1]}"
        frames = f"{self.length} frame{'s' * (self.length > 1)} of {self.size[0]}x{self.size[1]}"
        layout = f", {self.columns} in a row" if self.columns else ""
        return f"{files}: {frames} at {self.fps:g} a second{layout}"

    def _repr_html_(self) -> str:
        """The file, or the first of many, is embedded, so that a shared notebook still has it."""
        file, media = self._first, ""
        kind = _BROWSER_TYPES.get(file.suffix.lower())
        if kind and file.is_file() and file.stat().st_size <= MAX_EMBEDDED_BYTES:
            source = f'src="data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"'
            video = f"<video {source} controls autoplay loop muted playsinline></video>"
            media = video if kind.startswith("video") else f"<img {source}>"
        return f"<figure>{media}<figcaption>{escape(str(self))}</figcaption></figure>"
