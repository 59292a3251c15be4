"""Sends programs' pictures to the pages that draw the stage. A page gets the newest, each time that it asks."""

import math
from dataclasses import dataclass, field

from ...pictures import Pictures
from ..company.phone import Phone
from ..messages import encoded

_SHORTEST_WAIT = 0.1  # seconds; a page's asking counts towards its quota
_BYTES_AT_ONCE = 400_000  # for the whole house, which takes turns
_THAT_IS_ALL = encoded({"type": "pictures"})  # the page asks again by sending it back


@dataclass
class _Turn:
    began: float
    due: float = 0.0
    sent: dict[str, bytes] = field(default_factory=dict)


class Projectionist:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._turns: dict[Phone, _Turn] = {}
        self._owed = 0  # bytes

    def ask(self, page: Phone, now: float) -> None:
        """Its line is left to the actors for as long as the last pictures took."""
        turn = self._turns.setdefault(page, _Turn(now))
        turn.due = turn.began + max(2 * (now - turn.began), _SHORTEST_WAIT)

    def leave(self, page: Phone) -> None:
        self._turns.pop(page, None)

    def send(self, now: float) -> None:
        """Twenty times a second."""
        self._owed, shown = max(self._owed - _BYTES_AT_ONCE, 0), self._pictures.shown
        waiting = [(page, turn) for page, turn in self._turns.items() if (shown or turn.sent) and turn.due <= now]
        for page, turn in sorted(waiting, key=lambda each: each[1].due):
            if self._owed >= _BYTES_AT_ONCE:
                break
            if not page.connection.paused and (messages := self._pictures.news(turn.sent)):
                page.connection.send_now([*messages, _THAT_IS_ALL])
                turn.began, turn.due = now, math.inf
                self._owed += sum(map(len, messages))
