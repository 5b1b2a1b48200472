"""What holds for every public pass, light, emitter and occluder, whatever their parameters."""

import inspect

import pytest
from catalog import example, public_nodes, shown
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx
from gfx.core.kinds import Number, is_number
from gfx.io.constructors import find_constructor, node_types
from gfx.io.toml_text import toml_value

PUBLIC = {name: cls for name, cls in node_types().items() if hasattr(gfx, name)}
CONSTRUCTORS = [
    *PUBLIC,
    *(
        f"{name}.{method}"
        for name, cls in PUBLIC.items()
        for method, _ in inspect.getmembers(cls, inspect.ismethod)
        if not method.startswith("_")
    ),
]
WORDS = ["a", "b", "none", "red", "", "x.png", "x.npy", "x.frag", "x\0.png", "Light", "Solid"]
VALUES = st.recursive(
    st.integers(-2, 5)
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.sampled_from(WORDS)
    | st.dates(),
    lambda values: (
        st.lists(values, max_size=4)
        | st.dictionaries(
            st.sampled_from(["keys", "ease", "loop", "type", "0", "position"]), values
        )
    ),
    max_leaves=8,
)


@settings(max_examples=150)
@given(st.sampled_from(CONSTRUCTORS), st.data())
def test_any_values_load_or_raise_a_gfx_error(tmp_path, name, data):
    constructor = find_constructor(name, tmp_path)
    keys = st.sampled_from([*constructor.own_keys, *constructor.cls.params])
    table = {"type": name} | {key: "a" for key in ["source"] if key in constructor.cls.params}
    table |= data.draw(st.dictionaries(keys, VALUES, max_size=3))
    path = tmp_path / "scene.toml"
    path.write_text(f'output = "a"\na.type = "Solid"\nb = {toml_value(table).as_string()}\n')
    try:
        assert isinstance(gfx.load(path).output, gfx.Solid)
    except gfx.GfxError as error:
        assert "scene.toml:" in str(error)


def moving(node):
    """Gives the first plain number that can move a little some keyframes."""
    for name, declared in node.params.items():
        value = vars(node)[name]
        if type(declared) is Number and is_number(value) and declared.low <= 0.8 * value != 0:
            setattr(node, name, gfx.Keyframes({0: value, 2: 0.8 * value}, "smooth", "pingpong"))
            break
    return node


@pytest.mark.parametrize("cls", public_nodes(), ids=lambda cls: cls.__name__)
def test_file_gives_the_same_pixels_as_python(renderer, tmp_path, cls):
    scene = shown(moving(example(cls)))
    gfx.save(scene, tmp_path / "scene.toml")
    expected = renderer.render(scene, 0.5).array()
    assert (
        renderer.render(gfx.load(tmp_path / "scene.toml").output, 0.5).array() == expected
    ).all()


@pytest.mark.parametrize("cls", [gfx.Particles, gfx.Trails], ids=lambda cls: cls.__name__)
def test_range_of_frames_equals_the_same_frames_of_a_whole_run(tmp_path, cls):
    def record(folder, frames):
        light = gfx.Light(gfx.Keyframes({0: (0, 0), 1: (64, 48)}), 9)
        scene = example(cls, source=gfx.Lighting(gfx.Solid("white"), lights=[light]))
        files = gfx.record(
            scene, tmp_path / folder / "##.png", 1, fps=12, size=(64, 48), frames=frames
        )
        return {path.name: path.read_bytes() for path in files}

    part = record("part", slice(8, 11))
    assert list(part) == ["08.png", "09.png", "10.png"] and len(set(part.values())) == 3
    assert part.items() <= record("whole", slice(None)).items()
