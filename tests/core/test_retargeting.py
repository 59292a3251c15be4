from dataclasses import replace

import numpy as np
import plain_bvh
import pytest
from marks import first_then_once
from virtual_theater.animations import quat, skeleton
from virtual_theater.animations.body import Body
from virtual_theater.animations.bvh import layout, reading
from virtual_theater.animations.bvh.document import compose
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.retarget.capture import Capture
from virtual_theater.animations.retarget.mapping import map_bones, missing
from virtual_theater.animations.retarget.tree import Tree
from virtual_theater.animations.skeleton import INDEX, JOINTS, PARENTS, both
from virtual_theater.errors import TheaterError

# Short in the thigh and wide in the hip, unlike any of the captured people.
STOCKY = Body(*(points * (1.25, 1.0, 0.9) for points in (REFERENCE.joints, REFERENCE.tips)))
STOCKY.joints[both("Leg"), 2] += 0.04


def by_name(pose, body=STOCKY):
    return dict(zip(JOINTS, pose.positions(body.joints).swapaxes(0, 1)))


def captured(shared_data, name):
    return Capture(reading.read(shared_data / "bvh" / name))


@pytest.mark.parametrize("name", first_then_once(plain_bvh.FILES))
def test_limbs_point_as_the_sources_do_and_are_not_twisted(shared_data, name):
    capture = captured(shared_data, name)
    pose = capture.pose(STOCKY, with_reference=True)
    assert capture.has_reference == name.startswith("cmu")
    wanted = plain_bvh.limbs(plain_bvh.on_stage(shared_data / "bvh" / name), name)
    assert plain_bvh.degrees_apart(plain_bvh.limbs(by_name(pose)), wanted).max() < 5
    usual = np.degrees(np.median(quat.to_vector(pose.rotations), axis=0))
    assert np.abs(usual[[*both("ForeArm"), *both("Hand")], 0]).max() < 45
    assert np.abs(usual[[*both("Leg"), *both("Foot"), INDEX["Head"]], 1:]).max() < 35
    assert (usual[both("Leg"), 0] > -1).all()
    soles = (pose.positions(STOCKY.joints) - STOCKY.joints)[:, [*both("Foot"), *both("ToeBase")], 2].min(axis=1)
    assert abs(np.percentile(soles, 10)) < 0.01


@pytest.mark.parametrize("name", ["cmu_cgspeed_walk.bvh", "bandai_walk_normal.bvh", "fair_dab_zup.bvh"])
def test_feet_that_stood_still_do_not_slide(shared_data, name):
    capture, source = captured(shared_data, name), plain_bvh.on_stage(shared_data / "bvh" / name)
    ours, step = by_name(capture.pose(STOCKY)), round(capture.bvh.fps / 10)
    for side in skeleton.SIDES:
        foot = source.get(f"{side}Foot", source.get(f"Foot_{side[0]}"))[1::step] * capture.metres_per_unit
        theirs, mine = (quat.length(np.diff(at[:, :2], axis=0))[:, 0] for at in (foot, ours[f"{side}Foot"][1::step]))
        planted = (theirs < 0.008) & (foot[1:, 2] < np.percentile(foot[:, 2], 10) + 0.01)
        assert planted.any() and mine[planted].mean() < theirs[planted].mean() + 0.001


def test_two_captures_of_one_dance_agree(shared_data):
    first, second = (captured(shared_data, f"cmu_{kind}_05_20_dance.bvh").clip(STOCKY) for kind in ("cgspeed", "daz"))
    joints = [
        skeleton.joint_positions(skeleton.world_rotations(clip.rotations), clip.root * STOCKY.leg_length, STOCKY.joints)
        for clip in (first, second)
    ]
    apart = quat.length(joints[0] - joints[1])
    usual = apart.mean(axis=0)[:, 0]
    assert first.duration == second.duration
    assert usual[[0, INDEX["Head"], *both("ForeArm"), *both("Leg"), *both("Foot")]].max() < 0.055
    # The two files themselves hold the forearms 20 degrees apart.
    assert usual[both("Hand")].max() < 0.13


def test_our_own_file_comes_back_as_it_left(shared_data):
    pose = captured(shared_data, "bandai_walk_normal.bvh").pose(REFERENCE)
    again = Capture(layout.from_pose(REFERENCE, pose, 30, layout.Space("in", "Z"))).pose(REFERENCE)
    assert np.abs(again.positions(REFERENCE.joints) - pose.positions(REFERENCE.joints)).max() < 0.005


@pytest.mark.parametrize("along", [quat.X, quat.Y, -quat.Z])
def test_a_rest_pose_with_every_bone_along_one_axis_is_worked_out(shared_data, along):
    pose = captured(shared_data, "fair_dab_zup.bvh").pose(REFERENCE)
    plain = layout.from_pose(REFERENCE, pose, 30, layout.Space(up="Z"))
    bones = REFERENCE.tips - REFERENCE.joints
    axes = quat.between(along, np.eye(3)[np.abs(bones).argmax(axis=1)] * np.sign(bones))
    undo = quat.inverse(np.concatenate([quat.identity(1), axes[PARENTS[1:]]]))
    joints = [
        replace(joint, offset=quat.rotate(above, joint.offset), end=None) for joint, above in zip(plain.joints, undo)
    ]
    odd = compose(joints, quat.multiply(quat.multiply(undo, pose.rotations), axes), {0: pose.root}, 30)
    found, wanted = (skeleton.world_rotations(p.rotations) for p in (Capture(odd).pose(REFERENCE), pose))
    body = ~skeleton.below("LeftHand", "RightHand") | np.isin(range(52), both("Hand"))
    assert np.degrees(2 * np.arccos(np.abs(quat.dot(found, wanted))[:, body].min())) < 20


