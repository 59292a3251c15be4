"""The Walking Devices panel, with the simulator marching."""

import time

from _window import photograph, prepare
from window import blender_window

_SET_UP = """
bpy.ops.theater.build_stage()
bpy.ops.theater.add_actor(name="Ann")
bpy.ops.theater.add_device(source="SIMULATOR")
device = scene.theater_devices[0]
device.actor.location, device.actor.rotation_euler.z, device.heading = (-2.4, -0.8, 0), 1.3, -1.3
view = space.region_3d
view.view_perspective, view.view_rotation = "PERSP", (0.74, 0.67, 0, 0)
view.view_location, view.view_distance = (1.2, -1, 0.9), 5
"""

with blender_window(1200, 900) as window:
    prepare(window, opened=["rehearse", "apps", "devices"], shown=("rehearse", "apps", "device"))
    window.run(_SET_UP)
    window.run("bpy.ops.theater.start_rehearsal()")
    window.until("current.status.get('devices')")
    window.run("device.marching = True")
    time.sleep(4.5)
    photograph(window, "device.jpg", "980x680+4+80")
