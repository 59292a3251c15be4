"""A pasted sketch in the Text Editor, beside the Script and Roles panels.

Run it outside Blender, which cannot photograph its own window on a virtual screen.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))
from window import blender_window  # type: ignore[import-not-found]  # noqa: E402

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
PICTURE = ROOT / "docs/images/script.jpg"

with blender_window(1200, 760, ["--enable-event-simulate"]) as window:
    window.redraw()
    window.run("bpy.context.window.event_simulate('ESC', 'PRESS'); bpy.data.batch_remove(bpy.data.objects)")
    window.show_theater_tab()
    window.run(f"bpy.context.window_manager.clipboard = {SKETCH!r}")
    window.run("bpy.ops.theater.paste_script(); bpy.ops.theater.edit_script()")
    PICTURE.parent.mkdir(exist_ok=True)
    window.screenshot(PICTURE)
    width = window.run("bpy.context.area.x + bpy.context.area.width")
    subprocess.run(["mogrify", "-crop", f"{width}x560+0+26", str(PICTURE)], check=True)
