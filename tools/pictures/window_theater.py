"""The Theater tab during a rehearsal of the interview."""

import time

from _window import photograph, prepare
from window import blender_window

_ACTION = """
for role, verb, value in [
    ("evaluator_1", "cards", 12), ("evaluator_2", "cards", 7), ("evaluator_3", "cards", 31),
    ("interviewer", "look", "applicant"), ("applicant", "move", (0.2, -0.6)),
]:
    current.command(role, verb, *(value if isinstance(value, tuple) else [value]))
"""
_MOMENT = """
current.command("applicant", "gesture", "shrug")
current.command("interviewer", "gesture", "point")
current.command("applicant", "say", "Is that out of a hundred?")
"""

with blender_window(1500, 1000) as window:
    prepare(window, opened=["rehearse", "running", "takes"])
    window.run("bpy.ops.theater.load_example()")
    window.run("view = space.region_3d; view.view_location, view.view_distance = (0.7, 0, 1.15), 6.6")
    window.run("space.show_object_viewport_mesh = False; bpy.ops.theater.start_rehearsal()")
    window.run(_ACTION)
    time.sleep(5)
    window.run(_MOMENT + "__import__('time').sleep(0.9); session.tick(); space.show_object_viewport_mesh = True")
    photograph(window, "theater-tab.jpg", "1228x820+4+80")
