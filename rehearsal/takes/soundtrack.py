"""A take's voices from any moment on, read a few seconds at a time."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..voices import live
from . import speech
from .reading import has_table, opened
from .reel import rows_at
from .speech import Spoken

_REACH = 8.0  # seconds that are read at once
_DISORDER = 12.0  # seconds by which packets of talk may be out of order


class Soundtrack:
    def __init__(
        self, path: Path, time: float, without: Collection[str] = (), hushed: Sequence[tuple[float, float]] = ()
    ) -> None:
        """It leaves out the roles in `without`, and the room's sound between each pair of times in `hushed`."""
        self._path, self._without, self._hushed = path, without, hushed
        self._began = self._read_until = time
        with opened(path) as database:
            self._lines = deque(line for line in speech.lines(database, time) if line.role not in without)
        self._coming: list[Spoken] = []
        self._ends: dict[str, float] = {}

    def due(self, time: float) -> Iterator[Spoken]:
        """What begins by then. With no sound, its role falls silent."""
        while time >= self._read_until:
            self._read_on()
        while self._coming and self._coming[0].start <= time:
            one = self._coming.pop(0)
            self._ends[one.role] = one.end
            yield one
        for role in [role for role, end in self._ends.items() if end <= time]:
            yield Spoken(self._ends.pop(role), math.inf, role, 0.0, b"")

    def _read_on(self) -> None:
        since, until = self._read_until, self._read_until + _REACH
        with opened(self._path) as database:
            while self._lines and self._lines[0].start < until:
                line = self._lines.popleft()
                missed = max(self._began - line.start, 0.0)
                wav = speech.wav_of(database, line)
                self._coming.append(Spoken(line.start + missed, line.end, line.role, line.offset + missed, wav))
            if has_table(database, "talk"):
                rows = rows_at(database, "talk", since - _DISORDER, until + _DISORDER)
                query = "SELECT role, time, id FROM talk WHERE id >= ? AND id < ? AND time >= ? AND time < ?"
                packets = list(filter(self._is_kept, database.execute(query, (*rows, since, until)).fetchall()))
                self._coming += [one._replace(end=math.inf) for one in speech.talk(database, packets)]
        self._coming.sort(key=lambda one: one.start)
        self._read_until = until

    def _is_kept(self, packet: speech.Packet) -> bool:
        role, time, _ = packet
        if role:
            return role not in self._without
        return not any(start - live.SECONDS < time < end for start, end in self._hushed)
