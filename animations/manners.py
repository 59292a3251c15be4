"""What an actor does unasked, as a layer: an emotion's arms, talking hands, nods, brows and smiles.

The trunk's share (`poise`, `stance`, `hunch`, `zest`) is part of the gait's carriage, so that resting hands
follow it. Everything here gives way to a gesture.
"""

from collections.abc import Sequence

import numpy as np

from . import ik, landmarks, quat
from .body import Body
from .clip import Clip
from .face import units
from .gait.legs import SIDE
from .gestures.hands import FINGER_JOINTS, shape
from .pose import Pose
from .quat import Array, X, Y, Z, clamp
from .skeleton import INDEX, both

# A hand's numbers. Its wrist is so many arm lengths from its shoulder. At no roll the palm faces in, and a positive
# roll turns it down. `cock` lifts the fingers. `pointing` closes the hand, and ties it to the stage, not the chest.
RAISED, OUT, FORWARD, UP, ROLL, COCK, POINTING = range(7)

# This layer's part of an actor's state. All zero is an actor who does nothing unasked.
FIELDS = [
    ("hands", "f4", (2, 7)),
    ("posture", "i4"),  # the index, plus one, of a clip whose one frame has an emotion's arms
    ("posturing", "f4"),
    ("poise", "f4", 3),  # of the spine, in radians: forward, leaning left, and turned left
    ("tilt", "f4", 3),  # of the head, likewise
    ("stance", "f4"),  # 1 with the weight moved to the left leg, -1 to the right
    ("hunch", "f4"),  # radians that the shoulders rise
    ("zest", "f4"),  # added to the arms' swing
    ("nod", "f4"),
    ("brows", "f4"),
    ("smile", "f4"),
    ("attention", "f4", 2),  # the head's turn from the heading, left and up
    ("regard", "f4", 2),  # the eyes', likewise
    ("alert", "f4"),  # 1 for eyes that move by themselves
]

_COLLARS, _SHOULDERS, _ELBOWS, _WRISTS = (both(part) for part in ("Shoulder", "Arm", "ForeArm", "Hand"))
_ARMS = np.stack([_SHOULDERS, _ELBOWS, _WRISTS], axis=1)
_OUTWARD = SIDE[:, None] * X
_OPEN, _LOOSE, _POINT = (np.array([shape(name, side) for side in (0, 1)]) for name in ("open", "relaxed", "point"))
_OPEN = quat.blend(_OPEN, _LOOSE, 0.3)
_BROWS, _SMILE = units(browOuterUp=0.5, browInnerUp=0.4), units(mouthSmile=0.7, cheekSquint=0.35)


def face(state: Array) -> Array:
    return state["brows"][:, None] * _BROWS + state["smile"][:, None] * _SMILE


def use_arms(pose: Pose, state: Array, bodies: Body, clips: Sequence[Clip], taken: Array) -> None:
    """`taken` (rows, 52) is how fully gestures and trackers have each joint."""
    free = 1.0 - taken[:, _SHOULDERS].max(axis=1)
    if len(rows := (state["posturing"] * free * state["posture"]).nonzero()[0]):
        postures = [clips[number - 1] for number in state["posture"][rows].tolist()]
        weight = np.array([clip.mask for clip in postures]) * (state["posturing"] * free)[rows, None]
        held = np.array([clip.rotations[0] for clip in postures])
        pose.rotations[rows] = quat.blend(pose.rotations[rows], held, weight)
    raised = clamp(state["hands"][..., RAISED] * free[:, None], 0.0, 1.0)
    if len(rows := np.flatnonzero(raised.any(axis=1))):
        pose.rotations[rows] = _talk(pose.rotations[rows], state[rows], bodies.rows(rows), raised[rows])


def _talk(rotations: Array, state: Array, bodies: Body, raised: Array) -> Array:
    hands, joints = state["hands"].astype(float), bodies.joints
    chest = quat.multiply(quat.about(Z, -state["heading"]), rotations[:, 0])
    for joint in range(1, INDEX["Spine2"] + 1):
        chest = quat.multiply(chest, rotations[:, joint])
    collar = quat.multiply(chest[:, None], rotations[:, _COLLARS])
    upper, lower = joints[:, _ELBOWS] - joints[:, _SHOULDERS], joints[:, _WRISTS] - joints[:, _ELBOWS]

    pointing, skin = hands[..., POINTING], landmarks.of(bodies)
    girth = np.maximum(skin["belly_side"][:, :1] + 0.01 - joints[:, _SHOULDERS[:1], 0], 0.0) * (1 - pointing)
    # A sitter's hand comes up round the edge of a table.
    forward = hands[..., FORWARD] - 0.22 * np.sin(np.pi * raised) * state["seated"][:, None]
    reach = np.stack([SIDE * hands[..., OUT], -forward, hands[..., UP]], axis=-1)
    reach = reach * (quat.length(upper) + quat.length(lower)) + girth[..., None] * (_OUTWARD - Y)
    turn = quat.about(Z, state["poise"][:, 2:] * (1 - pointing))
    pole = 0.5 * Y + 0.4 * _OUTWARD - Z
    arm, forearm = ik.two_bone(upper, lower, Y, quat.rotate(turn, reach), quat.rotate(turn, pole))

    roll, cock = hands[..., ROLL], hands[..., COCK] * SIDE
    lift = quat.from_vector(-cock[..., None] * (np.cos(roll)[..., None] * Z + np.sin(roll)[..., None] * Y))
    placed = [
        quat.multiply(quat.inverse(collar), arm),
        quat.multiply(quat.multiply(quat.inverse(arm), forearm), quat.about(X, 0.55 * roll)),
        quat.multiply(quat.about(X, 0.45 * roll), lift),
    ]
    # The elbow bends before the arm lifts, or a rising hand would swing out on a straight arm.
    shares = np.stack([raised**1.7, 1 - (1 - raised) ** 1.4, raised], axis=-1)
    rotations[:, _ARMS] = quat.blend(rotations[:, _ARMS], np.stack(placed, axis=2), shares)
    fingers = quat.blend(_OPEN, _POINT, pointing[..., None])
    rotations[:, FINGER_JOINTS] = quat.blend(rotations[:, FINGER_JOINTS], fingers, raised[..., None])
    return rotations
