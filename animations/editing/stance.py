"""The relaxed standing pose that a new gesture starts from. A part that stays like this has not been posed."""

import numpy as np

from .. import face, quat
from ..gestures import hands
from ..pose import Pose
from ..quat import Array, X, Y, Z
from ..skeleton import INDEX, JOINTS, SIDES


def _stance() -> Array:
    rotations = quat.identity(len(JOINTS))
    for number, (side, sign) in enumerate(zip(SIDES, (1.0, -1.0))):
        rotations[INDEX[side + "Arm"]] = quat.multiply(quat.about(X, 0.05), quat.about(Y, sign * 1.36))
        rotations[INDEX[side + "ForeArm"]] = quat.about(Z, -sign * 0.25)
        rotations[hands.FINGER_JOINTS[number]] = hands.shape("relaxed", number)
    return rotations


STANCE = _stance()


def standing(rows: int = 1) -> Pose:
    return Pose(np.tile(STANCE, (rows, 1, 1)), np.zeros((rows, 3)), np.zeros((rows, len(face.UNITS))))
