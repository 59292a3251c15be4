"""Labels, trimming, the bin, redoing a role, and blocking from a take."""

import json
import os
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phoning import calling
from playing import play
from serving import eventually, serving, theater
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.feedback import feedback
from virtual_theater.rehearsal.takes import blocking, shelf
from virtual_theater.rehearsal.takes.cue_sheet import CueSheet
from virtual_theater.rehearsal.takes.performance import performance, resting_places
from virtual_theater.rehearsal.takes.reading import read_events, read_take
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.takes.redo import Redo
from virtual_theater.rehearsal.takes.reel import Reel
from virtual_theater.rehearsal.takes.runs import fullest_run
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.voices import live, sounds
from virtual_theater.rehearsal.voices.speech import Sounding
from virtual_theater.rehearsal.world import STEP, World
from virtual_theater.storyboards.blocking.editing import Edit
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.scripts.fountain import parse

SCRIPT = """# The Bell

ANN
[[light warm 0s]] [[use bell, meanwhile]] Where did I leave that wretched bell?

BEN
[[gesture shrug]] On the table, where it always is.

ANN
[[light night 3s]] [[camera close_up on ann]] [[gesture wave]] Good night, then.
"""
PLAY = play(SCRIPT)
BEN = {
    0: ("emotion", "Happy"),
    70: ("gesture", "nod"),
    100: ("walk", 0.0, 1.0),
    160: ("walk", 0.0, 0.0),
    230: ("line",),
    420: ("sit", "chair"),
}
STEPS = 600
RELEASED = Path(__file__).parents[1] / "fixtures/version-1.take"


def run(world, recorder, steps, each=lambda: None):
    for _ in range(steps):
        each()
        world.step()
        recorder.record(world, snapshot.capture(world), world.events, world.speech.soundings)
        world.events, world.speech.soundings = [], []


def begin(folder, bundle=PLAY):
    world, recorder = World(bundle), Recorder(folder, "Bell")
    recorder.record(world, snapshot.capture(world), [])
    return world, recorder


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Ann's understudy and Ben's performer. Both have a microphone, and Ann also a line's sound."""
    world, recorder = begin(tmp_path_factory.mktemp("takes"))

    def perform():
        if world.steps in BEN:
            world.obey(Command("ben", BEN[world.steps][0], BEN[world.steps][1:]))
        if world.steps == 10:
            world.obey(Command("", "go"))
            wav = sounds.encode(np.linspace(0, 0.5, 24000), 8000)
            world.speech.soundings.append(Sounding(world.seconds, "ann", sounds.keep(wav)))

    run(world, recorder, STEPS, perform)
    for number in range(100):
        for role in ("ann", "ben"):
            recorder.keep_talk(5.5 + number * live.SECONDS, role, np.full(live.SAMPLES, 99 * number, "<i2").tobytes())
    recorder.close()
    return recorder.path


@pytest.fixture
def take(original, tmp_path):
    return Path(shutil.copy(original, tmp_path))


def joints(path, role, times):
    played = performance(read_take(path), role, times)
    return played.pose.positions(played.body.joints)


def heard(path, role, seconds=12):
    """At 8,000 samples a second."""
    track = np.zeros(8000 * seconds)
    for one in (one for one in read_speech(path) if one.role == role):
        samples, rate = sounds.decode(one.wav)
        samples = samples[round(one.offset * rate) :: rate // 8000][: round(min(one.end - one.start, 99) * 8000)]
        track[round(one.start * 8000) :][: len(samples)] = samples
    return track


def test_a_label_travels_with_the_file_and_a_released_take_stays_whole(take, tmp_path):
    entry = shelf.entry_of(take)
    assert (entry.scenes, entry.played, entry.seconds, entry.recovered) == (("The Bell",), ("ben",), 10, False)
    old = Path(shutil.copy(RELEASED, tmp_path))
    before, events = shelf.entry_of(old), read_events(old)
    assert old.read_bytes() == RELEASED.read_bytes() and not (before.problem or before.recovered)
    shelf.label(old, name="Zoë's best'); --", notes="Slower.", rating=4)
    after = shelf.entry_of(old.rename(tmp_path / "sent.take"))
    assert (after.name, after.notes, after.rating) == ("Zoë's best'); --", "Slower.", 4)
    assert (after.began, after.seconds, read_events(after.path)) == (int(before.began), before.seconds, events)


def test_every_reader_follows_the_trim_and_nothing_is_lost(take, original):
    shelf.mark(take, 1.5, 9.0)
    times = np.arange(0, 7.51, 0.5)
    assert read_take(take).duration == pytest.approx(7.5)
    assert np.array_equal(joints(take, "ann", times), joints(original, "ann", times + 1.5))
    assert np.array_equal(heard(take, "ann")[:60000], heard(original, "ann")[12000:72000])
    assert heard(take, "ann")[0] > 0.2 and not heard(take, "ann")[60000:].any()
    events = json.loads(theater("take", take, "--json").stdout)["events"]
    opening = {event["verb"]: event["args"] for event in events if event["time"] == 0}
    assert opening["light"] == ["warm", 0] and opening["speak"][0].startswith("Where did I")
    assert [event["time"] for event in events if event["verb"] == "sit"] == pytest.approx([5.5])
    with pytest.raises(TheaterError, match="nothing"):
        shelf.mark(take, 5, 2)
    shelf.mark(take, 0, 99)
    assert read_events(take) == read_events(original) and read_take(take).duration == 10


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, STEPS), min_size=1, max_size=4))
def test_a_reel_finds_any_step(original, steps):
    reel, whole = Reel(original), read_take(original)
    for step in steps:
        actors, stored = reel.at(step)[1]["actors"], whole.stretches[0].snapshots[step]["actors"]
        assert np.array_equal(actors["position"], stored["position"])
        for number, then in zip(actors["gesture_clip"].ravel(), stored["gesture_clip"].ravel()):
            assert not then or np.array_equal(reel.clips[number - 1].rotations, whole.clips[then - 1].rotations)
        near = [event for event in whole.events if step <= round(event.time / STEP) < step + 90]
        assert reel.events(range(step, step + 90)) == near


