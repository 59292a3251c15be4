"""The pub's television quarrel, which its rules make out of four commands."""

import _sheets
import bpy
from _pages import Rehearsal
from bl_ext.user_default.virtual_theater.addon.stage.viewing import solid_look
from mathutils import Vector

MOMENTS: tuple[tuple[float, list[tuple[str, str]]], ...] = (
    (8.0, [("customer_1", "use"), ("customer_2", "use")]),
    (1.9, [("barman", "use")]),
    (1.3, []),
    (1.8, []),
    (3.0, []),
    (8.5, [("barman", "use")]),
)

_sheets.studio()
bpy.ops.theater.load_example(name="pub")  # type: ignore[attr-defined]
run = Rehearsal()
scene, camera = run.scene, run.scene.camera
solid_look(scene.display.shading)
scene.display.shading.color_type = "MATERIAL"
camera.location, camera.data.lens = (0.0, -8.0, 2.4), 39
camera.rotation_euler = Vector((0.12, 1, -0.18)).to_track_quat("-Z", "Y").to_euler()
for name in ("Customer 3", "Customer 4"):
    for part in scene.objects[name].children:
        part.hide_render = True
shots = []
for seconds, commands in MOMENTS:
    for role, verb in commands:
        run.tell(role, verb, "television")
    run.wait(seconds)
    for role in run.cast:
        run.show(role)
    second = run.world.house_rules.appliances.states["television"] == "channel_2"
    scene.objects["Football"].hide_render, scene.objects["Weather"].hide_render = second, not second
    shots.append(_sheets.shoot(900, 400))
_sheets.save_sheet(_sheets.IMAGES / "pub-quarrel.jpg", shots, 2)
