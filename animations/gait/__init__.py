"""Standing, walking and sitting: the layer under all others, and the feet's contact on top of them.

`footwork` moves these fields on in time. Here they become a pose, in the actor's own view (at the origin,
facing -Y), which is then put on the stage.
"""

import numpy as np

from .. import quat
from ..body import Body
from ..gestures.hands import FINGER_JOINTS
from ..pose import Pose
from ..quat import Array
from . import arms, legs, trunk
from .styles import MANNERS

# This layer's part of an actor's state. All zero is an actor who stands still. Pairs are left, then right.
FIELDS = [
    ("speed", "f4"),
    ("seated", "f4"),
    ("seat_height", "f4"),
    ("feet", "f4", (2, 3)),  # each footprint, from its place in a plain stand, in the actor's own view
    ("foot_yaw", "f4", 2),
    ("foot_pitch", "f4", 2),
    ("foot_lift", "f4", 2),  # 0 for a planted foot
    ("striding", "f4"),  # the step's length, where 1 is usual
    ("swing", "f4"),  # 1 with the left leg a usual step ahead, -1 with the right
    ("support", "f4"),  # 1 with the weight on the left foot, -1 on the right
    ("dip", "f4"),  # metres that the hips sink
    ("lean", "f4", 2),  # into a change of velocity: radians to the left, and back
    ("running", "f4"),
    *((manner, "f4") for manner in MANNERS),
    ("carrying", "f4", 2),
    ("reaching", "f4"),
    ("reach", "f4", 3),  # where the grip goes, in the actor's own view
    ("reach_hand", "u1"),
]
_HARD = 1e-5  # metres of softness in a limit that must hold
_AT_EASE = quat.identity(1, 52)
_AT_EASE[0, FINGER_JOINTS] = arms.RELAXED


def carriage(
    state: Array,
    time: Array,
    bodies: Body,
    fingers: Array | None = None,
    feet: legs.Footing | None = None,
    planted: bool = False,
) -> Pose:
    """The idle, gait or seat of each row, on the stage. If `planted`, it is as `plant_feet` would leave it."""
    rotations = _AT_EASE.repeat(len(state), axis=0)
    root, angles, turns = trunk.carry(state, time, bodies)
    rotations[:, trunk.JOINTS] = turns
    feet = feet or legs.footing(state, bodies)
    span = legs.spans(root, rotations[:, 0], feet, bodies)
    sink = legs.within_reach(span, feet, bodies)
    root[:, 2] -= sink
    rotations[:, arms.JOINTS] = arms.hang(state, time, bodies, angles)
    busy = arms.busy(state)
    if not planted or busy.any():
        rotations[:, legs.JOINTS] = legs.solve(span, sink, rotations[:, 0], feet, bodies)
    if len(closing := ((busy | (state["running"] > 0)) & (True if fingers is None else fingers)).nonzero()[0]):
        rotations[closing[:, None, None], FINGER_JOINTS] = arms.fingers(state[closing])
    if len(rows := busy.nonzero()[0]):
        rotations[rows[:, None], arms.JOINTS] = arms.place(rotations[rows], root[rows], state[rows], bodies.rows(rows))
    if planted:
        rest = legs.within_reach(span - sink[:, None, None] * quat.Z, feet, bodies, _HARD)
        root[:, 2] -= rest
        rotations[:, legs.JOINTS] = legs.solve(span, sink + rest, rotations[:, 0], feet, bodies)

    heading = state["heading"].astype(float)
    rotations[:, 0] = quat.multiply(quat.about(quat.Z, heading), rotations[:, 0])
    return Pose(rotations, state["position"] + _turned(root, heading), np.zeros((len(state), 52)))


def plant_feet(pose: Pose, state: Array, bodies: Body, weight: Array, feet: legs.Footing | None = None) -> None:
    """Bends the legs so that the feet are where the state has them, as far as `weight` (rows,) says."""
    back = -state["heading"].astype(float)
    hips = quat.multiply(quat.about(quat.Z, back), pose.rotations[:, 0])
    feet = feet or legs.footing(state, bodies)
    span = legs.spans(_turned(pose.root - state["position"], back), hips, feet, bodies)
    # A gesture may have carried the hips out of the legs' reach.
    sink = weight * legs.within_reach(span, feet, bodies, _HARD)
    pose.root[:, 2] -= sink
    planted = legs.solve(span, sink, hips, feet, bodies)
    if (weight < 1).any():
        planted = quat.blend(pose.rotations[:, legs.JOINTS], planted, weight[:, None])
    pose.rotations[:, legs.JOINTS] = planted


def _turned(points: Array, heading: Array) -> Array:
    flat = (points[:, 0] + 1j * points[:, 1]) * np.exp(1j * heading)
    return quat.joined(flat.real, flat.imag, points[:, 2])
