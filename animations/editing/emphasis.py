"""Exaggeration, anticipation and follow-through, as changes to keys, so that a timeline can show them."""

import numpy as np

from .. import quat
from ..quat import Array
from ..skeleton import JOINTS, below, both
from . import limits
from .parts import PARTS
from .stance import STANCE

# The legs would leave the floor, and a hand shape would become another.
EMPHASISED = PARTS["HEAD"] | PARTS["TORSO"] | PARTS["LEFT_ARM"] | PARTS["RIGHT_ARM"]
SHORTEST_MOVE = 0.2  # seconds
_SMALLEST_MOVE = np.radians(4.0)
_WIND_UP, _OVERSHOOT = 0.25, 0.25  # shares of the move, at the full amount
# How far through a move each joint overshoots: the trunk leads and the ends trail.
_TRAILING = (("Neck", "Arm"), ("Head", "ForeArm"), ("Hand",))
_PEAK = 0.64 + 0.05 * np.sum([below(*(name for name in JOINTS if name.endswith(ends))) for ends in _TRAILING], axis=0)


def stretched(values: Array, rest: Array | float, least: Array | float, most: Array | float, amount: float) -> Array:
    """Small departures from rest grow by 2**amount and large ones by less, so that none passes its limit.

    Amounts add up, and so a negative one undoes a positive one.
    """
    room = np.where(values > rest, most, least) - rest
    used = (values - rest) / np.where(room == 0, 1.0, room)
    left = np.clip(1.0 - used, 0.0, 1.0)
    return np.where(left > 1e-5, rest + room * (1.0 - left ** (2.0**amount)), values)


def exaggerated(rotations: Array, joint: int, amount: float) -> Array:
    angles, rest = limits.to_angles(rotations, joint), limits.to_angles(STANCE[joint], joint)
    return limits.from_angles(stretched(angles, rest, limits.LEAST[joint], limits.MOST[joint], amount), joint)


def flourishes(
    seconds: Array, rotations: Array, joint: int, anticipation: float, follow_through: float
) -> tuple[Array, Array]:
    """The times and rotations of extra keys: a wind-up before each move from rest, an overshoot before each stop."""
    angles = limits.to_angles(rotations, joint)
    moves, spans = np.diff(angles, axis=0), np.diff(seconds)
    size = quat.length(moves)[:, 0]
    padded = np.pad(moves, ((1, 1), (0, 0)))
    worthwhile = (size > _SMALLEST_MOVE) & (spans >= SHORTEST_MOVE)
    starts = worthwhile & (quat.length(padded[:-2])[:, 0] < 0.2 * size) & (anticipation > 0)
    stops = worthwhile & (quat.dot(padded[2:], moves)[:, 0] < 0.2 * size**2) & (follow_through > 0)
    times = np.concatenate([(seconds[:-1] + 0.28 * spans)[starts], (seconds[:-1] + _PEAK[joint] * spans)[stops]])
    wind_ups = angles[:-1] - moves * _WIND_UP * anticipation
    overshoots = angles[1:] + moves * _OVERSHOOT * follow_through
    extra = np.concatenate([wind_ups[starts], overshoots[stops]])
    if joint in both("Arm"):
        # An arm that swung in past hanging would sink into the hip.
        extra[:, 1] = np.minimum(extra[:, 1], max(angles[:, 1].max(), limits.to_angles(STANCE[joint], joint)[1]))
    return times, limits.limited(limits.from_angles(extra, joint), joint)