def test_the_stage_is_known_at_any_moment(original):
    sheet = CueSheet(Reel(original).cues(), PLAY.rules)
    night = next(event.time for event in read_events(original) if event.args[:1] == ("night",))
    assert [fade[1] for fade in sheet.stage_at(night + 1, 0)["light"]] == ["warm", "night"]
    assert sheet.stage_at(night + 1, 0)["camera"] == ["close_up", "ann"]
    assert ([fade[1] for fade in sheet.stage_at(0, 0)["light"]], sheet.stage_at(0, 0)["camera"]) == ([""], [])
    assert [line.role for line in sheet.lines_at(4.5)] == ["ben"]


def test_a_redo_keeps_everyone_else_exactly_through_a_trim_and_a_new_cast_order(take, tmp_path):
    shelf.mark(take, 1.0, 10)
    before = take.read_bytes()
    world, recorder = begin(tmp_path / "new", replace(PLAY, roles=PLAY.roles[::-1]))
    world.obey(Command("ben", "gesture", ("bow",)), "world")  # so that clips have other numbers than they had
    run(world, recorder, 5)
    world.redo = redo = Redo(world, take, ["Ben"], recorder.note)
    run(world, recorder, 20)
    assert redo.state == "standby" and world.stagecraft.goal("light") == "warm"
    with pytest.raises(TheaterError, match="played by the recording"):
        world.obey(Command("ann", "gesture", ("wave",)))
    world.obey(Command("ben", "emotion", ("angry",)))
    while redo.state != "playing":
        run(world, recorder, 1)
    began, turns = world.steps, []

    def perform():
        if feedback(world, "ben").my_turn:
            turns.append(world.steps - began)
            world.obey(Command("ben", "line"))
        if world.steps - began == 30:
            world.obey(Command("ben", "goto", ("corner",)))

    run(world, recorder, 545, perform)
    assert redo.state == "over"
    recorder.close()

    new, times = recorder.path, np.arange(541) * STEP
    assert take.read_bytes() == before and shelf.entry_of(new).redone == ("ben",)
    assert np.abs(joints(new, "ann", times) - joints(take, "ann", times)).max() < 1e-6
    assert np.array_equal(*(resting_places(read_take(path), "bell", times) for path in (new, take)))
    assert performance(read_take(new), "ann", times).state["held"][-1].any()
    assert np.abs(joints(new, "ben", times)[-1, 0, :2] - (4, -3)).max() < 0.3
    assert np.abs(heard(new, "ann") - heard(take, "ann")).max() < 1e-3 and not heard(new, "ben").any()
    others = [
        [(round(e.time, 3), *e[1:4]) for e in read_events(path) if e.role != "ben" and 0 < e.time <= 9]
        for path in (new, take)
    ]
    assert others[0] == others[1] and len(others[0]) > 5
    assert len(turns) == 1 and 100 < turns[0] < 170
    assert [e.args[0] for e in read_events(new) if e[1:3] == ("ben", "say")] == ["On the table, where it always is."]


def test_a_redo_waits_through_a_freeze_and_leaves_the_free_roles_prop_alone(take, tmp_path):
    world, recorder = begin(tmp_path / "new")
    world.redo = Redo(world, take, ["ann"], recorder.note)
    world.obey(Command("", "go"))
    for steps in (180 + 390, 60):
        run(world, recorder, steps)
        world.obey(Command("", "freeze"))
    run(world, recorder, 60)
    recorder.close()
    assert not world.actors["held"].any() and world.props["position"][0] == pytest.approx((-2, -0.2, 0.75))
    assert np.array_equal(joints(recorder.path, "ben", np.array([7.0, 8.5])), joints(take, "ben", np.array([6.5, 7.5])))
    voice, then = heard(recorder.path, "ben"), heard(take, "ben")
    assert not voice[52010:59990].any() and np.abs(voice[60000:68000] - then[52000:60000]).max() < 0.01


