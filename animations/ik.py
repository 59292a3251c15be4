"""Two-bone inverse kinematics for arms and legs."""

import numpy as np

from . import quat
from .quat import Array


def two_bone(upper: Array, lower: Array, rest_pole: Array, reach: Array, pole: Array) -> tuple[Array, Array]:
    """World rotations of a limb's two bones that put its end at `reach`, measured from its first joint.

    `upper` and `lower` are the bones in the T-pose, where the middle joint would bend toward `rest_pole`
    (-Y for a knee, +Y for an elbow). It now points toward `pole`. A limb too short for the reach points at it.
    """
    a, b = quat.length(upper), quat.length(lower)
    distance = np.clip(quat.length(reach), np.abs(a - b) + 1e-6, a + b)
    along = quat.normalized(reach)
    hinge = quat.normalized(quat.cross(along, pole) + 1e-9 * quat.perpendicular(along))
    outward = quat.cross(hinge, along)
    ahead = (a * a - b * b + distance * distance) / (2 * distance)
    middle = along * ahead + outward * np.sqrt(np.maximum(a * a - ahead * ahead, 0.0))
    bones, goals = np.broadcast_arrays(upper, lower, middle)[:2], np.array([middle, along * distance - middle])
    first, second = quat.aim(both := np.array(bones), quat.cross(both, rest_pole), goals, hinge)
    return first, second
