import pytest
from puppet import SIZE, Direct

import gfx


@pytest.fixture
def play(renderer, tmp_path, monkeypatch):
    """`play(scene)` gives a puppet, whose `do` runs a script. Frames are laid out, not drawn."""
    monkeypatch.chdir(tmp_path)
    panels = []

    def play(scene, size=SIZE):
        renderer.resize(size)
        panel = gfx.Panel(scene)
        panels.append(panel)
        puppet = Direct(monkeypatch.setattr)
        puppet.layout, puppet.panel = panel._layout, panel
        panel.render(renderer, 0)

        def do(script):
            for _ in script:
                puppet.layout.build(size)

        puppet.do = do
        do(range(2))
        return puppet

    yield play
    for panel in panels:
        panel.close()
