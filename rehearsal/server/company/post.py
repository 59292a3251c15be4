"""Delivers to pages, only so many in a step, so that news for a full house makes no step late."""

import asyncio
from collections.abc import Callable

_DELIVERIES_A_STEP = 24


class Post:
    def __init__(self) -> None:
        self._waiting: dict[Callable[[], bool], None] = {}
        self._left = _DELIVERIES_A_STEP
        self._called = False

    def call_for(self, deliver: Callable[[], bool]) -> None:
        """`deliver` returns False if the line is blocked, and is then tried again."""
        if self._left and not self._called:
            self._called = True
            asyncio.get_running_loop().call_soon(self._go_round)
        self._waiting[deliver] = None

    def step(self) -> None:
        self._left = _DELIVERIES_A_STEP
        self._go_round()

    def _go_round(self) -> None:
        self._called = False
        for deliver in list(self._waiting):
            if not self._left:
                return
            del self._waiting[deliver]
            if deliver():
                self._left -= 1
            else:
                self._waiting[deliver] = None
