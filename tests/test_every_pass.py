"""What holds for every pass, and for every light, emitter and occluder in one."""

import gc
import math
import random
from pathlib import Path

import numpy as np
import pytest
from catalog import example, public_nodes, settings, shown, switches

import gfx
from gfx.core.arrays import Numbers
from gfx.core.kinds import Number, Whole
from gfx.gpu.pool import IDLE_FRAMES

every_node = pytest.mark.parametrize("cls", public_nodes(), ids=lambda cls: cls.__name__)
TIME = 0.5


def is_finite(renderer, node):
    return bool(np.isfinite(renderer.render(shown(node), TIME).linear()).all())


def idle_bytes(renderer):
    gc.collect()
    plain = gfx.Solid()
    for _ in range(IDLE_FRAMES + 2):
        renderer.render(plain, 0)
    return renderer.stats.gpu_bytes


@every_node
def test_any_size_and_a_clear_input_give_finite_pixels_and_leak_nothing(renderer, cls):
    before = idle_bytes(renderer)
    if "source" in cls.params:
        assert is_finite(renderer, example(cls, source=gfx.Solid("transparent")))
    for size in [(1, 1), (333, 777), (64, 48)]:
        renderer.resize(size)
        assert is_finite(renderer, example(cls)), size
    assert idle_bytes(renderer) == before


@every_node
def test_the_ends_of_each_range_give_finite_pixels_or_a_clear_error(renderer, cls):
    faults = []
    for name, declared in cls.params.items():
        for value in settings(declared, lambda p: (p.low, p.high)):
            try:
                if not is_finite(renderer, example(cls, **{name: value})):
                    faults.append((name, value))
            except gfx.GfxError as error:
                # A stated limit, or a clash with another parameter.
                if isinstance(error, gfx.ShaderError) or not isinstance(error, ValueError):
                    faults.append((name, value, str(error)))
    assert faults == []


@every_node
def test_its_features_work_alone_and_in_any_mix(renderer, cls):
    """With `--pretend-gpu`, this puts each variant of its shaders through a strict linker."""
    choices = {name: values for name, p in cls.params.items() if (values := switches(p))}
    mixes = [{name: value} for name, values in choices.items() for value in values]
    rng = random.Random(0)
    for chance in (1, 0.8, 0.5, 0.5):
        chosen = [name for name in choices if rng.random() < chance]
        mixes.append({name: rng.choice(choices[name]) for name in chosen})
    for mix in mixes:
        try:
            scene = shown(example(cls, **mix))
        except ValueError:  # These clash.
            continue
        assert is_finite(renderer, scene), mix
        if isinstance(scene, gfx.Lighting | gfx.FieldOfView | gfx.Perlin | gfx.Worley):
            assert np.isfinite(renderer.sample(scene, [(50, 24)])).all(), mix


@every_node
def test_every_parameter_has_help_and_every_number_a_slider(cls):
    for name, declared in cls.params.items():
        assert declared.doc, name
        if isinstance(declared, Number | Numbers | Whole) and name != "seed":
            low, high = declared.slider
            assert declared.low <= low < high <= declared.high and math.isfinite(high - low), name


@every_node
def test_a_half_float_target_shows_the_same_picture(renderer, cls, monkeypatch):
    scene = shown(example(cls))
    pictures = []
    for color_format in ("f4", "f2"):
        monkeypatch.setattr(renderer._device, "color_format", color_format)
        renderer.refresh()
        pictures.append(renderer.render(scene, TIME).linear())
    assert pictures[1] == pytest.approx(pictures[0], rel=0.02, abs=0.01)


def test_passes_reach_the_gpu_through_the_canvas_alone():
    folder = Path(gfx.__file__).parent
    files = [
        file for part in ("passes", "world", "custom") for file in (folder / part).rglob("*.py")
    ]
    assert files
    assert not [file.name for file in files if "canvas.device" in file.read_text()]
