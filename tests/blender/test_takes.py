"""The Takes panel's list, replay, redo and blocking, as a script with no window uses them."""

import shutil
import time
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.production import identify
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.subtitles import being_said
from bl_ext.user_default.virtual_theater.addon.takes import listing, screening
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.takes.performance import performance
from bl_ext.user_default.virtual_theater.rehearsal.takes.reading import read_take
from bl_ext.user_default.virtual_theater.rehearsal.takes.recorder import Recorder
from bl_ext.user_default.virtual_theater.rehearsal.takes.shelf import entry_of
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from stand_ins import inventory, joints, until

COMMANDS = {
    5: Command("ann", "move", (2.0, -1.0)),
    6: Command("ann", "line"),
    30: Command("ben", "gesture", ("wave",)),
    100: Command("ben", "line"),
}


@pytest.fixture
def scene(tmp_path):
    scene = bpy.context.scene
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, str(tmp_path)
    add_actor("Ann", detail="SIMPLE")
    add_actor("Ben", detail="SIMPLE").location.x = -1.5
    set_script(scene, "Evening", "# Dusk\n\nANN\nGood evening to you.\n\nBEN\nAnd to you.\n")
    identify(scene)
    bpy.context.view_layer.update()
    world, recorder = World(Bundler().bundle(scene)), Recorder(tmp_path, "Evening")
    for step in range(181):
        recorder.record(world, snapshot.capture(world), world.events)
        world.events = []
        if step in COMMANDS:
            world.obey(COMMANDS[step])
        world.step()
    recorder.close()
    scene.theater.take = str(recorder.path)
    yield scene
    session.stop()
    screening.end()


def test_a_take_is_labelled_replayed_trimmed_blocked_and_deleted(scene, tmp_path):
    take, fields, before = Path(scene.theater.take), bpy.context.window_manager.theater_takes, inventory()
    label = scene.theater_take
    shutil.copy(Path(__file__).parents[1] / "fixtures/version-1.take", tmp_path)
    (tmp_path / "broken_2020-01-01_00-00-00.take").write_text("Not a take")
    listing.refresh(scene)
    assert [(one.scenes, bool(one.problem)) for one in listing.entries] == [(("Dusk",), False), ((), True)]
    label.title, label.notes = "First try", "Ben is late."
    bpy.ops.theater.rate_take(stars=3)
    assert (fields.chosen, label.title, label.notes, listing.chosen(scene).rating) == (
        0,
        "First try",
        "Ben is late.",
        3,
    )

    bpy.ops.theater.replay_take()
    replay = screening.replay
    while replay.time < 0.2:
        time.sleep(0.02)
        replay.tick()
    bpy.ops.theater.replay_take()
    for percent in (80, 20):
        fields.position = percent
        assert replay.tick() is None, "a paused replay needs no timer"
        recorded = performance(read_take(take), "ann", np.array([0.03 * percent]))
        assert np.abs(joints(replay.view.troupe.stand_ins[0])[0] - recorded.pose.root[0]).max() < 1e-3
    assert being_said(scene) == [("Ann", "Good evening to you.")]
    bpy.ops.theater.skip_line()
    assert being_said(scene)[-1] == ("Ben", "And to you.")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    assert inventory() == before
    replay.tick()
    assert screening.showing() is replay and inventory() != before
    bpy.ops.theater.end_replay()
    assert inventory() == before and not being_said(scene)

    bpy.ops.theater.take_to_blocking()
    assert [(cue.role, cue.verb) for cue in score_of(scene).beats[1].cues] == [("ann", "move"), ("ben", "gesture")]
    blocked = scene.theater.script.as_string()
    bpy.ops.theater.take_to_blocking()
    assert scene.theater.script.as_string() == blocked

    bpy.ops.theater.replay_take()
    screening.replay.seek(1.0)
    bpy.ops.theater.trim_take(mark="START")
    bpy.ops.theater.bake_take()
    assert scene.frame_end == 1 + 2 * scene.render.fps and not screening.showing()

    bpy.ops.theater.delete_take()
    assert not take.exists() and len(listing.entries) == 1
    bpy.ops.theater.bring_take_back(filepath=str(listing.deleted[0].path))
    assert (Path(scene.theater.take), label.title, label.start) == (take, "First try", 1.0)


def test_undo_and_redo_reach_the_takes_file(scene):
    take = Path(scene.theater.take)

    def on_disk():
        entry = entry_of(take)
        return take.exists() and (entry.name, entry.rating, entry.marks)

    def rename():
        bpy.context.scene.theater_take.title = "First try"

    def trim():
        for seconds in (0.5, 1.0):  # as in one drag
            bpy.context.scene.theater_take.start = seconds

    states = []
    listing.refresh(scene)
    for edit in (lambda: None, rename, lambda: bpy.ops.theater.rate_take(stars=4), trim, bpy.ops.theater.delete_take):
        edit()
        bpy.ops.ed.undo_push()
        states.append(on_disk())
    assert states[3:] == [("First try", 4, (1.0, 3.0)), False]
    for state in states[-2::-1]:
        bpy.ops.ed.undo()
        assert on_disk() == state and listing.chosen(bpy.context.scene).path == take
    for state in states[1:]:
        bpy.ops.ed.redo()
        assert on_disk() == state
    for _ in range(3):
        bpy.ops.ed.undo()
    bpy.context.scene.theater_take.notes = "A new turn forgets what was undone."
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    bpy.ops.ed.redo()
    assert on_disk() == states[1] and entry_of(take).notes.startswith("A new turn")


@pytest.mark.once
def test_redo_starts_a_rehearsal_that_counts_the_free_role_in(scene):
    old = Path(scene.theater.take)
    bpy.ops.theater.replay_take()
    bpy.ops.theater.redo_role(roles="Ben")
    until(lambda: current.status.get("redo"))
    current.command("ann", "gesture", "wave")
    until(lambda: "played by the recording" in current.message)
    current.command("ben", "emotion", "angry")
    until(lambda: current.status["redo"]["call"].startswith("Starting in"))
    bpy.ops.theater.stop_rehearsal()

    listing.refresh(scene)
    new = listing.chosen(scene)
    assert [one.path for one in listing.entries] == [new.path, old] and (new.redone, new.recovered) == (("ben",), False)
