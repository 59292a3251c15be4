"""Casting with the mouse, in a real window."""

from window import blender_window

CLICK = """
from bpy_extras.view3d_utils import location_3d_to_region_2d
region, window = bpy.context.region, bpy.context.window
x, y = location_3d_to_region_2d(region, bpy.context.region_data, (0.1, 0.0, 1.1))
at = {"x": region.x + int(x), "y": region.y + int(y)}
for kind, value in (("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE")):
    window.event_simulate(kind, value, **at)
"""


def test_a_click_takes_the_whole_actor_and_an_edit_can_be_undone():
    with blender_window(arguments=["--enable-event-simulate"]) as window:
        window.run("bpy.data.batch_remove(bpy.data.objects); bpy.ops.theater.add_actor(name='Ann')")
        window.run("bpy.context.object.theater_actor.look.detail = 'SIMPLE'")
        window.run("bpy.ops.object.select_all(action='DESELECT'); bpy.context.view_layer.objects.active = None")
        window.run("bpy.ops.view3d.view_axis(type='FRONT')")
        window.redraw()
        window.run(CLICK)
        window.until("len(bpy.context.selected_objects) == 3 and bpy.context.object.name == 'Ann'")

        window.run("bpy.ops.object.mode_set(mode='POSE')")
        window.until("bpy.context.object.show_in_front")
        window.run("bpy.ops.object.mode_set(mode='OBJECT')")
        window.until("not bpy.context.object.show_in_front")

        height = "bpy.data.objects['Ann'].data.bones['Head'].tail_local.z"
        before = window.run(f"bpy.ops.ed.undo_push(); {height}")
        window.run("bpy.context.object.theater_actor.look.height = 2.0; bpy.ops.ed.undo_push()")
        assert window.run(height) > 1.99
        window.run("bpy.ops.ed.undo()")
        assert window.run(height) == before

        window.open_panels("cast")
        window.show_theater_tab()
