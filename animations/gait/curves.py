"""How people walk, as figures.

The stride law is fitted to eight captured walks (CMU, MRL and Bandai Namco) from 0.56 to 1.81 m/s. The foot's
curves follow the mean cycle of two CMU walks. No run was measured: its figures were set by eye.
"""

import numpy as np

from ..easing import mix
from ..quat import Array

GRAVITY = 9.81
AVERAGE_LEG = 0.875
USUAL_STEP = 0.72  # in leg lengths: the step at which the curves below have their full size

# A foot's cycle runs from 0 to 1 in the air, then from 1 to 2 on the ground. Positive pitch lifts the heel.
_CYCLE = (0.0, 0.12, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1.0, 1.08, 1.16, 1.24, 1.55, 1.7, 1.8, 1.9, 2.0)
_PITCH = np.radians((50, 66, 66, 50, 30, 9, -11, -20, -20, -11, -2, 0, 0, 4, 11, 26, 50))
_RUNNING_PITCH = np.radians((48, 68, 80, 76, 55, 26, 2, -7, -6, -2, 0, 0, 6, 18, 28, 38, 48))
# The lowest point of the foot above the floor, in leg lengths.
_SWING = (0.0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.94, 1.0)
_LIFT = (0.0, 0.04, 0.072, 0.066, 0.044, 0.026, 0.018, 0.009, 0.0)
_RUNNING_LIFT = (0.0, 0.08, 0.19, 0.23, 0.19, 0.12, 0.06, 0.025, 0.0)


def froude(speed: Array, leg: Array) -> Array:
    """Speed without the body's size in it: tall and short people move alike at the same value."""
    return speed / np.sqrt(GRAVITY * leg)


def walking_step(pace: Array) -> Array:
    """A step's length, in leg lengths, at a Froude number."""
    return np.minimum(1.42 * pace**0.73, 0.92)


def running_step(pace: Array) -> Array:
    return 1.2 * pace**0.75


def duty(pace: Array, running: Array) -> Array:
    """The share of a stride that a foot spends on the ground."""
    return mix(
        np.interp(pace, (0.1, 0.4, 0.6), (0.68, 0.61, 0.565)), np.interp(pace, (0.75, 1.3), (0.38, 0.24)), running
    )


def foot_pitch(cycle: Array, running: Array) -> Array:
    return mix(np.interp(cycle, _CYCLE, _PITCH), np.interp(cycle, _CYCLE, _RUNNING_PITCH), running)


def foot_lift(cycle: Array, running: Array) -> Array:
    return mix(np.interp(cycle, _SWING, _LIFT), np.interp(cycle, _SWING, _RUNNING_LIFT), running)


def heel_rise(behind: Array) -> Array:
    """The pitch that lets a foot stay down when it is this many leg lengths behind the hips."""
    return np.interp(behind, (0.22, 0.3, 0.38, 0.45, 0.52, 0.6, 0.7), (0.0, 0.07, 0.2, 0.38, 0.62, 0.95, 1.25))
