"""Quaternions (..., 4), w first, and vectors (..., 3). Every function broadcasts over leading axes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

IDENTITY = np.array([1.0, 0.0, 0.0, 0.0])
X, Y, Z = np.eye(3)
_CONJUGATE = np.array([1.0, -1.0, -1.0, -1.0])
_TINY = 1e-12


def identity(*shape: int) -> Array:
    q = np.zeros((*shape, 4))
    q[..., 0] = 1.0
    return q


def clamp(values: Array, low: Array | float, high: Array | float) -> Array:
    """np.clip, in a third of its time on small arrays."""
    return np.minimum(np.maximum(values, low), high)


def dot(a: Array, b: Array) -> Array:
    """Keeps the last axis, with length 1, so that the result scales vectors."""
    return np.einsum("...i,...i->...", a, b)[..., None]


def length(v: Array) -> Array:
    return np.sqrt(dot(v, v))


def normalized(v: Array) -> Array:
    return v / np.maximum(length(v), _TINY)


def cross(a: Array, b: Array) -> Array:
    # Several times faster than np.cross on small arrays.
    ax, ay, az, bx, by, bz = a[..., 0], a[..., 1], a[..., 2], b[..., 0], b[..., 1], b[..., 2]
    return joined(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


def joined(first: Array, *others: Array | float) -> Array:
    """Components along a new last axis, with the shape and type of the first, in half the time of np.stack."""
    whole = np.empty((*first.shape, 1 + len(others)), first.dtype)
    for index, part in enumerate((first, *others)):
        whole[..., index] = part
    return whole


def multiply(a: Array, b: Array) -> Array:
    """The rotation that does b, then a."""
    # As pairs of complex numbers, quaternions multiply in 8 array operations instead of 28.
    real, pair = (np.float32, np.complex64) if a.dtype == b.dtype == np.float32 else (float, complex)
    a, b = np.ascontiguousarray(a, real).view(pair), np.ascontiguousarray(b, real).view(pair)
    a0, a1, b0, b1 = a[..., 0], a[..., 1], b[..., 0], b[..., 1]
    return joined(a0 * b0 - a1 * b1.conj(), a0 * b1 + a1 * b0.conj()).view(real)


def inverse(q: Array) -> Array:
    return q * _CONJUGATE


def rotate(q: Array, v: Array) -> Array:
    w, x, y, z, a, b, c = q[..., 0], q[..., 1], q[..., 2], q[..., 3], v[..., 0], v[..., 1], v[..., 2]
    i, j, k = y * c - z * b, z * a - x * c, x * b - y * a
    return v + 2.0 * joined(w * i + y * k - z * j, w * j + z * i - x * k, w * k + x * j - y * i)


def from_vector(v: Array) -> Array:
    """From a rotation vector: the axis, scaled by the angle."""
    angle = np.maximum(length(v)[..., 0], _TINY)
    share = np.sin(0.5 * angle) / angle
    return joined(np.cos(0.5 * angle), v[..., 0] * share, v[..., 1] * share, v[..., 2] * share)


def to_vector(q: Array) -> Array:
    """The rotation vector that goes the short way round."""
    q = np.where(q[..., :1] < 0, -q, q)
    half = np.arctan2(length(q[..., 1:]), q[..., :1])
    return q[..., 1:] * 2.0 / np.sinc(half / np.pi)


def about(axis: Array, angle: ArrayLike) -> Array:
    half = 0.5 * np.asarray(angle, dtype=float)
    vector = np.sin(half)[..., None] * axis
    turn = np.empty((*vector.shape[:-1], 4))
    turn[..., 0], turn[..., 1:] = np.cos(half), vector
    return turn


def perpendicular(v: Array) -> Array:
    return normalized(cross(v, np.eye(3)[np.argmin(np.abs(v), axis=-1)]))


def between(start: Array, end: Array) -> Array:
    """The smallest rotation that points start along end."""
    start, end = normalized(start), normalized(end)
    q = np.concatenate([1.0 + dot(start, end), cross(start, end)], axis=-1)
    opposite = q[..., :1] < 1e-10
    if opposite.any():
        q = np.where(opposite, about(perpendicular(start), np.pi), q)
    return normalized(q)


def aim(start: Array, start_side: Array, end: Array, end_side: Array) -> Array:
    """Points start along end, then twists about it to bring start_side nearest to end_side."""
    swing = between(start, end)
    axis = normalized(end)
    side = rotate(swing, start_side)
    cosine = dot(side, end_side) - dot(side, axis) * dot(end_side, axis)
    twist = np.arctan2(dot(cross(side, end_side), axis), cosine)
    return multiply(about(axis, twist[..., 0]), swing)


def blend(a: Array, b: Array, weight: ArrayLike) -> Array:
    """From a (weight 0) to b (weight 1), the short way. The weight has no quaternion axis."""
    w = np.asarray(weight)[..., None]
    return normalized(a * (1.0 - w) + b * np.where(dot(a, b) < 0, -w, w))


def continuous(q: Array) -> Array:
    """Flips signs so that neighbours along the first axis interpolate the short way."""
    flips = np.where(dot(q[1:], q[:-1]) < 0, -1.0, 1.0)
    return np.concatenate([q[:1], q[1:] * np.cumprod(flips, axis=0)])


def to_matrix(q: Array) -> Array:
    return np.swapaxes(rotate(q[..., None, :], np.eye(3)), -1, -2)


def from_matrix(m: Array) -> Array:
    """From pure rotation matrices (..., 3, 3)."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(m, (-2, -1), (0, 1))
    # Each row is the quaternion scaled by one of its components; the largest is the most precise.
    rows = np.array(
        [
            [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
            [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
            [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
            [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
        ]
    )
    rows = np.moveaxis(rows, (0, 1), (-2, -1))
    best = np.argmax(np.diagonal(rows, axis1=-2, axis2=-1), axis=-1)
    return normalized(np.take_along_axis(rows, best[..., None, None], axis=-2)[..., 0, :])
