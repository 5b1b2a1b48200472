import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references.splines import flatten

import gfx

SQUARE = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
KNOTS = st.lists(st.tuples(*[st.integers(-50, 50)] * 2), min_size=2, max_size=8)


def test_a_polyline_moves_evenly_from_point_to_point():
    line = flatten(gfx.polyline([(0, 0), (4, 0), (4, 8)]), 2)
    assert line == pytest.approx(np.array([(0, 0), (2, 0), (4, 0), (4, 4), (4, 8)]))


def test_quadratics_are_the_same_curves_as_cubics():
    x, y = flatten(gfx.quadratics([(0, 0), (1, 0), (2, 4), (3, 8), (4, 16)]), 8).T
    assert y == pytest.approx(x**2)


@given(KNOTS, st.booleans())
def test_a_smooth_path_passes_through_its_points_without_a_corner(knots, closed):
    path = gfx.smooth_path(knots, closed).view(complex)[:, 0]
    assert path[::3][: len(knots)].tolist() == [complex(*knot) for knot in knots]
    leaving, arriving = path[1::3] - path[:-1:3], path[3::3] - path[2::3]
    turns = np.roll(leaving, -1) * arriving.conj()
    assert turns[: None if closed else -1] == pytest.approx(
        abs(turns[: None if closed else -1]), abs=1e-6
    )


def test_a_closed_smooth_path_is_as_symmetric_as_its_points():
    path = gfx.smooth_path(SQUARE, closed=True).view(complex)[:, 0]
    assert path[-1] == path[0]
    assert path[3:] == pytest.approx(path[:-3] * 1j)


@pytest.mark.parametrize("helper", [gfx.polyline, gfx.quadratics, gfx.smooth_path])
def test_helpers_take_many_paths_and_name_bad_ones(helper):
    both = np.array([SQUARE[:3], SQUARE[1:] * 5])
    assert np.array_equal(helper(both), [helper(path) for path in both])
    for bad in (
        [(0, 0)],
        [(0, 0), (1, np.inf), (2, 2)],
        SQUARE[:3] * 1e200,
        np.zeros((3, 3)),
        "zigzag",
    ):
        with pytest.raises(gfx.GfxError, match=f"{helper.__name__}: points=.*finite points"):
            helper(bad)


def test_quadratics_need_an_odd_number_of_points():
    with pytest.raises(gfx.GfxError, match=r"2k\+1 points, not 4"):
        gfx.quadratics(SQUARE)
