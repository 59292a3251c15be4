import math
from dataclasses import replace

import numpy as np
import pytest
from receiving import HERE, OTHER, PHONE, Receiving
from serving import BUNDLE
from tracker import ARM_UP, frame, message, turn
from virtual_theater.animations.face import UNITS
from virtual_theater.animations.motion import perform
from virtual_theater.animations.skeleton import INDEX
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.storyboards.controls import Tracker

SQUAT = {
    side + bone: turn("x", degrees)
    for side in ("Left", "Right")
    for bone, degrees in (("UpperLeg", -70), ("LowerLeg", 110), ("Foot", -40))
}
HAND, FOOT = INDEX["LeftHand"], INDEX["LeftFoot"]


def seen(server, role="ann"):
    """Joints and face units, by way of a snapshot, as a Blender has them."""
    world = server.world
    state = snapshot.restore(snapshot.capture(world), world.bundle)
    pose = perform(state["actors"], np.full(len(world.rows), state["time"]), world.bodies, world.clips, state["tracks"])
    return pose.positions(world.bodies.joints)[world.rows[role]], dict(zip(UNITS, pose.face[world.rows[role]]))


def track(server, packet, steps=30, host=HERE, port=39539):
    for step in range(steps):
        if step % 10 == 0:
            server.send_packet(host, packet, port)
        server.step()
    return seen(server)


def test_a_tracker_poses_the_body_on_the_actors_spot_and_lets_go_when_it_stops():
    server = Receiving(trackers=(Tracker("ann"),))
    before = seen(server)[0]
    joints, _ = track(server, frame(**SQUAT, **ARM_UP))
    arm = joints[HAND] - joints[INDEX["LeftArm"]]
    assert arm[2] / np.linalg.norm(arm) > 0.999
    assert joints[0, 2] < before[0, 2] - 0.25
    assert joints[INDEX["LeftLeg"], 1] < joints[0, 1] - 0.3  # the knees go forward
    assert joints[FOOT] == pytest.approx(server.world.bodies.joints[0, FOOT] + (-1, 0, 0), abs=0.005)
    # Unity's positive turn about Y is to the avatar's right, which brings its left hand forward.
    assert track(server, frame(Spine=turn("y", 60)))[0][HAND, 1] < -0.4

    hands = []
    for _ in range(100):
        server.step()
        hands.append(seen(server)[0][HAND])
    assert np.abs(np.diff(hands, axis=0)).max() < 0.1
    assert hands[-1] == pytest.approx(before[HAND], abs=0.06)


@pytest.mark.parametrize(
    ("parts", "raised", "smiling"), [("face", False, True), ("body", True, False), ("both", True, True)]
)
def test_body_face_or_both(parts, raised, smiling):
    server = Receiving()
    server.send(HERE, "/theater/ann/track", parts)
    joints, face = track(server, frame({"MouthSmileLeft": 0.8, "A": 1.0, "Blink_R": 1.0, "unheard_of": 1.0}, **ARM_UP))
    assert (joints[HAND, 2] > 1.7) == raised
    shown = [face[unit] for unit in ("mouthSmileLeft", "jawOpen", "eyeBlinkRight")]
    assert shown == pytest.approx([0.8, 0.42, 1.0] if smiling else [0, 0, face["eyeBlinkLeft"]], abs=0.01)


def test_it_mixes_with_walking_gestures_and_a_second_tracker():
    server = Receiving(trackers=(Tracker("ann", ("HEAD", "ARMS", "LEGS")), Tracker("ann", ("FACE",), port=39540)))
    packet = frame({"jawOpen": 0.1}, **ARM_UP)
    server.send(HERE, "/theater/ann/walk", 0.0, 1.0)
    server.send(HERE, "/theater/ann/gesture/salute")
    strides = []
    for _ in range(14):
        server.send_packet(HERE, frame({"jawOpen": 0.9}), 39540)
        joints, face = track(server, packet, steps=6)
        strides.append(joints[FOOT, 1] - joints[INDEX["RightFoot"], 1])
    assert np.ptp(strides) > 0.4
    assert joints[HAND, 2] > 1.7
    assert np.linalg.norm(joints[INDEX["RightHand"]] - joints[INDEX["Head"]]) < 0.4
    assert face["jawOpen"] == pytest.approx(0.9, abs=0.01)


def test_a_remote_tracker_needs_the_role_or_the_directors_word_and_gains_nothing_else():
    server = Receiving(trackers=(Tracker("ann", sender=PHONE),))
    assert track(server, frame(**ARM_UP), host=PHONE)[0][HAND, 2] < 1
    assert server.intake.status()["idle_trackers"] == [[PHONE, 39539]]
    server.intake.request({"do": "let_in", "senders": [PHONE, OTHER]})
    assert track(server, frame(**ARM_UP), host=OTHER)[0][HAND, 2] < 1
    for _ in range(120):  # far past a role's quota
        server.send_packet(PHONE, frame(), 39539)
    assert track(server, frame(**ARM_UP), host=PHONE)[0][HAND, 2] > 1.7
    server.send(PHONE, "/theater/ann/stand")
    assert (server.commands(), server.replies) == ([], [])
    server.door.admit(OTHER, "mrs_hale", 0)
    track(server, frame(**ARM_UP), host=OTHER, port=9000)
    assert seen(server, "mrs_hale")[0][HAND, 2] > 1.7


def test_bad_values_and_bones_on_other_axes_leave_the_body_alone():
    server = Receiving(trackers=(Tracker("ann"),))
    for values in [(0.0,) * 7, (0.0,) * 6 + (math.nan,), (0.0,) * 6 + (math.inf,), ("a",) * 7, (1.0,), ()]:
        server.send_packet(HERE, message("/VMC/Ext/Bone/Pos", "LeftUpperArm", *values), 39539)
        server.send_packet(HERE, message("/VMC/Ext/Blend/Val", "jawOpen", *values[-1:]), 39539)
        server.step(5)
    assert not server.world.tracking.tracks["mask"].any()
    joints, face = track(server, frame({"Joy": 1.0}, elbow=(0.0, 0.25, 0.0), **ARM_UP))
    assert (joints[HAND, 2] < 1, face["mouthSmileLeft"] > 0.8) == (True, True)
    assert [one["readable"] for one in server.intake.status()["trackers"]] == [False]


def test_a_take_shows_what_was_seen_and_only_a_tracked_actor_adds_to_it(tmp_path):
    server = Receiving(trackers=(Tracker("mrs_hale"),))
    world, recorder, live = server.world, Recorder(tmp_path, "tracked"), []
    for step in range(70):
        if step >= 10:
            server.send_packet(HERE, frame({"jawOpen": step / 70}, Head=turn("y", step), **SQUAT), 39539)
        if step == 50:
            world.revise(replace(world.bundle, roles=BUNDLE.roles[1:]))
        server.step()
        recorder.record(world, snapshot.capture(world), [])
        live.append(seen(server, "mrs_hale"))
    recorder.close()
    take = read_take(recorder.path)
    assert [stretch.snapshots["tracks"].shape[1] for stretch in take.stretches] == [0, 1, 1]
    played = performance(take, "mrs_hale", (2 + np.arange(70)) / 60)
    assert played.pose.positions(played.body.joints) == pytest.approx(
        np.array([joints for joints, _ in live]), abs=1e-5
    )
    assert played.pose.face[:, UNITS.index("jawOpen")] == pytest.approx([face["jawOpen"] for _, face in live])
    assert np.ptp(performance(take, "ann", np.arange(50) / 60).pose.root[:, 2]) < 0.02
