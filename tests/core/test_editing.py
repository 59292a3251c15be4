"""The gesture editor's arithmetic."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from virtual_theater.animations import face, quat
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.editing import emphasis, limits, mirror, parts, reach, splines
from virtual_theater.animations.editing.stance import STANCE, standing
from virtual_theater.animations.editing.thumbnail import SIZE, thumbnail
from virtual_theater.animations.gestures import hands
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX

seeds = st.integers(0, 2**32 - 1)
amounts = st.floats(-1, 1)
places = arrays(float, 3, elements=st.floats(-2, 2))
ARM, ELBOW = INDEX["RightArm"], INDEX["RightForeArm"]


def human_pose(seed):
    random = np.random.default_rng(seed)
    angles = random.uniform(np.maximum(limits.LEAST, -1.8), np.minimum(limits.MOST, 1.8)) * 0.9
    return Pose(limits.from_angles(angles)[None], random.uniform(-0.2, 0.2, (1, 3)), random.random((1, 52)))


def is_human(rotations):
    angles = limits.to_angles(rotations)
    return bool(((angles > limits.LEAST - 1e-4) & (angles < limits.MOST + 1e-4)).all())


def joints(pose):
    return reach.placed(REFERENCE, pose.rotations[0], pose.root[0])[1]


def dragged(pose, handle, by, view=None):
    return reach.dragged(REFERENCE, pose, handle, reach.handle_positions(REFERENCE, pose)[handle] + by, view)


@given(seeds)
def test_any_rotation_is_brought_within_limits_and_a_human_one_is_left_alone(seed):
    wild = quat.normalized(np.random.default_rng(seed).normal(size=(52, 4)))
    assert parts.angle(limits.from_angles(limits.to_angles(wild)), wild).max() < 1e-6
    assert is_human(limits.limited(wild))
    rotations = human_pose(seed).rotations
    assert np.array_equal(limits.limited(rotations), rotations)


def test_elbows_and_knees_bend_one_way_and_every_hand_shape_is_possible():
    for name, axis, natural in (("LeftForeArm", quat.Z, -2), ("RightForeArm", quat.Z, 2), ("RightLeg", quat.X, 2)):
        bent, broken = (limits.limited(quat.about(axis, angle), INDEX[name]) for angle in (natural, -natural))
        assert parts.angle(bent, quat.IDENTITY) == pytest.approx(2) and parts.angle(broken, quat.IDENTITY) < 0.05
    for shape in hands.SHAPES:
        turns = hands.shape(shape, 1)
        assert parts.angle(limits.limited(turns, hands.FINGER_JOINTS[1]), turns).max() < 0.01, shape


@given(seeds)
def test_mirroring_reflects_every_joint_and_undoes_itself(seed):
    pose = human_pose(seed)
    flipped = mirror.mirrored(pose)
    assert np.allclose(joints(flipped)[mirror.OTHER_JOINT] * [-1, 1, 1], joints(pose))
    assert flipped.face[0, face.UNITS.index("jawLeft")] == pose.face[0, face.UNITS.index("jawRight")]
    assert np.array_equal(mirror.mirrored(flipped).rotations, pose.rotations) and is_human(flipped.rotations)


@given(seeds, amounts, amounts)
def test_splines_pass_through_their_keys_smoothly_at_uneven_times(seed, tension, bias):
    random = np.random.default_rng(seed)
    times, values = np.cumsum(random.uniform(0.2, 3, 6)), random.normal(size=(6, 2))
    slopes = splines.slopes(times, values, tension, 0.0, bias)
    before, at, after = (splines.evaluate(times, values, *slopes, times + step) for step in (-1e-6, 0, 1e-6))
    assert np.allclose(at, values)
    assert np.allclose((at - before) * 1e6, (after - at) * 1e6, atol=1e-2)


def test_catmull_rom_follows_the_neighbours_and_rests_between_equal_keys():
    times, values = np.array([0.0, 1, 3, 4, 5]), np.array([[0.0], [2], [6], [6], [0]])
    arriving, leaving = splines.slopes(times, values)
    assert arriving[:, 0].tolist() == leaving[:, 0].tolist() == [0, 2, 0, 0, 0]
    assert splines.evaluate(times, values, arriving, leaving, np.array([3.3, 3.8])).tolist() == [[6], [6]]


def test_few_keys_describe_a_smooth_motion():
    values = np.sin(np.linspace(0, 7, 120))[:, None] ** 2
    rows = splines.fewest_keys(values, lambda spline: np.abs(spline - values)[:, 0] / 0.03)
    spline = splines.evaluate(rows, values[rows], *splines.slopes(rows, values[rows]), np.arange(120))
    assert len(rows) <= 20 and np.abs(spline - values).max() < 0.03


@given(seeds, amounts)
def test_exaggeration_stays_human_and_can_be_taken_back(seed, amount):
    rotations = human_pose(seed).rotations[0]
    larger = np.array([emphasis.exaggerated(rotation, joint, amount) for joint, rotation in enumerate(rotations)])
    assert is_human(larger)
    assert parts.angle(emphasis.exaggerated(larger[ELBOW], ELBOW, -amount), rotations[ELBOW]) < 1e-5
    growth = parts.angle(larger[INDEX["Head"]], quat.IDENTITY) - parts.angle(rotations[INDEX["Head"]], quat.IDENTITY)
    assert growth * amount >= -1e-9


def test_a_move_winds_up_before_it_and_overshoots_after_with_the_hand_last():
    def extra(joint, degrees, seconds=(0.0, 1.0)):
        rotations = quat.about(quat.Y, np.radians(degrees))
        times, turns = emphasis.flourishes(np.array(seconds), rotations, INDEX[joint], 1.0, 1.0)
        return times, np.degrees(limits.to_angles(turns, INDEX[joint])[:, 1])

    (wind_up, overshoot), degrees = extra("LeftArm", [40, 0])
    assert degrees == pytest.approx([50, -10]) and 0 < wind_up < overshoot < extra("LeftHand", [40, 0])[0][1] < 1
    assert extra("LeftHand", [0, 80])[1] == pytest.approx([-20, 85])  # the wrist's limit
    assert len(extra("LeftArm", [60, 30, 0], (0.0, 1.0, 2.0))[0]) == 2  # none where the move passes through


@given(st.sampled_from(list(reach.HANDLES)), places, st.sampled_from(list(reach.HANDLES)), places)
def test_no_dragging_breaks_a_joint(first, by, second, then_by):
    pose = dragged(dragged(standing(), first, by), second, then_by, quat.Y)
    assert np.isfinite(pose.root).all() and is_human(pose.rotations)


@given(st.floats(-0.4, 0.0), st.floats(-0.3, -0.28), st.floats(1.2, 1.5))
def test_a_hand_goes_where_it_is_put_with_the_elbow_hanging(x, y, z):
    at = joints(pose := reach.dragged(REFERENCE, standing(), "RIGHT_HAND", np.array([x, y, z])))
    assert np.allclose(at[INDEX["RightHand"]], [x, y, z], atol=0.003)
    assert at[ELBOW, 2] < (at[ARM, 2] + z) / 2 and parts.posed(pose) == {"RIGHT_ARM"}


def test_a_hand_dragged_into_the_chest_comes_out_in_front():
    at = joints(reach.dragged(REFERENCE, standing(), "LEFT_HAND", np.array([0.0, 0.0, 1.2])))
    assert at[INDEX["LeftHand"], 1] < -0.18 and abs(at[INDEX["LeftHand"], 0]) < 0.01


def test_feet_stay_under_a_crouch_and_a_hand_under_a_swinging_elbow():
    feet = [INDEX["LeftFoot"], INDEX["RightFoot"]]
    for by in ([0, 0.1, -0.3], [0.2, 0, 0]):
        at = joints(dragged(standing(), "HIPS", by))
        assert np.allclose(at[feet], REFERENCE.joints[feet], atol=0.003)
        assert np.allclose(at[0], REFERENCE.joints[0] + by, atol=0.04)
    bent = dragged(standing(), "RIGHT_HAND", [0, -0.25, 0.3])
    before, after = joints(bent), joints(dragged(bent, "RIGHT_ELBOW", [-0.2, 0, 0.1]))
    assert np.allclose(after[ELBOW + 1], before[ELBOW + 1], atol=0.002) and after[ELBOW, 0] < before[ELBOW, 0] - 0.08


def test_the_head_dragged_down_from_the_front_bows():
    assert joints(dragged(standing(), "HEAD", [0, 0, -0.2], quat.Y))[INDEX["Head"], 1] < -0.2


def test_a_thumbnail_shows_the_raised_arm_in_colour():
    raised = dragged(standing(), "RIGHT_HAND", [-0.3, 0, 1.0]).rotations[0]
    pixels = thumbnail(Clip(30, np.array([STANCE, raised, STANCE]), np.zeros((3, 3)), parts.mask_of({"RIGHT_ARM"})))
    rows, columns = np.nonzero(pixels[..., 0] > pixels[..., 2] + 0.2)
    assert pixels.shape == (SIZE, SIZE, 4) and rows.mean() > SIZE / 2 > columns.mean()
