from dataclasses import replace

import addon_utils
import bpy
import numpy as np
import plain_bvh
import pytest
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.bvh import importing
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.gestures.clips import production_gestures
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import quat
from bl_ext.user_default.virtual_theater.animations.bvh import reading, writing
from bl_ext.user_default.virtual_theater.animations.pose import Pose
from bl_ext.user_default.virtual_theater.animations.skeleton import JOINTS
from marks import first_then_once
from second_life_checker import upload


def actor(name="Ann"):
    made = bpy.context.view_layer.objects.active = add_actor(name, detail="SIMPLE")
    made.location, made.rotation_euler.z = (len(name), 2, 0), 0.7
    bpy.context.view_layer.update()
    return made


def perform(armature, frames=12):
    random, rig = np.random.default_rng(frames), Rig(armature)
    turns = quat.from_vector(random.normal(size=(frames, 52, 3)).cumsum(0) * 0.3)
    pose = Pose(turns, random.normal(size=(frames, 3)), np.zeros((frames, 52)))
    rig.key(armature, "Acting", 1.0 + np.arange(frames), pose)
    return pose.positions(rig.body.joints)


def posed(armature, frames):
    rows = []
    for frame in frames:
        bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
        rows.append([armature.matrix_world @ bone.head for bone in armature.pose.bones])
    return dict(zip(armature.pose.bones.keys(), np.array(rows).swapaxes(0, 1)))


def stacked(joints, names=JOINTS):
    return np.stack([joints[name] for name in names], axis=1)


def key_count(action):
    return sum(len(curve.keyframe_points) for curve in versions.curves_of(action))


@pytest.mark.parametrize("skeleton", ["THEATER", "SOURCE"])
def test_blenders_importer_puts_the_joints_back_on_the_stage(tmp_path, skeleton):
    wanted = perform(actor())
    bpy.ops.theater.export_bvh(filepath=str(tmp_path / "a.bvh"), skeleton=skeleton)
    addon_utils.enable("io_anim_bvh")
    bpy.ops.import_anim.bvh(filepath=str(tmp_path / "a.bvh"))
    assert np.abs(stacked(posed(bpy.context.object, range(1, 13))) - wanted).max() < 1e-4


@pytest.mark.parametrize("skeleton", ["THEATER", "SOURCE"])
def test_curves_constraints_and_the_objects_own_motion_are_exported(tmp_path, skeleton):
    ann, target = actor(), bpy.data.objects.new("Target", None)
    bpy.context.scene.collection.objects.link(target)
    ann.pose.bones["LeftLeg"].rotation_mode = "ZXY"
    for frame in (1, 9):
        ann.location.x = ann.pose.bones["LeftLeg"].rotation_euler.x = frame / 6
        ann.keyframe_insert("location", frame=frame)
        ann.pose.bones["LeftLeg"].keyframe_insert("rotation_euler", frame=frame)
    ann.pose.bones["RightArm"].constraints.new("DAMPED_TRACK").target = target
    wanted = stacked(posed(ann, np.arange(1, 9.1, 0.5)))
    bpy.ops.theater.export_bvh(filepath=str(tmp_path / "a.bvh"), skeleton=skeleton, fps=48, units="CM", up="Z")
    found = stacked(plain_bvh.joints_in(tmp_path / "a.bvh")) / 100
    assert np.abs(found - wanted).max() < 1e-4
    assert len(bpy.data.scenes) == 1 and bpy.context.scene.frame_current == 9


def test_the_whole_cast_shares_its_frames(tmp_path):
    perform(actor("Ann"), 5)
    wanted = perform(actor("Mrs. Hale"), 9)
    bpy.ops.theater.export_bvh(filepath=str(tmp_path / "act.bvh"), whole_cast=True)
    assert len(plain_bvh.on_stage(tmp_path / "act_ann.bvh")["Hips"]) == 9
    assert np.abs(stacked(plain_bvh.on_stage(tmp_path / "act_mrs_hale.bvh")) - wanted).max() < 1e-4


@pytest.mark.parametrize("name", first_then_once(plain_bvh.FILES))
def test_a_file_becomes_an_armature_and_comes_back_unchanged(shared_data, tmp_path, name):
    source, adding = shared_data / "bvh" / name, name.startswith("makehuman")
    bpy.ops.theater.import_bvh(filepath=str(source), retarget=False)
    before, armature = plain_bvh.joints_in(source, adding), bpy.context.object
    points, shown = stacked(before, before), stacked(posed(armature, [1]), before)[0]
    assert 1.2 < np.ptp(shown[:, 2]) < 2.1
    assert np.abs(shown - stacked(plain_bvh.on_stage(source), before)[0] * armature.scale.x).max() < 1e-4
    bpy.ops.theater.export_bvh(filepath=str(tmp_path / "a.bvh"), skeleton="SOURCE")
    after = stacked(plain_bvh.joints_in(tmp_path / "a.bvh", adding), before)
    assert np.abs(after - points).max() < 1e-4 * np.ptp(points[0], axis=0).max()


