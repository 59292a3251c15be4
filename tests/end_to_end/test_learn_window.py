"""Learn as a director does it: the dialog, the panels, and undo."""

import subprocess

from window import blender_window

SET_UP = """
from bl_ext.user_default.virtual_theater.addon.controls import live
from bl_ext.user_default.virtual_theater.addon.live import current
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.panels import controls
for panel in controls.CLASSES[1:]:
    bpy.utils.unregister_class(panel)
    panel.bl_options, panel.bl_parent_id, panel.bl_category = set(), "", "Controls"
    bpy.utils.register_class(panel)
def press(key, x, y, values=("PRESS", "RELEASE")):
    for value in values:
        bpy.context.window.event_simulate(key, value, x=x, y=y)
bpy.context.scene.theater.osc_port = bpy.context.scene.theater.web_port = 0
add_actor("Ann", detail="MARKER")
bpy.ops.ed.undo_push()
bpy.ops.theater.start_rehearsal()
"""
LEARNED = "[control.subject for control in bpy.context.scene.theater_controls.learned]"


def test_a_button_is_learned_through_the_dialog_and_undone():
    with blender_window(700, 700, ["--enable-event-simulate"]) as window:
        window.draw_lightly()
        window.run(SET_UP)
        window.show_theater_tab()
        window.run("sidebar.active_panel_category = 'Controls'")
        window.run("press('ESC', 250, 350); press('MOUSEMOVE', 250, 350, ['NOTHING'])")
        window.run("bpy.ops.theater.learn_control('INVOKE_DEFAULT', name='bow')")
        window.redraw()
        window.run("press('MOUSEMOVE', 100, 380, ['NOTHING'])")  # or Enter would open a field
        window.redraw()
        window.run("press('RET', 100, 380)")
        assert window.until("live.lesson()")["label"] == "Bow"
        window.redraw()
        subprocess.run(["oscsend", "127.0.0.1", str(window.run("current.status['osc_port']")), "/push"], check=True)
        assert window.until(LEARNED) == ["bow"]
        window.redraw()
        window.run("bpy.ops.ed.undo()")
        assert window.run(LEARNED) == []
        window.run("bpy.ops.ed.redo()")
        assert window.run(LEARNED) == ["bow"]
        window.run("bpy.ops.theater.stop_rehearsal()")
