"""The Voice panel, with two recordings."""

import subprocess
import tempfile

from _window import photograph, prepare
from window import blender_window

_SET_UP = """
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
bpy.ops.theater.add_actor(name="Mrs. Hale")
lines = ("Good evening.", "Is anyone at home?", "I shall wait.")
set_script(scene, "Calling", "".join(f"MRS. HALE\\n{line}\\n\\n" for line in lines))
space.show_object_viewport_mesh = False
"""

with blender_window(1000, 1100) as window, tempfile.NamedTemporaryFile(suffix=".wav") as file:
    subprocess.run(["espeak-ng", "-w", file.name, "Good evening."], check=True)
    prepare(window, opened=["cast", "voice", "recordings"], shown=("cast", "voice", "recordings", "actor_looks"))
    window.run(_SET_UP)
    for _ in range(2):
        window.run(f"bpy.ops.theater.attach_recording(filepath={file.name!r})")
    photograph(window, "voices.jpg", "253x432+543+396")
