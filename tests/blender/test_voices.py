"""Voices in the .blend: defaults, recordings, and the sound of a baked take."""

import json
import shutil
import struct
import subprocess
import time
import wave
from importlib.util import find_spec
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.baking.set_aside import put_take_away
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.cast.selection import select
from bl_ext.user_default.virtual_theater.addon.film.render import render_film
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.playing import equipment
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.versions import curves_of, strips_of
from bl_ext.user_default.virtual_theater.addon.voices import recordings
from bl_ext.user_default.virtual_theater.addon.voices.casting import voices_of
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
from bl_ext.user_default.virtual_theater.rehearsal.takes.speech import read_speech
from bl_ext.user_default.virtual_theater.rehearsal.voices import sounds
from stand_ins import until
from websockets.sync.client import connect

SCRIPT = "ANN\nMama, may I?\n\nBEN\nNo.\n\nANN\nWhy not, then?\n"


@pytest.fixture
def scene(tmp_path):
    scene = bpy.context.scene
    scene.theater.osc_port = scene.theater.web_port = 0
    scene.theater.takes_folder = str(tmp_path)
    add_actor("Ben", detail="MARKER", sex=1.0, age=70).location.x = 1
    select(bpy.context, add_actor("Ann", detail="MARKER", sex=0.0, age=25))
    set_script(scene, "Asking", SCRIPT)
    return scene


def recorded(path, text, words_a_minute=175):
    subprocess.run(["espeak-ng", "-s", str(words_a_minute), "-w", path, text], check=True)
    return str(path)


def as_studio_wav(path):
    """Stereo, in 32 bits."""
    samples, rate = sounds.decode(Path(path).read_bytes())
    with wave.open(path, "wb") as file:
        file.setparams((2, 4, rate, 0, "NONE", ""))
        file.writeframes((np.repeat(samples, 2) * 2**30).astype("<i4").tobytes())


def test_recordings_go_to_lines_in_order_and_stay_in_the_file(scene, tmp_path):
    as_studio_wav(recorded(tmp_path / "take 10.WAV", "Why not, then?", 90))
    recorded(tmp_path / "take 2.wav", "Mama, may I?", 250)
    names = [{"name": "take 10.WAV"}, {"name": "take 2.wav"}]
    bpy.ops.theater.attach_recording(filepath=str(tmp_path / "take 2.wav"), files=names)
    first, second = scene.objects["Ann"].theater_voice.recordings
    assert (first.text, second.text) == ("Mama, may I?", "Why not, then?")
    assert 0.5 < first.seconds < 1.2 < second.seconds < 3
    assert len(bpy.data.scenes) == 1
    assert not equipment.sounds()

    before = voices_of(scene)
    assert (before.cast["ann"].female, before.cast["ben"].female, before.cast["ben"].old) == (True, False, True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "asking.blend"))
    for file in [*tmp_path.glob("take*"), *sounds.folder().iterdir()]:
        file.unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "asking.blend"))
    assert voices_of(bpy.context.scene) == before
    assert all(sounds.path_of(digest).is_file() for digest in before.recordings["ann"].values())
    bpy.ops.theater.remove_recording()
    assert list(voices_of(bpy.context.scene).recordings["ann"]) == ["mama may i"]


def test_a_file_that_will_not_do_changes_nothing(scene, tmp_path):
    (tmp_path / "notes.wav").write_text("Not a sound.")
    (tmp_path / "hush.wav").write_bytes(sounds.encode(np.zeros(8000), 8000))
    (tmp_path / "long.wav").write_bytes(sounds.encode(np.zeros(8000 * 200), 8000))
    for name, cause in {"notes": "cannot be played", "hush": "silent", "long": "over 180", "gone": "no file"}.items():
        with pytest.raises(RuntimeError, match=cause):
            bpy.ops.theater.attach_recording(filepath=str(tmp_path / f"{name}.wav"))
    for operator in (bpy.ops.theater.find_piper, bpy.ops.theater.find_piper_voices):
        with pytest.raises(RuntimeError, match="Piper"):
            operator(filepath=str(tmp_path / "notes.wav"))
    assert (len(scene.objects["Ann"].theater_voice.recordings), len(bpy.data.sounds), len(bpy.data.scenes)) == (0, 0, 1)


