"""Kochanek-Bartels splines through keys at uneven times. With all three settings at zero they are Catmull-Rom's.

Keys are `times` (keys,) and `values` (keys, ..., channels); the channels of the last axis belong together.
"""

from collections.abc import Callable

import numpy as np

from ..quat import Array

_SAME = 1e-4


def slopes(
    times: Array, values: Array, tension: float = 0.0, continuity: float = 0.0, bias: float = 0.0
) -> tuple[Array, Array]:
    """The slope into and out of each key.

    Motion starts and ends at rest, and rests between equal keys, where the plain formula would have it wander.
    """
    steps = np.diff(values, axis=0)
    moving = np.abs(steps).max(axis=-1, keepdims=True) > _SAME
    spans = (times[2:] - times[:-2]).reshape(-1, *[1] * (values.ndim - 1))
    scale = (1.0 - tension) * (moving[:-1] & moving[1:]) / spans
    before, after = steps[:-1] * (1.0 + bias) * scale, steps[1:] * (1.0 - bias) * scale
    arriving, leaving = np.zeros_like(values), np.zeros_like(values)
    arriving[1:-1] = (1.0 - continuity) * before + (1.0 + continuity) * after
    leaving[1:-1] = (1.0 + continuity) * before + (1.0 - continuity) * after
    return arriving, leaving


def handles(times: Array, values: Array, arriving: Array, leaving: Array) -> tuple[Array, Array]:
    """The left and right Bezier handles (keys, channels, 2) that draw exactly the cubics with these slopes."""
    thirds = np.concatenate([[1.0], np.diff(times) / 3.0, [1.0]])[:, None]

    def handle(reach: Array, slope: Array) -> Array:
        return np.stack(np.broadcast_arrays(times[:, None] + reach, values + slope * reach), axis=-1)

    return handle(-thirds[:-1], arriving), handle(thirds[1:], leaving)


def evaluate(times: Array, values: Array, arriving: Array, leaving: Array, at: Array) -> Array:
    key = np.clip(np.searchsorted(times, at, side="right") - 1, 0, len(times) - 2)
    shape = (-1, *[1] * (values.ndim - 1))
    span = (times[key + 1] - times[key]).reshape(shape)
    u = np.clip((at - times[key]).reshape(shape) / span, 0.0, 1.0)
    tangents = leaving[key] * (1.0 - u) - arriving[key + 1] * u
    return values[key] + (values[key + 1] - values[key]) * u * u * (3.0 - 2.0 * u) + tangents * span * u * (1.0 - u)


def fewest_keys(values: Array, error: Callable[[Array], Array]) -> Array:
    """Rows of evenly spaced `values` whose Catmull-Rom spline keeps `error(spline)` (rows,) under 1 throughout."""
    rows = np.arange(len(values))

    def errors(keys: Array) -> Array:
        return error(evaluate(keys, values[keys], *slopes(keys, values[keys]), rows))

    kept = rows[[0, -1]]
    while (worst := np.where(np.isin(rows, kept), 0.0, errors(kept))).max() >= 1.0:
        kept = np.union1d(kept, [worst.argmax()])
    # Later keys often make an earlier one needless.
    for key in kept[1:-1]:
        if errors(kept[kept != key]).max() < 1.0:
            kept = kept[kept != key]
    return kept
