"""The director moves an actor with keys, the mouse and menus, in a real window and through a real server."""

import pytest
from window import blender_window

PREPARE = """
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.panels import walking
from bl_ext.user_default.virtual_theater.rehearsal.takes.reading import read_events
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler
from pathlib import Path
scene, view = bpy.context.scene, bpy.context.region_data
add_actor("Ann", detail="MARKER")
add_actor("Bob", detail="MARKER").location.x = -2
add_piece(scene, "chair", "Chair", (1, 1))
scene.theater.osc_port = scene.theater.web_port = 0
# Seen from upstage, so that the view's right is the audience's left.
view.view_rotation, view.view_location, view.view_distance = Euler((1.0, 0, 3.14159)).to_quaternion(), (0, 0, 0), 9
def send(kind, value, point=(0, 0, 0)):
    region = bpy.context.region
    x, y = location_3d_to_region_2d(region, bpy.context.region_data, point)
    bpy.context.window.event_simulate(kind, value, x=round(region.x + x), y=round(region.y + y))
def hips():
    ann = bpy.data.objects["~Ann"]
    return ann.matrix_world @ ann.pose.bones["Hips"].head
def given(verb):
    return [event.args for event in read_events(Path(current.status["take"])) if event.verb == verb]
"""


def click(window, point):
    for kind, value in (("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE")):
        window.run(f"send({kind!r}, {value!r}, {point})")


def test_keys_clicks_and_menus_move_the_active_actor():
    with blender_window(800, 500, ["--enable-event-simulate"]) as window:
        window.draw_lightly()
        window.run(PREPARE)
        window.run("bpy.ops.theater.start_rehearsal(); bpy.ops.theater.choose_mover(name='Ann')")
        window.redraw()
        window.run("send('ESC', 'PRESS'); send('ESC', 'RELEASE'); send('MOUSEMOVE', 'NOTHING')")
        window.until("'~Ann' in bpy.data.objects")
        window.redraw()
        window.run("bpy.ops.theater.steer_actor('INVOKE_DEFAULT'); send('A', 'PRESS')")
        window.until("hips().x > 0.1")
        window.run("send('A', 'RELEASE')")
        window.until("len(given('walk')) > 1 and given('walk')[-1] == (0, 0)")
        assert window.run("given('walk')[0]") == pytest.approx([1, 0], abs=0.01)

        click(window, (0.5, -1, 0))
        assert window.until("given('move')")[0] == pytest.approx([0.5, -1], abs=0.05)
        click(window, (1, 1, 0.46))
        assert window.until("given('sit')") == [["chair"]]
        window.run("send('ESC', 'PRESS')")
        window.until("not bpy.context.window.modal_operators")

        assert window.run("walking._names(bpy.context, 'Actors')") == ["bob"]
        window.run("bpy.ops.theater.move_actor(verb='sit', target='throne')")
        assert "no seat 'throne'" in window.until("current.message")
        window.run("bpy.ops.theater.steer_actor('INVOKE_DEFAULT'); bpy.ops.theater.stop_rehearsal()")
        window.until("not bpy.context.window.modal_operators")
