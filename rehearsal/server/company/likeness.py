"""A pose as the few numbers from which a phone draws a small figure."""

from dataclasses import replace
from typing import Any

import numpy as np

from ....animations import quat, skeleton
from ....animations.body import Body
from ....animations.clip import Clip
from ....animations.editing.thumbnail import telling_pose
from ....animations.face import UNITS
from ....animations.pose import Pose
from ....animations.quat import Array, Y, Z
from ....animations.reference import REFERENCE
from ....animations.skeleton import INDEX, JOINTS, both

# The joints, then the ends of the fingers and toes.
_ENDS = [INDEX[name] for name in JOINTS if name.endswith(("3", "ToeBase"))]
POINTS = (*JOINTS, *(f"{JOINTS[joint]}End" for joint in _ENDS))
_HEAD = INDEX["Head"]
_LIMBS = np.concatenate([both("Arm"), both("UpLeg")])
_SWAY = 0.12  # radians
_ON_THE_FLOOR = -0.5  # leg lengths
_HEIGHT = 175.0


def face_units(face: Array) -> dict[str, float]:
    return {UNITS[unit]: round(float(face[unit]), 1) for unit in np.flatnonzero(face >= 0.05)}


def of_gesture(clip: Clip) -> dict[str, Any]:
    if clip.root[0, 2] < _ON_THE_FLOOR:  # getting up is told by the way up, and not by the lying down
        rest = slice(int(np.argmax(clip.root[:, 2] > _ON_THE_FLOOR)), None)
        clip = replace(clip, rotations=clip.rotations[rest], root=clip.root[rest], face=None)
    frame, world, joints = telling_pose(clip)
    face = np.zeros(len(UNITS)) if clip.face is None else clip.face[frame]
    sideways, _, upward = np.ptp(quat.rotate(clip.rotations[:, _HEAD], Y), axis=0)
    head_alone = not clip.mask[_LIMBS].any() and max(sideways, upward) > _SWAY
    sway = ("nod" if upward > sideways else "shake") if head_alone else ""
    return _likenesses(REFERENCE, world[None], joints[None], face[None])[0] | {"sway": sway}


def of_actors(pose: Pose, state: Array, bodies: Body) -> list[dict[str, Any]]:
    """Each as seen from their own front, wherever they stand."""
    back = quat.about(Z, -state["heading"])
    world = quat.multiply(back[:, None], skeleton.world_rotations(pose.rotations))
    joints = skeleton.joint_positions(world, quat.rotate(back, pose.root - state["position"]), bodies.joints)
    return _likenesses(bodies, world, joints, pose.face)


def _likenesses(bodies: Body, world: Array, joints: Array, faces: Array) -> list[dict[str, Any]]:
    """In centimetres, for figures of one height. `head` is where the head's own X, Y and Z point."""
    ends = joints[:, _ENDS] + quat.rotate(world[:, _ENDS], (bodies.tips - bodies.joints)[..., _ENDS, :])
    points = np.hstack([joints, ends]) * _HEIGHT / np.reshape(bodies.height, (-1, 1, 1))
    heads = quat.rotate(world[:, _HEAD, None], np.eye(3))
    return [
        {"points": figure, "head": head, "face": face_units(face)}
        for figure, head, face in zip(
            points.astype(float).round(1).tolist(), heads.astype(float).round(2).tolist(), faces
        )
    ]
