"""Disables the stand-ins that twins have replaced. Merely hidden, a hundred would cost Blender 9 ms a frame.

Blender sorts out the whole scene again after each such change, which loses a frame. So changes come in batches, and
those who may soon be wanted stay ready.
"""

import bpy
import numpy as np

from ...animations.quat import Array

_WORTH_RESTING = 20  # actors
_READY = 8  # of the largest twins
_LATELY = 60.0  # seconds, so that cutting back and forth in a dialogue wakes no one


class Resting:
    def __init__(self, size: int) -> None:
        self.enabled: dict[int, list[str]] = {}  # the objects of each stand-in, but those that the director disabled
        self._asleep, self._wanted_at = np.zeros(size, bool), np.full(size, -np.inf)

    def update(self, now: float, wanted: Array, sizes: Array) -> None:
        """`wanted` stand-ins are enabled when this returns. `sizes` tells who is likely to be next."""
        self._wanted_at[wanted] = now
        asleep = now - self._wanted_at > _LATELY
        if not (wanted & self._asleep).any() and (asleep & ~self._asleep).sum() < _WORTH_RESTING + _READY:
            return
        asleep[np.argsort(-sizes * asleep, kind="stable")[:_READY]] = False
        for row in np.flatnonzero(asleep != self._asleep).tolist():
            for name in self.enabled.get(row, ()):
                bpy.data.objects[name].hide_viewport = bool(asleep[row])
        self._asleep = asleep
