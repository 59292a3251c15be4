"""Chooses who is shown in full: the largest on screen, as many as the frame has time for."""

from math import ceil, inf
from statistics import median

import numpy as np

from ...animations.quat import Array

SMALL_COMPANY = 8  # is always shown in full, since there is little to gain
_TOO_SMALL, _LARGE_ENOUGH = 100.0, 125.0  # pixels of height; between the two, an actor stays as they are
_INCUMBENCY = 1.3  # how much larger than one who is shown in full another must be, to take their place
_REST, _CUT = 2.0, 1.5  # seconds before one who was simplified comes back, unless they have grown that many times
_SLOW, _QUICK = 1 / 32, 1 / 55  # seconds a frame; between the two, the allowance stays as it is
_AT_FIRST = 1 / 40  # seconds a frame that the first allowance is meant to take
_FULL_COST, _SIMPLE_COST = 0.0012, 0.00022  # seconds a frame for one actor, roughly
_JUDGED_SECONDS, _JUDGED_FRAMES = 0.5, 5
_FEWEST = 2  # in full, however slow the frames: enough for a dialogue
_WORTH_ADJUSTING = 3  # actors
_PATIENCE = 10.0  # seconds from slow frames until more detail is tried


class Budget:
    """How many may be shown in full. It goes by the time from frame to frame, so drawing counts too."""

    def __init__(self, size: int) -> None:
        self._size = self._in_view = size
        self.allowance = min(max(int((_AT_FIRST - size * _SIMPLE_COST) / _FULL_COST), _FEWEST), size)
        self._frames: list[float] = []  # when each began
        self._slowed = -inf

    def expect(self, in_view: int) -> None:
        """After a cut, many fewer or more are in view, and the allowance need not wait for frames to tell."""
        if abs(spared := (self._in_view - in_view) * _SIMPLE_COST / _FULL_COST) >= _WORTH_ADJUSTING:
            self.allowance, self._in_view = min(max(self.allowance + round(spared), _FEWEST), self._size), in_view

    def frame(self, now: float, shown_in_full: int) -> None:
        frames = self._frames
        frames.append(now)
        if len(frames) <= _JUDGED_FRAMES or now - frames[0] < _JUDGED_SECONDS:
            return
        usual, self._frames = median(np.diff(frames)), [now]
        if usual > _SLOW:
            self.allowance = max(min(self.allowance, shown_in_full) - ceil((usual - _SLOW) / _FULL_COST), _FEWEST)
            self._slowed = now
        elif usual < _QUICK and shown_in_full >= self.allowance and now - self._slowed > _PATIENCE:
            # Once frames have been slow, it is known that a stride may overshoot.
            more = 1 if self._slowed > -inf else ceil((_QUICK - usual) / _FULL_COST)
            self.allowance = min(self.allowance + more, self._size)


class Chooser:
    def __init__(self, size: int) -> None:
        self.budget = Budget(size)
        self._full = np.full(size, size <= self.budget.allowance)
        self._dropped_at, self._dropped_size = np.full(size, -inf), np.zeros(size)

    def choose(self, now: float, sizes: Array) -> Array:
        """Who is in full, from each actor's height in pixels. One of no size is out of view, and stays as they are."""
        was, seen = self._full, sizes > 0
        if len(sizes) <= SMALL_COMPANY:
            return np.ones(len(sizes), bool)
        self.budget.expect(int(seen.sum()))
        rested = (now - self._dropped_at > _REST) | (sizes > _CUT * self._dropped_size)
        claims = np.where(was, _INCUMBENCY * sizes * (sizes > _TOO_SMALL), sizes * (rested & (sizes > _LARGE_ENOUGH)))
        best = np.argsort(-claims, kind="stable")[: self.budget.allowance]
        self._full = was & ~seen
        self._full[best[claims[best] > 0]] = True
        dropped = was & ~self._full
        self._dropped_at[dropped], self._dropped_size[dropped] = now, sizes[dropped]
        return self._full
