"""A rehearsal outlasts its server and its disk."""

import os
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phoning import calling
from serving import BUNDLE, eventually
from staging import chair, piece
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.keeping import keeper as keeping
from virtual_theater.rehearsal.takes import journal, ring
from virtual_theater.rehearsal.takes import recorder as recording
from virtual_theater.rehearsal.takes.reading import read_events, read_take
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.ground_plan import GroundPlan
from virtual_theater.storyboards.scripts.fountain import parse

SCRIPT = "ANN\n[[light night]] First.\n\nMRS. HALE\nSecond.\n\nANN\nThird.\n"
PIECES = (chair("chair", 1.0, 0.0), piece("bell", "prop", -1.0, -0.5, (0.1, 0.1, 0.1), z=0.9))
PLAY = replace(BUNDLE, plan=GroundPlan(pieces=PIECES), looks=("night",), score=score(parse(SCRIPT)))


class Director:
    def __init__(self, folder):
        self.keeper, self.status, self.heard = keeping.Keeper(PLAY, folder, 0, 0), {}, []

    def command(self, role, verb, *values):
        self.keeper.link.send({"type": "command", "role": role, "verb": verb, "values": values})

    def until(self, condition):
        def polled():
            for news in self.keeper.poll(PLAY, invited=False):
                self.heard.append(news)
                self.status = news if news["type"] == "status" else self.status
            return self.status and condition()

        eventually(polled)

    def wait(self, seconds):
        due = self.keeper.link.snapshot["time"] + seconds
        self.until(lambda: self.keeper.link.snapshot["time"] > due)

    def lose_the_server(self, how):
        self.heard = []
        os.kill(self.keeper.server.process.pid, how)
        self.until(lambda: {"type": "restarted"} in self.heard and self.heard[-1]["type"] == "status")

    @property
    def actors(self):
        return self.keeper.link.snapshot["actors"]


