"""Shows PyInstaller where gfx is, which it cannot see in an editable install."""

from pathlib import Path


def pre_find_module_path(api):
    api.search_dirs = [str(Path(__file__).parents[3])]
