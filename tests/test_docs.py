"""The manual's examples run, and its pictures are what they draw."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PICTURE = re.compile(r"^# Picture: (\S+)\n\Z", re.MULTILINE)
LINK = re.compile(r"\]\(([^)#:]+)(?:#[^)]*)?\)")


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=name
)
def test_examples_run(page, renderer, gfx_golden, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    renderer.resize((640, 360))
    text, namespace = page.read_text("utf-8"), {"__name__": __name__}
    for example in EXAMPLE.finditer(text):
        # Blank lines in front, so that a traceback gives the line of the page.
        code = "\n" * text.count("\n", 0, example.start(1)) + example[1]
        exec(compile(code, page, "exec"), namespace)
        if picture := PICTURE.search(example[1]):
            frame = renderer.render(namespace["scene"], time=2)
            gfx_golden(frame, page.parent / picture[1])


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    assert [link for link in LINK.findall(prose) if not (page.parent / link).exists()] == []


def test_the_reference_is_current():
    generate = runpy.run_path(ROOT / "docs/make_reference.py")["reference"]
    current = (ROOT / "docs/reference.md").read_text("utf-8")
    assert current == generate(), "run python docs/make_reference.py"
