import subprocess
from pathlib import Path

import bpy
import numpy as np
import plain_bvh
import pytest
from bl_ext.user_default.virtual_theater.addon import doubles
from bl_ext.user_default.virtual_theater.addon.cast.properties import actors
from bl_ext.user_default.virtual_theater.addon.gestures.clips import clip_of
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import face, quat, skeleton
from bl_ext.user_default.virtual_theater.animations.pose import Pose
from bl_ext.user_default.virtual_theater.animations.reference import REFERENCE
from bl_ext.user_default.virtual_theater.animations.skeleton import INDEX, JOINTS, PARENTS
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.takes.recorder import Recorder
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command


def built(name=lambda joint: f"mixamorig:{joint}", parents=PARENTS):
    """In centimetres with Y up, in an A-pose, with bones rolled anyhow and in every rotation mode."""
    armature = bpy.data.objects.new("Guest", bpy.data.armatures.new("Guest"))
    bpy.context.scene.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    armature.scale, armature.rotation_euler.x = (0.01,) * 3, np.pi / 2
    turns = quat.identity(52)
    turns[skeleton.both("Arm")] = quat.about(quat.Y, [0.8, -0.8])
    heads = skeleton.joint_positions(skeleton.world_rotations(turns), REFERENCE.joints[0], REFERENCE.joints)
    bpy.ops.object.mode_set(mode="EDIT")
    for index, (x, y, z) in enumerate(heads * 100):
        bone = armature.data.edit_bones.new(name(JOINTS[index]))
        bone.head, bone.tail, bone.roll = (x, z, -y), (x, z + 5, -y), index
        bone.parent = armature.data.edit_bones[name(JOINTS[parents[index]])] if parents[index] >= 0 else None
    bpy.ops.object.mode_set(mode="OBJECT")
    for index, bone in enumerate(armature.pose.bones):
        bone.rotation_mode = ("XYZ", "ZXY", "QUATERNION", "AXIS_ANGLE", "YXZ")[index % 5]
    return armature


def flat():
    """As rigs exported for games are, with limbs that hang from nothing."""
    return built(parents=np.where(np.isin(range(52), [*skeleton.both("Arm"), *skeleton.both("UpLeg")]), -1, PARENTS))


def constrained():
    armature = built()
    rule = armature.pose.bones["mixamorig:LeftLeg"].constraints.new("IK")
    rule.target, rule.subtarget, rule.chain_count = armature, "mixamorig:Head", 2
    armature.data.bones["mixamorig:Head"].use_inherit_rotation = False
    return armature


def rigify():
    """Generated in a Blender of its own, since 4.3's glTF importer crashes once Rigify has run."""
    file = str(Path(bpy.app.tempdir, "rigify.blend"))
    steps = (
        "preferences.addon_enable(module='rigify')",
        "object.armature_basic_human_metarig_add()",
        "pose.rigify_generate()",
        f"wm.save_mainfile(filepath={file!r})",
    )
    code = "\n".join(["import bpy", *(f"bpy.ops.{step}" for step in steps)])
    options = ["-b", "--factory-startup", "--python-expr", code]
    subprocess.run([bpy.app.binary_path, *options], check=True, capture_output=True)
    with bpy.data.libraries.load(file) as (_, wanted):
        wanted.objects = ["rig"]
    bpy.context.scene.collection.objects.link(wanted.objects[0])
    return wanted.objects[0]


@pytest.fixture
def guest(request, shared_data):
    if callable(request.param):
        armature = request.param()
    else:
        bpy.ops.import_scene.gltf(filepath=str(shared_data / "rigs" / request.param))
        armature = next(thing for thing in bpy.data.objects if thing.type == "ARMATURE")
    bpy.context.view_layer.objects.active = armature
    bpy.ops.theater.use_as_actor()
    return armature


