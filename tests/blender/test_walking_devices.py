"""The Walking Devices panel's data and buttons, against a real server."""

import os
import select
import tty
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.devices import plot
from bl_ext.user_default.virtual_theater.addon.devices.properties import connections, report_on
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.rehearsal.walkers.logs import read_log
from stand_ins import until


@pytest.fixture
def scene():
    scene = bpy.context.scene
    scene.theater.osc_port = scene.theater.web_port = 0
    add_actor("Mrs. Hale", detail="SIMPLE")
    yield scene
    session.stop()


def test_a_device_follows_its_actor_and_each_actor_has_one(scene):
    bpy.ops.theater.add_device(source="SIMULATOR")
    with pytest.raises(RuntimeError, match="Add Actor"):
        bpy.ops.theater.add_device(source="SERIAL")
    actor = scene.theater_devices[0].actor
    actor.name = "Ann"
    assert [device["role"] for device in connections(scene)] == ["ann"]
    actor.users_collection[0].objects.unlink(actor)
    assert connections(scene) == []
    bpy.ops.theater.remove_device()
    assert not scene.theater_devices


def test_devices_survive_saving_and_only_a_rehearsal_opens_their_port(scene, tmp_path):
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    bpy.ops.theater.add_device(source="SERIAL")
    bpy.ops.theater.choose_port(port=os.ttyname(theirs))
    scene.theater_devices[0].facing, scene.theater_devices[0].gain = "UPSTAGE", 1.5
    saved = connections(scene)
    os.write(ours, b"0,1,2,3\n")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"))
    assert connections(bpy.context.scene) == saved
    assert select.select([theirs], [], [], 5)[0], "opening a port would have emptied it"

    device = bpy.context.scene.theater_devices[0]
    bpy.ops.theater.start_rehearsal()
    until(lambda: os.write(ours, b"0,1,2,3\n") and report_on(device).get("sending"))
    os.close(ours)
    os.close(theirs)
    until(lambda: "unplugged" in current.message)


@pytest.mark.once
def test_the_simulator_walks_is_plotted_and_is_recorded(scene):
    bpy.ops.theater.add_device(source="SIMULATOR")
    device = scene.theater_devices[0]
    bpy.ops.theater.start_rehearsal()
    until(lambda: report_on(device))
    bpy.ops.theater.control_device(action="record")
    device.marching = True
    until(lambda: report_on(device)["step_rate"] == 100)
    picture = plot.pixels(report_on(device)["plot"]).view(np.uint32).reshape(plot.SIZE, plot.SIZE)
    for trace in (plot.LEFT, plot.RIGHT, plot.SPEED):
        assert np.ptp(np.nonzero(picture == trace)[0]) > 15
    bpy.ops.theater.control_device(action="stop_recording")
    until(lambda: not report_on(device)["recording"])
    assert max(sample.left for sample in read_log(Path(report_on(device)["recorded"]))) == pytest.approx(45, abs=1)
