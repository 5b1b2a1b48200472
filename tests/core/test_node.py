import copy
import dataclasses
import inspect
import pickle
from typing import Literal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx
from gfx.core import snapshots
from gfx.core.arrays import Colors, Numbers, Points, common_length
from gfx.core.graph import Items, walk
from gfx.core.journal import Journal
from gfx.core.kinds import Choice, Flag, OptionalWhole, Point
from gfx.core.node import TIMED, Node, snapshot


class Lamp(Node):
    position: Point = gfx.required(doc="Where.")
    power: float = gfx.param(1.0, range=(0, 10), doc="How much.")
    count: OptionalWhole = gfx.param(None, range=(1, None), doc="How many.")
    on: Flag = gfx.param(True, doc="Whether.")
    shape: Choice[Literal["round", "f2-f1"]] = gfx.param("round", doc="Which.")


class Room(Node):
    lamps: Items[Lamp] = gfx.param((), doc="Its lamps.")


class Swarm(Node):
    position: Points = gfx.required(doc="Where.")
    size: Numbers = gfx.param(1.0, range=(0, None), doc="How big.")
    color: Colors = gfx.param("white", doc="What colour.")

    def validate(self):
        common_length(self)


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [
        ("power", 11, "from 0 to 10"),
        ("power", float("nan"), "finite number"),
        ("power", "3", "finite number"),
        ("power", True, "finite number"),
        ("power", None, "finite number"),
        ("count", 1.5, "whole number of at least 1"),
        ("on", "yes", "True or False"),
        ("position", (1, 2, 3), "two finite numbers"),
        ("position", (0, float("inf")), "two finite numbers"),
        ("position", "xy", "two finite numbers"),
        ("shape", "rond", "Did you mean 'round'"),
    ],
)
def test_a_bad_value_names_node_parameter_value_and_rule_and_changes_nothing(name, value, allowed):
    lamp = Lamp((0, 0))
    before = lamp.at(0)
    for mistake in (
        lambda: Lamp(**{"position": (0, 0), name: value}),
        lambda: setattr(lamp, name, value),
    ):
        with pytest.raises(gfx.GfxError, match=allowed) as caught:
            mistake()
        assert isinstance(caught.value, ValueError)
        assert f"Lamp: {name}={value!r}" in str(caught.value)
    assert lamp.at(0) is before


def test_a_misspelt_name_suggests_the_right_one():
    lamp = Lamp((0, 0))
    for mistake in (
        lambda: Lamp((0, 0), powr=1),
        lambda: setattr(lamp, "powr", 1),
        lambda: lamp.powr,
    ):
        with pytest.raises(gfx.GfxError, match="Did you mean 'power'"):
            mistake()
    assert not hasattr(lamp, "powr")


def test_missing_repeated_and_surplus_arguments_are_refused():
    with pytest.raises(gfx.GfxError, match="needs 'position'"):
        Lamp()
    with pytest.raises(gfx.GfxError, match="'position' twice"):
        Lamp((0, 0), position=(1, 1))
    with pytest.raises(gfx.GfxError, match="at most 5"):
        Lamp(*range(6))


def test_a_node_keeps_what_it_was_given_and_a_snapshot_what_that_means():
    lamp = Lamp(lambda t: (t, 2 * t), shape="F2 F1")
    assert callable(lamp.position)
    assert (lamp.at(3).position, lamp.at(3).shape) == ((3, 6), "f2-f1")
    assert lamp.at(3).origin is lamp


def test_a_function_is_checked_when_it_is_called_and_not_before():
    lamp = Lamp((0, 0), power=lambda t: t)
    with pytest.raises(ValueError, match="power=12"):
        lamp.at(12)
    assert lamp.at(4).power == 4


@pytest.mark.parametrize("name", ["position", "power"])
def test_a_function_that_does_not_take_the_time_is_refused_at_once(name):
    with pytest.raises(gfx.GfxError, match=f"{name}=.*must take the time"):
        setattr(Lamp((0, 0)), name, lambda: 1)


def test_a_snapshot_lasts_until_something_changes():
    spot = [1, 2]
    room = Room([Lamp(spot), Lamp(lambda t: (min(t, 1), 0))])
    first = room.at(1)
    assert room.at(2) is first
    spot[0] = 5
    assert room.at(2).lamps[0].position == (5, 2)
    assert room.at(2).lamps[1] is first.lamps[1]
    assert first.lamps[0].position == (1, 2)


def test_setting_the_same_value_again_is_no_change():
    lamp = Lamp((1, 2))
    before = lamp.at(0)
    lamp.position, lamp.power = (1.0, 2.0), 1
    assert lamp.at(0) is before


def test_a_list_of_nodes_can_be_edited_in_place_even_the_default():
    room, other = Room(), Room()
    room.lamps.append(Lamp((0, 0)))
    assert (len(room.at(0).lamps), len(other.at(0).lamps)) == (1, 0)
    room.lamps.append("candle")
    with pytest.raises(ValueError, match="only Lamp, not 'candle'"):
        room.at(0)


