"""Things to do later. Behaviour is planned when something happens, so a step with nothing due costs nothing."""

import heapq
import itertools
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any


class Agenda:
    def __init__(self) -> None:
        self.now = 0.0  # while an item runs, the time that it was due
        self._items: list[tuple[float, int, str, str, int, Callable[..., object], tuple[Any, ...]]] = []
        self._order = itertools.count()
        self._rounds: Counter[tuple[str, str]] = Counter()

    def at(self, time: float, role: str, plan: str, action: Callable[..., object], *args: Any) -> None:
        """Calls `action(role, *args)`, unless that plan of the role's is cancelled first."""
        item = (max(time, self.now), next(self._order), role, plan, self._rounds[role, plan], action, args)
        heapq.heappush(self._items, item)

    def cancel(self, role: str, *plans: str) -> None:
        for plan in plans:
            self._rounds[role, plan] += 1

    def clear(self) -> None:
        self._items.clear()

    def run(self, time: float, cast: Collection[str]) -> None:
        items = self._items
        while items and items[0][0] <= time:
            self.now, _, role, plan, round_, action, args = heapq.heappop(items)
            if round_ == self._rounds[role, plan] and role in cast:
                action(role, *args)
        self.now = time
