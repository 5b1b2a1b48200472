"""Prints pip constraints that pin each dependency to the lowest version in pyproject.toml."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = [names for extra, names in project["optional-dependencies"].items() if extra != "dev"]
for requirements in (project["dependencies"], *extras):
    for requirement in requirements:
        if lowest := re.match(r"([\w.-]+)>=([\w.]+)", requirement):
            print(f"{lowest[1]}=={lowest[2]}")
