import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references import splines as reference

import gfx
from gfx.core.node import Node
from gfx.core.paths import Paths, evaluate, flatten

ARCH = [(0, 0), (0, 8), (8, 8), (8, 0)]
TWO = [*ARCH, (8, -8), (16, -8), (16, 0)]


class Holder(Node):
    points: Paths = gfx.required(doc="Paths.")


def checked(points, time=0):
    return Holder(points).at(time).points


def test_paths_of_any_lengths_become_one_run_of_cubics():
    paths = checked([ARCH, TWO, np.add(ARCH, 1)])
    assert paths.counts.tolist() == [1, 2, 1]
    assert paths.owners.tolist() == [0, 1, 1, 2]
    assert paths.firsts.tolist() == [0, 1, 3]
    assert np.array_equal(paths.cubics, [ARCH, TWO[:4], TWO[3:], np.add(ARCH, 1)])


@pytest.mark.parametrize(
    ("points", "counts"),
    [
        (TWO, [2]),
        (np.array([ARCH, TWO], object), [1, 2]),
        (np.zeros((3, 7, 2)), [2, 2, 2]),
        ([], []),
        (np.zeros((0, 4, 2)), []),
    ],
)
def test_one_path_an_array_of_them_and_none_are_accepted(points, counts):
    paths = checked(points)
    assert paths.counts.tolist() == counts
    assert paths.cubics.shape == (sum(counts), 4, 2)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (np.zeros((2, 5, 2)), r"3k\+1.*not of shape \(2, 5, 2\)"),
        (np.zeros((2, 4, 3)), r"not of shape \(2, 4, 3\)"),
        (np.zeros((2, 1, 2)), r"not of shape \(2, 1, 2\)"),
        ([ARCH, TWO[:6]], r"path 1 is of shape \(6, 2\)"),
        ([[*ARCH[:3], (np.nan, 0)]], r"finite numbers; \[0, 3, 0\] is nan"),
        ([TWO, [*ARCH[:3], (np.inf, 0)]], r"\[3, 0\] is inf, in path 1"),
        ([[*ARCH[:3], (10**400, 0)]], r"3k\+1"),
        ([[*ARCH[:2], (1, 2, 3), (4,)]], r"3k\+1"),
        ([ARCH, 5], r"path 1 is of shape \(\)"),
        ("curve", r"3k\+1"),
        (None, r"3k\+1"),
    ],
)
def test_a_wrong_shape_or_point_is_named(points, message):
    with pytest.raises(gfx.GfxError, match=f"Holder: points=.*{message}"):
        Holder(points)


def test_edits_to_a_list_of_arrays_show_and_nothing_else_does():
    arrays = [np.array(ARCH), np.array(TWO, "f4")]
    holder = Holder(arrays)
    assert holder.at(0) is holder.at(1)
    arrays[1][4] = 5
    assert holder.at(0).points.cubics[2, 1].tolist() == [5, 5]
    arrays[:] = np.split(np.concatenate(arrays), [7])  # The same points, cut elsewhere.
    assert holder.at(0).points.counts.tolist() == [2, 1]
    arrays.append(np.zeros((4, 3)))
    with pytest.raises(gfx.GfxError, match=r"path 2 is of shape \(4, 3\)"):
        holder.at(0)


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, lambda a: np.array(a)[::-1]])
def test_an_array_that_is_edited_or_replaced_shows_in_any_layout(form):
    arrays = [form(np.array(path, float)) for path in (ARCH, TWO)]
    for holder in (Holder(arrays), Holder(lambda time: arrays)):
        assert holder.at(0) is holder.at(1)
        arrays[0][2, 1] += 1
        assert np.array_equal(holder.at(0).points.cubics[0], arrays[0])
        arrays[0] = arrays[0] + 1
        assert np.array_equal(holder.at(0).points.cubics[0], arrays[0])


def test_keyframes_mix_paths_of_one_shape():
    keys = gfx.Keyframes({0: [ARCH, TWO], 2: [np.add(ARCH, 4), TWO]})
    assert np.array_equal(checked(keys, time=1).cubics[0], np.add(ARCH, 2))
    with pytest.raises(gfx.GfxError, match="one shape"):
        Holder(gfx.Keyframes({0: [ARCH, TWO], 2: [TWO, ARCH]}))


def test_a_cubic_is_evaluated_at_shared_or_its_own_parameters():
    cubics = checked(TWO).cubics
    assert evaluate(cubics, [0, 0.5, 1])[0].tolist() == [[0, 0], [4, 6], [8, 0]]
    assert evaluate(cubics, [[1], [0.5]]).tolist() == [[[8, 0]], [[12, -6]]]


def test_edits_to_nested_lists_show_and_nothing_else_does():
    lists = [[list(point) for point in path] for path in (ARCH, TWO)]
    for holder in (Holder(lists), Holder(lambda time: lists)):
        assert holder.at(0) is holder.at(1)
        lists[1][4][0] += 1
        assert holder.at(0).points.cubics[2, 1].tolist() == lists[1][4]
    lists[1][4] = ["1", "2"]
    with pytest.raises(gfx.GfxError, match="in path 1"):
        holder.at(0)


@given(st.lists(st.integers(-50, 50), min_size=14, max_size=14), st.floats(0.01, 1))
def test_flattened_paths_stay_within_the_tolerance(numbers, tolerance):
    path = np.reshape(numbers, (7, 2))
    points, counts = flatten(checked([ARCH, path]), tolerance)
    line = points[counts[0] :]
    assert len(line) == counts[1]
    assert np.array_equal(line[[0, -1]], path[[0, -1]])
    assert reference.distances(line, reference.flatten(path, 300)).max() < 0.01
    if (
        len(line) > 3
        and min(map(np.linalg.matrix_rank, np.diff(checked(path).cubics, axis=1))) == 2
    ):
        assert reference.distances(reference.flatten(path), line).max() <= tolerance + 1e-3


def test_a_point_along_paths_skips_the_jumps_between_them():
    paths = [gfx.polyline([(0, 0), (10, 0)]), [(50, 0), (50, 0), (50, 1), (50, 30)]]
    expected = [(0, 0), (0, 0), (4, 0), (10, 0), (50, 10), (50, 30), (50, 30)]
    shares = [-1, 0, 0.1, 0.25, 0.5, 1, 2]
    assert gfx.point_along(paths, shares) == pytest.approx(np.array(expected), abs=1e-4)
    line = reference.flatten(TWO, 500)
    assert gfx.point_along(TWO, 0.3) == pytest.approx(reference.between(line, 0, 0.3)[-1], abs=0.01)
    assert gfx.point_along(np.ones((4, 2)), 0.5) == pytest.approx([1, 1])


@pytest.mark.parametrize(("points", "share"), [([], 0), (ARCH[:3], 0), (ARCH, np.nan), (ARCH, "a")])
def test_point_along_names_a_mistake(points, share):
    with pytest.raises(gfx.GfxError, match="point_along: "):
        gfx.point_along(points, share)
