import dataclasses
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from virtual_theater.animations import holding, landmarks, quat, skeleton
from virtual_theater.animations.body import Body, stack
from virtual_theater.animations.gestures import hands, library, solver
from virtual_theater.animations.gestures.spline import Spline
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, JOINTS, LOWER_BODY, both
from virtual_theater.storyboards.names import slug


def build(size, girth):
    body = Body(REFERENCE.joints * size, REFERENCE.tips * size)
    trunk = {n: at * (girth, girth, 1) for n, at in landmarks.of(body).items() if n.startswith(("belly", "hip"))}
    return dataclasses.replace(body, landmarks=trunk)


SHORT_AND_HEAVY, TALL_AND_THIN = build(0.88, 1.4), build(1.2, 0.85)
solved = cache(library.solve)


def joints(clip, body):
    world = skeleton.world_rotations(clip.rotations)
    return world, skeleton.joint_positions(world, body.joints[0] + clip.root * body.leg_length, body.joints)


def test_the_library_has_the_papers_gestures_under_slugs():
    edlinger = "write invite shake_head laugh ring_bell make_face make_face_2 fix_suit straighten_pants stare"
    edlinger += " bend_over_desk despair wonder cards bow"
    pub = "angry melancholy surprise disgust fear teasing happy cunning drink watch_tv remote_control talk jukebox"
    assert {*edlinger.split(), *pub.split()} <= set(library.NAMES)
    assert len(library.NAMES) == sum(map(len, library.GROUPS.values())) >= 50
    assert all(slug(name) == name for name in library.NAMES)


@pytest.mark.parametrize(("body", "seated"), [(SHORT_AND_HEAVY, True), (TALL_AND_THIN, False)])
def test_every_gesture_is_smooth_within_human_limits_and_above_the_floor(body, seated):
    for name, gesture in library.GESTURES.items():
        clip = solved(name, body, seated)
        turns = np.degrees(quat.length(quat.to_vector(clip.rotations)))[..., 0]
        steps = quat.to_vector(quat.multiply(clip.rotations[1:], quat.inverse(clip.rotations[:-1])))
        assert np.degrees(quat.length(steps))[:, ~np.isin(np.arange(52), hands.FINGER_JOINTS)].max() < 40, name
        assert turns[:, both("Hand")].max() < 100 and turns[:, both("ForeArm")].max() < 160, name
        assert joints(clip, body)[1][..., 2].min() > -0.02, name
        assert clip.mask.any() or clip.face.any(), name
        assert not (seated and not gesture.needs_legs and clip.mask[LOWER_BODY].any()), name


@pytest.mark.parametrize("body", [SHORT_AND_HEAVY, TALL_AND_THIN])
@pytest.mark.parametrize(
    ("name", "joint", "landmark", "within"),
    [
        ("hush", "RightHandIndex3", "mouth", 0.035),
        ("facepalm", "RightHandMiddle1", "forehead", 0.045),
        ("cover_ears", "LeftHandMiddle1", "ear", 0.05),
    ],
)
def test_hands_reach_their_landmarks(body, name, joint, landmark, within):
    world, at = joints(solved(name, body), body)
    carrier = landmarks.CARRIERS[landmark]
    place = at[30, carrier] + quat.rotate(world[30, carrier], landmarks.of(body)[landmark] - body.joints[carrier])
    assert np.linalg.norm(at[30, INDEX[joint]] - place) < within


@pytest.mark.parametrize(
    ("name", "time", "ours", "theirs"),
    [("handshake", 1.2, "Right", "Right"), ("high_five", 0.9, "Right", "Right"), ("dance", 2.0, "Left", "Right")],
)
def test_partners_palms_meet_across_heights(name, time, ours, theirs):
    gesture, pair = library.GESTURES[name], (TALL_AND_THIN, build(1.0, 1.3))
    palms = []
    for body, other, side, reply in ((*pair, ours, False), (*pair[::-1], theirs, True)):
        at = joints(solver.solve(gesture, body, partner=other, reply=reply), body)[1][round(time * 30)]
        palms.append(0.3 * at[INDEX[f"{side}Hand"]] + 0.7 * at[INDEX[f"{side}HandMiddle1"]])
    across = palms[1] * (-1, -1, 1) - solver.spacing(gesture.pairing, *pair)[0] * quat.Y
    assert np.linalg.norm(palms[0] - across) < 0.075


