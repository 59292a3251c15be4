"""How each of a file's joints is turned when its figure stands in our T-pose.

Most files rest in some upright pose, which is straightened. Some rest with every bone along one axis; their
T-pose is worked out from how the joints move.
"""

import numpy as np

from .. import quat
from ..body import Body
from ..bvh.document import Bvh
from ..quat import Array, X, Y, Z
from ..reference import REFERENCE
from ..skeleton import INDEX, JOINTS, PARENTS, SIDES, both
from . import figure
from .figure import NEXT, squared
from .source import Moving, tree_of

_SPINE = [INDEX[name] for name in ("Spine", "Spine1", "Spine2", "Neck", "Head")]


def _limb(joints: Array, start: str, end: str) -> Array:
    return quat.normalized(joints[both(end)] - joints[both(start)])


def stands(heads: Array, mapping: Array) -> bool:
    joints = quat.rotate(figure.upright(heads, mapping), heads[mapping])
    leg = figure.leg_bones(joints)
    trunk = np.diff(joints[[0, *(joint for joint in _SPINE if mapping[joint] >= 0)]], axis=0)
    widths = [joints[left, 0] - joints[right, 0] for left, right in (both("UpLeg"), both("Arm"))]
    toes = (joints[both("ToeBase")] - joints[both("Foot")])[mapping[both("ToeBase")] >= 0]
    return bool(
        min(widths) > 0.03 * leg
        and (trunk[:, 2] > 0.5 * quat.length(trunk)[:, 0] - 0.06 * leg).all()
        and (np.concatenate([_limb(joints, "UpLeg", "Leg"), _limb(joints, "Leg", "Foot")])[:, 2] < -0.7).all()
        and (_limb(joints, "Arm", "ForeArm")[:, 2] < 0.7).all()
        and (toes[:, 1] < -0.3 * quat.length(toes)[:, 0] + 1e-9).all()
    )


def is_t_pose(heads: Array, mapping: Array) -> bool:
    joints = quat.rotate(figure.upright(heads, mapping), heads[mapping])
    arms = np.concatenate([_limb(joints, "Arm", "ForeArm"), _limb(joints, "ForeArm", "Hand")])
    return bool((np.abs(arms[:, 0]) > 0.9).all()) and stands(heads, mapping)


def corrections(bvh: Bvh, moving: Moving, mapping: Array, reference: Moving | None) -> tuple[Array, Body, float]:
    """What follows each joint's world rotation to make it canonical (52, 4); the file's body; its metres per unit.

    `reference` is a frame that shows a T-pose, where the file has one.
    """
    present = mapping >= 0
    if reference:
        turns, heads = reference.turns[0], reference.positions[0]
    else:
        turns, heads = quat.identity(len(bvh.joints)), bvh.rest()
    if stands(heads, mapping):
        stand = figure.upright(heads, mapping)
        ends = quat.rotate(stand, figure.far_ends(tree_of(bvh, turns, heads), mapping))
        joints, neutral = quat.rotate(stand, heads[mapping]), quat.multiply(stand, turns[mapping])
    else:
        neutral, joints, ends = _from_movement(bvh, moving, mapping)
    unit = figure.leg_bones(REFERENCE.joints) / figure.leg_bones(joints)
    ankles = joints[both("Foot")].mean(axis=0) - REFERENCE.joints[INDEX["LeftFoot"], 2] / unit * Z
    body, straightening = figure.fit((joints - ankles) * unit, (ends - ankles) * unit, present)
    return quat.inverse(quat.multiply(straightening, neutral)), body, unit


def _from_movement(bvh: Bvh, moving: Moving, mapping: Array) -> tuple[Array, Array, Array]:
    """Each joint's world rotation, position and far end in an upright pose that faces -Y."""
    turns, positions = moving.turns[:, mapping], moving.positions[:, mapping]
    tree = tree_of(bvh, moving.turns[0], moving.positions[0])
    own_ends = quat.rotate(quat.inverse(turns[0]), figure.far_ends(tree, mapping) - positions[0])
    small = 0.01 * figure.leg_bones(positions[0])

    def seen_by(joint: int, vectors: Array) -> Array:
        return quat.rotate(quat.inverse(turns[:, joint]), vectors).mean(axis=0)

    def toward(joint: int) -> Array:
        following = NEXT[joint]
        while following >= 0 and mapping[following] < 0:
            following = NEXT[following]
        return own_ends[joint] if following < 0 else seen_by(joint, positions[:, following] - positions[:, joint])

    # For each joint, the rotation from the T-pose's axes to its own.
    axes = quat.identity(len(JOINTS))
    joints = np.zeros((len(JOINTS), 3))
    hips, shoulders = positions[:, both("UpLeg")], positions[:, both("Arm")]
    left, up = seen_by(0, hips[:, 0] - hips[:, 1]), seen_by(0, (shoulders - hips).sum(axis=1))
    axes[0] = squared(quat.aim(X, Z, left, up), 30)
    for joint in np.flatnonzero(mapping >= 0)[1:]:
        parent = PARENTS[joint]
        while mapping[parent] < 0:
            parent = PARENTS[parent]
        offset = seen_by(parent, positions[:, joint] - positions[:, parent])
        joints[joint] = joints[parent] + quat.rotate(quat.inverse(axes[parent]), offset)
        carried = quat.multiply(quat.multiply(quat.inverse(turns[:, joint]), turns[:, parent]), axes[parent])
        usual = quat.normalized(quat.continuous(carried).mean(axis=0))
        part = JOINTS[joint].removeprefix("Left").removeprefix("Right")
        along, bone = toward(joint), _direction(joint, part)
        # Some programs point every End Site along one axis, wherever the bone goes.
        astray = NEXT[joint] < 0 and quat.rotate(usual, bone) @ quat.normalized(along) < 0.4
        if quat.length(along)[0] < small or astray:
            axes[joint] = axes[parent] if abs(usual @ axes[parent]) > 0.85 else squared(usual, 50)
            continue
        across = X if part in ("Foot", "ToeBase") else Y
        side = quat.rotate(usual, across)
        if part in ("Arm", "UpLeg"):
            # Elbows bend forward and knees backward.
            lower = seen_by(joint, quat.normalized(positions[:, joint + 2] - positions[:, joint + 1]))
            bend = lower - quat.normalized(along) * (lower @ quat.normalized(along))
            side = bend * (-1 if part == "Arm" else 1) if quat.length(bend)[0] > 0.12 else side
        elif part in ("ForeArm", "Leg", "Hand") or part.startswith("Hand"):
            inherited = quat.rotate(axes[parent], across)
            straight = quat.rotate(axes[parent], bone) @ quat.normalized(along) > 0.9
            side = inherited if straight and inherited @ side > 0.3 else side
        axes[joint] = quat.aim(bone, across, along, side)
        if part != "Foot":
            axes[joint] = squared(axes[joint], 40)
    return quat.inverse(axes), joints, joints + quat.rotate(quat.inverse(axes), own_ends)


def _direction(joint: int, part: str) -> Array:
    """Where the joint's bone points in the T-pose."""
    if part == "Foot":
        return quat.normalized(REFERENCE.joints[NEXT[joint]] - REFERENCE.joints[joint]) * (0, 1, 1)
    if joint in _SPINE:
        return Z
    outward = X if JOINTS[joint].startswith(SIDES[0]) else -X
    return {"UpLeg": -Z, "Leg": -Z, "ToeBase": -Y}.get(part, outward)
