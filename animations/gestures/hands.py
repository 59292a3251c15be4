"""Hand shapes: a rotation for each of a hand's 15 finger joints."""

from functools import cache

import numpy as np

from .. import quat
from ..quat import Array, Y, Z
from ..skeleton import FINGERS, INDEX, SIDES

FINGER_JOINTS = np.array([[INDEX[f"{side}Hand{f}{n}"] for f in FINGERS for n in (1, 2, 3)] for side in SIDES])
MIRROR = np.array([1.0, 1.0, -1.0, -1.0])  # turns a left joint's rotation into the right one's

# Degrees of curl at a finger's three joints.
_STRAIGHT, _EASY, _CURVED, _ROUND, _SHUT = (0, 2, 2), (8, 12, 6), (20, 26, 14), (38, 52, 28), (82, 98, 58)
# Where the thumb's three bones point: along the fingers, away from the index, and out of the palm.
_THUMB_AT_REST = (1.0, 1.0, 0.3)
_BESIDE = ((1, 0.75, 0.3), (1, 0.35, 0.1), (1, 0.15, 0.0))
_LOOSE = ((1, 0.75, 0.55), (1, 0.45, 0.5), (1, 0.2, 0.5))
_OUT = ((0.8, 1, 0.3), (0.6, 1, 0.2), (0.4, 1, 0.05))
_UP = ((0.7, 1, 0.3), (0.25, 1, 0.15), (-0.15, 1, 0.0))
_OPPOSED = ((0.8, 0.5, 0.9), (1, 0.1, 0.8), (1, -0.2, 0.3))
_WIDE = ((0.3, 0.45, 1), (0.15, 0.1, 1), (0.75, 0.0, 1))
_ACROSS = ((0.9, 0.6, 0.8), (1, -0.1, 0.7), (0.6, -1, 0.3))

# The thumb, the index to the little finger, and the degrees between neighbouring fingers.
_SHAPES = {
    "relaxed": (_LOOSE, ((14, 20, 10), _CURVED, (24, 32, 16), (28, 36, 18)), 2),
    "flat": (_BESIDE, (_STRAIGHT,) * 4, -1),
    "open": (_OUT, ((2, 6, 4), (4, 8, 4), _EASY, _EASY), 6),
    "spread": (_OUT, ((-6, 0, 0),) * 4, 13),
    "cupped": (_BESIDE, (_CURVED,) * 4, -1),
    "claw": (_OUT, ((0, 55, 45),) * 4, 12),
    "grip": (_OPPOSED, (_ROUND,) * 4, 0),
    "fist": (_ACROSS, (_SHUT,) * 4, 0),
    "point": (_ACROSS, (_STRAIGHT, _SHUT, _SHUT, _SHUT), 0),
    "hook": (_ACROSS, ((40, 85, 50), _SHUT, _SHUT, _SHUT), 0),
    "pinch": (_OPPOSED, ((42, 48, 22), (44, 55, 25), (55, 70, 35), (60, 75, 40)), 0),
    "inch": (_OPPOSED, ((38, 24, 10), _SHUT, _SHUT, _SHUT), 0),
    "press": (_LOOSE, ((55, 80, 45), _SHUT, _SHUT, _SHUT), 0),
    "thumbs_up": (_UP, (_SHUT,) * 4, 0),
    "victory": (_ACROSS, (_STRAIGHT, _STRAIGHT, _SHUT, _SHUT), 16),
    "phone": (_UP, (_SHUT, _SHUT, _SHUT, _STRAIGHT), 8),
    "hold": (_WIDE, ((14, 40, 32), (16, 42, 32), (16, 42, 32), (14, 34, 28)), 2),
    "clasp": (_ACROSS, ((42, 78, 30),) * 4, 5),
}
SHAPES = tuple(_SHAPES)


@cache
def shape(name: str, side: int = 0) -> Array:
    """Parent-relative rotations (15, 4) for FINGER_JOINTS[side]; side 0 is the left. Do not write to them."""
    thumb, curls, spread = _SHAPES[name]
    to_left_hand = np.array([1.0, -1.0, -1.0])
    thumb_turns = quat.between(np.array(_THUMB_AT_REST) * to_left_hand, np.array(thumb) * to_left_hand)
    thumb_turns[1:] = quat.multiply(quat.inverse(thumb_turns[:-1]), thumb_turns[1:])
    fingers = quat.about(Y, np.radians(curls))
    fingers[:, 0] = quat.multiply(quat.about(Z, np.radians(spread) * np.array([-1.2, -0.2, 0.7, 1.7])), fingers[:, 0])
    rotations = np.concatenate([thumb_turns, *fingers]) * (MIRROR if side else 1.0)
    rotations.flags.writeable = False
    return rotations


@cache
def outline(name: str) -> Array:
    """A left hand's wrist, middle knuckle, and first and little fingers' last joints (4, 3), in lengths of the palm."""
    _, curls, spread = _SHAPES[name]
    first, second, _ = np.cumsum(np.radians([curls[0], curls[3]]), axis=1).T
    reach, drop = (0.36 * wave(first) + 0.3 * wave(second) for wave in (np.cos, np.sin))
    lengths = np.array([1.0, 0.78])
    aside = np.array([-0.25, 0.42]) + np.radians(spread) * np.array([-1.2, 1.7]) * reach * lengths
    last = np.column_stack([(1.0, 0.92) + reach * lengths, aside, -drop * lengths])
    return np.array([(0.0, 0.0, 0.0), (1.0, 0.0, 0.0), *last])
