"""What differs on Windows and macOS, as far as Linux can stand in for them."""

import os
import selectors
import socket
from contextlib import ExitStack

import pytest
from serving import theater
from virtual_theater.animations.bvh.exporting import role_path
from virtual_theater.rehearsal.server import windows
from virtual_theater.storyboards.folders import is_same_file

pytestmark = pytest.mark.once


def test_sockets_past_one_batch_are_all_watched(monkeypatch):
    monkeypatch.setattr(windows, "_AT_ONCE", 3)
    with ExitStack() as closing, windows.BatchSelector() as selector:
        pairs = [[closing.enter_context(end) for end in socket.socketpair()] for _ in range(8)]
        for number, (ours, _) in enumerate(pairs):
            selector.register(ours, selectors.EVENT_READ, number)
        assert selector.select() == []
        for number in (0, 4, 7):
            pairs[number][1].send(b"!")
        both = selectors.EVENT_READ | selectors.EVENT_WRITE
        selector.modify(pairs[4][0], both, 4)
        ready = {key.data: events for key, events in selector.select(1)}
        assert ready == {0: selectors.EVENT_READ, 4: both, 7: selectors.EVENT_READ}


def test_a_role_named_like_a_windows_device_gets_a_file(tmp_path):
    assert [role_path(tmp_path, role, False).name for role in ("con", "conor")] == ["con_.bvh", "conor.bvh"]


def test_a_file_is_known_under_another_name(tmp_path):
    (play := tmp_path / "play.blend").touch()
    (tmp_path / "Play.blend").hardlink_to(play)
    assert is_same_file(play, str(tmp_path / "Play.blend"))
    assert not is_same_file(play, "") and not is_same_file(tmp_path / "new.blend", str(play))


def test_output_in_a_windows_code_page_keeps_every_letter(tmp_path):
    done = theater("bvh", "wave", tmp_path / "привет.bvh", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Wrote привет.bvh" in done.stdout, done.stderr
