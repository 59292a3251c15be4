"""Arms that hang and swing, rest on the thighs, carry and reach."""

from functools import cache

import numpy as np

from .. import holding, ik, landmarks, quat
from ..body import Body, once_per_body, stack
from ..easing import ease, mix
from ..gestures.hands import FINGER_JOINTS, shape
from ..pose import Pose
from ..quat import Array, X, Y, Z, clamp
from ..reference import REFERENCE
from ..skeleton import INDEX, both
from .legs import HIPS, KNEES, SIDE
from .trunk import drift, quirk

_SHOULDERS, _ELBOWS, _WRISTS = (both(part) for part in ("Arm", "ForeArm", "Hand"))
JOINTS = np.concatenate([_SHOULDERS, _ELBOWS, _WRISTS])
_LOOSE_WRISTS = quat.from_vector(np.array([[[0.08, 0.06, 0.05], [0.08, -0.06, -0.05]]]))
_FOREARM_ROLL = quat.about(X, 0.12)
_OUTWARD = SIDE[:, None] * X
RELAXED, _RESTING, _GRIPPING = (
    np.array([shape(name, side) for side in (0, 1)]) for name in ("relaxed", "cupped", "hold")
)
_RESTING = quat.blend(_RESTING, np.array([shape("flat", side) for side in (0, 1)]), 0.45)


def hang(state: Array, time: Array, bodies: Body, trunk: Array) -> Array:
    """The rotations of JOINTS (rows, 6, 4), for arms left to themselves. `trunk` is as trunk.carry gives it."""
    clear, drop = _clearance(bodies)
    striding, running, brisk, drunk = (state[name][:, None] for name in ("striding", "running", "brisk", "drunk"))
    spread = clear[:, None] + 0.025 * striding + 0.13 * running + 0.13 * drunk
    spread += 0.15 * state["reaching"][:, None]
    spread = spread + SIDE * (trunk[:, :4, 1].sum(axis=1)[:, None] + trunk[:, 6:, 1])

    forward = -SIDE * (state["swing"] * (1 - state["seated"]))[:, None]
    vigour = (1 + 0.12 * quirk(state, 1) + 0.4 * state["brisk"] - 0.5 * state["weary"])[:, None]
    vigour *= 1 + state["zest"][:, None]
    swing = forward * vigour * mix(0.26, 0.42, running) - 0.05 - 0.05 * striding - 0.2 * running
    swing += 0.85 * trunk[:, :4, 0].sum(axis=1)[:, None] + 0.012 * SIDE * drift(state, time, 8.0, 8)[:, None]
    bend = 0.24 + 0.04 * SIDE * quirk(state, 2)[:, None] + (0.14 + 0.25 * brisk) * striding
    bend = mix(bend + vigour * (0.18 * forward + 0.07 * forward**2), 1.62 + 0.2 * forward, running)

    upper = _swung(-swing, SIDE * (np.pi / 2 - spread), 0.22 + 0.25 * running * forward)
    lower = quat.multiply(quat.from_vector(quat.joined(0 * bend, SIDE * drop, -SIDE * bend)), _FOREARM_ROLL)
    hands = _LOOSE_WRISTS.repeat(len(state), axis=0)
    return np.concatenate([upper, lower, hands], axis=1)


@once_per_body
def _clearance(bodies: Body) -> tuple[Array, Array]:
    """How far the arms hang out from the body, and the forearms back in."""
    joints = bodies.joints
    shoulder, elbow, wrist = (joints[:, pair[0], 0] for pair in (_SHOULDERS, _ELBOWS, _WRISTS))
    skin = landmarks.of(bodies)
    hip, waist = skin["hip_side"][:, 0], skin["belly_side"][:, 0]
    clear = np.maximum((hip + 0.075 - shoulder) / (wrist - shoulder), (waist + 0.035 - shoulder) / (elbow - shoulder))
    clear = clamp(clear, 0.12, 0.6)
    # Where a wide waist holds the elbow out, the forearm hangs back in toward the hip.
    spare = shoulder + clear * (wrist - shoulder) - hip - 0.085
    return clear, clamp(spare / (wrist - elbow), 0.0, np.minimum(clear - 0.08, 0.22))[:, None]


def _swung(swing: Array, lift: Array, twist: Array) -> Array:
    """The rotation that turns about X by `twist`, about Y by `lift`, and about X again by `swing`."""
    both_ways, between, cos, sin = (swing + twist) / 2, (swing - twist) / 2, np.cos(lift / 2), np.sin(lift / 2)
    return quat.joined(cos * np.cos(both_ways), cos * np.sin(both_ways), sin * np.cos(between), sin * np.sin(between))


def fingers(state: Array) -> Array:
    """The rotations of FINGER_JOINTS (rows, 2, 15, 4)."""
    loose = mix(RELAXED, _RESTING, ease(state["seated"], 0.3, 0.8)[:, None, None, None])
    closing = ease(state["reaching"], 0.8, 1.0)[:, None] * (state["reach_hand"][:, None] == (0, 1))
    grip = np.maximum(np.maximum(state["carrying"], closing), state["running"][:, None])
    return quat.normalized(mix(loose, _GRIPPING, grip[..., None, None]))


