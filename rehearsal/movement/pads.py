"""Decides how long a pad's `walk` holds, since plain UDP never says that a phone has gone."""

from dataclasses import dataclass

LONGEST_HOLD = 15.0  # seconds, for a pad that sends only changes
_STREAM = 0.5  # a pad that repeats itself for this long, at least this often, is one that streams
_REPEATS = 3
_MISSED = 4  # messages in a row, before a stream counts as lost


@dataclass
class Pad:
    value: complex = 0j
    heard: float = -1e9
    since: float = 0.0  # when the value last changed
    repeats: int = 0
    interval: float | None = None  # between messages, once it is known to stream

    def hear(self, value: complex, time: float) -> float:
        """Returns the time until which this value holds."""
        if time - self.heard > max(_STREAM, _MISSED * (self.interval or 0.0)):
            # After a silence, it may be another pad.
            self.interval, self.since, self.repeats = None, time, 0
        elif value != self.value:
            self.since, self.repeats = time, 0
        else:
            self.repeats += 1
            # A thumb that slides beyond the rim also repeats one value, on a pad that sends only changes.
            at_rim = abs(value.real) == abs(value.imag) == 1
            if self.repeats >= _REPEATS and time - self.since >= _STREAM * (4 if at_rim else 1):
                self.interval = (time - self.since) / self.repeats
        self.value, self.heard = value, time
        return time + (LONGEST_HOLD if self.interval is None else max(_STREAM, _MISSED * self.interval))