def deforming(armature, rig):
    """The heads of the bones that move the skin, by joint."""
    bpy.context.view_layer.update()
    names = {joint: name for joint, name in zip(JOINTS[1:], rig.bone_names[1:]) if name}
    if "torso" in armature.data.bones:
        names = {joint: "DEF-" + name.replace("_fk", "") for joint, name in names.items() if INDEX[joint] > 5}
    return {joint: np.array(armature.matrix_world @ armature.pose.bones[name].head) for joint, name in names.items()}


@pytest.mark.parametrize(
    "guest", [built, flat, constrained, rigify, "CesiumMan.glb", "cryptovoxels.vrm"], indirect=True
)
def test_a_guest_is_posed_keyed_and_read_back_exactly(guest, shared_data):
    assert actors(bpy.context.scene) == [guest] and guest.rotation_euler[:] == pytest.approx((0, 0, 0), abs=1e-5)
    guest.location, guest.rotation_euler.z = (1, 2, 0), 2.0
    bpy.context.view_layer.update()
    rig = Rig(guest)
    assert 1.4 < rig.body.height < 2.1 and rig.body.joints[INDEX["LeftHand"], 0] > 0.3
    assert rig.body.joints[INDEX["LeftToeBase"], 1] < rig.body.joints[INDEX["LeftFoot"], 1]
    turns = quat.from_vector(np.random.default_rng(1).normal(size=(3, 52, 3)) * 0.4)
    pose = Pose(turns, np.eye(3), np.zeros((3, 52)))
    wanted = pose.positions(rig.body.joints)

    def error(armature, row):
        return max(np.abs(at - wanted[row, INDEX[joint]]).max() for joint, at in deforming(armature, rig).items())

    stand_in = doubles.double(bpy.context.scene, doubles.families(bpy.context.scene, [guest])[0])
    rig.show(stand_in, pose)
    assert error(stand_in, 0) < 1e-3
    action = rig.key(guest, "Acting", np.arange(1.0, 4), pose)
    bpy.context.scene.frame_set(2)
    assert error(guest, 1) < 1e-3
    ends = [*skeleton.both("Hand"), *skeleton.both("Foot"), INDEX["Head"]]
    sampled = rig.sample(guest, action, np.arange(1.0, 4)).positions(rig.body.joints)
    assert np.abs(sampled - wanted)[:, ends].max() < 1e-3

    source = shared_data / "bvh/sl_avatar_bow.bvh"
    bpy.ops.theater.import_bvh(filepath=str(source))
    limbs = plain_bvh.limbs(plain_bvh.on_stage(source), source.name)
    bpy.context.scene.frame_set(17)
    shown = plain_bvh.limbs({joint: at[None] for joint, at in deforming(guest, rig).items()})
    assert plain_bvh.degrees_apart(shown, limbs[10:11], turn_to_fit=True).max() < 5
    clip = clip_of(bpy.data.actions["sl_avatar_bow"])
    live = Pose(clip.rotations[:1], clip.root[:1], pose.face).positions(rig.body.joints)
    assert plain_bvh.degrees_apart(plain_bvh.limbs(dict(zip(JOINTS, live.swapaxes(0, 1)))), limbs[:1]).max() < 5


@pytest.mark.parametrize("guest", ["CesiumMan.glb", "cryptovoxels.vrm"], indirect=True)
def test_the_skin_stands_on_the_floor_with_its_bones(guest):
    mesh = next(child for child in guest.children if child.type == "MESH")
    posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = np.array([mesh.matrix_world @ vertex.co for vertex in posed.data.vertices])
    assert points[:, 2].min() == pytest.approx(0, abs=0.02) and points[:, 2].max() > 1.4
    assert np.ptp(points[:, 0]) > 2 * np.ptp(points[:, 1])