@pytest.mark.parametrize("points", [np.zeros((4, 2)), np.zeros((4, 6), "f4")[:, ::3]])
def test_arrays_edited_in_place_are_seen_and_snapshots_keep_their_own(points):
    swarm = Swarm(points)
    before = swarm.at(0)
    assert swarm.at(1) is before
    points[3, 1] = 7
    assert (swarm.at(1).position[3, 1], before.position[3, 1]) == (7, 0)
    assert swarm.at(1).size is before.size


def test_a_read_only_array_is_not_watched_unless_it_is_a_view():
    points = np.zeros((4, 2))
    view, locked = points[:], points.copy()
    view.flags.writeable = locked.flags.writeable = False
    assert Swarm.params["position"].bind(locked)[1] is None
    swarm = Swarm(view)
    points[0, 0] = 3
    assert swarm.at(0).position[0, 0] == 3


def test_bad_arrays_name_the_culprit():
    with pytest.raises(ValueError, match=r"\[1, 0\] is nan"):
        Swarm([(0, 0), (np.nan, 0)])
    with pytest.raises(ValueError, match=r"shape \(2, 3\)"):
        Swarm(np.zeros((2, 3)))
    with pytest.raises(ValueError, match="position has 2, size has 3"):
        Swarm(np.zeros((2, 2)), size=[1, 2, 3])


def test_clashing_values_are_refused_at_once_even_over_a_moving_source():
    moving = gfx.Ramp(gfx.Solid(lambda t: pytest.fail("called before any frame")))
    with pytest.raises(ValueError, match="width has 3 entries"):
        gfx.Splines(moving, np.zeros((2, 4, 2)), width=[1, 2, 3])


def test_help_shows_the_parameters():
    assert list(inspect.signature(Lamp).parameters) == [*Lamp.params, "name"]
    assert inspect.signature(Lamp).parameters["power"].default == 1


def test_colours_come_singly_in_lists_and_in_arrays():
    expected = [[1, 0, 0, 1], [0, 0, 1, 1]]
    for colors in (["red", (0, 0, 255)], np.array([[255, 0, 0], [0, 0, 255]])):
        assert Swarm(np.zeros((2, 2)), color=colors).at(0).color.tolist() == expected
    assert Swarm(np.zeros((3, 2)), color=(255, 0, 0)).at(0).color.tolist() == expected[0]


def test_nodes_are_dataclasses_that_copy_and_pickle():
    lamp = Lamp((1, 2), power=3)
    assert dataclasses.replace(lamp, power=4).position == (1, 2)
    for twin in (
        copy.copy(lamp),
        copy.deepcopy(lamp),
        pickle.loads(pickle.dumps(gfx.Camera((1, 2)))),
    ):
        assert twin.origin is twin
    assert repr(lamp) == "Lamp(position=(1, 2), power=3)"


def test_a_cycle_is_refused_where_it_is_made():
    solid = gfx.Solid()
    ramp = gfx.Ramp(solid)
    top = gfx.Composite(solid, ramp)
    with pytest.raises(gfx.GfxError, match="cycle: Ramp -> Composite -> Ramp"):
        ramp.source = top
    with pytest.raises(gfx.GfxError, match="cycle: Ramp -> Ramp"):
        ramp.source = ramp
    assert list(walk(top)) == [solid, ramp, top]


def test_a_snapshot_names_what_has_changed_since_any_older_one():
    place = [0, 0]
    light = gfx.Light(place, radius=lambda time: min(time, 1))
    first = light.at(0)
    place[0], light.color = 3, "white"
    second = light.at(1)
    light.size = 2
    assert sorted(light.at(2).changed_since(first)) == ["position", "radius", "size"]
    assert light.at(2).changed_since(second) == ["size"]
    assert light.at(2).changed_since(gfx.Light().at(0)) == list(light.params)


EDITS = st.sampled_from(
    [
        *("move", "follow", "drag", "own list", "nudge", "mount", "array", "generator"),
        *("tint", "paint", "mix", "at", "append", "pop", "other frame", *["frame"] * 5),
    ]
)


def where(light):
    return tuple(light.position(0) if callable(light.position) else light.position)


