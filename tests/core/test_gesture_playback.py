import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from virtual_theater.animations import quat
from virtual_theater.animations.body import stack
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.gestures.playback import play
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, below
from virtual_theater.animations.state import ACTOR

ARM, HEAD, LEG = INDEX["LeftArm"], INDEX["Head"], INDEX["LeftUpLeg"]


def ramp(start, end, joints=("Hips",), **settings):
    """Two seconds in which every joint turns about X, from one angle to another."""
    angles = np.linspace(start, end, 21)
    rotations = np.repeat(quat.about(quat.X, angles)[:, None], 52, axis=1)
    settings = {"root": np.zeros((21, 3))} | settings
    return Clip(10, rotations, mask=below(*joints).astype(float), **settings)


def played(clips, times, starts=(0.0,), release=0.0, **fields):
    times = np.atleast_1d(np.array(times, dtype=float))
    state = np.zeros(len(times), ACTOR)
    state["gesture_clip"][:, : len(clips)] = np.arange(len(clips)) + 1
    state["gesture_start"][:, : len(starts)], state["gesture_release"] = starts, release
    for name, value in fields.items():
        state[name] = value
    rows = len(times)
    pose = Pose(quat.identity(rows, 52), np.tile(REFERENCE.joints[0], (rows, 1)), np.zeros((rows, 52)))
    return pose, play(pose, state, times, stack([REFERENCE] * rows), clips)


def angle(pose, joint=ARM):
    return quat.to_vector(pose.rotations[:, joint])[:, 0]


def test_a_clip_eases_in_reaches_its_last_pose_and_eases_out_on_its_own_joints():
    pose, taken = played([ramp(0.2, 1.0, ["LeftArm"])], [0.0, 0.15, 1.0, 2.0, 2.15, 2.31])
    assert taken[:, ARM] == pytest.approx([0, 0.5, 1, 1, 0.5, 0])
    assert angle(pose)[[0, 2, 3, 5]] == pytest.approx([0, 0.6, 1.0, 0])
    assert not taken[:, HEAD].any() and not angle(pose, HEAD).any()


def test_the_higher_priority_wins_a_joint_and_then_the_newer():
    high, low = ramp(1.0, 1.0, ["LeftArm"], priority=3), ramp(0.5, 0.5)
    pose, _ = played([high, low], 1.0, starts=(0.0, 0.5))
    assert (angle(pose), angle(pose, HEAD)) == pytest.approx((1.0, 0.5))
    assert angle(played([ramp(0.2, 0.2), low], 1.0, starts=(0.5, 0.0))[0]) == pytest.approx(0.2)


def test_a_hold_lasts_until_released_and_then_the_rest_plays():
    clip = ramp(0.0, 1.0, loop_start=1.0, loop_end=1.0)
    assert angle(played([clip], [1.0, 5.0, 9999.0])[0]) == pytest.approx(0.5)
    assert angle(played([clip], [7.0, 7.5, 8.0, 9.0], release=7.0)[0]) == pytest.approx([0.5, 0.75, 1.0, 0.0], abs=1e-6)


def test_a_released_loop_finishes_its_round():
    clip = ramp(0.0, 1.0, loop_start=0.5, loop_end=1.5)
    pose, _ = played([clip], [1.0, 2.0, 3.0, 3.4, 4.0], release=2.7)
    assert angle(pose) == pytest.approx([0.5, 0.5, 0.5, 0.7, 1.0])


@settings(max_examples=25)
@given(st.floats(0, 2), st.floats(0, 2), st.floats(0.01, 4), st.floats(0, 1))
def test_no_loop_range_or_moment_of_release_makes_a_jump(start, end, release, ease):
    travel = np.linspace(0, 0.5, 21)[:, None] * quat.Y
    clip = ramp(0.0, 1.0, loop_start=start, loop_end=end, ease_in=ease, ease_out=ease, root=travel)
    pose, taken = played([clip], np.arange(0, 7.5, 1 / 120), release=release)
    assert np.abs(np.diff(angle(pose))).max() < 0.17
    assert np.abs(np.diff(pose.root, axis=0)).max() < 0.08
    assert not taken[-1].any()


def test_root_motion_follows_the_heading_and_the_leg_length():
    clip = ramp(0.0, 0.0, root=np.tile((0.0, -1.0, -0.5), (21, 1)))
    pose, _ = played([clip], 1.0, position=(2, 3, 0.4), heading=np.pi / 2)
    leg, hips = REFERENCE.leg_length, REFERENCE.joints[0]
    assert pose.root[0] == pytest.approx([2 + leg - hips[1], 3, 0.4 + hips[2] - leg / 2], abs=1e-5)


@pytest.mark.parametrize("busy", [{"speed": 1.0}, {"seated": 1.0}])
def test_walkers_and_sitters_keep_their_legs(busy):
    pose, taken = played([ramp(0.5, 0.5, root=np.ones((21, 3)))], 1.0, **busy)
    assert taken[0, [0, LEG, ARM]].tolist() == [0, 0, 1]
    assert pose.root[0] == pytest.approx(REFERENCE.joints[0])


def test_a_face_shows_through_a_clip_that_has_none_and_a_nod_keeps_the_gaze():
    smile, nod = ramp(0, 0, ["LeftArm"], face=np.full((21, 52), 0.8)), ramp(0.3, 0.3, ["Head"], gaze=1.0)
    pose, taken = played([smile, nod], 1.0, starts=(0.0, 0.1))
    assert pose.face == pytest.approx(0.8)
    assert angle(pose, HEAD) == pytest.approx(0.3) and taken[0, HEAD] == 0


def test_a_row_does_not_depend_on_the_others():
    clips, times = [ramp(0, 1, loop_start=0.2, loop_end=1.1), ramp(1, 0, ["Neck"])], np.linspace(0, 4, 9)
    together, _ = played(clips, times, starts=(0.0, 0.7))
    for row, time in enumerate(times):
        assert played(clips, time, starts=(0.0, 0.7))[0].rotations[0] == pytest.approx(together.rotations[row])