@pytest.mark.parametrize("guest", ["cryptovoxels.vrm"], indirect=True)
def test_a_guests_take_is_the_same_baked_or_not_and_on_either_skeleton(guest, tmp_path):
    guest.name, guest.location = "Guest", (1, 0, 0)
    bpy.context.view_layer.update()
    world = World(Bundle(roles=(Role("guest", "Guest", measured_body(guest, Rig(guest)), (1.0, 0.0, 0.0), 0.0),)))
    recorder = Recorder(tmp_path, "Play")
    world.obey(Command("guest", "walk", (1.0, 0.0)))
    for _ in range(61):
        recorder.record(world, snapshot.capture(world), [])
        world.step()
    recorder.close()
    take, files = str(recorder.path), [tmp_path / f"{name}.bvh" for name in "abc"]
    bpy.ops.theater.export_bvh(filepath=str(files[0]), take=take, fps=24)
    bpy.ops.theater.export_bvh(filepath=str(files[1]), take=take, fps=24, skeleton="SOURCE")
    bpy.context.scene.theater.bake_tolerance = 0
    bpy.ops.theater.bake_take(filepath=take)
    bpy.context.view_layer.objects.active = guest
    bpy.ops.theater.export_bvh(filepath=str(files[2]))
    direct, own, baked = map(plain_bvh.on_stage, files)
    assert np.ptp(direct["LeftHand"][:, 0]) > 0.2
    assert np.abs([own["Left_wrist"], baked["LeftHand"]] - direct["LeftHand"]).max() < 1e-3


def test_the_table_corrects_a_guess_and_survives_saving(tmp_path):
    guest = built(lambda joint: f"bone{INDEX[joint]}")
    bpy.ops.theater.use_as_actor()
    assert Rig(guest).bone_names == tuple(f"bone{index}" for index in range(52))
    guest.theater_rig.bones["LeftHand"].bone = ""
    with pytest.raises(RuntimeError, match="no bone for LeftHand"):
        bpy.ops.theater.try_bones()
    guest.theater_rig.bones["LeftHand"].bone, guest.theater_rig.bones["Neck"].bone = "bone9", ""
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert Rig(bpy.data.objects["Guest"]).bone_names[3:6] == ("bone3", "", "bone5")


def test_an_armature_that_is_no_person_is_refused():
    bpy.ops.object.armature_add()
    with pytest.raises(RuntimeError, match="Own Character"):
        bpy.ops.theater.use_as_actor()
    assert not actors(bpy.context.scene) and len(bpy.context.object.theater_rig.bones) == 52


@pytest.mark.parametrize(
    ("blink", "speech"), [("face.EyeBlink_L", "JawOpen"), ("Fcl_EYE_Close_L", "Fcl_MTH_A"), ("blinkLeft", "aa")]
)
def test_arkit_and_vrm_faces_are_used_and_other_keys_are_left(blink, speech):
    guest = built()
    bpy.ops.mesh.primitive_cube_add(size=0.2, location=(0, 0, 1.6))
    head = bpy.context.object
    head.modifiers.new("Skin", "ARMATURE").object = guest
    keys = [head.shape_key_add(name=name) for name in ("Basis", blink, speech, "Big Nose")]
    keys[1].value, keys[2].value, keys[3].value = 0.0, 0.0, 0.5
    keys[2].data[0].co.x += 1
    bpy.ops.theater.use_as_actor()
    rig = Rig(guest)
    pose = rig.on_stage(quat.identity(1, 52), np.zeros((1, 3)))
    pose.face[0, [face.UNITS.index("eyeBlinkLeft"), face.UNITS.index("jawOpen")]] = 0.7, 1.0
    rig.show(guest, pose)
    assert [key.value for key in keys[1:]] == pytest.approx([0.7, 1.0, 0.5])
    assert head.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices[0].co.x == pytest.approx(0.9)
    action = rig.key(guest, "Acting", np.ones(1), pose)
    assert rig.sample(guest, action, np.ones(1)).face[0, face.UNITS.index("eyeBlinkLeft")] == pytest.approx(0.7)
