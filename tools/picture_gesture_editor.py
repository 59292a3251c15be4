"""Remakes docs/images/gesture-editor.jpg. It runs outside Blender, whose own screenshots are black here."""

import importlib
import subprocess
import sys
import tempfile
from pathlib import Path

from virtual_theater.cli.extension import PACKAGE

_SET_UP = """
from bl_ext.user_default.virtual_theater import registration
panels = [c for module in registration.MODULES for c in module.CLASSES if issubclass(c, bpy.types.Panel)]
for panel in reversed(panels):
    bpy.utils.unregister_class(panel)
for panel in panels:
    if panel.__name__.startswith("THEATER_PT_gesture"):
        panel.bl_options = set() if panel.__name__.endswith(("gestures", "motion")) else panel.bl_options
        bpy.utils.register_class(panel)
for leftover in list(bpy.data.objects):
    bpy.data.objects.remove(leftover)
bpy.ops.theater.build_stage()
bpy.ops.theater.add_actor(name="Ann")
actor, space = bpy.context.object, bpy.context.space_data
space.overlay.show_overlays = space.show_region_toolbar = space.show_gizmo_navigate = False
"""
_POSE = """
from bl_ext.user_default.virtual_theater.addon.gestures.dragging import handle_positions
editor = bpy.context.scene.theater_gestures
def drag(handle, *by):
    bpy.ops.theater.drag_handle(handle=handle, location=handle_positions(actor, editor.draft)[handle] + by)
bpy.ops.theater.new_gesture()
editor.title = "Big Wave"
drag("HIPS", 0.05, 0, 0)
drag("LEFT_HAND", -0.02, -0.02, 0.17)
drag("LEFT_ELBOW", 0.3, 0, 0)
drag("RIGHT_HAND", -0.22, -0.12, 0.62)
bpy.ops.theater.shape_right_hand(shape="open")
bpy.ops.theater.key_face(emotion="happy")
bpy.ops.theater.key_pose()
drag("RIGHT_HAND", 0.1, 0, 0.08)
bpy.ops.theater.view_pose(side="FRONT")
"""


def main() -> None:
    sys.path.append(str(PACKAGE / "tests"))
    with tempfile.TemporaryDirectory() as scratch:
        shot = Path(scratch, "window.png")
        with importlib.import_module("window").blender_window(1200, 900) as window:
            window.run(_SET_UP)
            window.show_theater_tab()
            window.run(_POSE)
            window.screenshot(shot)
        picture = PACKAGE / "docs/images/gesture-editor.jpg"
        subprocess.run(["convert", shot, "-crop", "980x720+4+80", "-quality", "88", picture], check=True)


if __name__ == "__main__":
    main()
