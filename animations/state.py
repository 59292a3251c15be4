"""All that a pose depends on, besides the time, the body and the clips. Takes store it field by field."""

import numpy as np
from numpy.typing import ArrayLike

from . import gait, manners
from .face import EMOTIONS, MOUTHS
from .gestures import playback
from .quat import Array

ACTOR = np.dtype(
    [
        ("position", "f4", 3),  # the floor under the actor
        ("heading", "f4"),
        ("seed", "u2"),  # keeps actors from breathing and blinking together
        ("emotions", "f4", len(EMOTIONS)),
        ("gaze", "f4", 3),  # the point looked at
        ("gazing", "f4"),  # from 0, straight ahead, to 1
        ("speaking", "f4"),
        ("lips", "u1", len(MOUTHS)),  # each shape's weight, up to 255
        ("typing", "f4"),  # about to speak
        ("held", "i2", 2),  # left and right: 0 for an empty hand, or the prop's row plus one
        ("cards", "i1"),  # 0 for none, or the score shown plus one
        ("unavailable", "u1"),  # 1 after its performer has sent `available 0`
        *gait.FIELDS,
        *playback.FIELDS,
        *manners.FIELDS,
    ]
)

# For sums: numpy is slow on fields that are packed tight, and on mixing sizes of float.
ROOMY = np.dtype(
    [(name, "f8" if kind.startswith("<f") else kind, *shape) for name, kind, *shape in ACTOR.descr], align=True
)

# Where a prop rests while no one holds it. Rows follow the ground plan's props.
PROP = np.dtype(
    [
        ("position", "f4", 3),  # the middle of its base
        ("heading", "f4"),
        ("tilt", "f4", 3),  # a rotation vector in its own axes, about `position`, before the heading
        ("growth", "f4", 3),  # the natural logarithm of its scale along its own axes, in the hand too
    ]
)


def upright(position: ArrayLike, heading: float) -> tuple[ArrayLike, ...]:
    """A row of PROP for a prop that stands as it was built."""
    return position, heading, 0.0, 0.0


def as_current(stored: Array, dtype: np.dtype[np.void]) -> Array:
    """State that another release wrote, in today's layout. Zero is every field's resting value."""
    if stored.dtype == dtype:
        return stored
    current = np.zeros(stored.shape, dtype)
    for name in set(stored.dtype.names or ()) & set(dtype.names or ()):
        current[name] = stored[name]
    return current
