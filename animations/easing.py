"""Getting from one value to another without a jolt."""

import numpy as np
from numpy.typing import ArrayLike

from .quat import Array


def ease(value: ArrayLike, start: float = 0.0, end: float = 1.0) -> Array:
    """From 0 at `start` to 1 at `end`, level at both."""
    share = value if (start, end) == (0.0, 1.0) else (np.asarray(value) - start) / (end - start)
    part = np.minimum(np.maximum(share, 0.0), 1.0)
    return part * part * (3.0 - 2.0 * part)


def mix(a: Array | float, b: Array | float, weight: Array | float) -> Array:
    return np.asarray(a + (b - a) * weight)


def settle(values: Array, goal: Array | float, half_lives: float, within: float = 1e-4) -> Array:
    """Moves values toward a goal, and returns the way that is left.

    They arrive exactly, so that a still actor's state stops changing, and compresses and bakes to nothing.
    """
    left = (values - goal) * 0.5**half_lives
    left *= np.abs(left) > within
    values[...] = goal + left
    return left
