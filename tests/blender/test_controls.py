"""Learn and trackers, through the panels' operators and real sockets."""

import socket

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.controls import live
from bl_ext.user_default.virtual_theater.addon.gestures.clips import production_gestures
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.animations.face import UNITS
from bl_ext.user_default.virtual_theater.animations.skeleton import INDEX
from bl_ext.user_default.virtual_theater.rehearsal.takes.reading import read_events
from stand_ins import until
from tracker import ARM_UP, frame, message


@pytest.fixture
def phone():
    bpy.context.scene.theater.osc_port = bpy.context.scene.theater.web_port = 0
    add_actor("Ann", detail="SIMPLE")
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        yield lambda packet, port=None: line.sendto(packet, ("127.0.0.1", port or current.status["osc_port"]))
    session.stop()


def hand(name):
    bpy.context.view_layer.update()
    actor = bpy.data.objects[name]
    return np.array(actor.matrix_world @ actor.pose.bones["LeftHand"].head)


def test_a_learned_pad_outlasts_a_new_name_and_reopening(phone, tmp_path):
    bpy.ops.theater.start_rehearsal()
    with pytest.raises(RuntimeError, match="such as: bow"):
        bpy.ops.theater.learn_control(actor="Ann", action="gesture", name="boww")
    bpy.ops.theater.learn_control(actor="Ann", action="walk")
    until(live.lesson)
    for x, y in [(0, 64), (64, 128), (128, 64), (64, 0), (64, 64)]:
        phone(message("/1/xy", x, y))
    until(lambda: bpy.context.scene.theater_controls.learned)
    control = bpy.context.scene.theater_controls.learned[0]
    assert (control.address, control.first[:], live.lesson()) == ("/1/xy", (0, 64, 128), {})
    control.flip_second, control.actor.name = True, "Anna"
    bpy.ops.theater.stop_rehearsal()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.revert_mainfile()

    bpy.ops.theater.start_rehearsal()
    phone(message("/1/xy", 128, 128))
    until(lambda: [row["outcome"] for row in live.report()["monitor"]] == ["anna: walk"])
    take = current.status["take"]
    bpy.ops.theater.stop_rehearsal()
    events = read_events(tmp_path / take)
    assert [event[1:4] for event in events if event.source == "performer"] == [("anna", "walk", (1.0, -1.0))]
    bpy.ops.theater.forget_control()
    assert not bpy.context.scene.theater_controls.learned


def test_a_tracker_is_seen_live_baked_and_recorded_as_a_gesture(phone):
    scene, packet = bpy.context.scene, frame({"jawOpen": 0.7}, **ARM_UP)
    bpy.ops.theater.add_tracker()
    tracker = scene.theater_controls.trackers[0]
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", 0))
        tracker.port = squatter.getsockname()[1]
        bpy.ops.theater.start_rehearsal()
        until(lambda: tracker.port in dict(live.report()["port_problems"]))

    def send():
        phone(packet, tracker.port)

    until(lambda: live.report()["trackers"], send)
    bpy.ops.theater.record_tracker()
    until(lambda: live.report()["recording"].get("seconds", -1) >= 0, send)
    step, seen = round(current.session.link.snapshot["time"] * 60), hand("~Ann")
    assert seen[2] > 1.6
    until(lambda: current.session.link.snapshot["time"] > step / 60 + 0.2, send)
    bpy.ops.theater.record_tracker()
    until(lambda: live.report()["recorded"], send)
    bpy.ops.theater.save_recording(name="Reach")
    bpy.ops.theater.stop_rehearsal()

    clip = production_gestures(scene)[0]["reach"]
    assert abs(clip.rotations[-1, INDEX["LeftArm"]] @ (0.7071, 0, -0.7071, 0)) > 0.999
    assert clip.face[-1, UNITS.index("jawOpen")] == pytest.approx(0.7, abs=0.01)
    scene.render.fps = 60
    bpy.context.scene.theater.bake_tolerance = 0
    bpy.ops.theater.bake_take()
    scene.frame_set(step + 1)
    assert np.abs(hand("Ann") - seen).max() < 1e-4
