"""The body parts that a gesture can take over, and which of them a motion uses."""

from collections.abc import Collection

import numpy as np

from .. import quat
from ..quat import Array
from ..skeleton import JOINTS, below

_FINGERS = np.array([name[-1].isdigit() and "Hand" in name for name in JOINTS])
PARTS = {
    "HEAD": below("Neck"),
    "TORSO": np.isin(JOINTS, ("Spine", "Spine1", "Spine2")),
    "LEFT_ARM": below("LeftShoulder") & ~_FINGERS,
    "RIGHT_ARM": below("RightShoulder") & ~_FINGERS,
    "LEFT_FINGERS": below("LeftHand") & _FINGERS,
    "RIGHT_FINGERS": below("RightHand") & _FINGERS,
    "LEGS": ~below("Spine"),
}
NOTICEABLE_TURN = np.radians(1.0)
NOTICEABLE_SHIFT = 0.005  # leg lengths


def mask_of(parts: Collection[str]) -> Array:
    return sum((joints for name, joints in PARTS.items() if name in parts), np.zeros(len(JOINTS)))


def parts_of(joints: Array) -> set[str]:
    return {name for name, members in PARTS.items() if joints[members].any()}


def angle(a: Array, b: Array) -> Array:
    return 2.0 * np.arccos(np.minimum(np.abs(quat.dot(a, b)[..., 0]), 1.0))


def posed(rotations: Array, root: Array, stance: Array, stance_root: Array) -> set[str]:
    """The parts that ever leave the stance, in rotations (frames, 52, 4) and hip shifts (frames, 3)."""
    moved = angle(rotations, stance).max(axis=0) > NOTICEABLE_TURN
    moved[0] |= quat.length(root - stance_root).max() > NOTICEABLE_SHIFT
    return parts_of(moved)
