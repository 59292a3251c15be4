"""A pose as the few numbers from which a phone draws a small figure."""

from typing import Any

import numpy as np

from ..animations import quat, skeleton
from ..animations.body import Body
from ..animations.clip import Clip
from ..animations.editing.thumbnail import telling_pose
from ..animations.face import UNITS
from ..animations.pose import Pose
from ..animations.quat import Array, Z
from ..animations.reference import REFERENCE
from ..animations.skeleton import INDEX, JOINTS

# The joints, then the ends of the fingers and toes.
_ENDS = [INDEX[name] for name in JOINTS if name.endswith(("3", "ToeBase"))]
POINTS = (*JOINTS, *(f"{JOINTS[joint]}End" for joint in _ENDS))
_HEAD = INDEX["Head"]
_HEIGHT = 175.0


def face_units(face: Array) -> dict[str, float]:
    return {UNITS[unit]: round(float(face[unit]), 1) for unit in np.flatnonzero(face >= 0.05)}


def of_gesture(clip: Clip) -> dict[str, Any]:
    frame, world, joints = telling_pose(clip)
    face = np.zeros(len(UNITS)) if clip.face is None else clip.face[frame]
    return _likeness(REFERENCE, world, joints, face)


def of_actors(pose: Pose, state: Array, bodies: Body) -> list[dict[str, Any]]:
    """Each as seen from their own front, wherever they stand."""
    back = quat.about(Z, -state["heading"])
    world = quat.multiply(back[:, None], skeleton.world_rotations(pose.rotations))
    joints = skeleton.joint_positions(world, quat.rotate(back, pose.root - state["position"]), bodies.joints)
    return [
        _likeness(Body(bodies.joints[row], bodies.tips[row]), world[row], joints[row], pose.face[row])
        for row in range(len(pose))
    ]


def _likeness(body: Body, world: Array, joints: Array, face: Array) -> dict[str, Any]:
    """In centimetres, for a figure of one height. `head` is where the head's own X, Y and Z point."""
    ends = joints[_ENDS] + quat.rotate(world[_ENDS], (body.tips - body.joints)[_ENDS])
    return {
        "points": (np.vstack([joints, ends]) * _HEIGHT / body.height).astype(float).round(1).tolist(),
        "head": quat.rotate(world[_HEAD], np.eye(3)).astype(float).round(2).tolist(),
        "face": face_units(face),
    }
