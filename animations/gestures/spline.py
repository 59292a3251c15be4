"""Smooth motion through key poses."""

import numpy as np

from ..quat import Array


class Spline:
    """Samples keys at `times`. It flows through a key on the way somewhere, and rests on one where it turns back."""

    def __init__(self, key_times: Array, times: Array) -> None:
        self._gaps = np.diff(key_times)[:, None]
        place = np.interp(times, key_times, np.arange(len(key_times)))
        self.before = np.minimum(place.astype(int), len(key_times) - 2)
        self.part = (place - self.before)[:, None]
        self.eased = self.part**2 * (3.0 - 2.0 * self.part)

    def __call__(self, values: Array, overshoot: Array | float = 0.0) -> Array:
        """`values` has a row for each key. With `overshoot`, a move that ends in a pause goes too far and settles."""
        flat = values.reshape(len(values), -1)
        changes = np.diff(flat, axis=0)
        slopes = changes / self._gaps
        arriving, leaving = slopes[:-1], slopes[1:]
        tangents = np.zeros_like(flat)
        # The harmonic mean keeps the curve between its keys (Fritsch and Butland).
        onward = arriving * leaving > 1e-12
        tangents[1:-1] = np.where(onward, 2.0 * arriving * leaving / np.where(onward, arriving + leaving, 1.0), 0.0)
        pausing = (np.abs(leaving) < 1e-6) * np.broadcast_to(overshoot, values.shape).reshape(flat.shape)[1:-1]
        tangents[1:-1] += pausing * changes[:-1] / np.maximum(self._gaps[:-1], self._gaps[1:])
        key, part = self.before, self.part
        swing = (tangents[key] * (1.0 - part) - tangents[key + 1] * part) * part * (1.0 - part) * self._gaps[key]
        return (flat[key] + changes[key] * self.eased + swing).reshape(len(key), *values.shape[1:])
