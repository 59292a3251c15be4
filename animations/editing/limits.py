"""How far human joints turn.

A rotation is read as three angles, about X, Y and Z: a twist about the bone, then a swing that has the other two
as its rotation vector. A right joint is read in a mirror, so the same angles mean the same on both sides.
"""

import numpy as np

from .. import quat
from ..gestures.hands import MIRROR
from ..quat import Array
from ..skeleton import JOINTS

# The axis along the bone, then the least and most degrees about X, Y and Z. They suit a supple adult.
_RANGES = {
    "Hips": (2, -360, 360, -360, 360, -360, 360),
    "Spine": (2, -18, 40, -18, 18, -18, 18),
    "Spine1": (2, -15, 28, -15, 15, -20, 20),
    "Spine2": (2, -15, 22, -12, 12, -20, 20),
    "Neck": (2, -30, 35, -22, 22, -40, 40),
    "Head": (2, -35, 30, -22, 22, -45, 45),
    "Shoulder": (0, -15, 15, -38, 12, -32, 25),
    "Arm": (0, -125, 110, -105, 115, -140, 75),
    "ForeArm": (0, -100, 100, -6, 6, -152, 2),
    "Hand": (0, -45, 45, -80, 85, -30, 42),
    "Thumb1": (0, -45, 45, -45, 50, -45, 45),
    "Thumb2": (0, -45, 45, -45, 50, -45, 70),
    "Thumb3": (0, -45, 45, -45, 50, -45, 85),
    "Finger1": (0, -25, 25, -30, 95, -35, 35),
    "Finger2": (0, -5, 5, -5, 110, -5, 5),
    "Finger3": (0, -5, 5, -15, 85, -5, 5),
    "UpLeg": (2, -135, 40, -70, 30, -50, 55),
    "Leg": (2, -2, 158, -5, 5, -15, 15),
    "Foot": (1, -48, 60, -30, 30, -35, 35),
    "ToeBase": (1, -75, 35, -5, 5, -5, 5),
}


def _kind(joint: str) -> str:
    name = joint.removeprefix("Left").removeprefix("Right")
    return name if name in _RANGES else ("Thumb" if "Thumb" in name else "Finger") + name[-1]


_TABLE = np.array([_RANGES[_kind(name)] for name in JOINTS])
TWIST_AXIS = _TABLE[:, 0]
LEAST, MOST = np.radians(_TABLE[:, 1::2]), np.radians(_TABLE[:, 2::2])
_ALONG = np.eye(3)[TWIST_AXIS]
_AS_LEFT = np.array([MIRROR if name.startswith("Right") else np.ones(4) for name in JOINTS])

Joints = int | slice | Array
ALL = slice(None)


def to_angles(rotations: Array, joints: Joints = ALL) -> Array:
    """Radians (..., 3) of rotations (..., 4), whose last leading axis matches `joints` unless that is one joint."""
    q, along = rotations * _AS_LEFT[joints], _ALONG[joints]
    q = np.where(q[..., :1] < 0, -q, q)
    twist = 2.0 * np.arctan2(quat.dot(q[..., 1:], along), q[..., :1]) * along
    return quat.to_vector(quat.multiply(q, quat.from_vector(-twist))) + twist


def from_angles(angles: Array, joints: Joints = ALL) -> Array:
    twist = angles * _ALONG[joints]
    return quat.multiply(quat.from_vector(angles - twist), quat.from_vector(twist)) * _AS_LEFT[joints]


def limited(rotations: Array, joints: Joints = ALL) -> Array:
    """The rotations, stopped at their joints' limits. Those within them come back untouched."""
    angles = to_angles(rotations, joints)
    allowed = np.clip(angles, LEAST[joints], MOST[joints])
    beyond = np.abs(allowed - angles).max(axis=-1, keepdims=True) > 1e-5
    return np.where(beyond, from_angles(allowed, joints), rotations)
