"""The OSC Controls, OSC Monitor and Trackers panels, in use."""

import socket
import time

from _window import photograph, prepare
from tracker import frame, message, turn
from window import blender_window

_SET_UP = """
from bl_ext.user_default.virtual_theater.addon.controls import live
bpy.ops.theater.build_stage()
for name, x in (("Ann", -0.6), ("Bea", 0.7)):
    bpy.ops.theater.add_actor(name=name)
    bpy.data.objects[name].location = (x, -1, 0)
bpy.ops.theater.add_tracker()
view = space.region_3d
view.view_perspective, view.view_rotation = "PERSP", (0.73, 0.68, 0, 0)
view.view_location, view.view_distance = (0.75, -1, 1.0), 3.6
space.show_object_viewport_mesh = False
"""
_HOLD_STILL = """
bpy.app.timers.unregister(session.tick)
bpy.app.timers.register(session.tick, first_interval=600)
current.message, space.show_object_viewport_mesh = "", True
"""
_FLOURISH = frame(
    {"Joy": 1.0},
    Head=turn("z", 10),
    Spine=turn("z", -6),
    LeftUpperArm=turn("z", 60),
    LeftLowerArm=turn("y", 50),
    RightUpperArm=turn("z", 35),
    RightLowerArm=turn("z", 25),
    LeftUpperLeg=turn("x", -50),
    LeftLowerLeg=turn("x", 80),
)
_LESSONS: dict[str, list[tuple[object, ...]]] = {
    "action='gesture', name='bow'": [("/1/push1", 1.0), ("/1/push1", 0.0)],
    "action='walk'": [("/1/xy", x, y) for x, y in ((0.0, 0.5), (1.0, 1.0), (0.5, 0.0), (0.5, 0.5))],
}

with blender_window(1100, 1250) as window, socket.socket(type=socket.SOCK_DGRAM) as phone:
    prepare(
        window,
        opened=["rehearse", "apps", "controls", "monitor", "trackers"],
        shown=("rehearse", "apps", "controls", "monitor", "trackers"),
    )
    window.run(_SET_UP)
    window.run("bpy.ops.theater.start_rehearsal()")
    server = ("127.0.0.1", window.run("current.status['osc_port']"))
    for lesson, messages in _LESSONS.items():
        window.run(f"bpy.ops.theater.learn_control(actor='Ann', {lesson})")
        window.until("live.lesson()")
        for one in messages:
            phone.sendto(message(*one), server)
        window.until("not live.lesson()")
    window.run("bpy.ops.theater.clear_monitor()")
    time.sleep(1)
    for one in [("/1/push1", 1.0), ("/1/fader2", 0.4), ("/theater/ann/emotion/happy",)]:
        phone.sendto(message(*one), server)
    for _ in range(24):
        phone.sendto(_FLOURISH, server)
        time.sleep(0.05)
    window.run(_HOLD_STILL)
    photograph(window, "osc_panels.jpg", "900x860+4+80")