def busy(state: Array) -> Array:
    """Whether each row's hands have somewhere to be."""
    return (state["seated"] > 0) | (state["reaching"] > 0) | state["carrying"].any(axis=1)


def place(rotations: Array, root: Array, state: Array, bodies: Body) -> Array:
    """The rotations of JOINTS for hands on the thighs, carrying or reaching, over those of a finished pose."""
    joints, leg = bodies.joints, bodies.leg_length[:, None, None]
    chest, at = rotations[:, 0], root
    for joint in range(1, INDEX["Spine2"] + 1):
        at = at + quat.rotate(chest, joints[:, joint] - joints[:, joint - 1])
        chest = quat.multiply(chest, rotations[:, joint])
    collars = both("Shoulder")
    collar = quat.multiply(chest[:, None], rotations[:, collars])
    shoulders = at[:, None] + quat.rotate(chest[:, None], joints[:, collars] - joints[:, INDEX["Spine2"], None])
    shoulders += quat.rotate(collar, joints[:, _SHOULDERS] - joints[:, collars])
    upper, lower = joints[:, _ELBOWS] - joints[:, _SHOULDERS], joints[:, _WRISTS] - joints[:, _ELBOWS]

    wrists, hands = _on_thighs(rotations, root, shoulders, quat.length(upper) + quat.length(lower), bodies)
    weight = np.repeat(ease(state["seated"], 0.02, 0.5)[:, None], 2, axis=1)
    # Thumb up and fingers forward, as round a glass.
    gripping = quat.multiply(quat.about(Z, -SIDE * 1.75), quat.about(X, -np.pi / 2))
    carried = shoulders - 0.93 * quat.length(upper) * Z - 0.97 * quat.length(lower) * Y + 0.01 * leg * _OUTWARD
    reached = state["reach"][:, None] - quat.rotate(gripping, _grasp() * _hand_length(bodies))
    reaching = ease(state["reaching"])[:, None] * (state["reach_hand"][:, None] == (0, 1))
    # The hand goes over the edge of a table, not through it.
    reached += (np.sin(np.pi * reaching)[..., None] * leg) * (0.16 * Z + 0.1 * Y)
    for goal, share in ((carried, ease(state["carrying"])), (reached, reaching)):
        weight = mix(weight, 1.0, share)
        part = share / np.maximum(weight, 1e-6)
        wrists, hands = mix(wrists, goal, part[..., None]), quat.blend(hands, gripping, part)

    arm, forearm = ik.two_bone(upper, lower, Y, wrists - shoulders, Y + 0.7 * _OUTWARD - 0.5 * Z)
    # The forearm takes most of the hand's roll, as it does in life, so that the wrist is not wrung.
    bent = quat.multiply(quat.inverse(forearm), hands)
    roll = 2 * np.arctan(bent[..., 1] / np.where(np.abs(bent[..., 0]) < 1e-6, 1e-6, bent[..., 0]))
    forearm = quat.multiply(forearm, quat.about(X, 0.55 * roll))
    world = np.concatenate([collar, arm, forearm, hands], axis=1)
    placed = quat.multiply(quat.inverse(world[:, :6]), world[:, 2:])
    return quat.blend(rotations[:, JOINTS], placed, np.tile(weight, 3))


@cache
def _grasp() -> Array:
    """From each wrist to where holding.py puts a prop in a closed hand (2, 3), in hand lengths."""
    rotations = quat.identity(1, 52)
    rotations[0, FINGER_JOINTS] = _GRIPPING
    closed = Pose(rotations, REFERENCE.joints[:1], np.zeros((1, 52)))
    grasps = holding.grips(closed, stack([REFERENCE]), np.zeros(1))[0][0, :, :3]
    return (grasps - REFERENCE.joints[_WRISTS]) / _hand_length(REFERENCE)


def _hand_length(bodies: Body) -> Array:
    return quat.length(bodies.joints[..., both("HandMiddle1"), :] - bodies.joints[..., _WRISTS, :])


def _on_thighs(rotations: Array, root: Array, shoulders: Array, arm: Array, bodies: Body) -> tuple[Array, Array]:
    """Where the wrists go, and the hands' rotations, for palms that lie on the thighs."""
    joints = bodies.joints
    thigh = quat.multiply(rotations[:, :1], rotations[:, HIPS])
    sockets = root[:, None] + quat.rotate(rotations[:, :1], joints[:, HIPS] - joints[:, :1])
    along, top = quat.rotate(thigh, -Z), quat.rotate(thigh, -Y)
    depth = joints[:, HIPS[0], 1] - landmarks.of(bodies)["thigh"][:, 1]
    start = sockets + top * (depth + 0.034)[:, None, None] + 0.012 * _OUTWARD
    # As far down the thigh as an easily bent arm goes.
    offset = shoulders - start
    nearest = quat.dot(offset, along)
    slide = nearest + np.sqrt(np.maximum((0.93 * arm) ** 2 - quat.dot(offset, offset) + nearest**2, 0.0))
    length = quat.length(joints[:, KNEES] - joints[:, HIPS])
    wrists = start + along * clamp(slide, 0.3 * length, 0.52 * length)
    hands = quat.aim(_OUTWARD, Z, along - 0.22 * _OUTWARD - 0.08 * top, top + 0.1 * _OUTWARD)
    return wrists, hands
