"""Plays each actor's running gestures over its carriage."""

from collections.abc import Sequence

import numpy as np

from ..body import Body
from ..clip import Clip
from ..pose import Pose
from ..quat import Array

# This layer's part of an actor's state. All zero is an actor with no gesture.
FIELDS = [("gesture_clip", "i4", 3), ("gesture_start", "f8", 3)]


def play(pose: Pose, state: Array, time: Array, bodies: Body, clips: Sequence[Clip]) -> Array:
    """Changes the pose and its face. Returns how fully gestures have taken each joint over (rows, 52)."""
    return np.zeros((len(pose), 52))
