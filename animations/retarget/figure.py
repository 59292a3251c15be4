"""The Body of a mapped skeleton, whatever its rest pose and whichever joints it lacks."""

import numpy as np

from .. import quat
from ..body import Body, straighten
from ..quat import Array, X, Z
from ..reference import REFERENCE
from ..skeleton import FINGERS, INDEX, JOINTS, PARENTS, SIDES, below, both
from .tree import Tree

# The joint at the far end of each joint's bone, or -1.
NEXT = np.full(len(JOINTS), -1)
for _joint in range(len(JOINTS) - 1, 0, -1):
    NEXT[PARENTS[_joint]] = _joint
NEXT[both("Hand")] = both("HandMiddle1")
_EXTREMITIES = below("Head", *(side + part for side in SIDES for part in ("HandThumb1", "ToeBase")))
_EXTREMITIES |= below("LeftHand", "RightHand") & ~np.isin(JOINTS, ("LeftHand", "RightHand"))


def squared(turn: Array, degrees: float) -> Array:
    """The nearest rotation that only swaps axes, if one is that near. Skeletons are built along their axes."""
    matrix = quat.to_matrix(turn)
    nearest = np.where(np.abs(matrix) > np.sqrt(0.5), np.sign(matrix), 0.0)
    if np.linalg.det(nearest) > 0.5 and (np.sum(nearest * matrix) - 1) / 2 > np.cos(np.radians(degrees)):
        return quat.from_matrix(nearest)
    return turn


def upright(heads: Array, mapping: Array) -> Array:
    """The rotation that stands a skeleton up along Z, facing -Y."""
    joints = heads[mapping]
    hips, shoulders, ankles = (joints[both(part)] for part in ("UpLeg", "Arm", "Foot"))
    left = hips[0] - hips[1] + shoulders[0] - shoulders[1]
    return squared(quat.aim(shoulders.mean(axis=0) - ankles.mean(axis=0), left, Z, X), 15)


def leg_bones(joints: Array) -> float:
    """The length of a thigh and a shin together."""
    hips, knees, ankles = (joints[both(part)] for part in ("UpLeg", "Leg", "Foot"))
    return float((quat.length(knees - hips) + quat.length(ankles - knees)).mean())


def far_ends(tree: Tree, mapping: Array) -> Array:
    """Where each mapped bone ends (52, 3), judging by what it carries."""
    ends = tree.tips[mapping]
    for joint, bone in enumerate(mapping.tolist()):
        if bone >= 0 and len(tree.children[bone]) == 1 and tree.lengths[tree.children[bone][0]]:
            ends[joint] = tree.heads[tree.children[bone][0]]
    return ends


def fit(joints: Array, ends: Array, present: Array, crown: float | None = None) -> tuple[Body, Array]:
    """As `straighten`, for a figure of which only the `present` (52,) joints are real.

    A missing joint in the trunk sits on its child, where turning it moves nothing that the skeleton could not move.
    """
    size = leg_bones(joints) / leg_bones(REFERENCE.joints)
    joints, ends = joints.copy(), ends.copy()
    _fill_in(joints, ends, present, size)
    tips = np.where((NEXT >= 0)[:, None], joints[NEXT], ends)
    for joint in np.flatnonzero(NEXT < 0):
        usual = size * (REFERENCE.tips[joint] - REFERENCE.joints[joint])
        if JOINTS[joint] == "Head" or JOINTS[joint].endswith("ToeBase"):
            tips[joint] = joints[joint] + usual
        elif not present[joint] or quat.length(tips[joint] - joints[joint])[0] < 1e-3 * size:
            tips[joint] = joints[joint] + 0.8 * (joints[joint] - joints[PARENTS[joint]])
    head = INDEX["Head"]
    if crown is not None:
        tips[head, 2] = max(crown, joints[head, 2] + 0.05 * size)
    body, turns = straighten(joints, tips)
    for joint in np.flatnonzero(~present & below("LeftHand", "RightHand")):
        parent = PARENTS[joint]
        if not present[parent] or JOINTS[parent].endswith("Hand") or not quat.length(tips[parent] - joints[parent])[0]:
            body.joints[joint] = body.joints[parent] + size * (REFERENCE.joints[joint] - REFERENCE.joints[parent])
        body.tips[joint] = body.joints[joint] + size * (REFERENCE.tips[joint] - REFERENCE.joints[joint])
    for hand in both("Hand"):
        body.tips[hand] = body.joints[NEXT[hand]]
    return body, turns


def _fill_in(joints: Array, ends: Array, present: Array, size: float) -> None:
    head = INDEX["Head"]
    if not present[head]:
        joints[head] = joints[both("Arm")].mean(axis=0) + 0.12 * size * Z
    for joint in np.flatnonzero(~present & ~_EXTREMITIES)[::-1]:
        joints[joint] = joints[NEXT[joint]]
    for side in SIDES:
        foot, toe = INDEX[f"{side}Foot"], INDEX[f"{side}ToeBase"]
        if not present[toe]:
            joints[toe] = joints[foot] + size * (REFERENCE.joints[toe] - REFERENCE.joints[foot])
            joints[toe, 2] = size * REFERENCE.joints[toe, 2]
        knuckles = np.array([INDEX[f"{side}Hand{finger}1"] for finger in FINGERS])
        real = [knuckle for knuckle in knuckles[1:] if present[knuckle]]
        for knuckle in knuckles:
            if not present[knuckle]:
                nearest = min(real, key=lambda other: abs(other - knuckle), default=INDEX[f"{side}Hand"])
                joints[knuckle : knuckle + 3] = joints[nearest]
            for joint in (knuckle + 1, knuckle + 2) if present[knuckle] else ():
                if not present[joint]:
                    last, step = joint - 1, joints[joint - 1] - joints[PARENTS[joint - 1]]
                    ended = present[last] and quat.length(ends[last] - joints[last])[0] > 1e-3 * size
                    joints[joint] = ends[last] if ended else joints[last] + 0.6 * step
