"""Finds the few keys that describe densely sampled motion."""

import numpy as np

from .quat import Array


def needed_keys(times: Array, values: Array, tolerance: float) -> Array:
    """Which rows of `values` (keys, columns) to keep, so that straight lines between them pass that near to all."""
    kept = np.zeros(len(times), dtype=bool)
    kept[[0, -1]] = True
    rows = np.arange(len(times))
    # Douglas and Peucker's splitting, for all spans at once. Spans that are near enough drop out.
    while len(rows) > 2:
        keys, at, wanted = rows[kept[rows]], times[rows], values[rows]
        errors = np.zeros(len(rows))
        for column, known in zip(wanted.T, values[keys].T):
            errors += (np.interp(at, times[keys], known) - column) ** 2
        starts = np.flatnonzero(kept[rows])
        spans = np.cumsum(kept[rows]) - 1
        worst = np.maximum.reduceat(errors, starts)
        # Among nearly equal errors, as a repeating motion has, the middle one halves the span.
        middles = (starts + np.append(starts[1:], len(rows))) / 2
        far = np.flatnonzero((errors > tolerance**2) & (errors > 0.9 * worst[spans]))
        far = far[np.argsort(np.abs(far - middles[spans[far]]), kind="stable")]
        kept[rows[far[np.unique(spans[far], return_index=True)[1]]]] = True
        unsettled = worst[spans] > tolerance**2
        rows = rows[unsettled | np.append(False, unsettled[:-1])]
    return kept
