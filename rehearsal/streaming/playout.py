"""Which moment of the stream a client shows. It stays just far enough behind for frames to have arrived.

It never runs past what it has heard. When TCP stalls, the picture slows to a halt, and then hurries a little until it
has caught up. So every picture is one that the director saw: nobody jumps, slides, or walks through the furniture.
"""

from collections import deque

import numpy as np

from ..world import STEP
from .postures import STEPS_PER_FRAME

FRAME_SECONDS = STEPS_PER_FRAME * STEP
FASTEST = 1.3  # times the true pace
HOPELESS = 8.0  # seconds behind, from which the picture cuts to the present
_SPELL, _SPELLS = 0.25, 160  # lateness is remembered as the worst of each spell of so many seconds
_COVERED = 90  # percent of those spells that the delay allows for
_MOST_SPREAD = 1.2  # seconds of delay beyond the usual lateness; a longer stall is an accident
_LEAST_BRAKING, _BRAKING = 0.025, 0.25  # seconds, and the share of the spread, in which the picture comes to a halt
_STALE = 0.15  # seconds
_SLOWEST_DRIFT = 0.85
_RESPONSE = 2.0  # seconds in which the delay follows the line
_PICKING_UP = 3.0  # the most that the pace rises in a second


class Playout:
    def __init__(self) -> None:
        self.at: float | None = None  # in seconds of the stream
        self.pace = 1.0
        self.delay = 0.0  # seconds behind the soonest that a frame has come
        self._now = self._spell_ends = self._lateness = 0.0
        self._worst: deque[float] = deque(maxlen=_SPELLS)
        self._soonest, self._braking = np.inf, _LEAST_BRAKING

    def advance(self, now: float, heard: float) -> float:
        """`heard` is the latest moment that could be shown."""
        late = now - heard
        if late < self._soonest - _STALE:  # what came before had been held up, as the first frames are by the bundle
            self._worst.clear()
        self._soonest = min(self._soonest, late)
        if self.at is None or heard - self.at > HOPELESS:
            self.at, self._now, self._lateness = heard - FRAME_SECONDS, now, late + FRAME_SECONDS
            self._worst.clear()
        self._learn(now, late)
        seconds, self._now = max(now - self._now, 0.0), now
        behind = now - self._lateness - self._braking - (self.at + seconds)
        wanted = min(max(1 + behind / max(_RESPONSE, seconds), _SLOWEST_DRIFT), FASTEST)
        room = heard - self.at
        self.pace = min(wanted, self.pace + _PICKING_UP * seconds, room / max(self._braking, seconds))
        self.at += self.pace * seconds
        self.delay = now - self.at - self._soonest
        return self.at

    def _learn(self, now: float, late: float) -> None:
        if self._worst and now < self._spell_ends:
            self._worst[-1] = max(self._worst[-1], late)
            return
        if self._worst:
            least, usual, high = np.percentile(self._worst, (5, 50, _COVERED)).tolist()
            self._lateness = min(high, usual + _MOST_SPREAD)
            self._braking = _LEAST_BRAKING + _BRAKING * (self._lateness - least)
        self._worst.append(late)
        self._spell_ends = now + _SPELL
