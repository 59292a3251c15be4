"""A take's voices: each sound that was heard, and from when to when."""

import itertools
import math
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..voices import live, sounds
from .checking import require_cells
from .reading import has_table, opened, trim_of
from .trimming import ENDLESS

_LONGEST_PAUSE = 1.5  # seconds within one stretch of talk
_LONGEST_STRETCH = 600.0
Packet = tuple[str, float, int]  # its role, its time and its row in `talk`


class Spoken(NamedTuple):
    start: float
    end: float  # when the role was next heard or hushed; the sound may end sooner
    role: str  # none for the room's sound
    offset: float
    wav: bytes


class Line(NamedTuple):
    """As `Spoken`, with its sound still in the take."""

    start: float
    end: float
    role: str
    offset: float
    sound: str


def read_speech(path: Path) -> Iterator[Spoken]:
    """The lines that the computer spoke, then what microphones heard; both between the take's trim marks."""
    with opened(path) as database:
        trim = trim_of(database)
        heard = (Spoken(*line[:4], wav_of(database, line)) for line in lines(database, trim.start, trim.end))
        query = "SELECT role, time, id FROM talk WHERE time >= ? AND time < ?"
        packets = database.execute(query, (trim.start, trim.end)).fetchall() if has_table(database, "talk") else []
        for one in itertools.chain(heard, talk(database, packets)):
            start, end = max(one.start, trim.start), min(one.end, trim.end if trim.last < ENDLESS else math.inf)
            yield Spoken(start - trim.start, end - trim.start, one.role, one.offset + start - one.start, one.wav)


def lines(database: sqlite3.Connection, since: float = 0.0, until: float = math.inf) -> list[Line]:
    """Those that are heard at any moment between two times."""
    if not has_table(database, "speech"):
        return []
    query = "SELECT time, role, sound, offset, (SELECT length(wav) FROM sounds WHERE id = sound) FROM speech"
    found, following = [], dict[str, float]()
    for start, role, sound, offset, size in database.execute(f"{query} ORDER BY id DESC").fetchall():
        require_cells((role, sound), (start, offset))
        line, following[role] = Line(start, following.get(role, math.inf), role, offset, sound), start
        if size and max(start, since) < line.end and start < until:
            found.append(line)
    return [line for line in reversed(found) if line.start >= since or silent_from(database, line) > since]


def wav_of(database: sqlite3.Connection, line: Line) -> bytes:
    return bytes(database.execute("SELECT wav FROM sounds WHERE id = ?", (line.sound,)).fetchone()[0])


def silent_from(database: sqlite3.Connection, line: Line) -> float:
    samples, rate = sounds.decode(wav_of(database, line))
    return min(line.start - line.offset + len(samples) / rate, line.end)


def talk(database: sqlite3.Connection, packets: list[Packet]) -> Iterator[Spoken]:
    for role, own in itertools.groupby(sorted(packets), lambda packet: packet[0]):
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
    require_cells((role,), (start,))
    places = [round((time - start) * live.RATE) for time, _ in packets]
    copies = [database.execute(query, (number,)).fetchone()[0] for _, number in packets]
    samples = np.zeros(places[-1] + live.SAMPLES, np.float32)
    for place, heard in zip(places, live.samples_of(copies)):
        samples[place : place + live.SAMPLES] = heard
    return Spoken(start, start + len(samples) / live.RATE, role, 0.0, sounds.encode(samples, live.RATE))
