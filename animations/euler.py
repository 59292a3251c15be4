"""Euler angles (..., 3) in radians. An order such as "ZXY" means Rz·Rx·Ry, as in BVH; Blender spells it backwards."""

import numpy as np

from .quat import Array

ORDERS = ("XYZ", "YZX", "ZXY", "XZY", "YXZ", "ZYX")
_NEAR_LOCK = np.sin(np.radians(75))


def _axes(order: str) -> tuple[int, int, int, float]:
    """Where the three axes lie in a quaternion, and the order's handedness."""
    first, middle, last = ("XYZ".index(axis) + 1 for axis in order)
    return first, middle, last, 1.0 if order in ORDERS[:3] else -1.0


def to_quat(angles: Array, order: str) -> Array:
    i, j, k, sign = _axes(order)
    half = np.multiply(angles.transpose(-1, *range(angles.ndim - 1)), 0.5, order="C")
    (ca, cb, cc), (sa, sb, sc) = np.cos(half), np.sin(half)
    both_cos, both_sin, sin_cos, cos_sin = ca * cb, sa * sb, sa * cb, ca * sb
    q = np.empty((4, *half.shape[1:]), dtype=half.dtype)
    q[0] = both_cos * cc - sign * both_sin * sc
    q[i] = sin_cos * cc + sign * cos_sin * sc
    q[j] = cos_sin * cc - sign * sin_cos * sc
    q[k] = both_cos * sc + sign * both_sin * cc
    return q.transpose(*range(1, q.ndim), 0)


def _halves(q: Array, order: str) -> tuple[Array, Array, Array]:
    """Half the sum and half the difference of the outer angles, and the middle one. Exact even at gimbal lock."""
    i, j, k, sign = _axes(order)
    w, a, b, c = q[..., 0], q[..., i], q[..., j], sign * q[..., k]
    x1, y1, x2, y2 = w + b, a + c, w - b, a - c
    middle = 2 * np.arctan2(np.sqrt(x1 * x1 + y1 * y1), np.sqrt(x2 * x2 + y2 * y2)) - np.pi / 2
    return np.arctan2(y1, x1), np.arctan2(y2, x2), middle


def _wrapped(angle: Array) -> Array:
    return angle - 2 * np.pi * np.rint(angle / (2 * np.pi))


def track(q: Array, order: str) -> Array:
    """Angles (frames, ..., 3) for rotations (frames, ..., 4), such that they never jump by a turn or flip over."""
    total, difference, middle = (part.T for part in _halves(q, order))
    # At gimbal lock only one of the two counts, and the other is noise: it keeps its last meaningful value.
    for half, locked in ((total, middle < 1e-6 - np.pi / 2), (difference, middle > np.pi / 2 - 1e-6)):
        if locked.any():
            frames = np.where(locked, np.argmin(locked, axis=-1)[..., None], np.arange(len(q)))
            half[:] = np.take_along_axis(np.where(locked, 0.0, half), np.maximum.accumulate(frames, axis=-1), axis=-1)
    angles = _wrapped(np.array([total + difference, middle, _axes(order)[3] * (total - difference)]))
    steps = angles[..., 1:] - angles[..., :-1]
    if np.abs(steps).max(initial=0.0) > np.pi / 2:
        # Every rotation has a second spelling; change over wherever that is the nearer one.
        other = np.array([angles[0] + np.pi, np.pi - angles[1], angles[2] + np.pi])[..., 1:]
        nearer = np.abs(_wrapped(other - angles[..., :-1])).sum(0) < np.abs(_wrapped(steps)).sum(0)
        angles[..., 1:] = np.where(np.logical_xor.accumulate(nearer, axis=-1), other, angles[..., 1:])
        angles[..., 1:] -= 2 * np.pi * np.cumsum(np.rint(np.diff(angles) / (2 * np.pi)), axis=-1)
    return angles.T


def calmest_order(q: Array, preferred: str) -> str:
    """The preferred order, unless these rotations come near its gimbal lock, where angles would race."""

    def nearness(order: str) -> float:
        i, j, k, sign = _axes(order)
        return float(2 * np.abs(q[:, 0] * q[:, j] + sign * q[:, i] * q[:, k]).max())

    return preferred if nearness(preferred) < _NEAR_LOCK else min((preferred, *ORDERS), key=nearness)
