"""Baking, filming and exporting a take of busy actors."""

import threading

import addon_utils
import bpy
import numpy as np
import plain_bvh
import pytest
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.baking.performing import bake_play
from bl_ext.user_default.virtual_theater.addon.baking.takes import bake
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.film.export import export_performance
from bl_ext.user_default.virtual_theater.addon.film.shots import cut_to_speakers
from bl_ext.user_default.virtual_theater.addon.rigs.faces import face_keys
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.benchmarks.blender_baking import record


@pytest.fixture
def scene(tmp_path):
    scene = bpy.context.scene
    actor = add_actor("a0", detail="SIMPLE")
    actor.location, actor.rotation_euler.z, actor.scale = (1, 0.5, 0), 0.7, (1.1,) * 3
    bpy.context.view_layer.update()
    scene.theater.takes_folder = str(tmp_path)
    return scene


def rehearse(scene, folder, seconds):
    scene.theater.take = str(record(scene, folder, seconds))


def bone_ends(scene, actor):
    ends = []
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        ends.append([actor.matrix_world @ bone.tail for bone in actor.pose.bones])
    return np.array(ends)


def keys_of(thing):
    return sum(len(curve.keyframe_points) for curve in versions.curves_of(thing.animation_data.action))


@pytest.mark.parametrize("mode", ["QUATERNION", pytest.param("ZXY", marks=pytest.mark.once)])
def test_few_keys_keep_every_bone_within_the_tolerance_and_standing_feet_still(scene, tmp_path, mode):
    actor, baked = scene.objects["a0"], []
    actor.pose.bones["LeftUpLeg"].rotation_mode = actor.pose.bones["RightArm"].rotation_mode = mode
    rehearse(scene, tmp_path, 6)
    for scene.theater.bake_tolerance in (0, 10):
        bpy.ops.theater.bake_take()
        baked.append((bone_ends(scene, actor), keys_of(actor)))
    (true, all_keys), (thinned, few_keys) = baked
    strays = np.linalg.norm(thinned - true, axis=2)
    feet = [actor.pose.bones.find(side + part) for side in ("Left", "Right") for part in ("Foot", "ToeBase")]
    standing = np.linalg.norm(np.diff(true[:, feet], axis=0), axis=2) < 0.003
    assert 0.1 < standing.mean() < 0.9
    assert strays.max() < 0.010 and strays[1:, feet][standing].max() < 0.003
    assert few_keys < all_keys * (0.4 if mode == "QUATERNION" else 0.7)


def test_her_own_animation_is_neither_mixed_in_nor_lost_and_polish_outlives_a_new_bake(scene, tmp_path):
    actor = scene.objects["a0"]
    rehearse(scene, tmp_path, 1)
    bpy.ops.theater.bake_take()
    alone, count = bone_ends(scene, actor), len(bpy.data.actions)
    bpy.ops.theater.bake_take()
    assert len(bpy.data.actions) == count
    polished = actor.animation_data.action
    versions.curves_of(polished)[0].keyframe_points[0].co.y += 0.01
    bpy.ops.theater.put_take_away()

    for frame, actor.location.x in ((1, 1.0), (20, 5.0)):
        actor.keyframe_insert("location", frame=frame)
    animation, own = actor.animation_data, actor.animation_data.action
    animation.nla_tracks.new().strips.new("Hers", 1, own.copy())
    animation.action_blend_type = "COMBINE"
    scene.frame_set(1)
    steps = bake(scene, tmp_path / scene.theater.take)
    assert [next(steps), next(steps)] == [0, 0.6]
    steps.close()
    assert (animation.action, scene.theater.baked_take) == (own, "")
    bpy.ops.theater.bake_take()
    assert np.abs(bone_ends(scene, actor) - alone).max() < 0.02
    bpy.ops.theater.put_take_away()
    assert (animation.action, animation.use_nla, animation.action_blend_type) == (own, True, "COMBINE")
    assert polished.use_fake_user


@pytest.mark.once
def test_the_play_is_performed_with_no_thread_in_blender_and_cancelling_leaves_no_take(scene, tmp_path):
    set_script(scene, "Long", "A0\nOn and on it goes.\n\n" * 200)
    before, steps = threading.active_count(), bake_play(scene, tmp_path / "takes")
    while not list(tmp_path.glob("takes/*.take")):
        next(steps)
    assert threading.active_count() == before
    steps.close()
    assert not list(tmp_path.glob("takes/*")) and not scene.theater.baked_take


@pytest.mark.once
def test_one_button_films_a_take_that_was_never_baked(scene, tmp_path):
    rehearse(scene, tmp_path, 1)
    bpy.ops.object.camera_add(location=(0, 0, 50), rotation=(3, 0, 0))
    scene.camera, scene.render.engine, scene.render.fps = bpy.context.object, "BLENDER_WORKBENCH", 2
    scene.render.resolution_x, scene.render.resolution_y, scene.theater.film_look = 32, 32, "SCENE"
    (tmp_path / "film.srt").write_text("Her translation")
    bpy.ops.theater.render_film(filepath=str(tmp_path / "film"))
    assert b"ftyp" in (tmp_path / "film.mp4").read_bytes()[:12]
    assert (tmp_path / "film.srt").read_text().startswith("1\n00:00:00,000 --> 00:00:01,500\nA0: Walking,")
    assert (tmp_path / "film_earlier.srt").read_text() == "Her translation"
    assert not (scene.theater.baked_take or bpy.data.actions)


