"""A sketch as Stage This Play leaves it, with a path on the floor, beside the Blocking panel."""

from _window import photograph, prepare
from window import blender_window

SKETCH = """\
The Lodger
A sitting room with a sofa, a table, a window and a bookcase. Mrs. Lark is sitting on the sofa. \
Miss Finch stands by the window.
Mrs. Lark: He said that he would come at four.
Miss Finch: He did not say which day.
(Enter Mr. Crane.)
Mr. Crane: I am told that you have a room.
Mrs. Lark (sternly): We have several. We are using them.
Mr. Crane (sits at the table): Then I shall wait until one is free. (Miss Finch shrugs.)
Miss Finch: The last one waited until March.
Mrs. Lark: Which is when we dusted him.
"""

with blender_window(1300, 800) as window:
    prepare(window, opened=["blocking", "cues"], shown=("blocking", "cues", "check", "versions"))
    window.run(f"bpy.context.window_manager.clipboard = {SKETCH!r}")
    window.run("""
        from mathutils import Euler
        bpy.ops.theater.paste_script()
        bpy.ops.theater.stage_play()
        bpy.ops.theater.go_to_line(line=3)
        bpy.data.objects["Mr. Crane"].location = (1.2, -1.7, 0.0)
        bpy.ops.theater.set_blocking()
        bpy.ops.theater.edit_note(role="Mr. Crane", text="As if he owned the place")
        view = space.region_3d
        view.view_perspective, view.view_location, view.view_distance = "PERSP", (1.3, 0.0, 0.7), 11.0
        view.view_rotation = Euler((1.2, 0.0, 0.0)).to_quaternion()
    """)
    window.redraw()
    window.until("len(bpy.context.window_manager.theater_blocking.rows)")
    width = window.run("bpy.context.area.x + bpy.context.area.width")
    photograph(window, "blocking.jpg", f"{width}x680+0+26")
