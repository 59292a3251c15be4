"""A microphone's packets: what is in them, and where they belong on the take's clock.

A page sends one for each 1/25 s: its number, the voice's level, and the sound once or twice. The small copy is for
listeners, and the server passes it on unread. The full copy comes only while the voice is recorded.
"""

import math
import struct
from collections import deque
from typing import NamedTuple

from ..takes.format import TALK_RATE

SECONDS = 0.04
_HEAD = struct.Struct("<IB")
_SMALL, _FULL = 324, 2 * round(TALK_RATE * SECONDS)  # bytes; see pages/talk-codec.js
_WINDOW = 75  # packets
_SLACK = 0.04  # seconds by which two clocks may part before the sound is moved
_LATEST = 10.0


class Packet(NamedTuple):
    number: int
    level: float
    small: bytes
    full: bytes


def packet_in(message: bytes) -> Packet | None:
    sound = message[_HEAD.size :]
    if len(message) - _HEAD.size not in (0, _SMALL, _FULL, _SMALL + _FULL):
        return None
    number, level = _HEAD.unpack_from(message)
    cut = len(sound) % _FULL
    return Packet(number, round(level / 255, 2), sound[:cut], sound[cut:])


class Timekeeper:
    """Lays packets end to end, however they bunch on the way. The quickest of the latest sets the time for all."""

    def __init__(self) -> None:
        self._lags: deque[tuple[int, float]] = deque(maxlen=_WINDOW)
        self._lag = math.inf

    def place(self, number: int, now: float) -> float:
        """When it would have come, had nothing held it up."""
        self._lags.append((number, now - number * SECONDS))
        least = min(lag for earlier, lag in self._lags if number - earlier < _WINDOW)
        if abs(least - self._lag) > _SLACK:
            self._lag = least
        return max(number * SECONDS + self._lag, now - _LATEST)