@pytest.mark.parametrize(("fps", "name", "rate"), [(24, "cmu_cgspeed_walk.bvh", 120), (60, "fair_dab_zup.bvh", 30)])
def test_a_file_becomes_a_gesture_at_its_true_speed(shared_data, fps, name, rate):
    bpy.context.scene.render.fps, ann, source = fps, actor(), shared_data / "bvh" / name
    bpy.ops.theater.import_bvh(filepath=str(source), retarget=True)
    wanted = plain_bvh.limbs(plain_bvh.on_stage(source), name)
    rows = np.arange(1, len(wanted), 37)
    joints = posed(ann, 1 + rows * fps / rate)
    assert plain_bvh.degrees_apart(plain_bvh.limbs(joints), wanted[rows], turn_to_fit=True).max() < 5
    assert np.abs(joints["Hips"][0, :2] - ann.location[:2]).max() < 0.1
    (clip,) = production_gestures(bpy.context.scene)[0].values()
    assert clip.duration == pytest.approx((len(wanted) - 1) / rate, abs=0.01)


def test_trimming_and_reducing_keep_the_motion(shared_data):
    ann, source = actor(), str(shared_data / "bvh/cmu_cgspeed_walk.bvh")
    bpy.ops.theater.import_bvh(filepath=source, start=0.5, end=2.0)
    action, frames = ann.animation_data.action, np.arange(1, 37, 2.3)
    assert action.frame_range[:] == (1, 37)
    wanted, keys = stacked(posed(ann, frames)), key_count(action)
    bpy.ops.theater.reduce_keys()
    assert key_count(action) < keys / 5 and np.abs(stacked(posed(ann, frames)) - wanted).max() < 0.03


@pytest.mark.parametrize("retarget", [True, False])
def test_a_broken_file_leaves_the_scene_alone(shared_data, tmp_path, retarget):
    ann = actor()
    (tmp_path / "cut.bvh").write_bytes((shared_data / "bvh/sl_avatar_bow.bvh").read_bytes()[:-200])
    before = bpy.data.user_map()
    with pytest.raises(RuntimeError, match=r"cut.bvh, line \d+"):
        bpy.ops.theater.import_bvh(filepath=str(tmp_path / "cut.bvh"), retarget=retarget)
    assert bpy.data.user_map() == before and not ann.animation_data


def test_second_life_gets_only_what_is_keyed_and_the_gestures_settings(tmp_path):
    bone, path = actor().pose.bones["LeftForeArm"], tmp_path / "a.bvh"
    for frame in (1, 25):
        bone.rotation_quaternion = quat.about(quat.X, frame / 20)
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    bpy.ops.theater.export_bvh(filepath=str(path), skeleton="SECONDLIFE")
    assert upload(path).moving == {"lForeArm"}
    bpy.ops.theater.save_gesture(name="Curl")
    bpy.data.actions["Curl"].theater_gesture.priority = 4
    bpy.ops.theater.export_bvh(filepath=str(path), skeleton="SECONDLIFE", gesture="Curl")
    assert "lForeArm" in upload(path).moving and "lShin" not in upload(path).moving
    assert "Priority 4" in bpy.context.window_manager["theater_bvh_report"]


def test_a_library_gesture_is_the_same_on_either_skeleton(tmp_path):
    ann = actor()
    ann.location, ann.rotation_euler.z, actions = (0, 0, 0), 0, len(bpy.data.actions)
    for skeleton in ("SOURCE", "THEATER"):
        bpy.ops.theater.export_bvh(filepath=str(tmp_path / f"{skeleton}.bvh"), skeleton=skeleton, gesture="wave")
    own, canonical = (stacked(plain_bvh.on_stage(path)) for path in sorted(tmp_path.glob("*.bvh")))
    assert np.abs(own - canonical).max() < 1e-4 and np.ptp(own[..., 2], axis=0).max() > 0.4
    assert len(bpy.data.actions) == actions


@pytest.mark.parametrize(("skeleton", "kind"), [("THEATER", "theater"), ("SECONDLIFE", "sl_")])
@pytest.mark.parametrize("name", ["bandai_walk_normal.bvh", "animdraw_jumping_jacks.bvh"])
@pytest.mark.once
def test_an_imported_armature_exports_on_other_skeletons(shared_data, tmp_path, name, skeleton, kind):
    source = shared_data / "bvh" / name
    bpy.ops.theater.import_bvh(filepath=str(source), retarget=False)
    bpy.ops.theater.export_bvh(filepath=str(tmp_path / "a.bvh"), skeleton=skeleton)
    wanted, joints = plain_bvh.limbs(plain_bvh.on_stage(source), name), plain_bvh.on_stage(tmp_path / "a.bvh")
    assert plain_bvh.degrees_apart(plain_bvh.limbs(joints, kind)[-len(wanted) :], wanted).max() < 5
    assert joints.get("Head", joints.get("head"))[-1, 2] > (60 if kind == "sl_" else 1.2)


@pytest.mark.once
def test_a_long_import_reports_progress_and_can_be_dropped_at_any_step(tmp_path):
    ann, file = actor(), tmp_path / "long.bvh"
    bpy.ops.theater.export_bvh(filepath=str(file), gesture="wave")
    short = reading.read(file)
    writing.write(replace(short, values=np.resize(short.values, (3500, short.values.shape[1]))), file)
    assert len(list(reading.reading(file))) > 1
    bvh = reading.read(file)
    assert len(bvh) == 3500 and np.allclose(bvh.values[-1], short.values[3499 % len(short)], atol=1e-3)
    before, shares = bpy.data.user_map(), []
    for share in importing.as_gesture(ann, "Long", bvh, (0, 3499), "AUTO", False, 0.0):
        shares.append(share)
        assert bpy.data.user_map() == before
    assert len(shares) > 4 and shares == sorted(shares) and "Long" in bpy.data.actions