def test_a_baked_play_is_heard_when_the_jaws_move_even_without_the_cache(scene, tmp_path):
    scene.objects["Ann"].theater_actor.look.detail = "FULL"
    scene.theater.bake_tolerance = 0
    bpy.ops.theater.bake_play()
    faces = [child.data.shape_keys for child in scene.objects["Ann"].children if child.data.shape_keys]
    jaw = next(c for c in curves_of(faces[0].animation_data.action, "KEY") if "jawOpen" in c.data_path)
    times = np.arange(0, scene.frame_end / scene.render.fps, 0.01)
    opened = times[[jaw.evaluate(1 + moment * scene.render.fps) > 0.015 for moment in times]]

    # At one frame a second, a strip that kept to whole frames would be far out.
    bpy.ops.object.camera_add(location=(0, 0, 50), rotation=(3, 0, 0))
    scene.camera, scene.render.engine, scene.render.fps = bpy.context.object, "BLENDER_WORKBENCH", 1
    scene.render.resolution_x = scene.render.resolution_y = 32
    shutil.rmtree(sounds.folder())
    bpy.ops.theater.bake_take()
    shutil.rmtree(sounds.folder())
    assert sorted(strip.name[:3] for strip in strips_of(scene)) == ["Ann", "Ann", "Ben"]
    render_film(scene, tmp_path / "film.mp4", "SCENE", cuts=False)
    samples, rate = (recordings._decoded if find_spec("aud") else recordings._mixed_down)(tmp_path / "film.mp4")
    heard = np.flatnonzero(np.abs(samples) > 0.03) / rate
    assert opened[-1] == pytest.approx(heard[-1], abs=0.08)
    assert 0 < opened[0] - heard[0] < 0.15  # the line starts on an m
    put_take_away(scene)
    assert not len(strips_of(scene))


@pytest.mark.once
def test_a_typing_performer_shows_as_about_to_speak_until_the_line_comes(scene):
    bpy.ops.theater.start_rehearsal()
    try:
        current.command("ann", "typing", 1)
        until(lambda: current.session.subtitles() == [("Ann", "…")])
        current.command("ann", "say", "Here I am.")
        until(lambda: current.session.subtitles() == [("Ann", "Here I am.")])
    finally:
        bpy.ops.theater.stop_rehearsal()


def test_the_rooms_sound_reaches_the_film_at_its_own_time(scene, tmp_path):
    scene.theater_voices.record_room = True
    bpy.ops.theater.start_rehearsal()
    try:
        hello = {"token": "", "key": Keys(current.session.production_id).room}
        with connect(f"ws://127.0.0.1:{current.status['local_port']}/talk", proxy=None) as page:
            page.send(json.dumps(hello))
            tone = (np.sin(np.arange(960) * np.pi / 24) * 9000).astype("<i2").tobytes()
            began, number = time.monotonic(), 0
            while number < 20 or not current.status["talk"]["room"]:
                assert number < 400
                time.sleep(max(began + number * 0.04 - time.monotonic(), 0))
                page.send(struct.pack("<IB?", number, 0, True) + (tone if number == 13 else bytes(1920)))
                session.tick()
                number += 1
    finally:
        bpy.ops.theater.stop_rehearsal()
    bpy.ops.object.camera_add(location=(0, 0, 50), rotation=(3, 0, 0))
    scene.camera, scene.render.engine, scene.render.fps = bpy.context.object, "BLENDER_WORKBENCH", 2
    scene.render.resolution_x = scene.render.resolution_y = 32
    bpy.ops.theater.bake_take()
    assert [strip.name for strip in strips_of(scene)] == ["Room"]
    render_film(scene, tmp_path / "film.mp4", "SCENE", cuts=False)
    samples, rate = (recordings._decoded if find_spec("aud") else recordings._mixed_down)(tmp_path / "film.mp4")
    (room,) = read_speech(Path(scene.theater.take))
    kept, kept_rate = sounds.decode(room.wav)
    heard = np.flatnonzero(np.abs(samples) > 0.1)[0] / rate
    assert heard == pytest.approx(room.start + np.flatnonzero(kept)[0] / kept_rate, abs=0.03)


def test_listen_plays_a_line_and_starts_no_thread_in_blender(scene, tmp_path, monkeypatch):
    player, heard = tmp_path / "paplay", tmp_path / "heard.wav"
    player.write_text(f'#!/bin/sh\nfor file; do :; done\ncp "$file" "{heard}"\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("A thread was started"))
    bpy.ops.theater.hear_voice()
    samples, rate = sounds.decode(heard.read_bytes())
    assert 0.5 < len(samples) / rate < 3
    scene.objects["Ann"].theater_voice.engine = "SILENT"
    with pytest.raises(RuntimeError, match="has no recording"):
        bpy.ops.theater.hear_voice()