def facing(name, body, other):
    """The joints of both partners, in the first one's space, and the second one's rotations."""
    gesture = library.GESTURES[name]
    ours = joints(solver.solve(gesture, body, partner=other), body)[1]
    world, theirs = joints(solver.solve(gesture, other, partner=body, reply=True), other)
    return ours, theirs * (-1, -1, 1) - solver.spacing(gesture.pairing, body, other)[0] * quat.Y, world


@pytest.mark.parametrize("pair", [(SHORT_AND_HEAVY, TALL_AND_THIN), (TALL_AND_THIN, SHORT_AND_HEAVY), (REFERENCE,) * 2])
def test_a_slap_lands_and_dancers_keep_off_each_others_toes(pair):
    ours, theirs, world = facing("slap", *pair)
    head, landing = INDEX["Head"], 27
    cheek = quat.rotate(world[landing, head], landmarks.of(pair[1])["cheek"] - pair[1].joints[head]) * (-1, -1, 1)
    assert (
        quat.length(ours[landing : landing + 2, INDEX["RightHandMiddle2"]] - theirs[landing, head] - cheek).min() < 0.06
    )

    ours, theirs, _ = facing("dance", *pair)
    toes = both("ToeBase")
    assert quat.length(ours[:, toes, None] - theirs[:, None, toes]).min() > 0.14


@pytest.mark.parametrize("body", [SHORT_AND_HEAVY, TALL_AND_THIN])
@pytest.mark.parametrize("seated", [False, True])
def test_cards_meet_edge_to_edge(body, seated):
    held = Pose(solved("cards", body, seated).rotations[30:31], body.joints[:1], np.zeros((1, 52)))
    left, right = holding.grips(held, stack([body]), np.zeros(1))[1][0, :, :3]
    assert left - right == pytest.approx((holding.CARD_WIDTH, 0, 0), abs=0.025)


@pytest.mark.parametrize("body", [SHORT_AND_HEAVY, TALL_AND_THIN])
@pytest.mark.parametrize("name", ["cross_arms", "angry", "cunning", "shiver"])
def test_folded_forearms_never_pass_through_each_other(body, name):
    at, along = joints(solved(name, body), body)[1], np.linspace(0, 1, 8)[:, None, None, None]
    bones = [at[:, both(part)] for part in ("ForeArm", "Hand", "HandMiddle1")]
    points = np.concatenate([start + (end - start) * along for start, end in pairwise(bones)])
    assert quat.length(points[:, None, :, 0] - points[None, :, :, 1]).min() > 0.03 * body.height


def test_hand_shapes_mirror_and_a_fist_closes():
    def fingertips(name):
        rotations = quat.identity(len(JOINTS))
        rotations[hands.FINGER_JOINTS] = [hands.shape(name, side) for side in (0, 1)]
        at = skeleton.joint_positions(skeleton.world_rotations(rotations), REFERENCE.joints[0], REFERENCE.joints)
        return at[hands.FINGER_JOINTS[:, 2::3]] - at[both("Hand")][:, None]

    for name in hands.SHAPES:
        left, right = fingertips(name)
        assert left == pytest.approx(right * (-1, 1, 1))
    assert (fingertips("fist")[0, 1:, 0] < 0.6 * fingertips("flat")[0, 1:, 0]).all()


@given(st.lists(st.tuples(st.floats(0.05, 2), st.floats(-9, 9)), min_size=2, max_size=8))
def test_a_spline_meets_its_keys_and_stays_between_them(keys):
    gaps, values = np.array(keys).T
    times = np.cumsum(gaps)
    assert Spline(times, times)(values) == pytest.approx(values, abs=1e-6)
    between = Spline(times, np.linspace(0, times[-1] + 1, 200))(values)
    assert values.min() - 1e-6 <= between.min() and between.max() <= values.max() + 1e-6


def test_landmarks_are_measured_where_there_is_a_mesh_and_estimated_elsewhere():
    def wall(y):
        return [[(-1, y, 0.5), (1, y, 0.5), (0, y, 1.3)]]

    usual, found = landmarks.of(REFERENCE), landmarks.measure(REFERENCE, np.array(wall(-0.2) + wall(-0.25)))
    assert found["belly"][1] == pytest.approx(-0.25) and found["mouth"] == pytest.approx(usual["mouth"])
    assert landmarks.of(stack([REFERENCE, build(2.0, 1.0)]))["nose"] == pytest.approx(np.outer([1, 2], usual["nose"]))


def test_the_manual_lists_every_gesture_under_its_strips_number():
    page = (Path(__file__).resolve().parents[2] / "docs/library.md").read_text()
    for number, (name, gesture) in enumerate(library.GESTURES.items(), 1):
        assert f"| {number} | `{name}` | {gesture.title} | {gesture.description} |" in page