@settings(max_examples=400)
@given(st.lists(st.tuples(EDITS, st.integers(0, 5)), max_size=40), st.sampled_from([2, 1000]))
def test_a_list_is_never_stale_and_names_every_change(monkeypatch, edits, journal):
    monkeypatch.setattr(Journal, "LENGTH", journal)
    lights, place, color = [gfx.Light() for _ in range(6)], [0, 0], [1.0, 1.0, 1.0, 1.0]
    lights.append(lights[0])
    scene, other = gfx.Lighting(gfx.Solid(), lights), gfx.Fog(gfx.Solid(), lights)
    before = scene.at(0).lights
    for step, (edit, index) in enumerate([*edits, ("frame", 0)]):
        light = lights[index % len(lights)]
        if edit in ("move", "follow"):
            light.position = (step, 1) if edit == "move" else place
        elif edit in ("own list", "array", "generator"):
            light.position = {"own list": list, "array": np.array, "generator": iter}[edit]([2, 2])
        elif edit == "mount":
            light.position = lambda time: place
        elif edit == "nudge" and isinstance(light.position, list | np.ndarray):
            light.position[1] += 1
        elif edit == "paint":
            light.color = color
        elif edit == "mix":
            color[3] = step / 64
        elif edit == "drag":
            place[0] = step
        elif edit == "tint":
            light.intensity = step
        elif edit == "at":
            assert light.at(0).position == where(light)
        elif edit == "append":
            lights.append(gfx.Light())
        elif edit == "pop" and len(lights) > 1:
            lights.remove(light)
        elif edit == "other frame":
            assert other.at(0).lights == scene.at(0).lights
        else:
            now = scene.at(0).lights
            assert [each.position for each in now] == [where(each) for each in lights]
            assert now.positions.tolist() == [list(where(each)) for each in lights]
            alphas = [color[3] if each.color is color else 1 for each in lights]
            assert [each.color[3] for each in now] == alphas
            assert [each.intensity for each in now] == [each.intensity for each in lights]
            changes = now.changed_since(before)
            assert (changes is None) == (now.members != before.members)
            if changes is not None:
                moved = {i for i, each in enumerate(now) if each.position != before[i].position}
                assert moved <= set(changes.get("position", ()))
            before = now


def test_the_still_nodes_of_a_list_are_not_looked_at(monkeypatch):
    walls = [gfx.Occluder([(0, 0), (9, 0), (0, 9)], position=[index, 0]) for index in range(100)]
    for wall in walls:
        wall.points = tuple(wall.points)
    scene = gfx.Lighting(gfx.Solid(), occluders=walls)
    scene.at(0)
    before, looked = scene.at(0).occluders, []
    walls[7].rotation = 12
    monkeypatch.setattr(
        snapshots, "snapshot", lambda n, moment: looked.append(n) or snapshot(n, moment)
    )
    assert scene.at(0).occluders.changed_since(before) == {"rotation": [7]}
    assert looked == [walls[7]]
    walls[8].position[1] = 5
    assert scene.at(0).occluders[8].position == (8, 5)


@pytest.mark.parametrize("bad", [[1, "2"], [1, 2, 3], [1], [np.nan, 0], [0, 1e16], [None, 0]])
def test_a_bad_position_is_named_whether_it_is_assigned_or_edited_in_place(bad):
    lights = [gfx.Light([index, 0]) for index in range(3)]
    scene = gfx.Lighting(gfx.Solid(), lights)
    with pytest.raises(gfx.GfxError, match="Light: position="):
        lights[1].position = bad
    for _ in range(3):
        assert scene.at(0).lights[1].position == (1, 0)
    lights[1].position[:] = bad
    for _ in range(2):
        with pytest.raises(gfx.GfxError, match="Light: position="):
            scene.at(0)
    lights[1].position[:] = 7, 8
    assert scene.at(0).lights[1].position == (7, 8)


def test_a_moved_light_takes_no_new_snapshot():
    scene = gfx.Lighting(gfx.Solid(), [light := gfx.Light((0, 0)), gfx.Sun()])
    before = scene.at(0).lights
    assert light.last_snapshot is before[0]
    light.position = 3, 4
    now = scene.at(0).lights
    assert now.taken is before.taken
    assert now.changed_since(before) == {"position": [0]}
    assert now.positions.tolist() == [[3, 4], [0, 0]]
    assert light.last_snapshot is None


def test_a_light_on_a_function_still_notices_its_other_edits():
    light = gfx.Light(lambda t: (t, 0), color=[9, 9, 9])
    scene = gfx.Lighting(gfx.Solid(), [light])
    first, *_, last = (scene.at(time).lights[0] for time in range(5))
    assert last.changed_since(first) == ["position"]
    light.color[:] = 255, 0, 0
    assert scene.at(5).lights[0].color == (1, 0, 0, 1)
    light.radius = lambda t: t
    assert [scene.at(time).lights[0].radius for time in (6, 6, 6, 7)] == [6, 6, 6, 7]


def test_a_new_list_of_the_same_nodes_is_no_change():
    scene = gfx.Lighting(gfx.Solid(), [light := gfx.Light()])
    before, scene.lights = scene.at(0), [light]
    assert scene.at(0) is before


def test_a_list_is_right_about_an_edit_that_only_another_list_has_seen():
    light = gfx.Light(color=[255, 255, 255], radius=lambda t: t)
    level, menu = (gfx.Lighting(gfx.Solid(), [light]) for _ in range(2))
    for _ in range(3):
        level.at(0)
    light.color[1:] = 0, 0
    assert menu.at(0).lights[0].color == (1, 0, 0, 1)
    light.color[1:] = 255, 255
    assert level.at(1).lights[0].color == (1, 1, 1, 1)


def test_taking_up_or_dropping_a_function_is_a_change_even_at_the_same_value():
    scene = gfx.Lighting(gfx.Solid(), [light := gfx.Light((1, 2))])
    for position in (lambda t: (1, 2), (1, 2)):
        before, light.position = scene.at(0).lights, position
        assert scene.at(0).lights.changed_since(before) == {"position": [0], TIMED: [0]}
