"""Places on the head, as bearings from its middle: degrees round from the front, and degrees up."""

import numpy as np
from numpy.typing import ArrayLike

from .form import sampled
from .mesh import Array, Mesh, circle, through, unit, vectors

CENTRE = np.array([0.0, -0.045, 1.575])
_LOWEST = -66.0
_HAIRLINE = {0: 29, 22: 29, 38: 27, 48: 19, 56: 5, 64: -6, 69: -24, 76: -24, 81: -8, 92: -6, 104: -10}
_HAIRLINE |= {113: -28, 128: -44, 150: -50, 180: -52}


def bearing(around: ArrayLike, up: ArrayLike) -> Array:
    turn, rise = np.radians(around), np.radians(up)
    return vectors(np.sin(turn) * np.cos(rise), -np.cos(turn) * np.cos(rise), np.sin(rise))


def angles(directions: Array) -> tuple[Array, Array]:
    x, y, z = np.moveaxis(directions, -1, 0)
    return np.degrees(np.arctan2(x, -y)), np.degrees(np.arctan2(z, np.hypot(x, y)))


def hairline(around: ArrayLike) -> Array:
    return through(np.abs((np.asarray(around) + 180) % 360 - 180), dict(_HAIRLINE.items()))


def hat_band(y: Array) -> Array:
    """The height at which a hat sits."""
    return 1.598 - 0.13 * (y - CENTRE[1])


class Skull:
    def __init__(self, head: Mesh) -> None:
        x, y, z = head.points.T
        widest = through(z, {1.5: 0.06, 1.53: 0.067, 1.565: 0.0705, 1.58: 0.08})
        earless = head.at(vectors(np.clip(x, -widest, widest), y, z))
        earless = earless.only(
            (earless.centres[:, 2] > 1.4) & ((earless.centres[:, 1] > -0.11) | (earless.centres[:, 2] > 1.57))
        )
        around, up = np.degrees(circle(48)), np.linspace(_LOWEST, 90, 27)[:, None]
        # The face is no part of the skull: hair that hangs before it keeps the brow's distance.
        directions = bearing(around, np.maximum(up, np.where(np.abs(around - 180) > 120, 6, hairline(around) - 8)))
        radii = np.linalg.norm(earless.hit(CENTRE, directions)[0] - CENTRE, axis=-1)
        self._radii = np.maximum(radii, (np.roll(radii, 1, axis=1) + np.roll(radii, -1, axis=1)) / 2)

    def at(self, directions: Array, height: ArrayLike = 0.0) -> Array:
        around, up = angles(directions)
        radii = sampled(self._radii, (up - _LOWEST) / (90 - _LOWEST), around / 360)
        return CENTRE + unit(directions) * (radii + height)[..., None]