def test_the_exported_performance_comes_back_where_it_was_played(scene, tmp_path):
    add_actor("a1", detail="SIMPLE").location.x = -2
    add_piece(scene, "bell", "Bell", (1.2, 0.0, 0.8))
    bpy.ops.object.camera_add(location=(0, -9, 2))
    scene.objects["Bell"].modifiers.new("Row", "ARRAY").count = 3
    scene.render.fps = 6
    rehearse(scene, tmp_path, 2)
    bpy.ops.theater.bake_take()
    for frame, scene.objects["Bell"].hide_render in ((1, False), (8, True)):
        scene.objects["Bell"].keyframe_insert("hide_render", frame=frame)

    def seen(frame):
        (shown := bpy.context.scene).frame_set(frame)
        actors = [shown.objects[name] for name in ("a0", "a1")]
        jaws = [face_keys(actor)[0].key_blocks["jawOpen"].value for actor in actors]
        return np.array([actor.matrix_world @ actor.pose.bones["LeftHand"].head for actor in actors]), jaws

    def outlines(frame):
        """The corners of what the skins cover, and the camera's line of sight."""
        bpy.context.scene.frame_set(frame)
        graph, objects = bpy.context.evaluated_depsgraph_get(), bpy.data.objects
        meshes = [thing for thing in objects["a0"].children if thing.type == "MESH" and not thing.hide_render]
        shown = [thing.evaluated_get(graph) for thing in meshes]
        points = np.array([thing.matrix_world @ vertex.co for thing in shown for vertex in thing.data.vertices])
        return np.array([points.min(axis=0), points.max(axis=0), *objects["Camera"].matrix_world.to_3x3()])

    for frame, scene.objects["Camera"].rotation_euler.z in ((1, 0.0), (13, 0.6)):
        scene.objects["Camera"].keyframe_insert("rotation_euler", frame=frame)
    played, outlined = [seen(frame) for frame in range(1, 14)], outlines(10)
    scene.frame_set(1)
    width = scene.objects["Bell"].dimensions.x
    files = export_performance(scene, tmp_path / "out", ["BVH", "GLTF"])
    assert files == ["a0.bvh", "a1.bvh", "performance.glb", "performance.srt"]
    hands = [plain_bvh.on_stage(tmp_path / "out" / name)["LeftHand"] for name in files[:2]]
    assert np.abs(np.stack(hands, axis=1) - [hands for hands, _ in played]).max() < 1e-3
    with pytest.raises(RuntimeError, match="there already"):
        bpy.ops.theater.export_bvh(filepath=str(tmp_path / "out"), take=scene.theater.take, whole_cast=True)

    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.render.fps = 6
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "out/performance.glb"))
    assert max(jaws[0] for _, jaws in played) > 0.05
    for frame, (hands, jaws) in enumerate(played):
        assert seen(frame) == (pytest.approx(hands, abs=1e-3), pytest.approx(jaws, abs=1e-3))
        assert (bpy.data.objects["Bell"].scale.x > 0.5) == (frame < 7)
    assert outlines(9) == pytest.approx(outlined, abs=2e-3)
    seen(0)
    assert bpy.data.objects["Bell"].dimensions.x == pytest.approx(width, abs=1e-3)
    assert bpy.data.objects["Camera"].location[:] == pytest.approx((0, -9, 2))
    addon_utils.enable("io_anim_bvh", default_set=True)
    bpy.ops.import_anim.bvh(filepath=str(tmp_path / "out/a1.bvh"))
    bpy.context.scene.frame_set(13)
    theirs = bpy.context.object
    assert (theirs.matrix_world @ theirs.pose.bones["LeftHand"].head)[:] == pytest.approx(played[12][0][1], abs=1e-3)


def test_a_close_up_runs_through_a_speech_and_is_never_of_someone_elses_back(scene):
    ann, bob = scene.objects["a0"], add_actor("Bob", detail="SIMPLE")
    ann.rotation_euler.z = 0.0
    bpy.ops.object.camera_add(location=(0, -12, 2), rotation=(1.57, 0, 0))
    scene.camera = house = bpy.context.object
    for start in (40, 110, 180):
        line = scene.theater.subtitles.add()
        line.speaker, line.start, line.end = "a0", start, start + 70

    def cuts():
        bpy.context.view_layer.update()
        scene.timeline_markers.clear()
        scene.camera = house
        cut_to_speakers(scene)
        return [marker.camera for marker in scene.timeline_markers][1:]

    bob.location = (-2, 0.5, 0)
    (plain,) = cuts()
    assert plain.name.startswith("Close-up") and plain.location.x == pytest.approx(1, abs=0.1)
    bob.location = (1, -0.7, 0)
    (round_bob,) = cuts()
    assert round_bob.name.startswith("Close-up") and abs(round_bob.location.x - 1) > 0.7
    ann.rotation_euler.z = np.pi
    (wide,) = cuts()
    assert wide.name.startswith("The Cast")


@pytest.mark.skipif(not versions.SLOTTED_ACTIONS, reason="only newer Blenders share an Action by slots")
def test_an_actor_gets_its_own_part_of_a_shared_action_back(scene, tmp_path):
    shared, animation = bpy.data.actions.new("Duet"), scene.objects["a0"].animation_data_create()
    slots = [shared.slots.new("OBJECT", name) for name in ("Partner", "Own")]
    animation.action, animation.action_slot = shared, slots[1]
    rehearse(scene, tmp_path, 1)
    bpy.ops.theater.bake_take()
    bpy.ops.theater.put_take_away()
    assert (animation.action, animation.action_slot) == (shared, slots[1])
