import sqlite3
from dataclasses import replace

import numpy as np
import pytest
from serving import BUNDLE, eventually
from virtual_theater.animations.motion import perform
from virtual_theater.animations.state import ACTOR, as_current
from virtual_theater.cli.main import main
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.bundle import Bundle
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.packing import pack, unpack
from virtual_theater.storyboards.speech import speaking_time, subtitles

CUES = {
    5: Command("mrs_hale", "walk", (0.5, 1.0)),
    20: Command("mrs_hale", "gesture", ("wave",)),
    30: Command("mrs_hale", "look", ("ann",)),
    50: Command("", "freeze"),
    60: Command("", "freeze"),
}


def record(recorder, world, steps):
    """Returns Mrs. Hale's joints at each step, as the live view has them."""
    seen = []
    for _ in range(steps):
        recorder.record(world, snapshot.capture(world), world.events)
        world.events = []
        pose = perform(world.actors, np.full(len(world.actors), world.time), world.bodies, world.clips)
        seen.append(pose.positions(world.bodies.joints)[world.rows["mrs_hale"]])
        if world.steps in CUES:
            world.obey(CUES[world.steps])
        if world.steps == 70:
            world.revise(replace(BUNDLE, roles=BUNDLE.roles[1:]))
        world.step()
    return np.array(seen)


@pytest.fixture
def recorded(tmp_path):
    recorder = Recorder(tmp_path, "../A: Play")
    seen = record(recorder, World(BUNDLE), 100)
    recorder.close()
    assert recorder.path.parent == tmp_path
    return recorder.path, seen


def test_a_take_replays_what_was_seen_through_a_freeze_and_a_cast_change(recorded):
    path, seen = recorded
    take = read_take(path)
    played = performance(take, "Mrs. Hale", take.frame_times(60))
    assert np.abs(played.pose.positions(played.body.joints) - seen).max() < 1e-4
    assert np.linalg.norm(seen[-1, 0] - seen[0, 0]) > 0.5
    halfway = performance(take, "mrs_hale", np.array([40.5 / 60]))
    assert np.abs(halfway.pose.root[0] - seen[40:42, 0].mean(axis=0)).max() < 1e-4
    assert len(performance(take, "ann", take.frame_times(24)).pose) == 40


def test_a_disk_that_fills_and_frees_up_loses_nothing(tmp_path):
    recorder, world = Recorder(tmp_path, "Full"), World(BUNDLE)
    recorder._writer.database.execute("PRAGMA max_page_count = 1")
    eventually(lambda: len(record(recorder, world, 10)) and recorder.fault)
    assert "disk" in recorder.fault
    recorder._thread.submit(recorder._writer.database.execute, "PRAGMA max_page_count = 100000").result()
    recorder.close()
    assert sum(len(stretch.snapshots) for stretch in read_take(recorder.path).stretches) == world.steps


def test_other_files_get_a_plain_message(recorded, tmp_path, capsys):
    path, _ = recorded
    (tmp_path / "notes.take").write_text("Not a database at all. " * 20)
    (tmp_path / "empty.take").touch()
    (tmp_path / "cut.take").write_bytes(path.read_bytes()[:9000])
    for name in ("notes.take", "empty.take", "cut.take", "missing.take"):
        assert main(["take", str(tmp_path / name), "--json"]) == 1
        out, error = capsys.readouterr()
        assert not out and name in error and error.count("\n") == 1
    sqlite3.connect(path).execute("PRAGMA user_version = 999").connection.close()
    with pytest.raises(TheaterError, match="newer"):
        read_take(path)


def test_state_from_another_release_keeps_the_fields_that_it_has():
    stored = np.array([((1, 2, 0), 7)], [("position", "f8", 3), ("retired", "i4")])
    state = as_current(stored, ACTOR)
    assert (state["position"].tolist(), state["speed"].tolist()) == ([[1, 2, 0]], [0])


def test_a_bundle_reads_back():
    read = unpack(Bundle, pack(BUNDLE))
    assert (read.plan, read.score, read.roles[1].position) == (BUNDLE.plan, BUNDLE.score, (1, 0, 0))
    assert np.allclose(read.roles[0].body.joints, BUNDLE.roles[0].body.joints)
    with pytest.raises(TheaterError, match="damaged"):
        unpack(Bundle, pack(BUNDLE)[:-30])


def test_subtitles_overlap_only_where_speeches_do():
    long = "A line that takes well over three seconds for anyone to say aloud."
    lines = subtitles(
        [(0, "ann", "Yes."), (0.8, "bob", long), (1.5, "ann", long), (2, "ann", "No."), (9, "bob", "Hm.")]
    )
    assert [line.end for line in lines] == pytest.approx([0.8, 0.8 + speaking_time(long), 2, 3.1875, 10.1875])
