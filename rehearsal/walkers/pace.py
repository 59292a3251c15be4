"""Speed from hip angles."""

import math
from collections import deque

WINDOW = 0.5
SLACK = 6.0


class Pace:
    """Takes samples in time order; `speed` is in leg lengths a second."""

    def __init__(self) -> None:
        self.speed = 0.0
        self._held: float | None = None
        self._moves: deque[tuple[float, float]] = deque()

    def feed(self, time: float, left: float, right: float) -> float:
        spread = left - right
        last = spread if self._held is None else self._held
        self._held = min(max(last, spread - SLACK), spread + SLACK)
        self._moves.append((time, abs(self._held - last)))
        while self._moves[0][0] <= time - WINDOW:
            self._moves.popleft()
        self.speed = 0.48 * math.radians(sum(move for _, move in self._moves)) / WINDOW
        return self.speed
