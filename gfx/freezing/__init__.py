"""Hooks that tell PyInstaller what a frozen game needs. It finds them through an entry point."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
