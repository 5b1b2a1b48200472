import copy
import gc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gfx
from gfx.gpu.canvas import Canvas
from gfx.world import masks, solids
from gfx.world.tree import nearby_order

WHITE = gfx.Solid("white")


@pytest.fixture
def written(monkeypatch):
    """The bytes of each write to a store."""
    sizes, write = [], Canvas.write

    def counted(canvas, texture, pixels, *corner):
        sizes.append(pixels.nbytes)
        write(canvas, texture, pixels, *corner)

    monkeypatch.setattr(Canvas, "write", counted)
    return sizes


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_any_run_of_edits_gives_the_picture_of_a_fresh_scene(renderer, seed):
    rng = np.random.default_rng(seed)

    def crate():
        return gfx.Occluder.box(*(rng.integers(0, 8, 2) * 8).tolist(), 8, 16)

    grid = rng.random((40, 40)) < 0.1
    walls = [gfx.Occluder.from_grid(grid, 2), *(crate() for _ in range(8))]
    scene = gfx.Lighting(WHITE, [gfx.Light((30.5, 21), size=3), gfx.Sun(size=1)], walls)
    # They pose the store at other times than the frame's.
    unseen = gfx.Particles(scene, [gfx.Emitter((9, 9), rate=2, opacity=0, occluders=walls)])
    shown = unseen if seed % 2 else scene
    edits = [
        lambda wall: setattr(wall, "position", crate().position),
        lambda wall: setattr(wall, "position", lambda time: (4 + 8 * time, 24)),
        lambda wall: setattr(wall, "rotation", 30),
        lambda wall: setattr(wall, "enabled", not wall.enabled),
        lambda wall: setattr(wall, "layers", int(rng.integers(3))),
        lambda wall: walls.insert(0, crate()),
        lambda wall: walls.remove(wall),
        lambda wall: walls.append(wall),
        lambda wall: walls.reverse(),
        lambda wall: setattr(wall, "enabled", lambda time: time % 2 < 1),
        lambda wall: grid.__setitem__((rng.integers(24), rng.integers(16, 40)), True),
        lambda wall: setattr(scene, "occluders", walls[1:]),
        lambda wall: setattr(scene, "occluders", walls),
    ]
    for time in np.arange(6) / 2.3:
        for edit in rng.choice(edits, rng.integers(3)):
            edit(walls[rng.integers(len(walls))]) if walls else None
        picture = renderer.render(shown, time).linear()
    renderer._states.clear()
    assert picture == pytest.approx(renderer.render(copy.deepcopy(scene), time).linear(), abs=3e-3)


def test_passes_share_one_store_and_a_move_uploads_little(renderer, written):
    crate = gfx.Occluder.box(5, 5, 4, 4)
    walls = [gfx.Occluder.from_grid(np.random.default_rng(0).random((200, 200)) < 0.1, 8), crate]
    lamps = [gfx.Light((20, 20), 30)]
    scene = gfx.FieldOfView(
        gfx.Fog(gfx.Lighting(WHITE, lamps, walls), lamps, [*walls]), (9, 9), walls
    )
    renderer.render(scene)
    assert sum(size > 100_000 for size in written) == 1
    for x in range(4):
        written.clear()
        crate.position = (x, 0)
        renderer.render(scene)
    assert written == [16 * 1024]
    for x in range(2):
        written.clear()
        renderer.render(scene, camera=gfx.Camera((x, 0)))
    assert written == []


def test_an_edited_tile_is_traced_with_its_neighbours_only(renderer, monkeypatch):
    grid = np.zeros((200, 200), bool)
    grid[::5, ::5] = True
    scene = gfx.Lighting(WHITE, [gfx.Light((4, 20))], [gfx.Occluder.from_grid(grid, 8)], "black")
    assert renderer.render(scene).linear()[20, 30, 0] > 0.5
    traced, trace = [], masks.trace
    monkeypatch.setattr(masks, "trace", lambda cells: traced.append(cells.size) or trace(cells))
    grid[2, 2] = True
    assert renderer.render(scene).linear()[20, 30, 0] == 0
    assert traced == [masks.CHUNK**2]


def test_what_has_stopped_moving_stops_costing(renderer, written):
    crates = [gfx.Occluder.box(x, 30, 1, 1) for x in range(400)]
    scene = gfx.Lighting(WHITE, [gfx.Light((20, 20), 9)], crates)
    for frame in range(20):
        written.clear()
        for crate in crates if frame < 3 else crates[:1]:
            crate.rotation = frame
        renderer.render(scene)
    assert written == [16 * 1024]


def test_a_door_on_a_function_of_time_takes_no_more_memory_and_a_store_is_freed(renderer):
    renderer.render(WHITE)
    empty = renderer.stats.gpu_bytes
    door = gfx.Occluder.box(0, 0, 4, 20, position=lambda time: (30, time))
    scene, used = gfx.Lighting(WHITE, [gfx.Light((20, 20))], [door]), set()
    for time in range(30):
        renderer.render(scene, time)
        used.add(renderer.stats.gpu_bytes if time > 12 else 0)
    assert len(used) == 2
    del scene
    gc.collect()
    for _ in range(20):
        renderer.render(gfx.Solid("white"))
    assert renderer.stats.gpu_bytes < empty + 200_000


def test_too_many_edges_are_refused_and_the_scene_works_again_without_them(renderer, monkeypatch):
    monkeypatch.setattr(solids, "MAX_TEXELS", 4096)
    walls = [gfx.Occluder.box(10, 0, 4, 40)]
    scene = gfx.Lighting(WHITE, [gfx.Light((4, 20))], walls, "black")
    before = renderer.render(scene).array()
    walls.append(gfx.Occluder.from_grid(np.indices((60, 60)).sum(axis=0) % 2, 1))
    with pytest.raises(gfx.GfxError, match="edges are too many"):
        renderer.render(scene)
    walls.pop()
    assert (renderer.render(scene).array() == before).all()


@given(st.integers(0, 300))
def test_nearby_points_are_put_together(count):
    points = np.random.default_rng(count).random((count, 2))
    assert sorted(nearby_order(points)) == list(range(count))
    lattice = np.random.default_rng(count).permutation(np.indices((16, 16)).reshape(2, -1).T)
    assert np.ptp(lattice[nearby_order(lattice)].reshape(16, 16, 2), axis=1).max() == 3
