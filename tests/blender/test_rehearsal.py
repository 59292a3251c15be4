"""The rehearsal as a script with no window runs it."""

import socket
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.addon.subtitles import being_said
from bl_ext.user_default.virtual_theater.addon.versions import strips_of
from bl_ext.user_default.virtual_theater.rehearsal import osc
from bl_ext.user_default.virtual_theater.rehearsal.takes.reading import read_events
from bl_ext.user_default.virtual_theater.rehearsal.voices.sounds import encode
from stand_ins import inventory, joints, until


@pytest.fixture
def scene():
    scene = bpy.context.scene
    scene.theater.osc_port = scene.theater.web_port = 0
    ann = add_actor("Ann", detail="SIMPLE")
    ann.location, ann.rotation_euler.z = (1, 0.5, 0), 0.4
    yield scene
    session.stop()


def send(address, *values):
    with socket.socket(type=socket.SOCK_DGRAM) as phone:
        phone.sendto(osc.encode(f"/theater/{address}", *values), ("127.0.0.1", current.status["osc_port"]))


def test_a_take_bakes_to_what_was_seen_live_and_can_be_put_away(scene):
    bpy.data.objects["Ann"].pose.bones["Head"].keyframe_insert("rotation_quaternion", frame=1)
    own = bpy.data.objects["Ann"].animation_data.action.name
    before = inventory()
    bpy.ops.theater.start_rehearsal()
    send("ann/walk", -1.0, 0.0)
    send("ann/gesture/wave")
    send("ann/say", "Good evening.")
    until(lambda: being_said(scene) == [("Ann", "Good evening.")])
    seen = {}
    while len(seen) < 30:
        until(lambda: round(current.session.link.snapshot["time"] * 60) not in seen)
        seen[round(current.session.link.snapshot["time"] * 60)] = joints("~Ann")
    bpy.ops.theater.stop_rehearsal()
    assert inventory() == before

    scene.render.fps, scene.theater.bake_tolerance = 60, 0
    bpy.ops.theater.bake_take(filepath=scene.theater.take)
    for step, live in seen.items():
        scene.frame_set(step + 1)
        assert np.abs(joints("Ann") - live).max() < 1e-4
    assert np.ptp([live[0, 0] for live in seen.values()]) > 0.1
    scene.frame_set(min(seen) + 2)
    assert being_said(scene) == [("Ann", "Good evening.")]

    bpy.ops.theater.bake_take()
    bpy.ops.wm.save_as_mainfile(filepath=scene.theater.take + ".blend")
    bpy.ops.wm.revert_mainfile()
    bpy.ops.theater.put_take_away()
    assert bpy.data.objects["Ann"].animation_data.action.name == own
    assert bpy.context.scene.frame_end == 250
    assert inventory() == before


def test_props_and_cards_move_as_doubles_live_and_baked(scene):
    add_piece(scene, "bell", "Bell", (1.2, 0.0, 0.8))
    add_actor("Bob", detail="SIMPLE").location.x = -2
    bpy.ops.theater.start_rehearsal()
    send("bob/cards", 85)
    send("ann/use/bell")
    until(lambda: "~Card 8" in bpy.data.objects and current.session.link.snapshot["actors"]["held"].any())
    assert bpy.data.objects["~Card 8"].location.x < bpy.data.objects["~Card 5"].location.x
    until(lambda: np.linalg.norm(np.subtract(bpy.data.objects["~Bell"].location, (1.2, 0.0, 0.8))) > 0.1)
    bpy.ops.theater.stop_rehearsal()
    bpy.ops.theater.bake_take()
    assert bpy.data.objects["~Card 8"].hide_render
    scene.frame_set(scene.frame_end)
    assert not bpy.data.objects["~Card 8"].hide_render
    assert np.linalg.norm(joints("Ann") - bpy.data.objects["~Bell"].location, axis=1).min() < 0.15
    assert bpy.data.objects["Bell"].hide_render
    bpy.ops.theater.put_take_away()
    assert not bpy.data.objects["Bell"].hide_render
    assert not [thing for thing in bpy.data.objects if thing.name.startswith("~")]


