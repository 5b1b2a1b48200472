from pathlib import Path

import pytest

import gfx
from gfx.core.files import read_text, replacing


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("ha")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.txt", "old")]


def test_work_is_kept_if_the_old_file_is_open_on_windows(tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    (tmp_path / "a.mp4").write_text("old")
    for number in (2, 3):
        kept = rf"open in another program.*kept as .*a \({number}\)\.mp4"
        with pytest.raises(gfx.GfxError, match=kept), replacing(tmp_path / "a.mp4") as partial:
            partial.write_text(f"take {number}")
    files = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert files == {"a.mp4": "old", "a (2).mp4": "take 2", "a (3).mp4": "take 3"}


def test_a_folder_is_refused_before_any_work(tmp_path):
    with pytest.raises(gfx.GfxError, match="is a folder"), replacing(tmp_path):
        pytest.fail("the block ran")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(gfx.GfxError, match="nowhere"), replacing(tmp_path / "nowhere/a") as partial:
        partial.write_text("")


def test_text_reads_the_same_with_a_byte_order_mark_and_crlf(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffcafé\r\nx".encode())
    assert read_text(tmp_path / "a") == "café\nx"
