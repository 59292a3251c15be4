"""A pasted sketch in the Text Editor, beside the Script and Roles panels."""

from _window import photograph, prepare
from window import blender_window

SKETCH = """\
The Left-Handed Teapot
Scene 1: The shop
(Ann is dusting. Ben enters.)
Ann: Good morning.
Ben (shaking his umbrella): Is it? I had not noticed.
Ann: We have nothing left-handed. [She sits] Except the cat.
Mrs. Lark: Benjamin! Put that down.
Ann and Ben: It was like that already.
"""

with blender_window(1200, 760) as window:
    prepare(window, opened=["play", "script", "roles"])
    window.run(f"bpy.context.window_manager.clipboard = {SKETCH!r}")
    window.run("bpy.ops.theater.paste_script(); bpy.ops.theater.edit_script()")
    width = window.run("bpy.context.area.x + bpy.context.area.width")
    photograph(window, "script.jpg", f"{width}x560+0+26")
