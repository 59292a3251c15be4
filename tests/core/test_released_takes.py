"""A take that release 0.1.0 recorded, beside the poses that it read from it."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.speech import read_speech

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copy(FIXTURES / "version-1.take", tmp_path))


def test_it_shows_the_same_performance(released):
    take, then = read_take(released), np.load(FIXTURES / "version-1-poses.npz")
    assert take.roles == list(then["roles"])
    for role, joints, faces in zip(take.roles, then["joints"], then["faces"]):
        played = performance(take, role, then["times"])
        assert np.abs(played.pose.positions(played.body.joints) - joints).max() < 0.001
        assert np.abs(played.pose.face - faces).max() < 0.005


def test_it_keeps_its_events_and_voices(released):
    events = read_take(released).events
    assert len(events) == 38
    assert ("barman", "gesture", ("last_orders",), "performer") in [event[1:] for event in events]
    assert [line.role for line in read_speech(released)] == ["barman"]
