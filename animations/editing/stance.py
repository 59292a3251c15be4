"""The relaxed standing pose that a new gesture starts from. A part that stays like this has not been posed."""

from .. import quat
from ..gestures import hands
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
