"""Writing a stretch of a scene as an animation, a video, numbered pictures or a sprite sheet."""

from gfx.io.recording.formats import check_still, is_recording
from gfx.io.recording.recorder import record
from gfx.io.recording.result import Recording

__all__ = ["Recording", "check_still", "is_recording", "record"]