def test_an_opening_t_pose_is_no_part_of_a_gesture(shared_data):
    capture = captured(shared_data, "cmu_cgspeed_walk.bvh")
    clip = capture.clip(STOCKY)
    assert len(clip.root) == len(capture.bvh) and (clip.rotations[0] == clip.rotations[1]).all()


@pytest.mark.parametrize("up", ["Y", "Z"])
@pytest.mark.parametrize("hips", [(0, 0, 0.12), (0, 0, 1.1), (3, -4, 1.1), (0, 0.8, 0.12)])
@pytest.mark.parametrize("pitch", [np.pi / 2, -np.pi / 2])
def test_someone_who_lies_or_flies_throughout_is_not_stood_up(up, hips, pitch):
    pose = Pose(quat.identity(3, 52), np.tile(np.array(hips, float), (3, 1)), np.zeros((3, 52)))
    pose.rotations[:, 0] = quat.about(quat.X, pitch)
    found = Capture(layout.from_pose(REFERENCE, pose, 30, layout.Space("cm", up))).pose(REFERENCE)
    assert found.rotations[0, 0] == pytest.approx(pose.rotations[0, 0], abs=1e-6)


def test_a_qavimator_project_keeps_its_loop(shared_data):
    clip = captured(shared_data, "qavimator_jump.avm").clip(STOCKY, first=3)
    assert (clip.loop_start, clip.loop_end) == pytest.approx((6 / 30, 16 / 30))


def test_a_skeleton_that_is_not_human_is_refused(shared_data):
    bvh = reading.read(shared_data / "bvh/sl_avatar_bow.bvh")
    with pytest.raises(TheaterError, match="not a human"):
        Capture(replace(bvh, joints=bvh.joints[:11], values=bvh.values[:, :36]))


def spelled(trunk, limbs, finger):
    def name(joint):
        if INDEX[joint] < 6:
            return trunk.split(",")[INDEX[joint]]
        side = "Left" if joint.startswith("Left") else "Right"
        part = joint.removeprefix(side)
        parts = ["Shoulder", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot", "ToeBase"]
        text = limbs.split(",")[parts.index(part)] if part in parts else finger
        kind = part[4:-1]
        digit = skeleton.FINGERS.index(kind) if kind in skeleton.FINGERS else 0
        return text.format(side=side, S=side[0], s=side[0].lower(), kind=kind, digit=digit, n=part[-1])

    return [name(joint) for joint in JOINTS]


def each(pattern, names):
    return ",".join(pattern.replace("*", name) for name in names.split())


NAMINGS = {
    "Mixamo": [f"mixamorig:{joint}" for joint in JOINTS],
    "nameless": [f"Node_{number}" for number in range(52)],
    "VRoid": spelled(
        each("J_Bip_C_*", "Hips Spine Chest UpperChest Neck Head"),
        each("J_Bip_{S}_*", "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase"),
        "J_Bip_{S}_{kind}{n}",
    ),
    "Second Life": spelled(
        each("m*", "Pelvis Torso Spine3 Chest Neck Head"),
        each("m*{side}", "Collar Shoulder Elbow Wrist Hip Knee Ankle Foot"),
        "mHand{kind}{n}{side}",
    ),
    "Unreal and MPFB": spelled(
        each("*", "pelvis spine_01 spine_02 spine_03 neck_01 head"),
        each("*_{s}", "clavicle upperarm lowerarm hand thigh calf foot ball"),
        "{kind}_0{n}_{s}",
    ),
    "Biped": spelled(
        each("Bip01 *", "Pelvis Spine Spine1 Spine2 Neck Head"),
        each("Bip01 {S} *", "Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0"),
        "Bip01 {S} Finger{digit}{n}",
    ),
    "Acclaim": spelled(
        each("*", "root lowerback upperback thorax lowerneck head"),
        each("{s}*", "clavicle humerus radius wrist femur tibia foot toes"),
        "{s}digit{digit}{n}",
    ),
}


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("turn", [(0, 0, 0), (0, 0, np.pi), (1, 2, 0.5)])
def test_bones_are_found_by_name_or_by_shape(naming, turn):
    heads, tips = (quat.rotate(quat.from_vector(np.array(turn)), at) * 37 for at in (REFERENCE.joints, REFERENCE.tips))
    mapping = map_bones(Tree(NAMINGS[naming], PARENTS.tolist(), heads, tips, -quat.Y))
    assert mapping.tolist() == list(range(52))


@pytest.mark.parametrize("naming", ["nameless", "Mixamo"])
def test_a_root_a_tail_pigtails_and_ik_handles_are_passed_over(naming):
    names, parents, heads = ["Root", *NAMINGS[naming]], [-1, *(PARENTS + 1)], [np.zeros(3), *REFERENCE.joints]
    strands = [("Hips", (0, 0.2, -0.1)), ("Head", (0.03, 0.03, -0.2)), ("Head", (-0.03, 0.03, -0.2))]
    for start, step in strands:
        for number in range(5):
            parents.append(len(names) - 1 if number else INDEX[start] + 1)
            heads.append(heads[parents[-1]] + step)
            names.append(f"extra{len(names)}")
    names, parents, heads = [*names, "hand_ik.L"], [*parents, 0], np.array([*heads, heads[INDEX["LeftHand"] + 1]])
    assert map_bones(Tree(names, parents, heads, heads, -quat.Y)).tolist() == list(range(1, 53))


def test_a_chain_is_no_humanoid():
    heads = np.outer(range(9), quat.Z)
    assert missing(map_bones(Tree(list("abcdefghi"), list(range(-1, 8)), heads, heads, -quat.Y)))
