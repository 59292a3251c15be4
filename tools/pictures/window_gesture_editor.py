"""A gesture being posed by its handles."""

from _window import photograph, prepare
from window import blender_window

_POSE = """
bpy.ops.theater.build_stage()
bpy.ops.theater.add_actor(name="Ann")
actor = bpy.context.object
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

with blender_window(1200, 900) as window:
    prepare(window, opened=["gestures", "gesture_motion"], shown=("gesture",))
    window.run(_POSE)
    photograph(window, "gesture-editor.jpg", "980x720+4+80")
