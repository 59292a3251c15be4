"""A take's voices: each sound that was heard, and from when to when."""

import itertools
import math
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..voices import live, sounds
from ..voices.speech import Sounding
from .reading import opened

_LONGEST_PAUSE = 1.5  # seconds within one stretch of talk
_LONGEST_STRETCH = 600.0


class Spoken(NamedTuple):
    start: float
    end: float  # when the role was next heard or hushed; the sound may end sooner
    role: str  # none for the room's sound
    offset: float
    wav: bytes


def read_speech(path: Path) -> Iterator[Spoken]:
    """The lines that the computer spoke, then what microphones heard."""
    with opened(path) as database:
        yield from _lines(database)
        yield from _talk(database)


def _rows(database: sqlite3.Connection, table: str, query: str) -> list[Any]:
    """A table that a take lacks has no rows."""
    found = database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    return database.execute(query).fetchall() if found else []


def _lines(database: sqlite3.Connection) -> Iterator[Spoken]:
    query = "SELECT time, role, sound, offset FROM speech ORDER BY id"
    rows = [Sounding(*row) for row in _rows(database, "speech", query)]
    ends, following = [], dict[str, float]()
    for sounding in reversed(rows):
        ends.append(following.get(sounding.role, math.inf))
        following[sounding.role] = sounding.time
    for (start, role, sound, offset), end in zip(rows, reversed(ends)):
        if end > start and (kept := database.execute("SELECT wav FROM sounds WHERE id = ?", (sound,)).fetchone()):
            yield Spoken(start, end, role, offset, kept[0])


def _talk(database: sqlite3.Connection) -> Iterator[Spoken]:
    packets = _rows(database, "talk", "SELECT role, time, id FROM talk ORDER BY role, time")
    for role, own in itertools.groupby(packets, lambda packet: packet[0]):
        stretch: list[tuple[float, int]] = []
        for _, time, number in own:
            if stretch and (time - stretch[-1][0] > _LONGEST_PAUSE or time - stretch[0][0] > _LONGEST_STRETCH):
                yield _joined(database, role, stretch)
                stretch = []
            stretch.append((time, number))
        yield _joined(database, role, stretch)


def _joined(database: sqlite3.Connection, role: str, packets: list[tuple[float, int]]) -> Spoken:
    """Each packet lies at its own time, so one that was lost leaves a silence and moves nothing."""
    start, query = packets[0][0], "SELECT sound FROM talk WHERE id = ?"
    places = [round((time - start) * live.RATE) for time, _ in packets]
    copies = [database.execute(query, (number,)).fetchone()[0] for _, number in packets]
    samples = np.zeros(places[-1] + live.SAMPLES, np.float32)
    for place, heard in zip(places, live.samples_of(copies)):
        samples[place : place + live.SAMPLES] = heard
    return Spoken(start, start + len(samples) / live.RATE, role, 0.0, sounds.encode(samples, live.RATE))
