"""The clips that a client has been sent, or told how to make. A server is a stranger, so there are limits."""

import math
import time
from collections import deque
from typing import Any

from ...animations.clip import Clip
from ...animations.gestures.places import Desk
from ...animations.quat import Array
from ...storyboards.bundle import Bundle
from ..recipes import Recipe

_MOST_CLIPS, _MOST_BYTES = 100_000, 2_000_000_000
_SOLVING_SECONDS = 0.004  # after which no more are begun in one tick
_FEW = 8


class Repertory:
    def __init__(self) -> None:
        self.clips: list[Clip] = []
        self._numbers: dict[int, int] = {}  # ours, by the server's; 0 until it is made
        self._waiting: deque[tuple[int, Recipe]] = deque()
        self._bytes = 0

    def add(self, number: int, clip: Clip) -> None:
        if self._is_new(number):
            self._keep(number, clip)

    def order(self, fields: list[Any], bundle: Bundle) -> None:
        number, name, rows, seated, reply, desk, side = fields
        bodies = tuple(bundle.roles[row].body for row in rows[:2])
        recipe = Recipe(name, bodies, bool(seated), bool(reply), Desk(*map(float, desk)) if desk else None, side)
        if self._is_new(number):
            self._waiting.append((number, recipe))

    def work(self, seconds: float = _SOLVING_SECONDS) -> None:
        """A little at a time, so that joining a large cast does not hold up the window."""
        deadline = time.thread_time() + seconds
        while self._waiting and time.thread_time() < deadline:
            number, recipe = self._waiting.popleft()
            self._keep(number, recipe.clip())

    def renumber(self, numbers: Array) -> None:
        """From the server's numbers to places in `clips`. One that is not ready does not play yet."""
        used = numbers.nonzero()
        if 0 < len(self._waiting) <= _FEW and not all(map(self._numbers.get, numbers[used].tolist())):
            self.work(math.inf)  # or a gesture would start with a jerk
        numbers[used] = [self._numbers.get(number, 0) for number in numbers[used].tolist()]

    def _is_new(self, number: int) -> bool:
        if len(self._numbers) > _MOST_CLIPS or self._bytes > _MOST_BYTES:
            raise ValueError("too many clips")
        new = number not in self._numbers
        self._numbers.setdefault(number, 0)
        return new

    def _keep(self, number: int, clip: Clip) -> None:
        self._bytes += clip.rotations.nbytes
        if self._bytes > _MOST_BYTES:
            raise ValueError("too many clips")
        self.clips.append(clip)
        self._numbers[number] = len(self.clips)
