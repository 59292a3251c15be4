"""Standing, walking and sitting: the layer under all others, and the feet's contact on top of them."""

import numpy as np

from .. import quat
from ..body import Body
from ..pose import Pose
from ..quat import Array

# This layer's part of an actor's state. All zero is an actor who stands still.
FIELDS = [("speed", "f4"), ("seated", "f4")]


def carriage(state: Array, time: Array, bodies: Body) -> Pose:
    """The idle, gait or seat of each row, on the stage."""
    rotations = quat.identity(len(state), 52)
    rotations[:, 0] = quat.about(quat.Z, state["heading"])
    root = state["position"] + quat.rotate(rotations[:, 0], bodies.joints[:, 0])
    return Pose(rotations, root, np.zeros((len(state), 52)))


def plant_feet(pose: Pose, state: Array, bodies: Body, weight: Array) -> None:
    """Bends the legs so that the feet are where the state has them, as far as `weight` (rows,) says."""
