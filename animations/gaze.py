"""Shares a look between the chest, the neck, the head and the eyes."""

import numpy as np

from . import quat
from .body import Body
from .pose import Pose
from .quat import Array, X, Z
from .skeleton import INDEX

_SHARES = {"Spine2": 0.12, "Neck": 0.28, "Head": 0.4}  # the eyes do the rest
_EYES = 1.0 - sum(_SHARES.values())
_YAW_LIMIT, _PITCH_LIMIT = np.radians(85), np.radians(40)
_EYES_ABOVE_HEAD_JOINT = 0.08


def look(pose: Pose, state: Array, bodies: Body, freedom: Array) -> Array:
    """Turns the upper body, as far as `freedom` (rows,) allows. Returns the eyes' turn, left and up (rows, 2)."""
    weight = state["gazing"] * freedom
    if not weight.any():
        return np.zeros((len(pose), 2))
    toward = state["gaze"] - pose.root
    toward[:, 2] -= bodies.joints[:, INDEX["Head"], 2] - bodies.joints[:, 0, 2] + _EYES_ABOVE_HEAD_JOINT
    x, y, z = quat.rotate(quat.about(Z, -state["heading"]), toward).T
    yaw = np.arctan2(x, -y)
    # What is straight behind is not looked at, so the head never whips from one shoulder to the other.
    weight = weight * np.clip((np.pi - np.abs(yaw)) / (np.pi / 3), 0.0, 1.0)
    yaw = weight * np.clip(yaw, -_YAW_LIMIT, _YAW_LIMIT)
    pitch = weight * np.clip(np.arctan2(z, np.hypot(x, y)), -_PITCH_LIMIT, _PITCH_LIMIT)
    joints = [INDEX[name] for name in _SHARES]
    shares = np.array(list(_SHARES.values()))
    turns = quat.multiply(quat.about(Z, yaw[:, None] * shares), quat.about(X, -pitch[:, None] * shares))
    pose.rotations[:, joints] = quat.multiply(turns, pose.rotations[:, joints])
    return np.stack([yaw, pitch], axis=-1) * _EYES
