"""Whether the `tweak` extra, which the panel needs, is installed."""

from importlib.util import find_spec

HOW_TO_GET = 'The panel needs Dear ImGui: pip install "gfx2d[tweak]"'


def has_panel() -> bool:
    return find_spec("imgui_bundle") is not None
