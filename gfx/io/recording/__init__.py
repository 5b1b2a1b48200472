"""Writing a stretch of a scene as an animation, a video, numbered pictures or a sprite sheet."""

from gfx.io.recording.formats import is_recording
from gfx.io.recording.recorder import Sampling, record, save_still
from gfx.io.recording.result import Recording

__all__ = ["Recording", "Sampling", "is_recording", "record", "save_still"]
