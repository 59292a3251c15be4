"""The relaxed standing pose that a new gesture starts from."""

from .. import quat
from ..quat import X, Y, Z
from ..skeleton import INDEX, JOINTS, SIDES

STANCE = quat.identity(len(JOINTS))
for _side, _sign in zip(SIDES, (1.0, -1.0)):
    STANCE[INDEX[_side + "Arm"]] = quat.multiply(quat.about(X, 0.05), quat.about(Y, _sign * 1.36))
    STANCE[INDEX[_side + "ForeArm"]] = quat.about(Z, -_sign * 0.25)
