"""Commands that wait for their timetags. Nothing sleeps: each step takes out what is due."""

import heapq
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Generic, TypeVar

from ...errors import TheaterError

FURTHEST = 5.0  # seconds; a later timetag is taken for a clock that is wrong
MOST_WAITING = 256  # from each sender
T = TypeVar("T")


class Schedule(Generic[T]):
    def __init__(self) -> None:
        self._heap: list[tuple[float, int, str, T]] = []
        self._arrivals = itertools.count()
        self._waiting: Counter[str] = Counter()

    def add(self, due: float, sender: str, item: T) -> None:
        if self._waiting[sender] >= MOST_WAITING:
            raise TheaterError(f"{MOST_WAITING} commands already wait for their timetags. Send fewer ahead of time.")
        self._waiting[sender] += 1
        heapq.heappush(self._heap, (due, next(self._arrivals), sender, item))

    def due(self, now: float) -> Iterator[T]:
        """In order of time, and then of arrival. If the clock has been set back, what it stranded is due too."""
        while self._heap and not now < self._heap[0][0] <= now + 2 * FURTHEST:
            *_, sender, item = heapq.heappop(self._heap)
            self._waiting -= Counter([sender])
            yield item
