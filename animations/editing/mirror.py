"""Left for right."""

import numpy as np

from ..face import UNITS
from ..gestures.hands import MIRROR
from ..pose import Pose
from ..skeleton import JOINTS

FLIP_X = np.array([-1.0, 1.0, 1.0])


def other_side(name: str) -> str:
    return name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")


OTHER_JOINT = np.array([JOINTS.index(other_side(name)) for name in JOINTS])
OTHER_UNIT = np.array([UNITS.index(other_side(name)) for name in UNITS])


def mirrored(pose: Pose) -> Pose:
    return Pose(pose.rotations[:, OTHER_JOINT] * MIRROR, pose.root * FLIP_X, pose.face[:, OTHER_UNIT])


def symmetric(pose: Pose, side: str) -> Pose:
    """The other side's limbs and face copy those of the `Left` or `Right` side."""
    flipped, copying = mirrored(pose), other_side(side)
    joints, units = (np.array([copying in name for name in names]) for names in (JOINTS, UNITS))
    rotations = np.where(joints[:, None], flipped.rotations, pose.rotations)
    return Pose(rotations, pose.root, np.where(units, flipped.face, pose.face))