@pytest.mark.once
def test_phones_see_the_free_role_and_a_redo_outlives_its_server(take, tmp_path):
    bookmark = f"--bookmark={tmp_path / 'bookmark'}"
    with serving(tmp_path, bookmark, bundle=PLAY) as server, closing(server.link()) as link:
        link.send({"type": "redo", "take": str(take), "roles": ["ben"]})
        eventually(lambda: any(news.get("redo") for news in link.poll()))
        with calling(server.first_line["http_port"], "ben", key=server.keys["company"]) as phone:
            assert phone.until("company", lambda company: company["holders"])["holders"] == {"ann": "the recording"}
            phone.claim("ben")
            assert phone.until("notice", lambda notice: notice["text"].startswith("Starting in"))
            phone.until("notice", lambda notice: notice["text"] == "Go!")
        for _ in range(200):
            server.send("ben/hips", 0, 0, 0)
        eventually(lambda: any(news["redo"]["left"] < 10 for news in link.poll() if news["type"] == "status"))
        with pytest.raises(TheaterError, match="being recorded"):
            shelf.delete(server.take)
    os.utime(server.take, (1e9, 1e9))
    assert shelf.entry_of(server.take).recovered and server.commands().count(("ben", "hips", 0, 0, 0)) == 1
    with serving(tmp_path, bookmark, bundle=PLAY) as again:
        cut = read_take(again.take).duration
        eventually(lambda: read_take(again.take).duration > cut + 0.6)
        again.stop()
    times = np.array([0.5, cut + 0.5])
    assert again.take == server.take and shelf.entry_of(again.take).recovered
    assert np.abs(joints(again.take, "ann", times) - joints(take, "ann", times)).max() < 1e-3


def blocked(take, replacing=()):
    finding = blocking.cues_in(take, PLAY.score, ["ben"])
    try:
        while True:
            assert 0 <= next(finding) <= 1
    except StopIteration as found:
        edit = Edit(SCRIPT, parse(SCRIPT))
        blocking.write(edit, PLAY.score, *found.value, replacing)
        return score(parse(edit.text()))


def test_a_take_becomes_cues_and_destroys_none_unasked(take):
    def cues(played, role):
        return [
            (at, cue.verb, cue.place) for at, beat in enumerate(played.beats) for cue in beat.cues if cue.role == role
        ]

    added = blocked(take)
    assert cues(added, "ben") == [
        (1, "emotion", "before"),
        (1, "gesture", "word"),
        (1, "move", "word"),
        (2, "gesture", "before"),
        (3, "sit", "word"),
    ]
    move = next(cue for cue in added.beats[1].cues if cue.verb == "move")
    assert move.args == pytest.approx(Reel(take).at(300)[1]["actors"]["position"][1, :2], abs=0.05)
    replaced = blocked(take, ["ben"])
    assert cues(replaced, "ben") == [cue for cue in cues(added, "ben") if cue[0] != 2]
    assert all(cues(replaced, role) == cues(PLAY.score, role) for role in ("ann", "")) and not replaced.problems


def test_a_deleted_take_comes_back_beside_a_namesake(take):
    content, binned = take.read_bytes(), shelf.delete(take)
    assert not take.exists()
    take.write_text("Not a take")
    assert "damaged" in shelf.entry_of(take).problem
    assert shelf.bring_back(binned).read_bytes() == content and take.read_text() == "Not a take"
    (own_copy := take.with_name(f"{take.name}-copy")).touch()
    shelf.destroy(shelf.delete(take))
    assert own_copy.exists() and not list(binned.parent.iterdir())


def test_the_run_of_the_play_is_found_among_waiting_and_a_false_start(tmp_path):
    world, recorder = begin(tmp_path)
    for verb, values, steps in (("go", (), 30), ("restart", (1,), 60), ("go", (), 720), ("restart", (1,), 30)):
        world.obey(Command("", verb, values))
        run(world, recorder, steps)
    recorder.close()
    start, end = fullest_run(recorder.path)
    assert start == pytest.approx(90 * STEP, abs=2 * STEP)
    shelf.mark(recorder.path, start, end)
    assert [event.role for event in read_events(recorder.path) if event.verb == "say"] == ["ann", "ben", "ann"]
    assert end <= 811 * STEP


def test_a_redo_offers_only_what_its_performers_can_do(take, tmp_path):
    world, recorder = begin(tmp_path / "new", play(SCRIPT.replace("use bell, meanwhile", "give ben")))
    world.redo = Redo(world, take, ["ann"], recorder.note)
    recorder.close()
    assert feedback(world, "ann").business == (("Go up to Ben", "approach", ("ben",)),)
    assert feedback(world, "ben").notes[0].startswith("The recording plays this role")
