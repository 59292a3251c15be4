"""A device's samples, and the serial line that carries one: `milliseconds,left_hip,right_hip,heading`."""

import re
from typing import NamedTuple

LONGEST_LINE = 120
LARGEST_VALUE = 1e6
LONGEST_PAUSE = 5.0  # seconds; a longer leap of the device's clock is a restart, or a damaged line

_NUMBER = rb"[ \t]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)[ \t]*"
_LINE = re.compile(b",".join([_NUMBER] * 4))


class Sample(NamedTuple):
    time: float  # seconds
    left: float  # hip flexion, forward positive
    right: float
    heading: float  # degrees clockwise, as a compass turns


def encode(sample: Sample) -> bytes:
    return f"{sample.time * 1000:.0f},{sample.left:.2f},{sample.right:.2f},{sample.heading:.1f}\n".encode()


class Decoder:
    """Bytes in, samples out, on the device's own clock made to run only forward. It counts the lines that it skips."""

    def __init__(self) -> None:
        self.skipped = 0
        self._rest = b""
        self._time = 0.0
        self._stamps: list[float] = []  # of the last good line, then of a doubted one

    def interrupt(self) -> None:
        """The connection broke: what came before must not join what comes next."""
        self.skipped += bool(self._rest)
        self._rest = b""
        self._time += bool(self._stamps)  # the break shows as a gap
        self._stamps = []

    def feed(self, data: bytes) -> list[Sample]:
        *lines, rest = re.split(rb"[\r\n]", self._rest + data)
        self._rest = rest[: LONGEST_LINE + 1]
        samples = [self._decode(line) for line in lines if line]
        self.skipped += samples.count(None)
        return [sample for sample in samples if sample]

    def _decode(self, line: bytes) -> Sample | None:
        match = _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
        if not match:
            return None
        milliseconds, *values = map(float, match.groups())
        if max(map(abs, values)) > LARGEST_VALUE:
            return None
        stamp = milliseconds / 1000
        # A line that lost its first digits still parses. Its clock gives it away, unless the next line agrees with it.
        elapsed = next((stamp - last for last in self._stamps if 0 <= stamp - last <= LONGEST_PAUSE), None)
        if elapsed is None and self._stamps:
            self._stamps[1:] = [stamp]
            return None
        self._stamps = [stamp]
        self._time += elapsed or 0.0
        return Sample(self._time, *values)
