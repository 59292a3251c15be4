"""Lips, synthesis and recordings, with the real eSpeak NG."""

import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import Rehearsing, play
from serving import BUNDLE, eventually, serving
from virtual_theater.animations import face
from virtual_theater.animations.lips import timing
from virtual_theater.benchmarks import core_speech
from virtual_theater.rehearsal.playing.recording import record_play
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_events, read_take
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.voices import engines, installed, sounds
from virtual_theater.rehearsal.voices.speech import LONGEST_COURTESY
from virtual_theater.rehearsal.voices.studio import Order, Studio, mimed, voiced
from virtual_theater.storyboards.speech import speaking_time
from virtual_theater.storyboards.voices import Voice, Voices, default_voices, wording

JAW = face.UNITS.index("jawOpen")
CAST = default_voices({"ann": (True, 30), "ben": (False, 45), "mrs_hale": (True, 70)})


def made(*orders):
    with closing(Studio()) as studio:
        for order in orders:
            studio.order(order)
        assert studio.finished(within=30)
        assert not studio.collect()
        return [studio.ready[order] for order in orders]


def wav_of(delivery):
    return sounds.path_of(delivery.sound).read_bytes()


def recorded(folder, production):
    list(record_play(production, folder))
    return next(folder.glob("*.take"))


@contextmanager
def voiced_stage(text, **voices):
    stage = Rehearsing(play(text, voices=Voices(CAST, **voices)))
    with closing(Studio()) as stage.world.speech.studio:
        yield stage


def program(path, code):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!{sys.executable} -S\nimport shutil, sys, time\n{code}\n")
    path.chmod(0o755)
    return path


