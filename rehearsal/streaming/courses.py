"""Dead reckoning of where actors go. Each holds its course, which costs nothing, until it strays past a threshold.

The sender steers: it never moves an actor back to the true path, but turns it toward where that path is leading. So
what is shown has no sideways jumps to hide, and is never further from the truth than about the threshold.
"""

import numpy as np

from ...animations.quat import Array
from .strands import Channel

COURSE = Channel(0.001, momentum=8)  # for x and for y
_THRESHOLD = 9.0  # in the channel's steps, at a walk
_PER_SPEED = 2.0  # a slow actor is kept closer, and one who stands is exact
_REJOIN = 3.0  # frames in which a new course meets the true one
_CURVING = 0.2  # frames of the latest change of velocity that a new course allows for


class Courses:
    """Points are complex numbers, in the channel's steps."""

    def __init__(self, count: int) -> None:
        self._true, self._true_velocity, self._shown, self._velocity = np.zeros((4, count), complex)

    def follow(self, places: Array, cut: Array) -> Array:
        """The places (count, 2) to send for these true ones, once a frame. Those that are `cut` did not travel."""
        true = (places[:, 0].astype(float) + 1j * places[:, 1]) / COURSE.step
        velocity = np.where(cut, 0, true - self._true)
        change = np.where(cut | (velocity == 0), 0, velocity - self._true_velocity)
        self._true, self._true_velocity = true, velocity
        shown, held = np.where(cut, true.round(), self._shown), np.where(cut, 0, self._velocity)

        straying = np.abs(true - shown - held)
        speed = np.abs(velocity)
        behind = true - velocity - shown
        steered = velocity + _CURVING * change + behind / np.where(speed > 0, _REJOIN, 1.0)
        self._velocity = np.where(straying > np.minimum(_PER_SPEED * speed, _THRESHOLD), steered.round(), held)
        self._shown = shown + self._velocity
        return COURSE.step * np.column_stack([self._shown.real, self._shown.imag])
