"""Standing, walking and sitting, judged by where the joints are."""

import numpy as np
import pytest
from staging import FIELD, Run, chair, piece, sized
from virtual_theater.animations import gait, holding, landmarks, motion
from virtual_theater.animations.body import Body, stack
from virtual_theater.animations.gait import curves, legs
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, both
from virtual_theater.animations.state import ACTOR
from virtual_theater.benchmarks.core_gait import slide, worst_slide


def knees(joints):
    thigh, shin = joints[:, legs.KNEES] - joints[:, legs.HIPS], joints[:, legs.ANKLES] - joints[:, legs.KNEES]
    cosine = (thigh * shin).sum(-1) / np.linalg.norm(thigh, axis=-1) / np.linalg.norm(shin, axis=-1)
    return np.degrees(np.arccos(cosine))


def idle(body, seconds=30):
    times = np.linspace(0, seconds, 300)
    state = np.zeros(len(times), ACTOR)
    state["position"], state["seed"] = (1, 2, 0), 7
    return motion.perform(state, times, stack([body] * len(times)), []).positions(body.joints) - (1, 2, 0)


@pytest.mark.parametrize("scale", [0.6, 1.0, 1.3])
def test_an_actor_with_no_state_stands_at_ease_and_breathes(scale):
    joints = idle(sized(scale)) / scale
    assert np.ptp(joints[:, legs.TOES], axis=0).max() < 1e-6
    assert joints[0, legs.ANKLES, 2] == pytest.approx(REFERENCE.joints[legs.ANKLES, 2], abs=1e-4)
    assert 5 < knees(joints).min() < knees(joints).max() < 25
    assert joints[:, both("Hand"), 2].max() < 0.95
    assert 0.001 < np.ptp(joints[:, INDEX["LeftArm"], 2] + joints[:, INDEX["RightArm"], 2]) < 0.04


def test_arms_hang_clear_of_wide_hips():
    skin = landmarks.of(REFERENCE) | {"hip_side": np.array([0.3, 0.0, 0.85])}
    joints = idle(Body(REFERENCE.joints, REFERENCE.tips, skin))
    assert np.abs(joints[:, both("HandMiddle3"), 0] - joints[:, :1, 0]).min() > 0.3


def test_a_pose_depends_only_on_its_own_row():
    run = Run(chair("chair", 1, 1), ann=(0, 0)).tell("ann", "sit", "chair").finish()
    (pose, bodies), row = run.poses("ann"), slice(70, 71)
    alone = motion.perform(run.history("ann")[row], np.array(run.times)[row], bodies.rows(row), [])
    assert np.allclose(alone.rotations, pose.rotations[row]) and np.allclose(alone.root, pose.root[row])


def test_planted_feet_do_not_slide_at_any_speed_or_in_turns():
    speeds = np.array([0.3, 1.0, 1.8, 2.5, -0.5, 0.0, 1.2, 2.5])
    assert slide(speeds, np.array([0, 0, 0, 0, 0, 1.5, -1.0, 0.8])) < 0.005


def test_the_measure_of_sliding_notices_a_slide():
    pose, bodies = Run(ann=(0, 0)).wait(0.5).poses("ann")
    pose.root[:, 0] += np.linspace(0, 0.05, len(pose))
    assert worst_slide(pose, bodies) == pytest.approx(0.05, abs=1e-3)


@pytest.mark.parametrize(
    ("style", "scale", "push"),
    [
        ("brisk", 0.75, -1j),
        ("weary", 1.2, 1),
        ("drunk", 1, -1j),
        ("run", 1, 1j),
        ("backward", 1, 1j),
        ("sidestep", 1, 1),
    ],
)
def test_each_style_starts_and_stops_smoothly_on_planted_feet(style, scale, push):
    run = Run(outline=FIELD, body=sized(scale), ann=(0, 0)).tell("ann", "gait", style)
    run.tell("ann", "walk", push.real, push.imag).wait(2.5).tell("ann", "walk", 0, 0).finish().wait(0.5)
    joints = run.joints("ann")
    assert (run.at("ann") / push).real > 0.8
    assert worst_slide(*run.poses("ann")) < 0.01
    assert np.linalg.norm(np.diff(joints[:, 0], 2, axis=0), axis=1).max() < 0.03
    assert np.abs(run.now("ann")["feet"]).max() < 0.08
    if style in ("backward", "sidestep"):
        assert abs(run.now("ann")["heading"]) < 0.01
        assert (joints[:, legs.ANKLES[0], 0] - joints[:, legs.ANKLES[1], 0]).min() > 0.08


def test_only_a_run_leaves_the_ground():
    run = Run(outline=FIELD, ann=(0, 0), bob=(5, 0))
    run.movement.stride("ann", 1.8, 0)
    run.movement.stride("bob", 2.6, 0)
    run.wait(2.5)
    assert not run.history("ann")["foot_lift"].all(axis=1).any()
    assert run.history("bob")["foot_lift"].all(axis=1).mean() > 0.1


def test_the_stride_law_fits_the_real_walks(shared_data):
    errors = []
    for path in (shared_data / "walks").glob("*.csv"):
        leg = float(path.read_text().split("\n")[0].split("=")[1])
        time, left, right, _, speed = np.loadtxt(path, delimiter=",", skiprows=2).T
        apart = left - right - np.mean(left - right)
        passing = np.flatnonzero(apart[1:] * apart[:-1] < 0)
        mean = speed[passing[0] : passing[-1]].mean()
        errors.append(curves.walking_step(curves.froude(mean, leg)) * leg / (mean * np.diff(time[passing]).mean()) - 1)
    assert len(errors) >= 8 and np.abs(errors).mean() < 0.06 and np.abs(errors).max() < 0.15