@pytest.mark.once
@pytest.mark.skipif(os.name != "posix", reason="it stops a process with a signal")
def test_a_new_server_goes_on_from_where_a_dead_or_hung_one_was_until_too_many_die(tmp_path, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_TRIES", 2)
    monkeypatch.setattr(keeping, "STEADY_AFTER", 600)
    director = Director(tmp_path)
    place = dict(director.keeper.server.whereabouts)
    try:
        with calling(place["http_port"], "ann's phone", key=Keys(PLAY.production_id).company, name="Sam") as phone:
            phone.claim("ann")
            director.command("", "restart", 3)
            director.until(lambda: director.status["play"]["place"] == 2)
            phone.command("ann", "use", "bell")
            phone.command("ann", "emotion", "angry")
            director.until(lambda: director.actors["held"].any())
            director.command("", "go")
            director.until(lambda: director.status["play"]["waiting_for"] == ["ann"])
            director.wait(0.2)
            before = director.actors.copy()
            phone.command("ann", "say", "At the last moment.")
            phone.settle()
            director.lose_the_server(signal.SIGKILL)
        assert director.keeper.server.whereabouts == place
        play = director.status["play"]
        assert (play["place"], play["waiting_for"], play["stage"]["light"][-1][1]) == (2, ["ann"], "night")
        assert np.abs(director.actors["position"] - before["position"]).max() < 0.1
        assert (director.actors["held"] == before["held"]).all()
        assert director.actors["seated"].tolist() == before["seated"].tolist() == [0, 1]
        assert director.actors["emotions"][0].argmax() == before["emotions"][0].argmax() > 0
        with calling(place["http_port"], "ann's phone", name="Sam") as phone:
            assert phone.until("company")["roles"] == ["ann"]
            phone.command("ann", "gesture", "wave")
            phone.settle()

        monkeypatch.setattr(keeping, "HUNG_AFTER", 0.3)
        os.kill(director.keeper.server.process.pid, signal.SIGSTOP)
        director.until(lambda: {"type": "lost", "hung": True} in director.heard)
        monkeypatch.setattr(keeping, "HUNG_AFTER", 60)
        director.until(lambda: not director.keeper.restarting)
        with pytest.raises(TheaterError, match="2 new ones did not last"):
            director.lose_the_server(signal.SIGKILL)
    finally:
        director.keeper.stop(tmp_path)

    assert [file.name for file in tmp_path.glob("*.take*")] == [Path(place["take"]).name]
    take = read_take(Path(place["take"]))
    assert [event.verb for event in take.events if event.role == "ann" and event.source == "performer"] == [
        "use",
        "emotion",
        "say",
        "gesture",
    ]
    assert [event.verb for event in take.events].count("server_restarted") == 2
    assert [event.time for event in take.events] == sorted(event.time for event in take.events)
    assert is_gapless(take)


def is_gapless(take):
    ends = np.cumsum([len(stretch.snapshots) for stretch in take.stretches]).tolist()
    return [stretch.first_step for stretch in take.stretches] == [0, *ends[:-1]]


class FullDisk:
    """SQLite's own limit on a file's size gives the error that a full disk does."""

    def __init__(self, folder):
        self.world, self.said = World(BUNDLE), []
        self.recorder = recording.Recorder(folder, "Full", live=True)
        self.take = self.recorder.path
        self.allow(1)

    def allow(self, pages):
        self.recorder._thread.submit(self.recorder._writer.database.execute, f"PRAGMA max_page_count={pages}").result()

    def play_until(self, condition):
        def played():
            self.said.append((f"Line {len(self.said)}.",))
            self.world.obey(Command("ann", "say", self.said[-1]))
            for _ in range(30):
                events, self.world.events = self.world.events, []
                self.recorder.record(self.world, snapshot.capture(self.world), events)
                self.world.step()
                self.recorder._thread.submit(int).result()  # as a live world gives the disk time
            return condition(self.recorder.fault)

        eventually(played)


def lines(take):
    return [event.args for event in read_events(take) if event.source == "performer"]


def test_a_take_that_does_not_fit_is_saved_whole_elsewhere(tmp_path):
    disk = FullDisk(tmp_path / "full")
    disk.play_until(lambda fault: fault.startswith("The disk is full"))
    assert lines(disk.take) == disk.said, "as a killed server would leave it"
    disk.recorder.close(spare_folder=tmp_path / "stick")
    assert disk.recorder.path == tmp_path / "stick" / disk.take.name
    assert lines(disk.recorder.path) == disk.said
    assert len(read_take(disk.recorder.path).stretches[0].snapshots) == disk.world.steps
    journal.fold(disk.take)
    assert (lines(disk.take), journal.beside(disk.take).exists()) == (disk.said, False)


@pytest.mark.once
def test_a_disk_that_stays_full_costs_motion_but_no_trigger(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_WAITING", 100_000)
    disk = FullDisk(tmp_path)
    disk.recorder.keep_talk(0.0, "ann", bytes(100_000))
    disk.play_until(lambda fault: "left out" in fault)
    until = disk.world.steps + 300
    disk.play_until(lambda fault: disk.world.steps > until)
    assert disk.recorder._waiting_bytes < 125_000
    disk.allow(100_000)
    disk.play_until(lambda fault: not fault)
    disk.play_until(lambda fault: True)
    disk.recorder.close()
    take = read_take(disk.take)
    assert (lines(disk.take), len(take.stretches[0].snapshots)) == (disk.said, disk.world.steps)


@settings(max_examples=10)
@given(st.lists(st.lists(st.text(max_size=20), max_size=12), max_size=4))
def test_a_ring_keeps_its_newest_records_whole_however_often_it_is_reopened(tmp_path_factory, lives):
    path, written = tmp_path_factory.mktemp("ring") / "ring", []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ring, "SIZE", 1000)
        for life in lives:
            opened = ring.Ring(path)
            for text in life:
                opened.add(len(written), text)
                written.append(text)
            opened.close()
        kept = ring.records(path)
    assert kept.items() <= set(enumerate(written))
    assert list(kept.values())[-2:] == written[-2:]
