"""The body parts that a gesture can take over, and which of them a motion uses."""

from collections.abc import Collection

import numpy as np

from .. import quat
from ..pose import Pose
from ..quat import Array
from ..skeleton import JOINTS, below
from .stance import STANCE

FINGERS = np.array([name[-1].isdigit() and "Hand" in name for name in JOINTS])
PARTS = {
    "HEAD": below("Neck"),
    "TORSO": np.isin(JOINTS, ("Spine", "Spine1", "Spine2")),
    "LEFT_ARM": below("LeftShoulder") & ~FINGERS,
    "RIGHT_ARM": below("RightShoulder") & ~FINGERS,
    "LEFT_FINGERS": below("LeftHand") & FINGERS,
    "RIGHT_FINGERS": below("RightHand") & FINGERS,
    "LEGS": ~below("Spine"),
}
NOTICEABLE_TURN = np.radians(1.0)
NOTICEABLE_SHIFT = 0.005  # leg lengths
NOTICEABLE_WEIGHT = 0.01


def mask_of(parts: Collection[str]) -> Array:
    return sum((joints for name, joints in PARTS.items() if name in parts), np.zeros(len(JOINTS)))


def parts_of(joints: Array) -> set[str]:
    return {name for name, members in PARTS.items() if joints[members].any()}


def angle(a: Array, b: Array) -> Array:
    return 2.0 * np.arccos(np.minimum(np.abs(quat.dot(a, b)[..., 0]), 1.0))


def departures(pose: Pose) -> Array:
    """Whether each joint, and last the face, is away from the stance (rows, 53)."""
    moved = angle(pose.rotations, STANCE) > NOTICEABLE_TURN
    moved[:, 0] |= quat.length(pose.root)[:, 0] > NOTICEABLE_SHIFT
    return np.column_stack([moved, pose.face.max(axis=1) > NOTICEABLE_WEIGHT])


def posed(pose: Pose) -> set[str]:
    """The parts, `FACE` among them, that leave the stance in any row."""
    moved = departures(pose).max(axis=0)
    return parts_of(moved[:-1]) | ({"FACE"} if moved[-1] else set())
