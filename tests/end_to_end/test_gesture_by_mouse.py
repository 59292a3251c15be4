"""A gesture made with the mouse in a real window, played in a running rehearsal and exported for Second Life."""

import pytest
from second_life_checker import upload
from window import blender_window

PREPARE = """
from bl_ext.user_default.virtual_theater.addon.gestures import dragging
from bl_ext.user_default.virtual_theater.addon.live import current
from bpy_extras.view3d_utils import location_3d_to_region_2d
for name in ("Bob", "Ann"):
    bpy.ops.theater.add_actor("EXEC_DEFAULT", True, name=name)
bpy.context.scene.theater.osc_port = bpy.context.scene.theater.web_port = 0
def draft():
    return bpy.context.scene.theater_gestures.draft
def on_screen(handle):
    region = bpy.context.region
    at = dragging.handle_positions(bpy.data.objects["Ann"], draft())[handle]
    x, y = location_3d_to_region_2d(region, bpy.context.region_data, at)
    return round(region.x + x), round(region.y + y)
def hand_is_up(actor):
    bones = bpy.data.objects[actor].pose.bones
    return bones["RightHand"].head.z > bones["Head"].head.z
def put_ann_before_bob(metres):
    ann, bob = bpy.data.objects["Ann"], bpy.data.objects["Bob"]
    ann.location = bob.location.x + 0.55 * metres + 0.25, bob.location.y - metres, 0
    bpy.context.space_data.show_object_viewport_mesh = True
    bpy.context.view_layer.update()
def send(kind, value, x, y, **keys):
    bpy.context.window.event_simulate(kind, value, x=x, y=y, **keys)
def dragging_now():
    return any("drag" in tool.bl_idname for tool in bpy.context.window.modal_operators)
"""


def drag(window, handle, to, ending="LEFTMOUSE"):
    window.redraw()
    x, y = window.run(f"on_screen({handle!r})")
    window.run(f"send('MOUSEMOVE', 'NOTHING', {x}, {y})")
    window.run(f"send('LEFTMOUSE', 'PRESS', {x}, {y})")
    window.until("dragging_now()")
    window.run(f"send('MOUSEMOVE', 'NOTHING', *{to}); send({ending!r}, 'RELEASE', *{to})")
    window.until("not dragging_now()")
    return window.run(f"on_screen({handle!r})")


def test_three_poses_dragged_by_mouse_play_at_once_in_a_rehearsal_and_pass_for_second_life(tmp_path):
    with blender_window(720, 540, ["--enable-event-simulate"]) as window:
        window.run(PREPARE)
        window.run("bpy.ops.theater.new_gesture('EXEC_DEFAULT', True); bpy.ops.theater.view_pose(side='FRONT')")
        window.redraw()
        (x, crown), (_, hips), hanging = window.run("[on_screen(h) for h in ('HEAD', 'HIPS', 'RIGHT_HAND')]")
        trunk = crown - hips
        assert drag(window, "RIGHT_HAND", (x - trunk, crown), ending="ESC") == hanging
        for out, up in ((0.5, -0.4), (0.6, -0.05), (0.3, 0.05)):
            to = [round(x - out * trunk), round(crown + up * trunk)]
            assert drag(window, "RIGHT_HAND", to) == pytest.approx(to, abs=8)
            window.run("bpy.ops.theater.key_pose('EXEC_DEFAULT', True)")
        window.run("bpy.ops.ed.undo(); bpy.ops.ed.undo()")
        assert window.run("draft().theater_gesture.noted('frames')") == [1, 13, 25]
        window.run("bpy.ops.ed.redo()")
        assert window.run("draft().theater_gesture.noted('frames'), hand_is_up('Ann')") == [[1, 13, 25, 37], True]

        window.open_panels("gestures")
        window.show_theater_tab()
        window.draw_lightly()
        window.run("bpy.ops.theater.start_rehearsal()")
        window.until("'~Bob' in bpy.data.objects")
        window.run("draft().theater_gesture.ending = 'HOLD'; bpy.ops.theater.save_gesture(name='Hail')")
        window.run("bpy.context.view_layer.objects.active = bpy.data.objects['Bob']; bpy.ops.theater.play_gesture()")
        window.until("'~Bob' in bpy.data.objects and hand_is_up('~Bob')")
        taken_up = window.run("bpy.ops.theater.edit_gesture(); bpy.data.objects['Bob'].visible_get(), bpy.context.mode")
        assert taken_up == [True, "POSE"] and window.run("current.message") == ""
        window.until("current.session.view.in_hand == {'Bob'}")
        seen = "[bpy.data.objects[name].visible_get(viewport=bpy.context.space_data) for name in ('Bob', '~Bob')]"
        assert window.run(seen) == [True, False]
        window.run("bpy.ops.theater.cancel_gesture()")
        window.run("bpy.ops.theater.stop_rehearsal()")
        for in_front, alone in ((-2.0, False), (1.3, True)):
            window.run(f"put_ann_before_bob({in_front}); bpy.ops.theater.edit_gesture()")
            assert window.run("bool(bpy.context.space_data.local_view)") == alone
            window.run("bpy.ops.theater.cancel_gesture()")
        file = tmp_path / "hail.bvh"
        window.run(f"bpy.ops.theater.export_bvh(filepath={str(file)!r}, skeleton='SECONDLIFE', gesture='Hail')")

    uploaded = upload(file)
    assert uploaded.moving == {"rCollar", "rShldr", "rForeArm", "rHand"}
    assert 1.49 < uploaded.duration < 2.1
    forearm = ["hip", "abdomen", "chest", "rCollar", "rShldr", "rForeArm"]
    first, last = (uploaded.direction(forearm, (-1, 0, 0), frame) for frame in (0, -1))
    assert first[1] < -0.9 and last[1] > 0.6  # from hanging to raised
