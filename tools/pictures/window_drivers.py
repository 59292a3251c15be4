"""A program's pictures on the backdrop, a television and a face; and props that spin, swing and fall."""

from _paintings import clown, harbour, news
from _window import photograph, prepare
from virtual_theater.drivers import connect
from window import blender_window

_STAGE = """
from math import radians
from mathutils import Euler
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import pictures, showing
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
scene.theater_stage.sides = "LEGS"
bpy.ops.theater.build_stage()
add_piece(scene, "television", position=(-1.3, -0.6, 0), heading=0.3, size=(1.15, 0.5, 1.7))
add_piece(scene, "round_table", position=(1.0, -1.2, 0))
add_actor("Clown").location = (-0.1, -2.2, 0)
plate = add_piece(scene, "plate", position=(1.0, -1.2, 1.3))
plate.theater_piece.spin, plate.theater_piece.bob = radians(180), 0.2
bpy.context.view_layer.objects.active = plate
plate.select_set(True)
bpy.ops.theater.start_rehearsal()
view = space.region_3d
view.view_perspective, view.view_location, view.view_distance = "PERSP", (0.35, -2.0, 1.35), 3.2
view.view_rotation = Euler((radians(88), 0, radians(-4))).to_quaternion()
f"{showing.local_url()}#key={Keys(current.session.production_id).director}"
"""

with blender_window(1500, 900) as window:
    prepare(
        window,
        opened=("stage_piece", "stage_motion", "rehearse", "apps", "programs"),
        shown=("rehearse", "apps", "programs"),
    )
    with connect(window.run(_STAGE), "Magic lantern") as theater:
        theater.surface("backdrop").show(harbour())
        theater.surface("television").show(news())
        plate, actor = theater.prop("plate"), theater.actor()
        plate.rotation(60, 0, 0)
        plate.scale(2)
        actor.show(clown())
        actor.gesture("shrug")
        window.until("len(pictures.shown.pictures) == 3")
        photograph(window, "drivers.jpg", "1228x720+4+80")
