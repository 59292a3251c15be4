"""Looks, fades, and all that follows an actor."""

from math import pi, radians

import addon_utils
import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon import doubles
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage import following, looks
from bl_ext.user_default.virtual_theater.addon.stage.building import build_stage
from bl_ext.user_default.virtual_theater.addon.stage.cameras import close_up
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector


@pytest.fixture
def scene(empty_file):
    bpy.context.scene.theater_stage.rows = 2
    build_stage(bpy.context.scene)
    return bpy.context.scene


@pytest.fixture
def cast(scene):
    ann, bob = (add_actor(name, detail="SIMPLE") for name in ("Ann", "Bob"))
    ann.location, bob.location, bob.rotation_euler.z = (-2, -1, 0), (2, 1, 0), -pi / 2
    bpy.context.view_layer.update()
    return ann, bob


def joint(actor, name="Head"):
    bpy.context.view_layer.update()
    return actor.matrix_world @ actor.pose.bones[name].head


def off_axis(name, point):
    """Degrees between where a camera or lamp looks and a point."""
    matrix = bpy.data.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get()).matrix_world
    return (matrix.to_quaternion() @ Vector((0, 0, -1))).angle(point - matrix.translation) * 180 / pi


def follows(actor):
    return off_axis("Close-up Camera", joint(actor)) < 3 and off_axis("Follow Spot Lamp", joint(actor, "Hips")) < 1


def test_a_saved_look_comes_back_with_the_users_own_lamp(scene):
    candle = bpy.data.lights.new("Candle", "POINT")
    scene.collection.objects.link(bpy.data.objects.new("Candle", candle))
    bpy.ops.theater.go_to_look(name="night")
    candle.energy, bpy.data.lights["Front"].theater_level = 12, 55
    bpy.ops.theater.save_look(name="Act 2")
    bpy.ops.theater.go_to_look(name="Blackout")
    assert [name for name, (level, *_) in looks.current(scene).items() if level] == ["Candle"]
    candle.energy, scene.theater_stage.width = 0, 20
    bpy.ops.theater.go_to_look()
    assert (candle.energy, bpy.data.lights["Front"].theater_level) == pytest.approx((12, 55))
    bpy.ops.theater.remove_look()
    with pytest.raises(RuntimeError, match="no look 'act_2'"):
        bpy.ops.theater.go_to_look(name="Act 2")
    with pytest.raises(RuntimeError, match="needs a name"):
        bpy.ops.theater.save_look(name=" ")