def test_saving_during_a_rehearsal_saves_no_live_pose_and_no_key(scene, tmp_path):
    before, file = inventory(), tmp_path / "play.blend"
    bpy.ops.theater.start_rehearsal()
    send("ann/gesture/bow")
    until(lambda: joints("~Ann")[:, 2].max() < joints("Ann")[:, 2].max() - 0.1)
    server, key = current.session.server.process, current.status["company_key"]
    bpy.ops.wm.save_as_mainfile(filepath=str(file), compress=False)
    until(lambda: "~Ann" in bpy.data.objects)
    with bpy.data.libraries.load(str(file.rename(tmp_path / "saved.blend"))) as (saved, _):
        assert not [name for name in saved.objects if name.startswith("~")]
    assert key.encode() not in (tmp_path / "saved.blend").read_bytes()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "saved.blend"))
    assert (current.running(), server.returncode) == (False, 0)
    assert inventory() == before


def test_a_busy_port_and_an_empty_cast_are_explained(scene):
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", 0))
        scene.theater.osc_port = squatter.getsockname()[1]
        with pytest.raises(RuntimeError, match="in use"):
            bpy.ops.theater.start_rehearsal()
    assert current.message.startswith(f"Port {scene.theater.osc_port} is in use")
    bpy.data.objects.remove(bpy.data.objects["Ann"])
    with pytest.raises(RuntimeError, match="Add Actor"):
        bpy.ops.theater.start_rehearsal()
    assert not current.running()


def test_faults_reach_the_panel_and_a_dead_server_is_started_again(scene):
    device = scene.theater_devices.add()
    device.actor, device.port = bpy.data.objects["Ann"], "/dev/ttyMISSING"
    before = inventory()
    bpy.ops.theater.start_rehearsal()
    until(lambda: "/dev/ttyMISSING" in current.message)
    send("ann/say", "Still here.")
    send("ann/gesture/levitate")
    until(lambda: "no gesture 'levitate'" in current.message)
    take, stopped = current.status["take"], current.session.server.process
    stopped.kill()
    until(lambda: current.log and "the same take" in current.log[-1].text)
    assert "server stopped" in current.log[-2].text
    send("ann/say", "And again.")
    until(lambda: ("Ann", "And again.") in being_said(scene) and current.status["devices"])
    bpy.ops.theater.stop_rehearsal()
    said = [event.args for event in read_events(Path(take)) if event.source == "performer"]
    assert (scene.theater.take, said) == (take, [("Still here.",), ("And again.",)])
    assert inventory() == before


def test_a_rehearsal_outlasts_reverting_to_a_file_that_was_saved_before_it(scene, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    add_actor("Bob", detail="SIMPLE")
    bpy.ops.theater.start_rehearsal()
    identity = scene.theater.identity
    bpy.ops.wm.revert_mainfile()
    until(lambda: "~Ann" in bpy.data.objects and len(current.session.link.bundle.roles) == 1)
    assert bpy.context.scene.theater.identity == identity
    assert bpy.app.timers.is_registered(session.tick)
    assert "opened again" in current.log[-1].text


def test_the_example_leaves_the_users_own_scene_alone(scene):
    bpy.ops.theater.load_example(name="interview")
    assert bpy.context.scene != scene
    assert "Ann" in scene.objects
    assert "Desk" not in scene.objects
    assert {"Interviewer", "Applicant", "Evaluator 3", "Desk", "Chair"} <= set(bpy.context.scene.objects.keys())
    with pytest.raises(RuntimeError, match="File > New"):
        bpy.ops.theater.load_example(name="interview")


def test_a_packed_sound_whose_file_has_gone_is_still_baked(scene, tmp_path):
    (tmp_path / "doorbell.wav").write_bytes(encode(np.sin(np.arange(8000) / 5), 8000))
    sound = bpy.data.sounds.load(str(tmp_path / "doorbell.wav"))
    sound.pack()
    (tmp_path / "doorbell.wav").unlink()
    scene.theater.script = bpy.data.texts.new("play")
    scene.theater.script.from_string("The bell rings. [[sound doorbell]]\n")
    bpy.ops.theater.start_rehearsal()
    current.command("", "go")
    until(lambda: any(event.verb == "sound" for event in read_events(Path(scene.theater.take))))
    bpy.ops.theater.stop_rehearsal()
    bpy.ops.theater.bake_take()
    assert {strip.sound for strip in strips_of(scene)} == {sound}