def pitch_of(wav):
    samples, rate = sounds.decode(wav)
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    frames = frames[frames.std(axis=1) > 0.05]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)[:, rate // 350 : rate // 60]
    return rate / (np.median(likeness.argmax(axis=1)) + rate // 350)


def test_lips_and_words_are_within_80_ms_of_the_synthesizers_own_record():
    said = list(core_speech.spoken(core_speech.lines("interview")[:12]))
    found = [core_speech.errors(line, voiced(line.text, line.wav)) for line in said]
    edges, closures, words = map(np.concatenate, zip(*found))
    assert min(map(len, (edges, closures, words))) > 10
    assert max(edges.max(), closures.max(), np.percentile(words, 95)) <= 0.08


def test_a_take_keeps_its_sound_and_lines_follow_it_without_overlapping(tmp_path):
    slow = {"ann": replace(CAST["ann"], pace=0.7), "ben": CAST["ben"]}
    text = "ANN\nWell, I never. Look [[light night]] at that!\n\nBEN\nAt what?\n"
    path = recorded(tmp_path, play(text, voices=Voices(slow)))
    for file in sounds.folder().iterdir():
        file.unlink()
    take, (first, second) = read_take(path), read_speech(path)
    samples, rate = sounds.decode(first.wav)
    assert len(samples) / rate > speaking_time("Well, I never. Look at that!") + 0.5
    assert 0 < second.start - first.start - len(samples) / rate < 0.3
    cue = next(event.time for event in take.events if event.verb == "light" and event.args[0] == "night")
    word = voiced("Well, I never. Look at that!", first.wav).word_starts[4]
    assert cue == pytest.approx(first.start + word, abs=0.03)
    times = np.arange(0, len(samples) / rate + 0.5, 0.01)
    jaw = performance(take, "ann", first.start + times).pose.face[:, JAW]
    assert max(core_speech.edge_errors(first.wav, jaw > 0.015, times)) <= 0.08
    assert not performance(take, "ben", first.start + times[:-60]).pose.face[:, JAW].any()


def test_a_recording_is_cut_where_a_cue_pauses_its_line(tmp_path):
    line, file = "Wait for it. There it is.", tmp_path / "line.wav"
    subprocess.run(["espeak-ng", "-s", "120", "-w", file, line], check=True)
    samples, rate = sounds.decode(file.read_bytes())
    hiss = np.random.default_rng(1).normal(0, 0.004, len(samples))
    voices = Voices(recordings={"ann": {wording(line.upper()): sounds.keep(sounds.encode(samples + hiss, rate))}})
    script = "ANN\nWait for it. [[pause 1s]] There it is.\n\nBEN\nThere.\n"
    first, second = read_speech(recorded(tmp_path, play(script, voices=voices)))
    before, after = (sounds.decode(part.wav)[0] for part in (first, second))
    assert np.allclose(np.concatenate([before, after]), samples + hiss, atol=1e-3)
    assert np.abs(before[-rate // 3 : -rate // 20]).max() < 0.03 < np.abs(after[: rate // 8]).max()
    assert second.start - first.start == pytest.approx(len(before) / rate + 1, abs=0.05)


@pytest.mark.once
def test_default_voices_follow_sex_and_age_and_differ():
    people = {f"{sex}{number}": (sex == "f", age) for sex in "fm" for number, age in enumerate((30, 30, 30, 75))}
    voices = default_voices(people)
    lines = dict(zip(voices, made(*(Order("A morning, and all is well now.", voice) for voice in voices.values()))))
    pitches = {role: pitch_of(wav_of(line)) for role, line in lines.items()}
    assert max(pitches[f"m{n}"] for n in range(4)) < min(pitches[f"f{n}"] for n in range(4))
    assert all(
        abs(np.log2(pitches[f"{s}{a}"] / pitches[f"{s}{b}"])) > 1 / 12
        for s in "fm"
        for a, b in combinations(range(3), 2)
    )
    assert len({line.sound for line in lines.values()}) == 8
    assert voices["m3"].old and voices["m3"].pace < voices["m0"].pace


@pytest.mark.once
def test_text_and_settings_reach_a_synthesizer_only_as_what_they_are(tmp_path):
    text = f"--version -w {tmp_path}/a $(touch {tmp_path}/b) [[h@l'oU]] <break time='9s'/> \x01400S end"
    odd = Voice(name="../../model; -w", language="../en -w x")
    (spoken,) = made(Order(text, odd))
    assert spoken.seconds > 3
    assert [file.name for file in tmp_path.iterdir()] == ["home"]
    assert not set(engines.plain(text)) & set("[]<>\x01")
    computer = installed.Installed(
        {"system": "/bin/true", "espeak": "espeak-ng", "piper": "piper"}, {"amy": "/amy.onnx"}
    )
    for engine, system in (("system", "darwin"), ("system", "win32"), ("espeak", "linux"), ("piper", "linux")):
        call = engines.call(computer, replace(odd, engine=engine), 1.0, Path("line.wav"), system)
        assert not any("../" in argument for argument in call.command)


@pytest.mark.once
def test_a_slow_synthesizer_holds_up_only_its_line_and_only_once(tmp_path):
    (sample,) = made(Order("Good evening.", CAST["ann"]))
    copy = f"shutil.copy({str(sounds.path_of(sample.sound))!r}, sys.argv[-1])"
    gate = tmp_path / "gate"
    code = f"import os\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\nos.remove({str(gate)!r})\n{copy}"
    installed.choose("piper", program(tmp_path / "piper", code))
    for name in ("amy.onnx", "amy.onnx.json"):
        (tmp_path / name).touch()
    installed.choose("piper_voices", tmp_path)
    amy = Voice("piper", name="amy")
    with voiced_stage("") as stage:
        stage.world.revise(replace(stage.world.bundle, voices=Voices({"ann": amy})))
        stage.tell("ann", "say", "Good evening.").wait(1)
        assert stage.now("ann")["typing"] > 0.9 and not stage.history("ann")["lips"].any()
        gate.touch()
        assert stage.world.speech.studio.finished(within=30)
        stage.wait(0.5)
        assert stage.when("speak", "Good evening.") == pytest.approx(1, abs=0.02)
        assert stage.now("ann")["lips"].any()
    assert made(Order("Good evening.", amy))[0].sound == stage.world.speech.soundings[0].sound


def test_without_a_synthesizer_or_with_a_broken_voice_lines_are_mimed():
    assert "espeak" in installed.Installed({}, {}).advice(Voice()).lower()
    assert "Find Piper" in installed.find().advice(Voice("piper"))
    with voiced_stage("ANN\nIs anybody there?\n") as stage:
        world = stage.world
        world.revise(replace(world.bundle, voices=Voices({"ann": Voice(language="zzz")})))
        stage.direct("go")
        world.speech.studio.finished(within=30)
        stage.until("ended")
        assert "could not speak" in world.notices[0][1]
        world.speech.studio.installed = installed.Installed({}, {})
        stage.tell("ben", "say", "Only me.").wait(1.5)
    assert not world.speech.soundings
    for role in ("ann", "ben"):
        jaw = stage.poses(role)[0].face[:, JAW]
        assert jaw.max() > 0.15 and jaw[-1] == 0


def test_freezing_pauses_a_voice_and_going_back_ends_it():
    with voiced_stage("ANN\nThis line is long enough to be stopped twice.\n") as stage:
        stage.direct("go").world.speech.studio.finished(within=30)
        stage.wait(0.5).direct("freeze").wait(1).direct("freeze").wait(0.2).direct("back").wait(0.1)
    start, paused, resumed, ended = stage.world.speech.soundings
    assert (paused.sound, resumed.sound, ended.sound) == ("", start.sound, "")
    assert resumed.offset == pytest.approx(paused.time - start.time)
    assert not stage.now("ann")["lips"].any()


def test_a_live_level_opens_the_mouth_and_typing_shows_until_it_lapses():
    stage = Rehearsing(play(""))
    for level in (0.2, 1.0, 0.0):
        stage.tell("ann", "voice", level).wait(0.1)
    stage.tell("ben", "typing", 1.0).wait(6)
    quiet, loud, none = stage.poses("ann")[0].face[[5, 11, 17], JAW]
    assert none < 0.02 < quiet < loud / 3
    brows = stage.poses("ben")[0].face[:, face.UNITS.index("browOuterUpLeft")]
    assert brows[120] > 0.5 > 0.05 > brows[-1]


@pytest.mark.once
def test_the_server_plays_a_line_through_the_first_player_that_works(tmp_path, monkeypatch):
    program(tmp_path / "bin/afplay", "sys.exit(1)")
    program(tmp_path / "bin/paplay", f"shutil.copy(sys.argv[-1], {str(tmp_path / 'played.wav')!r})")
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:/usr/bin")
    with serving(tmp_path, "--aloud", bundle=replace(BUNDLE, voices=Voices(CAST))) as server:

        def heard():
            server.send("ann/say", "Can you hear me?")
            time.sleep(0.5)
            return (tmp_path / "played.wav").exists()

        eventually(heard)
        server.stop()
    assert (tmp_path / "played.wav").read_bytes() == next(read_speech(server.take)).wav
    assert "speak" in [event.verb for event in read_events(server.take)]


@pytest.mark.parametrize("text", ["Мама мыла раму.", "Καλημέρα σας", "ままがまつ", "你好朋友", "مرحبا بكم", "1984"])
def test_lips_move_in_every_script(text):
    assert core_speech.jaw_of(mimed(text, 1.5).lips).max() > 0.07


@given(st.text("amsoey 1.,-[\0\ud800я你", max_size=60), st.integers(0, 20_000), st.integers(0, 9))
def test_any_text_has_a_time_for_each_word_in_any_sound(text, count, seed):
    samples = np.random.default_rng(seed).normal(0, 0.1, count) * (np.arange(count) // 900 % 3 > 0)
    for phrase in (timing.by_rule(text, 2.5), timing.by_ear(text, timing.listen(samples, 8000))):
        assert len(phrase.word_starts) == len(text.split())
        assert all(earlier <= later for earlier, later in pairwise([0, *phrase.word_starts, 2.5]))


@pytest.mark.parametrize(("talks_for", "waits"), [(3.0, 3.6), (20.0, LONGEST_COURTESY)])
@pytest.mark.once
def test_no_synthetic_voice_doubles_a_live_one_or_talks_over_it(talks_for, waits):
    with voiced_stage("ANN\nNo.\n\nBEN\nYes, indeed.\n") as stage:
        speech = stage.world.speech
        speech.live = {"ann"}
        stage.world.understudies.hold("ann")
        stage.direct("go").wait(1.0)
        assert speech.studio.finished(within=30)
        stage.tell("ann", "line").wait(0.2)
        assert stage.said() == ["No."] and not stage.world.actors["lips"].any(), "her lips are her own"
        for _ in range(round(talks_for * 5)):
            stage.tell("ann", "voice", 0.8).wait(0.2)
        stage.wait(1.5)
        assert [sounding.role for sounding in speech.soundings] == ["ben"]
        assert waits - 0.2 < stage.when("say", "Yes, indeed.") - stage.when("say", "No.") < waits + 1.5