def test_the_thighs_swing_as_in_a_real_walk_at_the_same_speed(shared_data):
    _, left, _, _, speed = np.loadtxt(shared_data / "walks/cmu_cgspeed_walk.csv", delimiter=",", skiprows=2).T
    run = Run(outline=FIELD, body=sized(0.92 / 0.875), ann=(0, 0))
    run.movement.stride("ann", speed.mean(), 0)
    joints = run.wait(4).joints("ann")[90:]
    thighs = joints[:, legs.KNEES] - joints[:, legs.HIPS]
    ours = np.degrees(np.arctan2(-thighs[:, 0, 1], -thighs[:, 0, 2]))
    real = left[30:96] - left[30:96].mean()
    windows = np.lib.stride_tricks.sliding_window_view(ours, len(real))
    assert np.sqrt(((windows - windows.mean(axis=1, keepdims=True) - real) ** 2).mean(axis=1)).min() < 4
    assert knees(joints).min() < 10 and 55 < knees(joints).max() < 75
    arm = joints[:, INDEX["LeftHand"], 1] - joints[:, 0, 1]
    assert np.corrcoef(arm, ours)[0, 1] > 0.7, "the left hand is back when the left leg is forward"


def test_a_gesture_plays_over_a_walk_and_leaves_the_feet_planted():
    run = Run(outline=FIELD, ann=(0, 0)).tell("ann", "walk", 0, -1).wait(0.7).tell("ann", "gesture", "wave").wait(1.5)
    assert run.joints("ann")[:, both("Hand"), 2].max() > 1.35
    assert run.now("ann")["speed"] > 1 and worst_slide(*run.poses("ann")) < 0.005


def test_feet_stay_put_when_the_hips_are_moved():
    state, bodies = np.zeros(1, ACTOR), stack([REFERENCE])
    pose = gait.carriage(state, np.zeros(1), bodies)
    before = pose.positions(bodies.joints)[0, legs.TOES]
    pose.root += (0.1, 0.12, 0.03)
    gait.plant_feet(pose, state, bodies, np.ones(1))
    assert pose.positions(bodies.joints)[0, legs.TOES] == pytest.approx(before, abs=1e-3)


@pytest.mark.parametrize(("height", "scale"), [(0.25, 1.1), (0.46, 0.85), (0.72, 1.0)])
def test_sitting_puts_the_hips_on_the_seat_and_the_hands_on_the_thighs(height, scale):
    run = Run(chair("seat", 0, 1, height=height), body=sized(scale), ann=(0.3, 0.3)).tell("ann", "sit", "seat").finish()
    joints = run.joints("ann")
    hips, hands = joints[-1, legs.HIPS], joints[-1, both("HandMiddle1")]
    assert np.abs(hips.mean(axis=0) - (0, 1, height + 0.07)).max() < 0.12
    assert hips[:, 2].mean() == pytest.approx(height + 0.07, abs=0.015)
    along = joints[-1, legs.KNEES] - hips
    off_the_bone = np.linalg.norm(np.cross(hands - hips, along), axis=1) / np.linalg.norm(along, axis=1)
    assert off_the_bone / scale == pytest.approx(0.11, abs=0.03)
    assert np.linalg.norm(np.diff(joints, axis=0), axis=2).max() < 0.06
    run.tell("ann", "stand").finish()
    assert run.joints("ann")[-1, 0, 2] > 0.9 * scale and worst_slide(*run.poses("ann")) < 0.02


def test_steps_are_taken_one_at_a_time_with_each_foot_on_a_tread():
    stairs = [piece(f"step_{n}", "platform", 0, 0.15 * n + 1, (1.4, 2 - 0.3 * n, 0.18 * (n + 1))) for n in range(3)]
    run = Run(*stairs, ann=(0, -1, np.pi)).tell("ann", "move", 0, 1.3).finish()
    assert run.now("ann")["position"][2] == pytest.approx(0.54, abs=0.01)
    run.tell("ann", "move", 0, 0.33).finish(8)  # even astride an edge, the feet come to rest
    toes = run.tell("ann", "move", 0, -1).finish().joints("ann")[:, legs.TOES]
    clearance = toes[..., 2] - 0.016 - run.movement._scene.floor.height(toes[..., 0] + 1j * toes[..., 1])
    planted = run.history("ann")["foot_lift"] == 0
    assert clearance.min() > -0.01 and np.median(clearance[planted]) < 0.002
    assert np.abs(toes[:, 0, 2] - toes[:, 1, 2])[planted.all(axis=1)].max() < 0.3


@pytest.mark.parametrize(("height", "depth"), [(0.0, 0.0), (0.75, 0.8), (1.08, 0.6), (1.6, 0.2)])
def test_the_hand_is_at_a_prop_when_it_is_taken_and_put_down(height, depth):
    table = piece("table", "obstacle", 0, 0, (1.4, depth, height))
    run = Run(table, piece("cup", "prop", 0, 0, (0.07, 0.07, 0.14), z=height), ann=(0.2, -1, np.pi))
    run.tell("ann", "use", "cup").finish().tell("ann", "put").finish()
    states = run.history("ann")
    grasps = holding.grips(*run.poses("ann"), states["heading"])[0][:, 1, :3] - (0, 0, 0.6 * 0.14)
    taken, put = np.flatnonzero(np.diff(states["held"][:, 1]))
    assert np.linalg.norm(grasps[taken] - (0, 0, height)) < 0.02
    assert np.linalg.norm(grasps[put] - run.world.props["position"][0]) < 0.02
    assert run.world.props["position"][0, 2] == pytest.approx(height if height < 1.3 else 0)