def test_a_keyed_fade_to_black_keeps_its_colour(scene):
    bpy.ops.theater.go_to_look(name="Night")
    back = bpy.data.lights["Back"]
    energy, color = back.energy, back.color[:]
    scene.frame_set(10)
    scene.theater_stage.seconds = 2
    bpy.ops.theater.key_look(name="Blackout")
    for frame, share in ((1, 1.0), (34, 0.5), (58, 0.0)):
        scene.frame_set(frame)
        assert (back.energy, *back.color) == pytest.approx((energy * share, *color), rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("degrees", range(-360, 361, 45))
def test_the_close_up_stays_on_the_audiences_side(degrees):
    head = Vector((1, 2, 1.5))
    location, rotation, lens = close_up(head, radians(degrees))
    assert location.y < head.y - 1 and 35 < lens < 100
    assert (rotation @ Vector((0, 0, -1))).angle(head - location) < radians(3)
    if degrees in (90, -270):
        assert location.x > head.x + 1, "it goes round toward the face"


def test_keyed_speakers_play_without_the_add_on(scene, cast, tmp_path):
    ann, bob = cast
    for frame, actor in ((1, ann), (20, bob), (40, ann)):
        scene.frame_set(frame)
        scene.theater_stage.controls.speaker = actor.name
        bpy.ops.theater.key_speaker()
    add_piece(scene, "door", "", (2, 1.3))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    addon_utils.disable("bl_ext.user_default.virtual_theater")
    try:
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"), use_scripts=False)
        for frame, name in ((1, "Ann"), (19, "Ann"), (20, "Bob"), (39, "Bob"), (45, "Ann")):
            bpy.context.scene.frame_set(frame)
            assert follows(bpy.data.objects[name]), frame
        assert bpy.data.objects["Door Leaf"].delta_rotation_euler.z > 1.5
    finally:
        addon_utils.enable("bl_ext.user_default.virtual_theater")


def test_the_spot_can_stay_on_one_actor(scene, cast):
    controls = scene.theater_stage.controls
    controls.speaker, controls.spot = "Ann", "Bob"
    assert off_axis("Follow Spot Lamp", joint(cast[1], "Hips")) < 0.1
    controls.spot = ""
    assert follows(cast[0])


def test_the_eyes_ride_on_the_head_and_see_the_hands(scene, cast):
    bob = bpy.context.view_layer.objects.active = cast[1]
    bpy.ops.theater.use_camera(view="EYES")
    bob.location.y -= 2
    head = joint(bob)
    assert 0.1 < (scene.camera.matrix_world.translation - head).length < 0.2
    for ahead in ((-4, 0, 0), (-0.5, 0.2, -0.4)):
        assert all(0 < value < 1 for value in world_to_camera_view(scene, scene.camera, head + Vector(ahead))[:2])
    before = off_axis("Eyes Camera", head + Vector((-4, 0, 0)))
    bob.pose.bones["Head"].rotation_quaternion = (0.8, 0, 0.6, 0)
    assert off_axis("Eyes Camera", head + Vector((-4, 0, 0))) > before + 30


def test_everything_follows_stand_ins_and_is_put_back(scene, cast):
    ann, bob = cast
    controls, leaf = scene.theater_stage.controls, add_piece(scene, "door", "", (0, 3)).children[0]
    controls.speaker = controls.eyes = "Ann"

    def state():
        bpy.context.view_layer.update()
        return {
            obj.name: (
                list(obj.keys()),
                [(c.name, c.target, c.influence) for c in obj.constraints],
                obj.matrix_world.copy(),
            )
            for obj in scene.objects
            if doubles.STAND_IN not in obj
        }

    before = state()
    stand_ins = {family[0].name: doubles.double(scene, family) for family in doubles.families(scene, cast)}
    stand_ins["Ann"].location, stand_ins["Bob"].location = (0, 2.7, 0), (3, -2, 0)
    for speaker, shown in ((stand_ins["Bob"], "Bob"), (ann, "Ann"), (bob, "Bob"), (None, "Ann")):
        following.retarget(scene, stand_ins, speaker)
        assert follows(stand_ins[shown])
    assert (scene.objects["Eyes Camera"].matrix_world.translation - joint(stand_ins["Ann"])).length < 0.2
    assert leaf.delta_rotation_euler.z > 1.5
    following.retarget(scene, stand_ins, bob)
    bpy.data.objects.remove(stand_ins["Ann"])  # as an undo can leave things
    following.retarget(scene, None, None)
    assert state() == before


def test_a_door_opens_for_a_newcomer_and_outlives_a_leaver(scene):
    door = add_piece(scene, "door", "", (0, 3))
    ann, bob = (add_actor(name, detail="SIMPLE") for name in ("Ann", "Bob"))
    bpy.data.objects.remove(bob)
    for y, automatic, swing in ((0, True, 0), (2.6, True, 1.65), (2.6, False, 0)):
        bpy.context.view_layer.update()
        ann.location.y = y
        if not automatic:
            door.theater_piece.automatic = False
        bpy.context.view_layer.update()
        assert door.children[0].delta_rotation_euler.z == pytest.approx(swing, abs=0.01)


def test_the_seat_and_plan_cameras(scene):
    stage = scene.theater_stage
    bpy.ops.theater.use_camera(view="SEAT")
    stage.seat_row, stage.seat_number = 1, 1
    first = scene.camera.location.copy()
    stage.seat_row, stage.seat_number = 20, 400
    assert first.x < -5 and scene.camera.location.x > 5 and scene.camera.location.z > first.z
    assert off_axis("Seat Camera", Vector((0, 0, 1.3))) < 0.1
    bpy.ops.theater.use_camera(view="PLAN")
    for corner in ((-8, 5, 0), (8, 5, 0), (0, -4.1, 0)):
        assert all(0 < value < 1 for value in world_to_camera_view(scene, scene.camera, Vector(corner))[:2])
    with pytest.raises(RuntimeError, match="Add one in the Cast panel"):
        bpy.ops.theater.use_camera(view="CLOSE_UP")


def test_the_cameras_follow_a_character_of_the_users_own(scene, shared_data):
    bpy.ops.import_scene.gltf(filepath=str(shared_data / "rigs/CesiumMan.glb"))
    actor = bpy.context.view_layer.objects.active = next(obj for obj in scene.objects if obj.type == "ARMATURE")
    bpy.ops.theater.use_as_actor()
    actor.data.pose_position = "REST"
    bpy.context.view_layer.update()
    scene.theater_stage.controls.speaker = scene.theater_stage.controls.eyes = actor.name
    head = joint(actor, scene.objects["Eyes Camera"].constraints[0].subtarget)
    assert head.z > 1 and off_axis("Close-up Camera", head) < 3
    assert off_axis("Eyes Camera", head + Vector((0, -10, -2.8))) < 5
