"""Props' behaviours, and a program's motions and pictures: live, saved and baked."""

from math import radians

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, pictures, projection, session, showing
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.drivers import connect
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
from stand_ins import until


def png(path, colour):
    image = bpy.data.images.new("Test", 4, 3)
    image.generated_color = colour
    image.save(filepath=str(path))
    bpy.data.images.remove(image)
    return path.read_bytes()


def test_props_move_live_and_baked_and_pictures_never_become_the_users_data(tmp_path):
    scene = bpy.context.scene
    bpy.ops.theater.build_stage()
    add_actor("Ann")
    add_piece(scene, "table", position=(2, 0, 0))
    add_piece(scene, "television", position=(-2, 1, 0))
    add_piece(scene, "bell", position=(2, 0, 1.2)).theater_piece.falls = True
    add_piece(scene, "plate", position=(0, 2, 2)).theater_piece.spin = radians(360)
    bpy.ops.mesh.primitive_plane_add(location=(3, 2, 2), rotation=(radians(90), 0, 0))
    bpy.context.object.theater_piece.screen = True
    scene.theater.osc_port = scene.theater.web_port = 0
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.revert_mainfile()
    scene, objects, images = bpy.context.scene, bpy.data.objects, set(bpy.data.images.keys())

    bpy.ops.theater.start_rehearsal()
    try:
        with connect(f"{showing.local_url()}#key={Keys(current.session.production_id).director}") as theater:
            assert set(theater.production().surfaces) == {"ann", "backdrop", "television", "plane"}
            theater.prop("plate").scale(1, 2, 3)
            for colour in ((1, 0, 0, 1), (0, 0, 1, 1)):
                theater.surface("plane").show(png(tmp_path / "picture.png", colour))
                until(lambda: (image := pictures.image_of("plane")) and image.pixels[:4] == colour)  # noqa: B023
            corners = pictures.shown.pictures["plane"].corners
            assert np.allclose(corners, [(2, 2, 1), (4, 2, 1), (4, 2, 3), (2, 2, 3)], atol=0.01)

            theater.actor().show(png(tmp_path / "picture.png", colour))
            until(lambda: "ann" in pictures.shown.pictures and objects["~Plate"].scale.z > 2.999)
            until(lambda: abs(objects["~Bell"].location.z - 0.75) < 1e-5 and current.status["seconds"] >= 1)
            shown = pictures.shown
            ((points, places, _),) = projection.on_face(shown.pictures["ann"], shown.link, shown.stand_ins["ann"])
            painted = places[:, 2] > 0.5
            assert 0.12 < np.ptp(points[painted, 2]) < 0.24 and points[painted, 2].min() > 1.3
            nose = places[painted][points[painted, 1].argmin()]
            assert nose[:2] == pytest.approx((0, -0.2), abs=0.2)
            bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "copy.blend"), copy=True)
            with bpy.data.libraries.load(str(tmp_path / "copy.blend")) as (saved, _):
                assert set(saved.images) <= images
            until(lambda: pictures.image_of("plane"))
    finally:
        session.stop()
    assert set(bpy.data.images.keys()) <= images | {"Render Result"}
    assert (objects["Bell"].location.z, objects["Plate"].scale.z) == pytest.approx((1.2, 1))

    bpy.ops.theater.bake_take()
    assert (objects["~Bell"].location.z, objects["~Plate"].scale.z) == pytest.approx((1.2, 1))
    scene.frame_set(scene.frame_end - 2)
    before = objects["~Plate"].rotation_quaternion.copy()
    scene.frame_set(scene.frame_end - 1)
    turned = before.rotation_difference(objects["~Plate"].rotation_quaternion).angle
    assert turned * scene.render.fps == pytest.approx(radians(360), rel=0.25)
    assert (objects["~Bell"].location.z, *objects["~Plate"].scale) == pytest.approx((0.75, 1, 2, 3), abs=0.01)
