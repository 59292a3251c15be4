"""Dead reckoning of where actors go. Each holds its course, which costs nothing, until it strays past a threshold.

The sender steers: it never moves an actor back to the true path, but turns it toward where that path is leading. So
what is shown has no sideways jumps to hide, and is never further from the truth than about the threshold.
"""

import numpy as np

from ...animations.quat import Array
from .strands import Channel

COURSE = Channel(0.001, momentum=8)  # for x and for y
_THRESHOLD = 9.0  # in the channel's steps, at a walk; a slow actor is kept closer, and one who stands is exact
_SLACK = 2.0  # steps of rope between an actor and the point that is followed
_CATCH_UP, _REJOIN = 3.0, 5.0  # frames in which a new course makes up ground along the true one, and across it
_MOST_STEERED = 0.5  # of the true speed, so that a course never leads over 30 degrees from the true one
_CURVING = 0.15  # frames of the latest change of velocity that a new course allows for


class Courses:
    """Points are complex numbers, in the channel's steps."""

    def __init__(self, count: int) -> None:
        self._actor, self._true, self._true_velocity, self._shown, self._velocity = np.zeros((5, count), complex)

    def follow(self, places: Array, cut: Array) -> Array:
        """The places (count, 2) to send for these true ones, once a frame. Those that are `cut` did not travel."""
        true = self._towed((places[:, 0].astype(float) + 1j * places[:, 1]) / COURSE.step, cut)
        velocity = np.where(cut, 0, true - self._true)
        change = np.where(cut | (velocity == 0), 0, velocity - self._true_velocity)
        self._true, self._true_velocity = true, velocity
        shown, held = np.where(cut, true.round(), self._shown), np.where(cut, 0, self._velocity)

        straying = np.abs(true - shown - held)
        speed = np.abs(velocity)
        behind = true - velocity - shown
        way = np.exp(1j * np.angle(velocity))
        steering = _CURVING * change + way * ((behind / way).real / _CATCH_UP + 1j * (behind / way).imag / _REJOIN)
        steering *= np.minimum(_MOST_STEERED * speed / np.maximum(np.abs(steering), 1e-9), 1.0)
        steered = np.where(speed > 0, velocity + steering, behind)
        self._velocity = np.where(straying > np.minimum(speed, _THRESHOLD), steered.round(), held)
        self._shown = shown + self._velocity
        return COURSE.step * np.column_stack([self._shown.real, self._shown.imag])

    def _towed(self, actor: Array, cut: Array) -> Array:
        """A point on a short rope rounds off corners, and misses the smallest wobbles altogether."""
        rope, resting, self._actor = actor - self._true, cut | (actor == self._actor), actor
        return np.where(resting, actor, self._true + rope * (1 - _SLACK / np.maximum(np.abs(rope), _SLACK)))
