"""A microphone's packets: what is in them, and where they belong on the take's clock.

A page sends one for each 1/25 s: its number, the voice's level, whether it may be kept, and the sound once or twice.
The small copy is for listeners, and the server passes it on unread. The full copy comes only while the voice is
recorded, over a line that can bear it.
"""

import math
import struct
from collections import deque
from typing import NamedTuple

import numpy as np

from ...animations.quat import Array

SECONDS = 0.04
RATE = 24_000
SAMPLES = round(RATE * SECONDS)
_HEAD = struct.Struct("<IB?")
_SMALL, _FULL = 324, 2 * SAMPLES  # bytes; pages/talk/codec.js makes both
_STEPS = 7 * (32767 / 7) ** (np.arange(89) / 88)
_CHANGES = np.array([-1, -1, -1, -1, 2, 4, 6, 8])
_WINDOW = 75  # packets
_SLACK = 0.04  # seconds by which two clocks may part before the sound is moved
_LATEST = 10.0
_SHORTEST_WAIT, _LONGEST_WAIT = 0.04, 1.0
_PAUSE = 4  # quiet packets


class Packet(NamedTuple):
    number: int
    level: float
    keep: bool
    small: bytes
    full: bytes


def packet_in(message: bytes) -> Packet | None:
    sound = message[_HEAD.size :]
    if len(message) - _HEAD.size not in (0, _SMALL, _FULL, _SMALL + _FULL):
        return None
    number, level, keep = _HEAD.unpack_from(message)
    cut = len(sound) % _FULL
    return Packet(number, round(level / 255, 2), keep, sound[:cut], sound[cut:])


def samples_of(copies: list[bytes]) -> Array:
    """(copies, SAMPLES) from -1 to 1, for any mixture of small and full ones."""
    samples, small = np.zeros((len(copies), SAMPLES), np.float32), np.array([len(one) == _SMALL for one in copies])
    samples[~small] = np.frombuffer(b"".join(one for one in copies if len(one) != _SMALL), "<i2").reshape(-1, SAMPLES)
    if small.any():
        coded = np.frombuffer(b"".join(one for one in copies if len(one) == _SMALL), np.uint8)
        samples[small] = _decoded(coded.reshape(-1, _SMALL))
    return samples / 32767


def _decoded(coded: Array) -> Array:
    """ADPCM, in all packets at once, brought up to RATE."""
    codes = np.stack([coded[:, 4:] & 15, coded[:, 4:] >> 4], axis=-1).reshape(len(coded), -1).astype(np.int8)
    values = np.empty((len(coded), codes.shape[1] + 1), np.float32)
    values[:, 0], index = coded[:, :2].copy().view("<i2")[:, 0], np.minimum(coded[:, 2], 88)
    for at, code in enumerate(codes.T):
        difference = _STEPS[index] * (2 * (code & 7) + 1) / np.where(code & 8, -8, 8)
        values[:, at + 1] = np.clip(np.floor(values[:, at] + difference + 0.5), -32768, 32767)
        index = np.clip(index + _CHANGES[code & 7], 0, 88)
    before, part = np.divmod(np.arange(SAMPLES) * codes.shape[1], SAMPLES)
    return values[:, before] + (values[:, before + 1] - values[:, before]) * (part / SAMPLES)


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


class Cushion:
    """How long a voice waits so that lips and sound run evenly together. It changes only in a pause."""

    def __init__(self) -> None:
        self._lateness: deque[float] = deque(maxlen=3 * _WINDOW)
        self._quiet = _PAUSE
        self._wait = _SHORTEST_WAIT

    def wait(self, lateness: float, level: float) -> float:
        self._lateness.append(lateness)
        self._quiet = 0 if level else self._quiet + 1
        if self._quiet >= _PAUSE:
            usual = min(sorted(self._lateness)[len(self._lateness) * 9 // 10], _LONGEST_WAIT)
            if not -_SLACK < usual - self._wait <= 0:
                self._wait = max(usual + _SLACK / 2, self._wait - SECONDS, _SHORTEST_WAIT)
        return self._wait
