"""Remakes docs/images/device.jpg. It runs outside Blender, whose own screenshots are black on a virtual screen."""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from virtual_theater.cli.extension import PACKAGE

_SET_UP = """
from bl_ext.user_default.virtual_theater import registration
from bl_ext.user_default.virtual_theater.addon.live import current, session
panels = [c for module in registration.MODULES for c in module.CLASSES if issubclass(c, bpy.types.Panel)]
for panel in reversed(panels):
    bpy.utils.unregister_class(panel)
for panel in panels:
    if panel.__name__ in ("THEATER_PT_rehearse", "THEATER_PT_devices"):
        panel.bl_options = set()
    if panel.__name__ in ("THEATER_PT_rehearse", "THEATER_PT_devices", "THEATER_PT_device_settings"):
        bpy.utils.register_class(panel)
for leftover in list(bpy.data.objects):
    bpy.data.objects.remove(leftover)
scene = bpy.context.scene
scene.theater.osc_port = scene.theater.web_port = 0
bpy.ops.theater.build_stage()
bpy.ops.theater.add_actor(name="Ann")
bpy.ops.theater.add_device(source="SIMULATOR")
device = scene.theater_devices[0]
device.actor.location, device.actor.rotation_euler.z, device.heading = (-2.4, -0.8, 0), 1.3, -1.3
space = bpy.context.space_data
space.overlay.show_overlays = space.show_region_toolbar = space.show_gizmo = False
view = space.region_3d
view.view_perspective, view.view_rotation = "PERSP", (0.74, 0.67, 0, 0)
view.view_location, view.view_distance = (1.2, -1, 0.9), 5
"""


def main() -> None:
    sys.path.append(str(PACKAGE / "tests"))
    picture = PACKAGE / "docs/images/device.jpg"
    picture.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["THEATER_HOME"] = scratch
        with importlib.import_module("window").blender_window(1200, 900) as window:
            window.run(_SET_UP)
            window.show_theater_tab()
            window.run("bpy.ops.theater.start_rehearsal()")
            window.until("current.status.get('devices')")
            window.run("device.marching = True")
            time.sleep(4.5)
            # With its timer gone, the rehearsal holds still for the slow redraws.
            window.run("bpy.app.timers.unregister(session.tick)")
            window.screenshot(Path(scratch, "window.png"))
            window.run("bpy.ops.theater.stop_rehearsal()")
        subprocess.run(
            ["convert", f"{scratch}/window.png", "-crop", "980x680+4+80", "-quality", "88", picture], check=True
        )


if __name__ == "__main__":
    main()
