"""A device's last few seconds as a picture. A panel can show pixels only as an icon, so it is square."""

from typing import Any

import numpy as np

from ...animations.quat import Array

SIZE = 192
LEFT, RIGHT, SPEED, HEADING = 0xFF5C63E8, 0xFFE8A65A, 0xFF6FCC78, 0xFF55D4EB  # alpha, blue, green, red
_BACKGROUND, _RULE = 0xFF1D1D1D, 0xFF454545
_HIP_LANE, _SPEED_LANE, _HEADING_LANE = (98, 188), (52, 90), (4, 44)  # rows, counted from the bottom
_LEAST_HIP_RANGE, _LEAST_TOP_SPEED = 60.0, 1.5


def pixels(points: list[Any]) -> Array:
    """From a status's "plot": both hips on top, then the speed, then the heading. Packed RGBA, bottom row first."""
    picture = np.full((SIZE, SIZE), _BACKGROUND, np.uint32)
    picture[[_HIP_LANE[0] - 4, _SPEED_LANE[0] - 4]] = _RULE
    values = np.array([point or (np.nan,) * 4 for point in points], float)
    if np.isfinite(values).any():
        left, right, heading, speed = values.T
        # Raw counts have any size, so the hips' lane fits itself to them.
        low = np.nanmin(values[:, :2])
        span = max(np.nanmax(values[:, :2]) - low, _LEAST_HIP_RANGE)
        _trace(picture, (right - low) / span, _HIP_LANE, RIGHT)
        _trace(picture, (left - low) / span, _HIP_LANE, LEFT)
        _trace(picture, speed / max(np.nanmax(speed), _LEAST_TOP_SPEED), _SPEED_LANE, SPEED)
        turn = (heading + 180) % 360 / 360
        turn[1:][abs(np.diff(turn)) > 0.5] = np.nan  # no line across the wrap
        _trace(picture, turn, _HEADING_LANE, HEADING)
    return picture.view(np.int32).ravel()


def _trace(picture: Array, shares: Array, lane: tuple[int, int], colour: int) -> None:
    bottom, top = lane
    edges = np.interp(np.linspace(0, len(shares) - 1, SIZE + 1), np.arange(len(shares)), shares) * (top - bottom)
    low, high = np.minimum(edges[:-1], edges[1:]), np.maximum(edges[:-1], edges[1:])
    rows = np.arange(-1, top - bottom + 2)[:, None]
    picture[bottom - 1 : top + 2][(rows > low - 1.1) & (rows < high + 1.1)] = colour
