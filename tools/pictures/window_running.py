"""A play that waits for a performer's line, and the settings of its two acts."""

from _window import photograph, prepare
from window import blender_window

_SCRIPT = """# Act 1

A kitchen with a stove, a table and two chairs. MRS. OAKES sits at the table. MR. OAKES stands by the stove.

MR. OAKES
Is the kettle on?

MRS. OAKES
[[gesture point]] It has been on since Tuesday, and I am beginning to think that it has no intention of boiling.

MR. OAKES
Then stop watching it.

# Act 2

A garden with a bench.

MRS. OAKES
It boiled.
"""
_STAGE = f"""
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
space.show_object_viewport_mesh = False
set_script(scene, "The Kettle", {_SCRIPT!r})
bpy.ops.theater.stage_play()
view = space.region_3d
view.view_perspective, view.view_location, view.view_distance = "PERSP", (1.0, 0, 1.1), 8
bpy.ops.theater.run_play(beat=3)
current.command("mr_oakes", "look", "mrs_oakes")
"""

with blender_window(1500, 1000) as window:
    shown = ("rehearse", "running", "apps", "osc_cues")
    prepare(window, opened=shown, shown=shown)
    window.run(_STAGE)
    window.until("current.status.get('play', {}).get('now')")
    window.run("__import__('time').sleep(1); session.tick(); space.show_object_viewport_mesh = True")
    photograph(window, "running.jpg", "1228x820+4+80")
